"""Each operator on a scaled and shifted draw, against the same on plain numbers."""

import math
import operator
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from theorems.explore import Law, Unfollowable, exact_law

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
DIVISIONS = [operator.floordiv, operator.mod, divmod]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
GRID = 120


def name(value):
    return getattr(value, "__name__", None)


@pytest.mark.parametrize("operation", [*ARITHMETIC, *DIVISIONS, *COMPARISONS], ids=name)
def test_an_integer_on_either_side_of_any_number(operation):
    for scale, offset in ((1, 3), (-2, -3), (100, 1)):
        for other in (3, -3, 7, 2.5, Fraction(7, 2), True):

            def use(draw, scale=scale, offset=offset, other=other):
                x = scale * draw + offset
                return operation(x, other), operation(other, x)

            law = exact_law(lambda rng, use=use: use(rng.randrange(5)))
            assert law == Law.uniform(map(use, range(5))), (scale, offset, other)


@pytest.mark.parametrize(
    "use",
    [
        lambda x: math.floor(3 * x + 0.5),
        lambda x: math.floor(3 * x - 2),
        lambda x: math.floor(2.5 * x + 1),
        lambda x: math.floor(2.5 * x + 0.5),
        lambda x: math.floor(-3 * x),
        lambda x: (x < 0.25, math.floor(3 * x)),
        lambda x: (math.floor(3 * x), x < 0.5),
        lambda x: int(3 * x - 0.5),
        lambda x: int(2 - 5 * x),
        lambda x: "abcd"[round(3 * x)],
        lambda x: (10 * x - 3) // -4,
        lambda x: 10 * x % -4 < -1,
        lambda x: abs(x - 0.25) / -2 > -0.0625,
        lambda x: (x < np.int64(1), 4 * x < np.int64(1), Fraction(1, 3) - x > 0),
        lambda x: (x == x, x == x + 1, x == 2 * x, x == 0.25, bool(x), x + x < 0.5, x < 1 - x),
    ],
)
def test_a_real_draw_against_a_grid_that_holds_every_border(use):
    middles = (Fraction(2 * i + 1, 2 * GRID) for i in range(GRID))
    assert exact_law(lambda rng: use(rng.random())) == Law.uniform(map(use, middles))


@pytest.mark.parametrize("operation", [*ARITHMETIC, *DIVISIONS], ids=name)
def test_arithmetic_that_needs_a_real_draw_in_full_is_refused(operation):
    with pytest.raises(Unfollowable, match="in full"):
        exact_law(lambda rng: operation(rng.random(), math.inf) < 1)


def test_an_integer_and_a_real_draw_combine_in_either_order():
    def function(rng):
        k, x = rng.randrange(3), rng.random()
        return k + x < 1.5, k * x < 0.5, k - x > 0

    expected = {(True, True, False): 4, (True, True, True): 2, (False, False, True): 5}
    assert exact_law(function) == Law({**expected, (False, True, True): 1})


@pytest.mark.parametrize(
    "use",
    [
        lambda x: next((i for i in range(5) if x == i), None),
        lambda x: (x > 3, x == 4, x == 5),
        lambda x: (x % 2, x == 0, x == 1, x == 3),
        lambda x: (x > 1, x % 3, x == 2, x < 9, x <= 6),
        lambda x: (x % 2, x // 2 % 3, x > 7),
        lambda x: (x % 3, x + 0.5),
        lambda x: (5 & x, x.to_bytes(length=2, byteorder="little")),
        lambda x: (x <= np.int64(4), x >= Decimal(9), x > Decimal(12)),
    ],
)
def test_each_question_about_an_integer_is_weighed_by_what_earlier_ones_left(use):
    assert exact_law(lambda rng: use(rng.randrange(17))) == Law.uniform(map(use, range(17)))


def test_no_size_is_rounded_to_a_float():
    rows = 2**70 + 1
    assert exact_law(lambda rng: rng.randrange(2 * rows + 1) % 2) == Law({0: rows + 1, 1: rows})

    at_most = Law({True: 2**60 + 1, False: rows - 2**60 - 1})
    assert exact_law(lambda rng: rng.randrange(rows) <= 2.0**60) == at_most

    def among_the_last_three(rng):
        x = rng.randrange(rows)
        return x <= rng.randrange(rows) and x >= rows - 3 and rows - int(x)

    assert exact_law(among_the_last_three) == Law({0: rows**2 - 6, 1: 1, 2: 2, 3: 3})


def test_integers_of_which_a_remainder_is_known_still_compare_rightly():
    def use(x, y):
        return x % 2, y % 2, x < y

    law = exact_law(lambda rng: use(rng.randrange(21), rng.randrange(21)))
    assert law == Law.uniform(use(x, y) for x in range(21) for y in range(21))


def test_a_real_draw_refuses_what_a_float_refuses():
    with pytest.raises(TypeError, match="unsupported operand"):
        exact_law(lambda rng: rng.random() + None)
