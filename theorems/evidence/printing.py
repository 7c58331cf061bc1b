"""Statements and values as people read them."""

import re
from collections.abc import Mapping
from itertools import permutations
from typing import Any

from flint import arb, fmpq, fmpz
from sympy import Basic, Eq, Expr, Ge, Gt, Le, Lt, Ne, Symbol, default_sort_key
from sympy.core.relational import Relational
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from theorems.evidence.language import Summary

SIGNS: dict[type, str] = {Eq: "=", Ne: "!=", Lt: "<", Le: "<=", Gt: ">", Ge: ">="}
_AROUND_ONE_LINE = re.compile(
    r"\\left([(\[](?:(?!\\(?:left|right|frac|sum|prod|binom|atop)).)*)\\right([)\]])"
)


class _Text(StrPrinter):
    def _print_Relational(self, expr: Relational) -> str:
        sign = SIGNS[type(expr)]
        return f"{self._print(expr.lhs)} {sign} {self._print(expr.rhs)}"

    def _print_And(self, expr: Basic) -> str:
        return self._joined(expr, " and ")

    def _print_Or(self, expr: Basic) -> str:
        return self._joined(expr, " or ")

    def _print_Implies(self, expr: Basic) -> str:
        return self._joined(expr, " implies ")

    def _joined(self, expr: Basic, word: str) -> str:
        return str(self.stringify(expr.args, word, PRECEDENCE["And"]))

    def _print_Summary(self, expr: Summary) -> str:
        return f"{type(expr).__name__}[{self._print(expr.args[0])}]"

    def _print_harmonic(self, expr: Expr) -> str:
        return f"H({self.stringify(expr.args, ', ')})"

    def _print_Limit(self, expr: Expr) -> str:
        value, variable, end = map(self._print, expr.args[:3])
        return f"lim[{variable} -> {end}] {f'({value})' if expr.args[0].is_Add else value}"

    def _print_log(self, expr: Expr) -> str:
        return f"ln({self._print(expr.args[0])})"


class _Latex(LatexPrinter):
    def _print_Summary(self, expr: Summary) -> str:
        return rf"\mathrm{{{type(expr).__name__}}}\left[{self._print(expr.args[0])}\right]"

    def _hprint_Function(self, func: str) -> str:
        # GitHub refuses to typeset \operatorname.
        return str(super()._hprint_Function(func)).replace(r"\operatorname", r"\mathrm")

    def _print_Symbol(self, expr: Symbol, style: str = "plain") -> str:
        printed = str(super()._print_Symbol(expr, style))
        return rf"\mathit{{{printed}}}" if printed.isalpha() and len(printed) > 1 else printed

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        """n - k, not -k + n."""
        terms: list[Expr] = list(super()._as_ordered_terms(expr, order))
        first = min(terms, key=lambda term: term.could_extract_minus_sign())
        terms.remove(first)
        return [first, *terms]

    def _print_And(self, e: Basic) -> str:
        """The two bounds on one value are joined: 0 <= k <= n."""
        clauses: dict[Any, str] = {
            part: self._add_parens(self._print(part)) if part.is_Boolean else self._print(part)
            for part in sorted(e.args, key=default_sort_key)
        }
        bounds = [part for part in clauses if isinstance(part, Lt | Le | Gt | Ge)]
        for below, above in permutations(bounds, 2):
            if below.gts == above.lts and not below.gts.is_number and {below, above} <= {*clauses}:
                low, middle, high = map(self._print, (below.lts, below.gts, above.gts))
                first, second = ("<" if isinstance(x, Lt | Gt) else r"\leq" for x in (below, above))
                del clauses[below], clauses[above]
                clauses[below, above] = f"{low} {first} {middle} {second} {high}"
        return r" \text{ and } ".join(clauses.values())

    def _print_stirling(self, expr: Expr, exp: str | None = None) -> str:
        row, column = map(self._print, expr.args)
        return rf"\left[{{{row} \atop {column}}}\right]" + (f"^{{{exp}}}" if exp else "")

    def _print_harmonic(self, expr: Expr, exp: str | None = None) -> str:
        index, *order = (self._print(argument) for argument in expr.args)
        number = f"H_{{{index}}}" + (f"^{{({order[0]})}}" if order else "")
        return rf"\left({number}\right)^{{{exp}}}" if exp else number


def text(expression: Basic) -> str:
    return str(_Text().doprint(expression)).replace("**", "^")


def latex(expression: Basic) -> str:
    formula = str(_Latex({"ln_notation": True, "mul_symbol": r"\,"}).doprint(expression))
    # A stretched bracket is set with space around it, so keep those only around something tall.
    while (tighter := _AROUND_ONE_LINE.sub(r"\1\2", formula)) != formula:
        formula = tighter
    return formula


def spelled(value: object) -> str:
    """A value in full. A sequence needs no quotes in a shell: `3,1,2`."""
    if isinstance(value, arb):
        return value.str(20, radius=False)
    if type(value) is int:
        return str(fmpz(value))
    if isinstance(value, tuple | list):
        return ",".join(f"({spelled(x)})" if isinstance(x, tuple) else spelled(x) for x in value)
    return str(value)


def brief(value: object) -> str:
    """A value for a message: a long number becomes a decimal."""
    if isinstance(value, int | fmpq) and fmpq(value).height_bits() > 64:
        value = arb(value)
    if isinstance(value, arb):
        return f"about {value.str(10, radius=False)}"
    return f"({spelled(value)})" if isinstance(value, tuple | list) else spelled(value)


def assigned(case: Mapping[str, object]) -> dict[str, str]:
    return {name: spelled(value) for name, value in case.items()}


def place(spellings: Mapping[str, str]) -> str:
    """A case as it is typed on a command line: `n=3 order=2,1,3`."""
    return " ".join(f"{name}={value or '()'}" for name, value in spellings.items())
