"""The vocabulary of the claims about finite probability spaces and independent trials.

A space is an urn: a tuple of equally likely outcomes. An outcome is weighted by repeating it, so
every finite law with rational probabilities is an urn, however its events depend on each other.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, takewhile
from typing import TypeVar

from sympy import Symbol

from reference.protocols import Source
from theorems.claims.common import itself
from theorems.claims.symbols import m, n
from theorems.evidence.domains import Family
from theorems.evidence.lab import Method
from theorems.evidence.language import Experiment, Term
from theorems.truth.binomial import binomial

Outcome = TypeVar("Outcome")
Events = tuple[int, ...]
"""An outcome, given as the numbers of the events that occur in it."""

urn, space, ps = Symbol("urn"), Symbol("space"), Symbol("ps")


def draw(outcomes: Sequence[Outcome], rng: Source) -> Outcome:
    return outcomes[rng.randrange(len(outcomes))]


def urns(outcomes: Iterable[Outcome], most: int) -> Iterator[tuple[Outcome, ...]]:
    """Every law on `outcomes` whose probabilities have a common denominator of at most `most`."""
    listed = list(outcomes)
    for size in range(1, most + 1):
        yield from combinations_with_replacement(listed, size)


def joint_laws(events: int, most: int) -> Iterator[tuple[Events, ...]]:
    numbers = range(1, events + 1)
    return urns((x for size in range(events + 1) for x in combinations(numbers, size)), most)


def number_urns(least: int, greatest: int, most: int) -> Family:
    description = f"every urn of at most {most} numbers from {least}..{greatest}"
    return Family(description, lambda: urns(range(least, greatest + 1), most))


def event_spaces(most: int) -> Family:
    description = f"every joint law of m events on at most {most} equally likely outcomes"
    return Family(description, joint_laws, (m, most))


def worst_chance(outcomes: Sequence[Events], events: int) -> Fraction:
    counts = (sum(i in outcome for outcome in outcomes) for i in range(1, events + 1))
    return Fraction(max(counts, default=0), len(outcomes))


DRAW = Experiment("every draw from the urn", draw)

Y = DRAW.variable("Y", "a number drawn from an urn", itself)
F = DRAW.variable("F", "1 if event i of a space occurs, else 0", lambda events, i: int(i in events))
failures = DRAW.variable(
    "failures",
    "how many of the events 1..m of a space occur",
    lambda events, m: sum(i <= m for i in events),
)
worst = Term("worst", "the greatest probability among the events 1..m of a space", worst_chance)
least = Term("least", "the least number in an urn", min)

GAMBLE = Experiment("every draw of the cost", lambda m, rng: m + 1 if rng.randrange(m) == 0 else 1)
cost = GAMBLE.variable("cost", "m + 1 with probability 1/m, and otherwise 1", itself)


def chance_of(i: int, chances: Sequence[Fraction]) -> Fraction:
    return chances[(i - 1) % len(chances)]


def trials(count: int, chances: Sequence[Fraction], rng: Source) -> list[bool]:
    each = (chance_of(i, chances) for i in range(1, count + 1))
    return [rng.randrange(chance.denominator) < chance.numerator for chance in each]


def chance_lists(*chances: Fraction) -> Family:
    description = f"every choice of n chances from {{{', '.join(map(str, chances))}}}"
    return Family(description, lambda n: combinations_with_replacement(chances, n), (n,))


HALF = Fraction(1, 2)
_OUTCOMES = "every outcome of the trials"
TRIALS = Experiment(_OUTCOMES, trials, arity=2)
EQUAL_TRIALS = Experiment(_OUTCOMES, lambda n, p, rng: trials(n, [p], rng), arity=2)
TOSSES = Experiment("every outcome of n fair tosses", lambda n, rng: trials(n, [HALF], rng))

chance = Term("p", "the chance of trial i: the list ps, repeated as often as needed", chance_of)
X = TRIALS.variable("X", "the successes in n independent trials, with chances p(i, ps)", sum)
B = EQUAL_TRIALS.variable("B", "the successes in n independent trials, each of chance p", sum)
S = TOSSES.variable(
    "S", "the sum of n independent fair steps of +1 or -1", lambda ups: 2 * sum(ups) - len(ups)
)
streak = TOSSES.variable(
    "streak",
    "the number of heads before the first tail in n fair tosses",
    lambda heads: sum(takewhile(bool, heads)),
)

BINOMIAL = Method(
    "the exact binomial law",
    lambda: {
        B: binomial,
        X: lambda n, chances: binomial(n, *chances),
        S: lambda n: binomial(n, HALF).map(lambda ups: 2 * ups - n),
    },
)
