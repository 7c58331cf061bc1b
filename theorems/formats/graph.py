"""An undirected multigraph with exact weights, and the builder that every source goes through."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import chain, compress, islice, repeat
from operator import le
from typing import Any

from theorems.errors import BadInput
from theorems.formats.numbers import MARKS, as_integers, decimal_mark, from_value, number, reduced
from theorems.formats.text import Cell

MOST_VERTICES = 2_000_000
_SAMPLE = 5_000  # So many weights are searched for one that shows the decimal mark.
_SHORT = 100  # Longer numbers take the slow way, which has a limit on digits.


@dataclass(frozen=True)
class Graph:
    """Edge i joins vertices `tails[i]` and `heads[i]`, and weighs `counts[i]` times `unit`.

    A vertex is an index into `names`. Loops, parallel edges and zero weights are kept as given; no
    weight is negative. `notes` says what the reader inferred.
    """

    names: Sequence[Hashable]
    tails: Sequence[int]
    heads: Sequence[int]
    counts: Sequence[int]
    unit: Fraction
    notes: list[str]

    def edges(self) -> Iterator[tuple[Hashable, Hashable, Fraction]]:
        """Each edge as the names of its ends and its weight."""
        for tail, head, count in zip(self.tails, self.heads, self.counts, strict=True):
            yield self.names[tail], self.names[head], count * self.unit


def packed(values: Iterable[int]) -> MutableSequence[int]:
    """Machine integers where all fit: they take less memory, and numpy copies them at once."""
    listed = list(values)
    try:
        return array("q", listed)
    except OverflowError:
        return listed


class _Numbering(dict[Hashable, int]):
    """Gives the next index to each new name that is looked up."""

    def __missing__(self, name: Hashable) -> int:
        self[name] = index = len(self)
        return index


@dataclass
class Builder:
    """Edges as they are met. A place is a line of a file or, with another `noun`, an index."""

    noun: str = "line"
    indices: _Numbering = field(default_factory=_Numbering)
    tails: MutableSequence[int] = field(default_factory=partial(packed, ()))
    heads: MutableSequence[int] = field(default_factory=partial(packed, ()))
    weights: list[object] = field(default_factory=list)
    places: MutableSequence[int] = field(default_factory=partial(packed, ()))

    def vertex(self, name: Hashable) -> int:
        return self.indices[name]

    def declare(self, count: int, place: int, first: int = 1) -> None:
        """Add the vertices that a header announces, which need not have edges."""
        if count > MOST_VERTICES:
            raise self.error(place, f"{count:,} vertices are past the limit of {MOST_VERTICES:,}")
        self.indices = _Numbering((str(first + index), index) for index in range(count))

    def add(self, tail: Hashable, head: Hashable, weight: object, place: int) -> None:
        self.tails.append(self.indices[tail])
        self.heads.append(self.indices[head])
        self.weights.append(weight)
        self.places.append(place)

    def add_all(
        self,
        tails: Sequence[Hashable],
        heads: Sequence[Hashable],
        weights: Sequence[object] | None,
        places: Iterable[int],
    ) -> None:
        """Many edges in one step. With no `weights`, each weighs 1."""
        names = chain.from_iterable(zip(tails, heads, strict=True))
        ends = packed(map(self.indices.__getitem__, names))
        self.tails += ends[0::2]
        self.heads += ends[1::2]
        self.weights += weights or repeat(1, len(tails))
        self.places += packed(places)

    def join(self, tail: str, head: str, weight: object, place: int) -> None:
        """Add an edge between vertices that are already known."""
        known = len(self.indices)
        self.add(tail, head, weight, place)
        if len(self.indices) > known:
            self.refuse_vertices_past(known)

    def refuse_vertices_past(self, known: int) -> None:
        if len(self.indices) > known:
            place = self.first_place(known)
            stranger = Cell(str(list(self.indices)[known]), place)
            raise self.error(place, f"{stranger} is not one of the {known:,} vertices")

    def first_place(self, vertex: int) -> int:
        edges = zip(self.tails, self.heads, self.places, strict=True)
        return next(place for tail, head, place in edges if vertex in (tail, head))

    def error(self, place: int, cause: str) -> BadInput:
        return BadInput(f"{self.noun} {place}: {cause}")

    def graph(self, *notes: str, decimal: str | None = "point", denominator: int = 1) -> Graph:
        """Each edge was listed once. With no `decimal` mark, the weights must show theirs."""
        if decimal is None:
            cells = map(Cell, map(str, self.weights), self.places)
            marked = (cell for cell in cells if not cell.text.isdecimal())
            decimal = decimal_mark(list(islice(marked, _SAMPLE)), None)
        if (wholes := self._whole_weights()) is not None:
            unit, counts = reduced(wholes, 1)
        else:
            unit, counts = as_integers(map(self._ratio, self.weights, self.places, repeat(decimal)))
        names = list(self.indices)
        return Graph(names, self.tails, self.heads, packed(counts), unit / denominator, [*notes])

    def halved(self, arcs: Graph, *notes: str) -> Graph:
        """The graph of `arcs`, which was built here and must list each edge from both ends."""
        n = len(arcs.names)
        balance: Counter[int] = Counter()
        for tail, head, count in zip(arcs.tails, arcs.heads, arcs.counts, strict=True):
            if tail < head:
                balance[tail * n + head] += count
            elif head < tail:
                balance[head * n + tail] -= count
        if any(balance.values()):
            for tail, head, place in zip(arcs.tails, arcs.heads, self.places, strict=True):
                if balance[min(tail, head) * n + max(tail, head)]:
                    ends = f"{arcs.names[tail]!r} and {arcs.names[head]!r}"
                    raise self.error(place, f"{ends} do not list each other equally")
        kept = list(map(le, arcs.tails, arcs.heads))
        tails, heads, counts = (
            packed(compress(column, kept)) for column in (arcs.tails, arcs.heads, arcs.counts)
        )
        return Graph(arcs.names, tails, heads, counts, arcs.unit, [*notes])

    def _whole_weights(self) -> list[int] | None:
        """The weights, if all are natural numbers or all are plain digits."""
        weights: list[Any] = self.weights
        types = set(map(type, weights))
        if types == {int} and min(weights) >= 0:
            return weights
        if types == {str} and all(map(str.isdecimal, weights)) and max(map(len, weights)) < _SHORT:
            return list(map(int, weights))
        return None

    def _ratio(self, weight: object, place: int, decimal: str) -> tuple[int, int]:
        if type(weight) is int and weight >= 0:
            return weight, 1
        if isinstance(weight, str | float):  # A plain decimal needs no `Fraction`, which is slow.
            whole, _, places = str(weight).partition(MARKS[decimal])
            if (digits := whole + places).isdecimal() and len(digits) < _SHORT:
                return int(digits), 10 ** len(places)
        if self.noun == "line" and isinstance(weight, str):
            value = number(Cell(weight, place), decimal)
        else:
            value = from_value(f"the weight of {self.noun} {place}", weight)
        if value < 0:
            raise self.error(place, "the weight is negative")
        return value.as_integer_ratio()
