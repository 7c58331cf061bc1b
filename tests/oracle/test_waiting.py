from functools import partial

import pytest

import theorems
from reference.waiting import coupon_collector
from theorems.explore import exact_law
from theorems.explore.rationed import rationed
from theorems.oracle.problems.coupon import MISCOUNTS, Coupon

pytestmark = pytest.mark.usefixtures("patched_once")


@pytest.fixture
def check(subject, brisk, request):
    def checked(problem, name, **settings):
        if problem == "coupon":
            request.getfixturevalue("hasty")
        return theorems.check(problem, subject(f"waits:{name}"), **settings)

    return checked


@pytest.mark.parametrize(
    ("problem", "name", "method", "words"),
    [
        ("reservoir", "textbook_reservoir", "exact", "unordered"),
        ("reservoir", "size_first", "exact", "size_first(k, stream)"),
        ("reservoir", "needs_an_iterator", "exact", "iterator"),
        ("reservoir", "needs_a_list", "exact", "list"),
        ("reservoir", "one_item", "exact", "one_item(stream)"),
        ("reservoir", "by_smallest_keys", "exact", "the order of the sample is uniform"),
        ("geometric", "trials", "exact", "from 1"),
        ("geometric", "failures", "exact", "from 0"),
        ("geometric", "by_logarithms", "statistical", "refuses p=1"),
        ("coupon", "collector", "statistical", "too many paths"),
        ("coupon", "by_phases", None, "by_phases(n, verbose=False)"),
    ],
)
def test_right_code_matches(check, problem, name, method, words):
    judgement = check(problem, name)
    assert judgement.verdict == "matches", judgement
    assert method in (judgement.method, None)  # None: it depends on how far time allows.
    assert words in " ".join(str(judgement).split())


@pytest.mark.parametrize(
    ("problem", "name", "input", "observed", "expected", "cause"),
    [
        ("reservoir", "offered_twice", "[1, 2] with k=2", "1/2", "0", None),
        ("reservoir", "offered_twice_unless_one", "[1, 2] with k=2", "1/2", "0", None),
        ("reservoir", "one_too_few", "[1, 2] with k=1", "1", "1/2", "divides by one too few"),
        ("reservoir", "one_too_many", "[1, 2] with k=1", "2/3", "1/2", "divides by one too many"),
        ("geometric", "until_failure", "p=0.25", "3/4", "1/4", "waits for a failure"),
        ("coupon", "one_draw_too_many", "n=1", "2", "1", "counts one draw too many"),
        ("coupon", "one_draw_too_few", "n=1", "0", "1", "counts one draw too few"),
        ("coupon", "without_replacement", "n=2", "1", "1/2", None),
    ],
)
def test_a_fault_is_caught_exactly(check, problem, name, input, observed, expected, cause):
    judgement = check(problem, name)
    example = judgement.counterexample
    assert (judgement.verdict, judgement.method) == ("wrong", "exact"), judgement
    assert (example.input.label, example.observed, example.expected) == (input, observed, expected)
    assert judgement.cause.startswith(cause) if cause else judgement.cause is None


@pytest.mark.parametrize(
    ("problem", "name"),
    [
        ("reservoir", "stops_reading"),
        ("geometric", "rounded_logarithms"),
        ("geometric", "gives_up"),
    ],
)
def test_a_fault_out_of_the_explorers_reach_is_caught_by_sampling(check, problem, name):
    judgement = check(problem, name)
    assert (judgement.verdict, judgement.method) == ("wrong", "statistical"), judgement


@pytest.mark.parametrize(
    ("problem", "name"),
    [("geometric", "probability_of_two"), ("coupon", "average_of_many"), ("reservoir", "trials")],
)
def test_code_for_another_task_gets_no_verdict(check, problem, name):
    assert check(problem, name).verdict == "undecided"


def test_a_convention_can_be_insisted_on(check):
    assert check("geometric", "failures", options={"convention": "from-1"}).verdict == "wrong"
    ordered = {"convention": "ordered"}
    assert check("reservoir", "textbook_reservoir", options=ordered).verdict == "wrong"


@pytest.mark.parametrize("mistake", MISCOUNTS)
def test_the_law_expected_of_a_collector_is_that_of_the_code(mistake):
    run = partial(mistake.function if mistake else coupon_collector, 3)
    explored = exact_law(partial(rationed, run, 6, None))
    expected = Coupon({}).law(3, "", mistake)
    assert [explored[count] for count in range(6)] == [expected[count] for count in range(6)]
