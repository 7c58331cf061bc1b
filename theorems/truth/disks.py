"""Least covers by unit disks, found without constructing any disk.

By Helly's theorem, points of the plane fit in one disk just if every three of them do. Sets of
points are bit masks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import isqrt, lcm

from theorems.truth.grid import Number, Point


def maximal(sets: Iterable[int]) -> tuple[int, ...]:
    """The sets that are inside no other, in increasing order."""
    kept: list[int] = []
    for candidate in sorted(set(sets), reverse=True):
        if not any(candidate & other == candidate for other in kept):
            kept.append(candidate)
    return tuple(reversed(kept))


def fitting_sets(points: Sequence[Point]) -> tuple[int, ...]:
    """The maximal sets of points that fit in one unit disk. This can take exponential time."""
    radius = lcm(*(x.denominator for point in points for x in point))
    whole = [(int(x * radius), int(y * radius)) for x, y in points]
    square = [[(x - u) ** 2 + (y - v) ** 2 for u, v in whole] for x, y in whole]

    def fit(i: int, j: int, k: int) -> bool:
        a, b, c = sorted((square[i][j], square[j][k], square[i][k]))
        if c >= a + b:  # No acute triangle, so its longest side is a diameter.
            return c <= 4 * radius**2
        return a * b * c <= radius**2 * (2 * (a * b + b * c + c * a) - a * a - b * b - c * c)

    def extensions(chosen: list[int], undecided: list[int]) -> Iterator[int]:
        # One point is listed twice, so that two points alone also make a triple.
        triples = combinations([*undecided, *chosen, *undecided[:1]], 3)
        if len(undecided) <= 1 or all(fit(*triple) for triple in triples):
            yield sum(1 << i for i in chosen + undecided)
            return
        first, *later = undecided
        taken = [*chosen, first]
        yield from extensions(taken, [k for k in later if all(fit(i, first, k) for i in taken)])
        yield from extensions(chosen, later)

    return maximal(extensions([], list(range(len(points)))))


def fewest(sets: Sequence[int]) -> Callable[[int], int]:
    """A function that says how few of `sets` cover a set. One of them must hold its first point."""

    @cache
    def holding(point: int) -> list[int]:
        return [held for held in sets if held & point]

    @cache
    def needed(left: int) -> int:
        if not left:
            return 0
        choices = maximal(held & left for held in holding(left & -left))
        return 1 + min(needed(left ^ held) for held in choices)

    return needed


@cache
def optimum(points: tuple[Point, ...]) -> int:
    """The fewest unit disks, centred anywhere, that cover the points."""
    return fewest(fitting_sets(points))((1 << len(points)) - 1)


def side_of_circle(point: Point, middle: Point, direction: Point, height: Number) -> int:
    """-1 inside, 0 on and 1 outside the unit circle about middle + sqrt(height) direction.

    The root is enclosed ever more tightly, until the answer is the same at both ends.
    """
    offset = [z - m for z, m in zip(point, middle, strict=True)]
    rational = sum(x * x for x in offset) + height * sum(v * v for v in direction) - 1
    factor = -2 * sum(x * v for x, v in zip(offset, direction, strict=True))
    scale = height.denominator
    while True:
        root = isqrt(square := int(height * scale**2))
        ends = (root,) if root * root == square else (root, root + 1)
        excesses = (rational + factor * Fraction(end, scale) for end in ends)
        if len(signs := {(x > 0) - (x < 0) for x in excesses}) == 1:
            return signs.pop()
        scale <<= 16
