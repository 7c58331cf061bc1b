"""The level of the lowest cell that two points share in a randomly shifted quadtree."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from math import ceil, prod

from reference import quadtree
from reference.grid import Point
from theorems.errors import BadInput
from theorems.explore import Law
from theorems.quantities.parameters import from_file
from theorems.quantities.quantity import AnyLaw, Limit, Quantity, Request, Way
from theorems.truth.grid import box_shifts

Pair = tuple[Point, Point]

LOW, HIGH = Fraction(1, 2), Fraction(3, 4)


def gaps(pair: Pair) -> list[Fraction]:
    """How far apart the points are on each axis."""
    return [abs(Fraction(x - y)) for x, y in zip(*pair, strict=True)]


def _depth(pair: Pair) -> int:
    """The first j at which cells of side 2^-j are too small to hold both points."""
    return (ceil(1 / max(gaps(pair))) - 1).bit_length()


def law_by_boxes(level: Callable[[Point, Point, Point], int], pair: Pair) -> Law[int]:
    """The exact law of `level` under a continuous shift, from the centre of each box of shifts.

    Within a box, no grid that could hold both points in a cell moves a boundary past either.
    """
    finest = quadtree.side(1 - _depth(pair))
    return box_shifts(pair, finest, quadtree.side(-1)).map(lambda shift: level(*pair, shift))


def _read(source: object, format: str | None, decimal: str | None) -> Pair:
    from theorems.formats.points import as_points

    place = f"{source}: " if isinstance(source, str) else ""
    points = as_points(source, format, decimal)
    if len(points) != 2:
        raise BadInput(f"{place}expected two points, one to a row, but found {len(points):,}")
    p, q = points.exact()
    if not all(LOW <= x <= HIGH for x in p + q):
        raise BadInput(f"{place}every coordinate must be from 0.5 to 0.75: scale the points to fit")
    if p == q:
        raise BadInput(f"{place}the points are equal, so they share a cell at every level")
    return p, q


def _pair(request: Request) -> Pair:
    pair: Pair = request.values["file"].content
    return pair


def _by_axes(request: Request) -> AnyLaw:
    pair = _pair(request)
    apart, depth = gaps(pair), _depth(pair)
    together = [Fraction(1), *(prod(1 - gap * 2**j for gap in apart) for j in range(1, depth)), 0]
    return Law.of({-j: Fraction(a - b) for j, (a, b) in enumerate(pairwise(together))})


def _sample(request: Request) -> AnyLaw:
    p, q = _pair(request)
    return request.sample(lambda rng: quadtree.level(p, q, quadtree.random_shift(len(p), rng)))


def _dimension(request: Request) -> int:
    return len(_pair(request)[0])


def _bits(request: Request) -> int:
    return sum(gap.denominator.bit_length() for gap in gaps(_pair(request)))


def _boxes(request: Request) -> int:
    on_an_axis = 2 ** (_depth(_pair(request)) - 1) + 1
    return int(on_an_axis ** min(_dimension(request), 20))  # Twenty axes are already too many.


_DEPTH = Limit("lg(1 / distance)", lambda request: _depth(_pair(request)), 1_000)
_BOXES = Limit("boxes of shifts", _boxes, 300_000)

QUANTITIES = (
    Quantity(
        "quadtree.level",
        "level of the lowest cell that holds both points",
        {"file": from_file(_read)},
        (
            Way(
                "recurrence",
                "a product over the axes",
                _by_axes,
                (
                    _DEPTH,
                    Limit(
                        "lg(1 / distance) x (bits in the denominators)",
                        lambda request: _DEPTH.measure(request) * _bits(request),
                        2 * 10**6,
                    ),
                    Limit("dimensions", _dimension, 5_000),
                ),
            ),
            Way(
                "enumeration",
                "the reference code on one shift from each box in which the level is constant",
                lambda request: law_by_boxes(quadtree.level, _pair(request)),
                (_DEPTH, _BOXES),
            ),
            Way(
                "sampling",
                "the reference code",
                _sample,
                (Limit("dimensions x runs", lambda x: _dimension(x) * x.runs, 10**7),),
            ),
        ),
    ),
)
