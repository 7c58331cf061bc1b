import random
import secrets
import time
from collections import OrderedDict, namedtuple
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, permutations, product

import numpy as np
import pytest

from reference.shuffle import fisher_yates
from theorems.errors import BadInput
from theorems.explore import (
    Budget,
    Irreproducible,
    Law,
    Replay,
    absorb,
    evolve,
    exact_law,
    paths,
)

SMALL = Budget(search=20_000)
Pair = namedtuple("Pair", "first second")


@dataclass(frozen=True)
class Box:
    content: object


def failures(rng, stop=2):
    return next(n for n in count() if rng.randrange(stop) == 0)


def append_largest(tree, rng):
    """Randomized insertion of a new maximum into `(left, size, right)`."""
    size = tree[1] + 1 if tree else 1
    if rng.randrange(size) == 0:
        return tree, size, None
    return tree[0], size, append_largest(tree[2], rng)


def grow(n, rng):
    return append_largest(grow(n - 1, rng), rng) if n else None


@pytest.mark.parametrize("lazy", [True, False])
def test_a_shuffle_is_uniform(lazy):
    law = exact_law(lambda rng: fisher_yates(range(5), rng), lazy=lazy)
    assert law == Law.uniform(permutations(range(5)))


def test_a_coin_is_one_branch_unless_eager():
    assert len(list(paths(lambda rng: grow(5, rng)))) == 42
    assert len(list(paths(lambda rng: grow(5, rng), lazy=False))) > 1000
    assert exact_law(lambda rng: grow(5, rng)) == exact_law(lambda rng: grow(5, rng), lazy=False)


def test_results_are_frozen_and_plain():
    def function(rng):
        x = rng.randrange(2)
        return [x, {x}, {"key": [x]}, Pair(x, [x]), Box(frozenset([x]))]

    law = exact_law(function)
    assert law == Law.uniform(
        (x, frozenset([x]), frozenset([("key", (x,))]), Pair(x, (x,)), Box(frozenset([x])))
        for x in range(2)
    )
    assert {type(x) for o in law for x in (o[0], *o[1], o[3].first, *o[4].content)} == {int}


def test_no_lazy_number_is_left_in_a_result_that_was_not_due_for_replay():
    law = exact_law(lambda rng: Box((x := rng.randrange(99)) and x), budget=Budget(replays=0))
    assert [type(box.content) for box in law] == [int] * 99


def test_steps_with_merging_give_the_law_of_the_whole():
    law = Law({None: 1})
    for _ in range(7):
        law = evolve(law, append_largest)
    assert law == exact_law(lambda rng: grow(7, rng))


def test_evolving_keeps_what_was_unresolved():
    law = evolve(Law({0: 1, 1: 2}, unresolved=1), lambda x, rng: x + rng.randrange(2))
    assert law == Law({0: 1, 1: 3, 2: 2}, unresolved=2)


def test_absorption_leaves_a_remainder():
    def ruin(steps):
        walk = lambda x, rng: x + rng.choice([-1, 1])  # noqa: E731
        return absorb(Law({1: 1}), walk, until=lambda x: x in (0, 3), steps=steps)

    assert absorb(Law({1: 1}), lambda x, rng: 1 / 0, until=lambda x: False, steps=0).unresolved == 1
    assert ruin(0) == Law({}, unresolved=1)
    assert ruin(4) == Law({0: 10, 3: 5}, unresolved=1)


@pytest.mark.parametrize("lazy", [True, False])
def test_an_open_loop_is_followed_until_it_is_negligible(lazy):
    law = exact_law(failures, lazy=lazy)
    assert dict(law) == {n: Fraction(1, 2 ** (n + 1)) for n in range(128)}
    assert law.unresolved == Fraction(1, 2**128)


def test_a_deep_finite_program_is_resolved():
    law = exact_law(lambda rng: next((n for n in range(200) if rng.randrange(50) == 0), None))
    assert (law.unresolved, law[None]) == (0, Fraction(49, 50) ** 200)


def test_a_loop_that_never_ends_is_unresolved():
    def spin(rng):
        while rng.randrange(3):
            while True:
                rng.randrange(2)

    def flip(rng):
        while True:
            bool(rng.randrange(2))

    def recurse(rng):
        return rng.random() and recurse(rng)

    for lazy in (True, False):
        assert exact_law(spin, lazy=lazy, budget=SMALL) == Law({None: 1}, unresolved=2)
    assert exact_law(flip, budget=SMALL).unresolved == exact_law(recurse).unresolved == 1


