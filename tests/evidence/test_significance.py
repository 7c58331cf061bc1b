"""False alarms and power, measured at a level where they can be counted."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, exp, factorial, inf, log, prod, sqrt

import numpy as np
import pytest

from theorems.evidence import significance
from theorems.evidence.significance import (
    CELLS,
    not_uniform,
    rank_tables,
    too_frequent,
    too_large,
    too_rare_or_frequent,
)
from theorems.explore import Law, Replay, exact_law

ALPHA = 0.05
REPEATS = 1000


def rate(test, repeats=REPEATS):
    rng = np.random.default_rng(1)
    return sum(test(rng).alarm for _ in range(repeats)) / repeats


def alarm_probability(runs, claimed, true, alpha):
    alarms = [hits for hits in range(runs + 1) if too_frequent(hits, runs, claimed, alpha).alarm]
    return sum(comb(runs, hits) * true**hits * (1 - true) ** (runs - hits) for hits in alarms)


@pytest.mark.parametrize("alpha", [ALPHA, 1e-9])
@pytest.mark.parametrize("chance", [Fraction(1, 100), Fraction(1, 2), Fraction(3, 4)])
def test_a_count_has_exactly_the_rates_promised(chance, alpha):
    assert alpha / 30 < alarm_probability(300, float(chance), chance, alpha) <= alpha
    wrong = chance + Fraction(too_frequent(0, 300, float(chance), alpha).detects)
    assert alarm_probability(300, float(chance), float(wrong), alpha) == pytest.approx(0.9)


def test_an_impossible_event_raises_the_alarm_at_once():
    assert too_frequent(1, 100, 0.0, 1e-9).alarm
    assert not too_frequent(0, 100, 0.0, 1e-9).alarm
    assert not too_frequent(100, 100, 1.0, 1e-9).alarm


@pytest.mark.parametrize(
    ("draw", "variance"),
    [
        (lambda rng: rng.choice([-1, 1], 200), 1),
        (lambda rng: rng.geometric(0.1, 200) - 10, 90),
        (lambda rng: 500 * (rng.random(200) < 1 / 500) - 1, 499),
    ],
    ids=["symmetric", "skewed", "rare and huge"],
)
def test_a_mean_has_few_false_alarms_and_the_power_promised(draw, variance):
    def shifted_by(shift):
        return lambda rng: too_large(Counter((draw(rng) + shift).tolist()), variance, ALPHA)

    assert rate(shifted_by(0)) <= ALPHA
    assert rate(shifted_by(too_large({0: 200}, variance, ALPHA).detects)) >= 0.9


def test_tables_have_few_false_alarms_and_the_power_promised():
    def biased_by(bias):
        return lambda rng: not_uniform(
            [rng.multinomial(400, [0.5 - bias, 0.5 + bias]), rng.multinomial(30, [1 / 8] * 8)],
            ALPHA,
        )

    assert rate(biased_by(0), 400) <= ALPHA
    assert rate(biased_by(not_uniform([[200, 200], [0] * 8], ALPHA).detects), 400) >= 0.86


def test_a_tail_raises_the_alarm_from_alpha_down():
    assert too_frequent(3, 3, 1 / 2, 1 / 8) == (True, pytest.approx(0.9 ** (1 / 3) - 1 / 2))
    assert too_frequent(3, 3, 1 / 4, 1 / 65) == (False, 3 / 4)


def test_two_tails_share_alpha_and_the_weaker_one_gives_the_power():
    chance = Fraction(1, 5)
    masses = [comb(60, k) * chance**k * (1 - chance) ** (60 - k) for k in range(61)]
    for hits, alpha in product(range(30), (0.05, 0.2)):
        alarm, detects = too_rare_or_frequent(hits, 60, chance, alpha)
        assert alarm == (min(sum(masses[: hits + 1]), sum(masses[hits:])) <= alpha / 2)
        assert detects == too_frequent(0, 60, 1 / 5, alpha / 2).detects


@pytest.mark.parametrize("loss", [0, 0.3, 2])
def test_a_mean_raises_the_alarm_where_markovs_inequality_allows(loss):
    # With 50 runs, variance 3 and alpha = e^-3 the scale is 1/5, and the product must reach e^6.
    def factor(x):
        return 1 + x / 5 + (x / 5) ** 2 / 2

    needed = (exp(6) * factor(loss) ** 10) ** (1 / 40)
    gain = 5 * (sqrt(2 * needed - 1) - 1)
    assert too_large({gain + 1e-9: 40, -loss: 10}, 3, exp(-3)).alarm
    assert not too_large({gain - 1e-9: 40, -loss: 10}, 3, exp(-3)).alarm


def test_the_error_that_a_mean_detects_solves_the_bound_for_the_other_side():
    x = too_large({0: 50}, 3, exp(-3)).detects / 5
    assert x < 1
    assert 50 * (x - x**2 / 2) == pytest.approx(6 + 3 + log(10))
    assert too_large({0: 22}, 3, exp(-3)).detects == inf > too_large({0: 23}, 3, exp(-3)).detects


def test_only_a_variable_without_variance_is_refuted_by_one_excess():
    assert too_large({-1: 9, 1e-9: 1}, 0, ALPHA) == (True, 0)
    assert too_large({-1: 9, 0: 1}, 0, ALPHA) == (False, 0)
    assert not too_large({-1: 9, 1e-9: 1}, 1e-3, ALPHA).alarm


@pytest.mark.parametrize(("cells", "runs"), [(2, 0), (2, 1), (2, 30), (3, 6), (8, 2)])
def test_the_evidence_against_a_uniform_table_has_mean_one(cells, runs):
    tables = [x for x in product(range(runs + 1), repeat=cells) if sum(x) == runs]
    ways = {x: factorial(runs) / prod(map(factorial, x)) for x in tables}
    total = sum(ways[x] * exp(significance._log_evidence(x)) for x in tables)
    assert total == pytest.approx(cells**runs, rel=1e-8)


def test_tables_raise_the_alarm_when_their_mean_evidence_reaches_one_over_alpha():
    tables = [[5, 25], [1, 2, 19], [0] * 8]
    alpha = 3 / sum(exp(significance._log_evidence(table)) for table in tables)
    assert not_uniform(tables, alpha * 1.001).alarm
    assert not not_uniform(tables, alpha * 0.999).alarm


def test_the_first_table_alone_has_the_power_promised():
    empty = [[0] * 2] * 4
    chance = 1 / 2 + not_uniform([[40, 40], *empty], 1e-3).detects
    alarms = [k for k in range(40, 81) if not_uniform([[80 - k, k], *empty], 1e-3).alarm]
    power = sum(comb(80, k) * chance**k * (1 - chance) ** (80 - k) for k in alarms)
    assert power == pytest.approx(0.9)


@pytest.mark.parametrize(
    "table",
    [[150, 50] * 4, list(range(79, 122, 6)), list(range(121, 78, -6))],
    ids=["no trend", "rising", "falling"],
)
def test_both_a_bias_and_a_slight_trend_are_found(table):
    assert not_uniform([[0, 0], table], ALPHA).alarm


@pytest.mark.parametrize(("size", "table"), [(2, 0), (8, 6), (9, 7), (15, 7), (16, 8), (37, 9)])
def test_a_uniform_rank_falls_in_a_uniform_cell_of_the_table_for_its_size(size, table):
    law = exact_law(lambda rng: rank_tables([(0, 1), (rng.choice(range(size)), size)], rng))
    assert {sum(map(sum, tables)) for tables in law} == {1}
    assert law.map(lambda tables: tables[table].index(1)) == Law.uniform(range(min(size, CELLS)))


def test_cells_keep_the_order_of_ranks_so_that_a_trend_shows():
    for rank, cell in ((0, 0), (17, 3), (36, 7)):
        assert {tables[9].index(1) for tables in exact_law(partial(rank_tables, [(rank, 37)]))} == {
            cell
        }


def test_ranks_add_up_in_tables_that_are_fixed_ahead_of_the_data():
    tables = rank_tables([(1, 2), (10**30 - 1, 10**30)] * 2, Replay([0, CELLS - 1]))
    assert (tables[0], tables[-1]) == ([0, 2], [0] * (CELLS - 1) + [2])
    assert list(map(len, tables)) == list(map(len, rank_tables([], Replay([]))))
