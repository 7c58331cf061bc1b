"""Total probability and Bayes' law, and what they make of a product that keeps passing.

In a space here, the events 1..m are the parts of a partition, and event 0 is any event B.
"""

from collections.abc import Iterator
from itertools import chain, product

from sympy import Eq, Expr, Product, Rational, S, Sum

from theorems.claims.finite_spaces import DRAW, Events, F, space, urns
from theorems.claims.freivalds import BOUND, RANK, ROUNDS, passes
from theorems.claims.products import BINARY, D, belief, least_belief, passed, right
from theorems.claims.symbols import i, j, k, m, p, t
from theorems.evidence.claim import Claim, Fact, Misstated, Pitfall
from theorems.evidence.domains import Among, Family, Span
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Pr, Term
from theorems.evidence.proofs import Algebra, Induction
from theorems.evidence.symbolic import Lemma, Premise, Symbolic
from theorems.mistakes.freivalds import ONE_VECTOR


def _partitioned(parts: int, most: int) -> Iterator[tuple[Events, ...]]:
    outcomes = [events for part in range(1, parts + 1) for events in ((part,), (0, part))]
    atoms = [(events,) * weight for events, weight in product(outcomes, (1, 2))]
    return iter(dict.fromkeys(tuple(sorted(chain(*urn))) for urn in urns(atoms, most)))


def _spaces(most: int) -> Family:
    description = f"every event and partition into m parts of at most {most} atoms of weight 1 or 2"
    return Family(description, _partitioned, (m, most))


_SPACES = _spaces(4)
occupied = Term(
    "occupied",
    "how many parts of a space have positive probability",
    lambda outcomes: len({events[-1] for events in outcomes}),
)
hits = Term("hits", "how many outcomes lie in B", lambda outcomes: sum(0 in x for x in outcomes))
home = DRAW.variable("home", "the part in which the outcome lies", lambda events: events[-1])

B = Eq(F(space, 0), 1)
_NO_EMPTY_PART = (m >= 1) & Eq(occupied(space), m)


def part(which: Expr) -> Pr:
    return Pr(Eq(F(space, which), 1))


def both(which: Expr) -> Pr:
    return Pr(B & Eq(F(space, which), 1))


def likelihood(which: Expr) -> Expr:
    """The probability of B given a part."""
    quotient: Expr = both(which) / part(which)
    return quotient


_BY_PARTS = Sum(likelihood(i) * part(i), (i, 1, m))
_EVERY_SPACE = Exhaustive(m=Span(1, 4), space=_SPACES)

_PARTS = _NO_EMPTY_PART & (j >= 1) & (j <= m)
_EVERY_PART = Exhaustive(m=Span(1, 4), space=_SPACES, j=Span(1, m))


def _within_first(count: Expr | int) -> Pr:
    return Pr(B & (home(space) <= count))


_SHARES = Fact(
    Eq(_within_first(t), Sum(both(i), (i, 1, t))),
    given=t >= 0,
    evidence=[
        Symbolic(
            Induction(t),
            Premise(Eq(_within_first(0), 0), "the parts are numbered from 1"),
            Premise(
                Eq(_within_first(t), _within_first(t - 1) + both(t)),
                "the chances of two disjoint events add up",
                given=t >= 1,
            ),
        ),
        Exhaustive(m=Span(1, 3), space=_spaces(3), t=Span(0, m)),
    ],
    refutes=[Misstated("a part is left out", Eq(_within_first(t + 1), Sum(both(i), (i, 1, t))))],
)
_POSITIVE = Premise(
    part(j) > 0, "no part is empty", given=_PARTS, m=Span(1, 4), space=_SPACES, j=Span(1, m)
)
_PARTITION = (
    Premise(Eq(Pr(B), _within_first(m)), "the parts cover the space"),
    _SHARES,
    Lemma(_POSITIVE, j=i),
)

