"""The mutants of a file, by mutmut's operators.

mutmut's own walk leaves out decorated definitions and top-level code. This one takes them too.
"""

import gc
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import ndiff
from functools import cached_property
from importlib import import_module
from importlib.util import cache_from_source
from itertools import takewhile
from operator import eq
from pathlib import Path
from types import CodeType, FunctionType

import libcst as cst
import libcst.matchers as m
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

_ABOUT_TYPES = m.SimpleStatementLine(
    [
        m.AnnAssign(annotation=m.Annotation(m.Name("TypeAlias")))
        | m.Assign(value=m.Call(m.Name("TypeVar")))
    ]
)


@dataclass(frozen=True)
class Mutant:
    """`lines` are those of the changed statement. `function` is empty outside any function body."""

    path: Path
    original: str
    text: str
    change: str
    function: str
    lines: range

    @property
    def name(self) -> str:
        return f"{self.function or 'top level'}: {self.change}"

    @cached_property
    def changed(self) -> range:
        """The lines of the original that differ, counted from 0."""
        old, new = self.original.splitlines(), self.text.splitlines()
        start = _alike(old, new)
        return range(start, len(old) - _alike(old[start:][::-1], new[start:][::-1]))

    @property
    def new_lines(self) -> list[str]:
        """What stands in their place."""
        new = self.text.splitlines(keepends=True)
        added = len(new) - len(self.original.splitlines())
        return new[self.changed.start : self.changed.stop + added]

    def overlaps(self, other: "Mutant") -> bool:
        return self.path == other.path and not set(self.changed).isdisjoint(other.changed)

    def graft(self, functions: list[FunctionType]) -> None:
        """Put the changed code into the function that is already imported."""
        module = compile(self.text, self.path, "exec", dont_inherit=True)
        changed = {x.co_firstlineno: x for x in _inner(module) if x.co_qualname == self.function}
        for live in functions:
            if live.__code__.co_qualname == self.function:
                live.__code__ = changed.get(live.__code__.co_firstlineno, live.__code__)


def _alike(some: list[str], others: list[str]) -> int:
    """How many of their first lines are the same."""
    return sum(takewhile(bool, map(eq, some, others)))


def functions_of(source: str) -> list[FunctionType]:
    """Import a file, and find its functions wherever decorators have put them."""
    file = import_module(source.removesuffix(".py").replace("/", ".")).__file__
    return [
        x for x in gc.get_objects() if type(x) is FunctionType and x.__code__.co_filename == file
    ]


def save(path: Path, text: str) -> None:
    path.write_text(text)
    Path(cache_from_source(str(path))).unlink(missing_ok=True)


def mutants(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(path.read_text()))
    module, places = wrapper.module, wrapper.resolve(PositionProvider)
    original = module.code
    for top in module.body:
        if m.matches(top, _ABOUT_TYPES):
            continue
        before = module.code_for_node(top)
        for *above, node in _descents([top]):
            for kind, _, operator in mutation_operators:
                for replacement in operator(node) if isinstance(node, kind) else ():
                    after = module.code_for_node(top.deep_replace(node, replacement))
                    changes = ndiff(before.splitlines(), after.splitlines())
                    place = places[[x for x in above if isinstance(x, cst.BaseStatement)][-1]]
                    yield Mutant(
                        path,
                        original,
                        original.replace(before, after, 1),
                        " ".join(" ".join(x for x in changes if x[0] in "+-").split()),
                        _function(above),
                        range(place.start.line, place.end.line + 1),
                    )


def _descents(path: list[cst.CSTNode]) -> Iterator[list[cst.CSTNode]]:
    """The way down to each node, except in annotations, which never run."""
    for child in path[-1].children:
        if not isinstance(child, cst.Annotation):
            yield [*path, child]
            yield from _descents([*path, child])


def _function(above: list[cst.CSTNode]) -> str:
    """The qualified name of the outermost function whose body is among `above`."""
    names = []
    for node in above:
        if isinstance(node, cst.ClassDef | cst.FunctionDef):
            names.append(node.name.value)
        if isinstance(node, cst.FunctionDef):
            return ".".join(names) if node.body in above else ""
    return ""


def _inner(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner(constant)
