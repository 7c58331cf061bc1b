"""Karger's contraction finds each minimum cut with probability at least 1/binomial(n, 2).

G is a connected multigraph on n vertices and K is a minimum cut of it, unless a claim says
otherwise.
"""

from sympy import Eq, Product, Sum, binomial, factorial

from theorems.claims.cuts import (
    CUTS,
    MINIMUM_CUTS,
    K,
    arrival,
    connecting,
    count,
    cut_left,
    degree,
    doubled,
    edges,
    edges_left,
    found,
    intact,
    least,
    least_left,
    rarest,
    survives,
    value,
    weight,
)
from theorems.claims.small_graphs import CONNECTED, CYCLE, SIMPLE, TWO_CLIQUES, UNTIDY, G, cycle
from theorems.claims.symbols import i, j, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Greatest, Least, Pr
from theorems.evidence.proofs import Algebra, Chain, Differences, Induction, Monotone
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.mistakes.karger import COUNTS_BOTH_ENDS, IGNORES_WEIGHTS, MERGES_PARALLEL_EDGES

SIZES = Span(2, Scale(6, deep=7))
CYCLES = Span(3, Scale(7, deep=10))
BOUND = 2 / (n * (n - 1))
_A_STEP = (i >= 1) & (i <= n - 2)

VALID = Claim(
    "mincut.valid",
    """A run gives a cut of the input with its true value, which is at least the minimum:
    contraction never lowers that. A disconnected graph gives 0. Loops and zero weights count for
    nothing.""",
    Fact(
        Eq(Pr(Eq(value(G), weight(G, found(G)))), 1),
        evidence=[Exhaustive(n=Span(2, Scale(4, deep=5)), G=UNTIDY)],
        refutes=[COUNTS_BOTH_ENDS],
    ),
    Fact(
        Least(least_left(G, i)) >= least(G),
        evidence=[Exhaustive(n=SIZES, G=CONNECTED, i=Span(0, n - 2))],
        refutes=[
            Pitfall(
                "contraction keeps the minimum",
                Eq(Greatest(least_left(G, i)), least(G)),
                why="It rises when the last minimum cut loses an edge.",
            )
        ],
    ),
    Fact(
        Eq(Greatest(value(G)), 0),
        given=Eq(least(G), 0),
        evidence=[Exhaustive(n=Span(2, Scale(4, deep=5)), G=UNTIDY)],
        refutes=[Misstated("a bridge is never missed", given=least(G) <= 1)],
    ),
    Fact(
        Eq(Greatest(value(doubled(i))), i + 1),
        evidence=[Exhaustive(i=Span(0, 3))],
        refutes=[Misstated("each edge counts once", Eq(Greatest(value(doubled(i))), 2))],
    ),
    source="Karger; Mitzenmacher and Upfal",
    origin="reconstructed",
)

ENOUGH_EDGES = Fact(
    edges(G) >= n * least(G) / 2,
    given=n >= 2,
    evidence=[
        Symbolic(
            Chain(Algebra(), n * degree(G) / 2, Algebra()),
            Premise(2 * edges(G) >= n * degree(G), "the degrees add up to twice the edges"),
            Premise(degree(G) >= least(G), "the edges at one vertex are a cut"),
        ),
        Exhaustive(n=SIZES, G=CONNECTED),
    ],
    refutes=[Misstated("an edge has one end", edges(G) >= n * least(G))],
)

EDGE_COUNT = Claim(
    "mincut.edge-count",
    """Every degree is at least the value of a minimum cut, so there are at least n/2 times that
    many edges. The same holds after any contractions.""",
    ENOUGH_EDGES,
    Fact(
        Least(edges_left(G, i)) >= (n - i) * least(G) / 2,
        evidence=[Exhaustive(n=SIZES, G=CONNECTED, i=Span(0, n - 2))],
        refutes=[Misstated("n stays the same", Least(edges_left(G, i)) >= n * least(G) / 2)],
    ),
    source="Karger; Mitzenmacher and Upfal",
)

_STEPS = Span(0, n - 2)
_EACH_STEP = Exhaustive(n=SIZES, G=CONNECTED, K=MINIMUM_CUTS, i=_STEPS)
_AVOIDS = 1 - cut_left(G, i - 1, G, K) / edges_left(G, i - 1)
_HIT = E(intact(G, i - 1, K) / edges_left(G, i - 1))
_ONE_MORE_STEP = survives(K, i) >= (1 - 2 / (n - i + 1)) * survives(K, i - 1)

