"""Right code that is held up is never called wrong. A stopped process stands for a starved one."""

import sys

import pytest

import theorems
from theorems.oracle.foreign import stopwatch
from theorems.oracle.wire import connection

CAPS = theorems.Caps(seconds=0.1)
STALLING = """
import os, random, signal, subprocess, sys, threading, time

calls = 0

def stop(seconds):
    subprocess.Popen(["sh", "-c", f"sleep {{seconds}}; kill -CONT {{os.getpid()}}"])
    os.kill(os.getpid(), signal.SIGSTOP)

def spin():
    while True:
        pass

def shuffle(items):
    global calls
    random.gauss(0, 1)  # So that it is sampled.
    calls += 1
    if calls == 50 and not os.path.exists({mark!r}):
        open({mark!r}, "w").close()
        {deed}
    random.shuffle(items)
    return items
"""
SERVING = """
print(1, flush=True)
for line in sys.stdin:
    seed, count, *rest = line.split()
    print(seed, 0, count, *shuffle(rest[: int(count)]), flush=True)
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture
def check(tmp_path, monkeypatch, brisk):
    """Check a right shuffle that does a deed in just one of its runs."""
    monkeypatch.setattr(connection, "GRACE", 0.1)

    def check(deed, as_program=True):
        file, mark = tmp_path / "cards.py", tmp_path / "done"
        file.write_text(STALLING.format(deed=deed, mark=str(mark)) + SERVING * as_program)
        code = [sys.executable, str(file)] if as_program else f"{file}:shuffle"
        judgement = theorems.check("shuffle", code, caps=CAPS)
        assert mark.exists()
        return judgement

    return check


@on_linux
def test_the_time_in_which_a_program_is_held_up_does_not_count(check):
    assert (judgement := check("stop(0.6)")).verdict == "matches", judgement


@on_linux
def test_a_program_that_stays_held_up_gets_no_verdict(check, monkeypatch):
    monkeypatch.setattr(stopwatch, "LONGEST_HOLD", 3)
    assert (judgement := check("stop(60)")).verdict == "undecided", judgement
    assert "hardly got a processor" in judgement.reason


@pytest.mark.parametrize("as_program", [True, False])
def test_a_wait_that_does_not_come_again_gets_no_verdict(check, as_program):
    assert (judgement := check("time.sleep(60)", as_program)).verdict == "undecided", judgement
    assert "not when it was repeated" in judgement.reason


@on_linux
@pytest.mark.parametrize(
    ("deed", "as_program"),
    [("spin()", False), ("(worker := threading.Thread(target=spin)).start(); worker.join()", True)],
)
def test_one_run_that_works_past_the_cap_is_a_hang(check, deed, as_program):
    assert (judgement := check(deed, as_program)).verdict == "wrong", judgement
    assert "does not finish" in judgement.reason
