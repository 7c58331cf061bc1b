"""How deep the leaves of a random BST lie."""

from sympy import Abs, Eq, EulerGamma, Limit, Rational, Sum, factorial, floor, log, oo

from theorems.claims.harmonic import NEAR_LOGARITHM
from theorems.claims.random_bst import (
    EMPTY,
    ENUMERATED,
    LAST_IS_LEAST,
    MODEL,
    MODEL_KEYS,
    MODEL_SEARCHES,
    REAL_KEYS,
    REAL_TREES,
    RECURRENCE,
    SWEEP,
    SWEPT,
    SWEPT_FURTHEST,
    D,
    U,
)
from theorems.claims.records import LAW_OF_LEFTMOST
from theorems.claims.symbols import a, d, j, k, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, H, Pr, Var, stirling
from theorems.evidence.proofs import Algebra, Induction, Limits
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.mistakes.bst import THROUGH_A_SET

A_LEAF = (k >= 0) & (k <= n)

LEAF_MEAN = H(k) + H(n - k)
LEAF_VARIANCE = H(k) + H(n - k) - H(k, 2) - H(n - k, 2)
RANDOM_LEAF_VARIANCE = 2 * H(n + 1) - 4 * H(n + 1, 2) + 2

_TWO_SIDES = "the path is made of the keys <= k and the keys > k, whose orders are independent"
_LAST_SPLITS = "the last key turns one of n leaves into two deeper ones, which are 2 of n + 1"


MEAN_OF_LEFTMOST = Fact(
    Eq(E(D(n, 0)), H(n)),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(E(D(0, 0)), 0), EMPTY),
            Premise(Eq(E(D(n, 0)), E(D(n - 1, 0)) + 1 / n), LAST_IS_LEAST, given=n >= 1),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT_FURTHEST)),
        Statistical(runs=REAL_TREES, variance=LEAF_VARIANCE, n=REAL_KEYS, k=0),
        Statistical(by=MODEL, runs=MODEL_SEARCHES, variance=LEAF_VARIANCE, n=MODEL_KEYS, k=0),
    ],
    refutes=[
        Pitfall(
            "the depth of the smallest key",
            Eq(E(D(n, 0)), H(n) - 1),
            why="H_n - 1 is the depth of the smallest key. The leaf hangs one edge below it.",
        ),
        Pitfall(
            "a typical leaf",
            Eq(E(D(n, 0)), 2 * H(n)),
            why="A leaf in the middle has keys on both sides, and is about twice as deep.",
        ),
        Misstated("one key too many", Eq(E(D(n, 0)), H(n + 1))),
        THROUGH_A_SET,
    ],
)

LEFTMOST_DEPTH = Claim(
    "bst.leftmost-depth",
    "In a random BST of n keys, the leftmost leaf has expected depth H_n.",
    MEAN_OF_LEFTMOST,
    source="Knuth",
)

MEAN_OF_LEAF = Fact(
    Eq(E(D(n, k)), LEAF_MEAN),
    given=A_LEAF,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(Eq(E(D(n, k)), E(D(k, 0)) + E(D(n - k, 0))), _TWO_SIDES),
            MEAN_OF_LEFTMOST,
        ),
        Exhaustive(n=Span(0, ENUMERATED), k=Span(0, n)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT), k=Span(0, n)),
        Statistical(runs=REAL_TREES, variance=LEAF_VARIANCE, n=REAL_KEYS, k=Among(10, n / 2)),
        Statistical(
            by=MODEL,
            runs=MODEL_SEARCHES,
            variance=LEAF_VARIANCE,
            n=MODEL_KEYS,
            k=Among(10, n / 2),
        ),
    ],
    refutes=[Misstated("every leaf is like the leftmost", Eq(E(D(n, k)), H(n)))],
)

LEAF_DEPTH = Claim(
    "bst.leaf-depth",
    "Leaf k has expected depth H_k + H_(n-k), which is symmetric and greatest in the middle.",
    MEAN_OF_LEAF,
    Fact(
        Eq(E(D(n, k)), E(D(n, n - k))),
        given=A_LEAF,
        evidence=[
            Symbolic(Algebra(), MEAN_OF_LEAF),
            Exhaustive(n=Span(0, ENUMERATED), k=Span(0, n)),
        ],
        refutes=[Misstated("all leaves are as deep", Eq(E(D(n, k)), E(D(n, 0))))],
    ),
    Fact(
        E(D(n, k + 1)) >= E(D(n, k)),
        given=(k >= 0) & (2 * k + 1 <= n),
        evidence=[
            Symbolic(Algebra(), MEAN_OF_LEAF),
            Exhaustive(n=Span(0, ENUMERATED), k=Span(0, n)),
        ],
        refutes=[Misstated("deeper all the way to the right", given=(k >= 0) & (k + 1 <= n))],
    ),
    source="Knuth",
)

_BULK = 2 * log(n) + 2 * EulerGamma + log(a * (1 - a))
_FRACTIONS = Among(Rational(1, 50), Rational(1, 7), Rational(1, 2), Rational(9, 10))

