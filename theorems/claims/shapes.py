"""The whole shape of a random BST: its probability, its profile and its fringe."""

from functools import reduce

from sympy import Eq, KroneckerDelta, Rational, Sum, factorial

from reference.bst import Tree, insert
from reference.shapes import key_profile, leaf_profile
from theorems.claims.random_bst import (
    BST,
    EMPTY,
    ENUMERATED,
    EVERY_ORDER,
    MODEL,
    MODEL_KEYS,
    MODEL_SEARCHES,
    MODEL_TREES,
    ONE_OF_THE_SHAPES,
    POOLED_TREES,
    RANDOM_BST,
    REAL_KEYS,
    REAL_TREES,
    SWEEP,
    SWEPT,
    TREES,
    Order,
    P,
    U,
    childless,
    ranks,
    tree,
)
from theorems.claims.symbols import T, d, j, n, sigma
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Pr, Term, Var, stirling
from theorems.evidence.proofs import Algebra, Induction
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Pooled, Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.bst import THROUGH_A_SET


def _one_by_one(order: Order) -> Tree[int]:
    empty: Tree[int] = None
    return reduce(insert, order, empty)


inserted = Term("inserted", "the tree after calling insert on each key in turn", _one_by_one)
left_of = Term("left_of", "the left subtree", lambda tree: tree.left)
right_of = Term("right_of", "the right subtree", lambda tree: tree.right)
leaves = RANDOM_BST.variable(
    "leaves", "how many leaves lie at depth d", lambda tree, d: sum(leaf_profile(tree)[d : d + 1])
)
keys = RANDOM_BST.variable(
    "keys", "how many keys lie at depth d", lambda tree, d: sum(key_profile(tree)[d : d + 1])
)


SHAPE_PROBABILITY = Claim(
    "bst.shape-prob",
    """Inserting n keys in a uniform order gives the tree T with probability the product of
    1/(subtree size) over its keys.""",
    Fact(
        Eq(Pr(Eq(BST(n), T)), P(T)),
        given=n >= 0,
        evidence=[
            Exhaustive(n=Span(0, ENUMERATED), T=TREES),
            Pooled(ranks(n), runs=POOLED_TREES, n=REAL_KEYS),
        ],
        refutes=[
            Pitfall(
                "all shapes are equally likely",
                Eq(Pr(Eq(BST(n), T)), ONE_OF_THE_SHAPES),
                why="Balanced trees come from more orders than chains do.",
            ),
            THROUGH_A_SET,
        ],
    ),
    Fact(
        Eq(P(T), P(left_of(T)) * P(right_of(T)) / n),
        given=n >= 1,
        evidence=[Exhaustive(n=Span(1, ENUMERATED), T=TREES), Property(n=Span(9, 60), T=TREES)],
        refutes=[Misstated("the root is certain", Eq(P(T), P(left_of(T)) * P(right_of(T))))],
    ),
    Fact(
        Eq(tree(sigma), inserted(sigma)),
        evidence=EVERY_ORDER,
        refutes=[THROUGH_A_SET],
    ),
    source="Sedgewick and Flajolet",
)

_LEAVES = 2**d * stirling(n, d) / factorial(n)

_LEAVES_AT_DEPTH = Fact(
    Eq(E(leaves(n, d)), _LEAVES),
    given=(n >= 0) & (d >= 0),
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(E(leaves(0, d)), KroneckerDelta(d, 0)), EMPTY),
            Premise(Eq(E(leaves(n, 0)), 0), "a key is at the top", given=n >= 1),
            Premise(
                Eq(
                    E(leaves(n, d)),
                    ((n - 1) * E(leaves(n - 1, d)) + 2 * E(leaves(n - 1, d - 1))) / n,
                ),
                "the last key turns a uniform one of n leaves into two, a level down",
                given=(n >= 1) & (d >= 1),
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED), d=Span(0, n + 1)),
    ],
    refutes=[
        Pitfall(
            "the formula is a probability",
            Eq(E(leaves(n, d)) / (n + 1), _LEAVES),
            why="It is an expected count. Divide it by n + 1 for the law of a uniform leaf.",
        ),
        Misstated("one place at each depth", Eq(E(leaves(n, d)), _LEAVES / 2**d)),
    ],
)

