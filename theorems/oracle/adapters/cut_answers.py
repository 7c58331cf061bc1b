"""The ways in which code states a cut. Each reader gives None for what is not of its kind."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from itertools import combinations
from numbers import Real
from typing import Any, TypeAlias

from reference.graphs import Graph, Weight, crossing

Side: TypeAlias = frozenset[int]
Names: TypeAlias = Mapping[Hashable, int]
"""The vertex that each name stands for."""

NO_CUT: Side = frozenset()
"""What a witness of the right form is read as, if it is no cut of the graph."""


@cache
def cuts(graph: Graph[int]) -> dict[Side, Weight]:
    """The value of every cut, by the side that holds the first vertex."""
    first, *others = graph.vertices
    sides = ({first, *more} for size in range(len(others)) for more in combinations(others, size))
    return {frozenset(side): sum(w for _, _, w in crossing(graph, side)) for side in sides}


def _items(answer: Any) -> list[Any] | None:
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    return list(answer) if isinstance(answer, list | tuple | set | frozenset) else None


def _vertices(answer: Any, names: Names) -> list[int] | None:
    items = _items(answer)
    if items is None or not all(isinstance(x, Hashable) and x in names for x in items):
        return None
    return [names[item] for item in items]


def _number(answer: Any) -> Any:
    if isinstance(answer, bool) or not isinstance(answer, Real) or answer != answer:
        return None
    return int(float(answer)) if float(answer).is_integer() else float(answer)


def _contracted_graph(answer: Any) -> Any:
    """Two vertices with their neighbours."""
    if not isinstance(answer, Mapping) or len(answer) != 2:
        return None
    one, other = answer
    if isinstance(answer[one], Mapping):
        return _number(answer[one].get(other))
    return (_items(answer[one]) or []).count(other) or None


def _contracted_edges(answer: Any) -> Any:
    """Copies of one pair."""
    pairs = [_items(edge) or [] for edge in _items(answer) or [] if not isinstance(edge, str)]
    ends = {frozenset(map(repr, pair)) for pair in pairs}
    alike = len(ends) == 1 and len(ends.pop()) == 2 and all(len(pair) == 2 for pair in pairs)
    return len(pairs) if alike else None


def _side(answer: Any, graph: Graph[int], names: Names) -> Side | None:
    if (vertices := _vertices(answer, names)) is None:
        return None
    side = frozenset(vertices if graph.vertices[0] in vertices else {*graph.vertices} - {*vertices})
    return side if side in cuts(graph) else NO_CUT


def _flags(answer: Any, graph: Graph[int], names: Names) -> Side | None:
    """For each vertex a flag, or the name of its group."""
    flags = [answer.get(name) for name in names] if isinstance(answer, Mapping) else _items(answer)
    if not flags or len(flags) != len(names) or not all(isinstance(x, Real | str) for x in flags):
        return None
    side = [name for name, flag in zip(names, flags, strict=True) if flag == flags[0]]
    return _side(side, graph, names) if len(set(flags)) == 2 else NO_CUT


def _both_sides(answer: Any, graph: Graph[int], names: Names) -> Side | None:
    parts = (list(answer.values()) if isinstance(answer, Mapping) else _items(answer)) or []
    groups = [found for part in parts if (found := _vertices(part, names)) is not None]
    if not len(groups) == len(parts) == 2:
        return None
    is_split = sorted(groups[0] + groups[1]) == sorted(graph.vertices)
    return _side(parts[0], graph, names) if is_split else NO_CUT


def _edges(answer: Any, graph: Graph[int], names: Names) -> Side | None:
    """Weights are left out, and an edge may be listed from both ends."""
    rows = _items(answer)
    pairs = [_vertices((_items(edge) or [])[:2], names) or [] for edge in rows or []]
    if rows is None or any(len(pair) != 2 for pair in pairs):
        return None
    return _sides_by_edges(graph).get(frozenset(map(frozenset, pairs)), NO_CUT)


@cache
def _sides_by_edges(graph: Graph[int]) -> dict[frozenset[Side], Side]:
    return {frozenset(frozenset(e[:2]) for e in crossing(graph, x)): x for x in cuts(graph)}


VALUES: Mapping[str, Callable[[Any], Any]] = {
    "a number": _number,
    "the contracted graph": _contracted_graph,
    "the contracted edges": _contracted_edges,
}
WITNESSES: Mapping[str, Callable[[Any, Graph[int], Names], Side | None]] = {
    "both sides": _both_sides,
    "the edges": _edges,
    "a flag for each vertex": _flags,
    "one side": _side,
}
