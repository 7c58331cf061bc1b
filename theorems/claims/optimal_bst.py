"""Optimal search trees: what a tree costs, which one is cheapest, and how it is found.

The book is that of Cormen et al., and a tree such as 21543 is written in preorder.
"""

from sympy import And, Eq, Expr, Product, Rational, Sum, Tuple

from theorems.claims.random_bst import TREES, tree
from theorems.claims.symbols import T, i, j, k, n
from theorems.claims.weights import (
    PATTERNS,
    Q,
    R,
    S,
    W,
    additions,
    comparisons,
    cost,
    cubic,
    e,
    first_root,
    height,
    key_cost,
    knuth,
    last_root,
    least,
    least_of,
    node_depth,
    optima,
    p,
    q,
    rooted,
    shares,
    shortest,
    tried,
    up_to,
    w,
)
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Range, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import lg
from theorems.evidence.properties import Property
from theorems.mistakes import optimal_bst as mistakes

IN_THE_BOOK = shares(20, (3, 2, 1, 2, 4), (1, 2, 1, 1, 1, 2))
LARGER = Property(n=Span(9, Scale(20, deep=60)), **up_to(20))


def small(first: int = 0, **ranges: Range) -> list[Exhaustive]:
    """Every instance with tiny weights, which are rich in ties, and patterns on up to 8 keys."""
    return [
        Exhaustive(by=None, n=Span(first, Scale(3, deep=4)), **up_to(2), **ranges),
        Exhaustive(by=None, n=Span(4, Scale(4, deep=6)), **up_to(1), **ranges),
        Exhaustive(by=None, n=Span(first, Scale(6, deep=8) if ranges else 8), **PATTERNS, **ranges),
    ]


def named(*preorder: int) -> Expr:
    return tree(Tuple(*preorder))


NODES = (k, 0, 2 * n)
EVERY_TREE = [Exhaustive(n=Span(0, Scale(4, deep=7)), T=TREES, **PATTERNS)]

COST = Claim(
    "obst.cost",
    """The cost of a tree is the sum of (depth + 1) x weight over its keys and leaves. That is the
    total weight, 1 for probabilities, plus the sum of depth x weight. Knuth counts comparisons,
    which is less by the weight of the gaps.""",
    Fact(
        Eq(cost(T, p, q), Sum((node_depth(T, k) + 1) * w(p, q, k), NODES)),
        evidence=EVERY_TREE,
        refutes=[
            Pitfall(
                "the root is free",
                Eq(cost(T, p, q), Sum(node_depth(T, k) * w(p, q, k), NODES)),
                why="The root has depth 0, but every search visits it.",
            )
        ],
    ),
    Fact(
        Eq(cost(T, p, q), W(p, q) + Sum(node_depth(T, k) * w(p, q, k), NODES)),
        evidence=EVERY_TREE,
        refutes=[
            Pitfall(
                "counts behave like probabilities",
                Eq(cost(T, p, q), 1 + Sum(node_depth(T, k) * w(p, q, k), NODES)),
                why="The 1 in the book's formula is the total weight.",
            )
        ],
    ),
    Fact(
        Eq(comparisons(T, p, q), cost(T, p, q) - Q(q)),
        evidence=EVERY_TREE,
        refutes=[
            Pitfall(
                "the two books count alike",
                Eq(comparisons(T, p, q), cost(T, p, q)),
                why="Cormen et al. charge for visiting a leaf, where Knuth compares no key.",
            )
        ],
    ),
    Fact(
        Eq(key_cost(T, p), Sum((node_depth(T, 2 * k - 1) + 1) * w(p, q, 2 * k - 1), (k, 1, n))),
        evidence=EVERY_TREE,
        refutes=[Misstated("the gaps keep their weights", Eq(key_cost(T, p), cost(T, p, q)))],
    ),
    source="Cormen et al.; Knuth",
)

EXAMPLE = Claim(
    "obst.example",
    """In the book's example, p = (3, 2, 1, 2, 4)/20 and q = (1, 2, 1, 1, 1, 2)/20. The least cost
    of all 42 trees is 11/4, or 47/20 comparisons. The trees 21543 and 42135 both have it, and 21435
    costs 14/5.""",
    Fact(
        And(
            Eq(least(p, q), Rational(11, 4)),
            Eq(cost(cubic(p, q), p, q), Rational(11, 4)),
            Eq(comparisons(knuth(p, q), p, q), Rational(47, 20)),
        ),
        **IN_THE_BOOK,
        refutes=[mistakes.HEAVIEST_FIRST],
    ),
    Fact(
        Eq(optima(p, q), Tuple((2, 1, 5, 4, 3), (4, 2, 1, 3, 5)), evaluate=False),
        **IN_THE_BOOK,
        refutes=[
            Pitfall(
                "the optimal tree is unique",
                Eq(optima(p, q), Tuple((2, 1, 5, 4, 3)), evaluate=False),
                why="The book draws one of two. Compare the costs of two answers, not their trees.",
            )
        ],
    ),
    Fact(
        And(
            Eq(cost(named(2, 1, 4, 3, 5), p, q), Rational(14, 5)),
            Eq(cost(named(2, 1, 5, 4, 3), p, q), Rational(11, 4)),
            Eq(cost(named(4, 2, 1, 3, 5), p, q), Rational(11, 4)),
        ),
        **IN_THE_BOOK,
        refutes=[Misstated("21435 is optimal", Eq(cost(named(2, 1, 4, 3, 5), p, q), least(p, q)))],
    ),
    source="Cormen et al.",
)

