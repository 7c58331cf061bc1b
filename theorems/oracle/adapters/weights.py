"""Give weights to a stranger's optimal-tree function, and read its cost or its tree."""

import re
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import isclose, isfinite
from typing import Any, TypeAlias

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
_WITH_ZEROS = ((3, 0, 1), (0, 0, 0, 0))

OPTIONS = {
    "first-index": "where the weights of the keys start in their list: 0 or 1",
    "weights": "whether to give counts, or probabilities as floats",
}


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    call = Call(code)
    roles = _roles(call)
    probes = [(p, q if "q" in roles else (0,) * 6) for p, q in _PROBES]

    def adapter(padded: bool, scaled: bool) -> Adapter:
        def result(data: Weights) -> Any:
            n, total = len(data[0]), sum(map(sum, data))
            p, q = ([x / total if scaled else x for x in weights] for weights in data)
            unused = [0] * padded
            given = {"p": unused + p, "q": q, "keys": [*unused, *range(1, n + 1)], "n": n}
            given |= {"lo": int(padded), "hi": n - 1 + padded}
            return call(*(given[role] for role in roles))

        def numbers(given: Any) -> dict[Hashable, Any]:
            return _numbers_by_place(given, harness.printed())

        def scale(data: Weights) -> int:
            return sum(map(sum, data)) if scaled else 1

        def study() -> tuple[tuple[Layout, int] | None, Hashable]:
            """How to read its tree, and where its cost is, if it gives them."""
            given = result(probes[0])
            tree = next(_readings(given), None)
            # No cost on the probe is as small as a key's number: those are roots.
            errors = {
                place: min(abs(number * scale(probes[0]) - x) for x in _least(probes[0]))
                for place, number in numbers(given).items()
                if number not in range(-1, 6) or _is_number(given)
            }
            place = min(errors, key=errors.__getitem__, default=None)
            return tree, None if tree and not _has_a_cost(given) else place

        def run(data: Weights) -> Answer:
            given = result(data)
            if tree:
                walk = _walk(*tree, given, len(data[0]))
                if place is None or not _is_optimal(walk, data):
                    return walk
            number = given if _is_number(given) else numbers(given).get(place)
            if number is None:
                raise CannotTell(f"no cost or tree can be found in {plain(given)!r:.60}")
            return _as_cost(number, scale(data))

        studied = harness.attempt(study)
        tree, place = (None, ("returned", 0)) if isinstance(studied, Failure) else studied
        inferred = {"call": call.shape(*roles), "gaps": "yes" if "q" in roles else "no"}
        inferred["answer"] = "a cost" if not tree else "a cost and a tree" if place else "a tree"
        match harness.attempt(partial(result, _WITH_ZEROS)):
            case Failure(name="ValueError" | "AssertionError") if not isinstance(studied, Failure):
                inferred["zeros"] = "refused"
        inferred["first-index"] = str(int(padded))
        return Adapter(run, inferred | {"weights": "probabilities" if scaled else "counts"})

    def merit(guess: Adapter) -> int:
        return sum(_merit(guess, probe, harness) for probe in probes)

    guesses = [
        adapter(index == "1", weights == "probabilities")
        for weights in choices(options, "weights", ("counts", "probabilities"))
        for index in choices(options, "first-index", ("0", "1"))
    ]
    return max(guesses, key=merit)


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


def _is_optimal(walk: Walk, data: Weights) -> bool:
    whole = walk[1] == tuple(range(1, len(data[0]) + 1))
    return whole and cost(build(walk[0]), *data) == _least(data)[0]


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


def _readings(result: Any) -> Iterator[tuple[Layout, int]]:
    """The ways to read a result as a search tree on the probe's keys, numbered from 1 or from 0."""
    for first in (1, 0):
        keys = range(first, first + 5)
        for layout in layouts(result, {}, keys):
            if _walk(layout, first, result, 5)[1] == (1, 2, 3, 4, 5):
                yield layout, first


def _has_a_cost(result: Any) -> bool:
    """Whether it is a pair of a cost and a tree."""
    return isinstance(result, tuple) and len(result) == 2 and any(map(_is_number, result))


def _walk(layout: Layout, first: int, result: Any, n: int) -> Walk:
    before, across = layout.walk(result, {}, range(first, first + n), most=n + 1)
    return tuple(key + 1 - first for key in before), tuple(key + 1 - first for key in across)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def _numbers_by_place(result: Any, printed: str) -> dict[Hashable, Any]:
    """What may be the cost: in each part of the result the greatest number, or else one printed."""
    if result is None:
        lines = [line for line in printed.splitlines() if "cost" in line.lower()] or [printed]
        return {("printed", i): x for i, x in enumerate(printed_numbers(lines[-1])[:-5:-1])}
    parts: dict[Any, Any] = {0: result}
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


def _is_table(value: Any) -> bool:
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
