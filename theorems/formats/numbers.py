"""Numbers as people and spreadsheets write them, read exactly."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import gcd, lcm
from numbers import Rational

from theorems.errors import BadInput, parse_number, unknown
from theorems.formats.text import Cell

MARKS = {"point": ".", "comma": ","}
MOST_BITS = 100_000
_USUAL_BITS, _MOST_BITS_IN_ALL = 256, 500_000_000
_TERMS_AT_ONCE = 2_000

_SPACERS = " '_\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\u2019"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}{_SPACERS}]\d{{3}})+"
    decimal = rf"(?:(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+\N{{MINUS SIGN}}]?(?:{decimal}(?:\s?%)?|\d+/\d+)")


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


def is_number(text: str) -> bool:
    """Whether `text` is a number with one decimal mark or the other."""
    return any(pattern.fullmatch(text) for pattern in _PATTERNS.values())


def is_zero(text: str) -> bool:
    """However it is spelled: 0.0, 0,00, 0.0E+00, or nothing."""
    return not text.strip("0.,eE+")


def is_count(text: str) -> bool:
    """Whether `text` is plain digits, and few enough for a size."""
    return text.isascii() and text.isdecimal() and len(text) < 20


def number(cell: Cell, decimal: str = "point") -> Fraction:
    """`12`, `0.3`, `1/3`, `2e-5`, `1,234.5` or `7%`, with the decimal mark that is named."""
    if not _PATTERNS[decimal].fullmatch(cell.text):
        beside = f" with a decimal {decimal}" if is_number(cell.text) else ""
        raise cell.error(f"{cell} is not a number{beside}")
    mark, other = (".", ",") if decimal == "point" else (",", ".")
    plain = cell.text.translate(str.maketrans(f"{mark}\N{MINUS SIGN}", ".-", f"{other}{_SPACERS}%"))
    try:
        value = parse_number("this", plain)
    except BadInput as error:
        raise cell.error(str(error)) from None
    return value / 100 if cell.text.endswith("%") else value


def from_value(name: str, value: object) -> Fraction:
    """A number of Python or numpy, or its text. A float is the decimal that it prints as."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return parse_number(name, str(value))


def decimal_mark(cells: Sequence[Cell], given: str | None, usual: str | None = None) -> str:
    """The mark that is `given`, or that the cells show. If they read both ways, the `usual` one."""
    if given is not None:
        if given not in MARKS:
            raise unknown("decimal mark", given, MARKS)
        return given
    marked = [cell for cell in cells if re.search("[.,]", cell.text) and is_number(cell.text)]
    for cell in marked:
        fitting = [name for name, pattern in _PATTERNS.items() if pattern.fullmatch(cell.text)]
        if len(fitting) == 1:
            return fitting[0]
    if marked and usual is None:
        raise marked[0].error(
            f"{marked[0]} may have a decimal mark or a thousands separator;"
            " give --decimal point or --decimal comma"
        )
    return usual or "point"


def common_denominator(denominators: Iterable[int], most_bits: int) -> int:
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common.bit_length() > most_bits:
            raise BadInput(f"the common denominator is past {most_bits:,} bits")
    return common


def refuse_bulk(bits: int, count: int) -> None:
    """`count` numbers take so many `bits`. `1e9999` is short to write, but long to hold."""
    if bits > _MOST_BITS_IN_ALL + _USUAL_BITS * count:
        raise BadInput(
            f"the numbers are past the limit of {_USUAL_BITS} bits each and"
            f" {_MOST_BITS_IN_ALL:,} more in all; round or rescale them"
        )


def numerators(ratios: Iterable[tuple[int, int]], most_bits: int) -> tuple[list[int], int]:
    """The ratios as integers over their least common denominator, and that."""
    terms, bits, rest = list[int](), 0, chain.from_iterable(ratios)
    while some := list(islice(rest, _TERMS_AT_ONCE)):
        terms += some
        refuse_bulk(bits := bits + sum(map(int.bit_length, some)), len(terms) // 2)
    above, below = terms[::2], terms[1::2]
    common = common_denominator(set(below), most_bits)
    refuse_bulk(common.bit_length() * len(above), len(above))
    return [x * (common // y) for x, y in zip(above, below, strict=True)], common


def as_integers(ratios: Iterable[tuple[int, int]]) -> tuple[Fraction, list[int]]:
    """The greatest unit of which every ratio is a whole multiple, and those multiples."""
    return reduced(*numerators(ratios, MOST_BITS))


def reduced(counts: list[int], denominator: int) -> tuple[Fraction, list[int]]:
    """`as_integers` for ratios that have one denominator."""
    shared = gcd(*counts) or 1
    return Fraction(shared, denominator), counts if shared == 1 else [x // shared for x in counts]
