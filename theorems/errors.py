"""The two errors that reach users as a message, and not as a traceback."""

import re
from collections.abc import Iterable
from fractions import Fraction

MOST_DIGITS = 4000


class BadInput(ValueError):
    """A name, parameter, size or file that cannot be used. The message says why."""


class CannotTell(Exception):
    """No verdict is possible, through no known fault of the code. The message says why."""


def unknown(kind: str, name: str, known: Iterable[str], advice: str = "") -> BadInput:
    """The error for a mistyped name, with the nearest right ones, or all, or else `advice`."""
    from difflib import get_close_matches

    names = list(known)
    if near := get_close_matches(name.lower(), names):
        return BadInput(f"no {kind} {name!r}; did you mean {' or '.join(near)}?")
    if 0 < len(names) <= 20:
        advice = f"choose from {', '.join(names)}"
    return BadInput(f"no {kind} {name!r}; {advice}" if advice else f"no {kind} {name!r}")


def parse_number(name: str, text: str) -> Fraction:
    """Read an integer, a fraction or a decimal exactly: 0.1 is 1/10."""
    shown = text if len(text) <= 40 else f"{text[:40]}..."
    if len(text) > MOST_DIGITS or re.search(r"[eE][-+]?[0_]*[1-9](_?\d){4}", text):
        raise BadInput(
            f"{name} is {shown}, past the limit of {MOST_DIGITS:,} digits and 4-digit exponents"
        )
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise BadInput(f"{name} must be a number such as 12, 0.3 or 1/3, not {shown!r}") from None
