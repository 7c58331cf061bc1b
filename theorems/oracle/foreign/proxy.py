"""The parent's side: a subject that forwards to the child, and outlives whatever kills it."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import Empty
from shutil import which
from tempfile import mkdtemp
from typing import Any

import reference
import theorems
from theorems.errors import BadInput, CannotTell
from theorems.explore import Law, Unfollowable
from theorems.oracle.foreign.messages import ALOUD, MARK, Job, decode, encode
from theorems.oracle.foreign.process import Process
from theorems.oracle.foreign.pulse import Pulse
from theorems.oracle.foreign.stopwatch import POLL, Stopwatch
from theorems.oracle.foreign.target import Target
from theorems.oracle.subject import Adapt, Caps, Failure, Observed, Ticket

GRACE = 1.0
"""How long past its cap a run may go, before it is taken to be stuck where no signal reaches."""
MOST_RESTARTS = 4


class _Lost(Exception):
    """The child is dead or stuck: in a top-level `statement`, in a run, or elsewhere.

    In a sample, so many runs had `begun`, and the last had this `seed`.
    """

    def __init__(self, failure: Failure, statement: str | None, pulse: Pulse) -> None:
        self.failure, self.statement, self.in_a_run = failure, statement, pulse.is_in_a_run
        self.begun, self.seed = pulse.sample


class Foreign:
    """The `Subject` for `file.py:name` or `package.module:name`."""

    def __init__(
        self,
        target: str,
        adapt: Adapt,
        options: Mapping[str, str],
        caps: Caps,
        *,
        python: str | None = None,
    ) -> None:
        adapter = adapt.__module__, adapt.__qualname__
        self.job = Job(Target.parse(target), adapter, dict(options), caps, {})
        self.inferred: Mapping[str, str] = {}
        self.notes: tuple[str, ...] = ()
        self._python = _interpreter(python)
        self._open = ExitStack()
        self._child: tuple[Process, Pulse] | None = None

    def __enter__(self) -> Foreign:
        try:
            self._started()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def explore(self, data: Any, seconds: float) -> Observed:
        try:
            observed: Observed = self._ask("explore", data, seconds)
        except _Lost:
            raise Unfollowable("a run ends or freezes its whole process") from None
        return observed

    def sample(self, data: Any, runs: int, seed: int, patience: float = 1) -> Observed:
        try:
            observed: Observed = self._ask("sample", data, runs, seed, patience, patience=patience)
        except _Lost as lost:
            return self._salvaged(lost, data, seed, patience)
        return observed

    def rerun(self, data: Any, ticket: Ticket, patience: float = 1) -> Hashable:
        try:
            outcome: Hashable = self._ask("rerun", data, ticket, patience, patience=patience)
        except _Lost as lost:
            return lost.failure
        return outcome

    def rerun_aloud(self, data: Any, ticket: Ticket, patience: float, debug: bool) -> Hashable:
        """One run in a child of its own, which has the user's terminal."""
        sys.stdout.flush()
        errand = Path(mkdtemp(prefix="everyflip-"), ALOUD)
        errand.write_bytes(request := encode((self.job, data, ticket, patience, debug)))
        with self._launch(str(errand.parent), aloud=True) as process:
            process.wait()
            reply = errand.read_bytes()
        if reply == request:
            return Failure("dies", detail=f"it {process.ending}")
        outcome: Hashable = _opened(*decode(reply))
        return outcome

    def _salvaged(self, lost: _Lost, data: Any, seed: int, patience: float) -> Observed:
        """The sample up to the run that the child did not survive, if no new child does either."""
        ticket = Ticket(seed=lost.seed)
        outcome = self.rerun(data, ticket, patience)
        if outcome != lost.failure:
            raise CannotTell(f"its process was lost once, and not again: {lost.failure.detail}")
        if lost.begun <= 1:
            return Observed(Law({outcome: 1}), {outcome: ticket})
        before = self.sample(data, lost.begun - 1, seed, patience)
        if before.law.total < lost.begun - 1:
            return before
        counts = Counter(before.law.weights) + Counter([outcome])
        return Observed(Law(counts), {**before.tickets, outcome: ticket}, before.seeding)

    def _ask(self, method: str, *arguments: object, patience: float = 1) -> Any:
        process, pulse = self._started()
        pulse.begin_sample()
        process.send(encode((method, arguments)))
        result, self.notes = self._awaited(process, pulse, patience)
        return result

    def _started(self) -> tuple[Process, Pulse]:
        """The child. A statement that kills it as it loads is left out of the next one."""
        while self._child is None:
            folder = mkdtemp(prefix="everyflip-")
            pulse = self._open.enter_context(closing(Pulse(folder)))
            process = self._open.enter_context(self._launch(folder))
            process.send(encode(self.job))
            try:
                self.inferred, self.notes = self._awaited(process, pulse, 1)
                self._child = process, pulse
            except _Lost as lost:
                self.job = self._avoiding(lost)
        return self._child

    def _avoiding(self, lost: _Lost) -> Job:
        """The job for the next child, without what ended this one as it started."""
        if lost.statement is None and lost.in_a_run and self.job.probes:
            return replace(self.job, probes=False)
        if lost.statement is None or len(self.job.fatal) >= MOST_RESTARTS:
            raise BadInput(
                f"{self._python} cannot load {self.job.target.place}: {lost.failure.detail}"
            )
        return replace(self.job, fatal={**self.job.fatal, lost.statement: lost.failure.detail})

    def _awaited(self, process: Process, pulse: Pulse, patience: float) -> Any:
        """The next reply. There is no limit on the wait, as long as each run and statement ends."""
        statement, cap = None, self.job.caps.seconds * patience
        allowed, beats, watch = cap, pulse.beats, Stopwatch(cap + GRACE)
        while True:
            try:
                line = process.receive(POLL)
            except Empty:
                in_a_run = pulse.is_in_a_run  # Read first: if a new run begins, the watch restarts.
                if pulse.beats != beats:
                    beats, watch = pulse.beats, Stopwatch(allowed + GRACE)
                if statement or in_a_run:
                    watch.tick(pulse.process)
                if watch.is_up:
                    failure = Failure("runs away", detail=f"it is stuck after {allowed:g} s")
                    break
                continue
            if not line:
                process.close()
                failure = Failure("dies", detail=f"it {process.ending}")
                break
            if MARK in line:
                kind, content = decode(line)
                if kind != "loading":
                    return _opened(kind, content)
                statement, allowed = content or (None, cap)
                watch = Stopwatch(allowed + GRACE)
        lost = _Lost(failure, statement, pulse)
        self._stop()
        raise lost

    def _launch(self, folder: str, aloud: bool = False) -> Process:
        packages = [(x.__name__, str(Path(x.__path__[0]).parent)) for x in (reference, theorems)]
        start = str(Path(__file__).with_name("start.py"))
        command = [self._python, "-B", start, *(word for pair in packages for word in pair)]
        # One thread, since a pool of them for linear algebra would eat the cap on memory.
        settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
        settings |= {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}
        if not aloud:
            settings["PYTHONBREAKPOINT"] = "0"
        paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        settings["PYTHONPATH"] = os.pathsep.join(os.path.abspath(path) for path in paths if path)
        return Process(
            command,
            self.job.caps.megabytes,
            environment={**os.environ, **settings},
            folder=folder,
            aloud=aloud,
        )

    def _stop(self) -> None:
        self._child = None
        self._open.close()


def _opened(kind: str, content: Any) -> Any:
    """What the child returned. What it raised is raised here."""
    if kind == "error":
        raise content
    return content


def _interpreter(python: str | None) -> str:
    """A link is not followed, since it is its place that makes a virtual environment."""
    if python is None:
        return sys.executable
    place = os.path.expanduser(python)
    for candidate in (f"{place}/bin/python", f"{place}/Scripts/python", f"{place}/python", place):
        if found := which(candidate):
            return os.path.abspath(found)
    raise BadInput(f"{python} is not a Python interpreter or a virtual environment")
