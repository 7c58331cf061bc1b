"""What a proof may take for granted at one of its steps, and what plainly follows from that."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy
from sympy import And, Basic, Eq, Expr, Gt, Lt, Ne, Not, Or, Symbol

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import parts
from theorems.evidence.printing import text
from theorems.evidence.proofs.defined import needs
from theorems.evidence.proofs.normal import Normal
from theorems.evidence.proofs.points import counterexample
from theorems.evidence.proofs.relations import COMPARISONS, INEQUALITIES, above_zero, gap, sides
from theorems.evidence.proofs.substitution import QUANTITIES, SERIES, fresh, matched, substituted

FIRST_FEW = 3


class Unproved(Undecided):
    """A step that could not be shown. It may still be true."""

    def __init__(self, step: Basic, context: Context) -> None:
        where = " and ".join(map(text, context.conditions))
        super().__init__(f"no proof of the step {text(step)}" + (where and f" for {where}"))
        self.step = step
        self.context = context


@dataclass(frozen=True)
class Known:
    """`statement` is true of all values that meet `given` and at which `arguments` are defined."""

    statement: Any
    given: Any
    arguments: tuple[Basic, ...] = ()

    def at(self, values: dict[Symbol, Any]) -> Known:
        arguments = (*values.values(), *(substituted(x, values) for x in self.arguments))
        return Known(
            substituted(self.statement, values), substituted(self.given, values), arguments
        )

    @cached_property
    def gives_value(self) -> bool:
        """Whether it is an equation with one of the code's quantities on the left."""
        return isinstance(self.statement, Eq) and isinstance(self.statement.lhs, QUANTITIES)

    @cached_property
    def is_recurrence(self) -> bool:
        others = self.statement.rhs.atoms(*QUANTITIES) if self.gives_value else ()
        return any(matched(self.statement.lhs, other) is not None for other in others)


