"""The shifts of a grid, cut into boxes on which nothing changes; and the cells that a ball meets.

A point changes its cell only when a grid line passes it. So the range of the shift is cut, on each
axis, at the coordinates modulo the side, and one shift stands for each box of the result.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import prod
from typing import TypeAlias

from theorems.explore import Law

Number: TypeAlias = int | Fraction
Point: TypeAlias = tuple[Number, ...]


def axis_shifts(
    coordinates: Iterable[Number], side: Number, length: Number | None = None
) -> Law[Fraction]:
    """The middle of each interval of [0, length), with its share. By default, length = side."""
    end = side if length is None else length
    cuts = {x % side + turn * side for x in coordinates for turn in range(end // side + 1)}
    ends = sorted({0, end} | {cut for cut in cuts if cut < end})
    return Law.of({Fraction(a + b, 2): Fraction(b - a, end) for a, b in pairwise(ends)})


def box_shifts(points: Sequence[Point], side: Number, length: Number | None = None) -> Law[Point]:
    """The middle of each box of shifts, with its share of the volume. There must be a point."""
    axes = [axis_shifts(axis, side, length).weights for axis in zip(*points, strict=True)]
    volumes = map(prod, product(*(axis.values() for axis in axes)))
    return Law(dict(zip(product(*axes), volumes, strict=True)))


def every_shift(points: Sequence[Point], side: Number) -> list[Point]:
    """A shift from each box, and from each face between boxes, where a line meets a point."""
    axes = zip(*points, strict=True)
    return list(
        product(*(sorted({*axis_shifts(xs, side), *(x % side for x in xs)}) for xs in axes))
    )


def cells_met(centre: Point, radius: Number, side: Number, shift: Point) -> int:
    """How many half-open cells have a point in the closed ball."""
    axes = [_approaches(x - b, radius, side) for x, b in zip(centre, shift, strict=True)]
    cells = ((sum(x for x, _ in ways), all(x for _, x in ways)) for ways in product(*axes))
    reach = radius**2
    return sum(gap < reach or (gap == reach and attained) for gap, attained in cells)


def _approaches(x: Number, radius: Number, side: Number) -> list[tuple[Number, bool]]:
    """For each interval near x: the square of its distance, and whether a point of it has that."""
    lows = (i * side for i in range((x - radius) // side, (x + radius) // side + 1))
    return [(max(low - x, 0, x - low - side) ** 2, x < low + side) for low in lows]
