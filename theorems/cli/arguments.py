"""What several verbs accept."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import click

from theorems.errors import BadInput

if TYPE_CHECKING:
    from theorems.oracle.setup import Setup

Command = TypeVar("Command", bound=Callable[..., None])


def assignments(words: Iterable[str]) -> dict[str, str]:
    """Split words of the form name=value."""
    values: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not name or not equals:
            raise BadInput(f"expected name=value, with no spaces, not {word!r}")
        if name in values:
            raise BadInput(f"{name} is given twice")
        values[name] = value
    return values


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs_option = click.option("--jobs", type=int, metavar="N", help="Workers. Default: one a core.")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
decimal_option = click.option(
    "--decimal", metavar="MARK", help="point or comma. Default: from the numbers."
)
parameters_argument = click.argument(
    "parameters",
    metavar="[name=value]...",
    nargs=-1,
    callback=lambda context, argument, words: assignments(words),
)


def plot_option(subject: str) -> Callable[[Command], Command]:
    """A file that cannot be written is refused before any long work."""

    def checked(context: click.Context, option: click.Parameter, file: str | None) -> str | None:
        if file is not None:
            from theorems.plots.figures import plot_format

            plot_format(file)
        return file

    help = f"Draw {subject} as .png, .svg or .pdf."
    return click.option("--plot", metavar="FILE", help=help, callback=checked)


Setups: TypeAlias = Callable[[str | list[str]], "Setup"]


def running_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that say how to run a user's code. `command` gets them as one `setup(code)`."""

    @click.option(
        "--with", "options", metavar="NAME=VALUE", multiple=True, help="Override a guess."
    )
    @click.option("--python", metavar="PATH", help="The interpreter or environment that it needs.")
    @click.option(
        "--timeout",
        type=click.FloatRange(0.01, 3600),
        default=1.0,
        metavar="SECONDS",
        help="The cap on one small run. Default: 1.",
    )
    @click.option(
        "--memory",
        type=click.IntRange(64, 10**6),
        default=1024,
        metavar="MB",
        help="The cap on its memory. Default: 1,024.",
    )
    @wraps(command)
    def bundled(
        options: tuple[str, ...], python: str | None, timeout: float, memory: int, **others: object
    ) -> None:
        def setup(code: str | list[str]) -> Setup:
            from theorems.oracle.setup import Setup
            from theorems.oracle.subject import Caps

            return Setup(code, assignments(options), Caps(timeout, memory), python)

        command(setup=setup, **others)

    return bundled


class TakesACommand(click.Command):
    """The words after `--` reach the verb untouched, as `command`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        command = tuple(args[cut + 1 :])
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["command"] = command
        return rest
