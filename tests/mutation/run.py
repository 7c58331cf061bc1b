"""Mutation testing, on a copy of the tree. It needs POSIX (for fork).

python tests/mutation/run.py [OPTIONS] [PREFIX ...]
"""

import argparse
import compileall
import gc
import json
import os
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import NamedTuple

from checks import UNFINISHED, Check, begun, capped, forked, glimpsed, watch, with_checks
from mutants import Mutant, functions_of, mutants, save
from pools import killed_by_the_suite
from targets import TARGETS, Target

FATES = ("claim", "stall", "test", "survived")
LONGEST_IMPORT = 10  # CPU seconds. The checks run in children, which start with no timer.
LIBRARIES = ("sympy", "numpy", "flint", "hypothesis", "networkx", "scipy.stats")


class Baseline(NamedTuple):
    """What a check costs, and the lines it reaches, when nothing is mutated."""

    seconds: float
    reached: set[tuple[str, int]]
    finished: bool


class Result(NamedTuple):
    mutant: str
    line: int
    fate: str
    by: str


def reaches(reached: set[tuple[str, int]], mutant: Mutant) -> bool:
    return any((str(mutant.path), line) in reached for line in mutant.lines)


def measure(check: Check, patience: float) -> Iterator[Baseline]:
    reached, start = watch(), process_time()
    fate = capped(check, 120) if check.is_test else begun(check, patience)
    if fate in (None, UNFINISHED):
        yield Baseline(process_time() - start, reached, fate is None)


class Trial:
    """The mutants of one file against its checks."""

    def __init__(self, target: Target, baselines: dict[str, Baseline], patience: float) -> None:
        self.target = target
        self.patience = patience
        self.baselines = baselines
        self.kills: Counter[tuple[str, str]] = Counter()

    def results(self, chosen: list[Mutant]) -> Iterator[Result]:
        """Graft each mutant into imported code if that is faithful, or else import it afresh."""
        made = forked(partial(self._grafted, chosen))
        if not made:
            sys.exit(f"the checks of {self.target.source} do not pass before any mutation")
        self.baselines.update(made[0])
        for mutant, result in zip(chosen, made[1:], strict=True):
            yield result or self._judge(mutant, partial(self._imported, mutant))

    def _grafted(self, chosen: list[Mutant]) -> Iterator:
        on_import = watch()

        def use(checks: list[Check]) -> Iterator:
            sys.settrace(None)
            functions = functions_of(self.target.source)
            gc.freeze()  # Or a collection in a child would copy every page of its parent.
            for check in checks:
                if check.name not in self.baselines:
                    if not (measured := forked(partial(measure, check, self.patience))):
                        print(f"{check.name} fails", file=sys.__stderr__)
                        return
                    self.baselines[check.name] = measured[0]
            yield self.baselines
            for mutant in chosen:
                result = None
                if mutant.function:
                    result = self._judge(mutant, partial(self._graft, mutant, functions, checks))
                    if result.fate not in self.target.kills and reaches(on_import, mutant):
                        result = None
                yield result

        return with_checks(self.target, use)

    def _graft(self, mutant: Mutant, functions: list, checks: list[Check]) -> Iterator:
        mutant.graft(functions)
        reaching = [x for x in checks if reaches(self.baselines[x.name].reached, mutant)]
        return self._attempts(mutant, reaching)

    def _imported(self, mutant: Mutant) -> Iterator[tuple[str, str]]:
        def use(checks: list[Check]) -> Iterator[tuple[str, str]]:
            files = {x.name: {file for file, _ in self.baselines[x.name].reached} for x in checks}
            reaching = [x for x in checks if x.is_test or str(mutant.path) in files[x.name]]
            yield from forked(partial(self._attempts, mutant, reaching))

        yield "stall" if self.target.topics else "test", "import"
        signal.setitimer(signal.ITIMER_PROF, LONGEST_IMPORT)
        sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
        functions_of(self.target.source)  # Many die here, before the slow import of the checks.
        yield from with_checks(self.target, use)

    def _attempts(self, mutant: Mutant, checks: list[Check]) -> Iterator[tuple[str, str]]:
        """The fate so far, told before each check in case the process does not outlive it."""

        def promise(check: Check) -> tuple[bool, float]:
            kills = self.kills[mutant.function, check.name]
            return check.is_test, self.baselines[check.name].seconds / (1 + 4 * kills)

        for check in sorted(checks, key=promise):
            yield "test" if check.is_test else "stall", f"{check.name}, past a cap"
            seconds, _, finished = self.baselines[check.name]
            fate = capped(check, 0.5 + 3 * seconds) if finished else glimpsed(check, self.patience)
            if fate:
                yield fate, check.name
                return
        yield "survived", f"{len(checks)} checks"

    def _judge(self, mutant: Mutant, attempts: partial) -> Result:
        original = mutant.path.read_text()
        save(mutant.path, mutant.text)
        fate, by = forked(attempts)[-1]
        save(mutant.path, original)
        self.kills[mutant.function, by] += 1
        return Result(mutant.name, mutant.lines.start, fate, by)


