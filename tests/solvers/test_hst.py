import json
import math
import random
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from reference import hst
from reference.graphs import graph
from theorems import solve
from theorems.errors import BadInput
from theorems.solvers import euclidean, spanning
from theorems.solvers.surds import Root


@pytest.fixture(params=["plain", "compiled"])
def route(request, monkeypatch):
    monkeypatch.setattr(spanning, "PAIRS_AT_ONCE", 100)
    if request.param == "compiled":
        monkeypatch.setattr(spanning, "MOST_WITHOUT_KERNEL", 0)
        monkeypatch.setattr(euclidean, "MOST_WITHOUT_KERNEL", 0)


def connected(rng, n, weights):
    pairs = [(rng.randrange(v), v) for v in range(1, n)]
    pairs += [(rng.randrange(n), rng.randrange(n)) for _ in range(4 * n)]
    return [(u, v, rng.choice(weights)) for u, v in rng.sample(pairs, len(pairs))]


def table(tree):
    return {pair: tree.distance(*pair) for pair in product(tree.names, repeat=2)}


def square(label):
    return label.square if isinstance(label, Root) else label**2


@pytest.mark.parametrize("labels", ["component", "global"])
@pytest.mark.parametrize(
    "weights",
    [[1, 2, 3], range(1, 999), [2**62, 2**62 + 1, 5], [2**70, 2**70 + 1, Fraction(1, 3)]],
)
def test_a_graph_gets_the_tree_of_the_reference(route, weights, labels):
    rng = random.Random(1)
    for n in (1, 2, 3, 5, 9, 30):
        edges = connected(rng, n, weights)
        tree = solve("hst", edges, kind="graph", labels=labels)
        expected = hst.from_graph(graph(edges), labels)
        assert (tree.value, table(tree)) == (expected.label, hst.distances(expected))
        assert sorted(tree.names, key=lambda x: tree.starts[tree.names.index(x)]) == hst.points(
            expected
        )


@pytest.mark.parametrize("labels", ["component", "global"])
def test_zero_weights_are_merged(route, labels):
    edges = connected(random.Random(2), 40, [0, *range(1, 9)])
    zeros = nx.empty_graph(40)
    zeros.add_edges_from((u, v) for u, v, weight in edges if not weight)
    first = {x: min(part) for part in nx.connected_components(zeros) for x in part}
    merged = hst.from_graph(graph((first[u], first[v], w) for u, v, w in edges), labels)
    tree, expected = solve("hst", edges, kind="graph", labels=labels), hst.distances(merged)
    assert 1 < tree.distinct == merged.size < 40
    assert table(tree) == {(x, y): expected[first[x], first[y]] for x in first for y in first}


@pytest.mark.parametrize("number", [int, np.float32, lambda x: x / 10, lambda x: 2**80 + x])
def test_a_matrix_gets_the_tree_of_the_reference(route, number):
    rng = random.Random(3)
    rows = [[number(0) * 0] * 25 for _ in range(25)]
    for x, y in combinations(range(25), 2):
        rows[x][y] = rows[y][x] = number(rng.randint(1, 20))
    expected = hst.distances(hst.from_metric([[Fraction(str(x)) for x in row] for row in rows]))
    assert table(solve("hst", rows)) == table(solve("hst", np.array(rows))) == expected


COORDINATES = {
    "ties": lambda rng: rng.randint(-3, 3),
    "floats": lambda rng: rng.random(),
    "widest in the kernel": lambda rng: rng.randint(0, 2) * 7 * 10**8 + rng.randint(0, 1),
    "too wide to subtract": lambda rng: rng.choice([-1, 1]) * (2**63 - rng.randint(1, 9)),
    "ties to a float": lambda rng: rng.randint(0, 4) * 10**20 + rng.randint(0, 3),
    "ties to the coarse grid": lambda rng: rng.randint(0, 5) * 10**12 + rng.randint(0, 9000),
}


