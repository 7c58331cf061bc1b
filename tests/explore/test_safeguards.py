"""The explorer's limits and replays, each at its edge."""

import sys
from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from itertools import count, permutations, product
from math import log2
from pathlib import Path

import pytest

from theorems.errors import BadInput
from theorems.explore import (
    Budget,
    Irreproducible,
    Law,
    Replay,
    Unfollowable,
    absorb,
    evolve,
    exact_law,
    paths,
)
from theorems.explore.explorer import STRIDE
from theorems.explore.laws import STEPWISE
from theorems.explore.rationed import rationed
from theorems.explore.search import DEEP
from theorems.explore.variables import SLIVER

WIDEST = 2**20


def coins(n):
    return lambda rng: sum(rng.randrange(2) == 0 for _ in range(n))


def test_a_ration_allows_exactly_so_many_draws():
    def law(draws):
        return exact_law(lambda rng: rationed(coins(2), draws, "cut short", rng))

    assert law(2) == Law({0: 1, 1: 2, 2: 1})
    assert law(1) == law(0) == Law({"cut short": 1})


@pytest.mark.parametrize("lazy", [True, False])
def test_a_run_may_have_exactly_as_many_draws_as_the_budget_allows(lazy):
    assert exact_law(coins(3), lazy=lazy, budget=Budget(length=3)).unresolved == 0
    assert exact_law(coins(4), lazy=lazy, budget=Budget(length=3)).unresolved == 1


def test_every_way_in_passes_on_its_options():
    def plain(_, rng):
        return type(rng.randrange(2)) is int

    start, none = Law({False: 1}), Budget(length=0)
    assert evolve(start, plain, lazy=False) == Law({True: 1})
    assert absorb(start, plain, until=bool, lazy=False) == Law({True: 1})
    assert absorb(start, lambda _, rng: rng.randrange(10**9) >= 0, until=bool) == Law({True: 1})
    assert absorb(start, plain, until=bool, budget=none).unresolved == 1
    assert list(paths(coins(1), budget=none)) == []


@pytest.mark.parametrize(("replays", "odd_one"), [(70, 70), (0, STRIDE), (0, 2 * STRIDE)])
def test_the_first_paths_and_a_sample_of_the_rest_are_replayed(replays, odd_one):
    def step(state, rng):
        return state == odd_one and type(rng.randrange(2)) is int

    with pytest.raises(Irreproducible):
        evolve(Law.uniform(range(1, 130)), step, budget=Budget(replays=replays))


@pytest.mark.parametrize("telling", [0, 1, 999])
def test_replays_try_both_ends_of_a_draw_and_its_inside(telling):
    def function(rng):
        x = rng.randrange(1000)
        return type(x) is int and (500 < x < 999 if telling == 1 else x == telling)

    with pytest.raises(Irreproducible):
        exact_law(function)


def test_a_replay_must_use_every_draw_and_raise_the_same_error():
    def draws_less(rng):
        if type(rng.randrange(2)) is not int:
            rng.randrange(2)

    def raises_another(rng):
        raise KeyError if type(rng.randrange(2)) is int else IndexError

    for function in (draws_less, raises_another):
        with pytest.raises(Irreproducible):
            exact_law(function)


@pytest.mark.parametrize(
    "later",
    [
        lambda rng: True,
        lambda rng: rng.randrange(5) == 0,
        lambda rng: rng.randrange(4) < 3,
        lambda rng: int(rng.randrange(4)),
    ],
)
@pytest.mark.parametrize(
    "first", [lambda rng: rng.randrange(4) == 0, lambda rng: rng.randrange(4) < 2]
)
def test_a_function_that_changes_its_question_is_caught_without_a_replay(first, later):
    calls = count()
    with pytest.raises(Irreproducible, match="drew differently"):
        exact_law(lambda rng: (later if next(calls) else first)(rng), budget=Budget(replays=0))


def test_a_draw_of_another_exploration_is_not_ranked():
    def function(rng):
        x = rng.random()
        return exact_law(lambda inner: x < inner.random())

    with pytest.raises(Unfollowable, match="two explorations"):
        exact_law(function)


def test_only_a_sliver_may_go_unconfirmed():
    def function(rng):
        x = rng.random()
        rng.random()  # Roomy as it is, it does not make the path safe.
        return x > 0.5 and x < Fraction(1, 2) + Fraction(1, 10**30)

    found = {path.result: path for path in paths(function) if not path.confirmed}
    assert [(x.result, x.probability) for x in found.values()] == [(True, Fraction(1, 10**30))]


def test_a_choice_may_be_as_wide_as_stated_and_no_wider():
    for use in (lambda rng, n: int(rng.randrange(n)), lambda rng, n: int(rng.random() * n)):
        first = next(paths(lambda rng, use=use: use(rng, WIDEST)))
        assert first.probability == Fraction(1, WIDEST)
        with pytest.raises(Unfollowable, match="more than"):
            next(paths(lambda rng, use=use: use(rng, WIDEST + 2)))


def test_a_recursion_without_draws_is_an_error_and_no_open_loop():
    def function(rng):
        raise RecursionError

    with pytest.raises(RecursionError):
        exact_law(function)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda rng: rng.randrange(0), ValueError, "empty range"),
        (lambda rng: rng.randrange(3, 3), ValueError, "empty range"),
        (lambda rng: rng.randrange(5, None, 2), TypeError, "needs a stop"),
        (lambda rng: rng.sample("ab", 3), ValueError, "larger than"),
        (lambda rng: rng.sample("ab", -1), ValueError, "negative"),
        (lambda rng: rng.sample({1, 2}, 1), TypeError, "sequence"),
    ],
)
def test_what_random_refuses_is_refused(call, error, cause):
    with pytest.raises(error, match=cause) as caught:
        exact_law(call)
    assert caught.type is error