LEAF_DEPTH_BULK = Claim(
    "bst.leaf-depth-bulk",
    """The leaf a fraction a of the way along has expected depth 2 ln n + 2 gamma + ln(a(1 - a)),
    up to O(1/n): in the limit twice that of the leftmost. The error is not uniform in a.""",
    Fact(
        Abs(E(D(n, k)) - _BULK, evaluate=False) <= 2 / (a * (1 - a) * n),
        given=(a > 0) & (a < 1) & (k >= 1) & (k <= a * n) & (a * n < k + 1),
        evidence=[
            Symbolic(
                Algebra(),
                MEAN_OF_LEAF,
                Lemma(NEAR_LOGARITHM, n=k, x=a * n),
                Lemma(NEAR_LOGARITHM, n=n - k, x=(1 - a) * n),
            ),
            Exhaustive(n=Span(1, ENUMERATED), a=_FRACTIONS, k=floor(a * n)),
            Exhaustive(by=RECURRENCE, n=Among(10, 99, 149, 500), a=_FRACTIONS, k=floor(a * n)),
        ],
        refutes=[
            Pitfall(
                "one error bound for every a",
                Abs(E(D(n, k)) - _BULK, evaluate=False) <= 8 / n,
                why="The constant in O(1/n) grows as a nears 0 or 1.",
            ),
            Misstated(
                "an error of order 1/n^2",
                Abs(E(D(n, k)) - _BULK, evaluate=False) <= 2 / (a * (1 - a) * n**2),
            ),
        ],
    ),
    Fact(
        Eq(Limit(E(D(n, floor(a * n))) / H(n), n, oo), 2),
        given=(a > 0) & (a < 1),
        evidence=[Symbolic(Limits(), MEAN_OF_LEAF)],
        refutes=[
            Pitfall(
                "every leaf is in the bulk",
                given=Eq(a, 0),
                why="At either end, the keys lie on one side only.",
            )
        ],
    ),
    source="Knuth",
)

_CONVOLUTION = Sum(stirling(k, j) * stirling(n - k, d - j), (j, 0, d))

_VARIANCE_OF_LEFTMOST = Fact(
    Eq(Var(D(n, 0)), H(n) - H(n, 2)),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(Var(D(0, 0)), 0), EMPTY),
            Premise(
                Eq(Var(D(n, 0)), Var(D(n - 1, 0)) + (1 - 1 / n) / n),
                f"{LAST_IS_LEAST}, whatever came before",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
    ],
    refutes=[Misstated("as large as the mean", Eq(Var(D(n, 0)), H(n)))],
)

LEAF_DEPTH_LAW = Claim(
    "bst.leaf-depth-law",
    """The depth of leaf k is the sum of the leftmost depths in two independent random BSTs, of k
    and n - k keys.""",
    Fact(
        Eq(Pr(Eq(D(n, k), d)), _CONVOLUTION / (factorial(k) * factorial(n - k))),
        given=A_LEAF & (d >= 0),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(
                        Pr(Eq(D(n, k), d)),
                        Sum(Pr(Eq(D(k, 0), j)) * Pr(Eq(D(n - k, 0), d - j)), (j, 0, d)),
                    ),
                    _TWO_SIDES,
                ),
                LAW_OF_LEFTMOST,
            ),
            Exhaustive(n=Span(0, ENUMERATED), k=Span(0, n), d=Span(0, n + 1)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT), k=Span(0, n), d=Span(0, n)),
            Statistical(runs=REAL_TREES.plain, n=REAL_KEYS.plain, k=n / 2, d=Span(8, 20)),
        ],
        refutes=[
            Misstated(
                "the law of the leftmost leaf",
                Eq(Pr(Eq(D(n, k), d)), stirling(n, d) / factorial(n)),
            )
        ],
    ),
    Fact(
        Eq(Var(D(n, k)), LEAF_VARIANCE),
        given=A_LEAF,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(Var(D(n, k)), Var(D(k, 0)) + Var(D(n - k, 0))), _TWO_SIDES),
                _VARIANCE_OF_LEFTMOST,
            ),
            Exhaustive(n=Span(0, ENUMERATED), k=Span(0, n)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT), k=Span(0, n)),
        ],
        refutes=[Misstated("a Poisson variance", Eq(Var(D(n, k)), LEAF_MEAN))],
    ),
    _VARIANCE_OF_LEFTMOST,
    source="Sedgewick and Flajolet",
    origin="extension",
)

VARIANCE_OF_RANDOM_LEAF = Fact(
    Eq(Var(U(n)), RANDOM_LEAF_VARIANCE),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(Var(U(0)), 0), EMPTY),
            Premise(
                Eq(Var(U(n)), Var(U(n - 1)) + 2 / (n + 1) * (1 - 2 / (n + 1))),
                _LAST_SPLITS,
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
    ],
    refutes=[Misstated("a Poisson variance", Eq(Var(U(n)), 2 * (H(n + 1) - 1)))],
)

RANDOM_LEAF = Claim(
    "bst.random-leaf",
    "A uniform leaf, where the next key will go, has expected depth 2(H_(n+1) - 1).",
    Fact(
        Eq(E(U(n)), 2 * (H(n + 1) - 1)),
        given=n >= 0,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(E(U(0)), 0), EMPTY),
                Premise(Eq(E(U(n)), E(U(n - 1)) + 2 / (n + 1)), _LAST_SPLITS, given=n >= 1),
            ),
            Exhaustive(n=Span(0, ENUMERATED)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
            Statistical(by=MODEL, runs=MODEL_SEARCHES, variance=RANDOM_LEAF_VARIANCE, n=MODEL_KEYS),
        ],
        refutes=[Misstated("forgets the constant", Eq(E(U(n)), 2 * H(n + 1)))],
    ),
    VARIANCE_OF_RANDOM_LEAF,
    source="Knuth",
    origin="extension",
)
