"""The vocabulary of the claims about two points P in a quadtree with shift b."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product
from math import floor

from sympy import Symbol

from reference import grid, quadtree
from reference.grid import Point
from reference.protocols import Source
from theorems.claims.symbols import d, delta
from theorems.evidence.domains import Among, Family, Scale
from theorems.evidence.language import Code, Experiment, Term
from theorems.explore import Law, Replay
from theorems.quantities.levels import HIGH, LOW, Pair, gaps, law_by_boxes
from theorems.truth.grid import box_shifts

P, b = Symbol("P"), Symbol("b")


def multiples(parts: int) -> list[Fraction]:
    """The multiples of 1/parts in [1/2, 3/4]."""
    return [LOW + Fraction(step, parts) for step in range(parts // 4 + 1)]


@cache
def _pairs(dimension: int, *parts: int) -> list[Pair]:
    return list(combinations(product(multiples(parts[dimension - 1]), repeat=dimension), 2))


def grid_shifts(dimension: int, *parts: int) -> Iterator[Point]:
    """Those that put a point on a boundary are among them."""
    steps = parts[dimension - 1]
    return product([Fraction(step, steps) for step in range(steps // 2)], repeat=dimension)


PAIRS = Family(
    "the pairs of points of [1/2, 3/4]^d in multiples of 1/64, 1/16, 1/4 for d = 1, 2, 3"
    " (under --deep, 1/256, 1/32, 1/12)",
    _pairs,
    (d, Scale(64, deep=256), Scale(16, deep=32), Scale(4, deep=12)),
)
SOME_PAIRS = Family(
    "the pairs of points of [1/2, 3/4]^d in multiples of 1/48, 1/8, 1/4 for d = 1, 2, 3",
    _pairs,
    (d, 48, 8, 4),
)
GRID_SHIFTS = Family(
    "the shifts in multiples of 1/48, 1/8, 1/4 for d = 1, 2, 3 (under --deep, 1/192, 1/32, 1/16)",
    grid_shifts,
    (d, Scale(48, deep=192), Scale(8, deep=32), Scale(4, deep=16)),
)
DISTANCES = Among(*(Fraction(step, 64) for step in range(1, 17)), Fraction(1, 10), Fraction(1, 99))
PLACES = Family(
    "the multiples of 1/64 from 1/2 to 3/4 - delta",
    lambda delta: [x for x in multiples(64) if x + delta <= HIGH],
    (delta,),
)
DIAGONAL = (LOW, LOW), (Fraction(5, 8), Fraction(5, 8))


def _drawn(draw: Code, level: Code, pair: Pair, rng: Source) -> int:
    return int(level(*pair, draw(len(pair[0]), rng)))


def _law(draw: Code, level: Code, pair: Pair) -> Law[int]:
    return law_by_boxes(level, pair)


def _first_differing_bit(pair: Pair, shift: Point) -> int:
    def digits(point: Point, place: int) -> list[int]:
        return [floor((x - b) * 2**place) % 2 for x, b in zip(point, shift, strict=True)]

    return next(place for place in count(1) if digits(pair[0], place) != digits(pair[1], place))


def _cells_differ(pair: Pair, shift: Point, level: int) -> int:
    return len(grid.partition(pair, quadtree.side(level), shift)) - 1


@cache
def _parted(pair: Pair, level: int) -> Fraction:
    side = quadtree.side(level)
    return side * box_shifts(pair, side).map(lambda b: _cells_differ(pair, b, level)).mean()


def _together(pair: Pair, axis: int, level: int) -> Fraction:
    p, q = pair
    return 1 - _parted(((p[axis - 1],), (q[axis - 1],)), level) / quadtree.side(level)


def _highest_axis(pair: Pair, shift: Point) -> int:
    axes = zip(*pair, shift, strict=True)
    return max(quadtree.level((x,), (y,), (b,)) for x, y, b in axes if x != y)


L = Experiment(
    "the reference code, with one shift from each box in which the level is constant",
    _drawn,
    _law,
    uses=(quadtree.random_shift, quadtree.level),
).variable("L", "the level of the lowest cell with both points, under a uniform shift", int)

pair = Term("pair", "the points x and x + delta on a line", lambda x, delta: ((x,), (x + delta,)))
ones = Term("ones", "the origin and (1, ..., 1) in d dimensions", lambda d: ((0,) * d, (1,) * d))
level = Term(
    "level",
    "the level of the lowest cell with both points, under the shift b",
    lambda level, pair, shift: level(*pair, shift),
    uses=(quadtree.level,),
)
shift = Term(
    "shift",
    "the shift on a line that draw i gives",
    lambda i: quadtree.random_shift(1, Replay([i]))[0],
)
bit = Term("bit", "the first binary place in which p - b and q - b differ", _first_differing_bit)
cells_differ = Term("apart", "1 if the points are in two cells of a level, else 0", _cells_differ)
highest_axis = Term("highest_axis", "the highest level on any one axis", _highest_axis)
parted = Term("parted", "the length of the shifts in [0, 2^k) that part them at level k", _parted)
together = Term("together", "the share of shifts that keep axis i together at level k", _together)
gap = Term("gap", "the distance of the points along axis i", lambda pair, i: gaps(pair)[i - 1])
norm_max = Term("norm_max", "the widest gap on any axis", lambda pair: max(gaps(pair)))
norm_1 = Term("norm_1", "the sum of the gaps", lambda pair: sum(gaps(pair)))
norm_2_squared = Term(
    "norm_2_squared", "the sum of the squared gaps", lambda pair: grid.squared_distance(*pair)
)
