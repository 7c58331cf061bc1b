"""Two rules with one idea: a gap that is not negative at an anchor, and grows away from it."""

from collections.abc import Iterator
from typing import Any

import sympy
from sympy import Ge, Le, Symbol, oo

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import lg
from theorems.evidence.printing import text
from theorems.evidence.proofs.algebra import Algebra
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.limits import limit
from theorems.evidence.proofs.relations import INEQUALITIES, above_zero, gap
from theorems.evidence.proofs.rule import Rule
from theorems.evidence.proofs.substitution import fresh, substituted

MOST_RUNGS = 4


class _Anchored(Rule):
    """The gap between the sides is divided by `over`, which must be positive."""

    def __init__(self, x: Symbol, at: Any, over: Any) -> None:
        self.x, self.over = x, sympy.S(over)
        self.at: Any = sympy.S(at)
        if self.at.has(x):
            raise ValueError(f"the anchor {at} depends on {x}")

    def _gap(self, goal: Any, context: Context) -> tuple[Any, bool]:
        if not isinstance(goal, INEQUALITIES):
            raise Undecided(f"{text(goal)} is not an inequality")
        context.require_defined(*goal.args)
        context.require(above_zero(self.over, strict=True))
        difference, strict = gap(goal)
        terms = sympy.Add.make_args(difference)
        return context.settled(sympy.Add(*(term / self.over for term in terms))), strict

    def _sides(self, x: Symbol, context: Context) -> Iterator[tuple[int, Context]]:
        """The points above the anchor, marked 1, and those below it, marked -1."""
        if self.at is oo:
            yield -1, context
            return
        context.require_defined(self.at)
        sides = {1: Ge(x, self.at), -1: Le(x, self.at)}
        only = [side for side, condition in sides.items() if context.shows(condition)]
        for side in only[:1] or sides:
            yield side, context.assuming(sides[side])

    def _between(self, x: Symbol, end: Symbol, side: int, strict: bool) -> list[Any]:
        ends = [end - x] if self.at is oo else [end - x, x - self.at]
        return [above_zero(side * distance, strict) for distance in ends]

    def _anchor(self, value: Any, x: Symbol, strict: bool, side: int, context: Context) -> bool:
        """Check the anchor, and say whether the growth away from it must still be strict."""
        start = limit(value, x, context) if self.at is oo else substituted(value, {x: self.at})
        if start is oo or context.shows(above_zero(start, strict=True)):
            return False
        if start is -oo:
            raise Undecided(f"{text(value)} is negative for large {x}")
        Algebra().prove(above_zero(start), context)
        if strict and self.at is not oo:
            context.require(above_zero(side * (x - self.at), strict=True))
        return strict


class Ladder(_Anchored):
    """Differentiate the gap in `x` until its sign is plain, checking each rung's value `at`."""

    def __init__(self, x: Symbol, *, at: Any, over: Any = 1) -> None:
        super().__init__(x, at, over)

    def __str__(self) -> str:
        return f"derivatives in {self.x}, from {text(self.at)}"

    def prove(self, goal: Any, context: Context) -> None:
        value, strict = self._gap(goal, context)
        value = context.tidied(value) if value.has(sympy.harmonic, sympy.factorial, lg) else value
        for side, narrowed in self._sides(self.x, context):
            self._climb(value, self.x, strict, side, narrowed)

    def _climb(self, value: Any, x: Symbol, strict: bool, side: int, context: Context) -> None:
        for _ in range(MOST_RUNGS):
            context.refuse_if_false(above_zero(value, strict))
            if context.shows(above_zero(value, strict)):
                return
            y = Symbol(fresh(x, value, *context.conditions).name, real=True)
            curve = substituted(value, {x: y})
            if not _is_smooth(curve, y):
                raise Undecided(f"{text(value)} cannot be differentiated in {x}")
            context.assuming(*self._between(y, x, side, strict=False)).require_defined(curve)
            strict = self._anchor(value, x, strict, side, context)
            context = context.assuming(*self._between(y, x, side, strict=True))
            value, x = side * curve.diff(y), y
        context.require(above_zero(value, strict))


class Monotone(_Anchored):
    """The gap, a sequence in `n`, grows away from `at`. `then` proves that of each step."""

    def __init__(self, n: Symbol, *, at: Any, over: Any = 1, then: Rule | None = None) -> None:
        super().__init__(n, at, over)
        self.then = then or Algebra()
        if not n.is_integer or not (self.at is oo or self.at.is_integer):
            raise ValueError(f"{n} and {at} must be integers")

    def __str__(self) -> str:
        anchor = "down to its limit" if self.at is oo else f"from {self.x} = {text(self.at)}"
        return f"a gap monotone {anchor}, each step by {self.then}"

    def prove(self, goal: Any, context: Context) -> None:
        n = self.x
        value, strict = self._gap(goal, context)
        for side, narrowed in self._sides(n, context):
            end, path = narrowed.releasing(n, value)
            path = path.assuming(*self._between(n, end, side, strict=False))
            path.require_defined(value)
            strictly = self._anchor(value, n, strict, side, narrowed)
            if self.at is not oo:
                path = path.assuming(above_zero(side * (n - self.at), strict=True))
            step = value - substituted(value, {n: n - side})
            self.then.prove(above_zero(step, strictly), path)


def _is_smooth(value: Any, x: Symbol) -> bool:
    """Whether it is continuous wherever it is defined, and sympy's derivative is the true one."""
    if value == x or not value.has(x):
        return True
    elementary = isinstance(value, sympy.Add | sympy.Mul | sympy.Pow | sympy.exp | sympy.log)
    return elementary and all(_is_smooth(argument, x) for argument in value.args)
