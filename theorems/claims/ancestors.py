"""Which keys of a random BST lie above which, and so how deep a key lies."""

from sympy import Abs, Eq, Ne, Sum

from reference.bst import Tree, search_path
from theorems.claims.depths import LEAF_MEAN
from theorems.claims.permutations import UNIFORM_ROOT
from theorems.claims.random_bst import (
    ENUMERATED,
    MODEL,
    MODEL_KEYS,
    MODEL_SEARCHES,
    RANDOM_BST,
    REAL_KEYS,
    REAL_TREES,
    SWEEP,
    SWEPT,
    K,
    root,
)
from theorems.claims.symbols import i, j, k, n
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, H, Pr
from theorems.evidence.proofs import Algebra
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic


def _is_ancestor(tree: Tree[int], upper: int, lower: int) -> int:
    return sum(node.key == upper for node in search_path(tree, lower)[:-1])


ancestor = RANDOM_BST.variable("ancestor", "1 if key i lies above key j, else 0", _is_ancestor)

_ABOVE = Pr(Eq(ancestor(n, i, j), 1))

CHANCE_OF_ANCESTOR = Fact(
    Eq(_ABOVE, 1 / (Abs(i - j) + 1)),
    given=(i >= 1) & (i <= n) & (j >= 1) & (j <= n) & Ne(i, j),
    evidence=[
        Symbolic(
            Algebra(),
            Premise(
                Eq(_ABOVE, Pr(Eq(root(Abs(i - j) + 1), 1))),
                "of the keys from i to j, which come in uniform order, i must be first",
            ),
            UNIFORM_ROOT,
        ),
        Exhaustive(n=Span(2, ENUMERATED), i=Span(1, n), j=Span(1, n)),
        Statistical(runs=REAL_TREES, n=REAL_KEYS, i=n / 2, j=Among(i - 1, i + 3)),
    ],
    refutes=[Misstated("forgets the plus one", Eq(_ABOVE, 1 / Abs(i - j)))],
)

ANCESTOR = Claim(
    "bst.ancestor",
    """Key i lies above key j with probability 1/(|i - j| + 1): it must come first among the keys
    from i to j.""",
    CHANCE_OF_ANCESTOR,
    source="Seidel and Aragon",
    origin="extension",
)

_KEY_MEAN = H(k) + H(n - k + 1) - 2

# On each side of key k the ancestors are independent. But a key that comes late has many on both
# sides, so the variance of its depth can exceed the mean.
_EACH_SIDE = H(k) - H(k, 2) + H(n - k + 1) - H(n - k + 1, 2)
_COVARIANCE = 1 + (1 + (n + 1) * (H(n) - H(k) - H(n - k + 1))) / (k * (n - k + 1))
_KEY_VARIANCE = _EACH_SIDE + 2 * _COVARIANCE

_ABOVE_KEY = Pr(Eq(ancestor(n, i, k), 1))

NODE_DEPTH = Claim(
    "bst.node-depth",
    "Key k has expected depth H_k + H_(n-k+1) - 2: the sum of its ancestors' probabilities.",
    Fact(
        Eq(E(K(n, k)), _KEY_MEAN),
        given=(k >= 1) & (k <= n),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(E(K(n, k)), Sum(_ABOVE_KEY, (i, 1, k - 1)) + Sum(_ABOVE_KEY, (i, k + 1, n))),
                    "the depth of a key counts its ancestors",
                ),
                CHANCE_OF_ANCESTOR,
            ),
            Exhaustive(n=Span(1, ENUMERATED), k=Span(1, n)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT), k=Span(1, n)),
            Statistical(runs=REAL_TREES, variance=_KEY_VARIANCE, n=REAL_KEYS, k=Among(1, n / 2)),
            Statistical(
                by=MODEL, runs=MODEL_SEARCHES, variance=_KEY_VARIANCE, n=MODEL_KEYS, k=n / 2
            ),
        ],
        refutes=[
            Pitfall(
                "the root has depth 1",
                Eq(E(K(n, k)), _KEY_MEAN + 1),
                why="That counts the comparisons of a successful search, one more than the depth.",
            ),
            Misstated("as deep as leaf k", Eq(E(K(n, k)), LEAF_MEAN)),
        ],
    ),
    source="Seidel and Aragon",
    origin="extension",
)
