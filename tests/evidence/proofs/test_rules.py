"""Each rule proves what it should, and falls into none of the traps that sympy sets."""

from fractions import Fraction
from itertools import product

import pytest
from sympy import (
    Abs,
    Eq,
    EulerGamma,
    Float,
    Limit,
    Max,
    Product,
    Rational,
    Sum,
    Symbol,
    binomial,
    ceiling,
    exp,
    factorial,
    floor,
    log,
    oo,
    pi,
    sqrt,
    subfactorial,
)

from theorems.claims.symbols import a, c, d, k, n, x
from theorems.evidence.claim import Fact, Status, Witness
from theorems.evidence.domains import Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.lab import Lab
from theorems.evidence.language import H, Term, stirling
from theorems.evidence.printing import text
from theorems.evidence.proofs import (
    Algebra,
    Differences,
    Induction,
    Ladder,
    Limits,
    Monotone,
    Telescoping,
    limits,
)
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.evidence.verdicts import examine

PASSED, REFUTED, BROKEN, UNDECIDED = Status
TINY = Rational(1, 10**30)
CATALAN = binomial(2 * n, n) / (n + 1)
EVERYWHERE = Eq(1, 1)


def finding(statement, given, rule, *premises, last=None):
    """With no wrong variants a fact is not cross-checked, so a pass is the rule's own word."""
    domain = [] if last is None else [Exhaustive(n=Span(0, last))]
    fact = Fact(statement, given=given, evidence=[Symbolic(rule, *premises), *domain])
    found = examine(fact.evidence[0], fact, Lab())
    assert "the check itself failed" not in found.summary
    return found


def status(*arguments, **options):
    return finding(*arguments, **options).status


IDENTITIES = [
    (H(n + 1) - H(n), 1 / (n + 1), n >= 0, Algebra()),
    (H(n + 2, 2) - H(n + 1, 2), 1 / (n + 2) ** 2, n >= -1, Algebra()),
    (binomial(n, k) * k, n * binomial(n - 1, k - 1), (k >= 1) & (k <= n), Algebra()),
    (stirling(n + 1, d), n * stirling(n, d) + stirling(n, d - 1), n >= 1, Algebra()),
    (4 ** (n + 1), 4 * 2 ** (2 * n), n >= 0, Algebra()),
    (log(x**2 + x), log(x) + log(x + 1), x > 0, Algebra()),
    (Sum(n / (n - k + 1), (k, 1, n)), n * H(n), n >= 1, Algebra()),
    (Sum(H(k), (k, 0, n)), (n + 1) * H(n) - n, n >= 0, Differences(n, at=0)),
    (Product(1 - 2 / k, (k, 3, n)), 2 / (n * (n - 1)), n >= 2, Differences(n, at=2)),
    (Sum(k * factorial(k), (k, 1, n)), factorial(n + 1) - 1, n >= 1, Telescoping(k, 1 / k)),
]


@pytest.mark.parametrize(("left", "right", "given", "rule"), IDENTITIES, ids=str)
def test_an_identity_is_proved_and_a_tiny_error_is_not(left, right, given, rule):
    assert status(Eq(left, right), given, rule) is PASSED
    assert status(Eq(left, right + TINY, evaluate=False), given, rule) is REFUTED
    assert status(Eq(left, right * (1 + TINY), evaluate=False), given, rule) is REFUTED


def test_a_pole_is_not_cancelled():
    statement = Eq((k**2 - 49) / (k - 7), k + 7)
    assert status(statement, k >= 8, Algebra()) is PASSED
    found = finding(statement, k >= 0, Algebra())
    assert (found.status, found.witness.case) == (BROKEN, {"k": "7"})


