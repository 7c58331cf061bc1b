"""Tests whose false-alarm rate is at most `alpha` at every sample size, not just in the limit.

Floats appear here, where they move a threshold by a rounding error, and nowhere else in a verdict.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import copysign, exp, fsum, inf, lgamma, log, log1p, sqrt
from statistics import pstdev
from typing import NamedTuple

from reference.protocols import Source

POWER = 0.9
CELLS = 8


class Test(NamedTuple):
    """Whether the data contradict the claim, and the least error found nine times in ten."""

    alarm: bool
    detects: float


def too_frequent(hits: int, runs: int, chance: float, alpha: float) -> Test:
    """Test that an event has probability at most `chance`, by the exact binomial tail."""
    from scipy.special import betainc

    def surprising(count: int) -> bool:
        return count > 0 and bool(betainc(count, runs - count + 1, chance) <= alpha)

    return Test(surprising(hits), _excess_needed(surprising, 0, runs, chance))


def too_rare_or_frequent(hits: int, runs: int, chance: Fraction, alpha: float) -> Test:
    """Test that an event has exactly this probability."""
    return any_of(
        too_frequent(hits, runs, float(chance), alpha / 2),
        too_frequent(runs - hits, runs, float(1 - chance), alpha / 2),
    )


def any_of(*tests: Test) -> Test:
    """Several tests as one, whose false-alarm rate is the sum of theirs."""
    return Test(any(test.alarm for test in tests), max(test.detects for test in tests))


def _excess_needed(alarms: Callable[[int], bool], start: int, runs: int, chance: float) -> float:
    """How far above `chance` a probability must be for its count to raise the alarm."""
    from scipy.special import betaincinv

    critical = bisect_left(range(runs + 1), True, lo=start, key=alarms)
    if critical > runs:
        return 1 - chance
    return float(betaincinv(critical, runs - critical + 1, POWER)) - chance


def too_large(excesses: Mapping[float, int], variance: float, alpha: float) -> Test:
    """Test that a variable with at most this variance has mean at most 0, from its counts.

    With psi(x) = sign(x) ln(1 + |x| + x^2/2), e^psi(x) <= 1 + x + x^2/2 for every x. So
    E e^psi(sX) <= e^(s^2 variance / 2), and Markov's inequality bounds the sum of psi(sX). This
    is Catoni's estimator: as sharp as for a normal variable, with no bound on the range.
    """
    if variance <= 0:
        return Test(max(excesses) > 0, 0.0)
    runs = sum(excesses.values())
    scale = sqrt(-2 * log(alpha) / (runs * variance))
    threshold = -2 * log(alpha)
    total = fsum(count * _psi(scale * excess) for excess, count in excesses.items())

    # The same bound for -X: a mean of x / scale is found if x - x^2/2 >= needed.
    needed = (threshold - log(alpha) - log(1 - POWER)) / runs
    detects = (1 - sqrt(1 - 2 * needed)) / scale if needed <= 1 / 2 else inf
    return Test(total >= threshold, detects)


def _psi(x: float) -> float:
    return copysign(log1p(abs(x) + x * x / 2), x)


def rank_tables(pairs: Iterable[tuple[int, int]], rng: Source) -> list[list[int]]:
    """Count pairs (rank, size) in a table for each small size, and one for each doubling beyond.

    A rank that is uniform in 0..size-1 falls in a uniform cell: `rng` settles the borders.
    """
    small = {size: [0] * size for size in range(2, CELLS + 1)}
    large = [[0] * CELLS for _ in range(24)]  # Fixed ahead of the data, as the mean requires.
    for rank, size in pairs:
        if size > CELLS:
            cell = (CELLS * rank + rng.randrange(CELLS)) // size
            large[min((size // CELLS).bit_length(), len(large)) - 1][cell] += 1
        elif size > 1:
            small[size][rank] += 1
    return [*small.values(), *large]


def not_uniform(tables: Sequence[Sequence[int]], alpha: float) -> Test:
    """Test that each table counts draws that were uniform over its cells, given all earlier draws.

    A mean of e-values is an e-value, so the tables may depend on each other and be of any size.
    `detects` is for the first table, which must have two cells.
    """
    enough = log(len(tables) / alpha)
    runs = sum(tables[0])
    detects = _excess_needed(
        lambda count: _log_evidence([runs - count, count]) >= enough, runs // 2, runs, 1 / 2
    )
    return Test(_log_mean([_log_evidence(table) for table in tables]) >= -log(alpha), detects)


def _log_evidence(counts: Sequence[int]) -> float:
    """The log of an e-value against uniformity: half bets on any bias, half on a trend."""
    cells, runs = len(counts), sum(counts)
    if runs == 0:
        return 0.0

    def dirichlet(weight: float) -> float:
        rising = fsum(lgamma(weight + count) - lgamma(weight) for count in counts)
        return rising - lgamma(cells * weight + runs) + lgamma(cells * weight) + runs * log(cells)

    spread = pstdev(range(cells))
    scores = [cell / spread for cell in range(cells)]
    observed = fsum(score * count for score, count in zip(scores, counts, strict=True))

    def tilt(slope: float) -> float:
        return slope * observed - runs * _log_mean([slope * score for score in scores])

    any_bias = [dirichlet(4.0**power) for power in range(-1, 9)]
    trend = [tilt(side * 2.0**power) for power in range(-9, 3) for side in (-1, 1)]
    return _log_mean([_log_mean(any_bias), _log_mean(trend)])


def _log_mean(logs: Sequence[float]) -> float:
    largest = max(logs)
    return largest + log(fsum(exp(value - largest) for value in logs) / len(logs))