TOTAL = Claim(
    "prob.total",
    """Total probability: an event's chance is the sum of its shares in the parts of a partition.
    If no part has probability 0, a share is the chance given the part times that of the part.""",
    Fact(
        Eq(Pr(B), _BY_PARTS),
        given=_NO_EMPTY_PART,
        evidence=[Symbolic(Algebra(), *_PARTITION), _EVERY_SPACE],
        refutes=[
            Misstated("all parts weigh the same", Eq(Pr(B), Sum(likelihood(i), (i, 1, m)) / m)),
            Pitfall(
                "any part can be conditioned on",
                Product(part(i), (i, 1, m)) > 0,
                given=m >= 1,
                why="A part may have probability 0, and a chance given it is then 0/0.",
            ),
        ],
    ),
    _SHARES,
    source="Mitzenmacher and Upfal",
)

BAYES = Claim(
    "prob.bayes",
    """Bayes' law: the chance of part j given B is its share of the total probability of B.
    B and every part must have positive probability.""",
    Fact(
        Eq(both(j) / Pr(B), likelihood(j) * part(j) / _BY_PARTS),
        given=_PARTS & (hits(space) >= 1),
        evidence=[
            Symbolic(Algebra(), *_PARTITION, _POSITIVE, Premise(Pr(B) > 0, "B is not empty")),
            _EVERY_PART,
        ],
        refutes=[
            Misstated("the two conditions can be swapped", Eq(both(j) / Pr(B), likelihood(j))),
            Pitfall(
                "the denominator is never 0",
                _BY_PARTS > 0,
                given=_PARTS,
                why="It is the probability of B, and B may be empty.",
            ),
        ],
    ),
    source="Mitzenmacher and Upfal",
)

_PASSED = Eq(passed(p, D, k), 1)
_RIGHT_AND_PASSED = Pr(Eq(right(p, D, k), 1) & _PASSED)
_BELIEF = _RIGHT_AND_PASSED / Pr(_PASSED)
_FORMULA = p / (p + (1 - p) * 2 ** (-k * RANK))
_PRIOR = (p > 0) & (p <= 1) & (k >= 0)
_PRIORS = Among(Rational(1, 10), S.Half, Rational(2, 3), 1)
_TRIALS = Exhaustive(n=Span(1, 2), D=BINARY, p=_PRIORS, k=Span(0, 3))

_JOINT = (
    Premise(Eq(_RIGHT_AND_PASSED, p), "a true product always passes"),
    Premise(Eq(Pr(_PASSED), p + (1 - p) * passes(k)), "total probability"),
)

_EXACT = Fact(
    Eq(_BELIEF, _FORMULA),
    given=_PRIOR,
    evidence=[
        Symbolic(Algebra(), *_JOINT, ROUNDS),
        _TRIALS,
    ],
    refutes=[ONE_VECTOR, Misstated("one minus the error", Eq(_BELIEF, 1 - 2 ** (-k * RANK)))],
)
_FLOOR = 1 - 1 / (2**k + 1)
_FAIR_PRIOR = (p >= S.Half) & (p <= 1) & (k >= 0) & (RANK >= 1)

POSTERIOR = Claim(
    "freivalds.posterior",
    """If AB = C had prior probability p, and otherwise AB - C = D, this is its probability after
    k fresh rounds have agreed. From p = 1/2 it is at least 2/3, 4/5, 8/9 and so on.""",
    _EXACT,
    Fact(
        _BELIEF >= _FLOOR,
        given=_FAIR_PRIOR,
        evidence=[Symbolic(Algebra(), *_JOINT, BOUND), _TRIALS],
        refutes=[
            ONE_VECTOR,
            Pitfall(
                "any prior will do",
                given=_PRIOR & (RANK >= 1),
                why="The bound starts from even odds. A smaller prior gives a smaller posterior.",
            ),
        ],
    ),
    Fact(
        Eq(belief(p, k, 2**-RANK), _BELIEF),
        given=_PRIOR,
        evidence=[_TRIALS],
        refutes=[Misstated("the rank does not matter", Eq(belief(p, k, S.Half), _BELIEF))],
    ),
    Fact(
        Eq(least_belief(S.Half, k), _FLOOR),
        evidence=[Exhaustive(k=Span(0, 10))],
        refutes=[Misstated("one minus the error", Eq(least_belief(S.Half, k), 1 - 2**-k))],
    ),
    source="Mitzenmacher and Upfal",
)
