"""One run of the subject: its draws dealt, its output caught, its failure made an outcome."""

import io
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, TextIO

from theorems.errors import BadInput, CannotTell
from theorems.oracle.running.dealer import Source, dealer
from theorems.oracle.running.libraries import is_library
from theorems.oracle.running.limits import Timer, TimeUp, time_limit
from theorems.oracle.subject import Failure

MOST_OUTPUT = 2**20
"""The bytes of a run's output that are kept."""


class _Sink(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = bytearray()
        self.echo: TextIO | None = None

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.kept) < MOST_OUTPUT:
            self.kept += data[:MOST_OUTPUT]
        if self.echo:
            print(bytes(data).decode(errors="replace"), end="", file=self.echo, flush=True)
        return len(data)

    def close(self) -> None:
        """The next run needs it too."""

    def fileno(self) -> int:
        return 2 if self.echo is None else self.echo.fileno()


class Runner:
    """Makes runs, inside `attending()`."""

    timer: Timer

    def __init__(self, loud: bool) -> None:
        self._loud, self._attending = loud, False
        self._output, self._errors = _Sink(), _Sink()
        streams: list[Any] = [io.BytesIO(), self._output, self._errors]
        self._streams = [
            io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)
            for stream in streams
        ]

    @contextmanager
    def attending(self) -> Iterator[None]:
        """Take over the standard streams and the timer, which is too slow to do for each run."""
        if self._attending:
            yield
            return
        before = sys.stdin, sys.stdout, sys.stderr
        try:
            self._attending = True
            sys.stdin, sys.stdout, sys.stderr = self._streams
            if self._loud:
                sys.stdin, self._output.echo, self._errors.echo = before
            with time_limit(inf, spare_debugger=self._loud) as self.timer:
                yield
        finally:
            self._attending = False
            sys.stdin, sys.stdout, sys.stderr = before

    def printed(self) -> str:
        return self._output.kept.decode(errors="replace")

    def run(
        self,
        function: Callable[[Any], Any],
        data: Any,
        source: Source,
        seconds: float,
        jump: float = 0,
        describe: bool = True,
    ) -> Any:
        """`function(data)`, or a `Failure`.

        Only with `describe` does a failure get its message, since printing a lazy draw pins it.
        """
        timer = self.timer
        self._output.kept.clear()
        dealer.begin(source, jump)
        try:
            try:
                timer.restart(seconds)
                outcome = function(data)
            finally:
                timer.seconds = inf  # before any call, at which a signal could be handled
                timer.stop()
                dealer.end()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(error, BadInput | CannotTell) and not dealer.refusal:
                raise
            if self._loud:
                traceback.print_exception(error)
            outcome = _failure(error, seconds, timer.was_idle, describe)
        if dealer.refusal:
            raise dealer.refusal
        if timer.overdue and not runs_away(outcome):  # it caught `TimeUp`, and went on
            return _failure(TimeUp(), seconds, timer.was_idle, describe)
        return outcome


def runs_away(outcome: object) -> bool:
    return type(outcome) is Failure and outcome.kind == "runs away"


def _failure(error: BaseException, seconds: float, idle: bool, describe: bool) -> Failure:
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__) if describe else ():
        if not is_library(file := frame.f_code.co_filename):
            place = f" ({os.path.basename(file)}, line {line})"
    if isinstance(error, TimeUp):
        return Failure("runs away", detail=f"still running after {seconds:.3g} s{place}", idle=idle)
    if isinstance(error, MemoryError):
        return Failure("runs away", detail=f"out of memory{place}")
    message = traceback.format_exception_only(error)[0].partition(": ")[2] if describe else ""
    return Failure("raises", type(error).__name__, (message.strip()[:300] + place).strip())
