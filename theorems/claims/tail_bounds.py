"""What a mean leaves open, and the three plainest bounds on a probability."""

from sympy import Abs, Eq, Product, Rational, Sum, sqrt, true

from theorems.claims.finite_spaces import (
    BINOMIAL,
    B,
    F,
    S,
    Y,
    cost,
    event_spaces,
    failures,
    least,
    number_urns,
    space,
    urn,
)
from theorems.claims.symbols import i, j, m, n, p, x
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Least, Pr, Var
from theorems.evidence.proofs import Algebra, Chain, Induction, Pointwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic

_MOMENTS = Premise(
    Eq(E(cost(m) ** j), (m - 1 + (m + 1) ** j) / m),
    "the cost is 1 in m - 1 of m cases",
    given=(m >= 1) & (j >= 1),
    m=Span(1, 8),
    j=Span(1, 3),
)
_ODDS = Exhaustive(m=Span(1, 100))

SAME_MEAN = Claim(
    "cost.same-mean",
    """A mean says nothing of the risk. A cost of 1 or 3 at even odds (m = 2), and a cost of 1 that
    is 101 once in a hundred runs (m = 100), both average 2. Their variances are 1 and 99.""",
    Fact(
        Eq(E(cost(m)), 2),
        given=m >= 1,
        evidence=[
            Symbolic(Algebra(), Lemma(_MOMENTS, j=1)),
            _ODDS,
            Statistical(runs=10_000, variance=m - 1, m=Among(2, 100)),
        ],
        refutes=[Misstated("the usual cost is the mean", Eq(E(cost(m)), 1))],
    ),
    Fact(
        Eq(Var(cost(m)), m - 1),
        given=m >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(Var(cost(m)), E(cost(m) ** 2) - E(cost(m)) ** 2), "by definition"),
                Lemma(_MOMENTS, j=1),
                Lemma(_MOMENTS, j=2),
            ),
            _ODDS,
        ],
        refutes=[
            Pitfall(
                "equal means, equal risks",
                Eq(Var(cost(m)), Var(cost(2))),
                given=m >= 2,
                why="A rare high cost moves the variance as far as one likes, and not the mean.",
            )
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_THRESHOLDS = Among(Rational(1, 2), 1, 2, 3)
_URNS = number_urns(-1, 3, most=4)

MARKOV = Claim(
    "prob.markov",
    "Markov's inequality: a number that is never negative is rarely far above its mean.",
    Fact(
        Pr(Y(urn) >= x) <= E(Y(urn)) / x,
        given=(least(urn) >= 0) & (x > 0),
        evidence=[
            Symbolic(Pointwise(), Premise(Least(Y(urn)) >= 0, "Y comes from the urn")),
            Exhaustive(urn=_URNS, x=_THRESHOLDS),
        ],
        refutes=[
            Pitfall(
                "it holds for any sign",
                given=x > 0,
                why="Negative values pull the mean down and leave the upper tail as it is.",
            ),
            Misstated("the bound is never attained", Pr(Y(urn) >= x) < E(Y(urn)) / x),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_STRAYS = Pr(Abs(Y(urn) - E(Y(urn))) >= x)

CHEBYSHEV = Claim(
    "prob.chebyshev",
    "Chebyshev's inequality: a number is rarely many standard deviations from its mean.",
    Fact(
        _STRAYS <= Var(Y(urn)) / x**2,
        given=x > 0,
        evidence=[Symbolic(Pointwise()), Exhaustive(urn=_URNS, x=_THRESHOLDS)],
        refutes=[
            Misstated("the distance is not squared", _STRAYS <= Var(Y(urn)) / x),
            Misstated("the bound is never attained", _STRAYS < Var(Y(urn)) / x**2),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

SOME_FAILURE = Pr(failures(space, m) >= 1)
EACH_FAILURE = Pr(Eq(F(space, i), 1))
SUM_OF_CHANCES = Sum(EACH_FAILURE, (i, 1, m))

UNION_BOUND = Fact(
    SOME_FAILURE <= SUM_OF_CHANCES,
    given=m >= 1,
    evidence=[
        Symbolic(
            Chain(Pointwise(), E(failures(space, m)), Algebra()),
            Premise(Least(failures(space, m)) >= 0, "it is a count"),
            Premise(Eq(E(failures(space, m)), SUM_OF_CHANCES), "linearity of expectation"),
        ),
        Exhaustive(m=Span(1, 3), space=event_spaces(most=4)),
    ],
    refutes=[
        Pitfall(
            "the chances add up",
            Eq(SOME_FAILURE, SUM_OF_CHANCES),
            why="Only for disjoint events. The sum counts an outcome once for each of its events.",
        ),
        Pitfall(
            "the chances of success multiply",
            SOME_FAILURE <= 1 - Product(1 - EACH_FAILURE, (i, 1, m)),
            why="""That needs independence, and without it is not even a bound: of two disjoint
            events of chance 1/2, one always occurs. The union bound needs no independence.""",
        ),
    ],
)

UNION = Claim(
    "prob.union",
    """The union bound: the chance that any of several events occurs is at most the sum of their
    chances, however they depend on each other. So n trials of chance p bring a success with
    probability at most np.""",
    UNION_BOUND,
    Fact(
        Pr(B(n, p) >= 1) <= n * p,
        given=(n >= 1) & (p >= 0) & (p <= 1),
        evidence=[
            Symbolic(
                Chain(Pointwise(), E(B(n, p)), Algebra()),
                Premise(Least(B(n, p)) >= 0, "it is a count"),
                Premise(Eq(E(B(n, p)), n * p), "linearity of expectation"),
            ),
            Exhaustive(n=Span(1, 4), p=Among(0, Rational(1, 5), Rational(1, 2), 1)),
            Exhaustive(by=BINOMIAL, n=Among(3, 30, 300), p=Among(Rational(1, 100), 1 / n**2)),
            Statistical(runs=5_000, n=10, p=Rational(1, 100)),
        ],
        refutes=[Misstated("many trials are as safe as one", Pr(B(n, p) >= 1) <= p)],
    ),
    source="Mitzenmacher and Upfal",
)


def _after_last_step(power: int) -> E:
    return E(((S(n - 1) + 1) ** power + (S(n - 1) - 1) ** power) / 2)


def _last_step(power: int) -> Premise:
    statement = Eq(E(S(n) ** power), _after_last_step(power))
    return Premise(statement, "the last step is fair and independent", given=n >= 1, n=Span(1, 8))


def _start(power: int) -> Premise:
    return Premise(Eq(E(S(0) ** power), 0), "the walk starts at 0", given=true, n=0)


_EACH_STEP_ADDS_ONE = Fact(
    Eq(E(S(n) ** 2), E(S(n - 1) ** 2) + 1),
    given=n >= 1,
    evidence=[Symbolic(Chain(Algebra(), _after_last_step(2), Pointwise()), _last_step(2))],
)
_WALKS = [Exhaustive(n=Span(0, Scale(8, deep=14))), Exhaustive(by=BINOMIAL, n=Among(100, 1000))]

WALK = Claim(
    "walk.spread",
    "A walk of n fair steps goes nowhere on average, and its mean square distance is n.",
    Fact(
        Eq(E(S(n) ** 2), n),
        given=n >= 0,
        evidence=[
            Symbolic(Induction(n), _start(2), _EACH_STEP_ADDS_ONE),
            *_WALKS,
            Statistical(runs=2_000, variance=2 * n * (n - 1), n=50),
        ],
        refutes=[
            Misstated("the distance grows like n", Eq(E(S(n) ** 2), n**2)),
            Pitfall(
                "the mean distance is sqrt(n)",
                Eq(E(Abs(S(n))), sqrt(n)),
                why="That is the root of the mean square. The mean distance is smaller.",
            ),
        ],
    ),
    Fact(
        Eq(E(S(n)), 0),
        given=n >= 0,
        evidence=[
            Symbolic(Induction(n), _start(1), _last_step(1)),
            *_WALKS,
            Statistical(runs=2_000, variance=n, n=50),
        ],
        refutes=[Misstated("steps of 0 or 1", Eq(E(S(n)), n / 2))],
    ),
    source="Mitzenmacher and Upfal",
)
