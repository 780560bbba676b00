"""The tables of docs/proofs.md against the code."""

import re
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import pytest

import proofs.theorems  # noqa: F401
from proofs.logic.rules import THEOREMS

ROOT = Path(__file__).parent.parent
BAAJ = {
    "Definition": 10,
    "Notation": 8,
    "Lemma": 7,
    "Proposition": 19,
    "Theorem": 3,
    "Corollary": 12,
    "Method": 1,
    "Remark": 1,
    "Example": 12,
}
SGD_EQUATIONS = 25


class Row(NamedTuple):
    statement: str
    functions: list[str]
    evidence: list[str]
    scope: str


def rows():
    page = (ROOT / "docs" / "proofs.md").read_text(encoding="utf-8")
    for line in page.partition("\n## The statements\n")[2].splitlines():
        if line.startswith("| **"):
            statement, functions, evidence, scope = (cell.strip() for cell in line.strip("|").split("|"))
            label = statement.split("**")[1]
            yield Row(label, re.findall("`(.+?)`", functions), re.findall("`(.+?)`", evidence), scope)


ROWS = list(rows())


def labels(statement):
    """'Example 1–3' stands for three statements."""
    kind, _, numbers = statement.rpartition(" ")
    first, _, last = numbers.partition("–")
    return [f"{kind} {number}" for number in range(int(first), int(last) + 1)] if last else [statement]


def test_each_numbered_statement_has_one_row():
    listed = [label for row in ROWS for label in labels(row.statement)]
    counts = BAAJ | {"SGD eq.": SGD_EQUATIONS}
    numbered = {f"{kind} {number + 1}" for kind, count in counts.items() for number in range(count)}
    assert numbered | {"Eq. 4", "Eq. 21", "Table 4"} <= set(listed)
    assert len(listed) == len(set(listed))


def cited_by(theorem):
    return {cited.name for case in theorem.cases() for fact in theorem.facts(case) for cited in fact.cites}


def test_each_theorem_is_listed_or_serves_one_that_is():
    listed = {name for row in ROWS for name in row.evidence}
    assert set(THEOREMS) <= listed.union(*map(cited_by, THEOREMS.values()))


def scope_of(theorems):
    """Each theorem's scope, in order and without repeats. One with no operator is about the minimum."""
    scopes = (next((kind.scope for kind in each.kinds if kind.scope), "max-min") for each in theorems)
    return ", ".join(["all sizes", *dict.fromkeys(scopes)])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.statement)
def test_the_row_is_true_of_the_code(row):
    functions = [resolve_name(f"fuzzyexact.{name}") for name in row.functions]
    assert functions
    assert row.evidence
    theorems = [THEOREMS[name] for name in row.evidence if name in THEOREMS]
    tests = [name for name in row.evidence if name not in THEOREMS]
    for name in tests:
        if name == "doctest":
            assert all(">>>" in function.__doc__ for function in functions)
        else:
            path, _, test = name.partition("::")
            text = (ROOT / path).read_text(encoding="utf-8")
            assert not test or f"def {test}(" in text
    scope, _, steps = row.scope.partition("; ")
    if theorems:
        assert scope == scope_of(theorems)
        assert not steps
    elif scope != "tested only":
        assert scope == "all sizes, SymPy"
        assert all(name.startswith("proofs/test_smoothing.py::") for name in tests)
