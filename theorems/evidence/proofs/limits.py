"""Limits as n grows, by comparing terms of the form c n^a (ln n)^b.

sympy's `limit` is not used: it gets Catalan numbers wrong, and takes every parameter to be generic.
Here each function gives way to its expansion with an explicit error, a symbol that tends to zero,
and a coefficient counts as nonzero only if the context shows it.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import sympy
from sympy import Dummy, Eq, Ge, Gt, Limit, Ne, Symbol, oo

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.claim import Witness
from theorems.evidence.language import lg
from theorems.evidence.printing import text
from theorems.evidence.proofs.approach import require_approach
from theorems.evidence.proofs.context import Context, Unproved
from theorems.evidence.proofs.relations import above_zero, stated
from theorems.evidence.proofs.rule import Disproved, Rule
from theorems.evidence.proofs.substitution import substituted

LARGE = 1000

# n and ln n, as an expansion writes them.
_SIZE = Dummy(positive=True)
_LOG = Dummy(positive=True)


class Limits(Rule):
    """Proves `Eq(Limit(f, n, oo), value)`. f must be defined where `eventually` is true."""

    def __init__(self, eventually: Any = sympy.true) -> None:
        self.eventually = eventually

    def __str__(self) -> str:
        return "leading terms"

    def prove(self, goal: Any, context: Context) -> None:
        if not (isinstance(goal, Eq) and isinstance(goal.lhs, Limit) and goal.lhs.args[2] is oo):
            raise Undecided(f"{text(goal)} does not state a limit at infinity")
        value = limit(goal.lhs.args[0], goal.lhs.args[1], context, self.eventually)
        if value == goal.rhs and value.is_infinite:
            return
        infinite = value.is_infinite or goal.rhs.is_infinite
        same, other = (stated(relation, value, goal.rhs) for relation in (Eq, Ne))
        if infinite or context.shows(other):
            raise Disproved(goal, Witness({}, f"the limit is {text(value)}"))
        if not context.shows(same):
            raise Unproved(same, context)


def limit(value: Any, n: Any, context: Context, eventually: Any = sympy.true) -> Any:
    """The limit of `value` as n grows, perhaps `oo` or `-oo`. The context's own n plays no part."""
    released = context.releasing(n, value)[1]
    far = released.assuming(Ge(n, LARGE))
    for condition in sympy.And.make_args(eventually) if eventually is not sympy.true else ():
        if not condition.is_Relational or isinstance(condition, Eq | Ne):
            raise Undecided(f"{text(condition)} is not an inequality")
        far.require_defined(excess := condition.gts - condition.lts)
        if _Growth(n, far).limit(excess) is not oo:
            raise Undecided(f"{text(condition)} is not shown for all large {n}")
        far = far.assuming(condition)
    far.require_defined(value)
    sequence = far.settled(value)
    end = _Growth(n, far).limit(sequence)
    require_approach(sequence, n, end, released.conditions)
    return end


class _Term(NamedTuple):
    """(weight + o(1)) n^power (ln n)^logs. The weight may be zero."""

    weight: Any
    power: Any
    logs: Any


def _order(power: Any, logs: Any) -> Any:
    return _SIZE**power * _LOG**logs


