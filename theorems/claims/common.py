"""The few words that the vocabularies of several topics share."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

Item = TypeVar("Item")

EVERY_DRAW = "the reference code on every outcome of its draws"


def itself(outcome: Item) -> Item:
    return outcome


def nth(items: Sequence[Item], place: int) -> Item:
    """Statements count from 1."""
    return items[place - 1]


def one_to(n: int) -> range:
    return range(1, n + 1)


def bit_strings(length: int) -> Iterator[tuple[int, ...]]:
    return product((0, 1), repeat=length)
