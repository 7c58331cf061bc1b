"""`everyflip replay`: run a counterexample from `verify` or from `check` again."""

import sys
from dataclasses import asdict

import click

from theorems.cli.arguments import Setups, TakesACommand, assignments, json_option, running_options
from theorems.cli.output import emit_json
from theorems.errors import BadInput


@click.command(cls=TakesACommand)
@click.argument("name", metavar="ID|PROBLEM")
@click.argument("words", metavar="[name=value...|FILE.py:NAME]", nargs=-1)
@click.option("--deep", is_flag=True, help="Look for a claim's case among its larger sizes.")
@click.option("--input", "label", help="The input of a problem, as the verdict names it.")
@click.option("--draws", help="The run's draws, with commas between.")
@click.option("--seed", type=int, help="The run's seed, if it was sampled.")
@click.option("--pdb", is_flag=True, help="Stop in the debugger at the first line of your code.")
@running_options
@json_option
def replay(
    name: str,
    words: tuple[str, ...],
    deep: bool,
    label: str | None,
    draws: str | None,
    seed: int | None,
    pdb: bool,
    command: tuple[str, ...],
    setup: Setups,
    as_json: bool,
) -> None:
    """Run one counterexample again. `verify` and `check` print the command to use."""
    if "." in name:  # Every claim's id has a dot, and no problem's name has.
        sys.exit(0 if _replay_claim(name, assignments(words), deep, as_json) else 1)
    from theorems.oracle import problems
    from theorems.oracle.replaying import run_again
    from theorems.oracle.subject import Ticket

    problems.find(name)
    if len(words) + bool(command) != 1 or label is None:
        raise BadInput("replaying a problem takes --input, and one FILE.py:NAME or -- COMMAND")
    ticket = Ticket(None if draws is None else _read_draws(draws), seed)
    run = run_again(name, setup(list(command) or words[0]), label, ticket, debug=pdb)
    if as_json:
        emit_json({"valid": run.valid, "outcome": run.words})
    else:
        print(run)
    sys.exit(0 if run.valid else 1)


def _read_draws(text: str) -> tuple[int | float, ...]:
    try:
        return tuple(int(x) if x.strip().isdigit() else float(x) for x in text.split(",") if x)
    except ValueError:
        raise BadInput(f"the draws must be numbers with commas between, not {text!r:.60}") from None


def _replay_claim(id: str, case: dict[str, str], deep: bool, as_json: bool) -> bool:
    from theorems import verification

    replayed = verification.replay(id, case, deep=deep)
    if as_json:
        emit_json({"id": id, "statements": [asdict(statement) for statement in replayed]})
    else:
        for each in replayed:
            print(f"{'true ' if each.holds else 'false'}  {each.statement}\n       {each.reason}")
    return all(each.holds for each in replayed)