def test_the_search_takes_the_likeliest_paths_first():
    found = paths(
        lambda rng: (failures(rng, 3), failures(rng, 5), rng.choice("abc")),
        budget=Budget(sweep=0, search=2_000),
    )
    chances = [float(path.probability) for path in found]
    assert len(chances) > 30
    assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize("sweep", [0, 1, 17, 100, 400])
def test_no_path_is_lost_or_repeated_when_the_sweep_gives_way(sweep):
    def function(rng):
        return fisher_yates("abcd", rng), rng.randrange(5) < 2

    assert exact_law(function, budget=Budget(sweep=sweep)) == exact_law(function)


def test_a_program_that_catches_everything_is_still_cut_off():
    def function(rng):
        try:
            return failures(rng)
        except BaseException:
            return bool(rng.randrange(2)) and "caught"

    assert exact_law(function) == exact_law(failures)


def keeps_a_draw():
    kept = []
    return lambda rng: (kept.append(rng.randrange(2)), kept[0] == 0)[1]


def shuffles_one_list():
    items = [1, 2, 3]
    return lambda rng: rng.shuffle(items) or items


@pytest.mark.parametrize(
    "function",
    [
        lambda rng: random.random() < 1e-30,
        lambda rng: np.random.random() < 1e-30,
        lambda rng: secrets.randbelow(1000),
        lambda rng: rng.choice(range(2 + secrets.randbelow(1000))) * 0 + secrets.randbelow(9),
        lambda rng: time.time_ns(),
        lambda rng: object(),
        shuffles_one_list(),
    ],
)
@pytest.mark.parametrize("explore", [exact_law, lambda function: list(paths(function))])
def test_unseen_randomness_is_an_error(function, explore):
    with pytest.raises(Irreproducible):
        explore(function)


def test_a_draw_kept_between_runs_is_an_error():
    with pytest.raises(BadInput, match=r"between runs"):
        exact_law(keeps_a_draw())


def test_an_exception_is_raised_with_its_draws():
    with pytest.raises(ZeroDivisionError) as caught:
        exact_law(lambda rng: 1 // (rng.randrange(9) - 7))
    assert "Replay([7])" in caught.value.__notes__[0]


def test_paths_give_exceptions_as_outcomes_and_draws_that_replay():
    def function(rng):
        x, y = rng.randrange(2**40), rng.randrange(2**40)
        return 1 / (x != y), rng.random() < rng.random() < 0.25

    found = list(paths(function))
    assert sum(path.probability for path in found) == 1
    assert sum(path.probability for path in found if path.error) == Fraction(1, 2**40)
    for path in found:
        assert path.confirmed
        if path.error:
            assert path.draws[0] == path.draws[1]
        else:
            assert function(Replay(path.draws)) == path.result


def test_explorations_nest():
    law = exact_law(lambda rng: (n := rng.choice([1, 2])) and exact_law(lambda r: r.randrange(n)))
    assert law == Law.uniform([Law({0: 1}), Law({0: 1, 1: 1})])


def test_replay_deals_every_method_its_draws():
    orders = {tuple(Replay(draws).sample("abc", 2)) for draws in product(range(3), range(2))}
    assert orders == set(permutations("abc", 2))
    assert Replay([2]).randrange(10, 0, -3) == 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Replay([]).random(), "more draws than were recorded"),
        (lambda: Replay([3]).randrange(3), "3 is no int in"),
        (lambda: Replay([0.5]).randrange(3), "0.5 is no int in"),
        (lambda: Budget(search=-1), "search=-1"),
        (lambda: exact_law(3), "needs a function"),
        (lambda: exact_law(lambda rng: Box([])), "a Box is no outcome"),
        (lambda: absorb(Law({0: 1}), max, until=bool, steps=-1), "not -1"),
        (lambda: exact_law(lambda rng: random.random() < 2), "uses a global generator"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(BadInput, match=cause):
        call()


def test_ordered_dicts_that_differ_in_order_are_different_outcomes():
    law = exact_law(lambda rng: OrderedDict.fromkeys(rng.sample("ab", 2), 0))
    assert law == Law.uniform([(("a", 0), ("b", 0)), (("b", 0), ("a", 0))])


def test_a_tuple_of_the_users_own_kind_is_kept_as_it_is():
    class Version(tuple):
        pass

    (outcome,) = exact_law(lambda rng: Version([1, 2]))
    assert type(outcome) is Version
