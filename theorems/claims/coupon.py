"""The coupon collector: how many draws it takes to see every kind."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, pairwise

from sympy import Eq, Product, Rational, Sum, Tuple, binomial, ceiling, exp, log

from reference.protocols import Source
from reference.waiting import wait_for_all
from theorems.claims.common import nth
from theorems.claims.finite_spaces import ps
from theorems.claims.geometric import EXPECTED, SPREAD
from theorems.claims.harmonic import ABOVE_LOGARITHM, BELOW_LOGARITHM
from theorems.claims.symbols import a, c, i, j, k, n, t, tau
from theorems.claims.tangents import LOG_TANGENT
from theorems.claims.waiting import COUPONS, UNEQUAL_COUPONS, T, U, W, X, tied
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, E, Experiment, H, Pr, Term, Var
from theorems.evidence.proofs import Algebra, Chain, Induction, Logarithms
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.explore.rationed import rationed
from theorems.mistakes.waiting import LAST_DRAW_UNCOUNTED, ONE_DRAW_TOO_MANY


def _phases(wait: Code, n: int, draws: int, rng: Source) -> tuple[int, ...]:
    def collect(rng: Source) -> tuple[int, ...]:
        drawn: list[int] = []

        def draw() -> int:
            drawn.append(int(rng.randrange(n)))
            return drawn[-1]

        total = wait(range(n), draw)
        return _lengths([*sorted(drawn.index(kind) + 1 for kind in range(n))[:-1], total])

    return rationed(collect, draws, (), rng)


def _lengths(ends: Sequence[int]) -> tuple[int, ...]:
    return tuple(end - start for start, end in pairwise([0, *ends]))


def _splits(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    return (_lengths([*ends, total]) for ends in combinations(range(1, total), parts - 1))


def _chance_lists(n: int) -> Iterator[tuple[Fraction, ...]]:
    lists = combinations_with_replacement([Fraction(1, x) for x in (2, 3, 6, 10)], n)
    return (chances for chances in lists if sum(chances) <= 1)


phases = Experiment(
    "the code's loop on every outcome of t steps", _phases, uses=(wait_for_all,), arity=2
).variable("phases", "the draws that each new kind took; nothing if t draws are too few", tuple)
entry = Term("entry", "entry i of a list", nth)
size = Term("size", "the size of set j, which holds kind i if bit i of j is set", int.bit_count)
share = Term(
    "share",
    "the total chance of the kinds in set j",
    lambda chances, j: sum(chance for bit, chance in enumerate(chances) if j >> bit & 1),
)
absent = Experiment(
    "every sequence of t draws",
    lambda n, t, rng: min([n, *(rng.randrange(n) for _ in range(t))]),
    arity=2,
).variable("absent", "how many of the kinds 1, 2, ... in a row are missing after t draws", int)

KINDS = Span(1, Scale(6, deep=8))
_RUNS, _MANY = Scale(2_000, deep=50_000), 30
_SOME_MISSING = (n >= 1) & (k >= 0) & (k <= n)
_PHASE = "the wait for the next new kind is geometric, and independent of what follows"
_WHOLE = "at the start all n kinds are missing"
VARIANCE_OF_DRAWS = n**2 * H(n, 2) - n * H(n)

_PHASE_LAW = Pr(Eq(phases(n, t), tau))

PHASES = Claim(
    "coupon.phases",
    """The waits for each new kind are independent and geometric, the i-th with chance
    (n - i + 1)/n. Here tau lists their lengths, and t is their sum.""",
    Fact(
        Eq(_PHASE_LAW, Product(Pr(Eq(X((n - i + 1) / n), entry(tau, i))), (i, 1, n))),
        evidence=[
            Exhaustive(
                n=Span(1, 4),
                t=Span(n, Scale(6, deep=8)),
                tau=Family("the ways to split t into n positive parts", _splits, (t, n)),
            )
        ],
        refutes=[
            Misstated(
                "every phase has chance 1/n",
                Eq(_PHASE_LAW, Product(Pr(Eq(X(1 / n), entry(tau, i))), (i, 1, n))),
            )
        ],
    ),
    Fact(
        Eq(Pr(Eq(W(n, k), t)), Sum(Pr(Eq(X(k / n), j)) * Pr(Eq(W(n, k - 1), t - j)), (j, 1, t))),
        given=_SOME_MISSING & (k >= 1) & (t >= 0),
        evidence=[Exhaustive(n=KINDS, k=Span(1, n), t=Span(0, 8))],
        refutes=[Misstated("one phase is all", Eq(Pr(Eq(W(n, k), t)), Pr(Eq(X(k / n), t))))],
    ),
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)


def _by_phases(summary: type[E | Var], of_one_phase: Fact) -> Symbolic:
    """Means add up over the phases, and so do variances."""
    return Symbolic(
        Induction(k),
        Premise(Eq(summary(W(n, 0)), 0), "nothing is missing", given=n >= 1),
        Premise(
            Eq(summary(W(n, k)), summary(X(k / n)) + summary(W(n, k - 1))),
            _PHASE,
            given=_SOME_MISSING & (k >= 1),
        ),
        of_one_phase,
    )


_MEAN_OF_REST = Fact(
    Eq(E(W(n, k)), n * H(k)),
    given=_SOME_MISSING,
    evidence=[_by_phases(E, EXPECTED), Exhaustive(n=KINDS, k=Span(0, n))],
    refutes=[Misstated("only the missing kinds are drawn", Eq(E(W(n, k)), k * H(k)))],
)

EXPECTED_DRAWS = Fact(
    Eq(E(T(n)), n * H(n)),
    given=n >= 1,
    evidence=[
        Symbolic(Algebra(), Premise(Eq(E(T(n)), E(W(n, n))), _WHOLE), _MEAN_OF_REST),
        Exhaustive(n=KINDS),
        Statistical(runs=_RUNS, variance=VARIANCE_OF_DRAWS, n=_MANY),
    ],
    refutes=[Misstated("the last phase is left out", Eq(E(T(n)), n * H(n) - n))],
)

MEAN = Claim(
    "coupon.mean",
    "Collecting n kinds takes n H(n) draws on average, which exceeds n ln n by at most n.",
    EXPECTED_DRAWS,
    _MEAN_OF_REST,
    Fact(
        (E(T(n)) > n * log(n + 1)) & (E(T(n)) <= n * log(n) + n),
        given=n >= 1,
        evidence=[
            Symbolic(Algebra(), EXPECTED_DRAWS, ABOVE_LOGARITHM, BELOW_LOGARITHM),
            Exhaustive(n=KINDS),
        ],
        refutes=[Misstated("half of n is enough", E(T(n)) <= n * log(n) + n / 2)],
    ),
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)

_VARIANCE_OF_REST = Fact(
    Eq(Var(W(n, k)), n**2 * H(k, 2) - n * H(k)),
    given=_SOME_MISSING,
    evidence=[_by_phases(Var, SPREAD), Exhaustive(n=KINDS, k=Span(0, n))],
    refutes=[Misstated("exponential phases", Eq(Var(W(n, k)), n**2 * H(k, 2)))],
)

VARIANCE = Claim(
    "coupon.variance",
    "The phases are independent, so their variances add up. The standard deviation is of order n.",
    Fact(
        Eq(Var(T(n)), VARIANCE_OF_DRAWS),
        given=n >= 1,
        evidence=[
            Symbolic(Algebra(), Premise(Eq(Var(T(n)), Var(W(n, n))), _WHOLE), _VARIANCE_OF_REST),
            Exhaustive(n=KINDS),
        ],
        refutes=[Misstated("the leading term alone", Eq(Var(T(n)), n**2 * H(n, 2)))],
    ),
    _VARIANCE_OF_REST,
    source="Mitzenmacher and Upfal",
    origin="extension",
)

_ABSENT = Pr(absent(n, t) >= j)

_ALL_ABSENT = Fact(
    Eq(_ABSENT, (1 - j / n) ** t),
    given=(n >= 1) & (t >= 0) & (j >= 0) & (j <= n),
    evidence=[
        Symbolic(
            Induction(t),
            Premise(Eq(Pr(absent(n, 0) >= j), 1), "nothing is drawn", given=(n >= 1) & (j <= n)),
            Premise(
                Eq(_ABSENT, (1 - j / n) * Pr(absent(n, t - 1) >= j)),
                "the last draw must miss the j kinds too",
                given=(n >= 1) & (t >= 1) & (j >= 0) & (j <= n),
            ),
        ),
        Exhaustive(n=Span(1, 4), t=Span(0, 5), j=Span(0, n)),
    ],
    refutes=[Misstated("kinds are missed independently", Eq(_ABSENT, (1 - 1 / n) ** (j * t)))],
)

LAW = Claim(
    "coupon.law",
    "The chance of a full set after t draws, by inclusion and exclusion over the missing kinds.",
    Fact(
        Eq(Pr(T(n) <= t), Sum((-1) ** j * binomial(n, j) * (1 - j / n) ** t, (j, 0, n))),
        given=(n >= 1) & (t >= 0),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(Pr(T(n) <= t), Sum((-1) ** j * binomial(n, j) * _ABSENT, (j, 0, n))),
                    "inclusion and exclusion, where any j kinds are as likely to be missing",
                    n=Span(1, 4),
                    t=Span(0, 5),
                ),
                _ALL_ABSENT,
            ),
            Exhaustive(n=KINDS, t=Span(0, 20)),
            Statistical(runs=_RUNS, n=_MANY, t=Among(80, 110, 160)),
        ],
        refutes=[
            Misstated("kinds appear independently", Eq(Pr(T(n) <= t), (1 - (1 - 1 / n) ** t) ** n)),
            Misstated("n draws are enough", Eq(Pr(T(n) <= t), 1)),
        ],
    ),
    _ALL_ABSENT,
    tied(COUPONS, T(n), ONE_DRAW_TOO_MANY, LAST_DRAW_UNCOUNTED, n=Span(1, 4), t=Among(2, 7)),
    source="Mitzenmacher and Upfal",
    origin="extension",
)

_SLACK = Among(Rational(1, 10), Rational(1, 2), 1, 3)
_ENOUGH = n * log(n) + c * n
_UNION = Premise(
    Pr(T(n) > t) <= n * Pr(absent(n, t) >= 1),
    "the union bound over the n kinds",
    given=(n >= 1) & (t >= 0),
    n=Span(1, 4),
    t=Span(0, 5),
)

TAIL = Claim(
    "coupon.tail",
    """After t draws, where t is n ln n + c n rounded up or any more, some kind is still missing
    with probability at most e^-c. If there is only one kind, one draw is enough.""",
    Fact(
        Pr(T(n) > t) <= exp(-c),
        given=(n >= 2) & (t >= 1) & (t >= _ENOUGH),
        evidence=[
            Symbolic(
                Chain(
                    Algebra(),
                    n * (1 - 1 / n) ** t,
                    Logarithms(),
                    n * exp(-t / n),
                    Logarithms(),
                ),
                _UNION,
                _ALL_ABSENT,
                Lemma(LOG_TANGENT, x=1 - 1 / n),
            ),
            Exhaustive(n=KINDS, c=_SLACK, t=Span(1, 30)),
            Statistical(runs=_RUNS, n=_MANY, c=Among(1, 3), t=ceiling(_ENOUGH)),
        ],
        refutes=[
            Pitfall(
                "no rounding up is needed",
                Pr(T(n) > _ENOUGH) <= exp(-c),
                why="Only whole draws are made, so without the ceiling there may be too few.",
            ),
            Misstated("twice the exponent", Pr(T(n) > t) <= exp(-2 * c)),
        ],
    ),
    Fact(
        Pr(T(1) > t) <= 0,
        given=t >= 1,
        evidence=[Symbolic(Algebra(), Lemma(_UNION, n=1), _ALL_ABSENT), Exhaustive(t=Span(0, 3))],
        refutes=[Misstated("one kind needs no draw", given=t >= 0)],
    ),
    source="Mitzenmacher and Upfal",
    origin="extension",
)

_LISTS = Family("the lists of n chances from {1/2, 1/3, 1/6, 1/10}", _chance_lists, (n,))
_DIE = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))
_PAIR, _SHARES = U(Tuple(a, c)), Among(Rational(1, 2), Rational(1, 3), Rational(1, 10))

UNEQUAL = Claim(
    "coupon.unequal",
    """With positive chances ps for the n kinds, of sum at most 1, the mean wait is an alternating
    sum, over the nonempty sets of kinds, of the mean wait for any one kind of the set.""",
    Fact(
        Eq(E(U(ps)), Sum((-1) ** (size(j) + 1) / share(ps, j), (j, 1, 2**n - 1))),
        evidence=[
            Exhaustive(n=Span(1, Scale(4, deep=6)), ps=_LISTS),
            Statistical(runs=_RUNS, variance=Rational(2403, 100), n=3, ps=_DIE),
        ],
        refutes=[
            Pitfall(
                "the chances do not matter",
                Eq(E(U(ps)), n * H(n)),
                why="n H(n) needs n equal chances that add up to 1.",
            )
        ],
    ),
    Fact(
        Eq(E(_PAIR), 1 / a + 1 / c - 1 / (a + c)),
        given=(a > 0) & (c > 0) & (a + c <= 1),
        evidence=[
            Symbolic(
                Algebra(),
                Premise(
                    Eq(E(_PAIR), E(X(a + c)) + (a * E(X(c)) + c * E(X(a))) / (a + c)),
                    "wait for either kind, and then for the other",
                ),
                EXPECTED,
            ),
            Exhaustive(a=_SHARES, c=_SHARES),
        ],
        refutes=[Misstated("the two waits add up", Eq(E(_PAIR), 1 / a + 1 / c))],
    ),
    tied(UNEQUAL_COUPONS, U(ps), n=Span(1, 3), ps=_LISTS, t=4),
    source="Flajolet, Gardy and Thimonier",
    origin="extension",
)
