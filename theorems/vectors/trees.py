"""Vectors for randomized search trees, quicksort and optimal search trees."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from reference import treap
from reference.bst import Tree, preorder
from reference.continuous import uniform
from reference.optimal_bst import comparisons, cost, cubic, knuth
from reference.quicksort import quicksort
from reference.randomized_bst import delete, insert, join
from theorems.explore import Law
from theorems.explore.laws import evolve
from theorems.oracle.problem import Using
from theorems.oracle.problems.quicksort import Quicksort
from theorems.truth import optimal_bst, random_bst
from theorems.vectors.operation import Fields, Operation, agreed, explored
from theorems.vectors.reals import Dealt

Keys = Sequence[int]
Weights = Sequence[Fraction]

_PREORDER = "A tree is written as its keys in preorder: root, left subtree, right subtree."


def _after(using: Using, updates: Sequence[Fields]) -> Law[Tree[int]]:
    def updated(trees: Law[Tree[int]], action: str, key: int) -> Law[Tree[int]]:
        algorithm = using(delete) if action == "delete" else using(insert)
        return evolve(trees, lambda tree, rng: algorithm(tree, key, rng))

    trees: Law[Tree[int]] = Law({None: 1})
    for update in updates:
        trees = updated(trees, **update)
    return trees


def _joined(using: Using, smaller: Keys, larger: Keys) -> Fields:
    lefts, rights = (_after(using, _updates(*keys)).weights for keys in (smaller, larger))
    pairs = Law({(x, y): lefts[x] * rights[y] for x in lefts for y in rights})
    return _shapes(evolve(pairs, lambda pair, rng: using(join)(*pair, rng)))


def _shapes(trees: Law[Tree[int]]) -> Fields:
    return {"law": trees.map(lambda tree: tuple(preorder(tree)))}


def _random_bst(keys: Keys) -> Law[tuple[int, ...]]:
    ranked = sorted(keys)
    return random_bst.shape(len(keys)).map(lambda tree: tuple(ranked[k - 1] for k in tree))


def _survivors(updates: Sequence[Fields]) -> Keys:
    last = {update["key"]: update["action"] for update in updates}
    return [key for key, action in last.items() if action == "insert"]


def _updates(*keys: int) -> list[Fields]:
    """A negative key stands for a deletion."""
    return [{"action": "delete" if key < 0 else "insert", "key": abs(key)} for key in keys]


def _treap(using: Using, keys: Keys, priorities: Weights) -> Fields:
    tree: treap.Treap[int] = None
    for key, priority in zip(keys, priorities, strict=True):
        tree = using(treap.insert)(tree, key, using(uniform)(Dealt(priority)))
    return {"tree": preorder(tree)}


def _heap(priority: dict[int, Fraction], keys: Keys) -> list[int]:
    if not keys:
        return []
    root = min(keys, key=priority.__getitem__)
    sides = [key for key in keys if key < root], [key for key in keys if key > root]
    return [root, *_heap(priority, sides[0]), *_heap(priority, sides[1])]


UPDATES = Operation(
    "updates",
    f"""Apply `updates` to an empty randomized tree or treap. An outcome of `law` is the tree.
    {_PREORDER}""",
    run=lambda using, updates: _shapes(_after(using, updates)),
    truth=lambda updates: {"law": _random_bst(_survivors(updates))},
    truth_by="the recurrence for a uniform root",
    inputs={
        name: {"updates": _updates(*keys)}
        for name, keys in {
            **{f"ascending-{n}": range(1, n + 1) for n in (1, 2, 3, 4, 6)},
            "descending-4": (4, 3, 2, 1),
            "zigzag-5": (10, 50, 20, 40, 30),
            "delete-the-only-key": (1, -1),
            "delete-middle-of-3": (1, 2, 3, -2),
            "delete-second-of-4": (1, 2, 3, 4, -2),
            "delete-and-insert-again": (2, 4, 1, 3, -3, -1, 5, 3),
        }.items()
    },
)

JOIN = Operation(
    "join",
    f"""Build one randomized tree of `smaller` and one of `larger`, and join them. An outcome of
    `law` is the tree. {_PREORDER}""",
    run=_joined,
    truth=lambda smaller, larger: {"law": _random_bst([*smaller, *larger])},
    truth_by="the recurrence for a uniform root",
    inputs={
        "2-and-1": {"smaller": [1, 2], "larger": [3]},
        "2-and-3": {"smaller": [1, 2], "larger": [3, 4, 5]},
    },
)

TREAP = Operation(
    "treap",
    f"""Insert `keys` into a treap whose generator gives `priorities`, as reals in [0, 1). The least
    is on top; if yours has the greatest, negate the comparison. {_PREORDER}""",
    run=_treap,
    truth=lambda keys, priorities: {"tree": _heap(dict(zip(keys, priorities, strict=True)), keys)},
    truth_by="taking the least priority of each range as its root",
    inputs={
        "last-key-rises": {"keys": [1, 3, 2], "priorities": [Fraction(k, 4) for k in (2, 3, 1)]},
        "seven-keys": {
            "keys": [4, 1, 7, 3, 6, 2, 5],
            "priorities": [Fraction(k, 8) for k in (6, 3, 5, 7, 2, 4, 1)],
        },
        "close-priorities": {"keys": [1, 2], "priorities": [Fraction(k, 2**20) for k in (3, 1)]},
    },
)


def _compared(using: Using, items: Keys) -> Fields:
    return {"law": explored(lambda rng: Quicksort({}).textbook(tuple(items), "", rng, using))}


def _ancestors(tree: Keys) -> tuple[tuple[int, int], ...]:
    """Two keys are on one path just if one of them comes before all the keys between them."""
    pairs = combinations(sorted(tree), 2)
    return tuple((i, j) for i, j in pairs if next(k for k in tree if i <= k <= j) in (i, j))


COMPARISONS = Operation(
    "compared-pairs",
    """Sort `items` around uniform pivots. An outcome of `law` lists each pair of items that was
    compared, once, as [smaller, larger], in increasing order. Any way to partition has this law.
    Another pivot rule, such as the median of three, has another and need not be wrong.""",
    run=_compared,
    truth=lambda items: {"law": _random_bst(items).map(_ancestors)},
    truth_by="the ancestors in a random search tree",
    inputs={
        **{f"ascending-{n}": {"items": list(range(1, n + 1))} for n in (2, 3, 4)},
        "descending-4": {"items": [4, 3, 2, 1]},
        "mixed-5": {"items": [3, 5, 1, 4, 2]},
    },
)

SORTED = Operation(
    "sorted",
    "Sort `items`. The one outcome of `law` is the list afterwards, whatever the draws.",
    run=lambda using, items: {"law": explored(lambda rng: tuple(using(quicksort)(items, rng)))},
    truth=lambda items: {"law": Law({tuple(sorted(items)): 1})},
    truth_by="Python's own sort",
    inputs={
        "empty": {"items": []},
        "all-equal": {"items": [1, 1, 1]},
        "repeats-and-negatives": {"items": [0, -1, 2, 0, -1, 2]},
    },
)


def _optimal(using: Using, p: Weights, q: Weights) -> Fields:
    trees = [using(algorithm)(range(1, len(p) + 1), p, q) for algorithm in (cubic, knuth)]
    worse = max(trees, key=lambda tree: cost(tree, p, q))
    return {"cost": Fraction(cost(worse, p, q)), "comparisons": Fraction(comparisons(worse, p, q))}


def _least(p: Weights, q: Weights) -> Fields:
    least = optimal_bst.least_cost(p, q)
    return {"cost": least, "comparisons": least - sum(q)}


def _optimal_tree(expected: Fields, p: Weights, q: Weights) -> Fields:
    tree = tuple(preorder(cubic(range(1, len(p) + 1), p, q)))
    agreed(optimal_bst.costs(p, q)[tree], expected["cost"])
    return {"tree": tree}


def _weights(p: Sequence[int], q: Sequence[int] = (), over: int = 1) -> Fields:
    gaps = q or [0] * (len(p) + 1)
    return {"p": [Fraction(x, over) for x in p], "q": [Fraction(x, over) for x in gaps]}


OPTIMAL_BST = Operation(
    "least-cost",
    f"""`p` weighs the keys 1..n and `q` the n + 1 gaps. `cost` is the least sum of (depth + 1) x
    weight over keys and gaps, with the root at depth 0 (Cormen et al.). `comparisons` counts a gap
    at its depth (Knuth). The witness is one optimal tree, and others may tie. {_PREORDER}""",
    run=_optimal,
    truth=_least,
    truth_by="the cost of every tree",
    witness=_optimal_tree,
    inputs={
        "one-key": _weights([3], [1, 2]),
        "three-equal": _weights([1, 1, 1]),
        "popular-example": _weights([34, 8, 50]),
        "weightless-middle": _weights([1, 0, 1]),
        "heavy-last-key": _weights([1, 2]),
        "heavy-last-gap": _weights([1, 1], [0, 0, 1]),
        "root-inside-the-window": _weights([2, 2, 3]),
        "beyond-53-bits": _weights([2**53, 2**53 + 1]),
        "five-keys-with-gaps": _weights([3, 2, 1, 2, 4], [1, 2, 1, 1, 1, 2], over=20),
        "eight-keys-with-gaps": _weights([3, 1, 4, 1, 5, 9, 2, 6], [2, 7, 1, 8, 2, 8, 1, 8, 2]),
    },
)
