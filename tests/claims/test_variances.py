"""A test of a mean keeps its false-alarm budget only if the variance that it is told is no less."""

import pytest

from theorems.claims import group
from theorems.claims.random_bst import RECURRENCE
from theorems.evidence.arithmetic import to_python
from theorems.evidence.lab import Lab
from theorems.evidence.language import Var
from theorems.evidence.statistical import Statistical

KEYS = 40
MEANS = [
    pytest.param(fact.statement.lhs.args[0], evidence, id=id)
    for id, claim in group("random-bst").items()
    for fact in claim.facts
    for evidence in fact.evidence
    if id.startswith("bst.") and isinstance(evidence, Statistical) and evidence.variance is not None
]


@pytest.mark.parametrize(("variable", "evidence"), MEANS)
def test_the_stated_variance_is_that_of_the_exact_law(variable, evidence):
    evaluator = Lab().exact(RECURRENCE)
    for case in evidence.domain.cases(deep=False):
        smaller = {"n": KEYS, "k": min(case.get("k", 0), KEYS // 2)}
        stated, exact = (evaluator.value(x, smaller) for x in (evidence.variance, Var(variable)))
        assert to_python(stated) == to_python(exact)
