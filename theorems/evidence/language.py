"""The words that statements add to sympy.

A `Term` is a function that a statement can apply and that Python computes, such as the depth of a
leaf. One that belongs to an `Experiment` is a random variable: its first arguments set up the
experiment, and it must stand inside `E`, `Var`, `Pr`, `Least` or `Greatest`. So the statement
`Eq(E(D(n, 0)), H(n))` can be printed, proved, and run against the code, all from one object.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import sympy
from sympy import Basic, Expr

from theorems.evidence.absorption import Absorption
from theorems.explore import Law

Code = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Experiment:
    """A random process, run as `run(*uses, *arguments, rng)`.

    `uses` names the algorithms under check, so that a mistake can be run in their place. The exact
    law comes from exploring every draw of `run`, unless `law(*uses, *arguments)` enumerates it.
    A loop with no bound, which returns its number of steps, gives `chain(*uses, *arguments)`
    instead. That number is its only variable, and a fact must tie the chain to the loop.
    """

    meaning: str
    run: Code
    law: Callable[..., Law[Any]] | None = None
    uses: tuple[Code, ...] = ()
    arity: int = 1
    chain: Callable[..., Absorption] | None = None

    def variable(self, name: str, meaning: str, compute: Code, uses: tuple[Code, ...] = ()) -> Term:
        """The random variable `compute(*uses, outcome, *further arguments)`."""
        return Term(name, meaning, compute, uses, self)


@dataclass(frozen=True, eq=False)
class Term:
    """A function for statements to apply, computed as `compute(*uses, *arguments)`."""

    name: str
    meaning: str
    compute: Code
    uses: tuple[Code, ...] = ()
    experiment: Experiment | None = None

    def __call__(self, *arguments: Basic | int) -> Expr:
        application: Expr = self._function(*arguments)
        return application

    @cached_property
    def _function(self) -> type[Application]:
        return type(self.name, (Application,), {"term": self})


class Application(sympy.Function):
    """A term applied to arguments."""

    term: ClassVar[Term]

    @classmethod
    def _should_evalf(cls, arg: Basic) -> int:
        return -1

    # sympy's printers would otherwise take a term called `level` or `list` for one of their own.
    def _sympystr(self, printer: Any) -> str:
        return f"{self.term.name}({', '.join(map(printer._print, self.args))})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        name = self.term.name.replace("_", "-")
        name = name if len(name) == 1 else rf"\text{{{name}}}"
        power = f"^{{{exp}}}" if exp else ""
        return rf"{name}\left({', '.join(map(printer._print, self.args))}\right){power}"


class Summary(Expr):
    """A number that depends on the whole law of the random variables inside it."""

    is_commutative = True
    is_real = True


class E(Summary):
    """The expected value."""


class Var(Summary):
    """The variance."""


class Pr(Summary):
    """The probability of an event."""


class Least(Summary):
    """The least value that has positive probability."""


class Greatest(Summary):
    """The greatest value that has positive probability."""


class stirling(sympy.Function):
    """Unsigned Stirling numbers of the first kind, for n >= 0: zero unless 0 <= k <= n."""

    nargs = (2,)
    is_real = True


class lg(sympy.Function):
    """The logarithm to base 2, exact at powers of two, where a quotient of logarithms is not."""

    nargs = (1,)

    def _eval_rewrite_as_log(self, argument: Expr, **hints: object) -> Expr:
        quotient: Expr = sympy.log(argument) / sympy.log(2)
        return quotient


H = sympy.harmonic


def parts(series: Any) -> tuple[Any, sympy.Symbol, Any, Any]:
    """The body, index, first and last value of a sum or product, taken from the outside."""
    *inner, (index, first, last) = series.limits
    return series.func(series.function, *inner) if inner else series.function, index, first, last


def terms(expression: Basic) -> list[Term]:
    """The terms that `expression` applies, by name."""
    found = {application.term for application in expression.atoms(Application)}
    return sorted(found, key=lambda term: term.name)


def random_variables(expression: Basic) -> Iterator[Application]:
    """The random variables in `expression` that no summary inside it has averaged away."""
    if isinstance(expression, Application) and expression.term.experiment:
        yield expression
    elif not isinstance(expression, Summary):
        for argument in expression.args:
            yield from random_variables(argument)


def algorithms(expression: Basic) -> set[Code]:
    """The code that evaluating `expression` runs, and that a mistake may replace."""
    found: set[Code] = set()
    for term in terms(expression):
        found.update([term.compute], term.uses, term.experiment.uses if term.experiment else ())
    return found
