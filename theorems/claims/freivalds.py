"""Freivalds' test of AB = C. Throughout, D = AB - C, and a round passes just if Dr = 0."""

from sympy import Basic, Eq, Equivalent, Expr, Implies, Mod, S

from theorems.claims.finite_spaces import urn
from theorems.claims.products import (
    BINARY,
    BIT_LAWS,
    LOW_RANK,
    ONE_ROW,
    VECTORS,
    D,
    accepts,
    agree,
    bit,
    by_default,
    dependence,
    entry,
    height,
    kernel,
    least_factor,
    matrices,
    nonzero,
    others,
    passing,
    q,
    r,
    rank,
    rest,
    s,
    unevenness,
    v,
    width,
)
from theorems.claims.symbols import i, j, k, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr
from theorems.evidence.proofs import Algebra, Induction, Logarithms
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.freivalds import (
    ANY_ROUND,
    ANY_ROW,
    ONE_DRAW,
    ONE_VECTOR,
    WRONG_ORDER,
    ZERO_VECTOR,
)

RANK = rank(D, 2)


def passes(rounds: Expr | int, modulus: Expr | int = 2, choices: Expr | int = 2) -> Pr:
    return Pr(Eq(accepts(D, modulus, choices, rounds), 1))


_EVERY_D = Exhaustive(n=Span(1, 3), D=BINARY)
_EVERY_D_REPEATED = Exhaustive(n=Span(1, 3), k=Span(0, 5 - n), D=BINARY)


def _uniform_iff(condition: Basic) -> Basic:
    return Equivalent(Eq(unevenness(urn), 0), condition)


