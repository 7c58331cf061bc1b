"""Find out, by building a tree and looking, how a stranger's search tree is used and read."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from theorems.errors import CannotTell
from theorems.oracle.adapters.tree_layout import Layout, Walk, is_table, layouts
from theorems.oracle.adapters.tree_updates import Refused, Usage, member, usages
from theorems.oracle.subject import Adapter, Failure, Harness

REFUSED = "refused"
OPTIONS = {
    "insert": "the method that inserts",
    "delete": "the method or function that deletes, or none",
    "root": "the attribute that holds the root",
    "key": "the attribute of a node that holds its key",
    "left": "the attribute of a node that leads to smaller keys",
    "right": "the attribute of a node that leads to larger keys",
}

_SEARCHES = ("__contains__", "contains", "search", "find", "has")
_PROBE = (1005, 1002, 1008, 1001, 1009, 1003, 1007, 1004, 1006)


class _Score(NamedTuple):
    """How much sense a layout makes of the probe's tree. Earlier fields count for more."""

    has_every_key: bool
    is_in_order: bool
    has_usual_names: bool
    keys_found: int


class _Reading(NamedTuple):
    score: _Score
    usage: Usage
    layout: Layout
    has_indices_for_nodes: bool


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    guesses = list(usages(code, options))
    reading = _best_reading(guesses, options, harness)
    usage = reading.usage if reading else next(x for x in guesses if x.empty is None)
    inferred = {"insert": str(usage.insert), "delete": str(usage.delete or "none")}
    restore = None
    if reading and reading.has_indices_for_nodes:
        inferred["nodes"] = "indices into lists"
        if usage.make is None:
            restore = _restorer(usage.shared, lambda: harness.attempt(partial(usage.run, _PROBE)))
    if reading and usage.delete and (doubt := _doubt_on_deleting(usage, reading.layout, harness)):
        raise CannotTell(f"{usage.delete.name} {doubt}; wrap it, or check with delete=none")

    def run(updates: Sequence[int]) -> Walk | str:
        if restore:
            restore()
        try:
            built = usage.run(updates)
        except Refused:
            return REFUSED
        if reading is None:
            raise CannotTell(
                "cannot find the keys and links of its nodes; name them with the options root,"
                " key, left and right, or wrap the tree"
            )
        return reading.layout.walk(*built, set(map(abs, updates)), most=len(updates) + 1)

    return Adapter(run, inferred | (reading.layout.labels if reading else {}))


def _best_reading(
    guesses: list[Usage], options: Mapping[str, str], harness: Harness
) -> _Reading | None:
    """Code that fails on the whole probe is tried on fewer keys."""
    named = {name: options[name] for name in ("root", "key", "left", "right") if name in options}
    for size in (len(_PROBE), 3, 1):
        readings: list[_Reading] = []
        for usage in guesses:
            found = harness.attempt(partial(_readings, usage, _PROBE[:size], named))
            if found == Failure("runs away"):
                break
            readings += [] if isinstance(found, Failure) else found
            if any(reading.score.is_in_order for reading in readings):
                break
        if readings:
            return max(readings, key=lambda reading: reading.score)
    return None


def _readings(usage: Usage, keys: tuple[int, ...], named: Mapping[str, str]) -> list[_Reading]:
    """The plausible layouts of a tree of `keys`, up to the first that is beyond doubt."""
    holder, tables = usage.run(keys)
    readings = []
    for layout in layouts(holder, tables, keys):
        if not named.items() <= layout.labels.items():
            continue
        _, across = layout.walk(holder, tables, keys, most=len(keys) + 1)
        whole = sorted(across) == sorted(keys) and len(keys) > 2
        if whole or layout.has_usual_names or named:
            in_order = whole and list(across) == sorted(keys)
            score = _Score(whole, in_order, layout.has_usual_names, len(set(across)))
            readings.append(_Reading(score, usage, layout, type(layout.root.of(holder)) is int))
            if all(score):
                break
    return readings


def _doubt_on_deleting(usage: Usage, layout: Layout, harness: Harness) -> str | None:
    """Why a deletion that may well be right cannot be judged, if that is so."""
    if usage.delete and usage.delete.takes_root != usage.insert.takes_root:
        return f"does not get the root as {usage.insert.name} does"
    keys = gone, kept, _ = _PROBE[:3]

    def probe() -> str | None:
        before, _ = usage.run(keys)
        tree, tables = usage.run((*keys, -gone))
        if type(tree) is tuple and type(before) is not tuple:
            return "returns more than the root"
        search = member({x: getattr(type(tree), x) for x in dir(type(tree))}, None, _SEARCHES)
        if search and gone in layout.walk(tree, tables, _PROBE, most=4)[1]:
            with suppress(TypeError):
                if getattr(tree, search)(kept) and not getattr(tree, search)(gone):
                    return "marks a node and leaves it in the tree"
        return None

    match found := harness.attempt(probe):
        case Failure(name="NotImplementedError"):
            return "is not implemented"
        case Failure(name="AttributeError", detail=detail) if "'int' object" in detail:
            return f"may want a node, not a key: {detail}"
    return found if isinstance(found, str) else None


def _restorer(shared: dict[str, Any], use: Callable[[], object]) -> Callable[[], None]:
    """Undo what `use` changes. Nodes that are indices into global lists would use those up."""
    before = {
        name: deepcopy(x) for name, x in shared.items() if type(x) is int or is_table(name, x)
    }
    use()
    changed = {name: x for name, x in before.items() if shared[name] != x}
    saved = pickle.dumps(changed)  # Loading this is the quickest deep copy there is.
    return lambda: shared.update(pickle.loads(saved))
