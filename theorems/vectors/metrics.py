"""Vectors for hierarchically well-separated trees."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from reference import frt, hst, quadtree
from reference.grid import Point
from theorems.oracle.adapters.point_lists import read_point, read_points
from theorems.oracle.problem import Using
from theorems.truth.metrics import bottlenecks
from theorems.vectors.grids import Points, groups
from theorems.vectors.operation import Fields, Operation

Metric = Sequence[Sequence[Fraction]]

_DISTANCES = "`distances` gives the label of the lowest common ancestor of each pair of points."


def _matrix(n: int, distance: Callable[[int, int], int | Fraction]) -> Fields:
    rows = [[Fraction(0 if x == y else distance(x, y)) for y in range(n)] for x in range(n)]
    return {"distances": rows}


def _measured(tree: hst.Node[Any], points: Sequence[object]) -> Fields:
    return _matrix(len(points), lambda x, y: hst.distance(tree, points[x], points[y]))


def _spanned(using: Using, metric: Metric) -> Fields:
    return _measured(using(hst.from_graph)(hst.complete_graph(metric)), range(len(metric)))


def _by_bottlenecks(metric: Metric) -> Fields:
    n = len(metric)
    least = bottlenecks(n, ((x, y, metric[x][y]) for x in range(n) for y in range(x)))

    def label(x: int, y: int) -> int | Fraction:
        joined = sum(bottleneck <= least[x][y] for bottleneck in least[x])
        return (joined - 1) * least[x][y]

    return _matrix(n, label)


def _embedded(using: Using, metric: Metric, order: Sequence[int], beta: Fraction) -> Fields:
    return _measured(using(frt.embed)(metric, order, beta), range(len(metric)))


def _by_centres(metric: Metric, order: Sequence[int], beta: Fraction) -> Fields:
    """From the top down: the first level that gives a pair two centres is just below its label."""

    def centre(x: int, level: int) -> int:
        return next(w for w in order if metric[x][w] <= beta * Fraction(2) ** (level - 1))

    def label(x: int, y: int) -> Fraction:
        levels = count(int(max(map(max, metric))) + 1, -1)
        return Fraction(2) ** (2 + next(i for i in levels if centre(x, i) != centre(y, i)))

    return _matrix(len(metric), label)


def _quartered(using: Using, points: Points, shift: Point) -> Fields:
    return _measured(using(quadtree.to_hst)(quadtree.build(points, shift)), points)


def _by_cells(points: Points, shift: Point) -> Fields:
    def label(x: int, y: int) -> Fraction:
        sides = (Fraction(1, 2**k) for k in count())
        return next(s for s in sides if len(groups([points[x], points[y]], s / 2, shift)) == 2)

    return _matrix(len(points), label)


def _built(tree: Fields | int) -> hst.Node[int]:
    if isinstance(tree, int):
        return hst.leaf(tree)
    return hst.join(tree["label"], map(_built, tree["children"]))


def _leaves(tree: Fields | int) -> set[int]:
    return {tree} if isinstance(tree, int) else set().union(*map(_leaves, tree["children"]))


def _lowest_label(tree: Fields, pair: set[int]) -> Fraction:
    below = [child for child in tree["children"] if pair <= _leaves(child)]
    return _lowest_label(below[0], pair) if below else Fraction(tree["label"])


def _node(label: int, *children: Fields | int) -> Fields:
    return {"label": Fraction(label), "children": children}


def _line(*places: int) -> Metric:
    return [[Fraction(abs(x - y)) for y in places] for x in places]


SPANNING = Operation(
    "spanning-tree",
    f"""Take the edges of the minimum spanning tree of `metric`, lightest first. Each joins two
    trees under the label weight x (points joined - 1). {_DISTANCES} Another tree is right too, if
    it shrinks no distance and stretches none by more than n - 1.""",
    run=_spanned,
    truth=_by_bottlenecks,
    truth_by="bottleneck paths, with no spanning tree",
    inputs={
        "two-points": {"metric": _line(0, 1)},
        "widening-line": {"metric": _line(0, 1, 3, 7)},
        "two-clusters": {"metric": _line(20, 0, 23, 1, 3)},
        "off-a-line": {"metric": read_points("0,2,5/2,4 2,0,3,9/2 5/2,3,0,7/2 4,9/2,7/2,0")},
    },
)

FRT = Operation(
    "frt",
    f"""At level i, each point takes as its centre the first point of `order` at a distance of at
    most beta 2^(i-1). Points with the same centres from level i upward form a cluster, whose label
    is 2^(i+1). {_DISTANCES}""",
    run=_embedded,
    truth=_by_centres,
    truth_by="the highest level that parts each pair",
    inputs={
        name: {"metric": _line(*places), "order": order, "beta": Fraction(beta)}
        for name, (places, order, beta) in {
            "far-point-first": ((0, 2, 3), [0, 1, 2], "1"),
            "middle-point-first": ((0, 2, 3), [1, 0, 2], "1"),
            "wider-radii": ((0, 2, 3), [0, 1, 2], "3/2"),
            "five-points": ((0, 1, 4, 9, 11), [3, 0, 4, 2, 1], "5/4"),
        }.items()
    },
)

QUADTREE = Operation(
    "quadtree",
    f"""Halve the half-open cell shift + [0, 1)^d on every axis, again and again. A cell's label is
    its diameter in units of sqrt(d), which is its side. {_DISTANCES}""",
    run=_quartered,
    truth=_by_cells,
    truth_by="looking for a grid line between each pair, level by level",
    inputs={
        "four-points": {
            "points": read_points("1/2,1/2 9/16,1/2 3/4,5/8 5/8,3/4"),
            "shift": read_point("1/5,1/3"),
        }
    },
)

BINARY = Operation(
    "binarize",
    f"""Give each inner node of `tree` just two children, and change no distance. A leaf is its
    point's number. {_DISTANCES}""",
    run=lambda using, tree: _measured(using(hst.binarize)(_built(tree)), sorted(_leaves(tree))),
    truth=lambda tree: _matrix(len(_leaves(tree)), lambda x, y: _lowest_label(tree, {x, y})),
    truth_by="reading the labels of the given tree",
    inputs={
        "only-child-and-triple": {"tree": _node(8, _node(4, _node(1, 0, 3)), 1, _node(2, 2, 4))}
    },
)
