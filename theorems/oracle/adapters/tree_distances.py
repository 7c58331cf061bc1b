"""Call code that embeds a metric in a tree, and tell what kind of matrix it gives back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, product
from math import isfinite
from numbers import Real
from typing import Any, TypeAlias

from theorems.errors import CannotTell
from theorems.oracle.adapters.calls import Call, choices, plain
from theorems.oracle.subject import Adapter, Failure, Harness

Matrix: TypeAlias = tuple[tuple[Any, ...], ...]

OPTIONS = {"matrix": "how the distances are passed: as lists or as a numpy.array"}
ROUNDING = 1e-6
"""The relative error that a floating-point distance may have."""

_PROBE = ((0, 2, 3), (2, 0, 4), (3, 4, 0))


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    call = Call(code)
    arguments = ["n" if name in ("n", "N", "size") else "distances" for name in call.required]
    if arguments.count("distances") != 1:
        raise call.misfit("f(distances)")

    def run(form: str, metric: Matrix) -> Matrix:
        given = {"n": len(metric), "distances": _passed(metric, form)}
        return _read(call(*(given[name] for name in arguments)), len(metric))

    def works(form: str) -> bool:
        with suppress(CannotTell):
            return not isinstance(harness.attempt(partial(run, form, _PROBE)), Failure)
        return False

    forms = choices(options, "matrix", ["lists", "numpy.array"])
    form = next(filter(works, forms), forms[0])
    return Adapter(partial(run, form), {"call": call.shape(*arguments), "matrix": form})


def _passed(metric: Matrix, form: str) -> object:
    if form == "lists":
        return [list(row) for row in metric]
    import numpy

    return numpy.array(metric, dtype=float)


def _read(answer: Any, n: int) -> Matrix:
    if isinstance(answer, Mapping):
        answer = [[_entry(answer, x, y) for y in range(n)] for x in range(n)]
    match plain(answer):
        case tuple(rows) if len(rows) == n and all(_is_row(row, n) for row in rows):
            return _mirrored(rows)
    raise CannotTell(f"on {n} points it gives no {n} x {n} matrix of the tree's distances")


def _mirrored(rows: Matrix) -> Matrix:
    """The whole matrix, if only the half on one side of the diagonal is filled in."""
    every = range(len(rows))
    for half in rows, tuple(zip(*rows, strict=True)):
        if not any(half[y][x] for x, y in combinations(every, 2)):
            return tuple(tuple(half[min(x, y)][max(x, y)] for y in every) for x in every)
    return rows


def _entry(table: Mapping[Any, Any], x: int, y: int) -> object:
    """From a dict of dicts, or from one of pairs, in which one order of a pair may be missing."""
    row = table.get(x)
    found = row.get(y) if isinstance(row, Mapping) else table.get((x, y), table.get((y, x)))
    return 0 if found is None and x == y else found


def _is_row(row: object, n: int) -> bool:
    if not isinstance(row, tuple) or len(row) != n:
        return False
    return all(isinstance(x, Real) or x == "nan" for x in row)


def malformed(found: Matrix) -> str | None:
    """What keeps a square matrix from being one of distances at all."""
    for x, y in product(range(len(found)), repeat=2):
        if found[x][y] == "nan" or not isfinite(found[x][y]) or (x == y and found[x][y]):
            return f"it puts points {x} and {y} at distance {found[x][y]}"
    for x, y in combinations(range(len(found)), 2):
        if abs(found[x][y] - found[y][x]) > ROUNDING * abs(found[x][y]):
            return f"it has two distances for points {x} and {y}: {found[x][y]} and {found[y][x]}"
    return None


def is_ultrametric(found: Sequence[Sequence[Any]], slack: float = 0) -> bool:
    """In an ultrametric, a point's nearest predecessor fixes its distance to every other one."""
    for x in range(1, len(found)):
        near = min(range(x), key=found[x].__getitem__)
        for y in set(range(x)) - {near}:
            due = max(found[x][near], found[near][y])
            if abs(found[x][y] - due) > (slack or ROUNDING * due):
                return False
    return True


def is_tree_metric(found: Matrix) -> bool:
    """Seen from point 0, the depths at which the paths to two points part form an ultrametric."""
    every, slack = range(len(found)), 8 * ROUNDING * max(map(max, found))
    parting = [[found[x][y] - found[0][x] - found[0][y] for y in every] for x in every]
    triangles = all(parting[x][x] <= min(parting[x]) + slack for x in every)
    return triangles and is_ultrametric(parting, slack)
