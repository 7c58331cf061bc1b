"""HSTs, and how well they stand in for a metric. One t-approximates d if d <= d_H <= t d."""

from itertools import product

from sympy import And, Basic, Eq, Equivalent, Expr

from theorems.claims.point_pairs import (
    P,
    b,
    grid_shifts,
    level,
    norm_1,
    norm_2_squared,
    norm_max,
    ones,
)
from theorems.claims.small_graphs import G
from theorems.claims.symbols import T, d, n
from theorems.claims.tree_metrics import (
    GRAPHS,
    HIGHER_TREES,
    LARGER_GRAPHS,
    PADDED_TREES,
    POINT_SETS,
    TREES,
    Q,
    binary,
    bottleneck,
    by_component,
    by_order,
    by_weight,
    cell_label,
    component,
    d_G,
    d_H,
    detour,
    distance,
    distances,
    forks,
    heaviest,
    joining,
    label,
    least_stretch,
    nodes,
    of_metric,
    of_metric_by_order,
    repeats,
    represented,
    strays,
    stretch,
    tree,
    two_of,
    u,
    unit_path,
    v,
)
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.proofs import Algebra
from theorems.evidence.properties import Property
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.hst import (
    HALF_A_CELL,
    KEEPS_THE_OUTER_LABEL,
    SIZE_AS_FACTOR,
    WEIGHT_AS_LABEL,
)

FIVE = Scale(5, deep=6)
EVERY_TREE = Exhaustive(n=Span(1, FIVE), T=TREES)
EVERY_PADDED_TREE = Exhaustive(n=Span(1, 4), T=PADDED_TREES)
EVERY_GRAPH = Exhaustive(n=Span(2, 4), G=GRAPHS)
EVERY_PAIR = Exhaustive(n=Span(2, 4), G=GRAPHS, u=Span(1, n - 1), v=Span(0, u - 1))
LARGER = Property(n=Span(5, 12), G=LARGER_GRAPHS)

_TREE_DISTANCE = d_H(tree(T), u, v)

