"""`Coverage`: what a run of cases reached, so that a pass can say how much it means."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from fuzzyexact.arrays.numbers import counted
from fuzzyexact.oracle.cases.case import Case


@dataclass
class Coverage:
    """The greatest sizes and decimals among some cases, and their families.

    >>> from fuzzyexact.oracle.cases.case import case_from
    >>> coverage = Coverage()
    >>> coverage.add(case_from({"operation": "distance", "A": [[0.5], [0.125]], "b": [0.5, 1]}))
    >>> print(coverage)
    up to 2 rows, 1 column, 3 distinct values and 3 decimals
    """

    rows: int = 0
    columns: int = 0
    values: int = 0
    """The most distinct values in one case."""
    decimals: int = 0
    families: Counter[str] = field(default_factory=Counter)
    """The number of generated cases of each family."""

    def add(self, case: Case) -> None:
        """Count a case in."""
        if case.family:
            self.families[case.family] += 1
        rows, columns = case.problem[case.operation.inputs[0]].shape
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)
        self.values = max(self.values, len(case.problem.pairs))
        self.decimals = max(self.decimals, case.decimals or 0)

    def as_json(self) -> dict[str, Any]:
        """The figures by name, ready for `json.dumps`."""
        sizes = {"rows": self.rows, "columns": self.columns, "values": self.values}
        return sizes | {"decimals": self.decimals, "families": dict(sorted(self.families.items()))}

    def __str__(self) -> str:
        counts = {"row": self.rows, "column": self.columns, "distinct value": self.values}
        *sizes, decimals = (
            counted(count, noun) for noun, count in (counts | {"decimal": self.decimals}).items()
        )
        count = len(self.families)
        families = f", in {count} {'family' if count == 1 else 'families'} of generated cases" * bool(count)
        return f"up to {', '.join(sizes)} and {decimals}{families}"
