"""Exceptions, hangs and output."""

import gc
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from theorems.errors import BadInput, CannotTell
from theorems.explore import Law
from theorems.oracle.running import TimeUp, Trials, time_limit
from theorems.oracle.subject import Adapter, Caps, Failure, Ticket

RUNS_AWAY = Failure("runs away")
HANGS = {
    "spins": "while True: pass",
    "sleeps": "time.sleep(1000)",
    "naps": "while True: time.sleep(0.0001)",
    "runs out of memory": "bytearray(2**62)",
    "draws": "while True: random.random()",
    "draws and branches": "while random.randrange(3) in {0, 1, 2}: pass",
    "swallows": "while True:\n try:\n  while True: pass\n except: pass",
    "swallows twice": (
        "while True:\n try:\n  while True:\n   try: time.sleep(9)\n   except: pass\n except: pass"
    ),
    "swallows and draws": "while True:\n try: random.choice('ab')\n except: continue",
    "swallows and returns": "try: time.sleep(1000)\nexcept: pass",
}


def one_time_in_three(body):
    lines = "".join(f"  {line}\n" for line in body.splitlines())
    return f"import random, sys, time\ndef f():\n if random.randrange(3) == 1:\n{lines} return 0"


@pytest.mark.parametrize("name", HANGS)
def test_a_hang_is_an_outcome(trials, name):
    tracer = sys.gettrace()
    with trials(one_time_in_three(HANGS[name]), seconds=0.05) as subject:
        observed = subject.explore(None, 20)
        assert observed.law == Law({0: 2, RUNS_AWAY: 1})
        assert subject.rerun(None, observed.tickets[RUNS_AWAY]) == RUNS_AWAY
        assert subject.sample(None, 1000, seed=1).law.weights[RUNS_AWAY] == 1
    assert sys.gettrace() is tracer


def test_hangs_on_many_paths_are_all_counted(trials):
    source = "import random\ndef f():\n x = random.choice(range(60))\n while x % 3: pass"
    with trials(source, seconds=0.1) as subject:
        assert subject.explore(None, 20).law == Law({None: 1, RUNS_AWAY: 2})


def test_a_loop_with_an_unlikely_way_out_is_unresolved(trials):
    with trials("import random\ndef f():\n while random.getrandbits(31): pass", 0.05) as subject:
        law = subject.explore(None, 0.3).law
    assert RUNS_AWAY not in law
    assert law.unresolved > 0.99


def test_a_hopeless_tree_is_left_unresolved(trials):
    source = "import random\nf = lambda: sum(random.choice([0, 1]) for _ in range(200))"
    with trials(source) as subject:
        assert subject.explore(None, 0.1).law.unresolved > 0.99


@pytest.mark.parametrize(
    ("body", "name", "detail"),
    [
        ("1 // 0", "ZeroDivisionError", "by zero (theirs.py, line 4)"),
        ("sys.exit(3)", "SystemExit", "3 (theirs.py, line 4)"),
        ("input()", "EOFError", "(theirs.py, line 4)"),
        ("random.choice([])", "IndexError", "empty sequence (theirs.py, line 4)"),
        ("def g(): random.choice('ab'); g()\ng()", "RecursionError", "(theirs.py, line 4)"),
    ],
)
def test_an_exception_is_an_outcome(trials, body, name, detail):
    with trials(one_time_in_three(body)) as subject:
        law = subject.explore(None, 20).law
    assert law[Failure("raises", name)] == Fraction(1, 3)
    assert next(outcome for outcome in law if outcome).detail.endswith(detail)


@pytest.mark.parametrize("error", [BadInput, CannotTell])
def test_an_adapters_own_errors_pass_through(trials, error):
    def refuse():
        raise error("no tree")

    with trials(refuse) as subject:
        with pytest.raises(error, match="no tree"):
            subject.explore(None, 10)
        with pytest.raises(error, match="no tree"):
            subject.sample(None, 1, seed=1)


@pytest.mark.parametrize("loud", [False, True])
def test_output_is_caught_and_shown_only_if_loud(capsys, loud):
    def adapt(code, options, harness):
        return Adapter(lambda data: (code(data), harness.printed())[1], {})

    with Trials(lambda: print, adapt, {}, Caps(), loud=loud) as subject:
        assert [subject.rerun(x, Ticket(draws=())) for x in "ab"] == ["a\n", "b\n"]
    assert capsys.readouterr().out == ("a\nb\n" if loud else "")


def test_a_debugger_may_take_its_time(trials):
    tracer = sys.gettrace()
    with trials(lambda: time.sleep(0.1), seconds=0.01, loud=True) as subject:
        sys.settrace(lambda *_: None)
        try:
            assert subject.rerun(None, Ticket(draws=())) is None
        finally:
            sys.settrace(tracer)


def test_an_earlier_timer_survives():
    earlier = signal.setitimer(signal.ITIMER_REAL, 500)
    try:
        with pytest.raises(TimeUp), time_limit(0.01):
            time.sleep(100)
        assert 400 < signal.getitimer(signal.ITIMER_REAL)[0] < 500
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier)


def test_it_works_outside_the_main_thread(trials):
    def explore():
        with trials(one_time_in_three("return 1")) as subject:
            return subject.explore(None, 10).law

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(explore).result() == Law({0: 2, 1: 1})


def test_the_collector_has_no_callback_in_which_a_limit_could_be_lost():
    phases = []
    gc.callbacks.append(callback := lambda phase, _: phases.append(phase))
    with time_limit(60):
        phases.clear()
        gc.collect(0)
        assert not phases
    gc.callbacks.remove(callback)


def test_a_limit_that_lands_in_a_finalizer_comes_again_without_a_warning(monkeypatch):
    class Slow:
        def __del__(self):
            time.sleep(100)

    def lose_the_first():
        Slow()
        time.sleep(100)

    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    with pytest.raises(TimeUp), time_limit(0.05):
        lose_the_first()
    assert not reports
    assert sys.unraisablehook == reports.append
