"""The vocabulary of the claims about disk covers.

`opt` and `fitting` come from Helly's theorem, which makes no disk. The rest runs the code.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, product
from math import prod
from operator import indexOf

from reference.disks import (
    Disk,
    Solver,
    best_cover,
    canonical_disks,
    derandomized_cover,
    even_shifts,
    exact_cover,
    selections,
    shifted_cover,
    side_for,
)
from reference.grid import Coordinate, Point, cell, partition, random_shift, squared_distance
from reference.protocols import Source
from theorems.claims.point_sets import Points
from theorems.claims.shifted_grids import BY_BOXES
from theorems.evidence.language import Code, Experiment, Term
from theorems.explore import Law
from theorems.truth.disks import fitting_sets, maximal, optimum, side_of_circle
from theorems.truth.grid import box_shifts, cells_met


@cache
def _solved(solve: Solver, points: Points) -> list[Disk]:
    return solve(list(points))


def _solve(points: Iterable[Point]) -> list[Disk]:
    """The reference code's exact cover, run once for each set."""
    return _solved(exact_cover, tuple(points))


@cache
def _cover(cover: Code, points: Points, side: Coordinate, shift: Point) -> list[Disk]:
    disks: list[Disk] = cover(points, side, shift, _solve)
    return disks


@cache
def _missed(points: Points, disks: tuple[Disk, ...]) -> int:
    return sum(not any(point in disk for disk in disks) for point in points)


def _held(points: Points, disk: Disk) -> int:
    """The points in the disk, as a bit mask."""
    return sum(1 << i for i, point in enumerate(points) if point in disk)


def _holders(canonical: Code, points: Points, centre: Point) -> list[int]:
    """For each canonical disk that keeps the points of this one: how many it gains."""
    own = _held(points, Disk(centre, centre))
    sets = (_held(points, disk) for disk in canonical(points))
    return [(held ^ own).bit_count() for held in sets if held & own == own]


def _rim(canonical: Code, points: Points) -> int:
    whole = (disk for disk in canonical(points) if not _missed(points, (disk,)))
    on_rim = (sum(side_of_circle(x, *disk.centre()) == 0 for x in points) for disk in whole)
    return max(on_rim, default=0)


def _pairs(test: Callable[[Coordinate], bool]) -> Callable[[Points], int]:
    return lambda points: sum(test(squared_distance(*x)) for x in combinations(set(points), 2))


def _tried(solve: Solver, points: Points) -> int:
    disks = canonical_disks(points)
    chosen = tuple(sorted(map(disks.index, _solved(solve, points))))
    return indexOf(selections(len(disks)), chosen) + 1


def _work(points: Points, side: Coordinate, shift: Point) -> int:
    return sum(_tried(exact_cover, tuple(x)) for x in partition(points, side, shift).values())


@cache
def _charge(points: Points, side: Coordinate, shift: Point) -> int:
    cells = [cell(point, side, shift) for point in points]
    used = ({own for i, own in enumerate(cells) if held >> i & 1} for held in _least_cover(points))
    return sum(map(len, used))


@cache
def _least_cover(points: Points) -> list[int]:
    return [_held(points, disk) for disk in _solve(points)]


@cache
def _by_helly(points: Points, side: Coordinate) -> Law[int]:
    cells = box_shifts(points, side).map(
        lambda shift: tuple(map(tuple, partition(points, side, shift).values()))
    )
    return cells.map(lambda groups: sum(map(optimum, groups)))


def _run(cover: Code, draw: Code, points: Points, side: Coordinate, rng: Source) -> int:
    return len(cover(points, side, draw(side, 2, rng), _solve))


def _law(cover: Code, draw: Code, points: Points, side: Coordinate) -> Law[int]:
    return box_shifts(points, side).map(lambda shift: len(_cover(cover, points, side, shift)))


def _run_coarsely(draw: Code, points: Points, side: Coordinate, steps: int, rng: Source) -> int:
    return len(_cover(shifted_cover, points, side, draw(side, 2, rng, steps)))


def _run_often(best: Code, points: Points, side: Coordinate, runs: int, rng: Source) -> int:
    return len(best(points, side, [random_shift(side, 2, rng) for _ in range(runs)], _solve))


def _law_of_best(best: Code, points: Points, side: Coordinate, runs: int) -> Law[int]:
    boxes = box_shifts(points, side).weights
    shifts = Law({x: prod(map(boxes.__getitem__, x)) for x in product(boxes, repeat=runs)})
    return shifts.map(lambda x: len(best(points, side, x, _solve)))


