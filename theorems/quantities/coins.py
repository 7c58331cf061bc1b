"""Quantities of independent coin flips."""

from fractions import Fraction
from itertools import product
from math import prod

from reference.protocols import Source
from theorems.explore import Law
from theorems.quantities.parameters import probability, size
from theorems.quantities.quantity import AnyLaw, Limit, Quantity, Request, Way, n_up_to, work_up_to


def successes(n: int, p: Fraction, rng: Source) -> int:
    """How many of n uniform reals are below p, drawing one binary digit of each at a time."""
    below, undecided, remainder = 0, n, p.numerator
    while undecided and remainder:
        zeros = rng.randrange(1 << undecided).bit_count()
        remainder *= 2
        if remainder >= p.denominator:
            remainder -= p.denominator
            below, undecided = below + zeros, undecided - zeros
        else:
            undecided = zeros
    return below


def _binomial(request: Request) -> AnyLaw:
    from theorems.truth.binomial import binomial

    return binomial(**request.values)


def _every_sequence(request: Request) -> AnyLaw:
    n, p = request.values["n"], request.values["p"]
    sides = (p.denominator - p.numerator, p.numerator)
    weights = dict.fromkeys(range(n + 1), 0)
    for flips in product((0, 1), repeat=n):
        weights[sum(flips)] += prod(sides[flip] for flip in flips)
    return Law(weights)


def _sample(request: Request) -> AnyLaw:
    return request.sample(lambda rng: successes(request.values["n"], request.values["p"], rng))


def _bits_up_to(most: int) -> Limit:
    def bits(request: Request) -> int:
        return int(request.values["n"] * request.values["p"].denominator.bit_length())

    return Limit("n x (bits in the denominator of p)", bits, most)


_FLIPS = (n_up_to(10**8), Limit("runs", lambda request: request.runs, 10**8), work_up_to(10**11))

QUANTITIES = (
    Quantity(
        "binomial",
        "successes in n trials of probability p",
        {"n": size, "p": probability},
        (
            Way("recurrence", "a recurrence", _binomial, (n_up_to(10_000), _bits_up_to(150_000))),
            Way(
                "enumeration",
                "every sequence of flips",
                _every_sequence,
                (n_up_to(20), _bits_up_to(2_000)),
            ),
            Way("sampling", "real flips", _sample, _FLIPS),
        ),
    ),
)
