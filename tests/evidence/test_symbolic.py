"""What stands around a proof: its premises, its lemmas, its cross-check and its report."""

import pytest
from sympy import Eq, Limit, Rational, Symbol, nan, oo, zoo

from theorems.claims.symbols import k, n, x
from theorems.evidence.claim import Fact, Finding, Misstated, Status
from theorems.evidence.domains import Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.lab import Lab, Method
from theorems.evidence.language import E, Experiment, H
from theorems.evidence.proofs import Algebra, Chain, Limits
from theorems.evidence.proofs.rule import Rule
from theorems.evidence.symbolic import CROSS_CHECKS, Lemma, Premise, Symbolic
from theorems.evidence.verdicts import examine
from theorems.explore import Law

PASSED, REFUTED, BROKEN, UNDECIDED = Status
X = Experiment("a die", lambda n, rng: rng.randrange(n)).variable("X", "the face", int)
LOADED = Method("a loaded die", lambda: {X: lambda n: Law({n: 1})})
MEAN = Premise(Eq(E(X(n)), (n - 1) / 2), "by symmetry", given=n >= 1, n=Span(0, Scale(3, 5)))


class Credulous(Rule):
    def prove(self, goal, context):
        pass

    def __str__(self):
        return "faith"


def found(statement, *evidence, deep=False, **options):
    return examine(evidence[0], Fact(statement, evidence=evidence, **options), Lab(deep=deep))


def test_a_report_lists_all_that_the_proof_rests_on():
    square = Fact(x**2 + 1 >= 2 * x, evidence=[Symbolic(Algebra())])
    proof = Symbolic(Algebra(), MEAN, Lemma(square, x=n / 2))
    finding = found(E(X(n)) < n, proof, given=n >= 1, deep=True)
    premise = "E[X(n)] = n/2 - 1/2 for n >= 1 (by symmetry)"
    assert finding.status is PASSED
    assert finding.summary == f"by algebra; assuming {premise}; using x^2 + 1 >= 2*x"
    assert finding.details == {
        "rule": "algebra",
        "domain": "n >= 1",
        "assumes": [premise],
        "premise_domains": [{"premise": "E[X(n)] = n/2 - 1/2", "domain": "n = 0..5"}],
        "lemmas": ["x^2 + 1 >= 2*x"],
    }
    assert found(square.statement, Symbolic(Algebra())).details["domain"] == "all values"


def test_a_premise_is_checked_as_deeply_as_the_run_and_by_the_method_it_names():
    def finding(deep=False, **where):
        premise = Premise(E(X(n)) <= Rational(3, 2), "it looks so", **where)
        return found(E(X(n)) <= 2, Symbolic(Algebra(), premise), given=n >= 1, deep=deep)

    assert finding(n=Span(1, Scale(4, 5))).status is PASSED
    assert finding(n=Span(1, Scale(4, 5)), deep=True).witness.case == {"n": "5"}
    loaded = finding(n=Span(1, 4), by=LOADED)
    assert loaded.status is BROKEN
    assert str(loaded.witness) == "at n=2: the premise E[X(n)] <= 3/2 fails: E[X(n)] is 2"


def test_a_flaw_is_blamed_on_its_step_or_its_lemma():
    detour = Symbolic(Chain(Algebra(), n - 1, Algebra()))
    lemma = Fact(n <= n**2, evidence=[detour])
    assert found(n <= n**2, detour).witness.reason.startswith("the step n <= n - 1 fails: ")
    blamed = found(n <= n**2 + 1, Symbolic(Algebra(), lemma))
    assert blamed.witness.reason.startswith("the lemma n <= n^2 fails: the step")


@pytest.mark.parametrize(
    ("proof", "given", "reason"),
    [
        (Symbolic(Algebra()), (n > 2) & (n < 3), "the condition is never met"),
        (Symbolic(Algebra()), Symbol("k", positive=True) > n, "k must be one unprimed symbol"),
        (Symbolic(Algebra()), Symbol("n", real=True) > 0, "n must be one unprimed symbol"),
        (Symbolic(Algebra(), Premise(H(n) >= 0, "known")), n >= 0, "is not about the code"),
        (Symbolic(Algebra(), Premise(E(X(n)) >= 0, "known")), n >= 1, "has no domain"),
        (Symbolic(Algebra(), Premise(E(X(nan)) >= 0, "")), n >= 1, "an undefined value"),
        (Symbolic(Algebra(), Premise(E(X(zoo)) >= 0, "")), n >= 1, "an undefined value"),
    ],
)
def test_a_proof_on_doubtful_ground_decides_nothing(proof, given, reason):
    finding = found(n**2 >= n, proof, given=given)
    assert finding.status is UNDECIDED
    assert reason in finding.summary


def test_a_lemma_that_is_left_undecided_proves_nothing():
    class Silent(Symbolic):
        def check(self, fact, lab):
            return Finding(UNDECIDED, "")

    lemma = Fact(n <= n**2, evidence=[Silent(Algebra())])
    finding = found(n <= n**2 + 1, Symbolic(Algebra(), lemma))
    assert (finding.status, finding.summary) == (UNDECIDED, "the lemma n <= n^2 is not proved")


def test_the_cross_check_catches_a_rule_that_proves_anything():
    variants = [Misstated("any", H(n) < 0)]

    def finding(statement, *where, deep=False, refutes=variants):
        proof = Symbolic(Credulous())
        return found(statement, proof, *where, given=n >= 1, refutes=refutes, deep=deep)

    assert (finding(H(n) < 2).status, finding(H(n) < 2).witness.case) == (REFUTED, {"n": "4"})
    assert finding(H(n) < 2, refutes=()).status is PASSED
    sizes = Exhaustive(n=Span(0, Scale(2, 99)), by=LOADED)
    assert finding(E(X(n)) < 3, sizes).status is PASSED
    assert finding(E(X(n)) < CROSS_CHECKS, sizes, deep=True).status is REFUTED
    assert finding(E(X(n)) <= CROSS_CHECKS, sizes, deep=True).status is PASSED


def test_another_limit_refutes_only_the_statement_itself_and_only_if_its_condition_is_met():
    statement = Eq(Limit(1 / n, n, oo), 1)
    assert found(statement, Symbolic(Limits())).status is REFUTED
    assert found(statement, Symbolic(Limits()), given=Eq(k**2, 2)).status is BROKEN
    detour = Symbolic(Chain(Limits(), 1, Algebra()))
    assert found(Eq(Limit(1 / n, n, oo), 0), detour).status is BROKEN
