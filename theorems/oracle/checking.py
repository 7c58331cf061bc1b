"""Judge a callable in this process, or a file in a child process."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from time import perf_counter
from typing import TypedDict, Unpack

from theorems.errors import BadInput, CannotTell, parse_number, unknown
from theorems.oracle import problems
from theorems.oracle.foreign.skips import DOUBT
from theorems.oracle.judge import TOLERANCE, Hearing
from theorems.oracle.judgement import Judgement
from theorems.oracle.replaying import replay_command
from theorems.oracle.setup import Code, Setup
from theorems.oracle.subject import Caps
from theorems.workers import workers


class Settings(TypedDict, total=False):
    options: Mapping[str, str]
    tolerance: Fraction | float | str
    seed: int
    caps: Caps
    python: str


def check(problem: str, subject: Code, **settings: Unpack[Settings]) -> Judgement:
    """Run `subject` on every outcome of its draws, and judge it as a solution of `problem`.

    A callable runs in this process; `"file.py:name"` runs in a child, under `python` if given.
    `options` override what is inferred. Laws match within a total variation of `tolerance`.
    """
    for name in settings.keys() - Settings.__annotations__.keys():
        raise unknown("setting", name, Settings.__annotations__)
    options, caps = settings.get("options", {}), settings.get("caps", Caps())
    tolerance = read_tolerance(settings.get("tolerance", TOLERANCE))
    setup = Setup(subject, options, caps, settings.get("python"))
    return judge(problem, setup, tolerance, settings.get("seed", 0))


def assert_conforms(problem: str, subject: Code, **settings: Unpack[Settings]) -> None:
    """Raise an AssertionError that holds the report, unless the verdict is matches or variant."""
    __tracebackhide__ = True
    if not (judgement := check(problem, subject, **settings)):
        raise AssertionError(str(judgement))


def read_tolerance(given: object) -> Fraction:
    tolerance = parse_number("the tolerance", str(given))
    if not 0 <= tolerance <= Fraction(1, 1000):
        raise BadInput(f"the tolerance must be from 0 to 0.001, not {given}")
    return tolerance


def judge(name: str, setup: Setup, tolerance: Fraction, seed: int) -> Judgement:
    kind = problems.find(name)
    conventions = setup.conventions(kind)
    started = perf_counter()
    try:
        with setup.solving(name) as subject:
            spent = perf_counter() - started
            problem = kind({**subject.inferred, **setup.options})
            hearing = Hearing(problem, subject, conventions, tolerance, seed, setup.caps, spent)
            judgement = hearing.judgement(name, setup.name)
    except CannotTell as doubt:
        return _undecided(name, setup, doubt)
    if judgement.verdict == "wrong" and (doubts := [x for x in judgement.notes if DOUBT in x]):
        return _undecided(name, setup, f"{judgement.reason}; but {doubts[0]}")
    if example := judgement.counterexample:
        example = replace(example, replay=replay_command(name, setup, example))
        return replace(judgement, counterexample=example)
    return judgement


def judge_all(
    name: str,
    setups: Sequence[Setup],
    tolerance: Fraction,
    seed: int,
    jobs: int | None,
    on_judged: Callable[[], object],
) -> list[Judgement]:
    """Judge several files. One that cannot be loaded is undecided, and does not stop the rest."""
    setups[0].conventions(problems.find(name))
    one = partial(_judge_or_excuse, name, tolerance=tolerance, seed=seed)
    judgements = []
    with workers(jobs, len(setups)) as pool:
        for judgement in pool.map(one, setups) if pool else map(one, setups):
            judgements.append(judgement)
            on_judged()
    return judgements


def _judge_or_excuse(name: str, setup: Setup, tolerance: Fraction, seed: int) -> Judgement:
    try:
        return judge(name, setup, tolerance, seed)
    except BadInput as error:
        return _undecided(name, setup, error)


def _undecided(name: str, setup: Setup, reason: object) -> Judgement:
    return Judgement(name, setup.name, "undecided", str(reason), "statistical")
