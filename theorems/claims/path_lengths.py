"""Path lengths: the total cost of building a random BST, and of searching all of it."""

from fractions import Fraction

from sympy import Eq, Limit, Rational, Sum, ceiling, floor, log, oo, pi

from reference.bst import Node, preorder, search_path
from theorems.claims.depths import MEAN_OF_LEFTMOST, VARIANCE_OF_RANDOM_LEAF
from theorems.claims.random_bst import (
    ENUMERATED,
    EPL,
    IPL,
    MODEL,
    MODEL_KEYS,
    MODEL_TREES,
    RANDOM_BST,
    REAL_KEYS,
    REAL_TREES,
    RECURRENCE,
    SWEEP,
    SWEPT,
    SWEPT_FURTHEST,
    TREES,
    D,
    U,
    depth,
    epl,
    h,
    ipl,
)
from theorems.claims.symbols import T, i, k, n, z
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, H, Least, Var, lg
from theorems.evidence.proofs import Algebra, Differences, Induction, Ladder, Limits, Monotone
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.bst import THROUGH_A_SET


def _mean_search(tree: Node[int]) -> Fraction:
    return Fraction(sum(len(search_path(tree, key)) for key in preorder(tree)), tree.size)


search = RANDOM_BST.variable("search", "the mean comparisons to find one of its keys", _mean_search)

EPL_MEAN = 2 * (n + 1) * (H(n + 1) - 1)
IPL_MEAN = 2 * (n + 1) * H(n) - 4 * n
VARIANCE = 7 * n**2 + 13 * n - 2 * (n + 1) * H(n) - 4 * (n + 1) ** 2 * H(n, 2)


MEAN_OF_EPL = Fact(
    Eq(E(EPL(n)), EPL_MEAN),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n, Differences(n, at=1)),
            Premise(Eq(E(EPL(0)), 0), "the empty tree is one leaf, at depth 0"),
            Premise(
                Eq(E(EPL(n)), n + 1 + 2 / n * Sum(E(EPL(k)), (k, 0, n - 1))),
                "the root is above n + 1 leaves, and each subtree is a random BST of uniform size",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT_FURTHEST)),
        Statistical(runs=REAL_TREES, variance=VARIANCE, n=REAL_KEYS),
        Statistical(by=MODEL, runs=MODEL_TREES, variance=VARIANCE, n=MODEL_KEYS),
    ],
    refutes=[
        Pitfall(
            "the cost of quicksort",
            Eq(E(EPL(n)), IPL_MEAN),
            why="Quicksort's comparisons are the internal path length, which is 2n less.",
        ),
        Misstated("H_n for H_(n+1)", Eq(E(EPL(n)), 2 * (n + 1) * (H(n) - 1))),
        THROUGH_A_SET,
    ],
)

EXTERNAL_PATH_LENGTH = Claim(
    "bst.epl",
    """The leaf depths of a random BST add up to 2(n + 1)(H_(n+1) - 1) on average, which is
    2(n + 1)H_n - 2n, or about 2n ln n.""",
    MEAN_OF_EPL,
    Fact(
        Eq(E(EPL(n)), 2 * (n + 1) * H(n) - 2 * n),
        given=n >= 0,
        evidence=[Symbolic(Algebra(), MEAN_OF_EPL), Exhaustive(n=Span(0, ENUMERATED))],
        refutes=[Misstated("n leaves", Eq(E(EPL(n)), 2 * n * H(n) - 2 * n))],
    ),
    Fact(
        Eq(Limit(E(EPL(n)) / (n * log(n)), n, oo), 2),
        evidence=[Symbolic(Limits(), MEAN_OF_EPL)],
        refutes=[Misstated("logarithm to base 2", Eq(Limit(E(EPL(n)) / (n * lg(n)), n, oo), 2))],
    ),
    source="Knuth",
)

MEAN_OF_IPL = Fact(
    Eq(E(IPL(n)), IPL_MEAN),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n, Differences(n, at=1)),
            Premise(Eq(E(IPL(0)), 0), "the empty tree has no keys"),
            Premise(
                Eq(E(IPL(n)), n - 1 + 2 / n * Sum(E(IPL(k)), (k, 0, n - 1))),
                "the root is above n - 1 keys, and each subtree is a random BST of uniform size",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        Statistical(runs=REAL_TREES, variance=VARIANCE, n=REAL_KEYS),
        Statistical(by=MODEL, runs=MODEL_TREES, variance=VARIANCE, n=MODEL_KEYS),
    ],
    refutes=[Misstated("the root has depth 1", Eq(E(IPL(n)), IPL_MEAN + n))],
)

INTERNAL_PATH_LENGTH = Claim(
    "bst.ipl",
    """The key depths of a random BST add up to 2(n + 1)H_n - 4n on average, so a successful search
    takes about 2 ln n comparisons.""",
    MEAN_OF_IPL,
    Fact(
        Eq(E(search(n)), 1 + IPL_MEAN / n),
        given=n >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(E(search(n)), 1 + E(IPL(n)) / n),
                    "a search compares a key with its ancestors and with itself",
                ),
                MEAN_OF_IPL,
            ),
            Exhaustive(n=Span(1, ENUMERATED)),
        ],
        refutes=[Misstated("the last comparison is free", Eq(E(search(n)), IPL_MEAN / n))],
    ),
    source="Knuth",
    origin="extension",
)

_EVERY_TREE = [Exhaustive(n=Span(0, ENUMERATED), T=TREES), Property(n=Span(9, 60), T=TREES)]

