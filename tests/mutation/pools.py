"""The whole test suite against many mutants at once, since one run of it takes minutes.

Mutants of different lines go into the source together. If tests then fail, the pool is halved
until each failure is traced to one mutant, or is seen to need several. Two mutants may hide each
other, which can only leave one among the survivors.
"""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from checks import MEMORY
from mutants import Mutant, save

LONGEST_RUN = 300  # Seconds, for one part of the suite.


def killed_by_the_suite(survivors: Sequence[Mutant]) -> Iterator[tuple[Mutant, str]]:
    """Each mutant that some test notices, with that test."""
    parts = sorted({str(Path(*file.parts[:2])) for file in Path("tests").rglob("test_*.py")})
    pools = _pools(survivors)
    for number, pool in enumerate(pools, start=1):
        print(f"pool {number} of {len(pools)}: {len(pool)} mutants", flush=True)
        for part in parts:
            if pool and (failed := _failing(pool, [part])):
                if anyway := _failing([], failed):
                    sys.exit(f"{anyway[0]} fails before any mutation")
                killers = dict(_culprits(pool, failed))
                yield from killers.items()
                pool = [mutant for mutant in pool if mutant not in killers]


def _pools(mutants: Sequence[Mutant]) -> list[list[Mutant]]:
    pools: list[list[Mutant]] = []
    for mutant in mutants:
        roomy = (pool for pool in pools if not any(map(mutant.overlaps, pool)))
        if (pool := next(roomy, None)) is None:
            pools.append(pool := [])
        pool.append(mutant)
    return pools


def _culprits(pool: list[Mutant], failed: list[str]) -> Iterator[tuple[Mutant, str]]:
    if len(pool) == 1:
        yield pool[0], failed[0]
        return
    for half in (pool[: len(pool) // 2], pool[len(pool) // 2 :]):
        if still := _failing(half, failed):
            yield from _culprits(half, still)


def _failing(pool: list[Mutant], tests: list[str]) -> list[str]:
    originals = {mutant.path: mutant.path.read_text() for mutant in pool}
    for mutant in sorted(pool, key=lambda mutant: -mutant.changed.start):
        lines = mutant.path.read_text().splitlines(keepends=True)
        lines[mutant.changed.start : mutant.changed.stop] = mutant.new_lines
        save(mutant.path, "".join(lines))
    with tempfile.TemporaryDirectory() as cache:
        passed = _succeeds([sys.executable, "-m", "pytest", "-o", f"cache_dir={cache}", *tests])
        record = Path(cache, "v/cache/lastfailed")  # A run that passes a cap leaves none.
        failed = list(json.loads(record.read_text())) if record.exists() else tests
    for path, text in originals.items():
        save(path, text)
    return [] if passed else failed


def _succeeds(command: list[str]) -> bool:
    """Run a command under caps, and leave none of its processes behind."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, resource.RLIM_INFINITY))

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, preexec_fn=cap, **quiet) as process:
        with suppress(subprocess.TimeoutExpired):
            process.wait(LONGEST_RUN)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.returncode == 0
