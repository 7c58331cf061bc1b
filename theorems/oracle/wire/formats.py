"""Each problem's input and output, as a list of integers."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any, Literal

from theorems.errors import CannotTell
from theorems.oracle.adapters.cut_answers import NO_CUT
from theorems.oracle.adapters.products import MODULUS_CHOICES
from theorems.oracle.adapters.trees import REFUSED
from theorems.oracle.problems.disk_cover import SLACK, measured
from theorems.oracle.problems.quicksort import compared
from theorems.oracle.problems.shifted_grid import DIMENSION_CHOICES, numbered

Numbers = Sequence[int]

CHOICES = {
    "delete": ("yes", "none"),
    "gaps": ("yes", "no"),
    "multigraphs": ("yes", "no"),
    "modulus": MODULUS_CHOICES,
    "dimensions": DIMENSION_CHOICES,
}
"""The values of each option that has only a few."""

_RADIUS = 10**9


@dataclass(frozen=True)
class Format:
    input: str
    output: str
    encode: Callable[[Any], Numbers]
    decode: Callable[[Any, Numbers], Hashable]
    """From the input's data and the output to an outcome. A ValueError if it makes no sense."""
    options: Mapping[str, str] = field(default_factory=dict)
    """What `--with` may change, each with its default."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """What an adapter would infer of Python code, and this format fixes."""
    draws: Literal["needed", "optional", "none"] = "needed"
    """Whether right code is random. If it may be, no law is exact unless it asks for its draws."""


def _all(data: Any, output: Numbers) -> Hashable:
    return tuple(output)


def _one(data: Any, output: Numbers) -> int:
    (number,) = output
    return number


def _tree(updates: Numbers, output: Numbers) -> Hashable:
    if list(output) == [-1]:
        return REFUSED
    if min(output, default=0) < 0:
        raise CannotTell(
            "it inserts the -k that means delete; if it cannot, say --with delete=none"
        )
    across, waiting = [], []
    for key in output[:-1]:
        if key:
            waiting.append(key)
        elif waiting:
            across.append(waiting.pop())
        else:
            raise ValueError
    if waiting or list(output[-1:]) != [0]:
        raise ValueError
    return tuple(filter(None, output)), tuple(across)


def _sorting(items: Numbers, output: Numbers) -> Hashable:
    answer, ends = tuple(output[: len(items)]), output[len(items) :]
    pairs = {(min(x), max(x)) for x in zip(ends[::2], ends[1::2], strict=True) if x[0] != x[1]}
    return answer, compared(tuple(items), answer, pairs)


def _graph(data: Any) -> Numbers:
    ends = [end - 1 for u, v, copies in data[0] for end in (u, v) * copies]
    return max(ends) + 1, len(ends) // 2, *ends


def _cut(data: Any, output: Numbers) -> Hashable:
    value, first, *others = output
    side, vertices = {x + 1 for x in (first, *others)}, {x for edge in data[0] for x in edge[:2]}
    return value, frozenset(side if 1 in side else vertices - side) if side < vertices else NO_CUT


def _yes_or_no(data: Any, output: Numbers) -> Hashable:
    return {0: False, 1: True}.get(number := _one(data, output), number)


def _rows(output: Numbers, width: int, count: int | None = None) -> tuple[tuple[int, ...], ...]:
    if count is not None and len(output) != width * count:
        raise ValueError
    return tuple(zip(*[iter(output)] * width, strict=True))


def _in_quarters(data: Any) -> Numbers:
    points, side = data
    return len(points[0]), *(int(4 * length) for length in (side, *chain(*points)))


def _cover(points: Any, output: Numbers) -> Hashable:
    centres = _rows(output, 2)
    return measured(([Fraction(x, _RADIUS) for x in xy] for xy in centres), points, Fraction(SLACK))


FORMATS = {
    "shuffle": Format("the items", "the items, shuffled", tuple, _all),
    "search-tree": Format(
        "k to insert the key k, or -k to delete it",
        "the keys in preorder, with 0 for each empty subtree; or just -1 to refuse a repeated key",
        tuple,
        _tree,
        options={"delete": "yes"},
    ),
    "quicksort": Format(
        "the items", "the items, sorted; then both items of each comparison", tuple, _sorting
    ),
    "optimal-bst": Format(
        "n; the n weights of the keys; the n + 1 weights of the gaps",
        "the least cost",
        lambda data: (len(data[0]), *chain(*data)),
        _one,
        options={"gaps": "yes"},
        draws="none",
    ),
    "freivalds": Format(
        "n; the entries of A, B and C, row by row",
        "1 to accept, or 0 to reject",
        lambda data: (len(data.a), *chain(*data.a, *data.b, *data.c)),
        _yes_or_no,
        options={"modulus": "none"},
    ),
    "min-cut": Format(
        "n; m; both ends of each of m edges, which may be parallel, on the vertices 0..n-1",
        "the cut's value; the vertices on one side",
        _graph,
        _cut,
        options={"multigraphs": "yes"},
        settings={"names": "1", "judged": "the cut"},
    ),
    "reservoir": Format(
        "k; the stream",
        "the k items kept",
        lambda data: (data[1], *data[0]),
        _all,
        settings={"k": "any"},
    ),
    "geometric": Format(
        "a and b, where p = a/b", "the count", lambda p: Fraction(str(p)).as_integer_ratio(), _one
    ),
    "coupon": Format("n", "the number of draws", lambda n: (n,), _one),
    "shifted-grid": Format(
        "d; the side; the d coordinates of each point. A shift of `below(side)` acts as a real one",
        "the d indices of each point's cell",
        _in_quarters,
        lambda data, output: numbered(_rows(output, len(data[0][0]), len(data[0]))),
        options={"dimensions": "1,2,3"},
    ),
    "disk-cover": Format(
        "x and y of each point, in units such that the radius is 10^9",
        "x and y of each centre, in those units",
        lambda points: [int(x * _RADIUS) for x in chain(*points)],
        _cover,
        options={"epsilon": "none"},
        draws="optional",
    ),
    "hst": Format(
        "n; the distance matrix, row by row",
        "the tree's distance matrix, row by row, rounded up",
        lambda metric: (len(metric), *chain(*metric)),
        lambda metric, output: _rows(output, len(metric), len(metric)),
        draws="optional",
    ),
}
