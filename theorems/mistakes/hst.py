"""Wrong ways to label and reshape an HST."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from reference import frt, hst, quadtree
from reference.graphs import Graph, Vertex, Weight, graph
from reference.hst import Node, join
from theorems.evidence.mistake import Mistake


def _relabelled(tree: Node[Vertex], label: Callable[[Node[Vertex]], Weight]) -> Node[Vertex]:
    """The same small tree with another label at each inner node."""
    if not tree.children:
        return tree
    return join(label(tree), [_relabelled(child, label) for child in tree.children])


def _halved(tree: Node[Vertex]) -> Node[Vertex]:
    return _relabelled(tree, lambda node: Fraction(node.label, 2))


def _by_weight(given: Graph[int], labels: str = "component") -> Node[int]:
    tree = hst.from_graph(given, "global")
    return _relabelled(tree, lambda node: Fraction(node.label, tree.size - 1))


def _by_size(given: Graph[int], labels: str = "component") -> Node[int]:
    return _relabelled(_by_weight(given), lambda node: node.size * node.label)


def _keeps_outer_labels(tree: Node[Vertex]) -> Node[Vertex]:
    while len(tree.children) == 1:
        [only] = tree.children
        tree = join(tree.label, only.children) if only.children else only
    if not tree.children:
        return tree
    return hst.binarize(join(tree.label, map(_keeps_outer_labels, tree.children)))


def _in_given_order(metric: Sequence[Sequence[Weight]], order: object, beta: Weight) -> Node[int]:
    return frt.embed(metric, range(len(metric)), beta)


_PATH = graph([(0, 1), (1, 2)])
_LINE = ((0, 2, 3), (2, 0, 1), (3, 1, 0))

WEIGHT_AS_LABEL = Mistake(
    "the edge's weight as the label",
    "That is single linkage. A path of light edges is longer than its heaviest one.",
    replaces=hst.from_graph,
    function=_by_weight,
    exposed_by=(_PATH,),
)
SIZE_AS_FACTOR = Mistake(
    "the component's size as the factor",
    "A path through a component has one edge fewer than it has vertices.",
    replaces=hst.from_graph,
    function=_by_size,
    exposed_by=(_PATH,),
)
KEEPS_THE_OUTER_LABEL = Mistake(
    "a spliced node's label is kept",
    "A node with one child is the lowest common ancestor of no pair. Its child's label counts.",
    replaces=hst.binarize,
    function=_keeps_outer_labels,
    exposed_by=(join(2, [join(1, map(hst.leaf, range(2)))]),),
)
HALF_A_CELL = Mistake(
    "a cell's radius as its label",
    "Two points of a cell can be its whole diameter apart.",
    replaces=quadtree.to_hst,
    function=lambda tree: _halved(quadtree.to_hst(tree)),
    exposed_by=(quadtree.build([(0,), (Fraction(3, 4),)], (0,)),),
)
RADIUS_AS_LABEL = Mistake(
    "a cluster's radius as its label",
    "Two points of a cluster can be on opposite sides of its centre.",
    replaces=frt.embed,
    function=lambda metric, order, beta: _halved(frt.embed(metric, order, beta)),
    exposed_by=(_LINE, (0, 1, 2), 1),
)
UNSHUFFLED = Mistake(
    "centres in a fixed order",
    "A far point that always comes first cuts a pair whenever its ball can.",
    replaces=frt.embed,
    function=_in_given_order,
    exposed_by=(_LINE, (1, 0, 2), 1),
)
FIXED_RADII = Mistake(
    "radii that are powers of two",
    "A close pair that lies across such a radius is then cut high up, and often.",
    replaces=frt.embed,
    function=lambda metric, order, beta: frt.embed(metric, order, 1),
    exposed_by=(_LINE, (0, 1, 2), Fraction(3, 2)),
)
