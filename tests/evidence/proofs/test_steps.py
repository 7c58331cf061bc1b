"""The steps under every rule, each beside its nearest false neighbour.

A rule gives up early on what is false at a small point, which would hide an unsound step from these
tests. So here it is kept from looking.
"""

from fractions import Fraction
from itertools import islice

import pytest
from flint import arb
from sympy import (
    Abs,
    E,
    Eq,
    EulerGamma,
    Ge,
    Gt,
    Implies,
    KroneckerDelta,
    Max,
    Min,
    Ne,
    Product,
    Rational,
    Sum,
    binomial,
    ceiling,
    exp,
    factorial,
    floor,
    log,
    oo,
    pi,
    sin,
    sqrt,
    true,
)

from theorems.claims.symbols import a, i, k, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.evaluate import Evaluator
from theorems.evidence.language import H, Pr, Term, lg, stirling
from theorems.evidence.proofs import (
    Algebra,
    Differences,
    Induction,
    Ladder,
    Monotone,
    Telescoping,
    limits,
)
from theorems.evidence.proofs.context import Context, Known
from theorems.evidence.proofs.points import Samples, points
from theorems.evidence.proofs.series import outermost_series

HALF = Rational(1, 2)
TINY = Rational(1, 10**30)
f = Term("f", "unknown to a proof", Fraction)


@pytest.fixture(autouse=True)
def _no_second_opinion(monkeypatch):
    monkeypatch.setattr(Context, "refuse_if_false", lambda *_: None)
    monkeypatch.setattr(Samples, "negative", lambda *_: False)
    monkeypatch.setattr(limits, "require_approach", lambda *_: None)


def where(given, *known):
    return Context((), known).assuming(given)


def upto(term):
    return Sum(term, (k, 1, n))


def taylor(degree):
    return sum(x**power / factorial(power) for power in range(degree + 1))


def proves(goal, given, rule=None, *known):
    try:
        (rule or Algebra()).prove(goal, where(given, *known))
    except Undecided:
        return False
    return True


@pytest.mark.parametrize(
    ("value", "enough", "too_little"),
    [
        (1 / x, x < 0, x <= 0),
        (x**n, n >= 0, n >= -1),
        (sqrt(x), x >= 0, x >= -TINY),
        (1 / sqrt(x), x > 0, x >= 0),
        (x**a, x > 0, x >= 0),
        (log(x), x > 0, x >= 0),
        (lg(x), x > 0, x >= 0),
        (H(n, 2), n >= 0, n >= -1),
        (factorial(n), n >= 0, n >= -1),
        (binomial(n, k), n >= 0, k >= 0),
        (stirling(n, k), n >= 0, k >= 0),
        (Sum(k, (k, 3, n)), n >= 2, n >= 1),
        (Sum(i, (i, -binomial(n, k), 0)), n >= 0, n >= -1),
        (Sum(1 / k, (k, n, 5)), (n >= 1) & (n <= 6), (n >= 0) & (n <= 6)),
        (Product(1 / (k - 5), (k, 1, n)), (n >= 0) & (n <= 4), (n >= 0) & (n <= 5)),
    ],
    ids=str,
)
def test_a_value_is_defined_up_to_its_edge(value, enough, too_little):
    assert where(enough).defines(value)
    assert not where(too_little).defines(value)


@pytest.mark.parametrize(
    "value", [H(x), H(n, x), H(n, k), binomial(n, x), Sum(k, (k, 0, x)), sin(x), oo], ids=str
)
def test_what_the_evaluator_cannot_compute_is_not_defined(value):
    assert not where((n >= 1) & (x >= 1)).defines(value)


