"""The exact law of a subject on one input, with every precaution against a draw going unseen."""

import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from typing import Any

from theorems.errors import BadInput, CannotTell
from theorems.explore import Budget, Irreproducible, Law, Unfollowable
from theorems.explore.search import DEEP, Search
from theorems.explore.sources import Branching
from theorems.explore.trail import Abandoned
from theorems.explore.variables import Run
from theorems.oracle.running.clocks import FURTHEST
from theorems.oracle.running.dealer import FirstSeeds, Script, Source, Stream, dealer
from theorems.oracle.running.hangs import doomed
from theorems.oracle.running.hidden import Heap, erratic, kept_numbers
from theorems.oracle.running.limits import now
from theorems.oracle.running.patches import Function
from theorems.oracle.running.runner import Runner, runs_away
from theorems.oracle.subject import Failure, Observed, Ticket

BUDGET = Budget(sweep=sys.maxsize, search=sys.maxsize)  # time is the limit
NEGLIGIBLE = 1e-10
"""An open loop is left when so little is unresolved. It is less than the chance of a 32-bit tie."""
FEWEST_RUNS = 300
"""But not before so many runs, which finish a tree that is merely deep."""
FIRST_REPLAYS = 32
"""The k-th path is replayed so many times over k."""
WATCHED_PATHS, ROUNDS = 50, 8
"""If the subject reads the clock or keeps a number, so many paths are run so many times more."""
STRIDE = 7
"""Past the budget's `replays`, one path in so many is replayed, and each with a new outcome."""
SHORTEST_CAP = 0.005
A_CHOICE = 50e-6
"""The seconds that a walk gets for each choice, beyond the cap. It is many times what one takes."""
OVERTIME = 0.3
"""The seconds for which replays may go on past the deadline. Without them a path is unresolved."""

UNFINISHED = object()
OVERFLOW = Failure("raises", "RecursionError")


class Noticed(Unfollowable):
    """The subject does one thing with lazy draws and another with plain ones."""


class _Deadline(Exception):
    pass


