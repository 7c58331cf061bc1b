import json
import subprocess
import sys
from fractions import Fraction

import pytest


@pytest.fixture
def run(everyflip):
    def run(line, code=0):
        exited, output, errors = everyflip("law", *line.split())
        assert exited == code
        assert not (output if code else errors)
        return errors if code else output

    return run


def test_the_table_has_fractions_decimals_and_moments(run):
    rows = [line.split() for line in run("perm.records n=4").splitlines()]
    assert ["2", "11/24", "0.458333"] in rows
    assert ["mean", "25/12", "2.08333"] in rows
    assert ["variance", "95/144", "0.659722"] in rows


def test_a_long_table_joins_its_tails_and_shortens_its_fractions(run):
    lines = run("binomial n=200 p=1/2").splitlines()
    joined = [line.split()[:2] for line in lines if line.startswith(("<=", ">="))]
    assert joined == [["<=", "57"], [">=", "143"]]
    assert any("digits)" in line for line in lines)
    assert max(map(len, lines)) <= 80


def test_json_holds_the_exact_law(run):
    fields = json.loads(run("bst.leaf-depth n=4 k=2 --json"))
    assert fields["law"] == {"2": "1/4", "3": "1/2", "4": "1/4"}
    assert (fields["unresolved"], fields["mean"], fields["variance"]) == ("0", "3", "1/2")


def test_numbers_may_be_longer_than_pythons_limit_and_smaller_than_any_float(run):
    assert json.loads(run("binomial n=2 p=1e-3000 --json"))["law"]["2"] == "1/1" + "0" * 6000
    assert "1e-6000" in run("binomial n=2 p=1e-3000")


def test_shapes_are_named_in_preorder_and_have_no_mean(run):
    fields = json.loads(run("bst.shape n=3 --by enumeration --json"))
    assert fields["law"]["2 1 3"] == "1/3"
    assert "mean" not in fields


def test_a_sample_is_never_presented_as_exact(run):
    line = "bst.height n=100000 --by sampling --runs 40 --seed 7"
    fields = json.loads(run(f"{line} --json"))
    assert not fields["exact"]
    assert not {"mean", "variance"} & set(fields)
    assert sum(map(Fraction, fields["law"].values())) == 1
    assert all(
        low < Fraction(fields["law"][x]) < high for x, (low, high) in fields["bands"].items()
    )
    table = run(line)
    assert all(words in table for words in ("not exact", "seed 7", "model", "99%", "estimate"))


def test_with_no_quantity_it_lists_them(run):
    assert "bst.random-leaf-depth" in run("")
    assert json.loads(run("--json"))["quantities"][0]["parameters"] == ["n", "k"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bst.hieght n=3", "did you mean bst.height"),
        ("bst.height 3", "name=value"),
        ("bst.height n=3 n=4", "twice"),
        ("bst.height n=three", "must be a number"),
        ("bst.height n=3 by=sampling", "no parameter 'by'"),
        ("bst.height n=3 --by sampling --runs many", "runs must be a number"),
        ("bst.height n=1e6", "by sampling"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(run, line, message):
    errors = run(line, code=2)
    assert message in errors
    assert errors.count("\n") == 1


def test_small_laws_load_no_heavy_library(tmp_path):
    (graph := tmp_path / "graph.txt").write_text("a b\nb c\n")
    (points := tmp_path / "points.csv").write_text("0.5,0.5\n0.625,0.75\n")
    script = """
import sys
import theorems.cli.app
from theorems.quantities import QUANTITIES
for name, quantity in QUANTITIES.items():
    given = {"n": "n=4", "k": "k=2", "p": "p=1/3", "upto": "upto=9", "side": "side=2"}
    given["file"] = sys.argv[1 if name == "mincut.karger" else 2]
    words = [given[key] for key in quantity.parameters if key in given]
    for options in ([], ["--by=enumeration"], ["--by=sampling", "--runs=10"]):
        theorems.cli.app.everyflip(["law", name, *words, *options], standalone_mode=False)
sys.exit(", ".join({"numba", "numpy", "scipy", "sympy"} & set(sys.modules)) or None)
"""
    finished = subprocess.run(
        [sys.executable, "-c", script, graph, points], capture_output=True, text=True
    )
    assert (finished.returncode, finished.stderr) == (0, "")
