"""The minimum cut of a user's graph, exactly and with no random draws."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import compress, count
from math import gcd
from operator import ne
from typing import Any

from theorems.formats.graphs import Graph, as_graph
from theorems.formats.text import refusal
from theorems.solvers import flows

# Up to so many edges Python is done before numba would have loaded.
MOST_WITHOUT_KERNEL = 15_000
_GOLDEN = 0.6180339887  # Its multiples are evenly scattered. The order affects only speed and ties.


@dataclass(frozen=True)
class MinimumCut:
    """The edges that leave `witness`, the smaller side, weigh `value`. No cut weighs less."""

    value: Fraction
    witness: frozenset[Hashable]
    instance: Graph = field(repr=False)

    def crossing(self) -> list[tuple[Hashable, Hashable, Fraction]]:
        """The edges that are cut, each from its end in `witness`."""
        graph = self.instance
        inside = [name in self.witness for name in graph.names]
        edges = []
        for at in _leaving(graph, compress(count(), inside)):
            u, v = graph.tails[at], graph.heads[at]
            u, v = (u, v) if inside[u] else (v, u)
            edges.append((graph.names[u], graph.names[v], graph.counts[at] * graph.unit))
        return edges


def solve(source: object, *, format: str | None = None, decimal: str | None = None) -> MinimumCut:
    """Split the vertices in two so that the least weight crosses. A string is a path."""
    graph = as_graph(source, format, decimal, _answer)
    if len(graph.names) < 2:
        raise refusal(source, f"a cut needs two vertices or more, but there are {len(graph.names)}")
    return minimum_cut(graph)


def minimum_cut(graph: Graph) -> MinimumCut:
    """Requires: two vertices or more."""
    if len(graph.tails) <= MOST_WITHOUT_KERNEL:
        weight, side = least_cut(graph, compiled=False)
    elif 2 * sum(graph.counts) < 2**63:
        weight, side = least_cut(graph, compiled=True)
    else:
        weight, side = cut_by_rounding(graph) or least_cut(graph, compiled=False)
    witness = frozenset(graph.names[vertex] for vertex in side)
    if 2 * len(witness) > len(graph.names):
        witness = frozenset(graph.names) - witness
    return MinimumCut(weight * graph.unit, witness, graph)


def least_cut(graph: Graph, compiled: bool) -> tuple[int, list[int]]:
    """The weight in the graph's unit, and one side. If `compiled`, twice the total must fit."""
    n, arcs = len(graph.names), 2 * len(graph.tails)
    stride = next(step for step in count(round(n * _GOLDEN)) if gcd(step, n) == 1)
    run, table, zeros = _compiled() if compiled else (flows.least_cut, list, _zeros)
    network = flows.Network(*map(zeros, (n + 1, arcs, arcs, arcs, n)))
    search, side = flows.Search(*map(zeros, (n, n, n, n, n, arcs))), zeros(n)
    tails, heads, counts = map(table, (graph.tails, graph.heads, graph.counts))
    weight, size = run(tails, heads, counts, stride, network, search, side)
    return int(weight), list(map(int, side[:size]))


def cut_by_rounding(graph: Graph) -> tuple[int, list[int]] | None:
    """`least_cut` for weights that outgrow machine integers, unless another cut comes too close.

    Round down, and find a least cut. Then round its own edges up instead. That favours every
    rival, so a cut that is still least is least for the true weights.
    """
    shift = max(0, sum(graph.counts).bit_length() - 61)
    rounded = [weight >> shift for weight in graph.counts]
    _, side = least_cut(replace(graph, counts=rounded), compiled=True)
    crossing = _leaving(graph, side)
    for at in crossing:
        rounded[at] = -(-graph.counts[at] >> shift)
    least, _ = least_cut(replace(graph, counts=rounded), compiled=True)
    if least < sum(rounded[at] for at in crossing):
        return None
    return sum(graph.counts[at] for at in crossing), side


def _leaving(graph: Graph, side: Iterable[int]) -> list[int]:
    """The edges with just one end in `side`."""
    inside = set(side).__contains__
    return list(compress(count(), map(ne, map(inside, graph.tails), map(inside, graph.heads))))


def _zeros(size: int) -> list[int]:
    return [0] * size


@cache
def _compiled() -> tuple[Callable[..., Any], Callable[..., Any], Callable[..., Any]]:
    """`flows.least_cut` on 64-bit integers, and how to make its tables."""
    import numpy as np
    from numba import njit
    from numba.extending import register_jitable

    from theorems.fast.caching import CACHE

    for helper in (flows.connect, flows.send, flows.grow, flows.push, flows.carry):
        register_jitable(helper)
    return (
        njit(cache=CACHE)(flows.least_cut),
        lambda values: np.array(values, np.int64),
        lambda size: np.zeros(size, np.int64),
    )


def _answer(graph: Graph) -> object:
    """What two readings of a file must agree on."""
    if len(graph.names) < 2:
        return None
    cut = minimum_cut(graph)
    return cut.value, {cut.witness, frozenset(graph.names) - cut.witness}
