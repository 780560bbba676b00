"""The table of operations. Claim files, vectors, `check` and the test helpers all read it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.equations import compose
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.judging import steps, witnesses
from fuzzyexact.oracle.judging.kinds import (
    Approximation,
    Bounded,
    Extreme,
    Kind,
    Member,
    Solvable,
    Values,
    Weights,
)
from fuzzyexact.oracle.judging.problems import Problem, unknown_name
from fuzzyexact.oracle.judging.set_kinds import Boxes, Corners
from fuzzyexact.oracle.judging.verdicts import Answer
from fuzzyexact.reference import brute_force
from fuzzyexact.sides import mirrored_name

SYSTEM, LIMITS, FACTORS, SAMPLES = ("A", "b"), ("A", "lower", "upper"), ("A", "B"), ("X", "Y")

_UNDER_MAX = tuple(name for name, each in COMPOSITIONS.items() if not each.complements_vectors)
_UNDER_MIN = tuple(name for name, each in COMPOSITIONS.items() if each.complements_vectors)


@dataclass(frozen=True)
class Operation:
    """A question that can be asked about some inputs, and the kind of answer that it has.

    >>> OPERATIONS["distance"].inputs
    ('A', 'b')
    >>> OPERATIONS["distance"].expected(Problem({"A": [[0.5]], "b": [0.75]}))
    Fraction(1, 4)
    """

    name: str
    inputs: tuple[str, ...]
    kind: Kind
    confirm: Callable[..., Any] | None = None
    """The same answer from `reference`, given the inputs and the composition. Operations that have
    one are asked by `check` and exported as vectors; the others are for claims only."""
    compositions: tuple[str, ...] = tuple(COMPOSITIONS)

    def require(self, problem: Problem) -> None:
        """Make sure that this can be asked of a problem.

        Args:
            problem: The inputs and the composition.

        Raises:
            InputError: If an input is missing, or the operation is not for that composition.
        """
        if problem.composition not in self.compositions:
            other = mirrored_name(self.name)
            advice = f"use {other}" if other != self.name else f"it is for {', '.join(self.compositions)}"
            raise InputError(f"{self.name} does not apply to {problem.composition}; {advice}")
        missing = [name for name in self.inputs if name not in problem.inputs]
        if missing and missing not in (["lower"], ["upper"]):  # One limit is enough.
            needed = " and ".join(missing).replace("lower and upper", "lower or upper")
            raise InputError(f"{self.name} needs {needed}")

    def expected(self, problem: Problem) -> Answer:
        """The right answer.

        Args:
            problem: The inputs and the composition.

        Returns:
            The answer in Fractions, or one of them where many are valid.

        Raises:
            InputError: As `require` does, or if the shapes of the inputs do not fit.
        """
        self.require(problem)
        return self.kind.expected(problem)


def _either(module: Any, name: str) -> Callable[..., Any]:
    """A function of `reference` under whichever of its two names suits the composition."""
    return lambda *inputs, composition: getattr(
        module, mirrored_name(name) if composition in _UNDER_MIN else name
    )(*inputs, composition=composition)


def _asked(
    name: str, inputs: tuple[str, ...], kind: Kind, module: Any = reference, like: str = ""
) -> Operation:
    """One that the function of its name in `module` confirms, or the function named `like`."""
    return Operation(name, inputs, kind, _either(module, like or name))


def _exists(extreme: Callable[..., Any]) -> Callable[..., bool]:
    return lambda *inputs, composition: extreme(*inputs, composition=composition) is not None


def _boxes(module: Any, extreme: str, corners: str) -> Callable[..., Any]:
    def confirm(*inputs: Any, composition: str) -> Any:
        far, near = (_either(module, name)(*inputs, composition=composition) for name in (extreme, corners))
        keys = ("upper", "lower") if composition in _UNDER_MIN else ("lower", "upper")
        return [dict(zip(keys, (corner, far), strict=True)) for corner in near]

    return confirm


def _step(
    name: str, inputs: tuple[str, ...], rule: str, compute: Callable[[Problem], Any], only: str | None = None
) -> Operation:
    """A value that follows from the inputs in one step, so that its rule is its witness."""
    operation = Operation(name, inputs, Values(compute, lambda *_: f"it is {rule}"))
    return replace(operation, compositions=(only,)) if only else operation


_exact, _best = attrgetter("solutions"), attrgetter("approximate_solutions")
_between, _images = attrgetter("between"), attrgetter("approximations")
_ROW = (*SYSTEM, "row")

# Names with "greatest" or "minimal" get their mirror images for min-max below.
_TABLE = [
    _asked(
        "compose",
        FACTORS,
        Values(
            lambda problem: compose(problem["A"], problem["B"], problem.composition), witnesses.composition
        ),
    ),
    _asked("is_consistent", SYSTEM, Solvable(_exact)),
    _asked(
        "closure", SYSTEM, Values(lambda problem: problem.system.closure(problem.system.b), witnesses.closure)
    ),
    _asked("distance", SYSTEM, Values(lambda problem: problem.system.distance(), witnesses.distance)),
    _asked(
        "row_distances",
        SYSTEM,
        Values(lambda problem: problem.system.row_distances(), witnesses.row_distance),
    ),
    _asked("greatest_solution", SYSTEM, Extreme(_exact)),
    _asked("greatest_approximation", SYSTEM, Extreme(_images)),
    _asked("greatest_approximate_solution", SYSTEM, Extreme(_best)),
    _asked("minimal_solutions", SYSTEM, Corners(_exact)),
    _asked("minimal_approximations", SYSTEM, Corners(_images)),
    _asked("minimal_approximate_solutions", SYSTEM, Corners(_best)),
    _asked("solution", SYSTEM, Member(_exact), like="greatest_solution"),
    _asked("approximate_solution", SYSTEM, Member(_best), like="greatest_approximate_solution"),
    Operation(
        "solution_boxes", SYSTEM, Boxes(_exact), _boxes(reference, "greatest_solution", "minimal_solutions")
    ),
    Operation("is_consistent_between", LIMITS, Solvable(_between), _exists(brute_force.bounds_between)),
    _asked("greatest_between", LIMITS, Extreme(_between), brute_force),
    _asked("minimal_between", LIMITS, Corners(_between), brute_force),
    _asked("solution_between", LIMITS, Member(_between), brute_force, like="greatest_between"),
    Operation(
        "boxes_between", LIMITS, Boxes(_between), _boxes(brute_force, "greatest_between", "minimal_between")
    ),
    _asked("learning_error", SAMPLES, Values(lambda problem: problem.fit.error, witnesses.learning_error)),
    _asked("weights", SAMPLES, Weights()),
    # For claims only.
    Operation("approximation", SYSTEM, Approximation()),
    Operation("approximate_solution_boxes", SYSTEM, Boxes(_best)),
    Operation("solutions_of_minimal_approximations", SYSTEM, Corners(attrgetter("corner_sources"))),
    Operation(
        "output_errors", SAMPLES, Values(lambda problem: problem.fit.output_errors, witnesses.output_error)
    ),
    _step("matrix", ("A",), "A", lambda problem: problem["A"]),
    _step("right_side", ("b",), "b", lambda problem: problem["b"]),
    _step("vector", ("x",), "x", lambda problem: problem["x"]),
    _step("transpose", ("A",), "Aᵗ", lambda problem: problem["A"].T),
    _step("matrix_complement", ("A",), "1 − A", lambda problem: problem["A"].complement()),
    _step("right_side_complement", ("b",), "1 − b", lambda problem: problem["b"].complement()),
    _step(
        "potential_solution",
        SYSTEM,
        "Aᵗ → b, or Aᵗ ε b for min-max",
        lambda problem: problem.map.limit(problem.b),
    ),
    _step("lower_limits", SYSTEM, "(b − Δ)⁺", lambda problem: _best(problem).lower),
    _step("upper_limits", SYSTEM, "min(b + Δ, 1)", lambda problem: _best(problem).upper),
    _step("image", ("A", "x"), "A∘x", lambda problem: problem.map(problem.vector("x", axis=1).tolist())),
    _step(
        "error",
        (*SYSTEM, "x"),
        "max_i |(A∘x)_i − b_i|",
        lambda problem: problem.system.error_of(problem.vector("x", axis=1)),
    ),
    _step("predictions", ("X", "W"), "W∘x for each sample x", steps.predictions),
    _step("sample_errors", (*SAMPLES, "W"), "‖y − W∘x‖ for each sample", steps.sample_errors),
    _step("implications", SYSTEM, "a_ij → b_i, in row j and column i", steps.implications, "max-min"),
    _step("sigma", ("arguments",), "min((x − z)⁺/2, (y − z)⁺)", steps.sigma, "max-min"),
    _step("sigma_gaps", ("arguments",), "[(x − z)⁺, (y − z)⁺]", steps.sigma_gaps, "max-min"),
    _step("sigma_limits", ("arguments",), "[(x − σ)⁺, min(z + σ, 1)]", steps.sigma_limits, "max-min"),
    _step("shortfalls", _ROW, "(b_i − a_ij)⁺ for each j", steps.shortfalls, "max-min"),
    _step("sigma_table", _ROW, "σ(b_i, a_kj, b_k), in row k and column j", steps.sigma_table, "max-min"),
    _step("sigma_maxima", _ROW, "max_k σ(b_i, a_kj, b_k) for each j", steps.sigma_maxima, "max-min"),
    Operation(
        "mean_squared_error",
        ("deviations",),
        Bounded(
            steps.mean_squared_error_limits,
            "max and min are 1-Lipschitz: no output errs by more than the largest deviation or noise, "
            "so no mean squared error exceeds its square",
        ),
        compositions=("max-min", "min-max"),
    ),
    Operation(
        "reconstruction_error",
        ("deviations",),
        Bounded(steps.frobenius_norm_limits, "it is the square root of the sum of the squared deviations"),
    ),
]


def _with_mirror(operation: Operation) -> list[Operation]:
    other = mirrored_name(operation.name)
    if other == operation.name:
        return [operation]
    return [
        replace(operation, compositions=_UNDER_MAX),
        replace(operation, name=other, compositions=_UNDER_MIN),
    ]


OPERATIONS = {each.name: each for operation in _TABLE for each in _with_mirror(operation)}
"""Every operation, by name."""

SOLVER_OPERATIONS = {name: operation for name, operation in OPERATIONS.items() if operation.confirm}
"""Those that `check` asks of a solver, and `vectors` exports."""


def operation_named(name: Any, table: dict[str, Operation] = OPERATIONS) -> Operation:
    """The operation of a name. Raises `InputError`, with the nearest name, if there is none."""
    if not isinstance(name, str) or name not in table:
        raise unknown_name("operation", name, table)
    return table[name]
