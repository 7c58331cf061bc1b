"""The adapter for a function that belongs to no problem, whose law is simply wanted."""

import ast
import re
from collections.abc import Hashable, Mapping
from copy import deepcopy
from typing import Any

from theorems.errors import BadInput, parse_number, unknown
from theorems.oracle.adapters.calls import Call, plain
from theorems.oracle.subject import Adapter, Harness


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    """`options` are the function's arguments, as typed."""
    call = Call(code)
    for name in options.keys() - {*call.required, *call.optional}:
        raise unknown(f"parameter of {call.name} named", name, [*call.required, *call.optional])
    if missing := [name for name in call.required if name not in options]:
        raise BadInput(f"{call.name} also needs {', '.join(f'{name}=...' for name in missing)}")
    values = {name: _value(name, text) for name, text in options.items()}

    def run(data: None) -> Hashable:
        arguments = deepcopy(values)
        result = call(**arguments)
        if result is not None:
            return plain(result)
        lists = [value for value in arguments.values() if isinstance(value, list)]
        return harness.printed().strip() or (plain(lists[0]) if lists else None)

    return Adapter(run, {"call": call.shape(*call.required)}, may_raise=True)


def _value(name: str, text: str) -> Any:
    """An exact number, a Python literal, a list such as 1,2,3, or else the text itself."""
    if re.fullmatch(r"[-+]?\.?\d[\d_./]*([eE][-+]?\d+)?", text):
        number = parse_number(name, text)
        return int(number) if number.denominator == 1 else number
    try:
        value = ast.literal_eval(text)
    except (ValueError, SyntaxError, RecursionError):
        return text
    return list(value) if isinstance(value, tuple) and not text.startswith("(") else value
