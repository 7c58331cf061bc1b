"""The time to collect coupons of given chances, by inclusion and exclusion.

With one kind of coupon it is geometric.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from flint import fmpq, fmpz

from theorems.explore import Law
from theorems.progress import Advance, ignore, paced


class Collection:
    """The chances must be positive, with a sum of at most 1.

    A draw is one of some equally likely tickets, of which each kind holds a share.
    """

    def __init__(self, chances: Sequence[Fraction]) -> None:
        self._tickets = lcm(*(chance.denominator for chance in chances))
        signs = Counter({0: 1})
        for chance in chances:
            held = int(chance * self._tickets)
            signs.subtract({share + held: sign for share, sign in signs.items()})
        # For each share: how many sets of an odd number of kinds hold it, less how many of an even.
        self._signs = {share: -sign for share, sign in signs.items() if share and sign}

    def law(self, upto: int, advance: Advance = ignore) -> Law[int]:
        """The law of the number of draws, with all that is past `upto` unresolved."""
        tickets = fmpz(self._tickets)
        others = [tickets - share for share in self._signs]
        terms = [fmpz(sign) for sign in self._signs.values()]
        weights, unfinished, scale = {}, fmpz(1), tickets**upto
        for draws in paced(range(1, upto + 1), advance, lambda draws: draws):
            terms = [term * other for term, other in zip(terms, others, strict=True)]
            before, unfinished, scale = unfinished, sum(terms, fmpz()), scale // tickets
            weights[draws] = int((before * tickets - unfinished) * scale)
        return Law(weights, int(unfinished))

    def beyond(self, draws: int) -> Fraction:
        """The probability that so many draws are not enough."""
        tickets = self._tickets
        count = sum(sign * fmpz(tickets - share) ** draws for share, sign in self._signs.items())
        return Fraction(int(count), tickets**draws)

    def moments(self) -> tuple[Fraction, Fraction]:
        """The mean and the variance."""
        waits = [(sign, fmpq(self._tickets, share)) for share, sign in self._signs.items()]
        mean = _total([sign * wait for sign, wait in waits])
        variance = _total([sign * wait * (2 * wait - 1) for sign, wait in waits]) - mean**2
        return Fraction(int(mean.p), int(mean.q)), Fraction(int(variance.p), int(variance.q))


def _total(terms: Sequence[fmpq]) -> fmpq:
    """Add half by half, so that few of the sums have a long denominator."""
    return terms[0] if len(terms) == 1 else _total(terms[0::2]) + _total(terms[1::2])
