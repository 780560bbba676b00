"""A claim as a question about rounded inputs, and the inputs that answer it, as the user would write them."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import composition_named
from fuzzyexact.io.arguments import factors
from fuzzyexact.oracle.claims.rounding.ranges import ANY_DEGREE, PrintedInputs, Table, around
from fuzzyexact.oracle.claims.rounding.systems import RoundedSystem, Wanted
from fuzzyexact.oracle.judging.answers import is_nothing, read_matrix, read_truth, read_vector
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.topics.matrices import MatrixEquation
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.inputs import transposed
from fuzzyexact.sides import mirrored_name

_EXISTENCE = ("is_consistent", "is_consistent_between", "matrix_is_consistent")
_MEMBERS = ("solution", "solution_between", "matrix_solution")
_EXTREMES = ("greatest_solution", "greatest_between", "matrix_greatest_solution")
_LISTS = (
    "minimal_solutions",
    "minimal_between",
    "matrix_minimal_solutions",
    "solution_boxes",
    "boxes_between",
)


class Outcome(NamedTuple):
    """What allowing for rounding does to a claim that fails on the printed inputs."""

    inputs: dict[str, Any] | None
    """Inputs that round to the printed ones and make it hold, with any solution or product, by name."""
    is_certain: bool = True
    """Without such inputs, whether it is proved that there are none."""


def _column(values: Iterable[Fraction]) -> list[Row]:
    return [[value] for value in values]


def _flat(rows: list[Row]) -> Row:
    return [value for row in rows for value in row]


def _is_one_of(name: str, names: tuple[str, ...]) -> bool:
    return name in names or mirrored_name(name) in names


class RoundedClaim:
    """One claim on inputs that were rounded. Its answer has the right shape, and failed as printed."""

    def __init__(
        self,
        operation: Operation,
        problem: Problem,
        answer: Any,
        precision: Precision,
        printed: PrintedInputs,
    ) -> None:
        self._operation, self._problem, self._answer = operation, problem, answer
        self._precision, self._printed = precision, printed
        self._composition = composition_named(problem.composition)
        self._turned: Callable[[list[Any]], list[Any]] = transposed if problem.unknown == "left" else list

    def outcome(self) -> Outcome:
        """Search the ranges. It checks the deadline that is in force."""
        name = self._operation.name
        products = {"compose": self._composed, "image": self._image, "predictions": self._predicted}
        if name in products:
            return Outcome(products[name]())
        if _is_one_of(name, _EXISTENCE):
            return Outcome(self._system("solution" if read_truth(self._answer) else "no solution"))
        if _is_one_of(name, _MEMBERS + _EXTREMES + _LISTS) and is_nothing(self._answer):
            return Outcome(self._system("no solution"))
        if _is_one_of(name, _MEMBERS):
            return Outcome(self._system("solution", is_given=True))
        if _is_one_of(name, _EXTREMES):
            inputs = self._system("greatest", is_given=True)
            is_vector = "B" not in self._operation.inputs
            return Outcome(inputs, bool(inputs) or is_vector or not self._system("solution", is_given=True))
        return self._outcome_if_solvable()

    def _outcome_if_solvable(self) -> Outcome:
        """Any other claim on a system is tried on one choice of inputs that has a solution."""
        names = set(self._operation.inputs)
        if "A" not in names or not names & {"b", "B", "lower"} or "implication" in names:
            return Outcome(None, is_certain=False)
        if not (inputs := self._system("solution")):
            return Outcome(None, is_certain=_is_one_of(self._operation.name, _LISTS))
        given, inputs = self._problem, {name: inputs[name] for name in inputs.keys() - {"x", "X"}}
        # The labels of A say which unknown each cost, or each entry of x, belongs to.
        labelled = FuzzyArray(Problem(inputs).matrix("A").coded, given.matrix("A").axis_labels)
        changed = Problem(given.inputs | inputs | {"A": labelled}, given.composition, given.unknown)
        holds = verdict_on(self._operation, changed, self._answer, self._precision).holds
        return Outcome(dict(sorted(inputs.items())) if holds else None, is_certain=False)

    def _claimed(self, shape: tuple[int, ...]) -> Table:
        """The ranges of the answer. A vector becomes a column."""
        if len(shape) == 1:
            rows = [[number] for number in read_vector(self._answer, shape[0], self._precision)]
        else:
            rows = read_matrix(self._answer, shape, self._precision)
        return [[around(*number, not self._precision.tolerance) for number in row] for row in rows]

    def _product(self, A: Table, X: Table, claimed: Table) -> tuple[list[Row], list[Row], list[Row]] | None:
        found = RoundedSystem(A, X, claimed, claimed, True).inputs_for("solution", self._composition)
        return found and (found.A, found.X, found.lower)

    def _composed(self) -> dict[str, Any] | None:
        A, B = factors(self._problem["A"], self._problem["B"])
        rows: Any = A.tolist() if A.ndim == 2 else [A.tolist()]
        columns: Any = B.tolist() if B.ndim == 2 else _column(B)
        claimed = self._claimed(A.shape[:-1] + B.shape[1:])
        claimed = transposed(claimed) if A.ndim == 1 else claimed
        if not (found := self._product(self._printed.of("A", rows), self._printed.of("B", columns), claimed)):
            return None
        ranks = (A.ndim, B.ndim, min(A.ndim, B.ndim))
        parts = zip(("A", "B", "A∘B"), found, ranks, strict=True)
        return {name: values if rank == 2 else _flat(values) for name, values, rank in parts}

    def _image(self) -> dict[str, Any] | None:
        problem, ranges = self._problem, self._printed.of
        A, x = ranges("A", problem.map.matrix.tolist()), ranges("x", _column(problem.vector("x", axis=1)))
        if not (found := self._product(A, x, self._claimed((len(A),)))):
            return None
        return {
            "A": self._turned(found[0]),
            "x": _flat(found[1]),
            problem.map.pattern.format("x"): _flat(found[2]),
        }

    def _predicted(self) -> dict[str, Any] | None:
        problem, ranges = self._problem, self._printed.of
        X, W = ranges("X", problem.matrix("X").tolist()), ranges("W", problem.weights.T.tolist())
        is_one_sample = problem["X"].ndim == 1
        claimed = (
            transposed(self._claimed((len(W[0]),))) if is_one_sample else self._claimed((len(X), len(W[0])))
        )
        if not (found := self._product(X, W, claimed)):
            return None
        return {"X": found[0], "W": self._turned(transposed(found[1])), "the outputs": found[2]}

    def _limits(self) -> dict[str, Table]:
        """The ranges of b, or of the limits that are given."""
        problem = self._problem
        names = problem.inputs.keys() & {"b", "lower", "upper"}
        return {name: self._printed.of(name, _column(problem.vector(name))) for name in sorted(names)}

    def _system(self, goal: Wanted, is_given: bool = False) -> dict[str, Any] | None:
        """Inputs that meet a goal. If `is_given`, the solution must round to the answer."""
        problem, is_matrix = self._problem, "B" in self._operation.inputs
        A = self._printed.of("A", problem.map.matrix.tolist())
        if is_matrix:
            equation = MatrixEquation(problem, problem.unknown == "left")
            limits, shape = {"B": self._printed.of("B", transposed(equation.targets))}, equation.shape
        else:
            limits, shape = self._limits(), (len(A[0]),)
        both = limits.get("B") or limits.get("b")
        lower, upper = (
            both or limits.get(name) or [[around(absent, ZERO)]] * len(A)
            for name, absent in (("lower", ZERO), ("upper", ONE))
        )
        written = self._turned if is_matrix else _flat
        X = [[ANY_DEGREE] * len(lower[0])] * len(A[0])
        if is_given:
            X = self._turned(self._claimed(shape)) if is_matrix else self._claimed(shape)
        if not (found := RoundedSystem(A, X, lower, upper, bool(both)).inputs_for(goal, self._composition)):
            return None
        sides = {name: written(found.upper if name == "upper" else found.lower) for name in limits}
        solution = {"X" if is_matrix else "x": written(found.X)} if found.X else {}
        return {"A": self._turned(found.A), **sides, **solution}
