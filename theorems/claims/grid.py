"""Grids of side Delta with half-open cells, shifted by a uniform b in [0, Delta)^d."""

from sympy import Abs, Eq, Equivalent, Expr, Max, Min, Mod, Product, Rational, Symbol, Tuple

from theorems.claims.shifted_grids import (
    BALL_SHIFTS,
    CENTRES,
    CORNERS,
    HALVES,
    ORIGIN,
    QUARTERS,
    Delta,
    L,
    N,
    apart,
    at,
    b,
    c,
    cut,
    cut_axes,
    denominator,
    dim,
    drawn,
    embed,
    h,
    mean_lines,
    met,
    p,
    q,
    r,
    shift,
    split,
    split_over,
    y,
)
from theorems.claims.symbols import d, i, k, x
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr
from theorems.evidence.proofs import Algebra, Cases
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.grid import ADDS_INDICES, DIAGONAL_SHIFT, NO_SHIFT, TRUNCATES, UNIT_SHIFT

HALF = Rational(1, 2)
s = Symbol("s", real=True)

SPLIT = Pr(Eq(split(x, y, Delta), 1))
APART = Pr(Eq(apart(p, q, Delta), 1))
CUT = Pr(Eq(cut(embed(c, d), r, Delta), 1))
_SIDES = Among(1, Rational(3, 2))


def _positive_part(value: Expr) -> Expr:
    part: Expr = Max(value, 0)
    return part


PERIODIC = Claim(
    "grid.periodic",
    """Moving the shift by whole sides renames the cells and keeps the partition. So the shift may
    be uniform on any interval whose length is a multiple of the side.""",
    Fact(
        Eq(h(x, Delta, s + k * Delta), h(x, Delta, s) - k),
        given=Delta > 0,
        evidence=[Exhaustive(Delta=_SIDES, k=Span(-2, 2), s=HALVES, x=QUARTERS)],
        refutes=[
            TRUNCATES,
            Pitfall(
                "equal partitions have equal ids",
                Eq(h(x, Delta, s + k * Delta), h(x, Delta, s)),
                why="The same points share a cell, but the cell has another index.",
            ),
        ],
    ),
    Fact(
        Eq(split_over(x, y, Delta, L), SPLIT),
        given=(Delta > 0) & (L > 0) & Eq(Mod(L, Delta), 0),
        evidence=[Exhaustive(Delta=_SIDES, L=Among(1, Rational(3, 2), 3), x=HALVES, y=HALVES)],
        refutes=[
            Pitfall(
                "any long interval of shifts will do",
                given=(Delta > 0) & (Delta <= L),
                why="With side 1 and shifts in [0, 3/2), 0 and 1/2 are split with probability 2/3.",
            )
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_SEPARATION = Fact(
    Eq(SPLIT, Min(Abs(x - y) / Delta, 1)),
    given=Delta > 0,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                Eq(SPLIT, Min(mean_lines(x, y, Delta), 1)),
                "either no two lines fit between x and y, or one always does",
            ),
            Premise(
                Eq(mean_lines(x, y, Delta), Abs(x - y) / Delta),
                "the lines are Delta apart, and equally likely to be anywhere",
            ),
        ),
        Exhaustive(Delta=Among(Rational(3, 2), 2, 10), x=QUARTERS, y=QUARTERS),
        Statistical(runs=1000, Delta=10, x=Rational(-1, 3), y=2),
    ],
    refutes=[
        TRUNCATES,
        UNIT_SHIFT,
        NO_SHIFT,
        Pitfall(
            "a coarse grid is likely to separate close points",
            Eq(SPLIT, 1 - Min(Abs(x - y) / Delta, 1)),
            why="It is the other way round: at distance 1 and side 10, the chance is 1/10.",
        ),
    ],
)

_SPLIT_AT_S = h(x, Delta, s) < h(y, Delta, s)

