"""Samples from a model of the random BST, in which a uniform root splits a size in two.

No key is inserted, so these samples are evidence about the model and never about the code. Each
function returns a law whose weights are counts of runs, the same for the same seed.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NotRequired, TypedDict, Unpack

import numpy as np
from numba import njit
from numpy.typing import NDArray

from theorems.explore import Law
from theorems.fast.caching import CACHE
from theorems.progress import Advance
from theorems.workers import ALONE, Crew, tally

LARGEST = 2**32 - 2  # A draw has 32 bits, and a path length below n^2 / 2 fits in 63.

Integers = NDArray[np.int64]
State = np.uint64

_HEIGHT, _PATH_LENGTH, _CHILDLESS = range(3)
_ANY_LEAF = -1
_DRAWS_A_BATCH = 2**24  # Between batches there is a progress report, and Ctrl-C is heard.


class Sampling(TypedDict):
    runs: int
    seed: int
    crew: NotRequired[Crew]
    advance: NotRequired[Advance]


def leaf_depth(n: int, k: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The depth of leaf k. A run costs O(depth)."""
    if not 0 <= k <= n:
        raise ValueError(f"no leaf {k}: the leaves are 0..{n}")
    return _depths(n, 2 * k, sampling)


def key_depth(n: int, k: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The depth of key k. A run costs O(depth)."""
    if not 1 <= k <= n:
        raise ValueError(f"no key {k}: the keys are 1..{n}")
    return _depths(n, 2 * k - 1, sampling)


def random_leaf_depth(n: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The depth of one uniform leaf of each tree. A run costs O(depth)."""
    return _depths(n, _ANY_LEAF, sampling)


def height(n: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The depth of the deepest leaf. A run costs O(n)."""
    return _trees(n, _HEIGHT, sampling)


def internal_path_length(n: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The sum of the keys' depths. A run costs O(n)."""
    return _trees(n, _PATH_LENGTH, sampling)


def external_path_length(n: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The sum of the leaves' depths. A run costs O(n)."""
    return _trees(n, _PATH_LENGTH, sampling).map(lambda length: length + 2 * n)


def childless(n: int, **sampling: Unpack[Sampling]) -> Law[int]:
    """The number of childless keys. A run costs O(n)."""
    return _trees(n, _CHILDLESS, sampling)


def _depths(n: int, place: int, sampling: Sampling) -> Law[int]:
    _require_size(n)
    return _batched(partial(_depths_of, n, place), 64, **sampling)


def _trees(n: int, measure: int, sampling: Sampling) -> Law[int]:
    _require_size(n)
    return _batched(partial(_measures_of, n, measure), n + 64, **sampling)


# These travel to a cluster by name, and so find the compiled code that each worker has cached.


def _depths_of(n: int, place: int, runs: int, state: State) -> Integers:
    return _descend(n, place, runs, state)


def _measures_of(n: int, measure: int, runs: int, state: State) -> Integers:
    measures: Integers = _grow(n, runs, state)[measure]
    return measures


def _batched(
    sample: Callable[[int, State], Integers],
    draws_a_run: int,
    runs: int,
    seed: int,
    crew: Crew = ALONE,
    advance: Advance | None = None,
) -> Law[int]:
    """Each batch has a seed of its own, so it does not matter where or when it is run."""
    if runs < 1:
        raise ValueError(f"a sample cannot have {runs} runs")
    size = max(1, _DRAWS_A_BATCH // draws_a_run)

    def count(first: int) -> Counter[int]:
        [state] = np.random.SeedSequence(seed, spawn_key=[first]).generate_state(1, np.uint64)
        values = sample(min(size, runs - first), np.uint64(state))
        outcomes, times = np.unique(values, return_counts=True)
        return Counter(dict(zip(outcomes.tolist(), times.tolist(), strict=True)))

    batches = crew.map(count, range(0, runs, size), compiled=True)
    return Law(dict(sorted(tally(batches, advance).items())))


def _require_size(n: int) -> None:
    if not 0 <= n <= LARGEST:
        raise ValueError(f"the model takes 0 to {LARGEST} keys, not {n}")


@njit(nogil=True)
def _randrange(stop: int, counter: np.uint64) -> tuple[int, np.uint64]:
    """A uniform number in 0..stop-1 and the next state, from the generator SplitMix64.

    The high half of (32 random bits) * stop is the number. Rejecting the products whose low half
    is under 2^32 mod stop leaves every number equally many ways (Lemire's method).
    """
    bound = np.uint64(stop)
    while True:
        counter += np.uint64(0x9E3779B97F4A7C15)
        bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        scaled = ((bits ^ (bits >> np.uint64(31))) >> np.uint64(32)) * bound
        low = scaled & np.uint64(2**32 - 1)
        if low >= bound or low >= np.uint64(2**32) % bound:
            return int(np.int64(scaled >> np.uint64(32))), counter


@njit(nogil=True, cache=CACHE)
def _descend(n: int, place: int, runs: int, state: State) -> Integers:
    """The depths of one place in the sequence leaf 0, key 1, leaf 1, ..., counted from 0."""
    depths = np.zeros(runs, np.int64)
    counter = state
    for run in range(runs):
        target = place
        if place == _ANY_LEAF:
            leaf, counter = _randrange(n + 1, counter)
            target = 2 * leaf
        size, depth = n, 0
        while size:
            left, counter = _randrange(size, counter)
            root = 2 * left + 1
            if target == root:
                break
            size = left if target < root else size - 1 - left
            target = target if target < root else target - root - 1
            depth += 1
        depths[run] = depth
    return depths


@njit(nogil=True, cache=CACHE)
def _grow(n: int, runs: int, state: State) -> Integers:
    """The heights, internal path lengths and childless keys of whole trees, as three rows."""
    measures = np.zeros((3, runs), np.int64)
    # The smaller subtree is split first, so fewer than log2(n) + 2 are ever waiting.
    sizes, depths = np.zeros(64, np.int64), np.zeros(64, np.int64)
    counter = state
    for run in range(runs):
        # A tree of at most two keys is a chain: it is measured at once, with no draw.
        height, path_length, childless = min(n, 2), int(n == 2), int(0 < n <= 2)
        sizes[0], depths[0], waiting = n, 0, int(n > 2)
        while waiting:
            waiting -= 1
            size, depth = sizes[np.uint64(waiting)], depths[np.uint64(waiting)] + 1
            left, counter = _randrange(size, counter)
            smaller = min(left, size - 1 - left)
            path_length += size - 1
            for part in (size - 1 - smaller, smaller):
                # Arithmetic in place of a branch that no processor could predict.
                sizes[np.uint64(waiting)], depths[np.uint64(waiting)] = part, depth
                waiting += part > 2
                height = max(height, depth + min(part, 2))
                path_length += part == 2
                childless += (part > 0) & (part <= 2)
        measures[_HEIGHT, run] = height
        measures[_PATH_LENGTH, run] = path_length
        measures[_CHILDLESS, run] = childless
    return measures
