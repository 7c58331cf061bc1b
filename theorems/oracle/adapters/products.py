"""Call a stranger's product test: its parameters, its kind of matrix, its field and its answer."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from theorems.errors import BadInput, CannotTell
from theorems.oracle.adapters.calls import Call, choices, names_read, plain
from theorems.oracle.subject import Adapter, Failure, Harness

Rows: TypeAlias = tuple[tuple[int, ...], ...]

MOST_FIXED_SIZE = 12
MODULI = (2, 3, 5, 7, 11, 13)
MODULUS_CHOICES = ("none", *map(str, MODULI))

_ROLES = {
    "n": "n|size|dim(ension)?|order",
    "rounds": r"k|t|times|\w*(rounds?|iter|iters|iterations?|trials?|rep(s|eats?|etitions?)|tests)",
    "modulus": "p|q|mod|modulus|modulo|prime",
    "other": r"\w*(eps|tol|err|delta|prob|conf|seed)\w*|r|v|x|vec\w*",
}
_NO = re.compile(r"\b(no|not|false|incorrect|unequal|wrong|differ\w*|reject\w*)\b|!=", re.I)
_YES = re.compile(r"\b(yes|true|correct|equal|accept\w*)\b", re.I)


class Question(NamedTuple):
    a: Rows
    b: Rows
    c: Rows
    rounds: int = 1


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    call = Call(code)
    roles = _roles(call)
    letters = [name.lower() for name in call.required if name not in roles]
    order = [*map("abc".index, letters)] if sorted(letters) == [*"abc"] else [0, 1, 2]
    size = _fixed_size(code, options)
    given = choices(options, "modulus", MODULUS_CHOICES)
    passed = int(given[0]) if given[0] != "none" else 2

    def ask(kind: str, question: Question) -> Hashable:
        values = {"n": len(question.a), "rounds": question.rounds, "modulus": passed}
        arguments = (_as(kind, question[:3][place]) for place in order)
        required = [values[roles[x]] if x in roles else next(arguments) for x in call.required]
        optional = {x: values[roles[x]] for x in call.optional if x in roles}
        return _answer(call(*required, **optional), harness)

    def answer(kind: str, question: Question) -> Hashable:
        return harness.attempt(partial(ask, kind, question))

    probe = size or 2
    truths = [_symmetric(n, n) for n in ([size] if size else [2, 3])]
    kinds = choices(options, "matrices", ["lists", "numpy.array", "numpy.matrix"])
    kind = _best(kinds, lambda x: [answer(x, truth) for truth in truths * 4])
    if not size:
        _refuse_one_size([n for n in range(1, 6) if answer(kind, _symmetric(n, n)) is True])
    _refuse_other_answers(
        *([answer(kind, _symmetric(probe, x)) for _ in range(20)] for x in (probe, probe + 1))
    )

    def overlooks(modulus: int) -> bool:
        """Whether an error of `modulus` always passes. Over GF(2) every entry here is a bit."""
        entry = probe % 2 if modulus == 2 and probe > 1 else probe + modulus
        return all(answer(kind, _symmetric(probe, entry)) is True for _ in range(40))

    found = (str(x) for x in MODULI if overlooks(x))
    inferred = {
        "call": call.shape(*call.required, *(x for x in call.optional if x in roles)),
        "matrices": kind,
        "modulus": options.get("modulus") or next(found, "none"),
        "rounds": next((name for name, role in roles.items() if role == "rounds"), "its own"),
    }
    return Adapter(partial(ask, kind), inferred | ({"size": str(size)} if size else {}))


def _roles(call: Call) -> dict[str, str]:
    """What each parameter stands for, other than the three matrices."""

    def role(name: str) -> str | None:
        return next((x for x, names in _ROLES.items() if re.fullmatch(names, name, re.I)), None)

    number_first = len(call.required) > 3 and role(call.required[0]) in ("n", "rounds")
    extra = [call.required[0], *call.required[4:]] if number_first else call.required[3:]
    roles = {name: role(name) or "rounds" for name in extra}
    kinds = list(roles.values())
    if len(call.required) < 3 or "other" in kinds or len(set(kinds)) < len(kinds):
        raise call.misfit("f(a, b, c) or f(a, b, c, rounds)")
    optional = [name for name in call.optional if role(name) == "rounds" not in kinds]
    return roles | dict.fromkeys(optional[:1], "rounds")


def _fixed_size(code: Any, options: Mapping[str, str]) -> int | None:
    """The one size that the code is for, if an option says so or it reads it from a global."""
    names = sorted(x for x in names_read(code) if re.fullmatch(_ROLES["n"], x, re.I))
    shared = [code.__globals__.get(name) for name in names]
    size = options.get("size") or next((str(x) for x in shared if type(x) is int), None)
    if size is not None and size not in map(str, range(1, MOST_FIXED_SIZE + 1)):
        raise BadInput(f"a fixed size must be from 1 to {MOST_FIXED_SIZE}, not {size}")
    return int(size) if size else None


def _refuse_one_size(working: list[int]) -> None:
    if len(working) == 1 and working != [1]:
        (n,) = working
        raise CannotTell(f"it works only on {n} x {n} matrices; if that is meant, give size={n}")


def _refuse_other_answers(if_true: list[Hashable], if_false: list[Hashable]) -> None:
    """Code may tell a false product by a witness, a count of errors, other words or an error."""
    advice = "wrap it to return True if AB = C, and False if not"
    for answer in (*if_true, *if_false):
        if not isinstance(answer, bool | Failure):
            raise CannotTell(f"cannot read {answer!r:.60} as yes or no; {advice}")
    if set(if_true) == {False} and True in if_false:
        raise CannotTell(f"its answers seem to mean the opposite; {advice}")
    errors = {x.name for x in if_false if isinstance(x, Failure)}
    if set(if_true) == {True} and {True, False} & set(if_false) == {True} and errors - {""}:
        raise CannotTell(f"it seems to reject by raising {max(errors)}; {advice}")


def _symmetric(n: int, entry: int) -> Question:
    """All ones, times all ones, against `entry` throughout. No order of the factors matters."""
    return Question(((1,) * n,) * n, ((1,) * n,) * n, ((entry,) * n,) * n)


def _best(kinds: Sequence[str], answers: Callable[[str], list[Hashable]]) -> str:
    """The first kind of matrix on which true products pass, or else on which the code runs."""
    seen = {}
    for kind in kinds:
        seen[kind] = answers(kind)
        if all(answer is True for answer in seen[kind]):
            return kind
    return min(seen, key=lambda kind: sum(isinstance(x, Failure) for x in seen[kind]))


def _as(kind: str, rows: Rows) -> Any:
    if kind == "lists":
        return list(map(list, rows))
    import numpy

    return numpy.array(rows) if kind == "numpy.array" else numpy.array(rows).view(numpy.matrix)


def _answer(result: object, harness: Harness) -> Hashable:
    """True or False, from a truth value, alone or in a tuple, or words returned or printed."""
    value = plain(result)
    if isinstance(result, tuple) and isinstance(value, tuple) and value:
        value = next((part for part in value if isinstance(part, bool)), value[0])
    words = harness.printed().strip().rpartition("\n")[2] if value is None else value
    if isinstance(words, str) and (_NO.search(words) or _YES.search(words)):
        return not _NO.search(words)
    return bool(value) if value in (0, 1) else value
