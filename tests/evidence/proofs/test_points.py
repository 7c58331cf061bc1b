"""The second opinions: small points, sampled signs, and far terms of a sequence."""

import re
from fractions import Fraction

import pytest
from sympy import Eq, Limit, Rational, Sum, exp, log, oo, pi, sqrt

from theorems.claims.symbols import a, i, k, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import H, Term
from theorems.evidence.printing import text
from theorems.evidence.proofs.approach import require_approach
from theorems.evidence.proofs.points import Samples, counterexample, points
from theorems.evidence.proofs.polynomials import RING

f = Term("f", "unknown to a proof", Fraction)


def test_points_come_simplest_first_and_once_each():
    pairs = [(case["k"], case["n"]) for case in points([], k, n)]
    assert pairs[:4] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert len(set(pairs)) == len(pairs)
    assert {size for _, size in pairs} >= {*range(-2, 13), 20, 100, 1000}
    assert list(points([])) == [{}]


def test_the_points_of_many_symbols_are_cut_short():
    assert len(list(points([], i, k, n))) == 3000


@pytest.mark.parametrize("edge", [57, 1000])
def test_points_stand_on_the_edge_of_a_condition(edge):
    assert next(points([Eq(n, edge)])) == {"n": edge}
    assert next(points([n > edge - 1, n**2 <= edge**2])) == {"n": edge}


def test_a_point_where_a_formula_has_no_value_is_passed_over():
    assert next(points([1 / n > 0])) == {"n": 1}
    assert counterexample(1 / n < 0, []).case == {"n": "1"}


def test_a_counterexample_is_sought_at_so_many_points_and_never_in_the_code():
    assert counterexample(n < 2, [], 2) is None
    assert counterexample(n < 2, [], 3).case == {"n": "2"}
    assert counterexample(f(n) < 0, []) is None
    assert counterexample(Eq(Limit(1 / n, n, oo), 1), []) is None


def test_a_polynomial_looks_negative_only_where_its_atoms_have_values():
    atoms = [x]
    samples, (u, v, w, z) = Samples([x > 0], atoms), map(RING.gen, range(4))
    assert (samples.negative(u), samples.negative(-u), samples.negative(u - u)) == (0, 1, 0)
    atoms += [sqrt(2 * x), f(0), exp(-(10**9) * x)]
    assert not samples.negative(v * v - 2 * u)
    assert not samples.negative(2 * u - v * v)
    assert samples.negative(1999 * u - 1000 * v * v)
    assert not samples.negative(-w)
    assert not samples.negative(-1 - z)


@pytest.mark.parametrize(
    ("sequence", "end", "wrong"),
    [
        (log(n), oo, -oo),
        (-log(n), -oo, oo),
        (1 / sqrt(log(n)), 0, oo),
        (n * (pi**2 / 6 - H(n, 2)), 1, Rational(1001, 1000)),
        (n**2 * (pi**2 / 6 - H(n, 2) - 1 / n), -Rational(1, 2), Rational(1, 2)),
        (a + 1 / n, a, 0),
    ],
    ids=str,
)
def test_far_terms_bear_out_a_limit_and_no_other(sequence, end, wrong):
    require_approach(sequence, n, end + Rational(0), [])
    with pytest.raises(Undecided, match=re.escape(f"{text(sequence)} do not approach {wrong}")):
        require_approach(sequence, n, wrong + Rational(0), [])


@pytest.mark.parametrize("constant", [f(0), Sum(k, (k, 1, 3))], ids=str)
def test_far_terms_say_nothing_of_what_balls_cannot_compute(constant):
    assert require_approach(constant + 1 / n, n, oo, []) is None
