"""Symbolic evidence: a rule proves the statement for all values of its parameters.

A proof may assume premises, which are checked against the code, and lemmas, which are facts with
proofs of their own. A proof that fails refutes nothing: only a witness does.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import sympy
from sympy import And, Basic, Symbol

from theorems.evidence.arithmetic import Undecided
from theorems.evidence.claim import Evidence, Fact, Finding, Status, Witness
from theorems.evidence.domains import Range, Value
from theorems.evidence.exhaustive import Crashed, Exhaustive, search
from theorems.evidence.lab import Lab, Method
from theorems.evidence.printing import text
from theorems.evidence.proofs.context import Context, Known, Unproved
from theorems.evidence.proofs.points import counterexample, points
from theorems.evidence.proofs.rule import Disproved, Rule
from theorems.evidence.proofs.substitution import PRIME, QUANTITIES

CROSS_CHECKS = 12


class Premise:
    """What a proof assumes for all values that meet `given`, by default the fact's own condition.

    It is checked on every case of `ranges`, by default those of the fact's first exhaustive check.
    """

    def __init__(
        self,
        statement: Basic,
        because: str,
        *,
        given: Basic | None = None,
        by: Method | None = None,
        **ranges: Range | Value,
    ) -> None:
        self.statement = statement
        self.because = " ".join(because.split())
        self.given = given
        self._own = Exhaustive(by=by, **ranges) if ranges or by else None

    def __str__(self) -> str:
        condition = "" if self.given in (None, sympy.true) else f" for {text(self.given)}"
        return f"{text(self.statement)}{condition} ({self.because})"

    def condition(self, fact: Fact) -> Basic:
        return fact.given if self.given is None else self.given

    def checked_on(self, fact: Fact) -> Exhaustive | None:
        return self._own or _first_exhaustive(fact)

    def failure(self, fact: Fact, lab: Lab) -> Witness | None:
        where = self.checked_on(fact)
        if where is None:
            raise Undecided(f"the premise {self} has no domain to be checked on")
        found: Witness | None = lab.once(_failure, self.statement, self.condition(fact), where, lab)
        return found


class Lemma:
    """A proved fact, or a premise, with values for some of its symbols.

    It is used only where its condition is shown. An equation for one of the code's quantities
    needs no values: it is applied wherever that quantity appears.
    """

    def __init__(self, source: Fact | Premise, **values: Any) -> None:
        if isinstance(source, Fact) and not source.has("symbolic"):
            raise ValueError(f"the lemma {source} has no proof")
        self.source = source
        formulas = (x for x in (source.statement, source.given) if x is not None)
        symbols: dict[str, Any] = {str(x): x for formula in formulas for x in formula.free_symbols}
        self.values = {symbols[name]: sympy.S(value) for name, value in values.items()}
        for symbol, value in self.values.items():
            if symbol.is_integer and not value.is_integer:
                raise ValueError(f"{symbol} is an integer, and {value} may not be")

    def known(self, fact: Fact) -> Iterator[Known]:
        source = self.source
        given = source.given if isinstance(source, Fact) else source.condition(fact)
        for part in And.make_args(source.statement):
            yield Known(part, given).at(self.values)


class Symbolic(Evidence):
    """A proof by `rule`, from premises and lemmas. A bare `Fact` is a lemma."""

    kind = "symbolic"

    def __init__(self, rule: Rule, *premises: Premise | Lemma | Fact) -> None:
        self.rule = rule
        self._uses = [x if isinstance(x, Lemma) else Lemma(x) for x in premises]
        sources = dict.fromkeys(use.source for use in self._uses)
        self.premises = [source for source in sources if isinstance(source, Premise)]
        self.lemmas = [source for source in sources if isinstance(source, Fact)]

    def describe(self, deep: bool) -> str:
        clauses = [f"by {self.rule}"]
        clauses += [f"assuming {premise}" for premise in self.premises]
        clauses += [f"using {text(lemma.statement)}" for lemma in self.lemmas]
        return "; ".join(clauses)

    def check(self, fact: Fact, lab: Lab) -> Finding:
        status, witness = self._outcome(fact, lab)
        assumed = self._assumed(fact)
        details = {
            "rule": str(self.rule),
            "domain": "all values" if fact.given is sympy.true else text(fact.given),
            "assumes": list(dict.fromkeys(str(premise) for premise, _ in assumed)),
            "premise_domains": [
                {"premise": text(premise.statement), "domain": where.describe(lab.deep)}
                for premise, where in dict.fromkeys(assumed)
                if where
            ],
            "lemmas": [str(lemma) for lemma in self.lemmas],
        }
        return Finding(status, self.describe(lab.deep), details, witness)

    def _assumed(self, fact: Fact) -> list[tuple[Premise, Exhaustive | None]]:
        """Every premise that the proof rests on, through its lemmas too, and its check."""
        own = [(premise, premise.checked_on(fact)) for premise in self.premises]
        return own + [x for lemma in self.lemmas for x in _proof(lemma)._assumed(lemma)]

    def _outcome(self, fact: Fact, lab: Lab) -> tuple[Status, Witness | None]:
        known = tuple(each for use in self._uses for each in use.known(fact))
        _refuse_traps(
            fact.statement, fact.given, *(x for k in known for x in (k.statement, k.given))
        )
        for premise in self.premises:
            _refuse_begging(premise, fact)
        if flaw := self._flaw_in_assumptions(fact, lab):
            return Status.BROKEN, flaw
        try:
            cases = list(Context((), known).cases(fact.given))
            if not cases:
                raise Undecided("the condition is never met")
            for context in cases:
                for goal in And.make_args(fact.statement):
                    self.rule.prove(goal, context)
        except Disproved as other:
            met = next(points(context.conditions), None) is not None
            stated = other.goal in And.make_args(fact.statement)
            return Status.REFUTED if met and stated else Status.BROKEN, other.witness
        except Undecided as failure:
            if witness := _counterexample(fact, lab, None):
                return Status.REFUTED, witness
            if isinstance(failure, Unproved) and (flaw := _flaw_in_step(failure)):
                return Status.BROKEN, flaw
            raise
        # A wrong variant is not cross-checked: a rule that proves one must be seen to do so.
        witness = _counterexample(fact, lab, CROSS_CHECKS) if fact.refutes else None
        return Status.REFUTED if witness else Status.PASSED, witness

    def _flaw_in_assumptions(self, fact: Fact, lab: Lab) -> Witness | None:
        for premise in self.premises:
            if witness := premise.failure(fact, lab):
                return _blaming(f"the premise {text(premise.statement)}", witness)
        for lemma in self.lemmas:
            if witness := lab.once(_flaw_in_lemma, lemma, lab):
                return _blaming(f"the lemma {text(lemma.statement)}", witness)
        return None


def _refuse_traps(*formulas: Basic) -> None:
    """Floats round; and sympy acts on a symbol's assumptions, even where they are untrue."""
    if any(formula.has(sympy.Float, sympy.nan, sympy.zoo) for formula in formulas):
        raise Undecided("a float or an undefined value has no place in a proof")
    symbols = {x for formula in formulas for x in formula.atoms(Symbol)}
    for name in {x.name for x in symbols}:
        plain = {Symbol(name), Symbol(name, integer=True), Symbol(name, real=True)}
        named = {x for x in symbols if x.name == name}
        if len(named) > 1 or not named <= plain or PRIME in name:
            raise Undecided(f"{name} must be one unprimed symbol, at most declared integer or real")


