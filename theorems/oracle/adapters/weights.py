"""Give weights to a stranger's optimal-tree function, and read its cost or its tree."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import isclose, isfinite
from typing import Any, NamedTuple, TypeAlias

from reference.bst import build
from reference.optimal_bst import cost, cubic
from theorems.errors import CannotTell
from theorems.oracle.adapters.calls import Call, choices, plain, printed_numbers
from theorems.oracle.adapters.tree_layout import Layout, Walk, layouts
from theorems.oracle.subject import Adapter, Failure, Harness

Weights: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]
Answer: TypeAlias = int | float | Walk

_ROLES = {
    "n": r"^(n|size|length|count|num\w*|n_\w+)$",
    "lo": r"^(i|l|lo|low|left|start)$",
    "hi": r"^(j|r|hi|high|right|end)$",
    "q": r"^qs?$|^q_|dummy|gap|fail|miss|unsucc",
    "p": r"^[pfw]s?$|^p_|freq|prob|weight|count",
    "keys": r"key|^k$|word|node|val",
}
_PROBES = [((31, 23, 7, 19, 47), (5, 29, 11, 3, 13, 17)), ((2, 9, 4, 1, 8), (7, 1, 3, 6, 2, 5))]
_PROBE_KEYS = 5
_WITH_ZEROS = ((3, 0, 1), (0, 0, 0, 0))

OPTIONS = {
    "first-index": "where the weights of the keys start in their list: 0 or 1",
    "weights": "whether to give counts, or probabilities as floats",
}


@dataclass(frozen=True)
class _Caller:
    """One guess at how the code takes its weights."""

    call: Call
    roles: list[str]
    first_index: int
    weights: str

    def __call__(self, data: Weights) -> Any:
        n, unused = len(data[0]), [0] * self.first_index
        total, divides = self.scale(data), self.weights == "probabilities"
        p, q = ([x / total if divides else x for x in weights] for weights in data)
        given = {"p": [*unused, *p], "q": q, "keys": [*unused, *range(1, n + 1)], "n": n}
        given |= {"lo": self.first_index, "hi": self.first_index + n - 1}
        return self.call(*(given[role] for role in self.roles))

    def scale(self, data: Weights) -> int:
        """What turns its cost into one for the weights as counts."""
        return sum(map(sum, data)) if self.weights == "probabilities" else 1


class _TreeReader(NamedTuple):
    layout: Layout
    first_key: int

    def walk(self, result: object, n: int) -> Walk:
        """With the keys numbered from 1."""
        keys, shift = range(self.first_key, self.first_key + n), 1 - self.first_key
        before, across = self.layout.walk(result, {}, keys, most=n + 1)
        return tuple(key + shift for key in before), tuple(key + shift for key in across)


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    call = Call(code)
    roles = _roles(call)
    probes = [(p, q if "q" in roles else (0,) * len(q)) for p, q in _PROBES]
    guesses = [
        _adapter(_Caller(call, roles, int(index), weights), probes[0], harness)
        for weights in choices(options, "weights", ("counts", "probabilities"))
        for index in choices(options, "first-index", ("0", "1"))
    ]
    return max(guesses, key=lambda guess: sum(_merit(guess, probe, harness) for probe in probes))


def _adapter(caller: _Caller, probe: Weights, harness: Harness) -> Adapter:
    found = harness.attempt(partial(_tree_and_cost, caller, probe, harness))
    tree, place = (None, ("returned", 0)) if isinstance(found, Failure) else found

    def run(data: Weights) -> Answer:
        result = caller(data)
        if tree:
            walk = tree.walk(result, len(data[0]))
            if place is None or not _is_optimal(walk, data):
                return walk
        number = result if _is_number(result) else _numbers_by_place(result, harness).get(place)
        if number is None:
            raise CannotTell(f"no cost or tree can be found in {plain(result)!r:.60}")
        return _as_cost(number, caller.scale(data))

    inferred = {
        "call": caller.call.shape(*caller.roles),
        "gaps": "yes" if "q" in caller.roles else "no",
        "answer": "a cost" if not tree else "a cost and a tree" if place else "a tree",
    }
    match harness.attempt(partial(caller, _WITH_ZEROS)):
        case Failure(name="ValueError" | "AssertionError") if not isinstance(found, Failure):
            inferred["zeros"] = "refused"
    inferred |= {"first-index": str(caller.first_index), "weights": caller.weights}
    return Adapter(run, inferred)


def _tree_and_cost(
    caller: _Caller, probe: Weights, harness: Harness
) -> tuple[_TreeReader | None, Hashable]:
    """How to read its tree, and the place of its cost. Each is None if it gives none."""
    result = caller(probe)
    tree = next(_tree_readers(result), None)
    if tree and not _has_a_cost(result):
        return tree, None
    # No cost on the probe is as small as a key's number: those are roots.
    errors = {
        place: min(abs(number * caller.scale(probe) - least) for least in _least(probe))
        for place, number in _numbers_by_place(result, harness).items()
        if number not in range(-1, _PROBE_KEYS + 1) or _is_number(result)
    }
    return tree, min(errors, key=errors.__getitem__, default=None)


def _merit(guess: Adapter, probe: Weights, harness: Harness) -> int:
    """Best is an answer that is right under some convention, and worst is a failure."""
    try:
        answer = harness.attempt(partial(guess.run, probe))
    except CannotTell:
        return 1
    if isinstance(answer, tuple) or answer in _least(probe):
        return 4
    return 0 if isinstance(answer, Failure) else 2


@lru_cache(maxsize=4)
def _least(data: Weights) -> tuple[Any, ...]:
    """The least cost under each convention."""
    p, q = data
    least = cost(cubic(range(len(p)), p, q), p, q)
    return least, least - sum(q), least - sum(p + q)


def _has_every_key(walk: Walk, n: int) -> bool:
    return walk[1] == tuple(range(1, n + 1))


def _is_optimal(walk: Walk, data: Weights) -> bool:
    return _has_every_key(walk, len(data[0])) and cost(build(walk[0]), *data) == _least(data)[0]


def _roles(call: Call) -> list[str]:
    def role(name: str) -> str | None:
        return next((x for x in _ROLES if re.search(_ROLES[x], name, re.IGNORECASE)), None)

    names = call.required + [x for x in call.optional[:1] if role(x) == "q"]
    named = [role(name) for name in names]
    if named == ["keys"]:
        return ["p"]
    # An unknown name before the weights can only be the keys.
    spare = [x for x in ("p", "q") if x not in named]
    spare = ["keys", *spare] if named[:2] == [None, "p"] else spare
    roles = [x or (spare.pop(0) if spare else "") for x in named]
    if "p" not in roles or "" in roles or len(set(roles)) < len(roles):
        raise call.misfit("f(p) or f(p, q)")
    return roles


def _tree_readers(result: object) -> Iterator[_TreeReader]:
    """The ways to read a result as a search tree on the probe's keys, numbered from 1 or from 0."""
    for first in (1, 0):
        for layout in layouts(result, {}, range(first, first + _PROBE_KEYS)):
            reader = _TreeReader(layout, first)
            if _has_every_key(reader.walk(result, _PROBE_KEYS), _PROBE_KEYS):
                yield reader


