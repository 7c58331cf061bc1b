"""The normal form: an expression as a quotient of polynomials in as few unknowns as possible.

An unknown is a symbol, or a value like H(n), n!, ln n or 2^n. Neighbours such as H(n + 1) are
written through it, so that identities cancel. Each unknown comes with the inequalities that are
always true of it. Only expressions that are known to be defined may be given to this class.
"""

from collections.abc import Sequence
from math import factorial, prod
from typing import Any

import sympy
from flint import fmpq
from sympy import Basic, Expr

from theorems.evidence.arithmetic import Undecided, sign
from theorems.evidence.evaluate import Evaluator
from theorems.evidence.language import Pr, Var, lg, stirling
from theorems.evidence.printing import text
from theorems.evidence.proofs.points import Samples
from theorems.evidence.proofs.polynomials import (
    MOST_UNKNOWNS,
    ONE,
    RING,
    Polynomial,
    Ratio,
    rational,
    unknowns,
)
from theorems.evidence.proofs.signs import Signs
from theorems.evidence.proofs.substitution import QUANTITIES, SERIES

FARTHEST_SHIFT = 32
_ZERO, _UNIT = Ratio.of(0), Ratio.of(1)
_FUNCTIONS = (sympy.Function, sympy.Pow, sympy.Max, sympy.Min)
_ATOMS = (sympy.Symbol, sympy.NumberSymbol, *_FUNCTIONS, *QUANTITIES, *SERIES)


