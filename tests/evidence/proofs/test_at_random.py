"""Whatever the prover says of random formulas must be borne out by the evaluator."""

from itertools import islice
from random import Random

from flint import arb
from sympy import Abs, And, Integer, Rational, binomial, exp, factorial, floor, log, oo, sqrt

from theorems.claims.symbols import k, n, x
from theorems.evidence.arithmetic import Undecided
from theorems.evidence.evaluate import Evaluator
from theorems.evidence.language import H, lg, stirling
from theorems.evidence.proofs.context import Context
from theorems.evidence.proofs.limits import limit
from theorems.evidence.proofs.points import counterexample, points
from theorems.evidence.proofs.relations import above_zero

TERMS = [
    *(n, k, x, x**2, x**3, n - k, 1 - x, 1 / n, 1 / (x - 1), sqrt(n), sqrt(x + 1), Abs(x - 1)),
    *(H(n), H(n + 1), H(k - 1), factorial(n + 1), binomial(n, k), stirling(n, k), floor(n * x)),
    *(log(n), log(x + 1), log(x**2), lg(4 * n), exp(x), exp(-x / 2), 2**k, 4 ** (k + 1), x**k),
]
CONDITIONS = [n >= 1, n >= 2, k >= 0, k >= 1, k <= n, x > 0, x >= 0, x < 1, x <= 2, x > -1, x <= n]
ROUNDS = 250


def _formula(rng, terms):
    def product():
        return rng.choice(terms) * rng.choice([1, 1, rng.choice(terms)])

    weights = (-2, -1, 1, 1, 2, Rational(1, 2))
    return sum(rng.choice(weights) * product() for _ in range(rng.randint(1, 3))) + rng.randint(
        -1, 2
    )


def test_every_sign_shown_and_every_normal_form_is_right_at_small_points():
    rng, evaluator, shown = Random(0), Evaluator(), 0
    for _ in range(ROUNDS):
        conditions = (n >= 0, *rng.sample(CONDITIONS, 5))
        context, value = Context(conditions), _formula(rng, TERMS)
        if not context.defines(value):
            continue
        tidy = context.tidied(value)
        for case in islice(points(conditions, value), 0, 40, 4):
            difference = evaluator.value(value, case) - evaluator.value(tidy, case)
            assert abs(arb(difference)) < 1e-9, (value, tidy, case)
        for claim in (above_zero(side * value, strict) for side in (1, -1) for strict in (0, 1)):
            if context.shows(claim):
                shown += 1
                assert not counterexample(claim, conditions), (claim, And(*conditions))
    assert shown > ROUNDS // 5


def test_every_limit_found_is_approached():
    terms = [
        *(n, 1 / n, n + 3, 1 / (2 * n + 1), sqrt(n), 1 / sqrt(n + 1), floor(n / 3), H(n, 2)),
        *(log(1 + 1 / n), H(2 * n) - H(n), (1 + 2 / n) ** n, binomial(2 * n, n) / 4**n),
        Integer(2) ** -n,
    ]
    rng, evaluator, found = Random(0), Evaluator(), 0
    for _ in range(ROUNDS // 4):
        sequence = _formula(rng, terms)
        try:
            value = limit(sequence, n, Context())
        except Undecided:
            continue
        found += 1
        far = arb(evaluator.value(sequence, {"n": 10**4}))
        if abs(value) is oo:
            assert far * (1 if value is oo else -1) > 10, sequence
        else:
            assert abs(far - evaluator.value(value, {})) < 0.3, sequence
    assert found > ROUNDS // 8
