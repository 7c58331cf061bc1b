"""How many search trees there are on n keys: far too many to try them all."""

from functools import cache

from sympy import Eq, Limit, Rational, Sum, binomial, factorial, oo, pi, sqrt

from reference.bst import Tree, build, nodes, size
from reference.shapes import all_shapes
from theorems.claims.common import one_to
from theorems.claims.random_bst import JOINT, TREES, orders
from theorems.claims.symbols import T, k, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Term
from theorems.evidence.proofs import Induction, Limits, Monotone, Telescoping
from theorems.evidence.symbolic import Premise, Symbolic


@cache
def _listed(n: int) -> int:
    return sum(1 for _ in all_shapes(n))


def _unlabelled(n: int) -> int:
    return len({tuple(size(node.left) for node in nodes(tree)) for tree in all_shapes(n)})


def _in_order(tree: Tree[int]) -> list[int]:
    return [] if tree is None else [*_in_order(tree.left), tree.key, *_in_order(tree.right)]


trees = Term("trees", "how many trees on the keys 1..n the reference code lists", _listed)
shapes = Term("shapes", "how many of them differ once their keys are erased", _unlabelled)
built = Term(
    "built",
    "how many different trees the n! insertion orders build",
    lambda n: len(set(map(build, orders(n)))),
)
in_order = Term("in_order", "the keys of a tree from left to right", _in_order)
up_to = Term("up_to", "the keys 1..n", lambda n: list(one_to(n)))

catalan = binomial(2 * n, n) / (n + 1)
GROWTH = 4**n / (sqrt(pi) * n ** Rational(3, 2))

NUMBER_OF_TREES = Fact(
    Eq(trees(n), catalan),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n, Telescoping(k, (2 * k - n) * (k + 1) * (2 * n - 2 * k - 1) / (n**2 + n))),
            Premise(Eq(trees(0), 1), "the empty tree"),
            Premise(
                Eq(trees(n), Sum(trees(k) * trees(n - 1 - k), (k, 0, n - 1))),
                "k keys lie to the left of the root, and any two subtrees go together",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, Scale(11, deep=14))),
    ],
    refutes=[
        Pitfall(
            "one tree for each insertion order",
            Eq(trees(n), factorial(n)),
            why="Different orders can build one tree: 2,1,3 and 2,3,1 do.",
        ),
        Misstated("the central binomial coefficient", Eq(trees(n), binomial(2 * n, n))),
        Misstated("one key too many", Eq(trees(n), binomial(2 * n + 2, n + 1) / (n + 2))),
    ],
)

COUNT = Claim(
    "catalan.count",
    """There are binomial(2n, n)/(n + 1) search trees on n keys, the Catalan number. Each shape of n
    nodes takes the keys in exactly one way, and some insertion order builds it.""",
    NUMBER_OF_TREES,
    Fact(
        Eq(in_order(T), up_to(n)),
        evidence=[Exhaustive(n=Span(0, Scale(8, deep=11)), T=TREES)],
        refutes=[Misstated("a key is left out", Eq(in_order(T), up_to(n - 1)))],
    ),
    Fact(
        Eq(shapes(n), trees(n)),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, Scale(9, deep=12)))],
        refutes=[
            Pitfall(
                "a shape takes the keys in any order",
                Eq(factorial(n) * shapes(n), trees(n)),
                why="In a search tree, the k-th node from the left holds the k-th smallest key.",
            )
        ],
    ),
    Fact(
        Eq(built(n), trees(n)),
        given=n >= 0,
        evidence=[Exhaustive(n=Span(0, JOINT))],
        refutes=[Misstated("no two orders build one tree", Eq(built(n), factorial(n)))],
    ),
    source="Cormen et al.; Sedgewick and Flajolet",
)

_SIZES = [Exhaustive(n=Span(1, Scale(500, deep=5000))), Exhaustive(n=Among(10**4, 10**5))]

ASYMPTOTIC = Claim(
    "catalan.asymptotic",
    """The number of search trees on n keys is asymptotic to 4^n/(sqrt(pi) n^(3/2)). It is always
    below that, and by less than 9/(8n) of it.""",
    Fact(
        Eq(Limit(trees(n) / GROWTH, n, oo), 1),
        evidence=[Symbolic(Limits(), NUMBER_OF_TREES)],
        refutes=[
            Pitfall(
                "the constant is 1",
                Eq(Limit(trees(n) / (GROWTH * sqrt(pi)), n, oo), 1),
                why="4^n/n^(3/2) is the order of growth. The ratio to it tends to 1/sqrt(pi).",
            ),
            Misstated(
                "the central binomial's growth", Eq(Limit(trees(n) / (n * GROWTH), n, oo), 1)
            ),
        ],
    ),
    Fact(
        catalan < GROWTH,
        given=n >= 1,
        evidence=[Symbolic(Monotone(n, at=oo, over=catalan)), *_SIZES],
        refutes=[
            Pitfall(
                "the asymptotic formula is a lower bound",
                catalan >= GROWTH,
                why="It is too large for every n. A lower bound needs the factor 1 - 9/(8n).",
            )
        ],
    ),
    Fact(
        catalan > (1 - 9 / (8 * n)) * GROWTH,
        given=n >= 1,
        evidence=[Symbolic(Monotone(n, at=oo, over=catalan)), *_SIZES],
        refutes=[Misstated("1 in place of 9/8", catalan > (1 - 1 / n) * GROWTH)],
    ),
    source="Cormen et al.; Sedgewick and Flajolet",
)
