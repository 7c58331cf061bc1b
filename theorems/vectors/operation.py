"""An operation is something to compute, with two ways to compute it and the inputs to publish."""

import pkgutil
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias, TypeVar

import theorems.mistakes
from reference.protocols import Source
from theorems.errors import CannotTell
from theorems.evidence.mistake import Mistake
from theorems.explore import Law, exact_law
from theorems.oracle.problem import using_instead

Value = TypeVar("Value")
Fields: TypeAlias = Mapping[str, Any]
"""Named values. An `int` is a label or a count, and a `Fraction` is an exact quantity."""


@dataclass(frozen=True)
class Case:
    id: str
    input: Fields
    expected: Fields
    witness: Fields | None
    exposes: tuple[Mistake, ...]
    """The named mistakes that give another answer."""


@dataclass(frozen=True)
class Operation:
    """`run(using, **input)` runs the reference code, and `truth(**input)` must not.

    `witness(expected, **input)` finds an object by one of the two, and checks it by the other.
    """

    name: str
    convention: str
    _: KW_ONLY
    run: Callable[..., Fields]
    truth: Callable[..., Fields]
    truth_by: str
    inputs: Mapping[str, Fields]
    """By the last part of the id. Once released, neither a name nor its input may change."""
    witness: Callable[..., Fields | None] = lambda expected, **input: None

    def case(self, name: str) -> Case:
        id, input = f"{self.name}/{name}", self.inputs[name]
        asked_for: set[object] = set()

        def noting(algorithm: Value, /) -> Value:
            asked_for.add(algorithm)
            return algorithm

        try:
            expected = agreed(self.run(noting, **input), self.truth(**input))
            witness = self.witness(expected, **input)
        except CannotTell as error:
            raise CannotTell(f"no vectors were written, because of {id}: {error}") from None
        suspects = (x for x in named_mistakes() if x.replaces in asked_for)
        exposed = tuple(x for x in suspects if self.run(using_instead(x), **input) != expected)
        return Case(id, input, expected, witness, exposed)


def agreed(one: Value, other: Value) -> Value:
    if one != other:
        raise CannotTell(f"two derivations disagree: {one} and {other}")
    return one


def explored(run: Callable[[Source], Hashable]) -> Law[Any]:
    """The whole law. Part of one would differ from the truth, and so raise a false flag."""
    law = exact_law(run)
    if law.unresolved:
        raise CannotTell("the draws could not all be explored")
    return law


@cache
def named_mistakes() -> tuple[Mistake, ...]:
    found: list[object] = []
    for module in pkgutil.iter_modules(theorems.mistakes.__path__, "theorems.mistakes."):
        for value in vars(import_module(module.name)).values():
            found += value if isinstance(value, tuple) else [value]
    return tuple({id(x): x for x in found if isinstance(x, Mistake)}.values())


def flag(mistake: Mistake) -> str:
    """Its name, as in `swaps-with-any-index`."""
    return "-".join(re.findall(r"[a-z0-9]+", mistake.name.lower().replace("'", "")))