class Context:
    """All values of the symbols that meet `conditions`, with the premises and lemmas `known`."""

    def __init__(self, conditions: tuple[Any, ...] = (), known: tuple[Known, ...] = ()) -> None:
        self.conditions = conditions
        self.known = known
        self._made: Normal | None = None
        self._defined: set[Basic] = set()

    def assuming(self, *conditions: Basic) -> Context:
        added = [part for condition in conditions for part in And.make_args(condition)]
        return Context((*self.conditions, *(x for x in added if x is not sympy.true)), self.known)

    def cases(self, condition: Any) -> Iterator[Context]:
        """Contexts that together cover the points of this one where `condition` is true."""
        split = sympy.to_nnf(condition, simplify=False).replace(
            Ne, lambda a, b: Or(Lt(a, b), Gt(a, b))
        )
        for case in Or.make_args(sympy.to_dnf(split)):
            if not (narrowed := self.assuming(case)).is_empty:
                yield narrowed

    def inside(self, series: Any) -> tuple[Any, Symbol, Context]:
        """The body of a sum or product, its index under a new name, and the context there."""
        body, old, first, last = parts(series)
        index = fresh(old, series, *self.conditions)
        within = self.assuming(above_zero(index - first), above_zero(last - index))
        return substituted(body, {old: index}), index, within

    def releasing(self, symbol: Symbol, *beside: Basic) -> tuple[Symbol, Context]:
        """A new name for `symbol`, and this context in terms of it: the letter is free again."""
        old = fresh(symbol, *self.conditions, *beside)
        conditions = tuple(substituted(x, {symbol: old}) for x in self.conditions)
        return old, Context(conditions, self.known)

    def refuse_if_false(self, step: Basic) -> None:
        """Spare a long search for a proof, if one of the first few points shows there is none."""
        if counterexample(step, self.conditions, FIRST_FEW):
            raise Unproved(step, self)

    def require(self, step: Basic) -> None:
        """Raise `Unproved` unless `step` is defined and true throughout."""
        for part in And.make_args(step):
            if part.is_Relational:
                self.require_defined(*part.args)
            if not self.shows(part) and not self.is_empty:
                raise Unproved(part, self)

    def require_defined(self, *values: Basic) -> None:
        """Raise `Unproved` unless each is a real number throughout: no pole, no reversed sum."""
        for value in values:
            if value in self._defined or isinstance(value, QUANTITIES):
                continue
            self.require_defined(*(parts(value)[2:] if isinstance(value, SERIES) else value.args))
            if not self._follows(condition := needs(value)) and not self.is_empty:
                raise Unproved(condition, self)
            if isinstance(value, SERIES):
                body, _, within = self.inside(value)
                within.require_defined(body)
            self._defined.add(value)

    def defines(self, *values: Basic) -> bool:
        try:
            self.require_defined(*values)
        except Undecided:
            return False
        return True

    def shows(self, formula: Basic) -> bool:
        """Whether `formula` is shown to be defined and true throughout. False means unknown."""
        return self.defines(*sides(formula)) and self._follows(formula)

    def grants(self, known: Known) -> bool:
        """Whether a premise or lemma applies throughout."""
        return (
            self._plain.defines(*known.arguments)
            and self.shows(known.given)
            and self._plain.defines(*sides(known.statement))
        )

    def tidied(self, value: Expr) -> Expr:
        """`value` in normal form, so that what cancels is gone."""
        self.require_defined(value)
        return self._normal.expression(self._normal.form(self.settled(value)))

    def settled(self, value: Any) -> Any:
        """A defined `value`, with what equations say of its symbols and quantities put in."""
        return self.replaced(substituted(value, self._values), Context._value_of)

    def replaced(self, value: Any, by: Callable[[Context, Any], Any]) -> Any:
        """`value` with `by(context, quantity)` for each quantity, also inside sums."""
        if isinstance(value, QUANTITIES):
            return by(self, value)
        if not value.has(*QUANTITIES):
            return value
        if isinstance(value, SERIES):
            body, index, within = self.inside(value)
            body, (_, old, *limits) = within.replaced(body, by), parts(value)
            kept = index if body.has(old) else old  # So that the same sum stays one unknown.
            return value.func(substituted(body, {index: kept}), (kept, *limits))
        return value.func(*(self.replaced(argument, by) for argument in value.args))

    @cached_property
    def is_empty(self) -> bool:
        """Whether the conditions are shown to contradict each other."""
        fixed = [substituted(condition, self._values) for condition in self.conditions]
        opposites = [Not(x) for x in fixed if isinstance(x, INEQUALITIES)]
        return sympy.false in fixed or any(map(self._plain._follows, opposites))

    @cached_property
    def _plain(self) -> Context:
        """Without premises and lemmas, to decide where they apply."""
        return Context(self.conditions) if self.known else self

    def _value_of(self, quantity: Basic) -> Any:
        """By an equation that applies, and is not used again. A recurrence is the last resort."""
        for known in sorted(self.known, key=lambda known: known.is_recurrence):
            if known.gives_value:
                values = matched(known.statement.lhs, quantity)
                if values is not None and self._plain.grants(known.at(values)):
                    rest = Context(self.conditions, tuple(x for x in self.known if x is not known))
                    return rest.settled(substituted(known.statement.rhs, values))
        return quantity

    def _follows(self, formula: Any) -> bool:
        if formula is sympy.true or formula in self.conditions:
            return True
        if isinstance(formula, And):
            return all(map(self._follows, formula.args))
        if isinstance(formula, Or):
            last, *others = formula.args
            return any(map(self._follows, formula.args)) or all(
                case._follows(last) for case in self.cases(Not(Or(*others)))
            )
        if not formula.is_Relational:
            return False
        difference, strict = gap(formula)
        difference, normal = self.settled(difference), self._normal
        if isinstance(formula, Ne):
            return normal.shows(difference, strict=True) or normal.shows(-difference, strict=True)
        if isinstance(formula, Eq):
            return normal.shows(difference) and normal.shows(-difference)
        if normal.shows(difference, strict):
            return True
        # An integer above -1 is at least 0.
        whole = bool(difference.is_integer)
        return whole and not strict and normal.shows(difference + 1, strict=True)

    @cached_property
    def _values(self) -> dict[Symbol, Any]:
        """The symbols that the conditions fix, in terms of the others."""
        values: dict[Symbol, Any] = {}
        for equation in (x for x in self.conditions if isinstance(x, Eq)):
            difference = substituted(gap(equation)[0], values)
            for symbol in sorted(difference.free_symbols, key=str):
                for value in (symbol - difference, symbol + difference):
                    if not value.has(symbol) and (value.is_integer or not symbol.is_integer):
                        values = {x: substituted(y, {symbol: value}) for x, y in values.items()}
                        values[symbol], difference = value, sympy.S.Zero
        return values

    @property
    def _normal(self) -> Normal:
        # Each assumption is read in the light of those before it, so the simplest go first.
        if self._made is None:
            self._made = Normal(self.conditions)
            for condition in sorted(self.conditions, key=lambda x: len(x.atoms(Basic))):
                self._assume(self._made, condition)
            for known in self.known:
                if not known.is_recurrence and self.grants(known):
                    self._assume(self._made, known.statement)
        return self._made

    def _assume(self, normal: Normal, relation: Any) -> None:
        if isinstance(relation, COMPARISONS) and all(isinstance(x, Expr) for x in relation.args):
            difference, strict = gap(relation)
            if strict and difference.is_integer:
                difference, strict = difference - 1, False
            normal.assume(difference := self.settled(difference), strict)
            if isinstance(relation, Eq):
                normal.assume(-difference, strict)
