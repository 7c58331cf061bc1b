"""`everyflip solve product`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from theorems.cli.arguments import decimal_option, json_option
from theorems.cli.output import emit_json, exact, read_line

if TYPE_CHECKING:
    from theorems.solvers.product import Product


@click.command("product")
@click.argument("files", nargs=3, metavar="A B C")
@click.option("--modulus", type=int, help="Compare modulo this integer, prime or not.")
@click.option("--bits", default=64, show_default=True, help="Err with a chance of at most 2^-BITS.")
@click.option("--seed", type=int, help="Repeat the same draws. Default: fresh ones.")
@click.option("--format", help="csv, tsv, semicolons, text, json, npy or matrix-market.")
@decimal_option
@click.option("--header", is_flag=True, help="Skip each table's first line, even if it is numbers.")
@json_option
def product(files: tuple[str, str, str], as_json: bool, **options: Any) -> None:
    """Whether AB = C, by Freivalds' test. If not, the exit code is 1.

    Each file is a table of numbers, JSON, .npy or Matrix Market. The arithmetic is exact.
    """
    from theorems.solvers.product import solve

    found = solve(*files, **options)
    if as_json:
        emit_json(_fields(found))
    else:
        print(*_report(found), sep="\n")
    raise SystemExit(0 if found else 1)


def _fields(found: Product) -> dict[str, object]:
    wrong, witness = found.mismatch, found.witness
    return {
        "problem": "product",
        "value": found.value,
        "error_bound": exact(found.error_bound),
        "modulus": found.modulus and exact(found.modulus),
        "notes": found.notes,
        "witness": witness and list(map(str, witness)),
        "mismatch": wrong
        and {
            "row": wrong.row,
            "column": wrong.column,
            "product": exact(wrong.product),
            "given": exact(wrong.given),
        },
    }


def _report(found: Product) -> Iterator[str]:
    height, inner, width = found.shape
    shapes = f"A ({height} x {inner}), B ({inner} x {width}) and C ({height} x {width})"
    yield read_line(shapes, found.notes)
    modulo = f" modulo {found.modulus}" if found.modulus else ""
    if (wrong := found.mismatch) is None:
        bits = found.error_bound.denominator.bit_length() - 1
        yield f"true: AB = C{modulo}. A false product passes with probability at most 2^-{bits}."
        return
    yield (
        f"false: in row {wrong.row + 1}, column {wrong.column + 1}, AB has"
        f" {exact(wrong.product)} and C has {exact(wrong.given)}{modulo}."
    )
    if wrong.given.denominator > 1 and abs(wrong.product - wrong.given) * 10**5 < abs(wrong.given):
        yield "They agree to five digits, so C may have been rounded. Decimals are read exactly."
