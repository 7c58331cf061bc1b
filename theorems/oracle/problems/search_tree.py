"""A randomized search tree or treap must hold the right keys, in the shape of a random BST."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby, permutations
from typing import Any

from reference.bst import Tree, build, contains, preorder
from reference.protocols import Source
from reference.randomized_bst import delete, insert
from reference.shapes import subtree_ranks
from theorems.explore import Law
from theorems.mistakes import randomized_bst as wrong
from theorems.oracle.adapters.tree_layout import Walk
from theorems.oracle.adapters.trees import OPTIONS, REFUSED, adapt
from theorems.oracle.problem import Input, LargeTest, Problem, Using, bracketed
from theorems.oracle.sample_tests import uniform_ranks

Updates = tuple[int, ...]
"""Each k is the insertion of key k, and each -k its deletion."""

_REPEATS = [(1, 1), (1, 2, 2), (1, 2, 1), (2, 1, 1), (2, 1, 2), (1, 2, 3, 2), (1, 2, 3, 1, 3)]
_LONGER = [(1, 2, 3, 4, 5), (5, 4, 3, 2, 1), (1, 5, 2, 4, 3), (1, 2, 3, 4, 5, 6)]
_DELETING = [
    *((*range(1, n + 1), -k) for n in range(1, 5) for k in range(1, n + 1)),
    *[(1, -1, 1), (3, 2, 1, -2), (1, 2, 3, -2, 2), (1, 2, 3, -1, -3), (1, 2, 3, 4, 5, -3)],
]


class SearchTree(Problem):
    calls = "a class with insert or add, or f(root, key) returning the root"
    options = OPTIONS
    conventions = {fate: f"a repeated key is {fate}" for fate in ("ignored", "kept", "refused")}
    mistakes = (
        wrong.NO_COINS,
        wrong.ALWAYS_AT_THE_ROOT,
        wrong.ONE_IN_SIZE,
        wrong.ONE_IN_SIZE_PLUS_TWO,
        wrong.WHOLE_TREE_SIZE,
        wrong.FAIR_INSERT,
        wrong.FAIR_DELETE,
        wrong.SUCCESSOR_DELETE,
    )
    adapt = staticmethod(adapt)

    def inputs(self) -> Iterator[Input]:
        orders = [order for n in range(1, 5) for order in permutations(range(1, n + 1))]
        deleting = _DELETING if self.settings["delete"] != "none" else []
        return map(_input, sorted([*orders, *_LONGER, *deleting, *_REPEATS], key=len))

    def fault(self, data: Updates, outcome: Walk | str) -> str | None:
        if isinstance(outcome, str):
            return None if _repeats(data) else "it refuses a key that is not repeated"
        held, due = outcome[1], _keys(data)
        if gone := sorted(set(due) - set(held)):
            return f"key {gone[0]} is missing from the tree"
        if stayed := sorted(set(held) - set(due)):
            return f"key {stayed[0]} is still in the tree"
        if len(held) > len(due) or list(held) != sorted(held):
            return f"the tree's keys are {bracketed(held)} from left to right"
        return None

    def view(self, data: Updates, outcome: Walk | str, convention: str) -> Hashable:
        """The shape; but where a key is repeated, only which keys are there."""
        if isinstance(outcome, str):
            return outcome
        in_preorder, from_left_to_right = outcome
        return from_left_to_right if _repeats(data) else in_preorder

    def textbook(self, data: Updates, convention: str, rng: Source, using: Using) -> Hashable:
        if _repeats(data):
            fates = {"ignored": tuple(sorted(set(data))), "kept": _keys(data), "refused": REFUSED}
            return fates[convention]
        tree: Tree[int] = None
        for key in map(abs, data):
            tree = (using(delete) if contains(tree, key) else using(insert))(tree, key, rng)
        return tuple(preorder(tree))

    def name(self, data: Updates, value: Any) -> str:
        if value == REFUSED:
            return "refusing the repeated key"
        if _repeats(data):
            return f"holding the keys {bracketed(value)}"
        if not value:
            return "the empty tree"
        return f"the tree with root {value[0]} and preorder {bracketed(value)}"

    def large_tests(self, convention: str) -> Iterator[LargeTest]:
        test = uniform_ranks(lambda walk: subtree_ranks(build(walk[0])))
        complaint = "the roots of its subtrees are not uniform"
        # Where nodes are indices, their lists may be too short.
        excused = ("RecursionError", *(["IndexError"] if "nodes" in self.settings else []))
        for n, runs, growth in ((100, 100, 100), (1_000, 20, 100), (10_000, 8, 12)):
            ascending = tuple(range(1, n + 1))
            yield LargeTest(_input(ascending), runs, test, complaint, growth, excused=excused)
            if n == 1_000 and self.settings["delete"] != "none":
                thinned = _input((*ascending, *(-key for key in ascending if key % 4)))
                yield LargeTest(thinned, runs, test, complaint, growth=2, excused=excused)

    def remarks(self, laws: Mapping[Input, Law[Any]]) -> Iterator[str]:
        if self.settings["delete"] == "none":
            yield "Deletion was not checked. If it can delete, say how with the option delete."

    def diagnose(self, laws: Mapping[Input, Law[Any]]) -> str | None:
        for input, law in laws.items():
            # Two priorities out of m values tie with chance 1/m, and one root gets all of that.
            bias = abs(law[1, 2] - law[2, 1]) if input.data == (1, 2) else 0
            if bias.numerator == 1 and bias < 1:
                return f"priorities from only {bias.denominator:,} values. They tie too often."
            if _repeats(input.data) and len(law) > 1:
                return "a repeated key is noticed only if the insertion happens to pass it."
        return None


def _input(updates: Updates) -> Input:
    runs = groupby(updates, key=lambda update: "insert" if update > 0 else "delete")
    label = ", ".join(f"{verb} {bracketed([*map(abs, keys)])}" for verb, keys in runs)
    return Input(label, len(updates), updates)


@lru_cache(maxsize=8)
def _keys(updates: Updates) -> Updates:
    """The keys that remain if repeats are kept."""
    counts = Counter(key for key in updates if key > 0)
    counts.subtract(-key for key in updates if key < 0)
    return tuple(sorted(counts.elements()))


def _repeats(updates: Updates) -> bool:
    return len(_keys(updates)) > len(set(_keys(updates)))


PROBLEM = SearchTree
