"""The cover that solves each cell of a shifted grid exactly. X is its number of disks."""

from sympy import Eq, Mod, Rational, Tuple, binomial, pi

from theorems.claims.covers import (
    X,
    best,
    charge,
    coarse,
    count,
    derandomized,
    even_least,
    even_total,
    helly,
    meets,
    missed,
    opt,
    side,
    size,
    work,
)
from theorems.claims.disks import M
from theorems.claims.point_sets import (
    AWKWARD,
    CROWDED,
    PLUS,
    SHAPES,
    SHIFTS,
    SPREAD,
    SQUARE,
    P,
    subsets,
)
from theorems.claims.shifted_grids import (
    BALL_SHIFTS,
    CENTRES,
    Delta,
    N,
    b,
    c,
    cut,
    denominator,
    met,
)
from theorems.claims.symbols import epsilon, j, k, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Pr
from theorems.evidence.proofs import Algebra
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.disks import (
    ACROSS_THE_AXES,
    FIRST_SHIFT,
    HALF_SIDE,
    LAST_COVER,
    SKIPS_LONE_POINTS,
    UNSHIFTED,
)
from theorems.mistakes.grid import DIAGONAL_SHIFT, UNIT_SHIFT

_SIZE, _CHARGE = size(P, Delta, b), charge(P, Delta, b)
_EVERY_SHIFT = Exhaustive(Delta=Among(Rational(3, 2), 2, 3), P=SHAPES, b=SHIFTS)

