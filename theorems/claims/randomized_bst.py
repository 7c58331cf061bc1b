"""Search trees that are random whatever the order in which their keys come."""

from fractions import Fraction

from sympy import And, Basic, Eq, Rational, factorial, floor

from reference import bst
from reference.bst import Node, Tree, build, preorder, search_path
from reference.protocols import Source
from reference.randomized_bst import (
    insert,
    root_by_rotations,
    root_by_splitting,
    shuffle_then_build,
)
from theorems.claims.common import EVERY_DRAW, itself
from theorems.claims.random_bst import (
    ENUMERATED,
    JOINT,
    ONE_OF_THE_SHAPES,
    ORDERS,
    SWEEP,
    SWEPT,
    TREES,
    P,
    h,
    random_tree,
    renumbered,
    tree,
    tree_law,
)
from theorems.claims.symbols import T, d, k, n, sigma, x
from theorems.claims.tree_updates import (
    ALL_TREES_AND_DRAWS,
    AWKWARD_ORDERS,
    IN_LEAF,
    MERGED,
    SORTED_KEYS,
    R,
    R_ranks,
    ascending,
)
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.evidence.proofs import Induction
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Pooled
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.explore import evolve
from theorems.mistakes import randomized_bst as wrong

Number = int | Fraction


def _depth_of_new_key(insert: Code, tree: Tree[Number], key: Number, rng: Source) -> int:
    return len(search_path(insert(tree, key, rng), key)) - 1


def _towards(tree: Node[Number], key: Number) -> Tree[Number]:
    return tree.left if key < tree.key else tree.right


def _after_peeking(rng: Source) -> Tree[int]:
    tree = insert(insert(None, 2, rng), 3, rng)
    return renumbered(insert(tree, 1 if tree.key == 2 else 4, rng))


_INSERTING = Experiment(EVERY_DRAW, _depth_of_new_key, uses=(insert,), arity=2)
_ONE_MORE = Experiment(
    ALL_TREES_AND_DRAWS,
    lambda insert, n, x, rng: insert(random_tree(n, rng), x, rng),
    lambda insert, n, x: evolve(tree_law(build, n), lambda tree, rng: insert(tree, x, rng)),
    uses=(insert,),
    arity=2,
)

Shuffled = Experiment(EVERY_DRAW, shuffle_then_build).variable(
    "Shuffled", "the tree built after shuffling an order", itself
)
Depth = _INSERTING.variable("Depth", "the depth at which key x lands in a given tree", itself)
Inserted = Experiment(EVERY_DRAW, insert, arity=2).variable(
    "Inserted", "a given tree after the randomized insertion of x", itself
)
OneMore = _ONE_MORE.variable(
    "OneMore", "a random BST of n keys after the randomized insertion of x, renumbered", renumbered
)
Peeked = Experiment(EVERY_DRAW, _after_peeking, arity=0).variable(
    "Peeked", "the shape after inserting 2, 3, and then 1 if the root is 2, or else 4", itself
)
top = Term("top", "the key at the root", lambda tree: tree.key)
first = Term("first", "the first key of an order", lambda order: order[0])
towards = Term("towards", "the subtree on the side of x", _towards)
split_in = Term("split_in", "a tree with x put at its root by splitting", root_by_splitting)
rotated_in = Term("rotated_in", "a tree with x rotated up from a leaf", root_by_rotations)
with_first = Term(
    "with_first",
    "the tree built by inserting x, and then a tree's keys in preorder",
    lambda tree, key: build([key, *preorder(tree)]),
)
with_last = Term("with_last", "a tree with x inserted at a leaf", bst.insert)

_CHAIN = Pr(Eq(h(n), n))

SHUFFLE_FIRST = Claim(
    "bst.shuffle-first",
    """Under insertion at a leaf, the first key stays the root. Shuffling the keys first gives a
    random BST for any input sigma, so searches cost O(log n) on average. The tree can still be a
    chain, with probability 2^(n-1)/n!.""",
    Fact(
        Eq(Pr(Eq(Shuffled(sigma), T)), P(T)),
        evidence=[
            Exhaustive(n=Span(0, Scale(5, deep=6)), sigma=ORDERS, T=TREES),
            Exhaustive(n=Span(6, JOINT), sigma=AWKWARD_ORDERS, T=TREES),
        ],
        refutes=[Misstated("all shapes alike", Eq(Pr(Eq(Shuffled(sigma), T)), ONE_OF_THE_SHAPES))],
    ),
    Fact(
        Eq(top(tree(sigma)), first(sigma)),
        evidence=[
            Exhaustive(n=Span(1, JOINT), sigma=ORDERS),
            Property(n=Span(9, 60), sigma=ORDERS),
        ],
        refutes=[Misstated("the median is the root", Eq(top(tree(sigma)), floor((n + 1) / 2)))],
    ),
    Fact(
        Eq(_CHAIN, 2 ** (n - 1) / factorial(n)),
        given=n >= 1,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(Pr(Eq(h(1), 1)), 1), "one key is a chain"),
                Premise(
                    Eq(_CHAIN, 2 / n * Pr(Eq(h(n - 1), n - 1))),
                    "the root must be the least or the greatest key, above a chain",
                    given=n >= 2,
                ),
            ),
            Exhaustive(n=Span(1, ENUMERATED)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
        ],
        refutes=[
            Pitfall(
                "only sorted and reversed orders give a chain",
                Eq(_CHAIN, 2 / factorial(n)),
                given=n >= 2,
                why="So does any order in which each key is the least or greatest of those left.",
            )
        ],
    ),
    source="Martinez and Roura",
)

