"""Lazy draws against brute force."""

import _random
import copy
import json
import math
import operator
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache, reduce
from itertools import permutations, product
from unittest.mock import ANY

import numpy as np
import pytest
import sympy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from theorems.explore import Law, Replay, Unfollowable, exact_law, lazy, paths
from theorems.explore.sources import Branching

COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
INTEGER_OPERATIONS = [
    *[operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, operator.and_],
    lambda x, c: c - x,
    lambda x, c: x >> abs(c),
    lambda x, c: abs(x - c),
]
CELLS = 2


def brute_force(function, *sizes):
    return Law.uniform(function(Replay(draws)) for draws in product(*map(range, sizes)))


def real_points(n):
    """Equally likely points of [0, 1)^n: one for each choice of cells and of an order in them."""
    for cells, ranks in product(product(range(CELLS), repeat=n), permutations(range(1, n + 1))):
        yield [(c + Fraction(rank, n + 1)) / CELLS for c, rank in zip(cells, ranks, strict=True)]


def shuffled(rng):
    rng.shuffle(digits := [0, 1, 2])
    return 3 * digits[0] + digits[1]


# Each way to draw an integer, with its equally likely values.
HUGE = [
    (lambda rng: rng.getrandbits(70) >> 68, range(4)),
    (lambda rng: rng.randrange(3 * 10**20) % 3, range(3)),
]
INTEGERS = [
    *[(operator.methodcaller("randrange", size), range(size)) for size in range(1, 8)],
    (lambda rng: rng.randint(-2, 2), range(-2, 3)),
    (lambda rng: rng.randrange(7, 0, -2), [7, 5, 3, 1]),
    (lambda rng: rng.getrandbits(2), range(4)),
    *HUGE,
    (lambda rng: int(rng.random() * 3), range(3)),
    (lambda rng: rng.choice([4, 0, 4]), [4, 0, 4]),
    (lambda rng: sum(rng.choices([0, 3], k=2)), [0, 3, 3, 6]),
    (lambda rng: rng.choices([1, 2, 5], [1, 0, 2])[0], [1, 5, 5]),
    (lambda rng: operator.sub(*rng.sample([0, 1, 3], 2)), [-3, -2, -1, 1, 2, 3]),
    (shuffled, [1, 2, 3, 5, 6, 7]),
]
# Each way to draw a real number from `CELLS` cells of width 1, with where they start.
REALS = [
    (lambda rng: rng.random() * CELLS, 0),
    (lambda rng: rng.uniform(-1, CELLS - 1), -1),
    (lambda rng: CELLS + 1 - rng.random() / (1 / CELLS), 1),
]


def adaptive(pairs):
    """A function that asks one question of each pair. Each answer decides which comes next."""

    def function(value):
        answers = [False]
        for pair in pairs:
            answers.append(pair[bool(answers[-1])](value))
        return tuple(answers)

    return function


def on_demand(function, calls):
    """Make each draw when it is first needed, so that paths differ in their draws too."""
    return lambda rng: function(cache(lambda i: calls[i](rng)))


def outcomes(integers):
    return math.prod(len(values) for _, values in integers)


