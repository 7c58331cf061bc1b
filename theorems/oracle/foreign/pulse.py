"""What the parent can learn of a child that is stuck or dead, and so cannot answer."""

import mmap
import os
from pathlib import Path

_BEATS, _BEGUN, _SEED, _PROCESS = _SLOTS = range(4)


class Pulse:
    """A few numbers in memory that parent and child share, through a file in `folder`."""

    def __init__(self, folder: str) -> None:
        size = 8 * len(_SLOTS)
        with open(Path(folder, "pulse"), "a+b") as file:
            file.truncate(size)
            self._memory = mmap.mmap(file.fileno(), size)
        self._numbers = memoryview(self._memory).cast("Q")

    def close(self) -> None:
        self._numbers.release()
        self._memory.close()

    def sign(self) -> None:
        """Record the calling process as the one to watch."""
        self._numbers[_PROCESS] = os.getpid()

    @property
    def process(self) -> int:
        return self._numbers[_PROCESS]

    def beat(self) -> None:
        """Mark the start or the end of a run."""
        self._numbers[_BEATS] += 1

    @property
    def beats(self) -> int:
        return self._numbers[_BEATS]

    @property
    def is_in_a_run(self) -> bool:
        return self.beats % 2 == 1

    def begin_sample(self) -> None:
        self._numbers[_BEGUN] = self._numbers[_SEED] = 0

    def note_seed(self, seed: int) -> None:
        self._numbers[_BEGUN] += 1
        self._numbers[_SEED] = seed % 2**64

    @property
    def sample(self) -> tuple[int, int]:
        """How many runs of the current sample have begun, and the seed of the last."""
        return self._numbers[_BEGUN], self._numbers[_SEED]