STEP_BOUND = Fact(
    _ONE_MORE_STEP,
    given=_A_STEP,
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                Eq(survives(K, i) + least(G) * _HIT, survives(K, i - 1)),
                "the edge is uniform among those left, and all of K is still there",
            ),
            Premise(
                (n - i + 1) * least(G) * _HIT <= 2 * survives(K, i - 1),
                "the count of edges, averaged over the graphs in which K is intact",
            ),
        ),
        _EACH_STEP,
    ],
    refutes=[
        Misstated("the risk never grows", survives(K, i) >= (1 - 2 / n) * survives(K, i - 1)),
        IGNORES_WEIGHTS,
    ],
)

STEP = Claim(
    "mincut.step",
    """Given that the earlier steps avoided the minimum cut K, step i avoids it with probability at
    least 1 - 2/(n - i + 1).""",
    STEP_BOUND,
    Fact(
        Eq(survives(K, i), E(intact(G, i - 1, K) * _AVOIDS)),
        given=_A_STEP,
        evidence=[Exhaustive(n=Span(2, Scale(5, deep=6)), G=CONNECTED, K=MINIMUM_CUTS, i=_STEPS)],
        refutes=[
            Pitfall(
                "surviving i steps is as likely as surviving step i",
                Eq(survives(K, i), E(_AVOIDS)),
                why="""Step i can avoid K after an earlier step has hit it. On a path of 4 vertices,
                step 2 avoids a given edge with probability 2/3, but both steps do with 1/3.""",
            )
        ],
    ),
    source="Karger; Mitzenmacher and Upfal",
)

_SHARE_LEFT = (n - i) * (n - i - 1) / (n * (n - 1))
SURVIVAL = Fact(
    survives(K, i) >= _SHARE_LEFT,
    given=(i >= 0) & (i <= n - 2),
    evidence=[
        Symbolic(
            Monotone(i, at=0, over=_SHARE_LEFT),
            Premise(Eq(survives(K, 0), 1), "nothing is contracted yet"),
            STEP_BOUND,
        ),
        _EACH_STEP,
    ],
    refutes=[Misstated("in proportion to the vertices", survives(K, i) >= (n - i) / n)],
)

PARTIAL = Claim(
    "mincut.partial",
    """A minimum cut survives i steps, to t = n - i vertices, with probability at least
    binomial(t, 2)/binomial(n, 2).""",
    SURVIVAL,
    source="Karger and Stein",
    origin="extension",
)

EACH_CUT = Fact(
    survives(K, n - 2) >= BOUND,
    given=n >= 2,
    evidence=[
        Symbolic(Algebra(), Lemma(SURVIVAL, i=n - 2)),
        Exhaustive(n=SIZES, G=CONNECTED, K=MINIMUM_CUTS),
    ],
    refutes=[
        MERGES_PARALLEL_EDGES,
        IGNORES_WEIGHTS,
        Misstated("one chance in n", survives(K, n - 2) >= 1 / n),
    ],
)

SUCCESS_BOUND = Claim(
    "mincut.success-bound",
    """Each minimum cut survives all n - 2 steps, and so is the result, with probability at least
    2/(n(n - 1)). That needs parallel edges to be kept, and weights to drive the draw.""",
    EACH_CUT,
    Fact(
        Eq(Pr(Eq(found(G), K)), survives(K, n - 2)),
        given=least(G) > 0,
        evidence=[Exhaustive(n=Span(2, Scale(5, deep=6)), G=SIMPLE, K=CUTS)],
        refutes=[MERGES_PARALLEL_EDGES],
    ),
    Fact(
        Eq(Product(1 - 2 / j, (j, 3, n)), BOUND),
        given=n >= 2,
        evidence=[Symbolic(Differences(n, at=2)), Exhaustive(n=Span(2, 50))],
        refutes=[Misstated("ordered pairs", Eq(Product(1 - 2 / j, (j, 3, n)), BOUND / 2))],
    ),
    source="Karger; Mitzenmacher and Upfal",
    origin="reconstructed",
)

_A_CYCLE = (n >= 3) & Eq(G, cycle(n))
_A_CYCLES_CUT = _A_CYCLE & Eq(weight(G, K), least(G))