TIME = Claim(
    "cover.time",
    """Each of at most n cells needs at most M = ceiling(Delta/sqrt(2))^2 disks, which bounds the
    sets of disks tried. At O(nM) steps for each, the time is n^O(1/epsilon^2). Sets are counted
    here, and steps are not.""",
    Fact(
        work(P, Delta, b) <= count(P) * (count(P) ** (2 * M) + 1),
        given=Delta > 0,
        evidence=[
            Exhaustive(Delta=Among(1, 2), P=AWKWARD, b=SHIFTS),
            Exhaustive(Delta=12, n=Span(1, 7), P=SPREAD, b=SHIFTS),
        ],
        refutes=[
            Misstated("one set for each point", work(P, Delta, b) <= count(P)),
            Pitfall(
                "at epsilon = 1 it is fast",
                work(P, Delta, b) <= count(P) * (count(P) + 1),
                why="The side is then 12 and M is 81. Points 3 apart in one cell take 2^n tries.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

FEASIBLE = Claim(
    "cover.feasible",
    "Whatever the shift, the result covers every point. So it has at least opt disks.",
    Fact(
        Eq(missed(P, Delta, b), 0) & (opt(P) <= _SIZE),
        evidence=[_EVERY_SHIFT],
        refutes=[SKIPS_LONE_POINTS],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

CHARGING = Claim(
    "cover.charging",
    """Take a least cover of all the points. Its disks that hold a point of a cell cover that cell.
    So X is at most the sum, over its disks, of the number of cells in which the disk holds a point.
    These are among the cells that it meets.""",
    Fact(
        _SIZE <= _CHARGE,
        evidence=[_EVERY_SHIFT],
        refutes=[
            HALF_SIDE,
            Pitfall("the inequality is strict", _SIZE < _CHARGE, why="One point attains it."),
            Pitfall(
                "each disk is charged once",
                opt(P) >= _SIZE,
                why="The cells' covers form a multiset: a disk counts in every cell that uses it.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

FOUR_CELLS = Claim(
    "cover.four-cells",
    "For a side of at least 2, a unit disk meets at most 4 half-open cells. So X <= 4 opt always.",
    Fact(
        4 * opt(P) >= _SIZE,
        given=Delta >= 2,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(_SIZE <= _CHARGE, "cover.charging"),
                Premise(4 * opt(P) >= _CHARGE, "a disk meets at most two columns and two rows"),
            ),
            _EVERY_SHIFT,
        ],
        refutes=[
            Misstated("three cells", 3 * opt(P) >= _SIZE),
            Pitfall(
                "any side will do",
                given=Delta > 0,
                why="At side 3/2, a plus shape in one disk can have its 5 points in 5 cells.",
            ),
        ],
    ),
    Fact(
        met(c, 1, Delta, b) <= 4,
        given=Delta >= 2,
        evidence=[Exhaustive(d=2, c=CENTRES, r=1, Delta=Among(1, 2, 3), b=BALL_SHIFTS)],
        refutes=[Misstated("a side of one radius will do", given=Delta >= 1)],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_X = X(P, 12 / epsilon)
_CUT = Pr(Eq(cut(Tuple(0, 0), 1, 12 / epsilon), 1))
_USEFUL = (epsilon > 0) & (epsilon <= 6)

_MEAN = Fact(
    E(_X) <= (1 + epsilon) * opt(P),
    given=_USEFUL,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                E(_X) <= (1 + 3 * _CUT) * opt(P),
                "a disk of a least cover is charged once, or if it is cut, at most 4 times",
            ),
            Premise(_CUT * opt(P) <= epsilon / 3 * opt(P), "grid.ball-bound, for each disk"),
        ),
        Exhaustive(epsilon=Among(Rational(1, 2), 1, 3, 6, 60), P=CROWDED),
    ],
    refutes=[
        UNSHIFTED,
        Misstated("a cut disk costs nothing", E(_X) <= opt(P)),
        Pitfall(
            "epsilon may be as large as we like",
            given=epsilon > 0,
            why="At epsilon = 60, a disk holds 81 points that are always in 81 cells.",
        ),
    ],
)

EXPECTED = Claim(
    "cover.expected",
    """A disk is cut with probability at most 4/Delta, and then costs at most 3 more. So cells of
    side 12/epsilon give at most (1 + epsilon) opt disks on average.""",
    _MEAN,
    Fact(
        Eq(side(epsilon), 12 / epsilon),
        given=_USEFUL,
        evidence=[Exhaustive(epsilon=Among(Rational(1, 10), 1, 5, 6))],
        refutes=[Misstated("a cut disk costs one more", Eq(side(epsilon), 4 / epsilon))],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_CELLS_MET = 1 + 4 / Delta + pi / Delta**2

EXPECTED_SHARP = Claim(
    "cover.expected-sharp",
    """A cell meets a disk just if its corner is in the Minkowski sum of a square and the disk. So
    the mean number of cells met is that area over Delta^2, which bounds E[X]/opt at every side.""",
    Fact(
        E(X(P, Delta)) <= _CELLS_MET * opt(P),
        given=Delta > 0,
        evidence=[Exhaustive(Delta=Among(Rational(1, 2), 1, 2, 4, 12), P=SHAPES)],
        refutes=[UNSHIFTED, Misstated("one axis", E(X(P, Delta)) <= (1 + 2 / Delta) * opt(P))],
    ),
    Fact(
        Eq(E(meets(Delta)), _CELLS_MET),
        given=Delta > 0,
        # At side 1 the disk meets 5 to 9 cells of a 3 x 3 block, so the variance is at most 4.
        evidence=[Statistical(runs=Scale(1200, deep=10**5), variance=Rational(4), Delta=1)],
        refutes=[Misstated("as for a square", Eq(E(meets(Delta)), (1 + 2 / Delta) ** 2))],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_TOO_MANY = (1 + 2 * epsilon) * opt(P)
_FAILS = Pr(_X > _TOO_MANY)
_ALL_FAIL = Pr(best(P, 12 / epsilon, k) > _TOO_MANY)
_SOME_POINT = _USEFUL & (opt(P) >= 1)
_REPEATED = Exhaustive(epsilon=Among(Rational(1, 4), 1), P=Among(SQUARE, PLUS), k=Span(1, 3))

_MARKOV = Fact(
    Rational(1, 2) >= _FAILS,
    given=_SOME_POINT,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                (E(_X) / opt(P) - 1) / (2 * epsilon) >= _FAILS,
                "Markov's inequality for X - opt, which is never negative",
            ),
            Premise(E(_X) / opt(P) <= 1 + epsilon, "cover.expected"),
        ),
        Exhaustive(epsilon=Among(Rational(1, 2), 1, 3, 6), P=SHAPES),
    ],
    refutes=[UNSHIFTED, Misstated("it never fails", _FAILS <= 0)],
)

REPEAT = Claim(
    "cover.repeat",
    """One run has over (1 + 2 epsilon) opt disks with probability at most 1/2. The best of k runs
    has so many only if all of them do.""",
    _MARKOV,
    Fact(
        Eq(_ALL_FAIL, _FAILS**k) & (2**-k >= _ALL_FAIL),
        given=_SOME_POINT & (k >= 1),
        evidence=[_REPEATED],
        refutes=[LAST_COVER],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_CHANCE = Pr(Eq(X(P, Delta), k))
_LINES = binomial(2, j) * (1 / Delta) ** j * (1 - 1 / Delta) ** (2 - j)
_CORNERS = Pr(Eq(X(Tuple(*SQUARE), Delta), 2**j))
_SIDES = Among(2, Rational(5, 2), 4, 12)

SHIFTED_LAW = Claim(
    "cover.shifted-law",
    """X is constant on each box of shifts, so it has an exact law: that of the sum of the cells'
    optima. The code's own draw has that law if the points lie on its lattice of shifts.""",
    Fact(
        Eq(_CHANCE, helly(P, Delta, k)),
        evidence=[Exhaustive(Delta=Span(2, 4), n=Span(1, 4), P=subsets(3, 3), k=Span(1, n))],
        refutes=[HALF_SIDE, UNSHIFTED, SKIPS_LONE_POINTS],
    ),
    Fact(
        Eq(Pr(Eq(coarse(P, Delta, N), k)), _CHANCE),
        given=Eq(Mod(N, Delta * denominator(P)), 0),
        evidence=[
            Exhaustive(Delta=Span(2, 4), N=2 * Delta, P=Among(SQUARE, PLUS), k=Span(1, 5)),
        ],
        refutes=[DIAGONAL_SHIFT, UNIT_SHIFT],
    ),
    Fact(
        Eq(_CORNERS, _LINES),
        given=(Delta > 1) & (j >= 0) & (j <= 2),
        evidence=[Exhaustive(Delta=_SIDES, j=Span(0, 2)), Statistical(runs=500, Delta=4, j=1)],
        refutes=[DIAGONAL_SHIFT, HALF_SIDE],
    ),
    Fact(
        Eq(E(X(Tuple(*PLUS), Delta)), 1 + 4 / Delta),
        given=Delta >= 2,
        evidence=[Exhaustive(Delta=_SIDES)],
        refutes=[
            HALF_SIDE,
            Misstated("the bound is attained", Eq(E(X(Tuple(*PLUS), Delta)), 1 + 12 / Delta)),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_EVEN_MEAN = even_total(P, k) / k**2
_TIGHT = even_total(Tuple(*ACROSS_THE_AXES), k)
_EVERY_K = Exhaustive(k=Span(1, Scale(3, deep=6)), P=SHAPES)

DERANDOMIZED = Claim(
    "cover.derandomized",
    """With side 2k, try the shifts (2i, 2j) for 0 <= i, j < k. On each axis, just one of the k cuts
    a given disk. So the mean size, and with it the least, is at most (1 + 1/k)^2 opt.""",
    Fact(
        derandomized(P, k) <= (1 + 1 / k) ** 2 * opt(P),
        given=k >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(derandomized(P, k) <= _EVEN_MEAN, "the least is at most the mean"),
                Premise(
                    even_total(P, k) <= ((k - 1) ** 2 + 2 * 2 * (k - 1) + 4) * opt(P),
                    "a disk is whole at (k - 1)^2 shifts, in 2 cells at 2(k - 1), and in 4 at one",
                ),
            ),
            _EVERY_K,
        ],
        refutes=[FIRST_SHIFT, Misstated("one axis", derandomized(P, k) <= (1 + 1 / k) * opt(P))],
    ),
    Fact(
        Eq(_TIGHT / k**2, (1 + 1 / k) ** 2),
        given=k >= 1,
        evidence=[Exhaustive(k=Span(1, 6))],
        refutes=[Misstated("no shift cuts twice", Eq(_TIGHT, k**2 + 2 * k))],
    ),
    Fact(Eq(derandomized(P, k), even_least(P, k)), evidence=[_EVERY_K], refutes=[FIRST_SHIFT]),
    source="Hochbaum and Maass",
    origin="reconstructed",
)
