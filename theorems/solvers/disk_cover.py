"""The fewest disks of one radius that cover a user's points, or the shifted-grid cover."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, TypeAlias, cast

from reference.disks import Disk, side_for
from reference.grid import Coordinate, Point, partition, random_shift
from theorems.errors import BadInput
from theorems.formats.numbers import from_value
from theorems.formats.points import MOST_POINTS, Points, as_points
from theorems.progress import Progress, unseen
from theorems.solvers.cell_cover import CellCover, cover_cell
from theorems.solvers.plane import Plane, Site
from theorems.solvers.surds import Surd, surd
from theorems.workers import workers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Number: TypeAlias = int | float | Fraction | str

MOST_IN_A_CELL = 200_000
_POINTS_A_WORKER = 500  # Fewer do not repay starting a process.


@dataclass(frozen=True, slots=True)
class Circle:
    """A closed disk: the unit disk `unit`, enlarged about the origin by `radius`."""

    unit: Disk
    radius: Fraction

    @property
    def centre(self) -> tuple[Surd, ...]:
        middle, direction, square = self.unit.centre()
        pairs = zip(middle, direction, strict=True)
        return tuple(surd(self.radius * a, self.radius * b, square) for a, b in pairs)

    def __contains__(self, point: tuple[Number, Number]) -> bool:
        return tuple(from_value("a coordinate", x) / self.radius for x in point) in self.unit

    def __repr__(self) -> str:
        return f"Circle(centre={self.centre}, radius={self.radius})"


@dataclass(frozen=True)
class Grid:
    """The grid that was drawn, in the points' own units. `cells` counts those that hold points."""

    epsilon: Fraction
    seed: int
    side: Fraction
    shift: Point
    cells: int


@dataclass(frozen=True)
class DiskCover:
    """`witness` covers every point, and no cover has fewer disks than `lower_bound`.

    The first is exact. The second takes the word of HiGHS, which uses floats, if `by_highs`.
    `unfinished` counts the cells whose search met the time limit; with no grid there is one cell.
    """

    value: int
    lower_bound: int
    by_highs: bool
    unfinished: int
    radius: Fraction
    grid: Grid | None
    witness: list[Circle] = field(repr=False)
    instance: Points = field(repr=False)

    @property
    def optimal(self) -> bool:
        return self.value == self.lower_bound

    def figure(self) -> Figure:
        """The points, the disks and the grid."""
        from theorems.plots.cover import draw_cover

        return draw_cover(self)


def solve(
    source: object,
    /,
    *,
    radius: Number = 1,
    epsilon: Number | None = None,
    seed: int | None = None,
    time_limit: float = 60,
    jobs: int | None = None,
    format: str | None = None,
    decimal: str | None = None,
    progress: Progress = unseen,
) -> DiskCover:
    """With `epsilon`, each cell of a random grid is solved alone, in `time_limit` seconds.

    `progress` is given the number of distinct points, and is then told of those that are done.
    """
    size = from_value("the radius", radius)
    accuracy = None if epsilon is None else from_value("epsilon", epsilon)
    _check_options(size, accuracy, time_limit)
    points = as_points(source, format, decimal, dimension=2)
    if len(points) > MOST_POINTS:
        raise BadInput(f"{len(points):,} points are past the limit of {MOST_POINTS:,}")
    reach, scale = (size * points.denominator).as_integer_ratio()
    plane = Plane(sorted({(x * scale, y * scale) for x, y in points.numerators}), reach)
    cells = [list(plane.sites)] if points else []
    grid = None
    if accuracy is not None:
        seed = random.SystemRandom().randrange(2**32) if seed is None else seed
        side = side_for(accuracy)
        shift = random_shift(side, 2, random.Random(seed))
        cells = _cells(plane, side, shift)
        grid = Grid(accuracy, seed, size * side, tuple(size * x for x in shift), len(cells))
    with progress(len(plane.sites)) as advance:
        covers = []
        for cover, cell in zip(_covers(cells, reach, time_limit, jobs), cells, strict=True):
            covers.append(cover)
            advance(len(cell))
    witness = [Circle(disk, size) for cover in covers for disk in cover.disks]
    unfinished = sum(len(cover.disks) > cover.bound for cover in covers)
    bound, by_highs = _lower_bound(plane, covers)
    return DiskCover(len(witness), bound, by_highs, unfinished, size, grid, witness, points)


def _check_options(radius: Fraction, epsilon: Fraction | None, time_limit: float) -> None:
    if radius <= 0:
        raise BadInput("the radius must be above 0")
    if epsilon is not None and not 0 < epsilon <= 6:
        raise BadInput("epsilon must be above 0 and at most 6; leave it out to get the optimum")
    if not time_limit >= 0:
        raise BadInput(f"the time limit must be 0 seconds or more, not {time_limit}")


def _cells(plane: Plane, side: Coordinate, shift: Point) -> list[list[Site]]:
    cells = partition(plane.sites, side * plane.radius, tuple(x * plane.radius for x in shift))
    return cast(list[list[Site]], list(cells.values()))


def _covers(
    cells: list[list[Site]], radius: int, seconds: float, jobs: int | None
) -> Iterator[CellCover]:
    if (most := max(map(len, cells), default=0)) > MOST_IN_A_CELL:
        raise BadInput(
            f"{most:,} points at once are past the limit of {MOST_IN_A_CELL:,};"
            " a larger --epsilon splits them into smaller cells"
        )
    cover = partial(cover_cell, radius=radius, seconds=seconds)
    with workers(jobs, min(len(cells), sum(map(len, cells)) // _POINTS_A_WORKER)) as pool:
        yield from pool.map(cover, cells) if pool else map(cover, cells)


def _lower_bound(plane: Plane, covers: list[CellCover]) -> tuple[int, bool]:
    """The better of two bounds, and whether it takes HiGHS's word."""
    # A disk meets at most four cells (cover.four-cells).
    by_cells = -(-sum(cover.bound for cover in covers) // min(4, len(covers) or 1))
    if (apart := plane.far_apart()) >= by_cells:
        return apart, False
    return by_cells, any(cover.by_highs for cover in covers)
