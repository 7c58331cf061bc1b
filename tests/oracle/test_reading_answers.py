"""Right probabilistic and geometric code in unusual shapes is read rightly, or not at all."""

import math
import random

import numpy
import pytest

import theorems
from reference.graphs import graph
from reference.karger import best_of
from theorems.errors import CannotTell
from theorems.oracle import observer
from theorems.oracle.adapters.calls import Call
from theorems.oracle.adapters.products import Question
from theorems.oracle.setup import Setup

pytestmark = pytest.mark.usefixtures("patched_once")

TRUE = Question(((0, 1), (0, 0)), ((1, 0), (0, 0)), ((0, 0), (0, 0)))
PATH = ((1, 2, 1), (2, 3, 1), (3, 4, 1)), 1
LEAVES = {(1, frozenset(range(1, last + 1))) for last in (1, 2, 3)}


def agrees(a, b, c):
    r = [random.randrange(2) for _ in a]
    return numpy.array_equal(numpy.dot(a, numpy.dot(b, r)), numpy.dot(c, r))


def asserts(a, b, c):
    assert agrees(a, b, c)
    return True


def cut(edges):
    return best_of(graph(edges), 1, random)


def fields(edges):
    found = cut(edges)
    return {"value": found.value, "side": found.side}


def flagged(n, edges):
    side = cut(edges).side
    return [vertex in side for vertex in range(n)]


def near_pairs(points):
    """It subtracts, as one can with arrays, only where two points are close."""
    close = [p - (p - q) / 2 for p in points for q in points if 0 < math.dist(p, q) < 2]
    return [*points, *close]


def greedy(points):
    centres = []
    for z in points:
        centres += [z] * all(abs(z - centre) > 1 for centre in centres)
    return centres


@pytest.mark.parametrize(
    ("problem", "code", "data", "allowed"),
    [
        ("freivalds", lambda c, a, b: agrees(a, b, c), TRUE, {True}),
        ("freivalds", lambda k, a, b, c: agrees(a, b, c), TRUE, {True}),
        ("freivalds", lambda a, b, c, *, rounds: ([0], agrees(a, b, c)), TRUE, {True}),
        ("min-cut", fields, PATH, LEAVES),
        ("min-cut", flagged, PATH, {(None, side) for _, side in LEAVES}),
        ("min-cut", lambda edges: cut(edges).value // 2, PATH, {(1, None)}),
        ("reservoir", lambda s, *, k: random.sample(s, k), ((5,), 1), {(5,)}),
        ("reservoir", lambda s, k: s[random.sample(range(s.size), k)], ((5,), 1), {(5,)}),
        ("geometric", lambda p, rng: rng.geometric(p), 1.0, {1}),
        ("geometric", lambda p: numpy.random.geometric(p) if p < 1 else None, 1.0, {"refused"}),
        ("disk-cover", near_pairs, ((0, 0), (1, 0)), {(4, None, True)}),
        ("disk-cover", greedy, ((0, 0), (1, 0)), {(1, None, True)}),
        ("hst", lambda d: d * 2, ((0, 1), (1, 0)), {((0, 2), (2, 0))}),
        ("hst", lambda d: numpy.triu(d), ((0, 1), (1, 0)), {((0, 1), (1, 0))}),
    ],
)
def test_the_answer_is_read(problem, code, data, allowed):
    with Setup(code).solving(problem) as subject:
        assert set(subject.sample(data, 20, 0).law) <= allowed


@pytest.mark.parametrize(
    "code",
    [
        lambda a, b, c: not agrees(a, b, c),
        lambda a, b, c: "equal" if agrees(a, b, c) else "mismatch",
        asserts,
    ],
)
def test_another_way_to_reject_a_product_gets_no_verdict(code):
    assert theorems.check("freivalds", code).verdict == "undecided"


def test_a_generator_of_the_other_kind_is_no_fault():
    with pytest.raises(CannotTell, match="Annotate rng"):
        Call(lambda rng: rng.zipf(2))()


def test_a_sample_may_come_as_floats(brisk):
    def floats(stream, k):
        return [float(x) for x in random.sample(stream, k)]

    assert theorems.check("reservoir", floats).verdict == "matches"


def test_the_least_degree_is_no_minimum_cut(brisk):
    judgement = theorems.check("min-cut", lambda graph: min(map(len, graph.values())))
    assert (judgement.verdict, judgement.method) == ("wrong", "exact")


def test_merged_edges_do_not_pass_where_the_prism_is_out_of_reach(subject, brisk, monkeypatch):
    explored = observer.Observer._explored

    def all_but_the_prism(self, input, decisive):
        return None if input.size == 6 else explored(self, input, decisive)

    monkeypatch.setattr(observer.Observer, "_explored", all_but_the_prism)
    judgement = theorems.check("min-cut", subject("cuts:merges_parallel_edges"))
    assert judgement.verdict == "undecided"
    assert "merges parallel edges" in judgement.reason
