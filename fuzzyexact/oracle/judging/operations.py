"""The table of operations. Claim files, vectors, `check` and the test helpers all read it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle.judging.problems import unknown_name
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.topics import losses, matrices, optima, relations, steps, systems
from fuzzyexact.sides import mirrored_name

_TABLE = [
    *systems.TABLE,
    *optima.TABLE,
    *matrices.TABLE,
    *losses.TABLE,
    *relations.TABLE,
    *steps.TABLE,
]


def _with_mirror(operation: Operation) -> list[Operation]:
    """A name with "greatest" or "minimal" is for max-…, and its mirror image is for min-…."""
    other = mirrored_name(operation.name)
    if other == operation.name:
        return [operation]
    under_min = tuple(name for name in operation.compositions if COMPOSITIONS[name].complements_vectors)
    under_max = tuple(name for name in operation.compositions if name not in under_min)
    sides = replace(operation, compositions=under_max), replace(operation, name=other, compositions=under_min)
    return [side for side in sides if side.compositions]


OPERATIONS = {each.name: each for operation in _TABLE for each in _with_mirror(operation)}
"""Every operation, by name."""

SOLVER_OPERATIONS = {name: operation for name, operation in OPERATIONS.items() if operation.confirm}
"""Those that `check` asks of a solver, and `vectors` exports."""


def name_for_inputs(name: str, inputs: Collection[str]) -> str:
    """The name itself or, where B stands in the place of b, its counterpart for a matrix equation."""
    is_matrix_equation = "B" in inputs and "b" not in inputs and f"matrix_{name}" in OPERATIONS
    return f"matrix_{name}" if is_matrix_equation else name


def operation_named(name: Any, table: dict[str, Operation] = OPERATIONS) -> Operation:
    """The operation of a name. Raises `InputError`, with the nearest name, if there is none."""
    if not isinstance(name, str) or name not in table:
        raise unknown_name("operation", name, table)
    return table[name]
