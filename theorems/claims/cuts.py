"""The vocabulary of the claims about cuts. A cut K is named by the side that holds vertex 0."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from sympy import Eq, Expr, Symbol

from reference import karger as reference
from reference.graphs import Graph, Vertex, Weight, crossing
from reference.karger import Contracted
from theorems.claims.common import EVERY_DRAW, itself
from theorems.claims.small_graphs import G, Small, small
from theorems.evidence.domains import Family
from theorems.evidence.language import Experiment, Pr, Term
from theorems.explore import Law
from theorems.quantities.contraction import stages
from theorems.truth.karger import cut_law, cut_values

K = Symbol("K")
Side = tuple[int, ...]


def _members(side: int) -> Side:
    return tuple(vertex for vertex in range(side.bit_length()) if side >> vertex & 1)


@cache
def _values(graph: Graph[Vertex]) -> dict[Side, Weight]:
    position = {vertex: index for index, vertex in enumerate(graph.vertices)}
    edges = [(position[u], position[v], weight) for u, v, weight in graph.edges]
    return {_members(side): value for side, value in cut_values(len(position), edges).items()}


def _least(graph: Graph[Vertex]) -> Weight:
    return min(_values(graph).values())


def _minimum_cuts(graph: Small) -> list[Side]:
    least = _least(graph)
    return [side for side, value in _values(graph).items() if value == least]


@cache
def _law(graph: Small) -> Law[Side]:
    return cut_law(len(graph.vertices), graph.edges).map(_members)


CUTS = Family("the cuts of G", lambda graph: list(_values(graph)), (G,))
MINIMUM_CUTS = Family("the minimum cuts of G", _minimum_cuts, (G,))


def _total(graph: Graph[Vertex]) -> Weight:
    return sum(weight for _, _, weight in graph.edges)


def _least_degree(graph: Small) -> Weight:
    return min(sum(w for _, _, w in crossing(graph, [vertex])) for vertex in graph.vertices)


least = Term("least", "the value of a minimum cut of G, by trying every cut", _least)
count = Term("count", "how many minimum cuts G has", lambda graph: len(_minimum_cuts(graph)))
weight = Term("weight", "the value of the cut K in G", lambda graph, side: _values(graph)[side])
doubled = Term(
    "doubled",
    "two vertices, joined by an edge of weight i and by one that is given no weight",
    lambda i: small(2, [(0, 1, i), (0, 1)]),
)
edges = Term("edges", "the number of edges of G, or their total weight", _total)
degree = Term("degree", "the least degree in G, counting weights", _least_degree)
rarest = Term(
    "rarest",
    "the minimum cut of G that is least often found",
    lambda graph: min(_minimum_cuts(graph), key=_law(graph).__getitem__),
)
miss = Term(
    "miss",
    "the chance that a run's cut is not minimum, by the order in which edges arrive",
    lambda graph: 1 - sum(_law(graph)[side] for side in _minimum_cuts(graph)),
)
arrival = Term(
    "arrival",
    "the chance that both sides of K are connected before an edge of K arrives, when each edge"
    " arrives at an exponential time with its weight for a rate",
    lambda graph, side: _law(graph)[side],
)


@cache
def _connecting(graph: Small, side: Side) -> list[int]:
    """For each j, how many sets of j edges connect both sides: one such set within each side."""
    units = [(u, v) for u, v, weight in graph.edges for _ in range(int(weight))]
    counts = [0] * (len(units) + 1)
    one, other = (_spanning(units, half) for half in (set(side), set(graph.vertices) - set(side)))
    for size, further in product(one, other):
        counts[size + further] += 1
    return counts


def _spanning(units: list[tuple[int, int]], half: set[int]) -> Iterator[int]:
    """The size of each set of edges that connects `half`."""
    within = [edge for edge in units if half.issuperset(edge)]
    for size in range(len(half) - 1, len(within) + 1):
        for chosen in combinations(within, size):
            reached = {min(half)}
            for _ in half:
                reached.update(*[edge for edge in chosen if not reached.isdisjoint(edge)])
            if reached == half:
                yield size


connecting = Term(
    "connecting",
    "how many sets of j edges outside K connect both of its sides",
    lambda graph, side, size: _connecting(graph, side)[size],
)

_stages = cache(stages)
_STEPS = Experiment(
    "the reference contraction on every draw, with equal partitions merged",
    lambda contract, graph, i, rng: contract(
        reference.singletons(graph), len(graph.vertices) - i, rng
    ),
    law=lambda contract, graph, i: _stages(contract, graph)[i],
    uses=(reference.contract,),
    arity=2,
)


def _is_whole(state: Contracted[int], side: Side) -> int:
    return int(all(group.issubset(side) or group.isdisjoint(side) for group in state.vertices))


def _uncontracted(state: Contracted[int], graph: Small, side: Side) -> Weight:
    cut = crossing(graph, side)
    return sum(w for u, v, w in cut if not any({u, v} <= group for group in state.vertices))


cut_left = _STEPS.variable("cut_left", "how much of K in G is left after i steps", _uncontracted)
intact = _STEPS.variable(
    "intact", "1 if none of the first i steps contracts an edge of K", _is_whole
)
least_left = _STEPS.variable("least_left", "the value of a minimum cut after i steps", _least)
edges_left = _STEPS.variable("edges_left", "the number or weight of edges after i steps", _total)

_ONE_RUN = Experiment(
    EVERY_DRAW,
    lambda karger, graph, rng: karger(graph, rng),
    uses=(reference.karger,),
)
found = _ONE_RUN.variable("found", "the cut from one run", lambda cut: sorted(cut.side))
value = _ONE_RUN.variable("value", "the value that the run reports", lambda cut: cut.value)
best = Experiment(
    "the repeated reference code on every outcome of its draws",
    lambda best_of, graph, runs, rng: best_of(graph, runs, rng).value,
    uses=(reference.best_of,),
    arity=2,
).variable("best", "the least value from r runs", itself)
stein = Experiment(
    "the reference Karger-Stein on every outcome of its draws",
    lambda search, graph, rng: search(graph, rng).value,
    uses=(reference.karger_stein,),
).variable("stein", "the value from one run of Karger-Stein", itself)


def survives(cut: Expr, steps: Expr | int) -> Pr:
    return Pr(Eq(intact(G, steps, cut), 1))


def _levels(n: int) -> int:
    return 0 if n <= 6 else 1 + _levels(reference.safe_size(n))


def _branching(levels: int) -> Fraction:
    chance = Fraction(1)
    for _ in range(levels):
        chance -= chance**2 / 4
    return chance


runs = Term("runs", "how many runs the reference code advises", reference.enough_runs)
safe = Term("safe", "the size to which Karger-Stein contracts n vertices", reference.safe_size)
levels = Term("levels", "how often it does so before 6 or fewer are left", _levels)
branching = Term("branching", "p(h), where p(0) = 1 and p(h + 1) = p(h) - p(h)^2/4", _branching)