def enter_copy(folder: Path) -> None:
    """Copy the project into `folder`, and make it the one that every process imports."""
    ignored = shutil.ignore_patterns(".*", "__pycache__")
    shutil.copytree(Path(__file__).parents[2], folder, ignore=ignored, dirs_exist_ok=True)
    os.chdir(folder)
    compileall.compile_dir(folder, quiet=2)
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    os.environ.update(PYTHONPATH=str(folder), PYTHONDONTWRITEBYTECODE="1", OMP_NUM_THREADS="1")
    for library in LIBRARIES:
        import_module(library)


def run(
    target: Target, baselines: dict[str, Baseline], options: argparse.Namespace
) -> dict[Mutant, Result]:
    every = dict.fromkeys(mutants(Path.cwd() / target.source))  # Two changes may give one text.
    record = _record(target, options)
    again = options.again and record.exists()
    earlier = [Result(*x) for x in json.loads(record.read_text())] if again else []
    unsettled = {x.mutant for x in earlier if x.fate not in target.kills}
    kept = {x.mutant: x for x in earlier if x.mutant not in unsettled}
    results = {x: kept[x.name] for x in every if x.name in kept}
    if chosen := [x for x in every if x not in results]:
        trial = Trial(target, baselines, options.patience)
        results.update(zip(chosen, trial.results(chosen), strict=True))
    return results


def report(target: Target, results: list[Result], options: argparse.Namespace) -> None:
    _record(target, options).write_text(json.dumps(results, indent=0))
    counts = Counter(x.fate for x in results)
    tally = ", ".join(f"{fate} {counts[fate]}" for fate in FATES if counts[fate])
    print(f"{target.source}: {len(results)} mutants, {tally}")
    for result in results:
        if result.fate not in target.kills:
            print(f"  {result.fate} {result.line} {result.mutant}")
    sys.stdout.flush()


def _record(target: Target, options: argparse.Namespace) -> Path:
    return options.results / f"{target.source.replace('/', '.')}.json"


def face_the_suite(
    machinery: dict[Target, dict[Mutant, Result]], options: argparse.Namespace
) -> None:
    survivors = [x for each in machinery.values() for x in each if each[x].fate == "survived"]
    killers = dict(killed_by_the_suite(survivors))
    for target, results in machinery.items():
        for mutant in results.keys() & killers.keys():
            results[mutant] = results[mutant]._replace(fate="test", by=killers[mutant])
        report(target, list(results.values()), options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="such as reference/bst")
    parser.add_argument("--results", type=Path, default=Path(tempfile.gettempdir(), "mutation"))
    parser.add_argument("--again", action="store_true", help="keep the kills of the last run")
    parser.add_argument("--patience", type=float, default=1, help="CPU seconds for each evidence")
    parser.add_argument("--quick", action="store_true", help="leave out the whole test suite")
    options = parser.parse_args()
    options.results = options.results.resolve()
    options.results.mkdir(parents=True, exist_ok=True)
    baselines: dict[str, Baseline] = {}
    machinery: dict[Target, dict[Mutant, Result]] = {}
    with tempfile.TemporaryDirectory() as folder:
        enter_copy(Path(folder).resolve())
        for target in TARGETS:
            if target.source.startswith(tuple(options.prefixes)):
                results = run(target, baselines, options)
                report(target, list(results.values()), options)
                if not target.topics:
                    machinery[target] = results
        if not options.quick:
            face_the_suite(machinery, options)


if __name__ == "__main__":
    main()
