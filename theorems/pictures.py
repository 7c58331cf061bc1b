"""The pictures of claims. Every curve is a side of a claim's own statement, evaluated."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from inspect import signature
from math import ceil, isqrt, log
from random import Random
from typing import Any

from matplotlib.figure import Figure
from sympy import Basic, Symbol
from sympy.core.relational import Relational

from reference.shapes import height
from theorems.claims import find
from theorems.claims.finite_spaces import BINOMIAL
from theorems.claims.random_bst import random_tree
from theorems.claims.symbols import delta, epsilon
from theorems.errors import BadInput
from theorems.evidence.claim import Claim, Fact
from theorems.evidence.evaluate import Evaluator
from theorems.evidence.lab import Lab
from theorems.evidence.language import Pr
from theorems.evidence.printing import latex
from theorems.plots.curves import draw_family, draw_tail
from theorems.plots.tree import draw_profile
from theorems.quantities.parameters import number, probability, whole_number

MOST_KEYS = 5_000
MOST_LEAVES = 100_000
MOST_TRIALS = 2_000
_MOST_DIGITS = 12  # In the denominator of a chance.
_POINTS = 60
_FAINTEST = 1e-16  # A tail is followed down to this probability.


def _profile(claim: Claim, n: object = 237, seed: object = 0) -> Figure:
    n, seed = whole_number("n", n, 1, MOST_KEYS), whole_number("seed", seed)
    tree = random_tree(n, Random(seed))
    mean, formula = _sides(claim.facts[0])
    evaluator = Evaluator()
    depths = range(height(tree) + 4)
    expected = [float(evaluator.value(formula, {"n": n, "d": d})) for d in depths]
    title = f"{claim.id}: a random BST with n = {n:,}, from seed {seed}"
    return draw_profile(title, tree, latex(mean), expected)


def _leaf_depths(claim: Claim, n: object = 10_000) -> Figure:
    largest = whole_number("n", n, 1, MOST_LEAVES)
    mean, formula = _sides(claim.facts[0])
    evaluator = Evaluator()
    curves = {}
    for size in [10**power for power in range(1, 5) if 3 * 10**power <= largest] + [largest]:
        # The curve is steep at its ends, so the points crowd there.
        near = {round(size / 2 * (step / _POINTS) ** 3) for step in range(_POINTS + 1)}
        leaves = sorted(near | {size - k for k in near})
        curves[f"n = {size}"] = {
            k / size: float(evaluator.value(formula, {"n": size, "k": k})) for k in leaves
        }
    title = f"{claim.id}: the expected depth of leaf k in a random BST of n keys"
    return draw_family(title, "k/n", f"{latex(mean)} = {latex(formula)}", curves)


def _relative_tail(claim: Claim, n: object = 200, mu: object = 20) -> Figure:
    n, mu = whole_number("n", n, 1, MOST_TRIALS), number("mu", mu)
    if not 1 <= mu < n:
        raise BadInput(f"mu must be at least 1 and less than n, which is {n:,}")
    deviations = [excess / mu for excess in _counts(10 * isqrt(ceil(mu)) + 10)]
    return _tail(claim, {"n": n, "mu": mu}, mu / n, delta, deviations)


def _share_tail(claim: Claim, n: object = 200, p: object = "1/2") -> Figure:
    n, p = whole_number("n", n, 1, MOST_TRIALS), probability("p", p, {})
    deviations = [Fraction(excess, n) for excess in _counts(5 * isqrt(n))]
    return _tail(claim, {"n": n, "p": p}, p, delta, deviations)


def _window_tail(claim: Claim, n: object = 200, p: object = "1/2") -> Figure:
    n, p = whole_number("n", n, 2, MOST_TRIALS), probability("p", p, {})
    # A prime denominator keeps the window irrational, so that no count ties with it.
    margins = [Fraction(step, 101) for step in range(1, min(50, ceil(150 / log(n))))]
    return _tail(claim, {"n": n, "p": p}, p, epsilon, margins)


def _counts(most: int) -> range:
    return range(1, most + 1, ceil(most / _POINTS))


def _tail(
    claim: Claim,
    fixed: Mapping[str, int | Fraction],
    chance: Fraction,
    across: Symbol,
    places: Iterable[Fraction],
) -> Figure:
    """The first fact's probability, under each bound on it, wherever that bound is stated."""
    if chance.denominator > 10**_MOST_DIGITS:
        raise BadInput(f"the chance of a trial may have a denominator of up to 10^{_MOST_DIGITS}")
    event = _sides(claim.facts[0])[0]
    facts = [fact for fact in claim.facts if fact.statement.has(Pr) and _sides(fact)[0] == event]
    evaluator = Lab().exact(BINOMIAL)
    exact: dict[float, float] = {}
    bounds: dict[str, dict[float, float]] = {latex(_sides(fact)[1]): {} for fact in facts}
    for place in places:
        case: dict[str, Any] = {**fixed, "ps": (chance,), across.name: place}
        stated = [_sides(fact)[1] for fact in facts if evaluator.value(fact.given, case)]
        if not stated or (tail := float(evaluator.value(event, case))) < _FAINTEST:
            break
        exact[float(place)] = tail
        for bound in stated:
            bounds[latex(bound)][float(place)] = float(evaluator.value(bound, case))
    if len(exact) < 2:
        raise BadInput(f"{claim.id} has no tail to draw at these parameters")
    n, p = fixed["n"], float(chance)
    title = f"{claim.id}: {n:,} trials of chance {p:g}, with mean {n * p:g}"
    return draw_tail(title, latex(across), latex(event), exact, bounds)


def _sides(fact: Fact) -> tuple[Basic, Basic]:
    assert isinstance(fact.statement, Relational)
    return fact.statement.lhs, fact.statement.rhs


PICTURES: Mapping[str, Callable[..., Figure]] = {
    "bst.leaf-depth": _leaf_depths,
    "bst.profile": _profile,
    "chernoff.strong": _relative_tail,
    "chernoff.simple": _relative_tail,
    "chernoff.lower": _relative_tail,
    "chernoff.binomial": _share_tail,
    "chernoff.sqrt-window": _window_tail,
}


def parameters_of(id: str) -> list[str]:
    """The names that the picture of a claim takes."""
    if find(id).id not in PICTURES:
        raise BadInput(f"{id} has no picture; these claims have one: {', '.join(PICTURES)}")
    return list(signature(PICTURES[id]).parameters)[1:]


def picture(id: str, /, **parameters: int | Fraction | str) -> Figure:
    """The picture of a claim, as in `picture("bst.profile", n=100, seed=3)`."""
    takes = parameters_of(id)
    for name in parameters:
        if name not in takes:
            raise BadInput(f"the picture of {id} takes {' and '.join(takes)}, and no {name}")
    return PICTURES[id](find(id), **parameters)
