"""DIMACS graphs: `p edge n m`, and then lines `e u v` or `a u v`, each perhaps with a weight."""

from collections.abc import Iterator

from theorems.errors import BadInput
from theorems.formats.blocks import blocks
from theorems.formats.graph import Builder, Graph
from theorems.formats.graph_lines import data_lines
from theorems.formats.numbers import is_count


def looks_like_dimacs(lines: list[str]) -> bool:
    return _is_header(next(_rows(lines), (1, []))[1])


def dimacs(lines: list[str], decimal: str | None) -> Graph:
    """Every line is an edge, whatever its direction."""
    builder, notes = _listed(lines, (1,))
    return builder.graph("DIMACS", *notes, decimal=decimal or "point")


def dimacs_both_ways(lines: list[str], decimal: str | None) -> Graph:
    """Every edge has two lines, and the header may count either."""
    builder, _ = _listed(lines, (1, 2))
    arcs = builder.graph(decimal=decimal or "point")
    return builder.halved(arcs, "DIMACS with each edge both ways")


def _rows(lines: list[str], first: int = 1) -> Iterator[tuple[int, list[str]]]:
    rows = ((at, line.split()) for at, line in data_lines(lines, first))
    return (row for row in rows if not row[1][0].startswith("c"))


def _is_header(words: list[str]) -> bool:
    return len(words) == 4 and words[0] == "p" and all(map(is_count, words[2:]))


def _listed(lines: list[str], lines_for_an_edge: tuple[int, ...]) -> tuple[Builder, list[str]]:
    top, header = next(_rows(lines), (1, []))
    if not _is_header(header):
        raise BadInput(f"line {top}: expected a DIMACS header such as 'p edge 7 11'")
    builder, kinds = Builder(), set[str]()
    builder.declare(int(header[2]), top)
    for block in blocks(lines, top + 1):
        width = 4 if len(block.lines[0].split()) == 4 else 3
        if (plain := block.plain_fields(" ", width)) and set(plain[::width]) <= {"e", "a"}:
            kinds.update(plain[::width])
            weights = plain[3::4] if width == 4 else None
            builder.add_all(plain[1::width], plain[2::width], weights, block.places)
            builder.refuse_vertices_past(int(header[2]))
            continue
        for at, words in _rows(block.lines, block.places.start):
            kinds.add(words[0])
            if words[0] in ("e", "a") and len(words) in (3, 4):
                builder.join(words[1], words[2], words[3] if len(words) == 4 else 1, at)
            elif words[0] != "n":
                raise builder.error(at, "expected 'e' or 'a', two vertices and perhaps a weight")
    found = len(builder.tails)
    if all(found != int(header[3]) * each for each in lines_for_an_edge):
        raise builder.error(top, f"{header[3]} edges are announced, but {found} follow")
    notes = {"a": "arcs are undirected edges", "n": "lines about vertices are ignored"}
    return builder, [note for kind, note in notes.items() if kind in kinds]
