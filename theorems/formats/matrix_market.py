"""Matrix Market files, read exactly. scipy's reader would round decimals and long integers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from theorems.errors import BadInput
from theorems.formats.blocks import Block, blocks
from theorems.formats.scaled import Indices, Scaled, from_words, joined, widened
from theorems.formats.text import Cell, lines_of

_BANNER = re.compile(
    r"%%?matrixmarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern|complex)"
    r"\s+(general|symmetric|skew-symmetric|hermitian)"
)


@dataclass(frozen=True, eq=False)
class Entries:
    """Entry `at` lies at `rows[at]`, `columns[at]`, counted from 0, and came from `lines[at]`.

    Only what the file lists is here, so one triangle unless `symmetry` is `general`. A place may
    be listed twice. In a pattern file every value is 1.
    """

    shape: tuple[int, int]
    symmetry: str
    rows: Indices
    columns: Indices
    values: Scaled
    lines: Indices

    def mirrored(self) -> "Entries":
        """With the triangle that the file leaves out."""
        if self.symmetry == "general":
            return self
        off, sign = self.rows != self.columns, 1 if self.symmetry == "symmetric" else -1
        values = widened(self.values.numerators, 1)
        return Entries(
            self.shape,
            "general",
            np.concatenate([self.rows, self.columns[off]]),
            np.concatenate([self.columns, self.rows[off]]),
            Scaled(np.concatenate([values, sign * values[off]]), self.values.denominator),
            np.concatenate([self.lines, self.lines[off]]),
        )


def read_matrix_market(text: str) -> Entries:
    lines = lines_of(text)
    at, banner = next(((at, line) for at, line in enumerate(lines, 1) if line.strip()), (1, ""))
    layout, field, symmetry = _kind(Cell(banner.strip(), at))
    at, words = next(_rows(lines, 1), (at, []))
    sizes = Cell(" ".join(words), at)
    shape, count = _sizes(sizes, layout, symmetry)
    indices = 2 if layout == "coordinate" else 0
    numbers, (*place, values) = _columns(blocks(lines, at + 1), indices, field != "pattern")
    if len(numbers) != count:
        raise sizes.error(f"this announces {count:,} entries, but {len(numbers):,} follow")
    if place:
        rows, columns = (_indices(*pair, numbers) for pair in zip(place, shape, strict=True))
    elif symmetry == "general":
        columns, rows = np.divmod(np.arange(count), max(1, shape[0]))
    else:
        columns, rows = np.triu_indices(shape[0], int(symmetry == "skew-symmetric"))
    entries = Entries(shape, symmetry, rows, columns, values, numbers)
    _check_triangle(entries)
    return entries


def _kind(banner: Cell) -> tuple[str, str, str]:
    found = _BANNER.fullmatch(banner.text.lower())
    if not found or (found[1], found[2]) == ("array", "pattern"):
        raise banner.error(
            "expected a banner such as '%%MatrixMarket matrix coordinate real general'"
        )
    if found[2] == "complex" or found[3] == "hermitian":
        raise banner.error("complex matrices are not supported")
    return found[1], found[2], found[3]


def _sizes(line: Cell, layout: str, symmetry: str) -> tuple[tuple[int, int], int]:
    """The shape, and how many entries are to follow."""
    is_sparse = layout == "coordinate"
    if not re.fullmatch(" ".join([r"\d{1,18}"] * (3 if is_sparse else 2)), line.text):
        wanted = "rows, columns and entries" if is_sparse else "rows and columns"
        raise line.error(f"expected the numbers of {wanted}, not {line}")
    height, width, *listed = map(int, line.text.split())
    if symmetry != "general" and height != width:
        raise line.error(f"a {symmetry} matrix must be square, not {height} x {width}")
    triangle = height * (height + (1 if symmetry == "symmetric" else -1)) // 2
    dense = height * width if symmetry == "general" else triangle
    return (height, width), listed[0] if is_sparse else dense


def _rows(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    rows = enumerate(map(str.split, lines), first)
    return ((at, fields) for at, fields in rows if fields and not fields[0].startswith("%"))


def _fields(block: Block, width: int) -> tuple[Sequence[int], list[str]]:
    """The numbers of the lines that have entries, and all their fields."""
    if plain := block.plain_fields(" ", width):
        return block.places, plain
    rows = dict(_rows(block.lines, block.places.start))
    for at, fields in rows.items():
        if len(fields) != width:
            raise BadInput(f"line {at}: {len(fields)} fields, but an entry has {width}")
    return list(rows), [field for fields in rows.values() for field in fields]


def _columns(body: Iterator[Block], indices: int, has_values: bool) -> tuple[Indices, list[Scaled]]:
    """The line numbers, and the fields by column with the values last."""
    width = indices + has_values
    lines: list[int] = []
    parts: list[list[Scaled]] = [[] for _ in range(width)]
    for block in body:
        places, words = _fields(block, width)
        lines += places
        for column, part in enumerate(parts):
            part.append(from_words(words[column::width], places.__getitem__))
    ones = [] if has_values else [Scaled(np.ones(len(lines), np.int64))]
    return np.array(lines, np.int64), [*map(joined, parts), *ones]


def _indices(given: Scaled, size: int, lines: Indices) -> Indices:
    numerators = widened(given.numerators, given.denominator)
    whole = numerators // given.denominator
    if (bad := (whole < 1) | (whole > size) | (numerators % given.denominator != 0)).any():
        raise BadInput(f"line {lines[bad.argmax()]}: an index must be a whole number in 1..{size}")
    indices: Indices = whole.astype(np.int64) - 1
    return indices


def _check_triangle(entries: Entries) -> None:
    """An entry that is listed with its mirror image could mean its value or twice that."""
    rows, columns, lines = entries.rows, entries.columns, entries.lines
    diagonal = (rows == columns) & (entries.values.numerators != 0)
    if entries.symmetry == "skew-symmetric" and diagonal.any():
        raise BadInput(f"line {lines[diagonal.argmax()]}: a skew-symmetric diagonal must be zero")
    above, below = rows < columns, rows > columns
    if entries.symmetry != "general" and above.any() and below.any():
        lower = set(zip(rows[below].tolist(), columns[below].tolist(), strict=True))
        for at in np.flatnonzero(above):
            if (columns[at], rows[at]) in lower:
                raise BadInput(
                    f"line {lines[at]}: this entry's mirror image is listed too;"
                    f" a {entries.symmetry} file holds one triangle"
                )
