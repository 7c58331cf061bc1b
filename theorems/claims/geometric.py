"""The geometric law: the number of independent trials up to and including the first success."""

from sympy import Eq, Rational, Sum

from theorems.claims.finite_spaces import DRAW, Y, least, number_urns, urn
from theorems.claims.symbols import i, k, m, n, p, t
from theorems.claims.waiting import CHANCES, TRIALS, X, tied
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Pr, Term, Var
from theorems.evidence.proofs import Algebra, Differences, Induction
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.mistakes.waiting import AT_MOST, ONE_TRIAL_TOO_MANY, UNTIL_FAILURE

q = 1 - p
POSSIBLE = (p > 0) & (p <= 1)
VARIANCE = q / p**2

_LONGEST = Scale(12, deep=30)
_RUNS, _RARE = Scale(4_000, deep=200_000), Rational(1, 20)
_AFRESH = "the first trial fails with probability 1 - p, and then the wait begins afresh"

PROBABILITY = Fact(
    Eq(Pr(Eq(X(p), n)), q ** (n - 1) * p),
    given=POSSIBLE & (n >= 1),
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(Pr(Eq(X(p), 1)), p), "the first trial succeeds", given=POSSIBLE),
            Premise(
                Eq(Pr(Eq(X(p), n)), q * Pr(Eq(X(p), n - 1))), _AFRESH, given=POSSIBLE & (n >= 2)
            ),
        ),
        Exhaustive(p=CHANCES, n=Span(1, _LONGEST)),
        Statistical(runs=_RUNS, p=_RARE, n=Among(1, 2, 20)),
    ],
    refutes=[
        AT_MOST,
        ONE_TRIAL_TOO_MANY,
        Pitfall(
            "it counts the failures",
            Eq(Pr(Eq(X(p), n)), q**n * p),
            why="That is the law of X - 1, which some books and libraries also call geometric.",
        ),
    ],
)

PMF = Claim(
    "geometric.pmf",
    "The first success comes at trial n if n - 1 trials fail and the next does not.",
    PROBABILITY,
    tied(TRIALS, X(p), UNTIL_FAILURE, ONE_TRIAL_TOO_MANY, p=CHANCES, t=Among(1, 6, _LONGEST)),
    Fact(
        Eq(Sum(Pr(Eq(X(p), n)), (n, 1, t)), 1 - q**t),
        given=POSSIBLE & (t >= 0),
        evidence=[
            Symbolic(Differences(t, at=0), PROBABILITY),
            Exhaustive(p=CHANCES, t=Span(0, 6)),
        ],
        refutes=[
            Misstated("one trial more", Eq(Sum(Pr(Eq(X(p), n)), (n, 1, t)), 1 - q ** (t + 1)))
        ],
    ),
    Fact(
        Pr(X(p) <= t) > 0,
        given=POSSIBLE & (t >= 1),
        evidence=[Exhaustive(p=Among(0, Rational(1, 100), 1), t=Span(1, 6))],
        refutes=[
            Pitfall(
                "any p will do", given=t >= 1, why="With p = 0 the wait never ends, and has no law."
            )
        ],
    ),
    source="Mitzenmacher and Upfal",
)

AT_LEAST = Fact(
    Eq(Pr(X(p) >= i), q ** (i - 1)),
    given=POSSIBLE & (i >= 1),
    evidence=[
        Symbolic(
            Induction(i),
            Premise(Eq(Pr(X(p) >= 1), 1), "there is always a first trial", given=POSSIBLE),
            Premise(Eq(Pr(X(p) >= i), q * Pr(X(p) >= i - 1)), _AFRESH, given=POSSIBLE & (i >= 2)),
        ),
        Exhaustive(p=CHANCES, i=Span(1, _LONGEST)),
        Statistical(runs=_RUNS, p=_RARE, i=Among(2, 20, 60)),
    ],
    refutes=[AT_MOST, Misstated("i failures", Eq(Pr(X(p) >= i), q**i))],
)

TAIL = Claim(
    "geometric.tail",
    "It takes at least i trials if the first i - 1 fail.",
    AT_LEAST,
    source="Mitzenmacher and Upfal",
)

_LATER, _SURVIVES = Pr(Eq(X(p), n + k)), Pr(X(p) >= k + 1)
_UNCERTAIN = POSSIBLE & (p < 1)

