"""Hoeffding's bound: how far the successes in n trials of one chance p stray from np.

The proof is that of the Chernoff bounds, with Hoeffding's lemma to bound the mean of z^B.
"""

from sympy import Abs, Eq, Expr, Rational, exp, log, sqrt

from theorems.claims.finite_spaces import BINOMIAL, HALF, B
from theorems.claims.symbols import a, c, delta, epsilon, n, p, x, z
from theorems.claims.tangents import LOG_TANGENT
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Pr
from theorems.evidence.proofs import Algebra, Cases, Chain, Ladder, Logarithms, Pointwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic

_COIN = (n >= 1) & (p >= 0) & (p <= 1)
_BIASES = Among(0, Rational(1, 5), Rational(1, 2), Rational(2, 3), 1)
_TOSSES = Span(1, Scale(4, deep=7))
_MANY = Among(10, 100, 500)
_FAIR_OR_NOT = Among(Rational(1, 2), Rational(1, 5))

HOEFFDING_LEMMA = Fact(
    log(1 - p + p * exp(x)) <= p * x + x**2 / 8,
    given=(p >= 0) & (p <= 1),
    evidence=[
        Symbolic(Cases(x >= 0, Ladder(x, at=0))),
        Exhaustive(p=Among(0, Rational(1, 5), Rational(1, 2)), x=Among(-3, 0, Rational(1, 10), 2)),
    ],
    refutes=[Misstated("9 for 8", log(1 - p + p * exp(x)) <= p * x + x**2 / 9)],
)
_INDEPENDENT = Premise(
    Eq(E(z ** B(n, p)), (1 - p + p * z) ** n),
    "the trials are independent",
    given=_COIN & (z > 0),
    n=_TOSSES,
    p=_BIASES,
    z=Among(Rational(1, 3), 1, Rational(3, 2), 4),
)


def _beyond(side: int) -> Pr:
    """The chance that B is at least x above its mean, or for side -1 below it."""
    return Pr(side * (B(n, p) - n * p) >= x)


def _one_tail(side: int) -> Fact:
    slope = 4 * side * x / n
    threshold = exp(slope * (n * p + side * x))
    proof = Symbolic(
        Chain(Pointwise(then=Logarithms()), E(exp(slope) ** B(n, p)) / threshold, Logarithms()),
        Lemma(_INDEPENDENT, z=exp(slope)),
        Lemma(HOEFFDING_LEMMA, x=slope),
    )
    return Fact(_beyond(side) <= exp(-2 * x**2 / n), given=_COIN & (x >= 0), evidence=[proof])


def _outside(window: Expr) -> Pr:
    return Pr(Abs(B(n, p) - n * p) >= window)


WINDOW = Fact(
    _outside(x) <= 2 * exp(-2 * x**2 / n),
    given=_COIN & (x >= 0),
    evidence=[
        Symbolic(
            Chain(Pointwise(), _beyond(1) + _beyond(-1), Algebra()),
            _one_tail(1),
            _one_tail(-1),
        ),
        Exhaustive(n=_TOSSES, p=_BIASES, x=Among(0, Rational(1, 2), 1, n / 2, n)),
        Exhaustive(by=BINOMIAL, n=_MANY, p=_FAIR_OR_NOT, x=Among(1, 10, n / 10, n / 2)),
    ],
    refutes=[
        Pitfall(
            "two tails for the price of one",
            _outside(x) <= exp(-2 * x**2 / n),
            why="Each side has that bound, so both together have twice as much.",
        ),
        Misstated("3 for 2 in the exponent", _outside(x) <= 2 * exp(-3 * x**2 / n)),
    ],
)

_OFF = Pr(Abs(B(n, p) / n - p) >= delta)
_ERRORS = Among(0, Rational(1, 10), Rational(3, 10), Rational(1, 2))

BINOMIAL_BOUND = Claim(
    "chernoff.binomial",
    """Hoeffding's bound: the share of successes in n independent trials is exponentially unlikely
    to miss their common chance p by a fixed amount, whatever p is.""",
    Fact(
        _OFF <= 2 * exp(-2 * n * delta**2),
        given=_COIN & (delta >= 0),
        evidence=[
            Symbolic(
                Chain(Pointwise(), _outside(n * delta), Algebra()), Lemma(WINDOW, x=n * delta)
            ),
            Exhaustive(n=_TOSSES, p=_BIASES, delta=_ERRORS),
            Exhaustive(by=BINOMIAL, n=_MANY, p=_FAIR_OR_NOT, delta=_ERRORS),
            Statistical(runs=2_000, n=50, p=HALF, delta=Rational(1, 5)),
        ],
        refutes=[Misstated("delta is not squared", _OFF <= 2 * exp(-2 * n * delta))],
    ),
    WINDOW,
    HOEFFDING_LEMMA,
    source="Hoeffding 1963",
    origin="reconstructed",
)

