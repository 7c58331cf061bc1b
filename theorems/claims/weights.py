"""The vocabulary of the claims about optimal search trees.

The keys 1..n have weights p, and the gaps 0..n have weights q. Nodes are numbered from left to
right, so that node 2k is leaf k and node 2k - 1 is key k.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypedDict

from flint import arb
from sympy import Basic, Eq, Expr, Symbol, Tuple

from reference import optimal_bst, shapes
from reference.bst import Tree, build, preorder, search_path
from reference.optimal_bst import Tables, Weight, Weights
from theorems.claims.common import one_to
from theorems.claims.symbols import n
from theorems.evidence.arithmetic import from_python
from theorems.evidence.domains import Family, Range, Value
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Term
from theorems.truth import optimal_bst as truth

p, q = Symbol("p"), Symbol("q")
Finder = Callable[[range, Weights, Weights], Tree[int]]


class Instances(TypedDict):
    """The ranges of p and q in a domain."""

    p: Range | Value
    q: Range | Value


def up_to(most: int) -> Instances:
    """All weights p and q from 0 to `most`."""

    def lists(length: Expr) -> Family:
        return Family(
            f"{{0..{most}}}^({length})",
            lambda size: product(range(most + 1), repeat=size),
            (length,),
            lambda size, rng: tuple(rng.randrange(most + 1) for _ in range(size)),
        )

    return {"p": lists(n), "q": lists(n + 1)}


def _patterns(size: int) -> Iterator[tuple[int, ...]]:
    rules: list[Callable[[int], int]] = [
        lambda k: 0,
        lambda k: 1,
        lambda k: k % 2,
        lambda k: k,
        lambda k: (5 * k + 3) % 7,
        lambda k: 2 ** (size - k),
        lambda k: 2**53 + k,
    ]
    return iter(dict.fromkeys(tuple(map(rule, range(size))) for rule in rules))


_PATTERNS = "7 patterns with zeros, ties, skew and 54-bit weights"
PATTERNS: Instances = {
    "p": Family(_PATTERNS, _patterns, (n,)),
    "q": Family("the same patterns", _patterns, (n + 1,)),
}


class Example(TypedDict):
    """What makes a fact one about a single instance."""

    given: Basic
    evidence: list[Exhaustive]


def shares(total: int, hits: tuple[int, ...], misses: tuple[int, ...] = ()) -> Example:
    """The instance whose weights are these shares of `total`."""
    keys = tuple(Fraction(share, total) for share in hits)
    gaps = tuple(Fraction(share, total) for share in misses or [0] * (len(hits) + 1))
    return {
        "given": Eq(p, Tuple(*keys), evaluate=False) & Eq(q, Tuple(*gaps), evaluate=False),
        "evidence": [Exhaustive(p=keys, q=gaps)],
    }


def _weight(p: Weights, q: Weights, node: int) -> Weight:
    return (p if node % 2 else q)[node // 2]


def _node_depth(tree: Tree[int], node: int) -> int:
    """Found by a real search, for a key or for a value in a gap."""
    as_fractions = build(map(Fraction, preorder(tree)))
    return len(search_path(as_fractions, Fraction(node + 1, 2))) - node % 2


def _found(find: Finder, p: Weights, q: Weights) -> Tree[int]:
    return find(one_to(len(p)), p, q)


@lru_cache(maxsize=1)
def _tables(p: Weights, q: Weights) -> Tables:
    return optimal_bst.tables(p, q)


def _part(p: Weights, q: Weights, i: int, j: int) -> tuple[Weights, Weights]:
    return p[i - 1 : j], q[i - 1 : j + 1]


def _tried(p: Weights, q: Weights) -> int:
    windows: list[range] = []

    def recorded(roots: optimal_bst.Roots, i: int, j: int) -> range:
        windows.append(optimal_bst.between_neighbours(roots, i, j))
        return windows[-1]

    optimal_bst.tables(p, q, recorded)
    return sum(map(len, windows))


def _additions(find: Finder, p: Weights, q: Weights) -> int:
    sums: list[Weight] = []

    class Counted(int):
        def __add__(self, other: int) -> int:
            sums.append(int(self) + int(other))
            return Counted(sums[-1])

    _found(find, [*map(Counted, p)], [*map(Counted, q)])
    return len(sums)


def _entropy(p: Weights, q: Weights) -> arb:
    total = sum(p) + sum(q)
    chances = [arb(from_python(Fraction(weight, total))) for weight in (*p, *q) if weight]
    return -sum((chance * chance.log_base(2) for chance in chances), arb(0))


_least_cost = lru_cache(maxsize=4096)(truth.least_cost)
_optimal_trees = lru_cache(maxsize=4096)(truth.optimal_trees)

# The instance, and one given tree.
w = Term("w", "the weight of node k, counting leaves and keys from the left", _weight)
W = Term("W", "the weight of all keys and gaps", lambda p, q: sum(p) + sum(q))
Q = Term("Q", "the weight of all gaps", sum)
S = Term("S", "the entropy in bits of all the weights, scaled to a total of 1", _entropy)
node_depth = Term(
    "node_depth", "the depth of node k, counting leaves and keys from the left", _node_depth
)
height = Term("height", "the depth of a tree's deepest leaf", shapes.height)
cost = Term("cost", "a tree's cost as Cormen et al. count it", optimal_bst.cost)
key_cost = Term("key_cost", "a tree's cost when the gaps are given no weights", optimal_bst.cost)
comparisons = Term("comparisons", "a tree's cost as Knuth counts it", optimal_bst.comparisons)

# The reference code.
cubic = Term("cubic", "the tree from the cubic recurrence", _found, (optimal_bst.cubic,))
knuth = Term("knuth", "the tree from Knuth's method", _found, (optimal_bst.knuth,))
tried = Term("tried", "how many roots Knuth's method tries in all", _tried)
additions = Term(
    "additions", "how often Knuth's method adds two weights", _additions, (optimal_bst.knuth,)
)
e = Term(
    "e",
    "the cubic recurrence's cost for the keys i..j with their gaps",
    lambda p, q, i, j: _tables(p, q).costs[i - 1][j],
)
R = Term(
    "R",
    "the cubic recurrence's root for the keys i..j, the least optimal one",
    lambda p, q, i, j: _tables(p, q).roots[i - 1][j] + 1,
)

# Brute force.
least = Term("least", "the least cost of any tree, by trying all", _least_cost)
least_of = Term(
    "least_of",
    "the least cost of any tree on the keys i..j with their gaps, by trying all",
    lambda p, q, i, j: _least_cost(*_part(p, q, i, j)),
)
rooted = Term("rooted", "the least cost of a tree with root k", truth.least_cost_with_root)
optima = Term("optima", "all the trees of least cost, each in preorder", _optimal_trees)
shortest = Term(
    "shortest",
    "the least height of an optimal tree",
    lambda p, q: min(shapes.height(build(order)) for order in _optimal_trees(p, q)),
)
first_root = Term(
    "first_root",
    "the least root of an optimal tree on the keys i..j, by trying all",
    lambda p, q, i, j: _optimal_trees(*_part(p, q, i, j))[0][0] + i - 1,
)
last_root = Term(
    "last_root",
    "the greatest root of an optimal tree on the keys i..j, by trying all",
    lambda p, q, i, j: _optimal_trees(*_part(p, q, i, j))[-1][0] + i - 1,
)
