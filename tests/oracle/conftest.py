import importlib.util
import time
from functools import partial
from pathlib import Path

import pytest

from theorems.oracle import observer
from theorems.oracle.running import exploration, trials
from theorems.oracle.running.interception import intercepting

SUBJECTS = Path(__file__).parent / "subjects"
PROCESSOR_TIME = partial(time.thread_time)  # Inside `partial`, the patches do not reach it.


@pytest.fixture(scope="module")
def patched_once():
    """Installing the patches searches the whole heap, which would cost more than most checks."""
    with intercepting():
        yield


@pytest.fixture
def subject(monkeypatch):
    """Load `file:name` from the subjects' folder into this process, afresh.

    A check's budgets then count processor time, so a busy machine gets as many runs as an idle one.
    """
    for module, clock in (observer, "perf_counter"), (trials, "now"), (exploration, "now"):
        monkeypatch.setattr(module, clock, PROCESSOR_TIME)

    def load(target):
        file, name = target.split(":")
        spec = importlib.util.spec_from_file_location(file, SUBJECTS / f"{file}.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return getattr(module, name)

    return load


@pytest.fixture
def brisk(monkeypatch):
    """Less time for samples and the larger inputs. The small inputs are all still explored.

    The first paths get fewer replays, which only code with unseen randomness needs.
    """
    monkeypatch.setattr(exploration, "FIRST_REPLAYS", 4)
    for name, seconds in {"EXPLORING": 0.5, "SAMPLING": 0.5, "SAMPLING_LARGE": 0.1}.items():
        monkeypatch.setattr(observer, name, seconds)


@pytest.fixture
def hasty(monkeypatch, brisk):
    """For code with more paths than can be explored, so that no test waits for that to show."""
    monkeypatch.setattr(observer, "EXPLORING_CORE", 0.3)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not change which inputs are explored."""
    monkeypatch.setattr(observer, "EXPLORING_CORE", 8)
    monkeypatch.setattr(observer, "WHOLE_CHECK", 120)
