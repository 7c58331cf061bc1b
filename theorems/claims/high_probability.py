"""With high probability: a chance of failure that falls faster than every power of n."""

from sympy import Eq, Limit, Product, Rational, Sum, exp, floor, log, oo

from reference.shapes import leaf_depths
from theorems.claims.finite_spaces import event_spaces, space, streak, worst
from theorems.claims.height import LEFTMOST_POWER
from theorems.claims.random_bst import JOINT, RANDOM_BST, RECURRENCE, D, h
from theorems.claims.symbols import a, c, d, i, k, m, n, t, x
from theorems.claims.tail_bounds import EACH_FAILURE, SOME_FAILURE, SUM_OF_CHANCES, UNION_BOUND
from theorems.claims.tangents import LOG_TANGENT
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Least, Pr, Term, lg
from theorems.evidence.proofs import Algebra, Chain, Limits, Logarithms, Pointwise, Termwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic

_SIZES = Among(1, 2, 3, 10, 1000, 10**9)
_POWERS = Among(Rational(1, 2), 1, 2, 5, 20)

EVENT = Claim(
    "whp.event",
    """An event holds with high probability if for every c > 0 there is a constant that, times n^-c,
    bounds its chance of failure for all n. A chance of n^-ln n qualifies, as does exp(-a n), which
    is far smaller. A chance of n^-10 does not.""",
    Fact(
        n ** -log(n) <= exp(c**2 / 4) / n**c,
        given=(n >= 1) & (c > 0),
        evidence=[Symbolic(Logarithms()), Exhaustive(n=_SIZES, c=_POWERS)],
        refutes=[
            Pitfall(
                "one constant serves every c",
                n ** -log(n) <= 1 / n**c,
                why="The constant is chosen after c. For n^-ln n it must grow like exp(c^2/4).",
            ),
            Misstated("a smaller constant", n ** -log(n) <= exp(c**2 / 5) / n**c),
        ],
    ),
    Fact(
        exp(-a * n) <= (c / a) ** c / n**c,
        given=(n >= 1) & (a > 0) & (c > 0),
        evidence=[
            Symbolic(Logarithms(), Lemma(LOG_TANGENT, x=a * n / c)),
            Exhaustive(n=_SIZES, a=Among(Rational(1, 100), 1), c=_POWERS),
        ],
        refutes=[Misstated("a constant that ignores the rate", exp(-a * n) <= c**c / n**c)],
    ),
    Fact(
        n**-10 > a / n**11,
        given=(a > 0) & (n > a),
        evidence=[Symbolic(Algebra()), Exhaustive(a=Among(1, 10, 10**6), n=Among(a + 1, 10**9))],
        refutes=[
            Pitfall(
                "n^-10 is small enough",
                n**-10 <= a / n**11,
                why="It fails at c = 11, whatever the constant a, as soon as n exceeds a.",
            )
        ],
    ),
    Fact(
        Eq(Limit(-(log(n) ** 2) / n, n, oo), 0),
        evidence=[Symbolic(Limits())],
        refutes=[
            Pitfall(
                "high probability means exponential decay",
                Eq(Limit(-(log(n) ** 2) / n, n, oo), -1),
                why="""The logarithm of n^-ln n, over n, tends to 0. Decay like exp(-a n) would
                hold it below -a.""",
            )
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_LEAF = (n >= 2) & (k >= 0) & (k <= n) & (c > 0)
_FAR = (c + 2) * lg(n)

EACH_LEAF = Fact(
    Pr(D(n, k) >= _FAR) <= 1 / n**c,
    given=_LEAF,
    evidence=[
        Symbolic(
            Chain(
                Pointwise(Logarithms()),
                E(2 ** D(n, k)) / 2**_FAR,
                Algebra(),
                (n / 2 + 1) ** 2 / 2**_FAR,
                Algebra(),
                n**2 / 2**_FAR,
                Logarithms(),
            ),
            Premise(
                Eq(E(2 ** D(n, k)), E(2 ** D(k, 0)) * E(2 ** D(n - k, 0))),
                "the records on either side of the leaf are independent",
                given=(k >= 0) & (k <= n),
                n=Span(0, JOINT),
                k=Span(0, n),
            ),
            LEFTMOST_POWER,
        ),
        Exhaustive(n=Span(2, JOINT), k=Span(0, n), c=_POWERS),
        Exhaustive(by=RECURRENCE, n=Among(64, 300), k=Among(0, n / 2), c=_POWERS),
        Statistical(runs=400, n=64, k=n / 2, c=Rational(1, 2)),
    ],
    refutes=[
        Pitfall(
            "one multiple of log n serves every c",
            Pr(D(n, k) >= lg(n)) <= 1 / n**c,
            why="Both constants are chosen after c, and the multiple of log n must grow with it.",
        )
    ],
)

_ALL_HEADS = Premise(
    Eq(Pr(streak(n) >= t), 1 / 2**t),
    "the first t tosses must all be heads",
    given=(t >= 0) & (t <= n),
    n=Span(0, 8),
    t=Span(0, n),
)

BIG_O = Claim(
    "whp.big-o",
    """A quantity is O(f) with high probability if for every c there are constants d1 and d2 such
    that it exceeds d1 f(n) with probability at most d2 n^-c, for all n >= 2. The depth of any leaf
    of a random BST is O(log n) in this sense. In general d1 must grow with c: any streak of up to
    a * lg n heads has probability at least n^-a.""",
    EACH_LEAF,
    Fact(
        Pr(streak(n) >= t) >= 1 / n**a,
        given=(n >= 2) & (t >= 0) & (t <= n) & (t <= a * lg(n)),
        evidence=[
            Symbolic(Logarithms(), _ALL_HEADS),
            Exhaustive(n=Span(2, 8), t=Span(0, n), a=Among(1, 2, 3)),
        ],
        refutes=[
            Misstated("a fixed multiple gains a power", Pr(streak(n) >= t) <= 1 / n ** (a + 1)),
            Misstated("a power less", Pr(streak(n) >= t) >= 1 / n ** (a - 1)),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_ONE_RUN = a / n ** (c + d)
_RUNS = (n >= 1) & (a > 0) & (m >= 1)
_COMMON_BOUND = worst(space, m) <= _ONE_RUN

late = Term("late", "the space in which run n fails, and no other", lambda n: ((n,),))
deep = RANDOM_BST.variable(
    "deep",
    "the number of leaves at depth x or more",
    lambda tree, x: sum(depth >= x for depth in leaf_depths(tree)),
)
_LEAF_CHANCES = Sum(Pr(D(n, k) >= x), (k, 0, n))

SOME_LEAF = Fact(
    Pr(h(n) >= x) <= _LEAF_CHANCES,
    given=n >= 0,
    evidence=[
        Symbolic(
            Chain(Algebra(), Pr(deep(n, x) >= 1), Pointwise(), E(deep(n, x)), Algebra()),
            Premise(Eq(Pr(h(n) >= x), Pr(deep(n, x) >= 1)), "the height is the greatest depth"),
            Premise(Least(deep(n, x)) >= 0, "it is a count"),
            Premise(Eq(E(deep(n, x)), _LEAF_CHANCES), "linearity of expectation"),
        ),
        Exhaustive(n=Span(0, JOINT), x=Span(0, n + 1)),
        Exhaustive(by=RECURRENCE, n=64, x=Among(12, 16, 24, 48)),
    ],
    refutes=[
        Pitfall(
            "the leaves of one tree are independent",
            Eq(Pr(h(n) < x), Product(Pr(D(n, k) < x), (k, 0, n))),
            why="They share their ancestors, and the deepest ones come in pairs.",
        ),
        Misstated("the middle leaf is the deepest", Pr(h(n) >= x) <= Pr(D(n, floor(n / 2)) >= x)),
    ],
)
_TOO_TALL = (c + 3) * lg(n)

COMPOSITION = Claim(
    "whp.composition",
    """If each of at most n^d runs succeeds with high probability, under one common bound, then so
    do all of them together, however they depend on each other: ask each for n^-(c + d), and the
    union bound leaves n^-c. So a bound on each of the n + 1 leaves of a random BST bounds its
    height.""",
    Fact(
        SOME_FAILURE <= a / n**c,
        given=_RUNS & (m <= n**d) & _COMMON_BOUND,
        evidence=[
            Symbolic(
                Chain(Algebra(), SUM_OF_CHANCES, Termwise(), m * _ONE_RUN, Algebra()),
                UNION_BOUND,
                Premise(
                    EACH_FAILURE <= worst(space, m),
                    "by definition",
                    given=(i >= 1) & (i <= m),
                    m=Span(1, 3),
                    space=event_spaces(most=3),
                    i=Span(1, m),
                ),
            ),
            Exhaustive(
                n=Span(2, 3),
                d=Span(1, 2),
                c=1,
                m=Span(1, 3),
                space=event_spaces(most=4),
                a=Among(1, worst(space, m) * n ** (c + d)),  # The least constant that is allowed.
            ),
        ],
        refutes=[
            Pitfall(
                "the chances of success multiply",
                SOME_FAILURE <= 1 - (1 - worst(space, m)) ** m,
                why="""That is true of independent runs, and false for runs that never fail
                together. The union bound needs no independence.""",
            ),
            Pitfall(
                "each run may have a constant of its own",
                given=_RUNS & (m <= n**d) & Eq(space, late(n)),
                why="""Let run i fail just when n = i. Each run succeeds with high probability, with
                the constant i^c, and yet for every n one of the first n runs fails.""",
            ),
            Pitfall(
                "exponentially many runs are as safe",
                given=_RUNS & (m <= 2**n) & _COMMON_BOUND,
                why="""Toss n coins, and let run i fail if they spell i. Each of the 2^n runs fails
                with probability 2^-n, and one of them always does.""",
            ),
            Pitfall(
                "the exponent survives unchanged",
                SOME_FAILURE <= _ONE_RUN,
                why="The runs cost a factor of n^d. That is why the definition asks for every c.",
            ),
        ],
    ),
    SOME_LEAF,
    Fact(
        Pr(h(n) >= _TOO_TALL) <= 2 / n**c,
        given=(n >= 2) & (c > 0),
        evidence=[
            Symbolic(
                Chain(
                    Algebra(),
                    Sum(Pr(D(n, k) >= _TOO_TALL), (k, 0, n)),
                    Termwise(),
                    (n + 1) / n ** (c + 1),
                    Algebra(),
                ),
                Lemma(SOME_LEAF, x=_TOO_TALL),
                Lemma(EACH_LEAF, c=c + 1),
            ),
            Exhaustive(n=Span(2, JOINT), c=_POWERS),
            Exhaustive(by=RECURRENCE, n=Among(64, 100), c=_POWERS),
            Statistical(runs=400, n=64, c=Rational(1, 2)),
        ],
        refutes=[Misstated("as low as a balanced tree", Pr(h(n) >= lg(n) + 2) <= 2 / n**c)],
    ),
    source="Mitzenmacher and Upfal",
)
