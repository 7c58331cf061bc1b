import shlex

import pytest

import theorems


@pytest.mark.parametrize(
    ("deed", "cap"),
    [("time.sleep(0.3)", "--timeout 0.1"), ("bytearray(3 * 10**8)", "--memory 200")],
)
def test_a_replay_has_the_caps_of_its_check(everyflip, tmp_path, deed, cap):
    (file := tmp_path / "cards.py").write_text(
        f"import random, time\ndef shuffle(a):\n    if len(a) == 1: {deed}\n    random.shuffle(a)"
    )
    code, out, _ = everyflip("check", "shuffle", f"{file}:shuffle", *cap.split())
    assert (code, out.rstrip().endswith(cap)) == (1, True), out
    code, out, _ = everyflip(*shlex.split(out.rpartition("  everyflip ")[2]))
    assert (code, "it does not finish" in out) == (1, True), out


def test_the_call_that_is_printed_has_the_caps_too():
    def nothing(items):
        return []

    call = theorems.check("shuffle", nothing, caps=theorems.Caps(2)).counterexample.replay
    assert call.endswith("caps=theorems.Caps(seconds=2, megabytes=1024))")
    assert not eval(call).valid


def test_an_alarm_on_a_large_input_replays_an_offending_run(hasty):
    def wary(a, b, c, rng):
        """Right, but for now and then rejecting a large product."""
        if len(a) > 10 and rng.randrange(3) == 0:
            return False
        r = [rng.randrange(2) for _ in a]
        return times(a, times(b, r)) == times(c, r)

    def times(matrix, vector):
        return [sum(x * y for x, y in zip(row, vector, strict=True)) for row in matrix]

    for seed in range(3):
        judgement = theorems.check("freivalds", wary, seed=seed)
        example = judgement.counterexample
        assert "rests on the whole sample" in " ".join(judgement.notes), judgement
        run = theorems.rerun("freivalds", wary, example.input.label, seed=example.ticket.seed)
        assert run.outcome is False
