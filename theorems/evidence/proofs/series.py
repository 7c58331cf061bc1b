"""Sums and products, rewritten until those with the same terms are the same unknown."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

import sympy

from theorems.evidence.language import parts
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.normal import FARTHEST_SHIFT
from theorems.evidence.proofs.relations import above_zero
from theorems.evidence.proofs.substitution import SERIES, substituted


def outermost_series(value: Any) -> list[Any]:
    """The sums and products that are terms or factors of `value`."""
    if isinstance(value, SERIES):
        return [value]
    inner = value.args if value.is_Add or value.is_Mul or value.is_Pow else ()
    return list(dict.fromkeys(series for part in inner for series in outermost_series(part)))


def exchanged(value: Any, old: Any, new: Any) -> Any:
    """`value` with `new` for an outermost series. Under a binder, its letters may mean others."""
    if value == old or old not in outermost_series(value):
        return new if value == old else value
    return value.func(*(exchanged(part, old, new) for part in value.args))


def aligned(value: Any, context: Context) -> Any:
    """A defined `value`, with as few series as the rewritings below can leave."""
    for old, new in _rewritings(outermost_series(value), context):
        if new is not None:
            return aligned(context.settled(exchanged(value, old, new)), context)
    return value


def _rewritings(present: list[Any], context: Context) -> Iterator[tuple[Any, Any]]:
    for series in present:
        yield series, _written_out(series, *parts(series)[2:])
    for long, short in permutations(present, 2):
        yield long, _through(long, short)
    for series in present:
        if isinstance(series, sympy.Sum):
            yield series, _factored(series, context)
            yield series, _harmonic(series, context)


def _written_out(series: Any, first: Any, last: Any) -> Any:
    """The terms from `first` to `last`, if they are a fixed few."""
    body, index, _, _ = parts(series)
    count = sympy.expand(last - first + 1)
    if not (count.is_Integer and 0 <= count <= FARTHEST_SHIFT):
        return None
    return _join(series)(*(substituted(body, {index: first + i}) for i in range(count)))


def _through(long: Any, short: Any) -> Any:
    """`long` as `short` and a few more terms at its ends."""
    body, index, first, last = parts(long)
    short_body, short_index, start, stop = parts(short)
    shared = sympy.Dummy(integer=True)
    same = substituted(body, {index: shared}) == substituted(short_body, {short_index: shared})
    ends = _written_out(long, first, start - 1), _written_out(long, stop + 1, last)
    fits = long.func == short.func and same and None not in ends
    return _join(long)(short, *ends) if fits else None


def _factored(series: Any, context: Context) -> Any:
    """The sum with its constant factors outside, if they are defined even when it is empty."""
    body, index, first, last = parts(series)
    constant, rest = body.as_independent(index, as_Add=False)
    if (constant == 1 and rest != 1) or not context.defines(constant):
        return None
    return constant * (last - first + 1 if rest == 1 else sympy.Sum(rest, (index, first, last)))


def _harmonic(series: Any, context: Context) -> Any:
    """A sum of reciprocals of consecutive positive integers, in either order."""
    body, index, within = context.inside(series)
    for sign in () if outermost_series(body) else (1, -1):
        whole = sympy.expand(sign * within.tidied(body) ** -1)
        for step in (1, -1):
            if whole.is_integer and not (whole - step * index).has(index):
                least, most = (substituted(whole, {index: x}) for x in parts(series)[2:][::step])
                if context.shows(above_zero(least - 1)):
                    return sign * (sympy.harmonic(most) - sympy.harmonic(least - 1))
    return None


def _join(series: Any) -> Any:
    return sympy.Add if isinstance(series, sympy.Sum) else sympy.Mul