@pytest.mark.parametrize("dimension", [1, 2, 5])
@pytest.mark.parametrize("coordinate", COORDINATES.values(), ids=COORDINATES)
def test_points_get_the_tree_of_the_reference(route, coordinate, dimension):
    rng = random.Random(4)
    points = [tuple(coordinate(rng) for _ in range(dimension)) for _ in range(40)]
    distinct = list(dict.fromkeys(points))
    exact = [[Fraction(str(x)) for x in point] for point in distinct]
    squares = [[sum((x - y) ** 2 for x, y in zip(p, q, strict=True)) for q in exact] for p in exact]
    # Squaring keeps the tree. The reference's label is then (size - 1) times the squared length.
    tree = solve("hst", points, kind="points")
    for node in hst.nodes(hst.from_metric(squares)):
        for x, y in product(*map(hst.points, node.children)) if node.children else ():
            found = tree.distance(points.index(distinct[x]), points.index(distinct[y]))
            assert square(found) == (node.size - 1) * node.label
    assert tree.distinct == len(distinct)
    assert all(tree.distance(at, points.index(point)) == 0 for at, point in enumerate(points))


def test_too_many_close_calls_take_the_slow_way_or_are_refused(monkeypatch):
    points = [(x * x, x % 7) for x in range(30)] + [(10**30, 0)]
    expected = solve("hst", points, kind="points").witness
    monkeypatch.setattr(euclidean, "MOST_WITHOUT_KERNEL", 0)
    monkeypatch.setattr(euclidean, "MOST_NEAR_PAIRS", 100)
    assert solve("hst", points, kind="points").witness == expected
    monkeypatch.setattr(euclidean, "MOST_WIDE_WORK", 100)
    with pytest.raises(BadInput, match="round the coordinates"):
        solve("hst", points, kind="points")
    monkeypatch.setattr(euclidean, "MOST_WORK", 100)
    with pytest.raises(BadInput, match="31 points are past the limit of 10 in dimension 2"):
        solve("hst", points, kind="points")


def test_an_irrational_label_compares_exactly():
    root = solve("hst", [(0, 0), (1, 1)], kind="points").value
    assert float(root) == math.sqrt(2)
    assert -2 < Fraction(14142135623730950488, 10**19) < root < math.sqrt(2) < math.inf > root
    assert Root(0, 1, 3) > root == Root(0, Fraction(1, 2), 8)
    assert solve("hst", [(0, 0), (0.3, 0.4)]).value == Fraction(1, 2)


def test_scipy_reads_the_linkage():
    points = np.random.default_rng(5).random((60, 3))[[*range(60), 0, 0, 7]]
    tree = solve("hst", points)
    linkage = tree.linkage()
    assert hierarchy.is_valid_linkage(linkage) & hierarchy.is_monotonic(linkage)
    distances = [float(tree.distance(*pair)) for pair in combinations(range(63), 2)]
    assert hierarchy.cophenet(linkage).tolist() == distances
    assert hierarchy.to_tree(linkage).get_count() == 63
    single = hierarchy.cophenet(hierarchy.linkage(points, "single"))
    assert hierarchy.cophenet(solve("hst", points, labels="global").linkage()) == pytest.approx(
        59 * single
    )


