"""One long-lived program, asked in batches. Whatever it does wrong becomes an outcome."""

import os
from collections.abc import Iterator, Sequence
from math import inf
from queue import Empty
from shutil import which
from time import perf_counter

from theorems.errors import BadInput, CannotTell
from theorems.oracle.foreign.process import Process
from theorems.oracle.foreign.stopwatch import POLL, Stopwatch
from theorems.oracle.subject import Caps, Failure
from theorems.oracle.wire.protocol import VERSION, Reply, Request

STARTING_SECONDS = 6
GRACE = 1  # for a compiler that works just in time
LONGEST_REPLY = 2**25


class Late(Exception):
    """The replies were coming, but too slowly to be waited for."""


class Connection:
    """Starts the program when it is first needed, and again after each failure."""

    def __init__(self, command: Sequence[str], caps: Caps) -> None:
        if not which(command[0]):
            hint = "; for a file here, write ./ before it" if os.path.exists(command[0]) else ""
            raise BadInput(f"cannot run {command[0]}: no such program{hint}")
        self._command, self._caps = command, caps
        self._process: Process | None = None

    def close(self) -> str:
        """End the program. Gives its last error output."""
        process, self._process = self._process, None
        if process is None:
            return ""
        process.close()
        return process.last_words

    @property
    def last_words(self) -> str:
        return self._process.last_words if self._process else ""

    def ask(
        self, requests: Sequence[Request], patience: float = 1, deadline: float = inf
    ) -> list[Reply | Failure]:
        """A reply to each request, or else the replies up to a failure, and that."""
        process = self.start()
        if requests:
            process.send(b"\n".join(request.line() for request in requests))
        replies: list[Reply | Failure] = []
        for reply in self._replies(process, requests, self._caps.seconds * patience + GRACE):
            replies.append(reply)
            if perf_counter() > deadline and not isinstance(reply, Failure):
                self.close()
                raise Late
        return replies

    def start(self) -> Process:
        if self._process:
            return self._process
        # Java sizes its heap by the machine, and would then crash into our cap.
        heap = {"JDK_JAVA_OPTIONS": f"-Xmx{self._caps.megabytes // 2}m -XX:+UseSerialGC"}
        self._process = process = Process(
            self._command,
            self._caps.megabytes,
            environment=heap | dict(os.environ),
            directory=os.getcwd(),
            longest_line=LONGEST_REPLY,
        )
        greeting = self._line(process, STARTING_SECONDS * max(1, self._caps.seconds))
        if isinstance(greeting, bytes) and greeting.strip() == str(VERSION).encode():
            return process
        failure = greeting if isinstance(greeting, Failure) else self._nonsense(greeting)
        raise CannotTell(
            f"the program must begin by printing {VERSION}, the version of the protocol, as the"
            f" drivers do; but {failure.detail}"
        )

    def _replies(
        self, process: Process, requests: Sequence[Request], seconds: float
    ) -> Iterator[Reply | Failure]:
        for request in requests:
            line = self._line(process, seconds)
            if isinstance(line, Failure):
                yield line
                return
            try:
                yield Reply.read(line, request)
            except ValueError:
                yield self._nonsense(line)
                return

    def _line(self, process: Process, seconds: float) -> bytes | Failure:
        watch = Stopwatch(seconds)
        while not watch.is_up:
            try:
                return self._whole(process, process.receive(POLL))
            except Empty:
                watch.tick(process.id)
        detail = self._after(f"it is silent after {seconds:g} s")
        return Failure("runs away", detail=detail, idle=watch.slept > watch.worked)

    def _whole(self, process: Process, line: bytes) -> bytes | Failure:
        if len(line) >= LONGEST_REPLY:
            return Failure("babbles", detail=self._after("it floods its output"))
        if not line:
            process.wait(1)
            self.close()
            return Failure("dies", detail=f"it {process.ending}")
        return line

    def _nonsense(self, line: bytes) -> Failure:
        shown = line[:60].decode(errors="replace").strip()
        return Failure("babbles", detail=self._after(f"it prints {shown!r}"))

    def _after(self, deed: str) -> str:
        last_words = self.close()
        return f"{deed}; its last error output: {last_words}" if last_words else deed
