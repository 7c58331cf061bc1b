"""Where the numbers lie in a table such as a matrix or a list of points. This needs no numpy."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice

from theorems.errors import BadInput
from theorems.formats.numbers import decimal_mark, is_number
from theorems.formats.table import (
    MISSING,
    SEPARATORS,
    SPREADSHEET_ERROR,
    detect_format,
    gives_size,
    is_numbering,
    numbered_lines,
    refuse_total,
    split_line,
    whole_rows,
)
from theorems.formats.text import Cell

_NO_DATA = re.compile(rf'[\s,;"]*$|[\s"]*(?!{SPREADSHEET_ERROR}|#+[,;\t])(?:#|%|//)', re.IGNORECASE)
_FAILED_NUMBER = re.compile(rf"[-+$(]?[\d.,]\S*|(?!#$)[^\w\s]+|#.+|{MISSING}", re.IGNORECASE)
_SAMPLE_LINES, _SAMPLE_CELLS = 5, 1_000


@dataclass(frozen=True)
class Layout:
    """The rows in `body` have `width` numbers each. `notes` says what the reader inferred."""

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

    def may_start_with_size(self) -> bool:
        """Above rows of one or two numbers, a line with their size looks like one more row."""
        height = len(self.body) - 1
        is_bare = self.column_names is None and not self.is_named
        return is_bare and height > 1 and gives_size(self.rows[self.body[0]], height, self.width)


def lay_out(text: str, format: str | None, decimal: str | None, header: bool) -> Layout:
    """Names may stand above and to the left. `header` says that the first line is no data."""
    every = whole_rows(numbered_lines(text), text, format)
    lines = [line for line in every if not _NO_DATA.match(line.text)]
    rows = _Rows(lines, format or _format(lines[-_SAMPLE_LINES:], decimal))
    start = next((at for at in range(header, len(lines)) if not _are_names(rows[at])), None)
    if start is None:
        raise BadInput("there is no row of numbers")
    body = range(start, len(lines))
    has_size = _starts_with_size(rows, body)
    if has_size or _starts_with_index(rows, body):
        body = body[1:]
    above, first = rows[body[0] - 1] if body[0] and not has_size else [], rows[body[0]]
    is_named = _has_row_names(rows, body, above)
    width = len(first) - is_named
    for field in rows[body[-1]]:
        refuse_total(Cell(field.strip(), lines[-1].line))
    notes = [f"line {line.line} is a title or header" for line in lines[: body[0] - has_size]]
    if has_size:
        notes.append(f"line {lines[start].line} gives the size")
    if is_named:
        notes.append("the first column holds names")
        if len(lines) < len(every):
            _refuse_hidden_rows(every, rows.format, len(first))
    if (mark := _mark(rows, body, decimal)) == "comma":
        notes.append("commas are decimal")
    names = above[-width:] if width <= len(above) <= len(first) else None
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


def _starts_with_size(rows: _Rows, body: range) -> bool:
    """Whether the first row gives the size of the rest, and is too short or long to be data."""
    if len(body) < 2:
        return False
    first, width = rows[body[0]], len(rows[body[1]])
    return len(first) != width and gives_size(first, len(body) - 1, width)


def _starts_with_index(rows: _Rows, body: range) -> bool:
    """An empty corner, and then the columns' numbers or the rows' own names."""
    corner, *names = rows[body[0]]
    if corner or len(body) < 2:
        return False
    left = [rows[at][0] for at in body[1:]]
    return names == left or (is_numbering(names) and (len(names) > 1 or is_numbering(left)))


def _has_row_names(rows: _Rows, body: range, header: list[str]) -> bool:
    width = len(rows[body[0]])
    if width == 1:
        return False
    if len(header) == width and not header[0]:  # pandas leaves the corner empty.
        return True
    if len(header) == width - 1 > 1:  # R leaves it out, and numbers its rows in quotes.
        is_quoted = rows.lines[body[0]].text.startswith('"')
        if is_quoted or is_numbering([rows[at][0] for at in body]):
            return True
    return all(_are_names(rows[at][:1]) for at in body)


def _mark(rows: _Rows, body: range, given: str | None) -> str:
    """Where semicolons or commas suggest another country, 1.234 alone is in doubt."""
    has_commas = rows.format != "csv" and any("," in rows.lines[at].text for at in body)
    if not has_commas and rows.format != "semicolons":
        return decimal_mark([], given)
    lines = (at for at in body if re.search("[.,]", rows.lines[at].text))
    cells = (Cell(x.strip(), rows.lines[at].line) for at in lines for x in rows[at])
    marked = (cell for cell in cells if re.search("[.,]", cell.text))
    return decimal_mark(list(islice(marked, _SAMPLE_CELLS)), given)
