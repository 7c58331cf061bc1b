import json
import random
import subprocess
import sys
from contextlib import contextmanager
from fractions import Fraction
from itertools import combinations, product

import pytest
import sympy

import theorems
from reference.disks import canonical_disks
from reference.grid import partition
from theorems.errors import BadInput
from theorems.solvers import cell_cover
from theorems.solvers.plane import Plane
from theorems.solvers.set_cover import least_cover
from theorems.truth.disks import optimum

TINY = Fraction(1, 10**30)


def solve(source, **options):
    return theorems.solve("disk-cover", source, **options)


def scattered(count, side, seed, steps=1000):
    rng = random.Random(seed)
    draws = [Fraction(rng.randrange(side * steps), steps) for _ in range(2 * count)]
    return list(zip(draws[::2], draws[1::2], strict=True))


def covers(found, points):
    return all(any(point in disk for disk in found.witness) for point in points)


@pytest.fixture
def saved(tmp_path):
    def save(points):
        (tmp_path / "points.csv").write_text("".join(f"{x},{y}\n" for x, y in points))
        return tmp_path / "points.csv"

    return save


@pytest.mark.parametrize("steps", [1, 2, 5, 1000])
@pytest.mark.parametrize("crowd", [1, 64])
def test_the_optimum_is_that_of_brute_force(steps, crowd, monkeypatch):
    monkeypatch.setattr(cell_cover, "_CROWD", crowd)
    for seed in range(15):
        points = scattered(18, 3 + seed % 3, seed, steps)
        found = solve(points)
        assert found.value == found.lower_bound == optimum(tuple(set(points)))
        assert covers(found, points)


@pytest.mark.parametrize("nudge", [0, 1, 10**15])
def test_candidates_hold_exactly_their_points_and_dominate_the_canonical_disks(nudge):
    """Many of these points lie on one circle, or off it by less than a float can tell."""
    rng, unit = random.Random(nudge), 10**30
    spots = rng.sample(list(product(range(11), repeat=2)), 22)
    sites = [tuple(x * unit + rng.randint(-nudge, nudge) for x in spot) for spot in spots]
    plane = Plane(sites, 5 * unit)
    points = list(map(plane.point, range(len(sites))))

    def held(disk):
        return {at for at, point in enumerate(points) if point in disk}

    candidates = {pair: set(inside) for pair, inside in plane.candidates()}
    assert all(held(plane.disk(pair)) == inside for pair, inside in candidates.items())
    for inside in map(held, canonical_disks(points)):
        assert any(inside <= other for other in candidates.values())


@pytest.mark.parametrize(
    ("points", "radius", "value"),
    [
        ([], 1, 0),
        ([(1, 1), (1, 1)], 1, 1),
        ([(2.4, 0), (4.4, 0)], 1, 1),
        ([(0, 0), (2 + TINY, 0)], 1, 2),
        ([(0, 0), (2, 0), (1, 1)], 1, 1),
        ([(0, 0), (2, 0), (1, 1 + TINY)], 1, 2),
        ([(0, 0), (TINY**20, 0), (0, TINY**20), (1, 1)], 1, 1),
        ([(10**400, 0), (10**400 + 2, 0), (0, 0)], 1, 2),
        ([(0, 0), (0.6, 0.8)], 0.5, 1),
        pytest.param([(0, 0), (10**5000, 0)], 10**5000, 1, id="too long to print"),
        ([(0, 0), (0.6, 0.8)], "49/99", 2),
    ],
)
def test_no_tolerance_decides(points, radius, value):
    found = solve(points, radius=radius)
    assert (found.value, found.optimal, covers(found, points)) == (value, True, True)


def test_set_covers_match_every_subset():
    rng, by_highs = random.Random(0), 0
    for _ in range(60):
        sets = [set(rng.sample(range(10), 3)) for _ in range(12)]
        choices = (x for size in range(11) for x in combinations(sets, size))
        least = next(len(x) for x in choices if set().union(*x) == set().union(*sets))
        found, hurried = least_cover(sets, float("inf")), least_cover(sets, 0)
        assert hurried.bound <= found.bound == least == len(found.sets) <= len(hurried.sets)
        for choice in (found, hurried):
            assert set().union(*(sets[at] for at in choice.sets)) == set().union(*sets)
        by_highs += found.by_highs
    assert by_highs


def test_the_grid_cover_is_least_in_each_cell():
    points = scattered(60, 14, 1)
    doubled = [(2 * x, 2 * y) for x, y in points]
    best = solve(points).value
    for seed in range(5):
        found = solve(doubled, radius=2, epsilon=3, seed=seed)
        cells = partition(points, 4, tuple(x / 2 for x in found.grid.shift)).values()
        assert found.value == sum(optimum(tuple(cell)) for cell in cells)
        assert found.lower_bound <= best <= found.value
        assert covers(found, doubled)


