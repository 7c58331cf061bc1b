import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import scipy.sparse

from theorems import BadInput, solve
from theorems.formats.matrices import Reading, read_matrix
from theorems.solvers import linear


def instance(rng, bits):
    height, inner, width = (rng.randint(1, 6) for _ in range(3))
    a, b = (
        np.array([[rng.randint(-(2**bits), 2**bits) for _ in range(n)] for _ in range(m)], object)
        for m, n in ((height, inner), (inner, width))
    )
    return a, b, a @ b


@pytest.mark.parametrize("modulus", [None, 2, 3, 4, 15, 65_537, 2**61 - 1, 2**64, 2**127 - 1])
@pytest.mark.parametrize("bits", [1, 15, 29, 31, 55, 63, 200])
def test_it_agrees_with_multiplying_out(bits, modulus):
    rng = Random(bits)
    for seed in range(4):
        a, b, c = instance(rng, bits)
        i, j = map(rng.randrange, c.shape)
        right = c[i, j]
        for error in (0, 1, 2, 2**64, modulus or 0):
            c[i, j] = right + error
            found = solve("product", *(x.tolist() for x in (a, b, c)), modulus=modulus, seed=seed)
            assert found.value == ((error % modulus if modulus else error) == 0)
            assert found.error_bound <= Fraction(1, 2**64)
            if not found:
                values = [x % modulus if modulus else x for x in (right, right + error)]
                assert found.mismatch == (i, j, *values)
                assert ((a @ b - c) @ found.witness)[i] == -error


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
@pytest.mark.parametrize("layout", [np.array, scipy.sparse.csr_array])
def test_a_product_that_overflowed_is_false(kind, layout):
    a = np.full((2, 2), np.iinfo(kind).max, kind)
    matrices = [layout(x) for x in (a, a, a @ a)]
    assert solve("product", *matrices).mismatch.product == 2 * np.iinfo(kind).max ** 2
    assert solve("product", *matrices, modulus=2 ** np.iinfo(kind).bits)
    assert solve("product", *matrices, modulus=2)


@pytest.mark.parametrize("kind", [np.uint8, np.int64])
def test_the_kernel_and_the_other_routes_give_the_same_words(monkeypatch, kind):
    rng = np.random.default_rng(0)
    matrix, words = rng.integers(-9, 9, (20, 70)).astype(kind), rng.integers(-(2**63), 2**63, 70)
    sources = matrix, scipy.sparse.coo_array(matrix)
    routes = [linear.Linear(read_matrix(x, "A", Reading())) for x in sources]
    results = [route.times_bits(words) for route in routes]
    monkeypatch.setattr(linear, "LEAST_FOR_KERNEL", 0)
    for result in [*results, routes[0].times_bits(words)]:
        for bit in range(64):
            assert (result >> bit & 1 == matrix @ (words >> bit & 1) % 2).all()


@pytest.mark.parametrize(("modulus", "error", "bound"), [(3, 1, 3), (4, 2, 2), (15, 5, 3)])
def test_the_bound_that_is_reported_is_the_rate_of_the_worst_error(modulus, error, bound):
    settings = {"modulus": modulus, "bits": 1}
    runs = [solve("product", [[1]], [[0]], [[error]], seed=x, **settings) for x in range(600)]
    passed = [run.error_bound for run in runs if run]
    assert set(passed) == {Fraction(1, bound)}
    assert len(passed) == pytest.approx(600 / bound, abs=50)


def test_fractions_and_whole_floats():
    assert solve("product", [["0.1", Fraction(1, 3)]], np.array([[3.0], [3.0]]), [["1.3"]])
    assert solve("product", [["0.1"]], [[3]], [["0.30000000000000004"]]).witness == [1]


@pytest.mark.parametrize(
    ("a", "settings", "message"),
    [
        ([[1, 2]], {}, "A is 1 x 2, B is 1 x 1, C is 1 x 1, but B must have 2 rows"),
        ([[1], [2]], {}, "C must be 2 x 1"),
        ([1], {}, "A: expected a matrix"),
        ([[0.1]], {}, "0.1 may have been rounded"),
        (np.array([[2.0**53]]), {}, "may have been rounded"),
        (np.array([[np.nan]]), {}, "nan"),
        (np.array([[1j]]), {}, "complex128"),
        ([["1/2"]], {"modulus": 5}, "integer entries, but A"),
        ([[1]], {"modulus": 1}, "at least 2"),
        ([[1]], {"bits": 0}, "from 1 to"),
    ],
)
def test_bad_input_gets_a_message(a, settings, message):
    with pytest.raises(BadInput, match=message):
        solve("product", a, [[1]], [[1]], **settings)


def test_a_row_that_may_give_the_size_is_asked_about(tmp_path):
    (sized := tmp_path / "a.txt").write_text("2 2\n1 2\n0 1\n")
    identity = [[1, 0], [0, 1]]
    with pytest.raises(BadInput, match="first rows of A and C may give their sizes"):
        solve("product", sized, identity, sized)
    with pytest.raises(BadInput, match="if the first row of B gives its size"):
        solve("product", identity, sized, identity)
    assert solve("product", sized, identity, sized, format="text").shape == (3, 2, 2)
    assert solve("product", sized, [[1], [1]], [[4], [3], [1]])


def test_the_command(everyflip, tmp_path):
    (file := tmp_path / "a.csv").write_text("1,2\n0,1\n")
    code, output, _ = everyflip("solve", "product", file, file, file, "--json")
    fields = json.loads(output)
    assert (code, fields["value"], fields["witness"]) == (1, False, ["0", "1"])
    assert fields["mismatch"] == {"row": 0, "column": 1, "product": "4", "given": "2"}
    code, output, _ = everyflip("solve", "product", file, file, file, "--modulus", 2, "--json")
    assert (code, json.loads(output)["error_bound"]) == (0, f"1/{2**64}")
