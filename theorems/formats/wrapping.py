"""Quoted fields that run over several lines, as spreadsheets save a cell with a line break."""

import re

from theorems.errors import BadInput

_BREAK = "\0"  # No file that is read holds one.
_NUMBER = r" *[-+.]?\d[\d.,/%]* *"


def has_open_quote(text: str) -> bool:
    return '"' in text and any(line.count('"') % 2 for line in text.split("\n"))


def unwrapped(text: str, separator: str) -> str:
    """A line break inside quotes becomes a space. Empty lines keep the later lines' numbers."""
    mark = re.escape(separator)
    quoted = rf'(?<![^\n{mark}])(?<! ) *+"(?:[^"\t]|"")*+" *(?![^\n{mark}])'
    if separator == " ":
        quoted = r'(?<!\S)"(?:[^"\t]|"")*+"(?!\S)'

    def joined(field: re.Match[str]) -> str:
        if not re.search(rf"{mark}{_NUMBER}\n|\n{_NUMBER}{mark}", field[0]):
            return field[0].replace("\n", _BREAK)
        if separator == " ":  # These are rows of words and counts, with stray quotation marks.
            return field[0]
        line = text.count("\n", 0, field.start()) + 1
        raise BadInput(
            f"line {line}: a quotation runs on over what may be other rows;"
            " remove the line break from the name, or the quotation mark if it is a stray"
        )

    lines = re.sub(quoted, joined, text).split("\n")
    return "\n".join(line.replace(_BREAK, " ") + "\n" * line.count(_BREAK) for line in lines)
