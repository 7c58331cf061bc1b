"""An HST as a dendrogram."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from theorems.plots.figures import BLUE, drawing, figure_of
from theorems.wording import several

MOST_LEAVES = 50
_LONGEST_NAME = 24


def draw(linkage: NDArray[np.float64], names: Sequence[Hashable]) -> Figure:
    """Each node stands at its label. Of a large tree, only the top is drawn."""
    n = len(names)
    lowest = max(0, n - MOST_LEAVES)
    children = {n + k: (int(linkage[k, 0]), int(linkage[k, 1])) for k in range(lowest, n - 1)}
    leaves, waiting = [], [2 * n - 2]
    while waiting:
        if (node := waiting.pop()) in children:
            waiting += reversed(children[node])
        else:
            leaves.append(node)
    places = {node: (0.0, float(at)) for at, node in enumerate(leaves)}
    brackets = []
    for node, (left, right) in children.items():
        label, upper, lower = linkage[node - n, 2], places[left], places[right]
        brackets.append([upper, (label, upper[1]), (label, lower[1]), lower])
        places[node] = label, (upper[1] + lower[1]) / 2

    def caption(node: int) -> str:
        if node >= n:
            return f"({linkage[node - n, 3]:,.0f} points)"
        name = " ".join(str(names[node]).split())
        return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}..."

    title = f"{'The top of the' if lowest else 'The'} HST of {several(n, 'point')}"
    with drawing(title, (7, 1.8 + 0.15 * len(leaves))) as axes:
        axes.add_collection(LineCollection(brackets, colors=BLUE, linewidths=1.2, clip_on=False))
        positive = [label for label, _ in places.values() if label > 0] or [1]
        if max(positive) > 100 * min(positive):
            axes.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(min(positive))))
            axes.xaxis.set_major_formatter("{x:g}")
        axes.set_xlim(0, 1.05 * max(positive))
        axes.set_ylim(len(leaves) - 0.5, -0.5)
        axes.set_yticks(range(len(leaves)), list(map(caption, leaves)), fontsize="small")
        axes.set_xlabel("label, which is the distance in the tree")
        return figure_of(axes)
