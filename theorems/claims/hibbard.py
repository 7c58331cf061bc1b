"""Deletion by successor keeps a tree's shape random, but not the tree."""

from functools import partial

from sympy import And, Basic, Eq, Rational, Tuple

from reference.bst import Tree, build, insert, size
from reference.hibbard import delete
from reference.protocols import Source
from theorems.claims.common import EVERY_DRAW, itself
from theorems.claims.random_bst import (
    ENUMERATED,
    RANDOM_BST,
    TREES,
    P,
    random_order,
    random_tree,
    renumbered,
    tree,
    tree_law,
    trees_of,
)
from theorems.claims.symbols import T, n
from theorems.claims.tree_updates import ALL_TREES_AND_DRAWS
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr
from theorems.explore import evolve
from theorems.mistakes.randomized_bst import ONLY_CHILD


def _deleted(delete: Code, tree: Tree[int], rng: Source) -> Tree[int]:
    return renumbered(delete(tree, 1 + rng.randrange(size(tree))))


def _replaced(delete: Code, n: int, rng: Source) -> Tree[int]:
    """Only the rank order of n + 1 independent uniform keys matters, and that is uniform."""
    *old, fresh = random_order(n + 1, rng)
    return renumbered(insert(delete(build(old), old[rng.randrange(n)]), fresh))


Deleted = Experiment(
    ALL_TREES_AND_DRAWS,
    lambda delete, n, rng: _deleted(delete, random_tree(n, rng), rng),
    lambda delete, n: evolve(tree_law(build, n), partial(_deleted, delete)),
    uses=(delete,),
).variable("Deleted", "the shape of a random BST after deleting a uniform key", itself)
Without = RANDOM_BST.variable(
    "Without", "its shape after deleting key k", lambda tree, k: renumbered(delete(tree, k))
)
Replaced = Experiment(EVERY_DRAW, _replaced, uses=(delete,)).variable(
    "Replaced", "the shape after n insertions, a uniform deletion and one more insertion", itself
)

SHAPE = Claim(
    "hibbard.shape",
    """Deleting a uniform key from a random BST, by promoting the left subtree if there is no right
    one and the successor otherwise, leaves the shape of a random BST.""",
    Fact(
        Eq(Pr(Eq(Deleted(n), T)), P(T)),
        given=n >= 1,
        evidence=[Exhaustive(n=Span(1, ENUMERATED), T=trees_of(n - 1))],
        refutes=[
            Pitfall(
                "any fixed key will do",
                Eq(Pr(Eq(Without(n, 2), T)), P(T)),
                given=n >= 2,
                why="Only the mixture over all n keys is fair.",
            ),
            ONLY_CHILD,
        ],
    ),
    source="Hibbard; Knuth",
    origin="extension",
)


def _in_seventy_seconds(*counts: int) -> Basic:
    preorders = [(1, 2, 3), (1, 3, 2), (2, 1, 3), (3, 1, 2), (3, 2, 1)]
    return And(
        *(
            Eq(Pr(Eq(Replaced(3), tree(Tuple(*preorder)))), Rational(count, 72))
            for preorder, count in zip(preorders, counts, strict=True)
        )
    )


KNOTT = Claim(
    "hibbard.knott",
    """Knott's paradox: insert three independent uniform keys, delete a uniform one and insert a
    fresh one, and the tree is no longer random. With two keys it still is.""",
    Fact(
        _in_seventy_seconds(12, 11, 25, 13, 11),
        evidence=[Exhaustive()],
        refutes=[Misstated("the law of a random BST", _in_seventy_seconds(12, 12, 24, 12, 12))],
    ),
    Fact(
        Eq(Pr(Eq(Replaced(n), T)), P(T)),
        given=(n >= 1) & (n <= 2),
        evidence=[Exhaustive(n=Span(1, 3), T=TREES)],
        refutes=[
            Pitfall(
                "a random shape stays random under insertion",
                given=n >= 1,
                why="After the deletion the shape says something of where the keys lie.",
            )
        ],
    ),
    source="Knott; Knuth",
    origin="extension",
)
