"""The vocabulary of the claims about Freivalds' test.

A statement names only the difference D = AB - C. The code is given matrices A and B that do not
commute, and the C that makes this difference.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import isqrt
from operator import mul
from typing import TypeAlias

from flint import fmpz_mat, nmod_mat
from sympy import Basic, Symbol

from reference.freivalds import agrees, freivalds, posterior, random_vector
from reference.protocols import Source
from theorems.claims.common import bit_strings, nth
from theorems.claims.finite_spaces import trials, urns
from theorems.claims.symbols import n
from theorems.evidence.domains import Family
from theorems.evidence.language import Code, Experiment, Term

Row: TypeAlias = tuple[int, ...]
Rows: TypeAlias = tuple[Row, ...]

D, v = Symbol("D"), Symbol("v")
q, s = Symbol("q", integer=True), Symbol("s", integer=True)


def matrices(least: int, greatest: int | Basic) -> Family:
    def members(n: int, greatest: int) -> Iterator[Rows]:
        return product(product(range(least, greatest + 1), repeat=n), repeat=n)

    return Family(f"every n x n matrix over {least}..{greatest}", members, (n, greatest))


def _of_low_rank(n: int) -> Iterator[Rows]:
    for rank in (1, 2, 3):
        yield tuple(tuple(int(i == j >= n - rank) for j in range(n)) for i in range(n))


def _laws_of_bits(n: int) -> Iterator[Rows]:
    yield from urns(bit_strings(n), 4)
    for size in range(5, 2**n + 1):
        yield from combinations(bit_strings(n), size)


BINARY = matrices(0, 1)
LOW_RANK = Family("the n x n matrices whose diagonal ends in 1, 2 or 3 ones", _of_low_rank, (n,))
VECTORS = Family("every vector of n bits", bit_strings, (n,))
ONE_ROW = Family("every row of n bits", lambda n: ((row,) for row in bit_strings(n)), (n,))
BIT_LAWS = Family("every urn of n-bit vectors with at most 4, or no repeat", _laws_of_bits, (n,))


@cache
def _instance(difference: Rows) -> tuple[Sequence[Sequence[int]], ...]:
    height, width = len(difference), len(difference[0])
    a = [[int(j >= i) for j in range(width)] for i in range(height)]
    b = [[int(j <= i) for j in range(width)] for i in range(width)]
    c = fmpz_mat(a) * fmpz_mat(b) - fmpz_mat(list(map(list, difference)))
    return a, b, [[int(entry) for entry in row] for row in c.tolist()]


def _run(test: Code, difference: Rows, modulus: int, choices: int, rounds: int, rng: Source) -> int:
    return int(test(*_instance(difference), rng, rounds, modulus or None, choices))


def _believe(
    test: Code, prior: Fraction, difference: Rows, rounds: int, rng: Source
) -> tuple[int, int]:
    (is_right,) = trials(1, [prior], rng)
    actual = tuple((0,) * len(row) for row in difference) if is_right else difference
    return int(is_right), _run(test, actual, 2, 2, rounds, rng)


def _rank(difference: Rows, modulus: int) -> int:
    whole = fmpz_mat(list(map(list, difference)))
    return int(nmod_mat(whole, modulus).rank() if modulus else whole.rank())


def _kernel(difference: Rows, modulus: int, choices: int) -> int:
    vectors = product(range(choices), repeat=len(difference[0]))
    images = ([sum(map(mul, row, vector)) for row in difference] for vector in vectors)
    return sum(not any(x % modulus if modulus else x for x in image) for image in images)


def _agreement(agrees: Code, difference: Rows, vector: Row) -> int:
    return int(agrees(*_instance(difference), vector, 2))


def _passing_values(agrees: Code, difference: Rows, vector: Row, j: int) -> int:
    return sum(_agreement(agrees, difference, (*vector[: j - 1], x, *vector[j:])) for x in (0, 1))


def _other_terms(difference: Rows, vector: Row, i: int, j: int) -> int:
    row = difference[i - 1]
    return (sum(map(mul, row, vector)) - row[j - 1] * vector[j - 1]) % 2


def _unevenness(urn: Rows) -> Fraction:
    n = len(urn[0])
    return max(abs(Fraction(urn.count(x), len(urn)) - Fraction(1, 2**n)) for x in bit_strings(n))


def _dependence(urn: Rows, most: int) -> Fraction:
    def error(places: tuple[int, ...]) -> Fraction:
        all_ones = sum(all(vector[place] for place in places) for vector in urn)
        return abs(Fraction(all_ones, len(urn)) - Fraction(1, 2 ** len(places)))

    bits = range(len(urn[0]))
    return max(error(places) for size in range(most + 1) for places in combinations(bits, size))


_EVERY_VECTOR = "the reference code on every random vector"
_TEST = Experiment(_EVERY_VECTOR, _run, uses=(freivalds,), arity=4)
_BELIEF = Experiment(
    f"{_EVERY_VECTOR}, under both hypotheses", _believe, uses=(freivalds,), arity=3
)
_BITS = Experiment(
    _EVERY_VECTOR, lambda draw, n, rng: tuple(draw(n, 2, rng)), uses=(random_vector,)
)

accepts = _TEST.variable(
    "accepts",
    "accepts(D, q, s, k) is 1 if k rounds modulo q (0 for none), drawing from 0..s-1, all agree",
    int,
)
by_default = Experiment(
    _EVERY_VECTOR,
    lambda test, difference, rng: test(*_instance(difference), rng),
    uses=(freivalds,),
).variable("by_default", "1 if the test passes when it is given no settings", int)
right = _BELIEF.variable(
    "right", "1 if AB = C, which has prior p; otherwise AB - C = D", lambda outcome: outcome[0]
)
passed = _BELIEF.variable("passed", "1 if k rounds over GF(2) agree", lambda outcome: outcome[1])
r = _BITS.variable("r", "the vector of n bits that a round draws", tuple)

belief = Term("posterior", "the reference code's posterior(prior, rounds, error)", posterior)
least_belief = Term("least_posterior", "its posterior(prior, rounds), given no error", posterior)
rank = Term("rank", "the rank of D over GF(q), or for q = 0 over the rationals", _rank)
height = Term("height", "the number of rows", len)
width = Term("width", "the number of columns", lambda difference: len(difference[0]))
kernel = Term("kernel", "how many vectors over 0..s-1 have Dv = 0 modulo q", _kernel)
least_factor = Term(
    "least_factor",
    "the least prime factor",
    lambda q: next((x for x in range(2, isqrt(q) + 1) if q % x == 0), q),
)
nonzero = Term(
    "nonzero",
    "how many entries of D are not 0 modulo q",
    lambda difference, q: sum(x % q != 0 for row in difference for x in row),
)
entry = Term("entry", "the entry in row i, column j", lambda rows, i, j: rows[i - 1][j - 1])
bit = Term("bit", "entry j of a vector", nth)
rest = Term("rest", "a vector without its last entry", lambda vector: vector[:-1])
agree = Term("agree", "1 if A(Bv) = Cv over GF(2), else 0", _agreement, (agrees,))
passing = Term("passing", "how many values of bit j make v agree", _passing_values, (agrees,))
others = Term("others", "row i of D times v, without term j, modulo 2", _other_terms)
unevenness = Term("unevenness", "how far a vector's chance in the urn is from 2^-n", _unevenness)
dependence = Term(
    "dependence", "how far the chance that t given bits are all 1 is from 2^-t, t <= m", _dependence
)
