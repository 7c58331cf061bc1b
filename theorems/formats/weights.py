"""Keys with weights, from Python data or JSON, and the checks that every source goes through."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from theorems.errors import BadInput
from theorems.formats.numbers import decimal_mark, from_value, is_number, number
from theorems.formats.text import Cell

_SHAPES = "expected a list of weights, keys with weights, or an object with lists p and q"


@dataclass(frozen=True)
class Weighted:
    """Increasing keys with weights `p`, and the gaps around them with weights `q`.

    `names` spells the keys as they were written. `notes` says what the reader inferred.
    """

    keys: list[Any]
    names: list[str]
    p: list[Fraction]
    q: list[Fraction]
    notes: list[str]


@dataclass(frozen=True)
class Spelling:
    """How cells are read: see `decimal_mark` for `decimal` and `usual`."""

    text_keys: bool = False
    decimal: str | None = None
    usual: str | None = "point"


def from_data(data: object, spelling: Spelling) -> Weighted:
    """Read weights, pairs of key and weight, a mapping of the two, or lists `p`, `q` and `keys`."""
    if hasattr(data, "items"):  # A pandas Series is no Mapping.
        pairs = list(data.items())
        if any(_is_list(value) for _, value in pairs):
            return _from_lists(pairs, spelling)
    elif isinstance(data, Iterable) and _is_list(data):
        items = list(data)
        if not any(map(_is_list, items)):
            return assemble(None, items, None, spelling)
        pairs = [tuple(item) if _is_list(item) else (item,) for item in items]
        for at, pair in enumerate(pairs):
            if len(pair) != 2:
                raise _error(pair, f"item {at}", "expected a pair of key and weight")
    else:
        raise _error(data, "the data", _SHAPES)
    return assemble([key for key, _ in pairs], [weight for _, weight in pairs], None, spelling)


def _from_lists(members: list[tuple[Any, Any]], spelling: Spelling) -> Weighted:
    lists: dict[str, list[object]] = {}
    for label, values in members:
        name = _name(label)
        if name not in ("p", "q", "keys") or name in lists or not _is_list(values):
            raise _error(label, "the data", f"unexpected {name!r}; {_SHAPES}")
        lists[name] = list(values)
    if "p" not in lists:
        raise _error(members, "the data", "the list p of the keys' weights is missing")
    n = len(lists["p"])
    for label, _ in members:
        name = _name(label)
        if len(lists[name]) != (needed := n + (name == "q")):
            what = "gap weights in q" if name == "q" else "keys"
            cause = f"{n} weights in p need {needed} {what}, not {len(lists[name])}"
            raise _error(label, "the data", cause)
    return assemble(lists.get("keys"), lists["p"], lists.get("q"), spelling)


def assemble(
    keys: Sequence[object] | None,
    p: Sequence[object],
    q: Sequence[object] | None,
    spelling: Spelling,
) -> Weighted:
    """Read each value, and sort by key. With no keys given, they are 1..n."""
    if not p and not q:
        raise BadInput("there are no weights")
    cells = [value for value in (*p, *(q or ())) if isinstance(value, Cell)]
    mark = decimal_mark(cells, spelling.decimal, spelling.usual)
    hits = [_weight(value, f"weight {at}", mark) for at, value in enumerate(p)]
    misses = [_weight(value, f"gap {at}", mark) for at, value in enumerate(q or [0] * (len(p) + 1))]
    given = range(1, len(p) + 1) if keys is None else keys
    values, notes = _keys(given, spelling)
    order = _order(values, given)
    if q is not None and (late := next((a for a, b in pairwise(order) if a > b), None)) is not None:
        cause = f"with gap weights the keys must increase, but {_name(given[late])!r} comes late"
        raise _error(given[late], f"key {late}", cause)
    if any("," in cell.text for cell in cells):
        notes.append("commas in weights " + ("are decimal" if mark == "comma" else "group digits"))
    names = [_name(given[at]) for at in order]
    return Weighted([values[at] for at in order], names, [hits[at] for at in order], misses, notes)


def _weight(value: object, place: str, mark: str) -> Fraction:
    if isinstance(value, Cell):
        if not value.text:
            raise value.error("a weight is missing")
        weight = number(value, mark)
    elif _is_list(value) or isinstance(value, Mapping):
        raise _error(value, place, _SHAPES)
    else:
        weight = from_value(place, value)
    if weight < 0:
        shown = f" {value}" if isinstance(value, Cell) else ""
        raise _error(value, place, f"the weight{shown} is negative")
    return weight


def _keys(keys: Sequence[object], spelling: Spelling) -> tuple[list[Any], list[str]]:
    """The keys as values that compare. Those of a file are numbers only if all of them are."""
    cells = [key for key in keys if isinstance(key, Cell)]
    if not cells:
        return list(keys), []
    if len(cells) < len(keys):
        raise _error([key for key in keys if _is_list(key)], "the data", "a key must be a scalar")
    if spelling.text_keys or not all(is_number(cell.text) for cell in cells):
        return [cell.text for cell in cells], ["keys are ordered as text"]
    mark = decimal_mark(cells, spelling.decimal, spelling.usual)
    values = [number(cell, mark) for cell in cells]
    return [int(x) if x.denominator == 1 else x for x in values], ["keys are ordered as numbers"]


def _order(values: list[Any], given: Sequence[object]) -> list[int]:
    try:
        order = sorted(range(len(values)), key=values.__getitem__)
        tied = next(((a, b) for a, b in pairwise(order) if not values[a] < values[b]), None)
    except (TypeError, ValueError) as error:
        raise BadInput(f"the keys cannot be ordered: {error}") from None
    if tied is None:
        return order
    first, second = given[tied[0]], given[tied[1]]
    cause = f"the key {_name(second)!r} is repeated"
    if isinstance(first, Cell):
        cause += f" from line {first.line}"
        if first.text != _name(second):
            cause += f", where it is {first}; --text-keys tells them apart"
    raise _error(second, f"key {tied[1]}", cause)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _name(value: object) -> str:
    return value.text if isinstance(value, Cell) else str(value)


def _error(value: object, place: str, cause: str) -> BadInput:
    """The error at the line where `value` begins or, if it is from no file, at `place`."""
    while isinstance(value, list | tuple | dict) and value:
        value = next(iter(value))
    return value.error(cause) if isinstance(value, Cell) else BadInput(f"{place}: {cause}")