# Each value reaches 0 somewhere, and is never less.
TIGHT = [
    (exp(x) - 1 - x, true),
    (1 - exp(x) * (1 - x), true),
    (x - 1 - log(x), x > 0),
    (log(x) - 1 + 1 / x, x > 0),
    (x - floor(x), true),
    (ceiling(x) - x, true),
    (factorial(n) - 1, n >= 0),
    (H(n), n >= 0),
    (H(n) - 1, n >= 1),
    (binomial(n, k), n >= 0),
    (stirling(n, k), n >= 0),
    (1 - KroneckerDelta(n, k), true),
    (KroneckerDelta(n, k), true),
    (x**n, (x >= 0) & (n >= 0)),
    (Pr(f(n) > 0), true),
    (1 - Pr(f(n) > 0), true),
    (sqrt((x + 1) ** 2 - (x - 1) ** 2), x >= 0),
    (a / x, Ne(x, 0) & (a * x >= 0)),
    (a / (x - 1) ** 2, (x < 1) & (a >= 0)),
    (Abs(x) + x, true),
    (Max(x, a) - a, true),
    (a - Min(x, a), true),
    (n - 3, n > 2),
    (2 * n - 2, 2 * n > 1),
    ((x - a) ** 2, true),
    (x * a, (x <= 0) & (a < 0)),
    (-(x**3), x <= 0),
    (x / (a - 1), (x <= 0) & (a < 1)),
    (a - x + 1, (x <= 2) & (a >= 1)),
    (x - 1, (a * x <= a) & (a < 0)),
    (sqrt(x) - x, (x >= 0) & (x <= 1)),
    (x + 1 - 2 * sqrt(x), x >= 0),
    (sqrt(x + a) - x, (x >= 0) & (x <= 1) & (a >= 0)),
    (3 * x - 2 - x**3 + 4 * (x - 1) ** 2, (x >= -1) & (x <= 2)),
    (1 - x**2 * a - x**4 * (1 - a), (x >= 0) & (x <= 1) & (a >= 0) & (a <= 1)),
    (x - a, Eq(x**2, a**2) & (x >= 0) & (a <= x)),
]


@pytest.mark.parametrize(("value", "given"), TIGHT, ids=str)
def test_a_tight_inequality_is_shown_and_nothing_stronger(value, given):
    assert proves(Ge(value, 0, evaluate=False), given)
    assert not proves(Gt(value, 0, evaluate=False), given)
    assert not proves(Ge(value, TINY, evaluate=False), given)
    assert not proves(Ne(value, 0, evaluate=False), given)


@pytest.mark.parametrize(
    ("goal", "enough", "too_little"),
    [
        (x > 0, x >= TINY, x >= 0),
        (x >= 1, x > 1, x > 0),
        (Ne(x, 0), x < 0, x <= 0),
        (Eq(x, 0), (x >= 0) & (x <= 0), x >= 0),
        (Eq(n, k + 1), Eq(n - 1, k), Eq(n + 1, k)),
        ((x > 0) | (a > 0), x + a > 0, x + a >= 0),
        ((x > 0) & (a > 0), (x > 0) & (a > x), x > 0),
        (x < 0, (n > 2) & (n < 3), (a > 2) & (a < 3)),
        (x**2 - 2 > 0, x >= Rational(3, 2), x >= Rational(7, 5)),
        (x**2 - 2 > 0, x <= -Rational(3, 2), x <= -Rational(7, 5)),
        (x**4 - 3 * x + 1 < 0, (x >= HALF) & (x <= 1), (x >= 0) & (x <= 1)),
        (x**4 - 3 * x + 1 < 0, (x >= HALF) & (x <= 1), (x >= 2) & (x <= 3)),
        (x**2 - 2 > 0, 2 * x >= 3, 3 * x >= 4),
        (x**2 - 2 > 0, 2 * x <= -3, 3 * x <= -4),
        (x**2 <= 2, Eq(x**2, 2), x**2 >= 2),
        (x > pi, x >= Rational(22, 7), x >= Rational(157, 50)),
        (floor(x) > a - 1, x >= a, x >= a - TINY),
        (ceiling(x) < a + 1, x <= a, x <= a + TINY),
        (x**n > 0, (x > 0) & (n >= 0), (x >= 0) & (n >= 0)),
        (x**n >= 0, (x >= 0) & (n >= 0), n >= 0),
        (Eq(Abs(x), -x), x <= 0, x <= 1),
        (Eq(Min(x, a), a), x >= a, x <= a),
        (Eq(binomial(n, k), 0), (n >= 0) & (k > n), (n >= 0) & (k >= n)),
        (Eq(stirling(n, k), 0), (n >= 0) & (k < 0), (n >= 0) & (k <= 0)),
        (Eq(stirling(n, 0), 0), n >= 1, n >= 0),
        (Eq(KroneckerDelta(n, k) * (n - x), 0), Eq(x, k), Eq(x, k + 1)),
        ((1 - KroneckerDelta(n, k)) * (n - k) >= 0, n >= k, true),
        ((1 - KroneckerDelta(n, k)) * (n - k) <= 0, n <= k, true),
        (Implies(x > 0, x > 1), Implies(x > 0, x > 1), true),
        (Eq(exp(a), exp(1 - x)), Eq(a + x, 1), a + x >= 1),
        (Eq(exp(a), exp(1 - x)), Eq(1 - a, x), 1 - a >= x),
    ],
    ids=str,
)
def test_a_goal_needs_all_of_its_condition(goal, enough, too_little):
    assert proves(goal, enough)
    assert not proves(goal, too_little)


