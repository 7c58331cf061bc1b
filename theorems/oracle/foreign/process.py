"""A command in any language, run under a memory cap so that nothing it starts outlives us."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Queue, SimpleQueue
from tempfile import mkdtemp
from threading import Thread
from typing import IO

LAST_WORDS = 2000
"""How many bytes of error output are kept."""


class Process:
    """Lines go to the command's standard input and come from its standard output.

    `command` and `directory` are as for `subprocess`; `folder` is a temporary directory that is
    removed with the process. With `aloud` the command has our own three streams instead.
    No call blocks on the command, other than `receive` and `wait`.
    """

    def __init__(
        self,
        command: Sequence[str],
        megabytes: int,
        *,
        environment: Mapping[str, str] | None = None,
        directory: str | None = None,
        folder: str | None = None,
        aloud: bool = False,
        longest_line: int = 2**28,
    ) -> None:
        self._folder = folder or mkdtemp(prefix="everyflip-")
        self._longest_line = longest_line
        self._errors = b""
        self._closed = False
        self._outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        self._incoming: Queue[bytes] = Queue(maxsize=64)  # a flood waits in the pipe
        watched, self._lifeline = os.pipe()
        if os.name == "posix":
            warden = [sys.executable, "-I", "-S", str(Path(__file__).with_name("warden.py"))]
            command = [*warden, str(watched), str(megabytes), self._folder, *command]
        stream = None if aloud else subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command,
                stdin=stream,
                stdout=stream,
                stderr=stream,
                env=environment,
                cwd=directory or self._folder,
                pass_fds=[watched] if os.name == "posix" else [],
                start_new_session=True,
            )
        except BaseException:
            os.close(self._lifeline)
            shutil.rmtree(self._folder, ignore_errors=True)
            raise
        finally:
            os.close(watched)
        _pump(self._write, self._process.stdin)
        _pump(self._read, self._process.stdout)
        self._listener = _pump(self._listen, self._process.stderr)

    def __enter__(self) -> Process:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def id(self) -> int:
        """That of the command, or of a process above it."""
        return self._process.pid

    def send(self, line: bytes) -> None:
        self._outgoing.put(line + b"\n")

    def receive(self, seconds: float) -> bytes:
        """The next line with its ending, or nothing at the end. `queue.Empty` after `seconds`."""
        return self._incoming.get(timeout=seconds)

    def wait(self, seconds: float | None = None) -> None:
        """Give the command time to end by itself."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def close(self) -> None:
        """End the command and all that it started."""
        if self._closed:
            return
        self._closed = True
        try:
            if os.name == "posix":
                with suppress(BrokenPipeError):
                    os.write(self._lifeline, b".")
            elif self._process.poll() is None:
                tree = ["taskkill", "/T", "/F", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True)
            self._process.wait()
        finally:
            os.close(self._lifeline)
            shutil.rmtree(self._folder, ignore_errors=True)
        self._outgoing.put(None)
        while not self._incoming.empty():
            self._incoming.get()
        if self._listener:
            self._listener.join(1)

    @property
    def ending(self) -> str:
        """How the closed command ended, and its last error output."""
        status = self._process.returncode
        how = f"exited with status {status}"
        if status < 0:
            how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"{how}\n{self.last_words}".rstrip()

    @property
    def last_words(self) -> str:
        return self._errors.decode(errors="replace").strip()

    def _write(self, stream: IO[bytes]) -> None:
        for line in iter(self._outgoing.get, None):
            stream.write(line)
            stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        while (line := stream.readline(self._longest_line)) and not self._closed:
            self._incoming.put(line)
        self._incoming.put(b"")

    def _listen(self, stream: IO[bytes]) -> None:
        while chunk := os.read(stream.fileno(), 2**16):
            self._errors = (self._errors + chunk)[-LAST_WORDS:]


def _pump(work: Callable[[IO[bytes]], None], stream: IO[bytes] | None) -> Thread | None:
    if stream is None:
        return None

    def run() -> None:
        with suppress(OSError), stream:
            work(stream)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread
