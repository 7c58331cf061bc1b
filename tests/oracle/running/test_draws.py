"""Ways to draw that are followed exactly."""

import os
import random
import secrets
from fractions import Fraction
from itertools import permutations, product
from random import getrandbits, randint, sample
from random import random as held_random
from random import seed as held_seed

import numpy
import pytest
from numpy.random import randint as held_numpy_randint

from theorems.explore import Law
from theorems.oracle.subject import Failure

pytestmark = pytest.mark.usefixtures("patched_once")

PRIVATE = random.Random(5)
SYSTEM = random.SystemRandom()
MODERN = numpy.random.default_rng(5)
LEGACY = numpy.random.RandomState(5)

THIRDS = Law.uniform(range(3))
QUARTER = Law({True: 1, False: 3})
ORDERS = Law.uniform(permutations(range(3)))


class Holder:
    of_class = random.random

    def __init__(self):
        self.of_instance = PRIVATE.random


class Plain(random.Random):
    pass


class Squashed(random.Random):
    def random(self):
        return super().random() / 2


HOLDER = Holder()
held_squashed = Squashed().random


def closed_over(draw):
    return lambda: draw() < 0.25


def shuffled(shuffle, items):
    shuffle(items)
    return [int(item) for item in items]


def checks_the_type():
    draw = random.randrange(3)
    return draw if type(draw) is int else None


EXACT = {
    "module": (lambda: random.randrange(3), THIRDS),
    "imported": (lambda: randint(0, 2), THIRDS),
    "imported built-in": (lambda: held_random() < 0.25, QUARTER),
    "bits": (lambda: getrandbits(64) % 4 == 0, QUARTER),
    "closure": (closed_over(random.random), QUARTER),
    "default": (lambda draw=random.random: draw() < 0.25, QUARTER),
    "keyword default": (lambda *, draw=PRIVATE.random: draw() < 0.25, QUARTER),
    "class attribute": (lambda: HOLDER.of_class() < 0.25, QUARTER),
    "instance attribute": (lambda: HOLDER.of_instance() < 0.25, QUARTER),
    "old private": (lambda: PRIVATE.choice([0, 1, 2]), THIRDS),
    "new private": (lambda: shuffled(random.Random().shuffle, [0, 1, 2]), ORDERS),
    "subclass": (lambda: Plain().randrange(3), THIRDS),
    "overriding subclass": (lambda: Squashed().random() < 0.125, QUARTER),
    "held override": (lambda: held_squashed() < 0.125, QUARTER),
    "system": (lambda: int(SYSTEM.random() * 3), THIRDS),
    "secrets": (lambda: secrets.randbelow(3), THIRDS),
    "secret bits": (lambda: secrets.randbits(128) >> 126 == 0, QUARTER),
    "bytes": (lambda: os.urandom(1)[0] % 3, Law({0: 86, 1: 85, 2: 85})),
    "sample": (lambda: sample(range(30), 2), Law.uniform(permutations(range(30), 2))),
    "sort keys": (lambda: sorted(range(3), key=lambda _: held_random()), ORDERS),
    "reseeded by the system": (lambda: (held_seed(1), held_seed(), randint(0, 2))[2], THIRDS),
    "noticed laziness": (checks_the_type, THIRDS),
    "numpy excludes the bound": (lambda: numpy.random.randint(0, 3), THIRDS),
    "numpy imported": (lambda: held_numpy_randint(3), THIRDS),
    "numpy endpoint": (lambda: int(MODERN.integers(0, 2, endpoint=True)), THIRDS),
    "numpy new": (lambda: int(numpy.random.default_rng().integers(3)), THIRDS),
    "numpy new legacy": (lambda: numpy.random.RandomState().rand() < 0.25, QUARTER),
    "numpy wraps": (lambda: int(MODERN.integers(256, dtype="uint8") << 6) == 0, QUARTER),
    "numpy uniform": (lambda: LEGACY.uniform(1, 5) < 2, QUARTER),
    "numpy choice": (lambda: int(numpy.random.choice([0, 1, 2])), THIRDS),
    "numpy choice of a range": (lambda: MODERN.choice(3), THIRDS),
    "numpy weights": (lambda: bool(MODERN.choice([True, False], p=[0.25, 0.75])), QUARTER),
    "numpy no replacement": (lambda: MODERN.choice(3, 3, replace=False).tolist(), ORDERS),
    "numpy weights, no replacement": (
        lambda: LEGACY.choice(2, 2, replace=False, p=[0.25, 0.75]).tolist() == [0, 1],
        QUARTER,
    ),
    "numpy list": (lambda: shuffled(numpy.random.shuffle, [0, 1, 2]), ORDERS),
    "numpy array": (lambda: shuffled(MODERN.shuffle, numpy.arange(3)), ORDERS),
    "numpy permutation": (lambda: numpy.random.permutation(3).tolist(), ORDERS),
    "numpy argsort": (lambda: numpy.argsort(numpy.random.rand(3)).tolist(), ORDERS),
    "numpy mask": (lambda: bool((MODERN.random(2) < 0.5).all()), QUARTER),
    "numpy bounds": (
        lambda: MODERN.integers([2, 3]).tolist(),
        Law.uniform(product(range(2), range(3))),
    ),
    "numpy reseeded": (lambda: (numpy.random.seed(), held_numpy_randint(3))[1], THIRDS),
}


