"""Time a silent process from outside, without blaming it for a busy machine."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from theorems.errors import CannotTell
from theorems.oracle.subject import MORE_TIME

POLL = 0.05
LONGEST_HOLD = 20
"""A process may be held up for so many times its allowance."""

_HELD_UP = b"RDTt"  # In line for a processor, waiting for the disk, or stopped.
_STATE, _PARENT, _WORK = 0, 1, slice(11, 15)  # Fields of /proc/ID/stat, after the name.


class Stopwatch:
    """The time in which a process and its descendants work, or are all asleep.

    Call `tick` once every `POLL`. Where the system does not say, all time counts as sleep.
    """

    def __init__(self, allowed: float) -> None:
        self.worked = self.slept = 0.0
        self._allowed, self._waited = allowed, 0.0
        self._total_work: float | None = None

    @property
    def is_up(self) -> bool:
        return self.worked + self.slept > self._allowed

    def tick(self, process: int) -> None:
        family = dict(_family(process))
        work = sum(_work(fields) for fields in family.values())
        threads = (x for member in family for x in _statuses(f"/proc/{member}/task").values())
        if not any(fields[_STATE] in _HELD_UP for fields in threads):
            self.slept += POLL
        elif self._total_work is not None:
            self.worked += min(POLL, max(0, work - self._total_work))
        self._total_work = work
        self._waited += POLL
        if self._waited > LONGEST_HOLD * self._allowed:
            raise CannotTell(
                f"a run hardly got a processor in {self._waited:.0f} s: the machine is too busy,"
                f" or the process was stopped. {MORE_TIME}"
            )


def _work(fields: list[bytes]) -> float:
    """The processor time of a process, with that of its children that have ended."""
    return sum(map(int, fields[_WORK])) / os.sysconf("SC_CLK_TCK")


def _family(process: int) -> Iterator[tuple[int, list[bytes]]]:
    everyone = _statuses("/proc")
    children = defaultdict(list)
    for child, fields in everyone.items():
        children[int(fields[_PARENT])].append(child)
    members = [process] if process in everyone else []
    while members:
        member = members.pop()
        yield member, everyone[member]
        members += children.pop(member, [])


def _statuses(folder: str) -> dict[int, list[bytes]]:
    """The fields of each process or thread in a folder of /proc. Any may end as it is read."""
    found = {}
    with suppress(OSError):
        for name in filter(str.isdigit, os.listdir(folder)):
            with suppress(OSError):
                if fields := Path(folder, name, "stat").read_bytes().rpartition(b")")[2].split():
                    found[int(name)] = fields
    return found
