"""An optimal search tree must have the least cost."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from reference.bst import Tree, build
from reference.optimal_bst import cost, cubic
from reference.protocols import Source
from theorems.mistakes import optimal_bst as wrong
from theorems.oracle.adapters.weights import OPTIONS, Answer, Weights, adapt
from theorems.oracle.problem import Input, LargeTest, Problem, Using, bracketed


class OptimalBst(Problem):
    calls = "f(p), f(p, q), returning a cost or a tree"
    options = OPTIONS
    conventions = {
        "clrs": "the root costs 1, and a search that fails pays for its leaf (Cormen et al.)",
        "knuth": "the root costs 1, and a leaf is free (Knuth)",
        "edges": "the root costs 0",
    }
    mistakes = (wrong.HEAVIEST_FIRST, wrong.EVENLY_SPLIT, wrong.WITHOUT_GAPS, wrong.NEVER_THE_LAST)
    praise = "the least cost on every input"
    deterministic = True
    adapt = staticmethod(adapt)

    def inputs(self) -> Iterator[Input]:
        rng = Random(0)
        for n in range(1, 9):
            chosen = [self._drawn(n, most, rng) for most in (1, 3, 10, 100) for _ in range(6)]
            every = product((1, 2, 3, 0), repeat=n) if n <= 3 else ()
            for p, q in dict.fromkeys([*((p, (0,) * (n + 1)) for p in every), *chosen]):
                if any(p):
                    yield self._input(p, q)

    def fault(self, data: Weights, outcome: Answer) -> str | None:
        if isinstance(outcome, tuple) and list(outcome[1]) != [*range(1, len(data[0]) + 1)]:
            return f"its tree has the keys {bracketed(outcome[1])} from left to right"
        return None

    def view(self, data: Weights, outcome: Answer, convention: str) -> Any:
        return _cost(build(outcome[0]), data, convention) if isinstance(outcome, tuple) else outcome

    def textbook(self, data: Weights, convention: str, rng: Source, using: Using) -> Any:
        return _cost(using(cubic)(range(len(data[0])), *data), data, convention)

    def name(self, data: Weights, value: Any) -> str:
        return f"the cost {value}"

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        rng = Random(0)
        # Recursion without a table takes time 3^n, and is right all the same.
        for n in (10, 13, 16, 19, 22, 40):
            yield LargeTest(self._input(*self._drawn(n, 100, rng)), runs=1, growth=40)

    def _drawn(self, n: int, most: int, rng: Random) -> Weights:
        p, q = (tuple(rng.randint(0, most) for _ in range(count)) for count in (n, n + 1))
        return p, q if self.settings["gaps"] == "yes" else (0,) * (n + 1)

    def _input(self, p: tuple[int, ...], q: tuple[int, ...]) -> Input:
        if self.settings.get("zeros") == "refused":
            p, q = tuple(x + 1 for x in p), tuple(x + (self.settings["gaps"] == "yes") for x in q)
        gaps = f" q={bracketed(q)}" if self.settings["gaps"] == "yes" else ""
        return Input(f"p={bracketed(p)}{gaps}", len(p), (p, q))


def _cost(tree: Tree[int], data: Weights, convention: str) -> Any:
    p, q = data
    return cost(tree, p, q) - {"clrs": 0, "knuth": sum(q), "edges": sum(p) + sum(q)}[convention]


PROBLEM = OptimalBst
