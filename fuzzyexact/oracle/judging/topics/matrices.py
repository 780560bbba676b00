"""The matrix equations A∘X = B and X∘A = B.

Each is a system for every column of X, or every row, so an answer is judged one of those lines at a time.
The operations have names of their own, because a solver that knows `distance` expects a vector b.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, product
from typing import Any, TypeVar

from fuzzyexact import reference
from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.fuzzy_array import as_row
from fuzzyexact.compositions import COMPOSITIONS, composition_named
from fuzzyexact.equations import MatrixSystem
from fuzzyexact.oracle.judging.answers import (
    Numbers,
    is_nothing,
    read_matrix,
    read_truth,
    stands_for,
    values_of,
)
from fuzzyexact.oracle.judging.inputs import Form
from fuzzyexact.oracle.judging.kinds import Kind, LeastError, Place
from fuzzyexact.oracle.judging.membership import (
    require_degrees,
    require_member,
    require_right_side,
    slack_of,
    snapped,
    weigh_member,
)
from fuzzyexact.oracle.judging.nested_answers import read_matrices
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation, either
from fuzzyexact.oracle.judging.set_kinds import LISTED, candidates_for, largest_matching
from fuzzyexact.oracle.judging.spaces import Map, Region
from fuzzyexact.oracle.judging.verdicts import Refuted, Row, shown
from fuzzyexact.reference.inputs import transposed

Entry = TypeVar("Entry")

RIGHT_EQUATION = Form("matrices.toml", A="nm", B="np")
LEFT_EQUATION = Form("left_matrices.toml", A="mn", B="pn")


class MatrixEquation:
    """A problem's matrix equation. A line is a column of X and of B or, for X∘A = B, a row."""

    def __init__(self, problem: Problem, is_left: bool) -> None:
        A, B = problem.matrix("A"), problem["B"]
        self.is_left, self.line, known = is_left, "row" if is_left else "column", A.T if is_left else A
        if B.ndim == 1:  # It is one line, unless the lines have a single entry each.
            B = as_row(B) if is_left != (len(known) == 1) else as_row(B).T
        self.system = MatrixSystem(A, B, problem.composition, unknown="left" if is_left else "right")
        self.map = Map(composition_named(problem.composition), known, "{}∘A" if is_left else "A∘{}")
        self.targets: list[Row] = [each.b.tolist() for each in self.system.systems]
        self.shape = (len(self.targets), known.shape[1])[:: 1 if is_left else -1]
        self._regions: dict[Fraction, list[Region]] = {}

    def turned(self, rows: list[list[Entry]]) -> list[list[Entry]]:
        """The lines of a matrix from its rows, and back."""
        return rows if self.is_left else transposed(rows)

    def regions(self, error: Fraction) -> list[Region]:
        """For each line of B, the lines of X that miss it by no more than an error."""
        if error not in self._regions:
            noun = "best approximate solution" if error else "solution"
            self._regions[error] = [
                Region(self.map, b, b).within(error, f"{noun} for {self.line} {k} of B")
                for k, b in enumerate(self.targets, 1)
            ]
        return self._regions[error]

    def proof(self, lines: list[Row]) -> str:
        """A matrix and its product."""
        X, images = self.turned(lines), self.turned([self.map(line) for line in lines])
        return f"X = {shown(X)} gives {self.map.pattern.format('X')} = {shown(images)}"


@dataclass(frozen=True)
class _Side:
    """Where X stands. It is a value, so that a problem keeps one equation for all its operations."""

    is_left: bool

    def __call__(self, problem: Problem) -> MatrixEquation:
        return MatrixEquation(problem, self.is_left or problem.unknown == "left")


@dataclass(frozen=True)
class _AboutMatrices(Kind):
    """An answer about the matrices that solve the equation or, if `is_best`, that have the least error."""

    side: _Side
    is_best: bool = False

    def _parts(self, problem: Problem) -> tuple[MatrixEquation, list[Region]]:
        equation = problem.kept(self.side)
        return equation, equation.regions(equation.system.distance() if self.is_best else Fraction(0))

    def _extreme_lines(self, problem: Problem) -> list[Row] | None:
        lines = [region.extreme or [] for region in self._parts(problem)[1]]
        return lines if all(lines) else None

    def _require_empty(self, problem: Problem) -> bool:
        if lines := self._extreme_lines(problem):
            noun = "best approximate solution" if self.is_best else "solution"
            raise Refuted("missing", f"there is a {noun}", problem.kept(self.side).proof(lines))
        return True

    def _require_inhabited(self, problem: Problem) -> None:
        for region in (each for each in self._parts(problem)[1] if not each.members):
            why = region.infimum and f": {region.infimum}"
            raise Refuted("outside", f"there is no {region.noun}{why}", region.emptiness())


