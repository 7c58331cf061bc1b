"""Try a subject on a problem's inputs, smallest first, until there is a verdict."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable
from fractions import Fraction
from random import Random

from theorems.errors import CannotTell
from theorems.evidence.mistake import Mistake
from theorems.explore import Law
from theorems.oracle.comparing import Flaw, Trial
from theorems.oracle.judgement import FALSE_ALARM, Counterexample, Judgement, Verdict, brief
from theorems.oracle.observer import CORE_SIZE, Observer, Untried
from theorems.oracle.problem import Input, LargeTest, Problem
from theorems.oracle.sample_tests import SampleTest
from theorems.oracle.subject import MORE_TIME, Caps, Failure, Subject

TOLERANCE = Fraction(1, 10**6)
TINY_BIAS = 100  # A distance within this many tolerances is a variant.
_FITS = 1e-4  # How often a sample may wrongly rule out a mistake as the likely cause.

_TYPES = re.compile(r"'(int|float|str|list|tuple|dict|NoneType|_Watched)'")
_ONE_OF_A_SAMPLE = "The verdict rests on the whole sample. The replay shows just one of its runs."
_SEEDING = {
    "fixed": "a fixed seed. It seeds its generator with the same value on every run.",
    "constant": "a fixed seed, or no randomness at all. Every run gives the same answer.",
    "clock": "a clock seed. Runs that are close in time get the same numbers.",
}


class _Wrong(Exception):
    def __init__(self, trial: Trial, flaw: Flaw) -> None:
        self.trial, self.flaw = trial, flaw


def _about_a_type(outcomes: Collection[object]) -> str | None:
    """The message, if the only outcome is an error about the type of something that we pass."""
    match list(outcomes):
        case [Failure(name="TypeError", detail=detail)]:
            return detail
        case [Failure(name="AttributeError", detail=detail)] if _TYPES.search(detail):
            return detail
    return None


class Hearing:
    """One subject before one problem, under whichever of `conventions` suits it best."""

    def __init__(
        self,
        problem: Problem,
        subject: Subject,
        conventions: list[str],
        tolerance: Fraction,
        seed: int,
        caps: Caps,
        setup: float,
    ) -> None:
        self._problem, self._subject = problem, subject
        self._tolerance, self._seed, self._rng = tolerance, seed, Random(seed)
        self._observer = Observer(problem, subject, self._rng, caps, setup)
        self._coverage = self._observer.coverage
        self._inputs = list(problem.inputs())
        # A third of the budget each goes to laws, to bounds and to large inputs.
        self._alpha = FALSE_ALARM / 3 / len(self._inputs)
        self._offered = conventions
        self._fitting = dict.fromkeys(conventions, Fraction(0))
        """The conventions whose law fits so far, each with its greatest distance."""
        self._promising = conventions
        """The conventions whose bounds hold so far."""
        self._other_law: str | None = None
        """How its law differs, once it fits no convention and the problem allows that."""
        self._trials: list[Trial] = []
        self._notes: list[str] = []

    def judgement(self, problem_name: str, subject_name: str) -> Judgement:
        counterexample = cause = None
        try:
            if self._try_small_inputs():
                self._try_large_inputs()
            verdict, reason = self._acquittal()
            exact = self._observer.exact
        except _Wrong as wrong:
            verdict, reason, exact = "wrong", wrong.flaw.reason, wrong.trial.exact
            counterexample, cause = wrong.flaw.counterexample, self._likely_cause(wrong.trial)
            self._notes += [wrong.flaw.caveat] if wrong.flaw.caveat else []
        except CannotTell as doubt:
            verdict, reason, exact = "undecided", str(doubt), False
        if self._observer.unfollowed and not exact:
            self._notes.insert(0, f"sampled, not exact: {self._observer.unfollowed}")
        known = verdict in ("matches", "variant") or len(self._fitting) < len(self._offered)
        return Judgement(
            problem_name,
            subject_name,
            verdict,
            reason,
            "exact" if exact else "statistical",
            self._subject.inferred,
            self._problem.conventions[self._convention] if known else "",
            self._coverage,
            counterexample,
            cause,
            (*self._notes, *self._subject.notes),
            self._seed,
        )

    @property
    def _convention(self) -> str:
        """The one that suits the code best so far."""
        if self._other_law:
            return self._promising[0]
        return min(self._fitting, key=self._fitting.__getitem__)

    def _settles(self, trial: Trial) -> bool:
        """Whether a law is resolved to within the tolerance, or far enough to convict."""
        if trial.observed.law.unresolved <= (self._tolerance or TOLERANCE) or trial.invalid():
            return True
        nearest = min(trial.difference(convention, 0).distance for convention in self._fitting)
        return nearest > TINY_BIAS * self._tolerance and not self._problem.allows_other_laws

    def _hear(self, trial: Trial) -> None:
        """Raise `_Wrong` for invalid output, a broken guarantee or a law that is not allowed."""
        self._trials.append(trial)
        if flaw := trial.invalid():
            if len(self._trials) == 1 and (complaint := self._wants_other_arguments(trial)):
                raise CannotTell(f"it may want other arguments, as every call fails: {complaint}")
            raise _Wrong(trial, flaw)
        self._check_bounds(trial)
        if self._other_law is None and (flaw := self._departure(trial)):
            if not self._problem.allows_other_laws:
                raise _Wrong(trial, flaw)
            self._other_law = flaw.reason

    def _wants_other_arguments(self, first: Trial) -> str | None:
        """The complaint, if the code rejects the very types of both the first and last inputs."""
        if not _about_a_type(first.observed.law):
            return None
        return _about_a_type(self._subject.sample(self._inputs[-1].data, 10, self._seed).law)

    def _check_bounds(self, trial: Trial) -> None:
        flaws = {x: trial.broken_bound(x, self._tolerance, self._alpha) for x in self._promising}
        if all(flaws.values()) and (flaw := flaws[self._promising[0]]):
            raise _Wrong(trial, flaw)
        self._promising = [convention for convention, flaw in flaws.items() if not flaw]

    def _departure(self, trial: Trial) -> Flaw | None:
        """Drop the conventions that this trial contradicts. If that is all of them, say how."""
        differences = {x: trial.difference(x, self._alpha) for x in self._fitting}
        fitting = {
            convention: max(self._fitting[convention], difference.distance)
            for convention, difference in differences.items()
            if difference.distance <= TINY_BIAS * self._tolerance
        }
        if not fitting:
            nearest = min(differences, key=lambda convention: differences[convention].distance)
            return trial.flaw(nearest, differences[nearest].value)
        self._fitting = fitting
        self._coverage.distance = fitting[self._convention]
        if trial.input in self._coverage.sampled:
            detects = differences[self._convention].detects
            self._coverage.detects = max(self._coverage.detects or 0, detects)
        return None

    def _try_small_inputs(self) -> bool:
        """Whether every input was heard."""
        for position, input in enumerate(self._inputs):
            rest = self._inputs[position:]
            suspected = self._suspected() if input.effort > 1 else None
            try:
                trial = self._observer.small(input, len(rest), self._settles, bool(suspected))
            except Untried as why:
                self._give_up(input, why, any(x.size <= CORE_SIZE or x.effort > 1 for x in rest))
                return False
            self._hear(trial)
            self._observer.demand_enough(trial, self._convention)
            if suspected and not trial.exact:
                raise CannotTell(
                    f"its law fits a mistake ({suspected.name}) that shows only on {input.label},"
                    " and there it could not be explored"
                )
        return True

    def _suspected(self) -> Mistake | None:
        """A mistake that explains the other law, though no guarantee has been broken yet."""
        mistakes = self._problem.mistakes if self._other_law else ()
        return next((x for x in mistakes if self._explains(x, self._trials)), None)

    def _give_up(self, input: Input, why: object, needed: bool = False) -> None:
        """Note where the check stopped. If a verdict `needed` the rest, there is none."""
        said = f"not tried from size {input.size:,} on, where {why}"
        unbounded = self._other_law and self._problem.bounded_when_large
        if needed or (unbounded and not self._coverage.large):
            raise CannotTell(f"no fault was found, but it was {said}. {MORE_TIME}")
        self._notes.append(said)

    def _try_large_inputs(self) -> None:
        tests = list(self._problem.large_tests(self._convention))
        # Their third of the budget is halved, since each may test both a law and bounds.
        self._alpha = FALSE_ALARM / 6 / max(1, len(tests))
        for test in (x for x in tests if x.guarantee or not self._other_law):
            try:
                trial = self._observer.large(test, len(tests))
            except Untried as why:
                self._give_up(test.input, why)
                return
            raised = {x.name for x in trial.observed.law if isinstance(x, Failure)}
            if excused := raised.intersection(test.excused):
                self._give_up(test.input, f"it raises {min(excused)}")
                return
            self._coverage.large[test.input] = trial.observed.law.total
            self._hear_large(test, trial)

    def _hear_large(self, test: LargeTest, trial: Trial) -> None:
        if test.test is None or trial.invalid():
            self._hear(trial)
            return
        counts = trial.observed.law
        alarm, detects = test.test(counts, self._alpha, self._rng)
        if 0 < detects < 1 / 2:
            self._coverage.detects_large = min(self._coverage.detects_large or 1, detects)
        reason = f"on {test.input.label}, over {counts.total:,} runs, {test.complaint}"
        if alarm and self._problem.allows_other_laws and not test.guarantee:
            self._other_law = reason
        elif alarm:
            ticket = trial.observed.tickets[self._culprit(test.test, counts)]
            example = Counterexample(test.input, test.complaint, "no alarm", "an alarm", ticket)
            raise _Wrong(trial, Flaw(reason, example, _ONE_OF_A_SAMPLE))

    def _culprit(self, test: SampleTest, counts: Law[Hashable]) -> Hashable:
        """An outcome that would raise the alarm if every run gave it, or else the first."""
        alarming = (x for x in counts if test(Law({x: counts.total}), self._alpha, self._rng).alarm)
        return next(alarming, next(iter(counts)))

    def _acquittal(self) -> tuple[Verdict, str]:
        distance, exact = self._coverage.distance, self._observer.exact
        self._notes += self._problem.remarks({x.input: x.observed.law for x in self._trials})
        if self._other_law:
            return "variant", f"the guarantee holds, but {self._other_law}"
        if distance > self._tolerance:
            return "variant", f"a tiny bias, of {brief(distance)} in total variation"
        if not self._tolerance and (self._coverage.unresolved or not exact):
            raise CannotTell("no difference was found, but equality needs every run to be followed")
        return "matches", self._problem.praise if exact else "no fault was found"

    def _likely_cause(self, trial: Trial) -> str | None:
        if trial.invalid():
            return None
        if trial.observed.seeding:
            return _SEEDING[trial.observed.seeding]
        if trial in self._trials and self._problem.mistakes:
            witnesses = [*self._next_size_up(trial), *reversed(self._trials)]
            for mistake in self._problem.mistakes:
                if self._explains(mistake, witnesses):
                    return f"{mistake.name}. {' '.join(mistake.why.split())}"
        exact = {each.input: each.law(self._convention) for each in self._trials if each.exact}
        return self._problem.diagnose(exact)

    def _next_size_up(self, trial: Trial) -> list[Trial]:
        """Many mistakes agree on a tiny input, so one more is tried to tell them apart."""
        larger = next((x for x in self._inputs if x.size > trial.input.size), None)
        found = larger and self._observer.glance(larger)
        return [found] if found and not found.invalid() else []

    def _explains(self, mistake: Mistake, trials: list[Trial]) -> bool:
        differences = (trial.difference(self._convention, _FITS, mistake) for trial in trials)
        return all(x.distance <= TINY_BIAS * TOLERANCE for x in differences)
