"""Spend a check's time on a subject: exactly where its draws can be followed, or else by sampling.

The clock decides only how far a check goes. What it covered is recorded, and reported.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import perf_counter

from theorems.errors import CannotTell
from theorems.explore import Unfollowable
from theorems.oracle.comparing import Trial
from theorems.oracle.judgement import Coverage
from theorems.oracle.problem import Input, LargeTest, Problem
from theorems.oracle.subject import MORE_TIME, PATIENCE, Caps, Failure, Subject

CORE_SIZE = 3
"""A verdict is exact only if every input up to this size was explored."""
SMALL_SIZE = 8
"""On a larger input, a run that passes a cap may be that of a right but exponential method."""

# Seconds. Quick code is held by the three shares, and slow code by the whole.
WHOLE_CHECK = 9.0
EXPLORING = 2.0
SAMPLING = 2.0
SAMPLING_LARGE = 1.5

# Seconds for one input.
EXPLORING_CORE = 1.5  # Up to the core size, even when the share is used up.
EXPLORING_ONE = 0.6  # Past the core size.
A_GLANCE = 0.02  # Once exploring has proved too slow.
ONE_SMALL_SAMPLE = 0.1  # Past the core size, if the verdict is exact so far.
SLOW_SAMPLE = 0.3  # Code that needs longer for the usual fewest runs gets fewer.
ONE_LARGE_RUN = 2.0

PILOT_RUNS = 10
RUNS = range(100, 50_000)
LARGE_RUNS = 6  # A large test outstays its share for so many, lest a busy machine blunt it.


class Untried(Exception):
    """Nothing was learnt on an input, for this reason."""


class Observer:
    """`setup` is the time that loading and probing took. A slow import cannot use up the check."""

    def __init__(
        self, problem: Problem, subject: Subject, rng: Random, caps: Caps, setup: float
    ) -> None:
        whole = WHOLE_CHECK * max(1, caps.seconds)
        self._deadline, self._cap = perf_counter() + max(whole - setup, whole / 2), caps.seconds
        self.coverage = Coverage()
        self.unfollowed: str | None = None
        """Why some input could not be explored. Lack of time counts only up to the core size."""
        self._problem, self._subject, self._rng = problem, subject, rng
        self._exploring, self._sampling = EXPLORING, SAMPLING
        """What is left of each share."""
        self._small_run = self._large_run = 0.0
        """The seconds of one run, in the latest sample of each kind."""

    @property
    def exact(self) -> bool:
        return not self.unfollowed and all(x.size > CORE_SIZE for x in self.coverage.sampled)

    def small(
        self, input: Input, inputs_left: int, settles: Callable[[Trial], bool], decisive: bool
    ) -> Trial:
        """The exact law, if what is resolved of it `settles` the matter. Otherwise a sample.

        A `decisive` input may be explored for nearly all the time that is left.
        """
        self._mind_the_time(self._small_run)
        may_be_slow = input.size > SMALL_SIZE or self._small_run > self._cap / 10
        if (trial := self._explored(input, decisive)) and settles(trial):
            _excuse_slowness(trial, may_be_slow)
            self.coverage.exact.append(input)
            self.coverage.unresolved = max(self.coverage.unresolved, trial.observed.law.unresolved)
            return trial
        is_core = input.size <= CORE_SIZE
        if trial and is_core and not self.unfollowed:
            self.unfollowed = f"on {input.label} it is too slow, or has too many paths, to follow"
        started, share = perf_counter(), self._sampling / inputs_left
        seconds = share if not self.exact or is_core else min(share, ONE_SMALL_SAMPLE)
        most = max(SLOW_SAMPLE, self._left / 2) if is_core else SLOW_SAMPLE
        trial, self._small_run = self._sampled(input, RUNS, seconds, most, patience=1)
        self._sampling -= perf_counter() - started
        _excuse_slowness(trial, may_be_slow)
        self._confirm_a_hang(trial, patience=1)
        self.coverage.sampled[input] = trial.observed.law.total
        return trial

    def large(self, test: LargeTest, tests: int) -> Trial:
        """A sample for one of so many tests, unless a run might take too long."""
        if self._large_run * test.growth > ONE_LARGE_RUN:
            raise Untried("a run might take too long")
        self._mind_the_time(self._cap)
        runs, seconds = range(LARGE_RUNS, test.runs), SAMPLING_LARGE / tests
        most = max(SLOW_SAMPLE, min(ONE_LARGE_RUN, self._left / 4))
        patience = min(PATIENCE, self._left / self._cap)
        trial, self._large_run = self._sampled(test.input, runs, seconds, most, patience)
        _excuse_slowness(trial, may_be_slow=True)
        self._confirm_a_hang(trial, patience)
        return trial

    def demand_enough(self, trial: Trial, convention: str) -> None:
        """A few runs on an input that matters would let almost any law pass."""
        input, runs = trial.input, self.coverage.sampled.get(trial.input, RUNS.start)
        too_few = input.size <= CORE_SIZE and runs < RUNS.start
        if too_few and len(self._problem.law(input.data, convention)) > 1:
            raise CannotTell(
                f"it is too slow: {runs} runs on {input.label} show no law. {MORE_TIME}"
            )

    def _confirm_a_hang(self, sample: Trial, patience: float) -> None:
        """A run that only waited may have been held up by the machine, so it must hang again."""
        for outcome, ticket in sample.observed.tickets.items():
            is_in_doubt = isinstance(outcome, Failure) and outcome.idle
            if is_in_doubt and self._subject.rerun(sample.input.data, ticket, patience) != outcome:
                raise CannotTell(
                    f"on {sample.input.label} a run waited past the cap on time once, and not when"
                    f" it was repeated; the machine may be busy. {MORE_TIME}"
                )

    @property
    def _left(self) -> float:
        return self._deadline - perf_counter()

    def _mind_the_time(self, needed: float) -> None:
        if self._left < needed:
            raise Untried("the check's time was up")

    def glance(self, input: Input) -> Trial | None:
        """The whole law, if it is quickly had. It is no part of what the check covers."""
        with suppress(CannotTell, Unfollowable):
            observed = self._subject.explore(input.data, EXPLORING_ONE / 2)
            return None if observed.law.unresolved else Trial(self._problem, input, observed, True)
        return None

    def _time_to_explore(self, input: Input, decisive: bool) -> float:
        """The smallest inputs matter most. Once one has proved too much, later ones will too."""
        seconds = EXPLORING_CORE if input.size <= CORE_SIZE else min(EXPLORING_ONE, self._exploring)
        if self.coverage.sampled or self._exploring < -EXPLORING_CORE or seconds < A_GLANCE:
            seconds = A_GLANCE
        if input.effort > 1 and not self.coverage.sampled:
            seconds = min(EXPLORING_ONE * input.effort, self._left)
        return max(seconds, self._left - SAMPLING_LARGE) if decisive else seconds

    def _explored(self, input: Input, decisive: bool) -> Trial | None:
        if self._small_run > A_GLANCE:
            return None
        started, seconds = perf_counter(), self._time_to_explore(input, decisive)
        try:
            return Trial(self._problem, input, self._subject.explore(input.data, seconds), True)
        except Unfollowable as reason:
            self.unfollowed = self.unfollowed or str(reason)
            return None
        finally:
            self._exploring -= perf_counter() - started

    def _sampled(
        self, input: Input, runs: range, seconds: float, most: float, patience: float
    ) -> tuple[Trial, float]:
        """A sample, and the time of a run. Tests need its size fixed ahead, so a pilot sets that.

        It takes about `seconds`, or up to `most` if the fewest runs need that.
        """

        def sample(count: int) -> tuple[Trial, float]:
            started = perf_counter()
            observed = self._subject.sample(input.data, count, self._rng.getrandbits(32), patience)
            return Trial(self._problem, input, observed, False), (perf_counter() - started) / count

        trial, each = sample(1)
        for_the_pilot = (most if runs.start > PILOT_RUNS else seconds) / 2
        if runs.stop > PILOT_RUNS and each * PILOT_RUNS < for_the_pilot and not trial.invalid():
            trial, each = sample(PILOT_RUNS)
        count = min(runs.stop, max(min(runs.start, int(most / each)), int(seconds / each)))
        if count <= trial.observed.law.total or trial.invalid():
            return trial, each
        # On a busy machine a short pilot is mostly waiting.
        trial, again = sample(count)
        return trial, min(each, again)


def _excuse_slowness(trial: Trial, may_be_slow: bool) -> None:
    """Give up on an input that may just be too large for the code.

    Among many runs that are quick, though, one that passes a cap is a hang at any size.
    """
    law = trial.observed.law
    if may_be_slow and Failure("runs away") in law and (trial.exact or law.total <= PILOT_RUNS):
        raise Untried("a run passes the cap on time or memory")
