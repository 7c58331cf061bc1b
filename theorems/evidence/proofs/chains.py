"""Rules that join other rules into the proof of an inequality."""

from itertools import pairwise
from typing import Any

import sympy
from sympy import Eq, Ge, Gt, Le, Lt, Not

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.printing import text
from theorems.evidence.proofs.algebra import Algebra, Reduction
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.relations import COMPARISONS, above_zero, sides, stated
from theorems.evidence.proofs.rule import Rule

_WEAK: dict[type, type] = {Eq: Eq, Le: Le, Lt: Le, Ge: Ge, Gt: Ge}


class Chain(Rule):
    """`Chain(rule, value, rule, ..., rule)` leads through the values from left to right.

    Every link has the goal's relation, but only the last need be strict.
    """

    def __init__(self, *steps: Any) -> None:
        self.rules: tuple[Rule, ...] = steps[0::2]
        self.values = [sympy.S(value) for value in steps[1::2]]
        if len(steps) % 2 == 0 or not all(isinstance(rule, Rule) for rule in self.rules):
            raise ValueError("a chain begins and ends with a rule, with a value between each two")

    def __str__(self) -> str:
        links = (f"{rule} to {text(x)}" for rule, x in zip(self.rules, self.values, strict=False))
        return ", then ".join([*links, str(self.rules[-1])])

    def prove(self, goal: Any, context: Context) -> None:
        if type(goal) not in _WEAK:
            raise Undecided(f"{text(goal)} is not an equation or inequality")
        relations = [*[_WEAK[type(goal)]] * len(self.values), type(goal)]
        links = pairwise([goal.lhs, *self.values, goal.rhs])
        for rule, relation, ends in zip(self.rules, relations, links, strict=True):
            rule.prove(stated(relation, *ends), context)


class Cases(Rule):
    """`then` proves the goal where the inequality `condition` is true, and where it is false."""

    def __init__(self, condition: Any, then: Rule | None = None) -> None:
        self.condition = condition
        self.then = then or Algebra()

    def __str__(self) -> str:
        return f"{self.then}, for {text(self.condition)} and otherwise"

    def prove(self, goal: Any, context: Context) -> None:
        for _, case in split(self.condition, context):
            self.then.prove(goal, case)


def split(relation: Any, context: Context) -> list[tuple[bool, Context]]:
    """Contexts that cover this one, each with the truth value that `relation` has throughout."""
    context.require_defined(*sides(relation))
    conditions = {True: relation, False: Not(relation)}
    for truth, condition in conditions.items():
        if context.shows(condition):
            return [(truth, context)]
    return [(truth, case) for truth, x in conditions.items() for case in context.cases(x)]


class Logarithms(Reduction):
    """Positive numbers compare as their logarithms do. `then` compares those."""

    name = "logarithms"

    def prove(self, goal: Any, context: Context) -> None:
        if not isinstance(goal, COMPARISONS):
            raise Undecided(f"{text(goal)} is not an equation or inequality")
        if 0 in goal.args:
            Algebra().prove(goal, context)
            return
        context.require_defined(*goal.args)
        logarithms = (logarithm(context.settled(side), context) for side in goal.args)
        self.then.prove(stated(goal.func, *logarithms), context)


def logarithm(value: Any, context: Context) -> Any:
    """The logarithm of a defined `value`, with a term for each factor. All must be positive."""
    match value:
        case sympy.exp(args=(exponent,)):
            return exponent
        case sympy.Mul(args=factors):
            return sympy.Add(*(logarithm(factor, context) for factor in factors))
        case sympy.Pow(args=(base, exponent)):
            return exponent * logarithm(base, context)
    context.require(above_zero(value, strict=True))
    return sympy.log(value)
