"""Graphs from any source. A file is tried in every format that it may have."""

from collections import Counter
from collections.abc import Callable
from os import PathLike
from typing import NamedTuple
from unicodedata import normalize

from theorems.errors import BadInput, unknown
from theorems.formats.adjacency import adjacency, adjacency_once, matrix, metis
from theorems.formats.dimacs import dimacs, dimacs_both_ways, looks_like_dimacs
from theorems.formats.edge_lists import both_ways, counted, edge_list
from theorems.formats.graph import Builder, packed
from theorems.formats.graph import Graph as Graph
from theorems.formats.graph_data import from_data
from theorems.formats.graph_lines import top_rows, whole_lines
from theorems.formats.numbers import decimal_mark, is_count
from theorems.formats.strays import refuse_hidden_edges, refuse_strays
from theorems.formats.text import File, looks_like_matrix_market, reading

MOST_BYTES = 200_000_000


def _matrix_market(lines: list[str], decimal: str | None) -> Graph:
    """A matrix of weights that is symmetric, or has entries in one triangle only."""
    from theorems.formats.matrix_market import read_matrix_market

    entries = read_matrix_market("\n".join(lines))
    height, width = entries.shape
    if height != width or entries.symmetry == "skew-symmetric":
        raise BadInput("the matrix of an undirected graph is square and symmetric")
    filled = entries.values.numerators != 0
    rows, columns = entries.rows[filled], entries.columns[filled]
    builder = Builder(tails=packed(rows.tolist()), heads=packed(columns.tolist()))
    builder.declare(height, 1)
    builder.weights = entries.values.numerators[filled].tolist()
    builder.places = packed(entries.lines[filled].tolist())
    graph = builder.graph("Matrix Market", denominator=entries.values.denominator)
    if entries.symmetry == "general" and (rows < columns).any() and (rows > columns).any():
        return builder.halved(graph, *graph.notes)
    return graph


class Format(NamedTuple):
    """A reader of lines with a decimal mark, and how a user tells this format from the others."""

    read: Callable[[list[str], str | None], Graph]
    sign: str


FORMATS = {
    "edges": Format(edge_list, "each line is an edge"),
    "both-ways": Format(both_ways, "each edge has a line from either end"),
    "counted": Format(counted, "the first line gives the size"),
    "adjacency": Format(adjacency, "each line is a vertex and its neighbours"),
    "adjacency-once": Format(adjacency_once, "only one end lists each edge"),
    "metis": Format(metis, "line i under the header lists the neighbours of i"),
    "matrix": Format(matrix, "it is a square table of weights"),
    "dimacs": Format(dimacs, "each line is an edge"),
    "dimacs-both-ways": Format(dimacs_both_ways, "each edge has a line from either end"),
    "matrix-market": Format(_matrix_market, "it is a Matrix Market file"),
}


def _same_edges(graph: Graph) -> object:
    return set(graph.names), Counter((frozenset(ends), weight) for *ends, weight in graph.edges())


def as_graph(
    source: object,
    format: str | None = None,
    decimal: str | None = None,
    answer: Callable[[Graph], object] = _same_edges,
) -> Graph:
    """The graph in a file, if `source` is a string or a path, or else in Python data."""
    if isinstance(source, str | PathLike):
        return read_graph(source, format, decimal, answer)
    return source if isinstance(source, Graph) else from_data(source)


def read_graph(
    file: File,
    format: str | None = None,
    decimal: str | None = None,
    answer: Callable[[Graph], object] = _same_edges,
) -> Graph:
    """The graph in a file. All the formats that fit it must lead to the same `answer`."""
    if format is not None and format not in FORMATS:
        raise unknown("format", format, FORMATS)
    decimal = decimal and decimal_mark([], decimal)
    with reading(file, MOST_BYTES) as text:
        lines = whole_lines(normalize("NFC", text))
        readings = _readings(lines, [format] if format else _candidates(lines), decimal)
        (name, first), *others = readings.items()
        if any(answer(other) != answer(first) for _, other in others):
            choices = ", or ".join(f"--format {name} if {FORMATS[name].sign}" for name in readings)
            raise BadInput(f"this reads in {len(readings)} ways that disagree; give {choices}")
        if name in ("edges", "both-ways") and ("#" in text or "%" in text):
            refuse_hidden_edges(first, lines)
        if name == "edges" and not format:
            refuse_strays(first, lines)
        return first


def _readings(lines: list[str], formats: list[str], decimal: str | None) -> dict[str, Graph]:
    """The graph in each of the formats that fit, of which there must be one."""
    readings: dict[str, Graph] = {}
    errors: dict[str, str] = {}
    for name in formats:
        one_way = readings.get("edges") or readings.get("dimacs")
        if name.endswith("both-ways") and one_way and not _is_balanced(one_way):
            continue
        try:
            readings[name] = FORMATS[name].read(lines, decimal)
        except BadInput as error:
            errors[name] = str(error)
    if not readings:
        raise BadInput(_likeliest(errors, lines))
    return readings


def _is_balanced(graph: Graph) -> bool:
    """True of every list that has each edge both ways. It spares most files a second reading."""
    pairs = zip(graph.tails, graph.heads, strict=True)
    return sum(graph.tails) == sum(graph.heads) and not sum((u - v) ** 3 for u, v in pairs)


def _candidates(lines: list[str]) -> list[str]:
    if looks_like_matrix_market(next(filter(str.strip, lines), "")):
        return ["matrix-market"]
    if looks_like_dimacs(lines):
        return ["dimacs", "dimacs-both-ways"]
    # A damaged edge list would pass for adjacency-once, so that has to be asked for.
    return ["edges", "both-ways", "counted", "adjacency", "metis", "matrix"]


def _likeliest(errors: dict[str, str], lines: list[str]) -> str:
    """Why the file is no edge list or, if it does not look like one, why it is nothing else."""
    first = next(iter(errors.values()))
    if "edges" not in errors or "metis" not in errors:
        return first
    top = [row.fields for row in top_rows(lines)]
    if len(set(map(len, top[1:]))) <= 1 and all(len(fields) <= 3 for fields in top):
        sized = top and len(top[0]) < len(top[-1]) and all(map(is_count, top[0]))
        return errors["counted"] if sized else first
    is_square = all(len(fields) == len(top) for fields in top)
    shown = ("edges", "adjacency", "matrix" if is_square else "metis")
    return "no format fits. " + " ".join(f"As {name}, {errors[name]}." for name in shown)
