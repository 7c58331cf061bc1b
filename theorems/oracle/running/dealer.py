"""Where the draws of the current run come from, and what the run has done to get them."""

import _random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from threading import get_ident
from traceback import walk_stack
from typing import Any, NoReturn, TypeAlias

from theorems.explore import Irreproducible, Rng, Unfollowable
from theorems.oracle.running.libraries import is_library
from theorems.oracle.subject import Seeding


class Stream(_random.Random):
    """Seeded draws. It is no `random.Random`, so it is never intercepted itself."""

    randrange: Callable[[int], int] = vars(Random)["_randbelow_with_getrandbits"]


class Script(Rng):
    """Deals recorded draws, then seeded ones: a run that never ends has no last draw to record."""

    def __init__(self, draws: Iterable[int | float]) -> None:
        self._draws = list(draws)[::-1]
        self._rest: Stream | None = None

    @property
    def kept_to(self) -> bool:
        """Whether the run asked for the recorded draws, and for no others."""
        return not (self._draws or self._rest)

    def randrange(self, stop: int) -> Any:  # type: ignore[override]
        if self._draws and type(self._draws[-1]) is int and 0 <= self._draws[-1] < stop:
            return self._draws.pop()
        return self._beyond().randrange(stop)

    def random(self) -> float:
        if self._draws and type(self._draws[-1]) is float:
            return self._draws.pop()
        return self._beyond().random()

    def _beyond(self) -> Stream:
        self._rest = self._rest or Stream(0)
        self._draws.clear()
        return self._rest


Source: TypeAlias = Rng | Stream
"""With an `Rng` every draw must be followed. With a `Stream` anything goes."""


class FirstSeeds:
    """The first seed that each of many runs sets, to tell whether it is always the same."""

    def __init__(self) -> None:
        self._different: list[object] = []  # Seeds need not be hashable. Two settle it.

    def note(self, seeds_of_a_run: list[object]) -> None:
        if seeds_of_a_run and len(self._different) < 2 and seeds_of_a_run[0] not in self._different:
            self._different.append(seeds_of_a_run[0])

    @property
    def seeding(self) -> Seeding | None:
        return "fixed" if len(self._different) == 1 else None


@dataclass
class Watched:
    """A generator older than the patches, which may be reached in ways that they miss."""

    read: Callable[[], object]
    restore: Callable[[], object]
    expected: object = None
    """Its state, during an exploration."""
    disturbed: bool = False

    def check(self) -> None:
        if self.expected is not None and self.read() != self.expected:
            raise Irreproducible(
                "a generator was used in a way that cannot be intercepted, such as from "
                "compiled code, from another thread, or through a method stored in a container"
            )


class Dealer:
    """The patched functions ask it what to do. Between runs they do what they always did."""

    def __init__(self) -> None:
        self.watched: dict[int, Watched] = {}
        self.entropy = Stream()
        self.elsewhere = False
        """Whether another thread has drawn during a run."""
        self.begin(None, 0)

    def begin(self, source: Source | None, jump: float) -> None:
        """Start a run in this thread, with the clocks `jump` seconds ahead."""
        self.thread, self.jump = get_ident(), jump
        self.released: dict[int, object] = {}
        """The generators that follow their own stream for the rest of the run, by id."""
        self.seeds: list[object] = []
        self.refusal: Unfollowable | None = None
        self.drew = self.read_clock = self.seeded_by_user = False
        self.source = source

    def end(self) -> None:
        self.source = None
        for key in self.released:
            if (watched := self.watched.get(key)) and watched.expected is not None:
                watched.expected = watched.read()

    @property
    def running(self) -> bool:
        return self.source is not None and get_ident() == self.thread

    @property
    def following(self) -> bool:
        return self.running and type(self.source) is not Stream

    def source_for(self, generator: object) -> Source | None:
        """What deals in place of `generator`, if anything does."""
        if get_ident() != self.thread:
            self.elsewhere |= self.source is not None
            return None
        if self.released and id(generator) in self.released:
            return None
        self.drew = True
        return self.source

    def fresh_seed(self) -> int:
        """A seed in place of one from the system. In a sample it depends on the run's own."""
        return (self.source if type(self.source) is Stream else self.entropy).getrandbits(64)

    def record_seed(self, seed: object) -> None:
        """One that a package sets as it is imported, as scipy does, is not the user's."""
        self.seeds.append(seed)
        if not self.seeded_by_user:
            bodies = (frame.f_code for frame, _ in walk_stack(None))
            loading = next((x.co_filename for x in bodies if x.co_name == "<module>"), "")
            self.seeded_by_user = not is_library(loading)

    def release(self, generator: object) -> None:
        """Call it before setting the state of `generator`, which will then deal for itself."""
        if (watched := self.watched.get(id(generator))) and id(generator) not in self.released:
            watched.disturbed = True
            try:
                watched.check()
            except Irreproducible as error:
                self.refusal = error
        self.released[id(generator)] = generator

    def reclaim(self, generator: object) -> None:
        """`generator` was seeded by the system, so it is random again."""
        watched = self.watched.get(id(generator))
        if self.released.pop(id(generator), None) and watched and watched.expected is not None:
            watched.expected = watched.read()

    def refuse(self, reason: str) -> NoReturn:
        """End the run. The reason is kept, since the subject may catch what is raised."""
        self.refusal = self.refusal or Unfollowable(reason)
        raise self.refusal


dealer = Dealer()
"""There is one, as there is one `random` module to patch."""
