"""`everyflip solve hst`."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Context
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from theorems.cli.arguments import decimal_option, json_option, plot_option
from theorems.cli.output import emit_json, exact, progress, save_plot
from theorems.wording import several

if TYPE_CHECKING:
    from theorems.solvers.hierarchy import HST, Label

_MOST_LINES = 60


@click.command()
@click.argument("file")
@click.option(
    "--as", "kind", metavar="KIND", help="graph, matrix or points. Default: from the file."
)
@click.option(
    "--labels", default="component", metavar="RULE", help="component (default) or global."
)
@click.option(
    "--format", help="edges, metis, dimacs, csv, tsplib, npy, ... Default: from the file."
)
@decimal_option
@plot_option("the tree")
@json_option
def hst(file: str, plot: str | None, as_json: bool, **options: Any) -> None:
    """A tree metric that shrinks no distance, and stretches none by over n - 1.

    FILE is a connected graph, a distance matrix or points, or - for standard input. The distance
    of two points in the tree is the label of their lowest common ancestor.
    """
    from theorems.solvers.hst import solve

    tree = solve(file, progress=partial(progress, "spanning"), **options)
    if plot is not None:
        save_plot(tree.figure(), plot)
    if as_json:
        emit_json(_fields(tree))
    else:
        print(*_report(tree), sep="\n")


def _in_json(label: Label) -> str:
    return exact(label) if isinstance(label, Fraction) else label.as_json()


def _decimal(label: Label, digits: int = 17) -> str:
    if isinstance(label, Fraction):
        return f"{Context(digits).divide(*label.as_integer_ratio()):g}"
    return f"{label.decimal(digits):g}"


def _in_text(label: Label) -> str:
    return exact(label) if isinstance(label, Fraction) else f"{label} = {_decimal(label, 6)}"


def _fields(tree: HST) -> dict[str, object]:
    labels = tree.labels()
    witness = {
        "names": list(map(str, tree.names)),
        "left": tree.forest.lefts.tolist(),
        "right": tree.forest.rights.tolist(),
        "label": list(map(_in_json, labels)),
    }
    if tree.squared:
        witness["decimal"] = list(map(_decimal, labels))
    return {
        "problem": "hst",
        "value": _in_json(tree.value),
        "decimal": _decimal(tree.value),
        "distinct": tree.distinct,
        "notes": tree.notes,
        "witness": witness,
    }


def _report(tree: HST) -> Iterator[str]:
    n = len(tree.names)
    yield f"Read {several(n, 'point')}: {'; '.join(tree.notes)}."
    if tree.distinct < n:
        yield f"Merged those at distance 0, which leaves {tree.distinct:,}."
    yield f"root label {_in_text(tree.value)}"
    if 2 * n - 1 > _MOST_LINES:
        yield f"--json lists the {n - 1:,} inner nodes, and --plot draws the tree."
        return
    yield ""
    waiting = [(2 * n - 2, "")]
    while waiting:
        node, indent = waiting.pop()
        if node < n:
            name = str(tree.names[node])
            yield f"{indent}- {name if name.isprintable() else repr(name)}"
        else:
            left, right, label, _ = tree.witness[node - n]
            yield f"{indent}label {_in_text(label)}"
            waiting += (right, indent + "  "), (left, indent + "  ")