@pytest.mark.parametrize(
    ("value", "given"),
    [
        (H(n + 2, 2) + H(n - 1) + factorial(n - 2) + factorial(n + 1), n >= 2),
        (H(n + 1) + factorial(n + 1), n >= -1),
        (binomial(n, 3) + binomial(n + 1, k) + stirling(n + 1, k), n >= 0),
        (binomial(n + 1, k), (k >= 0) & (k <= n)),
        (binomial(n, k) + stirling(n, k), (k >= 0) & (n >= 1)),
        (stirling(n, k) + stirling(0, k) + stirling(1, k) + stirling(n, 0), n >= 0),
        (x ** Rational(5, 2) + x**-HALF + sqrt(1 / x) + x ** Rational(2, 3), x > 0),
        (x ** (n + 2) + x**n, n >= 0),
        (exp(2 * x / 3 - 1) + exp(67 * x / 50) + 8 ** (n / 2) + 2 ** (n / 3), x <= 2),
        (exp(x / (a + 1) + 1), (a >= 0) & (x <= 2)),
        (log(12 * x**2 / (5 * (1 - x) ** 3)) + lg(-x), x < 0),
        (log(x**2) + log(2 * exp(x)) + log(3 * sqrt(x**2 + 1)), x < 0),
        (log(x**2), x**2 > 0),
        (Abs(x - 2) + Max(x, 1, a) + Min(x, 2), x <= 1),
    ],
    ids=str,
)
def test_a_normal_form_has_the_same_value(value, given):
    context, evaluator = where(given), Evaluator()
    tidy = context.tidied(value)
    cases = list(islice(points(context.conditions, value), 12))
    assert len(cases) >= 2
    for case in cases:
        exact = evaluator.value(value, case)
        assert abs(arb(exact - evaluator.value(tidy, case))) < 1e-9 * (1 + abs(arb(exact)))


@pytest.mark.parametrize(
    ("left", "right", "given"),
    [
        ((exp(x) + 1) * (exp(x) - 1), exp(2 * x) - 1, true),
        (exp(x + 1), E * exp(x), true),
        (x ** (a + HALF), sqrt(x) * x**a, x > 0),
        (x**n, x * x ** (n - 1), n >= 1),
        ((sqrt(x) + 1) ** 4, x**2 + 6 * x + 1 + 4 * (x + 1) * sqrt(x), x >= 0),
        (lg(8 * x), 3 + lg(x), x > 0),
        (log(1 / (2 * x + 1)), -log(2 * x + 1), x > 0),
        (log(x**2), 2 * log(-x), x < 0),
        (log(2 * exp(x)) + log(3 * E), log(6) + x + 1, true),
        (log(3 * sqrt(x)), log(3) + log(x) / 2, x > 0),
        (stirling(0, k), KroneckerDelta(k, 0), true),
        (stirling(n, k), (n - 1) * stirling(n - 1, k) + stirling(n - 1, k - 1), n >= 1),
        ((exp(Abs(x)) - exp(x)) * (exp(Abs(x)) - exp(-x)), 0, true),
        ((Max(x, a) - x) * (Max(x, a) - a), 0, true),
        ((Min(x, a) - x) * (Min(x, a) - a) * Abs(x), 0, true),
        # As far as neighbours are written through each other.
        (H(n + 32), H(n + 31) + 1 / (n + 32), n >= 0),
        (H(n - 32), H(n - 31) - 1 / (n - 31), n >= 32),
        (x ** (n + 32), x * x ** (n + 31), n >= 0),
        (32 * binomial(n, 32), (n - 31) * binomial(n, 31), n >= 0),
        (Sum(f(k), (k, 1, 32)), sum(map(f, range(1, 33))), true),
    ],
    ids=str,
)
def test_two_forms_of_one_value_cancel(left, right, given):
    assert proves(Eq(left, right, evaluate=False), given)
    assert not proves(Eq(left, right + TINY, evaluate=False), given)


