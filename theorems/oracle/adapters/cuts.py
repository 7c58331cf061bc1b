"""Find out, by trying, how a minimum-cut function takes its graph and gives its answer."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

from reference.graphs import Graph, graph
from theorems.errors import BadInput, CannotTell
from theorems.oracle.adapters.calls import Call, choices, printed_numbers
from theorems.oracle.adapters.cut_answers import NO_CUT, VALUES, WITNESSES, Side, cuts
from theorems.oracle.subject import Adapter, Failure, Harness

Task: TypeAlias = tuple[tuple[tuple[int, int, int], ...], int]
"""Weighted edges, and the number of runs to ask for if the code takes one."""
Answer: TypeAlias = tuple[Any, Side | None]
"""The value and the side, each None if the code does not give it."""
Edges: TypeAlias = list[tuple[Any, Any, int]]

OPTIONS = {
    "graph": "the form in which it takes the graph",
    "names": "whether vertices are text, or integers from 1 or from 0",
    "multigraphs": "yes or no: whether to try graphs with weights or parallel edges",
    "value": "where the answer has the cut's value, such as [0], or none",
}


def _neighbours(vertices: list[Any], edges: Edges) -> dict[Any, list[Any]]:
    weighted = _weighted(vertices, edges)
    return {u: [v for v, w in weighted[u].items() for _ in range(w)] for u in vertices}


def _weighted(vertices: list[Any], edges: Edges) -> dict[Any, dict[Any, int]]:
    adjacent: dict[Any, dict[Any, int]] = {vertex: {} for vertex in vertices}
    for u, v, weight in edges:
        adjacent[u][v] = adjacent[v][u] = weight
    return adjacent


FORMS: Mapping[str, Callable[[list[Any], Edges], Any]] = {
    "adjacency": _neighbours,
    "edges": lambda _, edges: [(u, v) for u, v, w in edges for _ in range(w)],
    "edge-lists": lambda _, edges: [[u, v] for u, v, w in edges for _ in range(w)],
    "weighted-edges": lambda _, edges: edges,
    "weighted-adjacency": _weighted,
    "adjacency-sets": lambda *graph: {u: set(near) for u, near in _neighbours(*graph).items()},
    "rows": lambda *graph: [[u, *near] for u, near in _neighbours(*graph).items()],
    "matrix": lambda vs, es: [[near.get(v, 0) for v in vs] for near in _weighted(vs, es).values()],
    "edges-both-ways": lambda *graph: [(u, v) for u, x in _neighbours(*graph).items() for v in x],
}
NAMES: Mapping[str, Callable[[int], Any]] = {"text": str, "1": int, "0": lambda v: v - 1}
_RUNS = re.compile(r"trial|iter|rep|run|times|attempt|round|tries|^[kt]$", re.IGNORECASE)
_PROBE_GRAPHS = (
    graph([(1, 2), (2, 3), (1, 3)]),
    graph([(1, 2), (2, 3), (3, 4), (1, 4)]),
    graph([(1, 2), (2, 3)]),
    graph(combinations(range(1, 5), 2)),
    graph(combinations(range(1, 6), 2)),
    graph(edge for edge in combinations(range(1, 7), 2) if edge != (1, 2)),
)
_PROBES = [probe for probe in _PROBE_GRAPHS for _ in range(2)]
_DOUBLE_EDGES = ((1, 2, 2), (2, 3, 2), (1, 3, 2))


@dataclass(frozen=True)
class _Caller:
    call: Call
    roles: tuple[str, ...]
    form: str
    name: Callable[[int], Any]
    harness: Harness

    def names(self, graph: Graph[int]) -> dict[Hashable, int]:
        return {self.name(vertex): vertex for vertex in sorted(graph.vertices)}

    def places(self, graph: Graph[int], runs: int = 1) -> dict[str, Any]:
        """Call the code, and list where its answer might be."""
        vertices = list(self.names(graph))
        # Code may count on the lesser name coming first, and as text 12 is less than 2.
        ends = [(sorted([self.name(u), self.name(v)]), int(w)) for u, v, w in graph.edges]
        edges: Edges = [(u, v, weight) for (u, v), weight in ends]
        argument = FORMS[self.form](vertices, edges)
        given = {"graph": argument, "n": len(vertices), "vertices": vertices, "runs": runs}
        given["m"] = len(argument) if "edge" in self.form else len(edges)
        values, count = [given[role] for role in self.roles], len(self.call.required)
        result = self.call(
            *values[:count], **dict(zip(self.call.optional, values[count:], strict=False))
        )
        if result is None:
            printed = printed_numbers(self.harness.printed())
            return {"in place": argument, "printed": printed[-1] if printed else None}
        places = {"returned": result}
        if isinstance(result, tuple | list) and len(result) in (2, 3):
            places |= {f"[{index}]": part for index, part in enumerate(result)}
            places |= {"[:2]": result[:2], "[1:]": result[1:]} if len(result) == 3 else {}
        if isinstance(result, dict):
            places |= {f"[{key}]": part for key, part in result.items() if _is_word(key)}
        return places


def _is_word(key: object) -> bool:
    """Such as `value`; a name of merged vertices has only the letters of the probes, or digits."""
    return isinstance(key, str) and bool(re.search("[g-z]", key))


class _Reading(NamedTuple):
    """A kind of answer in one place, with what it gave on each probe that ended."""

    place: str
    kind: str
    seen: list[Any]
    valid: int
    """How many of those are a cut of their probe, or the value of one."""


@dataclass(frozen=True)
class _Guess:
    """A way to call the code, with the best readings of what it then gives."""

    caller: _Caller
    names: str
    ended: int
    """On how many probes it gave anything."""
    value: _Reading | None
    witness: _Reading | None

    @property
    def valid(self) -> int:
        return max((x.valid for x in (self.value, self.witness) if x), default=0)

    @property
    def is_understood(self) -> bool:
        """Whether the code took the graph as it was meant, even if its answers are wrong."""
        if self.caller.form == "edges":
            is_plain = "edges" in self.caller.call.required
        else:
            is_plain = (self.caller.form, self.names) == ("adjacency", "text")
        return 2 * self.valid > len(_PROBES) or (self.ended == len(_PROBES) and is_plain)


def _guess(caller: _Caller, names: str, options: Mapping[str, str]) -> _Guess:
    # Letters show whether any text will do. Digits might be turned into integers.
    prober = replace(caller, name=lambda v: "abcdef"[v - 1]) if names == "text" else caller
    results: list[tuple[Graph[int], dict[str, Any]]] = []
    for tried, probe in enumerate(_PROBES):
        if not isinstance(places := caller.harness.attempt(partial(prober.places, probe)), Failure):
            results.append((probe, places))
        elif places.kind == "runs away" or tried - len(results) >= 3:
            break
    readings = [
        reading
        for place in (results[0][1] if results else ())
        if (reading := _best_reading(place, prober, [(g, at.get(place)) for g, at in results]))
    ]
    witnesses = [x for x in readings if x.kind in WITNESSES and 2 * x.valid > len(results)]
    values = [x for x in readings if x.kind in VALUES and options.get("value", x.place) == x.place]
    if values and values[0].place == "returned":
        witnesses = []
    if witnesses and witnesses[0].place == "returned":
        values = []
    value, witness = (max(x, key=lambda x: x.valid, default=None) for x in (values, witnesses))
    return _Guess(caller, names, len(results), value, witness)


def _best_reading(
    place: str, caller: _Caller, answers: list[tuple[Graph[int], Any]]
) -> _Reading | None:
    readings = []
    for kind, read_value in VALUES.items():
        seen = [read_value(answer) for _, answer in answers]
        valid = sum(x in cuts(g).values() for x, (g, _) in zip(seen, answers, strict=True))
        readings.append(_Reading(place, kind, seen, valid))
    for kind, read in WITNESSES.items():
        seen = [read(answer, g, caller.names(g)) for g, answer in answers]
        # Always two vertices: those are what is left of the graph, or an edge, and not a side.
        if kind != "one side" or None in seen or {len(answer) for _, answer in answers} != {2}:
            readings.append(_Reading(place, kind, seen, sum(map(bool, seen))))
    return max((x for x in readings if None not in x.seen), key=lambda x: x.valid, default=None)


def _roles(call: Call) -> tuple[str, ...]:
    """What to pass for each required parameter. Of several, the graph is the last that is left."""

    def role(name: str) -> str:
        if re.search(r"edge", name, re.IGNORECASE) and re.search(r"num|count|^n_", name):
            return "m"
        if re.search(r"graph|adj|edges|matrix|^[ge]$", name, re.IGNORECASE):
            return "graph"
        if _RUNS.search(name):
            return "runs"
        if re.search(r"^[nv]$|num|count|size|^n_", name, re.IGNORECASE):
            return "n"
        return "vertices" if re.search(r"vert|node", name, re.IGNORECASE) else "graph"

    roles = ("graph",) if len(call.required) == 1 else tuple(map(role, call.required))
    if roles.count("graph") != 1 or len(set(roles)) < len(roles):
        raise call.misfit("f(adjacency), f(edges) or f(n, edges)")
    if call.optional and _RUNS.search(call.optional[0]) and len(call.optional[0]) > 1:
        return roles if "runs" in roles else (*roles, "runs")
    return roles


def _guesses(call: Call, options: Mapping[str, str], harness: Harness) -> Iterator[_Guess]:
    roles = _roles(call)
    parameter = call.required[roles.index("graph")].lower()
    forms = sorted(
        choices(options, "graph", list(FORMS)),
        key=lambda form: ("edge" in form) != ("edge" in parameter),
    )
    # With n given, names from 0 go first: they fit every table that names from 1 fit.
    namings = choices(options, "names", ["0", "1", "text"] if "n" in roles else list(NAMES))
    listed = tuple("vertices" if role == "n" else role for role in roles)
    for shape, form, names in product(dict.fromkeys([roles, listed]), forms, namings):
        if form != "matrix" or names != "text":
            yield _guess(_Caller(call, shape, form, NAMES[names], harness), names, options)


def _likeliest(call: Call, options: Mapping[str, str], harness: Harness) -> _Guess:
    guesses = []
    for guess in _guesses(call, options, harness):
        if guess.valid == len(_PROBES):
            return guess
        guesses.append(guess)
    readable = [x for x in guesses if x.value or x.witness]
    understood = [x for x in readable if "graph" in options or x.is_understood]
    if not understood:
        raise BadInput(
            f"cannot tell how {call.shape(*call.required)} takes a graph and gives a cut: no form"
            f" led to a value, a side or the cut's edges. Name one with the option graph"
            f" ({', '.join(FORMS)}), or wrap it in a function of an adjacency dict"
        )
    return max(understood, key=lambda x: (x.valid, x.ended))


def _refuse_a_stray_number(value: _Reading, witness: _Reading) -> None:
    """Beside a cut, a number that has nothing to do with it may be a time or a count."""
    seen = zip(_PROBES, value.seen, witness.seen, strict=True)
    pairs = [(number, cuts(probe)[side]) for probe, number, side in seen if side]
    often_right = 2 * sum(number == true for number, true in pairs) > len(pairs)
    scaled = len({number / true for number, true in pairs}) == 1
    shifted = len({number - true for number, true in pairs}) == 1
    if not (often_right or scaled or shifted):
        raise CannotTell(
            f"the number at {value.place} is seldom the value of the cut beside it. Give the"
            f" option value={value.place} if it should be, or value=none"
        )


def adapt(code: Any, options: Mapping[str, str], harness: Harness) -> Adapter:
    guess = _likeliest(Call(code), options, harness)
    caller, value, witness = guess.caller, guess.value, guess.witness
    if value and witness and guess.ended == len(_PROBES) and "value" not in options:
        _refuse_a_stray_number(value, witness)

    def run(task: Task) -> Answer:
        given = graph(task[0])
        places = caller.places(given, task[1])
        number = VALUES[value.kind](places.get(value.place)) if value else None
        if witness is None:
            return number, None
        read = WITNESSES[witness.kind]
        return number, read(places.get(witness.place), given, caller.names(given)) or NO_CUT

    def counts_parallel_edges() -> bool:
        answer = harness.attempt(partial(run, (_DOUBLE_EDGES, 1)))
        return not isinstance(answer, Failure) and answer[0] == 4

    weighs = caller.form.startswith("weighted") or counts_parallel_edges()
    multigraphs = choices(options, "multigraphs", ["yes", "no"] if weighs else ["no", "yes"])[0]
    shown = ["edges" if x == "graph" and "edge" in caller.form else x for x in caller.roles]
    inferred = {
        "call": caller.call.shape(*shown),
        "graph": caller.form,
        "names": guess.names,
        "multigraphs": multigraphs,
        "answer": ", ".join(f"{x.kind} ({x.place})" for x in (value, witness) if x),
        "judged": "the cut" if witness else "the value",
    }
    return Adapter(run, inferred | ({"runs": "1 and 2"} if "runs" in caller.roles else {}))
