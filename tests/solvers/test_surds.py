from fractions import Fraction
from itertools import product

import pytest
import sympy

from theorems.solvers.surds import surd


@pytest.mark.parametrize(
    ("parts", "for_people", "in_json"),
    [
        ("0 1 2", "sqrt(2)", "0+1*sqrt(2)"),
        ("0 -3 8", "-6*sqrt(2)", "0-3*sqrt(8)"),
        ("1 1/10 200", "1 + sqrt(2)", "1+1/10*sqrt(200)"),
        ("1/2 -3 1/2", "1/2 - 3*sqrt(2)/2", "1/2-3*sqrt(1/2)"),
        ("1/2 3 1/4", "2", "2"),
    ],
)
def test_both_spellings(parts, for_people, in_json):
    number = surd(*map(Fraction, parts.split()))
    assert (str(number), number.as_json()) == (for_people, in_json)


def test_both_spellings_have_one_value():
    sizes = [Fraction(x) for x in ("1", "2", "3/4", "50/27")]
    for a, b, c in product([Fraction(0), Fraction(-7, 2)], [*sizes, Fraction(-1)], sizes):
        number = surd(a, b, c)
        assert sympy.sympify(str(number)) == sympy.sympify(number.as_json())


def test_terms_that_nearly_cancel():
    assert float(surd(Fraction(-1), Fraction(1), 1 + Fraction(1, 10**60))) == 5e-61
