"""The experiments that can be made on one failure: changing its input, and asking the solver again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case, fixed_cases
from fuzzyexact.oracle.cases.generation import small_cases
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.shrinking import Inputs, axis_lengths, inputs_of, taken, values_in
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.kinds import Extreme
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.reference.brute_force import DEFINITIONS

_HAIR = 1e-11


def has_answer(case: Case) -> bool:
    """Whether the right answer is something other than false, none or an empty list."""
    expected = case.operation.expected(case.problem)
    return isinstance(expected, Fraction) or bool(expected)


class FailureTrial:
    """A failure under study. A changed problem counts as passed if it fails in a way that `is_excused`."""

    def __init__(self, failure: Failure, examiner: Examiner, is_excused: Callable[[Failure], bool]) -> None:
        assert failure.case
        self._is_excused = is_excused
        self.case, self.answer, self._examiner = failure.case, failure.answer, examiner
        self.flaw = None if failure.verdict is None else failure.verdict.flaw
        self.inputs = inputs_of(self.case)
        self.values, self.lengths = values_in(self.inputs), axis_lengths(self.case)
        self.matrix, *self.sides = self.inputs
        self.composition = composition_named(failure.composition)

    def fits(self, case: Case, answer: object, tolerance: str | None = None) -> bool:
        """Whether an answer is right for a case, within a tolerance of at least 1e-9."""
        least = max(self._examiner.precision.tolerance, Fraction("1e-9"))
        with suppress(InputError):
            precision = Precision(Fraction(tolerance or least))
            return verdict_on(case.operation, case.problem, answer, precision).holds
        return False

    def answers_as(self, asked: Case, judged: Case) -> bool:
        """Whether the solver's answer to one case is right for another."""
        with suppress(Breakdown, Unsupported):
            return self.fits(judged, self._examiner.probe(asked))
        return False

    def changed_to(self, changed: Inputs) -> Case:
        """The failing case with some inputs replaced."""
        return self.case.on({name: values.clip(0, 1).round(13) for name, values in changed.items()})

    def passes(self, case: Case) -> bool:
        """Whether the solver passes a changed case."""
        with suppress(Unsupported):
            if self._examiner.allows(case):
                found = self._examiner.failure(case)
                if found is None or found.symptom == "changed input":
                    return True
                return self._is_excused(found)
        return False

    def is_cured_by(self, changed: Inputs) -> bool:
        """Most changes leave a system without a solution, and to say "none" proves nothing."""
        case = self.changed_to(changed)
        return has_answer(case) == has_answer(self.case) and self.passes(case)

    def mapped(self, function: Callable[[Array], Array]) -> Inputs:
        """The inputs with a function applied to all their values."""
        return {name: function(values) for name, values in self.inputs.items()}

    def renamed(self, old: Array, new: Array) -> Inputs:
        """The inputs with each of some values, which are in rising order, replaced by its new one."""
        return self.mapped(lambda values: new[np.searchsorted(old, values)])

    def without_near_misses(self, near: float) -> Inputs:
        """A with any entries weakened that all but serve their row. The solutions stay the same."""
        problem = self.case.problem
        if "b" not in self.inputs or (x := problem.solutions.extreme) is None:
            return {}
        term, A = DEFINITIONS[problem.composition].term, self.inputs["A"]
        rows = zip(problem["A"].tolist(), problem.b, strict=True)
        misses = np.array([[0 < abs(each - b) < near for each in map(term, row, x)] for row, b in rows])
        idle = self.composition.complements_matrix
        return {"A": np.where(misses, (A + idle) / 2, A)} if misses.any() else {}

    def ordinary_cases(self) -> Iterator[Case]:
        """One answer can fit a wrong theory by chance, so the theory is tried on these too."""
        limits = self._examiner
        cases = fixed_cases([self.case.pair], min(limits.max_size or 9, 9), limits.decimals)
        drawn = small_cases(self.case, 30, min(limits.decimals or 2, 2))
        return filter(limits.allows, chain(islice(cases, 30), drawn))

    @cached_property
    def floats(self) -> Array | None:
        """The wrong answer as an array, if it makes one."""
        with suppress(ValueError, TypeError, OverflowError):
            if self.flaw and self.answer is not None:
                return np.array(self.answer, float)
        return None

    @property
    def is_exact_in_floats(self) -> bool:
        """Whether all values are short binary fractions."""
        return not (self.values * 1024 % 1).any()

    @property
    def side(self) -> int:
        """1 if the answer lies above the one right vector, −1 if below, and otherwise 0."""
        right = self.case.operation.expected(self.case.problem)
        if (
            type(self.case.operation.kind) is not Extreme
            or self.floats is None
            or not isinstance(right, list)
        ):
            return 0
        if self.floats.shape != (len(right),):
            return 0
        errors = self.floats - np.array(right, float)
        return int((errors > _HAIR).any()) - int((errors < -_HAIR).any())

    @cached_property
    def least_gap(self) -> float:
        """The least difference between two values, counting 0 and 1 among them."""
        return float(np.diff(np.union1d(self.values, [0, 1])).min())

    def listed_vectors(self) -> Array | None:
        """The distinct vectors of an answer that is a list of them."""
        if self.floats is None or self.floats.ndim != 2 or not self.case.operation.kind.lists:
            return None
        return np.unique(self.floats.round(11), axis=0)

    def passes_reordered(self, axis: str) -> bool:
        """Whether it passes with one axis reversed, or with its last place moved to the front."""
        positions = list(range(self.lengths.get(axis, 0)))
        orders = (positions[::-1], positions[-1:] + positions[:-1]) if len(positions) > 1 else ()
        return any(self.passes(taken(self.case, **{axis: order})) for order in orders)

    @cached_property
    def ties(self) -> Array:
        """Where the matrix equals a value of the other inputs."""
        others = values_in({name: self.inputs[name] for name in self.sides})
        return np.isin(self.inputs[self.matrix], others)

    def fits_parted_ties(self) -> bool:
        """Whether the answer would be right if each tied entry were a hair larger, or a hair smaller."""
        # Drawing the values in a little lets a tie at 0 or 1 be parted both ways.
        inner = self.mapped(lambda values: values.clip(2 * _HAIR, 1 - 2 * _HAIR))
        parted = (inner | {self.matrix: inner[self.matrix] + step * self.ties} for step in (_HAIR, -_HAIR))
        return bool(self.flaw) and any(self.fits(self.changed_to(each), self.answer) for each in parted)

    @cached_property
    def is_cured_inside(self) -> bool:
        """Whether it passes with all its ties, but with no 0 or 1."""
        return self.is_cured_by(self.mapped(lambda values: 0.25 + values / 2))

    def inputs_with_fatal(self, value: int) -> list[str]:
        """The names of inputs such that it passes once their zeros, or their ones, move inward."""
        names = [name for name, values in self.inputs.items() if value in values]
        step = self.least_gap / 4 * (-1 if value else 1)
        for chosen in [[name] for name in reversed(names)] + [names] * (len(names) > 1):
            moved = {name: self.inputs[name] + step * (self.inputs[name] == value) for name in chosen}
            if self.is_cured_by(moved):
                return chosen
        return []
