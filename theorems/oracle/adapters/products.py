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


class _Caller:
    """Puts a question to the code, with its matrices as the given kind."""

    def __init__(self, call: Call, modulus: str, harness: Harness) -> None:
        self._call, self._harness = call, harness
        self._modulus = 2 if modulus == "none" else int(modulus)
        self._roles = _roles(call)
        letters = [name.lower() for name in call.required if name not in self._roles]
        self._order = letters if sorted(letters) == ["a", "b", "c"] else ["a", "b", "c"]
        self._optional = [name for name in call.optional if name in self._roles]
        self.shape = call.shape(*call.required, *self._optional)
        self.rounds = next((x for x, role in self._roles.items() if role == "rounds"), "its own")

    def ask(self, kind: str, question: Question) -> Hashable:
        numbers = {"n": len(question.a), "rounds": question.rounds, "modulus": self._modulus}
        given = {name: numbers[role] for name, role in self._roles.items()}
        matrices = (_as(kind, getattr(question, letter)) for letter in self._order)
        required = [given[x] if x in given else next(matrices) for x in self._call.required]
        result = self._call(*required, **{name: given[name] for name in self._optional})
        return _answer(result, self._harness)

    def probe(self, kind: str, n: int, entry: int) -> Hashable:
        """Is all ones, times all ones, `entry` throughout? No order of the factors matters."""
        ones, claimed = ((1,) * n,) * n, ((entry,) * n,) * n
        return self._harness.attempt(partial(self.ask, kind, Question(ones, ones, claimed)))


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    caller = _Caller(Call(code), choices(options, "modulus", MODULUS_CHOICES)[0], harness)
    size = _fixed_size(code, options)
    kinds = choices(options, "matrices", ["lists", "numpy.array", "numpy.matrix"])
    kind = _best_kind(caller, kinds, [size] if size else [2, 3])
    probe = partial(caller.probe, kind)
    if not size:
        _refuse_one_size([n for n in range(1, 6) if probe(n, n) is True])
    n = size or 2
    _refuse_other_answers([probe(n, n) for _ in range(20)], [probe(n, n + 1) for _ in range(20)])
    inferred = {
        "call": caller.shape,
        "matrices": kind,
        "modulus": options.get("modulus") or _modulus(probe, n),
        "rounds": caller.rounds,
    }
    return Adapter(partial(caller.ask, kind), inferred | ({"size": str(size)} if size else {}))


def _best_kind(caller: _Caller, kinds: Sequence[str], sizes: list[int]) -> str:
    """The first kind of matrix on which true products pass, or else on which the code runs."""
    seen = {}
    for kind in kinds:
        seen[kind] = [caller.probe(kind, n, n) for n in sizes * 4]
        if all(answer is True for answer in seen[kind]):
            return kind
    return min(seen, key=lambda kind: sum(isinstance(x, Failure) for x in seen[kind]))


def _modulus(probe: Callable[[int, int], Hashable], n: int) -> str:
    """The first prime such that an error of that much always passes."""
    for modulus in MODULI:
        # Code for GF(2) may insist that every entry is a bit.
        entry = n % 2 if modulus == 2 and n > 1 else n + modulus
        if all(probe(n, entry) is True for _ in range(40)):
            return str(modulus)
    return "none"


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
    optional = [name for name in call.optional if role(name) == "rounds"]
    return roles if "rounds" in kinds else roles | dict.fromkeys(optional[:1], "rounds")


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


def _as(kind: str, rows: Rows) -> object:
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
