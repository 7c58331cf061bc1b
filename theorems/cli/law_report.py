"""A law written out: as a table for people, or as the fields of JSON."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from theorems.cli.output import exact, table

if TYPE_CHECKING:
    from theorems.quantities import Result

_WIDEST_FRACTION = 44
# A table with more rows than this joins each tail whose probability is under 1 / _RARE.
_MOST_ROWS = 50
_RARE = 10**9


def fields_of(result: Result) -> dict[str, object]:
    from theorems.quantities import CONFIDENCE

    total = result.law.total
    fields: dict[str, object] = {
        "quantity": result.quantity,
        "parameters": {name: _label(value) for name, value in result.parameters.items()},
        "method": result.method,
        "ran": result.ran,
        "exact": result.exact,
        "law": {_label(x): _ratio(weight, total) for x, weight in result.law.weights.items()},
        "unresolved": exact(result.law.unresolved),
    }
    fields |= {name: exact(value) for name, value in _moments(result)}
    if (bands := result.bands) is not None:
        fields |= {"runs": total, "seed": str(result.seed), "confidence": exact(CONFIDENCE)}
        fields["bands"] = {_label(outcome): band for outcome, band in bands.items()}
        if result.numeric and not result.law.unresolved:
            fields["sample_mean"] = float(result.law.mean())
    return fields


def heading(result: Result, meaning: str) -> str:
    given = " ".join(f"{name}={_short(_label(x))}" for name, x in result.parameters.items())
    return f"{result.quantity} {given}".strip() + f": {meaning}"


def report(result: Result, meaning: str) -> Iterator[str]:
    yield heading(result, meaning)
    yield from _exact_report(result) if result.exact else _sample_report(result)


def _exact_report(result: Result) -> Iterator[str]:
    total = result.law.total
    rows = [(label, _ratio(weight, total)) for label, weight in _rows(result)]
    if result.law.unresolved:
        rows.append(("unresolved", exact(result.law.unresolved)))
    moments = [(name, exact(value)) for name, value in _moments(result)]
    cells = [(label, _short(ratio), _decimal(ratio)) for label, ratio in rows + moments]
    lines = table([("outcome", "probability", "decimal"), *cells])
    if moments:
        lines.insert(-len(moments), "")
    yield f"Exact. Ran {result.ran}."
    yield ""
    yield from lines


def _sample_report(result: Result) -> Iterator[str]:
    from theorems.quantities import CONFIDENCE

    runs, level = result.law.total, f"{float(CONFIDENCE):.0%}"
    down, up = Context(3, ROUND_FLOOR), Context(3, ROUND_CEILING)
    rows = [("outcome", "count", "frequency", f"{level} band")]
    for outcome, (low, high) in (result.bands or {}).items():
        count = result.law.weights[outcome]
        band = f"{down.create_decimal(low):g} to {up.create_decimal(high):g}"
        rows.append((_label(outcome), str(count), f"{count / runs:.6g}", band))
    if beyond := int(result.law.unresolved * runs):
        rows.append(("unresolved", str(beyond), f"{beyond / runs:.6g}", ""))
    yield f"Sampled, not exact: {runs:,} runs from seed {result.seed}. Ran {result.ran}."
    yield f"With probability {level} or more, every band holds its outcome's true probability."
    yield ""
    yield from table(rows)
    if result.numeric and not beyond:
        yield ""
        yield f"sample mean {float(result.law.mean()):.6g} (an estimate)"


def _moments(result: Result) -> list[tuple[str, Fraction]]:
    moments = [("mean", result.mean), ("variance", result.variance)]
    return [(name, value) for name, value in moments if value is not None]


def _rows(result: Result) -> list[tuple[str, int]]:
    """Labels with their weights."""
    rows = [(_label(outcome), weight) for outcome, weight in result.law.weights.items()]
    if len(rows) <= _MOST_ROWS or not result.numeric:
        return rows
    rare = result.law.total // _RARE
    rows = _with_tail_joined(rows, "<=", rare)
    # What is unresolved lies in the upper tail, whose weight is then unknown.
    return rows if result.law.unresolved else _with_tail_joined(rows[::-1], ">=", rare)[::-1]


def _with_tail_joined(rows: list[tuple[str, int]], sign: str, rare: int) -> list[tuple[str, int]]:
    """One row stands for the first ones, as far as they weigh less than `rare` together."""
    sums = list(takewhile(lambda mass: mass < rare, accumulate(weight for _, weight in rows)))
    if len(sums) < 2:
        return rows
    last, _ = rows[len(sums) - 1]
    return [(f"{sign} {last}", sums[-1]), *rows[len(sums) :]]


def _label(outcome: Hashable) -> str:
    if isinstance(outcome, tuple):
        return " ".join(map(str, outcome)) or "empty"
    return exact(outcome) if isinstance(outcome, int | Fraction) else str(outcome)


def _ratio(weight: int, total: int) -> str:
    """The fraction in lowest terms. `Fraction` would take quadratic time to reduce it."""
    from flint import fmpq

    return str(fmpq(weight, total))


def _short(ratio: str) -> str:
    if len(ratio) <= _WIDEST_FRACTION:
        return ratio
    parts = ratio.split("/")
    return "/".join(p if len(p) <= 20 else f"{p[:6]}...({len(p)} digits)" for p in parts)


def _decimal(ratio: str) -> str:
    """Six significant digits, even far below the least float."""
    numerator, _, denominator = ratio.partition("/")
    context = Context(6, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return f"{context.divide(Decimal(numerator), Decimal(denominator or 1)):g}"
