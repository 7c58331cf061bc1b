"""Results go to standard output; progress goes to standard error, on a terminal only."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def emit_json(result: object) -> None:
    sys.stdout.writelines(json.JSONEncoder(indent=2).iterencode(result))
    print()


def save_plot(figure: Figure, file: str) -> None:
    """Only a command that draws loads matplotlib."""
    from theorems.plots.figures import save

    save(figure, file)


def read_line(what: str, notes: Sequence[str]) -> str:
    """The first line of a solver's report: what it read, and what it inferred on the way."""
    return f"Read {'; '.join([what, *notes])}."


def exact(number: int | Fraction) -> str:
    """`77/6` or `17`, of any length: Python's own conversion is quadratic and has a limit."""
    if number.numerator.bit_length() + number.denominator.bit_length() < 1_000:
        return str(number.numerator if number.denominator == 1 else number)
    from flint import fmpz

    numerator = str(fmpz(number.numerator))
    return numerator if number.denominator == 1 else f"{numerator}/{fmpz(number.denominator)}"


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar with an estimate, and give the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
