"""Each rule proves true inequalities, and none of their false neighbours."""

import pytest
from sympy import Abs, Eq, Le, Lt, Ne, Product, Rational, S, Sum, exp, log, true

from theorems.claims.finite_spaces import Y, chance, ps, urn
from theorems.claims.symbols import a, c, i, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import E, Greatest, Least, Pr, Var
from theorems.evidence.proofs import Algebra, Cases, Chain, Ladder, Logarithms, Pointwise, Termwise
from theorems.evidence.proofs.context import Context, Known

y = Y(urn)
TINY = Rational(1, 10**30)
NOT_NEGATIVE = Known(Least(y) >= 0, true)


def proves(rule, goal, given=true, *known):
    """The rule alone, with no search for a counterexample to cover for it."""
    try:
        rule.prove(goal, Context((), known).assuming(given))
    except Undecided:
        return False
    return True


def test_markov_needs_its_conditions_and_its_constant():
    markov = Pr(y >= x) <= E(y) / x
    assert proves(Pointwise(), markov, x > 0, NOT_NEGATIVE)
    assert not proves(Pointwise(), markov, x > 0)
    assert not proves(Pointwise(), markov, x >= 0, NOT_NEGATIVE)
    assert not proves(Pointwise(), markov, x > 0, Known(E(y) >= 0, true))
    assert not proves(Pointwise(), Pr(y >= x) < E(y) / x, x > 0, NOT_NEGATIVE)
    assert not proves(Pointwise(), Pr(y >= x) <= (1 - TINY) * E(y) / x, x > 0, NOT_NEGATIVE)


@pytest.mark.parametrize(
    "goal",
    [
        Pr(Abs(y - E(y)) >= x) <= Var(y) / x**2,
        Pr(y >= x) <= Pr(Abs(y) >= x),
        Eq(Pr(y >= x) + Pr(y < x), 1),
        Eq(E(2 * y + x), 2 * E(y) + x),
        E(y) <= E(Abs(y)),
        E(y + E(Abs(y))) < E(y + E(Abs(y)) + x),
    ],
    ids=str,
)
def test_pointwise_proves(goal):
    assert proves(Pointwise(), goal, x > 0)


@pytest.mark.parametrize(
    "goal",
    [
        # Each of these four is true of a constant, so only the demand for linearity stops it.
        Eq(E(y**2), E(y) ** 2),
        Eq(E(exp(y)), exp(E(y))),
        Eq(E(Abs(y)), Abs(E(y))),
        Eq(Pr(y >= x) * Pr(y < x), 0),
        Eq(Var(y), 0),
        Ne(2 * Pr(y >= x), 1),
        Eq(E(y * E(y)), E(y**2)),
        Eq(Pr(y > E(y)), 0),
        Eq(E(y), Greatest(y)),
        Eq(E(y), E(Y(ps))),
        Pr(y >= x) <= Pr(y > x),
        Pr(Abs(y) >= x) <= Pr(y >= x),
        Pr(Abs(y) >= x) <= Var(y) / x**2,
        Le(0, E(1 / y**2), evaluate=False),
        Eq(E(1 / y + 1) - E(1 / y), 1),
    ],
    ids=str,
)
def test_pointwise_rejects(goal):
    assert not proves(Pointwise(), goal, x > 0)


def test_a_summary_inside_a_mean_is_one_number_in_all_outcomes():
    assert proves(Pointwise(), E(y * Least(y)) >= 0, true, NOT_NEGATIVE)


def test_means_that_are_undefined_do_not_cancel():
    assert not proves(Pointwise(), Eq(E(1 / y) - E(1 / Abs(y)), 0), true, NOT_NEGATIVE)


def test_a_chain_needs_every_link():
    given = (x > 0) & (x <= 1)
    assert proves(Chain(Algebra(), x**2, Algebra()), x**3 <= x, given)
    assert proves(Chain(Algebra(), x**3, Algebra(), x**2, Algebra()), x**4 <= x, given)
    assert not proves(Chain(Algebra(), x**4, Algebra()), x**3 <= x, given)
    assert not proves(Chain(Algebra(), x, Algebra()), x**3 <= x**2, given)
    assert not proves(Chain(Algebra(), x**2, Algebra()), x**3 < x, given)
    assert not proves(Chain(Algebra(), x**2, Algebra()), x**3 >= x, given)
    assert not proves(Chain(Algebra(), x**2, Algebra()), Eq(x**3, x), given)


