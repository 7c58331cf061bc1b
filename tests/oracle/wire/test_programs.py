"""Each driver is built and run. Outside CI, a language whose tools are missing is skipped."""

import os
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import theorems
from theorems.oracle import problems
from theorems.oracle.wire.formats import FORMATS

HERE = Path(__file__).parent / "programs"
PATIENT = theorems.Caps(seconds=30)  # A busy machine must not cut the probes short.
LANGUAGES = {
    "c++": ("everyflip.hpp", "g++ -std=c++17 -O1 -Wall -Werror check.cpp -o cpp", "{}/cpp"),
    "java": ("Everyflip.java", "javac Check.java Everyflip.java", "java -cp {} Check"),
    "javascript": ("everyflip.cjs", "node --check everyflip.cjs", "node {}/check.cjs"),
    "rust": ("everyflip.rs", "rustc -O -D warnings check.rs -o rust", "{}/rust"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, done = shutil.copytree(HERE, tmp_path_factory.mktemp("wire") / "programs"), set()

    def command(language, *words):
        file, build, run = LANGUAGES[language]
        if not shutil.which(build.split()[0]) and not os.environ.get("CI"):
            pytest.skip(f"needs {build.split()[0]}")
        if language not in done:
            main = [sys.executable, "-c", "from theorems.cli import main; main()"]
            (folder / file).write_bytes(subprocess.check_output([*main, "driver", language]))
            subprocess.run(build.split(), cwd=folder, check=True)
            done.add(language)
        return [word.format(folder) for word in run.split()] + list(words)

    return command


@pytest.fixture
def javascript(built):
    def check(problem, style, caps=PATIENT):
        return theorems.check(problem, built("javascript", problem, style), caps=caps)

    return check


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("problem", "observed", "expected"),
    [("shuffle", "4/27", "1/6"), ("search-tree", "11/20", "1/2")],
)
def test_each_driver_passes_right_code_and_catches_a_bias(
    built, brisk, language, problem, observed, expected
):
    options = {"delete": "none"} if problem == "search-tree" and language != "javascript" else {}
    check = partial(theorems.check, problem, options=options, caps=PATIENT)
    right = check(built(language, problem, "right"))
    assert (right.verdict, right.method) == ("matches", "exact"), right
    assert right.coverage.large
    biased = check(built(language, problem, "biased"))
    assert (biased.verdict, biased.method) == ("wrong", "exact"), biased
    assert (biased.counterexample.observed, biased.counterexample.expected) == (observed, expected)


@pytest.mark.parametrize("problem", problems.NAMES[2:])
def test_every_problem_crosses_the_wire(javascript, brisk, problem):
    assert (right := javascript(problem, "right")).verdict == "matches", right
    assert (biased := javascript(problem, "biased")).verdict == "wrong", biased
    assert "protocol" not in biased.reason


def test_the_manual_gives_every_format():
    manual = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text()
    for name in problems.NAMES:
        assert f"| `{name}` | {FORMATS[name].input} | {FORMATS[name].output} |" in manual


@pytest.mark.parametrize(
    ("style", "verdict", "method", "words"),
    [
        ("rejection", "matches", "exact", "in open loops"),
        ("modulo", "matches", "statistical", "more of its priorities than their order"),
        ("own", "matches", "statistical", "asks for no draws"),
        ("once", "matches", "statistical", "its seed is fixed"),
        ("fixed", "wrong", "statistical", "a fixed seed"),
        ("clock", "wrong", "statistical", "a clock seed"),
        ("throws", "wrong", "exact", "raises an exception with probability 1/4"),
        ("dies", "wrong", "statistical", "status 3 last words"),
        ("chatters", "wrong", "statistical", "it prints 'i = 0'"),
        ("floods", "wrong", "statistical", "it floods its output"),
    ],
)
def test_the_report_says_what_a_program_did(javascript, brisk, style, verdict, method, words):
    judgement = javascript("shuffle", style)
    assert (judgement.verdict, judgement.method) == (verdict, method), judgement
    assert words in " ".join(str(judgement).split())


def test_a_silent_program_is_wrong_and_its_last_words_are_shown(javascript):
    judgement = javascript("shuffle", "hangs", theorems.Caps(seconds=0.01))
    assert (judgement.verdict, judgement.method) == ("wrong", "statistical"), judgement
    assert "last error output: last words" in judgement.reason


def test_a_counterexample_replays_through_the_command(built, everyflip):
    code, out, _ = everyflip("check", "shuffle", "--", *built("javascript", "shuffle", "biased"))
    assert code == 1
    replayed = everyflip(*shlex.split(out.rpartition("  everyflip ")[2]))
    assert replayed[0] == 0
    assert "on [1, 2, 3] it gives the order [1, 2, 3]" in replayed[1]


@pytest.mark.parametrize(
    ("script", "words"),
    [("print('hello')", "it prints 'hello'"), ("raise SystemExit('no good')", "no good")],
)
def test_a_program_without_a_driver_gets_no_verdict(script, words):
    judgement = theorems.check("shuffle", [sys.executable, "-c", script])
    assert judgement.verdict == "undecided"
    assert words in judgement.reason


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check shuffle -- no-such-program", "no such program"),
        ("check shuffle --with answer=printed -- true", "no option"),
        ("check freivalds --with modulus=abc -- true", "choose from none, 2, 3"),
        ("check shifted-grid --with dimensions=7 -- true", "no value of dimensions"),
        ("check search-tree --with delete=no -- true", "did you mean none"),
        ("driver cobol", "choose from c++"),
    ],
)
def test_bad_input_gets_one_message(everyflip, words, message):
    code, out, err = everyflip(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
