"""An HST in flat arrays, with exact labels, distance queries and scipy's form of it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import isqrt
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theorems.errors import BadInput
from theorems.solvers.spanning import Forest
from theorems.solvers.surds import Root

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Label: TypeAlias = Fraction | Root

_ZERO = Fraction(0)


class Join(NamedTuple):
    """An inner node. `size` counts the distinct points below it."""

    left: int
    right: int
    label: Label
    size: int


@dataclass(frozen=True, eq=False)
class HST:
    """A binary tree in which the distance of two points is the label of their lowest ancestor.

    Node i < n is the point `names[i]`, and node n + k is `witness[k]`. Children come before their
    parents. Points at distance 0 hang together under the label 0, and count as one.
    """

    names: Sequence[Hashable] = field(repr=False)
    notes: list[str]
    forest: Forest = field(repr=False)
    unit: Fraction = field(repr=False)
    squared: bool = field(repr=False)  # Whether a weight is the square of a length.
    by_component: bool = field(repr=False)

    @cached_property
    def distinct(self) -> int:
        """The number of points, once those at distance 0 are merged."""
        return int(self.forest.sizes.max(initial=1))

    @property
    def value(self) -> Label:
        """The label of the root."""
        return self.label(2 * len(self.names) - 2)

    @cached_property
    def witness(self) -> list[Join]:
        """The inner nodes in order."""
        _, lefts, rights, sizes, _ = self.forest
        return list(map(Join, lefts.tolist(), rights.tolist(), self.labels(), sizes.tolist()))

    def labels(self) -> list[Label]:
        """Those of the inner nodes, in order."""
        return list(map(self.label, range(len(self.names), 2 * len(self.names) - 1)))

    def label(self, node: int) -> Label:
        """The length of the node's edge, times one less than the size of its tree or the whole."""
        if (join := node - len(self.names)) < 0:
            return _ZERO
        factor = (self.forest.sizes.item(join) if self.by_component else self.distinct) - 1
        weight, scale = self.forest.edges.weights.item(join), factor * self.unit.numerator
        if not self.squared:
            return Fraction(scale * weight, self.unit.denominator)
        if (length := isqrt(weight)) ** 2 == weight:
            return Fraction(scale * length, self.unit.denominator)
        return Root(_ZERO, Fraction(scale, self.unit.denominator), Fraction(weight))

    def distance(self, x: Hashable, y: Hashable) -> Label:
        """Takes constant time at any depth, once the first call has built a table."""
        try:
            start, stop = sorted((self._places[x], self._places[y]))
        except KeyError as error:
            raise BadInput(f"no point {error}; they have names such as {self.names[0]!r}") from None
        if start == stop:
            return _ZERO
        # Of the nodes that stand between two leaves, their lowest ancestor was made last.
        level = (stop - start).bit_length() - 1
        latest = self._latest[level]
        return self.label(max(latest.item(start), latest.item(stop - 2**level)))

    def linkage(self) -> NDArray[np.float64]:
        """The matrix for `scipy.cluster.hierarchy`, with labels rounded to floats and in order.

        Observation i is `names[i]`. Repeated points remain, and join at height 0.
        """
        n, heights = len(self.names), self.heights()
        order = np.argsort(heights, kind="stable")
        numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
        lefts, rights = numbers[self.forest.lefts], numbers[self.forest.rights]
        return np.column_stack([lefts, rights, heights, self.leaves[n:]])[order]

    def figure(self) -> Figure:
        """A dendrogram, which `theorems.plots.figures.save` writes to a file."""
        from theorems.plots.hst import draw

        return draw(self.linkage(), self.names)

    def heights(self) -> NDArray[np.float64]:
        """The nearest float to the label of each inner node."""
        try:
            return np.array(list(map(float, self.labels())))
        except OverflowError:
            raise BadInput("a label is too large for a float; scale the distances down") from None

    @cached_property
    def leaves(self) -> list[int]:
        """How many lie below each node, with repeats."""
        counts = [1] * len(self.names)
        lefts, rights = self.forest.lefts.tolist(), self.forest.rights.tolist()
        for left, right in zip(lefts, rights, strict=True):
            counts.append(counts[left] + counts[right])
        return counts

    @cached_property
    def starts(self) -> list[int]:
        """The place of each node's first leaf, when the leaves stand from left to right."""
        n, leaves = len(self.names), self.leaves
        starts, lefts, rights = [0] * len(leaves), self.forest.lefts, self.forest.rights
        for join in reversed(range(n - 1)):
            left, right, start = lefts.item(join), rights.item(join), starts[n + join]
            starts[left], starts[right] = start, start + leaves[left]
        return starts

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return dict(zip(self.names, self.starts, strict=False))

    @cached_property
    def _latest(self) -> list[NDArray[np.int32]]:
        """Entry i of row k is the last node made among those between leaves i and i + 2^k."""
        n = len(self.names)
        rows = [np.empty(n - 1, np.int32)]
        rows[0][np.array(self.starts)[self.forest.rights] - 1] = np.arange(n, 2 * n - 1)
        while len(row := rows[-1]) > (step := 2 ** (len(rows) - 1)):
            rows.append(np.maximum(row[:-step], row[step:]))
        return rows
