"""Whether AB = C for a user's matrices, by Freivalds' test in exact arithmetic."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from numbers import Integral
from typing import NamedTuple

import numpy as np

from theorems.errors import BadInput
from theorems.formats.matrices import Matrix, Reading, read_matrix
from theorems.formats.scaled import Integers, Scaled, widened
from theorems.solvers.linear import Linear, reduced

MOST_SIDE = 2_000_000
MOST_BITS = 1_024
_MOST_CHOICES = 2**32
_WORD = 64


class Mismatch(NamedTuple):
    """An entry, counted from 0, where AB has `product` and C has `given`."""

    row: int
    column: int
    product: Fraction
    given: Fraction


@dataclass(frozen=True)
class Product:
    """False is certain. A false product is called true with probability at most `error_bound`."""

    value: bool
    error_bound: Fraction
    mismatch: Mismatch | None
    shape: tuple[int, int, int]
    modulus: int | None
    notes: list[str] = field(repr=False)

    def __bool__(self) -> bool:
        return self.value

    @property
    def witness(self) -> list[int] | None:
        """A vector r with A(Br) != Cr: the one that picks out the column of the mismatch."""
        found = self.mismatch
        return found and [int(j == found.column) for j in range(self.shape[2])]


def solve(
    a: object,
    b: object,
    c: object,
    *,
    modulus: int | None = None,
    bits: int = 64,
    seed: int | None = None,
    format: str | None = None,
    decimal: str | None = None,
    header: bool = False,
) -> Product:
    """Test AB = C with an error of at most 2^-bits. A string is a path."""
    modulus = None if modulus is None else _whole("the modulus", modulus, 2)
    bits = _whole("bits", bits, 1, MOST_BITS)
    rng = np.random.default_rng(None if seed is None else _whole("the seed", seed, 0))
    how = Reading(format, decimal, header, whole_floats=True)
    named = {name: read_matrix(x, name, how) for name, x in zip("ABC", (a, b, c), strict=True)}
    notes = [f"in {name}, {note}" for name, matrix in named.items() for note in matrix.notes]
    test = _Test(named, modulus)
    if format is None and named["A"].may_start_with_size and named["C"].may_start_with_size:
        # In any other case, a size that was read as a row leaves shapes that do not fit.
        raise BadInput(
            "the first rows of A and C may give their sizes; delete those rows,"
            " or give --format if they hold entries"
        )
    choices = 2**_WORD if modulus == 2 else _choices(modulus)
    rounds = next(k for k in count(1) if choices**k >= 2**bits)
    for _ in range(rounds):
        differs = test.by_words(rng) if modulus == 2 else test.by_vector(choices, rng)
        if differs.any():
            mismatch = test.mismatch(int(differs.argmax()))
            return Product(False, Fraction(0), mismatch, test.shape, modulus, notes)
    return Product(True, Fraction(1, choices**rounds), None, test.shape, modulus, notes)


def _whole(name: str, value: object, least: int, most: int | None = None) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= (most or int(value)):
        allowed = f"from {least} to {most:,}" if most else f"of at least {least}"
        raise BadInput(f"{name} must be an integer {allowed}, not {value!r}")
    return int(value)


def _choices(modulus: int | None) -> int:
    """How many values an entry may take. The bound needs no more than the least prime factor."""
    if modulus is None:
        return _MOST_CHOICES
    small = next((x for x in range(2, 2**16) if modulus % x == 0), None)
    # With no factor below 2^16, a number below 2^32 is prime.
    return small or (modulus if modulus < 2**32 else 2**16)


class _Test:
    """The two sides of AB = C applied to vectors. `_below` a side is its denominator."""

    def __init__(self, named: dict[str, Matrix], modulus: int | None) -> None:
        a, b, c = named.values()
        self.shape = _shape(named)
        self._matrices, self._modulus = (a, b, c), modulus
        self._a, self._b, self._c = Linear(a), Linear(b), Linear(c)
        self._below_ab = a.values.denominator * b.values.denominator
        self._below_c = c.values.denominator
        for name, matrix in named.items():
            if modulus and matrix.values.denominator > 1:
                raise BadInput(f"a modulus needs integer entries, but {name} has others")

    def by_words(self, rng: np.random.Generator) -> Integers:
        """The rows that differ in any of 64 rounds over GF(2)."""
        words = rng.integers(-(2**63), 2**63, self.shape[2])
        return np.not_equal(
            self._a.times_bits(self._b.times_bits(words)), self._c.times_bits(words)
        )

    def by_vector(self, choices: int, rng: np.random.Generator) -> Integers:
        """The rows that differ in one round."""
        vector = rng.integers(choices, size=self.shape[2])
        return self._differ(self._through(vector, self._b, self._a), self._through(vector, self._c))

    def mismatch(self, row: int) -> Mismatch:
        """The first wrong entry of a row that has one. Only that row is multiplied out."""
        a, b, c = (Linear(_transposed(matrix)) for matrix in self._matrices)
        unit = (np.arange(self.shape[0]) == row).astype(np.int64)
        ours, theirs = self._through(unit, a, b), self._through(unit, c)
        j = int(np.flatnonzero(self._differ(ours, theirs))[0])
        product = Fraction(int(ours[j]), self._below_ab)
        return Mismatch(row, j, product, Fraction(int(theirs[j]), self._below_c))

    def _through(self, vector: Integers, *matrices: Linear) -> Integers:
        for matrix in matrices:
            vector = reduced(matrix.times(vector), self._modulus)
        return vector

    def _differ(self, of_ab: Integers, of_c: Integers) -> Integers:
        sides = ((of_ab, self._below_c), (of_c, self._below_ab))
        left, right = (widened(values, factor) * factor for values, factor in sides)
        differs: Integers = left != right
        return differs


def _transposed(matrix: Matrix) -> Matrix:
    values = Scaled(matrix.values.numerators.T, matrix.values.denominator)
    places = matrix.places and matrix.places[::-1]
    return replace(matrix, shape=matrix.shape[::-1], values=values, places=places)


def _shape(named: dict[str, Matrix]) -> tuple[int, int, int]:
    a, b, c = named.values()
    (height, inner), (rows, width) = a.shape, b.shape
    if max(*a.shape, *b.shape) > MOST_SIDE:
        raise BadInput(f"a matrix is past the limit of {MOST_SIDE:,} rows or columns")
    if inner == rows and c.shape == (height, width):
        return height, inner, width
    needs = f"C must be {height} x {width}" if inner == rows else f"B must have {inner} rows"
    sizes = (f"{name} is {x.shape[0]} x {x.shape[1]}" for name, x in named.items())
    cause = f"{', '.join(sizes)}, but {needs}"
    if sized := [name for name, matrix in named.items() if matrix.may_start_with_size]:
        cause += f"; if the first row of {' or '.join(sized)} gives its size, delete that row"
    elif rows == inner + 1:
        cause += "; if the first line of each file numbers its columns, give --header"
    raise BadInput(cause)
