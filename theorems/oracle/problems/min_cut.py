"""A minimum-cut algorithm must give a true cut, and each minimum one as often as Karger's bound."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from math import comb, log
from typing import Any

from reference.graphs import Graph, Weight, graph
from reference.karger import best_of, contract
from reference.protocols import Source
from theorems.evidence.mistake import Mistake
from theorems.evidence.significance import Test, too_frequent
from theorems.explore import Law
from theorems.mistakes.karger import (
    IGNORES_WEIGHTS,
    MERGES_PARALLEL_EDGES,
    NEIGHBOURS_AS_A_SET,
    PRISM,
)
from theorems.oracle.adapters.cut_answers import NO_CUT, Side, cuts
from theorems.oracle.adapters.cuts import OPTIONS, Answer, Task, adapt
from theorems.oracle.problem import Bound, Input, LargeTest, Problem, Using, bracketed
from theorems.quantities.contraction import stages

_SIMPLE = (
    "1-2",
    "1-2 2-3",
    "1-2 1-3 2-3",
    "1-2 2-3 3-4",
    "1-2 1-3 2-3 3-4",
    "1-2 1-3 1-4 2-3 2-4 3-4",
    "1-2 1-3 2-3 3-4 4-5",
    "1-2 2-3 3-4 4-5 1-5",
)
_COLLIDING = ("1-2 2-12", "1-2 2-12 12-21 1-21", "1-2 1-3 2-3 3-12")
_WEIGHTED = ("1-2x1 1-3x2 2-3x3", "1-2 1-3 1-4 2-3x3 2-4x3", "1-2x2 2-3 3-4x2")
_MOST_RUNS = 10_000


class MinCut(Problem):
    calls = "f(adjacency), f(edges), f(n, edges), returning a value, a side or the cut's edges"
    options = OPTIONS
    conventions = {
        "one-run": "one run of contraction",
        "best-of-several": "the best of several runs, or an exact method: its value is judged",
    }
    mistakes = (MERGES_PARALLEL_EDGES, NEIGHBOURS_AS_A_SET, IGNORES_WEIGHTS)
    allows_other_laws = True
    adapt = staticmethod(adapt)

    def inputs(self) -> Iterator[Input]:
        labels = [*_SIMPLE, *(_COLLIDING if self.settings["names"] == "text" else ())]
        labels += _WEIGHTED if self.settings["multigraphs"] == "yes" else ()
        inputs = [_input(label) for label in labels]
        inputs += [_input("1-2 1-3 2-3 3-4", runs=2)] if "runs" in self.settings else []
        yield from sorted(inputs, key=lambda input: input.size)
        # No other simple graph this small takes merged parallel edges under the bound.
        yield _input(" ".join(f"{u + 1}-{v + 1}" for u, v, _ in PRISM.edges), effort=6)
        yield _input("1-2 1-3 2-3 3-4 4-5 4-6 5-6")  # No least cut is around a single vertex.

    def fault(self, data: Task, outcome: Answer) -> str | None:
        (value, side), values = outcome, cuts(_graph(data))
        if side == NO_CUT or outcome == (None, None):
            return "it gives what is no cut of the graph"
        if side is None:
            return None if value in values.values() else f"it gives {value}, the value of no cut"
        if value is not None and value != values[side]:
            return f"it reports {value} for a cut of value {values[side]}"
        return None

    def view(self, data: Task, outcome: Answer, convention: str) -> Hashable:
        return outcome[1] if self._judges_sides(data, convention) else _value(data, outcome)

    def textbook(self, data: Task, convention: str, rng: Source, using: Using) -> Hashable:
        cut = using(best_of)(_graph(data), _runs(data, convention), rng)
        return self.view(data, (cut.value, cut.side), convention)

    def law(self, data: Task, convention: str, mistake: Mistake | None = None) -> Law[Any]:
        """As `textbook` would give, but with equal partitions merged."""
        if self._judges_sides(data, convention):
            return _one_run(_graph(data), mistake)
        return _best(_graph(data), _runs(data, convention), mistake)

    def nearest_law(self, data: Task, convention: str, seen: Law[Any], exact: bool) -> Law[Any]:
        """Code that chooses its own number of runs is held to the number that suits it best."""
        least = min(cuts(_graph(data)).values())
        miss, missed = 1 - _best(_graph(data), 1)[least], 1 - seen[least]
        if convention == "one-run" or not miss or (exact and not missed):
            return self.law(data, convention)
        runs = round(log(missed or Fraction(1, 100 * seen.total)) / log(miss))
        return _best(_graph(data), min(max(runs, 1), _MOST_RUNS))

    def name(self, data: Task, value: Any) -> str:
        if isinstance(value, frozenset):
            return f"the cut around {bracketed(sorted(value))}"
        return f"the value {value}"

    def bounds(self, data: Task, convention: str) -> Iterator[Bound]:
        values = cuts(given := _graph(data))
        least, share = min(values.values()), Fraction(1, comb(len(given.vertices), 2))
        sides = [side for side in values if values[side] == least]
        if self._judges_sides(data, convention):
            for side in sides:
                what = f"the probability of the minimum cut around {bracketed(sorted(side))}"
                yield Bound(what, partial(_is_cut, side), share, is_lower=True)
            return
        # Code that repeats may break ties in favour of one cut, if it does as well as two runs.
        due = len(sides) * share if convention == "one-run" else self.law(data, convention)[least]
        what = f"the probability of the least value, {least},"
        what += "" if convention == "one-run" else " for code that neglects some minimum cut,"
        yield Bound(what, lambda outcome: _value(data, outcome) == least, due, is_lower=True)

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        cliques = [*combinations(range(1, 7), 2), *combinations(range(7, 13), 2), (1, 7), (2, 8)]
        data: Task = tuple((u, v, 1) for u, v in cliques), 1

        def test(counts: Law[Answer], alpha: float, rng: Source) -> Test:
            misses = counts.map(lambda outcome: _value(data, outcome) > 2).weights.get(True, 0)
            return Test(too_frequent(misses, counts.total, 1 - 1 / comb(12, 2), alpha).alarm, 0)

        input = Input("two cliques of 6 joined by 2 edges", 12, data)
        complaint = "it finds the minimum cut less often than once in 66 runs"
        yield LargeTest(input, 5_000, test, complaint, guarantee=True)

    def remarks(self, laws: Mapping[Input, Law[Any]]) -> Iterator[str]:
        if all(
            _value(input.data, outcome) == min(cuts(_graph(input.data)).values())
            for input, law in laws.items()
            for outcome in law
        ):
            yield "Every cut that it gave on the small graphs was a minimum cut."

    def _judges_sides(self, data: Task, convention: str) -> bool:
        return self.settings["judged"] == "the cut" and _runs(data, convention) == 1


def _input(label: str, runs: int = 1, effort: int = 1) -> Input:
    """`1-2 2-3x4` is a path whose second edge has weight 4."""
    edges = []
    for edge in label.split():
        ends, _, weight = edge.partition("x")
        u, v = map(int, ends.split("-"))
        edges.append((u, v, int(weight or 1)))
    data = tuple(edges), runs
    shown = f"{label} runs={runs}" if runs > 1 else label
    return Input(shown, len(_graph(data).vertices), data, effort)


@cache
def _graph(data: Task) -> Graph[int]:
    return graph(data[0])


def _runs(data: Task, convention: str) -> int:
    return data[1] if convention == "one-run" else 2


def _value(data: Task, outcome: Answer) -> Any:
    return cuts(_graph(data))[outcome[1]] if outcome[1] else outcome[0]


def _is_cut(side: Side, outcome: Answer) -> bool:
    return outcome[1] == side


@cache
def _one_run(graph: Graph[int], mistake: Mistake | None) -> Law[Side]:
    last = stages(mistake.function if mistake else contract, graph)[-1]
    return last.map(lambda contracted: contracted.vertices[0])


def _best(graph: Graph[int], runs: int, mistake: Mistake | None = None) -> Law[Weight]:
    """The law of the least value from so many runs."""
    once = _one_run(graph, mistake).map(cuts(graph).__getitem__)
    chances, tail = {}, Fraction(1)
    for value in sorted(once):
        chances[value] = tail**runs - (tail - once[value]) ** runs
        tail -= once[value]
    return Law.of(chances)


PROBLEM = MinCut
