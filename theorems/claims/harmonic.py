"""Harmonic numbers: H(n) = 1 + 1/2 + ... + 1/n, and H(0) = 0."""

from sympy import Eq, EulerGamma, Limit, Rational, Sum, log, oo

from theorems.claims.symbols import k, n, x
from theorems.claims.tangents import LOG_TANGENT
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import H, lg
from theorems.evidence.proofs import Algebra, Differences, Ladder, Limits, Monotone
from theorems.evidence.symbolic import Lemma, Symbolic

SMALL = Exhaustive(n=Span(0, Scale(100, deep=2000)))

# A step of each gap is a difference of logarithms and fractions, which vanishes as n grows.
STEP = Ladder(n, at=oo)

ABOVE_LOGARITHM = Fact(
    H(n) > log(n + 1),
    given=n >= 1,
    evidence=[Symbolic(Monotone(n, at=1, then=STEP)), SMALL],
    refutes=[Misstated("also at n = 0", given=n >= 0)],
)

BELOW_LOGARITHM = Fact(
    H(n) <= 1 + log(n),
    given=n >= 1,
    evidence=[Symbolic(Monotone(n, at=1, then=STEP)), SMALL],
    refutes=[
        Misstated("gamma in place of 1", H(n) <= EulerGamma + log(n)),
        Pitfall(
            "H(n) is below log2 n",
            H(n) < lg(n),
            why="That is true only from n = 5 on.",
        ),
    ],
)

ESTIMATE = log(n) + EulerGamma + 1 / (2 * n)

BELOW_ESTIMATE = Fact(
    H(n) < ESTIMATE,
    given=n >= 1,
    evidence=[Symbolic(Monotone(n, at=oo, then=STEP)), SMALL],
    refutes=[
        Misstated("1/(2n + 1) in place of 1/(2n)", H(n) < log(n) + EulerGamma + 1 / (2 * n + 1)),
    ],
)

NEAR_ESTIMATE = Fact(
    H(n) > ESTIMATE - 1 / (12 * n**2),
    given=n >= 1,
    evidence=[Symbolic(Monotone(n, at=oo, then=STEP)), SMALL],
    refutes=[Misstated("13 in place of 12", H(n) > ESTIMATE - 1 / (13 * n**2))],
)

_ERROR = H(n) - log(x) - EulerGamma

NEAR_LOGARITHM = Fact(
    (_ERROR <= 2 / x) & (_ERROR >= -2 / x),
    given=(n >= 1) & (x > 0) & (x >= n - 1) & (x <= n + 1),
    evidence=[
        Symbolic(
            Algebra(),
            BELOW_ESTIMATE,
            NEAR_ESTIMATE,
            Lemma(LOG_TANGENT, x=n / x),
            Lemma(LOG_TANGENT, x=x / n),
        ),
        Exhaustive(n=Span(1, 50), x=Among(n - 1, n - Rational(9, 10), n, n + 1)),
    ],
    refutes=[Misstated("1 in place of 2", _ERROR <= 1 / x)],
)

ASYMPTOTIC = Claim(
    "harmonic.asymptotic",
    """H(n) grows like ln n. It lies between ln(n + 1) and 1 + ln n, and falls short of
    ln n + gamma + 1/(2n) by less than 1/(12 n^2).""",
    Fact(
        Eq(Limit(H(n) / log(n), n, oo), 1),
        evidence=[Symbolic(Limits())],
        refutes=[Misstated("logarithm to base 2", Eq(Limit(H(n) / lg(n), n, oo), 1))],
    ),
    ABOVE_LOGARITHM,
    BELOW_LOGARITHM,
    BELOW_ESTIMATE,
    NEAR_ESTIMATE,
    NEAR_LOGARITHM,
    source="Knuth",
)

SUM = Claim(
    "harmonic.sum",
    "The harmonic numbers up to H(n) add up to (n + 1) H(n) - n.",
    Fact(
        Eq(Sum(H(k), (k, 0, n)), (n + 1) * H(n) - n),
        given=n >= 0,
        evidence=[Symbolic(Differences(n, at=0)), SMALL],
        refutes=[
            Misstated("the sum up to n - 1", Eq(Sum(H(k), (k, 0, n)), n * H(n) - n)),
            Misstated("off by one", Eq(Sum(H(k), (k, 0, n)), (n + 1) * (H(n) - 1))),
        ],
    ),
    source="Knuth",
)
