"""The code under judgement, as the judge sees it: something that turns inputs into outcomes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from theorems.explore import Law

Value = TypeVar("Value")
Seeding: TypeAlias = Literal["fixed", "clock", "constant"]


@dataclass(frozen=True)
class Failure:
    """The outcome of a run that gave no answer."""

    kind: Literal["raises", "runs away", "dies", "babbles"]
    """`runs away` is past the cap on time or on memory, whichever it met first."""
    name: str = ""
    """The type of the exception."""
    detail: str = field(default="", compare=False)
    """For people: the message and the line, the cap, or the last error output."""
    idle: bool = field(default=False, compare=False)
    """Whether it mostly waited as its time ran out, perhaps for something that was held up."""


@dataclass(frozen=True)
class Ticket:
    """What makes one run happen again: its draws as plain numbers, or else its seed."""

    draws: tuple[int | float, ...] | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Observed:
    """The outcomes on one input: their exact law, or their counts in a sample."""

    law: Law[Hashable]
    tickets: Mapping[Hashable, Ticket]
    """A run for each outcome."""
    seeding: Seeding | None = None
    """How a run seeded a generator, if it did."""


@dataclass(frozen=True)
class Caps:
    """The most that one run on a small input may take."""

    seconds: float = 1.0
    megabytes: int = 1024

    @property
    def probing(self) -> float:
        """The seconds for all the runs that find out how to call the code."""
        return 5 * max(1, self.seconds)


PATIENCE = 6
"""A run on a large input may take so many times the cap."""
MORE_TIME = "A longer timeout gives the whole check more time"


class Harness(Protocol):
    """What an adapter may ask of the machinery that runs it."""

    def attempt(self, run: Callable[[], Value]) -> Value | Failure:
        """One run under the caps, with seeded draws, to find something out about the code."""

    def printed(self) -> str:
        """What the current run has printed so far."""


@dataclass(frozen=True)
class Adapter:
    """Calls the code on an input, and reads its answer into built-in, hashable values."""

    run: Callable[[Any], Hashable]
    inferred: Mapping[str, str]
    may_raise: bool = False
    """Whether an exception is an answer like any other, and so does not end a sample."""


Adapt: TypeAlias = Callable[[Any, Mapping[str, str], Harness], Adapter]
"""`adapt(code, options, harness)`. It is sent to the child process by name, so it must be defined
at the top of a module that needs only the standard library, `reference` and `theorems.explore`."""


class Subject(Protocol):
    @property
    def inferred(self) -> Mapping[str, str]:
        """The call shape and whatever else was worked out about the code."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What a user should know of how the code was loaded and run."""

    def explore(self, data: Any, seconds: float) -> Observed:
        """The exact law. What is not reached in about `seconds` is unresolved.

        Raises `Unfollowable` if a draw cannot be followed, or may have gone unseen.
        """

    def sample(self, data: Any, runs: int, seed: int, patience: float = 1) -> Observed:
        """Independent runs, each allowed `patience` times the cap.

        A `Failure` ends them early, unless it is an exception that the adapter allows.
        """

    def rerun(self, data: Any, ticket: Ticket, patience: float = 1) -> Hashable:
        """The outcome of one run, with plain numbers for its draws."""