@pytest.mark.parametrize(
    ("left", "right", "given", "rule"),
    [
        (Sum(f(k), (k, n, n + 1)), f(n) + f(n + 1), true, Algebra()),
        (Product(f(k), (k, n, n - 1)), 1, true, Algebra()),
        (Sum(f(k), (k, 0, n + 1)), f(0) + Sum(f(i), (i, 1, n)) + f(n + 1), n >= 0, Algebra()),
        (Product(f(k), (k, 0, n)), f(0) * Product(f(k), (k, 1, n)), n >= 0, Algebra()),
        (upto(1), n, n >= 0, Algebra()),
        (Sum(x, (k, 2, n)), x * (n - 1), n >= 1, Algebra()),
        (Sum(1 / (k + 2), (k, 1, n)), H(n + 2) - H(2), n >= 0, Algebra()),
        (Sum(1 / (k - n - 1), (k, 1, n)), -H(n), n >= 0, Algebra()),
        (Sum(1 / (k - 2), (k, 1, n)), H(1 - n) - 1, (n >= 0) & (n <= 1), Algebra()),
        (Sum(k, (k, 1, n)), 2 * n - 1, (n >= 1) & (n <= 2), Telescoping(k, 1)),
        (3 * Sum(2**k, (k, 1, n)), 6 * 2**n - 6, n >= 0, Differences(n, at=0)),
        (Product(1 + 1 / k, (k, 1, n)), n + 1, n >= 0, Differences(n, at=0)),
        (Sum(2**k, (k, 2, n)), 2 ** (n + 1) - 4, n >= 2, Telescoping(k, 1)),
    ],
    ids=str,
)
def test_a_series_has_one_value(left, right, given, rule):
    assert proves(Eq(left, right, evaluate=False), given, rule)
    for wrong in (right + TINY, right + TINY * n * (n + 1) * (n - 2), right + TINY * (n - 2)):
        assert not proves(Eq(left, wrong, evaluate=False), given, rule)


@pytest.mark.parametrize(
    ("goal", "given", "rule"),
    [
        (Eq(Sum(f(k), (k, 0, n)), f(0) + Product(f(k), (k, 1, n))), n >= 0, Algebra()),
        (Eq(Sum(f(k), (k, 0, n)), f(0) + Sum(f(k + 1), (k, 1, n))), n >= 0, Algebra()),
        (Eq(upto(x + k), x * upto(k)), n >= 0, Algebra()),
        (Eq(Sum(1 / (2 * k), (k, 1, n)), H(2 * n) - 1), n >= 1, Algebra()),
        (Eq(Sum(1 / (k + x), (k, 1, n)), H(n)), (n >= 1) & (x >= 0), Algebra()),
        (Eq(Sum(Abs(k), (k, -5, n)), 15 + n * (n + 1) / 2), n >= -2, Differences(n, at=0)),
        (Eq(Sum(k, (k, 1, n)) ** 2, 0), n >= 0, Differences(n, at=0)),
        (Sum(k, (k, 1, n)) > n * (n + 1) / 2, n >= 0, Differences(n, at=0)),
        (Eq(Product(2**k, (k, 2, n)), 2 ** (n + 1) - 4), n >= 2, Telescoping(k, 1)),
        (Eq(Sum(k + 5, (k, 1, n)), n + 5), (n >= 0) & (n <= 1), Telescoping(k, 0)),
        (
            Eq((upto(Max(k, 3 - k)) - upto(k)) * (upto(Max(k, 3 - k)) - upto(3 - k)), 0),
            n >= 0,
            Algebra(),
        ),
        # The step is wrong only from the last but one term to the last.
        (Eq(Sum(k, (k, 1, n)), 2 * n - 1), (n >= 1) & (n <= 3), Telescoping(k, 1)),
        (Eq(Sum(k, (k, 1, n)), n), (n >= 0) & (n <= 2), Differences(n, at=0)),
        (Eq(Sum(k, (k, 1, n)), 0), (n >= 0) & (n <= 1), Differences(n, at=0)),
    ],
    ids=str,
)
def test_a_false_equation_of_series_is_not_proved(goal, given, rule):
    assert not proves(goal, given, rule)


