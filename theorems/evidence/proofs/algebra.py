"""The direct rule: put in what is known, bring to normal form, and cancel or find the sign."""

from typing import Any

import sympy
from sympy import Eq, Ge, Gt, Ne

from theorems.evidence.proofs.context import Context, Unproved
from theorems.evidence.proofs.normal import choices
from theorems.evidence.proofs.relations import COMPARISONS, gap, stated
from theorems.evidence.proofs.rule import Rule
from theorems.evidence.proofs.series import aligned
from theorems.evidence.proofs.substitution import QUANTITIES, SERIES


class Algebra(Rule):
    """Proves an equation or inequality, with the premises and lemmas as further facts."""

    def __str__(self) -> str:
        return "algebra"

    def prove(self, goal: Any, context: Context) -> None:
        if not isinstance(goal, COMPARISONS):
            context.require(goal)
            return
        context.require_defined(*goal.args)
        settled = stated(goal.func, *map(context.settled, goal.args))
        context.refuse_if_false(settled)
        difference, strict = gap(settled)
        relation = Eq if isinstance(goal, Eq) else Gt if strict else Ge
        if not (_shows(relation, aligned(difference, context), context) or context.is_empty):
            raise Unproved(settled, context)


class Reduction(Rule):
    """A rule that leaves simpler goals to the rule `then`, or else to algebra."""

    name: str

    def __init__(self, then: Rule | None = None) -> None:
        self.then = then or Algebra()

    def __str__(self) -> str:
        return self.name if isinstance(self.then, Algebra) else f"{self.name} and {self.then}"


def _shows(relation: Any, difference: Any, context: Context) -> bool:
    """Directly, or else for each value that a delta, |x|, maximum or minimum can take."""
    if context.shows(stated(relation, difference)):
        return True
    if not context.defines(difference) or (difference := context.tidied(difference)).has(*SERIES):
        return False
    branching = difference.atoms(sympy.KroneckerDelta, sympy.Abs, sympy.Max, sympy.Min)
    for node in sorted(branching, key=str):
        if not any(quantity.has(node) for quantity in difference.atoms(*QUANTITIES)):
            return all(
                _shows(relation, difference.xreplace({node: value}), case)
                for value, case in _branches(node, context)
            )
    return False


def _branches(node: Any, context: Context) -> list[tuple[Any, Context]]:
    if isinstance(node, sympy.KroneckerDelta):
        values = ((sympy.S.One, Eq(*node.args)), (sympy.S.Zero, Ne(*node.args)))
        return [(value, case) for value, when in values for case in context.cases(when)]
    return [(value, context) for value in choices(node)]
