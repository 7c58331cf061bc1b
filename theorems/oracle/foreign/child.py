"""The child process: it loads the user's code, and does with it what the parent asks."""

import os
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import FrameType
from typing import Any

from theorems.errors import BadInput, CannotTell
from theorems.oracle.foreign.loader import Announce, Loader
from theorems.oracle.foreign.messages import ALOUD, Job, decode, encode
from theorems.oracle.foreign.pulse import Pulse
from theorems.oracle.foreign.skips import doubts, excuse
from theorems.oracle.foreign.target import Method
from theorems.oracle.running import Trials
from theorems.oracle.subject import Adapt, Adapter, Failure, Harness, Observed, Ticket


class _Trials(Trials):
    """Each seed is noted in the pulse, in case its run kills the process."""

    pulse: Pulse

    def _seeded(self, data: Any, seed: int, cap: float) -> Hashable:
        self.pulse.note_seed(seed)
        return super()._seeded(data, seed, cap)


class _Servant:
    """Holds the loaded code. If `loud`, its runs have the terminal; `debug` stops them in pdb."""

    def __init__(
        self, job: Job, announce: Announce, loud: bool = False, debug: bool = False
    ) -> None:
        module, name = job.adapt
        self._adapt = attrgetter(name)(import_module(module))  # before any file can hide a module
        self._probes, self._debug = job.probes, debug
        self._pulse = Pulse(os.getcwd())
        self._pulse.sign()
        self._loader = Loader(job.target, job.caps.seconds, job.fatal, announce)
        self._doubts: list[str] = []
        load: Callable[[], object] = self._loader.load
        adapt: Adapt = self._adapted
        if loud:
            load, adapt = _unattended()(load), _unattended()(adapt)
        self.trials = _Trials(load, adapt, job.options, job.caps, loud=loud)
        self.trials.pulse = self._pulse

    @property
    def notes(self) -> tuple[str, ...]:
        skips = list(self._loader.skips.values())
        more = [f"{len(skips) - 2} more statements were skipped"] if len(skips) > 3 else []
        shown = map(str, skips[:2] if more else skips)
        renamed = self._loader.importer.notes.values()
        return *self._doubts, *shown, *more, *renamed, *self.trials.notes

    def answer(self, method: str, arguments: tuple[Any, ...]) -> Any:
        """A failure that comes of how the file was loaded is never held against the code."""
        result = getattr(self.trials, method)(*arguments)
        for outcome in result.law if isinstance(result, Observed) else [result]:
            if isinstance(outcome, Failure):
                if why := excuse(outcome, self._loader.omitted):
                    raise CannotTell(why)
                if self._doubts:
                    said = f"{outcome.name} {outcome.detail}".strip()
                    raise CannotTell(f"a run fails ({said}), but {self._doubts[0]}")
        return result

    def _adapted(self, code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        self._doubts = list(doubts(code, self._loader.omitted, self._loader.importer.modules))
        run = partial(self._run, code) if self._probes else lambda attempt: Failure("dies")
        adapter: Adapter = self._adapt(code, options, _Watched(harness, run))
        function = partial(self._debugged, adapter.run) if self._debug else adapter.run
        return replace(adapter, run=partial(self._run, code, function))

    def _debugged(self, run: Callable[[Any], Hashable], data: Any) -> Hashable:
        _stop_on_entering(self._loader.importer.modules)
        try:
            return run(data)
        finally:
            sys.settrace(None)

    def _run(self, code: object, function: Callable[..., Any], *arguments: Any) -> Any:
        if type(code) is Method:
            code.instance = None
        self._pulse.beat()
        try:
            return function(*arguments)
        finally:
            self._pulse.beat()


class _Watched:
    """A harness whose attempts also show in the pulse."""

    def __init__(self, harness: Harness, run: Callable[[Callable[[], Any]], Any]) -> None:
        self._harness, self._run = harness, run

    def attempt(self, run: Callable[[], Any]) -> Any:
        return self._harness.attempt(partial(self._run, run))

    def printed(self) -> str:
        return self._harness.printed()


def serve() -> None:
    if (errand := Path(ALOUD).absolute()).exists():
        errand.write_bytes(encode(_reply(partial(_aloud, *decode(errand.read_bytes())))))
        sys.stdout.flush()
        return
    # The channel moves to descriptors of its own, out of reach of prints and prompts.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        process = os.getpid()

        def say(message: tuple[str, Any]) -> None:
            if os.getpid() != process:  # the code forked, and its copy must not answer too
                os._exit(0)
            replies.write(b"\n" + encode(message) + b"\n")
            replies.flush()

        def answered(request: bytes) -> tuple[object, tuple[str, ...]]:
            return servant.answer(*decode(request)), servant.notes

        servant = _Servant(decode(requests.readline()), lambda step: say(("loading", step)))
        say(_reply(lambda: (servant.trials.__enter__().inferred, servant.notes)))
        for line in requests:
            say(_reply(partial(answered, line)))


def _reply(work: Callable[[], object]) -> tuple[str, object]:
    try:
        return "done", work()
    except (BadInput, CannotTell) as error:
        return "error", type(error)(str(error))
    except Exception:
        return "error", CannotTell(f"everyflip itself failed:\n{traceback.format_exc(limit=-3)}")


def _aloud(job: Job, data: Any, ticket: Ticket, patience: float, debug: bool) -> Hashable:
    servant = _Servant(job, lambda step: None, loud=True, debug=debug)
    with servant.trials:
        outcome: Hashable = servant.answer("rerun", (data, ticket, patience))
    return outcome


@contextmanager
def _unattended() -> Iterator[None]:
    """Keep a demo at top level, and the adapter's trial runs, off the user's terminal."""
    saved, hook = [os.dup(stream) for stream in range(3)], sys.breakpointhook
    with open(os.devnull, "r+b") as nothing:
        for stream in range(3):
            os.dup2(nothing.fileno(), stream)
    sys.breakpointhook = lambda *_, **__: None
    try:
        yield
    finally:
        sys.breakpointhook = hook
        for stream, copy in enumerate(saved):
            os.dup2(copy, stream)
            os.close(copy)


def _stop_on_entering(modules: set[str]) -> None:
    import pdb

    debugger = pdb.Pdb()

    def wait(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals.get("__name__") not in modules:
            return None
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(wait)
