"""Execute the user's files one statement at a time, leaving out what fails, exits or hangs."""

from __future__ import annotations
import __future__

import ast
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from types import CodeType, ModuleType
from typing import NamedTuple, TypeAlias

from theorems.errors import BadInput
from theorems.explore import Unfollowable
from theorems.explore.trail import Abandoned
from theorems.oracle.foreign.imports import ALIAS, Importer
from theorems.oracle.foreign.skips import ADVICE, DEFINITIONS, Skip, changed_names, undefined
from theorems.oracle.foreign.target import Target
from theorems.oracle.running import TimeUp, time_limit
from theorems.oracle.subject import Failure

IMPORT_SECONDS = 30.0
"""The cap on a statement that imports: large libraries are slow to start."""
MOST_BYTES = 2**22
PYTHON_2 = re.compile(r"^\s*(print|exec)\s+[^\s(=]|^\s*(except|raise)\s+[\w.]+\s*,|<>|\b\d+L\b")

Announce: TypeAlias = Callable[[tuple[str, float] | None], None]
"""Tells the parent which statement is on its first run, and its cap, so that it knows what to blame
if the process is lost."""


class Statement(NamedTuple):
    key: str
    line: int
    code: CodeType
    names: frozenset[str]
    """The globals that it may set or change."""
    imports: bool
    guarded: bool
    """Whether it is an `if __name__ == "__main__"`."""


class Loader:
    """`fatal` holds the statements that ended an earlier process, each with the cause."""

    def __init__(
        self,
        target: Target,
        seconds: float,
        fatal: Mapping[str, str],
        announce: Announce,
    ) -> None:
        self.skips: dict[str, Skip] = {}
        self.guards: dict[str, Skip] = {}
        self._target = target
        self._seconds = seconds
        self._fatal = dict(fatal)
        self._announce = announce
        self._announced: set[str] = set()
        self._running: list[tuple[str, float] | None] = [None]
        self._compiled: dict[str, list[Statement]] = {}
        self.importer = Importer(target, self._execute)

    @property
    def omitted(self) -> list[Skip]:
        return [*self.skips.values(), *self.guards.values()]

    def load(self) -> object:
        module = self.importer.load()
        wanted = self._target.name.partition(".")[0]
        if not hasattr(module, wanted):
            missing = Failure("raises", "NameError", f"name {wanted!r}")
            if skip := undefined(missing, self.omitted):
                advice = f"; {ADVICE}" if "ModuleNotFoundError" in skip.cause else ""
                raise BadInput(f"{wanted} is not defined: {skip}{advice}")
        return self._target.find(module)

    def _execute(self, module: ModuleType) -> None:
        file = str(module.__file__)
        if file not in self._compiled:
            tree = _parse(file)
            self._compiled[file] = list(_compile(tree, file))
            self._import_ahead(tree, file)
        for statement in self._compiled[file]:
            place = f"{Path(file).name} line {statement.line}"
            skip = partial(Skip, module.__name__, place, names=statement.names)
            if cause := self._fatal.get(statement.key) or self._run(statement, module):
                self.skips[statement.key] = skip(cause)
            elif statement.guarded:
                self.guards[statement.key] = skip('it is under `if __name__ == "__main__"`')
        hidden = module.__name__.removeprefix(ALIAS)
        if hidden != module.__name__ and hidden in sys.stdlib_module_names:
            vars(module).setdefault("__getattr__", partial(_borrow, hidden))

    def _import_ahead(self, tree: ast.Module, file: str) -> None:
        """Start the libraries that functions import, so that no run is charged for the wait."""
        for definition in tree.body:
            for node in ast.walk(definition) if isinstance(definition, DEFINITIONS) else ():
                if isinstance(node, ast.Import):
                    names = [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names = [node.module]
                else:
                    continue
                key = f"{file} line {node.lineno}"
                tops = (name.partition(".")[0] for name in names)
                if key not in self._fatal and all(map(self.importer.is_installed, tops)):
                    code = compile(ast.Module([node], []), file, "exec")
                    statement = Statement(
                        key, node.lineno, code, frozenset(), imports=True, guarded=False
                    )
                    self._run(statement, ModuleType("ahead"))

    def _run(self, statement: Statement, module: ModuleType) -> str | None:
        """Execute a statement, and give the reason if it does not finish."""
        seconds = max(self._seconds, IMPORT_SECONDS) if statement.imports else self._seconds
        if first := statement.key not in self._announced:
            self._announced.add(statement.key)
            self._running.append((statement.key, seconds))
            self._announce(self._running[-1])
        try:
            if statement.imports:  # no limit here, since those of a sibling's statements apply
                exec(statement.code, vars(module))
            else:
                with time_limit(seconds):
                    exec(statement.code, vars(module))
        except (Abandoned, Unfollowable):
            raise
        except TimeUp:
            self._fatal[statement.key] = f"it ran for more than {seconds:g} s"
            return self._fatal[statement.key]
        except BaseException as error:
            return self._cause(error)
        finally:
            if first:
                self._running.pop()
                self._announce(self._running[-1])
        return None

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, EOFError):
            return "it asks for input"
        if isinstance(error, SystemExit):
            return "it exits"
        if isinstance(error, BadInput):
            return f"of {error}"
        failure = Failure(
            "raises", type(error).__name__, shorten(str(error), 80, placeholder=" ...")
        )
        if earlier := undefined(failure, self.skips.values()):
            root = earlier.cause if earlier.cause.startswith("it needs") else None
            return root or f"it needs {earlier.place}, where {earlier.cause}"
        return f"it raises {failure.name}: {failure.detail}".removesuffix(": ")


def _borrow(library: str, name: str) -> object:
    """What a file named like a standard module lacks comes from that module."""
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(import_module(library), name)


def _compile(tree: ast.Module, file: str) -> Iterator[Statement]:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    flags = 0
    for index, node in enumerate(_statements(tree)):
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            flags |= getattr(__future__, node.names[0].name).compiler_flag
        if index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # alone, a string would become the module's docstring
        code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        guarded = isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = frozenset([node.name])
        else:
            names = changed_names(node, functions)
        yield Statement(f"{file}:{index}", node.lineno, code, names, _imports(node), guarded)


def _imports(node: ast.stmt) -> bool:
    """Whether it is an import, or a `try` or `if` around imports and assignments."""
    if isinstance(node, ast.Try | ast.If):
        others = [inner for inner in node.body if not isinstance(inner, ast.Assign)]
        return bool(others) and all(map(_imports, others))
    return isinstance(node, ast.Import | ast.ImportFrom)


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """The top level, with `import a, b` split so that one missing module costs only itself."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        else:
            yield node


def _parse(file: str) -> ast.Module:
    name = Path(file).name
    try:
        with open(file, "rb") as stream:
            source = stream.read(MOST_BYTES + 1)
        if len(source) > MOST_BYTES:
            raise BadInput(f"{name}: past the limit of {MOST_BYTES >> 20} MB")
        with warnings.catch_warnings(action="ignore"):
            compile(source, file, "exec", dont_inherit=True)  # finds more errors than parsing
            return ast.parse(source, file)
    except SyntaxError as error:
        old = "; this looks like Python 2" if PYTHON_2.search(error.text or "") else ""
        line = f" line {error.lineno}" if error.lineno else ""
        raise BadInput(f"{name}{line}: {error.msg}{old}") from None
    except BadInput:
        raise
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(f"{name}: cannot be read as Python: {error}") from None
