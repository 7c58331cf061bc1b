"""Shuffles: the right one, and two that look right."""

from sympy import Basic, Eq, Expr, Mod, Ne, Rational, Sum, Tuple, factorial, true

from reference.shuffle import fisher_yates
from theorems.claims.common import nth, one_to
from theorems.claims.random_bst import ORDERS, Order
from theorems.claims.symbols import i, j, k, n, sigma
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.evidence.proofs import Induction
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.mistakes.shuffle import ANY_INDEX, ONE_SHORT, naive_shuffle, sattolo


def _shuffling(whose: str, shuffle: Code) -> Experiment:
    return Experiment(
        f"{whose} on every outcome of its draws",
        lambda shuffle, n, rng: tuple(shuffle(one_to(n), rng)),
        uses=(shuffle,),
    )


def _orbit_of_one(order: Order) -> int:
    item, length = order[0], 1
    while item != 1:
        item, length = order[item - 1], length + 1
    return length


def _after_first_swap(order: Order) -> list[int]:
    """The later items, each named by its place among them once the first swap is made."""
    return [(order[0] if item == 1 else item) - 1 for item in order[1:]]


_SHUFFLE = _shuffling("the reference code", fisher_yates)
shuffled = _SHUFFLE.variable("shuffled", "1..n after a Fisher-Yates shuffle", tuple)
item = _SHUFFLE.variable("item", "the item it leaves at position i", nth)
cycled = _shuffling("Sattolo's shuffle", sattolo).variable(
    "cycled", "1..n after swapping each position with a strictly later one", tuple
)
naive = _shuffling("the naive shuffle", naive_shuffle).variable(
    "naive", "1..n after swapping each position with any position", tuple
)
orbit = Term("orbit", "the length of the cycle through 1", _orbit_of_one)
rest = Term("rest", "the order of 1..n-1 left to make after the first swap", _after_first_swap)

_CYCLIC = Eq(orbit(sigma), n)
_PLACES = (i >= 1) & (i <= n) & (j >= 1) & (j <= n)


def lands(size: Expr, position: Expr | int, which: Expr) -> Pr:
    return Pr(Eq(item(size, position), which))


def _by_first_swap(
    result: Term, choices: Expr, least: int, *further: Premise, given: Basic = true
) -> Symbolic:
    """Induction from `least` items, for a shuffle whose first draw has so many `choices`."""
    chance = Pr(Eq(result(n), sigma))
    return Symbolic(
        Induction(n),
        Premise(Eq(chance, 1), "nothing is drawn", given=Eq(n, least), n=least, sigma=ORDERS),
        Premise(
            Eq(chance, Pr(Eq(result(n - 1), rest(sigma))) / choices),
            "one outcome of the first draw puts the right item first; then the rest are shuffled",
            given=(n > least) & given,
            n=Span(1, 6),
            sigma=ORDERS,
        ),
        *further,
    )


UNIFORM_ITEM = Fact(
    Eq(lands(n, i, j), 1 / n),
    given=_PLACES,
    evidence=[
        Symbolic(
            Induction(n),
            Premise(Eq(lands(n, 1, j), 1 / n), "the first draw is uniform"),
            Premise(
                Eq(lands(n, i, j), Sum(lands(n - 1, i - 1, k), (k, 1, n - 1)) / n),
                "the first swap sends item 1 to any later place, and the rest are shuffled",
                given=_PLACES & (i >= 2) & Eq(j, 1),
            ),
            Premise(
                Eq(lands(n, i, j), (n - 1) / n * lands(n - 1, i - 1, j - 1)),
                "the first swap must miss item j, and the rest are shuffled",
                given=_PLACES & (i >= 2) & (j >= 2),
            ),
        ),
        Exhaustive(n=Span(1, 6), i=Span(1, n), j=Span(1, n)),
        Statistical(runs=10_000, n=52, i=Among(1, n), j=Among(1, n)),
    ],
    refutes=[ONE_SHORT, Misstated("n + 1 places", Eq(lands(n, i, j), 1 / (n + 1)))],
)

FISHER_YATES = Claim(
    "shuffle.fisher-yates",
    """Swapping each position with a uniform one at or after it makes every order sigma equally
    likely. With a strictly later one, only single cycles come out.""",
    Fact(
        Eq(Pr(Eq(shuffled(n), sigma)), 1 / factorial(n)),
        given=n >= 0,
        evidence=[
            _by_first_swap(shuffled, n, 0),
            Exhaustive(n=Span(0, Scale(8, deep=9)), sigma=ORDERS),
        ],
        refutes=[
            ONE_SHORT,
            ANY_INDEX,
            Misstated("n outcomes for every draw", Eq(Pr(Eq(shuffled(n), sigma)), 1 / n**n)),
        ],
    ),
    UNIFORM_ITEM,
    Fact(
        Eq(Pr(Eq(cycled(n), sigma)), 1 / factorial(n - 1)),
        given=(n >= 1) & _CYCLIC,
        evidence=[
            _by_first_swap(
                cycled,
                n - 1,
                1,
                Premise(
                    Eq(orbit(rest(sigma)), n - 1),
                    "the cycle has lost one item",
                    given=(n >= 2) & _CYCLIC,
                ),
                given=_CYCLIC,
            ),
            Exhaustive(n=Span(1, 6), sigma=ORDERS),
        ],
        refutes=[
            Misstated("uniform on all orders", Eq(Pr(Eq(cycled(n), sigma)), 1 / factorial(n)))
        ],
    ),
    source="Knuth; Durstenfeld",
    origin="extension",
)

NAIVE = Claim(
    "shuffle.naive",
    """Swapping each position with any position gives no order sigma its fair share once n >= 3:
    the n^n equally likely runs cannot be shared among n! orders.""",
    Fact(
        Ne(Pr(Eq(naive(n), sigma)), 1 / factorial(n)),
        given=n >= 3,
        evidence=[Exhaustive(n=Span(2, Scale(5, deep=7)), sigma=ORDERS)],
        refutes=[
            Pitfall(
                "a test on two items shows the bias",
                given=n >= 2,
                why="Two items are shuffled fairly, so a test needs at least three.",
            )
        ],
    ),
    Fact(
        Ne(Mod(n**n, factorial(n), evaluate=False), 0),
        given=n >= 3,
        evidence=[Exhaustive(n=Span(2, 300))],
        refutes=[Misstated("2! does not divide 2^2", given=n >= 2)],
    ),
    Fact(
        Eq(Pr(Eq(naive(3), Tuple(1, 2, 3), evaluate=False)), Rational(4, 27)),
        evidence=[Exhaustive()],
        refutes=[
            Misstated(
                "the unshuffled order is a likely one",
                Eq(Pr(Eq(naive(3), Tuple(1, 2, 3), evaluate=False)), Rational(5, 27)),
            )
        ],
    ),
    source="Knuth",
    origin="extension",
)
