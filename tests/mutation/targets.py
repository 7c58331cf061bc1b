"""What is mutated, and what has to notice: topic files of claims, and paths for pytest."""

from pathlib import Path
from typing import NamedTuple


class Target(NamedTuple):
    source: str
    topics: tuple[str, ...]
    tests: tuple[str, ...]

    @property
    def kills(self) -> tuple[str, ...]:
        """The fates that need no second look."""
        return ("claim", "stall") if self.topics else ("test",)


def _reference(name: str, topics: str, tests: str = "") -> Target:
    paths = tuple(f"tests/reference/test_{x}.py" for x in (tests or name).split())
    return Target(f"reference/{name}.py", tuple(topics.split()), paths)


def _machinery(pattern: str, *tests: str) -> list[Target]:
    root = Path(__file__).parents[2]
    sources = sorted(x.relative_to(root) for x in root.glob(f"theorems/{pattern}.py"))
    return [Target(x.as_posix(), (), tuple(f"tests/{y}" for y in tests)) for x in sources]


_PROOFS = "evidence/proofs", "evidence/test_symbolic.py"

TARGETS = [
    _reference("shuffle", "shuffle"),
    _reference("permutations", "permutations records"),
    _reference("quicksort", "quicksort"),
    _reference("randomized_bst", "randomized_bst split_and_join"),
    _reference("hibbard", "hibbard", "hibbard randomized_bst"),
    _reference("treap", "treap", "treap randomized_bst"),
    _reference("continuous", "treap grid", "treap"),
    _reference("freivalds", "freivalds conditioning"),
    _reference("waiting", "geometric coupon packets"),
    _reference("packets", "packets", "waiting"),
    _reference("reservoir", "packets", "waiting"),
    _reference("karger", "karger karger_stein"),
    _reference("graphs", "karger", "karger"),
    _reference("optimal_bst", "optimal_bst"),
    _reference("grid", "grid disks shifted_cover", "disks"),
    _reference("disks", "disks shifted_cover"),
    _reference("quadtree", "quadtree hst", "hst"),
    _reference("hst", "hst"),
    _reference("frt", "frt", "hst"),
    _reference("shapes", "permutations depths ancestors path_lengths shapes height catalan"),
    _reference(
        "bst", "records ancestors shapes randomized_bst split_and_join", "bst shapes randomized_bst"
    ),
    *_machinery("evidence/significance", "evidence/test_significance.py"),
    *_machinery(
        "evidence/statistical", "evidence/test_statistical.py", "evidence/test_verdicts.py"
    ),
    *_machinery("explore/[a-z]*", "explore"),
    *_machinery("evidence/proofs/[a-z]*", *_PROOFS),
    *_machinery("evidence/symbolic", *_PROOFS),
]
