"""Two lemmas that many bounds rest on: ln lies below its tangent at 1, and exp above that at 0."""

from sympy import exp, log

from theorems.claims.symbols import x
from theorems.evidence.claim import Fact
from theorems.evidence.proofs import Algebra, Ladder
from theorems.evidence.symbolic import Symbolic

LOG_TANGENT = Fact(log(x) <= x - 1, given=x > 0, evidence=[Symbolic(Ladder(x, at=1))])
EXP_TANGENT = Fact(1 + x <= exp(x), evidence=[Symbolic(Algebra())])
