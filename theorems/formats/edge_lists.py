"""Graphs with one edge on each line: two ends, and perhaps a weight."""

import re
from collections.abc import Iterator

from theorems.errors import BadInput
from theorems.formats.blocks import Block, blocks
from theorems.formats.edge_headers import header_index, named_columns, names_two_ends
from theorems.formats.graph import Builder, Graph, packed
from theorems.formats.graph_lines import Row, rows_of, separator_of, top_rows
from theorems.formats.numbers import is_count, is_number
from theorems.formats.text import Cell

_NUMBERED = re.compile(r"\d{1,19}(\.0+)?")


def edge_list(lines: list[str], decimal: str | None) -> Graph:
    """Every line is an edge, so that a repeated pair is a parallel edge."""
    return _listed(lines, decimal)[1]


def both_ways(lines: list[str], decimal: str | None) -> Graph:
    """Every edge has two lines, one from each end."""
    builder, arcs = _listed(lines, decimal)
    return builder.halved(arcs, "an edge list with each edge both ways", *arcs.notes[1:])


def counted(lines: list[str], decimal: str | None) -> Graph:
    """The numbers of vertices and of edges, or of vertices alone, and then the edges."""
    separator = separator_of(lines)
    rows = rows_of(lines, separator)
    at, sizes = next(rows, Row(1, []))
    if not 1 <= len(sizes) <= 2 or not all(map(is_count, sizes)) or int(sizes[0]) < 2:
        raise BadInput(f"line {at}: expected the numbers of vertices and edges")
    if sizes[1:] and int(sizes[1]) >= len(lines):
        raise BadInput(f"line {at}: {sizes[1]} edges are announced, but fewer follow")
    first = next(rows, None)
    if first and len(sizes) == len(first.fields) == 1 and is_count(first.fields[0]):
        sizes, first = sizes + first.fields, next(rows, None)
    listed = Builder()
    if first:
        _add(listed, blocks(lines, first.line), separator, _plain_columns(first), len(first.fields))
    if sizes[1:] and int(sizes[1]) != len(listed.tails):
        raise BadInput(f"line {at}: {sizes[1]} edges are announced, but {len(listed.tails)} follow")
    base = 0 if "0" in listed.indices else 1
    builder = _renumbered(listed, int(sizes[0]), at, base)
    note = f"an edge list under its size, with vertices from {base}"
    return builder.graph(note, decimal=_mark(builder, separator, decimal))


def _renumbered(listed: Builder, count: int, line: int, base: int) -> Builder:
    """The same edges on the `count` vertices that `line` announces, from `base` on."""
    builder = Builder(weights=listed.weights, places=listed.places)
    builder.declare(count, line, base)
    indices = list(map(builder.vertex, listed.indices))
    builder.tails = packed(map(indices.__getitem__, listed.tails))
    builder.heads = packed(map(indices.__getitem__, listed.heads))
    builder.refuse_vertices_past(count)
    return builder


def _listed(lines: list[str], decimal: str | None) -> tuple[Builder, Graph]:
    separator, top = separator_of(lines), top_rows(lines)
    if not top or (len(top) == 1 and _is_only_names(top[0].fields)):
        raise BadInput("there are no edges")
    builder, notes = Builder(), ["an edge list"]
    start = header_index(top, lines)
    if start is None:
        columns, width = _plain_columns(top[0]), len(top[0].fields)
    else:
        header, *top = top[start:]
        columns, width = named_columns(header), len(header.fields)
        notes.append(f"line {header.line} is a header{', under a title' if start else ''}")
        notes += [f"the weights are {Cell(header.fields[at], header.line)}" for at in columns[2:]]
    _add(builder, blocks(lines, top[0].line), separator, columns, width)
    if len(columns) == 2:
        if start is None and all(_ends_in_weight(*row.fields[-2:]) for row in top):
            cause = "this may end in a weight; use one separator, or a header"
            raise builder.error(top[0].line, cause)
        notes.append("each edge weighs 1")
    numbers = _vertex_numbers(builder)
    if numbers and max(numbers) - min(numbers) >= len(numbers):
        notes.append("numbers that are on no edge are not vertices")
    return builder, builder.graph(*notes, decimal=_mark(builder, separator, decimal))


def _is_only_names(fields: list[str]) -> bool:
    """As `from,to,weight` is. Two names alone may be an edge."""
    return len(fields) > 2 and names_two_ends(fields) and not any(map(is_number, fields))


def _ends_in_weight(tail: str, head: str) -> bool:
    """As in `a,b 5`, but not in `gate 1,gate 2`."""
    return " " in head and " " not in tail and is_number(head.rpartition(" ")[2])


def _mark(builder: Builder, separator: str, decimal: str | None) -> str | None:
    """A point is decimal unless commas or semicolons hint at a European spreadsheet."""
    doubtful = separator == ";" or "," in "".join(map(str, builder.weights))
    return decimal or (None if doubtful else "point")


def _plain_columns(row: Row) -> list[int]:
    at, fields = row
    columns = [column for column, field in enumerate(fields) if field or any(fields[:column])]
    if len(columns) not in (2, 3):
        raise BadInput(
            f"line {at}: expected two vertices and perhaps a weight, but found {len(columns)}"
            " field(s); name columns source, target and weight, and begin a title with '#'"
        )
    return columns


def _add(
    builder: Builder, body: Iterator[Block], separator: str, columns: list[int], width: int
) -> None:
    tail, head, *weight = columns
    least = max(columns) + 1
    for block in body:
        if plain := block.plain_fields(separator, width):
            weights = plain[weight[0] :: width] if weight else None
            builder.add_all(plain[tail::width], plain[head::width], weights, block.places)
            continue
        for at, fields in rows_of(block.lines, separator, block.places.start):
            if not least <= len(fields) <= width:
                raise builder.error(at, f"expected {width} fields, but found {len(fields)}")
            if not (fields[tail] and fields[head]):
                raise builder.error(at, "a vertex is missing")
            builder.add(fields[tail], fields[head], fields[weight[0]] if weight else 1, at)


def _vertex_numbers(builder: Builder) -> list[int]:
    """The vertices, if all are numbers. Two spellings of one number are refused."""
    names = list(map(str, builder.indices))
    if not all(map(_NUMBERED.fullmatch, names)):
        return []
    spellings: dict[int, str] = {}
    for index, name in enumerate(names):
        if (other := spellings.setdefault(int(name.partition(".")[0]), name)) != name:
            place = builder.first_place(index)
            raise builder.error(place, f"is {name!r} the vertex {other!r}? Spell it one way")
    return list(spellings)
