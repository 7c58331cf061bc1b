import json

import pytest

import theorems
from theorems.claims import catalogue


def test_the_list_has_every_claim(everyflip):
    assert [claim["id"] for claim in json.loads(everyflip("show", "--json")[1])["claims"]] == list(
        catalogue()
    )
    assert "  bst.epl " in everyflip("show")[1]


def test_a_page_has_the_statement_and_a_counterexample_to_each_pitfall(everyflip):
    code, out, _ = everyflip("show", "bst.leftmost-depth")
    assert code == 0
    assert "E[D(n, 0)] = H(n)  for n >= 0" in out
    assert "false: at n=1: E[D(n, 0)] is 1, and 2*H(n) is 2" in out


def test_every_page_renders_and_every_pitfall_has_a_witness():
    for id in catalogue():
        page = theorems.show(id)
        fields = json.loads(json.dumps(page.as_json()))
        assert all(fields[name] for name in ("id", "statement", "latex", "source"))
        assert all(pitfall["witness"] != "none found" for pitfall in fields["pitfalls"]), id
        assert page._repr_latex_().count("{") == page._repr_latex_().count("}")


def test_a_value_is_exact_at_any_length(everyflip):
    assert json.loads(everyflip("show", "bst.epl", "n=4", "--json")[1])["value"] == "77/6"
    value = json.loads(everyflip("show", "bst.leftmost-depth", "n=20000", "--json")[1])["value"]
    assert len(value) > 2 * 4300
    assert everyflip("show", "bst.leftmost-depth", "n=20000")[1].startswith(
        "E[D(n, 0)] = about 10.48"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bst.elp", "did you mean bst.epl"),
        ("karger", "everyflip show lists them all"),
        ("bst.epl m=3", "choose from n"),
        ("bst.epl n=1.5", "must be an integer"),
        ("bst.epl n=__import__('os')", "must be a number"),
        ("bst.epl n=1e999999999", "past the limit"),
        ("bst.epl n=-1", "stated for n >= 0"),
        ("bst.epl n=1e9", "too large"),
        ("bst.epl n=1 n=2", "given twice"),
        ("bst.leaf-depth n=4", "also needs k"),
        ("bst.leaf-depth n=4 k=5", "k <= n"),
        ("bst.spine-records n=4", "no formula"),
        ("bst.height-law n=100000 t=30", "1,500"),
    ],
)
def test_bad_input_gets_one_message(everyflip, words, message):
    code, out, err = everyflip("show", *words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
