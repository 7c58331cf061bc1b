"""Find a quantity by name, check its parameters, and choose the way to its law."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import SystemRandom

from theorems.errors import BadInput, unknown
from theorems.explore import Law
from theorems.progress import Advance, ignore
from theorems.quantities import coins, covers, cuts, levels, trees, waiting
from theorems.quantities.parameters import File, Values, whole_number
from theorems.quantities.quantity import (
    DEFAULT_RUNS,
    METHODS,
    MOST_RUNS,
    AnyLaw,
    Quantity,
    Request,
    Result,
    Way,
)
from theorems.workers import ALONE, Crew

QUICK_SHARE = 2 / 3  # Of each limit. The slowest recurrence then takes about ten seconds.

QUANTITIES: Mapping[str, Quantity] = {
    quantity.name: quantity
    for quantity in (
        *trees.QUANTITIES,
        *coins.QUANTITIES,
        *waiting.QUANTITIES,
        *cuts.QUANTITIES,
        *covers.QUANTITIES,
        *levels.QUANTITIES,
    )
}


def law(
    quantity: str,
    *,
    by: str | None = None,
    runs: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **parameters: object,
) -> Result:
    """The law of a named quantity, as in `law("bst.leaf-depth", n=4, k=2)`.

    `by` is "recurrence", "enumeration" or "sampling"; the default is the fastest exact way.
    Sampling makes `runs` runs, 10,000 by default, from `seed`, by default a fresh one that the
    result reports. A bad name or parameter, or a size past the limits, raises `BadInput`.
    """
    return plan(quantity, parameters, by=by, runs=runs, seed=seed, crew=Crew(jobs, scheduler)).run()


@dataclass(frozen=True)
class Plan:
    """A request that has been accepted, and the way chosen for it."""

    quantity: Quantity
    way: Way
    request: Request

    @property
    def steps(self) -> int | None:
        """The total of the amounts that `run` passes to `advance`, if it reports progress."""
        if self.way.method == "sampling":
            return self.request.runs
        return None if self.way.steps is None else self.way.steps(self.request)

    def run(self, advance: Advance = ignore) -> Result:
        found = self.way.compute(replace(self.request, advance=advance if self.steps else ignore))
        ordered = Law(dict(sorted(found.weights.items())), int(found.unresolved * found.total))
        seed = self.request.seed if self.way.method == "sampling" else None
        name, values = self.quantity.name, self.request.values
        moments = self.quantity.moments(values) if self.quantity.moments and seed is None else None
        return Result(name, values, self.way.method, self.way.ran, ordered, seed, moments)

    def quick_exact_law(self) -> AnyLaw | None:
        """For a sample, the law that it estimates, if that is well within a recurrence's limits."""
        if self.way.method != "sampling":
            return None
        for way in self.quantity.ways:
            shares = (limit.measure(self.request) / limit.most for limit in way.limits)
            if way.method == "recurrence" and all(share <= QUICK_SHARE for share in shares):
                return way.compute(self.request)
        return None


def plan(
    name: str,
    parameters: Mapping[str, object],
    *,
    by: str | None = None,
    runs: object = None,
    seed: object = None,
    crew: Crew = ALONE,
) -> Plan:
    """Check a request for a law, without starting any work."""
    if name not in QUANTITIES:
        raise unknown("quantity", name, QUANTITIES)
    if by is not None and by not in METHODS:
        raise unknown("method", by, METHODS)
    if by != "sampling" and (runs is not None or seed is not None):
        raise BadInput("runs and seed are for sampling only: ask for the law by sampling")
    quantity = QUANTITIES[name]
    request = Request(
        _read(quantity, _with_file_options(parameters)),
        DEFAULT_RUNS if runs is None else whole_number("runs", runs, 1, MOST_RUNS),
        SystemRandom().getrandbits(32) if seed is None else whole_number("seed", seed),
        advance=ignore,
        crew=crew,
    )
    way = _choose(quantity, request, by)
    if crew.scheduler and way.method == "recurrence":
        raise BadInput("a recurrence runs on one machine; a scheduler can enumerate or sample")
    return Plan(quantity, way, request)


def _with_file_options(given: Mapping[str, object]) -> Mapping[str, object]:
    """`format` and `decimal` say how to read `file`, and so become part of it."""
    options = {name: str(given[name]) for name in ("format", "decimal") if name in given}
    if "file" not in given or not options:
        return given
    others = {name: value for name, value in given.items() if name not in options}
    return others | {"file": File(given["file"], **options)}


def _read(quantity: Quantity, given: Mapping[str, object]) -> Values:
    takes = f"{quantity.name} takes {' and '.join(quantity.parameters)}"
    for name in given:
        if name not in quantity.parameters:
            raise BadInput(f"{takes}, and has no parameter {name!r}")
    values: dict[str, object] = {}
    for name, reader in quantity.parameters.items():
        if name not in given and name not in quantity.optional:
            raise BadInput(f"{takes}, but {name} is missing")
        if (value := reader(name, given.get(name), values)) is not None:
            values[name] = value
    return values


def _choose(quantity: Quantity, request: Request, by: str | None) -> Way:
    methods = [by] if by else ["recurrence", "enumeration"]
    fitting = [way for way in quantity.ways if way.obstacle(request) is None]
    wanted = [way for way in quantity.ways if way.method in methods]
    for way in wanted:
        if way in fitting:
            return way

    # The last way of each method is the one that reaches furthest.
    obstacles = {way.method: way.obstacle(request) for way in quantity.ways}
    if wanted:
        method = wanted[0].method
        problem = f"{quantity.name} by {method} goes up to {obstacles[method]}"
    else:
        problem = f"{quantity.name} has no law by {by}"
    if fitting:
        raise BadInput(f"{problem}; by {fitting[0].method} it would work")
    one_run = replace(request, runs=1)
    if any(way.obstacle(one_run) is None for way in quantity.ways):
        limit = "" if by == "sampling" else f" (up to {obstacles['sampling']})"
        raise BadInput(f"{problem}; by sampling with fewer runs it would work{limit}")
    raise BadInput(f"{problem}, and no other method reaches this size")
