"""The height of a random BST: its exact law, and why it is logarithmic with high probability."""

from sympy import Eq, Expr, Rational, Sum, binomial, floor, log

from reference.shapes import leaf_depths
from theorems.claims.common import one_to
from theorems.claims.permutations import UNIFORM_ROOT
from theorems.claims.random_bst import (
    EMPTY,
    ENUMERATED,
    EPL,
    MODEL,
    MODEL_KEYS,
    MODEL_SEARCHES,
    MODEL_TREES,
    RANDOM_BST,
    REAL_KEYS,
    REAL_TREES,
    RECURRENCE,
    SWEEP,
    SWEPT,
    SWEPT_FURTHEST,
    D,
    h,
    root,
)
from theorems.claims.symbols import c, i, j, k, n, t
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.lab import Method
from theorems.evidence.language import E, Pr, Term, lg
from theorems.evidence.proofs import Algebra, Chain, Induction, Logarithms, Pointwise
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.explore import Law
from theorems.truth.random_bst import height_at_most

F = Term("F", "the solution of that recurrence, computed without any tree", height_at_most)
W = RANDOM_BST.variable(
    "W", "the sum of 2^depth over the leaves", lambda tree: sum(2**d for d in leaf_depths(tree))
)
ROOT_LAW = Method("the uniform law of the root", lambda: {root: lambda n: Law.uniform(one_to(n))})


def _both_subtrees(limit: Expr) -> Expr:
    mean: Expr = Sum(Pr(h(i) <= limit) * Pr(h(n - 1 - i) <= limit), (i, 0, n - 1)) / n
    return mean


HEIGHT_LAW = Claim(
    "bst.height-law",
    """A random BST has height at most t when both subtrees of its uniform root have height at most
    t - 1. With height 0 for the empty tree, that recurrence gives the whole law.""",
    Fact(
        Eq(Pr(h(n) <= t), _both_subtrees(t - 1)),
        given=n >= 1,
        evidence=[
            Exhaustive(n=Span(1, ENUMERATED), t=Span(0, n + 1)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT), t=Span(0, n)),
        ],
        refutes=[Misstated("the root adds nothing", Eq(Pr(h(n) <= t), _both_subtrees(t)))],
    ),
    Fact(
        Eq(Pr(h(n) <= t), F(n, t)),
        given=(n >= 0) & (t >= 0),
        evidence=[
            Exhaustive(n=Span(0, ENUMERATED), t=Span(0, n + 1)),
            Exhaustive(by=SWEEP, n=Span(9, SWEPT_FURTHEST), t=Span(0, n)),
            Statistical(runs=REAL_TREES.plain, n=REAL_KEYS.plain, t=Span(19, 22)),
        ],
        refutes=[
            Pitfall(
                "height to the deepest key",
                Eq(Pr(h(n) <= t), F(n, t + 1)),
                why="Cormen et al. measure to the deepest key, which is one less than to a leaf.",
            ),
            Misstated("two levels more", Eq(Pr(h(n) <= t), F(n, t - 2))),
        ],
    ),
    source="Sedgewick and Flajolet",
    origin="extension",
)

_POWERS = Among(Rational(1, 2), 1, 2, 5, 10)


def _by_markov(depth: Expr, threshold: Expr, *about_the_mean: Premise | Fact) -> Symbolic:
    """A tail of `depth`, by Markov's inequality on 2^depth."""
    markov = E(2**depth) / 2**threshold
    return Symbolic(Chain(Pointwise(then=Logarithms()), markov, Algebra()), *about_the_mean)


LEFTMOST_POWER = Fact(
    Eq(E(2 ** D(n, 0)), n + 1),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(E(2 ** D(0, 0)), 1), EMPTY),
            Premise(
                Eq(E(2 ** D(n, 0)), (1 + 1 / n) * E(2 ** D(n - 1, 0))),
                "the last key doubles it if it is the least, a chance of 1/n",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
        Exhaustive(by=SWEEP, n=Span(9, SWEPT)),
    ],
    refutes=[Misstated("2^depth averages n", Eq(E(2 ** D(n, 0)), n))],
)

