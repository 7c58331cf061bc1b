"""The vocabulary of the claims about random orders and the search trees they build."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import permutations
from typing import Any

from sympy import Expr, binomial

from reference import shapes
from reference.bst import Tree, build, preorder
from reference.protocols import Source
from reference.shuffle import fisher_yates
from theorems.claims.common import itself, one_to
from theorems.claims.symbols import n
from theorems.evidence.domains import Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.lab import Method
from theorems.evidence.language import Experiment, Term
from theorems.evidence.properties import Property
from theorems.explore import Law

Order = Sequence[int]
Builder = Callable[[Order], Tree[int]]

# How far each kind of evidence goes.
ENUMERATED = Scale(8, deep=10)
JOINT = Scale(7, deep=8)  # For claims with a case for every order and more besides.
SWEPT = Scale(11, deep=12)
SWEPT_FURTHEST = Scale(11, deep=14)
REAL_KEYS, REAL_TREES = Scale(1_000, deep=10**5), Scale(1_500, deep=600)
POOLED_TREES = Scale(40, deep=4)
MODEL_KEYS, MODEL_TREES, MODEL_SEARCHES = Scale(10**4, deep=10**6), 2_000, 10**5


def orders(n: int) -> Iterator[tuple[int, ...]]:
    return permutations(one_to(n))


def random_order(n: int, rng: Source) -> tuple[int, ...]:
    return tuple(fisher_yates(one_to(n), rng))


def pattern(items: Order) -> list[int]:
    """The order of 1..m that goes up and down as `items` does."""
    rank = {item: place for place, item in enumerate(sorted(items), start=1)}
    return [rank[item] for item in items]


def renumbered(tree: Tree[int]) -> Tree[int]:
    """The same shape, on the keys 1..n."""
    return build(pattern(preorder(tree)))


@lru_cache(maxsize=32)
def tree_law(build: Builder, n: int) -> Law[Tree[int]]:
    return Law.uniform(map(build, orders(n)))


def _leaf_depth_law(build: Builder, n: int) -> Law[int]:
    weights = Counter[int]()
    for tree, weight in tree_law(build, n).weights.items():
        for depth in shapes.leaf_depths(tree):
            weights[depth] += weight
    return Law(weights)


def random_tree(n: int, rng: Source) -> Tree[int]:
    return build(random_order(n, rng))


def orders_of(size: Expr) -> Family:
    return Family(f"the orders of 1..{size}", orders, (size,), random_order)


def trees_of(size: Expr) -> Family:
    return Family(f"the search trees on 1..{size}", shapes.all_shapes, (size,), random_tree)


ORDERS, TREES = orders_of(n), trees_of(n)
EVERY_ORDER = [
    Exhaustive(n=Span(0, ENUMERATED), sigma=ORDERS),
    Property(n=Span(9, 60), sigma=ORDERS),
]

ONE_OF_THE_SHAPES = (n + 1) / binomial(2 * n, n)

# Reasons that several proofs give.
EMPTY = "the empty tree is one leaf"
LAST_IS_LEAST = "the last key deepens the leftmost leaf if it is the least, a chance of 1/n"

RANDOM_ORDER = Experiment(
    "the reference code on all n! orders", random_order, lambda n: Law.uniform(orders(n))
)
RANDOM_BST = Experiment(
    "the reference code on all n! insertion orders",
    lambda build, n, rng: build(random_order(n, rng)),
    tree_law,
    uses=(build,),
)
RANDOM_LEAF = Experiment(
    "the reference code on all n! insertion orders and every leaf",
    lambda build, n, rng: shapes.leaf_depth(build(random_order(n, rng)), rng.randrange(n + 1)),
    _leaf_depth_law,
    uses=(build,),
)

# Random variables. The first argument of each is the number of keys.
BST = RANDOM_BST.variable("BST", "the tree built from a uniform order of 1..n", itself)
D = RANDOM_BST.variable("D", "the depth of leaf k in a random BST of n keys", shapes.leaf_depth)
K = RANDOM_BST.variable("K", "the depth of key k in a random BST of n keys", shapes.key_depth)
h = RANDOM_BST.variable("h", "the depth of the deepest leaf of a random BST", shapes.height)
EPL = RANDOM_BST.variable(
    "EPL", "the sum of a random BST's leaf depths", shapes.external_path_length
)
IPL = RANDOM_BST.variable(
    "IPL", "the sum of a random BST's key depths", shapes.internal_path_length
)
childless = RANDOM_BST.variable(
    "childless", "the number of keys above two leaves", shapes.childless
)
root = RANDOM_BST.variable("root", "the key at the root of a random BST", lambda tree: tree.key)
ranks = RANDOM_BST.variable("ranks", "the rank of the root in each subtree", shapes.subtree_ranks)
pooled = RANDOM_BST.variable(
    "pooled",
    "how many subtrees give a rank to the pooled test",
    lambda tree: len(shapes.subtree_ranks(tree)),
)
U = RANDOM_LEAF.variable("U", "the depth of a uniform leaf of a random BST", itself)

# Functions of one given order or tree.
tree = Term("tree", "the search tree built by inserting keys in this order", build)
depth = Term("depth", "the depth of leaf k in a tree", shapes.leaf_depth)
P = Term("P", "the product of 1/(subtree size) over a tree's keys", shapes.shape_probability)
ipl = Term("ipl", "the sum of a tree's key depths", shapes.internal_path_length)
epl = Term("epl", "the sum of a tree's leaf depths", shapes.external_path_length)


def _laws_in(module: str) -> Callable[[], dict[Term, Callable[..., Law[Any]]]]:
    def laws() -> dict[Term, Callable[..., Law[Any]]]:
        source = import_module(module)  # Not before it is needed: a kernel loads numba.
        return {
            D: source.leaf_depth,
            K: source.key_depth,
            U: source.random_leaf_depth,
            h: source.height,
            EPL: source.external_path_length,
            IPL: source.internal_path_length,
            childless: source.childless,
        }

    return laws


RECURRENCE = Method("the exact recurrence", _laws_in("theorems.truth.random_bst"))
SWEEP = Method("the compiled sweep over all n! orders", _laws_in("theorems.fast.sweep"))
MODEL = Method("the size-splitting model, not the code", _laws_in("theorems.fast.model"))