CYCLE_TIGHT = Claim(
    "mincut.cycle-tight",
    """On a cycle, each minimum cut has probability exactly 2/(n(n - 1)). Yet every run succeeds,
    since there are binomial(n, 2) of them.""",
    Fact(
        Eq(survives(K, i), _SHARE_LEFT),
        given=_A_CYCLES_CUT & (i >= 0) & (i <= n - 2),
        evidence=[
            Symbolic(
                Induction(i),
                Premise(Eq(survives(K, 0), 1), "nothing is contracted yet"),
                Premise(
                    Eq(survives(K, i), (1 - 2 / (n - i + 1)) * survives(K, i - 1)),
                    "a contracted cycle is a cycle, and two of its edges are in K",
                    given=_A_CYCLES_CUT & _A_STEP,
                ),
            ),
            Exhaustive(n=CYCLES, G=CYCLE, K=MINIMUM_CUTS, i=Span(0, n - 2)),
        ],
        refutes=[Misstated("one edge is at risk", Eq(survives(K, i), (n - i) / n))],
    ),
    Fact(
        Eq(Pr(Eq(found(G), K)), BOUND),
        given=_A_CYCLES_CUT,
        evidence=[Exhaustive(n=Span(3, Scale(6, deep=8)), G=CYCLE, K=MINIMUM_CUTS)],
        refutes=[Misstated("one cut for each vertex", Eq(Pr(Eq(found(G), K)), 1 / n))],
    ),
    Fact(
        Eq(Pr(Eq(least_left(G, n - 2), least(G))), 1),
        given=_A_CYCLE,
        evidence=[Exhaustive(n=CYCLES, G=CYCLE)],
        refutes=[
            Pitfall(
                "the cycle is the hardest graph",
                Eq(Pr(Eq(least_left(G, n - 2), least(G))), BOUND),
                why="The bound is attained by each cut, and not by the chance of finding some cut.",
            )
        ],
    ),
    source="Karger and Stein",
    origin="extension",
)

_ORDERS = connecting(G, K, j) * factorial(j) * factorial(edges(G) - j - 1) / factorial(edges(G))
_BEFORE_THE_CUT = Sum(_ORDERS, (j, 0, edges(G) - 1))

EXACT_LAW = Claim(
    "mincut.exact-law",
    """Contraction takes the m edges in a uniform order. So any cut K, of c edges, is the result
    with probability the sum of c |J|! (m - |J| - 1)!/m! over the sets J of edges outside K that
    connect both of its sides. With weights, the order is that of exponential times.""",
    Fact(
        Eq(survives(K, n - 2), weight(G, K) * _BEFORE_THE_CUT),
        given=least(G) > 0,
        evidence=[Exhaustive(n=Span(2, Scale(5, deep=6)), G=SIMPLE, K=CUTS)],
        refutes=[
            MERGES_PARALLEL_EDGES,
            Misstated("one edge of K comes first", Eq(survives(K, n - 2), _BEFORE_THE_CUT)),
        ],
    ),
    Fact(
        Eq(survives(K, n - 2), arrival(G, K)),
        evidence=[Exhaustive(n=SIZES, G=CONNECTED, K=CUTS)],
        refutes=[MERGES_PARALLEL_EDGES, IGNORES_WEIGHTS],
    ),
    Fact(
        Eq(Pr(Eq(found(G), K)), arrival(G, K)),
        given=least(G) > 0,
        evidence=[
            Exhaustive(n=Span(2, Scale(4, deep=5)), G=UNTIDY, K=CUTS),
            Statistical(runs=Scale(2_000, deep=50_000), n=10, G=TWO_CLIQUES, K=MINIMUM_CUTS),
        ],
        refutes=[Misstated("the bound is exact", Eq(Pr(Eq(found(G), K)), BOUND))],
    ),
    source="Karger and Stein",
    origin="extension",
)

COUNT = Claim(
    "mincut.count",
    """A connected graph has at most binomial(n, 2) minimum cuts, since each is found with
    probability at least 1/binomial(n, 2), and a run finds only one. A cycle has that many.""",
    Fact(
        count(G) <= n * (n - 1) / 2,
        given=(n >= 2) & (least(G) > 0),
        evidence=[
            Symbolic(
                Chain(Algebra(), 1 / survives(rarest(G), n - 2), Algebra()),
                Premise(
                    count(G) * survives(rarest(G), n - 2) <= 1,
                    "the chances of the minimum cuts add up to at most 1",
                ),
                Lemma(EACH_CUT, K=rarest(G)),
            ),
            Exhaustive(n=SIZES, G=SIMPLE),
            Exhaustive(n=Span(2, 4), G=CONNECTED),
        ],
        refutes=[
            Pitfall(
                "the graph need not be connected",
                given=n >= 2,
                why="Four isolated vertices have seven cuts, all of value 0.",
            ),
            Misstated("one for each vertex", count(G) <= n),
        ],
    ),
    Fact(
        Eq(count(G), binomial(n, 2)),
        given=_A_CYCLE,
        evidence=[Exhaustive(n=Span(3, 10), G=CYCLE)],
        refutes=[Misstated("one for each vertex", Eq(count(G), n))],
    ),
    source="Dinitz, Karzanov and Lomonosov; Karger and Stein",
    origin="extension",
)
