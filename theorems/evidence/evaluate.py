"""Run a statement: turn its sympy tree into a Python function of its parameters.

sympy computes nothing here. Its automatic evaluation ignores poles and reversed sums, so the tree
is only read, and the numbers come from `arithmetic`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import prod
from typing import Any, NamedTuple, TypeAlias

import sympy
from flint import arb, ctx, fmpq
from sympy import Basic
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom

from theorems.errors import BadInput
from theorems.evidence import arithmetic
from theorems.evidence.absorption import Absorption
from theorems.evidence.arithmetic import Undecided, equal, from_python, integer, sign, to_python
from theorems.evidence.language import (
    Application,
    Code,
    E,
    Greatest,
    Least,
    Pr,
    Summary,
    Term,
    Var,
    parts,
    random_variables,
)
from theorems.evidence.open_ended import summarised
from theorems.evidence.printing import brief, text
from theorems.explore import Law

MOST_TERMS = 10**4


class Observation(NamedTuple):
    """A random variable with its arguments filled in."""

    term: Term
    arguments: tuple[Any, ...]


Case: TypeAlias = Mapping[str, Any]
Formula: TypeAlias = Callable[[Case], Any]
Swaps: TypeAlias = tuple[tuple[Code, Code], ...]
JointLaws: TypeAlias = Callable[[tuple[Observation, ...]], Law[tuple[Any, ...]] | Absorption]


class Crash(Exception):
    """The code under check raised an error on valid input."""


def bind(code: Code, uses: Iterable[Code], swaps: Swaps) -> Code:
    """`code` with the algorithms it uses as first arguments, each replaced if `swaps` says so."""
    replaced = dict(swaps)
    bound = partial(replaced.get(code, code), *(replaced.get(used, used) for used in uses))

    def guarded(*arguments: Any) -> Any:
        try:
            return bound(*arguments)
        except (BadInput, ImportError, MemoryError, Undecided):
            raise
        except Exception as error:
            raise Crash(f"the code raises {error!r}") from error

    return guarded


def no_laws(observations: tuple[Observation, ...]) -> Law[tuple[Any, ...]]:
    raise Undecided(f"{observations[0].term.name} is random, and no law is at hand")


_OPERATIONS: dict[type, Callable[..., Any]] = {
    **arithmetic.FUNCTIONS,
    sympy.Eq: equal,
    sympy.Ne: lambda a, b: not equal(a, b),
    sympy.Lt: lambda a, b: sign(a - b) < 0,
    sympy.Le: lambda a, b: sign(a - b) <= 0,
    sympy.Gt: lambda a, b: sign(a - b) > 0,
    sympy.Ge: lambda a, b: sign(a - b) >= 0,
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: prod(factors),
    sympy.Not: operator.not_,
    sympy.Equivalent: lambda *truths: len(set(truths)) == 1,
    sympy.Tuple: lambda *values: tuple(map(to_python, values)),
}


class Evaluator:
    """Evaluates expressions, taking the laws of random variables from `laws`."""

    def __init__(self, laws: JointLaws = no_laws, swaps: Swaps = ()) -> None:
        self._laws = laws
        self._swaps = swaps
        self._formulas: dict[Basic, Formula] = {}

    def value(self, expression: Basic, case: Case) -> Any:
        """A number, a truth value or an object: whatever `expression` is for these parameters."""
        with ctx.workprec(arithmetic.PRECISION):
            return self._formula(expression)(case)

    def law(self, expression: Basic, case: Case) -> Law[Any]:
        """The law of a random number or event."""
        variables = _variables(expression)
        law = self._laws(self._observed(variables, case))
        if isinstance(law, Absorption):
            raise Undecided(f"{text(expression)} has no finite law")
        return law.map(lambda row: self.value(expression, _extended(case, variables, row)))

    def observations(self, expression: Basic, case: Case) -> tuple[Observation, ...]:
        """What must be observed to know a random number or event."""
        return self._observed(_variables(expression), case)

    def explain(self, statement: Basic, case: Case) -> str:
        """The values on both sides of `statement`, or of its first false part."""
        if isinstance(statement, sympy.And):
            false = (part for part in statement.args if not self.value(part, case))
            return self.explain(next(false, statement.args[0]), case)
        if isinstance(statement, Relational):
            sides = [side for side in statement.args if not side.is_Rational]
            return ", and ".join(f"{text(x)} is {brief(self.value(x, case))}" for x in sides)
        return f"{text(statement)} is {'true' if self.value(statement, case) else 'false'}"

    def _observed(self, variables: dict[str, Application], case: Case) -> tuple[Observation, ...]:
        return tuple(
            Observation(x.term, tuple(to_python(self._formula(arg)(case)) for arg in x.args))
            for x in variables.values()
        )

    def _formula(self, expression: Basic) -> Formula:
        formula = self._formulas.get(expression)
        if formula is None:
            formula = self._formulas[expression] = self._compile(expression)
        return formula

    def _compile(self, node: Basic) -> Formula:
        match node:
            case sympy.Symbol(name=name):
                return lambda case: from_python(case[name])
            case sympy.Rational():
                number = int(node.p) if node.q == 1 else fmpq(node.p, node.q)
                return lambda case: number
            case BooleanAtom():
                truth = bool(node)
                return lambda case: truth
            case Application(term=Term(experiment=None) as term):
                code = bind(term.compute, term.uses, self._swaps)
                return self._applied(lambda *args: from_python(code(*map(to_python, args))), node)
            case Application():
                label = str(node)
                return lambda case: from_python(case[label])
            case Summary():
                return self._summary(node)
            case sympy.And() | sympy.Or():
                join = all if isinstance(node, sympy.And) else any
                clauses = [self._formula(clause) for clause in node.args]
                return lambda case: join(clause(case) for clause in clauses)
            case sympy.Implies():
                premise, conclusion = map(self._formula, node.args)
                return lambda case: not premise(case) or conclusion(case)
            case sympy.Sum() | sympy.Product():
                return self._series(node)
            case _ if node in arithmetic.CONSTANTS:
                return lambda case: arithmetic.CONSTANTS[node]()
            case _ if type(node) in _OPERATIONS:
                return self._applied(_OPERATIONS[type(node)], node)
        raise Undecided(f"{text(node)} has no exact value")

    def _applied(self, function: Callable[..., Any], node: Basic) -> Formula:
        arguments = [self._formula(argument) for argument in node.args]
        return lambda case: function(*[argument(case) for argument in arguments])

    def _series(self, series: sympy.Sum | sympy.Product) -> Formula:
        term, index, lower, upper = parts(series)
        body, first, last = map(self._formula, (term, lower, upper))
        combine = sum if isinstance(series, sympy.Sum) else prod

        def formula(case: Case) -> Any:
            start = integer(first(case))
            stop = integer(last(case), least=start - 1, most=start + MOST_TERMS) + 1
            return combine([body({**case, index.name: value}) for value in range(start, stop)])

        return formula

    def _summary(self, summary: Summary) -> Formula:
        (inside,) = summary.args
        variables = _variables(inside)
        measured = self._formula(inside)
        cell = _cell(inside) if isinstance(summary, Pr) else {}
        row = self._formula(sympy.Tuple(*(cell[x] for x in variables.values()))) if cell else None

        def formula(case: Case) -> Any:
            law = self._laws(self._observed(variables, case))
            if isinstance(law, Absorption):
                return summarised(summary, law, lambda x, time: self.value(x, {**case, **time}))
            if law.unresolved:
                raise Undecided(f"part of the law behind {text(summary)} is unresolved")
            if row:
                wanted = row(case)
                if not any(isinstance(value, arb) for value in wanted):
                    return fmpq(law.weights.get(wanted, 0), law.total)
            values = [measured(_extended(case, variables, values)) for values in law]
            return _SUMMARIES[type(summary)](values, list(law.weights.values()))

        return formula


def _mean(values: list[Any], weights: list[int]) -> Any:
    return sum(map(operator.mul, values, weights)) * fmpq(1, sum(weights))


_SUMMARIES: dict[type, Callable[[list[Any], list[int]], Any]] = {
    E: _mean,
    Pr: _mean,
    Var: lambda xs, weights: _mean([x * x for x in xs], weights) - _mean(xs, weights) ** 2,
    Least: lambda xs, weights: min(map(fmpq, xs)),
    Greatest: lambda xs, weights: max(map(fmpq, xs)),
}


def _variables(expression: Basic) -> dict[str, Application]:
    """The random variables, under the labels that hold their values in a case."""
    return {str(variable): variable for variable in random_variables(expression)}


def _extended(case: Case, labels: Iterable[str], values: Iterable[Any]) -> Case:
    return {**case, **dict(zip(labels, values, strict=True))}


def _cell(event: Basic) -> dict[Basic, Basic]:
    """The value of each variable, if the event just fixes them: then it is one entry of the law."""
    cell: dict[Basic, Basic] = {}
    for part in sympy.And.make_args(event):
        if not isinstance(part, sympy.Eq) or list(random_variables(part)) != [part.lhs]:
            return {}
        if cell.setdefault(part.lhs, part.rhs) != part.rhs:
            return {}
    return cell