LEFTMOST_WHP = Claim(
    "bst.leftmost-whp",
    """The leftmost leaf has depth O(log n) with high probability, by Markov's inequality on
    2^depth. There is no such bound from below.""",
    Fact(
        Pr(D(n, 0) >= t) <= (n + 1) / 2**t,
        given=(n >= 0) & (t >= 0),
        evidence=[
            _by_markov(D(n, 0), t, LEFTMOST_POWER),
            Exhaustive(n=Span(0, ENUMERATED), t=Span(0, n + 1)),
            Exhaustive(by=RECURRENCE, n=Among(100, 500), t=Span(0, 40)),
            Statistical(runs=REAL_TREES, n=REAL_KEYS, t=floor(lg(n)) + 2),
            Statistical(by=MODEL, runs=MODEL_SEARCHES, n=MODEL_KEYS, t=floor(lg(n)) + 2),
        ],
        refutes=[Misstated("a tail that ignores n", Pr(D(n, 0) >= t) <= 1 / 2**t)],
    ),
    LEFTMOST_POWER,
    Fact(
        Pr(D(n, 0) >= (c + 1) * lg(n)) <= 2 / n**c,
        given=(n >= 1) & (c > 0),
        evidence=[
            _by_markov(D(n, 0), (c + 1) * lg(n), LEFTMOST_POWER),
            Exhaustive(n=Span(1, ENUMERATED), c=_POWERS),
            Exhaustive(by=RECURRENCE, n=Among(100, 500), c=_POWERS),
        ],
        refutes=[
            Pitfall(
                "one multiple of log n for every c",
                Pr(D(n, 0) >= 2 * lg(n)) <= 2 / n**c,
                why="A fixed multiple fails as often as a fixed power of n. It must grow with c.",
            )
        ],
    ),
    Fact(
        Eq(Pr(Eq(D(n, 0), 1)), 1 / n),
        given=n >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(Pr(Eq(D(n, 0), 1)), Pr(Eq(root(n), 1))), "the least key is the root"),
                UNIFORM_ROOT,
            ),
            Exhaustive(n=Span(1, ENUMERATED)),
            Exhaustive(by=RECURRENCE, n=Among(100, 500)),
        ],
        refutes=[
            Pitfall(
                "the depth is rarely far below log n",
                Pr(Eq(D(n, 0), 1)) <= 1 / n**2,
                why="The smallest key is the root once in n times, far too often for that.",
            ),
            Misstated("one of n + 1", Eq(Pr(Eq(D(n, 0), 1)), 1 / (n + 1))),
        ],
    ),
    source="Cormen et al.",
    origin="reconstructed",
)


def _splits_within(share: Rational) -> Pr:
    return Pr((root(n) - 1 <= share * n) & (n - root(n) <= share * n))


def _few_good_roots(shrinking: Rational) -> Sum:
    """At most log n of t roots are good, to the base by which a good root shrinks the tree."""
    good = Rational(9, 10)
    chance = binomial(t, j) * good**j * (1 - good) ** (t - j)
    return Sum(chance, (j, 0, floor(log(n) / log(1 / shrinking))))


_MOST_ON_A_SIDE = floor(19 * n / 20)

GOOD_ROOT = Claim(
    "bst.good-root",
    """More than nine roots in ten are good: they leave at most 19/20 of the keys on either side.
    A path can pass only so many good roots, so long paths are as rare as a binomial tail.""",
    Fact(
        _splits_within(Rational(19, 20)) > Rational(9, 10),
        given=n >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(
                        _splits_within(Rational(19, 20)),
                        Sum(Pr(Eq(root(n), k)), (k, n - _MOST_ON_A_SIDE, _MOST_ON_A_SIDE + 1)),
                    ),
                    "these are the good roots",
                    by=ROOT_LAW,
                    n=Span(1, 60),
                ),
                UNIFORM_ROOT,
            ),
            Exhaustive(n=Span(1, ENUMERATED)),
            Exhaustive(by=ROOT_LAW, n=Span(9, 120)),
            Statistical(runs=REAL_TREES, n=REAL_KEYS),
        ],
        refutes=[
            Pitfall(
                "nine roots in ten split within 90% and 10%",
                _splits_within(Rational(9, 10)) > Rational(9, 10),
                why="Either end of the range can spoil the split, so that is eight in ten.",
            ),
            Misstated(
                "most roots halve the tree", _splits_within(Rational(1, 2)) > Rational(9, 10)
            ),
        ],
    ),
    Fact(
        Pr(D(n, k) > t) <= _few_good_roots(Rational(19, 20)),
        given=(n >= 1) & (k >= 0) & (k <= n) & (t >= 0),
        # The bound says nothing below 89 keys, so it is compared with the exact law beyond that.
        evidence=[
            Exhaustive(
                by=RECURRENCE,
                n=Among(100, 150),
                k=Among(0, n / 2),
                t=Among(20, 90, 95, 99, 120, 149),
            )
        ],
        refutes=[
            Misstated("a good root halves", Pr(D(n, k) > t) <= _few_good_roots(Rational(1, 2)))
        ],
    ),
    source="Cormen et al.",
    origin="reconstructed",
)

