import re
from pathlib import Path

import pytest

import theorems
from theorems.errors import BadInput

pytestmark = pytest.mark.usefixtures("patched_once")

SOURCE = Path(__file__).parent / "subjects" / "cuts.py"
PRISM = "1-2 1-3 2-3 4-5 4-6 5-6 1-4 2-5 3-6"


@pytest.fixture
def check(subject, brisk):
    return lambda name, **settings: theorems.check("min-cut", subject(f"cuts:{name}"), **settings)


@pytest.mark.parametrize("name", re.findall(r"def (right\w+)", SOURCE.read_text()))
def test_one_run_matches_exactly_in_every_shape(check, name):
    judgement = check(name)
    assert (judgement.verdict, judgement.method) == ("matches", "exact"), judgement
    assert judgement.convention.startswith("one run")


@pytest.mark.parametrize(
    ("name", "verdict", "convention", "words"),
    [
        ("best_of_three", "matches", "the best of several", ""),
        ("always_exact", "variant", "the best of several", "was a minimum cut"),
        ("vertex_then_neighbour", "variant", "one run", "10/27 where 1/2"),
    ],
)
def test_other_right_code_is_named(check, name, verdict, convention, words):
    judgement = check(name)
    assert judgement.verdict == verdict, judgement
    assert judgement.convention.startswith(convention)
    assert words in " ".join(str(judgement).split())


def test_more_runs_than_can_be_explored_are_sampled(check, hasty):
    judgement = check("best_of_many")
    assert (judgement.verdict, judgement.method) == ("matches", "statistical"), judgement
    assert judgement.convention.startswith("the best of several")


@pytest.mark.parametrize(
    ("name", "input", "words"),
    [
        ("merges_parallel_edges", PRISM, "is 2/35 where at least 1/15"),
        ("merges_parallel_edges", PRISM, "merges parallel edges"),
        ("counts_neighbours_once", "1-2 1-3 2-3", "the value of no cut"),
        ("colliding_names", "1-2 2-12", "does not finish with probability 1/2"),
        ("value_of_another_run", "1-2x1 1-3x2 2-3x3", "for a cut of value"),
        ("counts_both_ends", "1-2", "reports 2 for a cut of value 1"),
        ("ignores_weights", "1-2 1-3 1-4 2-3x3 2-4x3", "is 1/10 where at least 1/6"),
        ("first_edge", "1-2 1-3 2-3 3-4", "is 0 where"),
    ],
)
def test_a_fault_is_caught_exactly(check, name, input, words):
    judgement = check(name, caps=theorems.Caps(seconds=0.2))
    assert (judgement.verdict, judgement.method) == ("wrong", "exact"), judgement
    assert judgement.counterexample.input.label == input
    assert words in " ".join(str(judgement).split())


def test_a_stray_number_is_not_taken_for_the_value(check):
    assert check("with_a_count").verdict == "undecided"
    assert check("with_a_count", options={"value": "none"}).verdict == "matches"


def test_an_unknown_shape_gets_no_verdict(check):
    with pytest.raises(BadInput, match="cannot tell how"):
        check("takes_a_path")


def test_a_file_is_checked_and_replayed():
    code = f"{SOURCE}:merges_parallel_edges"
    example = theorems.check("min-cut", code).counterexample
    assert (example.observed, example.expected) == ("2/35", "1/15")
    assert theorems.rerun("min-cut", code, PRISM, draws=example.ticket.draws).valid
