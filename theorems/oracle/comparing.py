"""Compare what the code did on one input with what it should do, exactly or from a sample."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theorems.evidence.mistake import Mistake
from theorems.evidence.significance import too_frequent, too_large, too_rare_or_frequent
from theorems.explore import Law
from theorems.oracle.judgement import Counterexample, brief
from theorems.oracle.problem import Bound, Input, Problem
from theorems.oracle.subject import Failure, Observed


@dataclass(frozen=True)
class Flaw:
    reason: str
    counterexample: Counterexample
    caveat: str = ""
    """What the replay shows, if not what the reason says."""


@dataclass(frozen=True)
class Difference:
    """How an observed law stands to an expected one."""

    distance: Fraction
    """The total variation that is certain: for a sample, 1 if a test raised the alarm, else 0."""
    detects: float
    value: Hashable
    """The value that shows the difference best."""


@dataclass(frozen=True)
class Trial:
    """What was observed on one input."""

    problem: Problem
    input: Input
    observed: Observed
    exact: bool

    def law(self, convention: str) -> Law[Any]:
        return self.observed.law.map(lambda x: self.problem.view(self.input.data, x, convention))

    def invalid(self) -> Flaw | None:
        """The first thing the code did that is no valid output, with how often it does that."""
        law = self.observed.law
        faults = {outcome: fault_in(self.problem, self.input, outcome) for outcome in law}
        faulty = [(outcome, fault) for outcome, fault in faults.items() if fault]
        if not faulty:
            return None
        outcome, fault = faulty[0]
        weight = sum(law.weights[other] for other in law if faults[other] == fault)
        detail = f" ({outcome.detail})" if isinstance(outcome, Failure) and outcome.detail else ""
        often = f"with probability {self._share(weight)}" if self.exact else self._share(weight)
        observed = str(Fraction(weight, law.total))
        return Flaw(
            f"on {self.input.label} {fault} {often}{detail}",
            Counterexample(self.input, fault, "0", observed, self.observed.tickets[outcome]),
        )

    def difference(
        self, convention: str, alpha: float, mistake: Mistake | None = None
    ) -> Difference:
        """From the right law, or from that of `mistake`."""
        law, expected = self.law(convention), self._expected(convention, mistake)
        if self.exact and law == expected:
            return Difference(Fraction(0), 0, None)
        if self.exact:
            excess = {value: law[value] - expected[value] for value in law}
            distance = sum((x for x in excess.values() if x > 0), Fraction(0))
            # While some is unresolved, only an excess is certain.
            return Difference(distance, 0, _clearest(excess, expected, both=not law.unresolved))
        tests = {
            value: too_rare_or_frequent(
                law.weights.get(value, 0), law.total, expected[value], alpha / len(expected)
            )
            for value in {*expected, *law}
        }
        gaps = {value: law[value] - expected[value] for value, test in tests.items() if test.alarm}
        detects = max(tests[value].detects for value in expected)
        return Difference(Fraction(bool(gaps)), detects, _clearest(gaps, expected, both=True))

    def flaw(self, convention: str, value: Hashable) -> Flaw:
        """The counterexample that `value` makes."""
        data, law, label = self.input.data, self.law(convention), self.input.label
        name, expected = self.problem.name(data, value), self._expected(convention)
        runs = self.observed.tickets
        ticket = next(
            (runs[x] for x in runs if self.problem.view(data, x, convention) == value),
            next(iter(runs.values())),
        )
        if self.problem.deterministic and len(law) == len(expected) == 1:
            (right,) = expected
            reason = f"on {label} it gives {name} where {right} is right"
            return Flaw(reason, Counterexample(self.input, name, str(right), str(value), ticket))
        share = self._share(law.weights.get(value, 0))
        seen = (
            f"has probability {share} where"
            if self.exact
            else f"comes up {share} where a chance of"
        )
        return Flaw(
            f"on {label} {name} {seen} {brief(expected[value])} is right",
            Counterexample(self.input, name, str(expected[value]), str(law[value]), ticket),
            "" if value in law else "No run gave that, so the replay shows one that gave another.",
        )

    def broken_bound(self, convention: str, tolerance: Fraction, alpha: float) -> Flaw | None:
        """The first of the problem's guarantees that is shown not to hold."""
        bounds = list(self.problem.bounds(self.input.data, convention))
        for bound in bounds:
            values = self.observed.law.map(bound.value)
            mean = sum((value * chance for value, chance in values.items()), Fraction(0))
            if self._exceeds(bound, values, mean, tolerance, alpha / len(bounds)):
                worst = (min if bound.is_lower else max)(self.observed.law, key=bound.value)
                seen = (
                    brief(mean) if self.exact else f"{float(mean):.3g} over {values.total:,} runs"
                )
                limit = f"at {'least' if bound.is_lower else 'most'} {brief(bound.limit)}"
                ticket = self.observed.tickets[worst]
                return Flaw(
                    f"on {self.input.label} {bound.what} is {seen} where {limit} is due",
                    Counterexample(self.input, bound.what, str(bound.limit), str(mean), ticket),
                )
        return None

    def _expected(self, convention: str, mistake: Mistake | None = None) -> Law[Any]:
        if mistake:
            return self.problem.law(self.input.data, convention, mistake)
        seen = self.law(convention)
        return self.problem.nearest_law(self.input.data, convention, seen, self.exact)

    def _exceeds(
        self, bound: Bound, values: Law[Any], mean: Fraction, tolerance: Fraction, alpha: float
    ) -> bool:
        side = -1 if bound.is_lower else 1
        if self.exact:
            # What is unresolved counts in the code's favour.
            kindest = mean + values.unresolved * bound.largest if bound.is_lower else mean
            return side * (kindest - bound.limit) > tolerance * bound.limit
        if bound.largest == 1 and set(values) <= {0, 1}:
            chance = min(Fraction(1), 1 - bound.limit if bound.is_lower else bound.limit)
            hits = values.weights.get(not bound.is_lower, 0)
            return too_frequent(hits, values.total, float(chance), alpha).alarm
        excesses = values.map(lambda value: float(side * (value - bound.limit)))
        return too_large(excesses.weights, float(bound.largest) ** 2 / 4, alpha).alarm

    def _share(self, weight: int) -> str:
        law = self.observed.law
        if not self.exact:
            return f"in {weight:,} of {law.total:,} runs"
        return ("at least " if law.unresolved else "") + brief(Fraction(weight, law.total))


def fault_in(problem: Problem, input: Input, outcome: Hashable) -> str | None:
    """What the code did, in words, unless it gave a valid output."""
    if not isinstance(outcome, Failure):
        return problem.fault(input.data, outcome)
    deeds = {
        "raises": f"it raises {outcome.name}",
        "runs away": "it does not finish",
        "babbles": "it breaks the protocol",
    }
    return deeds.get(outcome.kind, "its process dies")


def _clearest(gaps: dict[Hashable, Fraction], expected: Law[Any], both: bool) -> Hashable:
    """A value that should never occur, or else the one furthest off; of equals, the first."""
    return max(
        sorted(gaps, key=repr),
        key=lambda value: (value not in expected, abs(gaps[value]) if both else gaps[value]),
        default=None,
    )
