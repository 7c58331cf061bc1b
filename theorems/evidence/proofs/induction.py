"""Strong induction: a formula that obeys a quantity's recurrence is that quantity."""

from functools import partial
from typing import Any

from sympy import And, Eq, Not, Or, S

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.printing import text
from theorems.evidence.proofs.algebra import Reduction
from theorems.evidence.proofs.context import Context, Known, Unproved
from theorems.evidence.proofs.relations import above_zero, sides, stated
from theorems.evidence.proofs.rule import Rule
from theorems.evidence.proofs.substitution import QUANTITIES, matched, substituted


class Induction(Reduction):
    """Proves `Eq(quantity, formula)` by induction on `measure`, an integer that is at least 0.

    The premises `Eq(quantity, ...)`, base cases among them, must cover every case. On their right
    the formula replaces the quantity only where the measure is smaller and the fact's condition is
    met. `then` proves the identity that is left.
    """

    def __init__(self, measure: Any, then: Rule | None = None) -> None:
        super().__init__(then)
        self.measure = S(measure)
        self.name = f"induction on {text(self.measure)}"
        if not self.measure.is_integer:
            raise ValueError(f"induction needs an integer, not {measure}")

    def prove(self, goal: Any, context: Context) -> None:
        if not (isinstance(goal, Eq) and isinstance(goal.lhs, QUANTITIES)):
            raise Undecided(f"{text(goal)} does not give the value of one quantity")
        context.require(above_zero(self.measure))
        context.require_defined(goal.rhs)
        hypothesis = partial(self._hypothesis, Known(goal, And(*context.conditions)))
        covered = []
        for known in context.known:
            values = matched(goal.lhs, known.statement.lhs) if known.gives_value else None
            if values is None:
                continue
            if not context.defines(*sides(known.given)):
                raise Undecided(f"{text(known.given)} is not defined throughout")
            covered.append(And(known.given, *(Eq(x, value) for x, value in values.items())))
            for case in context.cases(covered[-1]):
                case.require_defined(*known.arguments, known.statement.rhs)
                step = stated(Eq, goal.rhs, case.replaced(known.statement.rhs, hypothesis))
                self.then.prove(step, case)
        for uncovered in context.cases(Not(Or(*covered))):
            raise Unproved(Or(*covered), uncovered)

    def _hypothesis(self, claimed: Known, context: Context, quantity: Any) -> Any:
        values = matched(claimed.statement.lhs, quantity)
        if values is None or not context.grants(claimed.at(values)):
            return quantity
        descent = self.measure - substituted(self.measure, values)
        context.require(above_zero(descent, strict=True))
        return substituted(claimed.statement.rhs, values)
