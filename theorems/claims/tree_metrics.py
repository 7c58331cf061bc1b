"""The vocabulary of the claims about HSTs.

A tree T is written as its label followed by its subtrees, and a leaf as its point: `2,(1,0,1),2`
has the points 0 and 1 at distance 1, and the point 2 at distance 2 from both.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple, TypeAlias

from sympy import Symbol

from reference import hst, quadtree
from reference.graphs import Weight
from reference.grid import Point
from reference.hst import Node
from reference.protocols import Source
from theorems.claims.point_pairs import multiples
from theorems.claims.small_graphs import Small, connected_graphs, path, small
from theorems.claims.symbols import d, n
from theorems.evidence.domains import Family
from theorems.evidence.language import Code, Term
from theorems.mistakes.hst import WEIGHT_AS_LABEL
from theorems.truth.metrics import Matrix, bottlenecks, shortest_paths

Q = Symbol("Q")
u, v = Symbol("u", integer=True), Symbol("v", integer=True)
Written: TypeAlias = "int | tuple[int, *tuple[Written, ...]]"

# Each fact goes through the same few thousand graphs and trees.
_remembered = lru_cache(maxsize=2**14)


def _partitions(points: tuple[int, ...]) -> Iterator[list[tuple[int, ...]]]:
    if not points:
        yield []
        return
    for blocks in _partitions(points[1:]):
        yield [points[:1], *blocks]
        for block in blocks:
            yield [points[:1] + block, *(other for other in blocks if other != block)]


@cache
def _trees(points: tuple[int, ...], highest: int) -> list[Written]:
    if len(points) == 1:
        return [*points]
    return [
        (label, *children)
        for label, blocks in product(range(1, highest + 1), _partitions(points))
        if len(blocks) > 1
        for children in product(*(_trees(block, label) for block in blocks))
    ]


def _padded(written: Written, label: int) -> Written:
    if isinstance(written, int):
        return label, written
    own, *children = written
    padded: Written = (own, *(_padded(child, own) for child in children))
    return label, padded


def _random_graph(n: int, rng: Source) -> Small:
    ends = [(rng.randrange(vertex), vertex) for vertex in range(1, n)]
    ends += [(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randrange(n))]
    return small(n, [(*pair, Fraction(1 + rng.randrange(30), 3)) for pair in ends])


TREES = Family(
    "the HSTs on n points with labels up to 3 and no node of one child",
    lambda n: _trees(tuple(range(n)), 3),
    (n,),
)
PADDED_TREES = Family(
    "the same HSTs with a node of one child put above every node",
    lambda n: [_padded(written, 4) for written in _trees(tuple(range(n)), 3)],
    (n,),
)
HIGHER_TREES = Family(
    "the HSTs on n points with labels up to n", lambda n: _trees(tuple(range(n)), n), (n,)
)
GRAPHS = Family(
    "the connected graphs on n vertices with weights up to 3, in every labelling",
    connected_graphs,
    (n, True),
)
LARGER_GRAPHS = Family(
    "connected multigraphs with fractional weights",
    lambda n: connected_graphs(n, True),
    (n,),
    _random_graph,
)
POINT_SETS = Family(
    "the sets of n points of [1/2, 3/4]^d in multiples of 1/24 for d = 1, and 1/8 for d = 2",
    lambda d, n: combinations(product(multiples(24 if d == 1 else 8), repeat=d), n),
    (d, n),
)


@_remembered
def _built(written: Written) -> Node[int]:
    if isinstance(written, int):
        return hst.leaf(written)
    return hst.join(written[0], map(_built, written[1:]))


@_remembered
def _lowest_common(written: Written, x: int, y: int) -> int:
    if isinstance(written, int):
        return 0
    holders = (child for child in written[1:] if {x, y} <= set(hst.points(_built(child))))
    return next((_lowest_common(child, x, y) for child in holders), written[0])


@_remembered
def table(tree: Node[int]) -> Matrix:
    found = hst.distances(tree)
    return tuple([tuple([found[x, y] for y in range(tree.size)]) for x in range(tree.size)])


@_remembered
def metric_of(graph: Small) -> Matrix:
    return shortest_paths(len(graph.vertices), graph.edges)


@_remembered
def _bottlenecks(graph: Small) -> Matrix:
    return bottlenecks(len(graph.vertices), graph.edges)


@_remembered
def _made(make: Callable[..., Node[int]], *arguments: object) -> Node[int]:
    return make(*arguments)


@_remembered
def _stretches(tree: Node[int], graph: Small) -> tuple[Fraction, Fraction]:
    long, short = table(tree), metric_of(graph)
    pairs = {(long[x][y], short[x][y]) for x, y in combinations(graph.vertices, 2)}
    ratios = [Fraction(*pair) for pair in pairs]
    return min(ratios), max(ratios)


def _detour(tree: Node[int]) -> Weight:
    far = table(tree)
    triples = permutations(range(tree.size), 3)
    return max(far[x][z] - max(far[x][y], far[y][z]) for x, y, z in triples)


class _Merge(NamedTuple):
    """The edge that first connects two vertices, and the component that it makes."""

    weight: Weight
    size: int
    heaviest: Weight


@lru_cache(maxsize=1)
def _merges(graph: Small) -> dict[tuple[int, int], _Merge]:
    components = {vertex: frozenset([vertex]) for vertex in graph.vertices}
    found = {}
    for x, y, weight in hst.spanning_tree(graph):
        joined = components[x] | components[y]
        heaviest = max(w for a, b, w in graph.edges if a in joined and b in joined)
        for a, b in product(components[x], components[y]):
            found[a, b] = found[b, a] = _Merge(weight, len(joined), heaviest)
        components |= dict.fromkeys(joined, joined)
    return found


def _strays(tree: Node[int]) -> int:
    return sum(
        node.representative not in hst.points(node)
        or all(node.representative != x.representative for x in node.children or [node])
        for node in hst.nodes(tree)
    )


@lru_cache(maxsize=1)
def _in_quadtree(to_hst: Code, points: tuple[Point, ...], shift: Point) -> Node[Point]:
    tree: Node[Point] = to_hst(quadtree.build(points, shift))
    return tree


tree = Term("tree", "the HST that T spells", _built)
label = Term("label", "the label of the lowest common ancestor, read off T", _lowest_common)
distance = Term("distance", "the distance of two points in an HST", hst.distance)
distances = Term("distances", "the matrix of all distances in an HST", table)
d_H = Term("d_H", "one entry of an HST's matrix of distances", lambda tree, x, y: table(tree)[x][y])
detour = Term("detour", "the greatest d(x, z) - max(d(x, y), d(y, z))", _detour)
binary = Term("binary", "the tree made binary", _made, uses=(hst.binarize,))
nodes = Term("nodes", "the number of nodes", lambda tree: len(list(hst.nodes(tree))))
forks = Term(
    "forks",
    "the number of nodes with just two children",
    lambda tree: sum(len(node.children) == 2 for node in hst.nodes(tree)),
)
repeats = Term(
    "repeats",
    "the number of nodes with their parent's label",
    lambda tree: sum(x.label == node.label for node in hst.nodes(tree) for x in node.children),
)
strays = Term("strays", "how many representatives are not a point below, from a child", _strays)
represented = Term(
    "represented",
    "the number of points that represent some node",
    lambda tree: len({node.representative for node in hst.nodes(tree)}),
)

d_G = Term("d_G", "the length of a shortest path", lambda graph, x, y: metric_of(graph)[x][y])
bottleneck = Term(
    "bottleneck",
    "the least weight of a path's heaviest edge",
    lambda graph, x, y: _bottlenecks(graph)[x][y],
)
by_component = Term(
    "H_component", "the HST of G, labelled by component size", _made, uses=(hst.from_graph,)
)
by_order = Term(
    "H_global",
    "the HST of G, labelled with the factor n - 1 throughout",
    lambda build, graph: _made(build, graph, "global"),
    uses=(hst.from_graph,),
)
by_weight = Term(
    "H_weight", "the HST of G with the bare weights as labels", WEIGHT_AS_LABEL.function
)
of_metric = Term(
    "H_metric",
    "the HST of the matrix of G's shortest paths",
    lambda graph: _made(hst.from_metric, metric_of(graph)),
)
of_metric_by_order = Term(
    "H_metric_global",
    "the HST of that matrix, labelled with the factor n - 1 throughout",
    lambda graph: _made(hst.from_metric, metric_of(graph), "global"),
)
least_stretch = Term("least_stretch", "the least d_H / d_G", lambda *both: _stretches(*both)[0])
stretch = Term("stretch", "the greatest d_H / d_G", lambda *both: _stretches(*both)[1])
joining = Term(
    "w",
    "the weight of the edge that first connects u and v",
    lambda G, u, v: _merges(G)[u, v].weight,
)
component = Term("C", "the size of the component it makes", lambda G, u, v: _merges(G)[u, v].size)
heaviest = Term(
    "heaviest", "G's heaviest edge within that", lambda G, u, v: _merges(G)[u, v].heaviest
)
unit_path = Term("path", "the path of n vertices with unit weights", path)

cell_label = Term(
    "cell_label",
    "the distance of points u and v of Q in the quadtree's HST, in units of sqrt(d)",
    lambda to_hst, points, shift, x, y: hst.distance(
        _in_quadtree(to_hst, points, shift), points[x], points[y]
    ),
    uses=(quadtree.to_hst,),
)
two_of = Term("two_of", "the points u and v of Q", lambda points, x, y: (points[x], points[y]))