def _refuse_begging(premise: Premise, fact: Fact) -> None:
    """Small cases can vouch for the code, but not for the goal or for plain mathematics."""
    if _parts(premise.statement) & _parts(fact.statement):
        raise Undecided("the proof assumes what it is to prove")
    if not all(part.has(*QUANTITIES) for part in And.make_args(premise.statement)):
        raise Undecided(f"the premise {premise} is not about the code, so it needs a proof")


def _parts(statement: Basic) -> set[Basic]:
    """What `statement` asserts, with each relation read in both directions."""
    parts: set[Any] = set(And.make_args(statement))
    return parts | {part.reversed for part in parts if part.is_Relational}


def _proof(lemma: Fact) -> Symbolic:
    return next(x for x in lemma.evidence if isinstance(x, Symbolic))


def _first_exhaustive(fact: Fact) -> Exhaustive | None:
    return next((x for x in fact.evidence if isinstance(x, Exhaustive)), None)


def _failure(statement: Basic, given: Basic, where: Exhaustive, lab: Lab) -> Witness | None:
    try:
        return search(statement, where.domain.cases(lab.deep, given), lab.exact(where.by))[1]
    except Crashed as crash:
        return crash.witness


def _flaw_in_lemma(lemma: Fact, lab: Lab) -> Witness | None:
    finding = _proof(lemma).check(lemma, lab)
    if finding.status is not Status.PASSED and not finding.witness:
        raise Undecided(f"the lemma {lemma} is not proved")
    return finding.witness


def _flaw_in_step(failure: Unproved) -> Witness | None:
    witness = counterexample(failure.step, failure.context.conditions)
    return witness and _blaming(f"the step {text(failure.step)}", witness)


def _blaming(part: str, witness: Witness) -> Witness:
    return Witness(witness.case, f"{part} fails: {witness.reason}")


def _counterexample(fact: Fact, lab: Lab, most: int | None) -> Witness | None:
    """A case where the statement itself is false, among the first `most` of its domain."""
    if where := _first_exhaustive(fact):
        cases = islice(where.domain.cases(lab.deep, fact.given), most)
        if witness := search(fact.statement, cases, lab.exact(where.by))[1]:
            return witness
    return counterexample(fact.statement, [fact.given])