def _even_sizes(points: Points, k: int) -> list[int]:
    return [len(_cover(shifted_cover, points, 2 * k, shift)) for shift in even_shifts(k)]


X = Experiment(BY_BOXES, _run, _law, uses=(shifted_cover, random_shift), arity=2).variable(
    "X", "the number of disks in the shifted cover of P, for cells of side Delta", int
)
coarse = Experiment(
    "the reference code on every draw", _run_coarsely, uses=(random_shift,), arity=3
).variable("coarse", "X, for a shift that is drawn in N steps to a side", int)
best = Experiment(BY_BOXES, _run_often, _law_of_best, uses=(best_cover,), arity=3).variable(
    "best", "the least X of k independent runs", int
)
meets = Experiment(
    "the cells that a disk meets",
    lambda draw, side, rng: cells_met((0, 0), 1, side, draw(side, 2, rng)),
    uses=(random_shift,),
).variable("meets", "how many cells of side Delta a unit disk meets", int)

opt = Term("opt", "the fewest unit disks that cover P, by Helly's theorem", optimum)
fitting = Term("fitting", "the maximal subsets of P that fit in a unit disk", fitting_sets)
helly = Term(
    "helly",
    "the chance that the optima of the cells add up to k",
    lambda points, side, k: _by_helly(points, side)[k],
)
count = Term("count", "the number of distinct points", lambda points: len(set(points)))
extent = Term(
    "extent",
    "the longer side of the bounding box",
    lambda points: max(max(axis) - min(axis) for axis in zip(*points, strict=True)),
)
near = Term("near", "how many pairs are less than 2 apart", _pairs(lambda square: square < 4))
tangent = Term("tangent", "how many pairs are exactly 2 apart", _pairs(lambda square: square == 4))

_CANONICAL = (canonical_disks,)
candidates = Term(
    "candidates",
    "how many disks are canonical",
    lambda canonical, points: len(canonical(points)),
    _CANONICAL,
)
held = Term(
    "held",
    "the maximal subsets of P that a canonical disk holds",
    lambda canonical, points: maximal(_held(points, disk) for disk in canonical(points)),
    _CANONICAL,
)
keeping = Term(
    "keeping",
    "how many canonical disks hold every point of P that the unit disk about c does",
    lambda *arguments: len(_holders(*arguments)),
    _CANONICAL,
)
matching = Term(
    "matching",
    "how many canonical disks hold just the points of P that the unit disk about c does",
    lambda *arguments: _holders(*arguments).count(0),
    _CANONICAL,
)
rim = Term(
    "rim", "the most points on the boundary of a canonical disk that holds P", _rim, _CANONICAL
)
inside = Term(
    "inside",
    "1 if the code finds z in the disk through p and q",
    lambda contains, p, q, z: int(contains(Disk(p, q), z)),
    (Disk.__contains__,),
)
beyond = Term(
    "beyond",
    "the sign of |z - centre| - 1, for the disk through p and q",
    lambda p, q, z: side_of_circle(z, *Disk(p, q).centre()),
)
chord = Term("chord", "the square of the distance from p to q", squared_distance)

_EXACT, _SHIFTED = (exact_cover,), (shifted_cover,)
exact = Term(
    "exact",
    "the size of the exact cover",
    lambda solve, points: len(_solved(solve, points)),
    _EXACT,
)
left_out = Term(
    "left_out",
    "how many points the exact cover misses",
    lambda solve, points: _missed(points, tuple(_solved(solve, points))),
    _EXACT,
)
tried = Term("tried", "the exact cover's place among the sets of disks tried", _tried, _EXACT)
size = Term("size", "X at the shift b", lambda *arguments: len(_cover(*arguments)), _SHIFTED)
missed = Term(
    "missed",
    "how many points the cover at the shift b misses",
    lambda cover, points, *grid: _missed(points, tuple(_cover(cover, points, *grid))),
    _SHIFTED,
)
work = Term("work", "the sets of disks tried in all cells, at the shift b", _work)
charge = Term("charge", "the cells where a disk holds a point, summed over a least cover", _charge)
side = Term("side", "the side that the reference code takes for epsilon", side_for)
even_total = Term(
    "even_total",
    "the sum of X over the shifts (2i, 2j), at side 2k",
    lambda points, k: sum(_even_sizes(points, k)),
)
even_least = Term(
    "even_least",
    "the least X over the shifts (2i, 2j), at side 2k",
    lambda points, k: min(_even_sizes(points, k)),
)
derandomized = Term(
    "derandomized",
    "the size of the derandomized cover",
    lambda cover, points, k: len(cover(points, k, _solve)),
    (derandomized_cover,),
)
