"""A table of numbers in text, such as a matrix or a list of points, read in bulk."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from theorems.errors import BadInput
from theorems.formats.numbers import decimal_mark, is_number
from theorems.formats.table import (
    MISSING,
    SEPARATORS,
    SPREADSHEET_ERROR,
    detect_format,
    is_numbering,
    numbered_lines,
    refuse_total,
    split_line,
)
from theorems.formats.text import Cell

if TYPE_CHECKING:
    from theorems.formats.scaled import Scaled

_NO_DATA = re.compile(rf'[\s,;"]*$|[\s"]*(?!{SPREADSHEET_ERROR}|#+[,;\t])(?:#|%|//)', re.IGNORECASE)
_FAILED_NUMBER = re.compile(rf"[-+$(]?[\d.,]\S*|(?!#$)[^\w\s]+|#.+|{MISSING}", re.IGNORECASE)
_SAMPLE_LINES, _SAMPLE_CELLS, _CELLS_AT_ONCE = 5, 1_000, 50_000


@dataclass(frozen=True)
class Grid:
    """`values` has a row for each line of data. `notes` says what the reader inferred."""

    values: Scaled
    column_names: list[str] | None
    row_names: list[str] | None
    notes: list[str]


@dataclass(frozen=True)
class Layout:
    """Where the numbers of a table lie. Finding that out needs no numpy."""

    rows: _Rows
    body: range
    is_named: bool
    width: int
    mark: str
    column_names: list[str] | None
    notes: list[str]

    def row_names(self) -> list[str] | None:
        return [self.rows[at][0].strip() for at in self.body] if self.is_named else None

    def line(self, at: int) -> int:
        return self.rows.lines[at].line

    def error(self, row: int, cause: str) -> BadInput:
        return self.rows.lines[self.body[row]].error(cause)

    def fields(self, at: int) -> list[str]:
        """Row `at` of `body`, without its name."""
        fields, width = self.rows[at], self.width + self.is_named
        if len(fields) != width:
            expected = f"as many fields as the {width} of line {self.line(self.body[0])}"
            raise self.rows.lines[at].error(f"expected {expected}, but found {len(fields)}")
        return fields[self.is_named :]


def read_grid(
    text: str, format: str | None = None, decimal: str | None = None, header: bool = False
) -> Grid:
    """Names may stand above and to the left. `header` says that the first line is no data."""
    from theorems.formats.scaled import Scaled, joined

    layout = lay_out(text, format, decimal, header)
    body, step = layout.body, 1 + _CELLS_AT_ONCE // layout.width
    values = joined(_numbers(layout, body[at : at + step]) for at in range(0, len(body), step))
    shaped = Scaled(values.numerators.reshape(len(body), layout.width), values.denominator)
    return Grid(shaped, layout.column_names, layout.row_names(), layout.notes)


def lay_out(text: str, format: str | None, decimal: str | None, header: bool) -> Layout:
    every = numbered_lines(text)
    lines = [line for line in every if not _NO_DATA.match(line.text)]
    format = format or _format(lines[-_SAMPLE_LINES:], decimal)
    rows = _Rows(lines, format)
    start = next((at for at in range(header, len(lines)) if not _are_names(rows[at])), None)
    if start is None:
        raise BadInput("there is no row of numbers")
    body = range(start, len(lines))
    if start + 1 < len(lines) and _is_index(rows[start], (rows[at][0] for at in body[1:])):
        body = body[1:]
    above, first = rows[body[0] - 1] if body[0] else None, rows[body[0]]
    is_named = len(first) > 1 and (
        bool(above and len(above) == len(first) and not above[0])
        or bool(above and len(above) == len(first) - 1 > 1 and _is_count(rows, body))
        or all(_are_names(rows[at][:1]) for at in body)
    )
    width = len(first) - is_named
    for field in rows[body[-1]]:
        refuse_total(Cell(field.strip(), lines[-1].line))
    if is_named and len(lines) < len(every):
        _refuse_hidden_rows(every, format, len(first))
    notes = [f"line {line.line} is a title or header" for line in lines[: body[0]]]
    notes += ["the first column holds names"] * is_named
    mark = _mark(rows, body, decimal)
    notes += ["commas are decimal"] * (mark == "comma")
    names = above[-width:] if above and width <= len(above) <= len(first) else None
    return Layout(rows, body, is_named, width, mark, names, notes)


def _refuse_hidden_rows(lines: list[Cell], format: str, width: int) -> None:
    """Among rows that have names, `#1,2,3` is as likely a row as a comment."""
    for line in lines:
        fields = split_line(line, format) if re.match(r'\s*"?#\w', line.text) else []
        if len(fields) == width and is_number(fields[-1].text) and _NO_DATA.match(line.text):
            raise line.error("remove the '#' from this name, or put a space after it for a comment")


def _format(sample: list[Cell], decimal: str | None) -> str:
    """`1,5` alone on a line is two numbers, unless the comma is said to be decimal."""
    if all(re.fullmatch(r"[-+.,\w]+", line.text.strip()) for line in sample):
        return "text" if decimal == "comma" else "csv"
    return detect_format(sample)


class _Rows:
    """The fields of each line, without the empty margins that spreadsheets leave."""

    def __init__(self, lines: list[Cell], format: str) -> None:
        self.lines, self.format = lines, format
        self._separator = None if format == "text" else SEPARATORS[format]
        indents = (len(x.text) - len(x.text.lstrip(SEPARATORS[format])) for x in lines)
        self._margin = min(indents, default=0)

    def __getitem__(self, at: int) -> list[str]:
        text = self.lines[at].text[self._margin :]
        if '"' in text:
            fields = [cell.text for cell in split_line(Cell(text, 0), self.format)]
        else:
            fields = text.split(self._separator)
        while len(fields) > 1 and not fields[-1].strip():
            fields.pop()
        return fields


def _are_names(fields: list[str]) -> bool:
    """`nan` and `1.2.3` are no names: a row of them must not vanish as a header."""
    words = [word for field in fields if (word := field.strip())]
    return bool(words) and not any(is_number(x) or _FAILED_NUMBER.fullmatch(x) for x in words)


def _is_count(rows: _Rows, body: range) -> bool:
    """R numbers its rows, in quotes, and leaves no corner above them."""
    return rows.lines[body[0]].text.startswith('"') or is_numbering([rows[at][0] for at in body])


def _is_index(fields: list[str], row_names: Iterator[str]) -> bool:
    """An empty corner, and then the columns' numbers or the rows' own names."""
    corner, *names = fields
    if corner:
        return False
    left = list(row_names)
    return names == left or (is_numbering(names) and (len(names) > 1 or is_numbering(left)))


def _mark(rows: _Rows, body: range, given: str | None) -> str:
    """Where semicolons or commas suggest another country, 1.234 alone is in doubt."""
    has_commas = rows.format != "csv" and any("," in rows.lines[at].text for at in body)
    if not has_commas and rows.format != "semicolons":
        return decimal_mark([], given)
    lines = (at for at in body if re.search("[.,]", rows.lines[at].text))
    cells = (Cell(x.strip(), rows.lines[at].line) for at in lines for x in rows[at])
    marked = (cell for cell in cells if re.search("[.,]", cell.text))
    return decimal_mark(list(islice(marked, _SAMPLE_CELLS)), given)


def _numbers(layout: Layout, block: range) -> Scaled:
    from theorems.formats.scaled import from_words

    words = [word for at in block for word in layout.fields(at)]
    return from_words(words, lambda at: layout.line(block[at // layout.width]), layout.mark)
