import pytest

import theorems

pytestmark = pytest.mark.usefixtures("patched_once")


@pytest.fixture
def check(subject, brisk):
    return lambda name, **options: theorems.check(
        "freivalds", subject(f"products:{name}"), options=options
    )


@pytest.mark.parametrize(
    ("name", "options", "convention"),
    [
        ("once", {}, "A(Br) against Cr, over the integers"),
        ("repeated", {}, "over the integers"),
        ("by_parity", {}, "over GF(2)"),
        ("in_a_field", {"modulus": "3"}, "over GF(3)"),
        ("from_the_left", {}, "(rA)B against rC"),
        ("with_arrays", {}, "A(Br)"),
        ("printing", {}, "A(Br)"),
        ("of_global_size", {}, "A(Br)"),
        ("through_a_helper", {}, "A(Br)"),
        ("of_one_size", {"size": "2"}, "A(Br)"),
    ],
)
def test_right_code_matches_under_a_named_convention(check, name, options, convention):
    judgement = check(name, **options)
    assert (judgement.verdict, judgement.method) == ("matches", "exact"), judgement
    assert convention in judgement.convention


@pytest.mark.parametrize(
    ("name", "observed", "expected", "cause"),
    [
        ("wrong_order", "1/2", "1", "multiplies in the wrong order"),
        ("one_vector", "1/2", "1/4", "one vector for every round"),
        ("any_round", "3/4", "1/4", "accepts if any round agrees"),
        ("any_entry", "1", "1/2", "accepts if any entry agrees"),
        ("zero_vector", "1", "1/2", "the vector is always zero"),
        ("adds_up", "1", "1/2", None),
    ],
)
def test_a_fault_is_caught_exactly(check, name, observed, expected, cause):
    judgement = check(name)
    example = judgement.counterexample
    assert (judgement.verdict, judgement.method) == ("wrong", "exact"), judgement
    assert (example.observed, example.expected) == (observed, expected)
    assert judgement.cause.startswith(cause) if cause else judgement.cause is None


@pytest.mark.parametrize(
    ("name", "verdict", "words"),
    [
        ("with_signs", "variant", "the guarantee holds"),
        ("multiplying_out", "variant", "the guarantee holds"),
        ("of_one_size", "undecided", "only on 2 x 2"),
        ("wrong_order_by_logarithms", "wrong", "this true product"),
        ("residual", "undecided", "as yes or no"),
    ],
)
def test_the_report_says_what_was_found(check, name, verdict, words):
    judgement = check(name)
    assert judgement.verdict == verdict, judgement
    assert words in " ".join(str(judgement).split())


def test_rounds_of_its_own_make_a_variant(check, hasty):
    assert check("twenty_rounds").verdict == "variant"


def test_a_fault_that_needs_a_large_matrix(subject):
    judgement = theorems.check("freivalds", subject("products:one_word"))
    assert judgement.counterexample.input.label == "a 70 x 70 product, wrong at [69][69]"


def test_a_tolerance_is_not_taken_for_rounds():
    with pytest.raises(theorems.BadInput, match=r"expected f\(a, b, c\)"):
        theorems.check("freivalds", lambda a, b, c, epsilon: True)
