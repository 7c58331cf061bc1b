"""An exact matrix from a table, JSON, a .npy or Matrix Market file, or Python data."""

from dataclasses import dataclass, field
from decimal import Decimal
from os import PathLike
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theorems.errors import BadInput, unknown
from theorems.formats.document import looks_like_json, read_json
from theorems.formats.grid import Layout, lay_out
from theorems.formats.matrix_market import read_matrix_market
from theorems.formats.numbers import from_value, number
from theorems.formats.scaled import Indices, Integers, Scaled, from_ratios, from_words, joined
from theorems.formats.table import SEPARATORS
from theorems.formats.text import Cell, File, is_npy, looks_like_matrix_market, naming, reading

FORMATS = (*SEPARATORS, "json", "npy", "matrix-market")
MOST_BYTES = 150_000_000
MOST_ENTRIES = 10**9
_CELLS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """A sparse one lists `values` at the rows and columns of `places`, and repeats add up."""

    shape: tuple[int, int]
    values: Scaled
    places: tuple[Indices, Indices] | None = None
    column_names: list[str] | None = None
    row_names: list[str] | None = None
    notes: list[str] = field(default_factory=list)
    may_start_with_size: bool = False

    def dense(self) -> Integers | None:
        """The numerators in rows and columns, unless a pair is left out or listed twice."""
        numerators = self.values.numerators
        if self.places is None:
            return numerators
        (rows, columns), (height, width) = self.places, self.shape
        if np.count_nonzero(rows != columns) != height * width - min(height, width):
            return None
        entries, listed = np.zeros(self.shape, numerators.dtype), np.zeros(self.shape, bool)
        entries[rows, columns], listed[rows, columns] = numerators, True
        return entries if listed.sum() == len(rows) else None


@dataclass(frozen=True)
class Reading:
    """A float is the decimal that it prints as, unless `whole_floats` refuses it."""

    format: str | None = None
    decimal: str | None = None
    header: bool = False
    whole_floats: bool = False
    most_entries: int = MOST_ENTRIES


def read_matrix(source: object, name: str, how: Reading) -> Matrix:
    """A string is a path. Messages call any other source `name`."""
    if how.format is not None and how.format not in FORMATS:
        raise unknown("format", how.format, FORMATS)
    if isinstance(source, str | PathLike) and not is_npy(source, how.format):
        with reading(source, MOST_BYTES) as text:
            return _from_text(text, how)
    with naming(source, otherwise=name):
        return _from_data(_mapped(source) if isinstance(source, str | PathLike) else source, how)


def as_array(source: object, format: str | None) -> NDArray[Any] | None:
    """The array in a .npy file or in something like a numpy array, with no entry converted."""
    if not isinstance(source, str | PathLike):
        is_plain = hasattr(source, "__array__") and not np.ma.is_masked(source)
        return np.asarray(source) if is_plain else None
    if not is_npy(source, format):
        return None
    with naming(source):
        return np.asarray(_mapped(source))


def _mapped(file: File) -> object:
    try:
        return np.lib.format.open_memmap(file, mode="r")
    except OSError as error:
        raise BadInput(error.strerror or str(error)) from None
    except (ValueError, OverflowError, SyntaxError, TypeError, TokenError) as error:
        raise BadInput(f"not a .npy file of plain numbers ({error})") from None


def _from_text(text: str, how: Reading) -> Matrix:
    if how.format == "matrix-market" or looks_like_matrix_market(text):
        entries = read_matrix_market(text).mirrored()
        return Matrix(entries.shape, entries.values, (entries.rows, entries.columns))
    if how.format == "json" or looks_like_json(text):
        return _from_data(read_json(text), how)
    return _from_table(lay_out(text, how.format, how.decimal, how.header))


def _from_table(layout: Layout) -> Matrix:
    def numbers(block: range) -> Scaled:
        words = [word for at in block for word in layout.fields(at)]
        return from_words(words, lambda at: layout.line(block[at // layout.width]), layout.mark)

    body, step = layout.body, 1 + _CELLS_AT_ONCE // layout.width
    values = joined(numbers(body[at : at + step]) for at in range(0, len(body), step))
    shape = len(body), layout.width
    return Matrix(
        shape,
        Scaled(values.numerators.reshape(shape), values.denominator),
        column_names=layout.column_names,
        row_names=layout.row_names(),
        notes=layout.notes,
        may_start_with_size=layout.may_start_with_size(),
    )


def _from_data(data: Any, how: Reading) -> Matrix:
    if hasattr(data, "tocoo") and data.ndim == 2:
        sparse = data.tocoo()
        places = sparse.row.astype(np.int64), sparse.col.astype(np.int64)
        return Matrix(sparse.shape, _exact(sparse.data, how), places)
    if np.ma.is_masked(data):
        raise BadInput("some entries are masked")
    try:
        # Left to itself, numpy would make floats of a list that holds both -1 and 2^63.
        array = np.asarray(data, dtype=object if isinstance(data, list | tuple) else None)
    except ValueError:
        array = np.empty(0)
    if array.ndim != 2:
        raise BadInput("expected a matrix: rows of numbers, all of the same length")
    if max(array.size, *array.shape) > how.most_entries:
        height, width = array.shape
        raise BadInput(f"{height:,} x {width:,} is past the limit of {how.most_entries:,} entries")
    return Matrix((array.shape[0], array.shape[1]), _exact(array, how))


def _exact(array: NDArray[Any], how: Reading) -> Scaled:
    if array.dtype.kind in "biu":
        return Scaled(array.view(np.uint8) if array.dtype.kind == "b" else array)
    if array.dtype.kind == "f" and _whole(array).all():
        return Scaled(array.astype(np.int64))
    if array.dtype.kind not in "fOU":
        raise BadInput(f"entries of type {array.dtype} are not supported")
    if array.dtype.kind == "f" and how.whole_floats:
        raise _rounded(array[~_whole(array)][0])
    if array.dtype == np.float64 and np.isfinite(array).all():  # The same, several times sooner.
        found = from_ratios(Decimal(repr(x)).as_integer_ratio() for x in array.ravel().tolist())
    else:
        found = from_ratios(_ratio(entry, how) for entry in array.flat)
    return Scaled(found.numerators.reshape(array.shape), found.denominator)


def _whole(floats: NDArray[Any]) -> NDArray[np.bool_]:
    """Which are integers, in the range where their type holds every integer."""
    limit = 2 ** min(np.finfo(floats.dtype).nmant + 1, 62)
    whole: NDArray[np.bool_] = (np.abs(floats) < limit) & (np.floor(floats) == floats)
    return whole


def _rounded(entry: object) -> BadInput:
    return BadInput(
        f"the floating-point entry {entry} may have been rounded, and then equality"
        " means nothing; give integers, or the exact numbers as text or fractions"
    )


def _ratio(entry: object, how: Reading) -> tuple[int, int]:
    if type(entry) is int:
        return entry, 1
    if isinstance(entry, Cell):
        return number(entry).as_integer_ratio()
    if how.whole_floats and isinstance(entry, float | np.floating) and not _whole(np.array(entry)):
        raise _rounded(entry)
    return from_value("an entry", entry).as_integer_ratio()
