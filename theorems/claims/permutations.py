"""Uniform orders: their prefixes, inversion tables and subsequences are uniform too."""

from collections.abc import Iterator
from itertools import product

from sympy import Basic, Eq, Equivalent, Expr, factorial

from reference.permutations import (
    from_inversion_table,
    inversion_table,
    inversion_table_by_value,
    left_to_right_maxima,
    left_to_right_minima,
)
from theorems.claims.common import nth
from theorems.claims.random_bst import (
    ENUMERATED,
    EVERY_ORDER,
    JOINT,
    ORDERS,
    POOLED_TREES,
    RANDOM_BST,
    RANDOM_ORDER,
    REAL_KEYS,
    Order,
    P,
    orders_of,
    pattern,
    pooled,
    ranks,
    renumbered,
    root,
    trees_of,
)
from theorems.claims.shuffle import UNIFORM_ITEM, lands
from theorems.claims.symbols import S, T, i, j, k, n, sigma, tau
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Family, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr, Term
from theorems.evidence.proofs import Algebra, Induction
from theorems.evidence.properties import Property
from theorems.evidence.statistical import Pooled, Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.bst import THROUGH_A_SET


def _tables(n: int) -> Iterator[tuple[int, ...]]:
    return product(*(range(j) for j in range(1, n + 1)))


def _is_minimum(order: Order, position: int) -> int:
    return int(order[position - 1] in left_to_right_minima(order))


def _is_maximum(order: Order, position: int) -> int:
    return int(order[position - 1] in left_to_right_maxima(order))


def _larger_before(order: Order, item: int) -> int:
    return sum(earlier > item for earlier in order[: order.index(item)])


TABLES = Family("the tables with entry j in 0..j-1", _tables, (n,))

low = RANDOM_ORDER.variable("low", "1 if position i is a left-to-right minimum", _is_minimum)
prefix = RANDOM_ORDER.variable(
    "prefix", "the relative order of the first i items", lambda order, i: pattern(order[:i])
)
table = RANDOM_ORDER.variable("table", "the inversion table of a uniform order", inversion_table)
below = RANDOM_ORDER.variable(
    "below", "the order of the keys <= k", lambda order, k: [x for x in order if x <= k]
)
above = RANDOM_ORDER.variable(
    "above", "the relative order of the keys > k", lambda order, k: [x - k for x in order if x > k]
)
left = RANDOM_BST.variable("left", "the left subtree of a random BST", lambda tree: tree.left)
right = RANDOM_BST.variable(
    "right", "its right subtree, renumbered from 1", lambda tree: renumbered(tree.right)
)

encode = Term("encode", "the inversion table of an order", inversion_table)
decode = Term("decode", "the order that has an inversion table", from_inversion_table)
b = Term("b", "entry j of the inversion table", lambda order, j: inversion_table(order)[j - 1])
B = Term("B", "entry j of Knuth's table", lambda order, j: inversion_table_by_value(order)[j - 1])
at = Term("at", "the item at position j", nth)
larger = Term("larger", "how many larger items precede a given one", _larger_before)
is_minimum = Term("is_minimum", "1 if position j is a left-to-right minimum", _is_minimum)
is_maximum = Term("is_maximum", "1 if position j is a left-to-right maximum", _is_maximum)
front = Term("front", "the relative order of all but the last item", lambda x: pattern(x[:-1]))
shorter = Term("shorter", "a table without its last entry", lambda table: table[:-1])

_EMPTY = "there is one empty order"
_DROP_LAST = "the items before the last are in uniform order, whichever is last"
_PREFIX = Pr(Eq(prefix(n, i), sigma))
_TABLE = Pr(Eq(table(n), tau))

