"""Wrong contractions, and wrong ways to repeat them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from reference.graphs import Graph, Vertex, graph
from reference.karger import (
    Contracted,
    Cut,
    best_of,
    contract,
    karger,
    karger_stein,
    safe_size,
    singletons,
)
from reference.protocols import Source
from theorems.evidence.mistake import Mistake

PRISM = graph([(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5), (0, 3), (1, 4), (2, 5)])
PENDANT = graph([(0, 1), (0, 2), (1, 2), (2, 3)])
LOPSIDED = graph([(0, 1, 1), (0, 2, 1), (0, 3, 1), (1, 2, 3), (1, 3, 3)])
BRIDGED = graph([*combinations(range(4), 2), (3, 4), *combinations(range(4, 7), 2)])


def _merging(
    choose: Callable[[Contracted[Vertex], Source], int],
    graph: Contracted[Vertex],
    size: int,
    rng: Source,
) -> Contracted[Vertex]:
    """Contraction of the edges at the positions chosen. Parallel edges stay apart."""
    while len(graph.vertices) > size and graph.edges:
        u, v, _ = graph.edges[choose(graph, rng)]
        group = {x: u | v if x in (u, v) else x for x in graph.vertices}
        edges = [(group[a], group[b], w) for a, b, w in graph.edges if group[a] != group[b]]
        graph = Graph(tuple(dict.fromkeys(group.values())), tuple(edges))
    return graph


def _any_edge(graph: Contracted[Vertex], rng: Source) -> int:
    return rng.randrange(len(graph.edges))


def _any_adjacent_pair(graph: Contracted[Vertex], rng: Source) -> int:
    pairs = {frozenset(edge[:2]): position for position, edge in enumerate(graph.edges)}
    return list(pairs.values())[rng.randrange(len(pairs))]


def _any_neighbour(graph: Contracted[Vertex], rng: Source) -> int:
    vertex = graph.vertices[rng.randrange(len(graph.vertices))]
    ends = (frozenset(edge[:2]) for edge in graph.edges)
    pairs = {pair: position for position, pair in enumerate(ends) if vertex in pair}
    return list(pairs.values())[rng.randrange(len(pairs))]


def _counting_both_ends(graph: Graph[Vertex], rng: Source) -> Cut[Vertex]:
    cut = karger(graph, rng)
    return Cut(2 * cut.value, cut.side)


def _keeping_the_last(graph: Graph[Vertex], runs: int, rng: Source) -> Cut[Vertex]:
    return [karger(graph, rng) for _ in range(runs)][-1]


def _one_branch(graph: Graph[Vertex], rng: Source) -> Cut[Vertex]:
    smaller = singletons(graph)
    while (n := len(smaller.vertices)) > 6 and smaller.edges:
        smaller = contract(smaller, safe_size(n), rng)
    cut = karger_stein(smaller, rng)
    return Cut(cut.value, frozenset().union(*cut.side))


MERGES_PARALLEL_EDGES = Mistake(
    "merges parallel edges",
    "Two groups must be merged with a chance proportional to the edges between them.",
    replaces=contract,
    function=partial(_merging, _any_adjacent_pair),
    exposed_by=(singletons(PRISM), 2),
)
NEIGHBOURS_AS_A_SET = replace(MERGES_PARALLEL_EDGES, function=partial(_merging, _any_neighbour))
"""The same mistake in code that draws a vertex and then a neighbour."""
IGNORES_WEIGHTS = Mistake(
    "ignores the weights",
    "An edge must be drawn with a chance proportional to its weight.",
    replaces=contract,
    function=partial(_merging, _any_edge),
    exposed_by=(singletons(LOPSIDED), 2),
)
COUNTS_BOTH_ENDS = Mistake(
    "counts each edge from both ends",
    "An edge of the cut is in two adjacency lists, and counts once.",
    replaces=karger,
    function=_counting_both_ends,
    exposed_by=(PENDANT,),
)
KEEPS_THE_LAST = Mistake(
    "keeps the last run",
    "The answer is the least cut of all the runs.",
    replaces=best_of,
    function=_keeping_the_last,
    exposed_by=(PENDANT, 2),
)
ONE_BRANCH = Mistake(
    "one branch",
    "Each level must contract twice, independently, and keep the better result.",
    replaces=karger_stein,
    function=_one_branch,
    exposed_by=(BRIDGED,),
)
