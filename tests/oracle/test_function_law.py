import random

import pytest

from theorems.oracle.function_law import CUT_SHORT, function_law
from theorems.oracle.setup import Setup


def test_a_sample_goes_on_after_an_exception():
    result, notes = function_law(Setup(lambda: 6 // random.randrange(3)), "sampling", 3000, 1)
    assert (result.law.total, notes) == (3000, ())
    assert result.law["raises ZeroDivisionError"] == pytest.approx(1 / 3, abs=0.04)


@pytest.mark.parametrize(
    ("deed", "outcome"), [("bytearray(2**62)", "runs away"), ("os._exit(9)", "dies")]
)
def test_a_sample_that_is_cut_short_says_so(tmp_path, deed, outcome):
    file = tmp_path / "die.py"
    roll = f"1 // random.randrange(2) if random.randrange(200) else {deed}"
    file.write_text(f"import os, random\ndef roll():\n    return {roll}\n")
    result, notes = function_law(Setup(f"{file}:roll"), "sampling", 10**6, 1)
    assert notes == (CUT_SHORT,)
    assert result.law.weights[outcome] == 1 < result.law.weights["raises ZeroDivisionError"]
