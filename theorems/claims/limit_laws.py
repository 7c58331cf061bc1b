"""Two limit theorems that are cited, not proved, and what can be checked on the way to them."""

from sympy import Abs, Eq, Function, LambertW, Limit, Rational, erf, exp, log, oo, sqrt

from theorems.claims.random_bst import ENUMERATED, IPL, RECURRENCE, D, U, h
from theorems.claims.symbols import epsilon, k, n, x
from theorems.evidence.cited import Cited
from theorems.evidence.claim import Claim, Fact, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, H, Pr, Var, lg

BOUNDED = Function("O")(1)
NORMAL = (1 + erf(x / sqrt(2))) / 2

# alpha = 4.311... is the root above 2 of alpha ln(2e / alpha) = 1.
ALPHA = -1 / LambertW(-exp(-1) / 2)
BETA = 3 * ALPHA / (2 * ALPHA - 2)
_SIZES = Among(10, 50, Scale(150, deep=1_000))
_HEIGHT = ALPHA * log(n) - BETA * log(log(n))

HEIGHT_ASYMPTOTIC = Claim(
    "bst.height-asymptotic",
    """The height of a random BST is 4.311 ln n - 1.953 ln ln n + O(1), with bounded variance. So it
    is about 3 lg n in the limit, which is approached slowly. The number 4.311... is -1/W(-1/(2e)),
    with Lambert's W, and is transcendental.""",
    Fact(
        Eq(E(h(n)), _HEIGHT + BOUNDED),
        evidence=[Cited("Reed", E(h(n)) - _HEIGHT, RECURRENCE, n=_SIZES)],
    ),
    Fact(Eq(Var(h(n)), BOUNDED), evidence=[Cited("Reed", Var(h(n)), RECURRENCE, n=_SIZES)]),
    Fact(
        Eq(Limit(Pr(Abs(h(n) / log(n) - ALPHA, evaluate=False) > epsilon), n, oo), 0),
        given=epsilon > 0,
        evidence=[Cited("Devroye", E(h(n)) / log(n), RECURRENCE, n=_SIZES)],
    ),
    Fact(
        E(h(n)) < Rational(21, 10) * lg(n),
        given=(n >= 2) & (n <= 100),
        evidence=[Exhaustive(by=RECURRENCE, n=Span(2, 100))],
        refutes=[
            Pitfall(
                "a hundred keys are near the limit",
                E(h(n)) > Rational(5, 2) * lg(n),
                given=Eq(n, 100),
                why="The factor 3 is approached very slowly. At 100 keys it is 2.",
            )
        ],
    ),
    source="Reed; Devroye",
    origin="reconstructed",
)

_NEAR_THE_MEAN = Pr(U(n) <= 2 * log(n) + x * sqrt(2 * log(n)))
_STANDARD = Pr(D(n, k) <= E(D(n, k)) + x * sqrt(Var(D(n, k))))
_THIRD_MOMENT = E((IPL(n) - E(IPL(n))) ** 3)

DEPTH_CLT = Claim(
    "bst.depth-clt",
    """The depth of a uniform leaf is normal in the limit, with mean and variance 2 ln n; so is that
    of leaf k, by its own moments. The path length is not: its skewness tends to 0.855.""",
    Fact(
        Eq(Limit(_NEAR_THE_MEAN, n, oo), NORMAL),
        evidence=[Cited("Devroye", _NEAR_THE_MEAN, RECURRENCE, n=Among(10, 100, 1_000), x=0)],
    ),
    Fact(
        Eq(Limit(Pr(Abs(U(n) / log(n) - 2, evaluate=False) > epsilon), n, oo), 0),
        given=epsilon > 0,
        evidence=[Cited("Devroye", E(U(n)) / log(n), RECURRENCE, n=Among(10, 100, 1_000))],
    ),
    Fact(
        Eq(Limit(_STANDARD, n, oo), NORMAL),
        given=k >= 0,
        evidence=[Cited("Lyapunov's theorem", _STANDARD, RECURRENCE, n=Among(10, 100), k=5, x=0)],
    ),
    Fact(
        Eq(
            _THIRD_MOMENT,
            16 * (n + 1) ** 3 * H(n, 3)
            + 12 * (n + 1) ** 2 * H(n, 2)
            + 14 * (n + 1) * H(n)
            - n * (19 * n**2 + 81 * n + 104),
        ),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, ENUMERATED)), Exhaustive(by=RECURRENCE, n=Span(9, 16))],
        refutes=[
            Pitfall(
                "the path length is normal too",
                Eq(_THIRD_MOMENT, 0),
                why="""A normal law has no third central moment. This one grows like 0.233 n^3, as
                fast as the cube of the standard deviation. Nor is the height normal: it is an
                integer with bounded variance.""",
            )
        ],
    ),
    source="Devroye; Regnier; Roesler",
    origin="reconstructed",
)
