"""The lines of a graph file as fields: which are comments, and what separates the rest."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from theorems.errors import BadInput
from theorems.formats.table import SPREADSHEET_ERROR
from theorems.formats.text import Cell, lines_of
from theorems.formats.wrapping import has_open_quote, unwrapped

SAMPLE = 50  # So many lines show how a file is laid out.

_REMARK = re.compile(r"\s#\s.*")
_ATTRIBUTES = re.compile(r" \{(?:'weight': ([^,}]+))?\}$")  # As networkx writes them.
_FAILED = re.compile(SPREADSHEET_ERROR, re.IGNORECASE)
_ARROW = re.compile(r"\s(?:<?-+>?|:)\s")

_WEIGHT_AFTER_SPACES = r"^\s*[^\s,;|]+\s+[^\s,;|]+\s+\d[\d.,]*\s*$"
_TAB_BETWEEN_FIELDS = r"\S *\t+ *\S"
_SPACE_IN_A_NAME = re.compile(r"[^\d\s] +\S|\d +[^\d\s]")


class Row(NamedTuple):
    line: int
    fields: list[str]


def whole_lines(text: str) -> list[str]:
    """The lines, with any that a quoted field runs over made one."""
    lines = lines_of(text)
    if not has_open_quote(text):
        return lines
    # Where spaces separate words, a quotation mark may be part of one.
    return lines_of(unwrapped(text, separator_of(lines).replace(" ", "\t")))


def data_lines(lines: list[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for at, line in enumerate(lines, first):
        bare = line.lstrip()
        is_comment = bare.startswith(("#", "%", "//", '"#')) and not _FAILED.match(bare)
        if bare and not is_comment:
            yield at, _REMARK.sub("", line) if "#" in line else line


def rows_of(lines: list[str], separator: str, first: int = 1) -> Iterator[Row]:
    """The fields of each line that has any."""
    for at, line in data_lines(lines, first):
        if fields := fields_of(line, separator):
            yield Row(at, fields)


def top_rows(lines: list[str]) -> list[Row]:
    return list(islice(rows_of(lines, separator_of(lines)), SAMPLE))


def separator_of(lines: list[str]) -> str:
    """A space stands for any run of spaces and tabs."""
    sample = [line for _, line in islice(data_lines(lines), SAMPLE) if line.strip(",;| \t")]

    def most(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) > len(sample)

    if most(_WEIGHT_AFTER_SPACES) and not most(r"\t.*\t"):
        return " "  # Any comma lies inside the weight.
    if most(_TAB_BETWEEN_FIELDS) and not most(r"[,;|]\t"):
        return "\t" if any(map(_SPACE_IN_A_NAME.search, sample)) else " "
    return next((mark for mark in ";|," if most(f"[{mark}]")), " ")


def fields_of(line: str, separator: str) -> list[str]:
    if separator == " ":
        if "{" in line:
            line = _ATTRIBUTES.sub(lambda found: f" {found[1] or 1}", line)
        if "-" in line or ":" in line:
            line = _ARROW.sub(" ", line, count=1)
        if '"' not in line:
            return line.split()
        line = line.replace("\t", " ").strip()
    if '"' in line:
        try:
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise BadInput(f"the line {Cell(line, 0)} cannot be split: {error}") from None
    else:
        fields = line.split(separator)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields
