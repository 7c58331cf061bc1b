"""Splitting, joining and deleting keep search trees random."""

from sympy import Eq

from reference import bst
from reference.bst import Tree, build, preorder
from reference.protocols import Source
from reference.randomized_bst import delete, join, split
from theorems.claims.common import itself, one_to
from theorems.claims.random_bst import (
    ENUMERATED,
    JOINT,
    RANDOM_BST,
    TREES,
    P,
    random_tree,
    renumbered,
    tree_law,
    trees_of,
)
from theorems.claims.symbols import S, T, k, m, n, tau, x
from theorems.claims.tree_updates import (
    ALL_TREES_AND_DRAWS,
    IN_LEAF,
    SORTED_KEYS,
    TREES_LEFT,
    UPDATES,
    Updated,
    Updated_ranks,
    trees_between,
)
from theorems.evidence.claim import Claim, Fact, Misstated
from theorems.evidence.domains import Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Pooled, Statistical
from theorems.explore import Law, evolve
from theorems.mistakes import randomized_bst as wrong


def _shifted(tree: Tree[int], by: int) -> Tree[int]:
    return build(key + by for key in preorder(tree))


def _joined(join: Code, m: int, n: int, rng: Source) -> Tree[int]:
    joined: Tree[int] = join(random_tree(m, rng), _shifted(random_tree(n, rng), m), rng)
    return joined


def _joined_law(join: Code, m: int, n: int) -> Law[Tree[int]]:
    pairs = {
        (smaller, _shifted(larger, m)): weight * other_weight
        for smaller, weight in tree_law(build, m).weights.items()
        for larger, other_weight in tree_law(build, n).weights.items()
    }
    return evolve(Law(pairs), lambda pair, rng: join(*pair, rng))


def _fill_then_thin(n: int) -> tuple[int, ...]:
    return (*one_to(n), *one_to(n)[::2])


def _answers(tree: Tree[int], key: int) -> tuple[bool, int, int]:
    rank = bst.rank(tree, key)
    return bst.contains(tree, key), rank, bst.select(tree, rank) if rank else 0


def _answers_of_a_list(tree: Tree[int], key: int) -> tuple[bool, int, int]:
    up_to = [other for other in preorder(tree) if other <= key]
    return key in up_to, len(up_to), max(up_to, default=0)


_JOINING = Experiment(ALL_TREES_AND_DRAWS, _joined, _joined_law, uses=(join,), arity=2)
_DELETING = Experiment(
    ALL_TREES_AND_DRAWS,
    lambda delete, n, k, rng: delete(random_tree(n, rng), k, rng),
    lambda delete, n, k: evolve(tree_law(build, n), lambda tree, rng: delete(tree, k, rng)),
    uses=(delete,),
    arity=2,
)

smaller = RANDOM_BST.variable(
    "smaller",
    "the part of a random BST below x",
    lambda split, tree, x: split(tree, x)[0],
    uses=(split,),
)
larger = RANDOM_BST.variable(
    "larger",
    "the part of a random BST above x",
    lambda split, tree, x: split(tree, x)[1],
    uses=(split,),
)
Joined = _JOINING.variable("Joined", "the join of random BSTs of m and n keys", itself)
Joined_root = _JOINING.variable("Joined_root", "the key at its root", lambda tree: tree.key)
Deleted = _DELETING.variable("Deleted", "a random BST without key k, renumbered", renumbered)
thinning = Term("thinning", "insert 1..n in order, then delete the odd keys", _fill_then_thin)
answers = Term("answers", "what contains, rank and select say of x in a tree", _answers)
listed = Term("listed", "what a list of its keys says", _answers_of_a_list)

_HALVES = Pr(Eq(smaller(n, IN_LEAF), S) & Eq(larger(n, IN_LEAF), T))

SPLIT = Claim(
    "rbst.split",
    "Splitting a random BST at a fixed value gives two independent random BSTs, S and T.",
    Fact(
        Eq(_HALVES, P(S) * P(T)),
        given=(k >= 0) & (k <= n),
        evidence=[
            Exhaustive(
                n=Span(0, ENUMERATED), k=Span(0, n), S=trees_of(k), T=trees_between(k + 1, n)
            )
        ],
        refutes=[Misstated("the value is the root", Eq(_HALVES, P(S) * P(T) / (n + 1)))],
    ),
    source="Martinez and Roura",
    origin="extension",
)

JOIN = Claim(
    "rbst.join",
    """Joining independent random BSTs of m and n keys, with the left root staying on top with
    probability m/(m + n), gives a random BST.""",
    Fact(
        Eq(Pr(Eq(Joined(m, n), T)), P(T)),
        given=(m >= 0) & (n >= 0),
        evidence=[Exhaustive(k=Span(0, JOINT), m=Span(0, k), n=k - m, T=trees_of(k))],
        refutes=[wrong.FAIR_JOIN],
    ),
    Fact(
        Eq(Pr(Joined_root(m, n) <= m), m / (m + n)),
        given=(m >= 1) & (n >= 0),
        evidence=[
            Exhaustive(m=Span(1, 4), n=Span(0, 4)),
            Statistical(runs=1_000, m=10, n=40),
        ],
        refutes=[wrong.FAIR_JOIN],
    ),
    source="Martinez and Roura",
    origin="extension",
)

DELETE = Claim(
    "rbst.delete",
    """Replacing any fixed key of a random BST by the join of its subtrees leaves a random BST. So
    does every fixed sequence tau of insertions and deletions, and queries get the right
    answers.""",
    Fact(
        Eq(Pr(Eq(Deleted(n, k), T)), P(T)),
        given=(k >= 1) & (k <= n),
        evidence=[Exhaustive(n=Span(1, JOINT), k=Span(1, n), T=trees_of(n - 1))],
        refutes=[wrong.FAIR_DELETE, wrong.SUCCESSOR_DELETE],
    ),
    Fact(
        Eq(Pr(Eq(Updated(tau), T)), P(T)),
        evidence=[
            Exhaustive(m=Span(0, Scale(6, deep=8)), tau=UPDATES, T=TREES_LEFT),
            Pooled(Updated_ranks(thinning(n)), runs=4, n=SORTED_KEYS),
        ],
        refutes=[wrong.FAIR_DELETE],
    ),
    Fact(
        Eq(answers(T, x), listed(T, x)),
        evidence=[
            Exhaustive(n=Span(0, JOINT), T=TREES, k=Span(1, 2 * n + 1), x=k / 2),
            Property(n=Span(9, 60), T=TREES, k=Span(1, 2 * n + 1), x=k / 2),
        ],
        refutes=[Misstated("rank counts only smaller keys", Eq(answers(T, x), listed(T, x - 1)))],
    ),
    source="Martinez and Roura",
    origin="extension",
)
