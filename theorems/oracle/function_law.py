"""The law of any function in a file, with no problem to judge it by."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from random import SystemRandom
from typing import Any

from theorems.errors import BadInput, CannotTell
from theorems.explore import Law, Unfollowable
from theorems.oracle.adapters import any_function
from theorems.oracle.setup import Setup
from theorems.oracle.subject import Failure, Subject
from theorems.quantities.parameters import whole_number
from theorems.quantities.quantity import DEFAULT_RUNS, Result

SECONDS = 5
MOST_RUNS = 10**7
CUT_SHORT = "the sample ends at the first run that hung or died, so it overstates how often they do"


def function_law(
    setup: Setup, by: str | None, runs: object = None, seed: object = None
) -> tuple[Result, tuple[str, ...]]:
    """The result, and notes on how the file was loaded. `setup.options` are the arguments."""
    if by not in (None, "enumeration", "sampling"):
        raise BadInput(f"a function's law is found by enumeration or by sampling, not by {by}")
    if by != "sampling" and (runs is not None or seed is not None):
        raise BadInput("runs and seed are for sampling only: ask for the law by sampling")
    count = DEFAULT_RUNS if runs is None else whole_number("runs", runs, 1, MOST_RUNS)
    start = SystemRandom().getrandbits(32) if seed is None else whole_number("seed", seed)
    with setup.subject(any_function.adapt) as subject:
        if by != "sampling":
            law, ran = _tidy(_explored(subject)), "the function on every outcome of its draws"
            return Result(setup.name, setup.options, "enumeration", ran, law, None), subject.notes
        sample = subject.sample(None, count, start).law
        result = Result(setup.name, setup.options, "sampling", "the function", _tidy(sample), start)
        lost = any(isinstance(x, Failure) and x.kind != "raises" for x in sample)
        return result, (*subject.notes, CUT_SHORT) if lost else subject.notes


def _explored(subject: Subject) -> Law[Hashable]:
    try:
        return subject.explore(None, SECONDS).law
    except Unfollowable as reason:
        raise CannotTell(f"{reason}; by sampling it would work") from None


def _tidy(law: Law[Any]) -> Law[Any]:
    """Outcomes in order. Unless all are exact numbers or all text, they are spelled out."""
    kinds = {type(outcome) for outcome in law}
    try:
        outcomes = sorted(law)
    except TypeError:
        outcomes = sorted(law, key=_spelled)
    weights: Mapping[Any, int] = {outcome: law.weights[outcome] for outcome in outcomes}
    ordered = Law(weights, int(law.unresolved * law.total))
    return ordered if kinds <= {int, Fraction} or kinds == {str} else ordered.map(_spelled)


def _spelled(outcome: Hashable) -> str:
    if isinstance(outcome, tuple):
        return f"[{', '.join(map(_spelled, outcome))}]"
    if isinstance(outcome, frozenset):
        return f"{{{', '.join(sorted(map(_spelled, outcome)))}}}"
    if isinstance(outcome, Failure):
        return f"{outcome.kind} {outcome.name}".strip()
    return str(outcome) if isinstance(outcome, Fraction) else repr(outcome)