NOT_GREEDY = Claim(
    "obst.not-greedy",
    """The heaviest key need not be the root. In the book's example it is key 5, and the best trees
    with roots 1 to 5 cost 61/20, 11/4, 14/5, 11/4 and 57/20. With p = (2, 2, 3)/7 and no gap
    weights, the optimum is 12/7 and root 3 costs 13/7.""",
    Fact(
        And(
            *(
                Eq(rooted(p, q, root), Rational(share, 20))
                for root, share in enumerate((61, 55, 56, 55, 57), start=1)
            )
        ),
        **IN_THE_BOOK,
        refutes=[
            Pitfall(
                "the heaviest key makes the best root",
                Eq(rooted(p, q, 5), least(p, q)),
                why="A root at one end pushes all the other keys down on the same side.",
            )
        ],
    ),
    Fact(
        And(Eq(cost(cubic(p, q), p, q), Rational(12, 7)), Eq(rooted(p, q, 3), Rational(13, 7))),
        **shares(7, (2, 2, 3)),
        refutes=[mistakes.HEAVIEST_FIRST],
    ),
    source="Cormen et al.",
)

NOT_SHORTEST = Claim(
    "obst.not-shortest",
    """An optimal tree need not have the least height. With p = (3, 1, 1)/5 and no gap weights, only
    the chains 123 and 132 are optimal, at 8/5; the balanced tree costs 9/5. The book's example does
    not show this, as one of its optimal trees has the least height.""",
    Fact(
        And(
            Eq(optima(p, q), Tuple((1, 2, 3), (1, 3, 2)), evaluate=False),
            Eq(cost(cubic(p, q), p, q), Rational(8, 5)),
            Eq(cost(named(2, 1, 3), p, q), Rational(9, 5)),
        ),
        **shares(5, (3, 1, 1)),
        refutes=[
            Pitfall(
                "some optimal tree has the least height",
                Eq(shortest(p, q), height(named(2, 1, 3))),
                why="Lifting a heavy key can be worth pushing several light ones down.",
            )
        ],
    ),
    Fact(
        And(Eq(shortest(p, q), 3), Eq(height(named(2, 1, 5, 4, 3)), 4)),
        **IN_THE_BOOK,
        refutes=[
            Pitfall(
                "the book's example forces extra height",
                shortest(p, q) > 3,
                why="The tree that it draws has height 4, but 42135 is as cheap and has height 3.",
            )
        ],
    ),
    source="Cormen et al.",
)

RECURRENCE = Claim(
    "obst.dp",
    """The best tree with a given root costs the total weight, plus the least costs on either side.
    So e(i, i-1) = q(i-1), and e(i, j) is the weight of the keys i..j and their gaps plus the least
    e(i, r-1) + e(r+1, j) over the roots r. This recurrence finds an optimal tree. The last fact
    gives two entries of its table for the book's example.""",
    Fact(
        Eq(cost(cubic(p, q), p, q), least(p, q)),
        evidence=[*small(), Property(n=Span(4, 8), **up_to(20))],
        refutes=[
            mistakes.HEAVIEST_FIRST,
            mistakes.EVENLY_SPLIT,
            mistakes.WITHOUT_GAPS,
            mistakes.NEVER_THE_LAST,
            mistakes.THROUGH_FLOATS,
        ],
    ),
    Fact(
        Eq(rooted(p, q, k), W(p, q) + e(p, q, 1, k - 1) + e(p, q, k + 1, n)),
        evidence=small(1, k=Span(1, n)),
        refutes=[
            Pitfall(
                "only the root's weight is added",
                Eq(rooted(p, q, k), w(p, q, 2 * k - 1) + e(p, q, 1, k - 1) + e(p, q, k + 1, n)),
                why="Both subtrees move down a level, so all their weights are paid once more.",
            )
        ],
    ),
    Fact(
        Eq(e(p, q, i, j), least_of(p, q, i, j)),
        evidence=small(i=Span(1, n + 1), j=Span(i - 1, n)),
        refutes=[Misstated("gaps are free", Eq(e(p, q, i, j), least_of(p, q, i, j) - Q(q)))],
    ),
    Fact(
        And(Eq(e(p, q, 1, 3), Rational(5, 4)), Eq(e(p, q, 3, 5), Rational(13, 10))),
        **IN_THE_BOOK,
        refutes=[Misstated("an empty range costs nothing", Eq(e(p, q, 1, 0), 0))],
    ),
    source="Cormen et al.",
    origin="reconstructed",
)

