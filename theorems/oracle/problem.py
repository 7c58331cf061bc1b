"""What the judge must know of a problem. Each file in `problems` describes one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Protocol, TypeVar

from reference.protocols import Source
from theorems.evidence.mistake import Mistake
from theorems.explore import Law, exact_law
from theorems.oracle.sample_tests import SampleTest
from theorems.oracle.subject import Adapter, Harness

Algorithm = TypeVar("Algorithm")


class Using(Protocol):
    """Gives back a reference algorithm, or a mistake in its place."""

    def __call__(self, algorithm: Algorithm, /) -> Algorithm: ...


def using_instead(mistake: Mistake | None) -> Using:
    def using(algorithm: Any, /) -> Any:
        return mistake.function if mistake and mistake.replaces is algorithm else algorithm

    return using


@dataclass(frozen=True)
class Input:
    """`label` names the input for people and for `replay`. The adapter gets `data`."""

    label: str
    size: int
    data: Any
    effort: int = 1
    """It may be explored so many times longer than others, if all before it could be explored."""


@dataclass(frozen=True)
class Bound:
    """A guarantee: the mean of `value(outcome)` is at most `limit`, or if `is_lower`, at least.

    Values lie in 0..largest. True and False make the mean a probability.
    """

    what: str
    value: Callable[[Any], int | Fraction]
    limit: Fraction
    is_lower: bool = False
    largest: int | Fraction = 1


@dataclass(frozen=True)
class LargeTest:
    """Runs on one large input, judged by `test(counts, alpha, rng)` or else by the whole law."""

    input: Input
    runs: int
    test: SampleTest | None = None
    complaint: str = ""
    """What an alarm means, in words."""
    growth: float = 1
    """At worst, how many times longer a run takes than one of the test before."""
    guarantee: bool = False
    """Whether an alarm is wrong even where the problem allows other laws."""
    excused: tuple[str, ...] = ("RecursionError",)
    """Exceptions that show only that the code was not made for this size."""


class Problem(ABC):
    """`settings` holds the user's options, and what the adapter inferred where there were none."""

    calls: ClassVar[str]
    """The call shapes that need no adapter."""
    praise: ClassVar[str] = "valid output with the textbook law"
    options: Mapping[str, str] = {}
    """What a user may override, each with its meaning."""
    conventions: Mapping[str, str] = {"": ""}
    """Ways of stating the answer that are all right, each with its meaning."""
    mistakes: ClassVar[Sequence[Mistake]] = ()
    allows_other_laws: ClassVar[bool] = False
    """Whether valid output with another law is a variant, provided that the guarantees hold."""
    bounded_when_large: ClassVar[bool] = False
    """Whether only the large tests check that guarantee."""
    deterministic: ClassVar[bool] = False
    """Whether a counterexample is told by its two answers, rather than by two probabilities."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        self.settings = settings

    @staticmethod
    @abstractmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        """Work out how to call `code`. This alone runs beside it, perhaps in a child process."""

    @abstractmethod
    def inputs(self) -> Iterable[Input]:
        """The inputs to explore exactly: small and awkward ones, smallest first."""

    @abstractmethod
    def fault(self, data: Any, outcome: Any) -> str | None:
        """What the code did, in words, if that is no valid output for this input."""

    @abstractmethod
    def textbook(self, data: Any, convention: str, rng: Source, using: Using) -> Hashable:
        """One run of the reference algorithm, giving the kind of value that `view` gives."""

    @abstractmethod
    def name(self, data: Any, value: Any) -> str:
        """A value of `view`, in words: "the order [1, 2, 3]"."""

    def view(self, data: Any, outcome: Any, convention: str) -> Hashable:
        """The part of a valid outcome whose law is judged."""
        whole: Hashable = outcome
        return whole

    def law(self, data: Any, convention: str, mistake: Mistake | None = None) -> Law[Any]:
        """The right law, or the one that `mistake` gives."""
        using = using_instead(mistake)
        return exact_law(lambda rng: self.textbook(data, convention, rng, using))

    def nearest_law(self, data: Any, convention: str, seen: Law[Any], exact: bool) -> Law[Any]:
        """The right law. Where a convention allows several, the one that is most like `seen`."""
        return self.law(data, convention)

    def bounds(self, data: Any, convention: str) -> Iterable[Bound]:
        """What must hold even where the law is another."""
        return ()

    def remarks(self, laws: Mapping[Input, Law[Any]]) -> Iterable[str]:
        """What else to say of code that conforms, given the outcomes on each input."""
        return ()

    def large_tests(self, convention: str) -> Iterable[LargeTest]:
        return ()

    def diagnose(self, laws: Mapping[Input, Law[Any]]) -> str | None:
        """A likely cause that no single named mistake expresses, from the exact laws seen."""
        return None


def listed(items: Iterable[object]) -> Input:
    """The input that is just a list."""
    data = tuple(items)
    return Input(bracketed(data), len(data), data)


def bracketed(items: Sequence[object]) -> str:
    """`[1, 2, 3]`, or for a long list `[1, 2, 3, ..., 1000]`."""
    shown = items if len(items) <= 16 else [*items[:3], "...", items[-1]]
    return f"[{', '.join(map(str, shown))}]"
