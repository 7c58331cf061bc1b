"""Quantities of a uniformly random order of 1..n, and of its search tree.

Each way imports its libraries only when it runs, so that a small law starts fast.
"""

from collections.abc import Callable, Hashable, Sequence
from importlib import import_module
from itertools import permutations
from math import factorial

from reference import shapes
from reference.bst import build, preorder
from reference.permutations import left_to_right_minima
from reference.shuffle import fisher_yates
from theorems.errors import BadInput
from theorems.explore import Law
from theorems.progress import paced
from theorems.quantities.parameters import Reader, Values, size, whole_number
from theorems.quantities.quantity import (
    AnyLaw,
    Limit,
    Quantity,
    Request,
    Way,
    n_up_to,
    paced_from,
    work_up_to,
)

# The equally likely values that a statistic takes on one order: most have just one.
Measure = Callable[[Sequence[int], Values], Sequence[Hashable]]

# The reference code is run wherever it takes a few seconds at most, and a kernel beyond.
_FEW_ORDERS = n_up_to(8)
_FEW_KEYS = work_up_to(1_100_000)
_ONE_PATH = (n_up_to(10**9),)
_WHOLE_TREE = (n_up_to(10**9), work_up_to(2 * 10**11))
# The recurrences that run long and step by step. The others are a few long products.
_PACED = ("key_depth", "height", "internal_path_length", "external_path_length", "childless")


def _recurrence(module: str, function: str, largest: int) -> Way:
    is_paced = function in _PACED

    def compute(request: Request) -> AnyLaw:
        bar = {"advance": request.advance} if is_paced else {}
        found: AnyLaw = getattr(import_module(module), function)(**request.values, **bar)
        return found

    steps = paced_from("n", largest // 4) if is_paced else None
    return Way("recurrence", "a recurrence", compute, (n_up_to(largest),), steps)


def _every_order(measure: Measure, limit: Limit) -> Way:
    def compute(request: Request) -> AnyLaw:
        keys = range(1, request.values["n"] + 1)
        starts = paced(list(permutations(keys, min(len(keys), 2))), request.advance)
        orders = (start + rest for start in starts for rest in permutations(set(keys) - {*start}))
        return Law.uniform(value for order in orders for value in measure(order, request.values))

    ran = "the reference code on every permutation"
    return Way("enumeration", ran, compute, (limit,), paced_from("n", 9))


def _real_orders(measure: Measure, objects: str, *limits: Limit) -> Way:
    def compute(request: Request) -> AnyLaw:
        keys = range(1, request.values["n"] + 1)
        return request.sample(
            lambda rng: rng.choice(measure(fisher_yates(keys, rng), request.values))
        )

    return Way("sampling", f"the reference code on real {objects}", compute, limits)


def _sweep(function: str, each_leaf: bool = False, **fixed: int) -> Way:
    def compute(request: Request) -> AnyLaw:
        from theorems.fast import sweep

        found: AnyLaw = getattr(sweep, function)(
            **request.values, **fixed, crew=request.crew, advance=request.advance
        )
        return found

    def steps(request: Request) -> int:
        return factorial(request.values["n"] + each_leaf)

    ran = "the compiled sweep over every permutation"
    return Way("enumeration", ran, compute, (n_up_to(15 - each_leaf),), steps)


def _model(function: str, limits: tuple[Limit, ...], **fixed: int) -> Way:
    def compute(request: Request) -> AnyLaw:
        from theorems.fast import model

        found: AnyLaw = getattr(model, function)(
            **request.values,
            **fixed,
            runs=request.runs,
            seed=request.seed,
            crew=request.crew,
            advance=request.advance,
        )
        return found

    return Way("sampling", "a model that splits sizes and inserts no key", compute, limits)


def _statistic(
    function: str,
    meaning: str,
    largest: int,
    model_limits: tuple[Limit, ...],
    **more_parameters: Reader,
) -> Quantity:
    """A statistic that the reference, the recurrences and both kernels all call `function`."""
    each_leaf = function == "random_leaf_depth"

    def measure(order: Sequence[int], values: Values) -> Sequence[Hashable]:
        if each_leaf:
            return shapes.leaf_depths(build(order))
        return [getattr(shapes, function)(build(order), *(values[p] for p in more_parameters))]

    ways = (
        _recurrence("theorems.truth.random_bst", function, largest),
        _every_order(measure, _FEW_ORDERS),
        _sweep(function, each_leaf),
        _real_orders(measure, "trees", _FEW_KEYS),
        _model(function, model_limits),
    )
    name = f"bst.{function.replace('_', '-')}"
    return Quantity(name, meaning, {"n": size, **more_parameters}, ways)


def _leaf(name: str, given: object, earlier: Values) -> int:
    return whole_number(name, given, 0, earlier["n"])


def _key(name: str, given: object, earlier: Values) -> int:
    if earlier["n"] == 0:
        raise BadInput("n must be at least 1, since an empty tree has no key")
    return whole_number(name, given, 1, earlier["n"])


def _shape(order: Sequence[int], values: Values) -> Sequence[Hashable]:
    return [tuple(preorder(build(order)))]


def _records(order: Sequence[int], values: Values) -> Sequence[Hashable]:
    return [len(left_to_right_minima(order))]


QUANTITIES = (
    _statistic("leaf_depth", "depth of leaf k", 10_000, _ONE_PATH, k=_leaf),
    _statistic("key_depth", "depth of key k", 2_000, _ONE_PATH, k=_key),
    _statistic("random_leaf_depth", "depth of a uniform leaf", 10_000, _ONE_PATH),
    _statistic("height", "depth of the deepest leaf", 1_500, _WHOLE_TREE),
    _statistic("internal_path_length", "sum of the keys' depths", 300, _WHOLE_TREE),
    _statistic("external_path_length", "sum of the leaves' depths", 300, _WHOLE_TREE),
    _statistic("childless", "number of childless keys", 5_000, _WHOLE_TREE),
    Quantity(
        "bst.shape",
        "the tree, as its keys in preorder",
        {"n": size},
        (
            _recurrence("theorems.truth.random_bst", "shape", 12),
            _every_order(_shape, n_up_to(10)),
            _real_orders(_shape, "trees", n_up_to(10**6), work_up_to(2 * 10**7)),
        ),
    ),
    Quantity(
        "perm.records",
        "number of left-to-right minima",
        {"n": size},
        (
            _recurrence("theorems.truth.permutations", "records", 10_000),
            _every_order(_records, _FEW_ORDERS),
            # A key is a left-to-right minimum exactly if it lands in the gap that holds leaf 0.
            _sweep("leaf_depth", k=0),
            _real_orders(_records, "permutations", _FEW_KEYS),
            _model("leaf_depth", _ONE_PATH, k=0),
        ),
    ),
)
