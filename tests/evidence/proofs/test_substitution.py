"""No letter is ever captured: not by a sum, a limit, or a name that a rule makes up."""

from fractions import Fraction

import pytest
from sympy import Eq, Limit, Max, Sum, Symbol, exp, oo, true

from theorems.claims.finite_spaces import Y, urn
from theorems.claims.symbols import i, k, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.language import E, H, Pr, Term
from theorems.evidence.proofs import Differences, Ladder, Limits, Monotone, Pointwise, Termwise
from theorems.evidence.proofs.context import Context, Known
from theorems.evidence.proofs.substitution import fresh, matched, substituted

f = Term("f", "unknown to a proof", Fraction)
k1, n1, x1, y1 = map(fresh, (k, n, x, Symbol("Y")))


def test_a_fresh_symbol_is_of_the_same_kind_with_enough_primes():
    assert fresh(k, k1, fresh(k1)) == Symbol("k'''", integer=True)
    assert x1 == Symbol("x'", real=True)


def test_substitution_renames_an_index_only_to_keep_it_from_capturing():
    assert substituted(Sum(k * n, (k, 1, 3)), {n: i}) == Sum(k * i, (k, 1, 3))
    assert substituted(Sum(k * n, (k, 1, 3)), {n: k}).doit() == 6 * k
    assert substituted(Sum(k * n, (k, 1, 3)), {n: k + k1}).doit().expand() == 6 * k + 6 * k1
    assert substituted(Sum(k * n * k1, (k, 1, 3)), {n: k}).doit() == 6 * k * k1


def test_substitution_leaves_the_variable_of_a_limit_alone():
    assert substituted(Limit(k / n, n, oo), {k: n, n: 3}) == Limit(n / n1, n1, oo)


def test_an_index_is_renamed_past_every_letter_in_its_series():
    body, index, _ = Context().inside(Sum(k - k1, (k, 1, n)))
    assert body == index - k1 != 0


def test_a_known_value_is_not_captured_by_the_sum_that_it_goes_into():
    context, untouched = Context((), (Known(Eq(f(0), k), true),)), Sum(f(k, k), (k, 1, n))
    assert context.settled(Sum(k * f(0), (k, 1, 3))).doit() == 6 * k
    assert context.settled(untouched) == untouched


@pytest.mark.parametrize(
    ("goal", "conditions", "rule"),
    [
        (exp(x) <= 1, (x >= 0, x1 < 0), Ladder(x, at=0)),
        (exp(x) * (x - x1) >= -x1, (x >= 0,), Ladder(x, at=0)),
        (H(n) <= 0, (n >= 0, n1 < 0), Monotone(n, at=0)),
        (n * (n1 - n) + n**2 >= 0, (n >= 0,), Monotone(n, at=0)),
        (Eq(Sum(k, (k, 1, n)), 0), (n >= 0, n1 < 0), Differences(n, at=0)),
        (Eq(Sum(Max(k - n1, 0), (k, 0, n)), Max(-n1, 0)), (n >= 0,), Differences(n, at=0)),
        (Sum(k, (k, 1, n)) <= 0, (n >= 1, k1 < 0), Termwise()),
        (E(Y(urn)) <= 0, (y1 < 0,), Pointwise()),
        (E(Y(urn)) <= y1, (), Pointwise()),
        (Eq(Limit(n * (n1 - 4), n, oo), oo), (n >= 5,), Limits()),
    ],
    ids=str,
)
def test_a_rule_takes_no_letter_that_is_in_use(goal, conditions, rule, monkeypatch):
    monkeypatch.setattr(Context, "refuse_if_false", lambda *_: None)
    with pytest.raises(Undecided):
        rule.prove(goal, Context(conditions))


@pytest.mark.parametrize(
    ("pattern", "values"),
    [
        (f(n, k), {n: k + 1, k: 0}),
        (f(n, n - k, k), {n: 2 * i, k: i + 1}),
        (f(n, n + k, k), {n: i + 3, k: i**2}),
        (E(f(n) + f(k, k)), {n: i, k: 2}),
        (Pr(Eq(f(0, n), 0) & Eq(f(1, k), x)), {n: 2 * i + k + 1, k: i, x: 1}),
    ],
    ids=str,
)
def test_matching_undoes_substitution(pattern, values):
    assert matched(pattern, substituted(pattern, values)) == values


@pytest.mark.parametrize(
    ("pattern", "instance"),
    [
        (f(n), f(n / 2)),
        (f(n, n), f(1, 2)),
        (f(n), f(1, 2)),
        (f(n), E(f(n))),
        (Pr((f(n) > 0) & (f(k) > 1)), Pr((f(0) > 0) & (f(1) > 1) & (f(2) > 2))),
    ],
    ids=str,
)
def test_what_is_no_instance_does_not_match(pattern, instance):
    assert matched(pattern, instance) is None
