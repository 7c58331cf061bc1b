"""Slow code is judged on what there was time for, and is not called wrong for being slow."""

import random
import time

import pytest

import theorems
from theorems.oracle import observer
from theorems.oracle.subject import Caps

pytestmark = pytest.mark.usefixtures("patched_once", "brisk")


def shuffle(items):
    return random.sample(items, len(items))


def out_of_memory_from(size, function):
    def limited(items):
        if len(items) >= size:
            raise MemoryError
        return function(items)

    return limited


def test_too_little_coverage_is_undecided(monkeypatch):
    monkeypatch.setattr(observer, "WHOLE_CHECK", 1)
    monkeypatch.setattr(observer, "EXPLORING_CORE", 0.1)

    def sleepy(items):
        time.sleep(0.05 * (len(items) - 1))
        return shuffle(items)

    judgement = theorems.check("shuffle", sleepy)
    assert judgement.verdict == "undecided"
    assert "timeout" in judgement.reason
    assert sum(judgement.coverage.sampled.values()) < 100


def test_probes_share_a_limit(monkeypatch):
    monkeypatch.setattr(Caps, "probing", 0.05)
    judgement = theorems.check("reservoir", lambda stream, k: time.sleep(0.02))
    assert judgement.verdict == "undecided"
    assert "too slow" in judgement.reason


def test_an_exponential_method_is_not_tried_on_large_inputs():
    judgement = theorems.check("shuffle", out_of_memory_from(12, shuffle))
    assert judgement.verdict == "matches"
    assert judgement.notes[0].startswith("not tried from size 52 on")
    assert not judgement.coverage.large


def test_passing_a_cap_on_a_small_input_is_wrong():
    assert theorems.check("shuffle", out_of_memory_from(3, shuffle)).verdict == "wrong"


def test_a_rare_hang_on_a_large_input_is_wrong(monkeypatch):
    monkeypatch.setattr(observer, "SAMPLING_LARGE", 5)
    large = iter(range(25))

    def rarely(items):
        if len(items) > 12 and next(large, None) is None:
            raise MemoryError
        return shuffle(items)

    assert theorems.check("shuffle", rarely).verdict == "wrong"


def test_a_sort_whose_growth_is_unknown_is_undecided():
    judgement = theorems.check("quicksort", out_of_memory_from(12, sorted))
    assert judgement.verdict == "undecided"
    assert "size 256" in judgement.reason