MEMORYLESS = Claim(
    "geometric.memoryless",
    """Given that k trials have failed, the further wait has the law of a fresh one. That condition
    has a positive probability unless p = 1 and k >= 1.""",
    Fact(
        Eq(_LATER / _SURVIVES, Pr(Eq(X(p), n))),
        given=(n >= 1) & (k >= 0) & POSSIBLE & ((p < 1) | Eq(k, 0)),
        evidence=[
            Symbolic(Algebra(), PROBABILITY, AT_LEAST),
            Exhaustive(p=CHANCES, n=Span(1, 6), k=Span(0, 6)),
        ],
        refutes=[
            Pitfall(
                "a success is due",
                Eq(_LATER / _SURVIVES, Pr(Eq(X(p), n)) * (k + 1)),
                why="Past failures make no later trial more likely to succeed.",
            ),
            Misstated("failures are ignored", Eq(_LATER, Pr(Eq(X(p), n)))),
        ],
    ),
    Fact(
        _SURVIVES > 0,
        given=_UNCERTAIN & (k >= 0),
        evidence=[Symbolic(Algebra(), AT_LEAST), Exhaustive(p=CHANCES, k=Span(0, 6))],
        refutes=[
            Pitfall(
                "it holds at p = 1 too",
                given=POSSIBLE & (k >= 0),
                why="Then no trial fails, and the condition is an impossible event.",
            )
        ],
    ),
    source="Mitzenmacher and Upfal",
)

greatest = Term("greatest", "the greatest number in an urn", max)
capped = DRAW.variable("capped", "the lesser of Y and m", min)
_COUNTS = Exhaustive(urn=number_urns(-1, 3, most=4), m=Span(0, 4))
_TAILS = Sum(Pr(Y(urn) >= i), (i, 1, m))
_NATURAL = (least(urn) >= 0) & (m >= 0)

_CLIPPED = Fact(
    Eq(E(capped(urn, m)), _TAILS),
    given=_NATURAL,
    evidence=[
        Symbolic(
            Induction(m),
            Premise(Eq(E(capped(urn, m)), 0), "Y is never negative", given=_NATURAL & Eq(m, 0)),
            Premise(
                Eq(E(capped(urn, m)), E(capped(urn, m - 1)) + Pr(Y(urn) >= m)),
                "raising the cap to m adds 1 just where the integer Y is at least m",
                given=_NATURAL & (m >= 1),
            ),
        ),
        _COUNTS,
    ],
    refutes=[Misstated("from i = 0", Eq(E(capped(urn, m)), Sum(Pr(Y(urn) >= i), (i, 0, m))))],
)

TAIL_SUM = Claim(
    "expectation.tail-sum",
    """The mean of a count is the sum of its tails. Where the count has no bound, the first m tails
    add up to the mean of min(Y, m), which rises to the mean of Y, be that finite or not.""",
    Fact(
        Eq(E(Y(urn)), _TAILS),
        given=_NATURAL & (greatest(urn) <= m),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(E(Y(urn)), E(capped(urn, m))), "Y is never above m"),
                _CLIPPED,
            ),
            _COUNTS,
        ],
        refutes=[
            Pitfall(
                "it holds for any sign",
                given=(m >= 0) & (greatest(urn) <= m),
                why="The tails from 1 on do not see negative values.",
            ),
            Misstated("strict tails", Eq(E(Y(urn)), Sum(Pr(Y(urn) > i), (i, 1, m)))),
        ],
    ),
    _CLIPPED,
    source="Mitzenmacher and Upfal",
)

EXPECTED = Fact(
    Eq(E(X(p)), 1 / p),
    given=POSSIBLE,
    evidence=[
        Symbolic(Algebra(), Premise(Eq(1 + q * E(X(p)), E(X(p))), _AFRESH)),
        Exhaustive(p=CHANCES),
        Statistical(runs=_RUNS, variance=VARIANCE, p=_RARE),
    ],
    refutes=[AT_MOST, UNTIL_FAILURE, Misstated("the failures alone", Eq(E(X(p)), q / p))],
)

_FIRST_TAILS = Sum(Pr(X(p) >= i), (i, 1, t))

MEAN = Claim(
    "geometric.mean",
    """A success takes 1/p trials on average. The first t tails add up to that, but for a remainder
    that vanishes as t grows.""",
    EXPECTED,
    Fact(
        Eq(_FIRST_TAILS, E(X(p)) - q**t / p),
        given=POSSIBLE & (t >= 0),
        evidence=[
            Symbolic(Differences(t, at=0), AT_LEAST, EXPECTED),
            Exhaustive(p=CHANCES, t=Span(0, 6)),
        ],
        refutes=[Misstated("the remainder is one tail", Eq(_FIRST_TAILS, E(X(p)) - q**t))],
    ),
    source="Mitzenmacher and Upfal",
)

_SQUARE = E(X(p) ** 2)

SPREAD = Fact(
    Eq(Var(X(p)), VARIANCE),
    given=POSSIBLE,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(Eq(Var(X(p)), _SQUARE - E(X(p)) ** 2), "by definition"),
            Premise(Eq(p + q * (1 + 2 * E(X(p)) + _SQUARE), _SQUARE), _AFRESH),
            Lemma(EXPECTED),
        ),
        Exhaustive(p=CHANCES),
    ],
    refutes=[AT_MOST, Misstated("that of an exponential wait", Eq(Var(X(p)), 1 / p**2))],
)

VARIANCE_OF_WAIT = Claim(
    "geometric.variance",
    "The wait for a rare success has a standard deviation nearly as large as its mean.",
    SPREAD,
    source="Mitzenmacher and Upfal",
    origin="extension",
)
