"""Replace methods and functions wherever they are held, and put them back."""

import ctypes
import gc
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from types import BuiltinMethodType, CellType, FunctionType, MethodType
from typing import Any

Function = Callable[..., Any]

IMMUTABLE = 1 << 8  # the flag of a type written in C


class StandIn:
    """Calls `function(real, ...)`. Like a built-in function, it is no method in a class."""

    __slots__ = ("_function", "real")

    def __init__(self, real: Function, function: Function) -> None:
        self.real, self._function = real, function

    def __call__(self, /, *args: Any, **options: Any) -> Any:
        return self._function(self.real, *args, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "real"), name)


class Patches(ExitStack):
    """Changes that are undone on closing."""

    def member(self, owner: type, name: str, value: object) -> None:
        """Set an attribute of a class, and so of its instances, old and new."""
        if name in vars(owner):
            self.callback(_set_member, owner, name, vars(owner)[name])
        else:
            self.callback(delattr, owner, name)
        _set_member(owner, name, value)

    def held(self, stand_ins: Iterable[StandIn], methods: dict[type, set[str]]) -> None:
        """Replace what was fetched before now, as by `from random import random`.

        That is each real function of `stand_ins`, and each of the patched `methods` that is bound
        to an instance. Globals, attributes, closures and default arguments are searched.
        """
        everything = gc.get_objects()
        pairs = _rebound(everything, methods)
        pairs += [(each.real, each) for each in stand_ins]
        new = {id(old): replacement for old, replacement in pairs}
        holders = {id(x): x for x in gc.get_referrers(*[old for old, _ in pairs])}
        for each in everything:
            if type(each) is FunctionType and id(each.__defaults__) in holders:
                self.callback(setattr, each, "__defaults__", each.__defaults__)
                each.__defaults__ = tuple(new.get(id(x), x) for x in each.__defaults__ or ())
            elif issubclass(type(each), type) and holders.pop(id(_namespace(each)), None):
                for name, value in list(vars(each).items()):
                    if id(value) in new:
                        self.member(each, name, staticmethod(new[id(value)]))
        for holder in holders.values():
            if type(holder) is CellType:
                self.callback(setattr, holder, "cell_contents", holder.cell_contents)
                holder.cell_contents = new[id(holder.cell_contents)]
            elif type(holder) is dict:
                self._entries(holder, new)
            elif not callable(holder) or type(holder).__module__ != "builtins":
                with suppress(AttributeError):
                    self._entries(object.__getattribute__(holder, "__dict__"), new)

    def _entries(self, table: dict[Any, Any], new: dict[int, Function]) -> None:
        for key, value in list(table.items()):
            if id(value) in new:
                self.callback(table.__setitem__, key, value)
                table[key] = new[id(value)]


def _rebound(
    everything: list[Any], methods: dict[type, set[str]]
) -> list[tuple[Function, Function]]:
    """Each bound method that predates its patch, with the patched one for the same instance."""
    patched = {id(vars(owner)[name]) for owner, names in methods.items() for name in names}
    owners = tuple(methods)
    pairs: list[tuple[Function, Function]] = []
    for method in [x for x in everything if type(x) in (MethodType, BuiltinMethodType)]:
        if issubclass(kind := type(method.__self__), owners):
            current = getattr(kind, getattr(method, "__name__", ""), None)
            if current and id(current) in patched:  # and so not overridden by a subclass
                pairs.append((method, MethodType(current, method.__self__)))
    return pairs


def instances(kind: type) -> list[Any]:
    return [each for each in gc.get_objects() if issubclass(type(each), kind)]


def _namespace(owner: type) -> dict[str, object]:
    """The dictionary behind the read-only `vars(owner)`."""
    namespace: dict[str, object] = gc.get_referents(type.__dict__["__dict__"].__get__(owner))[0]
    return namespace


def _set_member(owner: type, name: str, value: object) -> None:
    if owner.__flags__ & IMMUTABLE:
        # A subclass in its place would miss the instances and the references that exist already.
        _namespace(owner)[name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))
    else:
        type.__setattr__(owner, name, value)
