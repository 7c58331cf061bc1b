"""The minimum spanning tree of points, exactly. A weight is a squared distance in integers."""

from functools import partial
from itertools import chain
from math import isqrt

import numpy as np

from theorems.errors import BadInput
from theorems.formats.points import Points
from theorems.formats.scaled import Indices, Integers, integers, magnitude, widened
from theorems.progress import SHARES, Progress, unseen
from theorems.solvers.spanning import Edges, Forest, complete, kruskal

# Work is pairs of points times axes. Python's integers count for `_SLOWER` machine integers.
MOST_WITHOUT_KERNEL = 10**7
MOST_WORK = 10**12
MOST_WIDE_WORK = 10**8
MOST_NEAR_PAIRS = 3_000_000
_SLOWER = 20


def spanning_tree(points: Points, progress: Progress = unseen) -> Forest:
    """What `kruskal` makes of all pairs in lexicographic order. Requires: there is a point."""
    n, firsts = len(points), dict[tuple[int, ...], int]()
    originals = np.array([firsts.setdefault(x, at) for at, x in enumerate(points.numerators)])
    distinct = np.flatnonzero(originals == np.arange(n))
    repeats = np.flatnonzero(originals != np.arange(n))
    axes = _from_origin(points)
    candidates = distinct[_candidates(axes[:, distinct], progress)]
    pairs = np.hstack([[originals[repeats], repeats], candidates])
    tails, heads = np.divmod(np.sort(pairs.min(axis=0) * n + pairs.max(axis=0)), n)
    return kruskal(n, Edges(tails, heads, _squares(axes, tails, heads)))


def _from_origin(points: Points) -> Integers:
    """A row for each axis, moved to begin at 0, in a type that holds every squared distance."""
    coordinates = integers(list(chain.from_iterable(points.numerators)))
    axes = widened(coordinates, 2).reshape(len(points), -1).T
    axes = axes - axes.min(axis=1, keepdims=True)
    return widened(axes, len(axes) * magnitude(axes) + 1)


def _squares(axes: Integers, tails: Indices, heads: Indices) -> Integers:
    total = np.zeros(len(tails), axes.dtype)
    for axis in axes:
        gaps = axis[tails] - axis[heads]
        total += gaps * gaps
    return total


def _candidates(axes: Integers, progress: Progress) -> Indices:
    """Pairs of distinct points, as two rows, among which are all edges of the tree."""
    dimension, n = axes.shape
    work = n * (n - 1) // 2 * dimension
    if work > MOST_WORK:
        most = isqrt(2 * MOST_WORK // dimension)
        raise BadInput(f"{n:,} points are past the limit of {most:,} in dimension {dimension}")
    if work * (_SLOWER if axes.dtype == object else 1) > MOST_WITHOUT_KERNEL:
        if (pairs := _by_prim(axes, progress)) is not None:
            return pairs
        if work > MOST_WIDE_WORK:
            raise BadInput(
                "too many distances agree to a billionth of the points' extent;"
                " round the coordinates, or remove points that lie far from the rest"
            )
    tree = complete(n, partial(_squares, axes)).edges
    return np.array([tree.tails, tree.heads])


def _by_prim(axes: Integers, progress: Progress) -> Indices | None:
    """Prim's tree on a grid that is coarse enough for machine integers, and the pairs in doubt.

    Rounding to the grid changes a distance by less than sqrt(d) cells. So a pair is in no minimum
    tree if it exceeds every edge on a path between its ends by 2 sqrt(d) cells. In Prim's order,
    the heaviest edge on the tree's path is the heaviest that was added between the two ends.
    """
    from theorems.fast import prim

    dimension = len(axes)
    cell = 1 + magnitude(axes) // isqrt(2**61 // dimension)
    coarse = np.array(axes // cell, np.int32, order="C")
    with progress(SHARES if cell == 1 else 2 * SHARES) as advance:
        points, sources, squares = prim.grow(coarse, advance)
        if cell == 1:
            return np.array([points[:-1], sources[:-1]])
        margin = 1 + 2 * (isqrt(dimension) + 1)
        limits = np.array([(isqrt(x) + margin) ** 2 for x in squares[:-1].tolist()], np.int64)
        pairs = prim.near_pairs(coarse, limits, MOST_NEAR_PAIRS, advance)
    return points[pairs.T] if len(pairs) < MOST_NEAR_PAIRS else None
