"""Cited evidence: a limit theorem that nothing here proves, with exact figures on the way to it."""

from sympy import Basic

from theorems.evidence.claim import Evidence, Fact, Finding, Status
from theorems.evidence.domains import Domain, Range, Value
from theorems.evidence.lab import Lab, Method
from theorems.evidence.printing import assigned, brief, place, text


class Cited(Evidence):
    """The word of `source`. The values of `figure` over `ranges` are shown, and decide nothing."""

    kind = "cited"

    def __init__(self, source: str, figure: Basic, by: Method, **ranges: Range | Value) -> None:
        self.source = source
        self.figure = figure
        self.by = by
        self.domain = Domain(**ranges)

    def describe(self, deep: bool) -> str:
        return f"{self.source}; not proved here"

    def check(self, fact: Fact, lab: Lab) -> Finding:
        evaluator = lab.exact(self.by)
        figures = {
            place(assigned(case)): brief(evaluator.value(self.figure, case))
            for case in self.domain.cases(lab.deep)
        }
        listed = ", ".join(f"{value} at {where}" for where, value in figures.items())
        return Finding(
            Status.PASSED,
            f"{self.describe(lab.deep)}. {text(self.figure)} is {listed}",
            {
                "ran": self.by.label,
                "domain": self.domain.describe(lab.deep),
                "source": self.source,
                text(self.figure): figures,
            },
        )