PROFILE = Claim(
    "bst.profile",
    """A random BST has 2^d stirling(n, d)/n! leaves at depth d on average. Each of the 2^d places
    at that depth holds a key as often as the leftmost one does.""",
    _LEAVES_AT_DEPTH,
    Fact(
        Eq(E(keys(n, d)), 2**d * (1 - Sum(stirling(n, j), (j, 0, d)) / factorial(n))),
        given=(n >= 0) & (d >= 0),
        evidence=[
            Symbolic(
                Induction(d),
                Premise(Eq(E(keys(n, 0)), 1 - E(leaves(n, 0))), "the top is a key or a leaf"),
                Premise(
                    Eq(E(keys(n, d)), 2 * E(keys(n, d - 1)) - E(leaves(n, d))),
                    "each key has two children, keys or leaves",
                    given=(n >= 0) & (d >= 1),
                ),
                _LEAVES_AT_DEPTH,
            ),
            Exhaustive(n=Span(0, ENUMERATED), d=Span(0, n + 1)),
        ],
        refutes=[Misstated("as many keys as leaves", Eq(E(keys(n, d)), _LEAVES))],
    ),
    Fact(
        Eq(Pr(Eq(U(n), d)), _LEAVES / (n + 1)),
        given=(n >= 0) & (d >= 0),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(Pr(Eq(U(n), d)), E(leaves(n, d)) / (n + 1)), "there are n + 1 leaves"),
                _LEAVES_AT_DEPTH,
            ),
            Exhaustive(n=Span(0, ENUMERATED), d=Span(0, n + 1)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT), d=Span(0, n)),
            Statistical(by=MODEL, runs=MODEL_SEARCHES, n=MODEL_KEYS.plain, d=Span(10, 26)),
        ],
        refutes=[Misstated("like the leftmost leaf", Eq(Pr(Eq(U(n), d)), _LEAVES / 2**d))],
    ),
    source="Lynch",
    origin="reconstructed",
)

_CHILDLESS_VARIANCE = 2 * (n + 1) / 45
_ONE_MORE = "the last key adds one, unless it takes one of the two leaves of a childless key"
_NO_MORE = 2 * E(childless(n - 1)) / n

_MEAN_OF_CHILDLESS = Fact(
    Eq(E(childless(n)), (n + 1) / 3),
    given=n >= 2,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(E(childless(2)), 1), "two keys make a chain"),
            Premise(
                Eq(E(childless(n)), E(childless(n - 1)) + 1 - _NO_MORE), _ONE_MORE, given=n >= 3
            ),
        ),
        Exhaustive(n=Span(1, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        Statistical(runs=REAL_TREES, variance=_CHILDLESS_VARIANCE, n=REAL_KEYS),
        Statistical(by=MODEL, runs=MODEL_TREES, variance=_CHILDLESS_VARIANCE, n=MODEL_KEYS),
    ],
    refutes=[
        Misstated("half the keys", Eq(E(childless(n)), (n + 1) / 2)),
        Misstated("from one key on", given=n >= 1),
    ],
)

CHILDLESS = Claim(
    "bst.childless",
    "On average (n + 1)/3 keys of a random BST have no children, with very little spread.",
    _MEAN_OF_CHILDLESS,
    Fact(
        Eq(Var(childless(n)), _CHILDLESS_VARIANCE),
        given=n >= 4,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(
                    Eq(Var(childless(4)), Rational(2, 9)), "two in 16 of the 24 orders, else one"
                ),
                Premise(
                    Eq(
                        Var(childless(n)),
                        (n - 4) / n * Var(childless(n - 1)) + _NO_MORE * (1 - _NO_MORE),
                    ),
                    _ONE_MORE,
                    given=n >= 5,
                ),
                _MEAN_OF_CHILDLESS,
            ),
            Exhaustive(n=Span(3, ENUMERATED)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        ],
        refutes=[
            Misstated("independent keys", Eq(Var(childless(n)), 2 * (n + 1) / 9)),
            Misstated("from three keys on", given=n >= 3),
        ],
    ),
    source="Devroye",
    origin="extension",
)
