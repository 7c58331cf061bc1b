import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reference
import theorems


def test_a_claim_that_holds_lists_its_evidence(everyflip):
    code, out, _ = everyflip("verify", "bst.kraft")
    assert code == 0
    assert "holds    bst.kraft" in out
    assert "exhaustive  the code; n = 0..8; T in the search trees on 1..n; 2,056 cases" in out


def test_json_has_the_documented_fields(everyflip):
    code, out, _ = everyflip("verify", "shuffle.n*", "--json", "--seed", "5")
    report = json.loads(out)
    (claim,) = report["claims"]
    assert (code, report["seed"], claim["id"], claim["verdict"]) == (0, 5, "shuffle.naive", "holds")
    assert "exhaustive" in {evidence["kind"] for evidence in claim["evidence"]}
    assert "a test on two items shows the bias" in claim["rejected"]


def test_results_do_not_depend_on_the_number_of_processes():
    ids = ("bst.kraft", "shuffle.naive", "harmonic.sum")
    assert theorems.verify(*ids, jobs=1).as_json() == theorems.verify(*ids, jobs=2).as_json()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("verify bst.elp", "did you mean bst.epl"),
        ("verify bst.epl zzz*", "no claim 'zzz*'"),
        ("verify karger", "everyflip show lists them all"),
        ("verify bst.epl --jobs 0", "at least 1"),
        ("replay bst.epl m=3", "choose from n"),
        ("replay bst.epl n=99", "not a case"),
        ("replay bst.epl 3", "expected name=value"),
    ],
)
def test_bad_input_gets_one_message(everyflip, words, message):
    code, out, err = everyflip(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_true_case_replays_as_true(everyflip):
    code, out, _ = everyflip("replay", "bst.leftmost-depth", "n=3")
    assert code == 0
    assert "E[D(n, 0)] is 11/6" in out


def run_in(directory, *words):
    command = [sys.executable, "-c", "from theorems.cli import main; main()", *words]
    environment = {**os.environ, "PYTHONPATH": str(directory)}
    return subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "id", "smallest"),
    [
        ("shapes.py", "if k < rank", "if k <= rank", "bst.kraft", "n=2 'T=build([1, 2])'"),
        ("bst.py", "arrival < spine", "arrival > spine", "bst.spine-records", "n=1 sigma=1"),
        ("quicksort.py", "len(part) < 2", "len(part) < 3", "quicksort.tree", "n=2 sigma=1,2"),
    ],
)
def test_one_changed_comparison_is_refuted_and_replayed(tmp_path, file, right, wrong, id, smallest):
    copy = shutil.copytree(Path(reference.__file__).parent, tmp_path / "reference")
    (copy / file).write_text((copy / file).read_text().replace(right, wrong))

    verified = run_in(tmp_path, "verify", id, "--json")
    replay = json.loads(verified.stdout)["claims"][0]["counterexample"]["replay"]
    assert (verified.returncode, replay) == (1, f"everyflip replay {id} {smallest}")
    replayed = run_in(tmp_path, *shlex.split(replay)[1:])
    assert replayed.returncode == 1
    assert "false" in replayed.stdout


def test_a_users_own_reference_module_is_named(tmp_path):
    (tmp_path / "reference.py").write_text("")
    assert f"{tmp_path / 'reference.py'} hides everyflip's" in run_in(tmp_path, "show").stderr
