"""Graphs with one line for each vertex: adjacency lists, METIS files and square matrices."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from theorems.errors import BadInput
from theorems.formats.graph import Builder, Graph
from theorems.formats.graph_lines import data_lines, rows_of, separator_of
from theorems.formats.numbers import is_count, is_number, is_zero
from theorems.formats.table import gives_size


def adjacency(lines: list[str], decimal: str | None) -> Graph:
    """A vertex and then its neighbours, each perhaps as `neighbour,weight`. Both ends list it."""
    builder = _neighbours(lines, both_ends=True)
    if not builder.tails:
        raise BadInput("no vertex has a neighbour")
    return builder.halved(builder.graph(), "an adjacency list")


def adjacency_once(lines: list[str], decimal: str | None) -> Graph:
    """The same, but only one end lists each edge."""
    builder = _neighbours(lines, both_ends=False)
    return builder.graph("an adjacency list with each edge once")


class _Listing(NamedTuple):
    """One line of an adjacency list. If it is weighted, a neighbour is `name,weight`."""

    line: int
    vertex: str
    neighbours: list[str]
    is_weighted: bool


def _neighbours(lines: list[str], both_ends: bool) -> Builder:
    builder, listings = Builder(), []
    for listing in _listings(lines):
        if listing.vertex in builder.indices:
            raise builder.error(listing.line, f"vertex {listing.vertex!r} has a line already")
        builder.vertex(listing.vertex)
        listings.append(listing)
        # A long edge list usually shows here, at once, that it is not this format.
        if both_ends and _fails_to_list_back(listings[0], listing):
            ends = f"{listings[0].vertex!r} and {listing.vertex!r}"
            raise builder.error(listings[0].line, f"{ends} do not list each other equally")
    named = [listing for listing in listings if not is_count(listing.vertex)]
    if 0 < len(named) < len(listings) and not any(listing.neighbours for listing in named):
        raise builder.error(named[0].line, "the other vertices are numbers; begin a title with '#'")
    add = builder.join if both_ends else builder.add
    for line, vertex, neighbours, is_weighted in listings:
        for neighbour in neighbours:
            name, weight = neighbour.split(",") if is_weighted else (neighbour, 1)
            add(vertex, name, weight, line)
    return builder


def _listings(lines: list[str]) -> Iterator[_Listing]:
    for at, line in data_lines(lines):
        words = re.sub(r"^\s*([^\s:]+)\s*(:|->)", r"\1 ", line).split()
        are_pairs = all(re.fullmatch(r"[^,]+,[^,]+", word) for word in words[1:])
        is_weighted = len(words) > 1 and "," not in words[0] and are_pairs
        if not is_weighted:
            words = [word.strip('"') for word in re.findall(r"[^\s,;]+", " ".join(words))]
        if words:
            yield _Listing(at, words[0], words[1:], is_weighted)


def _fails_to_list_back(first: _Listing, other: _Listing) -> bool:
    """Whether `other` is the first neighbour of `first`, but does not have it as a neighbour."""
    is_listed = not other.is_weighted and first.neighbours[:1] == [other.vertex]
    return is_listed and first.vertex not in other.neighbours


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
        heads = words[skip :: 1 + has_weights]
        weights = words[skip + 1 :: 2] if has_weights else None
        builder.add_all([str(vertex)] * len(heads), heads, weights, [at] * len(heads))
        builder.refuse_vertices_past(n)
    notes = ["METIS", "vertex weights are ignored"] if skip else ["METIS"]
    graph = builder.halved(builder.graph(), *notes)
    if len(graph.tails) != m:
        raise BadInput(f"line {top}: {m} edges are announced, but {len(graph.tails)} follow")
    return graph


def matrix(lines: list[str], decimal: str | None) -> Graph:
    """A symmetric table of weights, in which 0 is no edge. Its rows and columns may have names."""
    rows = rows_of(lines, separator_of(lines))
    top = list(islice(rows, 2))
    if len(top) == 2 and gives_size(top[0].fields, n := len(top[1].fields), n):
        del top[0]
    builder = Builder()
    line, first = top[0] if top else (1, [])
    is_named = bool(first) and not is_number(first[0])
    if is_named:
        for name in filter(None, top.pop(0).fields):
            builder.vertex(name)
    else:
        builder.declare(len(first), line)
    names, n, found = list(map(str, builder.indices)), len(builder.indices), 0
    for line, fields in chain(top, rows):
        if is_named and found < n < len(fields) and fields[0] == names[found]:
            del fields[0]
        if len(fields) != n or found == n:
            raise builder.error(line, f"expected {n} rows of {n} weights")
        for name, weight in zip(names, fields, strict=True):
            if not is_zero(weight):
                if name == names[found]:
                    raise builder.error(line, "the diagonal must be 0")
                builder.add(names[found], name, weight, line)
        found += 1
    if found < max(2, n):
        raise BadInput(f"expected {max(2, n)} rows of weights, but found {found}")
    note = "a matrix of weights" if is_named else "a matrix of weights, with vertices from 1"
    return builder.halved(builder.graph(decimal=decimal or "point"), note)
