"""Lines that pass for edges, but are more likely a header, a total or a slip.

Any word may name a vertex, so only the user can tell. `--format edges` says that they are edges.
"""

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from theorems.formats.graph import Graph
from theorems.formats.graph_lines import rows_of, separator_of
from theorems.formats.numbers import is_number
from theorems.formats.table import MISSING, TOTAL
from theorems.formats.text import Cell

_SAMPLE = 1_000
# Each pattern runs over all the names at once, one to a line.
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff]|\.$", re.MULTILINE)
_LAYOUT = re.compile(r"^(?::?[-=]+:?|[(\[{][^)\]}\n]*|[^(\[{\n]*[)\]}],?)$", re.MULTILINE)
_COMMENTED = re.compile(r"^[#%].*", re.MULTILINE)
_MISSING = re.compile(f"^(?:{MISSING})$", re.MULTILINE | re.IGNORECASE)


def refuse_strays(graph: Graph, lines: list[str]) -> None:
    """`graph` is what `lines` give as an edge list."""
    for name, doubt in islice(_doubts(graph), 1):
        rows = rows_of(lines, separator_of(lines))
        vertex = Cell(name, next((row.line for row in rows if name in row.fields), 1))
        raise vertex.error(
            f"{vertex} {doubt}; mend the line or begin it with '# ',"
            " or give --format edges if it is right"
        )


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
