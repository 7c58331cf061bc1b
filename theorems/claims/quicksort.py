"""Quicksort and the search tree of its input make the same comparisons."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from sympy import Eq

from reference.bst import Node, Tree, nodes, preorder
from reference.protocols import Source
from reference.quicksort import partition, quicksort
from theorems.claims.random_bst import EVERY_ORDER, IPL, ORDERS, Order, epl, ipl, tree
from theorems.claims.symbols import m, n, sigma, tau
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.mistakes.quicksort import UNSTABLE

Pair = tuple[int, int]


@dataclass(slots=True)
class _Watched:
    """A key that reports its comparisons."""

    key: int
    report: Callable[[Pair], None]

    def __lt__(self, other: _Watched) -> bool:
        less = self.key < other.key
        self.report((self.key, other.key) if less else (other.key, self.key))
        return less


def compared_pairs(sort: Code, order: Order, rng: Source | None = None) -> list[Pair]:
    pairs: list[Pair] = []
    sort([_Watched(key, pairs.append) for key in order], rng)
    return sorted(pairs)


def _ancestry(tree: Tree[int]) -> list[Pair]:
    pairs: list[Pair] = []
    for node in nodes(tree):
        pairs += [(key, node.key) for key in preorder(node.left)]
        pairs += [(node.key, key) for key in preorder(node.right)]
    return sorted(pairs)


def _recursion_tree(partition: Code, items: Order) -> Tree[int]:
    if not items:
        return None
    before, pivot, after = partition(items, 0)
    return Node(_recursion_tree(partition, before), pivot, _recursion_tree(partition, after))


def _positions_after(sort: Code, word: Order, rng: Source) -> tuple[int, ...]:
    watched = [_Watched(key, lambda pair: None) for key in word]
    position = {id(item): place for place, item in enumerate(watched)}
    return tuple(position[id(item)] for item in sort(watched, rng))


WORDS = Family("the words of n letters from 1, 2, 3", lambda n: product((1, 2, 3), repeat=n), (n,))

recursion = Term(
    "recursion", "the tree of pivots, each first in its part", _recursion_tree, uses=(partition,)
)
compared = Term("compared", "the pairs that this quicksort compares", compared_pairs, (quicksort,))
ancestry = Term("ancestry", "the pairs of keys of which one lies above the other", _ancestry)
count = Term("count", "the length of a list", len)
stable = Term(
    "stable",
    "the positions of a word in sorted order, equal letters from left to right",
    lambda word: sorted(range(len(word)), key=word.__getitem__),
)
_DRAWS = "the reference code on every choice of pivots"
Comparisons = Experiment(_DRAWS, compared_pairs, uses=(quicksort,)).variable(
    "Comparisons", "how many comparisons quicksort makes around uniform pivots", len
)
Sorted = Experiment(_DRAWS, _positions_after, uses=(quicksort,)).variable(
    "Sorted", "the positions in the order that it puts them", tuple
)

QUICKSORT_TREE = Claim(
    "quicksort.tree",
    """With first items as pivots and a stable partition, quicksort's recursion on sigma is the
    search tree of sigma, and it compares exactly the ancestors with their descendants. With uniform
    pivots it sorts stably, and its cost on any order has the law of a random BST's path length.""",
    Fact(Eq(recursion(sigma), tree(sigma)), evidence=EVERY_ORDER, refutes=[UNSTABLE]),
    Fact(
        Eq(compared(sigma), ancestry(tree(sigma))),
        evidence=EVERY_ORDER,
        refutes=[Misstated("every pair is compared", Eq(count(compared(sigma)), n * (n - 1) / 2))],
    ),
    Fact(
        Eq(count(compared(sigma)), ipl(tree(sigma))),
        evidence=EVERY_ORDER,
        refutes=[
            Pitfall(
                "quicksort's cost is the external path length",
                Eq(count(compared(sigma)), epl(tree(sigma))),
                why="Only if partitioning m keys is charged m + 1 comparisons, even for one key.",
            )
        ],
    ),
    Fact(
        Eq(Pr(Eq(Comparisons(sigma), m)), Pr(Eq(IPL(n), m))),
        evidence=[
            Exhaustive(n=Span(0, Scale(5, deep=7)), sigma=ORDERS, m=Span(0, n * (n - 1) / 2))
        ],
        refutes=[
            Misstated("the input decides", Eq(Pr(Eq(Comparisons(sigma), ipl(tree(sigma)))), 1))
        ],
    ),
    Fact(
        Eq(Pr(Eq(Sorted(tau), stable(tau))), 1),
        evidence=[Exhaustive(n=Span(0, Scale(5, deep=7)), tau=WORDS)],
        refutes=[
            Misstated("sorts only half the time", Eq(2 * Pr(Eq(Sorted(tau), stable(tau))), 1))
        ],
    ),
    source="Knuth; Hoare",
)
