"""A shifted grid must make small cells, and seldom cut what is small."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias

from reference.grid import Coordinate, Point, partition, random_shift
from reference.protocols import Source
from theorems.mistakes.grid import DIAGONAL_SHIFT, NO_SHIFT, TRUNCATES, UNIT_SHIFT
from theorems.oracle.adapters.calls import Call, choices, plain
from theorems.oracle.adapters.point_lists import FORMS, Points, read_points, written
from theorems.oracle.problem import Bound, Input, Problem, Using
from theorems.oracle.subject import Adapter, Failure, Harness

Data: TypeAlias = tuple[Points, Coordinate]
Blocks: TypeAlias = tuple[int, ...]
"""For each point, the first point that has its label."""

DIMENSION_CHOICES = ("1", "2", "3", "1,2", "1,3", "2,3", "1,2,3")

# Every number is a multiple of a quarter, so floats hold it exactly.
_STEP = Fraction(1, 4)
_BALL = "-1,0 1,0 0,-1 0,1"
_INPUTS = (
    ("0 1", 4),
    ("0 1/2", 2),
    ("-3/4 -1/4", 2),
    ("0 1", Fraction(5, 2)),
    ("-3/4 3/4", 1),
    ("1 1 3", 2),
    ("-3/4 0 3/4", 1),
    ("0 1 2 3 4", 4),
    ("0,0 1,0", 4),
    ("0,0 0,1", 4),
    ("0,0 1,2", 4),
    ("-1/2,1/4 -1/4,-1/4", Fraction(3, 2)),
    ("-3/4,0 0,0 3/4,0", 1),
    ("1,1 1,1 3,1", 2),
    ("0,2 2,0 0,0", 1),
    ("0,0 0,1 1,0 1,1", 4),
    (_BALL, 6),
    ("0,0 1,0 2,0 3,0 4,0", 4),
    ("0,0,0 0,0,1/2", 2),
    ("0,0,0 1/2,1,-1/4", 2),
    ("-3/4,0,0 3/4,0,0", 1),
)


class ShiftedGrid(Problem):
    calls = "f(points, side), returning a cell label for each point"
    options = {
        "points": f"the form in which it takes the points: {', '.join(FORMS)}",
        "dimensions": "which of 1, 2 and 3 to try, such as 2 or 1,2",
    }
    mistakes = (NO_SHIFT, UNIT_SHIFT, DIAGONAL_SHIFT, TRUNCATES)
    allows_other_laws = True

    @staticmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        call = Call(code)
        if not len(call.required) <= 2 <= len(call.required) + len(call.optional):
            raise call.misfit(ShiftedGrid.calls)
        asked = choices(options, "dimensions", DIMENSION_CHOICES)
        for form in choices(options, "points", list(FORMS)):
            run = partial(_blocks, call, form)
            tried = "1" if form == "numbers" else "123"
            if taken := [d for d in tried if _understands(run, int(d), harness)]:
                dimensions = asked[0] if "dimensions" in options else ",".join(taken)
                shape = call.shape("points", "side")
                return Adapter(run, {"call": shape, "points": form, "dimensions": dimensions})
        raise call.misfit(f"{ShiftedGrid.calls}, and different labels for distant points")

    def inputs(self) -> Iterator[Input]:
        given = sorted(
            ((read_points(text), side) for text, side in _INPUTS), key=lambda x: len(x[0])
        )
        for points, side in given:
            if str(len(points[0])) in self.settings["dimensions"]:
                yield Input(f"{written(points)} with side {side}", len(points), (points, side))

    def fault(self, data: Data, outcome: Blocks | None) -> str | None:
        points, side = data
        if outcome is None:
            return "it does not give one label for each point"
        for (p, first), (q, second) in combinations(zip(points, outcome, strict=True), 2):
            if first == second and max(_gaps(p, q)) > side:
                return f"it puts {written([p, q])} in one cell, though no cell is that wide,"
        return None

    def textbook(self, data: Data, convention: str, rng: Source, using: Using) -> Blocks:
        """Nothing changes between two steps of the shift, so this law is the continuous one."""
        points, side = data
        shift = using(random_shift)(side, len(points[0]), rng, int(side / _STEP))
        cells = using(partition)(points, side, shift)
        return numbered([next(x for x in cells if point in cells[x]) for point in points])

    def name(self, data: Data, value: Blocks) -> str:
        cells = (
            written(point for point, own in zip(data[0], value, strict=True) if own == first)
            for first in dict.fromkeys(value)
        )
        return f"the partition {' | '.join(cells)}"

    def bounds(self, data: Data, convention: str) -> Iterator[Bound]:
        """For each pair, and for a ball: on each axis, at most the width over the side."""
        points, side = data
        everything = range(len(points))
        ball = [everything] if points == read_points(_BALL) else []
        for chosen in [*combinations(everything, 2), *ball]:
            some = [points[i] for i in chosen]
            if (limit := Fraction(sum(_gaps(*some)), side)) < 1:
                what = f"the probability of separating {written(some)}"
                yield Bound(what, partial(_separates, chosen), limit)


def _gaps(*points: Point) -> list[Coordinate]:
    return [max(axis) - min(axis) for axis in zip(*points, strict=True)]


def _separates(chosen: Iterable[int], outcome: Blocks) -> bool:
    return len({outcome[i] for i in chosen}) > 1


def numbered(labels: Sequence[Hashable]) -> Blocks:
    return tuple(map(labels.index, labels))


def _blocks(call: Call, form: str, data: Data) -> Blocks | None:
    points, side = data
    labels = plain(call(FORMS[form](points), side if isinstance(side, int) else float(side)))
    return numbered(labels) if isinstance(labels, tuple) and len(labels) == len(points) else None


def _understands(run: partial[Blocks | None], dimension: int, harness: Harness) -> bool:
    """Code for the plane may ignore a third coordinate. A list of cells is one too short here."""
    points = tuple((*[0] * (dimension - 1), last) for last in (10, 20, 30, 40, 40))
    blocks = harness.attempt(partial(run, (points, 2)))
    return not isinstance(blocks, Failure | None) and len(set(blocks)) >= 4


PROBLEM = ShiftedGrid
