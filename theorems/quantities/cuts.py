"""The value of the cut from one run of Karger's contraction."""

from math import gcd, lcm
from random import Random

from reference.graphs import Graph, Weight, graph
from reference.karger import contract, karger, singletons
from theorems.errors import BadInput
from theorems.explore import Law
from theorems.quantities.contraction import stages
from theorems.quantities.parameters import from_file
from theorems.quantities.quantity import AnyLaw, Limit, Quantity, Request, Way
from theorems.truth.karger import cut_law, cut_values


def _read(source: object, format: str | None, decimal: str | None) -> Graph[int]:
    from theorems.formats.graphs import as_graph

    read = as_graph(source, format, decimal)
    if len(read.names) < 2:
        raise BadInput("a cut needs at least two vertices")
    unit: Weight = read.unit.numerator if read.unit.denominator == 1 else read.unit
    weights = (count * unit for count in read.counts)
    return graph(zip(read.tails, read.heads, weights, strict=True), range(len(read.names)))


def _graph(request: Request) -> Graph[int]:
    found: Graph[int] = request.values["file"].content
    return found


def _tidied(request: Request) -> Graph[int]:
    """Without loops, and with one edge for all that are parallel."""
    given = _graph(request)
    merged = contract(singletons(given), len(given.vertices), Random(0))  # It draws nothing.
    return graph([(min(u), min(v), weight) for u, v, weight in merged.edges], given.vertices)


def _by_arrival(request: Request) -> AnyLaw:
    given = _tidied(request)
    values = cut_values(len(given.vertices), given.edges)
    if 0 in values.values():
        return Law({0: 1})
    return cut_law(len(given.vertices), given.edges).map(values.__getitem__)


def _by_every_draw(request: Request) -> AnyLaw:
    last = stages(contract, _tidied(request))[-1]
    return last.map(lambda contracted: sum(weight for _, _, weight in contracted.edges))


def _sample(request: Request) -> AnyLaw:
    given = _graph(request)
    return request.sample(lambda rng: karger(given, rng).value)


def _vertices_up_to(most: int) -> Limit:
    return Limit("vertices", lambda request: len(_graph(request).vertices), most)


def _sums(request: Request) -> int:
    """At most so many numbers are the weight of a set of edges."""
    weights = [weight for _, _, weight in _tidied(request).edges]
    scale = lcm(*(weight.denominator for weight in weights))
    counts = [int(weight * scale) for weight in weights]
    return min(2 ** len(counts), sum(counts) // (gcd(*counts) or 1) + 1)


def _work(request: Request) -> int:
    given = _graph(request)
    return (len(given.vertices) ** 2 + 10 * len(given.edges)) * request.runs


QUANTITIES = (
    Quantity(
        "mincut.karger",
        "value of the cut from one run of contraction",
        {"file": from_file(_read)},
        (
            Way(
                "recurrence",
                "a recurrence over sets of vertices",
                _by_arrival,
                (
                    _vertices_up_to(13),
                    Limit(
                        "3^vertices x (sums of weights)",
                        lambda request: 3 ** len(_graph(request).vertices) * _sums(request),
                        2 * 10**8,
                    ),
                ),
            ),
            Way(
                "enumeration",
                "the reference code on every draw, with equal partitions merged",
                _by_every_draw,
                (_vertices_up_to(8),),
            ),
            Way(
                "sampling",
                "the reference code",
                _sample,
                (Limit("(vertices^2 + 10 edges) x runs", _work, 2 * 10**9),),
            ),
        ),
    ),
)
