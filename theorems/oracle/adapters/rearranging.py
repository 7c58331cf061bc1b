"""Call a function that rearranges a list, and find where it leaves its answer."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeGuard

from theorems.errors import CannotTell
from theorems.oracle.adapters.calls import Call, choices, plain, printed_numbers
from theorems.oracle.problem import bracketed
from theorems.oracle.subject import Harness

ANSWER_OPTION = {"answer": "where the answer is: returned, in-place or printed"}

Rearrange = Callable[[list[Any]], Any]

_PROBE = (5, 2, 8, 1, 9, 3, 7, 4, 6)
_SIZE = re.compile(r"^(n|m|l|ln|sz|count|num\w*|n_\w+)$|len|size", re.IGNORECASE)
_END = re.compile(r"^[hijlpqr]$|^(lo|hi|left|right|start|begin|end|stop|first|last)", re.IGNORECASE)
_NO_INDEX = re.compile(r"key|cmp|comp|rev|seed|piv|count|rand|func|draw|time", re.IGNORECASE)


class Rearranger:
    """`f(items)`, with a size or a range or neither; or a class, used as `C(items).method()`."""

    def __init__(self, code: Any, method: str) -> None:
        self.call = Call(code)
        self._method = method if isinstance(code, type) and hasattr(code, method) else None
        self.roles = _roles(self.call)
        self.shape = self.call.shape(*self.roles) + f".{method}()" * bool(self._method)

    def __call__(self, items: list[Any], exclusive: bool = False) -> Any:
        given = {"items": items, "n": len(items), "lo": 0, "hi": len(items) - 1 + exclusive}
        made = self.call(*(given[role] for role in self.roles))
        if self._method is None:
            return made
        result = Call(getattr(made, self._method))()
        if result is not None and result is not made:
            return result
        return [x for x in getattr(made, "__dict__", {}).values() if isinstance(x, list)]


def _roles(call: Call) -> list[str]:
    match call.required or call.optional[:1]:
        case [_]:
            return ["items"]
        case [_, size] if _SIZE.search(size):
            return ["items", "n"]
        case [size, _] if _SIZE.search(size) and size != "l":
            return ["n", "items"]
        case [first, second, last] if not any(map(_NO_INDEX.search, (second, last))):
            ends_first = _END.search(first) and _END.search(second) and not _END.search(last)
            return ["lo", "hi", "items"] if ends_first and first != "l" else ["items", "lo", "hi"]
    raise call.misfit("f(items), or for a sort f(items, lo, hi)")


def answer_of(call: Rearrange, place: str, items: list[Any], harness: Harness) -> Hashable:
    count = len(items)
    answers = _answers(call, items)
    if place == "printed":
        return tuple(printed_numbers(harness.printed())[-count:])
    # Many functions return nothing when there is nothing to do.
    return answers.get(place, answers.get("returned", answers["in-place"]))


def _answers(call: Rearrange, items: list[Any]) -> dict[str, Hashable]:
    """What is in each place after a call. A generator is run to its end."""
    result = call(items)
    returned = plain(result) if isinstance(result, Iterable) else type(result).__name__
    answers = {} if result is None else {"returned": returned}
    if isinstance(result, list | tuple) and isinstance(returned, tuple):
        answers |= {f"returned[{i}]": x for i, x in enumerate(returned) if isinstance(x, tuple)}
    return answers | {"in-place": plain(items)}


def place_of_answer(call: Rearrange, options: Mapping[str, str], harness: Harness) -> str:
    if "answer" in options:
        return choices(options, "answer", ("returned", "in-place", "printed"))[0]

    def probe() -> str:
        answers = _answers(call, list(_PROBE))
        returned, left = answers.pop("returned", None), answers["in-place"]
        if _is_flat(returned) and (len(returned) == len(_PROBE) or left in (_PROBE, ())):
            return "returned"
        shown = printed_numbers(harness.printed())
        answers["printed"] = tuple(shown[-len(_PROBE) :])
        for place, answer in answers.items():
            if answer != _PROBE and not misarranged(_PROBE, answer):
                return place
        if left == _PROBE and (returned is not None or set(_PROBE) <= set(shown)):
            raise CannotTell(
                "cannot find the rearranged items in what it returns or prints;"
                " wrap it in a function that returns them"
            )
        return "in-place"

    found = harness.attempt(probe)
    return found if isinstance(found, str) else "returned"


def _is_flat(value: object) -> TypeGuard[tuple[object, ...]]:
    return isinstance(value, tuple) and not any(isinstance(x, tuple) for x in value)


def misarranged(data: tuple[int, ...], answer: Any) -> str | None:
    """What is wrong with `answer`, if it is not a rearrangement of `data`."""
    if not isinstance(answer, tuple):
        return f"it gives {answer!r}, which is no list"
    if Counter(answer) != Counter(data):
        return f"it gives {bracketed(answer)}, which loses or gains an item"
    return None
