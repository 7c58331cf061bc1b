"""Insert into and delete from a stranger's search tree, whichever way it is written."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import getattr_static
from typing import Any

from theorems.errors import BadInput, unknown
from theorems.oracle.adapters.calls import Call

_INSERTS = ("insert", "add", "put", "push", "__setitem__")
_DELETES = ("delete", "remove", "erase", "discard", "__delitem__")
_ENDING = "(_?(key|node|val|value|item|element|data))?"
_PLAINLY_ROOT = re.compile(r"root|node|tree")
_ROOT = re.compile(r"root|node|tree|treap|^(t|cur|curr|current|head|p|r|u)$", re.IGNORECASE)
_KEY = re.compile(r"key|val|data|item|elem|^[kvx]$", re.IGNORECASE)
_PRIORITY = re.compile(r"^(pri|heap|weight$|p$|y$)", re.IGNORECASE)
_SENTINEL = re.compile(r"_?(nil|null|empty|leaf)", re.IGNORECASE)
_BUGS = (AttributeError, IndexError, MemoryError, NameError, RecursionError, TypeError)


class Refused(Exception):
    """The tree would not take a key that it has."""


class Operation:
    """An insertion or deletion, called as `operation(tree, root, key)`."""

    def __init__(self, function: Callable[..., Any], is_method: bool, name: str) -> None:
        self._call, self._is_method, self.name = Call(function), is_method, name
        self._roles = _roles(self._call, is_method)
        self.takes_root = "root" in self._roles

    def __call__(self, tree: object, root: object, key: int) -> Any:
        given = {"root": root, "key": key}
        arguments = [given[role] if role in given else random.random() for role in self._roles]
        return self._call(tree, *arguments) if self._is_method else self._call(*arguments)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self._roles)})"


def _roles(call: Call, is_method: bool) -> list[str]:
    """What to pass for each parameter. One that holds a value beside the key gets the key too."""
    names = (call.required[1:] if is_method else call.required) or call.optional[:1]
    if len(names) == 1 and _PLAINLY_ROOT.fullmatch(names[0]):
        following = [name for name in call.optional if name not in names]
        names = names + [name for name in following[:1] if _KEY.search(name)]
    roles = ["key"] * len(names)
    if len(names) > 1 and _KEY.search(names[0]) and _PLAINLY_ROOT.search(names[1]):
        roles[1] = "root"
    elif len(names) > 1 and (_ROOT.search(names[0]) or not is_method):
        roles[0] = "root"
    if not 1 <= len(names) <= 3 or not (is_method or "root" in roles):
        raise call.misfit("a class with insert(key), or f(root, key) returning the root")
    for position in range(roles.index("key") + 1, len(names)):
        if roles[position] == "key" and _PRIORITY.search(names[position]):
            roles[position] = "random()"
    return roles


@dataclass(frozen=True)
class Usage:
    """One guess at how the code is used. A probe decides between guesses."""

    make: Call | None
    """The class, if the code is one. It may take the first key."""
    insert: Operation
    delete: Operation | None
    empty: object
    """The root of a tree with no keys."""
    rebinds: bool
    """Whether a method gives a new tree, and leaves its own as it was."""
    shared: dict[str, Any]
    """The code's globals."""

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
                    raise Refused from error
                raise
            present.add(update)
            present.discard(-update)
            if operation.takes_root:
                root = _without_flag(result)
            elif self.rebinds and (type(result) is type(tree) or (first and update < 0)):
                tree = result
        holder = root if self.insert.takes_root else tree
        return holder, getattr(tree, "__dict__", {}) if self.make else self.shared


def _without_flag(result: object) -> object:
    """The root, of a pair that also tells whether anything changed."""
    match result:
        case tuple([root, bool()] | [bool(), root]):
            return root
    return result


def usages(code: Any, options: Mapping[str, str]) -> Iterator[Usage]:
    """The ways in which a class, or a function that inserts, may be meant to be used."""
    make = _constructor(code) if isinstance(code, type) else None
    shared = getattr(code.__init__ if make else code, "__globals__", {})
    if make:
        members = {name: getattr(code, name) for name in dir(code)}
        inserts = member(members, options.get("insert"), _INSERTS)
        if inserts is None:
            raise BadInput(f"{code.__name__} has no method insert or add; name one with insert=")
    else:
        inserts = getattr(code, "__name__", "f")
        members = {**shared, inserts: code}
    deletes = member(members, options.get("delete"), _DELETES if make else _deletions(inserts))

    def operation(name: str) -> Operation:
        is_static = not make or isinstance(getattr_static(code, name), staticmethod | classmethod)
        return Operation(members[name], not is_static, name)

    insert = operation(inserts)
    try:
        delete = operation(deletes) if deletes else None
    except BadInput:
        if "delete" in options:
            raise
        delete = None  # A method that takes no key, such as one that removes the least, is not it.
    sentinels = [value for name, value in shared.items() if _SENTINEL.fullmatch(name)]
    for empty in (*sentinels, None, 0, -1, ()) if insert.takes_root else (None,):
        for rebinds in (False, True):
            yield Usage(make, insert, delete, empty, rebinds, shared)


def _constructor(code: type) -> Call:
    make = Call(code)
    if len(make.required) > 1 or not all(map(_KEY.search, make.required)):
        raise make.misfit("a class that is made with no arguments")
    return make


def _deletions(insertion: str) -> list[str]:
    """What the function that deletes may be called: `treap_delete` beside `treap_insert`."""
    names = [re.sub("insert|add", verb, insertion, flags=re.IGNORECASE) for verb in _DELETES]
    if re.fullmatch(f"(insert|add){_ENDING}", insertion, re.IGNORECASE):
        names += _DELETES
    return [name for name in names if name != insertion]


def member(members: Mapping[str, object], chosen: str | None, usual: Sequence[str]) -> str | None:
    """The name of the function that was chosen, or else of the first that has a usual name."""
    functions = {name.lower(): name for name, value in members.items() if callable(value)}
    if chosen == "none":
        return None
    if chosen and chosen not in functions.values():
        raise unknown("function", chosen, functions.values())
    patterns = [re.escape(name.lower()) + ending for ending in ("", _ENDING) for name in usual]
    found = (functions[x] for pattern in patterns for x in functions if re.fullmatch(pattern, x))
    return chosen or next(found, None)
