"""The exact cover of a finite set P of the plane by closed disks of radius 1."""

from fractions import Fraction
from itertools import product

from sympy import Eq, Equivalent, Max, Rational, Symbol, ceiling, sqrt

from theorems.claims.covers import (
    beyond,
    candidates,
    chord,
    count,
    exact,
    extent,
    fitting,
    held,
    inside,
    keeping,
    left_out,
    matching,
    near,
    opt,
    rim,
    tangent,
    tried,
)
from theorems.claims.point_sets import AWKWARD, FILLING, SCATTERED, SHAPES, P, subsets
from theorems.claims.shifted_grids import Delta, c, lattice, p, q
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.proofs import Algebra
from theorems.evidence.properties import Property
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.disks import GREEDY, IN_FLOATS, ONLY_PAIRS, WITHOUT_DIAMETERS

_LATTICE = Exhaustive(n=Span(0, Scale(5, deep=7)), P=subsets(3, 4))
_SHAPES = Exhaustive(P=SHAPES)


def _plane(low: int, high: int, parts: int) -> Family:
    return Family(
        f"the points of [{low}, {high}]^2 in steps of 1/{parts}",
        lambda: product(lattice(low, high, parts), repeat=2),
    )


CANONICAL = Claim(
    "cover.canonical",
    """Any unit disk can be moved, without losing a point, until two points are on its boundary,
    unless it holds fewer. So points that fit in some disk fit in a canonical one.""",
    Fact(
        Eq(held(P), fitting(P)),
        given=count(P) >= 1,
        evidence=[_LATTICE, Exhaustive(P=AWKWARD), Property(n=Span(3, 9), P=SCATTERED)],
        refutes=[WITHOUT_DIAMETERS, ONLY_PAIRS],
    ),
    Fact(
        keeping(P, c) >= 1,
        evidence=[Exhaustive(P=AWKWARD, c=_plane(-1, 1, 2))],
        refutes=[
            WITHOUT_DIAMETERS,
            Pitfall(
                "the moved disk holds the same points",
                matching(P, c) >= 1,
                why="It keeps its points, but may gain more. A cover is dominated, not matched.",
            ),
        ],
    ),
    Fact(
        rim(P) >= 2,
        given=Eq(opt(P), 1) & (count(P) >= 2),
        evidence=[_SHAPES],
        refutes=[
            WITHOUT_DIAMETERS,
            Pitfall(
                "at most two points are on the boundary",
                rim(P) <= 2,
                why="At least two. The only disk that holds (1, 0), (-1, 0) and (0, 1) has three.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_COUNT = Eq(candidates(P), count(P) + 2 * near(P) + tangent(P))

CANDIDATES = Claim(
    "cover.candidates",
    "There are at most n^2 canonical disks: one for each point, and up to two for each pair.",
    Fact(
        candidates(P) <= count(P) ** 2,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    candidates(P) <= count(P) + 2 * (near(P) + tangent(P)),
                    "a point gives one disk, and a pair within 2 gives at most two",
                ),
                Premise(near(P) + tangent(P) <= count(P) * (count(P) - 1) / 2, "those are pairs"),
            ),
            _LATTICE,
        ],
        refutes=[Misstated("one for each pair", candidates(P) <= count(P) * (count(P) + 1) / 2)],
    ),
    Fact(_COUNT, evidence=[_SHAPES], refutes=[WITHOUT_DIAMETERS, ONLY_PAIRS]),
    source="Har-Peled",
    origin="reconstructed",
)

EXACT = Claim(
    "cover.exact",
    """The first cover among the sets of 0, 1, 2, ... canonical disks is a least one. If it has k
    disks, at most n^(2k) + 1 sets were tried. Each takes O(nk) steps, which are not counted.""",
    Fact(
        Eq(exact(P), opt(P)) & Eq(left_out(P), 0),
        evidence=[_LATTICE, Exhaustive(P=AWKWARD), Property(n=Span(4, 7), P=SCATTERED)],
        refutes=[
            GREEDY,
            Misstated("two points to a disk", Eq(exact(P), ceiling(count(P) / 2))),
            Pitfall(
                "the search may start at one disk",
                Eq(exact(P), Max(opt(P), 1)),
                why="The empty set needs none.",
            ),
        ],
    ),
    Fact(
        tried(P) <= count(P) ** (2 * opt(P)) + 1,
        evidence=[_LATTICE],
        refutes=[Misstated("as if there were n disks", tried(P) <= count(P) ** opt(P) + 1)],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

# With p at the origin, q = (u, v) and z = (x, y), the centre is q/2 + t(-v, u), where t^2 = h.
# So _POWER is |z - centre|^2 - 1, and _OFF_CENTRE is 0.
z = Symbol("z")
t, u, v, x, y = (Symbol(name, real=True) for name in "tuvxy")
_POWER = (x - u / 2 + t * v) ** 2 + (y - v / 2 - t * u) ** 2 - 1
_DOT, _CROSS = x * (x - u) + y * (y - v), 2 * (y * u - x * v)
_OFF_CENTRE = (t**2 + Rational(1, 4)) * (u**2 + v**2) - 1
_VALUES = Among(-1, Rational(1, 2), 2)
_BISECTOR = Family(
    "(1/2, y), with y in hundredths", lambda: product([Fraction(1, 2)], lattice(-1, 2, 100))
)
_ROUNDED = Among((Fraction("2.4"), 0), (Fraction("4.4"), 0))

MEMBERSHIP = Claim(
    "cover.membership",
    """A disk through p and q has its centre at (p + q)/2 + sqrt(h) v, where v is q - p turned left
    and h = 1/|p - q|^2 - 1/4. It holds z just if (z - p).(z - q) <= 2 sqrt(h) (z - p).v, which
    squaring decides in rationals. The second fact is the identity behind that, with p at the
    origin: its last terms cancel at t = sqrt(h).""",
    Fact(
        Equivalent(Eq(inside(p, q, z), 1), beyond(p, q, z) <= 0),
        given=chord(p, q) <= 4,
        evidence=[
            Exhaustive(p=Among((0, 0), (1, -1)), q=_plane(-1, 2, 1), z=_plane(-2, 2, 2)),
            Exhaustive(p=(0, 0), q=(1, 0), z=_BISECTOR),
            Exhaustive(p=_ROUNDED, q=_ROUNDED, z=_ROUNDED),
        ],
        refutes=[
            IN_FLOATS,
            Misstated("the disk is open", Equivalent(Eq(inside(p, q, z), 1), beyond(p, q, z) < 0)),
            Misstated(
                "it is on the right", Equivalent(Eq(inside(q, p, z), 1), beyond(p, q, z) <= 0)
            ),
        ],
    ),
    Fact(
        Eq(_POWER, _DOT - t * _CROSS + _OFF_CENTRE),
        evidence=[
            Symbolic(Algebra()),
            Exhaustive(t=_VALUES, u=_VALUES, v=_VALUES, x=_VALUES, y=_VALUES),
        ],
        refutes=[
            Misstated(
                "the centre is on the other side", Eq(_POWER, _DOT + t * _CROSS + _OFF_CENTRE)
            )
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

M = ceiling(Delta / sqrt(2)) ** 2
_SIDES = Among(1, Rational(7, 5), Rational(3, 2), 2, Rational(14, 5), 3, 4)

CELL_BOUND = Claim(
    "cover.cell-bound",
    "A unit disk holds a square of side sqrt(2), and ceiling(Delta/sqrt(2))^2 such cover a cell.",
    Fact(
        opt(P) <= M,
        given=extent(P) < Delta,
        evidence=[Exhaustive(Delta=_SIDES, P=FILLING)],
        refutes=[Misstated("a disk holds a square of side 2", opt(P) <= ceiling(Delta / 2) ** 2)],
    ),
    Fact(
        (Delta + 1) ** 2 >= M,
        given=Delta > 0,
        evidence=[Exhaustive(Delta=_SIDES)],
        refutes=[Misstated("the area of the cell is enough", Delta**2 >= M)],
    ),
    source="Har-Peled",
    origin="reconstructed",
)
