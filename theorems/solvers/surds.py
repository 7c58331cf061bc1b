"""Numbers of the form a + b sqrt(c), kept exactly."""

from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import total_ordering
from math import inf, isqrt

_TRIED_FACTORS = range(2, 100)  # Only the look of a number depends on these.


@dataclass(frozen=True, repr=False)
class Surd:
    """a + b sqrt(c). Made by `surd`, it has b = c = 0 whenever it is rational."""

    a: Fraction
    b: Fraction = Fraction(0)
    c: Fraction = Fraction(0)

    def __repr__(self) -> str:
        """As a person writes it: `sqrt(2)`, or `27/4 - sqrt(55)/20`."""
        if not self.b:
            return _written(self.a)
        factor, radicand = _simplified(abs(self.b), self.c)
        times = "" if factor.numerator == 1 else f"{_written(factor.numerator)}*"
        over = "" if factor.denominator == 1 else f"/{_written(factor.denominator)}"
        root = f"{times}sqrt({_written(radicand)}){over}"
        if self.a:
            return f"{_written(self.a)} {'+' if self.b > 0 else '-'} {root}"
        return root if self.b > 0 else f"-{root}"

    def as_json(self) -> str:
        """`a+b*sqrt(c)` with all three parts, so that one pattern reads any irrational."""
        if not self.b:
            return _written(self.a)
        sign = "+" if self.b > 0 else "-"
        return f"{_written(self.a)}{sign}{_written(abs(self.b))}*sqrt({_written(self.c)})"

    def __float__(self) -> float:
        return float(self.decimal(20))

    def decimal(self, digits: int) -> Decimal:
        """Rounded to so many significant digits, even where the two terms nearly cancel."""
        a, square, wide = self.a, self.b**2 * self.c, Context(digits + 10)
        root = wide.sqrt(wide.divide(*square.as_integer_ratio()))
        root = root.copy_negate() if self.b < 0 else root
        first = wide.divide(*a.as_integer_ratio())
        if a * self.b >= 0:
            return Context(digits).add(first, root)
        product = wide.divide(*(a * a - square).as_integer_ratio())
        return Context(digits).divide(product, wide.subtract(first, root))


@total_ordering
class Root(Surd):
    """A positive irrational b sqrt(c) with a whole c. It compares exactly with other numbers."""

    @property
    def square(self) -> Fraction:
        return self.b**2 * self.c

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Root) and self.square == other.square

    def __hash__(self) -> int:
        return hash(self.square)

    def __lt__(self, other: "Root | Fraction | float") -> bool:
        if isinstance(other, Root):
            return self.square < other.square
        return other > 0 and (other == inf or self.square < Fraction(other) ** 2)

    def __float__(self) -> float:
        # The root lies strictly between two integers of this scale, and rounds as their mean does.
        above, below = self.b.as_integer_ratio()
        places = 64 + below.bit_length()
        return (2 * (isqrt(above**2 * int(self.c) << 2 * places) // below) + 1) / (2 << places)


def surd(a: Fraction, b: Fraction, c: Fraction) -> Surd:
    root = Fraction(isqrt(c.numerator), isqrt(c.denominator))
    return Surd(a + b * root) if not b or root * root == c else Surd(a, b, c)


def _simplified(b: Fraction, c: Fraction) -> tuple[Fraction, int]:
    """b sqrt(c) as a multiple of the root of an integer that has no small square factor."""
    factor, radicand = Fraction(b, c.denominator), c.numerator * c.denominator
    for divisor in _TRIED_FACTORS:
        while radicand % divisor**2 == 0:
            factor, radicand = factor * divisor, radicand // divisor**2
    return factor, radicand


def _written(number: int | Fraction) -> str:
    """Decimal has no limit on digits, where `str` of an integer has one."""
    above, below = map(Decimal, number.as_integer_ratio())
    return f"{above}" if below == 1 else f"{above}/{below}"