@pytest.mark.parametrize("name", EXACT)
def test_the_law_is_exact_and_each_ticket_repeats_its_run(trials, name):
    function, law = EXACT[name]
    with trials(function) as subject:
        observed = subject.explore(None, 10)
        assert observed.law == law
        sampled = subject.sample(None, 30, seed=1)
        assert len(sampled.law) > 1
        assert set(sampled.law) <= set(law)
        for outcome, ticket in [*observed.tickets.items(), *sampled.tickets.items()]:
            assert subject.rerun(None, ticket) == outcome


def test_a_rare_tie_is_visited(trials):
    with trials(lambda: (a := getrandbits(31), b := getrandbits(31)) and a <= b <= a) as subject:
        assert subject.explore(None, 10).law[True] == Fraction(1, 2**31)


@pytest.mark.parametrize(
    "function",
    [
        lambda: random.randrange(0),
        lambda: getrandbits(-1),
        lambda: sample([1], 2),
        lambda: numpy.random.randint(0, 0),
        lambda: MODERN.choice(2, 3, replace=False),
        lambda: MODERN.choice(2, p=[0.5, 0.6]),
    ],
)
def test_bad_arguments_are_refused_as_the_library_refuses_them(trials, function):
    with trials(function) as subject:
        assert subject.explore(None, 10).law == Law({Failure("raises", "ValueError"): 1})


@pytest.mark.parametrize(
    "function",
    [
        lambda: (held_seed(7), randint(0, 10**6), held_random())[1:],
        lambda: random.Random("text").sample(range(100), 3),
        lambda: (numpy.random.seed(7), numpy.random.normal())[1],
        lambda: numpy.random.default_rng(7).permutation(9).tolist(),
        lambda: numpy.random.RandomState(7).randint(10**6),
    ],
)
def test_a_constant_seed_gives_the_real_stream(trials, function):
    real = function()
    law = Law({tuple(real) if isinstance(real, list) else real: 1})
    with trials(function) as subject:
        for observed in subject.explore(None, 10), subject.sample(None, 5, seed=1):
            assert (observed.law, observed.seeding) == (law, "fixed")


def test_a_seed_fixes_only_its_own_generator(trials):
    with trials(lambda: (random.Random(1).random(), randint(0, 2))[1]) as subject:
        assert subject.explore(None, 10).law == THIRDS


def test_a_rejection_loop_leaves_next_to_nothing(trials):
    def third():
        while (draw := getrandbits(2)) == 3:
            pass
        return draw

    with trials(third) as subject:
        law = subject.explore(None, 10).law
    assert 0 < law.unresolved < 1e-9
    assert all(0 < Fraction(1, 3) - law[x] <= law.unresolved for x in range(3))
