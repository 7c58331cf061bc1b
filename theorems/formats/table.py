"""Text as rows of cells under an optional header. Nothing here knows what the columns mean."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import TypeAlias

from theorems.errors import BadInput
from theorems.formats.numbers import is_number
from theorems.formats.text import Cell, lines_of
from theorems.formats.wrapping import has_open_quote, unwrapped

Row: TypeAlias = list[Cell]

SEPARATORS = {"tsv": "\t", "semicolons": ";", "csv": ",", "text": " "}
MOST_LINES = 2_100_000
LONGEST_TITLE = 10
# What spreadsheets and programs write where they have no number.
SPREADSHEET_ERROR = r"#[a-z/0]+[!?]|#n/a"
MISSING = rf"{SPREADSHEET_ERROR}|n/?a|nan|[-+]?inf(?:inity)?|null|none|tbd"
_NOT_A_NAME = re.compile(rf"[-+$(]?[\d.,].*|\W*|{MISSING}", re.IGNORECASE)
TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:total(?:s|e|es|t)?|totaal|sum(?:me|ma|a)?|som(?:me|a|ma)?|gesamt\w*"
    r"|average|avg|mean|итого|合计|合計):?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    """`skipped` lists the lines of titles and comments, which lie above the header and the rows."""

    format: str
    header: Row | None
    rows: list[Row]
    skipped: list[int]


def numbered_lines(text: str) -> list[Cell]:
    """The lines that are not blank."""
    lines = enumerate(lines_of(text, MOST_LINES), start=1)
    return [Cell(line, at) for at, line in lines if line.strip()]


def whole_rows(lines: list[Cell], text: str, format: str | None) -> list[Cell]:
    """`lines` are those of `text`. Any that a quoted field runs over become one."""
    if not has_open_quote(text):
        return lines
    return numbered_lines(unwrapped(text, SEPARATORS[format or detect_format(lines)]))


def read_table(
    lines: Sequence[Cell], format: str | None, is_header: Callable[[Row], bool]
) -> Table:
    """Split the lines, and find where the data begin.

    A header is a row that `is_header` knows, or else the row of names above the first number. A
    title may stand above a header, but only comments above bare data, where a line without a
    number may be a damaged row.
    """
    format = format or detect_format(lines)
    split = (split_line(line, format) for line in lines)
    rows = [row for row in split if _filled(row)]
    if not rows:
        raise BadInput("there are no data")
    known = [at + 1 for at, row in enumerate(rows[:LONGEST_TITLE]) if is_header(row)]
    numeric = (at for at, row in enumerate(rows) if _has_number(row) and not _is_comment(row))
    start = max(known, default=0) or next(numeric, len(rows))
    if start == len(rows):
        raise rows[-1][0].error("the file ends without a row that has a number")
    above, body = rows[:start], rows[start:]
    header = above.pop() if above and _heads(above[-1], body[0], is_header) else None
    advice = "if it is a title, begin it with '# '"
    for row in filterfalse(_is_comment, above):
        if header is None:
            raise row[0].error(f"expected a number in this row; {advice}")
        if _has_number(row) and _filled(row) == _filled(body[0]):
            raise row[0].error(f"this row lies above the header in line {header[0].line}; {advice}")
    if format != "text":
        header, body = _without_empty_columns(header, body)
    return Table(format, header, body, [row[0].line for row in above])


def is_numbering(names: list[str]) -> bool:
    """Whether they are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(names == [str(at + origin) for at in range(len(names))] for origin in (0, 1))


def gives_size(fields: list[str], height: int, width: int) -> bool:
    """Whether they are the numbers of rows and of columns, or of rows alone."""
    return [field.strip() for field in fields] in ([f"{height}"], [f"{height}", f"{width}"])


def refuse_total(label: Cell) -> None:
    """`label` stands in the last row."""
    if TOTAL.fullmatch(label.text):
        raise label.error(f"{label} looks like a total; delete the row, or move it if it is data")


def detect_format(lines: Sequence[Cell]) -> str:
    """The first separator that splits most lines. A comma may also lie inside a number."""
    sample = lines[-200:]

    def split_by(format: str) -> int:
        return sum(len(split_line(line, format)) > 1 for line in sample)

    for format in ("tsv", "semicolons"):
        if 2 * split_by(format) >= len(sample) > 0 and len(split_line(sample[-1], format)) > 1:
            return format
    by_commas = split_by("csv")
    by_spaces = [line for line in sample if _ends_in_number(line)]
    if by_commas == len(by_spaces) and by_spaces and all("," in line.text for line in by_spaces):
        if all(is_number(line.text.strip()) for line in by_spaces):
            return "csv"
        raise by_spaces[0].error(
            f"{by_spaces[0]} can be split at its comma or at a space;"
            " give --format csv or --format text"
        )
    return "csv" if by_commas > len(by_spaces) else "text"


def _ends_in_number(line: Cell) -> bool:
    """Whether spaces alone set off a number at either end."""
    words = line.text.split()
    if any(word.endswith(",") for word in (words[0], *words[-2:])) or "," in words:
        return False
    return is_number(words[0]) or is_number(words[-1])


def split_line(line: Cell, format: str) -> Row:
    if format == "text":
        found = re.findall(r'"([^"]+)"(?![^ \t])|([^ \t]+)', line.text)
        fields = [quoted or bare for quoted, bare in found]
    else:
        separator = SEPARATORS[format]
        reader = csv.reader([line.text], delimiter=separator, skipinitialspace=True, strict=True)
        try:
            fields = next(reader)
        except csv.Error:  # In a table of words, a stray quotation mark is part of a word.
            fields = line.text.split(separator)
    return [Cell(field.strip(), line.line) for field in fields]


def _filled(row: Row) -> int:
    return sum(cell.text != "" for cell in row)


def _has_number(row: Row) -> bool:
    return any(is_number(cell.text) for cell in row)


def _is_comment(row: Row) -> bool:
    """`# counted in 2024` is a comment. `#tag 5` and `# 5` are data."""
    words = " ".join(cell.text for cell in row).split()
    return words[:1] == ["#"] and not (len(words) == 2 and is_number(words[1]))


def _heads(row: Row, first: Row, is_header: Callable[[Row], bool]) -> bool:
    """Whether `row` has a name over each number of `first`."""
    if is_header(row):
        return True
    if _is_comment(row):
        return False
    names = [*(cell.text for cell in row), *[""] * len(first)]
    over = [name for name, cell in zip(names, first, strict=False) if is_number(cell.text)]
    return not any(map(_NOT_A_NAME.fullmatch, over))


def _without_empty_columns(header: Row | None, body: list[Row]) -> tuple[Row | None, list[Row]]:
    """Spreadsheets leave margins. Short rows are padded, and long ones refused."""
    width = len(header or body[0])
    for row in body:
        if any(cell.text for cell in row[width:]):
            raise row[0].error(
                f"{len(row)} fields, but line {(header or body[0])[0].line} has {width};"
                " put quotes around a field that holds the separator"
            )
    used = sorted({at for row in [header or [], *body] for at, cell in enumerate(row) if cell.text})

    def trimmed(row: Row) -> Row:
        return [row[at] if at < len(row) else Cell("", row[0].line) for at in used]

    return header and trimmed(header), list(map(trimmed, body))
