"""Call a stranger's function by its signature, and read what it gives back."""

import inspect
import random
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from importlib import import_module
from numbers import Integral, Rational, Real
from typing import Any

from theorems.errors import BadInput, CannotTell, unknown

_GENERATORS = {"gen", "generator", "prng", "rand", "random", "random_state", "rnd", "rng"}
_KINDS = re.compile(r"\b(Random|RandomState|Generator)\b")
_OF_NUMPY = re.compile(
    r"numpy|\bnp\b|Generator|default_rng"
    r"|\b(integers|permut(ation|ed)|binomial|geometric|exponential|standard_\w+)\b"
)
_OF_PYTHON = re.compile(r"\b(Random|randrange|getrandbits|sample|choices|gauss|\w+variate)\b")
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


class _Generator(random.Random):
    """It also serves where a function such as `random.random` is wanted."""

    def __call__(self) -> float:
        return self.random()


class Call:
    """A function with its generator, if it takes one, already supplied.

    `required` and `optional` name its other parameters.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise BadInput(f"{function!r} is not a function or a class")
        if inspect.iscoroutinefunction(function):
            raise BadInput("cannot call an async function. Wrap it in one that uses asyncio.run")
        self.function = function
        self.name: str = getattr(function, "__name__", type(function).__name__)
        parameters = _parameters(function)
        self._generator = next(filter(_is_generator, parameters), None)
        self._position = parameters.index(self._generator) if self._generator else 0
        others = [x for x in parameters if x is not self._generator]
        self.required = [x.name for x in others if x.default is x.empty]
        self.optional = [x.name for x in others if x.default is not x.empty]
        self._by_name = [x.name for x in others if x.kind is x.KEYWORD_ONLY]
        self._by_position = len(others) - len(self._by_name)
        self._rng = _generator_for(function, self._generator) if self._generator else _Generator

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self._by_name:
            keywords |= zip(self._by_name, arguments[self._by_position :], strict=False)
            arguments = arguments[: self._by_position]
        if self._generator is None:
            return self.function(*arguments, **keywords)
        name, rng = self._generator.name, self._rng()
        if self._generator.kind is self._generator.KEYWORD_ONLY or self._position > len(arguments):
            keywords[name] = rng
        else:
            arguments = *arguments[: self._position], rng, *arguments[self._position :]
        try:
            return self.function(*arguments, **keywords)
        except AttributeError as error:
            if rng is None or error.obj is not rng:
                raise
            raise CannotTell(
                f"it wants a generator with `{error.name}`. Annotate {name} as random.Random,"
                " numpy.random.Generator or numpy.random.RandomState"
            ) from None

    def shape(self, *arguments: str) -> str:
        """How it is called, for the report."""
        generator = [self._generator.name] if self._generator else []
        shown = [*arguments[: self._position], *generator, *arguments[self._position :]]
        return f"{self.name}({', '.join(shown)})"

    def misfit(self, wanted: str) -> BadInput:
        return BadInput(
            f"cannot tell how to call {self.shape(*self.required)}: expected {wanted}."
            " Wrap it in a function of that shape"
        )


def _generator_for(function: object, parameter: inspect.Parameter) -> Callable[[], object]:
    """What makes the kind of generator that `function` is written for."""
    names = names_read(function)
    annotated = _KINDS.search(str(parameter))
    hints = annotated[0] if annotated else f"{parameter} {' '.join(names)}"
    if _OF_PYTHON.search(hints):
        return _Generator
    if "RandomState" in hints:
        return lambda: import_module("numpy.random").RandomState()
    modules = filter(inspect.ismodule, getattr(function, "__globals__", {}).values())
    imports_numpy = any(module.__name__.startswith("numpy") for module in modules)
    if "randint" in hints.split() and imports_numpy:
        if parameter.default is None:
            return lambda: None
        raise BadInput(
            f"cannot tell whether {parameter.name}.randint includes its upper end."
            f" Annotate {parameter.name} as random.Random or numpy.random.RandomState"
        )
    if _OF_NUMPY.search(hints):
        return lambda: import_module("numpy.random").default_rng()
    return _Generator


def names_read(function: Any) -> set[str]:
    """The globals and attributes that it names, in comprehensions and its file's functions too."""
    shared: Mapping[str, Any] = getattr(function, "__globals__", {})
    names: set[str] = set()
    bodies = [function.__code__] if shared else []
    while bodies:
        body = bodies.pop()
        bodies += filter(inspect.iscode, body.co_consts)
        helpers = filter(inspect.isfunction, map(shared.get, set(body.co_names) - names))
        bodies += [helper.__code__ for helper in helpers if helper.__globals__ is shared]
        names.update(body.co_names)
    return names


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Written in C, and silent about its signature.
        return [inspect.Parameter("items", inspect.Parameter.POSITIONAL_ONLY)]
    return [x for x in parameters if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD)]


def _is_generator(parameter: inspect.Parameter) -> bool:
    """An optional one is left to its default, except for `rng=None`."""
    if parameter.default is not parameter.empty:
        return parameter.name == "rng" and parameter.default is None
    return parameter.name.lower() in _GENERATORS or bool(_KINDS.search(str(parameter.annotation)))


def choices(options: Mapping[str, str], name: str, allowed: Sequence[str]) -> Sequence[str]:
    """The values to try for something that is inferred: all, unless an option picks one."""
    if name in options and options[name] not in allowed:
        raise unknown(f"value of {name} named", options[name], allowed)
    return [options[name]] if name in options else allowed


def attributes(value: object) -> list[str]:
    """The names of what an object stores."""
    members = (item for kind in type(value).__mro__ for item in vars(kind).items())
    slots = [name for name, x in members if inspect.ismemberdescriptor(x) and name[:2] != "__"]
    return [*getattr(value, "__dict__", ()), *slots]


def plain(value: object, within: tuple[int, ...] = ()) -> Hashable:
    """`value` in built-in types that compare by value. Any other object becomes its description.

    `within` holds the ids of what contains it, so that a cycle ends.
    """
    if value is None or type(value) in (int, bool, str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(value)
    if isinstance(value, Real):
        return float(value) if value == value else "nan"
    if id(value) in within:
        return f"<{len(within) - within.index(id(value))} up>"
    inner = partial(plain, within=(*within, id(value)))
    if isinstance(value, Mapping):
        return frozenset((inner(key), inner(item)) for key, item in value.items())
    if isinstance(value, set | frozenset):
        return frozenset(map(inner, value))
    if hasattr(value, "tolist"):
        return inner(value.tolist())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple([item if type(item) is int else inner(item) for item in value])
    if str(value) == object.__repr__(value):
        fields = (f"{name}={inner(getattr(value, name, None))}" for name in attributes(value))
        return f"{type(value).__name__}({', '.join(fields)})"
    return re.sub(r" at 0x\w+", "", str(value))


def whole(value: Hashable) -> Hashable:
    """3 for 3.0, as comes out of a numpy array."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def printed_numbers(text: str) -> list[int | float]:
    return [float(x) if re.search("[.e]", x) else int(x) for x in _NUMBER.findall(text)]
