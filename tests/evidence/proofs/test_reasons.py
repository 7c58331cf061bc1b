"""What a rule is called, and what it says when it gives up."""

import re
from fractions import Fraction

import pytest
from sympy import Abs, Eq, Limit, Ne, Product, Sum, floor, log, oo, sin, sqrt, true

from theorems.claims.finite_spaces import Y, urn
from theorems.claims.symbols import a, k, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import E, Pr, Term
from theorems.evidence.proofs import (
    Algebra,
    Cases,
    Chain,
    Differences,
    Induction,
    Ladder,
    Limits,
    Logarithms,
    Monotone,
    Pointwise,
    Telescoping,
    Termwise,
)
from theorems.evidence.proofs.context import Context, Known

f, y = Term("f", "unknown to a proof", Fraction), Y(urn)
TOTAL = Sum(k, (k, 1, n))


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        (Pointwise(Logarithms()), "comparison in every outcome and logarithms"),
        (Induction(n - k, Termwise()), "induction on -k + n and a bound on each term"),
        (Cases(x > 0, Limits()), "leading terms, for x > 0 and otherwise"),
        (
            Chain(Algebra(), x**2, Ladder(x, at=0), a, Telescoping(k, 1)),
            "algebra to x^2, then derivatives in x, from 0 to a, then telescoping",
        ),
    ],
)
def test_a_rule_reads_as_a_phrase(rule, name):
    assert str(rule) == name


def tends(sequence):
    return Eq(Limit(sequence, n, oo), 0)


@pytest.mark.parametrize(
    ("rule", "goal", "reason"),
    [
        (Algebra(), x > n, "no proof of the step x > n for n >= 0 and x >= 0"),
        (Algebra(), sin(x) > n, "no rule knows where sin(x) is defined"),
        (Algebra(), sum(map(f, range(65))) > 0, "no rule can handle f("),
        (Chain(Algebra()), Ne(x, n), "x != n is not an equation or inequality"),
        (Logarithms(), Ne(x, n), "x != n is not an equation or inequality"),
        (Pointwise(), Ne(x, n), "x != n does not compare means directly"),
        (Pointwise(), E(y) ** 2 > 1, "E[Y(urn)]^2 > 1 is not linear in its means"),
        (Pointwise(), Pr((y > 0) & (y < 1)) <= 1, "no rule can open Pr[Y(urn) > 0 and"),
        (Termwise(), x > n, "x > n does not bound a sum or product from above"),
        (Induction(n), x > n, "x > n does not give the value of one quantity"),
        (Induction(n), Eq(f(n), 0), "1/(n - 9) > -5 is not defined throughout"),
        (Differences(n, at=0), x > n, "x > n is not an equation"),
        (Differences(n, at=0), Eq(TOTAL**3, 1), ")^3 = 1 is not linear in one sum or product"),
        (Differences(n, at=0), Eq(TOTAL, Sum(k**2, (k, 1, n))), "is not linear in one sum"),
        (Telescoping(k, 1), Eq(Product(k, (k, 1, n)), 1), "Product(k, (k, 1, n)) is not a sum"),
        (Ladder(x, at=0), Eq(x, n), "x = n is not an inequality"),
        (Ladder(x, at=0), floor(x) <= x**2, "x^2 - floor(x) cannot be differentiated in x"),
        (Monotone(n, at=oo), n <= 5000, "5000 - n is negative for large n"),
        (Limits(), Eq(x, n), "x = n does not state a limit at infinity"),
        (Limits(), Eq(Limit(x, x, 1), 1), "does not state a limit at infinity"),
        (Limits(), Limit(1 / n, n, oo) > 0, "does not state a limit at infinity"),
        (Limits(Ne(n, x)), tends(1 / n), "n != x is not an inequality"),
        (Limits(n < x), tends(1 / n), "n < x is not shown for all large n"),
        (Limits(), tends(1 / (x + 1 / n)), "a limit needs x to be nonzero"),
        (Limits(), tends(n**x + n**a), "no term of an expansion is seen to outgrow the others"),
        (Limits(), tends(x * n), "no rule finds how n*x grows"),
        (Limits(), tends(Abs(n - 5) / n), "no rule finds how Abs(n - 5) grows"),
        (Limits(), tends(2**n - 3**n), "no rule finds how 2^n - 3^n grows"),
        (Limits(), tends(x * 2**n), "no rule finds how 2^n*x grows"),
        (Limits(), tends(2 ** (a * n)), "no rule finds how 2^(a*n) grows"),
        (Limits(), tends(log(log(n))), "no rule finds how ln(n) grows"),
        (Limits(), tends(sqrt(x * n + 1)), "no rule finds how n*x + 1 grows"),
    ],
    ids=str,
)
def test_a_rule_says_why_it_gives_up(rule, goal, reason):
    known = (Known(Eq(f(n), f(n - 1)), 1 / (n - 9) > -5),) if isinstance(rule, Induction) else ()
    with pytest.raises(Undecided, match=re.escape(reason)):
        rule.prove(goal, Context((n >= 0, x >= 0), known))


def test_a_step_without_conditions_names_none():
    with pytest.raises(Undecided, match=r"^no proof of the step x > n$"):
        Context().assuming(true).require(x > n)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Induction(x), "needs an integer, not x"),
        (lambda: Ladder(x, at=x + 1), "depends on x"),
        (lambda: Monotone(x, at=0), "must be integers"),
        (lambda: Monotone(n, at=x), "must be integers"),
        (lambda: Differences(x, at=0), "must be integers"),
        (lambda: Differences(n, at=x), "must be integers"),
        (lambda: Differences(n, at=n - 1), "free of the first"),
    ],
)
def test_a_rule_that_makes_no_sense_cannot_be_made(make, reason):
    with pytest.raises(ValueError, match=reason):
        make()
