"""Find the keys and links of a stranger's search tree by what they do, not by their names."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations, product
from operator import attrgetter, itemgetter
from typing import Any

from theorems.oracle.adapters.calls import attributes

Getter = Callable[[Any], Any]
Walk = tuple[tuple[int, ...], tuple[int, ...]]
"""The keys in preorder, and from left to right."""

_MISSING = (AttributeError, LookupError, TypeError)
_MOST_FIELDS = 16
_LEFT = re.compile(r"left|\bl[cs]?\b|\[0\]|low|less|small", re.IGNORECASE)
_RIGHT = re.compile(r"right|\br[cs]?\b|\[1\]|high|great|more|large", re.IGNORECASE)


class Row:
    """A node that is an index: its fields are the entries at that index of some lists."""

    def __init__(self, tables: Mapping[str, Any], index: int) -> None:
        self._tables, self._index = tables, index

    def __dir__(self) -> list[str]:
        return [name for name, x in self._tables.items() if is_table(name, x)]

    def __getattr__(self, name: str) -> Any:
        if self._index < 0 or name not in self._tables:
            raise AttributeError(name)
        return self._tables[name][self._index]


def is_table(name: str, value: object) -> bool:
    return not name.startswith("__") and isinstance(value, list | dict)


@dataclass(frozen=True)
class Field:
    """A way from an object to one of its parts, such as `.child[0]`."""

    label: str
    get: Getter

    def of(self, value: Any) -> Any:
        try:
            return self.get(value)
        except _MISSING:
            return None


def _parts(value: Any) -> list[Field]:
    if isinstance(value, Mapping):
        parts = [Field(f"[{key!r}]", itemgetter(key)) for key in value]
    elif isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        parts = [Field(f"[{i}]", itemgetter(i)) for i in range(min(len(value), _MOST_FIELDS + 1))]
    elif isinstance(value, int | float | str | None) or callable(value):
        parts = []
    else:
        names = dir(value) if isinstance(value, Row) else attributes(value)
        stored = [*names, *getattr(value, "_fields", ())]
        return [Field(f".{name}", attrgetter(name)) for name in stored]
    return parts if len(parts) <= _MOST_FIELDS else []


def _fields(value: Any) -> list[Field]:
    """The parts of `value`, and then their parts."""

    def joined(outer: Field, inner: Field) -> Field:
        return Field(outer.label + inner.label, lambda value: inner.get(outer.get(value)))

    parts = _parts(value)
    return parts + [joined(outer, inner) for outer in parts for inner in _parts(outer.of(value))]


@dataclass(frozen=True)
class Layout:
    root: Field
    key: Field
    left: Field
    right: Field

    @property
    def labels(self) -> dict[str, str]:
        return {name: x.label.removeprefix(".") for name, x in vars(self).items() if x.label}

    @property
    def has_usual_names(self) -> bool:
        return bool(_LEFT.search(self.left.label) and _RIGHT.search(self.right.label))

    def walk(self, tree: Any, tables: Mapping[str, Any], keys: Collection[int], most: int) -> Walk:
        """Whatever holds none of `keys` is a leaf. A cycle ends the walk after `most` nodes."""
        before: list[int] = []
        across: list[int] = []
        waiting: list[tuple[int, Any]] = []
        link = self.root.of(tree)
        while True:
            node = _node(link, tables)
            key = _key(self.key.of(node), keys)
            left = self.left.of(node)
            if key is not None and left is not link and len(before) < most:  # Not a sentinel.
                before.append(key)
                waiting.append((key, node))
                link = left
            elif waiting:
                key, node = waiting.pop()
                across.append(key)
                link = self.right.of(node)
            else:
                return tuple(before), tuple(across)


def _node(link: Any, tables: Mapping[str, Any]) -> Any:
    return Row(tables, link) if type(link) is int else link


def _key(value: Any, keys: Collection[int]) -> int | None:
    # Asking a lazy priority whether it is a key would split the exploration.
    return value if type(value) is int and value in keys else None


def layouts(tree: Any, tables: Mapping[str, Any], keys: Collection[int]) -> Iterator[Layout]:
    """Every way to read `tree` under which its root holds one of `keys`, plainest first."""
    for root in (Field("", lambda tree: tree), *_fields(tree)):
        node = _node(root.of(tree), tables)
        fields = _fields(node)
        key_fields = [x for x in fields if _key(x.of(node), keys) is not None]
        links = [x for x in fields if x not in key_fields and _may_link(x.of(node))]
        for key, (left, right) in product(key_fields, permutations(links, 2)):
            yield Layout(root, key, left, right)


def _may_link(value: Any) -> bool:
    return not isinstance(value, float | str | bool)