def test_a_long_chain():
    tree = solve("hst", [(x - 1, x, x) for x in range(1, 20_000)], kind="graph")
    assert all(tree.distance(x // 2, x) == x * x for x in range(1, 20_000))
    assert tree.linkage()[-1].tolist() == [39_997, 19_999, 19_999**2, 20_000]
    with pytest.raises(BadInput, match="no point '1'; they have names such as 0"):
        tree.distance(0, "1")


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("a b 1\nb c 2\n", "a graph", 4),
        ("source,target,weight\n0,1,1\n1,2,2\n", "a graph", 4),
        ("a b 1\nb a 1\nb c 2\nc b 2\n", "a graph", 4),
        ("p edge 3 2\ne 1 2\ne 2 3\n", "a graph", 2),
        ("%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 .5\n", "a graph", 0.5),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n3\n0\n2\n0\n", "a distance", 4),
        ("0,1,3\n1,0,2\n3,2,0\n", "a distance", 4),
        ("3\nx 0 1 3\ny 1 0 2\nz 3 2 0\n", "a distance", 4),
        (",x,y,z\nx,0,1,3\ny,1,0,2\nz,3,2,0\n", "a distance", 4),
        ("0;1,5;3\n1,5;0;2\n3;2;0\n", "a distance", 4),
        ("[[0,1,3],[1,0,2],[3,2,0]]", "a distance", 4),
        ("x,y\n0,0\n3,4\n", "Euclidean", 5),
        ("0.5 1\n3.5 5\n", "Euclidean", 5),
        ("Bern,0.5,1\nLyon,3.5,5\n", "Euclidean", 5),
        ("NODE_COORD_SECTION\n1 0 0\n2 3 4\nEOF\n", "Euclidean", 5),
        ("7\n", "Euclidean", 0),
    ],
)
def test_the_kind_of_a_file(tmp_path, text, kind, value):
    (file := tmp_path / "input").write_text(text)
    tree = solve("hst", file)
    assert (tree.notes[0].startswith(kind), tree.value) == (True, value)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("0 1 5\n1 2 7\n", None, "give --as graph if .*, or --as points if"),
        ("0 1 5\n1 2 -7\n", None, "give --as graph if .*, or --as points if"),
        ("0 1 0\n1 0 1\n0 1 0\n", None, "give --as matrix if .*, or --as graph if"),
        ("0,1,2\n0.0,1.5,3\n1.5,0,2\n3,2,0\n", None, "--as matrix"),
        (",a,b,c\na,0,1.5,3\nb,1.5,0,2\nc,3,2,0\nsum,4.5,3.5,5\n", None, "looks like a total"),
        (",a,b,c\na,0,1,3\nb,1,0,nan\nc,3,2,0\n", None, "line 3: 'nan' is not a number"),
        ("0 1 5\n1 2 -7\n", "graph", "line 2: the weight is negative"),
        ("a b 1\nb c nan\n", None, "line 2: .*'nan'"),
        ("0.5 1.5\n2.5 1\nnan 3\n", None, "line 3: .*'nan'"),
        ("a b 1\nc d 2\n", None, "disconnected: it has 2 components, .* from 'a' to 'c'"),
        ("0,1.5,3\n1.5,0,2\n3,2.5,0\n", None, "not symmetric: .* 1 to 2 is 2, but .* is 2.5"),
        ("0,-1,3\n-1,0,2\n3,2,0\n", None, "from 0 to 1 is -1, which is negative"),
        ("0,1\n1,2\n", "matrix", "from 1 to 1 is 2, but the diagonal must be 0"),
        ("0,1,2\n1,0,2\n", "matrix", "square and not empty, but this is 2 x 3"),
        (",a,b\nb,0,1\na,1,0\n", "matrix", "different orders"),
        ("%%MatrixMarket matrix coordinate real symmetric\n3 3 1\n2 1 1\n", "matrix", "sparse"),
        ("", None, "no edges"),
    ],
)
def test_a_bad_file_gets_one_message(everyflip, tmp_path, text, kind, message):
    (file := tmp_path / "input").write_text(text)
    with pytest.raises(BadInput, match=message) as raised:
        solve("hst", file, kind=kind)
    assert str(raised.value).startswith(f"{file}: ")
    code, output, error = everyflip("solve", "hst", file, *(["--as", kind] if kind else []))
    assert (code, output, str(raised.value) in error) == (2, "", True)


def test_python_data_and_npy(tmp_path):
    assert solve("hst", nx.path_graph(4)).value == 3
    with pytest.raises(BadInput, match=r"kind='graph' if .*, or kind='points' if"):
        solve("hst", [(0, 1), (1, 2), (2, 3)])
    with pytest.raises(BadInput, match="no points"):
        solve("hst", [], kind="points")
    matrix = squareform(pdist([[0], [1.5], [4]]))
    np.save(file := tmp_path / "distances.npy", matrix)
    assert solve("hst", file).value == 5
    matrix[0, 1] = np.nan
    with pytest.raises(BadInput, match="from 0 to 1 is nan"):
        solve("hst", matrix)


def test_json_spells_irrational_labels(everyflip, tmp_path):
    (file := tmp_path / "points.csv").write_text("name,x,y\na,0,0\nb,0,0\nc,0.1,0.1\nd,0.1,2.1\n")
    fields = json.loads(everyflip("solve", "hst", file, "--json")[1])
    assert (fields["value"], fields["distinct"]) == ("4", 3)
    assert fields["witness"] == {
        "names": list("abcd"),
        "left": [0, 4, 5],
        "right": [1, 2, 3],
        "label": ["0", "0+1/10*sqrt(2)", "4"],
        "decimal": ["0", "0.14142135623730950", "4"],
    }
    assert "label sqrt(2)/10 = 0.141421" in everyflip("solve", "hst", file)[1]


def test_a_label_past_floats_is_printed_but_not_drawn(everyflip, tmp_path):
    (file := tmp_path / "points.csv").write_text("x,y\n0,0\n1e400,1e400\n")
    assert "= 1.41421e+400" in everyflip("solve", "hst", file)[1]
    assert "too large" in everyflip("solve", "hst", file, "--plot", tmp_path / "tree.svg")[2]
