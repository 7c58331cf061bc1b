"""The whole test suite against many mutants at once, since one run of it takes minutes.

Mutants of different lines go into the source together. If tests then fail, the pool is halved
until each failure is traced to one mutant, or is seen to need several. Two mutants may hide each
other, which can only leave one among the survivors.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from mutants import Mutant, save

LONGEST_RUN = 3600


def killed_by_the_suite(survivors: Sequence[Mutant]) -> Iterator[tuple[Mutant, str]]:
    """Each mutant that some test notices, with that test."""
    pools = _pools(survivors)
    for number, pool in enumerate(pools, start=1):
        print(f"pool {number} of {len(pools)}: {len(pool)} mutants", flush=True)
        if failed := _failing(pool, ["tests"]):
            if anyway := _failing([], failed):
                sys.exit(f"{anyway[0]} fails before any mutation")
            yield from _culprits(pool, failed)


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
        options = ["-qq", "--tb=no", "--continue-on-collection-errors", "-o", f"cache_dir={cache}"]
        command = [sys.executable, "-m", "pytest", *options, *tests]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=LONGEST_RUN)
        if ended.returncode > 1:
            sys.exit(f"pytest could not run: {ended.stdout}{ended.stderr}")
        record = Path(cache, "v/cache/lastfailed")
        failed = list(json.loads(record.read_text())) if ended.returncode else []
    for path, text in originals.items():
        save(path, text)
    return failed
