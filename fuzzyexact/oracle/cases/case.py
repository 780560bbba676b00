"""`Case`: one operation on one input, as a solver is asked it. Also the fixed cases that ship."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix
from fuzzyexact.oracle.claims.published import shipped
from fuzzyexact.oracle.judging.inputs import INPUTS, Form
from fuzzyexact.oracle.judging.operations import SOLVER_OPERATIONS, operation_named
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation

_MOST_LISTED_COLUMNS = 9
"""No fixed case asks for a list on a wider matrix, since `reference` must confirm it quickly."""


class Case(NamedTuple):
    """One question to a solver."""

    operation: Operation
    problem: Problem
    origin: str
    """A vector's id, or how the case was generated."""
    tags: tuple[str, ...] = ()
    """The bugs that a fixed case is built to catch."""
    family: str = ""
    """The kind of trap in a generated case."""

    @property
    def pair(self) -> tuple[str, str]:
        """The names of the operation and the composition."""
        return self.operation.name, self.problem.composition

    @property
    def entries(self) -> int:
        """The number of values in all the inputs."""
        return sum(self.problem[name].size for name in self.operation.form.arrays)

    @property
    def size(self) -> int:
        """The length of the longest axis."""
        return max(max(self.problem[name].shape) for name in self.operation.form.arrays)

    @property
    def decimals(self) -> int | None:
        """The most decimal places of any input, or None if one is a fraction such as 1/3."""
        common = lcm(*{denominator for _, denominator in self.problem.pairs})
        return next((places for places in range(common.bit_length()) if 10**places % common == 0), None)

    def arguments(self, fractions: bool = False) -> dict[str, Any]:
        """The inputs by name as a solver gets them: in floats, or else in lists of Fractions."""
        given = {name: self.problem[name] for name in self.operation.inputs}
        if not fractions:
            given = {
                name: float(each) if isinstance(each, Fraction) else each for name, each in given.items()
            }
        arrays = self.operation.form.arrays
        return given | {
            name: given[name].tolist() if fractions else given[name].to_numpy() for name in arrays
        }

    def request(self) -> dict[str, Any]:
        """The protocol's message, without its id."""
        inputs = self.arguments()
        inputs |= {name: inputs[name].tolist() for name in self.operation.form.arrays}
        return {"operation": self.operation.name, "composition": self.problem.composition, **inputs}

    def on(self, inputs: Mapping[str, Any]) -> "Case":
        """The same question with some inputs replaced."""
        return self._replace(problem=Problem({**self.problem.inputs, **inputs}, self.problem.composition))


def _shaped(table: Mapping[str, Any], form: Form) -> dict[str, Any]:
    return {
        name: (as_matrix if len(axes) == 2 else INPUTS[name].read)(table[name], name)
        for name, axes in form.axes.items()
    }


def case_from(request: Any) -> Case:
    """The case that a protocol message asks.

    Args:
        request: A mapping with an operation, its inputs and perhaps a composition.

    Returns:
        The case, with its inputs as a solver gets them.

    Raises:
        InputError: If something is missing or unknown, or the shapes do not fit.
    """
    if not isinstance(request, Mapping):
        raise InputError("the request to replay must be a JSON object with an operation and its inputs")
    operation = operation_named(request.get("operation"), SOLVER_OPERATIONS)
    if missing := [name for name in operation.inputs if name not in request]:
        raise InputError(f"the request to replay lacks {' and '.join(missing)}")
    if request.get("objective", "linear") != "linear":
        raise InputError("a solver is asked about the linear objective only")
    problem = Problem(_shaped(request, operation.form), request.get("composition", operation.compositions[0]))
    given = Case(operation, problem, "the replayed request")
    case = given.on(given.arguments())  # Through floats, because those are what the solver will get.
    operation.expected(case.problem)  # Refuses shapes that do not fit, before a solver is blamed for them.
    return case


@cache
def _catalogue(file: str) -> dict[str, Any]:
    return tomllib.loads(shipped(file).decode())


