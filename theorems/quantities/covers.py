"""The number of disks in the cover that solves each cell of a shifted grid exactly."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from reference.disks import canonical_disks, exact_cover, shifted_cover
from reference.grid import Point, partition, random_shift
from theorems.errors import BadInput
from theorems.explore import Law
from theorems.quantities.parameters import Values, from_file, number
from theorems.quantities.quantity import AnyLaw, Limit, Quantity, Request, Way
from theorems.truth.disks import fewest, maximal
from theorems.truth.grid import axis_shifts, box_shifts


def _read(source: object, format: str | None, decimal: str | None) -> list[Point]:
    from theorems.formats.points import as_points

    read = as_points(source, format, decimal, dimension=2)
    if not read:
        raise BadInput("there are no points to cover")
    distinct = sorted(set(read.numerators))
    return [tuple(Fraction(x, read.denominator) for x in point) for point in distinct]


def _side(name: str, given: object, earlier: Values) -> Fraction:
    if (side := number(name, given)) <= 0:
        raise BadInput(f"{name} must be above 0")
    return side


def _given(request: Request) -> tuple[list[Point], Fraction]:
    return request.values["file"].content, request.values["side"]


def _optimum_of_subsets(points: list[Point]) -> Callable[[int], int]:
    """The optimum of each subset, given as a mask. The disks of the whole set serve them all."""
    sets = []
    for disk in canonical_disks(points):
        near = (i for i, point in enumerate(points) if -2 <= point[0] - disk.p[0] <= 2)
        sets.append(sum(1 << i for i in near if points[i] in disk))
    return fewest(maximal(sets))


def _strips(points: list[Point], axis: int, side: Fraction, shift: Fraction) -> tuple[int, ...]:
    """The points of each column, or of each row, as masks."""
    strips: defaultdict[int, int] = defaultdict(int)
    for i, point in enumerate(points):
        strips[(point[axis] - shift) // side] |= 1 << i
    return tuple(strips.values())


def _by_recurrence(request: Request) -> AnyLaw:
    points, side = _given(request)
    optimum = _optimum_of_subsets(points)

    def cuts(axis: int) -> Law[tuple[int, ...]]:
        shifts = axis_shifts((point[axis] for point in points), side)
        return shifts.map(lambda shift: _strips(points, axis, side, shift))

    across, down = cuts(0).weights, cuts(1).weights
    sizes: Counter[int] = Counter()
    for (columns, width), (rows, height) in product(across.items(), down.items()):
        sizes[sum(optimum(column & row) for column in columns for row in rows)] += width * height
    return Law(sizes)


def _size(request: Request) -> Callable[[Point], int]:
    points, side = _given(request)
    solve = cache(exact_cover)
    return lambda shift: len(shifted_cover(points, side, shift, lambda cell: solve(tuple(cell))))


def _by_every_box(request: Request) -> AnyLaw:
    return box_shifts(*_given(request)).map(_size(request))


def _sample(request: Request) -> AnyLaw:
    points, side = _given(request)
    optimum, masks = _optimum_of_subsets(points), {x: 1 << i for i, x in enumerate(points)}

    def size(rng: Random) -> int:
        cells = partition(points, side, random_shift(side, 2, rng)).values()
        return sum(optimum(sum(map(masks.__getitem__, inside))) for inside in cells)

    return request.sample(size)


def _count(request: Request) -> int:
    return len(_given(request)[0])


def _crowd(request: Request) -> int:
    """The most points that one cell can hold."""
    points, side = _given(request)
    if len(points) > _MOST_POINTS:
        return 0  # Another limit refuses these, and sooner.
    columns = (sorted(y for x, y in points if left <= x < left + side) for left, _ in points)
    return max(bisect_left(ys, y + side) - i for ys in columns for i, y in enumerate(ys))


_MOST_POINTS = 300
_POINTS = Limit("distinct points", _count, _MOST_POINTS)
_CROWD = Limit("points in one cell", _crowd, 60)

QUANTITIES = (
    Quantity(
        "cover.size",
        "disks in the cover of a shifted grid",
        {"file": from_file(_read), "side": _side},
        (
            Way(
                "recurrence",
                "a recurrence over sets of points, on every box of shifts",
                _by_recurrence,
                (Limit("distinct points", _count, 100), _CROWD),
            ),
            Way(
                "enumeration",
                "the reference code on every box of shifts",
                _by_every_box,
                (Limit("distinct points", _count, 50), Limit("points in one cell", _crowd, 10)),
            ),
            Way(
                "sampling",
                "the reference grid, with a recurrence for each cell",
                _sample,
                (_POINTS, _CROWD, Limit("points x runs", lambda x: _count(x) * x.runs, 10**7)),
            ),
        ),
    ),
)
