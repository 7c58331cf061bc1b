"""Files of keys and weights: JSON, the output of `uniq -c`, or a table."""

import re
from dataclasses import replace
from pathlib import Path

from theorems.errors import BadInput, unknown
from theorems.formats.document import as_table, looks_like_json, read_json
from theorems.formats.numbers import is_count, is_number
from theorems.formats.table import SEPARATORS, Table, numbered_lines, read_table, whole_rows
from theorems.formats.text import Cell, File, reading
from theorems.formats.weight_columns import Columns, columns_of, given_roles, is_header
from theorems.formats.weight_strays import refuse_labelled_total, refuse_strays
from theorems.formats.weights import Spelling, Weighted, assemble, from_data

FORMATS = (*SEPARATORS, "uniq", "json")
MOST_BYTES = 4_000_000

_BETWEEN_FIELDS = re.compile(r"[\s,;]+")
_COUNTED = re.compile(r"( *\d+)(?: (.*))?")
_GNU_WIDTH, _BSD_WIDTH = 7, 4


def read_weights(
    file: File, format: str | None, columns: str | None, spelling: Spelling, most_lines: int
) -> Weighted:
    """`columns` gives the role of each column in turn, such as `-,key,weight`."""
    if format is not None and format not in FORMATS:
        raise unknown("format", format, FORMATS)
    roles = None if columns is None else given_roles(columns)
    with reading(file, MOST_BYTES) as text:
        if format is None and (Path(file).suffix == ".json" or looks_like_json(text)):
            format = "json"
        if format == "json":
            table = as_table(document := read_json(text))
            return _from_table(table, roles, spelling) if table else from_data(document, spelling)
        lines = numbered_lines(text)
        _refuse_past(most_lines, lines)
        if format == "uniq" or (format is None and roles is None and _is_from_uniq(lines)):
            return _from_uniq(lines, spelling)
        lines, notes = whole_rows(lines, text, format), []
        if spelling.decimal is None:
            _refuse_counted_pair(lines)
        if _starts_with_size(lines):
            size, *lines = lines
            notes.append(f"line {size.line} gives the size")
        return _noted(_from_table(read_table(lines, format, is_header), roles, spelling), notes)


def _refuse_past(most: int, lines: list[Cell]) -> None:
    if len(lines) > most:
        raise BadInput(f"{len(lines):,} lines are past the limit of {most:,}")
    for line in lines:
        if len(_BETWEEN_FIELDS.split(line.text, maxsplit=most)) > most:
            raise line.error(f"the fields are past the limit of {most:,}")


def _refuse_counted_pair(lines: list[Cell]) -> None:
    if re.fullmatch(r"2\n\d+,\d+", "\n".join(line.text.strip() for line in lines)):
        raise lines[1].error(
            "this may be one weight, or the two that the line above counts;"
            " give --decimal comma, or put each weight on its own line"
        )


def _starts_with_size(lines: list[Cell]) -> bool:
    """Whether a lone number counts the wider rows below it, or the weights in the only one."""
    rows = [line.text.strip() for line in lines[1:]]
    if not rows or not is_count(lines[0].text) or any(map(is_number, rows)):
        return False
    return int(lines[0].text) == len(rows if rows[1:] else _BETWEEN_FIELDS.split(rows[0]))


def _is_from_uniq(lines: list[Cell]) -> bool:
    """Whether each line has a count, padded as by `uniq -c`, and then a key."""
    matches = [match for line in lines if (match := _COUNTED.fullmatch(line.text))]
    keys = [match[2] for match in matches if match[2]]
    padded = {len(match[1]) for match in matches if match[1][0] == " "}
    if len(matches) < len(lines) or not keys or len(padded) != 1:
        return False
    if all(is_number(key.rpartition(" ")[2]) for key in keys):
        if any(key[0] == " " for key in keys):
            return False
        if padded == {_BSD_WIDTH}:  # A table whose first column is aligned looks the same.
            raise lines[0].error(
                "the count may be first or last; give --format uniq or --format text"
            )
    return padded <= {_GNU_WIDTH, _BSD_WIDTH}


def _from_uniq(lines: list[Cell], spelling: Spelling) -> Weighted:
    keys, counts = [], []
    for line in lines:
        if not (match := _COUNTED.fullmatch(line.text)):
            raise line.error(f"expected a count, a space and a key, not {line}")
        keys.append(Cell(match[2] or "", line.line))
        counts.append(Cell(match[1].strip(), line.line))
    weighted = assemble(keys, counts, None, spelling)
    refuse_labelled_total(keys, weighted)  # As `wc` writes one.
    return _noted(weighted, ["a count comes before each key"])


def _from_table(table: Table, given: list[str] | None, spelling: Spelling) -> Weighted:
    notes = [f"line {line} is skipped" for line in table.skipped]
    if table.header:
        notes.append(f"line {table.header[0].line} is a header")
    if _is_row_of_weights(table, given):
        columns = Columns(["weight"], None, table.rows[0], None)
        notes.append("one row of weights")
    else:
        columns = columns_of(table, given)
        notes.append(f"the columns are {','.join(columns.roles)}")
    spelling = replace(spelling, usual="point" if table.format in ("csv", "json") else None)
    weighted = assemble(columns.keys, columns.p, columns.q, spelling)
    if columns.keys:
        refuse_labelled_total(columns.keys, weighted)
    if given is None:
        refuse_strays(columns, weighted, has_header=table.header is not None)
    return _noted(weighted, notes)


def _is_row_of_weights(table: Table, given: list[str] | None) -> bool:
    first, *others = table.rows
    if others or table.header or not all(is_number(cell.text) for cell in first):
        return False
    if given is None and len(first) == 2:
        raise first[0].error(
            "this may be two weights, or a key and its weight;"
            " give --columns weight or --columns key,weight"
        )
    return given in (None, ["weight"])


def _noted(weighted: Weighted, notes: list[str]) -> Weighted:
    return replace(weighted, notes=[*notes, *weighted.notes])
