"""What the problems whose answer is a waiting time have in common."""

from abc import abstractmethod
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from reference.protocols import Source
from theorems.errors import CannotTell
from theorems.evidence.significance import Test, too_rare_or_frequent
from theorems.explore import Law
from theorems.oracle.adapters.calls import Call, plain, printed_numbers, whole
from theorems.oracle.problem import Problem
from theorems.oracle.sample_tests import SampleTest, another_mean
from theorems.oracle.subject import Adapter, Failure, Harness

COMPLAINT = "its counts have the wrong mean, or exceed the right one too often or too seldom"
_CHATTER = {"debug", "verbose", "trace", "show"}
_PROBES = 20


class Counting(Problem):
    """Counts past a horizon, which right code all but never reaches, are judged as one outcome."""

    @abstractmethod
    def horizon(self, data: Any) -> int: ...

    def fault(self, data: Any, outcome: Any) -> str | None:
        if type(outcome) is int and outcome >= 0:
            return None
        return f"it gives {outcome!r}, which is no count"

    def view(self, data: Any, outcome: Any, convention: str) -> int:
        return min(int(outcome), self.horizon(data) + 1)

    def name(self, data: Any, value: int) -> str:
        last = self.horizon(data)
        return f"a count over {last}" if value > last else f"the count {value}"


def counter(code: Any, argument: str, probe: object, harness: Harness) -> Adapter:
    """Call a function of one argument that returns or prints a count."""
    call = Call(code)
    quiet = {name: False for name in call.required[1:] if name in _CHATTER}
    needed = len(call.required) - len(quiet)
    if isinstance(code, type) or needed > 1 or not (call.required or call.optional):
        raise call.misfit(f"f({argument})")

    def answer(data: object) -> Hashable:
        result = plain(call(data, **quiet))
        if result is None and len(shown := printed_numbers(harness.printed())) == 1:
            result = shown[0]
        if isinstance(result, tuple) and len(result) == 1:
            (result,) = result
        return whole(result)

    for _ in range(_PROBES):
        if isinstance(found := harness.attempt(lambda: answer(probe)), int | Failure):
            break
    else:
        raise CannotTell(
            f"for {argument}={probe} it gives {found!r:.60}, which is not the count of one run."
            " Wrap it in a function that returns just that"
        )
    return Adapter(answer, {"call": call.shape(argument, *(f"{x}=False" for x in quiet))})


def same_wait(chances: tuple[Fraction, ...], uncounted: int = 0) -> SampleTest:
    """The test that counts have the mean of this wait, and exceed that mean as often."""

    def test(counts: Law[Any], alpha: float, rng: Source) -> Test:
        from theorems.truth.waiting import Collection

        truth, waits = Collection(chances), counts.map(lambda count: count + uncounted)
        mean, variance = truth.moments()
        longer = sum(weight for wait, weight in waits.weights.items() if wait > mean)
        split = too_rare_or_frequent(longer, waits.total, truth.beyond(int(mean)), alpha / 2)
        shifted = another_mean(waits, mean, variance, alpha / 2)
        return Test(split.alarm or shifted.alarm, split.detects)

    return test
