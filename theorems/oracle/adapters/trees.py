"""Insert into and delete from a stranger's search tree, whichever way it is written."""

from __future__ import annotations

import pickle
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from inspect import getattr_static
from typing import Any

from theorems.errors import BadInput, CannotTell, unknown
from theorems.oracle.adapters.calls import Call
from theorems.oracle.adapters.tree_layout import Layout, Walk, is_table, layouts
from theorems.oracle.subject import Adapter, Failure, Harness

REFUSED = "refused"
OPTIONS = {
    "insert": "the method that inserts",
    "delete": "the method or function that deletes, or none",
    "root": "the attribute that holds the root",
    "key": "the attribute of a node that holds its key",
    "left": "the attribute of a node that leads to smaller keys",
    "right": "the attribute of a node that leads to larger keys",
}

_INSERTS = ("insert", "add", "put", "push", "__setitem__")
_DELETES = ("delete", "remove", "erase", "discard", "__delitem__")
_SEARCHES = ("__contains__", "contains", "search", "find", "has")
_ENDING = "(_?(key|node|val|value|item|element|data))?"
_ROOT = re.compile(r"root|node|tree|treap|^(t|cur|curr|current|head|p|r|u)$", re.IGNORECASE)
_KEY = re.compile(r"key|val|data|item|elem|^[kvx]$", re.IGNORECASE)
_PRIORITY = re.compile(r"^(pri|heap|weight$|p$|y$)", re.IGNORECASE)
_BUGS = (AttributeError, IndexError, MemoryError, NameError, RecursionError, TypeError)
_PROBE = (1005, 1002, 1008, 1001, 1009, 1003, 1007, 1004, 1006)


class _Refused(Exception):
    """The tree would not take a key that it has."""


class _Operation:
    """An insertion or deletion, called as `operation(tree, root, key)`."""

    def __init__(self, function: Callable[..., Any], is_method: bool, name: str) -> None:
        self.call, self._is_method, self.name = Call(function), is_method, name
        names = self.call.required[is_method:] or self.call.optional[:1]
        if len(names) == 1 and re.fullmatch("root|node|tree", names[0]):
            following = [x for x in self.call.optional if x not in names][:1]
            names = names + [x for x in following if _KEY.search(x)]
        self.roles = ["key"] * len(names)
        if len(names) > 1 and _KEY.search(names[0]) and re.search("root|node|tree", names[1]):
            self.roles[1] = "root"
        elif len(names) > 1 and (_ROOT.search(names[0]) or not is_method):
            self.roles[0] = "root"
        for position in range(self.roles.index("key") + 1 if names else 0, len(names)):
            if self.roles[position] == "key" and _PRIORITY.search(names[position]):
                self.roles[position] = "random()"
        if not names or len(names) > 3 or not (is_method or "root" in self.roles):
            raise self.call.misfit("a class with insert(key), or f(root, key) returning the root")

    def __call__(self, tree: Any, root: Any, key: int) -> Any:
        given = {"root": root, "key": key}
        arguments = [given[role] if role in given else random.random() for role in self.roles]
        return self.call(tree, *arguments) if self._is_method else self.call(*arguments)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.roles)})"


@dataclass(frozen=True)
class _Driver:
    """One guess at how the code is used. A probe decides between guesses."""

    make: Call | None
    insert: _Operation
    delete: _Operation | None
    empty: Any
    rebinds: bool
    """Whether a method that returns a tree has left its own as it was."""
    shared: dict[str, Any]

    def run(self, updates: Sequence[int]) -> tuple[Any, Mapping[str, Any]]:
        """The tree after inserting each k and deleting each -k, and where its lists may be."""
        first = updates[: len(self.make.required)] if self.make else ()
        tree, root, present = self.make and self.make(*first), self.empty, set(first)
        for update in updates[len(first) :]:
            operation = self.insert if update > 0 or not self.delete else self.delete
            try:
                result = operation(tree, root, abs(update))
            except Exception as error:
                if update in present and not isinstance(error, _BUGS):
                    raise _Refused from error
                raise
            present.add(update)
            present.discard(-update)
            if "root" in operation.roles:
                root = _without_flag(result)
            elif self.rebinds and (type(result) is type(tree) or (first and update < 0)):
                tree = result
        holder = root if "root" in self.insert.roles else tree
        return holder, getattr(tree, "__dict__", {}) if self.make else self.shared


def _without_flag(result: Any) -> Any:
    """The root, of a pair that also tells whether anything changed."""
    match result:
        case tuple([root, bool()] | [bool(), root]):
            return root
    return result


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    driver, layout, indexed = _best_reading(list(_drivers(code, options)), options, harness)
    restore = None
    if indexed and driver.make is None:
        restore = _restorer(driver.shared, lambda: harness.attempt(lambda: driver.run(_PROBE)))

    if layout and driver.delete and (doubt := _doubt_on_deleting(driver, layout, harness)):
        raise CannotTell(f"{driver.delete.name} {doubt}; wrap it, or check with delete=none")

    def run(updates: Sequence[int]) -> Walk | str:
        if restore:
            restore()
        try:
            built = driver.run(updates)
        except _Refused:
            return REFUSED
        if layout is None:
            raise CannotTell(
                "cannot find the keys and links of its nodes; name them with the options root,"
                " key, left and right, or wrap the tree"
            )
        return layout.walk(*built, set(map(abs, updates)), most=len(updates) + 1)

    inferred = {"insert": str(driver.insert), "delete": str(driver.delete or "none")}
    nodes = {"nodes": "indices into lists"} if indexed else {}
    return Adapter(run, inferred | nodes | (layout.labels if layout else {}))


