"""What a quantity is made of: its parameters, the ways to its law, and their result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from theorems.explore import Law
from theorems.progress import SHARES, Advance, ignore
from theorems.quantities.bands import band
from theorems.quantities.parameters import Reader, Values
from theorems.workers import ALONE, Crew, tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Method: TypeAlias = Literal["recurrence", "enumeration", "sampling"]
METHODS: tuple[Method, ...] = get_args(Method)

DEFAULT_RUNS = 10_000
MOST_RUNS = 10**9
BATCHES = 100
WORTH_SHARING = 1.0  # seconds: less work than this does not repay starting processes
CONFIDENCE = Fraction(99, 100)

# The type of the outcomes depends on the quantity, which is named at run time.
AnyLaw: TypeAlias = Law[Any]


@dataclass(frozen=True)
class Request:
    """Checked parameters, and the options that some ways need."""

    values: Values
    runs: int
    seed: int
    advance: Advance
    crew: Crew = ALONE

    def __reduce__(self) -> tuple[object, ...]:
        """An experiment may hold its request. The progress bar stays behind when it travels."""
        return Request, (self.values, self.runs, self.seed, ignore)

    def sample(self, experiment: Callable[[Random], Hashable]) -> AnyLaw:
        """Count the outcomes of `runs` runs of a Python function, in batches with own seeds."""

        def count(batch: int) -> Counter[Hashable]:
            rng = Random(f"{self.seed} {batch}")
            return Counter(experiment(rng) for _ in range(batch, self.runs, BATCHES))

        started = perf_counter()
        counts = tally([count(0)], self.advance)
        is_quick = (perf_counter() - started) * BATCHES < WORTH_SHARING and not self.crew.scheduler
        others = (ALONE if is_quick else self.crew).map(count, range(1, min(self.runs, BATCHES)))
        return Law(counts + tally(others, self.advance))


@dataclass(frozen=True)
class Limit:
    """The largest value that a way accepts for some measure of a request."""

    name: str
    measure: Callable[[Request], int]
    most: int

    def __str__(self) -> str:
        return f"{self.name} = {self.most:,}"


def n_up_to(most: int) -> Limit:
    return Limit("n", lambda request: request.values["n"], most)


def work_up_to(most: int) -> Limit:
    return Limit("(n + 1) x runs", lambda request: (request.values["n"] + 1) * request.runs, most)


def paced_from(name: str, least: int) -> Callable[[Request], int | None]:
    """The steps of `paced` work. With the parameter under `least`, it needs no bar."""
    return lambda request: SHARES if request.values[name] >= least else None


@dataclass(frozen=True)
class Way:
    """One computation of a law. `steps` is how far an exact one advances a progress bar."""

    method: Method
    ran: str
    compute: Callable[[Request], AnyLaw]
    limits: tuple[Limit, ...]
    steps: Callable[[Request], int | None] | None = None

    def obstacle(self, request: Request) -> Limit | None:
        return next((limit for limit in self.limits if limit.measure(request) > limit.most), None)


@dataclass(frozen=True)
class Quantity:
    """A random variable with parameters. Of its ways, the first that fits a request is taken."""

    name: str
    meaning: str
    parameters: Mapping[str, Reader]
    ways: tuple[Way, ...]
    optional: tuple[str, ...] = ()
    """Parameters whose readers get None if they are left out, and may give None back."""
    moments: Callable[[Values], tuple[Fraction, Fraction]] | None = None
    """The mean and variance, for a law that is listed only in part."""


@dataclass(frozen=True)
class Result:
    """A law and how it was found. After sampling, `law` holds frequencies, not probabilities."""

    quantity: str
    parameters: Values
    method: Method
    ran: str
    law: AnyLaw
    seed: int | None
    moments: tuple[Fraction, Fraction] | None = None

    @property
    def exact(self) -> bool:
        return self.method != "sampling"

    @property
    def numeric(self) -> bool:
        return all(isinstance(outcome, int | Fraction) for outcome in self.law)

    @property
    def mean(self) -> Fraction | None:
        """The true mean, or None where it is not known exactly."""
        if self.moments:
            return self.moments[0]
        return self.law.mean() if self._has_moments() else None

    @property
    def variance(self) -> Fraction | None:
        """The true variance, or None where it is not known exactly."""
        if self.moments:
            return self.moments[1]
        return self.law.variance() if self._has_moments() else None

    @property
    def bands(self) -> Mapping[Hashable, tuple[float, float]] | None:
        """For a sample, bounds on the seen outcomes' probabilities that hold together at 99%."""
        if self.exact:
            return None
        risk = float(1 - CONFIDENCE)
        return {x: band(count, self.law.total, risk) for x, count in self.law.weights.items()}

    def figure(self, beneath: AnyLaw | None = None, title: str | None = None) -> Figure:
        """The law as bars; or a sample with its bands, on top of the exact law `beneath`."""
        from theorems.plots.law import draw_law

        exact, sample = (self.law, None) if self.exact else (beneath, self.law)
        return draw_law(title or self.quantity, exact, sample, self.bands or {}, float(CONFIDENCE))

    def _has_moments(self) -> bool:
        return self.exact and self.numeric and not self.law.unresolved
