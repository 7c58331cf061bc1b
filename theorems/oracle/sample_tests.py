"""Statistical tests that several problems apply to a sample on a large input."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, TypeAlias

from reference.protocols import Source
from theorems.evidence.significance import Test, any_of, not_uniform, rank_tables, too_large
from theorems.explore import Law

SampleTest: TypeAlias = Callable[[Law[Any], float, Source], Test]
"""`test(counts, alpha, rng)` raises a false alarm with probability at most alpha."""


def uniform_ranks(*streams: Callable[[Any], Iterable[tuple[int, int]]]) -> SampleTest:
    """The test that each stream of (rank, size) read off an outcome has uniform ranks."""

    def test(counts: Law[Any], alpha: float, rng: Source) -> Test:
        outcomes = [outcome for outcome, count in counts.weights.items() for _ in range(count)]
        pooled = ((pair for x in outcomes for pair in stream(x)) for stream in streams)
        return not_uniform([table for x in pooled for table in rank_tables(x, rng)], alpha)

    return test


def another_mean(counts: Law[int], mean: Fraction, variance: Fraction, alpha: float) -> Test:
    """Test, on both sides, that the counts come from a law with this mean and variance."""
    above = {float(value - mean): count for value, count in counts.weights.items()}
    below = {-excess: count for excess, count in above.items()}
    return any_of(*(too_large(side, float(variance), alpha / 2) for side in (above, below)))
