"""A file as text, and the pieces of it, each of which knows the line that it came from."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from theorems.errors import BadInput

File: TypeAlias = str | PathLike[str]

MOST_LINES = 5_000_000
LONGEST_LINE = 20_000_000


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """A field of a table, or a scalar of a JSON document."""

    text: str
    line: int

    def error(self, cause: str) -> BadInput:
        return BadInput(f"line {self.line}: {cause}")

    def __str__(self) -> str:
        return repr(self.text if len(self.text) <= 40 else f"{self.text[:40]}...")


@contextmanager
def reading(file: File, most_bytes: int) -> Iterator[str]:
    """The text of a file, or of standard input for `-`. Any `BadInput` gains the file's name."""
    with naming(file):
        yield _text(sys.stdin.fileno() if file == "-" else file, most_bytes)


@contextmanager
def naming(source: object, otherwise: str | None = None) -> Iterator[None]:
    """Any `BadInput` gains the name of `source` if that is a file, and else `otherwise`."""
    try:
        yield
    except BadInput as error:
        raise refusal(source, str(error), otherwise) from None


def refusal(source: object, cause: str, otherwise: str | None = None) -> BadInput:
    """The error for `source`, under the name that `naming` gives it."""
    name = otherwise
    if isinstance(source, str | PathLike):
        name = "standard input" if source == "-" else fspath(source)
    return BadInput(f"{name}: {cause}" if name else cause)


def is_npy(file: File, format: str | None) -> bool:
    return (format or Path(file).suffix.lower().lstrip(".")) == "npy"


def looks_like_matrix_market(text: str) -> bool:
    return bool(re.match(r"\s*%%?matrixmarket", text, re.IGNORECASE))


def lines_of(text: str, most: int = MOST_LINES) -> list[str]:
    """A line or a field takes far more memory than its bytes, so the size of a file is no guide."""
    if text.count("\n") > most:
        raise BadInput(f"the file is past the limit of {most:,} lines")
    lines = text.split("\n")
    if len(text) > LONGEST_LINE and len(longest := max(lines, key=len)) > LONGEST_LINE:
        raise BadInput(
            f"line {lines.index(longest) + 1} is past the limit of {LONGEST_LINE:,} characters"
        )
    return lines


def _text(source: File | int, most_bytes: int) -> str:
    try:
        with open(source, "rb", closefd=not isinstance(source, int)) as stream:
            data = stream.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise BadInput(f"the file is past the limit of {most_bytes:,} bytes")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(error.strerror or str(error)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise BadInput("the file holds NUL characters; save it as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
