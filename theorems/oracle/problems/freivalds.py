"""A product test must accept a true product, and a false one with at most 1/2 a round."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from reference.freivalds import freivalds, times
from reference.protocols import Source
from theorems.evidence.significance import too_frequent
from theorems.mistakes import freivalds as wrong
from theorems.oracle.adapters.products import Question, Rows, adapt
from theorems.oracle.problem import Bound, Input, LargeTest, Problem, Using
from theorems.oracle.sample_tests import SampleTest

Errors = Mapping[tuple[int, int], int]
"""What is added to some entries of the true product. A negative index counts from the end."""

_LARGE = 70  # More bits than a machine word holds.
_NOT_COMMUTING = ((0, 1), (0, 0)), ((1, 0), (0, 0))
_CORNER: Errors = {(-1, -1): 1}
# After the first two, errors that hide from a test which adds up entries, has equal bits, or skips
# a row or a column.
_ERRORS: Sequence[Errors] = (
    {},
    _CORNER,
    {(0, 0): 1, (0, -1): 1},
    {(0, 0): 1, (0, -1): -1, (-1, 0): -1, (-1, -1): 1},
    {(0, 0): 1, (-1, -1): 1},
    {(0, -1): -1},
    {(-1, 0): 2},
    {(0, 0): 1},
    {(1, 1): 1},
)
# Code with many rounds of its own is slow to explore, so sizes under 4 get only the first so many.
_FEWER_ERRORS = {2: 5, 3: 2}


class Freivalds(Problem):
    calls = "f(a, b, c), f(a, b, c, rounds)"
    options = {
        "modulus": "none, or the prime up to 13 that it works modulo",
        "matrices": "lists, numpy.array or numpy.matrix",
        "size": "the one size that it is written for",
    }
    conventions = {"column": "A(Br) against Cr", "row": "(rA)B against rC"}
    mistakes = wrong.ALL
    allows_other_laws = True
    adapt = staticmethod(adapt)

    def __init__(self, settings: Mapping[str, str]) -> None:
        super().__init__(settings)
        given = settings.get("modulus", "none")
        self._modulus = None if given == "none" else int(given)
        self._size = int(settings.get("size", 0))
        self._repeats = settings.get("rounds", "its own") != "its own"
        field = f"GF({given})" if self._modulus else "the integers"
        self.conventions = {x: f"{how}, over {field}" for x, how in self.conventions.items()}

    def inputs(self) -> Iterator[Input]:
        return iter({x.label: x for x in self._inputs()}.values())

    def _inputs(self) -> Iterator[Input]:
        if self._size in (0, 1):
            yield from (self._input(((1,),), ((1,),), errors) for errors in ({}, _CORNER))
        if self._size in (0, 2):
            yield self._input(*_NOT_COMMUTING, {})
        for n in [self._size] if self._size else [2, 3, 4, 5]:
            most = None if self._size else _FEWER_ERRORS.get(n)
            for errors in _ERRORS[:most]:
                if all(max(place) < n for place in errors):
                    yield self._input(*_factors(n, range(4)), errors)
        n = self._size or 4
        yield self._input(*_factors(n, range(-3, 4)), {})
        yield self._input(*_factors(n, range(1000, 2000)), _CORNER)
        for rounds in (2, 3) if self._repeats else ():
            for errors in ({}, _CORNER):
                yield self._input(*_factors(self._size or 2, range(4)), errors, rounds)

    def _input(self, a: Rows, b: Rows, errors: Errors, rounds: int = 1) -> Input:
        c = _product(a, b)
        for (i, j), error in errors.items():
            c[i][j] += error
        question = Question(self._reduced(a), self._reduced(b), self._reduced(c), rounds)
        pairs = zip("ABC", question[:3], strict=True)
        label = " ".join(f"{name}={list(map(list, rows))}".replace(" ", "") for name, rows in pairs)
        if len(a) == _LARGE:
            flaws = " ".join(f"wrong at [{i % _LARGE}][{j % _LARGE}]" for i, j in errors)
            label = f"a {_LARGE} x {_LARGE} product, {flaws or 'true'}"
        return Input(label + f" rounds={rounds}" * (rounds > 1), len(a) * rounds, question)

    def _reduced(self, rows: Sequence[Sequence[int]]) -> Rows:
        modulus = self._modulus
        return tuple(tuple(x % modulus if modulus else x for x in row) for row in rows)

    def fault(self, data: Question, outcome: Any) -> str | None:
        return None if isinstance(outcome, bool) else f"it gives {outcome!r}, neither yes nor no"

    def textbook(self, data: Question, convention: str, rng: Source, using: Using) -> bool:
        a, b, c, rounds = data
        if convention == "row":
            a, b, c = (tuple(zip(*rows, strict=True)) for rows in (b, a, c))
        return using(freivalds)(a, b, c, rng, rounds, self._modulus, self._modulus or 2)

    def name(self, data: Question, value: bool) -> str:
        return "acceptance" if value else "rejection"

    def bounds(self, data: Question, convention: str) -> Iterator[Bound]:
        if self._reduced(_product(data.a, data.b)) == data.c:
            yield Bound(
                "the chance of accepting this true product", bool, Fraction(1), is_lower=True
            )
        else:
            limit = Fraction(1, 2**data.rounds)
            yield Bound("the chance of accepting this false product", bool, limit)

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        if self._size:
            return
        a, b = _factors(_LARGE, range(4))
        complaint = "it rejects a true product"
        yield LargeTest(self._input(a, b, {}), 20, _at_most(False, 0), complaint, guarantee=True)
        complaint = "it accepts a false product more than half of the time"
        for errors in (_CORNER, {(_LARGE // 2, 0): 1}):
            input = self._input(a, b, errors)
            yield LargeTest(input, 200, _at_most(True, 1 / 2), complaint, guarantee=True)


def _factors(n: int, entries: range) -> tuple[Rows, Rows]:
    """Two matrices without any symmetry, the same on every call."""
    rng = Random(n)
    a, b = (tuple(tuple(rng.choices(entries, k=n)) for _ in range(n)) for _ in "ab")
    return a, b


def _product(a: Rows, b: Rows) -> list[list[int]]:
    columns = list(zip(*b, strict=True))
    return [list(map(int, times(columns, row))) for row in a]


def _at_most(answer: bool, chance: float) -> SampleTest:
    return lambda law, alpha, rng: too_frequent(
        law.weights.get(answer, 0), law.total, chance, alpha
    )


PROBLEM = Freivalds
