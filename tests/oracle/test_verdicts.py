import re
from fractions import Fraction
from functools import cmp_to_key
from itertools import product
from pathlib import Path

import pytest

import theorems
from theorems.oracle.adapters.trees import REFUSED
from theorems.oracle.problems import find

pytestmark = pytest.mark.usefixtures("patched_once")

FILES = {
    "shuffle": "shuffles",
    "search-tree": "trees",
    "quicksort": "sorts",
    "optimal-bst": "optimal",
}
RIGHT = [
    (problem, name)
    for problem, file in FILES.items()
    for name in re.findall(
        r"^(?:def|class) ([rR]ight(?!_delete)\w+)",
        (Path(__file__).parent / "subjects" / f"{file}.py").read_text(),
        re.MULTILINE,
    )
]
CONVENTIONS = {
    "RightAndStrict": "refused",
    "right_insert": "kept",
    "right_with_free_leaves": "Knuth",
}


@pytest.fixture
def check(subject):
    return lambda problem, name, **settings: theorems.check(
        problem, subject(f"{FILES[problem]}:{name}"), **settings
    )


@pytest.mark.parametrize(("problem", "name"), RIGHT)
def test_right_code_matches_exactly(check, brisk, problem, name):
    judgement = check(problem, name)
    assert (judgement.verdict, judgement.method) == ("matches", "exact"), judgement
    assert judgement.coverage.large
    assert CONVENTIONS.get(name, "") in judgement.convention


def left_in_order_by_coins():
    """By brute force, since the comparisons that `sorted` makes vary with Python's version."""

    def in_order(coins):
        return sorted([1, 2, 3], key=cmp_to_key(lambda a, b: next(coins))) == [1, 2, 3]

    return str(Fraction(sum(in_order(iter(x)) for x in product((-1, 1), repeat=6)), 2**6))


@pytest.mark.parametrize(
    ("problem", "name", "input", "observed", "expected", "cause"),
    [
        ("shuffle", "any_index", "[1, 2, 3]", "4/27", "1/6", "swaps with any index"),
        ("shuffle", "one_short", "[1, 2]", "1", "1/2", "range one short"),
        ("shuffle", "sattolo", "[1, 2]", "1", "1/2", "range one short"),
        (
            "shuffle",
            "coin_comparator",
            "[1, 2, 3]",
            left_in_order_by_coins(),
            "1/6",
            "sorts by a coin",
        ),
        ("shuffle", "fixed_seed", "[1, 2]", "1", "1/2", "a fixed seed"),
        ("shuffle", "past_the_end", "[1, 2]", "1/3", "0", None),
        ("shuffle", "sometimes_hangs", "[1, 2]", "1/4", "0", None),
        ("shuffle", "with_replacement", "[1, 2]", "1/4", "0", None),
        (
            "search-tree",
            "HundredPriorities",
            "insert [1, 2]",
            "101/200",
            "1/2",
            "priorities from only 100",
        ),
        ("search-tree", "HundredFromAFloat", "insert [1, 2]", "101/200", "1/2", "priorities"),
        ("search-tree", "leaky_set", "insert [1, 1]", "1/2", "0", "a repeated key"),
        ("search-tree", "Forgetful", "insert [1], delete [1]", "1", "0", None),
        ("search-tree", "FixedSeed", "insert [1, 2]", "1", "1/2", "a fixed seed"),
        ("search-tree", "Plain", "insert [1, 2]", "1", "1/2", "always inserts at a leaf"),
        ("search-tree", "one_in_size", "insert [1, 2]", "1", "1/2", "root with probability 1/size"),
        ("quicksort", "drops_repeats", "[1, 1]", "1", "0", None),
        ("optimal-bst", "heaviest_first", "p=[1, 1, 1]", "6", "5", "the heaviest key"),
    ],
)
def test_a_fault_is_caught_exactly_on_the_smallest_input(
    check, problem, name, input, observed, expected, cause
):
    judgement = check(problem, name, caps=theorems.Caps(seconds=0.2))
    example = judgement.counterexample
    assert (judgement.verdict, judgement.method) == ("wrong", "exact"), judgement
    assert (example.input.label, example.observed, example.expected) == (input, observed, expected)
    assert judgement.cause.startswith(cause) if cause else judgement.cause is None


