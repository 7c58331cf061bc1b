"""A program in any language, as a subject."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from random import Random
from time import perf_counter, sleep
from typing import Any

from theorems.errors import BadInput, CannotTell, unknown
from theorems.explore import Law, Unfollowable
from theorems.oracle.adapters.calls import choices
from theorems.oracle.problems import find
from theorems.oracle.subject import MORE_TIME, Caps, Failure, Observed, Seeding, Ticket
from theorems.oracle.wire.connection import Connection, Late
from theorems.oracle.wire.formats import CHOICES, FORMATS
from theorems.oracle.wire.protocol import Draw, Reply, Request
from theorems.oracle.wire.walk import BATCH, Walk

PROBES = 24
NEXT_SECOND = 1.05
OVERTIME = 1.0  # Seconds in which to finish the batch that an exploration has begun.
_AT_START = {
    "constant": "It gives the same sequence each time it starts: its seed is fixed.",
    "clock": "Copies that start in the same second give the same sequence: it has a clock seed.",
}


class Program:
    def __init__(
        self, command: Sequence[str], name: str, options: Mapping[str, str], caps: Caps
    ) -> None:
        self._format = FORMATS[name]
        for option in options.keys() - {"convention", *self._format.options}:
            raise unknown("option for programs named", option, self._format.options)
        for option, allowed in CHOICES.items():
            choices(options, option, allowed)
        self._settings = {**self._format.settings, **self._format.options, **options}
        self._problem = find(name)(self._settings)
        self._connect = partial(Connection, command, caps)
        self._connection = self._connect()
        self._seeds, self._caps = count(1), caps
        self._asks = False
        self._seeding: Seeding | None = None
        self.notes: tuple[str, ...] = ()
        self.last_line = ""
        """What the latest `rerun` sent."""

    def __enter__(self) -> Program:
        with ExitStack() as stack:
            stack.callback(self._connection.close)
            self._connection.start()
            try:
                self._probe(perf_counter() + self._caps.probing)
            except Late:
                raise CannotTell(f"it is too slow to find out how it draws. {MORE_TIME}") from None
            stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    @property
    def inferred(self) -> Mapping[str, str]:
        return {"draws": "ours" if self._asks else "none of ours", **self._settings}

    def explore(self, data: Any, seconds: float) -> Observed:
        if self._format.draws != "none" and not self._asks:
            raise Unfollowable("it asks for no draws, so any that it makes are its own")
        deadline = perf_counter() + seconds + OVERTIME
        return Walk(partial(self._finished_runs, data, deadline)).observed(seconds)

    def sample(self, data: Any, runs: int, seed: int, patience: float = 1) -> Observed:
        input, rng = self._format.encode(data), Random(seed)
        counts: Counter[Hashable] = Counter()
        tickets: dict[Hashable, Ticket] = {}
        outcome: Hashable = None
        while counts.total() < runs and not isinstance(outcome, Failure):
            batch = min(BATCH, runs - counts.total())
            requests = [Request(rng.getrandbits(31), input) for _ in range(batch)]
            replies = self._connection.ask(requests, patience)
            for request, reply in zip(requests, replies, strict=False):
                counts[outcome := self._outcome(data, reply)] += 1
                tickets.setdefault(outcome, Ticket(seed=request.seed))
                if isinstance(outcome, Failure):
                    break
        return Observed(Law(counts), tickets, self._seeding)

    def rerun(self, data: Any, ticket: Ticket, patience: float = 1) -> Hashable:
        draws = [int(draw) for draw in ticket.draws or () if draw >= 0 and draw == int(draw)]
        if len(draws) != len(ticket.draws or ()):
            raise BadInput("a program's draws are whole numbers, 0 or more")
        request = Request(ticket.seed or 0, self._format.encode(data), draws)
        self.last_line = request.line().decode()
        return self._outcome(data, self._connection.ask([request], patience)[0])

    def _finished_runs(
        self, data: Any, deadline: float, dealt: Sequence[Sequence[int]]
    ) -> list[tuple[list[Draw], Hashable]]:
        input = self._format.encode(data)
        runs = []
        requests = [Request(next(self._seeds), input, x) for x in dealt]
        for reply in self._connection.ask(requests, deadline=deadline):
            if isinstance(reply, Failure):
                raise Unfollowable("a run ended without a reply, so its draws are not known")
            draws = reply.draws
            if not all(draw.is_possible for draw in draws):
                raise Unfollowable("it reports a draw that cannot be")
            runs.append((draws, self._outcome(data, reply)))
        return runs

    def _outcome(self, data: Any, reply: Reply | Failure) -> Hashable:
        if isinstance(reply, Failure):
            return reply
        if reply.output is None:
            return Failure("raises", "an exception", self._connection.last_words[-300:])
        try:
            return self._format.decode(data, reply.output)
        except ValueError:
            shown = " ".join(map(str, reply.output[:20]))
            return Failure(
                "babbles", detail=f"it answers {shown!r}; it should give {self._format.output}"
            )

    def _probe(self, deadline: float) -> None:
        """Find whether the program asks for draws and, if it does not, how it seeds its own."""
        input = self._format.encode(list(self._problem.inputs())[-1].data)
        requests = [Request(seed, input) for seed in range(PROBES)]
        started = perf_counter()
        first = self._connection.ask(requests, deadline=deadline)
        self._asks = any(isinstance(reply, Failure) or reply.reported for reply in first)
        # Up to five more copies are started to see its seeding, and they are no quicker.
        has_time = 8 * (perf_counter() - started) <= deadline - started
        if self._format.draws == "needed" and not self._asks and has_time:
            self._find_seeding(requests)

    def _find_seeding(self, requests: list[Request]) -> None:
        """Compare copies of the program that start together, and a second apart."""
        # The clock may tick between two copies, but hardly twice running.
        together = self._if_copies_agree(requests) or self._if_copies_agree(requests)
        if together is None:
            return
        sleep(NEXT_SECOND)
        seeding: Seeding = "constant" if self._from_a_new_copy(requests) == together else "clock"
        if all(reply == together[0] for reply in together):
            self._seeding = seeding
        else:
            self.notes = (_AT_START[seeding],)

    def _if_copies_agree(self, requests: list[Request]) -> list[Reply | Failure] | None:
        replies = self._from_a_new_copy(requests)
        return replies if replies == self._from_a_new_copy(requests) else None

    def _from_a_new_copy(self, requests: list[Request]) -> list[Reply | Failure]:
        with closing(self._connect()) as copy:
            return copy.ask(requests)
