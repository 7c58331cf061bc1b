"""Sampling gives each test the right counts and its share of the false alarms."""

import re
from fractions import Fraction
from unittest.mock import Mock

import pytest
from sympy import Eq, Rational, Rel, Symbol

from theorems.evidence import statistical
from theorems.evidence.claim import Fact, Status
from theorems.evidence.domains import Scale, Span
from theorems.evidence.lab import Lab, Method
from theorems.evidence.language import E, Experiment, Pr, Term, Var
from theorems.evidence.mistake import Mistake
from theorems.evidence.significance import not_uniform, too_frequent, too_large
from theorems.evidence.statistical import Pooled, Statistical
from theorems.evidence.verdicts import examine
from theorems.explore import Law, Replay

n = Symbol("n", integer=True)
ALPHA = 0.012
RUNS = Scale(200, 400)


def roll(n, rng):
    return rng.randrange(n)


DIE = Experiment("a die", lambda roll, n, rng: (roll(n, rng), n), uses=(roll,))
X = DIE.variable("X", "the face", lambda pair: pair[0])
RANKS = DIE.variable("ranks", "the faces", lambda pair: [pair])
STUCK = Mistake("stuck", "", roll, lambda n, rng: 0, (1,))
# A quarter of the runs give 0, and the others give n.
FIXED = Method("a table", lambda: {X: lambda n, runs, seed: Law({0: runs // 4, n: 3 * runs // 4})})


def found(statement, evidence, *, deep=False, mistake=None, **options):
    fact = Fact(statement, evidence=[evidence], **options)
    lab = Lab(deep=deep, false_alarm=ALPHA)
    return examine(evidence, fact.varied(mistake) if mistake else fact, lab)


def spy_on(test, monkeypatch):
    monkeypatch.setattr(statistical, test.__name__, spy := Mock(wraps=test))
    return spy


def test_each_case_and_side_of_a_probability_gets_its_share(monkeypatch):
    spy = spy_on(too_frequent, monkeypatch)
    evidence = Statistical(runs=RUNS, by=FIXED, n=Span(1, Scale(2, 4)))
    finding = found(Eq(Pr(Eq(X(n), 0)), 1 / n), evidence, given=n >= 2, deep=True)
    expected = [
        (hits, 400, float(chance), ALPHA / 6)
        for size in (2, 3, 4)
        for hits, chance in ((100, Fraction(1, size)), (300, 1 - Fraction(1, size)))
    ]
    assert [call.args for call in spy.call_args_list] == list(map(pytest.approx, expected))
    assert (finding.status, finding.witness.case) == (Status.REFUTED, {"n": "2"})
    assert re.fullmatch(r"Pr\[X\(n\) = 0] is about 0.25.* too far from 1/2", finding.witness.reason)
    assert finding.summary.startswith("400 runs of a table; n = 1..4")
    assert finding.details == {
        "ran": "a table",
        "domain": evidence.domain.describe(True),
        "runs": 400,
        "false_alarm": ALPHA,
        "detects": pytest.approx(max(too_frequent(*x).detects for x in expected)),
        "detects_unit": "absolute",
    }


@pytest.mark.parametrize(("mean", "unit"), [(0, 1), (-4, 4), (6, 6)])
def test_a_mean_is_tested_by_its_excesses_on_both_sides(mean, unit, monkeypatch):
    spy = spy_on(too_large, monkeypatch)
    finding = found(Eq(E(X(n)), mean), Statistical(runs=RUNS, variance=2 * n, by=FIXED, n=8))
    expected = [({-side * mean: 50, side * (8 - mean): 150}, 16, ALPHA / 2) for side in (1, -1)]
    assert [call.args for call in spy.call_args_list] == expected
    assert (finding.status is Status.PASSED) == (mean == 6)
    assert finding.details["detects"] == too_large(*expected[0]).detects / unit
    assert finding.details["detects_unit"] == "relative"


@pytest.mark.parametrize(("relation", "side"), [("<", 1), ("<=", 1), (">", -1), (">=", -1)])
def test_a_bound_on_a_mean_gets_all_of_alpha_and_every_run(relation, side, monkeypatch):
    spy = spy_on(too_large, monkeypatch)
    close = Method("one float", lambda: {X: lambda n, runs, seed: Law({n: 50, n + 1: 150})})
    found(Rel(E(X(n)), 0, relation), Statistical(runs=200, variance=n, by=close, n=2**70))
    spy.assert_called_once_with({side * 2**70: 200}, 2**70, ALPHA)


@pytest.mark.parametrize("relation", ["<", "<=", ">", ">="])
@pytest.mark.parametrize("bound", [-1, Rational(1, 20), Rational(1, 2), 2])
def test_an_inequality_is_refuted_from_one_side_only(relation, bound):
    statement = Rel(Pr(Eq(X(n), 0)), bound, relation)
    true = Rel(Rational(1, 4), bound, relation)
    status = found(statement, Statistical(runs=200, by=FIXED, n=1)).status
    assert status is (Status.PASSED if true else Status.REFUTED)


def test_an_event_that_never_occurs_may_have_probability_zero():
    assert found(Eq(Pr(X(n) > n), 0), Statistical(runs=200, n=3)).status is Status.PASSED


@pytest.mark.parametrize(
    ("statement", "given", "reason"),
    [
        (Var(X(n)) <= n, n > 0, "cannot test"),
        (E(X(n)) <= E(X(n + 1)), n > 0, "cannot test"),
        (E(X(n)) <= n, n > 3, "the domain is empty"),
    ],
    ids=str,
)
def test_what_sampling_cannot_test_is_undecided(statement, given, reason):
    finding = found(statement, Statistical(runs=200, variance=n, n=3), given=given)
    assert finding.status is Status.UNDECIDED
    assert reason in finding.summary


def test_a_mistake_is_sampled_in_place_of_the_code():
    evidence, statement = Statistical(runs=200, n=2), Eq(Pr(Eq(X(n), 0)), 1 / n)
    assert (evidence.kind, evidence.runs_code) == ("statistical", True)
    assert not Statistical(runs=200, by=FIXED, n=2).runs_code
    assert found(statement, evidence).status is Status.PASSED
    assert found(statement, evidence, mistake=STUCK).status is Status.REFUTED


def test_a_mistake_takes_the_place_of_the_code_in_the_formula_too():
    chance = Term("chance", "", lambda roll, n: 1 - roll(n, Replay([n - 1])), uses=(roll,))
    statement, evidence = Pr(Eq(X(n), 0)) <= chance(n), Statistical(runs=200, n=2)
    assert found(statement, evidence).status is Status.REFUTED
    assert found(statement, evidence, mistake=STUCK).status is Status.PASSED


def test_facts_that_are_prepared_share_one_sample():
    experiment = Experiment("a die", run := Mock(wraps=roll))
    evidence, lab = Statistical(runs=RUNS, n=Span(0, Scale(0, 1))), Lab(deep=True)
    variables = [experiment.variable(name, "", int) for name in "YZ"]
    statements = [Pr(Eq(each(6 / n), 0)) <= n / 6 for each in variables]
    facts = [Fact(statement, given=n > 0, evidence=[evidence]) for statement in statements]
    for fact in facts:
        evidence.prepare(fact, lab)
    assert [evidence.check(fact, lab).status for fact in facts] == [Status.PASSED] * 2
    assert run.call_count == 400


def test_pooled_ranks_share_the_false_alarms_among_their_cases(monkeypatch):
    spy = spy_on(not_uniform, monkeypatch)
    finding = found(E(X(n)) < n, Pooled(RANKS(n), runs=RUNS, n=Span(2, 3)), deep=True)
    calls = [call.args for call in spy.call_args_list]
    assert [(sum(x[0]), sum(x[1]), alpha) for x, alpha in calls] == [
        (400, 0, ALPHA / 2),
        (0, 400, ALPHA / 2),
    ]
    assert finding.status is Status.PASSED
    assert finding.summary.startswith("the faces, pooled over 400 runs of the reference code")
    assert finding.details["detects"] == max(not_uniform(*x).detects for x in calls)
    assert finding.details["detects_unit"] == "absolute, at size 2"


def test_pooled_ranks_decide_nothing_when_no_rank_was_open_to_chance():
    finding = found(E(X(n)) < n, Pooled(RANKS(n), runs=50, n=1))
    assert (finding.status, finding.summary) == (Status.UNDECIDED, "the runs gave no rank to test")


def test_pooled_ranks_that_are_not_uniform_are_refuted_at_the_first_case():
    finding = found(E(X(n)) < n, Pooled(RANKS(n), runs=50, n=Span(9, 10)), mistake=STUCK)
    assert (finding.status, finding.witness.case) == (Status.REFUTED, {"n": "9"})
    assert finding.witness.reason == "ranks(n) is not uniform"
