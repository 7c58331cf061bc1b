from fractions import Fraction

import pytest

from theorems.explore import Law


def test_laws_are_equal_when_their_probabilities_are():
    assert Law({1: 1, 2: 2}) == Law({2: 4, 1: 2}) == {1: Fraction(1, 3), 2: Fraction(2, 3)}
    assert hash(Law({1: 1, 2: 2})) == hash(Law({2: 4, 1: 2})) != hash(Law({1: 2, 2: 1}))
    assert Law({1: 1, 2: 2}) != Law({1: 1, 3: 2})
    assert Law({1: 1}, unresolved=1) != Law({1: 1, 2: 1})
    assert Law({1: 1}, unresolved=1) != Law({1: 1})


def test_moments_need_the_whole_law():
    die = Law.uniform(range(1, 7))
    assert (die.mean(), die.variance()) == (Fraction(7, 2), Fraction(35, 12))
    with pytest.raises(ValueError, match="unresolved"):
        Law({1: 1}, unresolved=1).mean()


def test_any_number_of_digits_is_printed():
    assert repr(Law({"a": 1})) == "Law({'a': 1})"
    assert repr(Law({0: 1, 1: 2}, unresolved=1)) == "Law({0: 1/4, 1: 1/2}, unresolved=1/4)"
    assert f"1/1{'0' * 5000}" in repr(Law({0: 1}, unresolved=10**5000 - 1))


def test_the_table_is_escaped_and_short():
    table = Law(dict.fromkeys(["<b>", *range(99)], 1), unresolved=100)._repr_html_()
    assert "&lt;b&gt;" in table
    assert "<td>50 more</td><td>1/4</td>" in table
    assert "</tr><tr><td>unresolved</td><td>1/2</td>" in table


@pytest.mark.parametrize(
    ("weights", "unresolved"),
    [({}, 0), ({1: 0}, 0), ({1: 3, 2: -1}, 0), ({1: 3}, -1), ({1: 0.5}, 0)],
)
def test_weights_are_integers_that_make_a_law(weights, unresolved):
    with pytest.raises(ValueError, match="weights"):
        Law(weights, unresolved)


def test_an_outcome_without_weight_is_absent():
    law = Law({1: 2, 2: 0})
    assert (list(law), 1 in law, 2 in law, law[2]) == ([1], True, False, 0)
    assert Law({1: 1}, unresolved=1) != Law({2: 1}, unresolved=1)


def test_a_statistic_and_an_event_leave_the_unresolved_part_alone():
    law = Law({1: 1, 2: 2, 3: 4}, unresolved=3)
    assert law.map(lambda x: x % 2) == Law({1: 5, 0: 2}, unresolved=3)
    assert law.probability(lambda x: x > 1) == Fraction(3, 5)


def test_moments_weigh_each_outcome_exactly():
    law = Law({0.1: 3, 2: 1})
    assert law.mean() == (3 * Fraction(0.1) + 2) / 4
    assert law.variance() == (2 - Fraction(0.1)) ** 2 * 3 / 16
