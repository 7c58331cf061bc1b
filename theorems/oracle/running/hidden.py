"""Bring out randomness that no patch can see: a generator of the subject's own, and addresses."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from types import CodeType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from theorems.oracle.running.dealer import Stream
from theorems.oracle.running.libraries import is_library
from theorems.oracle.running.patches import IMMUTABLE

MOST_OBJECTS = 1_000
MOST_ITEMS = 64

Numbers = dict[tuple[object, ...], int | float]


def kept_numbers(code: object) -> Numbers:
    """The numbers that `code` can reach between runs, each under the path that leads to it."""
    numbers: Numbers = {}
    seen: dict[int, object] = {}
    waiting: deque[tuple[tuple[object, ...], Any]] = deque([((), code)])
    while waiting and len(seen) < MOST_OBJECTS:
        path, value = waiting.popleft()
        if type(value) in (int, float, bool):
            numbers[path] = value
        elif id(value) not in seen:
            seen[id(value)] = value
            waiting += [((*path, name), part) for name, part in _parts(value)]
    return numbers


def _parts(value: Any) -> Iterator[tuple[object, object]]:
    """What `value` holds, each part with a name. Libraries are not looked into."""
    kind = type(value)
    if kind is FunctionType:
        if not is_library(value.__code__.co_filename):
            names = sorted(_names(value.__code__) & value.__globals__.keys())
            yield from ((name, value.__globals__[name]) for name in names)
        for name, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
            with suppress(ValueError):  # an empty cell
                yield name, cell.cell_contents
        yield "defaults", (value.__defaults__, value.__kwdefaults__, vars(value))
    elif kind is MethodType:
        yield "method", (value.__self__, value.__func__)
    elif kind in (staticmethod, classmethod):
        yield "method", value.__func__
    elif kind is partial:
        yield "partial", (value.func, value.args, value.keywords)
    elif kind is GeneratorType:
        yield from value.gi_frame.f_locals.items() if value.gi_frame else ()
    elif kind in (list, tuple, deque):
        yield from enumerate(islice(value, MOST_ITEMS))
    elif kind is dict:
        items = islice(value.items(), MOST_ITEMS)
        yield from ((key, item) for key, item in items if type(key) in (int, str))
    elif kind is ModuleType:
        if not is_library(vars(value).get("__file__") or "<frozen"):
            yield from ((name, item) for name, item in vars(value).items() if name[:2] != "__")
    elif issubclass(kind, type):
        yield from vars(value).items() if _is_users(value) else ()
        yield "bases", value.__bases__
    elif _is_users(kind):
        yield "class", kind
        with suppress(TypeError):
            yield "state", object.__getstate__(value)  # its dictionary, its slots, or both


def _is_users(kind: type) -> bool:
    files = (x.__code__.co_filename for x in vars(kind).values() if type(x) is FunctionType)
    return not kind.__flags__ & IMMUTABLE and not any(map(is_library, files))


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(x) for x in code.co_consts if type(x) is CodeType))


def erratic(history: Sequence[Numbers]) -> bool:
    """Whether an integer moves like a generator's state over identical runs, unlike a counter."""
    for path in history[0]:
        values = [numbers.get(path) for numbers in history]
        integers = [value for value in values if type(value) is int]
        if len({b - a for a, b in pairwise(integers)}) > 1 and integers != sorted(integers):
            return True
    return False


class Heap:
    """Objects that are hashed by address would get the same addresses in run after run."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._held: list[object] = []

    def shake(self) -> None:
        """Leave the free blocks of each small size in another order."""
        self._held += [bytes(size) for size in range(2, 130, 16) for _ in range(6)]
        self._held += [object() for _ in range(6)] + [1.5 * i for i in range(6)]
        self._held += [complex(i) for i in range(6)] + [[] for _ in range(6)]
        self._held.sort(key=lambda _: self._stream.random())
        del self._held[40:]
