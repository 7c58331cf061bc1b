"""A real scheduler and two workers, on the loopback address."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from math import factorial

import pytest
from distributed import Client

import theorems
from theorems.quantities import plan
from theorems.workers import Crew


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(role, *words):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *local, *words]
            process = subprocess.Popen([*command, "--scheduler-file", "at"], cwd=folder)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            return process

        start("scheduler", "--port", "0")
        # The first has Dask's usual nanny. The second has none, so that it stays dead.
        start("worker", "--nthreads", "1")
        doomed = start("worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=str(folder / "at"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads((folder / "at").read_text())["address"], doomed


@pytest.mark.parametrize(
    ("quantity", "parameters"),
    [("bst.height", {"n": 10**5, "runs": 700}), ("bst.shape", {"n": 4, "runs": 500})],
)
def test_a_sample_is_the_same_on_any_workers(cluster, quantity, parameters):
    crews = [{"jobs": 1}, {"jobs": 2}, {"scheduler": cluster[0]}]
    laws = [theorems.law(quantity, by="sampling", seed=7, **parameters, **x).law for x in crews]
    assert len(laws[0]) > 1
    assert laws[0].weights == laws[1].weights == laws[2].weights


def test_claims_get_the_same_evidence(cluster):
    ids = ("shuffle.naive", "rbst.example", "harmonic.sum")
    report = theorems.verify(*ids, scheduler=cluster[0])
    assert report
    assert report.as_json() == theorems.verify(*ids, jobs=1).as_json()


def test_a_sweep_survives_the_loss_of_a_worker(cluster):
    address, doomed = cluster
    done = []

    def advance(orders):
        done.append(orders)
        if len(done) == 20:
            doomed.kill()

    sweep = plan("bst.height", {"n": 12}, by="enumeration", crew=Crew(scheduler=address))
    assert sweep.run(advance).law == theorems.law("bst.height", n=12).law
    assert (sum(done), doomed.poll() is not None) == (factorial(12), True)


def test_an_unreachable_scheduler_gets_one_message(everyflip, monkeypatch):
    monkeypatch.setattr("theorems.cluster.PATIENCE", 0.2)
    with socket.socket() as reserved:  # Bound but not listening, so that it is nobody else's.
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        code, out, err = everyflip("verify", "bst.kraft", "--scheduler", address)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert f"cannot reach a Dask scheduler at {address}" in err