class Normal:
    """Normal forms and signs, under the inequalities assumed so far."""

    def __init__(self, conditions: Sequence[Basic]) -> None:
        self._atoms: list[Any] = []
        self._constants: set[int] = set()
        self._forms: dict[Expr, Ratio] = {}
        self._signs = Signs(self._constant_sign, Samples(conditions, self._atoms).negative)
        self._numbers = Evaluator()

    def assume(self, gap: Expr, strict: bool) -> None:
        known = self._cleared(self.form(gap))
        self._forms.clear()
        present = [x for x in unknowns(known) if x not in self._constants]
        # What is known of the code's quantities is of no use for bounding anything else.
        about = [x for x in present if self._atoms[x].has(*QUANTITIES)] or present
        self._signs.learn(known, strict, about)

    def shows(self, gap: Expr, strict: bool = False) -> bool:
        return self._signs.shows(self._cleared(self.form(gap)), strict)

    def expression(self, ratio: Ratio) -> Expr:
        quotient: Expr = self._written(ratio.top) / self._written(ratio.bottom)
        return quotient

    def form(self, node: Any) -> Ratio:
        if node not in self._forms:
            self._forms[node] = self._form(node)
        return self._forms[node]

    def _form(self, node: Any) -> Ratio:
        match node:
            case sympy.Rational():
                return Ratio.of(fmpq(node.p, node.q))
            case sympy.Add():
                return sum(map(self.form, node.args), _ZERO)
            case sympy.Mul():
                return prod(map(self.form, node.args), start=_UNIT)
            case sympy.Pow():
                return self._power(*node.args)
            case sympy.exp() | sympy.E:
                return self._exponential(self.form(node.args[0]) if node.args else _UNIT)
            case sympy.log():
                return self._logarithm(self.form(node.args[0]))
            case lg():
                return self._logarithm(self.form(node.args[0])) / self._logarithm(Ratio.of(2))
            case sympy.harmonic() | sympy.factorial():
                return self._shifted(node)
            case sympy.binomial():
                return self._binomial(node)
            case stirling():
                return self._stirling(node)
            case sympy.Abs() | sympy.Max() | sympy.Min():
                return self._extreme(node)
        return self._atom(node)

    def _unknown(self, function: Any, *arguments: Any) -> Ratio:
        """The atom `function(*arguments)`, which sympy gets no chance to rewrite."""
        return self._atom(function(*arguments, evaluate=False))

    def _atom(self, node: Any) -> Ratio:
        new = node not in self._atoms
        if new:
            if len(self._atoms) == MOST_UNKNOWNS or not isinstance(node, _ATOMS):
                raise Undecided(f"no rule can handle {text(node)}")
            self._atoms.append(node)
        x = self._atoms.index(node)
        value = Ratio(RING.gen(x), ONE)
        if new and not node.free_symbols and not node.has(*QUANTITIES):
            self._constants.add(x)
        elif new:
            for gap, strict in self._always(node, value):
                self._signs.learn(self._cleared(gap), strict, [x])
        return value

    def _always(self, node: Any, value: Ratio) -> list[tuple[Ratio, bool]]:
        """What is at least zero, or if marked True then positive, wherever `node` is defined."""
        match node:
            case sympy.exp():
                u = self.form(node.args[0])
                tangents = [value - _UNIT - u, _UNIT - value * (_UNIT - u)]
                return [(value, True), *((gap, False) for gap in tangents)]
            case sympy.log():
                u = self.form(node.args[0])
                return [(value - _UNIT + _UNIT / u, False), (u - _UNIT - value, False)]
            case sympy.floor() | sympy.ceiling():
                error = value - self.form(node.args[0])
                error = error if isinstance(node, sympy.ceiling) else -error
                return [(error, False), (_UNIT - error, True)]
            case sympy.factorial():
                return [(value - _UNIT, False)]
            case sympy.harmonic():
                return [(value - _UNIT if self.shows(node.args[0] - 1) else value, False)]
            case Pr() | sympy.KroneckerDelta():
                return [(value, False), (_UNIT - value, False)]
            case Var() | stirling() | sympy.binomial():
                return [(value, False)]
            case sympy.Pow() if self.shows(node.base):
                return [(value, self.shows(node.base, strict=True))]
            case sympy.Abs() | sympy.Max() | sympy.Min():
                gaps = [value - self.form(choice) for choice in choices(node)]
                return [(-gap if isinstance(node, sympy.Min) else gap, False) for gap in gaps]
        return []

    def _power(self, base: Any, exponent: Any) -> Ratio:
        if exponent.is_Integer:
            return self.form(base) ** int(exponent)
        if exponent.is_Rational and exponent.q == 2 and self.form(base).bottom == ONE:
            return self.form(base) ** int(exponent.p // 2) * self._root(self.form(base).top)
        if self.shows(base, strict=True):
            return self._exponential(self.form(exponent) * self._logarithm(self.form(base)))
        near = abs(exponent.as_coeff_Add()[0]) <= FARTHEST_SHIFT
        if exponent.is_integer and near and self.shows(exponent - 1):  # True of a base of 0 too.
            return self.form(base) * self._power(base, exponent - 1)
        return self._unknown(sympy.Pow, base, exponent)

    def _root(self, square: Polynomial) -> Ratio:
        root = self._unknown(sympy.Pow, self._written(square), sympy.S.Half)
        self._signs.learn_root(unknowns(root.top)[0], square)
        return root

    def _exponential(self, exponent: Ratio) -> Ratio:
        """A factor for each term of the exponent, so that 4^(n + 1) is 4 (2^n)^2."""
        result = _UNIT
        for powers, weight in exponent.top.terms():
            term = self.expression(Ratio(RING.term(1, powers), ONE) / Ratio(exponent.bottom, ONE))
            share = rational(weight)
            if isinstance(term, sympy.log) and share.q <= 2:
                result *= self._power(term.args[0], share)
            else:
                outside = share.p if abs(share.p) <= FARTHEST_SHIFT else 1
                result *= self._unknown(sympy.exp, term * share / outside) ** outside
        return result

    def _logarithm(self, argument: Ratio) -> Ratio:
        """A term for each factor, if the sign of every factor is known."""
        total, content = _ZERO, fmpq(1)
        for polynomial, side in ((argument.top, 1), (argument.bottom, -1)):
            number, factors = polynomial.factor()
            content *= number**side
            for factor, power in factors:
                positive = [f for f in (factor, -factor) if self._signs.shows(f, True)]
                if not positive:
                    return self._unknown(sympy.log, self.expression(argument))
                total += Ratio.of(side * power) * self._plain_logarithm(self._written(positive[0]))
        for whole, side in ((abs(content.p), 1), (content.q, -1)):
            for prime, power in sympy.factorint(int(whole), limit=1000).items():
                total += Ratio.of(side * power) * self._plain_logarithm(sympy.Integer(prime))
        return total

    def _plain_logarithm(self, factor: Any) -> Ratio:
        if factor is sympy.E or isinstance(factor, sympy.exp):
            return self.form(factor.as_base_exp()[1])
        if isinstance(factor, sympy.Pow) and self.shows(factor.base, strict=True):
            return self.form(factor.exp) * self._logarithm(self.form(factor.base))
        return self._unknown(sympy.log, factor)

    def _shifted(self, node: Any) -> Ratio:
        """H(x + c) or (x + c)! through the value at x, or as near to x as is sure to exist."""
        index, order = sympy.expand(node.args[0]), (*node.args, 1)[1]
        offset = index.as_coeff_Add()[0]
        up = 0 < -offset <= FARTHEST_SHIFT
        if not up and not (1 <= offset <= FARTHEST_SHIFT and self.shows(index - 1)):
            return self._unknown(node.func, index, *node.args[1:])
        neighbour = self.form(node.func(index + (1 if up else -1), *node.args[1:]))
        step, direction = self.form(index + 1 if up else index), -1 if up else 1
        if isinstance(node, sympy.factorial):
            return neighbour * step**direction
        return neighbour + Ratio.of(direction) / step ** int(order)

    def _binomial(self, node: Any) -> Ratio:
        top, bottom = node.args
        if bottom.is_Integer and 0 <= bottom <= FARTHEST_SHIFT:
            return self.form(prod(top - i for i in range(bottom)) / sympy.S(factorial(bottom)))
        if self.shows(bottom) and self.shows(top - bottom):
            whole, part, rest = (self.form(sympy.factorial(x)) for x in (top, bottom, top - bottom))
            return whole / part / rest
        return _ZERO if self._outside(top, bottom) else self._atom(node)

    def _stirling(self, node: Any) -> Ratio:
        row, column = node.args
        if self._outside(row, column):
            return _ZERO
        if column == 0 and self.shows(row - 1):
            return _ZERO
        if row == 0:
            return self.form(sympy.KroneckerDelta(column, 0))
        if 0 <= row.as_coeff_Add()[0] <= FARTHEST_SHIFT and self.shows(row - 1):
            return self.form((row - 1) * stirling(row - 1, column) + stirling(row - 1, column - 1))
        return self._atom(node)

    def _outside(self, row: Expr, column: Expr) -> bool:
        return self.shows(-column, strict=True) or self.shows(column - row, strict=True)

    def _extreme(self, node: Any) -> Ratio:
        side = -1 if isinstance(node, sympy.Min) else 1
        for choice in choices(node):
            if all(self.shows(side * (choice - other)) for other in choices(node)):
                return self.form(choice)
        return self._atom(node)

    def _cleared(self, ratio: Ratio) -> Polynomial:
        """A polynomial with the sign of `ratio`, whose denominator is not zero."""
        cleared = ratio.top
        content, factors = ratio.bottom.factor()
        for factor in (factor for factor, power in factors if power % 2):
            known = (sign for sign in (1, -1) if self._signs.shows(sign * factor, False))
            cleared *= next(known, factor)
        return self._signs.reduced(cleared * content)

    def _written(self, polynomial: Polynomial) -> Expr:
        terms = (
            sympy.Mul(
                rational(weight),
                *(atom ** int(i) for atom, i in zip(self._atoms, powers, strict=False) if i),
            )
            for powers, weight in polynomial.terms()
        )
        return sympy.Add(*terms)

    def _constant_sign(self, polynomial: Polynomial) -> int | None:
        if polynomial.is_constant():
            return sign(polynomial.leading_coefficient())
        if not self._constants.issuperset(unknowns(polynomial)):
            return None
        try:
            return sign(self._numbers.value(self._written(polynomial), {}))
        except Undecided:
            return None


def choices(node: Any) -> tuple[Any, ...]:
    """The values of which |x|, a maximum or a minimum is one."""
    return (node.args[0], -node.args[0]) if isinstance(node, sympy.Abs) else tuple(node.args)
