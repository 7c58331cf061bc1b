"""Waiting times. They have no greatest value, so all that is past `upto` is unresolved."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from math import ceil, lcm, log
from typing import TYPE_CHECKING

from reference.protocols import Source
from reference.waiting import bernoulli, coupon_dealer, geometric, wait_for_all
from theorems.errors import BadInput
from theorems.explore import Law
from theorems.quantities.parameters import Values, number, whole_number
from theorems.quantities.quantity import AnyLaw, Limit, Quantity, Request, Way, paced_from

if TYPE_CHECKING:
    from theorems.truth.waiting import Collection

MOST_KINDS = 10**5


def _success(name: str, given: object, earlier: Values) -> Fraction:
    if not 0 < (p := number(name, given)) <= 1:
        raise BadInput(f"{name} must be above 0, or the wait never ends, and at most 1")
    return p


def _kinds(name: str, given: object, earlier: Values) -> int | None:
    return None if given is None else whole_number(name, given, 1, MOST_KINDS)


def _probabilities(name: str, given: object, earlier: Values) -> tuple[Fraction, ...] | None:
    if (given is None) != ("n" in earlier):
        raise BadInput("coupon.draws takes either n or probabilities, such as 1/2,1/3,1/6")
    if given is None:
        return None
    if isinstance(given, Iterable) and not isinstance(given, str):
        entries = list(given)
    else:
        entries = str(given).strip("[]() ").replace(",", " ").split()
    chances = tuple(_success("each probability", entry, earlier) for entry in entries)
    if not 1 <= len(chances) <= MOST_KINDS or sum(chances) > 1:
        raise BadInput(f"{name} must list 1 to {MOST_KINDS:,} chances, with a sum of at most 1")
    return chances


def _upto(name: str, given: object, earlier: Values) -> int:
    return _long_wait(earlier) if given is None else whole_number(name, given)


def _long_wait(values: Values) -> int:
    """So many draws are too few with probability at most e^-5."""
    chances = _chances(values)
    return ceil(Fraction(log(len(chances)) + 5) / min(chances))


def _chances(values: Values) -> tuple[Fraction, ...]:
    if "n" in values:
        return (Fraction(1, values["n"]),) * int(values["n"])
    return tuple(values.get("probabilities") or [values["p"]])


def _truth(values: Values) -> Collection:
    from theorems.truth.waiting import Collection

    return Collection(_chances(values))


def _by_formula(request: Request) -> AnyLaw:
    return _truth(request.values).law(request.values["upto"], request.advance)


def _by_chain(request: Request) -> AnyLaw:
    from theorems.evidence.absorption import collecting

    values, chances = request.values, _chances(request.values)
    if "p" in values:
        return collecting([True], partial(bernoulli, values["p"])).law(values["upto"])
    return collecting(range(len(chances)), coupon_dealer(chances)).law(values["upto"])


def _sample(request: Request, wait: Callable[[Source], int]) -> AnyLaw:
    counts = request.sample(wait).weights
    listed = {x: count for x, count in counts.items() if x <= request.values["upto"]}
    return Law(listed, request.runs - sum(listed.values()))


def _sample_trials(request: Request) -> AnyLaw:
    return _sample(request, partial(geometric, request.values["p"]))


def _sample_coupons(request: Request) -> AnyLaw:
    deal = coupon_dealer(chances := _chances(request.values))
    return _sample(request, lambda rng: wait_for_all(range(len(chances)), partial(deal, rng)))


def _denominator(request: Request) -> int:
    return lcm(*{chance.denominator for chance in _chances(request.values)})


def _terms(request: Request) -> int:
    """A bound on how many different chances the sets of kinds have."""
    return int(min(2 ** len(_chances(request.values)) - 1, _denominator(request)))


def _table_bits(request: Request) -> int:
    return int(request.values["upto"] ** 2 * _denominator(request).bit_length())


def _draws(request: Request) -> int:
    return request.runs * _long_wait(request.values)


_TABLE = "upto^2 x (bits in the common denominator)"
_MOMENTS = Limit(
    "(sets of kinds with different chances) x (bits in the common denominator)",
    lambda request: _terms(request) * _denominator(request).bit_length(),
    300_000,
)


def _ways(sample: Callable[[Request], AnyLaw]) -> tuple[Way, ...]:
    work = Limit(f"(sets of kinds) x {_TABLE}", lambda x: _terms(x) * _table_bits(x), 3 * 10**11)
    kinds = Limit("kinds", lambda request: len(_chances(request.values)), 8)
    chain = Limit(f"2^kinds x {_TABLE}", lambda x: _table_bits(x) << kinds.measure(x), 10**8)
    draws = Limit("runs x (5 + ln kinds) / (the least chance)", _draws, 10**9)
    return (
        Way(
            "recurrence",
            "inclusion and exclusion",
            _by_formula,
            (_MOMENTS, Limit(_TABLE, _table_bits, 4 * 10**8), work),
            paced_from("upto", 1_000),
        ),
        Way(
            "enumeration",
            "the reference code's draw from every state, merging equal states",
            _by_chain,
            (kinds, _MOMENTS, chain),
        ),
        Way("sampling", "the reference code", sample, (draws,)),
    )


def _moments(values: Values) -> tuple[Fraction, Fraction]:
    return _truth(values).moments()


QUANTITIES = (
    Quantity(
        "geometric",
        "trials of probability p, up to and including the first success",
        {"p": _success, "upto": _upto},
        _ways(_sample_trials),
        optional=("upto",),
        moments=_moments,
    ),
    Quantity(
        "coupon.draws",
        "draws until every kind of coupon has appeared",
        {"n": _kinds, "probabilities": _probabilities, "upto": _upto},
        _ways(_sample_coupons),
        optional=("n", "probabilities", "upto"),
        moments=_moments,
    ),
)
