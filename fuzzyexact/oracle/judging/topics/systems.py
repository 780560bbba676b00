"""The operations on equations, inequalities and training sets."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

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
from fuzzyexact.oracle.judging.questions import Operation, asked
from fuzzyexact.oracle.judging.set_kinds import Boxes, Corners
from fuzzyexact.reference.inequalities import boxes


def _from_boxes(answer: Callable[[list[Cell], bool], Any]) -> Callable[..., Any]:
    """A confirmation from the reference's boxes, and from whether the composition is a minimum.

    An equation's b serves as both limits.
    """

    def confirm(A: Any, *limits: Any, composition: str) -> Any:
        found = [Cell(*box) for box in boxes(A, limits[0], limits[-1], composition)]
        return answer(found, COMPOSITIONS[composition].complements_vectors)

    return confirm


_exists = _from_boxes(lambda found, _: bool(found))
_tables = _from_boxes(lambda found, _: [box.table() for box in found])
_extreme = _from_boxes(
    lambda found, is_min: next((box.lower if is_min else box.upper for box in found), None)
)
_corners = _from_boxes(
    lambda found, is_min: [box.upper if is_min else box.lower for box in found if box.is_closed()]
)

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
    Operation("solution_boxes", SYSTEM, Boxes(_exact), _tables),
    Operation("is_consistent_between", LIMITS, Solvable(_between), _exists),
    Operation("greatest_between", LIMITS, Extreme(_between), _extreme),
    Operation("minimal_between", LIMITS, Corners(_between), _corners),
    Operation("solution_between", LIMITS, Member(_between), _extreme),
    Operation("boxes_between", LIMITS, Boxes(_between), _tables),
    asked(
        "learning_error",
        SAMPLES,
        LeastError(
            lambda problem: problem.learning_error,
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
