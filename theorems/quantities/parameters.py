"""Read a quantity's parameters from what the user gave."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from os import PathLike
from typing import Any, TypeAlias

from theorems.errors import BadInput, parse_number

# Their types depend on the quantity, which is named at run time.
Values: TypeAlias = Mapping[str, Any]

# Reads the parameter with this name from what the user gave, knowing the parameters before it.
Reader: TypeAlias = Callable[[str, object, Values], object]


@dataclass(frozen=True)
class File:
    """The parameter `file`: a path, or the same data in Python, and then what was read from it."""

    source: object
    format: str | None = None
    decimal: str | None = None
    content: Any = None

    def __str__(self) -> str:
        return str(self.source) if isinstance(self.source, str | PathLike) else "(data)"


def from_file(read: Callable[[object, str | None, str | None], object]) -> Reader:
    """The reader of the parameter `file`, whose content is `read(source, format, decimal)`."""

    def reader(name: str, given: object, earlier: Values) -> File:
        file = given if isinstance(given, File) else File(given)
        return replace(file, content=read(file.source, file.format, file.decimal))

    return reader


def number(name: str, given: object) -> Fraction:
    """An exact number. A float is read as it prints, so 0.1 is 1/10."""
    if isinstance(given, int | Fraction) and not isinstance(given, bool):
        return Fraction(given)
    return parse_number(name, str(given))


def whole_number(name: str, given: object, least: int = 0, most: int | None = None) -> int:
    value = number(name, given)
    if value.denominator != 1 or value < least or (most is not None and value > most):
        span = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise BadInput(f"{name} must be a whole number, {span}")
    return value.numerator


def size(name: str, given: object, earlier: Values) -> int:
    value = whole_number(name, given)
    if value > 10**18:
        raise BadInput(f"{name} is over 10^18, which no method reaches")
    return value


def probability(name: str, given: object, earlier: Values) -> Fraction:
    value = number(name, given)
    if not 0 <= value <= 1:
        raise BadInput(f"{name} must be a probability, from 0 to 1")
    return value
