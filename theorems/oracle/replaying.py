"""Run a counterexample again, and say how to."""

from __future__ import annotations

import shlex
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from theorems.errors import BadInput
from theorems.oracle import problems
from theorems.oracle.comparing import fault_in
from theorems.oracle.foreign import Foreign
from theorems.oracle.judgement import Counterexample
from theorems.oracle.problem import Input, Problem
from theorems.oracle.setup import Code, Setup
from theorems.oracle.subject import PATIENCE, Caps, Failure, Ticket
from theorems.oracle.wire.program import Program


def replay_command(problem: str, setup: Setup, example: Counterexample) -> str:
    """The command, or for a callable the call, that runs a counterexample again."""
    label, draws, seed = example.input.label, example.ticket.draws, example.ticket.seed
    caps, usual = setup.caps, Caps()
    if not isinstance(setup.code, str | list):
        run = f"seed={seed}" if draws is None else f"draws={list(draws)}"
        options = f", options={dict(setup.options)}" if setup.options else ""
        options += f", caps=theorems.{caps}" if caps != usual else ""
        name = "subject" if "<lambda>" in setup.name else setup.name.rpartition(">.")[2]
        return f"theorems.rerun({problem!r}, {name}, {label!r}, {run}{options})"
    file = [setup.code] if isinstance(setup.code, str) else []
    words = ["everyflip", "replay", problem, *file, "--input", label]
    words += ["--seed", str(seed)] if draws is None else ["--draws", ",".join(map(repr, draws))]
    words += [word for option in setup.options.items() for word in ("--with", "=".join(option))]
    words += ["--python", setup.python] if setup.python else []
    words += ["--timeout", str(caps.seconds)] if caps.seconds != usual.seconds else []
    words += ["--memory", str(caps.megabytes)] if caps.megabytes != usual.megabytes else []
    words += ["--", *setup.code] if isinstance(setup.code, list) else []
    return shlex.join(words)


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
    caps: Caps | None = None,
) -> Rerun:
    """Run a counterexample again with plain numbers, so that a debugger can follow it."""
    ticket = Ticket(None if draws is None else tuple(draws), seed)
    return run_again(problem, Setup(subject, options or {}, caps or Caps()), input, ticket)


def run_again(name: str, setup: Setup, label: str, ticket: Ticket, debug: bool = False) -> Rerun:
    if (ticket.draws is None) == (ticket.seed is None):
        raise BadInput("give either the draws or the seed of the run")
    kind = problems.find(name)
    convention = setup.conventions(kind)[0]
    with setup.solving(name, loud=True) as subject:
        problem = kind({**subject.inferred, **setup.options})
        input, patience = _input_named(label, problem, convention)
        if isinstance(subject, Foreign):
            outcome = subject.rerun_aloud(input.data, ticket, patience, debug)
        else:
            outcome = subject.rerun(input.data, ticket, patience)
    fault = fault_in(problem, input, outcome)
    if isinstance(outcome, Failure):
        deed = f"{fault} ({outcome.detail})"
    elif fault:
        deed = fault
    else:
        deed = f"it gives {problem.name(input.data, problem.view(input.data, outcome, convention))}"
    sent = [f"The line sent was: {subject.last_line}"] if isinstance(subject, Program) else []
    return Rerun(outcome, fault is None, "\n".join([f"on {label} {deed}", *sent]))


def _input_named(label: str, problem: Problem, convention: str) -> tuple[Input, float]:
    """The input, and how many times the cap a check allows a run on it."""
    large = [test.input for test in problem.large_tests(convention)]
    for inputs, patience in (problem.inputs(), 1), (large, PATIENCE):
        for input in inputs:
            if input.label == label:
                return input, patience
    raise BadInput(f"{label!r} is not an input of this problem; copy one from a verdict")
