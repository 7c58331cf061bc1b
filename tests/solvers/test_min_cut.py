import json
import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import theorems
from theorems.errors import BadInput
from theorems.formats.graphs import as_graph
from theorems.solvers.min_cut import MOST_WITHOUT_KERNEL, cut_by_rounding, least_cut


def solve(source):
    return theorems.solve("min-cut", source)


def by_networkx(multigraph):
    simple = nx.Graph()
    simple.add_nodes_from(multigraph)
    for u, v, weight in multigraph.edges(data="weight", default=1):
        if u != v:
            simple.add_edge(u, v, weight=weight + simple.get_edge_data(u, v, {}).get("weight", 0))
    return nx.stoer_wagner(simple)[0] if nx.is_connected(simple) else 0


def assert_least(graph, expected):
    found = solve(graph)
    assert found.value == expected == nx.cut_size(graph, found.witness, weight="weight")
    assert 0 < len(found.witness) <= len(graph) / 2
    assert sum(weight for *_, weight in found.crossing()) == expected


def clustered(rng, weight):
    """Few edges join the clusters, so that the least cut is often not around one vertex."""
    n, clusters = rng.randint(2, 24), rng.randint(1, 3)
    graph = nx.empty_graph(n, nx.MultiGraph)
    for _ in range(rng.randint(0, 15 * n)):
        u, v = rng.randrange(n), rng.randrange(n)
        if (u - v) % clusters == 0 or rng.random() < 0.1:
            graph.add_edge(u, v, weight=weight(rng))
    return graph


WEIGHTS = {
    "equal": lambda rng: 1,
    "small": lambda rng: rng.randint(0, 4),
    "uneven": lambda rng: rng.randrange(2 ** rng.randrange(50)),
    "fractions": lambda rng: Fraction(rng.randint(1, 9), rng.randint(1, 9)),
    "huge": lambda rng: 10**30 + rng.randint(0, 3),
}


@pytest.mark.parametrize("kind", WEIGHTS)
def test_random_multigraphs_agree_with_networkx(kind):
    rng = random.Random(kind)
    for _ in range(100):
        graph = clustered(rng, WEIGHTS[kind])
        assert_least(graph, by_networkx(graph))


def test_every_graph_to_seven_vertices_agrees_with_networkx():
    for graph in nx.graph_atlas_g()[2:]:
        assert_least(graph, by_networkx(graph))


def test_compiling_changes_nothing():
    rng = random.Random(1)
    for _ in range(100):
        graph = as_graph(clustered(rng, WEIGHTS["uneven"]))
        assert least_cut(graph, compiled=True) == least_cut(graph, compiled=False)


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda: nx.cycle_graph(6000), 2),
        (lambda: nx.star_graph(6000), 1),
        (lambda: nx.grid_2d_graph(60, 60, periodic=True), 4),
        (lambda: nx.hypercube_graph(10), 10),
        (lambda: nx.complete_graph(110), 109),
        (lambda: nx.ring_of_cliques(40, 20), 2),
    ],
)
def test_large_graphs_of_known_connectivity(build, expected):
    assert_least(build(), expected)


@pytest.mark.parametrize("total", [2**62 - 2**20, 2**63 - 1, 2**64, 2**70])
def test_weights_around_the_width_of_a_machine_integer(total):
    light = [(i, (i + 1) % MOST_WITHOUT_KERNEL, 1) for i in range(MOST_WITHOUT_KERNEL)]
    heavy = [(0, 1, total - len(light))]
    assert solve(light + heavy).value == 2
    each = total // (MOST_WITHOUT_KERNEL + 1)
    assert solve([("a", "b", each)] * MOST_WITHOUT_KERNEL + [("a", "b", 1)]).value == (
        each * MOST_WITHOUT_KERNEL + 1
    )


@pytest.mark.parametrize(
    ("data", "value"),
    [
        ([("a", "b", 0.1), ("b", "a", 0.2), ("a", "a", 9)], Fraction(3, 10)),
        (combinations(range(4), 2), 3),
        ([(1, 2, {"weight": 4}), (2, 3, {"weight": "1/3"})], Fraction(1, 3)),
        ({1: [2, 2], 2: [1, 1]}, 2),
        ({1: {2: 5}, 2: {1: 5}, 3: {}}, 0),
        (np.array([[0, 1, 7], [1, 2, 8]]), 7),
    ],
)
def test_python_data(data, value):
    assert solve(data).value == value


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "two vertices"),
        ([(1, 1)], "two vertices"),
        ([(1, 2), (2, 3, -1)], "edge 1: the weight is negative"),
        ([(1, 2, float("nan"))], "edge 0 must be a number"),
        ([(1, 2, 3, 4)], "edge 0: expected"),
        (["ab"], "edge 0: expected"),
        (7, "expected a path"),
        ({1: [2], 2: []}, "do not list each other"),
        (nx.DiGraph([(1, 2)]), "directed"),
        (np.array([[0, 5], [5, 0]]), "matrix of weights"),
    ],
)
def test_bad_data(data, message):
    with pytest.raises(BadInput, match=message):
        solve(data)


def test_a_message_about_a_pipe_names_it():
    command = [sys.executable, "-c", "from theorems.cli import main; main()"]
    words = ["solve", "min-cut", "-"]
    done = subprocess.run([*command, *words], input="a a\n", capture_output=True, text=True)
    assert done.stderr.startswith("everyflip: standard input: a cut needs two vertices")


def test_the_command_answers_a_small_file_without_numpy():
    script = (
        "import atexit, sys; from theorems.cli import main;"
        "atexit.register(lambda: print('numpy' in sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", script, "solve", "min-cut", "-", "--json"]
    done = subprocess.run(command, input="a b 2\nb c 0.5\n", capture_output=True, text=True)
    fields = json.loads(done.stdout)
    assert (fields["value"], fields["witness"]) == ("1/2", ["c"])
    assert fields["crossing"] == [["c", "b", "1/2"]]
    assert done.stderr == "False\n"


def test_rounding_gives_the_least_cut_or_nothing():
    rng, answered = random.Random(2), []
    for _ in range(200):
        blur = 2 ** rng.randrange(25, 80)
        graph = as_graph(clustered(rng, lambda rng, blur=blur: 2**80 + rng.randrange(blur)))
        found = cut_by_rounding(graph)
        answered.append(found is not None)
        assert found is None or found[0] == least_cut(graph, compiled=False)[0]
    assert sum(answered) > 150


def test_rounding_does_not_choose_between_cuts_that_it_cannot_tell_apart():
    path = [(0, 1, 2**80 + 2), (1, 2, 2**80 + 1), (2, 3, 2**80 + 3)]
    assert cut_by_rounding(as_graph(path)) is None
    heavy = [(at, at + 1, 2**81) for at in range(3, MOST_WITHOUT_KERNEL + 3)]
    assert solve(path + heavy).value == 2**80 + 1