def test_a_chain_cannot_pass_through_a_pole():
    assert not proves(Chain(Algebra(), 1 / x**2, Algebra()), -(x**2) <= 2 / x**2, x >= 0)


@pytest.mark.parametrize("steps", [(), (Algebra(), x), (x,), (Algebra(), x, x)])
def test_a_chain_alternates_rules_and_values(steps):
    with pytest.raises(ValueError, match="begins and ends"):
        Chain(*steps)


def test_cases_cover_both_sides():
    rule = Cases(x >= 0, Ladder(x, at=0))
    assert proves(rule, exp(x) >= 1 + x)
    assert proves(rule, exp(x) >= 1 + x + x**2 / 2, x >= 0)
    assert not proves(rule, exp(x) >= 1 + x + x**2 / 2)
    assert not proves(rule, exp(x) <= 1 + x + x**2 / 2)
    assert not proves(Cases(x > 0), Lt(0, x**2, evaluate=False))


def test_logarithms_keep_the_direction_and_the_constant():
    assert proves(Logarithms(), n ** -log(n) <= exp(c**2 / 4) / n**c, n >= 1)
    assert not proves(Logarithms(), n ** -log(n) >= exp(c**2 / 4) / n**c, n >= 1)
    assert not proves(Logarithms(), n ** -log(n) <= (1 - TINY) * exp(c**2 / 4) / n**c, n >= 1)


def test_logarithms_need_positive_factors():
    assert proves(Logarithms(), a * exp(x) <= a * exp(2 * x), (a > 0) & (x > 0))
    assert not proves(Logarithms(), a * exp(x) <= a * exp(2 * x), x > 0)
    assert not proves(Logarithms(), -exp(x) <= -exp(2 * x), x > 0)


def test_a_sum_is_bounded_by_its_number_of_terms():
    total = Sum(1 / (n + i), (i, 0, n))
    assert proves(Termwise(), total <= (n + 1) / n, n >= 1)
    assert not proves(Termwise(), total <= S.One, n >= 1)
    assert not proves(Termwise(), total >= (n + 1) / n, n >= 1)
    assert not proves(Termwise(), Sum(-i, (i, 1, n)) <= -n - 1, n >= 0)
    assert not proves(Termwise(), Sum(-i, (i, 1, n)) <= -1, n >= 0)


def test_sums_are_compared_only_over_one_range():
    assert proves(Termwise(), Sum(i, (i, 1, n)) <= Sum(i**2, (i, 1, n)), n >= 0)
    assert not proves(Termwise(), Sum(i, (i, 1, n)) <= Sum(i**2, (i, 1, n - 1)), n >= 1)
    assert not proves(Termwise(), Sum(i, (i, 1, n)) <= Sum(i**2, (i, 1, n)), true)


def test_a_premise_about_the_terms_must_cover_the_range():
    total, bounded = Sum(chance(i, ps), (i, 1, n)), chance(i, ps) <= 1
    assert proves(Termwise(), total <= n, n >= 1, Known(bounded, i >= 1))
    assert not proves(Termwise(), total <= n, n >= 1, Known(bounded, i >= 2))


def test_a_product_needs_factors_that_are_not_negative():
    goal = Product(1 + x / i, (i, 1, n)) <= exp(x * Sum(1 / i, (i, 1, n)))
    assert proves(Termwise(), goal, (n >= 1) & (x >= -1))
    assert not proves(Termwise(), goal, n >= 1)
    assert proves(Termwise(), Product(1 + 1 / i, (i, 1, n)) <= 2**n, n >= 1)


def test_logarithms_leave_a_comparison_with_zero_to_algebra():
    assert proves(Logarithms(), a * exp(x) >= 0, a >= 0)
    assert not proves(Logarithms(), a * exp(x) > 0, a >= 0)


def test_an_absolute_value_inside_a_mean_has_no_one_sign():
    assert not proves(Algebra(), Eq((E(Abs(y)) - E(y)) * (E(Abs(y)) - E(-y)), 0))
