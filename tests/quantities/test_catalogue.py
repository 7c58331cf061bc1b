from dataclasses import replace
from fractions import Fraction

import pytest

from theorems.errors import BadInput
from theorems.quantities import QUANTITIES, law, plan

EDGES_OR_POINTS = [(1, 2), (1, 3), (2, 3), (3, 4)]
EXAMPLE = {"file": EDGES_OR_POINTS, "n": 5, "k": 2, "p": "0.3", "upto": 20, "side": 3}


@pytest.mark.parametrize("name", QUANTITIES)
def test_every_way_finds_the_same_law(name):
    quantity = QUANTITIES[name]
    parameters = {
        parameter: EXAMPLE[parameter]
        for parameter in quantity.parameters
        if parameter != "probabilities"
    }
    if name == "quadtree.level":
        parameters["file"] = [(0.5, 0.7), (0.6, 0.65)]
    truth = law(name, **parameters).law
    for way in quantity.ways:
        planned = replace(plan(name, parameters, by="sampling", runs=4000, seed=1), way=way)
        progress = []
        result = planned.run(progress.append)
        assert sum(progress) == (planned.steps or 0)
        if result.exact:
            assert result.law == truth, way.ran
        else:
            assert result.law.total == 4000
            assert all(low < truth[x] < high for x, (low, high) in result.bands.items()), way.ran


@pytest.mark.parametrize(
    ("n", "by", "ran"),
    [
        (8, None, "recurrence"),
        (8, "enumeration", "reference code"),
        (9, "enumeration", "compiled sweep"),
        (100, "sampling", "real trees"),
        (1000, "sampling", "model"),
    ],
)
def test_the_result_says_what_is_run(n, by, ran):
    assert ran in plan("bst.height", {"n": n}, by=by).way.ran


def test_only_an_exact_numeric_law_has_moments():
    exact = law("bst.external-path-length", n=4)
    assert (exact.mean, exact.variance, exact.bands) == (Fraction(77, 6), Fraction(29, 36), None)
    for result in (law("bst.shape", n=3), law("bst.height", n=4, by="sampling", runs=10)):
        assert (result.mean, result.variance) == (None, None)


def test_the_reported_seed_repeats_a_sample():
    options = {"n": 20, "by": "sampling", "runs": 50}
    first = law("bst.shape", **options)
    assert law("bst.shape", **options, seed=first.seed) == first
    assert law("bst.shape", **options, seed=first.seed + 1).law != first.law


def test_a_float_is_read_as_it_prints():
    assert law("binomial", n=1, p=0.1).law[1] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("bst.hieght", {"n": 3}, "did you mean bst.height"),
        ("bst.height", {"n": 3, "by": "sample"}, "did you mean sampling"),
        ("bst.height", {}, "n is missing"),
        ("bst.height", {"n": 3, "k": 1}, "no parameter 'k'"),
        ("bst.height", {"n": -1}, "whole number"),
        ("bst.height", {"n": 2.5}, "whole number"),
        ("bst.height", {"n": True}, "must be a number"),
        ("bst.height", {"n": 10**5000}, "no method reaches"),
        ("bst.leaf-depth", {"n": 3, "k": 4}, "from 0 to 3"),
        ("bst.key-depth", {"n": 3, "k": 0}, "from 1 to 3"),
        ("bst.key-depth", {"n": 0, "k": 1}, "empty tree"),
        ("binomial", {"n": 3, "p": "3/2"}, "from 0 to 1"),
        ("binomial", {"n": 3, "p": float("nan")}, "must be a number"),
        ("binomial", {"n": 9000, "p": "1e-900"}, "bits in the denominator.*by sampling"),
        ("bst.height", {"n": 3, "runs": 5}, "for sampling only"),
        ("bst.height", {"n": 3, "by": "sampling", "runs": 0}, "runs must be"),
        ("bst.height", {"n": 3, "by": "sampling", "seed": -1}, "seed must be"),
        ("bst.height", {"n": 16, "by": "enumeration"}, "n = 15; by recurrence"),
        ("bst.height", {"n": 10**4}, "by sampling it would work"),
        ("bst.height", {"n": 10**9}, "fewer runs"),
        ("bst.height", {"n": 10**12}, "no other method"),
    ],
)
def test_bad_input_gets_one_clear_message(name, options, message):
    with pytest.raises(BadInput, match=message):
        law(name, **options)
