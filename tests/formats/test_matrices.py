from fractions import Fraction

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from theorems import BadInput
from theorems.formats.matrices import Reading, read_matrix

MARKET = "%%MatrixMarket matrix "


def entries(source, **how):
    matrix = read_matrix(source, "A", Reading(**how))
    dense = matrix.values.numerators.astype(object)
    if matrix.places:
        values, dense = dense, np.zeros(matrix.shape, object)
        np.add.at(dense, matrix.places, values)
    return [[Fraction(x, matrix.values.denominator) for x in row] for row in dense]


@pytest.fixture
def read(saved):
    def read(text, **how):
        return entries(saved(text), **how)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "1,0.1,-3\n4000,5,6\n",
        "\ufeff1, 0.1, -3,\r\n\r\n4000, 5, 6,",
        "# saved in 2024\n  1.0e+00 1e-1 -3\n4000   5 6\n",
        "1\t1/10\t\N{MINUS SIGN}3\n4000\t5\t6\n",
        "1;0,1;-3\n4.000;5;6\n",
        "1;0,1;-3\n4000;5;6\n",
        '"1","10%","-3"\n"4,000","5","6"\n',
        "2 3\n1 0.1 -3\n4000 5 6\n",
        "2\nant,1,0.1,-3\nbee,4000,5,6\n",
        "Matrix A\nx,y,z\n1,0.1,-3\n4000,5,6\n",
        ",,,\n,1,0.1,-3\n,4000,5,6\n",
        ",0,1,2\n0,1,0.1,-3\n1,4000,5,6\n",
        '"","V1","V2","V3"\n"1",1,0.1,-3\n"2",4000,5,6\n',
        '"V1" "V2" "V3"\n"1" 1 0.1 -3\n"2" 4000 5 6\n',
        "ant,1,0.1,-3\nbee,4000,5,6\n",
        "[[1, 0.1, -3],\n [4000, 5, 6]]",
        MARKET + "array real general\n% by column\n2 3\n1\n4000\n.1\n5\n-3\n6\n",
    ],
)
def test_one_matrix_in_many_spellings(read, text):
    assert read(text) == [[1, Fraction(1, 10), -3], [4000, 5, 6]]


def test_a_first_line_of_numbers_is_data_unless_it_is_called_a_header(read):
    assert read("0,1\n5,6\n") == [[0, 1], [5, 6]]
    assert read("0,1\n5,6\n", header=True) == [[5, 6]]


@pytest.mark.parametrize("layout", [np.array, scipy.sparse.coo_array])
@pytest.mark.parametrize("rows", [[[1, 0, 3], [4, 5, 0]], [[1, 2], [2, 0]], [[0, 2], [-2, 0]]])
def test_what_scipy_and_numpy_write(tmp_path, layout, rows):
    scipy.io.mmwrite(tmp_path / "a.mtx", layout(rows))
    np.save(tmp_path / "a.npy", np.asfortranarray(rows, ">i2"))
    assert entries(tmp_path / "a.mtx") == entries(tmp_path / "a.npy") == rows
    assert entries(layout(rows)) == rows


def test_nothing_is_rounded(read):
    assert read(f"{2**63},-1\n0.5,{10**30 + 1}\n") == [[2**63, -1], [0.5, 10**30 + 1]]
    assert entries([[2**63 + 1, -1]]) == [[2**63 + 1, -1]]
    assert entries(np.array([[0.1]], np.float32)) == [[Fraction(1, 10)]]
    assert read(MARKET + "coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n") == [[0, 1], [1, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of numbers"),
        ("1,2\n3\n4,5\n", "line 2: .* the 2 of line 1, but found 1"),
        ("3\n1,2\n4,5\n", "line 2: .* the 1 of line 1, but found 2"),
        ("1,2\n3,x\n", "line 2: 'x' is not a number"),
        ("nan,nan\n1,2\n", "line 1: 'nan' is not a number"),
        ("#N/A,1\n1,2\n", "line 1: '#N/A' is not a number"),
        (",7,9\n1,2,3\n", "line 1: '' is not a number"),
        ("1,1e99999\n1,2\n", "line 1: .* past the limit"),
        ("1.234;2\n3;4\n", "line 1: .* give --decimal"),
        ("[[1, 2], [3]]", "all of the same length"),
        (MARKET + "coordinate complex general\n", "complex"),
        (MARKET + "coordinate real general\n2 2 2\n1 1 1\n", "line 2: this announces 2 entries"),
        (MARKET + "coordinate real general\n2 2 1\n0 1 1\n", r"line 3: .* in 1\.\.2"),
        (MARKET + "coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n", "line 4: .* one triangle"),
    ],
)
def test_a_bad_file_gets_a_message(read, text, message):
    with pytest.raises(BadInput, match=f"input: .*{message}"):
        read(text)


def test_pickled_objects_are_never_loaded(tmp_path):
    np.save(tmp_path / "a.npy", np.array([[2**70]], object))
    with pytest.raises(BadInput, match="plain numbers"):
        entries(tmp_path / "a.npy")
