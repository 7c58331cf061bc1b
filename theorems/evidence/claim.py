"""A claim is one or more facts. Each fact has a statement, its evidence and its wrong variants."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from hashlib import sha256
from typing import ClassVar, Literal, TypeAlias

import sympy
from sympy import Basic
from sympy.logic.boolalg import BooleanAtom

from theorems.evidence.evaluate import Swaps
from theorems.evidence.lab import Lab
from theorems.evidence.language import algorithms
from theorems.evidence.mistake import Mistake
from theorems.evidence.printing import latex, place, text

Kind: TypeAlias = Literal["symbolic", "exhaustive", "property", "statistical", "cited"]
Origin: TypeAlias = Literal["lecture", "reconstructed", "extension"]


class Status(Enum):
    PASSED = auto()
    REFUTED = auto()
    """The statement is false, and there is a witness."""
    BROKEN = auto()
    """A step of the proof is false. The statement may still be true."""
    UNDECIDED = auto()


@dataclass(frozen=True)
class Witness:
    """Parameters at which a statement fails, and what happens there."""

    case: Mapping[str, str]
    reason: str

    def __str__(self) -> str:
        return f"at {place(self.case)}: {self.reason}" if self.case else self.reason


@dataclass(frozen=True)
class Finding:
    """What one piece of evidence found: a line for people, and `details` for JSON."""

    status: Status
    summary: str
    details: Mapping[str, object] = field(default_factory=dict)
    witness: Witness | None = None


class Evidence(ABC):
    """One way to check a fact. It must work from `fact.statement`, or it could not fail."""

    kind: ClassVar[Kind]

    @property
    def runs_code(self) -> bool:
        """Whether it runs the algorithms themselves, so that it could catch a mistake in one."""
        return False

    def prepare(self, fact: Fact, lab: Lab) -> None:  # noqa: B027
        """Tell the lab, before anything runs, what this will ask of it."""

    @abstractmethod
    def check(self, fact: Fact, lab: Lab) -> Finding: ...

    @abstractmethod
    def describe(self, deep: bool) -> str:
        """What it will do, in a line."""


@dataclass(frozen=True)
class Misstated:
    """A false variant of a fact: another statement, or the same one under a weaker condition."""

    name: str
    statement: Basic | None = None
    given: Basic | None = None


@dataclass(frozen=True)
class Pitfall(Misstated):
    """A misstatement that people really make. It is shown with the claim."""

    why: str = field(kw_only=True)


Variant: TypeAlias = Misstated | Mistake


@dataclass(frozen=True, eq=False)
class Fact:
    """`statement` is true for all values of its parameters that meet `given`."""

    statement: Basic
    _: KW_ONLY
    given: Basic = sympy.true
    evidence: Sequence[Evidence]
    refutes: Sequence[Variant] = ()
    swaps: Swaps = ()

    def __post_init__(self) -> None:
        if not isinstance(self.statement, Basic) or isinstance(self.statement, BooleanAtom):
            raise ValueError(f"the statement collapsed to {self.statement} before any check")
        for part in (self.statement, self.given):
            if part.has(sympy.Float, sympy.nan, sympy.zoo):
                raise ValueError(f"{part} holds a float or an undefined value")
        if not self.evidence:
            raise ValueError(f"{self} has no evidence")

    def varied(self, variant: Variant) -> Fact:
        """The false fact that `variant` describes."""
        if isinstance(variant, Mistake):
            if variant.replaces not in algorithms(self.statement):
                raise ValueError(f"{self} does not run the code that {variant.name} replaces")
            return replace(self, refutes=(), swaps=((variant.replaces, variant.function),))
        return replace(
            self,
            statement=self.statement if variant.statement is None else variant.statement,
            given=self.given if variant.given is None else variant.given,
            refutes=(),
        )

    def has(self, kind: Kind) -> bool:
        return any(evidence.kind == kind for evidence in self.evidence)

    def __str__(self) -> str:
        condition = "" if self.given is sympy.true else f"  for {text(self.given)}"
        return text(self.statement) + condition

    @property
    def latex(self) -> str:
        condition = "" if self.given is sympy.true else rf" \quad \text{{for }} {latex(self.given)}"
        return latex(self.statement) + condition


class Claim:
    """A theorem with a permanent id. Its first fact is the headline."""

    def __init__(
        self, id: str, says: str, *facts: Fact, source: str, origin: Origin = "lecture"
    ) -> None:
        if not facts:
            raise ValueError(f"{id} states nothing")
        self.id = id
        self.says = " ".join(says.split())
        self.facts = facts
        self.source = source
        self.origin = origin

    @property
    def statement(self) -> str:
        return "; ".join(map(str, self.facts))

    @property
    def statement_hash(self) -> str:
        """It changes with a formula or a condition, and not with the wording or the evidence."""
        return sha256(self.statement.encode()).hexdigest()[:16]

    @property
    def latex(self) -> str:
        lines = r" \\ ".join(fact.latex for fact in self.facts)
        return lines if len(self.facts) == 1 else rf"\begin{{gathered}} {lines} \end{{gathered}}"

    def __repr__(self) -> str:
        return f"<Claim {self.id}: {self.says}>"

    def _repr_latex_(self) -> str:
        return f"$${self.latex}$$"
