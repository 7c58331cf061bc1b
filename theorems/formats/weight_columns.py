"""Which column of a table holds the keys, which the weights, and which the gaps' weights."""

import re
from typing import NamedTuple

from theorems.errors import BadInput
from theorems.formats.numbers import is_number
from theorems.formats.table import Row, Table
from theorems.formats.text import Cell

# The words by which a header names a column. In "word count", the role listed first wins.
_ROLES = {
    "gap": "q|gaps?|miss(es)?|dummy",
    "weight": "p|n|counts?|cnt|weights?|freqs?|frequenc(y|ies)|probs?|probabilit(y|ies)|hits"
    "|occurrences",
    "key": "keys?|words?|terms?|tokens?|names?|items?|keywords?|symbols?",
}


class Columns(NamedTuple):
    """`roles` has one entry for each column of the table, and `-` for one that is ignored."""

    roles: list[str]
    keys: list[Cell] | None
    p: list[Cell]
    q: list[Cell] | None


def columns_of(table: Table, given: list[str] | None) -> Columns:
    """By the roles that are `given`, or else by the header, or else by where the numbers are."""
    roles = given or _named_roles(table) or _guessed_roles(table)
    rows = [_fitted(row, roles, table.format, given is None) for row in table.rows]
    column = {role: [row[at] for row in rows] for at, role in enumerate(roles)}
    keys, p, q = column.get("key"), column["weight"], column.get("gap")
    if q is not None:
        keyed = _rows_with_keys(p, q)
        keys, p = keys and keys[keyed], p[keyed]
    if blank := next((key for key in keys or () if not key.text), None):
        raise blank.error("the key is missing; if this row is a total or a note, delete it")
    return Columns(roles, keys, p, q)


def given_roles(columns: str) -> list[str]:
    roles = [role.strip() for role in columns.split(",")]
    named = [role for role in roles if role != "-"]
    if "weight" not in named or len(set(named) & set(_ROLES)) != len(named):
        raise BadInput(
            "--columns names each column as key, weight, gap or -, with one weight and no name"
            f" twice, not {columns!r}"
        )
    return roles


def role_of(name: Cell) -> str:
    words = re.findall(r"[^\W\d_]+", name.text.lower())
    found = (role for role, known in _ROLES.items() if any(re.fullmatch(known, w) for w in words))
    return next(found, "-")


def is_header(row: Row) -> bool:
    """Whether it names both a key and a weight, in cells that hold little else."""
    roles = list(map(role_of, row))
    plain = not any(is_number(cell.text) for cell in row) and row[0].text != "#"
    return plain and {"key", "weight"} <= set(roles) and 2 * roles.count("-") <= len(roles) + 1


def _named_roles(table: Table) -> list[str] | None:
    """The roles that the header gives, if it names any."""
    if table.header is None:
        return None
    roles = list(map(role_of, table.header))
    if len(roles) == 2 and sorted(roles) == ["-", "key"]:
        return ["key" if role == "key" else "weight" for role in roles]
    if "weight" not in roles:
        return None
    if "key" not in roles and roles.count("-") == 1:
        roles[roles.index("-")] = "key"
    if any(roles.count(role) > 1 for role in _ROLES) or ("key" not in roles and "-" in roles):
        raise _unclear(table.header, "the header does not single out a key and a weight")
    return roles


def _guessed_roles(table: Table) -> list[str]:
    rows, first = table.rows, table.rows[0]
    widths = {len(row) for row in rows}
    if 2 * sum(len(row) == 1 for row in rows) > len(rows):
        return ["weight"]
    if widths == {3} and (_is_blank(first[1]) or _is_blank(rows[-1][1])):
        return ["key", "weight", "gap"]
    if min(widths) > 2 and (
        table.format != "text" or all(sum(is_number(x.text) for x in row) > 1 for row in rows)
    ):
        raise _unclear(first, f"there are {len(first)} columns, and no header that names them")
    starts, ends = (sum(is_number(row[at].text) for row in rows) for at in (0, -1))
    joined = (",".join(cell.text for cell in row) for row in rows)
    if table.format == "csv" and all(re.fullmatch(r"[1-9]\d{0,2},\d{3}|0,\d+", x) for x in joined):
        raise first[0].error(
            "each row may be one number, or a key and its weight;"
            " give --format text or --columns key,weight"
        )
    return ["weight", "key"] if starts > ends else ["key", "weight"]


def _fitted(row: Row, roles: list[str], format: str, guessed: bool) -> Row:
    """One cell for each role. Where spaces separate, the key takes the words that are left over."""
    spare = len(row) - len(roles)
    if spare > 0 and format == "text" and "key" in roles:
        start = roles.index("key")
        stop = start + spare + 1
        seams = [row[at - 1 : at + 1] for at in (start, stop) if 0 < at < len(row)]
        if guessed and any(is_number(f"{left.text} {right.text}") for left, right in seams):
            raise _unclear(row, "a space may lie inside a number here, or between key and weight")
        key = Cell(" ".join(cell.text for cell in row[start:stop]), row[0].line)
        return [*row[:start], key, *row[stop:]]
    if spare:
        raise row[0].error(f"expected the fields {','.join(roles)}, but found {len(row)}")
    return row


def _rows_with_keys(p: list[Cell], q: list[Cell]) -> slice:
    """There is one more gap than keys, so the first row or the last holds a gap alone."""
    if _is_blank(p[0]):
        return slice(1, None)
    if _is_blank(p[-1]):
        return slice(-1)
    raise q[-1].error(
        f"{len(p)} keys need {len(p) + 1} gap weights, not {len(q)};"
        " add a first or last row that has a gap weight alone"
    )


def _is_blank(cell: Cell) -> bool:
    return cell.text in ("", "-")


def _unclear(row: Row, cause: str) -> BadInput:
    return row[0].error(f"{cause}; name each with --columns, as in key,weight or -,key,weight,gap")
