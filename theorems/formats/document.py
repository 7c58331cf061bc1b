"""JSON whose scalars remember their lines, and whose numbers keep all their digits."""

import json
import re

from theorems.errors import BadInput
from theorems.formats.table import Table
from theorems.formats.text import Cell

MOST_VALUES = 2_000_000
_SCALAR_OR_NEWLINE = re.compile(r'"(?:[^"\\]|\\.)*"|[-+.\w]+|\n')


def looks_like_json(text: str) -> bool:
    """A table of words may well begin with a bracket, but then a count follows it."""
    opens = re.match(r'\s*(?:\{\s*["}]|\[\s*["\[\]{])', text)
    return bool(opens or re.fullmatch(r"(?s)\s*(?:\[.*\]|\{.*\})\s*", text))


def read_json(text: str) -> object:
    """Lists and dictionaries of `Cell`s. A name that is repeated in an object is kept twice."""
    if sum(map(text.count, ",:[{")) > 2 * MOST_VALUES or text.count(",") > MOST_VALUES:
        raise BadInput(f"the JSON is past the limit of {MOST_VALUES:,} values")
    # `json` reports no lines, so each scalar is swapped for its index among the cells, and back.
    cells: list[Cell] = []
    line = 1

    def numbered(match: re.Match[str]) -> str:
        nonlocal line
        if match[0] == "\n":
            line += 1
            return ""
        cells.append(Cell(json.loads(match[0]) if match[0][0] == '"' else match[0], line))
        return f'"{len(cells) - 1}"'

    def restored(value: object) -> object:
        if isinstance(value, dict):
            return {restored(name): restored(member) for name, member in value.items()}
        return list(map(restored, value)) if isinstance(value, list) else cells[int(str(value))]

    try:
        json.loads(text, parse_int=str)  # For the line of any error.
        return restored(json.loads(_SCALAR_OR_NEWLINE.sub(numbered, text)))
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise BadInput("the JSON is nested too deeply") from None


def as_table(document: object) -> Table | None:
    """The table that a list of flat objects stands for, if `document` is one."""
    if not (isinstance(document, list) and document and isinstance(document[0], dict)):
        return None
    header = list(document[0])
    names = [name.text for name in header]
    rows = []
    for record in document:
        flat = isinstance(record, dict) and all(isinstance(x, Cell) for x in record.values())
        if not flat or not record or sorted(name.text for name in record) != sorted(names):
            return None
        fields = {name.text: value for name, value in record.items()}
        rows.append([fields[name] for name in names])
    return Table("json", header, rows, [])