@pytest.mark.parametrize(
    ("true_goal", "false_goal", "given", "rule"),
    [
        (exp(x) >= 1 + x + x**2 / 2, exp(x) > 1 + x + x**2 / 2, x >= 0, Ladder(x, at=0)),
        (exp(x) < 1 + x + x**2 / 2, exp(x) >= 1 + x + x**2 / 2, x < 0, Ladder(x, at=0)),
        (log(x) >= 2 - 4 / (x + 1), log(x) >= 2 - 4 / (x + 1) + TINY, x >= 1, Ladder(x, at=1)),
        (log(1 + 1 / x) > 2 / (2 * x + 1), log(1 + 1 / x) > 1 / x, x > 0, Ladder(x, at=oo)),
        (exp(x) >= taylor(5), exp(x) > taylor(5), x >= 0, Ladder(x, at=0)),
        (lg(1 + x) >= 2 * x / (2 + x) / log(2), lg(1 + x) >= 2 * x, x >= 0, Ladder(x, at=0)),
        (
            factorial(n + 1) / factorial(n) + n**2 / 2 <= exp(n),
            factorial(n) < 1,
            n >= 0,
            Ladder(n, at=0),
        ),
        (H(n + 1) - H(n) < log(1 + 1 / n), H(n + 1) < H(n), n >= 1, Ladder(n, at=oo)),
        (n * (n - 1) > -1, n * (n - 1) > 0, n >= 1, Monotone(n, at=0)),
        (n * (3 - 2 * n) >= -2, n * (3 - 2 * n) >= 0, (n >= 1) & (n <= 2), Monotone(n, at=2)),
        (1 / x >= 0, 1 / x >= TINY, x > 0, Ladder(x, at=oo)),
        (1 / x >= 0, 1 / x >= x, x > 0, Ladder(x, at=oo)),
        (H(n) <= n, H(n) < n, n >= 1, Monotone(n, at=1)),
        (H(n) < n, H(n) < n - HALF, n >= 2, Monotone(n, at=2)),
        (H(n) <= (n + 1) / 2, H(n) <= (n + 2) / 3, n >= 1, Monotone(n, at=1)),
        (H(n) <= H(5), H(n) >= H(5), (n >= 0) & (n <= 5), Monotone(n, at=5)),
        (n**2 >= n, n**3 >= n, true, Monotone(n, at=0)),
        (H(n, 2) < pi**2 / 6, H(n, 2) < pi**2 / 6 - TINY, n >= 0, Monotone(n, at=oo)),
    ],
    ids=str,
)
def test_a_gap_needs_its_anchor_and_its_growth(true_goal, false_goal, given, rule):
    assert proves(true_goal, given, rule)
    assert not proves(false_goal, given, rule)


