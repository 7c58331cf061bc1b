"""Signs of polynomials, against the true least value on an interval."""

from itertools import product
from random import Random

import pytest
from sympy import Poly, Rational, expand, real_roots, sqrt

from theorems.claims.symbols import a, x
from theorems.evidence.proofs import signs
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.points import Samples
from theorems.evidence.proofs.polynomials import RING, Ratio
from theorems.evidence.proofs.relations import above_zero

TINY = Rational(1, 10**30)


@pytest.fixture(autouse=True)
def _no_second_opinion(monkeypatch):
    monkeypatch.setattr(Samples, "negative", lambda *_: False)


def shows(value, *conditions, strict=False):
    return Context(conditions).shows(above_zero(value, strict))


@pytest.mark.parametrize("seed", range(12))
def test_in_one_unknown_exactly_the_positive_polynomials_are_shown(seed):
    rng = Random(seed)
    low = Rational(rng.randint(-6, 3), 3)
    high = low + Rational(rng.randint(1, 6), 2)
    curve = Poly([rng.choice([-2, 1, 3]), *(rng.randint(-4, 4) for _ in range(4))], x)
    turns = [root.evalf(30) for root in real_roots(curve.diff(x)) if low < root < high]
    least = Rational(min(curve.as_expr().subs(x, point) for point in (low, high, *turns)))
    conditions = 3 * x >= 3 * low, 2 * x <= 2 * high, x >= a
    for margin in (Rational(1, 1000), -Rational(1, 1000)):
        lifted = (curve.as_expr() - least + margin) / 10**seed
        assert shows(lifted, *conditions, strict=True) == (margin > 0)


def test_a_parabola_without_roots_needs_no_bounds():
    assert shows(x**2 - x + 1, strict=True)
    assert not shows(x**2 - 3 * x + 1)


def test_nothing_is_divided_by_zero():
    with pytest.raises(ZeroDivisionError, match="identically zero"):
        Ratio.of(1) / Ratio.of(0)


@pytest.mark.parametrize(("slope", "shift"), list(product([1, 3], [-2, 1])))
def test_a_sum_of_products_of_the_distances_to_two_bounds_is_shown(slope, shift):
    above, below = slope * x - a - shift, a + shift + 2 - slope * x
    conditions = above >= 0, below >= 0, a >= 0
    value = expand(above * below * (3 + a) + a * above**2 + below**2)
    assert shows(value, *conditions)
    assert shows(value + TINY, *conditions, strict=True)
    assert not shows(value, *conditions, strict=True)
    assert not shows(value - TINY, *conditions)
    vanishing = expand(above * below * (1 + a) + below**2)
    assert not shows(vanishing, *conditions, strict=True)


@pytest.mark.parametrize(
    ("goal", "enough", "too_little"),
    [
        (3 * x**2 + 3 * a**2 > 5, [2 * x**2 + 2 * a**2 >= 4], [3 * x**2 + 3 * a**2 >= 5]),
        (x**2 + a**2 >= 2, [3 * x**2 + 3 * a**2 >= 6], [3 * x**2 + 3 * a**2 >= 5]),
        ((x**2 - a**3) ** 2 > 0, [x**2 < a**3], [x**2 <= a**3]),
        (-((x - 1) ** 2) * a > 0, [x < 1, a < 0], [x < 1, a > 0]),
        (x >= 0, [a * x >= 0, a > 0], [a * x >= 0, a >= 0]),
        (x >= sqrt(x**2 - a**2), [x >= a, a >= 0], [x <= a, a <= 0]),
    ],
    ids=str,
)
def test_a_sign_needs_all_of_its_conditions(goal, enough, too_little):
    assert Context(tuple(enough)).shows(goal)
    assert not Context(tuple(too_little)).shows(goal)


@pytest.mark.parametrize("limit", ["MOST_STEPS", "EASY"])
def test_a_search_that_is_cut_short_shows_nothing(limit, monkeypatch):
    u, v = RING.gen(0), RING.gen(1)

    def shown_within(steps, polynomial):
        monkeypatch.setattr(signs, limit, steps)
        search = signs.Signs(
            lambda p: int(p.leading_coefficient()) if p.is_constant() else None,
            hopeless=lambda _: limit == "EASY",
        )
        search.learn(u, False, [0])
        search.learn(v, False, [1])
        return search.shows(polynomial, False)

    assert [shown_within(steps, u + v) for steps in range(4)] == [False, False, True, True]
    assert not any(shown_within(steps, u - v) for steps in range(4))
