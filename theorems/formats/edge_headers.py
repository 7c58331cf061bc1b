"""The header of an edge list: whether there is one, and which columns it picks."""

import re

from theorems.errors import BadInput
from theorems.formats.graph_lines import Row, rows_of, separator_of
from theorems.formats.numbers import is_number
from theorems.formats.table import LONGEST_TITLE, MISSING, is_numbering

# The names that people give to a column of ends, of weights, and of neither.
_END = re.compile(
    r"(source|src|target|tgt|dst|dest|destination|from|to|tail|head|start|end|origin)"
    r"(.?(node|vertex))?(.?id)?|(node|vertex|id).?[12abuv]|[uvij]|v[12]"
)
_WEIGHT = re.compile(r"(edge.?)?(w|wt|weights?|cap|capacity|cost|count|length|dist|distance|value)")
_LABEL = re.compile(r"(edge.?)?(id|key|index|name|label|type|kind)|#|nr|no|year|date|time(stamp)?")
_NOT_A_WORD = re.compile(rf"{MISSING}|[\W\d].*", re.IGNORECASE)


def names_two_ends(names: list[str]) -> bool:
    return sum(bool(_END.fullmatch(name.lower())) for name in names) >= 2


def header_index(top: list[Row], lines: list[str]) -> int | None:
    """Which row is the header, if any. Rows above it must be narrower, as a title is."""
    for index, (_, fields) in enumerate(top[:-1][:LONGEST_TITLE]):
        if _is_header(fields, top[index + 1 :], lines):
            return index
        if len(fields) == len(top[-1].fields) or is_number(fields[0]):
            break
    return None


def _is_header(names: list[str], below: list[Row], lines: list[str]) -> bool:
    first = below[0]
    if len(names) > 2 and not names[0] and first.fields[0] and is_numbering(names[1:]):
        return True  # pandas numbers the columns that have no names.
    if any(map(is_number, names)) or len(names) < len(first.fields):
        return False
    if len(names) == 2 and "weight" in map(str.lower, names):
        raise BadInput(f"line {first.line}: expected two vertices beside the weight")
    if len(names) > 2 and any(_WEIGHT.fullmatch(name.lower()) for name in names):
        return True
    may_be_header = names_two_ends(names) or _has_words_over_numbers(names, below)
    return may_be_header and not _comes_again(names[0], names[1], lines, first.line)


def _has_words_over_numbers(names: list[str], below: list[Row]) -> bool:
    """Over the weights or, if there are none, over both ends."""
    if len(names) <= 2:
        return len(names) == 2 and all(is_number(field) for row in below for field in row.fields)
    first = below[0].fields
    return (
        len(names) == len(first) and is_number(first[-1]) and not _NOT_A_WORD.fullmatch(names[-1])
    )


def _comes_again(tail: str, head: str, lines: list[str], start: int) -> bool:
    """A name that comes again is a vertex, as in the edges `u v` and `v w`."""
    suspects = [line for line in lines[start - 1 :] if tail in line or head in line or '"' in line]
    return any(tail in row or head in row for _, row in rows_of(suspects, separator_of(lines)))


def named_columns(header: Row) -> list[int]:
    """The columns of the two ends, and that of the weight if there is one."""
    names = {column: name.lower() for column, name in enumerate(header.fields) if name}
    if len(names) == 2:
        return list(names)
    weights = [column for column, name in names.items() if name == "weight"]
    weights = weights or [column for column, name in names.items() if _WEIGHT.fullmatch(name)]
    ends = [column for column, name in names.items() if _END.fullmatch(name)]
    if len(ends) != 2:
        ends = [column for column in names if column not in weights]
    if len(names) == 3 and not weights:
        label = next(filter(_LABEL.fullmatch, names.values()), None)
        if label is None:
            return [*ends[:2], *(column for column in names if column not in ends[:2])]
        if len(ends) == 2:
            return ends
        raise BadInput(
            f"line {header.line}: is {label!r} a vertex? Name two columns source and target"
        )
    if len(ends) != 2 or len(weights) != 1:
        raise BadInput(f"line {header.line}: name three of the columns source, target and weight")
    return ends + weights
