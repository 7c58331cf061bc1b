"""Judge a callable in this process, or a file in a child process; and rerun a counterexample."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from time import perf_counter
from typing import TypeAlias, TypedDict, Unpack

from theorems.errors import BadInput, CannotTell, parse_number, unknown
from theorems.oracle import problems
from theorems.oracle.comparing import fault_in
from theorems.oracle.foreign import Foreign
from theorems.oracle.foreign.skips import DOUBT
from theorems.oracle.judge import TOLERANCE, Hearing
from theorems.oracle.judgement import Counterexample, Judgement
from theorems.oracle.problem import Input, Problem
from theorems.oracle.running import Trials
from theorems.oracle.subject import PATIENCE, Adapt, Caps, Failure, Subject, Ticket
from theorems.workers import workers

Code: TypeAlias = str | Callable[..., object] | list[str]
"""A function or class; `file.py:name` or `package.module:name`; or the words of a command."""


@dataclass(frozen=True)
class Setup:
    """How to run some code. `options` override what would be inferred about it."""

    code: Code
    options: Mapping[str, str] = field(default_factory=dict)
    caps: Caps = field(default_factory=Caps)
    python: str | None = None

    @property
    def name(self) -> str:
        code = shlex.join(self.code) if isinstance(self.code, list) else self.code
        return code if isinstance(code, str) else getattr(code, "__qualname__", repr(code))

    def solving(self, problem: str, loud: bool = False) -> AbstractContextManager[Subject]:
        if not isinstance(self.code, list):
            return self.subject(problems.find(problem).adapt, loud)
        from theorems.oracle.wire.program import Program

        if not self.code or self.python:
            raise BadInput("a command needs at least one word, and takes no other interpreter")
        return Program(self.code, problem, self.options, self.caps)

    def subject(self, adapt: Adapt, loud: bool = False) -> AbstractContextManager[Subject]:
        code = self.code
        if isinstance(code, str):
            return Foreign(code, adapt, self.options, self.caps, python=self.python)
        if self.python or isinstance(code, list):
            raise BadInput("another interpreter needs the code as 'file.py:name', not as an object")
        return Trials(lambda: code, adapt, self.options, self.caps, loud=loud)

    def replay(self, problem: str, example: Counterexample) -> str:
        """The command, or for a callable the call, that runs a counterexample again."""
        label, draws, seed = example.input.label, example.ticket.draws, example.ticket.seed
        if not isinstance(self.code, str | list):
            run = f"seed={seed}" if draws is None else f"draws={list(draws)}"
            options = f", options={dict(self.options)}" if self.options else ""
            name = "subject" if "<lambda>" in self.name else self.name.rpartition(">.")[2]
            return f"theorems.rerun({problem!r}, {name}, {label!r}, {run}{options})"
        file = [self.code] if isinstance(self.code, str) else []
        words = ["everyflip", "replay", problem, *file, "--input", label]
        words += ["--seed", str(seed)] if draws is None else ["--draws", ",".join(map(repr, draws))]
        words += [word for option in self.options.items() for word in ("--with", "=".join(option))]
        words += ["--python", self.python] if self.python else []
        words += ["--", *self.code] if isinstance(self.code, list) else []
        return shlex.join(words)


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
    conventions = allowed_conventions(kind, setup)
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
        example = replace(example, replay=setup.replay(name, example))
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
    allowed_conventions(problems.find(name), setups[0])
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


def allowed_conventions(kind: type[Problem], setup: Setup) -> list[str]:
    """Those that the options leave open. An option that means nothing is refused."""
    known = [*kind.options, *(["convention"] if len(kind.conventions) > 1 else [])]
    options = setup.options
    if not isinstance(setup.code, list):  # A program has options of its own, and checks them.
        for option in options.keys() - known:
            raise unknown("option", option, known)
    if "convention" not in options:
        return list(kind.conventions)
    if options["convention"] not in kind.conventions:
        raise unknown("convention", options["convention"], kind.conventions)
    return [options["convention"]]


@dataclass(frozen=True)
class Rerun:
    """One run. `valid` says only that its output is allowed, since one run shows no law."""

    outcome: Hashable
    valid: bool
    words: str

    def __str__(self) -> str:
        return self.words


def rerun(
    problem: str,
    subject: Code,
    input: str,
    *,
    draws: Sequence[int | float] | None = None,
    seed: int | None = None,
    options: Mapping[str, str] | None = None,
) -> Rerun:
    """Run a counterexample again with plain numbers, so that a debugger can follow it."""
    ticket = Ticket(None if draws is None else tuple(draws), seed)
    return run_again(problem, Setup(subject, options or {}), input, ticket)


def run_again(name: str, setup: Setup, label: str, ticket: Ticket, debug: bool = False) -> Rerun:
    if (ticket.draws is None) == (ticket.seed is None):
        raise BadInput("give either the draws or the seed of the run")
    kind = problems.find(name)
    convention = allowed_conventions(kind, setup)[0]
    # The input may be a large one, for which a check allows more time.
    setup = replace(setup, caps=replace(setup.caps, seconds=PATIENCE * setup.caps.seconds))
    with setup.solving(name, loud=True) as subject:
        problem = kind({**subject.inferred, **setup.options})
        input = _input_named(label, problem, convention)
        if isinstance(subject, Foreign):
            outcome = subject.rerun_aloud(input.data, ticket, debug)
        else:
            outcome = subject.rerun(input.data, ticket)
    fault = fault_in(problem, input, outcome)
    if isinstance(outcome, Failure):
        deed = f"{fault} ({outcome.detail})"
    elif fault:
        deed = fault
    else:
        deed = f"it gives {problem.name(input.data, problem.view(input.data, outcome, convention))}"
    sent = subject.notes if isinstance(setup.code, list) else ()
    return Rerun(outcome, fault is None, "\n".join([f"on {label} {deed}", *sent]))


def _input_named(label: str, problem: Problem, convention: str) -> Input:
    inputs = [*problem.inputs(), *(test.input for test in problem.large_tests(convention))]
    for input in inputs:
        if input.label == label:
            return input
    raise BadInput(f"{label!r} is not an input of this problem; copy one from a verdict")