@st.composite
def programs(draw):
    """Some integer draws, a number of real ones, and a function of them all."""
    integers = draw(
        st.lists(st.sampled_from(INTEGERS), max_size=4).filter(lambda s: outcomes(s) < 260)
    )
    reals = draw(st.integers(0 if integers else 1, 3 if outcomes(integers) < 30 else 1))
    everything = range(len(integers) + reals)
    operations = st.tuples(st.sampled_from(INTEGER_OPERATIONS), st.integers(-4, 7).filter(bool))

    def term(i):
        steps = draw(st.lists(operations, max_size=2)) if i < len(integers) else []
        return lambda values: reduce(lambda x, step: step[0](x, step[1]), steps, values(i))

    def question():
        i, j = draw(st.sampled_from(everything)), draw(st.sampled_from(everything))
        left, right, compare = term(i), term(j), draw(st.sampled_from(COMPARISONS))
        constant = draw(st.integers(-1, 6)) / (1 if i >= len(integers) else 2)
        forms = [
            lambda values: compare(left(values), right(values)),
            lambda values: compare(-left(values), -right(values)),
            lambda values: compare(left(values), constant),
            lambda values: compare(int(constant), left(values)),
            lambda values: math.floor(left(values)),
        ]
        if (i < len(integers)) == (j < len(integers)):
            forms += [lambda values: compare(values(i), values(j))] * 4
        if max(i, j) < len(integers):
            forms += [lambda values: left(values) - right(values)]
        return draw(st.sampled_from(forms))

    pairs = [(question(), question()) for _ in range(draw(st.integers(1, 6)))]
    return integers, reals, adaptive(pairs)


@settings(
    max_examples=300, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(programs(), st.sampled_from(REALS))
def test_generated_programs(program, real):
    (integers, reals, function), (call, start) = program, real
    scaled = [[start + CELLS * x for x in point] for point in real_points(reals)]
    points = product(product(*(values for _, values in integers)), scaled)
    expected = Law.uniform(function([*whole, *point].__getitem__) for whole, point in points)
    drawing = on_demand(function, [each for each, _ in integers] + [call] * reals)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lazy, "FEW", 1)  # so that ranges small enough for brute force are ranked
        assert exact_law(drawing) == expected
    if not any(each in HUGE for each in integers):
        assert exact_law(drawing, lazy=False) == expected


BLOCK = 3 * 2**70


