"""A tree must shrink no distance, and stretch none by over n - 1, or by 8 H(n) on average."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise
from random import Random
from typing import Any

from reference import hst
from reference.protocols import Source
from theorems.explore import Law
from theorems.oracle.adapters.tree_distances import (
    OPTIONS,
    ROUNDING,
    Matrix,
    adapt,
    is_tree_metric,
    is_ultrametric,
    malformed,
)
from theorems.oracle.problem import Bound, Input, Problem, Using, bracketed
from theorems.truth.metrics import shortest_paths

_LINES = (
    (0, 1),
    (0, 5),
    (0, 1, 2),
    (0, 2, 1),
    (0, 1, 4),
    (0, 32, 33),
    (0, 63, 64),
    (0, 1, 2, 3),
    (7, 0, 3, 1),
    (0, 2, 3, 5),
    (0, 3, 6, 9, 1000),
)
# From 34 points on, n - 1 is more than 8 H(n), and only there can a stretch of n be told from both.
_LARGE = 40
_HIGH_CAP = 10**12


class Hst(Problem):
    calls = "f(distance matrix), returning the tree's distance matrix"
    options = OPTIONS
    conventions = {
        "worst-case": "no stretch is over n - 1",
        "expected": "no pair's mean stretch is over 8 H(n)",
    }
    praise = "an ultrametric that shrinks no distance, and stretches none by over n - 1"
    allows_other_laws = True
    adapt = staticmethod(adapt)

    def inputs(self) -> Iterator[Input]:
        rng = Random(0)
        inputs = [*map(_line, _LINES), *map(_cycle, (3, 4, 5, 8))]
        inputs += [_scattered(n, rng) for n in (4, 5, 6, 12)]
        yield from sorted(inputs, key=lambda input: input.size)
        yield from (_line(tuple(range(_LARGE))), _cycle(_LARGE))

    def fault(self, data: Matrix, outcome: Matrix) -> str | None:
        if fault := malformed(outcome):
            return fault
        for x, y in combinations(range(len(data)), 2):
            if outcome[x][y] < data[x][y] * (1 - ROUNDING):
                change = f"from {data[x][y]} to {outcome[x][y]}"
                return f"it shrinks the distance of points {x} and {y} {change}"
        return None if is_tree_metric(outcome) else "it gives distances that no tree has"

    def view(self, data: Matrix, outcome: Matrix, convention: str) -> str:
        if _overstretched(data, outcome):
            return f"a stretch of over n - 1 = {len(data) - 1}"
        return "an ultrametric" if is_ultrametric(outcome) else "a tree that is no ultrametric"

    def textbook(self, data: Matrix, convention: str, rng: Source, using: Using) -> str:
        found, every = hst.distances(using(hst.from_metric)(data)), range(len(data))
        return self.view(data, tuple(tuple(found[x, y] for y in every) for x in every), convention)

    def name(self, data: Matrix, value: str) -> str:
        return value

    def bounds(self, data: Matrix, convention: str) -> Iterator[Bound]:
        n = len(data)
        if convention == "worst-case":
            what = f"the probability of a stretch of over {n - 1}"
            yield Bound(what, partial(_overstretched, data), Fraction(0))
            return
        limit = sum((Fraction(8, k) for k in range(1, n + 1)), Fraction(0))
        # A cap only lowers a mean. The high one serves an exact law, and the low one a sample.
        for cap in (_HIGH_CAP, round(3 * limit)):
            for x, y in _neighbours(data):
                what = f"the mean stretch of points {x} and {y}"
                what += f", counting none as over {cap}," if cap < _HIGH_CAP else ""
                yield Bound(what, partial(_capped, data, x, y, cap), limit, largest=cap)

    def remarks(self, laws: Mapping[Input, Law[Any]]) -> Iterator[str]:
        worst = {x: max(_stretch(x.data, outcome) for outcome in law) for x, law in laws.items()}
        input = max(worst, key=worst.__getitem__)
        yield f"The greatest stretch seen was {worst[input]:.4g}, on {input.label}."


def _line(places: tuple[int, ...]) -> Input:
    metric = tuple(tuple(abs(x - y) for y in places) for x in places)
    return Input(f"the line {bracketed(places)}", len(places), metric)


def _cycle(n: int) -> Input:
    edges = [(x, y, 1) for x, y in pairwise([*range(n), 0])]
    return Input(f"the cycle of {n}", n, shortest_paths(n, edges))


def _scattered(n: int, rng: Random) -> Input:
    metric = shortest_paths(n, [(x, y, rng.randint(1, 20)) for x, y in combinations(range(n), 2)])
    shown = bracketed([bracketed(row) for row in metric]) if n <= 6 else f"a metric of {n} points"
    return Input(shown, n, metric)


def _neighbours(metric: Matrix) -> Iterator[tuple[int, int]]:
    """The pairs with no point between them. No other pair has a greater mean stretch."""
    for x, y in combinations(range(len(metric)), 2):
        if sum(a + b == metric[x][y] for a, b in zip(metric[x], metric[y], strict=True)) == 2:
            yield x, y


def _stretch(metric: Matrix, found: Matrix) -> float:
    return float(max(found[x][y] / metric[x][y] for x, y in combinations(range(len(metric)), 2)))


def _overstretched(metric: Matrix, found: Matrix) -> bool:
    return _stretch(metric, found) > (len(metric) - 1) * (1 + ROUNDING)


def _capped(metric: Matrix, x: int, y: int, cap: int, found: Matrix) -> Fraction:
    return min(Fraction(cap), Fraction(found[x][y]) / Fraction(metric[x][y]))


PROBLEM = Hst
