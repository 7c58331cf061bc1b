"""A disk cover must cover every point, with few unit disks."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from math import isfinite
from typing import Any, NamedTuple

from reference.disks import Disk, exact_cover
from reference.grid import Coordinate, Point, squared_distance
from reference.protocols import Source
from theorems.errors import BadInput, parse_number
from theorems.explore import Law
from theorems.oracle.adapters.calls import Call, choices, plain
from theorems.oracle.adapters.point_lists import FORMS, Points, read_points, written
from theorems.oracle.problem import Bound, Input, Problem, Using
from theorems.oracle.subject import Adapter, Failure, Harness

SLACK, MOST_SLACK = "1e-6", Fraction(1, 1000)

# Floats hold these exactly, and no slack that is allowed changes an optimum.
_INPUTS = (
    "0,0",
    "0,0 1,0",
    "0,0 2,0",
    "0,0 3,0",
    "-1,-1 1/2,1/2",
    "0,0 0,0 1,1",
    "0,0 2,0 1,1",
    "0,0 2,0 1,3/2",
    "0,0 3/2,0 3/4,3/2",
    "0,0 3/2,0 3/4,-3/2",
    "0,0 7/4,0 7/8,13/8",
    "0,0 0,3/2 3/2,3/4",
    "0,0 0,3/2 -3/2,3/4",
    "0,0 1,0 9,9",
    "-1/2,-1/2 -1/2,1/2 1/2,-1/2 1/2,1/2",
    "0,0 0,3/2 3/2,0 3/2,3/2",
    "2,0 4,0 0,0 6,0",
    "0,0 -1,0 1,0 0,-1 0,1",
    "0,0 -5/4,0 5/4,0 0,-5/4 0,5/4",
    "0,0 3/2,0 2,0 5/2,0 3,0 9/2,0",
)
# Some code does no arithmetic until two points are close.
_PROBE = read_points("0,0 1,1/2 10,5 20,30")
_PLANAR_FORMS: Mapping[str, Callable[[Points], object]] = {
    **{name: FORMS[name] for name in ("tuples", "array", "fractions")},
    "complex": lambda points: [complex(x, y) for x, y in points],
}
_RADII, _EPSILONS = ("r", "R", "radius"), ("eps", "epsilon")


class Answer(NamedTuple):
    """Centres can take any value, so they are measured where the code runs."""

    size: int
    missed: Point | None
    """A point that no disk holds, even with the slack."""
    is_exact: bool
    """Whether every point is held without the slack."""


class DiskCover(Problem):
    calls = "f(points), returning centres"
    options = {
        "points": f"the form in which it takes the points: {', '.join(_PLANAR_FORMS)}",
        "epsilon": "the mean size must be at most (1 + epsilon) times the optimum",
        "slack": f"how far outside a disk rounding may leave a point; {SLACK} by default",
    }
    conventions = {
        "exact": "exact: every point is at most 1 from a centre",
        "floating-point": "floating-point: every point is at most 1 + slack from a centre",
    }
    praise = "a least cover on every input"
    allows_other_laws = True
    deterministic = True

    @staticmethod
    def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
        call, slack = Call(code), options.get("slack", SLACK)
        if not 0 <= (margin := parse_number("slack", slack)) <= MOST_SLACK:
            raise BadInput(f"slack must be from 0 to {float(MOST_SLACK)}, not {slack}")
        keywords = _keywords(call, _epsilon(options))
        runs = {
            form: partial(_answer, call, keywords, form, margin)
            for form in choices(options, "points", list(_PLANAR_FORMS))
        }
        probes = {form: harness.attempt(partial(run, _PROBE)) for form, run in runs.items()}
        form = next((x for x in probes if isinstance(probes[x], Answer)), next(iter(probes)))
        mistyped = all(x == Failure("raises", "TypeError") for x in probes.values())
        if mistyped or not isinstance(probes[form], Answer | Failure):
            raise call.misfit(f"{DiskCover.calls} as pairs (x, y)")
        shape = call.shape("points", *(f"{name}={value:g}" for name, value in keywords.items()))
        return Adapter(runs[form], {"call": shape, "points": form, "slack": slack})

    def inputs(self) -> Iterator[Input]:
        return (Input(written(points), len(points), points) for points in map(read_points, _INPUTS))

    def fault(self, data: Points, outcome: Answer | None) -> str | None:
        if outcome is None:
            return "it gives no list of finite centres"
        return f"it leaves {written([outcome.missed])} uncovered" if outcome.missed else None

    def view(self, data: Points, outcome: Answer, convention: str) -> int | str:
        is_rounded = convention == "exact" and not outcome.is_exact
        return f"{outcome.size}, up to rounding," if is_rounded else outcome.size

    def textbook(self, data: Points, convention: str, rng: Source, using: Using) -> int:
        return _optimum(data)

    def name(self, data: Points, value: int | str) -> str:
        return f"a cover of size {value}"

    def bounds(self, data: Points, convention: str) -> Iterator[Bound]:
        if convention == "exact":
            what = "the probability that rounding leaves a point outside"
            yield Bound(what, lambda outcome: not outcome.is_exact, Fraction(0))
        if epsilon := _epsilon(self.settings):
            limit = (1 + epsilon) * _optimum(data)
            # A test of a mean needs a range, and clipping can only favour the code.
            most = max(Fraction(len(data)), 2 * limit)
            yield Bound(
                "the mean size", lambda outcome: min(outcome.size, most), limit, largest=most
            )

    def remarks(self, laws: Mapping[Input, Law[Any]]) -> Iterable[str]:
        ratios = {
            input: Fraction(max(outcome.size for outcome in law), _optimum(input.data))
            for input, law in laws.items()
        }
        worst = max(ratios, key=ratios.__getitem__)
        if ratios[worst] > 1:
            yield f"Its worst ratio to the optimum was {ratios[worst]}, on {worst.label}."


@cache
def _optimum(points: Points) -> int:
    return len(exact_cover(points))


def _epsilon(options: Mapping[str, str]) -> Fraction | None:
    if options.get("epsilon", "none") == "none":
        return None
    if (epsilon := parse_number("epsilon", options["epsilon"])) <= 0:
        raise BadInput(f"epsilon must be above 0, not {options['epsilon']}")
    return epsilon


def _keywords(call: Call, epsilon: Fraction | None) -> dict[str, float]:
    """The radius and epsilon, if it takes them. An `eps` with a tiny default is a tolerance."""
    if not call.required or set(call.required[1:]) - {*_RADII, *_EPSILONS}:
        raise call.misfit(DiskCover.calls)
    keywords: dict[str, float] = {}
    for name in (*call.required[1:], *call.optional):
        if name in _RADII:
            keywords[name] = 1
        elif name in _EPSILONS and epsilon:
            default = inspect.signature(call.function).parameters[name].default
            if not isinstance(default, float | int) or default > MOST_SLACK:
                keywords[name] = float(epsilon)
        elif name in call.required:
            raise BadInput(f"{call.name} needs {name}: give the option epsilon")
    return keywords


def _answer(
    call: Call, keywords: Mapping[str, float], form: str, slack: Fraction, points: Points
) -> Answer | None:
    return measured(call(_PLANAR_FORMS[form](points), **keywords), points, slack)


def measured(result: object, points: Points, slack: Fraction) -> Answer | None:
    """How the centres in `result` cover the points, if it holds centres."""
    if not isinstance(result, Iterable):
        return None
    listed = list(result)
    disks = [disk for disk in map(_disk, listed) if disk]
    if len(disks) < len(listed):
        return None
    outside = [point for point in points if not any(point in disk for disk in disks)]
    centres = [disk.p for disk in disks if disk.p == disk.q]
    reach = (1 + slack) ** 2
    far = (x for x in outside if all(squared_distance(x, centre) > reach for centre in centres))
    return Answer(len(disks), next(far, None), not outside)


def _disk(given: Any) -> Disk | None:
    """From a pair, a complex number, an object with x and y, or a disk of the reference code."""
    if isinstance(given, Disk):
        p, q = (tuple(map(Fraction, point)) for point in (given.p, given.q))
        return Disk(p, q)
    if isinstance(given, complex):
        given = given.real, given.imag
    pair = plain((given.x, given.y) if hasattr(given, "x") and hasattr(given, "y") else given)
    if not isinstance(pair, tuple) or len(pair) != 2:
        return None
    if not all(isinstance(x, Coordinate | float) and isfinite(x) for x in pair):
        return None
    centre = tuple(map(Fraction, pair))
    return Disk(centre, centre)


PROBLEM = DiskCover