class SolvableForMatrix(_AboutMatrices):
    """Whether there is such a matrix."""

    def expected(self, problem: Problem) -> bool:
        return self._extreme_lines(problem) is not None

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        if not read_truth(answer):
            return self._require_empty(problem)
        self._require_inhabited(problem)
        return True


class AnyMatrix(_AboutMatrices):
    """Any such matrix, or nothing if there is none."""

    def expected(self, problem: Problem) -> list[Row] | None:
        lines = self._extreme_lines(problem)
        return lines and problem.kept(self.side).turned(lines)

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        if is_nothing(answer):
            return self._require_empty(problem)
        equation, regions = self._parts(problem)
        lines = equation.turned(read_matrix(answer, equation.shape, precision))
        exact = [self._weigh_line(*pair, precision) for pair in zip(regions, lines, strict=True)]
        _require_right_sides(regions, lines)
        return all(exact)

    def _weigh_line(self, region: Region, line: Numbers, precision: Precision) -> bool:
        return weigh_member(region, line, precision)


class ExtremeMatrix(AnyMatrix):
    """The greatest such matrix (the lowest under min-…), or nothing if there is none."""

    def _weigh_line(self, region: Region, line: Numbers, precision: Precision) -> bool:
        is_member, right = weigh_member(region, line, precision), region.extreme
        if right is None:
            raise Refuted("outside", f"there is no {region.noun}", region.emptiness())
        if not stands_for(line, right):
            meant, word = snapped(line, [{value} for value in right]), region.map.composition.extreme_name
            reason = f"{shown(meant)} is not the {word} {region.noun}, which is {shown(right)}"
            raise Refuted("not extreme", reason, region.proof(right), right)
        return is_member and require_degrees(line) == right


class CornerMatrices(_AboutMatrices):
    """All the minimal such matrices (maximal under min-…), each once and in any order."""

    comparison, lists = "set", True

    def _listed(self, problem: Problem, claimed: int = 0) -> list[list[Row]]:
        """The lines of each, for as many as it takes to judge a list of that length."""
        most = max(LISTED, claimed + 1)
        corners = [_first_corners(region, most) for region in self._parts(problem)[1]]
        return list(map(list, islice(product(*corners), most)))

    def expected(self, problem: Problem) -> list[list[Row]]:
        return sorted(map(problem.kept(self.side).turned, self._listed(problem)))

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        equation, regions = self._parts(problem)
        claimed = list(map(equation.turned, read_matrices(answer, equation.shape, precision)))
        if claimed:
            self._require_inhabited(problem)
        right = self._listed(problem, len(claimed))
        flat_claimed, flat_right = [[*chain(*each)] for each in claimed], [[*chain(*each)] for each in right]
        if sorted(map(values_of, flat_claimed)) == sorted(flat_right):
            return True
        candidates = candidates_for(flat_claimed, flat_right)
        owner = largest_matching(candidates)
        for c in sorted(set(range(len(claimed))) - set(owner.values())):
            if candidates[c]:
                twice = shown(equation.turned(right[candidates[c][0]]))
                raise Refuted("duplicate", f"{twice} is listed more than once")
            for region, line in zip(regions, claimed[c], strict=True):
                _require_corner(region, line, precision, f"matrix {c + 1} of the list")
        for missing in (lines for k, lines in enumerate(right) if k not in owner):
            total = len(right) if len(right) < max(LISTED, len(claimed) + 1) else f"at least {len(right):,}"
            reason = f"the list has {len(claimed)} of {total} and misses {shown(equation.turned(missing))}"
            side = equation.map.sided("below", "above")
            witness = f"{equation.proof(missing)}, and no listed matrix lies at or {side} it"
            raise Refuted("missing", reason, witness)
        for lines in claimed:
            _require_right_sides(regions, lines)
        return False


