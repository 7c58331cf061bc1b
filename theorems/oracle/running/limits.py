"""A cap on time that a busy machine does not trip, and that a bare `except:` does not escape."""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from traceback import walk_stack
from types import FrameType
from typing import Any

TICK = 0.0025
GRACE = 4
"""The ticks for which code may tidy up after `TimeUp`, before it is forced out."""

# Inside `partial`, these are out of reach of the clocks that a subject is given.
now, _processor_time = partial(time.perf_counter), partial(time.thread_time)


class TimeUp(BaseException):
    """The time limit was reached. `except Exception` does not stop it."""


class Timer:
    """Charges for processor time or for ticks received, whichever is more.

    Sleeping code receives every tick. Code that waits for a processor misses them, and is spared.
    """

    def __init__(self, seconds: float, spare_debugger: bool) -> None:
        self.pointless: Callable[[], object] = lambda: False
        """Asked at each tick: if true, the time is up at once."""
        self._spare_debugger = spare_debugger
        self._outside = {frame for frame, _ in walk_stack(sys._getframe())}
        self._tracer, self._forcing = sys.gettrace(), False
        self._started = 0.0
        self.restart(seconds)

    def restart(self, seconds: float) -> None:
        """Allow so much time from now. It makes no system call, so every run can afford it."""
        self._ticks = self.overdue = 0
        self.spent = self._worked = 0.0
        self.seconds = seconds

    @property
    def was_idle(self) -> bool:
        """Whether most of the time spent was spent asleep."""
        return 2 * self._worked < self.spent

    def stop(self) -> None:
        self.seconds = inf
        if self._forcing:
            self._forcing = False
            sys.settrace(self._tracer)

    def tick(self, _: int, frame: FrameType | None) -> None:
        if self.seconds == inf or (self._spare_debugger and _debugging()):
            return
        if frame and frame.f_globals is globals():  # a limit is being set or lifted
            return
        if not self._ticks:
            self._started = _processor_time()
        self._worked = _processor_time() - self._started
        self.spent = max(self._ticks * TICK, self._worked)
        self._ticks += 1
        if self.spent < self.seconds and not self.pointless():
            return
        self.overdue += 1
        if self.overdue > GRACE and frame and not _ours(frame):
            self._forcing = True
            for caller, _line in walk_stack(frame):
                if caller in self._outside:
                    break
                if not _ours(caller):
                    self.trap(caller)
            raise TimeUp
        if self.overdue == 1:
            raise TimeUp

    def trap(self, frame: FrameType) -> None:
        """Make each further line of `frame` raise, and so each line of its handlers."""
        if self._forcing:
            sys.settrace(lambda *_: None)
            frame.f_trace = _Trap(self, frame)


class _Trap:
    """A trace function. Python drops one that raises, so it sets another as it is dropped."""

    def __init__(self, timer: Timer, frame: FrameType) -> None:
        self._renew = partial(timer.trap, frame)

    @staticmethod
    def __call__(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            raise TimeUp

    def __del__(self) -> None:
        self._renew()


def _ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__package__") in (__package__, "theorems.explore")


def _debugging() -> bool:
    monitoring = getattr(sys, "monitoring", None)
    return bool(sys.gettrace() or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID)))


def _unless_time_up(report: Callable[[Any], object], unraisable: Any) -> None:
    """A `TimeUp` that lands in a finalizer is lost. That is no news, since another follows."""
    if unraisable.exc_type is not TimeUp:
        report(unraisable)


@contextmanager
def time_limit(seconds: float, *, spare_debugger: bool = False) -> Iterator[Timer]:
    """Raise `TimeUp` in the block after `seconds`. A timer already set is put off until its end.

    It needs signals, so there is no limit on Windows or outside the main thread.
    """
    timer = Timer(seconds, spare_debugger)
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield timer
        return
    started = now()
    delay, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    handler = signal.signal(signal.SIGALRM, timer.tick)
    # Python swallows what is raised in a callback of the collector, such as Hypothesis leaves.
    callbacks, gc.callbacks[:] = gc.callbacks[:], []
    report = sys.unraisablehook
    try:
        sys.unraisablehook = partial(_unless_time_up, report)
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        yield timer
    finally:
        timer.stop()
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.callbacks[:0], sys.unraisablehook = callbacks, report
        signal.signal(signal.SIGALRM, signal.SIG_DFL if handler is None else handler)
        if delay:
            signal.setitimer(signal.ITIMER_REAL, max(delay - (now() - started), TICK), interval)