SEPARATION = Claim(
    "grid.separation",
    "Two numbers fall in different cells with probability their distance over the side, up to 1.",
    _SEPARATION,
    Fact(
        Equivalent(_SPLIT_AT_S, (x < s) & (s <= y)),
        given=(x < y) & (y < x + Delta) & (x <= s) & (s < x + Delta),
        evidence=[Exhaustive(Delta=_SIDES, x=HALVES, y=QUARTERS, s=QUARTERS)],
        refutes=[
            Pitfall(
                "a line through the lesser point separates them",
                Equivalent(_SPLIT_AT_S, s <= y),
                why="A cell holds its lower end, so a line through x leaves x with y.",
            )
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_GAP = Abs(at(p, i) - at(q, i))
_AXES = (i, 1, dim(p))

SEPARATION_D = Claim(
    "grid.separation-d",
    """Two points share a cell just if no axis splits them, and the axes are independent. The
    code's own draw has this law whenever the points lie on the lattice of its shifts.""",
    Fact(
        Eq(APART, 1 - Product(_positive_part(1 - _GAP / Delta), _AXES)),
        given=Delta > 0,
        evidence=[
            Exhaustive(d=Span(1, Scale(2, deep=3)), Delta=Among(2, 4), p=CORNERS, q=CORNERS),
            Exhaustive(d=3, Delta=4, p=CENTRES, q=CORNERS),
            Statistical(runs=1000, Delta=4, p=(0,) * 4, q=(1,) * 4),
        ],
        refutes=[
            ADDS_INDICES,
            DIAGONAL_SHIFT,
            Misstated(
                "every axis must split them", Eq(APART, Product(Min(_GAP / Delta, 1), _AXES))
            ),
        ],
    ),
    Fact(
        Eq(Pr(Eq(drawn(p, q, Delta, N), 1)), APART),
        given=Eq(Mod(N, Delta * denominator(Tuple(p, q))), 0),
        evidence=[Exhaustive(d=Span(1, 2), Delta=Among(3, 4), N=Span(3, 6), p=ORIGIN, q=CORNERS)],
        refutes=[DIAGONAL_SHIFT, UNIT_SHIFT, Misstated("for any lattice", given=N >= 1)],
    ),
    Fact(
        Eq(shift(Delta, k), Delta * k / 2**64),
        evidence=[Exhaustive(Delta=Among(1, 3), k=Among(0, 1, 2**64 - 1))],
        refutes=[Misstated("the shift is below 1", Eq(shift(Delta, k), k / 2**64))],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_WHOLE = Eq(met(c, r, Delta, b), 1)

BALL_PROJECTION = Claim(
    "grid.ball-projection",
    "A ball lies in one cell just if its projection on each axis lies in one interval.",
    Fact(
        Equivalent(_WHOLE, Eq(cut_axes(c, r, Delta, b), 0)),
        evidence=[Exhaustive(d=Span(1, 3), c=CENTRES, r=1, Delta=Among(2, 3), b=BALL_SHIFTS)],
        refutes=[
            TRUNCATES,
            Misstated("one axis is enough", Equivalent(_WHOLE, cut_axes(c, r, Delta, b) < d)),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_BALLS = Exhaustive(d=Span(1, 3), c=CENTRES, r=Among(HALF, 1), Delta=Among(1, 3, 4, 8, 12))
_LARGE_BALL = Statistical(runs=300, d=5, c=ORIGIN, r=1, Delta=24)
_BALL = (Delta > 0) & (r >= 0) & (d >= 1)
_ONE_AXIS = Pr(Eq(split(-r, r, Delta), 1))
_ONE_AXIS_LAW = Premise(Eq(_ONE_AXIS, Min(2 * r / Delta, 1)), "grid.separation, for a diameter")
_UNION = 2 * d * r / Delta

BALL_BOUND = Claim(
    "grid.ball-bound",
    "A ball of radius r in d dimensions is cut with probability at most 2dr/Delta.",
    Fact(
        Min(_UNION, 1) >= CUT,
        given=_BALL,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(d * _ONE_AXIS >= CUT, "some axis must split it"),
                _ONE_AXIS_LAW,
            ),
            _BALLS,
        ],
        refutes=[
            Misstated("the radius stands for the diameter", _UNION / 2 >= CUT),
            Pitfall(
                "once the bound reaches 1, the ball is always cut",
                Eq(CUT, 1),
                given=_BALL & (_UNION >= 1),
                why="The events overlap. A unit disk, at side 3, has bound 4/3 and chance 8/9.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

BALL_EXACT = Claim(
    "grid.ball-exact",
    """A ball of radius r lies in one cell just if on each axis, independently, no grid line splits
    its projection, an interval of length 2r.""",
    Fact(
        Eq(CUT, 1 - _positive_part(1 - 2 * r / Delta) ** d),
        given=_BALL,
        evidence=[
            Symbolic(
                Cases(2 * r < Delta),
                Premise(
                    Eq(CUT, 1 - (1 - _ONE_AXIS) ** d),
                    "the axes are independent",
                    given=_BALL & (2 * r < Delta),
                ),
                Premise(Eq(CUT, 1), "it is too wide for a cell", given=_BALL & (2 * r >= Delta)),
                _ONE_AXIS_LAW,
            ),
            _BALLS,
            _LARGE_BALL,
        ],
        refutes=[
            DIAGONAL_SHIFT,
            Misstated("the union bound is exact", Eq(CUT, Min(_UNION, 1))),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)
