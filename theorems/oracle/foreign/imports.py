"""Find the user's modules, and keep them apart from those of the same name that we rely on.

A file of theirs whose name is taken, such as `queue.py`, is loaded under an alias, and only the
import statements of their own files are sent to it.
"""

from __future__ import annotations

import builtins
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from theorems.errors import BadInput
from theorems.oracle.foreign.skips import ADVICE
from theorems.oracle.foreign.target import Target

ALIAS = "their_"


class Importer:
    """Once made, it hands each of the user's modules to `execute` when it is imported."""

    def __init__(self, target: Target, execute: Callable[[ModuleType], None]) -> None:
        self.modules: set[str] = set()
        self.notes: dict[str, str] = {}
        self._target = target
        self._execute = execute
        self._library = list(sys.path)
        self._ours = {name.partition(".")[0] for name in sys.modules} | sys.stdlib_module_names
        self._names: dict[str, str] = {}
        """What each top-level name is imported as, in the user's files."""
        self._target_module = ""
        self._pinned: dict[str, Path] = {}
        """The file of the target's module, and of each package above it."""
        self._home = target.file.parent if target.file else target.directory
        top = self._home
        while (top / "__init__.py").is_file() and top != top.parent:
            top = top.parent
        self._folders = list(dict.fromkeys(map(str, [self._home, top, target.directory])))
        self._import = builtins.__import__
        vars(builtins)["__import__"] = self._redirect
        sys.meta_path.insert(0, self)

    def load(self) -> ModuleType:
        """Execute the target's module afresh, and with it each other module of the user's."""
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.path[:] = self._library
        sys.argv[:] = [str(self._target.file or self._target.place)]
        file = self._target.file
        if not self._target_module:
            self._target_module = self._name_of(file) if file else self._local(self._target.place)
        try:
            return import_module(self._target_module)
        except ImportError as error:
            raise BadInput(f"cannot import {self._target.place}: {error}; {ADVICE}") from None

    def is_installed(self, name: str) -> bool:
        """Whether a top-level name is that of a third party's package."""
        theirs = PathFinder.find_spec(name, self._search_path())
        return not (name in self._ours or theirs) and bool(PathFinder.find_spec(name))

    def _local(self, dotted: str) -> str:
        top, dot, rest = dotted.partition(".")
        return self._local_name(top) + dot + rest

    def _name_of(self, file: Path) -> str:
        """A name that imports this very file, within as many packages as it needs."""
        top = file.parent if file.name == "__init__.py" else file
        dots = re.findall(rb"^\s*from\s+(\.+)", file.read_bytes(), re.MULTILINE)
        needed = max(map(len, dots), default=0) - (top != file)
        while (needed > 0 or (top.parent / "__init__.py").is_file()) and top != top.parent:
            top, needed = top.parent, needed - 1
        name = ""
        for path in [*reversed(file.parents), file]:
            if path.is_relative_to(top) and path.name != "__init__.py":
                part = (path.stem if path == file else path.name).replace(".", "_")
                name = f"{name}.{part}" if name else ALIAS * self._taken(part, top) + part
                self._pinned[name] = path if path == file else path / "__init__.py"
        return name

    def _taken(self, name: str, path: Path) -> bool:
        """Whether the name already belongs to a module outside `path`."""
        if name in self._ours:
            return True
        spec = PathFinder.find_spec(name, self._library)
        return bool(spec and spec.origin and not Path(spec.origin).resolve().is_relative_to(path))

    def _search_path(self) -> list[str]:
        """Their folders, after those they put on `sys.path`, which may count from the file's."""
        added = [entry for entry in map(str, sys.path) if entry not in self._library]
        return [os.path.normpath(self._home / entry) for entry in added] + self._folders

    def _local_name(self, name: str) -> str:
        """What the user's files mean by a top-level name."""
        if name not in self._names:
            spec = PathFinder.find_spec(name, self._search_path())
            if not spec or not spec.origin or name in sys.builtin_module_names:
                if name in self._ours or name in sys.modules:
                    self._names[name] = name
                return name
            file = Path(spec.origin).resolve()
            self._names[name] = name
            if self._taken(name, file) and self._means_the_library(name, file):
                self.notes[name] = f"`import {name}` gives the library, not {file.name}"
            elif self._taken(name, file):
                self.notes[name] = f"`import {name}` gives {file}, which hides another module"
                self._names[name] = ALIAS + name
        return self._names[name]

    def _means_the_library(self, name: str, file: Path) -> bool:
        """A file cannot mean to import itself, as a `random.py` with `import random` would."""
        if name in ("reference", "theorems"):
            return False
        if file == self._target.file:
            return True
        statement = rf"^\s*(from\s+|import\s+([\w. ]+,\s*)*){name}\b".encode()
        return file.stem == name and bool(re.search(statement, file.read_bytes(), re.MULTILINE))

    def _redirect(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if not level and globals and globals.get("__name__") in self.modules:
            name = self._local(name)
        return self._import(name, globals, locals, fromlist, level)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if file := self._pinned.get(name):
            if file.is_file():
                return self._spec(name, str(file))
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(file.parent)]
            self.modules.add(name)
            return spec
        top = name.partition(".")[0]
        if path is None and name in self._ours:
            # Whatever they have put first on `sys.path`, the library must find its own modules.
            library = sys.path != self._library and name not in sys.builtin_module_names
            return PathFinder.find_spec(name, self._library) if library else None
        if path is None:
            found = PathFinder.find_spec(name.removeprefix(ALIAS), self._search_path())
            installed = not name.startswith(ALIAS) and PathFinder.find_spec(name, self._library)
            if installed and installed.origin and (not found or found.origin != installed.origin):
                return self._installed(name, self._library)
        elif top in self.modules:
            found = PathFinder.find_spec(name, path)
        else:
            return self._installed(name, path)
        if found and found.origin and found.origin.endswith(".py"):
            return self._spec(name, found.origin)
        if found and not found.origin:
            self.modules.add(name)
        return found

    def _installed(self, name: str, path: Sequence[str]) -> ModuleSpec | None:
        """An installed module is imported in the usual way, unless it is the target itself."""
        if name == self._target.place and name.partition(".")[0] not in self._ours:
            found = PathFinder.find_spec(name, path)
            if found and found.origin and Path(found.origin).name == f"{name.split('.')[-1]}.py":
                return self._spec(name, found.origin)
        return None

    def _spec(self, name: str, file: str) -> ModuleSpec | None:
        execute = self._execute

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                execute(module)

        self.modules.add(name)
        return spec_from_file_location(name, file, loader=Loader(name, file))
