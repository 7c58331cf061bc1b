"""Lines that pass for edges but may be a header, a total or a slip, and edges taken for comments.

Any word may name a vertex, so only the user can tell. `--format edges` says that they are edges.
"""

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from theorems.errors import BadInput
from theorems.formats.graph import Graph
from theorems.formats.graph_lines import data_lines, fields_of, rows_of, separator_of, top_rows
from theorems.formats.numbers import is_number, is_zero
from theorems.formats.table import MISSING, TOTAL
from theorems.formats.text import Cell

_SAMPLE = 1_000
# Each pattern runs over all the names at once, one to a line.
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff]|\.$", re.MULTILINE)
_LAYOUT = re.compile(r"^(?::?[-=]+:?|[(\[{][^)\]}\n]*|[^(\[{\n]*[)\]}],?)$", re.MULTILINE)
_COMMENTED = re.compile(r"^[#%].*", re.MULTILINE)
_TAGGED = re.compile(r'\s*"?[#%]\w')
_MISSING = re.compile(f"^(?:{MISSING})$", re.MULTILINE | re.IGNORECASE)


def refuse_strays(graph: Graph, lines: list[str]) -> None:
    """`graph` is what `lines` give as an edge list."""
    if side := _lost_column(lines):
        raise BadInput(
            f"this may be a matrix of weights whose {side} column is missing;"
            " fill it in, or give --format edges if each line is an edge"
        )
    for name, doubt in islice(_doubts(graph), 1):
        rows = rows_of(lines, separator_of(lines))
        vertex = Cell(name, next((row.line for row in rows if name in row.fields), 1))
        raise vertex.error(
            f"{vertex} {doubt}; mend the line or begin it with '# ',"
            " or give --format edges if it is right"
        )


def refuse_hidden_edges(graph: Graph, lines: list[str]) -> None:
    """`#tag b` may be an edge if it is laid out like the others, and `b` is a vertex.

    If `tag` is a vertex too, it is an edge that was commented out.
    """
    tagged = [Cell(line, at) for at, line in enumerate(lines, 1) if _TAGGED.match(line)]
    if not tagged:
        return
    names, separator, top = set(graph.names), separator_of(lines), top_rows(lines)
    layouts = [list(map(is_number, row.fields)) for row in top[1:] or top]
    for line in tagged:
        tag, *others = fields = fields_of(line.text, separator)
        is_like_an_edge = list(map(is_number, fields)) in layouts and not names.isdisjoint(others)
        if is_like_an_edge and tag[1:] not in names and not any(data_lines([line.text])):
            raise line.error(
                f"{Cell(tag, line.line)} may be a vertex or begin a comment;"
                f" rename it without the {tag[0]!r}, or put a space after that for a comment"
            )


def _lost_column(lines: list[str]) -> str | None:
    """Without an outer column, a matrix of three or four rows has the shape of an edge list."""
    top = top_rows(lines)
    rows = [list(filter(None, row.fields)) for row in top]
    n, separator = len(rows), separator_of(lines)
    if not all(len(row) == n - 1 and all(map(is_number, row)) for row in rows):
        return None
    # Three pairs fit by chance too often, unless an empty field shows as well.
    first = lines[top[0].line - 1]
    if n == 3 and (separator == " " or first.strip(separator) == first):
        return None
    for side, square in ("last", rows[:-1]), ("first", rows[1:]):
        is_symmetric = square == list(map(list, zip(*square, strict=True)))
        if is_symmetric and all(is_zero(row[at]) for at, row in enumerate(square)):
            return side
    return None


def _doubts(graph: Graph) -> Iterator[tuple[str, str]]:
    names = list(map(str, graph.names))
    text = "\n".join(names)
    last = graph.tails[-1]
    if names[last] in ("0", "-1") and last == graph.heads[-1] and _is_new(graph, last):
        yield names[last], "looks like a mark for the end of the list"
    if text.replace("\n", "").isdecimal():
        return
    numbered = 2 * sum(map(is_number, names[:_SAMPLE])) > min(len(names), _SAMPLE)
    for name in _LAYOUT.findall(text):
        yield name, "looks like a rule or a piece of a bracket"
    for name in _COMMENTED.findall(text):
        yield name, "would make a comment of any line that begins with it"
    for name in _MISSING.findall(text) if numbered else ():
        yield name, "looks like a missing value"
    if TOTAL.fullmatch(names[last]) and _is_new(graph, last):
        yield names[last], "looks like the label of a total"
    plain = _UNSEEN.sub("", normalize("NFKC", text).casefold()).split("\n")
    if len(set(plain)) < len(names):
        first: dict[str, str] = {}
        for name, key in zip(names, plain, strict=True):
            if first.setdefault(key, name) != name:
                yield name, f"may be another spelling of {first[key]!r}"
    if _looks_like_header(graph, names):
        yield names[0], f"and {names[1]!r} meet no other vertex, as if they were a header"


def _is_new(graph: Graph, vertex: int) -> bool:
    """Whether no edge but the last has it."""
    return vertex not in graph.tails[:-1] and vertex not in graph.heads[:-1]


def _looks_like_header(graph: Graph, names: list[str]) -> bool:
    """Whether the first edge stands apart, with words for ends or with pandas' numbers 0 and 1."""
    are_words = set(graph.counts) == {1} and graph.unit == 1 and max(map(len, names)) > 1
    if len(names) < 3 or not (are_words or names[:2] == ["0", "1"]):
        return False
    return all((u < 2) == (v < 2) for u, v in zip(graph.tails, graph.heads, strict=True))
