"""Chernoff bounds: a sum of independent trials stays near its mean.

Every proof goes the same way: Markov's inequality on z^X, whose mean is a product by independence,
and then the best z.
"""

from fractions import Fraction

from sympy import Eq, Expr, Implies, Product, Rational, Sum, exp

from theorems.claims.finite_spaces import BINOMIAL, HALF, X, chance, chance_lists, ps
from theorems.claims.symbols import delta, i, mu, n, z
from theorems.claims.tangents import EXP_TANGENT
from theorems.evidence.claim import Claim, Evidence, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Pr
from theorems.evidence.proofs import Algebra, Chain, Ladder, Logarithms, Pointwise, Termwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic

_MEAN = Sum(chance(i, ps), (i, 1, n))
_TRIALS = (n >= 1) & Eq(mu, _MEAN)
_CHANCES = chance_lists(Fraction(0), Fraction(1, 9), HALF, Fraction(2, 3), Fraction(1))
_FEW = Span(1, Scale(3, deep=5))
_BASES = Among(Rational(1, 3), 1, Rational(3, 2), 4)


def _on_trials(*deltas: Rational | int) -> list[Evidence]:
    """Few trials in every outcome, many by their exact law, and unequal ones by sampling."""
    among, unequal = Among(*deltas), (Fraction(1, 10), Fraction(1, 3), Fraction(1, 5))
    return [
        Exhaustive(n=_FEW, ps=_CHANCES, mu=_MEAN, delta=among),
        Exhaustive(
            by=BINOMIAL,
            n=Among(10, 300),
            ps=Among((HALF,), (Fraction(1, 50),)),
            mu=_MEAN,
            delta=among,
        ),
        Statistical(runs=2_000, n=60, ps=unequal, mu=_MEAN, delta=Rational(3, 5)),
    ]


_GENERATING = Product(1 + chance(i, ps) * (z - 1), (i, 1, n))

EXPONENTIAL_MOMENT = Fact(
    E(z ** X(n, ps)) <= exp(mu * (z - 1)),
    given=_TRIALS & (z > 0),
    evidence=[
        Symbolic(
            Chain(Algebra(), _GENERATING, Termwise()),
            Lemma(EXP_TANGENT, x=chance(i, ps) * (z - 1)),
            Premise(Eq(E(z ** X(n, ps)), _GENERATING), "the trials are independent"),
            Premise(
                (chance(i, ps) >= 0) & (chance(i, ps) <= 1),
                "it is a probability",
                given=i >= 1,
                n=_FEW,
                ps=_CHANCES,
                i=Span(1, n),
            ),
        ),
        Exhaustive(n=_FEW, ps=_CHANCES, mu=_MEAN, z=_BASES),
    ],
    refutes=[Misstated("the mean moves into the exponent", E(z ** X(n, ps)) <= z**mu)],
)

_ABOVE = Pr(X(n, ps) >= (1 + delta) * mu)
_BELOW = Pr(X(n, ps) <= (1 - delta) * mu)
_STRONG = (exp(delta) / (1 + delta) ** (1 + delta)) ** mu
_DEVIATES = _TRIALS & (mu > 0) & (delta > 0)
_NO_DELTA = Misstated("a bound that ignores delta", _ABOVE <= exp(-mu))
_SMALL = (Rational(1, 10), Rational(3, 5), Rational(9, 10))


def _by_markov(base: Expr) -> tuple[Pointwise | Algebra | Expr, ...]:
    """The first links of a chain from the chance that X is beyond `base` times its mean."""
    threshold = base ** (base * mu)
    markov, moment = E(base ** X(n, ps)) / threshold, exp(mu * (base - 1)) / threshold
    return Pointwise(then=Logarithms()), markov, Algebra(), moment


