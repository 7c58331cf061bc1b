"""A distance matrix: square, symmetric, 0 on the diagonal, and nowhere negative."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theorems.formats.matrices import Reading, as_array, read_matrix
from theorems.formats.scaled import Scaled, from_ratios
from theorems.formats.text import refusal

_SHOWN_DIGITS = 40


@dataclass(frozen=True, eq=False)
class Distances:
    """`entries` compare as the distances do, and `exact` says what they stand for.

    Floats stay floats, since they are in the same order as the decimals that they print as.
    """

    entries: NDArray[Any]
    denominator: int
    names: Sequence[Hashable]
    notes: list[str]

    def exact(self, entries: NDArray[Any]) -> Scaled:
        if entries.dtype.kind == "f":
            return from_ratios([Fraction(str(entry)).as_integer_ratio() for entry in entries])
        return Scaled(entries, self.denominator)


def as_distances(source: object, format: str | None, decimal: str | None) -> Distances:
    """A string is a path. The triangle inequality is not checked."""
    table = _read(source, format, decimal)
    if fault := _fault(table):
        raise refusal(source, fault)
    return table


def named_rows(
    names: Sequence[Hashable] | None, count: int
) -> tuple[Sequence[Hashable], list[str]]:
    """The rows' names if they tell them apart, or else their numbers; and a note."""
    if names is not None and len(set(names)) == count:
        return names, []
    note = "rows are numbered from 0"
    return range(count), [f"names repeat, so {note}" if names else note]


def _read(source: object, format: str | None, decimal: str | None) -> Distances:
    array = as_array(source, format)
    labels = list(source.index) if hasattr(source, "columns") and hasattr(source, "index") else None
    if array is not None and array.ndim == 2 and array.dtype.kind == "f":
        return Distances(array, 1, *named_rows(labels, len(array)))
    matrix = read_matrix(source, "the matrix", Reading(format, decimal))
    if (entries := matrix.dense()) is None:
        raise refusal(source, "a sparse matrix leaves distances out; give it as a graph")
    rows, columns = matrix.row_names, matrix.column_names
    if rows and columns and rows != columns and sorted(rows) == sorted(columns):
        raise refusal(source, "the rows and the columns are in different orders")
    names, notes = named_rows(labels or rows or columns, len(entries))
    return Distances(entries, matrix.values.denominator, names, matrix.notes + notes)


def _fault(table: Distances) -> str | None:
    entries, names = table.entries, table.names
    height, width = entries.shape
    if height != width or not height:
        return f"a distance matrix is square and not empty, but this is {height} x {width}"

    def first(wrong: NDArray[np.bool_]) -> tuple[int, int]:
        return divmod(int(wrong.argmax()), len(wrong))

    def entry(x: int, y: int) -> str:
        value = entries[x, y]
        if entries.dtype.kind != "f":
            value = Context(_SHOWN_DIGITS).divide(int(value), table.denominator)
        return f"the distance from {names[x]!r} to {names[y]!r} is {value!s}"

    if entries.dtype.kind == "f" and (wrong := ~np.isfinite(entries)).any():
        return f"{entry(*first(wrong))}, but must be a finite number"
    if (wrong := entries < 0).any():
        return f"{entry(*first(wrong))}, which is negative"
    if (wrong := entries.diagonal() != 0).any():
        return f"{entry(at := int(wrong.argmax()), at)}, but the diagonal must be 0"
    if (wrong := entries != entries.T).any():
        x, y = first(wrong)
        return f"the matrix is not symmetric: {entry(x, y)}, but {entry(y, x)}"
    return None
