"""Vectors for shifted grids and quadtrees."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, takewhile
from math import prod

from reference import grid, quadtree
from reference.grid import Point
from reference.protocols import Source
from theorems.explore import Law
from theorems.oracle.adapters.point_lists import read_point, read_points
from theorems.oracle.problem import Using
from theorems.vectors.operation import Fields, Operation, explored
from theorems.vectors.reals import Midpoints

Points = Sequence[Point]


def groups(points: Points, side: Fraction, shift: Point) -> list[list[int]]:
    """The positions of the points of each cell. Two share one if no grid line parts them."""

    def together(p: Point, q: Point) -> bool:
        ends = (sorted(pair) for pair in zip(p, q, strict=True))
        return all(
            high - low < side - (low - b) % side for (low, high), b in zip(ends, shift, strict=True)
        )

    found = {tuple(j for j, q in enumerate(points) if together(p, q)) for p in points}
    return sorted(map(list, found))


def _partitioned(using: Using, points: Points, side: Fraction, shift: Point) -> Fields:
    cells = using(grid.partition)(points, side, shift).values()
    return {"groups": sorted([i for i, x in enumerate(points) if x in cell] for cell in cells)}


def _separated(using: Using, p: Point, q: Point, side: Fraction) -> Fields:
    def cells(rng: Source) -> int:
        shift = using(grid.random_shift)(side, len(p), Midpoints(int(side), rng))
        return len(using(grid.partition)([p, q], side, shift))

    return {"separated": explored(cells)[2]}


def _uncut(p: Point, q: Point, side: Fraction) -> Fraction:
    """On each axis, independently, a line falls between the points with chance gap/side."""
    gaps = (max(x - y, y - x) for x, y in zip(p, q, strict=True))
    return prod((1 - min(gap, side) / side for gap in gaps), start=Fraction(1))


def _levelled(using: Using, p: Point, q: Point) -> Fields:
    def level(rng: Source) -> int:
        return using(quadtree.level)(p, q, using(quadtree.random_shift)(len(p), Midpoints(16, rng)))

    return {"law": explored(level)}


def _nested_grids(p: Point, q: Point) -> Fields:
    tails = [Fraction(1), *takewhile(bool, (_uncut(p, q, Fraction(1, 2**k)) for k in count(1)))]
    lower = [*tails[1:], Fraction(0)]
    return {"law": Law.of({-k: tail - lower[k] for k, tail in enumerate(tails)})}


def _placed(points: str, side: str, shift: str) -> Fields:
    return {"points": read_points(points), "side": Fraction(side), "shift": read_point(shift)}


def _pair(p: str, q: str, **sizes: int) -> Fields:
    return {"p": read_point(p), "q": read_point(q)} | {
        name: Fraction(x) for name, x in sizes.items()
    }


CELLS = Operation(
    "cells",
    """Cut space into cells of this `side`, one with its low corner at `shift`. A cell holds its
    lower faces and not its upper ones. `groups` lists the positions, from 0, of the `points` of
    each cell, all in increasing order.""",
    run=_partitioned,
    truth=lambda **input: {"groups": groups(**input)},
    truth_by="looking for a grid line between each pair",
    inputs={
        "either-side-of-the-shift": _placed("-1/2 1/2", "1", "0"),
        "mirrored-cells": _placed("0,1 1,0", "1", "0,0"),
        "on-the-faces": _placed("1,1 3,1 2,2 1,3 -1,1 0,2", "2", "1,1"),
        "three-dimensions": _placed("0,0,0 1,1,1 -1,0,1 2,-2,0 1/3,0,1", "3/2", "1/4,-1/4,0"),
    },
)

SEPARATION = Operation(
    "separation",
    """Shift a grid of this `side` by an independent uniform real in [0, side) on each axis.
    `separated` is the chance that `p` and `q` are in different cells. Another law of shifts may
    give another chance and still meet the separation bound.""",
    run=_separated,
    truth=lambda p, q, side: {"separated": 1 - _uncut(p, q, side)},
    truth_by="the product over the axes of 1 - gap/side",
    inputs={
        "on-a-line": _pair("0", "1", side=4),
        "across-zero": _pair("-1", "2", side=5),
        "a-whole-side-apart": _pair("0,0", "3,1", side=3),
        "diagonal": _pair("0,0", "1,1", side=4),
        "antidiagonal": _pair("0,1", "1,0", side=4),
        "three-dimensions": _pair("0,0,0", "1,-2,3", side=5),
    },
)

LEVEL = Operation(
    "quadtree.level",
    """The root cell is shift + [0, 1)^d, for a uniform shift in [0, 1/2)^d. A cell of level k <= 0
    has side 2^k. An outcome of `law` is the level of the smallest cell that holds `p` and `q`.""",
    run=_levelled,
    truth=_nested_grids,
    truth_by="the product over the axes of 1 - gap/side, at each level",
    inputs={
        "on-a-line": _pair("1/2", "9/16"),
        "along-an-axis": _pair("1/2,1/2", "1/2,5/8"),
        "diagonal": _pair("1/2,1/2", "9/16,5/8"),
    },
)
