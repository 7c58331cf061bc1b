"""Kruskal's minimum spanning forest on arrays, with the tree of its joins.

Weights are only compared. Equal ones keep their order, as in `reference.hst.spanning_tree`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theorems.formats.scaled import Indices, magnitude

Weights: TypeAlias = NDArray[Any]

MOST_WITHOUT_KERNEL = 50_000
PAIRS_AT_ONCE = 500_000
_SAMPLE = 1_000


class Edges(NamedTuple):
    tails: Indices
    heads: Indices
    weights: Weights

    def at(self, places: NDArray[Any]) -> "Edges":
        return Edges(self.tails[places], self.heads[places], self.weights[places])

    def followed_by(self, later: "Edges") -> "Edges":
        return Edges(*map(np.concatenate, zip(self, later, strict=True)))


class Forest(NamedTuple):
    """The vertices are nodes 0..n-1. Edge k makes node n + k, over `lefts[k]` and `rights[k]`.

    `sizes[k]` counts the vertices below it, with those at distance 0 as one. Two vertices are
    connected when they have the same one of `leaders`.
    """

    edges: Edges
    lefts: Indices
    rights: Indices
    sizes: Indices
    leaders: Indices


def kruskal(n: int, edges: Edges) -> Forest:
    """Only the lightest edges are sorted. Most others then lie inside a tree, and are dropped."""
    leaders, tops, members = np.arange(n), np.arange(n), np.ones(n, np.int64)
    joins = np.empty((4, max(n - 1, 0)), np.int64)  # Rows: edge, left, right, size.
    count, batch_size = 0, 3 * n // 2
    left_over, places = edges, np.arange(len(edges.tails))
    while len(places):
        light = np.flatnonzero(left_over.weights <= _quantile(left_over.weights, batch_size))
        batch = places[light[_stable_order(left_over.weights[light])]]
        tails, heads, weights = edges.at(batch)
        tables = batch, tails, heads, weights > 0, leaders, tops, members, joins
        if n > MOST_WITHOUT_KERNEL:
            count = _compiled()(count, *tables)
        else:
            count = _join(count, *(table.data for table in tables))
        while not np.array_equal(leaders, above := leaders[leaders]):
            leaders = above
        between = np.flatnonzero(leaders[left_over.tails] != leaders[left_over.heads])
        left_over, places, batch_size = left_over.at(between), places[between], 2 * batch_size
    chosen, lefts, rights, sizes = joins[:, :count]
    return Forest(edges.at(chosen), lefts, rights, sizes, leaders)


def complete(n: int, weigh: Callable[[Indices, Indices], Weights]) -> Forest:
    """`kruskal` on all pairs in lexicographic order, of which few are held at any time."""
    none, step = np.arange(0), 1 + PAIRS_AT_ONCE // n
    forest = kruskal(n, Edges(none, none, weigh(none, none)))
    for start in range(0, n, step):
        rows, heads = np.nonzero(np.arange(start, start + step)[:, None] < np.arange(n))
        tails = rows + start
        forest = kruskal(n, forest.edges.followed_by(Edges(tails, heads, weigh(tails, heads))))
    return forest


def _quantile(weights: Weights, count: int) -> object:
    """A weight with about `count` others below it. It affects only speed."""
    sample = np.sort(weights[:: 1 + len(weights) // _SAMPLE])
    return sample[min(len(sample) - 1, count * len(sample) // len(weights))]


def _stable_order(weights: Weights) -> Indices:
    """Where weight and place fit in one word, the faster unstable sort will do."""
    bits = len(weights).bit_length()
    if weights.dtype != np.int64 or magnitude(weights) << bits >= 2**63:
        return np.argsort(weights, kind="stable")
    order: Indices = np.sort(weights << bits | np.arange(len(weights))) & (2**bits - 1)
    return order


def _join(count: int, *tables: Any) -> int:
    """Offer each edge in turn, after `count` joins. Returns their new number.

    `leaders` is a union-find forest. Under a leader stand its tree's root in `tops`, and the
    tree's size in `members`. The tables are arrays for numba, and memory views for Python.
    """
    places, tails, heads, positive, leaders, tops, members, joins = tables
    for at in range(len(places)):
        first, second = tails[at], heads[at]
        while leaders[first] != first:  # Each step also halves the path, for later searches.
            leaders[first] = first = leaders[leaders[first]]
        while leaders[second] != second:
            leaders[second] = second = leaders[leaders[second]]
        if first != second:
            size = members[first] + members[second] if positive[at] else 1
            joins[0, count], joins[3, count] = places[at], size
            joins[1, count], joins[2, count] = tops[first], tops[second]
            if members[first] < members[second]:
                first, second = second, first
            leaders[second], tops[first], members[first] = first, len(leaders) + count, size
            count += 1
    return count


@cache
def _compiled() -> Callable[..., int]:
    from numba import njit

    from theorems.fast.caching import CACHE

    return njit(cache=CACHE)(_join)
