"""`everyflip show`."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

import click

from theorems.cli.arguments import json_option, parameters_argument, plot_option
from theorems.cli.output import emit_json, save_plot
from theorems.errors import BadInput

if TYPE_CHECKING:
    from theorems.pages import Page


@click.command()
@click.argument("id", required=False)
@parameters_argument
@click.option("--cite", is_flag=True, help="Print a BibTeX entry for the claim.")
@plot_option("the claim")
@json_option
def show(
    id: str | None, parameters: dict[str, str], cite: bool, plot: str | None, as_json: bool
) -> None:
    """Print a claim or its value, or list them all.

    For example: everyflip show bst.epl n=4
    """
    if cite and (id is None or parameters):
        raise BadInput("--cite takes one claim and no parameters, as in: show bst.epl --cite")
    if plot is not None and id is None:
        raise BadInput("--plot takes one claim, as in: show bst.profile --plot tree.png")
    from theorems import pages

    if id is None:
        _list_claims(as_json)
        return
    page = pages.show(id, **parameters) if plot is None else _drawn(id, parameters, plot)
    if as_json:
        emit_json(page.as_json())
    elif cite:
        print(page.bibtex)
    elif page.values:
        print(*page.values, sep="\n")
    else:
        _print_page(page)


def _drawn(id: str, parameters: dict[str, str], file: str) -> Page:
    """Draw a claim. Its page has values only if some parameter is not the picture's."""
    from theorems import pages
    from theorems.pictures import parameters_of, picture

    drawn = {name: parameters[name] for name in parameters_of(id) if name in parameters}
    stated = {} if drawn == parameters else dict(parameters)
    if "seed" in drawn:  # It picks the tree in the picture, and is in no statement.
        stated.pop("seed", None)
    page = pages.show(id, **stated)
    save_plot(picture(id, **drawn), file)
    return page


def _list_claims(as_json: bool) -> None:
    from theorems.claims import GROUPS, catalogue, group

    if as_json:
        claims = [(name, claim) for name in GROUPS for claim in group(name).values()]
        emit_json({"claims": [{"id": c.id, "group": name, "says": c.says} for name, c in claims]})
        return
    width = max(map(len, catalogue())) + 2
    for name in GROUPS:
        print(name)
        for claim in group(name).values():
            print(_hanging(f"  {claim.id:{width}}", claim.says))


def _print_page(page: Page) -> None:
    from theorems.evidence.verdicts import standing

    claim = page.claim
    print(_hanging(f"{claim.id}  ", claim.says))
    for fact in claim.facts:
        print(f"\n  {fact}")
        for evidence in fact.evidence:
            print(_hanging(f"    {evidence.kind:12}", evidence.describe(deep=False)))
    print()
    for name, meaning in page.notation.items():
        print(_hanging(f"  {name}: ", meaning))
    print(f"  standing: {standing(claim)}\n  source: {claim.source}\n  origin: {claim.origin}")
    for link in page.links:
        print(_hanging("  see: ", f"{link.title}: {link.match}"), f"       {link.url}", sep="\n")
    for pitfall in page.pitfalls():
        print("\n" + _hanging("  pitfall  ", f"{pitfall.name}. {pitfall.why}"))
        print(f"           {pitfall.statement}")
        print(_hanging("           false: ", pitfall.witness))


def _hanging(head: str, words: str) -> str:
    return fill(words, 100, initial_indent=head, subsequent_indent=" " * len(head))
