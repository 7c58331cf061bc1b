"""Sampling from a stream: packets at a fixed rate, router names along a path, and a reservoir."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from sympy import Eq, Rational, Sum, binomial

from reference.packets import (
    fixed_mark,
    sample_packets,
    trace_by_fixed_marks,
    trace_by_uniform_marks,
    uniform_mark,
)
from reference.reservoir import reservoir_sample
from theorems.claims.common import EVERY_DRAW, one_to
from theorems.claims.coupon import EXPECTED_DRAWS, KINDS, VARIANCE_OF_DRAWS
from theorems.claims.geometric import POSSIBLE, q
from theorems.claims.symbols import S, i, j, k, n, p
from theorems.claims.waiting import CHANCES, T, U, Wait, X, tied
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Family, Scale, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import E, Experiment, H, Pr, Term
from theorems.evidence.proofs import Algebra, Induction
from theorems.evidence.statistical import Statistical
from theorems.evidence.symbolic import Premise, Symbolic
from theorems.explore import exact_law
from theorems.mistakes.waiting import FAIR_COIN_MARK, OFFERED_TWICE, ONE_TOO_FEW, ONE_TOO_MANY


def _gap(sampled: Sequence[int], start: int) -> int:
    return next((packet - start for packet in sampled if packet > start), 0)


def _exchanged(sample: Sequence[int], j: int) -> list[int]:
    outside = [item for item in one_to(sample[-1]) if item not in sample]
    return sorted([*sample[:-1], outside[j - 1]])


def _survival(n: int, p: Fraction) -> list[Fraction]:
    law = exact_law(partial(fixed_mark, n, p))
    return [law[router] for router in one_to(n)]


gap = Experiment(
    EVERY_DRAW,
    lambda sample, n, p, rng: tuple(sample(one_to(n), p, rng)),
    uses=(sample_packets,),
    arity=2,
).variable("gap", "the distance from packet j to the next of n that is sampled; 0 if none is", _gap)
mark = Experiment(EVERY_DRAW, lambda mark, n, rng: mark(n, rng), uses=(uniform_mark,)).variable(
    "mark", "the name that arrives if router i of n marks with probability 1/i", int
)
distance = Experiment(
    EVERY_DRAW,
    lambda mark, n, p, rng: n + 1 - (mark(n, p, rng) or n + 1),
    uses=(fixed_mark,),
    arity=2,
).variable(
    "distance", "the place from the destination of the router whose name arrives; 0 if none", int
)
blank = Experiment(
    EVERY_DRAW, lambda mark, n, p, rng: mark(n, p, rng) is None, uses=(fixed_mark,), arity=2
).variable("blank", "1 if a packet arrives with no name", int)
_RESERVOIR = Experiment(
    EVERY_DRAW,
    lambda sample, n, k, rng: tuple(sorted(sample(one_to(n), k, rng))),
    uses=(reservoir_sample,),
    arity=2,
)
sample = _RESERVOIR.variable("sample", "the k items of 1..n that the reservoir keeps", tuple)
kept = _RESERVOIR.variable("kept", "how often it holds item i", lambda items, i: items.count(i))
last = Term("last", "the greatest item of a set; 0 if it is empty", lambda x: max(x, default=0))
exchanged = Term("exchanged", "a set with its last item replaced by the j-th it lacks", _exchanged)
survival = Term("survival", "the list of the chances that each router's name arrives", _survival)

_BY_UNIFORM_MARKS = Wait(
    "packets",
    "the packets until all n names have arrived, if router i marks with probability 1/i",
    trace_by_uniform_marks,
    uniform_mark,
    wanted=one_to,
    draws=lambda n: n,
)
_BY_FIXED_MARKS = Wait(
    "fixed",
    "the packets until all n names have arrived, if each router marks with probability p",
    trace_by_fixed_marks,
    fixed_mark,
    wanted=lambda n, p: one_to(n),
    arity=2,
    draws=lambda n, p: n,
)
packets, fixed = _BY_UNIFORM_MARKS.time(), _BY_FIXED_MARKS.time()

_RUNS = Scale(2_000, deep=100_000)
_NEXT_SAMPLE = Pr(Eq(gap(n, p, j), k))
_IN_STREAM = POSSIBLE & (j >= 0) & (k >= 1) & (j + k <= n)
_TWO_GAPS = Pr(Eq(gap(n, p, 0), j) & Eq(gap(n, p, j), k))

GAP = Claim(
    "packet.gap",
    """If each packet is sampled with probability p, the gap to the next sample is geometric. The
    first two gaps are independent.""",
    Fact(
        Eq(_NEXT_SAMPLE, q ** (k - 1) * p),
        given=_IN_STREAM,
        evidence=[
            Symbolic(
                Induction(k),
                Premise(
                    Eq(_NEXT_SAMPLE, p), "the next packet is sampled", given=_IN_STREAM & Eq(k, 1)
                ),
                Premise(
                    Eq(_NEXT_SAMPLE, q * Pr(Eq(gap(n, p, j + 1), k - 1))),
                    "the next packet is passed over",
                    given=_IN_STREAM & (k >= 2),
                ),
            ),
            Exhaustive(n=KINDS, p=CHANCES, j=Span(0, n), k=Span(1, n)),
            Statistical(runs=_RUNS, n=40, p=Rational(1, 5), j=20, k=Among(1, 5)),
        ],
        refutes=[
            Misstated("the sampled packet is not counted", Eq(_NEXT_SAMPLE, q**k * p)),
            Misstated("any packet may come next", Eq(_NEXT_SAMPLE, p)),
        ],
    ),
    Fact(
        Eq(_TWO_GAPS, Pr(Eq(X(p), j)) * Pr(Eq(X(p), k))),
        given=_IN_STREAM & (j >= 1),
        evidence=[Exhaustive(n=KINDS, p=CHANCES, j=Span(1, n), k=Span(1, n))],
        refutes=[Misstated("two gaps are one wait", Eq(_TWO_GAPS, Pr(Eq(X(p), j + k))))],
    ),
    source="Mitzenmacher and Upfal",
)

_ON_PATH = (i >= 1) & (i <= n)

UNIFORM_MARK = Claim(
    "packet.uniform-mark",
    "If the i-th router overwrites the name with probability 1/i, all names are equally likely.",
    Fact(
        Eq(Pr(Eq(mark(n), i)), 1 / n),
        given=_ON_PATH,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(Pr(Eq(mark(n), n)), 1 / n), "the last router marks", given=n >= 1),
                Premise(
                    Eq(Pr(Eq(mark(n), i)), (1 - 1 / n) * Pr(Eq(mark(n - 1), i))),
                    "the last router must leave the name alone",
                    given=(i >= 1) & (i < n),
                ),
            ),
            Exhaustive(n=Span(1, Scale(8, deep=14)), i=Span(1, n)),
            Statistical(runs=_RUNS, n=20, i=Among(1, n)),
        ],
        refutes=[
            FAIR_COIN_MARK,
            Misstated("no mark is overwritten", Eq(Pr(Eq(mark(n), i)), 1 / i)),
        ],
    ),
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)

MEAN = Claim(
    "packet.mean",
    "With uniform marks, the destination needs n H(n) packets on average to see all n routers.",
    Fact(
        Eq(E(packets(n)), n * H(n)),
        given=n >= 1,
        evidence=[
            Symbolic(
                Algebra(),
                Premise(Eq(E(packets(n)), E(T(n))), "each packet brings a uniform coupon"),
                EXPECTED_DRAWS,
            ),
            Exhaustive(n=KINDS),
            Statistical(runs=Scale(500, deep=20_000), variance=VARIANCE_OF_DRAWS, n=10),
        ],
        refutes=[FAIR_COIN_MARK, Misstated("one packet for each router", Eq(E(packets(n)), n))],
    ),
    tied(_BY_UNIFORM_MARKS, packets(n), n=Span(1, 3), t=5),
    source="Mitzenmacher and Upfal",
    origin="reconstructed",
)

_RATES = Among(Rational(1, 2), Rational(1, 3), Rational(9, 10))
_ARRIVES = Pr(Eq(distance(n, p), i))

FIXED_P = Claim(
    "packet.fixed-p",
    """If every router marks with the same probability p, far names are mostly overwritten. The
    destination then collects coupons of unequal chances.""",
    Fact(
        Eq(_ARRIVES, p * q ** (i - 1)),
        given=POSSIBLE & _ON_PATH,
        evidence=[
            Symbolic(
                Induction(i),
                Premise(
                    Eq(Pr(Eq(distance(n, p), 1)), p),
                    "the last router marks",
                    given=POSSIBLE & (n >= 1),
                ),
                Premise(
                    Eq(_ARRIVES, q * Pr(Eq(distance(n - 1, p), i - 1))),
                    "the last router must leave the name alone",
                    given=POSSIBLE & _ON_PATH & (i >= 2),
                ),
            ),
            Exhaustive(n=KINDS, p=CHANCES, i=Span(1, n)),
            Statistical(runs=_RUNS, n=20, p=Rational(1, 5), i=Among(1, 5, n)),
        ],
        refutes=[Misstated("names are uniform", Eq(_ARRIVES, 1 / n))],
    ),
    Fact(
        Eq(Pr(Eq(blank(n, p), 1)), q**n),
        given=(n >= 1) & (p >= 0) & (p <= 1),
        evidence=[Exhaustive(n=KINDS, p=Among(0, Rational(1, 3), 1))],
        refutes=[Misstated("only the last router counts", Eq(Pr(Eq(blank(n, p), 1)), q))],
    ),
    Fact(
        Eq(E(fixed(n, p)), E(U(survival(n, p)))),
        given=(n >= 1) & (p > 0) & (p < 1),
        evidence=[Exhaustive(n=Span(1, Scale(4, deep=6)), p=_RATES)],
        refutes=[
            Pitfall(
                "a fixed p also needs n H(n) packets",
                Eq(E(fixed(n, p)), n * H(n)),
                given=(n >= 2) & (p > 0) & (p < 1),
                why="n H(n) needs uniform marks, and a name in every packet.",
            )
        ],
    ),
    tied(_BY_FIXED_MARKS, fixed(n, p), n=Span(1, 3), p=Rational(1, 3), t=3),
    tied(_BY_FIXED_MARKS, fixed(n, p), n=1, p=1, t=0),
    source="Mitzenmacher and Upfal",
)

_SETS = Family("the sets of k items from 1..n", lambda n, k: combinations(one_to(n), k), (n, k))
_CHOSEN = Pr(Eq(sample(n, k), S))
_KEPT = Pr(Eq(kept(n, k, i), 1))
_FITS = (k >= 0) & (k <= n)

RESERVOIR = Claim(
    "reservoir.uniform",
    """Keep the first k items, and let the i-th replace a uniform one of them with probability k/i.
    Then every set S of k items is as likely to be kept, and each item is with probability k/n.""",
    Fact(
        Eq(_CHOSEN, 1 / binomial(n, k)),
        given=_FITS,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(_CHOSEN, 1), "the first k items are kept", given=_FITS & Eq(n, k)),
                Premise(
                    Eq(_CHOSEN, (1 - k / n) * Pr(Eq(sample(n - 1, k), S))),
                    "item n is not in S, and must be passed over",
                    given=_FITS & (n > k) & (last(S) < n),
                ),
                Premise(
                    Eq(_CHOSEN, Sum(Pr(Eq(sample(n - 1, k), exchanged(S, j))), (j, 1, n - k)) / n),
                    "item n is in S, and must take the slot of one of the n - k items that are not",
                    given=_FITS & (n > k) & (last(S) >= n),
                ),
            ),
            Exhaustive(n=Span(0, Scale(7, deep=9)), k=Span(0, n), S=_SETS),
        ],
        refutes=[
            OFFERED_TWICE,
            ONE_TOO_FEW,
            ONE_TOO_MANY,
            Misstated("drawn with replacement", Eq(_CHOSEN, 1 / n**k), _FITS & (n >= 1)),
        ],
    ),
    Fact(
        Eq(_KEPT, k / n),
        given=_FITS & _ON_PATH,
        evidence=[
            Symbolic(
                Induction(n),
                Premise(Eq(_KEPT, 1), "the first k items are kept", given=_ON_PATH & Eq(n, k)),
                Premise(
                    Eq(Pr(Eq(kept(n, k, n), 1)), k / n),
                    "k of the n draws keep the newest item",
                    given=_FITS & (n > k),
                ),
                Premise(
                    Eq(_KEPT, (1 - 1 / n) * Pr(Eq(kept(n - 1, k, i), 1))),
                    "one of the n draws evicts an older item",
                    given=_FITS & (n > k) & (i >= 1) & (i < n),
                ),
            ),
            Exhaustive(n=Span(1, 7), k=Span(0, n), i=Span(1, n)),
            Statistical(runs=_RUNS, n=100, k=20, i=Among(1, k, k + 1, n)),
        ],
        refutes=[ONE_TOO_FEW, Misstated("no item is evicted", Eq(_KEPT, k / i))],
    ),
    source="Knuth; Vitter",
    origin="extension",
)
