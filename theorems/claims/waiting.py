"""The vocabulary of the claims about waiting times.

A waiting time has no bound, so no enumeration reaches its end. Its exact probabilities and moments
come from the finite chain that one step of the code makes, and its samples from the code's own
loop. `tied` states that the two agree, draw by draw.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from sympy import Eq, Expr, Rational

from reference.protocols import Source
from reference.waiting import (
    bernoulli,
    coupon_collector,
    coupon_dealer,
    geometric,
    unequal_coupon_collector,
    wait_for_all,
)
from theorems.claims.symbols import k, t
from theorems.evidence.absorption import Absorption, collecting
from theorems.evidence.claim import Fact, Misstated, Variant
from theorems.evidence.domains import Among, Range, Span, Value
from theorems.evidence.exhaustive import Exhaustive
from theorems.evidence.language import Code, Experiment, Pr, Term
from theorems.explore.rationed import rationed

CHANCES = Among(Rational(1, 3), Rational(1, 2), Rational(9, 10), Rational(1, 100), 1)
_PATIENCE = 10**5
"""Draws. No wait that is sampled lasts so long, but for a chance under 10^-100."""


@dataclass(frozen=True)
class Wait:
    """The steps that `loop(*arguments, rng)` counts, each of them `step(*arguments, rng)`.

    It waits for every value in `wanted(*arguments)`. A step makes `draws(*arguments)` draws.
    """

    name: str
    meaning: str
    loop: Code
    step: Code
    wanted: Callable[..., Iterable[Hashable]]
    arity: int = 1
    draws: Callable[..., int] = lambda *arguments: 1

    def time(self) -> Term:
        def run(loop: Code, step: Code, *rest: Source) -> int:
            *arguments, rng = rest
            if (steps := rationed(partial(loop, *arguments), _PATIENCE, None, rng)) is None:
                raise TimeoutError(f"the loop is still running after {_PATIENCE:,} draws")
            return int(steps)

        def chain(loop: Code, step: Code, *arguments: object) -> Absorption:
            return collecting(self.wanted(*arguments), partial(step, *arguments))

        experiment = Experiment(
            "the chain of the code's own step",
            run,
            uses=(self.loop, self.step),
            arity=self.arity,
            chain=chain,
        )
        return experiment.variable(self.name, self.meaning, int)

    def cut_short(self) -> Term:
        def run(loop: Code, steps: int, *rest: Source) -> int:
            *arguments, rng = rest
            draws = steps * self.draws(*arguments)
            return rationed(partial(loop, *arguments), draws, steps + 1, rng)

        meaning = f"{self.name} from the code's loop, or t + 1 if it is still running after t steps"
        experiment = Experiment(
            "the code's loop on every outcome of t steps",
            run,
            uses=(self.loop,),
            arity=self.arity + 1,
        )
        return experiment.variable(f"{self.name}_cut", meaning, int)


def tied(wait: Wait, time: Expr, *mistakes: Variant, **ranges: Range | Value) -> Fact:
    """For t steps the loop has the law of `time`, and what is left is that of a longer wait."""
    cut = wait.cut_short()(t, *time.args)
    return Fact(
        Eq(Pr(Eq(cut, k)), Pr(Eq(time, k))) & Eq(Pr(cut > t), Pr(time > t)),
        given=k <= t,
        evidence=[Exhaustive(by=None, **ranges, k=Span(0, t))],
        refutes=[*mistakes, Misstated("nothing is left after t steps", Eq(Pr(cut > t), 0))],
    )


def _uniform(n: int, rng: Source) -> int:
    return rng.randrange(n)


def _deal(chances: Sequence[Fraction], rng: Source) -> int:
    return coupon_dealer(chances)(rng)


TRIALS = Wait(
    "X",
    "the trials up to and including the first success, each of chance p",
    geometric,
    bernoulli,
    wanted=lambda p: [True],
)
COUPONS = Wait(
    "T",
    "the draws until all n equally likely kinds have appeared",
    coupon_collector,
    _uniform,
    range,
)
UNEQUAL_COUPONS = Wait(
    "U",
    "the draws until all kinds have appeared, with the chances listed",
    unequal_coupon_collector,
    _deal,
    wanted=lambda chances: range(len(chances)),
)

X, T, U = TRIALS.time(), COUPONS.time(), UNEQUAL_COUPONS.time()
W = Wait(
    "W",
    "the draws still needed when k of n equally likely kinds are missing",
    lambda n, k, rng: wait_for_all(range(k), partial(_uniform, n, rng)),
    lambda n, k, rng: _uniform(n, rng),
    wanted=lambda n, k: range(k),
    arity=2,
).time()
