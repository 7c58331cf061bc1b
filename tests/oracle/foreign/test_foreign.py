"""A subject in a child process blames the code only for what the code did."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from theorems.errors import CannotTell
from theorems.explore import Law
from theorems.oracle.adapters.any_function import adapt
from theorems.oracle.foreign import Foreign
from theorems.oracle.subject import Caps, Failure

FAIR = Law.uniform([0, 1])


@pytest.fixture
def subject(tmp_path):
    def make(body, top="", name="coin.py"):
        (tmp_path / name).write_text(f"import os, random\n{top}\ndef flip():\n    {body}\n")
        return Foreign(f"{tmp_path / name}:flip", adapt, {}, Caps(seconds=0.2))

    return make


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("SIDES = None\nSIDES = input().split()", "reads SIDES"),
        ("SIDES = []\nfor _ in range(2):\n    SIDES.append(input())", "reads SIDES"),
        ("def ask():\n    global SIDES\n    SIDES = input()\nask()", "asks for input"),
        ("if __name__ == '__main__':\n    SIDES = 'ht'", "__main__"),
        ("from no_such_module import *", "no_such_module.*--python"),
    ],
)
def test_a_failure_for_want_of_a_skipped_statement_is_undecided(subject, top, words):
    with subject("return random.choice(SIDES)", top) as coin:
        with pytest.raises(CannotTell, match=words):
            coin.explore(None, 2)
        with pytest.raises(CannotTell, match=words):
            coin.sample(None, 10, seed=1)


def test_a_skipped_demo_does_not_excuse_a_fault(subject):
    with subject("return random.choise('ht')", "n = int(input())\nprint(flip(), n)") as coin:
        assert list(coin.explore(None, 2).law) == [Failure("raises", "AttributeError")]


@pytest.mark.parametrize(
    ("top", "first"),
    [
        ("", "breakpoint()"),
        ("if hasattr(os, 'fork'): os.fork()", "pass"),
        ("while True:\n    try: input()\n    except: pass", "pass"),
    ],
)
def test_habits_that_are_no_fault(subject, top, first):
    with subject(f"{first}; return random.randrange(2)", top) as coin:
        assert coin.explore(None, 2).law == FAIR


def test_a_slow_library_is_not_charged_to_the_run(subject, tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "slow.py").write_text("import time\ntime.sleep(0.5)\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with subject("import slow; return random.randrange(2)") as coin:
        assert coin.explore(None, 2).law == FAIR


def test_a_rare_death_is_found_with_its_seed_and_the_runs_before_it(subject):
    rare = "return {} if random.randrange(20_000) == 0 else random.randrange(2)"
    with subject(rare.format("bytearray(2**62)")) as coin:
        survived = coin.sample(None, 10**6, seed=1)
    with subject(rare.format("os._exit(9)")) as coin:
        died = coin.sample(None, 10**6, seed=1)
        ticket = died.tickets[Failure("dies")]
        assert coin.rerun(None, ticket) == Failure("dies")
    assert ticket == survived.tickets[Failure("runs away")]
    assert died.law.total == survived.law.total > 1000
    assert died.law[0] == survived.law[0]


def test_a_death_that_does_not_recur_is_undecided(subject, tmp_path):
    mark = repr(str(tmp_path / "died"))
    once = f"os.path.exists({mark}) or (os.mkdir({mark}), os._exit(1))"
    with subject(once) as coin, pytest.raises(CannotTell, match="not again"):
        coin.sample(None, 10, seed=1)


def test_subjects_in_threads_keep_apart(subject):
    def law(sides):
        with subject(f"return random.randrange({sides})", name=f"die{sides}.py") as die:
            return die.explore(None, 5).law

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(law, range(2, 6))) == [Law.uniform(range(n)) for n in range(2, 6)]


def test_a_replay_keeps_the_terminal_from_the_demo_and_for_the_run(tmp_path):
    file = tmp_path / "cards.py"
    file.write_text("input('demo')\ndef shuffle(a):\n    print('run')\n    breakpoint()\n")
    words = ["replay", "shuffle", f"{file}:shuffle", "--input", "[1, 2]", "--draws", ""]
    command = [sys.executable, "-c", "from theorems.cli import main; main()", *words]
    session = subprocess.run(command, input="p a * 2\nc\n", capture_output=True, text=True)
    assert session.stdout.startswith("run\n")
    assert "[1, 2, 1, 2]" in session.stdout
