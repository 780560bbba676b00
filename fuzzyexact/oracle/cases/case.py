"""`Case`: one operation on one input, as a solver is asked it. Also the fixed cases that ship."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, as_vector
from fuzzyexact.oracle.claims.published import shipped
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS, Operation, operation_named
from fuzzyexact.oracle.judging.problems import Problem

AXES = {"A": "nm", "b": "n", "lower": "n", "upper": "n", "B": "mp", "X": "nm", "Y": "np"}
"""Each input's axes. Those with the same letter have the same length."""

MOST_LISTED_COLUMNS = 9
"""No list is asked of a wider matrix, since a sound solver may try every set of columns."""


class Case(NamedTuple):
    operation: Operation
    problem: Problem
    origin: str
    """A vector's id, or how the case was generated."""
    tags: tuple[str, ...] = ()

    @property
    def pair(self) -> tuple[str, str]:
        return self.operation.name, self.problem.composition

    @property
    def entries(self) -> int:
        return sum(self.problem[name].size for name in self.operation.inputs)

    @property
    def size(self) -> int:
        """The length of the longest axis."""
        return max(max(self.problem[name].shape) for name in self.operation.inputs)

    def request(self) -> dict[str, Any]:
        """The protocol's message, without its id."""
        inputs = {name: self.problem[name].to_numpy().tolist() for name in self.operation.inputs}
        return {"operation": self.operation.name, "composition": self.problem.composition, **inputs}

    def on(self, inputs: Mapping[str, Any]) -> "Case":
        return self._replace(problem=Problem(inputs, self.problem.composition))


def _shaped(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: (as_matrix if len(axes) == 2 else as_vector)(table[name], name)
        for name, axes in AXES.items()
        if name in table
    }


def case_from(request: Any) -> Case:
    """The case that a protocol message asks."""
    if not isinstance(request, Mapping):
        raise InputError("the request to replay must be a JSON object with an operation and its inputs")
    operation = operation_named(request.get("operation"), SOLVER_OPERATIONS)
    if missing := [name for name in operation.inputs if name not in request]:
        raise InputError(f"the request to replay lacks {' and '.join(missing)}")
    # Through floats, because those are what the solver will get.
    inputs = {name: values.to_numpy() for name, values in _shaped(request).items()}
    problem = Problem(inputs, request.get("composition", operation.compositions[0]))
    operation.expected(problem)  # Refuses shapes that do not fit, before a solver is blamed for them.
    return Case(operation, problem, "the replayed request")


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads(shipped("cases.toml").decode())


def tags() -> dict[str, str]:
    """The bug that each tag stands for."""
    return dict(_catalogue()["tags"])


def fixed_cases(pairs: list[tuple[str, str]]) -> Iterator[Case]:
    """The fixed cases of some pairs of an operation's name and a composition."""
    for entry in _catalogue()["case"]:
        inputs, problems = _shaped(entry), {}
        for name, composition in pairs:
            operation = SOLVER_OPERATIONS[name]
            if set(operation.inputs) != inputs.keys() or composition not in entry.get("only", [composition]):
                continue
            if operation.kind.lists and inputs["A"].shape[1] > MOST_LISTED_COLUMNS:
                continue
            if composition not in problems:
                problems[composition] = posed(inputs, composition)
            yield Case(
                operation,
                problems[composition],
                f"{composition}/{name}/{entry['name']}",
                tuple(entry["tags"]),
            )


def chosen_pairs(operations: Any = None, compositions: Any = None) -> list[tuple[str, str]]:
    """Every pair of a solver's operation and a composition, or those of the given names."""
    names, kinds = (
        [given] if isinstance(given, str) else given or () for given in (operations, compositions)
    )
    asked = [operation_named(name, SOLVER_OPERATIONS) for name in dict.fromkeys(names)]
    wanted = [composition_named(name).name for name in kinds]
    pairs = [
        (operation.name, composition)
        for operation in asked or SOLVER_OPERATIONS.values()
        for composition in operation.compositions
        if composition in wanted or not wanted
    ]
    for operation in asked:
        if not any(name == operation.name for name, _ in pairs):
            operation.require(Problem({}, wanted[0]))
    return pairs


def posed(inputs: Mapping[str, FuzzyArray], composition: str) -> Problem:
    """Inputs that were built for a max-T composition or, for min-max, their mirror image."""
    if composition_named(composition).complements_vectors:
        other = {"lower": "upper", "upper": "lower"}
        inputs = {other.get(name, name): values.complement() for name, values in inputs.items()}
    return Problem(inputs, composition)
