"""The vocabulary of the claims about shifted grids.

A law over the continuous shift comes from running the code once in each box of shifts. Samples come
from shifts that the code draws, and `drawn` follows every draw of a coarse one.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm

from sympy import Symbol

from reference.grid import Coordinate, Point, cell, partition, random_shift
from reference.protocols import Source
from theorems.claims.common import nth
from theorems.claims.symbols import d
from theorems.evidence.domains import Family
from theorems.evidence.language import Code, Experiment, Term
from theorems.explore import Law, Replay
from theorems.truth.grid import axis_shifts, box_shifts, cells_met, every_shift

Delta, L, r, y = (Symbol(name, real=True) for name in ("Delta", "L", "r", "y"))
N = Symbol("N", integer=True)
b, c, p, q = (Symbol(name) for name in "bcpq")

BY_BOXES = "the reference code on every box of shifts"


def _extremes(centre: Point, radius: Coordinate) -> list[Point]:
    """The 2d points at which a ball touches its bounding box."""
    return [
        (*centre[:axis], x + step, *centre[axis + 1 :])
        for axis, x in enumerate(centre)
        for step in (-radius, radius)
    ]


def _separated(name: str, meaning: str, points_of: Callable[..., Sequence[Point]]) -> Term:
    """Whether the points that two arguments describe are in several cells. The side comes third."""

    def run(
        group: Code, draw: Code, first: object, second: object, side: Coordinate, rng: Source
    ) -> int:
        points = points_of(first, second)
        return len(group(points, side, draw(side, len(points[0]), rng)))

    def law(group: Code, draw: Code, first: object, second: object, side: Coordinate) -> Law[int]:
        points = points_of(first, second)
        return box_shifts(points, side).map(lambda shift: len(group(points, side, shift)))

    experiment = Experiment(BY_BOXES, run, law, (partition, random_shift), arity=3)
    return experiment.variable(name, meaning, lambda cells: int(cells > 1))


def _drawn(draw: Code, p: Point, q: Point, side: Coordinate, steps: int, rng: Source) -> int:
    return len(partition([p, q], side, draw(side, len(p), rng, steps))) - 1


def _split_over(x: Coordinate, y: Coordinate, side: Coordinate, length: Coordinate) -> Fraction:
    shifts = axis_shifts((x, y), side, length)
    return shifts.probability(lambda shift: len(partition([(x,), (y,)], side, (shift,))) > 1)


def _lines(x: Coordinate, y: Coordinate, side: Coordinate) -> Fraction:
    shifts = box_shifts([(x,), (y,)], side)
    return shifts.map(lambda b: abs(cell((x,), side, b)[0] - cell((y,), side, b)[0])).mean()


def _cut_axes(group: Code, centre: Point, radius: Coordinate, side: Coordinate, b: Point) -> int:
    axes = zip(centre, b, strict=True)
    return sum(len(group([(x - radius,), (x + radius,)], side, (at,))) > 1 for x, at in axes)


def _index(group: Code, x: Coordinate, side: Coordinate, shift: Coordinate) -> int:
    [(index,)] = group([(x,)], side, (shift,))
    return int(index)


def lattice(low: int, high: int, parts: int) -> list[Fraction]:
    """The multiples of 1/parts from low to high."""
    return [Fraction(step, parts) for step in range(low * parts, high * parts + 1)]


def _centres(dimension: int) -> list[Point]:
    return [(0,) * dimension, (Fraction(1, 2), Fraction(-1, 4), 3)[:dimension]]


QUARTERS = Family("the quarters from -2 to 2", lattice, (-2, 2, 4))
HALVES = Family("the halves from -1 to 1", lattice, (-1, 1, 2))
CENTRES = Family("the origin and one other point of d dimensions", _centres, (d,))
CORNERS = Family("{-1, 0, 2}^d", lambda d: product((-1, 0, 2), repeat=d), (d,))
ORIGIN = Family("the origin of d dimensions", lambda d: [(0,) * d], (d,))
BALL_SHIFTS = Family(
    "every box of shifts and every face between boxes",
    lambda centre, radius, side: every_shift(_extremes(centre, radius), side),
    (c, r, Delta),
)

split = _separated(
    "split", "1 if the numbers x and y are in different cells", lambda x, y: [(x,), (y,)]
)
apart = _separated("apart", "1 if the points p and q are in different cells", lambda p, q: [p, q])
cut = _separated("cut", "1 if the ball of centre c and radius r is in no one cell", _extremes)
drawn = Experiment(
    "the reference code on every draw", _drawn, uses=(random_shift,), arity=4
).variable(
    "drawn", "1 if p and q are in different cells, for a shift drawn in N steps to a side", int
)

denominator = Term(
    "denominator",
    "the least common denominator of the points' coordinates",
    lambda points: lcm(*(Fraction(x).denominator for point in points for x in point)),
)
shift = Term(
    "shift",
    "the shift on a line that draw k gives, when no number of steps is asked for",
    lambda side, k: random_shift(side, 1, Replay([k]))[0],
)
h = Term("h", "h(x, Delta, b) is the index of the cell of x, at shift b", _index, (partition,))
split_over = Term("split_over", "the chance of a split, for a shift in [0, L)", _split_over)
mean_lines = Term("mean_lines", "the mean number of grid lines between x and y", _lines)
met = Term("met", "how many cells the ball (c, r) meets, at shift b", cache(cells_met))
cut_axes = Term(
    "cut_axes", "on how many axes the ball's projection is split", _cut_axes, (partition,)
)
embed = Term("embed", "c in d dimensions, padded with zeros", lambda c, d: (*c, *[0] * d)[:d])
dim = Term("dim", "the number of coordinates", len)
at = Term("at", "coordinate i of a point", nth)