PREFIX = Claim(
    "perm.prefix",
    """In a uniform order, position i is a left-to-right minimum with probability 1/i, because the
    first i items are in each relative order sigma equally often.""",
    Fact(
        Eq(Pr(Eq(low(n, i), 1)), 1 / i),
        given=(i >= 1) & (i <= n),
        evidence=[
            Symbolic(
                Induction(n),
                Premise(
                    Eq(Pr(Eq(low(n, n), 1)), 1 / n), "the last item is a minimum only if it is 1"
                ),
                Premise(
                    Eq(Pr(Eq(low(n, i), 1)), Pr(Eq(low(n - 1, i), 1))),
                    _DROP_LAST,
                    given=(i >= 1) & (i < n),
                    n=Span(1, 6),
                    i=Span(1, n),
                ),
            ),
            Exhaustive(n=Span(1, ENUMERATED.plain), i=Span(1, n)),
            Statistical(runs=2_000, n=200, i=Among(2, 10, n)),
        ],
        refutes=[Misstated("minima are as likely anywhere", Eq(Pr(Eq(low(n, i), 1)), 1 / n))],
    ),
    Fact(
        Eq(_PREFIX, 1 / factorial(i)),
        given=(i >= 0) & (i <= n),
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(_PREFIX, 1), _EMPTY, given=Eq(n, 0) & Eq(i, 0)),
                Premise(
                    Eq(_PREFIX, Pr(Eq(prefix(n - 1, i), sigma))),
                    _DROP_LAST,
                    given=(i >= 0) & (i < n),
                ),
                Premise(
                    Eq(_PREFIX, Pr(Eq(prefix(n - 1, i - 1), front(sigma))) / n),
                    f"the last item is one of n, and {_DROP_LAST}",
                    given=(i >= 1) & Eq(i, n),
                    n=Span(1, 6),
                    i=n,
                    sigma=ORDERS,
                ),
            ),
            Exhaustive(n=Span(0, JOINT), i=Span(0, n), sigma=orders_of(i)),
        ],
        refutes=[Misstated("as rare as a whole order", Eq(_PREFIX, 1 / factorial(n)))],
    ),
    source="Knuth",
)

_EVERY_POSITION = [
    Exhaustive(n=Span(1, JOINT), sigma=ORDERS, j=Span(1, n)),
    Property(n=Span(9, 60), sigma=ORDERS, j=Span(1, n)),
]

INVERSION_TABLE = Claim(
    "perm.inversion-table",
    """Counting the larger items before each position j is a bijection from orders sigma onto tables
    tau with entry j in 0..j-1. So the entries of a uniform order are independent and uniform.""",
    Fact(
        Eq(_TABLE, 1 / factorial(n)),
        given=n >= 0,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(_TABLE, 1), _EMPTY, given=Eq(n, 0), n=0, tau=TABLES),
                Premise(
                    Eq(_TABLE, Pr(Eq(table(n - 1), shorter(tau))) / n),
                    f"the last entry fixes the last item, one of n, and {_DROP_LAST}",
                    given=n >= 1,
                    n=Span(1, 6),
                    tau=TABLES,
                ),
            ),
            Exhaustive(n=Span(0, ENUMERATED.plain), tau=TABLES),
        ],
        refutes=[Misstated("n values for each entry", Eq(_TABLE, 1 / n**n))],
    ),
    Fact(
        Eq(decode(encode(sigma)), sigma),
        evidence=EVERY_ORDER,
        refutes=[Misstated("the table is the order", Eq(encode(sigma), sigma))],
    ),
    Fact(
        Eq(b(sigma, j), larger(sigma, at(sigma, j))) & Eq(B(sigma, j), larger(sigma, j)),
        evidence=_EVERY_POSITION,
        refutes=[Misstated("the two tables are one", Eq(b(sigma, j), B(sigma, j)))],
    ),
    Fact(
        (b(sigma, j) <= j - 1) & (B(sigma, j) <= n - j),
        evidence=_EVERY_POSITION,
        refutes=[
            Pitfall(
                "entry j is in 0..n-j",
                b(sigma, j) <= n - j,
                why="That is the range of Knuth's table, which goes by value, not by position.",
            )
        ],
    ),
    Fact(
        Equivalent(Eq(b(sigma, j), 0), Eq(is_maximum(sigma, j), 1))
        & Equivalent(Eq(b(sigma, j), j - 1), Eq(is_minimum(sigma, j), 1)),
        evidence=_EVERY_POSITION,
        refutes=[
            Pitfall(
                "zeros mark the minima",
                Equivalent(Eq(b(sigma, j), 0), Eq(is_minimum(sigma, j), 1)),
                why="An item with nothing larger before it is a maximum.",
            ),
            Misstated("maxima are minima", Eq(is_maximum(sigma, j), is_minimum(sigma, j))),
        ],
    ),
    source="Knuth",
)