def _has_a_cost(result: object) -> bool:
    """Whether it is a pair of a cost and a tree."""
    return isinstance(result, tuple) and len(result) == 2 and any(map(_is_number, result))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def _numbers_by_place(result: object, harness: Harness) -> dict[Hashable, Any]:
    """What may be the cost: in each part of the result the greatest number, or else one printed."""
    if result is None:
        printed = harness.printed()
        lines = [line for line in printed.splitlines() if "cost" in line.lower()] or [printed]
        last_four = printed_numbers(lines[-1])[-4:]
        return {("printed", i): number for i, number in enumerate(reversed(last_four))}
    parts: dict[object, object] = {0: result}
    if isinstance(result, Mapping) and all(isinstance(key, str) for key in result):
        parts = dict(result)
    elif isinstance(result, tuple) or (isinstance(result, list) and any(map(_is_table, result))):
        parts = dict(enumerate(result))
    # Unused entries of a table often stand for infinity.
    found = {
        name: [x for x in _numbers(plain(part)) if _is_number(part) or x < 10**9]
        for name, part in parts.items()
    }
    return {("returned", name): max(numbers) for name, numbers in found.items() if numbers}


def _is_table(value: object) -> bool:
    rows = plain(value)
    return isinstance(rows, tuple) and any(isinstance(row, tuple) for row in rows)


def _as_cost(number: Any, scale: int) -> int | float:
    """In the units of the weights, in which every tree's cost is whole."""
    scaled = number * scale
    if isfinite(scaled) and isclose(scaled, round(scaled)):
        return round(float(scaled))
    if scale > 1 and isfinite(scaled) and round(number, 8) == number:
        raise CannotTell(f"it seems to round its cost, as to {number}; check the unrounded one")
    return float(scaled)


def _numbers(value: Any) -> Iterator[Any]:
    if _is_number(value):
        yield value
    elif isinstance(value, tuple):
        yield from chain.from_iterable(map(_numbers, value))
    elif isinstance(value, frozenset):
        yield from chain.from_iterable(_numbers(x[1]) for x in value if isinstance(x, tuple))
