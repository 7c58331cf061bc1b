"""Many exact numbers at once: an array of integers over one denominator."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theorems.errors import MOST_DIGITS
from theorems.formats.numbers import common_denominator, number, numerators, refuse_bulk
from theorems.formats.text import Cell

Integers: TypeAlias = NDArray[Any]
"""Machine integers where all fit, and otherwise Python's own."""
Indices: TypeAlias = NDArray[np.int64]

MOST_DENOMINATOR_BITS = 4_000
_LONG_EXPONENT = re.compile(r"[eE][-+]?[\d_]{4}")


@dataclass(frozen=True, eq=False)
class Scaled:
    """The numbers `numerators / denominator`."""

    numerators: Integers
    denominator: int = 1


def integers(values: Sequence[int]) -> Integers:
    try:
        return np.array(values, dtype=np.int64)
    except OverflowError:
        return np.array(values, dtype=object)


def magnitude(values: Integers) -> int:
    """The greatest absolute value."""
    return max(-int(values.min(initial=0)), int(values.max(initial=0)))


def widened(values: Integers, factor: int) -> Integers:
    """`values` in a type that can also hold `factor` times each of them."""
    fits = max(1, magnitude(values)) * factor < 2**63
    return values.astype(np.int64 if fits else object, copy=False)


def from_ratios(ratios: Iterable[tuple[int, int]]) -> Scaled:
    above, below = numerators(ratios, MOST_DENOMINATOR_BITS)
    return Scaled(integers(above), below)


def from_words(words: Sequence[str], line: Callable[[int], int], decimal: str = "point") -> Scaled:
    """What `number` makes of each word, but sooner. Word `at` stands in line `line(at)`."""
    if max(map(len, words), default=0) <= MOST_DIGITS:
        with suppress(ValueError):
            return Scaled(integers(list(map(int, words))))
        text = "\n".join(words)
        if (decimal == "point" or "." not in text) and not _LONG_EXPONENT.search(text):
            pointed = words if decimal == "point" else text.replace(",", ".").split("\n")
            with suppress(ArithmeticError, ValueError):
                return from_ratios(Decimal(word).as_integer_ratio() for word in pointed)
    cells = (Cell(word.strip(), line(at)) for at, word in enumerate(words))
    return from_ratios(number(cell, decimal).as_integer_ratio() for cell in cells)


def joined(coming: Iterable[Scaled]) -> Scaled:
    """One part after another."""
    parts, bits, count = [], 0, 0
    for part in coming:
        count += part.numerators.size
        if part.numerators.dtype == object:
            refuse_bulk(bits := bits + sum(map(int.bit_length, part.numerators)), count)
        parts.append(part)
    common = common_denominator((part.denominator for part in parts), MOST_DENOMINATOR_BITS)
    refuse_bulk(common.bit_length() * count, count)
    factors = [(part.numerators, common // part.denominator) for part in parts]
    arrays = [widened(values, factor) * factor for values, factor in factors]
    return Scaled(np.concatenate(arrays or [integers([])]), common)
