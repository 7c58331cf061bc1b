import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from theorems.errors import BadInput
from theorems.formats.points import as_points

EXPECTED = [(Fraction(1, 10), 2), (Fraction(-7, 2), 4)]
TSPLIB = "NAME : t\nDIMENSION: 2\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0.1 2\n"


@pytest.mark.parametrize(
    "text",
    [
        "0.1,2\n-3.5,4",
        "x,y\r\n1/10,2\r\n-7/2,4\r\n",
        "# sites\n  1e-1  2\n -3.5  4\n",
        "2\n0.1 2\n-3.5 4\n",
        "x;y\n0,1;2\n-3,5;4\n",
        "id,y,x,kind\n7,2,0.1,mast\n8,4,-3.5,roof\n",
        ",x,y\n0,0.1,2\n1,-3.5,4\n",
        "#,east,north\n1,0.1,2\n2,-3.5,4\n",
        "Y (km),X (km),t\n2,0.1,7\n4,-3.5,7\n",
        '"x" "y"\n"3" 0.1 2\n"8" -3.5 4\n',
        "Oslo\t0.1\t2\nBern\t-3.5\t4\n",
        "[[0.1, 2], [-3.5, 4]]",
        '[{"x": 0.1, "y": 2}, {"y": 4, "x": -3.5}]',
        TSPLIB + " 2 -3.5e+00 4\nEOF\n\n",
    ],
)
def test_every_form_gives_the_same_points(saved, text):
    assert as_points(saved(text), dimension=2).exact() == EXPECTED


def test_python_data_and_npy(tmp_path):
    rows = [(0.1, 2), (-3.5, 4)]
    np.save(tmp_path / "points.npy", rows)
    for source in (rows, iter(rows), np.array(rows), EXPECTED, tmp_path / "points.npy"):
        assert as_points(source).exact() == EXPECTED
    assert as_points(dict(zip("ab", rows, strict=True))).names == ["a", "b"]
    assert len(as_points([], dimension=2)) == 0


def test_a_long_file_in_three_dimensions(saved):
    points = as_points(saved("".join(f"{at}.5 {-at} 0\n" for at in range(3000))))
    assert points.exact() == [(at + Fraction(1, 2), -at, 0) for at in range(3000)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\nnan,4\n", "line 2: 'nan' is not a number"),
        ("1,2\n3\n", "line 2: expected as many fields"),
        ("1,2,3\n4,5,6\n", "expected 2 coordinates for a point, but found 3"),
        ("a,1,2\nb,3,4\nGrand Total,4,6\n", "line 3: 'Grand Total' looks like a total"),
        ("id,x,y\n1,1,2\n2,3,4\nAverage,2,3\n", "line 4: 'Average' looks like a total"),
        ("id,x,y\n1,1,2\n2,3,4\n,4,6\n", "line 4: this row is the sum"),
        ("0,1\n1.5,2.5\n3.5,4.5\n", "line 1: this row may number the columns"),
        ("2 2\n1.5 2.5\n3.5 4.5\n", "line 1: this row may give the size"),
        ("3 2\n0 0\n5 1\n7 7\n", "line 1: this row may give the size"),
        ("1,5,5\n2,7,1\n3,0,2\n4,9,9\n", "line 1: the first column numbers the rows"),
        ("x,y\n,0\n5,1\n7,2\n", "line 2: '' is not a number"),
        ("1,2\n####,5\n3,4\n", "line 2: '####' is not a number"),
        ("#1,1,2\nb,3,4\n", "line 1: remove the '#'"),
        (TSPLIB, "line 2: this announces 2 points, but 1 follow"),
        (TSPLIB + "2 5\n", "line 6: expected a node's number and 2 coordinates"),
        ("EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n0 1\n", "no points under"),
    ],
)
def test_damage_is_named(saved, text, message):
    with pytest.raises(BadInput, match=f"input: .*{message}"):
        as_points(saved(text), dimension=2)


def test_a_size_that_is_common_by_chance_or_under_a_header_is_a_point(saved):
    assert len(as_points(saved("2 2\n0 0\n5 1\n"))) == 3
    assert len(as_points(saved("x y\n3 2\n0 0\n5 1\n7 7\n"))) == 4
    assert len(as_points(saved("3 2\n0 0\n5 1\n7 7\n"), "text")) == 4


def test_a_small_table_needs_no_numpy(saved):
    script = (
        "import sys; from theorems.formats.points import as_points;"
        "print(len(as_points(sys.argv[1])), 'numpy' in sys.modules)"
    )
    command = [sys.executable, "-c", script, saved("x,y\n0.5,1\n")]
    assert subprocess.check_output(command, text=True).split() == ["1", "False"]
