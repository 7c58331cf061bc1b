"""`everyflip law`: the law of a named quantity, as a table or as JSON."""

from dataclasses import replace

import click

from theorems.cli.arguments import (
    Setups,
    assignments,
    jobs_option,
    json_option,
    plot_option,
    running_options,
    scheduler_option,
)
from theorems.cli.law_report import fields_of, heading, report
from theorems.cli.output import emit_json, progress, save_plot, table
from theorems.errors import BadInput


@click.command()
@click.argument("quantity", metavar="[QUANTITY|FILE.py:FUNCTION]", required=False)
@click.argument("words", metavar="[FILE] [name=value]...", nargs=-1)
@click.option("--format", help="The format of FILE, as for solve. Default: from the file.")
@click.option("--decimal", metavar="MARK", help="point or comma, in FILE. Default: from the file.")
@click.option(
    "--by",
    metavar="METHOD",
    help="recurrence, enumeration or sampling. Default: the fastest exact way.",
)
@click.option("--runs", metavar="R", help="The size of a sample. Default: 10,000.")
@click.option("--seed", metavar="S", help="The seed of a sample. Default: a fresh one.")
@plot_option("the law")
@jobs_option
@scheduler_option
@running_options
@json_option
def law(
    quantity: str | None,
    words: tuple[str, ...],
    format: str | None,
    decimal: str | None,
    by: str | None,
    runs: str | None,
    seed: str | None,
    plot: str | None,
    jobs: int | None,
    scheduler: str | None,
    setup: Setups,
    as_json: bool,
) -> None:
    """Print the law of a quantity or of your function, or list the quantities.

    For example: everyflip law bst.height n=10
    """
    from theorems.quantities import plan
    from theorems.workers import Crew

    if quantity is None:
        if plot is not None:
            raise BadInput("--plot takes a quantity, as in: law bst.height n=50 --plot height.png")
        _list_quantities(as_json)
        return
    parameters = _parameters(quantity, words, format=format, decimal=decimal)
    if ":" in quantity or quantity.endswith(".py"):
        from theorems.oracle.function_law import function_law

        if scheduler:
            raise BadInput("your own function runs here, not on a cluster")
        result, notes = function_law(replace(setup(quantity), options=parameters), by, runs, seed)
        meaning = "; ".join(["what it gives", *notes])
        beneath = None
    else:
        crew = Crew(jobs, scheduler)
        planned = plan(quantity, parameters, by=by, runs=runs, seed=seed, crew=crew)
        meaning = planned.quantity.meaning
        if planned.steps is None:
            result = planned.run()
        else:
            with progress(quantity, planned.steps) as advance:
                result = planned.run(advance)
        beneath = planned.quick_exact_law() if plot and result.numeric else None
    if plot is not None:
        save_plot(result.figure(beneath, heading(result, meaning)), plot)
    if as_json:
        emit_json(fields_of(result))
    else:
        print(*report(result, meaning), sep="\n")


def _parameters(quantity: str, words: tuple[str, ...], **how: str | None) -> dict[str, str]:
    """Where a quantity takes a file, that is the first word which sets no parameter."""
    from theorems.quantities import QUANTITIES

    takes = QUANTITIES[quantity].parameters if quantity in QUANTITIES else {}
    settings = tuple(f"{name}=" for name in (*takes, *how))
    named = [*words, *(f"{name}={value}" for name, value in how.items() if value)]
    files = [at for at, word in enumerate(named) if not word.startswith(settings)]
    if files and ("file" in takes or (not takes and ":" not in quantity)):
        named[files[0]] = f"file={named[files[0]]}"
    return assignments(named)


def _list_quantities(as_json: bool) -> None:
    from theorems.quantities import QUANTITIES

    known = QUANTITIES.values()
    if as_json:
        entries = [
            {"name": q.name, "parameters": list(q.parameters), "meaning": q.meaning} for q in known
        ]
        emit_json({"quantities": entries})
    else:
        print("\n".join(table([(q.name, " ".join(q.parameters), q.meaning) for q in known])))
