"""A subject that runs in this process."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any, Self, TypeVar

from theorems.errors import CannotTell
from theorems.explore import Irreproducible, Law
from theorems.oracle.running.clocks import FURTHEST
from theorems.oracle.running.dealer import FirstSeeds, Script, Stream, dealer
from theorems.oracle.running.exploration import Exploration, Noticed
from theorems.oracle.running.hidden import Numbers, kept_numbers
from theorems.oracle.running.interception import intercepting
from theorems.oracle.running.libraries import is_library
from theorems.oracle.running.limits import now
from theorems.oracle.running.patches import Function
from theorems.oracle.running.runner import Runner
from theorems.oracle.subject import MORE_TIME, Adapt, Adapter, Caps, Failure, Observed, Ticket

Value = TypeVar("Value")

COPIES = 24
"""A subject that draws as it loads is loaded so many times, to see whether those draws matter."""
FEWEST_COPIES = 3
COPYING_SECONDS = 1.5
RELOADING_SECONDS = 5.0
"""A sample that needs a fresh load for each run ends after so long."""

_SEEDS_AS_IT_LOADS = "It sets a seed as it loads; later draws are taken as random."


class Trials:
    """The `Subject` for what `load()` returns. It is also its adapter's `Harness`.

    With `loud`, for a replay under a debugger, the standard streams stay the user's.
    """

    def __init__(
        self,
        load: Callable[[], object],
        adapt: Adapt,
        options: Mapping[str, str],
        caps: Caps,
        *,
        loud: bool = False,
    ) -> None:
        self._load, self._adapt, self._options, self._caps = load, adapt, options, caps
        self._runner = Runner(loud)
        self._stream = Stream(0)
        self._attempts, self._probing = 0, 0.0
        self._notes: list[str] = []
        self._copies: list[Function] = []
        self._own_modules: list[str] = []
        self._loading_matters = False

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(intercepting())
            with self._runner.attending():
                known = set(sys.modules)
                self._code = self._loaded(0)
                self._loading_varies = dealer.drew or dealer.read_clock
                if dealer.seeded_by_user:
                    self._notes.append(_SEEDS_AS_IT_LOADS)
                home = getattr(self._code, "__module__", None)
                self._own_modules = [
                    name
                    for name in sys.modules.keys() - known
                    if name == home or _is_users(sys.modules[name])
                ]
                self._adapter = self._adapted(self._code)
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    @property
    def inferred(self) -> Mapping[str, str]:
        return self._adapter.inferred

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._notes))

    def attempt(self, run: Callable[[], Value]) -> Value | Failure:
        if self._probing > self._caps.probing:
            raise CannotTell(f"it hangs, or is too slow, to find out how to call it. {MORE_TIME}")
        self._attempts += 1
        with self._runner.attending():
            outcome: Value | Failure = self._runner.run(
                lambda _: run(), None, Stream(self._attempts), self._caps.seconds
            )
            self._probing += self._runner.timer.spent
        return outcome

    def printed(self) -> str:
        return self._runner.printed()

    def explore(self, data: Any, seconds: float) -> Observed:
        with self._runner.attending():
            copies = self._loaded_copies()
            if self._loading_matters:
                raise Irreproducible("it depends on draws made while it was loaded")
            exploration = partial(
                Exploration, self._runner, copies, self._code, data, self._caps.seconds
            )
            deadline = now() + seconds
            try:
                return exploration(deadline, lazy=True).observed()
            except Noticed:
                return exploration(deadline, lazy=False).observed()

    def sample(self, data: Any, runs: int, seed: int, patience: float = 1) -> Observed:
        counts: Counter[Hashable] = Counter()
        tickets: dict[Hashable, Ticket] = {}
        cap, first = self._caps.seconds * patience, Stream(seed).getrandbits(52)
        seeds, read_clock = FirstSeeds(), False
        with self._runner.attending():
            reload = self._depends_on_loading(data, cap, runs)
            deadline = now() + RELOADING_SECONDS * patience
            # A run starts with a load if its seed is odd, so that the seed alone repeats it.
            for ticket in range(2 * first + reload, 2 * (first + runs), 2):
                outcome = self._seeded(data, ticket, cap)
                counts[outcome] += 1
                if len(counts) > len(tickets):
                    tickets[outcome] = Ticket(seed=ticket)
                read_clock |= dealer.read_clock
                seeds.note(dealer.seeds)
                if self._ends_a_sample(outcome) or (reload and now() > deadline):
                    break
            seeding = seeds.seeding
            if read_clock and type(outcome) is not Failure and self._follows_clock(data, cap):
                seeding = "clock"
        return Observed(Law(counts), tickets, seeding)

    def rerun(self, data: Any, ticket: Ticket, patience: float = 1) -> Hashable:
        cap = self._caps.seconds * patience
        with self._runner.attending():
            if ticket.draws is None:
                return self._seeded(data, ticket.seed or 0, cap)
            outcome: Hashable = self._runner.run(self._adapter.run, data, Script(ticket.draws), cap)
        return outcome

    def _ends_a_sample(self, outcome: Hashable) -> bool:
        if type(outcome) is not Failure:
            return False
        return outcome.kind != "raises" or not self._adapter.may_raise

    def _seeded(self, data: Any, seed: int, cap: float) -> Hashable:
        adapter = self._adapted(self._loaded(seed)) if seed % 2 else self._adapter
        self._stream.seed(seed)
        outcome: Hashable = self._runner.run(adapter.run, data, self._stream, cap)
        return outcome

    def _loaded(self, seed: int) -> object:
        """The code, loaded afresh with the user's modules that it imports."""
        for name in self._own_modules:
            sys.modules.pop(name, None)
        stream = Stream(seed << 64)  # not the stream of the run with that seed
        dealer.begin(stream, FURTHEST * stream.random() if seed else 0)
        try:
            return self._load()
        finally:
            dealer.end()

    def _adapted(self, code: object) -> Adapter:
        self._attempts, self._probing = 0, 0.0
        return self._adapt(code, self._options, self)

    def _loaded_copies(self) -> list[Function]:
        """The subject, and if it draws or reads the clock as it loads, others from other seeds."""
        if not self._copies:
            copies: list[Function] = [self._adapter.run]
            deadline = now() + COPYING_SECONDS
            kept: list[Numbers] = []
            while self._loading_varies and len(copies) < COPIES:
                if now() > deadline and len(copies) >= FEWEST_COPIES:
                    # Too few to show in the outcomes, so any trace of the draws counts.
                    self._loading_matters = any(numbers != kept[0] for numbers in kept)
                    break
                kept.append(kept_numbers(code := self._loaded(len(copies))))
                copies.append(self._adapted(code).run)
            self._copies = copies
        return self._copies

    def _depends_on_loading(self, data: Any, cap: float, runs: int) -> bool:
        """Whether the same run goes differently on code loaded from other seeds."""
        if not self._loading_varies:
            return False
        count = min(max(runs // 8, FEWEST_COPIES), COPIES)  # few runs are long ones, and tell more
        used = ((copy, 0.0) for copy in self._loaded_copies()[:count])
        fresh = ((self._adapted(self._loaded(seed)).run, 0.0) for seed in range(1, COPIES))
        # Used copies are at hand, but may differ only by what earlier runs left in them.
        if self._vary(used, data, cap) and self._vary(fresh, data, cap):
            self._notes.append("It draws as it loads, so it was loaded afresh for each run.")
            return True
        return False

    def _follows_clock(self, data: Any, cap: float) -> bool:
        times = Stream(0)
        runs = ((self._adapter.run, FURTHEST * times.random()) for _ in range(COPIES))
        return self._vary(runs, data, cap)

    def _vary(self, runs: Iterable[tuple[Function, float]], data: Any, cap: float) -> bool:
        """Whether these functions, each with its jump of the clock, differ on the same draws."""
        results: list[object] = []
        deadline = now() + COPYING_SECONDS
        for function, jump in runs:
            results.append((self._runner.run(function, data, Stream(0), cap, jump), dealer.seeds))
            if results[-1] != results[0]:
                return True
            if now() > deadline and len(results) > 1:
                break
        return False


def _is_users(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    return file.endswith(".py") and not is_library(file)
