"""Files as people write them, run in a child process."""

import os
import subprocess
import sys
import time
import venv
from pathlib import Path

import pytest

import theorems
from theorems.oracle.adapters import any_function
from theorems.oracle.foreign import proxy
from theorems.oracle.setup import Setup

COIN = "import random\ndef flip():\n    return random.randrange(2)\n"
QUICK = theorems.Caps(seconds=0.2, megabytes=300)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def explored(target, python=None):
    with Setup(target, caps=QUICK, python=python).subject(any_function.adapt) as subject:
        return {x: str(p) for x, p in subject.explore(None, 2).law.items()}, " ".join(subject.notes)


@pytest.mark.parametrize(
    ("top", "note"),
    [
        ("n = int(input('How many? '))\nprint(n)", "asks for input"),
        ("print('hello')\nimport os\nos.write(1, b'everyflip:junk\\n')", ""),
        ("open('results.txt', 'w').write('x')", ""),
        ("data = open('missing.csv').read()", "FileNotFoundError"),
        ("import no_such_plotting_library", "ModuleNotFoundError"),
        ("raise SystemExit", "it exits"),
        ("while True:\n    pass", "ran for more than"),
        ("import os\nos._exit(3)", "status 3"),
        ("if __name__ == '__main__':\n    flip = None", ""),
    ],
)
def test_a_demo_at_top_level_does_no_harm(top, note):
    write({"coin.py": f"{COIN}{top}\n"})
    law, notes = explored("coin.py:flip")
    assert law == {0: "1/2", 1: "1/2"}
    assert note in notes
    assert os.listdir() == ["coin.py"]


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"random.py": COIN}, "random.py:flip"),
        ({"a/reference.py": COIN, "a/b.py": "from reference import flip"}, "a/b.py:flip"),
        ({"queue.py": COIN + "input()", "b.py": "from queue import flip"}, "b.py:flip"),
        ({"p/__init__.py": "", "p/a.py": COIN, "p/b.py": "from .a import flip"}, "p/b.py:flip"),
        ({"p/__init__.py": "", "p/a.py": COIN}, "p.a:flip"),
        ({"my coin-1.py": COIN}, "my coin-1.py:flip"),
        ({"c.py": COIN + "class C:\n    def go(self):\n        return flip()"}, "c.py:C.go"),
    ],
)
def test_a_target_is_found_wherever_it_lives(files, target):
    write(files)
    assert explored(target)[0] == {0: "1/2", 1: "1/2"}


def test_code_runs_under_its_own_interpreter_and_without_our_libraries():
    venv.create("env", symlinks=True)
    (packages,) = Path("env").glob("lib/*/site-packages")
    (packages / "theirs.py").write_text(COIN)
    write({"coin.py": "import theirs\ndef flip():\n    return theirs.flip()\n"})
    assert explored("coin.py:flip", python="env")[0] == {0: "1/2", 1: "1/2"}
    with pytest.raises(theorems.errors.CannotTell, match="--python"):
        explored("coin.py:flip")
    write({"ours.py": "def flip():\n    import sympy\n"})
    with pytest.raises(theorems.errors.CannotTell, match="sympy"):
        explored("ours.py:flip", python="env")


@pytest.mark.parametrize(
    ("text", "target", "message"),
    [
        ("print 'hello'", "coin.py:flip", "line 1.*Python 2"),
        (COIN, "coin.py:flop", "did you mean flip"),
        (COIN, "coin.py", "it defines flip"),
        (COIN, "coins.py:flip", "did you mean coin.py"),
        (COIN, "no.such:flip", "cannot import"),
    ],
)
def test_a_bad_target_gets_a_message(text, target, message):
    write({"coin.py": text})
    with pytest.raises(theorems.BadInput, match=message):
        explored(target)


@pytest.mark.parametrize(
    ("deed", "method", "words"),
    [
        ("while True: pass", "exact", "does not finish with probability 1/3"),
        ("bytearray(10**9)", "exact", "does not finish with probability 1/3 (out of memory"),
        ("sum(itertools.count())", "statistical", "it is stuck"),
        ("print('bye', file=sys.__stderr__); os._exit(7)", "statistical", "status 7 bye"),
    ],
)
def test_a_run_that_never_answers_is_an_outcome(monkeypatch, deed, method, words):
    if words == "it is stuck":
        monkeypatch.setattr(proxy, "GRACE", 0.1)
    body = (
        f"    if len(a) == 1 and random.randrange(3) == 0:\n        {deed}\n    random.shuffle(a)"
    )
    write({"cards.py": f"import itertools, os, random, sys\ndef shuffle(a):\n{body}\n"})
    judgement = theorems.check("shuffle", "cards.py:shuffle", caps=QUICK)
    assert (judgement.verdict, judgement.method) == ("wrong", method), judgement
    assert words in " ".join(judgement.reason.split())


def test_code_that_always_dies_is_wrong():
    write({"cards.py": "import os\ndef shuffle(a):\n    os._exit(7)\n"})
    assert "its process dies" in theorems.check("shuffle", "cards.py:shuffle").reason


def is_running(process):
    try:
        return "Z" not in Path(f"/proc/{process}/stat").read_text().split()[2]
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("signal", [2, 9], ids=["interrupted", "killed"])
def test_no_process_is_left_behind(tmp_path, signal):
    record = tmp_path / "processes"
    spawn = "subprocess.Popen(['sleep', '60'], start_new_session=True).pid"
    note = f"pathlib.Path({str(record)!r}).write_text(f'{{os.getpid()}} {{pid}}')"
    write(
        {"a.py": f"import os, pathlib, subprocess, time\npid = {spawn}\n{note}\ntime.sleep(60)\n"}
    )
    main = "from signal import *; signal(2, default_int_handler)"
    main += "; import theorems.cli as c; c.main()"
    words = ["check", "shuffle", "a.py:f", "--timeout", "60"]
    with subprocess.Popen([sys.executable, "-c", main, *words]) as parent:
        while not (record.exists() and record.read_text()) and parent.poll() is None:
            time.sleep(0.02)
        parent.send_signal(signal)
    processes = record.read_text().split()
    for _ in range(250):
        if not any(map(is_running, processes)):
            break
        time.sleep(0.02)
    assert not any(map(is_running, processes))


def test_a_replay_can_stop_in_the_debugger():
    write({"cards.py": "def shuffle(cards):\n    cards.reverse()\n"})
    words = ["replay", "shuffle", "cards.py:shuffle", "--input", "[1, 2]", "--draws", "", "--pdb"]
    command = [sys.executable, "-c", "from theorems.cli import main; main()", *words]
    session = subprocess.run(command, input="p cards * 2\nc\n", capture_output=True, text=True)
    assert "[1, 2, 1, 2]" in session.stdout
    assert session.stdout.endswith("it gives the order [2, 1]\n")


def test_code_that_a_skipped_prompt_would_have_set_up_is_not_called_wrong():
    body = "def shuffle(a):\n    for _ in range(passes):\n        random.shuffle(a)\n"
    write({"cards.py": f"import random\npasses = 0\npasses = int(input())\n{body}"})
    judgement = theorems.check("shuffle", "cards.py:shuffle")
    assert judgement.verdict == "undecided"
    assert "reads passes" in judgement.reason
