"""A shuffle must make every order equally likely."""

from collections.abc import Iterator, Mapping
from typing import Any

from reference.permutations import inversion_table
from reference.protocols import Source
from reference.shuffle import fisher_yates
from theorems.mistakes import shuffle as wrong
from theorems.oracle.adapters.rearranging import (
    ANSWER_OPTION,
    Rearranger,
    answer_of,
    misarranged,
    place_of_answer,
)
from theorems.oracle.problem import Input, LargeTest, Problem, Using, bracketed, listed
from theorems.oracle.sample_tests import uniform_ranks
from theorems.oracle.subject import Adapter, Harness

Order = tuple[int, ...]


class Shuffle(Problem):
    calls = "f(items), returning or in place"
    options = ANSWER_OPTION
    mistakes = wrong.ALL

    @staticmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        shuffle = Rearranger(code, "shuffle")
        if "hi" in shuffle.roles:
            raise shuffle.call.misfit("f(items)")
        place = place_of_answer(shuffle, options, harness)
        return Adapter(
            lambda data: answer_of(shuffle, place, list(data), harness),
            {"call": shuffle.shape, "answer": place},
        )

    def inputs(self) -> Iterator[Input]:
        for n in range(1, 7):
            yield listed(range(1, n + 1))
            if n == 3:
                yield from map(listed, [(3, 1, 2), (0, 1, 2), (1, 1, 2)])

    def fault(self, data: Order, outcome: Any) -> str | None:
        return misarranged(data, outcome)

    def textbook(self, data: Order, convention: str, rng: Source, using: Using) -> Order:
        return tuple(using(fisher_yates)(data, rng))

    def name(self, data: Order, value: Order) -> str:
        return f"the order {bracketed(value)}"

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        test = uniform_ranks(_ascents, _inversions, _cycle_choices)
        complaint = "the ascents, inversions or cycles of its orders are not uniform"
        for n, runs in ((52, 600), (1_000, 40), (10_000, 4)):
            yield LargeTest(listed(range(1, n + 1)), runs, test, complaint, growth=100)


def _ascents(order: Order) -> Iterator[tuple[int, int]]:
    return ((first < second, 2) for first, second in zip(order[::2], order[1::2], strict=False))


def _inversions(order: Order) -> Iterator[tuple[int, int]]:
    return ((larger, j) for j, larger in enumerate(inversion_table(order), start=1))


def _cycle_choices(order: Order) -> Iterator[tuple[int, int]]:
    """Taking items out of their cycles, largest first: what each one led to, of those left."""
    after = dict(enumerate(order, start=1))
    before = {item: position for position, item in after.items()}
    for item in range(len(order), 0, -1):
        yield item - after[item], item
        after[before[item]], before[after[item]] = after[item], before[item]


PROBLEM = Shuffle