@pytest.mark.parametrize(
    ("problem", "name", "verdict", "method", "words"),
    [
        ("shuffle", "by_16_bit_modulo", "variant", "exact", "a tiny bias"),
        ("shuffle", "any_index_by_logarithms", "wrong", "statistical", "swaps with any index"),
        ("shuffle", "clock_seed", "wrong", "statistical", "a clock seed"),
        ("shuffle", "only_the_first_hundred", "wrong", "statistical", "[1, 2, 3, ..., 1000]"),
        ("search-tree", "CoarseWhenLarge", "wrong", "statistical", "not uniform"),
        ("search-tree", "Opaque", "undecided", "statistical", "cannot find the keys"),
        ("quicksort", "middle_pivot", "variant", "exact", "the guarantee holds"),
        ("quicksort", "last_pivot", "wrong", "statistical", "a pivot in a fixed position"),
        ("quicksort", "by_arithmetic", "undecided", "statistical", "no comparison of two items"),
        ("optimal-bst", "of_objects", "undecided", "statistical", "may want other arguments"),
        ("optimal-bst", "ignores_gaps", "wrong", "exact", "gap weights ignored"),
    ],
)
def test_the_report_says_what_was_found(check, problem, name, verdict, method, words):
    judgement = check(problem, name)
    assert (judgement.verdict, judgement.method) == (verdict, method), judgement
    assert words in " ".join(str(judgement).split())


@pytest.mark.parametrize(
    ("name", "words"),
    [("by_logarithms", "would find a bias of"), ("by_xorshift", "sampled, not exact")],
)
def test_right_code_that_cannot_be_followed_matches_by_sampling(check, brisk, name, words):
    judgement = check("shuffle", name)
    assert (judgement.verdict, judgement.method) == ("matches", "statistical"), judgement
    assert words in " ".join(str(judgement).split())


@pytest.mark.parametrize(
    ("problem", "name"), [(problem, name) for problem, name in RIGHT if name in CONVENTIONS]
)
def test_another_convention_can_be_insisted_on(check, brisk, problem, name):
    other = {"search-tree": "ignored", "optimal-bst": "clrs"}[problem]
    assert check(problem, name, options={"convention": other}).verdict == "wrong"


def test_a_distance_is_reported_and_tolerance_zero_forbids_it(check, brisk):
    assert 0 < check("shuffle", "right_by_31_bit_keys").coverage.distance < 1e-6
    assert check("shuffle", "right_by_31_bit_keys", tolerance=0).verdict == "wrong"
    assert check("shuffle", "right_in_place", tolerance=0).verdict == "matches"
    assert check("shuffle", "by_logarithms", tolerance=0).verdict == "undecided"


def test_an_assertion_is_a_whole_test(brisk):
    theorems.assert_conforms("shuffle", lambda items, rng: rng.sample(items, len(items)))
    with pytest.raises(AssertionError, match=r"on \[1, 2\] the order \[2, 1\] has probability 1 "):
        theorems.assert_conforms("shuffle", lambda items: items[::-1])


def test_the_call_that_is_printed_reruns_the_counterexample(subject):
    any_index = subject("shuffles:any_index")
    call = theorems.check("shuffle", any_index).counterexample.replay
    draws = [int(x) for x in re.search(r"draws=\[(.*)\]", call)[1].split(",")]
    assert call == f"theorems.rerun('shuffle', any_index, '[1, 2, 3]', draws={draws})"
    assert theorems.rerun("shuffle", any_index, "[1, 2, 3]", draws=draws).outcome == (1, 2, 3)


@pytest.mark.parametrize(
    ("problem", "name", "input", "words"),
    [
        ("quicksort", "sorts:last_pivot", "[1, 2, 3, ..., 256]", "compares 32,640 pairs"),
        ("quicksort", "sorts:last_pivot", "[1, 2]", "compares 1:2"),
        ("quicksort", "sorts:last_pivot", "[1, 1]", "the sorted list"),
        ("search-tree", "trees:RightTreap", "insert [1], delete [1]", "the empty tree"),
    ],
)
def test_a_valid_run_is_put_in_words(subject, problem, name, input, words):
    run = theorems.rerun(problem, subject(name), input, seed=2)
    assert run.valid
    assert run.words.endswith(words)


def test_a_fault_seen_in_the_first_run_of_a_sample_is_not_forgotten(brisk):
    drops = iter([True])

    def loses_a_card_once(items, rng):
        return rng.sample(items, len(items) - (len(items) == 52 and next(drops, False)))

    assert "loses or gains an item" in theorems.check("shuffle", loses_a_card_once).reason


def test_a_tree_may_refuse_only_a_repeated_key():
    tree = find("search-tree")({})
    assert tree.fault((1, 2, 1), REFUSED) is None
    assert "not repeated" in tree.fault((1, 2, 3), REFUSED)


@pytest.mark.parametrize(
    ("problem", "code", "settings", "message"),
    [
        ("shufle", list, {}, "did you mean shuffle"),
        ("shuffle", lambda a, b, c: a, {}, r"expected f\(items\)"),
        ("shuffle", 3, {}, "not a function"),
        ("shuffle", list, {"options": {"hi": "x"}}, "no option 'hi'"),
        ("shuffle", list, {"tolerance": -1}, "from 0 to"),
        ("shuffle", list, {"sead": 1}, "did you mean seed"),
        ("search-tree", tuple, {}, "no method insert"),
    ],
)
def test_bad_input_gets_a_message(problem, code, settings, message):
    with pytest.raises(theorems.BadInput, match=message):
        theorems.check(problem, code, **settings)