_ALL_POWERS = Fact(
    Eq(E(W(n)), binomial(n + 3, 3)),
    given=n >= 0,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(E(W(0)), 1), EMPTY),
            Premise(
                Eq(E(W(n)), (1 + 3 / n) * E(W(n - 1))),
                "the last key multiplies the term of a uniform one of n leaves by 4",
                given=n >= 1,
            ),
        ),
        Exhaustive(n=Span(0, ENUMERATED)),
    ],
    refutes=[Misstated("every leaf is like the leftmost", Eq(E(W(n)), (n + 1) ** 2))],
)

_DEEPEST_TERM = Premise(E(2 ** h(n)) <= E(W(n)), "the deepest leaf gives one term of the sum")

_LOGARITHMIC_HEIGHT = Fact(
    Pr(h(n) >= (c + 3) * lg(n)) <= 4 / n**c,
    given=(n >= 1) & (c > 0),
    evidence=[
        _by_markov(h(n), (c + 3) * lg(n), _DEEPEST_TERM, _ALL_POWERS),
        Exhaustive(n=Span(1, ENUMERATED), c=_POWERS),
        Exhaustive(by=RECURRENCE, n=Among(30, 100), c=_POWERS),
    ],
    refutes=[Misstated("2 lg n for every c", Pr(h(n) >= 2 * lg(n)) <= 4 / n**c)],
)

HEIGHT_WHP = Claim(
    "bst.height-whp",
    """The height, and so every search, is O(log n) with high probability, and the path length is
    O(n log n): Markov's inequality on the sum of 2^depth over the leaves.""",
    Fact(
        Pr(h(n) >= t) <= binomial(n + 3, 3) / 2**t,
        given=(n >= 0) & (t >= 0),
        evidence=[
            _by_markov(h(n), t, _DEEPEST_TERM, _ALL_POWERS),
            Exhaustive(n=Span(0, ENUMERATED), t=Span(0, n + 1)),
            Exhaustive(by=RECURRENCE, n=Among(30, 100), t=Span(0, n)),
            Statistical(runs=REAL_TREES, n=REAL_KEYS, t=Among(floor(lg(n)) + 5, floor(3 * lg(n)))),
            Statistical(
                by=MODEL,
                runs=MODEL_TREES,
                n=MODEL_KEYS,
                t=Among(floor(lg(n)) + 5, floor(3 * lg(n))),
            ),
        ],
        refutes=[Misstated("the bound for one leaf", Pr(h(n) >= t) <= (n + 1) / 2**t)],
    ),
    _ALL_POWERS,
    _LOGARITHMIC_HEIGHT,
    Fact(
        Pr(EPL(n) >= (c + 3) * (n + 1) * lg(n)) <= 4 / n**c,
        given=(n >= 1) & (c > 0),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Pr(EPL(n) >= (c + 3) * (n + 1) * lg(n)) <= Pr(h(n) >= (c + 3) * lg(n)),
                    "the deepest of n + 1 leaves is at least as deep as their mean",
                ),
                _LOGARITHMIC_HEIGHT,
            ),
            Exhaustive(n=Span(1, ENUMERATED), c=_POWERS),
            Exhaustive(by=RECURRENCE, n=30, c=_POWERS),
        ],
        refutes=[
            Pitfall(
                "the path length is O(log n)",
                Pr(EPL(n) >= (c + 3) * lg(n)) <= 4 / n**c,
                why="It adds up n + 1 depths. It is their mean that is O(log n).",
            )
        ],
    ),
    source="Cormen et al.",
    origin="reconstructed",
)
