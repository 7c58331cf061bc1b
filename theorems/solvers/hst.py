"""The HST of a user's graph, distance matrix or points, as `reference.hst` builds it."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from theorems.errors import unknown
from theorems.formats.distances import as_distances, named_rows
from theorems.formats.graphs import Graph, as_graph
from theorems.formats.kinds import kind_of
from theorems.formats.points import as_points
from theorems.formats.scaled import integers
from theorems.formats.text import refusal
from theorems.progress import Progress, unseen
from theorems.solvers import euclidean
from theorems.solvers.hierarchy import HST
from theorems.solvers.spanning import Edges, Forest, complete, kruskal
from theorems.wording import several

LABELS = ("component", "global")


class _Spanned(NamedTuple):
    names: Sequence[Hashable]
    notes: list[str]
    forest: Forest
    unit: Fraction
    squared: bool = False


def solve(
    source: object,
    *,
    kind: str | None = None,
    labels: str = "component",
    format: str | None = None,
    decimal: str | None = None,
    progress: Progress = unseen,
) -> HST:
    """A tree that shrinks no distance, and stretches none by more than n - 1. A string is a path.

    `kind` is graph, matrix or points. It is needed where the source could be more than one.
    """
    if labels not in LABELS:
        raise unknown("labels", labels, LABELS)
    readers: dict[str, Callable[[object, str | None, str | None], _Spanned]] = {
        "graph": _of_graph,
        "matrix": _of_matrix,
        "points": partial(_of_points, progress=progress),
    }
    if kind is not None and kind not in readers:
        raise unknown("kind", kind, readers)
    spanned = readers[kind or kind_of(source, format, decimal)](source, format, decimal)
    return HST(*spanned, by_component=labels == "component")


def _of_graph(source: object, format: str | None, decimal: str | None) -> _Spanned:
    graph = as_graph(source, format, decimal, _answer)
    n, forest = len(graph.names), _span(graph)
    if not n:
        raise refusal(source, "there are no vertices")
    if (parts := n - len(forest.sizes)) > 1:
        apart = graph.names[int(np.argmax(forest.leaders != forest.leaders[0]))]
        raise refusal(
            source,
            f"the graph is disconnected: it has {parts:,} components, and no path"
            f" leads from {graph.names[0]!r} to {apart!r}",
        )
    notes = [f"a graph of {several(len(graph.tails), 'edge')}", *graph.notes]
    return _Spanned(graph.names, notes, forest, graph.unit)


def _span(graph: Graph) -> Forest:
    edges = Edges(integers(graph.tails), integers(graph.heads), integers(graph.counts))
    return kruskal(len(graph.names), edges)


def _answer(graph: Graph) -> object:
    """What two readings of a file must agree on."""
    chosen = zip(*(column.tolist() for column in _span(graph).edges), strict=True)
    names = graph.names
    return set(names), [({names[u], names[v]}, weight * graph.unit) for u, v, weight in chosen]


def _of_matrix(source: object, format: str | None, decimal: str | None) -> _Spanned:
    table = as_distances(source, format, decimal)
    forest = complete(len(table.names), lambda tails, heads: table.entries[tails, heads])
    weights = table.exact(forest.edges.weights)
    forest = forest._replace(edges=forest.edges._replace(weights=weights.numerators))
    notes = ["a distance matrix", *table.notes]
    return _Spanned(table.names, notes, forest, Fraction(1, weights.denominator))


def _of_points(
    source: object, format: str | None, decimal: str | None, progress: Progress
) -> _Spanned:
    points = as_points(source, format, decimal)
    if not points:
        raise refusal(source, "there are no points")
    names, notes = named_rows(points.names, len(points))
    notes = [f"Euclidean, in dimension {points.dimension}", *points.notes, *notes]
    forest = euclidean.spanning_tree(points, progress)
    return _Spanned(names, notes, forest, Fraction(1, points.denominator), squared=True)
