"""Two rules with one idea: what is true of every part is true of the mean, sum or product."""

from collections.abc import Iterator
from typing import Any

import sympy
from sympy import Basic, Ge, Le, Symbol

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import E, Least, Pr, Summary, Var, parts, random_variables
from theorems.evidence.printing import text
from theorems.evidence.proofs.algebra import Reduction
from theorems.evidence.proofs.chains import logarithm, split
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.relations import COMPARISONS, above_zero, stated
from theorems.evidence.proofs.series import outermost_series
from theorems.evidence.proofs.substitution import QUANTITIES, SERIES, fresh, substituted


class Pointwise(Reduction):
    """Proves a goal that is linear in E, Var and Pr, by proving it of every single outcome.

    A random variable becomes any real number, which is at least 0 if its `Least` is. A probability
    becomes 1 where its event occurs and 0 elsewhere. `then` proves each case.
    """

    name = "comparison in every outcome"

    def prove(self, goal: Any, context: Context) -> None:
        if not isinstance(goal, COMPARISONS) or goal.has(*SERIES):
            raise Undecided(f"{text(goal)} does not compare means directly")
        context.require_defined(*goal.args)
        means = {x: sympy.Dummy() for x in _outermost(goal) if isinstance(x, E | Var | Pr)}
        linear = [_replaced(side, means) for side in goal.args]
        if not means or not all(_is_linear(side, list(means.values())) for side in linear):
            raise Undecided(f"{text(goal)} is not linear in its means")

        numbers: dict[Basic, Any] = {}
        for variable in dict.fromkeys(x for mean in means for x in random_variables(mean.args[0])):
            letter = Symbol(type(variable).__name__)
            numbers[variable] = number = fresh(letter, goal, *context.conditions, *numbers.values())
            if context.shows(above_zero(Least(variable))):
                context = context.assuming(above_zero(number))
        values = {name: _replaced(_averaged(mean), numbers) for mean, name in means.items()}
        for outcome, case in _outcomes(list(values.items()), context):
            pointwise = (side.xreplace(outcome) for side in linear)
            self.then.prove(stated(goal.func, *pointwise), case)


def _averaged(mean: Any) -> Any:
    """The random number or event of which `mean` is the average."""
    (inside,) = mean.args
    if isinstance(mean, Pr) != isinstance(inside, COMPARISONS):
        raise Undecided(f"no rule can open {text(mean)}")
    return (inside - E(inside)) ** 2 if isinstance(mean, Var) else inside


def _outcomes(values: list[Any], context: Context) -> Iterator[tuple[dict[Any, Any], Context]]:
    """A number for each named value, in cases that settle every event and absolute value."""
    if not values:
        yield {}, context
        return
    (name, value), *rest = values
    is_event = value.is_Relational
    context.require_defined(*(value.args if is_event else [value]))
    if absolute := next((x for x in _outermost(value) if isinstance(x, sympy.Abs)), None):
        (inner,) = absolute.args
        for positive, case in split(above_zero(inner), context):
            signed = {absolute: inner if positive else -inner}
            yield from _outcomes([(x, _replaced(y, signed)) for x, y in values], case)
        return
    for number, case in split(value, context) if is_event else [(value, context)]:
        for outcome, narrowed in _outcomes(rest, case):
            yield {name: sympy.S(int(number)) if is_event else number, **outcome}, narrowed


def _outermost(node: Basic) -> Iterator[Basic]:
    """`node` and its parts, but none from inside a quantity."""
    yield node
    for part in () if isinstance(node, QUANTITIES) else node.args:
        yield from _outermost(part)


def _replaced(node: Basic, changes: dict[Any, Any]) -> Any:
    """`node` with `changes` made, but not inside a summary: that is one number in all outcomes."""
    if node in changes or isinstance(node, Summary) or not node.args:
        return changes.get(node, node)
    return node.func(*(_replaced(part, changes) for part in node.args))


def _is_linear(value: Any, unknowns: list[Any]) -> bool:
    if not value.has(*unknowns) or value in unknowns:
        return True
    single = value.is_Mul and sum(factor.has(*unknowns) for factor in value.args) == 1
    return (value.is_Add or single) and all(_is_linear(part, unknowns) for part in value.args)


class Termwise(Reduction):
    """Bounds a sum or product from above, by giving each term its share of the bound.

    The bound of a sum is shared equally, unless it is a multiple of a sum over the same range. For
    a product, whose factors must not be negative, the logarithm of the bound is shared like that.
    """

    name = "a bound on each term"

    def prove(self, goal: Any, context: Context) -> None:
        if not (isinstance(goal, Le | Ge) and isinstance(series := goal.lts, SERIES)):
            raise Undecided(f"{text(goal)} does not bound a sum or product from above")
        context.require_defined(*goal.args)
        bound = context.settled(goal.gts)
        term, index, within = context.inside(series)
        at_index = (known.at({parts(series)[1]: index}) for known in within.known)
        within = Context(within.conditions, tuple(dict.fromkeys((*within.known, *at_index))))
        if isinstance(series, sympy.Product):
            within.require(above_zero(term))
            share = sympy.exp(_share(logarithm(bound, context), series, index, context))
        else:
            share = _share(bound, series, index, context)
        self.then.prove(stated(Le, term, share), within)


def _share(total: Any, series: Any, index: Symbol, context: Context) -> Any:
    """A term that adds up to `total` as `index` runs over the range of `series`."""
    _, _, first, last = parts(series)
    for other in outermost_series(total):
        body, letter, *limits = parts(other)
        weight = total / other
        if isinstance(other, sympy.Sum) and limits == [first, last] and not weight.has(other):
            return weight * substituted(body, {letter: index})
    context.require(above_zero(last - first))
    return total / (last - first + 1)