@pytest.mark.parametrize("pole", [7, 10**9])
def test_a_pole_inside_a_sum_is_seen(pole):
    statement = Eq(
        Sum(1 / ((k - pole) * (k - pole - 1)), (k, 1, n)), 1 / (pole - n) - Rational(1, pole)
    )
    assert status(statement, (n >= 0) & (n < pole), Differences(n, at=0)) is PASSED
    assert status(statement, n >= 0, Differences(n, at=0)) in (BROKEN, UNDECIDED)
    assert status(statement, n > pole + 1, Differences(n, at=0)) in (BROKEN, UNDECIDED)


def test_a_sum_is_not_divided_by_a_coefficient_that_may_vanish():
    statement = Eq((n - 7) * Sum(k, (k, 1, n)), (n - 7) * n * (n + 1) / 2)
    assert status(statement, n >= 8, Differences(n, at=0)) is PASSED
    assert status(statement, n >= 0, Differences(n, at=0)) is BROKEN


def test_a_reversed_sum_has_no_value():
    statement = Eq(Sum(k, (k, 5, n)), n * (n + 1) / 2 - 10)
    assert status(statement, n >= 4, Differences(n, at=4)) is PASSED
    assert status(statement, n >= 2, Differences(n, at=2)) is BROKEN


def test_the_anchor_of_a_sum_must_be_below_every_case():
    assert (
        status(Eq(Sum(Abs(k - 3), (k, 3, n + 3)), n * (n + 1) / 2), n >= 0, Differences(n, at=2))
        is BROKEN
    )


def test_an_alternating_sum_is_not_zero_at_one():
    statement = Eq(Sum((-1) ** k * k * binomial(n, k), (k, 0, n)), 0)
    found = finding(statement, n >= 1, Telescoping(k, (1 - k) / (n - 1)))
    assert (found.status, found.witness.case) == (REFUTED, {"n": "1"})


def test_a_true_statement_beyond_the_rules_is_not_refuted():
    assert status(Eq(floor(n / 2) + ceiling(n / 2), n), n >= 0, Algebra()) is UNDECIDED


def test_a_binomial_outside_its_triangle_is_not_a_quotient():
    statement = binomial(n, k) > 0
    assert status(statement, (k >= 0) & (k <= n), Algebra()) is PASSED
    assert status(statement, (k >= 0) & (n >= 0), Algebra()) is REFUTED


def test_a_square_root_and_a_logarithm_respect_signs():
    assert status(Eq(sqrt(x**2 + 2 * x + 1), x + 1), x <= -2, Algebra()) is REFUTED
    assert status(Eq(log(x**2), 2 * log(x)), x < 0, Algebra()) is BROKEN


def test_floats_and_assumptions_are_refused():
    rounded = Premise(Eq(f(n), n * Float(1) + H(n)), "a float")
    assert "float" in finding(Eq(f(n), n + H(n)), n >= 0, Algebra(), rounded, last=5).summary
    positive = Symbol("n", integer=True, positive=True)
    assert status(Eq(Max(positive, 1), Max(n, 1)), n >= 0, Algebra()) is UNDECIDED
    assert status(H(positive) >= 1, EVERYWHERE, Algebra()) is UNDECIDED


def test_a_condition_that_is_never_met_proves_nothing():
    assert status(H(n) < 0, (n >= 3) & (n <= 2), Algebra()) is UNDECIDED


f = Term("f", "n + H(n)", lambda n: n + sum(Fraction(1, i) for i in range(1, n + 1)))
BASE = Premise(Eq(f(0), 0), "the base")
STEP = Premise(Eq(f(n), f(n - 1) + 1 + 1 / n), "the step", given=n >= 1)
SOLVED = Eq(f(n), n + H(n))


def test_induction_solves_a_recurrence_and_names_its_premises():
    found = finding(SOLVED, n >= 0, Induction(n), BASE, STEP, last=6)
    assert found.status is PASSED
    assert found.details["assumes"] == [str(BASE), str(STEP)]
    assert "f(0) = 0 (the base)" in found.summary