def test_replay_refuses_a_draw_outside_its_range():
    for draw, call in product((-1, 1, -0.5, 1.0), (Replay.random, lambda rng: rng.randrange(1))):
        with pytest.raises(BadInput):
            call(Replay([draw]))


def test_a_draw_is_stale_in_any_later_run():
    kept = []

    def function(rng):
        which = rng.choice(range(3))
        kept.append(rng.randrange(2))
        return which == 2 and kept[1] == 0

    with pytest.raises(Unfollowable, match="outlived its run"):
        exact_law(function, budget=Budget(replays=0))


@pytest.mark.parametrize("k", range(5))
def test_a_sample_of_any_size_is_uniform(k):
    assert exact_law(lambda rng: rng.sample("abcd", k)) == Law.uniform(permutations("abcd", k))


def test_one_of_very_many_is_sampled_with_one_draw():
    assert Replay([123]).sample(range(1000), 1) == [123]


def test_a_postponed_branch_keeps_its_starting_state():
    law = evolve(Law({0: 1, 10: 3}), lambda x, rng: x + coins(2)(rng), budget=Budget(sweep=0))
    assert law == Law({0: 1, 1: 2, 2: 1, 10: 3, 11: 6, 12: 3})


def test_the_sweep_ends_when_its_draws_are_spent():
    assert exact_law(coins(3), budget=Budget(sweep=6, search=0)).unresolved == Fraction(6, 8)
    assert exact_law(coins(3), budget=Budget(sweep=7, search=0)).unresolved == Fraction(5, 8)


def test_the_search_ends_when_its_draws_are_spent():
    def resolved(search):
        return len(
            list(paths(lambda rng: rng.choice("abc"), budget=Budget(sweep=0, search=search)))
        )

    assert [resolved(search) for search in range(6)] == [0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda rng: rng.setstate(None), "sets the state"),
        (lambda rng: rng.getstate(), "copies the state"),
        (lambda rng: rng.seed(1), "seeds its generator"),
    ],
)
def test_the_state_of_the_generator_is_out_of_reach(call, cause):
    for run in (exact_law, lambda call: call(Replay([]))):
        with pytest.raises(Unfollowable, match=cause):
            run(call)


def test_a_function_that_changes_which_draws_it_ranks_is_caught_without_a_replay():
    calls = count()

    def function(rng):
        x, y = rng.random(), rng.random()
        return x < y if next(calls) else y < x

    with pytest.raises(Irreproducible, match="drew differently"):
        exact_law(function, budget=Budget(replays=0))


@pytest.mark.parametrize(
    "ask",
    [
        lambda rng, n: rng.random() < 1 / n,
        lambda rng, n: int(rng.random() * n),
        lambda rng, n: rng.randrange(60) % n > 9,
        lambda rng, n: int(rng.randrange(n)),
        lambda rng, n: rng.randrange(61) % n > 9,
        lambda rng, n: rng.randrange(62) % (n + 2) > 9,
    ],
)
def test_a_function_that_changes_a_number_in_its_question_is_caught_without_a_replay(ask):
    calls = count()
    with pytest.raises(Irreproducible, match="drew differently"):
        exact_law(lambda rng: ask(rng, 3 if next(calls) else 4), budget=Budget(replays=0))


def test_the_default_budgets_are_those_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/explorer.md").read_text(encoding="utf-8")
    rows = {name: f"| `{name}` | {limit:,} |" for name, limit in asdict(Budget()).items()}
    rows["replays"] = f"| `replays` | {Budget().replays:,}; {STEPWISE.replays} in `evolve`"
    assert [row for row in rows.values() if row not in manual] == []
    assert f"one in {STRIDE} is" in manual
    assert f"After a path of {DEEP} choices" in manual
    assert f"less than 2^{log2(SLIVER):g}," in manual


def test_absorption_takes_two_hundred_steps_unless_told():
    def reaching(last):
        return absorb(
            Law({0: 1}), lambda x, rng: x + 1, until=last.__eq__, budget=Budget(replays=0)
        )

    assert (reaching(200).unresolved, reaching(201).unresolved) == (0, 1)


def test_budgets_and_paths_are_values():
    assert len({Budget(bits=1), Budget(bits=1), *paths(coins(1)), *paths(coins(1))}) == 3
    with pytest.raises(TypeError, match="positional"):
        Budget(1)


def test_the_earlier_a_path_the_more_often_it_is_replayed():
    runs = Counter()
    exact_law(lambda rng: runs.update([rng.choice(range(7))]))
    assert [count - 1 for count in runs.values()] == [32, 8, 3, 2, 1, 1, 1]


def test_a_replay_that_differs_gives_both_results():
    with pytest.raises(Irreproducible, match=r"gave False when explored, but True .* keeps state"):
        exact_law(lambda rng: type(rng.randrange(2)) is int)


def test_the_paths_beside_an_endless_recursion_are_still_found():
    def recurse(rng):
        return rng.random() and recurse(rng)

    assert exact_law(lambda rng: rng.choice([0, 1, 0]) and recurse(rng)) == Law(
        {0: 2}, unresolved=1
    )


def test_numpy_need_not_be_loaded(monkeypatch):
    monkeypatch.delitem(sys.modules, "numpy", raising=False)
    assert exact_law(coins(1)) == Law({0: 1, 1: 1})
