"""Small lists of points: as they are written down, and as other people's code takes them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from importlib import import_module
from typing import TypeAlias

from reference.grid import Point

Points: TypeAlias = tuple[Point, ...]


def read_point(text: str) -> Point:
    return tuple(map(Fraction, text.split(",")))


def read_points(text: str) -> Points:
    """The points of `0,0 1/2,1`."""
    return tuple(map(read_point, text.split()))


def written(points: Iterable[Point]) -> str:
    return " ".join(f"({', '.join(map(str, point))})" for point in points)


def _floats(points: Points) -> list[tuple[float, ...]]:
    return [tuple(map(float, point)) for point in points]


FORMS: Mapping[str, Callable[[Points], object]] = {
    "tuples": _floats,
    # Before arrays, which would let code for the line pass for code in any dimension.
    "numbers": lambda points: [x for (x,) in _floats(points)],
    "array": lambda points: import_module("numpy").array(_floats(points)),
    "fractions": lambda points: [tuple(map(Fraction, point)) for point in points],
}