@pytest.mark.parametrize(
    ("goal", "given", "rule"),
    [
        (1 / (1 - x) >= 1, x >= 2, Ladder(x, at=0)),
        (1 / (1 - 2 * x) >= 1, x >= 1, Ladder(x, at=0)),
        (x >= 0, x <= -1, Ladder(x, at=0, over=-1)),
        (x > 0, x >= 0, Ladder(x, at=1, over=x)),
        ((x + 1) ** 2 > x**2 + 2 * x + 1, x > 0, Ladder(x, at=0)),
        (x > 0, Eq(x, 0), Ladder(x, at=0)),
        (Eq(x, 0), x >= 0, Ladder(x, at=0)),
        (floor(x) <= 0, x >= 0, Ladder(x, at=0)),
        (x - floor(x) >= 1 - exp(-x), x >= 0, Ladder(x, at=0)),
        (1 / (3 - n) >= 0, n >= 4, Monotone(n, at=0)),
        (n * (3 - 2 * n) >= 0, (n >= 0) & (n <= 2), Monotone(n, at=0)),
        (exp(x) >= 1 + x**2 / 2 + 1 / (1 + 1 / x), x > 0, Ladder(x, at=0)),
        (-(n**2) >= 0, (n >= -1) & (n <= 0), Monotone(n, at=0)),
        (Min(n, 0) > 0, n >= 1, Monotone(n, at=0)),
    ],
    ids=str,
)
def test_a_gap_does_not_grow_across_a_pole_or_a_jump_or_by_standing_still(goal, given, rule):
    assert not proves(goal, given, rule)


@pytest.mark.parametrize(
    ("sequence", "value"),
    [
        ((3 * n**2 + 1) / (1 - 2 * n**2), -Rational(3, 2)),
        (log(n) ** 5 - sqrt(n), -oo),
        (log(n) / sqrt(log(n)), oo),
        (sqrt(4 * n * log(n) + 1) / sqrt(n * log(n)), 2),
        (n * log(1 + 3 / n), 3),
        (log(5 * n**2 + n) - 2 * log(n), log(5)),
        (lg(n) / log(n), 1 / log(2)),
        (ceiling(n / 3) / n, Rational(1, 3)),
        (-(2**n) / n**9, -oo),
        (n**9 / 2**n + 1, 1),
        (3 * (1 + 2 / n) ** n, 3 * exp(2)),
        ((1 + 2 / n) ** n / log(n), 0),
        (binomial(2 * n, n) * sqrt(n) / 4**n, 1 / sqrt(pi)),
        (n * (H(2 * n) - H(n) - log(2)), -Rational(1, 4)),
        ((sqrt(n) + 1) ** 3 - n * sqrt(n) - 3 * n - 3 * sqrt(n), 1),
        (sqrt(log(n) + 1) * sqrt(log(n) + 2) / log(n), 1),
        ((factorial(n) / n**n) ** (1 / n), exp(-1)),
        # Each of these has a limit that the expansions are too coarse to find, or has none.
        (sqrt(n**2 + n) - n + 1, None),
        (n * (H(n, 2) - pi**2 / 6), None),
        (n**2 * log(1 + 1 / n) - n, None),
        (n * (factorial(n) * exp(n) / n**n / sqrt(2 * pi * n) - 1), None),
        (n * (H(2 * n, 2) - H(n, 2)) + 1, None),
        (3 * floor(n / 3) - 2 * floor(n / 2) + 1, None),
        (sqrt(n**2 + n) - sqrt(n**2 + 1) + 1, None),
        (n**2 * (2 * log(1 + 1 / n) - log(1 + 2 / n)) + 1, None),
        (n**2 * (2 * H(2 * n) - H(n) - log(4 * n) - EulerGamma), None),
        ((factorial(2 * n) / factorial(n) * exp(n) / (4 * n) ** n / sqrt(2)) ** n, None),
        (exp(2**-n), None),
        (n**x + n**a, None),
        (upto(k) / n, None),
        (log(x * n) / n, None),
        (floor(1 / n) * n, None),
        (log(log(n)), None),
        (2**n - 3**n, None),
        (f(n) / n, None),
        (x * n, None),
        (1 / (x**2 + 1 / n), None),
    ],
    ids=str,
)
def test_a_limit_is_found_by_expansions_alone_or_not_at_all(sequence, value):
    if value is None:
        with pytest.raises(Undecided):
            limits.limit(sequence, n, Context())
    else:
        assert limits.limit(sequence, n, Context()).equals(value)


def test_a_limit_owes_nothing_to_a_condition_that_fails_for_large_n():
    for given, eventually in ((n <= 2000, true), (true, n <= 2000), (true, Ne(n, 2000))):
        with pytest.raises(Undecided):
            limits.limit(1 / log(2002 - n), n, where(given), eventually)
    with pytest.raises(Undecided, match="for all large"):
        limits.limit(1 / n, n, Context(), n <= 2000)
    assert limits.limit(1 / (n - x), n, Context(), n > x) == 0
    assert limits.limit((x - a) * n, n, where((x >= a) & (x <= a))) == 0


