"""`everyflip solve optimal-bst`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from theorems.cli.arguments import decimal_option, json_option
from theorems.cli.output import emit_json, exact, read_line
from theorems.wording import several

if TYPE_CHECKING:
    from theorems.solvers.optimal_bst import OptimalTree

_DEEPEST_INDENT = 30


@click.command("optimal-bst")
@click.argument("file")
@click.option("--format", help="csv, tsv, semicolons, text, uniq or json. Default: from the file.")
@click.option("--columns", metavar="ROLES", help="key, weight, gap or - for each: -,key,weight.")
@decimal_option
@click.option("--text-keys", is_flag=True, help="Order the keys as text even if all are numbers.")
@json_option
def optimal_bst(file: str, as_json: bool, **options: Any) -> None:
    """The search tree of least cost for keys with weights.

    FILE is a table of keys and weights, a list of weights, JSON, or - for standard input. The cost
    is the sum of (depth + 1) x weight over keys and gaps.
    """
    from theorems.solvers.optimal_bst import solve

    found = solve(file, **options)
    if as_json:
        emit_json(_fields(found))
    else:
        print(*_report(found), sep="\n")


def _fields(found: OptimalTree) -> dict[str, object]:
    outline = found.outline()
    return {
        "problem": "optimal-bst",
        "value": exact(found.value),
        "comparisons": exact(found.comparisons),
        "total": exact(found.total),
        "notes": found.instance.notes,
        "witness": [entry.name for entry in outline],
        "nodes": [
            {"key": name, "weight": exact(weight), "depth": depth, "left": left, "right": right}
            for name, weight, depth, left, right in outline
        ],
    }


def _report(found: OptimalTree) -> Iterator[str]:
    outline = found.outline()
    yield read_line(several(len(outline), "key"), found.instance.notes)
    for label, value in (("cost", found.value), ("comparisons", found.comparisons)):
        mean = f" ({float(value / found.total):.6g} a search)" if found.total else ""
        yield f"{label} {exact(value)}{mean}"
    yield ""
    yield "depth  key (weight), in preorder"
    lefts = {entry.left for entry in outline}
    for entry in outline:
        side = "" if entry.depth == 0 else "L " if entry.name in lefts else "R "
        indent = "  " * min(entry.depth, _DEEPEST_INDENT)
        bare = entry.name.isprintable() and entry.name == entry.name.strip() != ""
        name = entry.name if bare else repr(entry.name)
        yield f"{entry.depth:>5}  {indent}{side}{name} ({exact(entry.weight)})"