RANGES = small(2, i=Span(1, n - 1), j=Span(i + 1, n))

MONOTONE = Claim(
    "obst.monotone",
    """The least optimal root of the keys i..j lies between those of i..j-1 and of i+1..j, and so
    does the greatest. Knuth's method tries only the roots in between: it finds the same tree as the
    cubic recurrence, after at most 3n^2/2 tries. It adds once for each try, and three times for
    each range. The last fact gives three roots for the book's example.""",
    Fact(
        And(R(p, q, i, j - 1) <= R(p, q, i, j), R(p, q, i, j) <= R(p, q, i + 1, j)),
        given=i < j,
        evidence=[
            *RANGES,
            Property(n=Span(9, 20), **up_to(20), i=Span(1, n - 1), j=Span(i + 1, n)),
        ],
        refutes=[Misstated("one more key moves the root", R(p, q, i, j - 1) < R(p, q, i, j))],
    ),
    Fact(
        And(
            Eq(R(p, q, i, j), first_root(p, q, i, j)),
            last_root(p, q, i, j - 1) <= last_root(p, q, i, j),
            last_root(p, q, i, j) <= last_root(p, q, i + 1, j),
        ),
        given=i < j,
        evidence=RANGES,
        refutes=[
            Pitfall(
                "any choice of optimal roots is monotone",
                last_root(p, q, i, j - 1) <= first_root(p, q, i, j),
                why="Ties must go one way throughout: to the least root, or to the greatest.",
            )
        ],
    ),
    Fact(
        Eq(knuth(p, q), cubic(p, q)),
        evidence=[*small(), LARGER],
        refutes=[mistakes.ONLY_THE_NEIGHBOURS, mistakes.HEAVIEST_FIRST],
    ),
    Fact(
        tried(p, q) <= 3 * n**2 / 2,
        evidence=[*small(), LARGER],
        refutes=[Misstated("one root for each range", tried(p, q) <= n * (n + 1) / 2)],
    ),
    Fact(
        Eq(additions(p, q), tried(p, q) + 3 * n * (n + 1) / 2),
        evidence=[Exhaustive(n=Span(0, 8), **PATTERNS)],
        refutes=[Misstated("the ranges' own weights are free", Eq(additions(p, q), tried(p, q)))],
    ),
    Fact(
        And(Eq(R(p, q, 1, 4), 2), Eq(R(p, q, 1, 5), 2), Eq(R(p, q, 2, 5), 4)),
        **IN_THE_BOOK,
        refutes=[Misstated("ties go to the greatest root", Eq(R(p, q, 1, 5), 4))],
    ),
    source="Knuth",
    origin="extension",
)

BEST = comparisons(knuth(p, q), p, q)
# This integer is 2^(W (lg W - S)). Without logarithms, cases of equality can be decided exactly.
POWERS = Product(w(p, q, k) ** w(p, q, k), NODES)
COUNTS = [*small()[:2], LARGER]

ENTROPY = Claim(
    "obst.entropy",
    """Let S be the entropy in bits of the probabilities of all keys and gaps. An optimal tree makes
    at least S/lg 3 comparisons a search, and at most S + 1 plus the probability of the gaps. For
    counts, the lower bound is stated in powers: W^W <= 3^comparisons times the product of w^w.""",
    Fact(
        BEST <= (S(p, q) + 1) * W(p, q) + Q(q),
        given=W(p, q) > 0,
        evidence=COUNTS,
        refutes=[Misstated("a bit under the entropy", BEST <= (S(p, q) - 1) * W(p, q))],
    ),
    Fact(
        W(p, q) ** W(p, q) <= 3**BEST * POWERS,
        given=W(p, q) > 0,
        evidence=COUNTS,
        refutes=[
            Pitfall(
                "the entropy in bits is a lower bound",
                W(p, q) ** W(p, q) <= 2**BEST * POWERS,
                why="A comparison has three outcomes, so it can yield lg 3 bits.",
            )
        ],
    ),
    Fact(
        And(S(p, q) / lg(3) <= BEST, BEST <= S(p, q) + 1 + Q(q)),
        given=Eq(W(p, q), 1),
        evidence=IN_THE_BOOK["evidence"],
        refutes=[Misstated("a comparison yields one bit", S(p, q) <= BEST)],
    ),
    source="Mehlhorn",
    origin="extension",
)
