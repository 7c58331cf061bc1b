"""A reservoir must make every set of k items of a stream equally likely."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from itertools import permutations, product, starmap
from typing import Any, NamedTuple

from reference.protocols import Source
from reference.reservoir import reservoir_sample
from reference.shuffle import fisher_yates
from theorems.errors import CannotTell
from theorems.evidence.significance import Test, not_uniform, rank_tables
from theorems.explore import Law
from theorems.mistakes.waiting import OFFERED_TWICE, ONE_TOO_FEW, ONE_TOO_MANY
from theorems.oracle.adapters.calls import Call, choices, plain, printed_numbers, whole
from theorems.oracle.problem import Input, LargeTest, Problem, Using, bracketed
from theorems.oracle.subject import Adapter, Failure, Harness

Items = tuple[int, ...]
Data = tuple[Items, int]

_STREAM = (101, 102, 103, 104, 105)
_FORMS: Mapping[str, Callable[[Items], object]] = {
    "iterator": iter,
    "list": list,
    "numpy.array": lambda items: import_module("numpy").array(items),
}
_PROBES = 100  # Right code leaves an item out of them all less than once in 10^8 checks.


class Shape(NamedTuple):
    """The arguments in order, and the form in which the stream is passed."""

    arguments: tuple[str, ...]
    stream: str


class Reservoir(Problem):
    calls = "f(stream, k)"
    options = {"stream": "how the stream is passed: as an iterator, a list or a numpy.array"}
    conventions = {
        "ordered": "ordered: the order of the sample is uniform too",
        "unordered": "unordered: the sample is judged as a set",
    }
    mistakes = (ONE_TOO_FEW, ONE_TOO_MANY, OFFERED_TWICE)

    @staticmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        call = Call(code)
        if isinstance(code, type) or len(call.required) > 3:
            raise call.misfit("f(stream, k)")
        shape = _shape(call, choices(options, "stream", list(_FORMS)), harness)
        sizes = "any" if "k" in shape.arguments else "1"
        inferred = {"call": call.shape(*shape.arguments), "stream": shape.stream, "k": sizes}
        return Adapter(partial(_sample, call, shape, harness), inferred)

    def inputs(self) -> Iterator[Input]:
        for n in range(1, 7):
            streams = [range(1, n + 1), *([(2, 0, 1), (1, 1, 2)] if n == 3 else [])]
            for stream in streams:
                yield from (_input(stream, k) for k in range(1, self._at_most(min(n, 3)) + 1))

    def fault(self, data: Data, outcome: Any) -> str | None:
        stream, k = data
        if not isinstance(outcome, tuple):
            return f"it gives {outcome!r}, which is no list"
        if len(outcome) != k:
            return f"it gives {bracketed(outcome)}, where the size should be {k}"
        if extra := Counter(outcome) - Counter(stream):
            deed = "repeats an item" if set(extra) <= set(stream) else "is not from the stream"
            return f"it gives {bracketed(outcome)}, which {deed}"
        return None

    def view(self, data: Data, outcome: Items, convention: str) -> Items:
        return outcome if convention == "ordered" else tuple(sorted(outcome))

    def textbook(self, data: Data, convention: str, rng: Source, using: Using) -> Items:
        kept = using(reservoir_sample)(*data, rng)
        return tuple(fisher_yates(kept, rng) if convention == "ordered" else sorted(kept))

    def name(self, data: Data, value: Items) -> str:
        return f"the sample {bracketed(value)}"

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        complaint = "it favours some part of the stream"
        for n, k, runs in ((100, 10, 2_000), (1_000, 50, 200), (20_000, 200, 20)):
            input = _input(range(1, n + 1), self._at_most(k))
            yield LargeTest(input, runs, partial(_evenly_spread, n), complaint, growth=100)

    def _at_most(self, k: int) -> int:
        return 1 if self.settings["k"] == "1" else k


def _input(stream: Iterable[int], k: int) -> Input:
    items = tuple(stream)
    return Input(f"{bracketed(items)} with k={k}", len(items), (items, k))


def _sample(call: Call, shape: Shape, harness: Harness, data: Data) -> Hashable:
    items, k = data
    values = {"stream": _FORMS[shape.stream](items), "n": len(items), "k": k}
    result = plain(call(*(values[name] for name in shape.arguments)))
    if result is None and (lines := harness.printed().strip().splitlines()):
        # A heading may hold k, so only the last line is read, unless there is an item on each.
        last = printed_numbers(lines[-1])
        result = tuple(last if len(last) > 1 else printed_numbers(harness.printed())[-k:])
    if isinstance(result, frozenset):
        result = tuple(sorted(result, key=repr))
    if k == 1 and isinstance(result, int | float):
        result = (result,)
    return tuple(map(whole, result)) if isinstance(result, tuple) else result


def _shape(call: Call, forms: Sequence[str], harness: Harness) -> Shape:
    """The first way of calling that looks right, or else the first that ever gives k items.

    Code for iterators may read a list twice, and code for lists may exhaust an iterator.
    """
    for names in (("stream", "k"), ("stream", "n", "k"), ("stream",)):
        if not 0 <= len(names) - len(call.required) <= len(call.optional):
            continue
        workable = None
        for shape in starmap(Shape, product(permutations(names), forms)):
            samples = _probe(call, shape, harness)
            if len(samples) == _PROBES and set().union(*samples) == set(_STREAM):
                return shape
            workable = workable or (shape if samples else None)
        if workable:
            return workable
    raise CannotTell(
        f"no call of {call.shape(*call.required)} gave k items of the stream."
        " Wrap it in a function f(stream, k) that returns them"
    )


def _probe(call: Call, shape: Shape, harness: Harness) -> list[Items]:
    """The valid samples among those of several runs."""
    k = 2 if "k" in shape.arguments else 1
    samples = []
    for _ in range(_PROBES):
        answer = harness.attempt(partial(_sample, call, shape, harness, (_STREAM, k)))
        if isinstance(answer, Failure) and answer.kind != "raises":
            break
        if isinstance(answer, tuple) and len(answer) == len(set(answer) & set(_STREAM)) == k:
            samples.append(answer)
    return samples


def _evenly_spread(n: int, counts: Law[Any], alpha: float, rng: Source) -> Test:
    """Taken in a random order, each item of a uniform set is uniform among those still left."""
    pairs = []
    for sample in Counter(counts.weights).elements():
        order = fisher_yates(sample, rng)
        for taken, item in enumerate(order):
            pairs.append((item - 1 - sum(other < item for other in order[:taken]), n - taken))
    return not_uniform(rank_tables(pairs, rng), alpha)


PROBLEM = Reservoir