STRONG_BOUND = Fact(
    _ABOVE <= _STRONG,
    given=_DEVIATES,
    evidence=[
        Symbolic(
            Chain(*_by_markov(1 + delta), Logarithms()), Lemma(EXPONENTIAL_MOMENT, z=1 + delta)
        ),
        *_on_trials(*_SMALL, 2, 8),
    ],
    refutes=[_NO_DELTA, Misstated("without e^delta", _ABOVE <= (1 + delta) ** (-(1 + delta) * mu))],
)

STRONG = Claim(
    "chernoff.strong",
    """The number of successes in independent trials, whose chances may differ, is exponentially
    unlikely to exceed its mean mu by a fixed factor.""",
    STRONG_BOUND,
    EXPONENTIAL_MOMENT,
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)

_SIMPLE = exp(-mu * delta**2 / 3)
_ANY_DELTA = exp(-mu * delta**2 / (2 + delta))
_NUMBERS = Exhaustive(
    mu=Among(Rational(1, 9), 5, 100), delta=Among(*_SMALL, 1, Rational(91, 50), 8)
)

_EXPONENTS = Logarithms(Ladder(delta, at=0, over=mu * (1 + delta)))
_FROM_STRONG = Symbolic(Chain(Algebra(), _STRONG, _EXPONENTS), STRONG_BOUND)

_STRONG_TO_SIMPLE = Fact(
    _STRONG <= _SIMPLE,
    given=(mu > 0) & (delta > 0) & (delta <= 1),
    evidence=[Symbolic(_EXPONENTS), _NUMBERS],
    refutes=[
        Pitfall(
            "the simple form always follows from the strong one",
            given=(mu > 0) & (delta > 0),
            why="It stops following at delta = 1.817 or so.",
        ),
        Pitfall(
            "the bound is small only when delta^2 exceeds mu",
            Implies(_SIMPLE < Rational(1, 100), delta**2 > mu),
            why="It is small once delta^2 is well above 1/mu. A larger mu allows a smaller delta.",
        ),
    ],
)
_STRONG_TO_ANY_DELTA = Fact(
    _STRONG <= _ANY_DELTA,
    given=(mu > 0) & (delta > 0),
    evidence=[Symbolic(_EXPONENTS), _NUMBERS],
    refutes=[Misstated("2 for 2 + delta", _STRONG <= exp(-mu * delta**2 / 2))],
)

SIMPLE = Claim(
    "chernoff.simple",
    """Two handier forms of the strong bound: one for deviations up to the mean itself, and one for
    deviations of any size.""",
    Fact(
        _ABOVE <= _SIMPLE,
        given=_DEVIATES & (delta <= 1),
        evidence=[_FROM_STRONG, *_on_trials(*_SMALL, 1, 8)],
        refutes=[
            Pitfall(
                "it holds for every delta",
                given=_DEVIATES,
                why="A far tail falls like exp(-mu delta ln delta), not like exp(-mu delta^2).",
            ),
            _NO_DELTA,
        ],
    ),
    Fact(
        _ABOVE <= _ANY_DELTA,
        given=_DEVIATES,
        evidence=[_FROM_STRONG, *_on_trials(*_SMALL, 2, 8)],
        refutes=[_NO_DELTA],
    ),
    _STRONG_TO_SIMPLE,
    _STRONG_TO_ANY_DELTA,
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)

LOWER = Claim(
    "chernoff.lower",
    "Falling short of the mean has a tighter bound: the exponent has 2 in place of 3.",
    Fact(
        _BELOW <= exp(-mu * delta**2 / 2),
        given=_DEVIATES & (delta < 1),
        evidence=[
            Symbolic(
                Chain(*_by_markov(1 - delta), Logarithms(Ladder(delta, at=0, over=mu))),
                Lemma(EXPONENTIAL_MOMENT, z=1 - delta),
            ),
            *_on_trials(*_SMALL),
        ],
        refutes=[Misstated("a bound that ignores delta", _BELOW <= exp(-mu))],
    ),
    source="Mitzenmacher and Upfal",
    origin="extension",
)