def _first_corners(region: Region, most: int) -> list[Row]:
    return [corner.tolist() for corner in islice(region.members.corners(), most)] if region.members else []


def _require_right_sides(regions: list[Region], lines: list[Numbers]) -> None:
    for region, line in zip(regions, lines, strict=True):
        require_right_side(region, require_degrees(line), slack_of(line))


def _require_corner(region: Region, line: Numbers, precision: Precision, subject: str) -> None:
    """Refute a line that is no member, or that has a member below it. One past the listing is let by."""
    corners = _first_corners(region, LISTED)
    if any(stands_for(line, corner) for corner in corners):
        return
    weigh_member(region, line, precision)
    meant = snapped(line, [set(values) for values in transposed(corners)] or [set()] * region.size)
    better = next((x for x in corners if region.map.inside(x, meant)), None) or region.past(meant)
    if better:
        word, side = region.map.composition.corner_name, region.map.sided("below", "above")
        reason = f"{subject} is not {word}: the {region.noun} {shown(better)} lies {side} its {shown(meant)}"
        raise Refuted("not extreme", reason, region.proof(better), better)
    require_member(region, meant)  # Only now, so that rounding is not blamed for a larger fault.


def _distance(side: _Side) -> LeastError:
    def explain(problem: Problem, place: Place, claimed: Fraction) -> str:
        equation = problem.kept(side)
        error = equation.system.distance()
        # Any error above the least is attained, though the least itself need not be.
        enough = error if equation.system.distance_is_attained() else (error + claimed) / 2
        if claimed > error:
            lines = [region.extreme or [] for region in equation.regions(enough)]
            return f"an error of {shown(enough)} is enough: {equation.proof(lines)}"
        k, empty = next((k, each) for k, each in enumerate(equation.regions(claimed), 1) if not each.members)
        return f"no X has so small an error in {equation.line} {k} of B: {empty.emptiness()}"

    return LeastError(
        lambda problem: problem.kept(side).system.distance(),
        explain,
        lambda problem: problem.kept(side).system.distance_is_attained(),
    )


def _confirmation(name: str, is_left: bool) -> Callable[..., Any]:
    """The answer from the function of this name in `reference`, which is asked about each line of B."""

    def confirm(A: FuzzyArray, B: FuzzyArray, composition: str) -> Any:
        known, targets = (A.T, B) if is_left else (A, B.T)
        answers = [either(reference, name)(known, b, composition=composition) for b in targets]
        turned = list if is_left else transposed
        if name == "minimal_solutions":
            return sorted(turned(list(lines)) for lines in product(*answers))
        if name == "greatest_solution":
            return turned(answers) if all(answers) else None
        return all(answers) if name == "is_consistent" else max(answers)

    return confirm


def _for_solvers(prefix: str, form: Form, is_left: bool) -> list[Operation]:
    side = _Side(is_left)
    usable = tuple(name for name, each in COMPOSITIONS.items() if each.is_commutative or not is_left)
    kinds = {
        "is_consistent": SolvableForMatrix(side),
        "distance": _distance(side),
        "greatest_solution": ExtremeMatrix(side),
        "minimal_solutions": CornerMatrices(side),
    }
    return [
        Operation(prefix + name, form, kind, _confirmation(name, is_left), usable)
        for name, kind in kinds.items()
    ]


_AS_STATED = _Side(is_left=False)

TABLE = [
    *_for_solvers("matrix_", RIGHT_EQUATION, is_left=False),
    *_for_solvers("left_matrix_", LEFT_EQUATION, is_left=True),
    # For claims only.
    Operation("matrix_solution", RIGHT_EQUATION, AnyMatrix(_AS_STATED)),
    Operation("matrix_distance_is_attained", RIGHT_EQUATION, SolvableForMatrix(_AS_STATED, True)),
    Operation("matrix_approximate_solution", RIGHT_EQUATION, AnyMatrix(_AS_STATED, True)),
    Operation("matrix_greatest_approximate_solution", RIGHT_EQUATION, ExtremeMatrix(_AS_STATED, True)),
    Operation("matrix_minimal_approximate_solutions", RIGHT_EQUATION, CornerMatrices(_AS_STATED, True)),
]
