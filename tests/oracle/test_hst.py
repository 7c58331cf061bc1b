import re
from itertools import combinations, product
from pathlib import Path

import pytest

import theorems
from theorems.errors import BadInput
from theorems.oracle.adapters.tree_distances import is_tree_metric, is_ultrametric

pytestmark = pytest.mark.usefixtures("patched_once")

SOURCE = Path(__file__).parent / "subjects" / "embeddings.py"


@pytest.fixture
def check(subject, brisk):
    return lambda name, **settings: theorems.check("hst", subject(f"embeddings:{name}"), **settings)


@pytest.mark.parametrize("name", re.findall(r"def (right\w+)", SOURCE.read_text()))
def test_an_approximation_by_n_minus_1_matches_in_every_shape(check, name):
    judgement = check(name)
    assert (judgement.verdict, judgement.method) == ("matches", "exact"), judgement


@pytest.mark.parametrize(
    ("name", "convention"),
    [("reference_frt", "8 H(n)"), ("float_frt", "8 H(n)"), ("spanning_tree", "n - 1")],
)
def test_other_trees_within_a_bound_are_variants(check, name, convention):
    judgement = check(name)
    assert judgement.verdict == "variant", judgement
    assert judgement.convention.endswith(convention)


@pytest.mark.parametrize(
    ("name", "input", "words"),
    [
        ("stops_a_level_early", "the line [0, 1]", "points 0 and 1 from 1 to 0"),
        ("single_linkage", "the line [0, 1, 2]", "points 0 and 2 from 2 to 1"),
        ("fixed_radii", "the line [0, 32, 33]", "mean stretch of points 1 and 2"),
        ("star", "the line [0, 32, 33]", "stretch"),
        ("one_too_many", "the line [0, 1, 2, ..., 39]", "mean stretch"),
        ("unchanged", "the cycle of 4", "no tree has"),
        ("labelled_leaves", "the line [0, 1]", "points 0 and 0 at distance 1"),
    ],
)
def test_a_fault_is_caught(check, name, input, words):
    judgement = check(name)
    assert judgement.verdict == "wrong", judgement
    assert judgement.counterexample.input.label == input
    assert words in " ".join(str(judgement).split())


def test_what_cannot_be_read_gets_no_verdict(check):
    assert check("gives_the_tree").verdict == "undecided"
    with pytest.raises(BadInput, match="cannot tell how"):
        check("takes_edges")


def test_the_quick_tests_agree_with_the_three_and_four_point_conditions():
    every = range(4)
    for lengths in product(range(1, 5), repeat=6):
        far = [[0] * 4 for _ in every]
        for (x, y), length in zip(combinations(every, 2), lengths, strict=True):
            far[x][y] = far[y][x] = length
        assert is_ultrametric(far) == all(
            far[x][z] <= max(far[x][y], far[y][z]) for x, y, z in product(every, repeat=3)
        )
        assert is_tree_metric(far) == all(
            far[w][x] + far[y][z] <= max(far[w][y] + far[x][z], far[w][z] + far[x][y])
            for w, x, y, z in product(every, repeat=4)
        )
