"""Rows that pass for weights, but are more likely a total, a title or a count of the rows.

Any word may be a key and any number a weight, so only the user can tell.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from theorems.formats.numbers import is_count, is_number
from theorems.formats.table import TOTAL
from theorems.formats.text import Cell
from theorems.formats.weight_columns import Columns, role_of
from theorems.formats.weights import Weighted

# Among fewer weights, or whole ones this small, a sum or a count arises by chance too often.
_FEWEST_OTHERS = 3
_SMALL = 20


def refuse_labelled_total(keys: list[Cell], weighted: Weighted) -> None:
    """`total` is also a word that people count, so the weight must be the sum of the others."""
    for key in (keys[0], keys[-1]) if len(keys) > 2 else ():
        weight = weighted.p[weighted.names.index(key.text)]
        if TOTAL.fullmatch(key.text) and _is_total(weight, weighted.p):
            raise key.error("this looks like a total; delete it, or move it if it is a key")


def refuse_strays(columns: Columns, weighted: Weighted, has_header: bool) -> None:
    """`weighted` is what `columns` give. A user who names the columns is not asked."""
    keys, cells, p = columns.keys, columns.p, weighted.p
    option = f"--columns {','.join(columns.roles)}"
    advice = f"delete it, or give {option} if it is a weight"
    if _ends_in_total(p) and (keys is None or _ends_in_sum_of_keys(keys)):
        raise cells[-1].error(f"{cells[-1]} is the sum of the other weights; {advice}")
    if has_header:
        return
    if keys is None and cells and is_count(cells[0].text) and _starts_with_count(p):
        raise cells[0].error(f"{cells[0]} is the number of weights that follow; {advice}")
    if keys and len(keys) > 2 and _is_title(keys, cells[0]):
        raise keys[0].error(f"if this is a title, begin it with '# '; if not, give {option}")


def _is_total(weight: Fraction, weights: Sequence[Fraction]) -> bool:
    """Whether it is the sum of the others, which may have been rounded by a hundredth."""
    return abs(sum(weights) - 2 * weight) * 100 <= weight


def _ends_in_total(p: Sequence[Fraction]) -> bool:
    """Probabilities that end in 1/2 do not, and nor does the textbook's 1, 1, 2, 4, 8."""
    if sum(map(bool, p[:-1])) < _FEWEST_OTHERS or sum(p) == 1:
        return False
    return _is_total(p[-1], p) and not p[-1] == 2 * p[-2] == 4 * p[-3]


def _ends_in_sum_of_keys(keys: list[Cell]) -> bool:
    """A spreadsheet sums each column of numbers."""
    numbers = [int(key.text) for key in keys if is_count(key.text)]
    return len(numbers) == len(keys) and numbers[-1] == sum(numbers[:-1])


def _starts_with_count(p: Sequence[Fraction]) -> bool:
    are_small = all(weight.denominator == 1 and weight <= _SMALL for weight in p)
    return p[0] == len(p) - 1 >= _FEWEST_OTHERS and not are_small


def _is_title(keys: list[Cell], weight: Cell) -> bool:
    """As `word,2024` or `Counts for 2024` is, or the `0,1` that pandas writes above words."""
    first, *others = keys
    if (first.text, weight.text) == ("0", "1"):
        return not any(is_number(key.text) for key in others)
    is_year = bool(re.fullmatch(r"(19|20)\d\d", weight.text))
    is_phrase = " " in first.text and not any(" " in key.text for key in others)
    return is_year and (is_phrase or role_of(first) != "-")