def test_workers_give_the_same_cover_and_report_progress():
    points, done = scattered(1100, 70, 2), []

    @contextmanager
    def progress(total):
        yield done.append
        assert sum(done) == total == 1100

    shared = solve(points, epsilon=1, jobs=2, progress=progress)
    assert shared.witness == solve(points, epsilon=1, jobs=1, seed=shared.grid.seed).witness
    assert len(done) == shared.grid.cells


def test_a_crowd_is_solved_from_a_sample():
    points = [(Fraction(x, 10), Fraction(y, 10)) for x in range(29) for y in range(15)]
    found = solve(points)  # Each half is a square whose diagonal is just under 2.
    assert (found.value, found.optimal, covers(found, points)) == (2, True, True)


def test_the_recheck_stops_a_false_cover(monkeypatch):
    monkeypatch.setattr(Plane, "held", lambda plane, pair: range(len(plane.sites)))
    monkeypatch.setattr(Plane, "candidates", lambda plane: [((0, 0), [0, 1])])
    with pytest.raises(AssertionError, match="misses"):
        solve([(0, 0), (1 + TINY, 0)])


def test_a_search_that_is_cut_short_is_not_called_optimal(everyflip, saved):
    points = scattered(120, 10, 3)
    best, hurried = solve(points), solve(points, time_limit=0)
    assert hurried.lower_bound < best.lower_bound == best.value < hurried.value
    assert (best.by_highs, hurried.by_highs, covers(hurried, points)) == (True, False, True)
    code, output, _ = everyflip("solve", "disk-cover", saved(points), "--time-limit", 0)
    assert (code, "(optimal)" in output, "stopped the search" in output) == (3, False, True)
    code, output, _ = everyflip("solve", "disk-cover", saved(points))
    assert (code, "(optimal)" in output, "rests on HiGHS" in output) == (0, True, True)


def test_the_centres_in_json_cover_the_points(everyflip, saved):
    points = scattered(12, 6, 4, steps=10)
    output = everyflip("solve", "disk-cover", saved(points), "--radius", "1.5", "--json")[1]
    disks = json.loads(output)["witness"]
    centres = [sympy.sympify(disk["centre"]) for disk in disks]
    assert "sqrt" in output
    for x, y in points:
        assert any(sympy.expand((x - a) ** 2 + (y - b) ** 2) <= Fraction(9, 4) for a, b in centres)
    for disk, centre in zip(disks, centres, strict=True):
        assert list(map(float, disk["decimal"])) == pytest.approx(list(map(float, centre)), 1e-14)


def test_what_highs_prints_stays_out_of_the_output(saved):
    script = (
        "import ctypes, scipy.optimize as s; from theorems.cli import main; milp = s.milp;"
        "s.milp = lambda *a, **k: ctypes.CDLL(None).puts(b'noise') and milp(*a, **k); main()"
    )
    words = ["solve", "disk-cover", saved(scattered(120, 10, 3)), "--json"]
    output = subprocess.check_output([sys.executable, "-E", "-c", script, *words])
    assert "HiGHS" in json.loads(output)["rests_on"]


@pytest.mark.parametrize(("suffix", "start"), [("png", "PNG"), ("svg", "xml"), ("PDF", "PDF")])
def test_plots_are_saved(everyflip, saved, tmp_path, suffix, start):
    file = tmp_path / f"cover.{suffix}"
    assert everyflip("solve", "disk-cover", saved([(0, 0), (5, 1)]), "--plot", file)[0] == 0
    assert start.encode() in file.read_bytes()[:10]


def test_the_plot_shows_the_disks_and_the_grid():
    found = solve([(0, 0), (30, 0)], radius=2, epsilon=3, seed=0)
    (axes,) = found.figure().axes
    disks = axes.collections[0]
    assert sorted(disks.get_offsets().tolist()) == [[0, 0], [30, 0]]
    assert disks.get_widths().tolist() == [4]
    upright = [x for x, other in (line.get_xdata() for line in axes.lines) if x == other]
    assert [x % 8 for x in upright] == pytest.approx([found.grid.shift[0]] * 4)


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--radius", "0", "radius must be above 0"),
        ("--radius", "nan", "must be a number"),
        ("--epsilon", "7", "at most 6"),
        ("--time-limit", "nan", "time limit"),
        ("--jobs", "0", "at least 1"),
        ("--plot", "cover.bmp", "must end in .png"),
    ],
)
def test_bad_options(everyflip, saved, option, value, message):
    code, output, errors = everyflip("solve", "disk-cover", saved([(0, 0)]), option, value)
    assert (code, output, message in errors) == (2, "", True)


def test_limits():
    with pytest.raises(BadInput, match="a larger --epsilon"):
        solve([(at, 0) for at in range(200_001)])
    with pytest.raises(BadInput, match="can be drawn"):
        solve([(10**400, 0)]).figure()
