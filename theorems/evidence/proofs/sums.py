"""Two rules for an equation that holds one sum or product. sympy's `summation` is never asked."""

from abc import abstractmethod
from typing import Any

import sympy
from sympy import Eq, Ne, Symbol

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import parts
from theorems.evidence.printing import text
from theorems.evidence.proofs.algebra import Algebra
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.relations import above_zero, gap, stated
from theorems.evidence.proofs.rule import Rule
from theorems.evidence.proofs.series import exchanged, outermost_series
from theorems.evidence.proofs.substitution import substituted


class _OneSum(Rule):
    """Solves the goal for its sum. A goal with no sum, such as a base case, is left to algebra."""

    def prove(self, goal: Any, context: Context) -> None:
        if not isinstance(goal, Eq):
            raise Undecided(f"{text(goal)} is not an equation")
        context.require_defined(*goal.args)
        difference = context.settled(gap(goal)[0])
        found = outermost_series(difference)
        if not found:
            Algebra().prove(goal, context)
            return
        total = sympy.Dummy(real=True)
        linear = exchanged(difference, found[0], total)
        weight = linear.diff(total)
        if len(found) > 1 or weight.has(total):
            raise Undecided(f"{text(goal)} is not linear in one sum or product")
        context.require(stated(Ne, weight))
        self._evaluate(found[0], -substituted(linear, {total: 0}) / weight, context)

    @abstractmethod
    def _evaluate(self, series: Any, value: Any, context: Context) -> None:
        """Prove that `series` equals `value`."""


class Differences(_OneSum):
    """A series and its value agree at n = `at`, and change alike from each n to the next."""

    def __init__(self, n: Symbol, *, at: Any) -> None:
        self.n, self.at = n, sympy.S(at)
        if not (n.is_integer and self.at.is_integer) or self.at.has(n):
            raise ValueError(f"{n} and {at} must be integers, the second free of the first")

    def __str__(self) -> str:
        return f"differences in {self.n}"

    def _evaluate(self, series: Any, value: Any, context: Context) -> None:
        n, error = self.n, series - value
        context.require(above_zero(n - self.at))
        end, path = context.releasing(n, error)
        path = path.assuming(above_zero(n - self.at), above_zero(end - n))
        path.require_defined(error)
        start = (substituted(side, {n: self.at}) for side in (series, value))
        Algebra().prove(stated(Eq, *start), context)
        shorter, earlier = (substituted(side, {n: n - 1}) for side in (series, value))
        path = path.assuming(above_zero(n - self.at - 1))
        if isinstance(series, sympy.Sum):
            Algebra().prove(stated(Eq, series - shorter, value - earlier), path)
        else:
            path.require(stated(Ne, earlier))
            Algebra().prove(stated(Eq, series * earlier, shorter * value), path)


class Telescoping(_OneSum):
    """With G(k) = `certificate` * term(k), each term but the last is G(k + 1) - G(k)."""

    def __init__(self, k: Symbol, certificate: Any) -> None:
        self.k, self.certificate = k, sympy.S(certificate)

    def __str__(self) -> str:
        return "telescoping"

    def _evaluate(self, series: Any, value: Any, context: Context) -> None:
        if not isinstance(series, sympy.Sum):
            raise Undecided(f"{text(series)} is not a sum")
        _, _, first, last = parts(series)
        context.require(above_zero(last - first))
        term, k, within = context.inside(series)
        certificate = substituted(self.certificate, {self.k: k})
        within.require_defined(certificate)
        partial = certificate * term
        step = stated(Eq, substituted(partial, {k: k + 1}) - partial, term)
        Algebra().prove(step, within.assuming(above_zero(last - 1 - k)))
        total = substituted(partial + term, {k: last}) - substituted(partial, {k: first})
        Algebra().prove(stated(Eq, total, value), context)
