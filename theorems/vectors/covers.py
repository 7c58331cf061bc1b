"""Vectors for covers by unit disks."""

from fractions import Fraction
from itertools import product

from reference.disks import (
    Disk,
    best_cover,
    canonical_disks,
    derandomized_cover,
    exact_cover,
    shifted_cover,
)
from reference.grid import Point
from theorems.oracle.adapters.point_lists import read_point, read_points
from theorems.oracle.problem import Using
from theorems.truth.disks import fitting_sets, maximal, optimum, side_of_circle
from theorems.vectors.grids import Points, groups
from theorems.vectors.operation import Fields, Operation, agreed

_DISKS = "Disks are closed, have radius 1, and may be centred anywhere."
_CELLS = f"""A shifted cover is a least cover of each cell of a grid, all together. A cell holds its
    lower faces, and one has its low corner at the shift. {_DISKS}"""


def _sets(points: Points, masks: tuple[int, ...]) -> Fields:
    return {"sets": sorted([i for i in range(len(points)) if mask >> i & 1] for mask in masks)}


def _held_by_canonical_disks(using: Using, points: Points) -> Fields:
    holds, disks = using(Disk.__contains__), using(canonical_disks)(points)
    masks = (sum(holds(disk, x) << i for i, x in enumerate(points)) for disk in disks)
    return _sets(points, maximal(masks))


def _centres(expected: Fields, points: Points) -> Fields:
    centres = [disk.centre() for disk in exact_cover(points)]
    agreed(all(any(side_of_circle(x, *centre) <= 0 for centre in centres) for x in points), True)
    return {"disks": [{"m": m, "v": list(map(Fraction, v)), "h": h} for m, v, h in centres]}


def _cell_by_cell(points: Points, side: Fraction, shifts: Points) -> Fields:
    def size(shift: Point) -> int:
        return sum(optimum(tuple(points[i] for i in cell)) for cell in groups(points, side, shift))

    return {"size": min(map(size, shifts))}


def _best_even_shift(points: Points, k: int) -> Fields:
    return _cell_by_cell(points, Fraction(2 * k), list(product(range(0, 2 * k, 2), repeat=2)))


_CORNER = read_points("-1,-1 -1,0 0,-1 0,0")
_POINTS = {
    name: {"points": read_points(text)}
    for name, text in {
        "one-point": "0,0",
        "a-diameter-apart": "0,0 2,0",
        "a-diameter-apart-reversed": "2,0 0,0",
        "just-over-a-diameter": "0,0 2000001/1000000,0",
        "diameter-lost-in-floats": "12/5,0 22/5,0",
        "pairs-fit-but-not-all-three": "0,0 19/10,0 1,8/5",
        "on-one-circle": "1,0 -3/5,4/5 -3/5,-4/5 0,1",
        "greedy-trap": "0,0 3/2,0 2,0 5/2,0 3,0 9/2,0",
        "lattice-3-by-3": "0,0 0,1 0,2 1,0 1,1 1,2 2,0 2,1 2,2",
    }.items()
}

LEAST = Operation(
    "least",
    f"""`size` is the fewest disks that cover the `points`. The witness is one such cover, with
    each centre at m + sqrt(h) v. {_DISKS}""",
    run=lambda using, points: {"size": len(using(exact_cover)(points))},
    truth=lambda points: {"size": optimum(tuple(points))},
    truth_by="Helly's theorem, which constructs no disk",
    witness=_centres,
    inputs=_POINTS,
)

FITTING = Operation(
    "fitting-sets",
    f"""`sets` lists each maximal set of `points` that one disk can hold, by their positions from
    0, all in increasing order. Your candidate disks must give just these. {_DISKS}""",
    run=_held_by_canonical_disks,
    truth=lambda points: _sets(points, fitting_sets(points)),
    truth_by=LEAST.truth_by,
    inputs=_POINTS,
)

SHIFTED = Operation(
    "shifted",
    f"`size` is the number of disks in the shifted cover for `side` and `shift`. {_CELLS}",
    run=lambda using, **input: {"size": len(using(shifted_cover)(**input))},
    truth=lambda points, side, shift: _cell_by_cell(points, side, [shift]),
    truth_by="Helly's theorem in each cell",
    inputs={
        name: {"points": _CORNER, "side": Fraction(4), "shift": read_point(shift)}
        for name, shift in {"on-a-corner": "0,0", "on-an-edge": "0,1", "inside": "2,2"}.items()
    },
)

BEST = Operation(
    "best-shift",
    f"`size` is that of the smallest shifted cover, for `side` and any of `shifts`. {_CELLS}",
    run=lambda using, **input: {"size": len(using(best_cover)(**input))},
    truth=_cell_by_cell,
    truth_by=SHIFTED.truth_by,
    inputs={
        "middle-of-3": {
            "points": _CORNER,
            "side": Fraction(4),
            "shifts": read_points("0,1 2,2 0,0"),
        }
    },
)

DERANDOMIZED = Operation(
    "derandomized",
    f"`size` is that of the smallest shifted cover for side 2k and the shifts (2i, 2j). {_CELLS}",
    run=lambda using, **input: {"size": len(using(derandomized_cover)(**input))},
    truth=_best_even_shift,
    truth_by=SHIFTED.truth_by,
    inputs={f"corner-k-{k}": {"points": _CORNER, "k": k} for k in (1, 2)},
)
