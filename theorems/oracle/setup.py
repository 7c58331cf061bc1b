"""Some code and how to run it: in this process, in a child, or as a program."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TypeAlias

from theorems.errors import BadInput, unknown
from theorems.oracle import problems
from theorems.oracle.foreign import Foreign
from theorems.oracle.problem import Problem
from theorems.oracle.running import Trials
from theorems.oracle.subject import Adapt, Caps, Subject
from theorems.oracle.wire.program import Program

Code: TypeAlias = str | Callable[..., object] | list[str]
"""A function or class; `file.py:name` or `package.module:name`; or the words of a command."""


@dataclass(frozen=True)
class Setup:
    """How to run some code. `options` override what would be inferred about it."""

    code: Code
    options: Mapping[str, str] = field(default_factory=dict)
    caps: Caps = field(default_factory=Caps)
    python: str | None = None

    @property
    def name(self) -> str:
        code = shlex.join(self.code) if isinstance(self.code, list) else self.code
        return code if isinstance(code, str) else getattr(code, "__qualname__", repr(code))

    def solving(self, problem: str, loud: bool = False) -> AbstractContextManager[Subject]:
        if not isinstance(self.code, list):
            return self.subject(problems.find(problem).adapt, loud)
        if not self.code or self.python:
            raise BadInput("a command needs at least one word, and takes no other interpreter")
        return Program(self.code, problem, self.options, self.caps)

    def subject(self, adapt: Adapt, loud: bool = False) -> AbstractContextManager[Subject]:
        code = self.code
        if isinstance(code, str):
            return Foreign(code, adapt, self.options, self.caps, python=self.python)
        if self.python or isinstance(code, list):
            raise BadInput("another interpreter needs the code as 'file.py:name', not as an object")
        return Trials(lambda: code, adapt, self.options, self.caps, loud=loud)

    def conventions(self, kind: type[Problem]) -> list[str]:
        """Those that the options leave open. An option that means nothing is refused."""
        known = [*kind.options, *(["convention"] if len(kind.conventions) > 1 else [])]
        options = self.options
        if not isinstance(self.code, list):  # A program has options of its own, and checks them.
            for option in options.keys() - known:
                raise unknown("option", option, known)
        if "convention" not in options:
            return list(kind.conventions)
        if options["convention"] not in kind.conventions:
            raise unknown("convention", options["convention"], kind.conventions)
        return [options["convention"]]