class Exploration:
    """`copies` run the subject as loaded from different seeds; `code` is the first of them."""

    def __init__(
        self,
        runner: Runner,
        copies: Sequence[Function],
        code: object,
        data: Any,
        cap: float,
        deadline: float,
        lazy: bool,
    ) -> None:
        self._runner, self._copies, self._code, self._data = runner, copies, code, data
        self._cap, self._deadline, self._lazy = cap, deadline, lazy
        self._run, self._stream = Run(), Stream(0)
        self._heap = Heap(self._stream)
        self._turns, self._ends = cycle(copies), cycle((None, 0, 1, None))
        self._weights: Counter[tuple[Hashable, int]] = Counter()  # by outcome and denominator
        self._tickets: dict[Hashable, Ticket] = {}
        self._confirmed: dict[int, list[int | float]] = {}  # the draws of the first paths
        self._seeds: list[object] = []  # of the latest run with lazy draws
        self._first_seeds = FirstSeeds()
        self._finished = self._unfinished = self._hangs = 0
        self._slowest = 0.0

    def observed(self) -> Observed:
        dealer.elsewhere = False
        for watched in dealer.watched.values():
            watched.expected = watched.read()
        try:
            kept = kept_numbers(self._code)
            with suppress(_Deadline):
                self._search()
            if kept_numbers(self._code) != kept:
                self._watch_kept_numbers()
            for watched in dealer.watched.values():
                watched.check()
        finally:
            for watched in dealer.watched.values():
                watched.expected = None
        law = dict.fromkeys(self._tickets, Fraction(0))
        for (outcome, total), weight in self._weights.items():
            law[outcome] += Fraction(weight, total)
        return Observed(Law.of(law), self._tickets, self._first_seeds.seeding)

    def _search(self) -> None:
        run, unresolved = self._run, 1.0
        for _ in Search[None](run, BUDGET).trails([(None, 1)], 1):
            if (outcome := self._path()) is UNFINISHED:
                self._unfinished += 1
            else:
                _, _, weight, total, _ = run.forks[-1]
                self._weights[outcome, total] += weight
                unresolved -= weight / total
            runs = self._finished + self._unfinished
            if self._unfinished and unresolved < NEGLIGIBLE and runs > FEWEST_RUNS:
                return
            self._mind_the_time()

    def _mind_the_time(self, overtime: float = 0) -> None:
        if now() > self._deadline + overtime:
            raise _Deadline

    def _path(self) -> Any:
        """The confirmed outcome of the trail that is laid, or `UNFINISHED`."""
        run, laid = self._run, len(self._run.forks)
        outcome = self._follow(run, self._allowance())
        if outcome is UNFINISHED or _endless(outcome):
            outcome = self._investigate(outcome, laid)
            if outcome is UNFINISHED or _endless(outcome):
                return outcome
        if run.depth < len(run.forks):
            raise _unrepeatable()
        self._finished += 1
        self._first_seeds.note(self._seeds)
        early = self._finished <= BUDGET.replays
        suspect = run.hashed or dealer.read_clock or self._seeds or outcome not in self._tickets
        if early or suspect or not self._finished % STRIDE:
            # The first paths get many replays, as a small program has few to be caught on.
            few = ROUNDS if dealer.read_clock and self._finished <= WATCHED_PATHS else 1
            for _ in range(max(FIRST_REPLAYS // self._finished, few)):
                self._mind_the_time(OVERTIME)
                confirmed = self._confirm(outcome)
            return confirmed
        return outcome

    def _allowance(self) -> float:
        """The cap, which shrinks with each hang, though it stays far above every finished run."""
        if not self._hangs:
            return self._cap
        return min(self._cap, max(self._cap / 10 / self._hangs, 20 * self._slowest, SHORTEST_CAP))

    def _call(self, function: Function, source: Source, seconds: float, plain: bool) -> Any:
        jump, started = FURTHEST * self._stream.random(), now()
        outcome = self._runner.run(function, self._data, source, seconds, jump, plain)
        if dealer.elsewhere:
            raise Irreproducible("another thread draws while it runs")
        if (seconds := now() - started) > self._slowest and type(outcome) is not Failure:
            self._slowest = seconds
        return outcome

    def _hashed(self, data: Any) -> Hashable:
        outcome: Hashable = self._copies[0](data)
        hash(outcome)  # this pins the lazy numbers in it
        return outcome

    def _follow(self, run: Run, seconds: float) -> Any:
        """One run along the trail."""
        run.depth, run.draws, run.relations, run.interruption = 1, [], (), None
        run.hashed = False
        timer = self._runner.timer
        timer.pointless = lambda: run.interruption or dealer.refusal
        try:
            outcome = self._call(
                self._hashed, Branching(run, self._lazy, BUDGET.length), seconds, plain=False
            )
        except (BadInput, CannotTell) as error:
            if error is dealer.refusal or isinstance(error, Irreproducible):
                raise _plainly(error) from None
            outcome = type(error)  # if plain draws cause it too, their replay will raise it
        finally:
            timer.pointless = lambda: False
            run.number += 1
        self._seeds = dealer.seeds
        return _unless_interrupted(run, outcome)

    def _replay(self, draws: Sequence[int | float], function: Function) -> tuple[Any, bool]:
        """The outcome with plain numbers, and whether it drew and seeded as the lazy run did."""
        script = Script(draws)
        outcome = self._call(function, script, self._cap, plain=True)
        return outcome, script.kept_to and dealer.seeds == self._seeds

    def _confirm(self, outcome: Any) -> Any:
        """Replay the path with plain numbers, on each copy in turn."""
        draws, safe = self._run.witness(self._stream.random, next(self._ends))
        if self._finished <= 2:
            self._heap.shake()
        plain, faithful = self._replay(draws, next(self._turns))
        if faithful and plain == outcome:
            self._confirmed[min(self._finished, BUDGET.replays)] = draws
            if plain not in self._tickets:
                self._tickets[plain] = Ticket(draws=tuple(draws))
            return plain
        if safe:
            raise self._diagnosis(outcome, draws, (plain, faithful))
        # No float need take a path so narrow. It counts only if a wider one has the same outcome.
        return outcome if outcome in self._tickets else UNFINISHED

    def _watch_kept_numbers(self) -> None:
        """Make the same runs round after round, and see how the subject's own state moves."""
        count = 1 if now() > self._deadline else WATCHED_PATHS
        chosen = [*self._confirmed.values()][:: len(self._confirmed) // count + 1]
        history = []
        for _ in range(ROUNDS):
            for draws in chosen:
                self._replay(draws, self._copies[0])
            history.append(kept_numbers(self._code))
        if erratic(history):
            raise Irreproducible("it keeps a number that changes like a generator of its own")

    def _diagnosis(
        self, outcome: Any, draws: Sequence[int | float], replayed: tuple[Any, bool]
    ) -> Unfollowable:
        """Why a replay went another way. Laziness is to blame only if both ways are repeatable."""
        for _ in range(FIRST_REPLAYS):
            self._heap.shake()
            seeds = self._seeds
            if self._follow(self._run, self._cap) != outcome or self._seeds != seeds:
                return _unrepeatable()
            if self._replay(draws, self._copies[0]) != replayed:
                if len(self._copies) > 1 and self._replay(draws, self._copies[0])[0] == outcome:
                    return Irreproducible("it depends on draws made while it was loaded")
                return _unrepeatable()
            if now() > self._deadline:
                break
        return Noticed("it needs a draw as a plain number, which has too many values to try")

    def _investigate(self, outcome: Any, laid: int) -> Any:
        """A run was cut short. Find whether it would never end, and from which choice on."""
        run = self._run
        if outcome is UNFINISHED:
            # Most such runs are in a harmless loop, so until one is not, only the 1st, 2nd, 3rd,
            # 5th, 9th and so on are looked at.
            usual = len(run.forks) > run.reach and run.reach != DEEP
            if usual and not self._hangs and self._unfinished.bit_count() > 1:
                return UNFINISHED
        draws, _ = run.witness(self._stream.random, None)
        plain = self._call(self._copies[0], Script(draws), self._allowance(), plain=True)
        if not _endless(plain):
            if outcome is UNFINISHED:
                return UNFINISHED
            # Lazy draws are slower than plain ones, and take more of the stack.
            outcome = self._follow(run, max(self._deadline - now(), self._cap))
            return UNFINISHED if _endless(outcome) else outcome
        if not self._hangs:  # waiting for the first is not held against the search
            self._deadline += 2 * self._cap
        self._hangs += 1
        if outcome is UNFINISHED:
            depths = range(laid, min(len(run.forks), run.reach) + 1)
            ends = self._ends_well
            depth = next((d for d in depths if doomed(run, d, ends, self._stream)), None)
            if depth is None:
                return UNFINISHED
            del run.forks[depth:]
        self._tickets.setdefault(plain, Ticket(draws=tuple(draws)))
        return plain

    def _ends_well(self, walk: Run) -> bool:
        self._mind_the_time()
        outcome = self._follow(walk, self._allowance() + A_CHOICE * walk.reach)
        # A walk cut off by the clock is in a hang of its own, which is found in its turn.
        return outcome is not UNFINISHED and outcome != OVERFLOW


def _unless_interrupted(run: Run, outcome: object) -> object:
    if type(run.interruption) is Abandoned:
        return UNFINISHED
    if run.interruption:
        raise _plainly(run.interruption)
    return outcome


def _endless(outcome: object) -> bool:
    return type(outcome) is Failure and (runs_away(outcome) or outcome == OVERFLOW)


def _unrepeatable() -> Irreproducible:
    if dealer.read_clock:
        return Irreproducible("it depends on the clock")
    return Irreproducible(
        "it does different things after the same draws: it has a generator of its own, keeps "
        "state between runs, or depends on the addresses of objects"
    )


def _plainly(error: BaseException) -> BaseException:
    """The explorer's refusal, as a bare reason."""
    if "drew differently" in str(error):
        return _unrepeatable()
    return type(error)(str(error).removeprefix("cannot follow the function exactly: "))