@pytest.mark.parametrize("error", [TINY, TINY * n, TINY * binomial(n, 9)], ids=str)
def test_induction_rejects_a_tiny_error_even_beyond_the_domain(error):
    wrong = Eq(f(n), n + H(n) + error)
    assert status(wrong, n >= 0, Induction(n), BASE, STEP, last=6) in (REFUTED, BROKEN)


def test_induction_needs_every_case_covered():
    assert status(SOLVED, n >= 0, Induction(n), STEP, last=6) is BROKEN
    late = Premise(STEP.statement, "misses n = 1", given=n >= 2)
    assert status(SOLVED, n >= 0, Induction(n), BASE, late, last=6) is BROKEN


def test_induction_needs_a_well_founded_recurrence():
    upward = Premise(Eq(f(n), f(n + 1) - 1 - 1 / (n + 1)), "never reaches a base")
    assert status(SOLVED, n >= 0, Induction(n), upward, last=6) is BROKEN
    assert status(SOLVED, n >= 0, Induction(-n), upward, last=6) is BROKEN


def test_the_hypothesis_is_not_used_outside_the_condition():
    assert status(SOLVED, n >= 2, Induction(n), STEP, last=6) is UNDECIDED


def test_a_recurrence_may_not_divide_by_a_leading_coefficient_that_vanishes():
    scaled = Eq(f(n), (n * f(n - 1) - 9 * f(n - 1)) / (n - 9) + 1 + 1 / n)
    step = Premise(scaled, "has a pole beyond the domain", given=n >= 1)
    found = finding(SOLVED, n >= 0, Induction(n), BASE, step, last=6)
    assert (found.status, found.witness.case) == (BROKEN, {"n": "9"})


def test_full_history_is_checked_at_its_first_step():
    g = Term("g", "quicksort's mean, but for g(0)", lambda n: _quicksort(n, first=1))
    history = Eq(g(n), n - 1 + 2 / n * Sum(g(k), (k, 0, n - 1)))
    premises = Premise(Eq(g(0), 1), "base"), Premise(history, "step", given=n >= 1)
    mean, rule = 2 * (n + 1) * H(n) - 4 * n, Induction(n, Differences(n, at=1))
    assert status(Eq(g(n), mean + n + 1), n >= 0, rule, *premises, last=6) is PASSED
    # This obeys the base and the differenced recurrence from n = 2 on, but not the step to n = 1.
    wrong = Eq(g(n), mean + Max(1 - n, 0))
    assert status(wrong, n >= 0, rule, *premises, last=1) is not PASSED


def _quicksort(n, first):
    values = [Fraction(first)]
    for size in range(1, n + 1):
        values.append(size - 1 + 2 * sum(values) / size)
    return values[n]


def test_a_premise_is_checked_against_the_code():
    false = Premise(Eq(f(n), f(n - 1) + 1), "forgets a term", given=n >= 1)
    found = finding(Eq(f(n), n), n >= 0, Induction(n), BASE, false, last=6)
    assert (found.status, found.witness.case) == (BROKEN, {"n": "1"})
    assert status(SOLVED, n >= 0, Induction(n), BASE, STEP) is UNDECIDED


def test_a_proof_may_not_assume_its_goal():
    assert status(SOLVED, n >= 0, Algebra(), Premise(SOLVED, "circular"), last=6) is UNDECIDED
    for disguised in (Eq(20, f(n), evaluate=False), Eq(f(n), 20) & (f(n) >= 0)):
        found = finding(Eq(f(n), 20), n >= 0, Algebra(), Premise(disguised, "circular"), last=6)
        assert "assumes what it is to prove" in found.summary


def test_plain_mathematics_is_never_assumed_on_the_strength_of_small_cases():
    true_at_first = Premise(H(n) <= 19, "it looks so")
    assert status(H(n) <= 20, n >= 0, Algebra(), true_at_first, last=8) is UNDECIDED


