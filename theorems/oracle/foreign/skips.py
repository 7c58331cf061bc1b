"""The statements left out of a file, and whether a failure may be their fault, not the code's."""

from __future__ import annotations

import ast
import dis
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType

from theorems.oracle.subject import Failure

ADVICE = "if it needs packages of its own, name their interpreter or environment with --python"
DOUBT = "may not be set up"
"""A note with these words turns a verdict of wrong into undecided."""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
HOLDERS = ("__func__", "__wrapped__", "func", "fget", "owner")
"""Where methods, decorators and partial applications keep what they call."""
SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Skip:
    module: str
    place: str
    cause: str
    names: frozenset[str]
    """The globals that it would have set or changed; `*` stands for any."""

    def __str__(self) -> str:
        return f"{self.place} was skipped because {self.cause}"


def changed_names(statement: ast.AST, functions: Mapping[str, ast.AST]) -> frozenset[str]:
    """The globals that a statement may set or change, itself or by the `functions` it names."""
    names = _set_in(statement) | _changed_in(statement)
    called: set[str] = set()
    waiting = [statement]
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Name) and node.id in functions.keys() - called:
                called.add(node.id)
                waiting.append(functions[node.id])
    for function in map(functions.__getitem__, called):
        inside = list(ast.walk(function))
        local = {node.arg for node in inside if isinstance(node, ast.arg)}
        local.update(*map(_set_in, ast.iter_child_nodes(function)))
        names |= _changed_in(function) - local
        names.update(*(node.names for node in inside if isinstance(node, ast.Global)))
    return frozenset(names)


def _set_in(node: ast.AST) -> set[str]:
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    children = () if isinstance(node, SCOPES) else ast.iter_child_nodes(node)
    return {name for child in children for name in _set_in(child)}


def _changed_in(tree: ast.AST) -> set[str]:
    """The `x` of each `x.a = ...`, `x[i] = ...` and `x.method(...)`."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
            if isinstance(node, ast.Name):
                names.add(node.id)
    return names


def undefined(failure: Failure, skips: Collection[Skip]) -> Skip | None:
    """The skipped statement that would have defined what a failure found missing."""
    if failure.name not in ("NameError", "AttributeError", "ImportError"):
        return None
    missing = re.search(r"(?:name|module '[\w.]+' has no attribute) '(\w+)'", failure.detail)
    if not missing:
        return None
    named = [skip for skip in skips if missing[1] in skip.names]
    return next(iter(named or [skip for skip in skips if "*" in skip.names]), None)


def excuse(failure: Failure, skips: Collection[Skip]) -> str | None:
    """Why a failure comes from the way we ran the code, if it plainly does."""
    said = failure.detail if failure.name in failure.detail else f"{failure.name}: {failure.detail}"
    if skip := undefined(failure, skips):
        return f"{skip}, so a run fails with {said}; {ADVICE}"
    if failure.name in ("ModuleNotFoundError", "ImportError"):
        return f"a run fails with {said}; {ADVICE}"
    if failure.name == "EOFError":
        return f"the code asks for input, and has none: {said}"
    if failure.name == "FileNotFoundError":
        return f"the code needs a file, and runs in an empty temporary directory: {said}"
    return None


def doubts(code: object, skips: Collection[Skip], modules: Collection[str]) -> Iterator[str]:
    """The globals that `code` may read, and that exist, but that a skip would have changed."""
    read = _globals_read(code, modules) if skips else {}
    for skip in skips:
        for name in sorted(x for x in skip.names if (skip.module, x) in read):
            value = read[skip.module, name]
            if not callable(value) and not isinstance(value, ModuleType):
                yield f"the code reads {name}, which {DOUBT}: {skip}"


def _globals_read(code: object, modules: Collection[str]) -> dict[tuple[str, str], object]:
    """The globals of the user's `modules` that `code` can reach, by module and name."""
    read: dict[tuple[str, str], object] = {}
    seen: dict[int, object] = {}
    waiting = [code]
    while waiting:
        if id(value := waiting.pop()) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType):
            for cell in value.__closure__ or ():
                if cell != type(cell)():  # an empty cell has no contents to ask for
                    waiting.append(cell.cell_contents)
            if (module := value.__globals__.get("__name__", "")) in modules:
                for home, name, found in _lookups(value.__code__, module, value.__globals__):
                    read[home, name] = found
                    waiting.append(found)
        elif isinstance(value, type):
            if value.__module__ in modules:
                waiting += [*vars(value).values(), *value.__bases__]
        elif type(value).__module__ in modules:
            waiting.append(type(value))
        elif not isinstance(value, ModuleType):
            waiting += [getattr(value, a, None) for a in HOLDERS]
    return read


def _lookups(
    code: CodeType, module: str, space: Mapping[str, object]
) -> Iterator[tuple[str, str, object]]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL" and step.argval in space:
            yield module, step.argval, (value := space[step.argval])
            if isinstance(value, ModuleType):
                for name in vars(value).keys() & set(code.co_names):
                    yield value.__name__, name, vars(value)[name]
        elif isinstance(step.argval, CodeType):
            yield from _lookups(step.argval, module, space)
