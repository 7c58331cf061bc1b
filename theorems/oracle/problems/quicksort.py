"""A quicksort must sort, and must not be quadratic on sorted or reversed input."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise, permutations
from math import log2
from typing import Any

from reference.protocols import Source
from reference.quicksort import quicksort
from theorems.errors import CannotTell
from theorems.evidence.significance import Test
from theorems.explore import Law
from theorems.oracle.adapters.calls import choices
from theorems.oracle.adapters.rearranging import (
    ANSWER_OPTION,
    Rearranger,
    answer_of,
    misarranged,
    place_of_answer,
)
from theorems.oracle.problem import Input, LargeTest, Problem, Using, bracketed, listed
from theorems.oracle.sample_tests import SampleTest, another_mean
from theorems.oracle.subject import Adapter, Failure, Harness

Items = tuple[int, ...]
Pairs = tuple[tuple[int, int], ...]

_LISTED_UP_TO = 8  # Beyond this size an outcome holds the number of compared pairs, not the pairs.


class _Watched(int):
    """An integer that notes which others of its kind it is compared with."""

    pairs: set[tuple[int, int]]

    __hash__ = int.__hash__

    def __deepcopy__(self, memo: object) -> "_Watched":
        return self


def _noting(compare: Callable[[int, Any], bool]) -> Callable[[_Watched, Any], bool]:
    def noted(self: _Watched, other: Any) -> bool:
        if type(other) is _Watched and (mine := int(self)) != (theirs := int(other)):
            self.pairs.add((mine, theirs) if mine < theirs else (theirs, mine))
        return compare(self, other)

    return noted


for _name in ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"):
    setattr(_Watched, _name, _noting(getattr(int, _name)))


def _watching(data: Items, sort: Callable[[list[Any]], Any]) -> tuple[Any, Pairs | int]:
    pairs: set[tuple[int, int]] = set()
    items = [_Watched(item) for item in data]
    for item in items:
        item.pairs = pairs
    answer = sort(items)
    return answer, compared(data, answer, pairs)


def compared(data: Items, answer: object, pairs: set[tuple[int, int]]) -> Pairs | int:
    """The pairs as an outcome holds them, unless they cannot be all that the sort compared."""
    ordered, is_long = tuple(sorted(data)), len(data) > _LISTED_UP_TO
    if answer == ordered != data and not pairs:
        raise CannotTell("it sorts, but no comparison of two items was seen")
    # A sort must compare all neighbours. Only a short list can come out right by luck.
    if answer == ordered != data and is_long and not pairs.issuperset(pairwise(ordered)):
        raise CannotTell("it sorts, but some of its comparisons went unseen")
    return len(pairs) if is_long else tuple(sorted(pairs))


def _is_sorted(answer: object) -> bool:
    return isinstance(answer, tuple) and answer == tuple(range(1, len(answer) + 1))


class Quicksort(Problem):
    calls = "f(items), f(items, lo, hi)"
    options = {**ANSWER_OPTION, "hi": "whether f(items, lo, hi) has hi inclusive or exclusive"}
    allows_other_laws = bounded_when_large = True

    @staticmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        call = Rearranger(code, "sort")
        ranged = "hi" in call.roles

        def adapter(end: str) -> Adapter:
            sort = partial(call, exclusive=end == "exclusive")
            place = place_of_answer(sort, options, harness)
            answer = partial(answer_of, sort, place, harness=harness)

            def fails(run: Callable[[], object]) -> bool:
                return all(isinstance(harness.attempt(run), Failure) for _ in range(8))

            if fails(lambda: _watching((1,), answer)) and not fails(lambda: answer([1])):
                raise CannotTell("it takes only plain integers, whose comparisons cannot be seen")
            inferred = {"call": call.shape, "answer": place} | ({"hi": end} if ranged else {})
            return Adapter(lambda data: _watching(data, answer), inferred)

        def sorts(candidate: Adapter) -> int:
            probes = [(3, 2, 1), (2, 3, 1), (4, 6, 2, 5, 3, 1)] * 2
            outcomes = [harness.attempt(partial(candidate.run, data)) for data in probes]
            return sum(isinstance(x, tuple) and _is_sorted(x[0]) for x in outcomes)

        ends = choices(options, "hi", ("inclusive", "exclusive"))
        return max(map(adapter, ends), key=sorts) if ranged else adapter(ends[0])

    def inputs(self) -> Iterator[Input]:
        repeats: dict[int, list[Items]] = {
            2: [(1, 1)],
            3: [(2, 1, 2), (1, 1, 1)],
            4: [(2, 1, 2, 1), (0, -1, 0, 2)],
        }
        for n in range(1, 5):
            yield from map(listed, [*permutations(range(1, n + 1)), *repeats.get(n, ())])
        yield from map(listed, [(1, 2, 3, 4, 5), (5, 4, 3, 2, 1), (3, 5, 1, 4, 2)])

    def fault(self, data: Items, outcome: tuple[Any, object]) -> str | None:
        answer = outcome[0]
        if fault := misarranged(data, answer):
            return fault
        return None if list(answer) == sorted(data) else f"it gives {bracketed(answer)}, unsorted"

    def view(self, data: Items, outcome: tuple[Any, Pairs], convention: str) -> Pairs:
        return outcome[1] if len(set(data)) == len(data) else ()  # Equal items have no one law.

    def textbook(self, data: Items, convention: str, rng: Source, using: Using) -> Any:
        outcome: Any = _watching(data, lambda items: using(quicksort)(items, rng))
        return self.view(data, outcome, convention)

    def name(self, data: Items, value: Pairs | int) -> str:
        if len(set(data)) < len(data):
            return "the sorted list"
        if isinstance(value, int):
            return f"a sort that compares {value:,} pairs"
        return f"a sort that compares {', '.join(f'{a}:{b}' for a, b in value) or 'nothing'}"

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        for n, runs in ((256, 8), (2_048, 2)):
            complaint = f"it compares over {_allowance(n):,} pairs on average: it is quadratic"
            for growth, order in ((64, range(1, n + 1)), (1, range(n, 0, -1))):
                test = _at_most(_allowance(n))
                yield LargeTest(
                    listed(order), runs, test, complaint, growth, guarantee=True, excused=()
                )
        complaint = "its mean number of compared pairs is not that of uniform pivots"
        yield LargeTest(listed(range(1, 41)), 500, _has_the_textbook_mean, complaint, growth=0)

    def diagnose(self, laws: Mapping[Input, Law[Any]]) -> str | None:
        if laws and all(len(law) == 1 for law in laws.values()):
            return "a pivot in a fixed position. No draw affects which pairs are compared."
        return None


def _allowance(n: int) -> int:
    """Over four times what uniform pivots need. They pass it with a chance far below 10^-9."""
    return round(6 * n * log2(n))


def _at_most(allowance: int) -> SampleTest:
    return lambda counts, alpha, rng: Test(counts.map(lambda x: x[1]).mean() > allowance, 0)


def _has_the_textbook_mean(counts: Law[Any], alpha: float, rng: Source) -> Test:
    from theorems.truth.random_bst import internal_path_length

    right = internal_path_length(len(next(iter(counts))[0]))
    pairs = counts.map(lambda outcome: outcome[1])
    alarm, detects = another_mean(pairs, right.mean(), right.variance(), alpha)
    return Test(alarm, detects / right.mean())


PROBLEM = Quicksort