@st.composite
def huge_programs(draw):
    """A function of two draws below 3 * BLOCK, which takes their remainders or else ranks them."""
    ranks = draw(st.booleans())

    def question():
        i, c = draw(st.integers(0, 1)), draw(st.integers(0, 3))
        compare, divisor = draw(st.sampled_from(COMPARISONS)), draw(st.sampled_from([2, 3, -4, 6]))
        forms = [
            lambda value: value(i) < c * BLOCK,
            lambda value: 5 - 2 * value(i) <= 5 - 2 * c * BLOCK,
            lambda value: compare(value(i) // BLOCK, c),
        ]
        by_rank = [lambda value: compare(value(i), value(1 - i))] * 2
        by_remainder = [
            lambda value: (value(i) * 5 + c) % divisor,
            lambda value: value(i) & max(c, 1),
            lambda value: value(i) >> 1 & 1,
        ]
        return draw(st.sampled_from(forms + (by_rank if ranks else by_remainder)))

    return adaptive([(question(), question()) for _ in range(draw(st.integers(1, 5)))])


@settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(huge_programs())
def test_generated_programs_on_huge_integers(function):
    # A draw matters only by its block, its remainder modulo 12, and the rank of its row of 12.
    rows, expected = BLOCK // 12, Counter()
    orders = {(0, 0): rows, (0, 1): math.comb(rows, 2), (1, 0): math.comb(rows, 2)}
    places = [block * BLOCK + rest for block in range(3) for rest in range(12)]
    for x, y, (first, second) in product(places, places, orders):
        expected[function([x + 12 * first, y + 12 * second].__getitem__)] += orders[first, second]
    calls = [lambda rng: rng.randrange(3 * BLOCK)] * 2
    assert exact_law(on_demand(function, calls)) == Law(expected)


@pytest.mark.parametrize(
    "use",
    [
        lambda x: (isinstance(x, int), isinstance(x, float), x),
        lambda x: (f"{x} {x:03b} {x!r}", "%d" % x, hex(x), "ab" * x),  # noqa: UP031
        lambda x: (Fraction(x, 8), Fraction(x), Fraction(7, 2) > x, Fraction(1, 3) + x),
        lambda x: (x / 10 <= 0.3, x * 0.1, 2**x, x**0.5, pow(x, 5, 7), math.sqrt(x)),
        lambda x: (
            x & 10,
            x & 0,
            x & -4,
            x | 5,
            3 ^ x,
            ~x,
            x << 2,
            divmod(x, -5),
            divmod(50, x + 1),
        ),
        lambda x: (x.bit_length(), x.real, round(x, -1), x in range(3, 6), {4: "a"}.get(x)),
        lambda x: (x < math.inf, x > math.nan, x >= math.nan, x == math.nan, x == "a", x == 2.0),
        lambda x: (x < np.int64(4), np.float64(5.5) > x, x < Decimal("6.5"), x == 3 + 0j),
        lambda x: (copy.deepcopy([x])[0] < 3, pickle.loads(pickle.dumps(x))),
        lambda x: (x - x, x + x == 6, x < 2 * x - 3, x * x, x % 3 == x // 3, x == True),  # noqa: E712
    ],
)
def test_an_integer_behaves_as_a_plain_one(use):
    def function(rng):
        return use(rng.randrange(12))

    assert exact_law(function) == brute_force(function, 12)


def test_ranked_integers_with_ties_thresholds_and_remainders():
    def function(rng):
        x, y, z = rng.randint(1, 11), rng.randint(1, 12), rng.randint(1, 13)
        return x <= y, z > 2, y < z, x == z, y < 11, x % 3

    assert exact_law(function) == brute_force(function, 11, 12, 13)


def ranking(draw, n):
    return lambda rng: sorted(range(n), key=lambda _: draw(rng))


@pytest.mark.parametrize(
    ("function", "weights"),
    [
        (lambda rng: rng.randrange(10**30) < 10**29, {True: 1, False: 9}),
        (lambda rng: rng.randrange(2**31) % 3, {0: 715827883, 1: 715827883, 2: 715827882}),
        (lambda rng: (rng.getrandbits(30) + 2**80) >> 29, {2**51: 1, 2**51 + 1: 1}),
        (lambda rng: rng.getrandbits(40) & 2**40 - 1 < 2**38, {True: 1, False: 3}),
        (lambda rng: int(1.5 * rng.random() + 2**21), {2**21: 2, 2**21 + 1: 1}),
        (lambda rng: copy.copy(copy.deepcopy(rng.random())) < 0.25, {True: 1, False: 3}),
        (lambda rng: rng.random() < sympy.Rational(1, 3), {True: 1, False: 2}),
        (lambda rng: rng.random() == ANY, {True: 1}),
        (lambda rng: rng.getrandbits(64) >> 62, dict.fromkeys(range(4), 1)),
        (lambda rng: ((x := rng.getrandbits(64)) & 1, x & 2**63 > 0)[1], {True: 1, False: 1}),
        (lambda rng: rng.randint(1, 100) >= rng.randint(1, 100), {True: 101, False: 99}),
        (lambda rng: rng.getrandbits(31) < rng.getrandbits(31), {1: 2**31 - 1, 0: 2**31 + 1}),
        (lambda rng: rng.randrange(10, 0, -4), {10: 1, 6: 1, 2: 1}),
        (lambda rng: rng.randrange(rng.randint(1, 2)), {0: 3, 1: 1}),
        (lambda rng: rng.choice("aab"), {"a": 2, "b": 1}),
        (lambda rng: rng.choices("abc")[0], {"a": 1, "b": 1, "c": 1}),
        (lambda rng: rng.choices("abc", [1, 0, 6])[0], {"a": 1, "c": 6}),
        (lambda rng: rng.sample(range(30), 2), dict.fromkeys(permutations(range(30), 2), 1)),
        (lambda rng: "".join(rng.sample("ab", 2, counts=[2, 1])), {"aa": 1, "ab": 1, "ba": 1}),
        (lambda rng: rng.shuffle(x := [1, 2, 3]) or x, dict.fromkeys(permutations([1, 2, 3]), 1)),
        (lambda rng: Fraction(1, 3) > rng.random(), {True: 1, False: 2}),
        (lambda rng: rng.random() < 0.1, {True: 3602879701896397, False: 32425917317067571}),
        (lambda rng: isinstance(rng.random(), float), {True: 1}),
        (lambda rng: int(rng.uniform(-2, 3)), {-1: 1, 0: 2, 1: 1, 2: 1}),
        (lambda rng: round(rng.random() * 2), {0: 1, 1: 2, 2: 1}),
        (lambda rng: round(rng.random() / 5, 1), {0.0: 1, 0.1: 2, 0.2: 1}),
        (lambda rng: math.ceil(3 * rng.random()), {1: 1, 2: 1, 3: 1}),
        (lambda rng: (3 - rng.uniform(0, 3)) // 2, {0.0: 2, 1.0: 1}),
        (lambda rng: rng.uniform(0, 3) % 2 < 1, {True: 2, False: 1}),
        (lambda rng: max(rng.random(), rng.random(), rng.random()) < 0.25, {True: 1, False: 63}),
        (lambda rng: sum(rng.random() < rng.random() for _ in "ab"), {0: 1, 1: 2, 2: 1}),
        (ranking(lambda rng: rng.random(), 5), dict.fromkeys(permutations(range(5)), 1)),
    ],
)
def test_known_laws(function, weights):
    assert exact_law(function) == Law(weights)


def test_priorities_from_few_values_tie():
    ties = Counter(tuple(sorted(range(3), key=p.__getitem__)) for p in product(range(20), repeat=3))
    assert exact_law(ranking(lambda rng: rng.randrange(20), 3)) == Law(ties)


def test_a_sliver_left_by_rounded_weights_is_kept():
    def function(rng):
        left = rng.random()
        return next((i for i in range(10) if (left := left - 0.1) < 0), None), left < -1e-17

    assert sum(path.probability for path in paths(function)) == 1


def swallows(rng):
    try:
        return math.log(rng.random())
    except BaseException:
        return 0


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda rng: rng.random(), "real draw is needed in full"),
        (lambda rng: f"{rng.random():.1f}", "real draw is needed in full"),
        (lambda rng: rng.gauss(0, 1) < 0, "real draw is needed in full"),
        (lambda rng: rng.random() + rng.random() < 1, "real draw is needed in full"),
        (lambda rng: rng.random() ** 2 < 0.5, "real draw is needed in full"),
        (swallows, "real draw is needed in full"),
        (lambda rng: 2 * rng.random() < rng.random(), "scaled or shifted differently"),
        (lambda rng: rng.random() + 1e20 > 1e20, "on the same draws"),
        (lambda rng: int(rng.random() * 2**40), "rounded to one of more than"),
        (lambda rng: Fraction(rng.randrange(2**64), 2**64) < 0.5, "values is needed in full"),
        (
            lambda rng: (x := rng.random()) and sum(x < rng.random() for _ in range(30)),
            r"compares \d+ draws",
        ),
        (copy.copy, "copies the state"),
    ],
)
def test_what_cannot_be_followed_is_refused(function, cause):
    with pytest.raises(Unfollowable, match=cause):
        exact_law(function)


@pytest.mark.parametrize("use", [lambda x: type(x) is int, lambda x: id(x) == id(3), json.dumps])
def test_telling_lazy_from_plain_is_noticed_and_eager_mode_mends_it(use):
    def function(rng):
        return use(rng.randrange(5))

    with pytest.raises(Unfollowable, match="lazy=False"):
        exact_law(function)
    assert exact_law(function, lazy=False) == brute_force(function, 5)


def test_nothing_reaches_the_stream_behind_random():
    compiled = {name for name in vars(_random.Random) if not name.startswith("_")}
    assert compiled == {"random", "getrandbits", "seed", "getstate", "setstate"}
    for source in (Branching, Replay):
        assert all(getattr(source, x).__module__ == source.__module__ for x in compiled)
