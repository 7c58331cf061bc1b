"""Equations and inequalities, built and taken apart without sympy deciding them."""

from typing import Any

from sympy import Basic, Eq, Ge, Gt, Le, Lt
from sympy.logic.boolalg import Boolean

INEQUALITIES = (Ge, Gt, Le, Lt)
COMPARISONS = (Eq, *INEQUALITIES)


def stated(relation: Any, left: Any, right: Any = 0) -> Boolean:
    """`relation(left, right)`, which sympy would otherwise settle by its own lights."""
    formula: Boolean = relation(left, right, evaluate=False)
    return formula


def gap(relation: Any) -> tuple[Any, bool]:
    """The greater side less the smaller, and whether the relation says that this is not zero."""
    difference, strict = relation.lhs - relation.rhs, isinstance(relation, Gt | Lt)
    return -difference if isinstance(relation, Le | Lt) else difference, strict


def above_zero(value: Any, strict: bool = False) -> Boolean:
    """The converse of `gap`."""
    return stated(Gt if strict else Ge, value)


def sides(formula: Basic) -> list[Basic]:
    """Both sides of every relation in `formula`."""
    if formula.is_Relational:
        return list(formula.args)
    return [side for part in formula.args for side in sides(part)]
