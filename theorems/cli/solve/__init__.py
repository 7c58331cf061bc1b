"""`everyflip solve`: one command for each problem, with the options that are its own."""

import click

from theorems.cli.solve.disk_cover import disk_cover
from theorems.cli.solve.hst import hst
from theorems.cli.solve.min_cut import min_cut
from theorems.cli.solve.optimal_bst import optimal_bst
from theorems.cli.solve.product import product
from theorems.errors import unknown


class _Problems(click.Group):
    """A mistyped problem gets the same message as any other mistyped name."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            raise unknown("problem", cmd_name, self.commands)
        return self.commands[cmd_name]


@click.group(
    cls=_Problems,
    commands=[optimal_bst, min_cut, product, disk_cover, hst],
    subcommand_metavar="PROBLEM FILE...",
)
def solve() -> None:
    """Solve your own instance exactly, with a witness.

    For example: everyflip solve optimal-bst counts.csv
    """