def test_what_is_known_applies_only_under_its_condition():
    for statement in (Eq(f(n), 1), f(n) >= 1):
        assert proves(f(n) > 0, n >= 1, None, Known(statement, n >= 1))
        assert not proves(f(n) > 0, n >= 0, None, Known(statement, n >= 1))
        assert not proves(f(n) > 1, n >= 1, None, Known(statement, n >= 1))
        assert not proves(f(n - 1) > 0, n >= 1, None, Known(statement, n >= 1))
    at_a_pole = Known(x * f(0) > x - a, true).at({x: 1 / a, a: 1 / a})
    assert proves(f(0) > 0, a > 0, None, at_a_pole)
    assert not where(a >= 0).grants(Known(f(0) > x - a, true).at({x: 1 / a, a: 1 / a}))


def test_induction_may_not_lean_on_the_case_that_it_is_proving():
    base, goal = Known(Eq(f(0), 0), true), Eq(f(n), 0)
    step = Known(Eq(f(n), 2 * f(n - 1)), n >= 1)
    assert proves(goal, n >= 0, Induction(n), base, step)
    assert not proves(goal, n >= 0, Induction(n), base, Known(Eq(f(n), f(n) ** 2), n >= 1))
    assert not proves(f(n) > 0, n >= 0, Induction(n), base, step)


def test_induction_takes_as_its_recurrence_only_an_equation_that_is_defined():
    base, goal = Known(Eq(f(0), 0), true), Eq(f(n), 0)

    def follows(step):
        return proves(goal, n >= 0, Induction(n), Known(f(n) >= -1, true), base, step)

    shifted, pole = Known(Eq(f(n), f(n - 1) + x - a), n >= 1), 1 / (n - 9)
    assert follows(shifted.at({x: n, a: n}))
    assert not follows(shifted.at({x: pole, a: pole}))
    assert not follows(Known(Eq(f(n), f(n - 1) * pole), n >= 1))
    assert not follows(Known(f(n) >= f(n - 1), n >= 1))


def test_equations_lead_from_one_quantity_to_the_next_and_a_recurrence_is_the_last_resort():
    recurrence = Known(Eq(f(n), f(n - 1) + 1), n >= 1)
    known = recurrence, Known(Eq(f(n), f(n, n) + 1), n >= 1), Known(Eq(f(n, k), k), n >= 1)
    assert where(n >= 1, *known).settled(f(n)) == n + 1
    assert where(n >= 9, recurrence).settled(f(n)) == f(n - 1) + 1


def test_an_equation_keeps_an_integer_and_does_away_with_a_real_number():
    assert where(Eq(n, x)).settled(n + x) == 2 * n


def test_a_path_to_the_anchor_keeps_what_is_known():
    assert proves(f(0) * n**2 >= 0, n >= 0, Monotone(n, at=0), Known(f(0) >= 1, true))


def test_a_power_gives_up_its_logarithm_only_if_its_base_is_positive():
    assert where((x >= 0) & (n >= 0) & (x**n > 0)).tidied(log(x**n)) == log(x**n)


def test_a_sum_inside_a_function_is_no_term_to_solve_for():
    assert outermost_series(upto(k) * 2 + log(upto(k**2))) == [upto(k)]


def test_only_the_conditions_decide_whether_a_lemma_is_defined():
    lemma = Known(x**2 >= 0, true).at({x: 1 / f(0)})
    assert Context((f(0) > 0,)).grants(lemma)
    assert not Context((), (Known(f(0) > 0, true),)).grants(lemma)


def test_a_lemma_remembers_its_arguments_through_a_second_substitution():
    known = Known(f(0) > x - a, true).at({x: 1 / k, a: 1 / k}).at({k: n})
    assert where(n > 0).grants(known)
    assert not where(n >= 0).grants(known)


def test_a_known_inequality_is_not_taken_for_an_equation():
    assert not proves(f(n) <= 1, true, None, Known(f(n) >= 1, true))
