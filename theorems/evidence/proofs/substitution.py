"""Substitution that respects bound variables, and its converse, matching."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import sympy
from sympy import Basic, Symbol

from theorems.evidence.language import Application, Summary, parts

Node = TypeVar("Node", bound=Basic)

SERIES = (sympy.Sum, sympy.Product)
QUANTITIES = (Summary, Application)
"""What only the code can compute. To a proof it is an unknown number."""

PRIME = "'"


def fresh(symbol: Symbol, *beside: Basic) -> Symbol:
    """`symbol` with enough primes to be new. Statements themselves may not use primes."""
    taken = {other.name for part in beside for other in part.atoms(Symbol)}
    name = symbol.name + PRIME
    while name in taken:
        name += PRIME
    return Symbol(name, integer=True) if symbol.is_integer else Symbol(name, real=True)


def substituted(node: Node, values: Mapping[Any, Any]) -> Node:
    """`node` with all of `values` put in at once.

    sympy may cancel a pole on the way, so first show that `node` is defined.
    """
    values = {x: sympy.S(value) for x, value in values.items() if x in node.free_symbols}
    if not values:
        return node
    result: Any
    if isinstance(node, Symbol):
        result = values[node]
    elif isinstance(node, SERIES):
        body, index, first, last = parts(node)
        body, index = _under(body, index, values)
        result = node.func(body, (index, substituted(first, values), substituted(last, values)))
    elif isinstance(node, sympy.Limit):
        result = sympy.Limit(*_under(node.args[0], node.args[1], values), *node.args[2:])
    else:
        result = node.func(*(substituted(argument, values) for argument in node.args))
    same_kind: Node = result
    return same_kind


def _under(body: Basic, bound: Any, values: Mapping[Any, Basic]) -> tuple[Any, Symbol]:
    captures = any(value.has(bound) for value in values.values())
    renamed = fresh(bound, body, *values.values()) if captures else bound
    return substituted(body, {**values, bound: renamed}), renamed


def matched(pattern: Basic, instance: Basic) -> dict[Symbol, Any] | None:
    """Values of its symbols that turn `pattern` into `instance`, if it is plain to see them."""
    values = dict(_opposite(pattern, instance))
    fits = all(value.is_integer or not x.is_integer for x, value in values.items())
    return values if fits and substituted(pattern, values) == instance else None


def _opposite(pattern: Basic, instance: Basic) -> Iterator[tuple[Symbol, Basic]]:
    if isinstance(pattern, Symbol):
        yield pattern, instance
    elif pattern.func == instance.func == sympy.And:  # sympy orders the parts by their size.
        for pair in zip(*(sorted(x.args, key=str) for x in (pattern, instance)), strict=False):
            yield from _opposite(*pair)
    elif pattern.func == instance.func and not (pattern.is_Add and not pattern.has(*QUANTITIES)):
        for pair in zip(pattern.args, instance.args, strict=False):
            yield from _opposite(*pair)
