"""The vocabulary of the claims about trees that keys enter and leave."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import product

from sympy import Expr, Rational

from reference.bst import Tree, build, contains, preorder
from reference.protocols import Source
from reference.randomized_bst import delete, insert
from reference.shapes import all_shapes, subtree_ranks
from theorems.claims.common import EVERY_DRAW, itself, one_to
from theorems.claims.random_bst import Order
from theorems.claims.symbols import k, m, n, tau
from theorems.evidence.domains import Family, Scale
from theorems.evidence.lab import Method
from theorems.evidence.language import Code, Experiment, Term
from theorems.explore import Budget, Law, evolve, exact_law

SORTED_KEYS = Scale(10**4, deep=10**5)

IN_LEAF = k + Rational(1, 2)


def trees_on(labels: Iterable[int | Fraction]) -> Iterator[Tree[int | Fraction]]:
    ordered = sorted(labels)
    for shape in all_shapes(len(ordered)):
        yield build(ordered[k - 1] for k in preorder(shape))


def trees_between(first: Expr, last: Expr) -> Family:
    return Family(
        f"the search trees on {first}..{last}",
        lambda first, last: trees_on(range(first, last + 1)),
        (first, last),
    )


def _awkward_orders(n: int) -> list[tuple[int, ...]]:
    inwards = sorted(one_to(n), key=lambda key: min(2 * key - 1, 2 * (n + 1 - key)))
    return [tuple(one_to(n)), tuple(reversed(one_to(n))), tuple(inwards)]


def _left_by(updates: Order) -> list[int]:
    return [key for key in set(updates) if updates.count(key) % 2]


def _grown(insert: Code, order: Order, rng: Source) -> Tree[int]:
    tree: Tree[int] = None
    for key in order:
        tree = insert(tree, key, rng)
    return tree


def _grown_law(insert: Code, order: Order) -> Law[Tree[int]]:
    """There are hundreds of orders, so fewer paths of each are replayed than by default."""
    return exact_law(partial(_grown, insert, order), budget=Budget(replays=16))


def _toggled(insert: Code, delete: Code, tree: Tree[int], key: int, rng: Source) -> Tree[int]:
    updated: Tree[int] = (delete if contains(tree, key) else insert)(tree, key, rng)
    return updated


def _updated(insert: Code, delete: Code, updates: Order, rng: Source) -> Tree[int]:
    return _grown(lambda *arguments: _toggled(insert, delete, *arguments), updates, rng)


@lru_cache(maxsize=256)
def _toggled_law(insert: Code, delete: Code, law: Law[Tree[int]], key: int) -> Law[Tree[int]]:
    return evolve(law, lambda tree, rng: _toggled(insert, delete, tree, key, rng))


def _updated_law(insert: Code, delete: Code, updates: Order) -> Law[Tree[int]]:
    """Sequences that reach equal laws share the work from there on."""
    empty: Law[Tree[int]] = Law({None: 1})
    return reduce(lambda law, key: _toggled_law(insert, delete, law, key), updates, empty)


def _inserted_law(law: Law[Tree[int]], key: int) -> Law[Tree[int]]:
    return evolve(law, lambda tree, rng: insert(tree, key, rng))


def _merged_law(order: Order) -> Law[Tree[int]]:
    law: Law[Tree[int]] = Law({None: 1})
    for key in order:
        law = _inserted_law(law, key)
    return law


AWKWARD_ORDERS = Family("the sorted, reversed and zigzag orders of 1..n", _awkward_orders, (n,))
UPDATES = Family(
    "the sequences of m updates of the keys 1..4", lambda m: product(one_to(4), repeat=m), (m,)
)
TREES_LEFT = Family(
    "the search trees on the keys that tau leaves", lambda tau: trees_on(_left_by(tau)), (tau,)
)

ALL_TREES_AND_DRAWS = "the reference code on every tree and every outcome of its draws"
_GROWING = Experiment(EVERY_DRAW, _grown, _grown_law, uses=(insert,))
_UPDATING = Experiment(
    f"{EVERY_DRAW}, merging equal states", _updated, _updated_law, uses=(insert, delete)
)


R = _GROWING.variable("R", "the randomized BST after inserting keys in this order", itself)
R_ranks = _GROWING.variable("R_ranks", "the rank of the root in each subtree", subtree_ranks)
Updated = _UPDATING.variable(
    "Updated", "the randomized BST after each key in turn is inserted or, if there, deleted", itself
)
Updated_ranks = _UPDATING.variable(
    "Updated_ranks", "the rank of the root in each subtree", subtree_ranks
)
ascending = Term("ascending", "the order 1, 2, ..., n", lambda n: tuple(one_to(n)))

MERGED = Method("the reference code, merging equal states", lambda: {R: _merged_law})
