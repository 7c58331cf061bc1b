"""What must be true for an expression to have a value: the same as the evaluator demands."""

from typing import Any

import sympy
from sympy import Basic, Ge, Gt, Ne, Or

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import lg, parts, stirling
from theorems.evidence.printing import text
from theorems.evidence.proofs.relations import stated

_TOTAL = (
    *(sympy.Symbol, sympy.Rational, sympy.NumberSymbol, sympy.Add, sympy.Mul, sympy.exp),
    *(sympy.floor, sympy.ceiling, sympy.Abs, sympy.Max, sympy.Min, sympy.KroneckerDelta),
)


def needs(node: Any) -> Basic:
    """The condition under which `node` is a real number, given that its arguments are."""
    match node:
        case sympy.Pow(args=(base, exponent)) if exponent.is_integer:
            return Or(stated(Ne, base), exponent >= 0)
        case sympy.Pow(args=(base, exponent)):
            return stated(Ge if exponent.is_Rational and exponent > 0 else Gt, base)
        case sympy.log(args=(argument,)) | lg(args=(argument,)):
            return stated(Gt, argument)
        case sympy.harmonic(args=(_, order)) if not (order.is_Integer and order > 0):
            pass
        case sympy.harmonic() | sympy.factorial() | sympy.binomial() | stirling():
            if all(argument.is_integer for argument in node.args):
                return stated(Ge, node.args[0])
        case sympy.Sum() | sympy.Product():
            _, index, first, last = parts(node)
            if index.is_integer and first.is_integer and last.is_integer:
                return stated(Ge, last - first + 1)
        case _ if isinstance(node, _TOTAL):
            return sympy.true
    raise Undecided(f"no rule knows where {text(node)} is defined")
