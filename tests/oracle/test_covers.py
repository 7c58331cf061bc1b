from fractions import Fraction

import pytest

import theorems
from reference.disks import exact_cover
from theorems.errors import BadInput
from theorems.oracle.problems.disk_cover import MOST_SLACK, DiskCover
from theorems.truth.disks import optimum

pytestmark = pytest.mark.usefixtures("patched_once")


@pytest.fixture
def check(subject, brisk):
    def run(problem, name, **options):
        return theorems.check(problem, subject(f"covers:{name}"), options=options)

    return run


def words(judgement):
    return " ".join(str(judgement).split())


@pytest.mark.parametrize(
    ("name", "dimensions"),
    [("right_tuples", "1,2,3"), ("right_in_the_plane", "2"), ("right_on_the_line", "1")],
)
def test_a_right_grid_matches_exactly(check, name, dimensions):
    judgement = check("shifted-grid", name)
    assert (judgement.verdict, judgement.method) == ("matches", "exact"), judgement
    assert judgement.inferred["dimensions"] == dimensions


@pytest.mark.parametrize(
    ("name", "verdict", "said"),
    [
        ("with_numpy", "matches", "points=array"),
        ("diagonal", "variant", "the guarantee holds"),
        ("unit_shift", "wrong", "is 1 where at most 1/4"),
        ("unshifted", "wrong", "the grid is not shifted"),
        ("truncating", "wrong", "no cell is that wide"),
        ("shift_for_each_point", "wrong", "where at most 1/4"),
    ],
)
def test_other_grids(check, name, verdict, said):
    judgement = check("shifted-grid", name)
    assert judgement.verdict == verdict, judgement
    assert said in words(judgement)


@pytest.mark.parametrize(
    ("name", "options", "verdict", "said"),
    [
        ("optimal", {}, "matches", "floating-point"),
        ("optimal", {"epsilon": "1"}, "matches", "floating-point"),
        ("optimal", {"convention": "exact"}, "wrong", "rounding leaves a point outside"),
        ("complex_centres", {}, "matches", "a least cover"),
        ("no_diameters", {}, "variant", "worst ratio to the optimum was 2"),
        ("a_disk_each", {}, "variant", "worst ratio to the optimum was 5"),
        ("a_disk_each", {"epsilon": "1"}, "wrong", "the mean size is 3 where at most 2"),
        ("squares", {}, "wrong", "leaves (0, 0) uncovered"),
        ("shifted", {"epsilon": "1"}, "variant", "worst ratio to the optimum was 4"),
        ("fixed_grid", {"epsilon": "1"}, "wrong", "the mean size is 4 where at most 2"),
    ],
)
def test_covers(check, name, options, verdict, said):
    judgement = check("disk-cover", name, **options)
    assert (judgement.verdict, judgement.method) == (verdict, "exact"), judgement
    assert said in words(judgement)


def test_the_reference_cover_needs_no_slack(brisk):
    judgement = theorems.check("disk-cover", exact_cover, options={"points": "fractions"})
    assert (judgement.verdict, judgement.convention[:5]) == ("matches", "exact")


@pytest.mark.parametrize(
    ("problem", "name", "options", "message"),
    [
        ("shifted-grid", "lists_the_cells", {}, "a cell label for each point"),
        ("disk-cover", "only_the_size", {}, "returning centres"),
        ("disk-cover", "shifted", {}, "give the option epsilon"),
        ("disk-cover", "optimal", {"epsilon": "0"}, "above 0"),
        ("disk-cover", "optimal", {"slack": "0.1"}, "from 0 to 0.001"),
    ],
)
def test_what_cannot_be_read_gets_no_verdict(check, problem, name, options, message):
    with pytest.raises(BadInput, match=message):
        check(problem, name, **options)


def test_no_slack_changes_an_optimum():
    for input in DiskCover({}).inputs():
        shrunk = tuple(tuple(Fraction(x) / (1 + MOST_SLACK) for x in p) for p in input.data)
        assert optimum(shrunk) == optimum(input.data)


def test_a_file_is_checked_in_a_child_process(brisk, request):
    file = request.path.parent / "subjects" / "covers.py"
    assert theorems.check("disk-cover", f"{file}:optimal").verdict == "matches"
    assert theorems.check("shifted-grid", f"{file}:unshifted").verdict == "wrong"
