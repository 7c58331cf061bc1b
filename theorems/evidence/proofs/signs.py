"""Show that a polynomial is positive, from inequalities known of its unknowns.

The main step takes a known h >= 0 that is linear in an unknown x, and writes the polynomial in
powers of h. The coefficients no longer hold x, and if none is negative then neither is the whole.
Every step is sound alone, so the order of the search decides only what is found.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations

import sympy

from theorems.evidence.proofs.polynomials import RING, Polynomial, coefficients, rational, unknowns

EASY = 12
MOST_STEPS = 2000


@dataclass
class Bound:
    """`slope * x + rest` is positive, or if not `strict` then at least zero."""

    x: int
    slope: Polynomial
    rest: Polynomial
    strict: bool
    mentions: frozenset[int]


class Signs:
    """`constant_sign` gives the sign of a polynomial in known constants, and otherwise None.

    `hopeless` picks out polynomials that are not worth a search. It can never cause a proof.
    """

    def __init__(
        self,
        constant_sign: Callable[[Polynomial], int | None],
        hopeless: Callable[[Polynomial], bool],
    ) -> None:
        self._hopeless = hopeless
        self._constant_sign = constant_sign
        self._known: list[tuple[Polynomial, bool]] = []
        self._bounds: list[Bound] = []
        self._squares: dict[int, Polynomial] = {}
        self._answers: dict[tuple[str, bool, frozenset[int]], bool] = {}
        self._steps = 0

    def learn(self, known: Polynomial, strict: bool, about: list[int]) -> None:
        """Take `known` to be at least zero, and use it to bound the unknowns `about`."""
        if known.is_zero():
            return
        self._known.append((known, strict))
        self._answers = {question: True for question, yes in self._answers.items() if yes}
        for x in about:
            if known.degrees()[x] == 1:
                rest, slope = coefficients(known, x)
                self._bounds.append(Bound(x, slope, rest, strict, frozenset(unknowns(known))))

    def learn_root(self, x: int, square: Polynomial) -> None:
        self._squares[x] = square

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        """The same number, with no square root squared."""
        for x, square in reversed(self._squares.items()):
            powers = enumerate(coefficients(polynomial, x))
            terms = (c * square ** (i // 2) * RING.gen(x) ** (i % 2) for i, c in powers)
            polynomial = sum(terms, RING.constant(0))
        return polynomial

    def shows(self, polynomial: Polynomial, strict: bool) -> bool:
        self._steps = 0
        return self._shows(polynomial, strict, frozenset())

    def _shows(self, polynomial: Polynomial, strict: bool, gone: frozenset[int]) -> bool:
        """`gone` holds the unknowns already removed; a bound that mentions one is left alone."""
        polynomial = self.reduced(polynomial)
        sign = self._constant_sign(polynomial)
        if sign is not None:
            return sign > 0 or (sign == 0 and not strict)
        question = (str(polynomial), strict, gone)
        if question not in self._answers:
            self._steps += 1
            if self._steps > MOST_STEPS or (self._steps > EASY and self._hopeless(polynomial)):
                return False
            self._answers[question] = any(self._attempts(polynomial, strict, gone))
        return self._answers[question]

    def _attempts(self, whole: Polynomial, strict: bool, gone: frozenset[int]) -> Iterator[bool]:
        yield self._is_known(whole, strict)
        content, factors = whole.factor()
        if len(factors) > 1 or factors[0][1] > 1:
            yield self._by_factors(1 if content > 0 else -1, factors, strict, gone)
        present = unknowns(whole)
        for x in reversed(present):
            if x in self._squares:
                yield self._by_squaring(whole, x, strict, gone)
            for bound in self._bounds:
                if bound.x == x and not bound.mentions & gone:
                    yield self._by_bound(whole, bound, strict, gone | {x})
        for x in present:
            if whole.degrees()[x] > 1:
                ends = [b for b in self._bounds if b.x == x and not b.mentions & gone]
                for low, high in permutations((b for b in ends if b.slope.is_constant()), 2):
                    if _number(low.slope) > 0 > _number(high.slope):
                        yield self._by_both_ends(whole, low, high, strict, gone | {x})
        if len(present) == 1 and whole.total_degree() > 1:
            yield self._has_no_root(whole, present[0])

    def _is_known(self, whole: Polynomial, strict: bool) -> bool:
        for known, known_strict in self._known:
            scale = whole.leading_coefficient() / known.leading_coefficient()
            excess = self._constant_sign(whole - scale * known) if scale > 0 else None
            if excess == 1 or (excess == 0 and (known_strict or not strict)):
                return True
        return False

    def _sign(self, polynomial: Polynomial, strict: bool, gone: frozenset[int]) -> int:
        """1 or -1 if that multiple of `polynomial` is shown to be positive, and otherwise 0."""
        return next((sign for sign in (1, -1) if self._shows(sign * polynomial, strict, gone)), 0)

    def _by_factors(
        self, sign: int, factors: list[tuple[Polynomial, int]], strict: bool, gone: frozenset[int]
    ) -> bool:
        for factor, power in factors:
            if sign and (strict or power % 2):
                sign *= self._sign(factor, strict, gone) ** power
        return sign > 0

    def _by_bound(
        self, whole: Polynomial, bound: Bound, strict: bool, gone: frozenset[int]
    ) -> bool:
        direction = self._sign(bound.slope, True, gone)
        if not direction:
            return False
        # Put x = (h - rest) / slope, clear the denominator, and let h take the place of x.
        solved, size = (RING.gen(bound.x) - bound.rest) * direction, bound.slope * direction
        new = _composed(whole, bound.x, solved, size)
        if not all(self._shows(c, False, gone) for c in reversed(new)):
            return False
        deciding = new if bound.strict else new[:1]
        return not strict or any(self._shows(c, True, gone) for c in deciding)

    def _by_both_ends(
        self, whole: Polynomial, low: Bound, high: Bound, strict: bool, gone: frozenset[int]
    ) -> bool:
        """Bernstein's form: in products of powers of the distances from x to its two bounds."""
        first, last, s = -low.rest / low.slope, -high.rest / high.slope, RING.gen(low.x)
        new = _composed(whole, low.x, first + last * s, 1 + s)
        return (
            self._shows(last - first, True, gone)
            and (not strict or len(new) > whole.degrees()[low.x])
            and all(self._shows(c, strict, gone) for c in new)
        )

    def _by_squaring(self, whole: Polynomial, x: int, strict: bool, gone: frozenset[int]) -> bool:
        """Of the two terms of a + b * root, the one with the greater square decides."""
        a, b = coefficients(whole, x)
        excess = a * a - b * b * self._squares[x]
        return any(
            self._shows(term, False, gone | {x}) and self._shows(lead, strict, gone | {x})
            for term, lead in ((a, excess), (b, -excess))
        )

    def _has_no_root(self, whole: Polynomial, x: int) -> bool:
        """Sturm's theorem, on the interval that the constant bounds of x leave."""
        ends: dict[bool, list[sympy.Rational]] = {True: [], False: []}
        for bound in self._bounds:
            if bound.mentions == {x}:
                ends[_number(bound.slope) > 0].append(-_number(bound.rest) / _number(bound.slope))
        low, high = max(ends[True], default=None), min(ends[False], default=None)
        plain = sympy.Poly([_number(c) for c in reversed(coefficients(whole, x))], sympy.Dummy())
        inside = next((end for end in (low, high) if end is not None), 0)
        return bool(plain.eval(inside) > 0 and plain.count_roots(low, high) == 0)


def _composed(whole: Polynomial, x: int, top: Polynomial, bottom: Polynomial) -> list[Polynomial]:
    """The coefficients after putting top/bottom for x and clearing the denominator."""
    old = coefficients(whole, x)
    terms = (c * top**i * bottom ** (len(old) - 1 - i) for i, c in enumerate(old))
    return coefficients(sum(terms, RING.constant(0)), x)


def _number(constant: Polynomial) -> sympy.Rational:
    return rational(constant.leading_coefficient())
