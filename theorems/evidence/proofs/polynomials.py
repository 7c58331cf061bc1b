"""Quotients of polynomials over the rationals, in which every proof does its algebra."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Rational

Polynomial: TypeAlias = fmpq_mpoly

MOST_UNKNOWNS = 64
RING = fmpq_mpoly_ctx.get(("x", MOST_UNKNOWNS))
ONE = RING.constant(1)


@dataclass
class Ratio:
    """A quotient in lowest terms. Whoever divides must know that the divisor is not zero."""

    top: Polynomial
    bottom: Polynomial

    @staticmethod
    def of(number: int | fmpq) -> Ratio:
        return Ratio(RING.constant(number), ONE)

    def __add__(self, other: Ratio) -> Ratio:
        top = self.top * other.bottom + other.top * self.bottom
        return _reduced(top, self.bottom * other.bottom)

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return _reduced(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: Ratio) -> Ratio:
        return _reduced(self.top * other.bottom, self.bottom * other.top)

    def __pow__(self, exponent: int) -> Ratio:
        if exponent < 0:
            return _reduced(self.bottom**-exponent, self.top**-exponent)
        return Ratio(self.top**exponent, self.bottom**exponent)


def _reduced(top: Polynomial, bottom: Polynomial) -> Ratio:
    if bottom.is_zero():
        raise ZeroDivisionError("a divisor is identically zero")
    common = top.gcd(bottom) * bottom.leading_coefficient()
    return Ratio(top / common, bottom / common)


def rational(number: fmpq) -> Rational:
    converted: Rational = Rational(int(number.p), int(number.q))
    return converted


def unknowns(polynomial: Polynomial) -> list[int]:
    return [x for x, degree in enumerate(polynomial.degrees()) if degree > 0]


def coefficients(polynomial: Polynomial, x: int) -> list[Polynomial]:
    """The coefficients of 1, x, x^2 and so on."""
    found: list[Polynomial] = []
    while not polynomial.is_zero():
        polynomial, remainder = divmod(polynomial, RING.gen(x))
        found.append(remainder)
    return found
