"""A report says what was left out, and blames no seed on the code that a package set."""

import pytest

from theorems.oracle.problems import find
from theorems.oracle.running import Trials, libraries
from theorems.oracle.setup import Setup


@pytest.mark.parametrize("is_package", [True, False])
def test_only_the_users_own_seed_is_noted(tmp_path, monkeypatch, is_package):
    file = str(tmp_path / "seeding.py")
    if is_package:
        monkeypatch.setattr(libraries, "_LIBRARIES", (file, *libraries._LIBRARIES))

    def load():
        exec(compile("import random; random.Random(1)", file, "exec"), {})
        return lambda n: n

    with Trials(load, find("coupon").adapt, {}, Setup(load).caps) as trials:
        assert bool(trials.notes) != is_package


def test_a_tree_without_a_deletion_says_so():
    tree = find("search-tree")
    assert "Deletion was not checked" in next(tree({"delete": "none"}).remarks({}))
    assert not list(tree({"delete": "remove(key)"}).remarks({}))