def _lemma(statement, given, *premises):
    proof = Symbolic(Induction(n), *premises)
    return Fact(statement, given=given, evidence=[proof, Exhaustive(n=Span(0, 6))])


def test_a_lemma_applies_only_where_its_condition_is_shown():
    lemma = _lemma(SOLVED, (n >= 0) & (n <= 20), BASE, STEP)
    doubled = Eq(f(2 * n), 2 * n + H(2 * n))
    found = finding(doubled, (n >= 0) & (n <= 10), Algebra(), lemma)
    assert (found.status, found.details["assumes"]) == (PASSED, [str(BASE), str(STEP)])
    assert status(doubled, (n >= 0) & (n <= 11), Algebra(), lemma) is UNDECIDED


def test_a_lemma_must_itself_be_proved():
    assert status(f(n) >= n, n >= 0, Algebra(), _lemma(SOLVED, n >= 0, STEP)) is BROKEN
    with pytest.raises(ValueError, match="no proof"):
        Lemma(Fact(SOLVED, evidence=[Exhaustive(n=1)]))
    with pytest.raises(ValueError, match="integer"):
        Lemma(STEP, n=x)


def test_the_ladder_proves_chernoffs_inequality_and_does_not_refute_what_it_cannot_prove():
    def bound(constant):
        return (1 + x) * log(1 + x) - x >= constant * x**2

    rule, given = Ladder(x, at=0, over=1 + x), (x > 0) & (x <= 1)
    assert status(bound(Rational(1, 3)), given, rule) is PASSED
    assert status(bound(Rational(3, 8)), given, rule) in (BROKEN, UNDECIDED)
    assert status(bound(Rational(1, 2)), given, rule) is REFUTED


def test_the_ladder_minds_strictness_poles_and_jumps():
    cubic = 1 + x + x**2 / 2 + x**3 / 6
    assert status(exp(x) >= cubic, EVERYWHERE, Ladder(x, at=0)) is PASSED
    assert status(exp(x) > cubic, x > 0, Ladder(x, at=0)) is PASSED
    assert status(exp(x) > cubic, x >= 0, Ladder(x, at=0)) is REFUTED
    assert status(exp(x) >= cubic + TINY, x > 0, Ladder(x, at=0)) in (BROKEN, UNDECIDED)
    assert status(1 / (5000 - x) >= 0, x >= 5001, Ladder(x, at=0)) is not PASSED
    assert status(x - floor(x) <= Rational(999, 1000), x >= 0, Ladder(x, at=0)) is UNDECIDED


def test_a_monotone_gap_finds_the_best_constant_for_harmonic_numbers():
    def bound(constant):
        return H(n) - log(n) - EulerGamma <= 1 / (2 * n + constant)

    rule = Monotone(n, at=oo, then=Ladder(n, at=oo))
    assert status(bound(Rational(1, 3)), n >= 1, rule) is PASSED
    assert status(bound(Rational(1, 3) + TINY), n >= 1, rule) is UNDECIDED


def test_a_monotone_gap_needs_its_anchor():
    growth = 4**n / (sqrt(pi) * n ** Rational(3, 2))
    rule = Monotone(n, at=oo, over=CATALAN)
    assert status(growth > CATALAN, n >= 1, rule) is PASSED
    assert status(growth * (1 - TINY) > CATALAN, n >= 1, rule) in (BROKEN, UNDECIDED)
    assert status(H(n) >= 1 + TINY, n >= 1, Monotone(n, at=1)) is REFUTED


LIMITS = [
    (CATALAN * n ** Rational(3, 2) * sqrt(pi) / 4**n, 1, EVERYWHERE),
    (factorial(n) * exp(n) / n**n / sqrt(n), sqrt(2 * pi), EVERYWHERE),
    ((1 - 1 / n) ** n, exp(-1), EVERYWHERE),
    (H(n) - log(n), EulerGamma, EVERYWHERE),
    (n * (H(n) - log(n) - EulerGamma), Rational(1, 2), EVERYWHERE),
    (H(n, 2), pi**2 / 6, EVERYWHERE),
    (n**c / n ** log(n), 0, c > 0),
    (n**c * exp(-2 * n ** (2 * a)), 0, a > 0),
    ((H(floor(a * n)) + H(n - floor(a * n))) / log(n), 2, (a > 0) & (a < 1)),
    (((a - 1) * n + 1) / ((a - 1) * n + 2), 1, a > 2),
]


