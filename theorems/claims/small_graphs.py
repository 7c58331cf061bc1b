"""The graphs on which the claims about cuts and metrics are checked.

A graph G has the vertices 0..n-1 and prints as its edges, with any weight other than 1 after an x.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

from sympy import Symbol

from reference.graphs import Edge, Graph, graph
from theorems.claims.symbols import n
from theorems.evidence.domains import Family, Scale
from theorems.evidence.language import Term
from theorems.truth.karger import cut_values

G = Symbol("G")


class Small(Graph[int]):
    def __str__(self) -> str:
        edges = (f"{u}-{v}" + ("" if w == 1 else f"x{w}") for u, v, w in self.edges)
        return ",".join(edges) or "no-edges"


def small(n: int, edges: Iterable[tuple[int, int] | Edge[int]]) -> Small:
    return Small(tuple(range(n)), graph(edges).edges)


def path(n: int) -> Small:
    return small(n, [(vertex - 1, vertex) for vertex in range(1, n)])


def _cycle(n: int) -> Small:
    return small(n, [(vertex, (vertex + 1) % n) for vertex in range(n)])


def _two_cliques(n: int) -> Small:
    cliques = (combinations(half, 2) for half in (range(n // 2), range(n // 2, n)))
    return small(n, [*(edge for clique in cliques for edge in clique), (0, n - 1)])


@cache
def _simple_graphs(n: int) -> list[Small]:
    from networkx import graph_atlas_g

    return [small(n, each.edges) for each in graph_atlas_g() if len(each) == n]


def _weighted_graphs(n: int, labelled: int) -> Iterator[Small]:
    """Weights up to 3. Unless `labelled`, one of each isomorphism class that is not simple."""
    pairs = list(combinations(range(n), 2))
    renamings = [
        [pairs.index((min(name[u], name[v]), max(name[u], name[v]))) for u, v in pairs]
        for name in permutations(range(n))
    ]

    def leads_its_class(weights: tuple[int, ...]) -> bool:
        return all(weights >= tuple(weights[pair] for pair in moved) for moved in renamings)

    for weights in product(range(4), repeat=len(pairs)):
        if labelled or (max(weights) > 1 and leads_its_class(weights)):
            yield small(n, [(*pair, w) for pair, w in zip(pairs, weights, strict=True) if w])


@cache
def connected_graphs(n: int, labelled: int) -> list[Small]:
    weighted = _weighted_graphs(n, labelled) if n <= 4 else ()
    graphs = (*_simple_graphs(n), *weighted)
    return [each for each in graphs if all(cut_values(n, each.edges).values())]


def _untidy(n: int) -> Iterator[Small]:
    for each in _simple_graphs(n):
        yield each
        split = [(v, u, Fraction(1, part + v)) for u, v, _ in each.edges for part in (1, 2)]
        yield small(n, [(0, 0, 5), (0, n - 1, 0), *split])


CONNECTED = Family(
    "the connected graphs on n vertices, for n <= 4 with multiplicities up to 3"
    " (up to isomorphism; under --deep, every labelling for n <= 4)",
    connected_graphs,
    (n, Scale(0, deep=1)),
)
SIMPLE = Family("the simple graphs on n vertices, up to isomorphism", _simple_graphs, (n,))
UNTIDY = Family(
    "the simple graphs on n vertices, connected or not, and each again with a loop, a zero"
    " weight and parallel edges of fractional weight",
    _untidy,
    (n,),
)
cycle = Term("cycle", "the cycle on n vertices", _cycle)
CYCLE = Family("the cycle on n vertices", lambda n: [_cycle(n)], (n,))
TWO_CLIQUES = Family("two cliques with one edge between them", lambda n: [_two_cliques(n)], (n,))
