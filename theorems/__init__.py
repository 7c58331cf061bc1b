"""Claims about the reference algorithms, and the machinery that checks them.

Names load on first use, so that finding an exact law does not wait for sympy or numba.
"""

from importlib import import_module
from importlib.util import find_spec
from os.path import dirname, exists, join
from typing import TYPE_CHECKING


def _refuse_a_foreign_reference() -> None:
    """Many projects have a `reference.py` of their own, which would hide our package."""
    spec = find_spec("reference")
    if spec and spec.origin and not exists(join(dirname(spec.origin), "protocols.py")):
        raise ImportError(
            f"{spec.origin} hides everyflip's own package `reference`; rename it, or run from"
            " another directory"
        )


_refuse_a_foreign_reference()

if TYPE_CHECKING:
    from theorems.errors import BadInput as BadInput
    from theorems.explore import Law as Law
    from theorems.explore import exact_law as exact_law
    from theorems.oracle.checking import assert_conforms as assert_conforms
    from theorems.oracle.checking import check as check
    from theorems.oracle.replaying import rerun as rerun
    from theorems.oracle.subject import Caps as Caps
    from theorems.pages import show as show
    from theorems.quantities import law as law
    from theorems.solvers import solve as solve
    from theorems.vectors.writing import write_vectors as write_vectors
    from theorems.verification import replay as replay
    from theorems.verification import verify as verify
else:
    _HOMES = {
        "BadInput": "errors",
        "Law": "explore",
        "Caps": "oracle.subject",
        "assert_conforms": "oracle.checking",
        "check": "oracle.checking",
        "rerun": "oracle.replaying",
        "exact_law": "explore",
        "law": "quantities",
        "replay": "verification",
        "show": "pages",
        "solve": "solvers",
        "verify": "verification",
        "write_vectors": "vectors.writing",
    }
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'theorems' has no attribute {name!r}")
        return getattr(import_module(f"theorems.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
