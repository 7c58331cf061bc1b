"""Two ways to make a minimum cut likely: repeat the whole contraction, or only its risky end."""

from sympy import Eq, Rational, Symbol, ceiling, log, sqrt

from theorems.claims.cuts import best, branching, least, least_left, levels, miss, runs, safe, stein
from theorems.claims.karger import BOUND, SIZES
from theorems.claims.small_graphs import CONNECTED, SIMPLE, TWO_CLIQUES, G
from theorems.claims.symbols import n, t, x
from theorems.claims.tangents import LOG_TANGENT
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr
from theorems.evidence.proofs import Algebra, Chain, Induction, Ladder, Logarithms
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.mistakes.karger import KEEPS_THE_LAST, ONE_BRANCH

h, r = Symbol("h", integer=True), Symbol("r", integer=True)

_ALL_MISS = Pr(best(G, r) > least(G))

AMPLIFY = Claim(
    "mincut.amplify",
    """The best of r runs misses the minimum just if they all do. With r >= n(n - 1) ln n, that has
    probability at most 1/n^2.""",
    Fact(
        Eq(_ALL_MISS, miss(G) ** r),
        given=(r >= 1) & (least(G) > 0) & (miss(G) > 0),
        evidence=[
            Symbolic(
                Induction(r),
                Premise(Eq(_ALL_MISS, miss(G)), "it is one run", given=Eq(r, 1)),
                Premise(
                    Eq(_ALL_MISS, miss(G) * Pr(best(G, r - 1) > least(G))),
                    "the last run is independent of the others",
                    given=r >= 2,
                ),
            ),
            Exhaustive(n=3, G=CONNECTED, r=Span(1, Scale(3, deep=6))),
            Exhaustive(n=4, G=SIMPLE, r=Span(1, 2)),
        ],
        refutes=[KEEPS_THE_LAST, Misstated("the chances divide", Eq(_ALL_MISS, miss(G) / r))],
    ),
    Fact(
        (1 - BOUND) ** r <= 1 / n**2,
        given=(n >= 3) & (r >= 1) & (r >= n * (n - 1) * log(n)),
        evidence=[
            Symbolic(
                Logarithms(Chain(Algebra(), -r * BOUND, Algebra())), Lemma(LOG_TANGENT, x=1 - BOUND)
            ),
            Exhaustive(n=Span(3, 40), r=runs(n)),
        ],
        refutes=[Misstated("1/n^3", (1 - BOUND) ** r <= 1 / n**3)],
    ),
    Fact(
        Eq(runs(n), ceiling(n * (n - 1) * log(n))),
        given=n >= 2,
        evidence=[Exhaustive(n=Span(2, Scale(1_000, deep=10_000)))],
        refutes=[Misstated("half as many", Eq(runs(n), ceiling(n * (n - 1) * log(n) / 2)))],
    ),
    source="Karger; Mitzenmacher and Upfal",
    origin="reconstructed",
)

_STEIN_SUCCEEDS = Pr(Eq(stein(G), least(G)))

KARGER_STEIN = Claim(
    "mincut.karger-stein",
    """Solve 6 vertices or fewer exactly. Otherwise contract to ceil(1 + n/sqrt(2)) twice, recurse,
    and keep the better. With h levels this succeeds with probability at least p(h) >= 1/(h + 1),
    where p(0) = 1 and p(h + 1) = p(h) - p(h)^2/4. On 7 vertices it fails just if two
    independent first steps do.""",
    Fact(
        _STEIN_SUCCEEDS >= branching(levels(n)),
        evidence=[
            Exhaustive(n=SIZES, G=SIMPLE),
            Exhaustive(n=Span(6, 7), G=TWO_CLIQUES),
            Statistical(runs=Scale(200, deep=5_000), n=10, G=TWO_CLIQUES),
        ],
        refutes=[
            Misstated(
                "it does no better than the bound for one plain run", _STEIN_SUCCEEDS <= BOUND
            )
        ],
    ),
    Fact(
        Eq(1 - _STEIN_SUCCEEDS, Pr(least_left(G, 1) > least(G)) ** 2),
        given=Eq(n, 7),
        evidence=[Exhaustive(n=7, G=TWO_CLIQUES)],
        refutes=[ONE_BRANCH],
    ),
    Fact(
        t * (t - 1) / (n * (n - 1)) >= Rational(1, 2),
        given=(n >= 2) & (t >= 1 + n / sqrt(2)),
        evidence=[Symbolic(Algebra()), Exhaustive(n=Span(2, 300), t=safe(n))],
        refutes=[Misstated("two times in three", t * (t - 1) / (n * (n - 1)) >= Rational(2, 3))],
    ),
    Fact(
        Eq(safe(n), ceiling(1 + n / sqrt(2))) & (safe(n) < n),
        given=n >= 7,
        evidence=[Exhaustive(n=Span(2, 300))],
        refutes=[
            Pitfall(
                "any base case will do",
                given=n >= 6,
                why="Six vertices are contracted to six, so with a smaller base it never ends.",
            )
        ],
    ),
    Fact(
        branching(h) >= 1 / (h + 1),
        given=h >= 0,
        evidence=[Exhaustive(h=Span(0, Scale(12, deep=18)))],
        refutes=[Misstated("it stays above a half", branching(h) >= Rational(1, 2))],
    ),
    Fact(
        x - x**2 / 4 >= 1 / (h + 2),
        given=(h >= 0) & (x >= 1 / (h + 1)) & (x <= 1),
        evidence=[
            Symbolic(Ladder(x, at=1 / (h + 1))),
            Exhaustive(h=Span(0, 8), x=Among(1 / (h + 1), branching(h), 1)),
        ],
        refutes=[Misstated("no loss in a level", x - x**2 / 4 >= 1 / (h + 1))],
    ),
    source="Karger and Stein",
    origin="extension",
)
