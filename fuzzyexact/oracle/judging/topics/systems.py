"""The operations on equations, inequalities and training sets."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.equations import compose
from fuzzyexact.oracle.judging import witnesses
from fuzzyexact.oracle.judging.cells import Cell
from fuzzyexact.oracle.judging.inputs import FACTORS, LIMITS, SAMPLES, SYSTEM
from fuzzyexact.oracle.judging.kinds import (
    Approximation,
    Extreme,
    LeastError,
    Member,
    Solvable,
    Values,
    Weights,
)
from fuzzyexact.oracle.judging.questions import Operation, asked, either
from fuzzyexact.oracle.judging.set_kinds import Boxes, Corners
from fuzzyexact.reference import brute_force


def _exists(extreme: Callable[..., Any]) -> Callable[..., bool]:
    return lambda *inputs, composition: extreme(*inputs, composition=composition) is not None


def _solution_boxes(A: Any, b: Any, composition: str) -> list[dict[str, Any]]:
    """The solutions of an equation are a closed set, so its corners are all members."""
    names = ("greatest_solution", "minimal_solutions")
    far, near = (either(reference, name)(A, b, composition=composition) for name in names)
    keys = ("upper", "lower") if COMPOSITIONS[composition].complements_vectors else ("lower", "upper")
    return [dict(zip(keys, (corner, far), strict=True)) for corner in near]


def _boxes_between(*inputs: Any, composition: str) -> list[dict[str, Any]]:
    return [Cell(*box).table() for box in brute_force.boxes_between(*inputs, composition=composition)]


_exact, _best = attrgetter("solutions"), attrgetter("approximate_solutions")
_between, _images = attrgetter("between"), attrgetter("approximations")

TABLE = [
    asked(
        "compose",
        FACTORS,
        Values(
            lambda problem: compose(problem["A"], problem["B"], problem.composition), witnesses.composition
        ),
    ),
    asked("is_consistent", SYSTEM, Solvable(_exact)),
    asked(
        "closure", SYSTEM, Values(lambda problem: problem.system.closure(problem.system.b), witnesses.closure)
    ),
    asked(
        "distance",
        SYSTEM,
        LeastError(
            lambda problem: problem.system.distance(),
            witnesses.distance,
            lambda problem: problem.system.distance_is_attained(),
        ),
    ),
    asked("distance_is_attained", SYSTEM, Solvable(_best)),
    asked(
        "row_distances",
        SYSTEM,
        Values(lambda problem: problem.system.row_distances(), witnesses.row_distance),
    ),
    asked("greatest_solution", SYSTEM, Extreme(_exact)),
    asked("greatest_approximation", SYSTEM, Extreme(_images)),
    asked("greatest_approximate_solution", SYSTEM, Extreme(_best)),
    asked("minimal_solutions", SYSTEM, Corners(_exact)),
    asked("minimal_approximations", SYSTEM, Corners(_images)),
    asked("minimal_approximate_solutions", SYSTEM, Corners(_best)),
    asked("solution", SYSTEM, Member(_exact), like="greatest_solution"),
    asked("approximate_solution", SYSTEM, Member(_best), like="greatest_approximate_solution"),
    Operation("solution_boxes", SYSTEM, Boxes(_exact), _solution_boxes),
    Operation("is_consistent_between", LIMITS, Solvable(_between), _exists(brute_force.bounds_between)),
    asked("greatest_between", LIMITS, Extreme(_between), brute_force),
    asked("minimal_between", LIMITS, Corners(_between), brute_force),
    asked("solution_between", LIMITS, Member(_between), brute_force, like="greatest_between"),
    Operation("boxes_between", LIMITS, Boxes(_between), _boxes_between),
    asked(
        "learning_error",
        SAMPLES,
        LeastError(
            lambda problem: problem.fit.error,
            witnesses.learning_error,
            lambda problem: problem.fit.distance_is_attained(),
        ),
    ),
    asked("weights", SAMPLES, Weights()),
    # For claims only.
    Operation("approximation", SYSTEM, Approximation()),
    Operation("approximate_solution_boxes", SYSTEM, Boxes(_best)),
    Operation("solutions_of_minimal_approximations", SYSTEM, Corners(attrgetter("corner_sources"))),
    Operation(
        "output_errors", SAMPLES, Values(lambda problem: problem.fit.output_errors, witnesses.output_error)
    ),
]
