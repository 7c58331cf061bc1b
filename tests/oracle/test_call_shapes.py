"""Right code in unusual shapes is read rightly or not at all, and is never called wrong."""

import copy
import random
from functools import cache

import numpy
import pytest

import theorems
from theorems.oracle.adapters.calls import plain

pytestmark = pytest.mark.usefixtures("patched_once")


def sample(items):
    return random.sample(items, len(items))


def in_steps(items):
    for i in range(len(items)):
        j = random.randrange(i + 1)
        items[i], items[j] = items[j], items[i]
        yield list(items)


class Deck:
    def __init__(self, cards):
        self.discards, self.cards = [], list(cards)

    def shuffle(self):
        random.shuffle(self.cards)


def annotated(items, rng: numpy.random.RandomState):
    for i in range(len(items)):
        j = rng.randint(i + 1)
        items[i], items[j] = items[j], items[i]


def quicksort(items):
    if len(items) < 2:
        return items
    rest = list(items)
    pivot = rest.pop(random.randrange(len(rest)))
    smaller, larger = [x for x in rest if x < pivot], [x for x in rest if x >= pivot]
    return [*quicksort(smaller), pivot, *quicksort(larger)]


def ends_first(lo, hi, items):
    items[lo : hi + 1] = quicksort(items[lo : hi + 1])


def only_plain_integers(items):
    if {*map(type, items)} != {int}:
        raise ValueError("integers only")
    return quicksort(items)


def unseen_when_long(items):
    unseen = sorted(items, key=int)
    return quicksort(items) if len(items) < 9 else quicksort(unseen[:2]) + unseen[2:]


def tables(p):
    """The roots and the costs of all ranges."""

    @cache
    def best(i, j):
        costs = ((best(i, r)[1] + best(r + 1, j)[1], r) for r in range(i, j))
        below, root = min(costs, default=(0, 0))
        return root, below + sum(p[i:j])

    ends = range(len(p) + 1)
    return [[[best(i, j)[part] for j in ends] for i in ends] for part in (0, 1)]


def least(p):
    return tables(p)[1][0][-1]


def without_zeros(p):
    if 0 in p:
        raise ValueError("weights must be positive")
    return least(p)


def rounded(p):
    assert sum(p) == pytest.approx(1)
    return round(least(p), 2)


def path(first, last):
    return {"key": first, "left": None, "right": path(first + 1, last)} if first <= last else None


class Node:
    __slots__ = ("__key", "left", "marked", "priority", "right")

    def __init__(self, key):
        self.__key, self.priority = key, random.random()
        self.left = self.right = self.marked = None

    @property
    def key(self):
        return self.__key


def split(root, key):
    if root is None:
        return None, None
    if root.key < key:
        root.right, larger = split(root.right, key)
        return root, larger
    smaller, root.left = split(root.left, key)
    return smaller, root


def join(smaller, larger):
    if not smaller or not larger:
        return smaller or larger
    if smaller.priority > larger.priority:
        smaller.right = join(smaller.right, larger)
        return smaller
    larger.left = join(smaller, larger.left)
    return larger


def flagged_insert(root, key):
    smaller, larger = split(root, key)
    return join(join(smaller, Node(key)), larger), True


def flagged_delete(root, key):
    smaller, rest = split(root, key)
    return join(smaller, split(rest, key + 1)[1]), True


class Treap:
    root = None

    def insert(self, key):
        self.root, _ = flagged_insert(self.root, key)

    def node_of(self, key):
        node = self.root
        while node and node.key != key:
            node = node.left if key < node.key else node.right
        return node


class DeletesNodes(Treap):
    def delete(self, node):
        self.root, _ = flagged_delete(self.root, node.key)


class Unfinished(Treap):
    def delete(self, key):
        raise NotImplementedError


class Marking(Treap):
    def delete(self, key):
        self.node_of(key).marked = True

    def __contains__(self, key):
        return not self.node_of(key).marked


class DeletesFromAnyRoot(Treap):
    def delete(self, root, key):
        return flagged_delete(root, key)[0]


class NeverDeletes(Treap):
    def delete_value(self, key):
        pass


@pytest.mark.parametrize(
    ("problem", "code"),
    [
        ("shuffle", lambda n, items: random.sample(items, n)),
        ("shuffle", lambda items: (items, sample(items), "done")),
        ("shuffle", in_steps),
        ("shuffle", Deck),
        ("shuffle", annotated),
        ("quicksort", lambda items: (quicksort(items), 0)),
        ("quicksort", lambda items: quicksort(copy.deepcopy(items))),
        ("quicksort", ends_first),
        ("optimal-bst", tables),
        ("optimal-bst", lambda p: {"root": tables(p)[0], "cost": least(p)}),
        ("optimal-bst", lambda p: print(f"cost {least(p)} after 0.01 s")),
        ("optimal-bst", without_zeros),
        ("search-tree", flagged_insert),
    ],
)
def test_an_unusual_shape_is_read(brisk, problem, code):
    judgement = theorems.check(problem, code)
    assert judgement.verdict == "matches", judgement


@pytest.mark.parametrize(
    ("problem", "code", "words"),
    [
        ("shuffle", lambda word: "".join(sample(word)), "other arguments"),
        ("shuffle", lambda items: print(sample(items), "from", items), "cannot find"),
        ("shuffle", lambda items: print(*enumerate(sample(items))), "cannot find"),
        ("quicksort", lambda items: len(quicksort(items)), "cannot find"),
        ("quicksort", only_plain_integers, "plain integers"),
        ("quicksort", unseen_when_long, "went unseen"),
        ("optimal-bst", lambda p: tables(p)[0], "no cost or tree"),
        ("optimal-bst", rounded, "round its cost"),
        ("search-tree", DeletesNodes, "may want a node"),
        ("search-tree", Unfinished, "not implemented"),
        ("search-tree", Marking, "marks a node"),
        ("search-tree", DeletesFromAnyRoot, "does not get the root"),
    ],
)
def test_what_cannot_be_read_is_undecided(brisk, problem, code, words):
    judgement = theorems.check(problem, code)
    assert judgement.verdict == "undecided", judgement
    assert words in judgement.reason


async def later(items):
    return sample(items)


@pytest.mark.parametrize(
    ("problem", "code", "words"),
    [
        ("shuffle", lambda items, seed: random.Random(seed).shuffle(items), "how to call"),
        ("quicksort", lambda items, key: sorted(items, key=key), "how to call"),
        ("shuffle", lambda items, rng: [items[rng.randint(0, 1)]], "upper end"),
        ("shuffle", later, "async"),
    ],
)
def test_an_argument_is_not_guessed(problem, code, words):
    with pytest.raises(theorems.BadInput, match=words):
        theorems.check(problem, code)


@pytest.mark.parametrize(
    ("problem", "code", "input"),
    [
        ("optimal-bst", lambda p: (least(p), path(1, len(p))), "p=[1, 2]"),
        ("search-tree", NeverDeletes, "insert [1], delete [1]"),
        ("shuffle", lambda items: None, "[1, 2]"),
    ],
)
def test_a_fault_does_not_hide_in_the_shape(problem, code, input):
    assert theorems.check(problem, code).counterexample.input.label == input


def test_objects_are_told_apart_by_what_they_hold():
    class Link:
        def __init__(self, value):
            self.value, self.next = value, self

    assert plain(Link(1)) == plain(Link(1)) != plain(Link(2))
