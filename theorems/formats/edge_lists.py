"""Graphs with one edge on each line: two ends, and perhaps a weight."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from theorems.errors import BadInput
from theorems.formats.blocks import Block, blocks
from theorems.formats.graph import Builder, Graph, packed
from theorems.formats.numbers import is_count, is_number
from theorems.formats.table import MISSING, SPREADSHEET_ERROR, counts
from theorems.formats.text import Cell

Row: TypeAlias = tuple[int, list[str]]

_SAMPLE = 50
_LONGEST_TITLE = 10
_REMARK = re.compile(r"\s#\s.*")
_ATTRIBUTES = re.compile(r" \{(?:'weight': ([^,}]+))?\}$")  # As networkx writes them.
_NUMBERED = re.compile(r"\d{1,19}(\.0+)?")
_FAILED = re.compile(SPREADSHEET_ERROR, re.IGNORECASE)
_LABEL = re.compile(r"(edge.?)?(id|key|index|name|label|type|kind)|#|nr|no|year|date|time(stamp)?")
_ARROW = re.compile(r"\s(?:<?-+>?|:)\s")
_WEIGHT = re.compile(r"(edge.?)?(w|wt|weights?|cap|capacity|cost|count|length|dist|distance|value)")
END = re.compile(
    r"(source|src|target|tgt|dst|dest|destination|from|to|tail|head|start|end|origin)"
    r"(.?(node|vertex))?(.?id)?|(node|vertex|id).?[12abuv]|[uvij]|v[12]"
)


def data_lines(lines: list[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for at, line in enumerate(lines, first):
        if (bare := line.lstrip()) and (
            not bare.startswith(("#", "%", "//", '"#')) or _FAILED.match(bare)
        ):
            yield at, _REMARK.sub("", line) if "#" in line else line


def split_rows(lines: list[str]) -> tuple[str, Iterator[Row]]:
    """The separator, and the fields of each line that has any."""
    sample = [line for _, line in islice(data_lines(lines), _SAMPLE)]
    separator = _separator([line for line in sample if line.strip(",;| \t")])
    return separator, _rows(lines, separator)


def _rows(lines: list[str], separator: str, first: int = 1) -> Iterator[Row]:
    split = ((at, _fields(line, separator)) for at, line in data_lines(lines, first))
    return (row for row in split if row[1])


def _separator(sample: list[str]) -> str:
    def most(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) > len(sample)

    if most(r"^\s*[^\s,;|]+\s+[^\s,;|]+\s+\d[\d.,]*\s*$") and not most(r"\t.*\t"):
        return " "  # Any comma lies inside the weight.
    if most(r"\S *\t+ *\S") and not most(r"[,;|]\t"):
        return "\t" if any(re.search(r"[^\d\s] +\S|\d +[^\d\s]", line) for line in sample) else " "
    return next((mark for mark in ";|," if most(f"[{mark}]")), " ")


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        if "{" in line:
            line = _ATTRIBUTES.sub(lambda found: f" {found[1] or 1}", line)
        if "-" in line or ":" in line:
            line = _ARROW.sub(" ", line, count=1)
        if '"' not in line:
            return line.split()
        line = line.replace("\t", " ").strip()
    if '"' in line:
        try:
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise BadInput(f"the line {Cell(line, 0)} cannot be split: {error}") from None
    else:
        fields = line.split(separator)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def edge_list(lines: list[str], decimal: str | None) -> Graph:
    """Every line is an edge, so that a repeated pair is a parallel edge."""
    return _listed(lines, decimal)[1]


def both_ways(lines: list[str], decimal: str | None) -> Graph:
    """Every edge has two lines, one from each end."""
    builder, arcs = _listed(lines, decimal)
    return builder.halved(arcs, "an edge list with each edge both ways", *arcs.notes[1:])


def counted(lines: list[str], decimal: str | None) -> Graph:
    """The numbers of vertices and of edges, or of vertices alone, and then the edges."""
    separator, rows = split_rows(lines)
    at, sizes = next(rows, (1, []))
    if not 1 <= len(sizes) <= 2 or not all(map(is_count, sizes)) or int(sizes[0]) < 2:
        raise BadInput(f"line {at}: expected the numbers of vertices and edges")
    if sizes[1:] and int(sizes[1]) >= len(lines):
        raise BadInput(f"line {at}: {sizes[1]} edges are announced, but fewer follow")
    first = next(rows, None)
    if first and len(sizes) == len(first[1]) == 1 and is_count(first[1][0]):
        sizes, first = [*sizes, *first[1]], next(rows, None)
    listed = Builder()
    if first:
        _add(listed, blocks(lines, first[0]), separator, _plain_columns(first), len(first[1]))
    if sizes[1:] and int(sizes[1]) != len(listed.tails):
        raise BadInput(f"line {at}: {sizes[1]} edges are announced, but {len(listed.tails)} follow")
    base = int("0" not in listed.indices)
    builder = Builder(weights=listed.weights, places=listed.places)
    builder.declare(int(sizes[0]), at, base)
    renumbered = list(map(builder.vertex, listed.indices)).__getitem__
    builder.tails, builder.heads = (
        packed(map(renumbered, x)) for x in (listed.tails, listed.heads)
    )
    builder.refuse_vertices_past(int(sizes[0]))
    note = f"an edge list under its size, with vertices from {base}"
    return builder.graph(note, decimal=_mark(builder, separator, decimal))


def _listed(lines: list[str], decimal: str | None) -> tuple[Builder, Graph]:
    separator, rows = split_rows(lines)
    top = list(islice(rows, _SAMPLE))
    if not top:
        raise BadInput("there are no edges")
    builder, notes = Builder(), ["an edge list"]
    start = _header_index(top, lines)
    if start is None:
        columns, width = _plain_columns(top[0]), len(top[0][1])
    else:
        (at, header), top = top[start], top[start + 1 :]
        columns, width = _named_columns(at, header), len(header)
        notes.append(f"line {at} is a header" + ", under a title" * (start > 0))
        notes += [f"the weights are {Cell(header[column], at)}" for column in columns[2:]]
    _add(builder, blocks(lines, top[0][0]), separator, columns, width)
    if len(columns) == 2 and start is None and all(_ends_in_weight(*row[-2:]) for _, row in top):
        raise builder.error(top[0][0], "this may end in a weight; use one separator, or a header")
    notes += ["each edge weighs 1"] * (len(columns) == 2)
    notes += _doubts(builder)
    return builder, builder.graph(*notes, decimal=_mark(builder, separator, decimal))


def _ends_in_weight(tail: str, head: str) -> bool:
    """As in `a,b 5`, but not in `gate 1,gate 2`."""
    return " " in head and " " not in tail and is_number(head.rpartition(" ")[2])


def _mark(builder: Builder, separator: str, decimal: str | None) -> str | None:
    """A point is decimal unless commas or semicolons hint at a European spreadsheet."""
    doubtful = separator == ";" or "," in "".join(map(str, builder.weights))
    return decimal or (None if doubtful else "point")


def _header_index(top: list[Row], lines: list[str]) -> int | None:
    """Which row is the header, if any. Rows above it must be narrower, as a title is."""
    for index, (_, fields) in enumerate(top[:_LONGEST_TITLE]):
        if _is_header(fields, top[index + 1 :], lines):
            return index
        if len(fields) == len(top[-1][1]) or is_number(fields[0]):
            break
    return None


def _is_header(fields: list[str], below: list[Row], lines: list[str]) -> bool:
    if below and len(fields) > 2 and not fields[0] and below[0][1][0] and counts(fields[1:]):
        return True  # pandas numbers the columns that have no names.
    if not below or any(map(is_number, fields)) or len(fields) < len(below[0][1]):
        return False
    if len(fields) > 2:
        worded = not re.fullmatch(rf"(?i){MISSING}|[\W\d].*", fields[-1])
        named = sum(bool(END.fullmatch(field.lower())) for field in fields) >= 2
        weighed = any(_WEIGHT.fullmatch(field.lower()) for field in fields)
        fitting = len(fields) == len(below[0][1]) and is_number(below[0][1][-1]) and worded
    else:
        named, weighed = all(END.fullmatch(field.lower()) for field in fields), False
        fitting = len(fields) == 2 and all(is_number(x) for _, row in below for x in row)
    if "weight" in map(str.lower, fields) and len(fields) == 2:
        raise BadInput(f"line {below[0][0]}: expected two vertices beside the weight")
    if weighed:
        return True
    if not (named or fitting):
        return False
    # A name that comes again is a vertex, as in the edges `u v` and `v w`.
    tail, head, start = *fields[:2], below[0][0]
    suspects = [line for line in lines[start - 1 :] if tail in line or head in line or '"' in line]
    later = (row for _, row in _rows(suspects, split_rows(lines)[0]))
    return all(map({tail, head}.isdisjoint, later))


def _plain_columns(row: Row) -> list[int]:
    at, fields = row
    columns = [column for column, field in enumerate(fields) if field or any(fields[:column])]
    if len(columns) not in (2, 3):
        raise BadInput(
            f"line {at}: expected two vertices and perhaps a weight, but found {len(columns)}"
            " field(s); name columns source, target and weight, and begin a title with '#'"
        )
    return columns


def _named_columns(at: int, header: list[str]) -> list[int]:
    """The columns of the two ends, and that of the weight if there is one."""
    used = {column: name.lower() for column, name in enumerate(header) if name}
    weights = [column for column, name in used.items() if name == "weight"]
    weights = weights or [column for column, name in used.items() if _WEIGHT.fullmatch(name)]
    ends = [column for column, name in used.items() if END.fullmatch(name)]
    if len(used) == 2:
        return list(used)
    if len(used) == 3 and not weights and (labels := list(filter(_LABEL.fullmatch, used.values()))):
        if len(ends) == 2:
            return ends
        raise BadInput(f"line {at}: is {labels[0]!r} a vertex? Name two columns source and target")
    if len(ends) != 2:
        ends = [column for column in used if column not in weights][: 2 if len(used) == 3 else None]
    if len(used) == 3 and not weights:
        weights = [column for column in used if column not in ends]
    if len(ends) != 2 or len(weights) != 1:
        raise BadInput(f"line {at}: name three of the columns source, target and weight")
    return ends + weights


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
        for at, fields in _rows(block.lines, separator, block.places.start):
            if not least <= len(fields) <= width:
                raise builder.error(at, f"expected {width} fields, but found {len(fields)}")
            if not (fields[tail] and fields[head]):
                raise builder.error(at, "a vertex is missing")
            builder.add(fields[tail], fields[head], fields[weight[0]] if weight else 1, at)


def _doubts(builder: Builder) -> Iterator[str]:
    """What a user may have meant otherwise. Two spellings of one number are refused."""
    names = [str(name) for name in builder.indices]
    if all(map(_NUMBERED.fullmatch, names)):
        numbers: dict[int, str] = {}
        for index, name in enumerate(names):
            if (other := numbers.setdefault(int(name.partition(".")[0]), name)) != name:
                place = builder.first_place(index)
                raise builder.error(place, f"is {name!r} the vertex {other!r}? Spell it one way")
        if numbers and max(numbers) - min(numbers) >= len(numbers):
            yield "numbers that are on no edge are not vertices"
