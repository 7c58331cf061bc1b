"""Whether a source holds a graph, a distance matrix or points.

The shape decides, and never the content's faults: an edge list with a negative weight would pass
for points, and so would a matrix that is not symmetric.
"""

import re
from collections.abc import Collection, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from theorems.errors import BadInput, unknown
from theorems.formats import graphs, matrices, points
from theorems.formats.dimacs import looks_like_dimacs
from theorems.formats.document import as_table, looks_like_json, read_json
from theorems.formats.edge_headers import names_two_ends
from theorems.formats.graph_lines import SAMPLE, data_lines, top_rows, whole_lines
from theorems.formats.matrices import Reading, as_array
from theorems.formats.numbers import is_number
from theorems.formats.table import LONGEST_TITLE
from theorems.formats.text import File, looks_like_matrix_market, reading, refusal

_WHOLE = re.compile(r"\d+(\.0*)?|\d\.\d+e\+\d+")  # The last is how numpy saves whole numbers.
_MEANINGS = {
    "graph": "if it lists edges, neighbours or the weights of edges",
    "matrix": "if it has the distance of each pair",
    "points": "if each row has the coordinates of a point",
}


def kind_of(source: object, format: str | None, decimal: str | None) -> str:
    """`graph`, `matrix` or `points`. Where more than one may be meant, the user is asked."""
    known = sorted({*graphs.FORMATS, *matrices.FORMATS, *points.FORMATS})
    if format is not None and format not in known:
        raise unknown("format", format, known)
    if format in graphs.FORMATS.keys() - matrices.FORMATS:
        return "graph"
    if isinstance(source, str | PathLike):
        kinds, option = _of_file(source, Reading(format, decimal)), "--as {}"
    else:
        kinds, option = _of_data(source), "kind={!r}"
    if len(kinds) == 1:
        return kinds[0]
    choices = ", or ".join(f"{option.format(kind)} {_MEANINGS[kind]}" for kind in kinds)
    raise refusal(source, f"this could be meant in {len(kinds)} ways; give {choices}")


def _of_file(file: File, how: Reading) -> list[str]:
    if (array := as_array(file, how.format)) is not None:
        return [kind for kind in _of_data(array) if kind != "graph"] or ["points"]
    if file == "-" or Path(file).is_fifo():
        raise refusal(file, "a pipe can be read only once, so give --as graph, matrix or points")
    with reading(file, graphs.MOST_BYTES) as text:
        if how.format == "tsplib" or points.TSPLIB.search(text):
            return ["points"]
        if looks_like_json(text):
            if as_table(read_json(text)):
                return ["points"]
            return _of_square(file, how) or ["points"]
        lines = whole_lines(text)
        if looks_like_matrix_market(text) and "coordinate" not in text.lstrip()[:50].lower():
            return _of_square(file, how) or ["matrix"]
        if looks_like_matrix_market(text) or looks_like_dimacs(lines):
            return ["graph"]
        top = [row.fields for row in top_rows(lines)]
        far_from_square = max(map(len, top), default=0) + LONGEST_TITLE + 1
        height = sum(1 for _ in islice(data_lines(lines), far_from_square))
    return _of_table(file, how, top, height)


def _of_data(data: Any) -> list[str]:
    if isinstance(data, points.Points):
        return ["points"]
    if isinstance(data, graphs.Graph) or hasattr(data, "edges"):
        return ["graph"]
    if hasattr(data, "tocoo"):
        raise BadInput("give a sparse matrix as a graph, by networkx.from_scipy_sparse_array")
    if isinstance(data, Mapping):
        is_weighted = all(isinstance(near, Mapping) for near in data.values())
        return ["graph"] if is_weighted else ["graph", "points"]
    rows = data if (array := as_array(data, None)) is None else array
    if not isinstance(rows, Collection) or getattr(rows, "ndim", 2) != 2:
        return list(_MEANINGS)
    try:
        top = [[str(entry) for entry in row] for row in islice(rows, SAMPLE)]
    except TypeError:
        raise BadInput("expected a graph, or rows of distances or of coordinates") from None
    return _of_table(data, Reading(), top, len(rows))


def _of_table(source: object, how: Reading, top: list[list[str]], height: int) -> list[str]:
    """`top` has the fields of the first of `height` rows, with any title and header."""
    body = [row for row in top if any(map(is_number, row))]
    if not body:
        return ["graph"]
    start = top.index(body[0])
    header = [word.lower() for word in top[start - 1]] if start else []
    width = len(body[-1])
    square = _of_square(source, how) if width - 2 <= height <= width + LONGEST_TITLE else []
    if square and "points" not in square:
        return square
    if names_two_ends(header):
        return ["graph"]
    if ({"x", "y"} <= set(header) and "weight" not in header) or all(len(row) == 1 for row in body):
        return ["points"]
    if square:
        return square
    if square is None and width > 3 and all(len(row) == width for row in body):
        return ["matrix"]  # Its reader will say which entry is no number.
    seconds = [row[1] for row in body if len(row) > 1]
    if not any(map(is_number, seconds)):
        return ["graph"]
    ends = [word for row in body for word in row[:2] if is_number(word)]
    may_be_vertices = all(map(_is_whole, ends)) or not all(map(is_number, seconds))
    return ["graph", "points"] if may_be_vertices else ["points"]


def _is_whole(word: str) -> bool:
    return bool(_WHOLE.fullmatch(word)) and float(word).is_integer()


def _of_square(source: object, how: Reading) -> list[str] | None:
    """What a square table may be. It is empty if far from square, and None if not all numbers."""
    if (entries := as_array(source, how.format)) is None:
        try:
            entries = matrices.read_matrix(source, "", how).dense()
        except BadInput:
            return None
    if entries is None or entries.ndim != 2:
        return []
    n = min(entries.shape)
    if entries.shape != (n, n) or (entries.diagonal() != 0).any():
        # This may be a matrix with numbers for names, with totals, or with a column astray.
        return list(_MEANINGS) if n > 2 and max(entries.shape) <= n + 1 else []
    if n < 3:
        return ["matrix", "points"]
    # A zero off the diagonal may be a repeated point or a missing edge.
    return ["matrix", "graph"] if (entries == 0).sum() > n else ["matrix"]
