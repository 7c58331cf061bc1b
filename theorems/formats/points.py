"""Exact points in any dimension, from a table, TSPLIB, JSON, a .npy file or Python data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING

from theorems.errors import BadInput, unknown
from theorems.formats.document import as_table, looks_like_json, read_json
from theorems.formats.grid import Layout, lay_out
from theorems.formats.numbers import MOST_BITS, number, numerators
from theorems.formats.table import SEPARATORS, Row, is_numbering, numbered_lines
from theorems.formats.text import Cell, is_npy, looks_like_matrix_market, naming, reading

if TYPE_CHECKING:
    from theorems.formats.scaled import Scaled

FORMATS = (*SEPARATORS, "tsplib", "json", "npy")
MOST_BYTES = 100_000_000
MOST_POINTS, MOST_COORDINATES = 1_000_000, 5_000_000
_FEW_CELLS = 5_000  # Up to here, importing numpy costs more than it saves.
_NO_COORDINATE = re.compile(
    r"(?:\w+[ _])?id|index|name|label|node|city|point|row|n[or]\.?|#|unnamed: 0"
)
TSPLIB = re.compile(r"^[ \t]*(?:NODE_COORD_SECTION|EDGE_WEIGHT_TYPE)\b", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Points:
    """Point `at` is `numerators[at] / denominator`, in the order given and with any repeats.

    `notes` says what the reader inferred.
    """

    numerators: list[tuple[int, ...]]
    denominator: int = 1
    names: list[str] | None = None
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.numerators)

    @property
    def dimension(self) -> int:
        return len(self.numerators[0]) if self.numerators else 0

    def exact(self) -> list[tuple[Fraction, ...]]:
        return [tuple(Fraction(x, self.denominator) for x in row) for row in self.numerators]


def as_points(
    source: object,
    format: str | None = None,
    decimal: str | None = None,
    dimension: int | None = None,
) -> Points:
    """A string is a path, and a float is the decimal that it prints as.

    Where the caller needs one `dimension`, points of any other are refused.
    """
    if format is not None and format not in FORMATS:
        raise unknown("format", format, FORMATS)
    if not isinstance(source, str | PathLike):
        return _fitted(source if isinstance(source, Points) else _from_data(source), dimension)
    if is_npy(source, format):
        points = _from_array(source, "npy")
        with naming(source):
            return _fitted(points, dimension)
    with reading(source, MOST_BYTES) as text:
        return _fitted(_from_text(text, format, decimal), dimension)


def _fitted(points: Points, dimension: int | None) -> Points:
    if dimension is None or not points or points.dimension == dimension:
        return points
    cause = f"expected {dimension} coordinates for a point, but found {points.dimension}"
    if points.dimension > dimension:
        cause += "; a header such as 'id,x,y' says which to take"
    raise BadInput(cause)


def _from_text(text: str, format: str | None, decimal: str | None) -> Points:
    if looks_like_matrix_market(text):
        raise BadInput("line 1: a Matrix Market file cannot give points; save them as a table")
    if format == "tsplib" or (format is None and TSPLIB.search(text)):
        return _from_tsplib(text)
    if format == "json" or (format is None and looks_like_json(text)):
        document = read_json(text)
        if table := as_table(document):
            return _from_rows(table.rows, [cell.text for cell in table.header or []])
        return _from_array(document)
    layout = lay_out(text, format, decimal, header=False)
    if len(layout.body) > MOST_POINTS or len(layout.body) * layout.width > MOST_COORDINATES:
        raise BadInput(
            f"the table is past the limit of {MOST_POINTS:,} rows or {MOST_COORDINATES:,} entries"
        )
    rows = ([Cell(x.strip(), layout.line(at)) for x in layout.fields(at)] for at in layout.body)
    points = _from_rows(rows, layout.column_names, layout.mark)
    names = layout.row_names() or points.names
    if names and not names[-1] and all(names[:-1]) and _ends_in_sum(points):
        raise layout.error(-1, "this row is the sum of the others, and no point; remove it")
    if format is None:
        _refuse_counts(layout, points)
    return replace(points, names=names, notes=layout.notes + points.notes)


def _refuse_counts(layout: Layout, points: Points) -> None:
    """Ask about a first row or column that counts, and so may hold no coordinates."""
    advice = "delete it, or give --format if it holds coordinates"
    header, n, width = layout.column_names, len(layout.body), layout.width
    top, *rows = ([field.strip() for field in layout.fields(at)] for at in layout.body[:4])
    below = [text for row in rows for text in row]
    above_decimals = 2 * sum("." in text or "," in text for text in below) > len(below)
    if not header and width > 1 and above_decimals and is_numbering(top):
        raise layout.error(0, f"this row may number the columns; {advice}")
    # A single whole number, or a pair above two points, too often fits by chance.
    if layout.may_start_with_size() and (above_decimals or (len(top) == 2 and n > 3)):
        raise layout.error(0, f"this row may give the size of the table; {advice}")
    may_be_index = points.dimension == width > 2 and n > 3 and _word((header or [""])[0]) != "x"
    if may_be_index and is_numbering([layout.fields(at)[0].strip() for at in layout.body]):
        raise layout.error(0, f"the first column numbers the rows; {advice}")


def _word(name: str) -> str:
    """The name of a column without its unit, as in `X (km)`."""
    return re.split(r"[(\[]", name)[0].strip().lower()


def _ends_in_sum(points: Points) -> bool:
    return any(sum(axis[:-1]) == axis[-1] for axis in zip(*points.numerators, strict=True))


def _from_rows(rows: Iterable[Row], header: list[str] | None, mark: str = "point") -> Points:
    """A block at a time, since cells take far more memory than their numbers."""
    rest = iter(rows)
    top = list(islice(rest, _FEW_CELLS + 1))
    used, name_column, notes = _roles(header) if header else (range(len(top[0])), None, [])
    names: list[str] = []

    def blocks() -> Iterator[list[Cell]]:
        block = top
        while block:
            names.extend(row[name_column].text for row in block if name_column is not None)
            yield [row[at] for row in block for at in used]
            block = list(islice(rest, _FEW_CELLS))

    if len(top) * len(used) <= _FEW_CELLS:
        ratios = (number(cell, mark).as_integer_ratio() for cell in next(blocks()))
        points = _grouped(*numerators(ratios, MOST_BITS), len(used))
    else:
        from theorems.formats.scaled import joined

        points = _unpacked(joined(_in_bulk(cells, mark) for cells in blocks()), len(used))
    return replace(points, names=names or None, notes=notes)


def _in_bulk(cells: list[Cell], mark: str) -> Scaled:
    from theorems.formats.scaled import from_words

    return from_words([cell.text for cell in cells], lambda at: cells[at].line, mark)


def _roles(header: Sequence[str]) -> tuple[Sequence[int], int | None, list[str]]:
    """The columns of coordinates, the column of names if there is one, and a note."""
    words = list(map(_word, header))
    labels = [at for at, word in enumerate(words) if _NO_COORDINATE.fullmatch(word)]
    used = [at for at in range(len(words)) if at not in labels]
    axes = [axis for axis in "xyz" if words.count(axis) == 1]
    if axes[:2] == ["x", "y"]:
        used = [words.index(axis) for axis in axes]
    if not used:
        raise BadInput("the header names no column of coordinates")
    note = f"the coordinates are {', '.join(repr(header[at].strip()) for at in used)}"
    return used, next(iter(labels), None), [note] if len(used) < len(words) else []


def _from_tsplib(text: str) -> Points:
    """The coordinates as they stand, whatever distance the file asks for."""
    entries: dict[str, Cell] = {}
    sections: dict[str, list[list[Cell]]] = {}
    rows: list[list[Cell]] = []
    for line in numbered_lines(text):
        if keyword := re.match(r"\s*([A-Z_]+)\s*:?(.*)", line.text):
            entries[keyword[1]] = Cell(keyword[2].strip(), line.line)
            rows = sections.setdefault(keyword[1], [])
        elif not line.text.lstrip().startswith("#"):
            rows.append([Cell(word, line.line) for word in line.text.split()])
    rows = sections.get("NODE_COORD_SECTION", [])
    if not rows:
        raise BadInput("this TSPLIB file has no points under NODE_COORD_SECTION")
    width = 4 if len(rows[0]) == 4 else 3
    for row in rows:
        if len(row) != width:
            raise row[0].error(f"expected a node's number and {width - 1} coordinates")
    if (size := entries.get("DIMENSION")) and number(size) != len(rows):
        raise size.error(f"this announces {size.text} points, but {len(rows):,} follow")
    metric = entries["EDGE_WEIGHT_TYPE"].text if "EDGE_WEIGHT_TYPE" in entries else "EUC"
    beside = "" if metric.startswith("EUC") else f", with Euclidean distances in place of {metric}"
    return replace(_from_rows(rows, ["node", *"xyz"][:width]), notes=[f"TSPLIB{beside}"])


def _from_data(data: object) -> Points:
    if isinstance(data, Mapping):
        return replace(_from_data(list(data.values())), names=list(map(str, data)))
    if isinstance(data, Set | Iterator):
        data = list(data)
    return Points([]) if isinstance(data, list | tuple) and not data else _from_array(data)


def _from_array(source: object, format: str | None = None) -> Points:
    from theorems.formats.matrices import Reading, read_matrix

    matrix = read_matrix(source, "the points", Reading(format, most_entries=MOST_COORDINATES))
    if matrix.places is not None or not matrix.shape[1]:
        raise BadInput("expected a dense array with a row of coordinates for each point")
    return _unpacked(matrix.values, matrix.shape[1])


def _unpacked(values: Scaled, dimension: int) -> Points:
    return _grouped(values.numerators.ravel().tolist(), values.denominator, dimension)


def _grouped(coordinates: list[int], denominator: int, dimension: int) -> Points:
    axes = (coordinates[axis::dimension] for axis in range(dimension))
    return Points(list(zip(*axes, strict=True)), denominator)