KRAFT = Claim(
    "bst.kraft",
    """In every tree T of n keys, 2^-depth adds up to 1 over the leaves, and the external path
    length exceeds the internal one by 2n.""",
    Fact(
        Eq(Sum(2 ** -depth(T, k), (k, 0, n)), 1),
        evidence=_EVERY_TREE,
        refutes=[Misstated("leaves 1..n", Eq(Sum(2 ** -depth(T, k), (k, 1, n)), 1))],
    ),
    Fact(
        Eq(epl(T), ipl(T) + 2 * n),
        evidence=_EVERY_TREE,
        refutes=[Misstated("one edge more a leaf", Eq(epl(T), ipl(T) + n + 1))],
    ),
    source="Knuth",
    origin="extension",
)

_BOTH_SUBTREES = Sum(E(z ** IPL(i)) * E(z ** IPL(n - 1 - i)), (i, 0, n - 1))

VARIANCE_OF_EPL = Fact(
    Eq(Var(EPL(n)), VARIANCE),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(Var(EPL(0)), 0), "there is one empty tree"),
            Premise(
                Eq(Var(EPL(n)), (n + 2) / n * Var(EPL(n - 1)) + Var(U(n - 1))),
                "the last key adds 2 and a uniform leaf's depth, of mean EPL/n given the tree",
                given=n >= 1,
            ),
            VARIANCE_OF_RANDOM_LEAF,
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        Exhaustive(by=RECURRENCE, n=Among(15, 30)),
    ],
    refutes=[Misstated("drops the linear term", Eq(Var(EPL(n)), VARIANCE - 13 * n))],
)

PATH_VARIANCE = Claim(
    "bst.path-variance",
    "Both path lengths have the same variance, about (7 - 2 pi^2/3) n^2.",
    VARIANCE_OF_EPL,
    Fact(
        Eq(Var(IPL(n)), VARIANCE),
        given=n >= 0,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(Var(IPL(n)), Var(EPL(n))), "they differ by 2n in every tree"),
                VARIANCE_OF_EPL,
            ),
            Exhaustive(n=Span(0, ENUMERATED)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        ],
        refutes=[Misstated("2n less, like the mean", Eq(Var(IPL(n)), VARIANCE - 2 * n))],
    ),
    Fact(
        Eq(Limit(Var(EPL(n)) / n**2, n, oo), 7 - 2 * pi**2 / 3),
        evidence=[Symbolic(Limits(), VARIANCE_OF_EPL)],
        refutes=[Misstated("only the term 7n^2 counts", Eq(Limit(Var(EPL(n)) / n**2, n, oo), 7))],
    ),
    Fact(
        Eq(E(z ** IPL(n)), z ** (n - 1) / n * _BOTH_SUBTREES),
        given=n >= 1,
        # Both sides are polynomials of degree at most n(n - 1)/2, so this many points settle it.
        evidence=[Exhaustive(n=Span(1, ENUMERATED), z=Span(0, n * (n - 1) / 2))],
        refutes=[
            Misstated(
                "the pivot is compared with itself",
                Eq(E(z ** IPL(n)), z**n / n * _BOTH_SUBTREES),
            )
        ],
    ),
    source="Knuth",
    origin="extension",
)

_LEVELS = floor(lg(n + 1))
_RATIO_TO_BALANCED = Limit(E(EPL(n)) / ((n + 1) * lg(n)), n, oo)

VS_BALANCED = Claim(
    "bst.vs-balanced",
    """The mean leaf depth of a random BST is 2 ln 2 = 1.386... times that of a balanced tree, in
    the limit.""",
    Fact(
        Eq(_RATIO_TO_BALANCED, 2 * log(2)),
        evidence=[Symbolic(Limits(), MEAN_OF_EPL)],
        refutes=[
            Pitfall(
                "the factor is 1.38",
                Eq(_RATIO_TO_BALANCED, Rational(138, 100)),
                why="That cuts 1.386... short. It is also only a limit: at 1,000 keys, 1.300.",
            )
        ],
    ),
    Fact(
        Eq(Least(h(n)), ceiling(lg(n + 1))),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, ENUMERATED)), Exhaustive(by=RECURRENCE, n=Span(9, 65))],
        refutes=[
            Pitfall(
                "a perfect tree has height lg n",
                Eq(Least(h(n)), ceiling(lg(n))),
                given=n >= 1,
                why="It has n + 1 leaves, and one key already puts them at depth 1.",
            )
        ],
    ),
    Fact(
        Eq(Least(EPL(n)), (n + 1) * _LEVELS + 2 * (n + 1 - 2**_LEVELS)),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, ENUMERATED)), Exhaustive(by=RECURRENCE, n=Span(9, 17))],
        refutes=[Misstated("all leaves on one level", Eq(Least(EPL(n)), (n + 1) * _LEVELS))],
    ),
    Fact(
        E(D(n, 0)) < lg(n),
        given=n >= 5,
        evidence=[
            Symbolic(Monotone(n, at=5, then=Ladder(n, at=oo)), MEAN_OF_LEFTMOST),
            Exhaustive(n=Span(1, ENUMERATED)),
            Exhaustive(by=RECURRENCE, n=Span(1, 100)),
        ],
        refutes=[
            Pitfall(
                "the leftmost leaf always beats lg n",
                given=n >= 1,
                why="H_n is below lg n only from n = 5 on.",
            )
        ],
    ),
    source="Knuth",
)
