"""The path to a leaf is made of the records of the insertion order."""

from fractions import Fraction

from sympy import Eq, Implies, KroneckerDelta, Product, factorial

from reference.bst import Tree, search_path
from reference.permutations import left_to_right_maxima, left_to_right_minima
from theorems.claims.common import bit_strings, nth
from theorems.claims.random_bst import (
    EMPTY,
    ENUMERATED,
    EVERY_ORDER,
    JOINT,
    LAST_IS_LEAST,
    MODEL,
    MODEL_KEYS,
    MODEL_SEARCHES,
    ORDERS,
    RANDOM_ORDER,
    REAL_KEYS,
    REAL_TREES,
    SWEEP,
    SWEPT,
    TREES,
    D,
    Order,
    depth,
    tree,
)
from theorems.claims.symbols import T, d, i, j, k, n, sigma, tau
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr, Term, stirling
from theorems.evidence.proofs import Induction
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic


def _maxima_up_to(order: Order, k: int) -> int:
    return len(left_to_right_maxima([key for key in order if key <= k]))


def _minima_beyond(order: Order, k: int) -> int:
    return len(left_to_right_minima([key for key in order if key > k]))


def _marked_minima(order: Order) -> list[int]:
    records = left_to_right_minima(order)
    return [int(item in records) for item in order]


def _passes(tree: Tree[int | Fraction], leaf: int, key: int) -> int:
    return sum(node.key == key for node in search_path(tree, leaf + Fraction(1, 2)))


BITS = Family("the strings of n bits", bit_strings, (n,))

maxima = Term("maxima", "how many left-to-right maxima the keys <= k have", _maxima_up_to)
minima = Term("minima", "how many left-to-right minima the keys > k have", _minima_beyond)
passes = Term("passes", "1 if the search for leaf k meets a given key", _passes)
bit = Term("bit", "entry j of a string", nth)
marks = RANDOM_ORDER.variable("marks", "1 at each left-to-right minimum, else 0", _marked_minima)
Maxima = RANDOM_ORDER.variable("Maxima", "maxima(order, k) for a uniform order", _maxima_up_to)
Minima = RANDOM_ORDER.variable("Minima", "minima(order, k) for a uniform order", _minima_beyond)


SPINE_RECORDS = Claim(
    "bst.spine-records",
    """For every insertion order sigma, the depth of the leftmost leaf is the number of
    left-to-right minima, and that of the rightmost leaf is the number of maxima.""",
    Fact(
        Eq(depth(tree(sigma), 0), minima(sigma, 0)) & Eq(depth(tree(sigma), n), maxima(sigma, n)),
        evidence=EVERY_ORDER,
        refutes=[Misstated("sides swapped", Eq(depth(tree(sigma), 0), maxima(sigma, n)))],
    ),
    source="Knuth",
)

_RECORD_COUNTS = Pr(Eq(Maxima(n, k), i) & Eq(Minima(n, k), j))

LEAF_RECORDS = Claim(
    "bst.leaf-records",
    """For every insertion order sigma, the path to leaf k is the maxima among the keys up to k and
    the minima among the rest. The two counts are independent, and keys k and k + 1 are on it.""",
    Fact(
        Eq(depth(tree(sigma), k), maxima(sigma, k) + minima(sigma, k)),
        evidence=[
            Exhaustive(n=Span(0, Scale(8, deep=9)), sigma=ORDERS, k=Span(0, n)),
            Property(n=Span(9, 60), sigma=ORDERS, k=Span(0, n)),
        ],
        refutes=[
            Pitfall(
                "key k lies to the right of leaf k",
                Eq(depth(tree(sigma), k), maxima(sigma, k - 1) + minima(sigma, k - 1)),
                why="That describes leaf k - 1. Leaf k is where the search for k + 1/2 ends.",
            ),
            Misstated("only the maxima count", Eq(depth(tree(sigma), k), maxima(sigma, k))),
        ],
    ),
    Fact(
        Eq(_RECORD_COUNTS, Pr(Eq(Maxima(n, k), i)) * Pr(Eq(Minima(n, k), j))),
        given=(k >= 0) & (k <= n),
        evidence=[Exhaustive(n=Span(0, JOINT), k=Span(0, n), i=Span(0, k), j=Span(0, n - k))],
        refutes=[
            Misstated("one count fixes the other", Eq(_RECORD_COUNTS, Pr(Eq(Maxima(n, k), i))))
        ],
    ),
    Fact(
        Implies(k >= 1, Eq(passes(T, k, k), 1)) & Implies(k < n, Eq(passes(T, k, k + 1), 1)),
        evidence=[
            Exhaustive(n=Span(0, ENUMERATED), T=TREES, k=Span(0, n)),
            Property(n=Span(9, 60), T=TREES, k=Span(0, n)),
        ],
        refutes=[Misstated("key k - 1 is on it too", Eq(passes(T, k, k - 1), 1))],
    ),
    source="Knuth",
)

LAW_OF_LEFTMOST = Fact(
    Eq(Pr(Eq(D(n, 0), d)), stirling(n, d) / factorial(n)),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(Pr(Eq(D(0, 0), d)), KroneckerDelta(d, 0)), EMPTY),
            Premise(
                Eq(
                    Pr(Eq(D(n, 0), d)),
                    ((n - 1) * Pr(Eq(D(n - 1, 0), d)) + Pr(Eq(D(n - 1, 0), d - 1))) / n,
                ),
                LAST_IS_LEAST,
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED), d=Span(-1, n + 1)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT), d=Span(0, n)),
        Statistical(runs=REAL_TREES.plain, n=REAL_KEYS.plain, d=Span(2, 14)),
        Statistical(by=MODEL, runs=MODEL_SEARCHES, n=MODEL_KEYS.plain, d=Span(2, 16)),
    ],
    refutes=[
        Misstated(
            "depth counts the leaf too",
            Eq(Pr(Eq(D(n, 0), d)), stirling(n, d - 1) / factorial(n)),
        ),
        Misstated("all depths are as likely", Eq(Pr(Eq(D(n, 0), d)), 1 / (n + 1))),
    ],
)

RECORD_LAW = Claim(
    "perm.record-law",
    """Position j is a left-to-right minimum with probability 1/j, independently of the others. So
    their number, the depth of the leftmost leaf, has the law of the Stirling numbers.""",
    LAW_OF_LEFTMOST,
    Fact(
        Eq(
            Pr(Eq(marks(n), tau)),
            Product(bit(tau, j) / j + (1 - bit(tau, j)) * (1 - 1 / j), (j, 1, n)),
        ),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, ENUMERATED.plain), tau=BITS)],
        refutes=[Misstated("fair coins", Eq(Pr(Eq(marks(n), tau)), 1 / 2**n))],
    ),
    source="Knuth",
    origin="reconstructed",
)