_SPLIT = Pr(Eq(below(n, k), sigma) & Eq(above(n, k), tau))
_ENDS_SIGMA = Pr(Eq(below(n - 1, k - 1), front(sigma)) & Eq(above(n - 1, k - 1), tau)) / n
_ENDS_TAU = Pr(Eq(below(n - 1, k), sigma) & Eq(above(n - 1, k), front(tau))) / n
_SUBTREES = Pr(Eq(left(n), S) & Eq(right(n), T))


def _last_key(chance: Expr | int, because: str, given: Basic) -> Premise:
    return Premise(
        Eq(_SPLIT, chance),
        because,
        given=given,
        n=Span(0, 6),
        k=Span(0, n),
        sigma=orders_of(k),
        tau=orders_of(n - k),
    )


UNIFORM_ROOT = Fact(
    Eq(Pr(Eq(root(n), k)), 1 / n),
    given=(k >= 1) & (k <= n),
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                Eq(Pr(Eq(root(n), k)), lands(n, 1, k)),
                "the first key inserted is the root",
                n=Span(1, 6),
                k=Span(1, n),
            ),
            UNIFORM_ITEM,
        ),
        Exhaustive(n=Span(1, ENUMERATED), k=Span(1, n)),
        Pooled(ranks(n), runs=POOLED_TREES, n=REAL_KEYS),
    ],
    refutes=[Misstated("n + 1 roots", Eq(Pr(Eq(root(n), k)), 1 / (n + 1))), THROUGH_A_SET],
)

PRESERVATION = Claim(
    "perm.preservation",
    """The keys up to k and the keys above k come in independent uniform orders sigma and tau. So
    the root of a random BST is uniform and, given the root, its subtrees S and T are independent
    random BSTs.""",
    Fact(
        Eq(_SPLIT, 1 / (factorial(k) * factorial(n - k))),
        given=(k >= 0) & (k <= n),
        evidence=[
            Symbolic(
                Induction(n),
                _last_key(1, _EMPTY, Eq(n, 0) & Eq(k, 0)),
                _last_key(_ENDS_SIGMA, "the last key ends sigma", (k >= 1) & Eq(k, n)),
                _last_key(_ENDS_TAU, "the last key ends tau", Eq(k, 0) & (k < n)),
                _last_key(
                    _ENDS_SIGMA + _ENDS_TAU, "the last key ends sigma or tau", (k >= 1) & (k < n)
                ),
            ),
            Exhaustive(n=Span(0, JOINT), k=Span(0, n), sigma=orders_of(k), tau=orders_of(n - k)),
        ],
        refutes=[Misstated("each pair arises once", Eq(_SPLIT, 1 / factorial(n)))],
    ),
    UNIFORM_ROOT,
    Fact(
        Eq(_SUBTREES, P(S) * P(T) / n),
        given=(k >= 1) & (k <= n),
        evidence=[
            Exhaustive(n=Span(1, ENUMERATED), k=Span(1, n), S=trees_of(k - 1), T=trees_of(n - k))
        ],
        refutes=[
            Pitfall(
                "the subtrees are independent",
                Eq(_SUBTREES, Pr(Eq(left(n), S)) * Pr(Eq(right(n), T))),
                why="Only given the root: their sizes add up to n - 1.",
            )
        ],
    ),
    Fact(
        Eq(Pr(Eq(pooled(n), n)), 1),
        evidence=[Exhaustive(n=Span(0, 5))],
        refutes=[Misstated("the whole tree is left out", Eq(Pr(Eq(pooled(n), n - 1)), 1))],
    ),
    source="Sedgewick and Flajolet",
)