UNIFORM_BITS = Claim(
    "freivalds.uniform-bits",
    "A vector of n bits is uniform just if its bits are fair and independent.",
    Fact(
        Eq(Pr(Eq(r(n), v)), 2**-n),
        given=n >= 0,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(Pr(Eq(r(n), v)), 1), "nothing is drawn", given=Eq(n, 0)),
                Premise(
                    Eq(Pr(Eq(r(n), v)), Pr(Eq(r(n - 1), rest(v))) / 2),
                    "the last bit is fair, and independent of the others",
                    given=n >= 1,
                ),
            ),
            Exhaustive(n=Span(0, Scale(6, deep=12)), v=VECTORS),
        ],
        refutes=[ONE_DRAW, Misstated("zero is left out", Eq(Pr(Eq(r(n), v)), 2 / (2**n + 1)))],
    ),
    Fact(
        _uniform_iff(Eq(dependence(urn, n), 0)),
        evidence=[Exhaustive(n=Span(1, 3), urn=BIT_LAWS)],
        refutes=[
            Misstated("fair bits are enough", _uniform_iff(Eq(dependence(urn, 1), 0))),
            Misstated("independent pairs are enough", _uniform_iff(Eq(dependence(urn, 2), 0))),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_ROUND = Fact(
    Eq(passes(1), 2**-RANK),
    evidence=[
        Symbolic(
            Algebra(),
            Premise(Eq(passes(1), kernel(D, 2, 2) / 2 ** width(D)), "r is uniform"),
            Premise(Eq(kernel(D, 2, 2), 2 ** (width(D) - RANK)), "rank and nullity add up to n"),
        ),
        _EVERY_D,
        Statistical(runs=600, n=12, D=LOW_RANK),
    ],
    refutes=[
        ANY_ROW,
        Misstated("the error is always 1/2", Eq(passes(1), S.Half), given=RANK >= 1),
        Pitfall(
            "the rank is the real one",
            Eq(passes(1), 2 ** -rank(D, 0)),
            why="Rows that are independent over the reals may add up to 0 modulo 2.",
        ),
    ],
)

ROUNDS = Fact(
    Eq(passes(k), 2 ** (-k * RANK)),
    given=k >= 0,
    evidence=[
        Symbolic(
            Induction(k),
            Premise(Eq(passes(0), 1), "no round has disagreed"),
            Premise(
                Eq(passes(k), passes(k - 1) * 2**-RANK),
                "a fresh vector passes with the chance of one round, whatever went before",
                given=k >= 1,
            ),
        ),
        _EVERY_D_REPEATED,
    ],
    refutes=[
        ONE_VECTOR,
        ANY_ROUND,
        Misstated("the rank does not matter", Eq(passes(k), 2**-k), given=(k >= 0) & (RANK >= 1)),
    ],
)

ONE_SIDED = Claim(
    "freivalds.one-sided",
    "A true product is always accepted. So a vector that disagrees proves the product false.",
    Fact(
        Eq(passes(k), 1),
        given=(k >= 0) & Eq(RANK, 0),
        evidence=[Symbolic(Algebra(), ROUNDS), _EVERY_D_REPEATED],
        refutes=[WRONG_ORDER, Misstated("so is a false one", given=k >= 0)],
    ),
    Fact(
        Implies(Eq(agree(D, v), 0), nonzero(D, 2) >= 1),
        evidence=[Exhaustive(n=Span(1, 3), D=BINARY, v=VECTORS)],
        refutes=[
            Pitfall(
                "Dr = 0 shows that D has a nonzero entry",
                Implies(Eq(agree(D, v), 1), nonzero(D, 2) >= 1),
                why="The entry comes from the assumption that D is not 0. Dr = 0 says nothing.",
            )
        ],
    ),
    source="Freivalds; Mitzenmacher and Upfal",
)

ERROR_BOUND = Claim(
    "freivalds.error-bound",
    "A product that is false over GF(2) passes one round with probability at most 1/2.",
    Fact(
        passes(1) <= S.Half,
        given=RANK >= 1,
        evidence=[
            Symbolic(Logarithms(), _ROUND),
            _EVERY_D,
            Exhaustive(n=Span(1, 2), D=matrices(0, 2)),
        ],
        refutes=[
            ZERO_VECTOR,
            Misstated("the bound is never attained", passes(1) < S.Half),
            Pitfall(
                "it tests equality of integers",
                given=rank(D, 0) >= 1,
                why="Over GF(2) it sees only parity: A = [1], B = [2], C = [0] always passes.",
            ),
        ],
    ),
    source="Freivalds; Mitzenmacher and Upfal",
)

_FORCED = Eq(bit(v, j), others(D, v, i, j))

DEFERRED = Claim(
    "freivalds.deferred",
    """Deferred decisions. Take a row of D with a 1 in column j, and fix every bit but bit j. Then
    exactly one value of that bit makes the row agree: the sum of the other terms.""",
    Fact(
        Eq(passing(D, v, j), 1),
        given=Eq(height(D), 1) & Eq(entry(D, 1, j), 1),
        evidence=[Exhaustive(n=Span(1, Scale(4, deep=7)), D=ONE_ROW, v=VECTORS, j=Span(1, n))],
        refutes=[Misstated("any column will do", given=Eq(height(D), 1) & (nonzero(D, 2) >= 1))],
    ),
    Fact(
        Implies(Eq(agree(D, v), 1), _FORCED),
        given=Eq(entry(D, i, j), 1),
        evidence=[Exhaustive(n=Span(1, 3), D=BINARY, v=VECTORS, i=Span(1, n), j=Span(1, n))],
        refutes=[
            Pitfall(
                "the equation for bit j is enough",
                Implies(_FORCED, Eq(agree(D, v), 1)),
                why="It settles one row, and another may disagree. So 1/2 is only a bound.",
            ),
            Pitfall(
                "the sum runs over every column",
                Implies(Eq(agree(D, v), 1), Eq(bit(v, j), Mod(others(D, v, i, j) + bit(v, j), 2))),
                why="Term j has moved to the other side, so the sum must leave it out.",
            ),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

EXACT_ERROR = Claim(
    "freivalds.exact-error",
    "One round over GF(2) accepts with probability exactly 2^-rank, for the rank over GF(2).",
    _ROUND,
    source="Freivalds; Mitzenmacher and Upfal",
    origin="extension",
)

BOUND = Fact(
    passes(k) <= 2**-k,
    given=(k >= 0) & (RANK >= 1),
    evidence=[Symbolic(Logarithms(), ROUNDS), _EVERY_D_REPEATED],
    refutes=[
        ONE_VECTOR,
        Pitfall(
            "2^-k is the chance of a right answer",
            Eq(1 - passes(k), 2**-k),
            given=(k >= 1) & (RANK >= 1),
            why="It bounds the chance of a wrong one.",
        ),
    ],
)

AMPLIFY = Claim(
    "freivalds.amplify",
    """Independent rounds multiply the error, so k of them pass a false product with probability
    at most 2^-k. That is attained just at rank 1.""",
    ROUNDS,
    BOUND,
    Fact(
        passes(k) < 2**-k,
        given=(k >= 1) & (RANK >= 2),
        evidence=[Symbolic(Logarithms(), ROUNDS), _EVERY_D_REPEATED],
        refutes=[Misstated("at rank 1 too", given=(k >= 1) & (RANK >= 1))],
    ),
    source="Freivalds; Mitzenmacher and Upfal",
)

_RESIDUES = matrices(0, q - 1)
_PRIME = (q >= 2) & Eq(least_factor(q), q)

PRIME_FIELDS = Claim(
    "freivalds.gfp",
    """Over GF(q), a uniform vector passes with probability q^-rank. A composite modulus has no
    such law. But if the vector's entries are drawn from 0..s-1, where s is at most the least prime
    factor of q, a false product passes with probability at most 1/s.""",
    Fact(
        Eq(passes(1, q, q), q ** -rank(D, q)),
        given=_PRIME,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(passes(1, q, q), kernel(D, q, q) / q ** width(D)), "r is uniform"),
                Premise(
                    Eq(kernel(D, q, q), q ** (width(D) - rank(D, q))),
                    "in a field, rank and nullity add up to n",
                ),
            ),
            Exhaustive(n=Span(1, 2), q=Span(2, Scale(3, deep=7)), D=_RESIDUES),
            Exhaustive(n=1, q=Span(2, 13), D=_RESIDUES),
        ],
        refutes=[ANY_ROW, Misstated("as over GF(2)", Eq(passes(1, q, q), 2 ** -rank(D, q)))],
    ),
    Fact(
        passes(1, q, s) <= 1 / s,
        given=(s >= 2) & (s <= least_factor(q)) & (nonzero(D, q) >= 1),
        evidence=[
            Exhaustive(n=1, q=Span(2, 15), s=Span(2, q), D=_RESIDUES),
            Exhaustive(n=2, q=4, s=Span(2, q), D=_RESIDUES),
        ],
        refutes=[
            Pitfall(
                "any modulus is as good as a prime",
                given=Eq(s, q) & (nonzero(D, q) >= 1),
                why="Modulo 4, the difference 2 vanishes at two of the four values of r.",
            )
        ],
    ),
    source="Freivalds",
    origin="extension",
)

_OVER_INTEGERS = passes(1, 0, s)

INTEGERS = Claim(
    "freivalds.integers",
    """Over the integers or rationals, a vector with s choices for each entry passes with
    probability at most s^-rank, and often less.""",
    Fact(
        _OVER_INTEGERS <= s ** -rank(D, 0),
        given=s >= 2,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(_OVER_INTEGERS, kernel(D, 0, s) / s ** width(D)), "r is uniform"),
                Premise(
                    kernel(D, 0, s) <= s ** (width(D) - rank(D, 0)),
                    "the n - rank free entries of a solution determine the others",
                ),
            ),
            Exhaustive(n=Span(1, 2), s=Span(2, 4), D=matrices(-1, 1)),
            Exhaustive(n=3, s=2, D=BINARY),
        ],
        refutes=[
            ZERO_VECTOR,
            Pitfall(
                "it is an equality, as over GF(2)",
                Eq(_OVER_INTEGERS, s ** -rank(D, 0)),
                why="A solution of Dv = 0 may need an entry that is not among the choices.",
            ),
        ],
    ),
    Fact(
        Eq(Pr(Eq(by_default(D), 1)), passes(1, 0, 2)),
        evidence=[Exhaustive(n=Span(1, 2), D=matrices(-1, 1))],
        refutes=[Misstated("it works modulo 2", Eq(Pr(Eq(by_default(D), 1)), passes(1)))],
    ),
    source="Freivalds",
    origin="extension",
)