_WIDE = n ** (Rational(1, 2) + epsilon)
_STRETCHED = 2 * exp(-2 * n ** (2 * epsilon))
_MARGINS = Among(Rational(1, 1000), Rational(1, 10), Rational(1, 3))
_LOGARITHMIC = sqrt(a * n * log(n))
_MULTIPLES = Among(Rational(1, 4), 1, 2)

SQRT_WINDOW = Claim(
    "chernoff.sqrt-window",
    """With high probability the successes in n trials are within n^(1/2 + epsilon) of their mean.
    A window of sqrt(a n ln n) bounds the chance of a miss by only one power of n, and a fixed
    multiple of sqrt(n) by none.""",
    Fact(
        _outside(_WIDE) <= _STRETCHED,
        given=_COIN & (epsilon > 0),
        evidence=[
            Symbolic(Algebra(), Lemma(WINDOW, x=_WIDE)),
            Exhaustive(n=_TOSSES, p=_BIASES, epsilon=_MARGINS),
            Exhaustive(by=BINOMIAL, n=_MANY, p=_FAIR_OR_NOT, epsilon=_MARGINS),
            Statistical(runs=2_000, n=50, p=HALF, epsilon=Rational(1, 10)),
        ],
        refutes=[
            Pitfall(
                "a relative error of n^-1.4 is as unlikely",
                _outside(n * n ** Rational(-7, 5)) <= _STRETCHED,
                why="That is far below n^-1/2. Then n delta^2 tends to 0, and the bound to 2.",
            ),
            Pitfall(
                "the decay is exponential in n",
                _outside(_WIDE) <= 2 * exp(-2 * n * epsilon**2),
                why="It is exponential only in n^(2 epsilon).",
            ),
        ],
    ),
    Fact(
        _STRETCHED <= 2 * (c / (4 * epsilon)) ** (c / (2 * epsilon)) / n**c,
        given=(n >= 1) & (epsilon > 0) & (c > 0),
        evidence=[
            Symbolic(Logarithms(), Lemma(LOG_TANGENT, x=4 * epsilon * n ** (2 * epsilon) / c)),
            Exhaustive(n=Among(10**6, 10**100, 10**2000), epsilon=_MARGINS, c=Among(1, 10)),
        ],
        refutes=[
            Pitfall(
                "high probability sets in early",
                _STRETCHED <= 1 / n**c,
                why="""The constant is vast for a small epsilon. At 1/1000 the bound is 0.256 for a
                million trials, and stays below 1/n only from about n = 10^1638.""",
            ),
            Pitfall(
                "a relative error of n^-0.499 gives the exponent n^0.001",
                Eq(_STRETCHED, 2 * exp(-2 * n**epsilon)),
                why="The error is squared, which gives n^0.002. For n^0.001 take n^-0.4995.",
            ),
        ],
    ),
    Fact(
        _outside(_LOGARITHMIC) <= 2 / n ** (2 * a),
        given=_COIN & (a > 0),
        evidence=[
            Symbolic(Algebra(), Lemma(WINDOW, x=_LOGARITHMIC)),
            Exhaustive(n=_TOSSES, p=_BIASES, a=_MULTIPLES),
            Exhaustive(by=BINOMIAL, n=_MANY, p=_FAIR_OR_NOT, a=_MULTIPLES),
        ],
        refutes=[
            Pitfall(
                "a multiple of sqrt(n) is enough",
                _outside(sqrt(a * n)) <= 2 / n ** (2 * a),
                why="That is a fixed number of standard deviations, so the chance does not fall.",
            ),
            Pitfall(
                "sqrt(a n ln n) is enough for every power of n",
                _outside(_LOGARITHMIC) <= 2 / n ** (2 * a + 1),
                why="For 0 < p < 1, high probability needs a window that outgrows sqrt(n ln n).",
            ),
        ],
    ),
    source="Hoeffding 1963",
)
