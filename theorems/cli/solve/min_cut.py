"""`everyflip solve min-cut`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from theorems.cli.arguments import decimal_option, json_option
from theorems.cli.output import emit_json, exact
from theorems.wording import several

if TYPE_CHECKING:
    from theorems.solvers.min_cut import MinimumCut

_MOST_SHOWN = 50


@click.command("min-cut")
@click.argument("file")
@click.option("--format", help="edges, adjacency, metis, dimacs, ... Default: from the file.")
@decimal_option
@json_option
def min_cut(file: str, format: str | None, decimal: str | None, as_json: bool) -> None:
    """The lightest set of edges that splits an undirected graph.

    FILE is an edge list, an adjacency list, a matrix of weights, a DIMACS, METIS or Matrix Market
    file, or - for standard input. The method is deterministic.
    """
    from theorems.solvers.min_cut import solve

    found = solve(file, format=format, decimal=decimal)
    if as_json:
        emit_json(_fields(found))
    else:
        print(*_report(found), sep="\n")


def _side(found: MinimumCut) -> list[str]:
    """In the order of the file."""
    return [str(name) for name in found.instance.names if name in found.witness]


def _fields(found: MinimumCut) -> dict[str, object]:
    graph = found.instance
    return {
        "problem": "min-cut",
        "value": exact(found.value),
        "witness": _side(found),
        "crossing": [[tail, head, exact(weight)] for tail, head, weight in found.crossing()],
        "vertices": len(graph.names),
        "edges": len(graph.tails),
        "notes": graph.notes,
    }


def _report(found: MinimumCut) -> Iterator[str]:
    graph, crossing, side = found.instance, len(found.crossing()), _side(found)
    size = f"{len(graph.names):,} vertices and {several(len(graph.tails), 'edge')}"
    yield f"Read {size}: {'; '.join(graph.notes)}."
    yield f"minimum cut {exact(found.value)}{'' if crossing else ' (the graph is disconnected)'}"
    yield f"edges cut   {crossing:,}"
    shown = [x if x.isprintable() and " " not in x else repr(x) for x in side[:_MOST_SHOWN]]
    if len(side) > _MOST_SHOWN:
        shown.append(f"and {len(side) - _MOST_SHOWN:,} more, which --json lists")
    yield f"one side    {' '.join(shown)}"