@pytest.mark.parametrize(("sequence", "value", "given"), LIMITS, ids=str)
def test_a_limit_is_found_and_any_other_value_is_refuted(sequence, value, given):
    assert status(Eq(Limit(sequence, n, oo), value), given, Limits()) is PASSED
    assert status(Eq(Limit(sequence, n, oo), value + TINY), given, Limits()) is REFUTED


@pytest.mark.parametrize(("sequence", "value", "given"), LIMITS, ids=str)
def test_a_slip_in_the_expansions_neither_proves_nor_refutes(sequence, value, given, monkeypatch):
    for slip in (value + Rational(1, 10), oo, -oo):
        monkeypatch.setattr(limits._Growth, "limit", lambda self, _, slip=slip: slip)
        found = finding(Eq(Limit(sequence, n, oo), value + Rational(1, 10)), given, Limits())
        assert found.status is UNDECIDED
        assert "do not approach" in found.summary


@pytest.mark.parametrize(
    ("sequence", "value", "given"),
    [
        (subfactorial(n) / factorial(n), 0, EVERYWHERE),
        ((H(floor(a * n)) + H(n - floor(a * n))) / log(n), 2, (a > 0) & (a <= 1)),
        ((a**2 * n + 1) / (a**2 * n + 2), 1, EVERYWHERE),
        (n**a, oo, a >= 0),
        ((-1) ** n, 1, EVERYWHERE),
        (n / 2 - floor(n / 2), 0, EVERYWHERE),
        (n**2 * (H(n) - log(n) - EulerGamma - 1 / (2 * n)), 0, EVERYWHERE),
    ],
    ids=str,
)
def test_a_limit_that_is_false_or_only_generic_is_not_proved(sequence, value, given):
    statement = Eq(Limit(sequence, n, oo), value, evaluate=False)
    assert status(statement, given, Limits()) is not PASSED


def test_a_limit_that_may_or_may_not_be_the_stated_one_names_its_flaw():
    assert status(Eq(Limit(a + 1 / n, n, oo), 1), a > 0, Limits()) is BROKEN
    found = finding(Eq(Limit(2 + 1 / n, n, oo), 1), EVERYWHERE, Limits())
    assert found.witness == Witness({}, "the limit is 2")


def test_a_premise_with_a_domain_of_its_own_is_checked_there():
    true_at_first = Premise(f(n) <= 9, "it looks so", n=Span(0, 9))
    found = finding(f(n) <= 10, n >= 0, Algebra(), true_at_first, last=3)
    assert (found.status, found.witness.case) == (BROKEN, {"n": "7"})
    assert found.details["domain"] == text(n >= 0)
    assert found.details["premise_domains"] == [{"premise": text(f(n) <= 9), "domain": "n = 0..9"}]


def test_an_infinite_limit_is_told_from_every_other():
    ends = {n: oo, -n: -oo, 1 / n: 0}
    for sequence, end in product(ends, ends.values()):
        statement = Eq(Limit(sequence, n, oo), end, evaluate=False)
        expected = PASSED if ends[sequence] == end else REFUTED
        assert status(statement, EVERYWHERE, Limits()) is expected


def test_a_sequence_need_be_defined_only_eventually():
    statement = Eq(Limit(1 / (n - x), n, oo), 0)
    assert status(statement, EVERYWHERE, Limits(eventually=n > x)) is PASSED
    assert status(statement, EVERYWHERE, Limits()) is not PASSED