METRIC = Claim(
    "hst.metric",
    """The label of the lowest common ancestor is a metric, and even an ultrametric:
    d(x, z) <= max(d(x, y), d(y, z)).""",
    Fact(
        detour(tree(T)) <= 0,
        evidence=[Exhaustive(n=Span(3, FIVE), T=TREES)],
        refutes=[Misstated("with room to spare", detour(tree(T)) < 0)],
    ),
    Fact(
        Eq(_TREE_DISTANCE, label(T, u, v))
        & Eq(_TREE_DISTANCE, distance(tree(T), v, u))
        & Equivalent(_TREE_DISTANCE > 0, (u < v) | (u > v)),
        evidence=[Exhaustive(n=Span(1, 4), T=TREES, u=Span(0, n - 1), v=Span(0, n - 1))],
        refutes=[Misstated("every distance is positive", _TREE_DISTANCE > 0)],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_BINARY = binary(tree(T))

BINARIZE = Claim(
    "hst.binarize",
    """Splicing out nodes of one child, and splitting wide nodes under copies of their label, keeps
    every distance and leaves a binary tree of 2n - 1 nodes.""",
    Fact(
        Eq(distances(_BINARY), distances(tree(T)))
        & Eq(forks(_BINARY), n - 1)
        & Eq(nodes(_BINARY), 2 * n - 1),
        evidence=[EVERY_TREE, EVERY_PADDED_TREE],
        refutes=[
            Pitfall(
                "labels that fall at every step still do",
                (repeats(tree(T)) > 0) | Eq(repeats(_BINARY), 0),
                why="Splitting repeats a label. So an HST here demands no factor between levels.",
            ),
            KEEPS_THE_OUTER_LABEL,
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

REPRESENTATIVE = Claim(
    "hst.representative",
    "Each node carries a point from below it: a leaf its own, and any other node a child's.",
    Fact(
        Eq(strays(tree(T)), 0) & Eq(strays(_BINARY), 0),
        evidence=[EVERY_TREE],
        refutes=[Misstated("no two nodes share one", Eq(represented(tree(T)), nodes(tree(T))))],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_LABEL, _TWO = cell_label(Q, b, u, v), two_of(Q, u, v)
_SHIFTS = Family(
    "the shifts in multiples of 1/24 for d = 1, and 1/6 for d = 2", grid_shifts, (d, 24, 6)
)

QUADTREE = Claim(
    "hst.quadtree",
    """A compressed quadtree, with its cells' diameters as labels and 0 at the points, is an HST.
    Its distance is sqrt(d) 2^L, which is never less than the Euclidean one.""",
    Fact(
        Eq(_LABEL, 2 ** level(_TWO, b)) & (d * _LABEL**2 >= norm_2_squared(_TWO)),
        evidence=[
            Exhaustive(
                d=Span(1, 2),
                n=Span(2, Scale(3, deep=6)),
                Q=POINT_SETS,
                b=_SHIFTS,
                u=Span(1, n - 1),
                v=Span(0, u - 1),
            )
        ],
        refutes=[
            HALF_A_CELL,
            Pitfall(
                "a leaf is labelled like any other cell",
                cell_label(Q, b, u, u) > 0,
                why="A point is at distance 0 from itself, so its leaf must have label 0.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_VECTORS = Family(
    "the origin with each point of {-2, ..., 2}^d",
    lambda d: [((0,) * d, point) for point in product(range(-2, 3), repeat=d)],
    (d,),
)
_NORMS = [
    (norm_max(P) ** 2, norm_2_squared(P)),
    (norm_2_squared(P), norm_1(P) ** 2),
    (norm_max(P), norm_1(P)),
]

NORMS = Claim(
    "metric.norms",
    """The Euclidean norm sqrt(d)-approximates the maximum norm. The sum norm sqrt(d)-approximates
    the Euclidean one, and d-approximates the maximum norm. All three are tight at (1, ..., 1).""",
    Fact(
        And(*((low <= high) & (high <= d * low) for low, high in _NORMS)),
        evidence=[Exhaustive(d=Span(1, Scale(4, deep=6)), P=_VECTORS)],
        refutes=[
            Pitfall(
                "approximation works both ways",
                norm_1(P) ** 2 <= norm_2_squared(P),
                why="An approximation may never be the smaller. It must be scaled up first.",
            )
        ],
    ),
    Fact(
        And(*(Eq(high, d * low) for low, high in _NORMS)),
        given=(d >= 1) & Eq(P, ones(d)),
        evidence=[Exhaustive(d=Span(1, 20), P=ones(d))],
        refutes=[Misstated("the norms agree", Eq(norm_max(P), norm_1(P)))],
    ),
    source="Har-Peled",
    origin="reconstructed",
)


def _approximates(built: Expr) -> Basic:
    return And(least_stretch(built, G) >= 1, stretch(built, G) <= n - 1, Eq(forks(built), n - 1))


FROM_GRAPH = Claim(
    "hst.from-graph",
    """Joining trees along a minimum spanning tree gives a binary HST that (n - 1)-approximates the
    shortest paths, under either rule for labels. Weights must be positive: an edge of weight 0
    would give an inner node the label 0.""",
    *(
        Fact(
            _approximates(built(G)),
            given=n >= 2,
            evidence=[EVERY_GRAPH, LARGER],
            refutes=[SIZE_AS_FACTOR, WEIGHT_AS_LABEL],
        )
        for built in (by_component, by_order)
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_WEIGHT, _PATH_BOUND = joining(G, u, v), (component(G, u, v) - 1) * joining(G, u, v)

MERGE_EDGE = Claim(
    "hst.merge-edge",
    """If an edge of weight w first connects two vertices, in a component of C vertices, then their
    distance is from w to (C - 1) w. The latter is their label by component size.""",
    Fact(
        (d_G(G, u, v) >= _WEIGHT)
        & (d_G(G, u, v) <= _PATH_BOUND)
        & Eq(d_H(by_component(G), u, v), _PATH_BOUND),
        evidence=[EVERY_PAIR],
        refutes=[
            Pitfall(
                "it is the heaviest edge in the component",
                Eq(_WEIGHT, heaviest(G, u, v)),
                why="It is the heaviest only among the edges of the spanning tree.",
            ),
            WEIGHT_AS_LABEL,
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

TIGHT = Claim(
    "hst.tight",
    """On every graph the greatest stretch is exactly n - 1: the last edge of the spanning tree is a
    shortest path, and its label is n - 1 times its weight.""",
    Fact(
        Eq(stretch(by_component(G), G), n - 1) & Eq(stretch(by_order(G), G), n - 1),
        given=n >= 2,
        evidence=[EVERY_GRAPH, LARGER],
        refutes=[
            WEIGHT_AS_LABEL,
            Pitfall(
                "no HST does better",
                (least_stretch(by_weight(G), G) < 1) | (stretch(by_weight(G), G) >= n - 1),
                why="This is a fault of the algorithm. A metric may be an ultrametric already.",
            ),
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

BOTTLENECK = Claim(
    "hst.bottleneck",
    """With the factor n - 1 throughout, a distance is n - 1 times the least weight that a path's
    heaviest edge can have. So it does not depend on how ties are broken.""",
    Fact(
        Eq(d_H(by_order(G), u, v), (n - 1) * bottleneck(G, u, v)),
        evidence=[EVERY_PAIR],
        refutes=[
            Pitfall(
                "ties do not matter to labels by component size either",
                Eq(
                    d_H(by_component(unit_path(n)), 0, 1),
                    d_H(by_component(unit_path(n)), n - 1, n - 2),
                ),
                why="Of two equal edges, the one that is taken first makes the smaller component.",
            ),
            WEIGHT_AS_LABEL,
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

FROM_METRIC = Claim(
    "hst.from-metric",
    "On the complete graph of a metric, the same algorithm gives an (n - 1)-approximation.",
    Fact(
        _approximates(of_metric(G)),
        given=n >= 2,
        evidence=[EVERY_GRAPH, LARGER],
        refutes=[Misstated("n - 2 will do", stretch(of_metric(G), G) <= n - 2)],
    ),
    Fact(
        Eq(d_H(of_metric_by_order(G), u, v), d_H(by_order(G), u, v)),
        evidence=[EVERY_PAIR],
        refutes=[
            Misstated("either labels will do", Eq(d_H(of_metric(G), u, v), d_H(by_order(G), u, v)))
        ],
    ),
    source="Har-Peled",
    origin="reconstructed",
)

_ON_THE_PATH, _END_TO_END = stretch(tree(T), unit_path(n)), d_H(tree(T), 0, n - 1)

LOWER_BOUND = Claim(
    "hst.lower-bound",
    "Any HST that shrinks no distance of the unit path stretches some edge by n - 1 or more.",
    Fact(
        _ON_THE_PATH >= n - 1,
        given=(n >= 2) & (least_stretch(tree(T), unit_path(n)) >= 1),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(_END_TO_END >= n - 1, "the distance of the ends does not shrink"),
                Premise(_ON_THE_PATH >= _END_TO_END, "an ultrametric has a step that long"),
            ),
            Exhaustive(n=Span(2, Scale(4, deep=5)), T=HIGHER_TREES),
        ],
        refutes=[Misstated("by more than n - 1", _ON_THE_PATH > n - 1)],
    ),
    source="Har-Peled",
    origin="reconstructed",
)