def _catalogues(operations: Iterable[Operation]) -> list[str]:
    return list(dict.fromkeys(operation.form.catalogue for operation in operations))


def tags() -> dict[str, str]:
    """The bug that each tag stands for."""
    files = _catalogues(SOLVER_OPERATIONS.values())
    return {tag: bug for file in files for tag, bug in _catalogue(file).get("tags", {}).items()}


@cache
def _entries(form: Form) -> dict[int, dict[str, Any]]:
    """The inputs of each entry that has just those of a form, by its place in the catalogue."""
    entries = enumerate(_catalogue(form.catalogue)["case"])
    return {
        k: _shaped(entry, form) for k, entry in entries if entry.keys() & INPUTS.keys() == form.axes.keys()
    }


def _cases_of(place: int, entry: Mapping[str, Any], pairs: list[tuple[str, str]]) -> Iterator[Case]:
    """The questions that one entry of a catalogue can ask. Those under one composition share a problem."""
    problems: dict[str, Problem] = {}
    for name, composition in pairs:
        operation = SOLVER_OPERATIONS[name]
        inputs = _entries(operation.form).get(place)
        if inputs is None or composition not in entry.get("only", [composition]):
            continue
        if composition not in problems:
            problems[composition] = posed(inputs, composition_named(composition))
        problem = problems[composition]
        if not operation.kind.needs_search or problem[operation.inputs[0]].shape[1] <= _MOST_LISTED_COLUMNS:
            yield Case(operation, problem, f"{composition}/{name}/{entry['name']}", tuple(entry["tags"]))


def fixed_cases(
    pairs: list[tuple[str, str]], max_size: int | None = None, decimals: int | None = None
) -> Iterator[Case]:
    """The cases that ship with the package.

    Args:
        pairs: The names of an operation and a composition, for each kind of question wanted.
        max_size: If given, cases with a longer axis are left out.
        decimals: If given, cases with more decimal places are left out.

    Returns:
        The cases, in the catalogue's order.
    """
    for file in _catalogues(SOLVER_OPERATIONS[name] for name, _ in pairs):
        wanted = [pair for pair in pairs if SOLVER_OPERATIONS[pair[0]].form.catalogue == file]
        entries = enumerate(_catalogue(file)["case"])
        for case in (case for place, entry in entries for case in _cases_of(place, entry, wanted)):
            if max_size is not None and case.size > max_size:
                continue
            if decimals is None or case.decimals in range(decimals + 1):
                yield case


def chosen_pairs(operations: Any = None, compositions: Any = None) -> list[tuple[str, str]]:
    """Every pair of a solver's operation and a composition, or those of the given names.

    Args:
        operations: A name or several. None means all.
        compositions: A name or several. None means all.

    Returns:
        The names of the operation and the composition, for each pair that makes sense.

    Raises:
        InputError: If a name is unknown, or an operation applies to none of the compositions.
    """
    names, composition_names = (
        [given] if isinstance(given, str) else given or () for given in (operations, compositions)
    )
    asked = [operation_named(name, SOLVER_OPERATIONS) for name in dict.fromkeys(names)]
    wanted = [composition_named(name).name for name in composition_names]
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


def posed(inputs: Mapping[str, Any], composition: Composition) -> Problem:
    """The problem that sets a trap, built in the engine's form max_j O(a_ij, x_j), for a composition.

    Args:
        inputs: The arrays in the engine's form, by name.
        composition: It says which of them are complemented.

    Returns:
        The problem as a solver is asked it.
    """
    swapped = {"lower": "upper", "upper": "lower"} if composition.complements_vectors else {}
    complements = {"matrix": composition.complements_matrix, "vectors": composition.complements_vectors}
    given = {}
    for name, values in inputs.items():
        flipped = complements.get(INPUTS[name].role)
        given[swapped.get(name, name)] = values.complement() if flipped else values
    return Problem(given, composition.name)
