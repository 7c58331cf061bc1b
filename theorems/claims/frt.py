"""A random HST can do what no single one can: stretch every distance by O(log n), on average."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, permutations, product
from math import factorial
from typing import NamedTuple

from sympy import Eq, Sum

from reference import frt
from reference.continuous import uniform
from reference.graphs import Weight
from reference.protocols import Source
from reference.shuffle import fisher_yates
from theorems.claims.small_graphs import G, Small, connected_graphs, small
from theorems.claims.symbols import j, n
from theorems.claims.tree_metrics import d_G, metric_of, table, u, v
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, E, Experiment, Greatest, H, Least, Pr, Term
from theorems.evidence.proofs import Algebra, Chain, Differences, Termwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.explore import Law
from theorems.mistakes.hst import FIXED_RADII, RADIUS_AS_LABEL, UNSHUFFLED
from theorems.truth.metrics import Matrix


class Run(NamedTuple):
    metric: Matrix
    order: tuple[int, ...]
    beta: Fraction
    distances: Matrix


@lru_cache(maxsize=256)
def _runs(embed: Code, graph: Small) -> Law[Run]:
    """A radius passes an integer distance only where beta is that distance over a power of two."""
    metric = metric_of(graph)
    lengths = {int(length) for row in metric for length in row if length}
    passes = {Fraction(2 * length, 2 ** length.bit_length()) for length in lengths}
    cuts = sorted(passes | {Fraction(1), Fraction(2)})
    chances = {}
    for order, (low, high) in product(permutations(graph.vertices), pairwise(cuts)):
        beta = Fraction(low + high, 2)
        run = Run(metric, order, beta, table(embed(metric, order, beta)))
        chances[run] = (high - low) / factorial(len(order))
    return Law.of(chances)


def _drawn(embed: Code, graph: Small, rng: Source) -> Run:
    metric, order = metric_of(graph), tuple(fisher_yates(graph.vertices, rng))
    beta = 1 + uniform(rng)
    return Run(metric, order, beta, table(embed(metric, order, beta)))


def _charge(run: Run, x: int, y: int, rank: int) -> Weight:
    near = [min(row[x], row[y]) for row in run.metric]
    # The pair parts one level below its common cluster, whose label is 8 times the radius / beta.
    radius = run.beta * run.distances[x][y] / 8
    centre = next(point for point in run.order if near[point] <= radius)
    ranking = sorted(range(len(near)), key=near.__getitem__)
    return run.distances[x][y] if ranking[rank - 1] == centre else 0


def _graphs(n: int, weighted_up_to: int) -> Iterator[Small]:
    for graph in connected_graphs(n, False):
        if n <= weighted_up_to or all(weight == 1 for _, _, weight in graph.edges):
            yield graph
    if n == 3:
        yield from (small(3, [(0, 1, far), (1, 2, 1)]) for far in (5, 32, 63))


_EMBEDDING = Experiment(
    "the reference code on every order, and each interval of beta that gives one tree",
    _drawn,
    _runs,
    uses=(frt.embed,),
)
D = _EMBEDDING.variable(
    "D", "the distance of u and v in the random HST of G", lambda run, x, y: run.distances[x][y]
)
Drawn = Experiment(
    "the reference code, making its own draws",
    lambda graph, rng: table(frt.random_embedding(metric_of(graph), rng)),
).variable("Drawn", "D, from the algorithm's own draws", lambda found, x, y: found[x][y])
charge = _EMBEDDING.variable(
    "charge", "D if the centre that parts u and v is the j-th nearest to them, else 0", _charge
)

chance = Term(
    "chance",
    "the exact probability that D has a value, over all orders and intervals of beta",
    lambda embed, graph, x, y, value: _runs(embed, graph).probability(
        lambda run: run.distances[x][y] == value
    ),
    uses=(frt.embed,),
)

_LINE = Family("the path with weights 2 and 1", lambda: [small(3, [(0, 1, 2), (1, 2, 1)])])
_EDGES = Family("one edge of length 1..9", lambda: [small(2, [(0, 1, x)]) for x in range(1, 10)])
_GRAPHS = Family(
    "the connected graphs on n vertices up to isomorphism, with weights up to 3 for n <= 3"
    " (under --deep, n <= 4), and three paths with one long edge",
    _graphs,
    (n, Scale(3, deep=4)),
)
_EVERY_PAIR = Exhaustive(n=Span(2, 5), G=_GRAPHS, u=Span(1, n - 1), v=Span(0, u - 1))
_EACH_CENTRE = E(charge(G, u, v, j)) <= 8 * d_G(G, u, v) / j
_CHARGES = Sum(E(charge(G, u, v, j)), (j, 1, n))
_HARMONIC = Fact(
    Eq(Sum(1 / j, (j, 1, n)), H(n)), given=n >= 1, evidence=[Symbolic(Differences(n, at=1))]
)

EXPECTED_STRETCH = Claim(
    "frt.expected-stretch",
    """Cut a metric into nested balls, with centres in a uniform order and radii beta 2^i for beta
    uniform on [1, 2). No distance ever shrinks, and none grows by more than 8 H(n) on average.
    For two points alone, the mean stretch is exactly 4.""",
    Fact(
        E(D(G, u, v)) <= 8 * d_G(G, u, v) * H(n),
        given=n >= 2,
        evidence=[
            Symbolic(
                Chain(
                    Algebra(),
                    _CHARGES,
                    Termwise(),
                    8 * d_G(G, u, v) * Sum(1 / j, (j, 1, n)),
                    Algebra(),
                ),
                Premise(
                    Eq(E(D(G, u, v)), _CHARGES),
                    "just one centre parts the pair",
                    n=Span(2, 4),
                    G=_GRAPHS,
                    u=Span(1, n - 1),
                    v=Span(0, u - 1),
                ),
                Premise(
                    _EACH_CENTRE,
                    """the j-th nearest centre must come before the nearer ones, and have a radius
                    between its distances to u and to v""",
                    given=j >= 1,
                    n=Span(2, 4),
                    G=_GRAPHS,
                    u=Span(1, n - 1),
                    v=Span(0, u - 1),
                    j=Span(1, n),
                ),
                _HARMONIC,
            ),
            _EVERY_PAIR,
        ],
        refutes=[
            Pitfall(
                "every tree is that good",
                Greatest(D(G, u, v)) <= 8 * d_G(G, u, v) * H(n),
                why="Now and then a close pair is parted near the root.",
            ),
            FIXED_RADII,
        ],
    ),
    Fact(
        Least(D(G, u, v)) >= d_G(G, u, v),
        evidence=[_EVERY_PAIR],
        refutes=[RADIUS_AS_LABEL],
    ),
    Fact(
        Eq(E(D(G, 0, 1)), 4 * d_G(G, 0, 1)),
        given=Eq(n, 2),
        evidence=[Exhaustive(n=2, G=_EDGES)],
        refutes=[
            RADIUS_AS_LABEL,
            Misstated("in every tree", Eq(Least(D(G, 0, 1)), 4 * d_G(G, 0, 1))),
        ],
    ),
    Fact(
        Eq(Pr(Eq(Drawn(G, 1, 2), 16)), chance(G, 1, 2, 16)),
        evidence=[Statistical(runs=600, G=_LINE)],
        refutes=[UNSHUFFLED],
    ),
    source="Fakcharoenphol, Rao and Talwar",
    origin="reconstructed",
)
