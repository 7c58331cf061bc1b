"""A fact about one family says so in its condition, so that it is true as printed."""

from fractions import Fraction

import pytest

from theorems.claims import find
from theorems.claims.cuts import CUTS
from theorems.claims.small_graphs import cycle, path
from theorems.evidence.claim import Status
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.lab import Lab


def twentieths(*lists):
    return Among(*(tuple(Fraction(x, 20) for x in each) for each in lists))


THIRD = Fraction(1, 3)
GRAPHS = Exhaustive(n=4, G=Among(cycle(4), path(4)), K=CUTS, i=Span(0, 2))
WEIGHTS = Exhaustive(
    p=twentieths((3, 2, 1, 2, 4), (9, 1, 1, 1, 0)), q=twentieths((1, 2, 1, 1, 1, 2), (0,) * 6)
)
PAIRS = Among(((0, 0), (1, 1)), ((0, 0), (THIRD, 1)))


@pytest.mark.parametrize(
    ("id", "numbers", "wider"),
    [
        ("mincut.cycle-tight", [1, 2, 3], GRAPHS),
        ("mincut.count", [2], GRAPHS),
        ("obst.example", [1, 2, 3], WEIGHTS),
        ("obst.not-greedy", [1], WEIGHTS),
        ("obst.not-shortest", [2], WEIGHTS),
        ("obst.dp", [4], WEIGHTS),
        ("obst.monotone", [6], WEIGHTS),
        ("metric.norms", [2], Exhaustive(d=2, P=PAIRS)),
        ("grid.separation-d", [2], Exhaustive(Delta=2, N=Among(2, 6), p=(0,), q=(THIRD,))),
        ("cover.shifted-law", [2], Exhaustive(Delta=2, N=Span(1, 6), P=PAIRS, k=Span(1, 2))),
    ],
)
def test_a_fact_holds_beyond_its_own_domain(id, numbers, wider):
    for number in numbers:
        finding = wider.check(find(id).facts[number - 1], Lab())
        assert finding.status is Status.PASSED, finding.witness
