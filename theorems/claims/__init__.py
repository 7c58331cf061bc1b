"""The catalogue: every `Claim` in the topic files below, by group."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from importlib.resources import files

from theorems.errors import unknown
from theorems.evidence.claim import Claim

GROUPS = {
    "random-bst": (
        "harmonic",
        "permutations",
        "shuffle",
        "records",
        "depths",
        "ancestors",
        "limit_laws",
        "path_lengths",
        "shapes",
        "height",
        "quicksort",
        "catalan",
        "tail_bounds",
        "chernoff",
        "hoeffding",
        "high_probability",
    ),
    "search-trees": (
        "randomized_bst",
        "split_and_join",
        "treap",
        "hibbard",
        "optimal_bst",
    ),
    "probability": (
        "freivalds",
        "conditioning",
        "karger",
        "karger_stein",
        "geometric",
        "coupon",
        "packets",
    ),
    "geometry": (
        "grid",
        "disks",
        "shifted_cover",
        "quadtree",
        "hst",
        "frt",
    ),
}
_WHERE_LISTED = "everyflip show lists them all"


def claims_of(topic: str) -> list[Claim]:
    module = import_module(f"{__name__}.{topic}")
    return [value for value in vars(module).values() if isinstance(value, Claim)]


@cache
def _ids_of(topic: str) -> list[str]:
    """Read off the source: building all the statements would cost every command two seconds."""
    source = (files(__name__) / f"{topic}.py").read_text("utf-8")
    return re.findall(r'= Claim\(\s*"([^"]+)"', source)


@cache
def _topics() -> Mapping[str, str]:
    return {id: topic for topics in GROUPS.values() for topic in topics for id in _ids_of(topic)}


def group(name: str) -> Mapping[str, Claim]:
    return {id: find(id) for topic in GROUPS[name] for id in _ids_of(topic)}


@cache
def catalogue() -> Mapping[str, Claim]:
    return {id: find(id) for id in _topics()}


def find(id: str) -> Claim:
    if id not in _topics():
        raise unknown("claim", id, _topics(), _WHERE_LISTED)
    return next(claim for claim in claims_of(_topics()[id]) if claim.id == id)


def select(patterns: Iterable[str]) -> tuple[str, ...]:
    """The ids that match: a pattern is an id, a group, a prefix like `bst`, or a glob."""
    chosen: set[str] = set()
    for pattern in patterns:
        matches = [
            id
            for id, topic in _topics().items()
            if fnmatchcase(id, pattern)
            or fnmatchcase(id, f"{pattern}.*")
            or topic in GROUPS.get(pattern, ())
        ]
        if not matches:
            raise unknown("claim", pattern, [*_topics(), *GROUPS], _WHERE_LISTED)
        chosen.update(matches)
    return tuple(id for id in _topics() if id in chosen or not chosen)
