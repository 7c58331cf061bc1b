"""Wrong shuffles."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cmp_to_key

from reference.protocols import Source
from reference.shuffle import Item, fisher_yates
from theorems.evidence.mistake import Mistake


def _swapping(
    items: Iterable[Item], partners: Callable[[int, int], range], rng: Source
) -> list[Item]:
    order = list(items)
    for position in range(len(order)):
        if choices := partners(position, len(order)):
            chosen = choices[rng.randrange(len(choices))]
            order[position], order[chosen] = order[chosen], order[position]
    return order


def naive_shuffle(items: Iterable[Item], rng: Source) -> list[Item]:
    return _swapping(items, lambda position, n: range(n), rng)


def sattolo(items: Iterable[Item], rng: Source) -> list[Item]:
    return _swapping(items, lambda position, n: range(position + 1, n), rng)


def _without_the_last_swap(items: Iterable[Item], rng: Source) -> list[Item]:
    return _swapping(items, lambda position, n: range(position, n if position < n - 2 else 0), rng)


def _backwards(shuffle: Callable[[list[Item], Source], list[Item]]) -> Callable[..., list[Item]]:
    return lambda items, rng: shuffle(list(items)[::-1], rng)[::-1]


def _from_the_end(mistake: Mistake) -> Mistake:
    """The same mistake in a loop that counts down."""
    return replace(mistake, function=_backwards(mistake.function))


ANY_INDEX = Mistake(
    "swaps with any index",
    "Each position must draw its partner from the positions that are still unsettled.",
    replaces=fisher_yates,
    function=naive_shuffle,
    exposed_by=([1, 2, 3],),
)
ONE_SHORT = Mistake(
    "range one short",
    "A position must be able to keep its item. Otherwise only single cycles come out.",
    replaces=fisher_yates,
    function=sattolo,
    exposed_by=([1, 2],),
)
LAST_SWAP_MISSING = Mistake(
    "loop one short",
    "The last two unsettled items must be swapped half the time too.",
    replaces=fisher_yates,
    function=_without_the_last_swap,
    exposed_by=([1, 2],),
)
COIN_COMPARATOR = Mistake(
    "sorts by a coin",
    "A comparison that answers at random gives probabilities that are multiples of a power of 1/2.",
    replaces=fisher_yates,
    function=lambda items, rng: sorted(items, key=cmp_to_key(lambda *_: 2 * rng.randrange(2) - 1)),
    exposed_by=([1, 2, 3],),
)
ANY_INDEX_BUT_LAST_STEP = replace(
    ANY_INDEX,
    function=lambda items, rng: _swapping(items, lambda i, n: range(n if i < n - 1 else 0), rng),
)
NEVER_THE_LAST = Mistake(
    "range one short",
    "The range of partners must include the last position.",
    replaces=fisher_yates,
    function=lambda items, rng: _swapping(items, lambda i, n: range(i, n - 1), rng),
    exposed_by=([1, 2],),
)

_SWAPPING = (ANY_INDEX, ANY_INDEX_BUT_LAST_STEP, ONE_SHORT, NEVER_THE_LAST, LAST_SWAP_MISSING)
ALL = (*_SWAPPING, *map(_from_the_end, _SWAPPING), COIN_COMPARATOR)
