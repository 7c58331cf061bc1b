"""Graphs with one line for each vertex: adjacency lists, METIS files and square matrices."""

import re
from itertools import chain, islice

from theorems.errors import BadInput
from theorems.formats.graph import Builder, Graph
from theorems.formats.graph_lines import Row, data_lines, rows_of, separator_of
from theorems.formats.numbers import is_count, is_number


def adjacency(lines: list[str], decimal: str | None) -> Graph:
    """A vertex and then its neighbours, each perhaps as `neighbour,weight`. Both ends list it."""
    builder = _neighbours(lines, every_vertex_has_a_line=True)
    if not builder.tails:
        raise BadInput("no vertex has a neighbour")
    return builder.halved(builder.graph(), "an adjacency list")


def adjacency_once(lines: list[str], decimal: str | None) -> Graph:
    """The same, but only one end lists each edge."""
    builder = _neighbours(lines, every_vertex_has_a_line=False)
    return builder.graph("an adjacency list with each edge once")


def _neighbours(lines: list[str], every_vertex_has_a_line: bool) -> Builder:
    builder, rows = Builder(), []
    for at, line in data_lines(lines):
        words = re.sub(r"^\s*([^\s:]+)\s*(:|->)", r"\1 ", line).split()
        weighted = len(words) > 1 and "," not in words[0]
        weighted = weighted and all(re.fullmatch(r"[^,]+,[^,]+", word) for word in words[1:])
        if not weighted:
            words = [word.strip('"') for word in re.findall(r"[^\s,;]+", " ".join(words))]
        if not words:
            continue
        if words[0] in builder.indices:
            raise builder.error(at, f"vertex {words[0]!r} has a line already")
        builder.vertex(words[0])
        rows.append((at, words, weighted))
        # A long edge list usually shows here, at once, that it is not this format.
        top, first, _ = rows[0]
        if (
            every_vertex_has_a_line
            and not weighted
            and words[0] in first[1:2]
            and first[0] not in words[1:]
        ):
            raise builder.error(
                top, f"{first[0]!r} and {words[0]!r} do not list each other equally"
            )
    named = [(at, words) for at, words, _ in rows if not is_count(words[0])]
    if 0 < len(named) < len(rows) and all(len(words) == 1 for _, words in named):
        raise builder.error(named[0][0], "the other vertices are numbers; begin a title with '#'")
    add = builder.join if every_vertex_has_a_line else builder.add
    for at, (vertex, *neighbours), weighted in rows:
        for neighbour in neighbours:
            name, weight = neighbour.split(",") if weighted else (neighbour, 1)
            add(vertex, name, weight, at)
    return builder


def metis(lines: list[str], decimal: str | None) -> Graph:
    """`n m [flags [constraints]]`, and then the neighbours of 1..n. An empty line is a vertex."""
    rows = ((at, line) for at, line in enumerate(lines, 1) if not line.lstrip().startswith("%"))
    top, header = next(((at, line.split()) for at, line in rows if line.strip()), (1, []))
    flags = header[2].zfill(3) if header[2:] else "000"
    if not (2 <= len(header) <= 4 and all(map(is_count, header)) and re.match("[01]{3}$", flags)):
        raise BadInput(f"line {top}: expected a METIS header such as '7 11' or '7 11 001'")
    n, m = int(header[0]), int(header[1])
    has_size, has_vertex_weights, has_weights = map(int, flags)
    skip = has_size + has_vertex_weights * (max(1, int(header[3])) if header[3:] else 1)
    body = list(islice(rows, min(n, len(lines))))
    if n < 2:
        raise BadInput(f"line {top}: expected two vertices or more")
    if len(body) < n:
        raise BadInput(f"line {top}: {n} vertices are announced, but fewer lines follow")
    if extra := next((at for at, line in rows if line.strip()), None):
        raise BadInput(f"line {extra}: only {n} vertices are announced")
    builder = Builder()
    builder.declare(n, top)
    for vertex, (at, line) in enumerate(body, start=1):
        words = line.split()
        if len(words) < skip or (has_weights and (len(words) - skip) % 2):
            raise builder.error(at, f"a weight is missing, by the flags {flags} of the header")
        heads, weights = (
            words[skip :: 1 + has_weights],
            words[skip + 1 :: 2] if has_weights else None,
        )
        builder.add_all([str(vertex)] * len(heads), heads, weights, [at] * len(heads))
        builder.refuse_vertices_past(n)
    graph = builder.halved(builder.graph(), "METIS", *["vertex weights are ignored"] * (skip > 0))
    if len(graph.tails) != m:
        raise BadInput(f"line {top}: {m} edges are announced, but {len(graph.tails)} follow")
    return graph


def matrix(lines: list[str], decimal: str | None) -> Graph:
    """A symmetric table of weights, in which 0 is no edge. Its rows and columns may have names."""
    rows = rows_of(lines, separator_of(lines))
    top, first = next(rows, Row(1, []))
    builder, vertex = Builder(), 0
    if is_named := bool(first) and not is_number(first[0]):
        for name in filter(None, first):
            builder.vertex(name)
    else:
        builder.declare(len(first), top)
        rows = chain([Row(top, first)], rows)
    names, width = list(map(str, builder.indices)), len(builder.indices)
    for vertex, (at, fields) in enumerate(rows, start=1):
        if is_named and len(fields) > width and fields[:1] == names[vertex - 1 : vertex]:
            del fields[0]
        if len(fields) != width or vertex > width:
            raise builder.error(at, f"expected {width} rows of {width} weights")
        for other, weight in enumerate(fields, start=1):
            if weight.strip("0.e+"):
                if other == vertex:
                    raise builder.error(at, "the diagonal must be 0")
                builder.join(names[vertex - 1], names[other - 1], weight, at)
    if vertex < max(2, width):
        raise BadInput(f"expected {max(2, width)} rows of weights, but found {vertex}")
    arcs = builder.graph(decimal=decimal or "point")
    return builder.halved(arcs, "a matrix of weights" + ", with vertices from 1" * (not is_named))
