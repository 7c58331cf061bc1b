"""Walk the whole tree of a program's draws.

Each run is given the start of a path, finishes it at random, and reports what it asked for. That
reveals the other branches at each new draw, which wait their turn, likeliest first. A priority is a
choice of rank among the priorities before it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from random import Random
from time import perf_counter
from typing import TypeAlias

from theorems.explore import Irreproducible, Law, Unfollowable
from theorems.oracle.subject import Observed, Ticket
from theorems.oracle.wire.connection import Late
from theorems.oracle.wire.protocol import BELOW, COIN, PRIORITIES, PRIORITY, Draw

Path: TypeAlias = tuple[Draw, ...]
"""Draws in which the value of a priority is its rank."""
Run: TypeAlias = Callable[[Sequence[Sequence[int]]], list[tuple[list[Draw], Hashable]]]
"""Runs the program once for each list of first draws; gives its draws and outcome each time."""

BATCH = 512
WIDEST = 2**12
NEGLIGIBLE = 1e-10
LONG = 40  # A path of more draws than this is taken for a sign of an open loop.
REPLAYED, STRIDE = 200, 13  # The first paths are all run again, and then one in so many.
FIRST_REPLAYS = 32


class Walk:
    def __init__(self, run: Run) -> None:
        self._run, self._rng = run, Random(0)
        self._arrivals = count(1)
        self._waiting: list[tuple[float, int, Path]] = [(-1.0, 0, ())]
        """A heap of starts of paths: minus the probability, a count to break ties, the start."""
        self._law: dict[Hashable, Fraction] = {}
        self._tickets: dict[Hashable, Ticket] = {}
        self._finished = self._longest = 0

    def observed(self, seconds: float) -> Observed:
        deadline = perf_counter() + seconds
        while self._waiting and not (self._finished and perf_counter() > deadline):
            if self._longest > LONG and -sum(x[0] for x in self._waiting) < NEGLIGIBLE:
                break
            size = min(BATCH, len(self._waiting), 1 + self._finished)
            starts = [heappop(self._waiting)[2] for _ in range(size)]
            confirmed = dict(self._law)
            try:
                runs = self._run([self._dealt(start) for start in starts])
                doubted = [self._record(*pair) for pair in zip(starts, runs, strict=True)]
                self._confirm([pair for pairs in doubted for pair in pairs])
            except Late:
                self._law = confirmed
                break
        return Observed(Law.of(self._law), self._tickets)

    def _record(self, start: Path, run: tuple[list[Draw], Hashable]) -> list[tuple[Path, Hashable]]:
        """Count a finished run and queue its branches. Gives it once for each replay due."""
        draws, outcome = run
        if (path := _ranked(draws)) is None:  # Two priorities tied, by a chance of 2^-31.
            heappush(self._waiting, (-1.0, next(self._arrivals), start))
            return []
        if path[: len(start)] != start:
            raise _unrepeatable(start)
        ways = total = 1
        for position, (draw, size) in enumerate(zip(path, _sizes(path), strict=True)):
            total *= size
            for other in _others(draw, size) if position >= len(start) else ():
                chance = ways * _ways(other) / total
                heappush(self._waiting, (-chance, next(self._arrivals), (*path[:position], other)))
            ways *= _ways(draw)
        self._law[outcome] = self._law.get(outcome, 0) + Fraction(ways, total)
        self._tickets.setdefault(outcome, Ticket(tuple(draw.value for draw in draws)))
        self._finished += 1
        self._longest = max(self._longest, len(path))
        return [(path, outcome)] * self._replays_due()

    def _replays_due(self) -> int:
        """The first paths get many, as a small program has few to be caught on."""
        if self._finished > REPLAYED and self._finished % STRIDE:
            return 0
        return 2 + FIRST_REPLAYS // self._finished**2

    def _confirm(self, finished: list[tuple[Path, Hashable]]) -> None:
        """Priorities are dealt far apart and close together in turn: only their order may count."""
        dealt = [self._dealt(path, close=bool(turn % 2)) for turn, (path, _) in enumerate(finished)]
        for (path, outcome), (draws, again) in zip(finished, self._run(dealt), strict=True):
            if again != outcome or _ranked(draws) != path:
                raise _unrepeatable(path)

    def _dealt(self, path: Path, close: bool = False) -> list[int]:
        """The numbers that take the program down `path`."""
        order: list[int] = []
        for position, draw in enumerate(path):
            if draw.kind == PRIORITY:
                order.insert(draw.value, position)
        values = [draw.value for draw in path]
        if order:
            first = self._rng.randrange(PRIORITIES - len(order))
            pool = range(first, first + len(order)) if close else range(PRIORITIES)
            priorities = sorted(self._rng.sample(pool, len(order)))
            for position, priority in zip(order, priorities, strict=True):
                values[position] = priority
        return values


def _ranked(draws: list[Draw]) -> Path | None:
    """The path that a run took, or None if two of its priorities tied."""
    path, priorities = [], []
    for draw in draws:
        if draw.kind == PRIORITY:
            if draw.value in priorities:
                return None
            priorities.append(draw.value)
            draw = draw._replace(value=sum(other < draw.value for other in priorities))
        path.append(draw)
    return tuple(path)


def _sizes(path: Path) -> Iterator[int]:
    """How many equally likely ways each draw can go."""
    ranks = count(1)
    for draw in path:
        yield draw.a if draw.kind == BELOW else draw.b if draw.kind == COIN else next(ranks)


def _ways(draw: Draw) -> int:
    """How many of those give this value."""
    return 1 if draw.kind != COIN else draw.a if draw.value else draw.b - draw.a


def _others(draw: Draw, size: int) -> list[Draw]:
    if draw.kind != COIN and size > WIDEST:
        raise Unfollowable(f"it asks for an integer below {size:,}; a coin or a priority is exact")
    values = range(2 if draw.kind == COIN else size)
    branches = (Draw(draw.kind, draw.a, draw.b, value) for value in values if value != draw.value)
    return [branch for branch in branches if _ways(branch)]


def _unrepeatable(path: Path) -> Irreproducible:
    ranks = any(draw.kind == PRIORITY for draw in path)
    return Irreproducible(
        "it does different things after the same draws: it has a generator of its own, or keeps"
        f" state between runs{', or uses more of its priorities than their order' * ranks}"
    )