def _doubt_on_deleting(driver: _Driver, layout: Layout, harness: Harness) -> str | None:
    """Why a deletion that may well be right cannot be judged, if that is so."""
    if driver.delete and ("root" in driver.delete.roles) != ("root" in driver.insert.roles):
        return f"does not get the root as {driver.insert.name} does"
    key = _PROBE[0]

    def probe() -> str | None:
        (before, _), (tree, tables) = driver.run(_PROBE[:3]), driver.run((*_PROBE[:3], -key))
        if type(tree) is tuple and type(before) is not tuple:
            return "returns more than the root"
        search = _member({x: getattr(type(tree), x) for x in dir(type(tree))}, None, _SEARCHES)
        if search and key in layout.walk(tree, tables, _PROBE, most=4)[1]:
            with suppress(TypeError):
                if getattr(tree, search)(_PROBE[1]) and not getattr(tree, search)(key):
                    return "marks a node and leaves it in the tree"
        return None

    match found := harness.attempt(probe):
        case Failure(name="NotImplementedError"):
            return "is not implemented"
        case Failure(name="AttributeError", detail=detail) if "'int' object" in detail:
            return f"may want a node, not a key: {detail}"
    return found if isinstance(found, str) else None


def _drivers(code: Any, options: Mapping[str, str]) -> Iterator[_Driver]:
    if isinstance(code, type):
        make: Call | None = Call(code)
        if make and (len(make.required) > 1 or not all(map(_KEY.search, make.required))):
            raise make.misfit("a class that is made with no arguments")
        members = {name: getattr(code, name) for name in dir(code)}
        shared = getattr(members["__init__"], "__globals__", {})
        insert = _member(members, options.get("insert"), _INSERTS)
        if insert is None:
            raise BadInput(f"{code.__name__} has no method insert or add; name one with insert=")
        names: Sequence[str] = _DELETES
    else:
        make, shared = None, getattr(code, "__globals__", {})
        insert = getattr(code, "__name__", "f")
        members = {**shared, insert: code}
        names = [re.sub("insert|add", x, insert, flags=re.IGNORECASE) for x in _DELETES]
        if re.fullmatch(f"(insert|add){_ENDING}", insert, re.IGNORECASE):
            names = [*names, *_DELETES]
    delete = _member(members, options.get("delete"), [x for x in names if x != insert])

    def operation(name: str) -> _Operation:
        is_method = bool(make) and not isinstance(
            getattr_static(code, name), staticmethod | classmethod
        )
        return _Operation(members[name], is_method, name)

    inserting, deleting = operation(insert), None
    # A method that takes no key, such as one that removes the least, is not the deletion.
    with suppress(*[BadInput] if "delete" not in options else ()):
        deleting = operation(delete) if delete else None
    sentinels = [
        x for name, x in shared.items() if re.fullmatch("(?i)_?(nil|null|empty|leaf)", name)
    ]
    for empty in (*sentinels, None, 0, -1, ()) if "root" in inserting.roles else (None,):
        for rebinds in (False, True):
            yield _Driver(make, inserting, deleting, empty, rebinds, shared)


def _member(members: Mapping[str, Any], chosen: str | None, usual: Sequence[str]) -> str | None:
    functions = {name.lower(): name for name, member in members.items() if callable(member)}
    if chosen and chosen != "none" and chosen not in functions.values():
        raise unknown("function", chosen, functions.values())
    if chosen:
        return None if chosen == "none" else chosen
    spellings = [re.escape(name.lower()) + ending for ending in ("", _ENDING) for name in usual]
    return next((functions[x] for y in spellings for x in functions if re.fullmatch(y, x)), None)


def _best_reading(
    drivers: list[_Driver], options: Mapping[str, str], harness: Harness
) -> tuple[_Driver, Layout | None, bool]:
    """The guess and the layout that make most sense of a tree built from the probe."""
    named = {name: options[name] for name in ("root", "key", "left", "right") if name in options}

    def read(driver: _Driver, keys: tuple[int, ...]) -> list[Any]:
        holder, tables = driver.run(keys)
        readings = []
        for layout in layouts(holder, tables, keys):
            across = layout.walk(holder, tables, keys, most=len(keys) + 1)[1]
            whole = sorted(across) == sorted(keys) and len(keys) > 2
            if named.items() <= layout.labels.items() and (whole or layout.is_named_so or named):
                score = (
                    whole,
                    whole and list(across) == sorted(keys),
                    layout.is_named_so,
                    len({*across}),
                )
                readings.append((score, driver, layout, type(layout.root.of(holder)) is int))
                if all(score):
                    break
        return readings

    for size in (len(_PROBE), 3, 1):
        readings: list[Any] = []
        for driver in drivers:
            found = harness.attempt(partial(read, driver, _PROBE[:size]))
            if isinstance(found, Failure) and found.kind == "runs away":
                break
            readings += [] if isinstance(found, Failure) else found
            if any(score[1] for score, *_ in readings):
                break
        if readings:
            _, driver, layout, indexed = max(readings, key=lambda reading: reading[0])
            return driver, layout, indexed
    return next(x for x in drivers if x.empty is None), None, False


def _restorer(shared: dict[str, Any], use: Callable[[], object]) -> Callable[[], None]:
    """Undo what `use` changes. Nodes that are indices into global lists would use those up."""
    before = {
        name: deepcopy(x) for name, x in shared.items() if type(x) is int or is_table(name, x)
    }
    use()
    changed = {name: x for name, x in before.items() if shared[name] != x}
    saved = pickle.dumps(changed)  # Loading this is the quickest deep copy there is.
    return lambda: shared.update(pickle.loads(saved))