_EVERY_LEAF = Exhaustive(n=Span(0, Scale(5, deep=7)), T=TREES, k=Span(0, n), x=IN_LEAF)

ROOT_PROBABILITY = Claim(
    "rbst.root-prob",
    """On entering a subtree T of n keys, the new key x becomes its root with probability 1/(n + 1).
    Otherwise it goes on into the subtree on its own side.""",
    Fact(
        Eq(Pr(Eq(Depth(T, x), 0)), 1 / (n + 1)),
        evidence=[_EVERY_LEAF],
        refutes=[wrong.ONE_IN_SIZE, wrong.ONE_IN_SIZE_PLUS_TWO],
    ),
    Fact(
        Eq(Pr(Eq(Depth(T, x), d + 1)), n / (n + 1) * Pr(Eq(Depth(towards(T, x), x), d))),
        given=(n >= 1) & (d >= 0),
        evidence=[
            Exhaustive(n=Span(1, Scale(5, deep=7)), T=TREES, k=Span(0, n), x=IN_LEAF, d=Span(0, n))
        ],
        refutes=[wrong.WHOLE_TREE_SIZE],
    ),
    source="Martinez and Roura",
)

ROOT_INSERTION = Claim(
    "rbst.root-insert",
    """Splitting a tree at x and hanging the halves below x gives the same tree as inserting x at a
    leaf and rotating it to the top: the tree that x would have made by coming first.""",
    Fact(
        Eq(split_in(T, x), rotated_in(T, x)) & Eq(split_in(T, x), with_first(T, x)),
        evidence=[
            Exhaustive(n=Span(0, JOINT), T=TREES, k=Span(0, n), x=IN_LEAF),
            Property(n=Span(9, 60), T=TREES, k=Span(0, n), x=IN_LEAF),
        ],
        refutes=[Misstated("no rotation is needed", Eq(split_in(T, x), with_last(T, x)))],
    ),
    source="Martinez and Roura",
    origin="reconstructed",
)

_RANDOMIZED = Pr(Eq(R(sigma), T))

INSERTION_LAW = Claim(
    "rbst.insert-law",
    """Randomized insertion of a new key into a random BST gives a random BST. So every fixed order
    sigma, even a sorted one, gives each tree T the probability that a uniform order gives it.""",
    Fact(
        Eq(_RANDOMIZED, P(T)),
        evidence=[
            Exhaustive(n=Span(0, 6), sigma=ORDERS, T=TREES),
            Exhaustive(by=MERGED, n=Span(7, Scale(10, deep=12)), sigma=AWKWARD_ORDERS, T=TREES),
            Pooled(R_ranks(ascending(n)), runs=4, n=SORTED_KEYS),
        ],
        refutes=[
            Misstated("all shapes are equally likely", Eq(_RANDOMIZED, ONE_OF_THE_SHAPES)),
            wrong.ONE_IN_SIZE,
            wrong.ONE_IN_SIZE_PLUS_TWO,
            wrong.WHOLE_TREE_SIZE,
            Pitfall(
                "the keys may depend on the coins",
                Eq(Pr(Eq(Peeked(), T)), P(T)),
                given=Eq(n, 3),
                why="The order must be fixed in advance. Whoever can see the tree can steer it.",
            ),
        ],
    ),
    Fact(
        Eq(Pr(Eq(OneMore(n - 1, IN_LEAF), T)), P(T)),
        given=(k >= 0) & (k < n),
        evidence=[Exhaustive(n=Span(1, JOINT), k=Span(0, n - 1), T=TREES)],
        refutes=[
            Pitfall(
                "the old tree may be any tree",
                Eq(Pr(Eq(Inserted(tree(ascending(n - 1)), n), T)), P(T)),
                why="It must be random itself. One insertion cannot undo a chain.",
            )
        ],
    ),
    source="Martinez and Roura",
)

example = Term(
    "example",
    "a tree in which the search for 20 passes 37, 19 and 29, over 11, 3 and 1 keys",
    lambda: build([37, 19, 10, 29, 60, 45, 40, 50, 80, 70, 90]),
)


def _lands_with(*chances: str) -> Basic:
    depth = Depth(example(), 20)
    return And(*(Eq(Pr(Eq(depth, d)), Rational(chance)) for d, chance in enumerate(chances)))


EXAMPLE = Claim(
    "rbst.example",
    """A new key that meets subtrees of 11, 3 and 1 keys stops at them with chances 1/12, 1/4 and
    1/2, if it gets that far.""",
    Fact(
        _lands_with("1/12", "11/48", "11/32", "11/32"),
        evidence=[Exhaustive()],
        refutes=[
            Pitfall(
                "the coins' chances are the depths' chances",
                _lands_with("1/12", "1/4", "1/2", "1/6"),
                why="Each coin is tossed only if the ones before it said to go on.",
            ),
            wrong.WHOLE_TREE_SIZE,
        ],
    ),
    source="Martinez and Roura",
)
