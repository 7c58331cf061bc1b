"""`everyflip solve disk-cover`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from theorems.cli.arguments import decimal_option, json_option, plot_option
from theorems.cli.output import emit_json, exact, progress, read_line, save_plot, table
from theorems.wording import several

if TYPE_CHECKING:
    from theorems.solvers.disk_cover import DiskCover

_MOST_SHOWN = 20


@click.command("disk-cover")
@click.argument("file")
@click.option("--radius", default="1", metavar="R", help="The radius of every disk. Default: 1.")
@click.option("--epsilon", metavar="E", help="Approximate within 1 + E, by a random grid.")
@click.option("--seed", type=int, help="Repeat the same grid. Default: a fresh one.")
@click.option("--time-limit", default=60.0, metavar="SECONDS", help="For each cell. Default: 60.")
@click.option("--jobs", type=int, help="Processes for the cells. Default: one a core.")
@plot_option("the cover")
@click.option("--format", help="csv, tsv, semicolons, text, tsplib, json or npy.")
@decimal_option
@json_option
def disk_cover(file: str, plot: str | None, as_json: bool, **options: Any) -> None:
    """The fewest disks of one radius that cover points of the plane.

    FILE is a table of x and y, TSPLIB, JSON, .npy, or - for standard input. The bound of --epsilon
    holds on average over the grid's shift. If the time limit stops a search, the best cover found
    is given with a lower bound, and the exit code is 3.
    """
    from theorems.solvers.disk_cover import solve

    with _silenced():
        found = solve(file, progress=partial(progress, "covering"), **options)
    if as_json:
        emit_json(_fields(found))
    else:
        print(*_report(found), sep="\n")
    if plot is not None:
        save_plot(found.figure(), plot)
    raise SystemExit(3 if found.unfinished and not found.optimal else 0)


@contextmanager
def _silenced() -> Iterator[None]:
    """Whatever its options, HiGHS prints a debugging line now and then, which would break JSON."""
    from ctypes import CDLL

    saved = os.dup(1)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)  # The line waits in a C buffer.
        os.dup2(saved, 1)
        os.close(saved)


def _basis(found: DiskCover) -> str:
    if found.by_highs:
        return "HiGHS's branch and bound, in floating point, over exactly computed candidate disks"
    return "exact arithmetic alone"


def _fields(found: DiskCover) -> dict[str, object]:
    grid = found.grid
    centres = (disk.centre for disk in found.witness)
    return {
        "problem": "disk-cover",
        "value": exact(found.value),
        "optimal": found.optimal,
        "lower_bound": exact(found.lower_bound),
        "rests_on": _basis(found),
        "unfinished": found.unfinished,
        "points": len(found.instance),
        "radius": exact(found.radius),
        "grid": grid
        and {
            "epsilon": exact(grid.epsilon),
            "seed": grid.seed,
            "side": exact(grid.side),
            "shift": list(map(exact, grid.shift)),
            "cells": grid.cells,
        },
        "notes": found.instance.notes,
        "witness": [
            {
                "centre": [x.as_json() for x in centre],
                "decimal": [str(x.decimal(17)) for x in centre],
            }
            for centre in centres
        ],
    }


def _report(found: DiskCover) -> Iterator[str]:
    yield read_line(several(len(found.instance), "point"), found.instance.notes)
    verdict = "optimal" if found.optimal else "not shown to be optimal"
    yield f"disks        {found.value:,} of radius {exact(found.radius)} ({verdict})"
    yield "coverage     every point rechecked in exact arithmetic"
    yield f"lower bound  {found.lower_bound:,}, which rests on {_basis(found)}"
    if grid := found.grid:
        yield f"grid         side {exact(grid.side)}, seed {grid.seed}, cells used {grid.cells:,}"
    if found.unfinished:
        where = f" in {found.unfinished:,} of the cells" if grid else ""
        advice = "raise --time-limit or " + ("--epsilon" if grid else "give --epsilon")
        yield f"time limit   stopped the search{where}; {advice}"
    elif grid:
        factor = exact(1 + grid.epsilon)
        yield f"guarantee    at most {factor} times the optimum, on average over the grid's shift"
    yield ""
    yield "centres, rounded (--json has them exactly)"
    shown = found.witness[:_MOST_SHOWN]
    yield from table([[f"{x.decimal(12):g}" for x in disk.centre] for disk in shown])
    if found.value > len(shown):
        yield f"and {found.value - len(shown):,} more, which --json lists"
