"""A treap is the search tree of its keys in order of priority, however they arrived."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from sympy import Eq

from reference.bst import Tree, build
from reference.continuous import uniform
from reference.protocols import Source
from reference.shapes import subtree_ranks
from reference.treap import Treap, delete, insert
from theorems.claims.common import EVERY_DRAW, itself
from theorems.claims.random_bst import ORDERS, TREES, Order, P, tree
from theorems.claims.symbols import T, k, n, sigma, tau
from theorems.claims.tree_updates import AWKWARD_ORDERS, SORTED_KEYS, ascending
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Pooled
from theorems.explore import Law, Replay, exact_law
from theorems.mistakes.randomized_bst import COARSE_PRIORITIES


def _grown(arrivals: Order, priority: Callable[[int], Any]) -> Treap[int]:
    """A priority is a fraction, or a number that the explorer has not yet fixed."""
    treap: Treap[int] = None
    for key in arrivals:
        treap = insert(treap, key, priority(key))
    return treap


def _ranked(arrivals: Order, by_priority: Sequence[int]) -> Treap[int]:
    return _grown(arrivals, lambda key: Fraction(by_priority.index(key)))


def _drawn(draw: Code, arrivals: Order, rng: Source) -> Tree[int]:
    return _grown(arrivals, lambda key: draw(rng))


def _law_of_real_priorities(draw: Code, arrivals: Order) -> Law[Tree[int]]:
    """The explorer deals real numbers, and follows each way in which they can compare."""
    return exact_law(lambda rng: _grown(arrivals, lambda key: rng.random()))


_DRAWING = Experiment(
    "the reference code on every rank order of real priorities",
    _drawn,
    _law_of_real_priorities,
    uses=(uniform,),
)
Drawn = _DRAWING.variable("Drawn", "the treap of an order, with uniform priorities", itself)
Drawn_ranks = _DRAWING.variable(
    "Drawn_ranks", "the rank of the root in each subtree", subtree_ranks
)
Coarse = Experiment(
    EVERY_DRAW,
    lambda arrivals, rng: _grown(arrivals, lambda key: rng.randrange(100)),
).variable("Coarse", "the treap of an order, with priorities from 100 integers", itself)

treap = Term("treap", "the treap of keys that arrive as sigma and are ranked as tau", _ranked)
deleted = Term("deleted", "a treap after deleting key k", delete)
priority = Term("priority", "the priority that draw k gives", lambda k: uniform(Replay([k])))
without = Term(
    "without",
    "the tree built from an order, skipping key k",
    lambda order, k: build(key for key in order if key != k),
)

EQUIVALENCE = Claim(
    "treap.equivalence",
    """Whatever the order sigma in which its keys arrive, and after any deletion, a treap is the
    search tree of its keys in the order tau of their priorities. So independent continuous
    priorities make it a random BST.""",
    Fact(
        Eq(treap(sigma, tau), tree(tau)),
        evidence=[
            Exhaustive(n=Span(0, Scale(5, deep=6)), sigma=ORDERS, tau=ORDERS),
            Property(n=Span(6, 40), sigma=ORDERS, tau=ORDERS),
        ],
        refutes=[Misstated("arrival decides", Eq(treap(sigma, tau), tree(sigma)))],
    ),
    Fact(
        Eq(deleted(treap(ascending(n), tau), k), without(tau, k)),
        evidence=[
            Exhaustive(n=Span(1, Scale(6, deep=8)), tau=ORDERS, k=Span(1, n)),
            Property(n=Span(7, 40), tau=ORDERS, k=Span(1, n)),
        ],
        refutes=[Misstated("the key stays", Eq(deleted(treap(ascending(n), tau), k), tree(tau)))],
    ),
    Fact(
        Eq(Pr(Eq(Drawn(sigma), T)), P(T)),
        evidence=[
            Exhaustive(n=Span(0, Scale(6, deep=8)), sigma=AWKWARD_ORDERS, T=TREES),
            Pooled(Drawn_ranks(ascending(n)), runs=6, n=SORTED_KEYS.plain),
        ],
        refutes=[
            Pitfall(
                "a hundred priorities are as good",
                Eq(Pr(Eq(Coarse(sigma), T)), P(T)),
                why="A tie favours the key that came first.",
            ),
            COARSE_PRIORITIES,
        ],
    ),
    Fact(
        Eq(priority(k), k / 2**64),
        evidence=[Exhaustive(k=Among(0, 1, 2**64 - 1))],
        refutes=[Misstated("it has the 53 bits of a float", Eq(priority(k), k / 2**53))],
    ),
    source="Seidel and Aragon",
    origin="extension",
)