class _Growth:
    def __init__(self, n: Symbol, context: Context) -> None:
        self._n = n
        self._context = context
        self._errors: dict[Any, Dummy] = {}

    def limit(self, value: Any) -> Any:
        if not self._is_steep(value):
            return self._end(self._leading(self._expansion(value)), value)
        if value.is_Add:
            total = sympy.Add(*map(self.limit, value.args))
            if total is sympy.nan:
                raise self._stuck(value)
            return total
        return self._steep_product(value)

    def _is_steep(self, value: Any) -> bool:
        """Whether it holds a factorial or an exponential in n."""
        exponents = [x.exp for x in value.atoms(sympy.Pow, sympy.exp)]
        steep = [*exponents, *value.atoms(sympy.factorial, sympy.binomial)]
        return any(x.has(self._n) for x in steep)

    def _steep_product(self, value: Any) -> Any:
        factors = sympy.Mul.make_args(value)
        gentle = sympy.Mul(*(x for x in factors if not self._is_steep(x)))
        tame = self._leading(self._expansion(gentle))
        logarithm = sum(self._logarithm(x) for x in factors if self._is_steep(x))
        exponent = self._leading(logarithm + tame.power * _LOG)
        end = self._end(exponent, value)
        # A power of ln n adds a multiple of ln ln n to the exponent, which any growth here beats.
        if end is -oo:
            return sympy.S.Zero
        if end is oo:
            return self._end(_Term(tame.weight, sympy.S.One, tame.logs), value)
        return self._end(_Term(tame.weight * sympy.exp(end), sympy.S.Zero, tame.logs), value)

    def _expansion(self, value: Any) -> Any:
        """`value`, exactly, in terms of n, ln n and errors."""
        if not value.has(self._n):
            return value
        match value:
            case Symbol():
                return _SIZE
            case sympy.Add() | sympy.Mul():
                return value.func(*map(self._expansion, value.args))
            case sympy.Pow(args=(base, exponent)) if exponent.is_Integer:
                return self._expansion(base) ** exponent
            case sympy.Pow(args=(base, exponent)) if not exponent.has(self._n):
                scale, excess = self._split(base)
                error = 0 if excess == 0 else self._error(value)
                grown = _order(scale.power * exponent, scale.logs * exponent)
                return scale.weight**exponent * grown * (1 + error)
            case sympy.log(args=(argument,)):
                return self._logarithm(argument)
            case lg(args=(argument,)):
                return self._logarithm(argument) / sympy.log(2)
            case sympy.harmonic(args=(index, *order)) if self.limit(index) is oo:
                if order and order != [1]:
                    return sympy.zeta(order[0]) + self._error(value)
                tail = (1 + self._error(value)) / (2 * self._expansion(index))
                return self._logarithm(index) + sympy.EulerGamma + tail
            case sympy.floor(args=(argument,)) | sympy.ceiling(args=(argument,)):
                if self.limit(argument) is oo:
                    return self._expansion(argument) * (1 + self._error(value))
        raise self._stuck(value)

    def _logarithm(self, value: Any) -> Any:
        """The expansion of ln `value`. It fails unless `value` is positive for large n."""
        if not value.has(self._n):
            self._context.require(above_zero(value, strict=True))
            return sympy.log(value)
        match value:
            case sympy.exp(args=(exponent,)):
                return self._expansion(exponent)
            case sympy.Pow(args=(base, exponent)):
                return self._expansion(exponent) * self._logarithm(base)
            case sympy.Mul() if self._is_steep(value):
                return sum(map(self._logarithm, value.args))
            case sympy.factorial(args=(x,)) if self.limit(x) is oo:
                size = self._expansion(x)
                main = (size + sympy.S.Half) * self._logarithm(x) - size
                return main + sympy.log(2 * sympy.pi) / 2 + self._error(value)
            case sympy.binomial(args=(top, bottom)):
                rows = (self._logarithm(sympy.factorial(x)) for x in (top, bottom, top - bottom))
                return next(rows) - sum(rows)
        scale, excess = self._split(value)
        if scale.logs != 0:
            raise self._stuck(value)
        # ln(1 + u) = u (1 + o(1)) as u tends to zero.
        small = excess * (1 + self._error((sympy.log, value)))
        return sympy.log(scale.weight) + scale.power * _LOG + small

    def _split(self, value: Any) -> tuple[_Term, Any]:
        """A term with positive weight and a u that tends to zero: `value` is term * (1 + u)."""
        expansion = self._expansion(value)
        scale = self._leading(expansion)
        if not self._shows(Gt, scale.weight):
            raise self._stuck(value)
        main = scale.weight * _order(scale.power, scale.logs)
        return scale, sympy.expand(expansion / main - 1)

    def _error(self, of: Any) -> Dummy:
        return self._errors.setdefault(of, Dummy(real=True))

    def _leading(self, expansion: Any) -> _Term:
        top, bottom = map(self._greatest, expansion.as_numer_denom())
        if not self._shows(Ne, bottom.weight):
            raise Undecided(f"a limit needs {text(bottom.weight)} to be nonzero")
        weight = self._context.tidied(top.weight / bottom.weight)
        return _Term(weight, top.power - bottom.power, top.logs - bottom.logs)

    def _greatest(self, total: Any) -> _Term:
        weights: defaultdict[tuple[Any, Any], Any] = defaultdict(lambda: sympy.S.Zero)
        for term in sympy.Add.make_args(sympy.expand(total, log=False, power_base=False)):
            weight, scale = term.as_independent(_SIZE, _LOG, as_Add=False)
            powers = scale.as_powers_dict()
            if not set(powers) <= {_SIZE, _LOG, 1} or not self._is_polynomial(weight):
                raise Undecided("no term of an expansion is seen to outgrow the others")
            weights[sympy.S(powers[_SIZE]), sympy.S(powers[_LOG])] += weight
        orders = [order for order, weight in weights.items() if not self._shows(Eq, weight)]
        for power, logs in orders:
            others = (order for order in orders if order != (power, logs))
            if all(self._trend(power - a, logs - b) == 1 for a, b in others):
                settled = substituted(weights[power, logs], dict.fromkeys(self._errors.values(), 0))
                return _Term(settled, power, logs)
        if orders:
            raise Undecided("no term of an expansion is seen to outgrow the others")
        return _Term(sympy.S.Zero, sympy.S.Zero, sympy.S.Zero)

    def _is_polynomial(self, weight: Any) -> bool:
        return not self._errors or bool(weight.is_polynomial(*self._errors.values()))

    def _trend(self, power: Any, logs: Any) -> int | None:
        """1 if n^power (ln n)^logs grows, -1 if it vanishes, 0 if it is 1; None if unknown."""
        for exponent in (power, logs):
            if not self._shows(Eq, exponent):
                return next((side for side in (1, -1) if self._shows(Gt, side * exponent)), None)
        return 0

    def _end(self, term: _Term, value: Any) -> Any:
        trend = self._trend(term.power, term.logs)
        if trend in (0, -1):
            return term.weight if trend == 0 else sympy.S.Zero
        for side in (1, -1):
            if trend == 1 and self._shows(Gt, side * term.weight):
                return side * oo
        raise self._stuck(value)

    def _shows(self, relation: Any, value: Any) -> bool:
        return self._context.shows(stated(relation, value))

    def _stuck(self, value: Any) -> Undecided:
        return Undecided(f"no rule finds how {text(value)} grows")
