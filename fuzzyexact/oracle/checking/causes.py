"""The cause of a failure, where a test confirms one.

There are two kinds of test. One repairs the wrong answer as the cause suggests, and sees whether it is
then right. The other takes the supposed trigger out of the input, keeps the rest, and sees whether the
solver then passes. Each cause is worded together with its test, so that the reader can weigh it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, islice
from operator import ge

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import COMPOSITIONS, LUKASIEWICZ, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case, fixed_cases
from fuzzyexact.oracle.cases.generation import small_cases
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.shrinking import Inputs, axis_lengths, inputs_of, taken, values_in
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.operations import OPERATIONS
from fuzzyexact.oracle.judging.precision import Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.sides import mirrored_name

_AXIS_WORDS = {"n": "rows", "m": "columns", "p": "outputs"}

_NEAR, _HAIR = 0.002, 1e-11
_SCALES = (0.99, 0.98, 0.97, 0.96, 0.95, 0.9, 100 / 128, 0.7, 0.5)
_NEAR_MISSES = {
    "1e-12": "floating-point arithmetic, where the check asks for exact answers",
    "1e-6": "single precision, few printed digits, a guard added to a divisor, or an iteration cut short",
    "1e-4": "rounding to few decimals, or an iteration cut short",
}


def _under(case: Case, composition: str) -> Case:
    operation = case.operation
    if composition not in operation.compositions:
        operation = OPERATIONS[mirrored_name(operation.name)]
    return case._replace(operation=operation, problem=Problem(case.problem.inputs, composition))


def _has_answer(case: Case) -> bool:
    expected = case.operation.expected(case.problem)
    return isinstance(expected, Fraction) or bool(expected)


class Diagnosis:
    """The tests for one failure. Each gives the words for its cause if it confirms it, and else nothing.

    A changed problem counts as passed if it fails only by one of the `other_faults`, whose causes are known.
    """

    def __init__(self, failure: Failure, examiner: Examiner, other_faults: Sequence[Failure] = ()) -> None:
        assert failure.case
        self._other_faults = other_faults
        self._case, self._answer, self._examiner = failure.case, failure.answer, examiner
        self._flaw = None if failure.verdict is None else failure.verdict.flaw
        self._inputs = inputs_of(self._case)
        self._values, self._lengths = values_in(self._inputs), axis_lengths(self._inputs)
        self._matrix, *self._sides = self._inputs
        self._composition = composition_named(failure.composition)
        self._tests: dict[str, Callable[[], str | None]] = {
            "clipping": self._clipping,
            "duplicates": self._duplicates,
            "dominated": self._dominated,
            "composition": self._other_composition,
            "transposed": self._transposed,
            "unchecked": self._unchecked,
            "square": self._square,
            **{word: partial(self._size, axis) for axis, word in _AXIS_WORDS.items()},
            "rounding": self._rounding,
            "tolerance": self._tolerance,
            "precision": self._precision,
            "tie": self._tie,
            "zero": partial(self._end_value, 0),
            "one": partial(self._end_value, 1),
        }

    def cause(self) -> tuple[str, str]:
        """The name and the words of the first cause that its test confirms, or two empty texts."""
        # The other tests allow an error of 1e-9, so to them a smaller one is no failure at all.
        names = ["precision"] if self._flaw and self._fits(self._case, self._answer) else self._tests
        return next(((name, words) for name in names if (words := self._tests[name]())), ("", ""))

    def _fits(self, case: Case, answer: object, tolerance: str | None = None) -> bool:
        least = max(self._examiner.precision.tolerance, Fraction("1e-9"))
        with suppress(InputError):
            precision = Precision(Fraction(tolerance or least))
            return verdict_on(case.operation, case.problem, answer, precision).holds
        return False

    def _answers_as(self, asked: Case, judged: Case) -> bool:
        with suppress(Breakdown, Unsupported):
            return self._fits(judged, self._examiner.probe(asked))
        return False

    def _with(self, changed: Inputs) -> Case:
        inputs = self._inputs | changed
        return self._case.on({name: values.clip(0, 1).round(13) for name, values in inputs.items()})

    def _passes(self, changed: Inputs) -> bool:
        case = self._with(changed)
        with suppress(Unsupported):
            if self._examiner.allows(case):
                found = self._examiner.failure(case)
                if found is None or found.symptom == "changed input":
                    return True
                return Diagnosis(found, self._examiner).is_like_any(self._other_faults)
        return False

    def _is_cured_by(self, changed: Inputs) -> bool:
        """Most changes leave a system without a solution, and to say "none" proves nothing."""
        return _has_answer(self._with(changed)) == _has_answer(self._case) and self._passes(changed)

    def _mapped(self, function: Callable[[Array], Array]) -> Inputs:
        return {name: function(values) for name, values in self._inputs.items()}

    def _ordinary_cases(self) -> Iterator[Case]:
        """One answer can fit a wrong theory by chance, so the theory is tried on these too."""
        limits = self._examiner
        cases = fixed_cases([self._case.pair], min(limits.max_size or 9, 9), limits.decimals)
        drawn = small_cases(self._case, 30, min(limits.decimals or 2, 2))
        return filter(limits.allows, chain(islice(cases, 30), drawn))

    @cached_property
    def _floats(self) -> Array | None:
        with suppress(ValueError, TypeError, OverflowError):
            if self._flaw and self._answer is not None:
                return np.array(self._answer, float)
        return None

    @cached_property
    def _least_gap(self) -> float:
        return float(np.diff(np.union1d(self._values, [0, 1])).min())

    def _clipping(self) -> str | None:
        if (
            self._flaw == "range"
            and self._floats is not None
            and self._fits(self._case, self._floats.clip(0, 1))
        ):
            return "a value is not clipped to [0, 1]: the answer is right once it is"
        return None

    def _listed(self) -> Array | None:
        """The distinct vectors of an answer that is a list of them."""
        if self._floats is None or self._floats.ndim != 2 or not self._case.operation.kind.lists:
            return None
        return np.unique(self._floats.round(11), axis=0)

    def _duplicates(self) -> str | None:
        if (
            self._flaw == "duplicate"
            and (rows := self._listed()) is not None
            and self._fits(self._case, rows)
        ):
            return "duplicates are not removed: the list is right without them"
        return None

    def _dominated(self) -> str | None:
        if self._flaw == "not extreme" and (rows := self._listed()) is not None:
            signed = -rows if self._composition.complements_vectors else rows
            if self._fits(self._case, rows[[(signed <= row).all(axis=1).sum() == 1 for row in signed]]):
                return "vectors that another one dominates are not removed: the list is right without them"
        return None

    def _other_composition(self) -> str | None:
        for other in COMPOSITIONS if self._flaw else ():
            if self._fits(_under(self._case, other), self._answer) and all(
                self._answers_as(case, _under(case, other)) for case in self._ordinary_cases()
            ):
                return f"the composition is ignored: this answer and others would be right for {other}"
        return None

    def _transposed(self) -> str | None:
        matrix = self._inputs[self._matrix]
        if self._flaw and len(matrix) == len(matrix.T):
            others = [
                case for case in self._ordinary_cases() if len(set(case.problem[self._matrix].shape)) == 1
            ]
            if all(
                self._answers_as(
                    case, case.on({**case.problem.inputs, self._matrix: case.problem[self._matrix].T})
                )
                for case in (self._case, *others)
            ):
                return f"rows and columns are confused: its answers are right for {self._matrix}ᵗ"
        if self._floats is not None and self._floats.ndim == 2 and self._fits(self._case, self._floats.T):
            return "rows and columns are confused: the transpose of the answer is right"
        return None

    def _unchecked(self) -> str | None:
        if self._flaw != "outside" or "b" not in self._inputs or _has_answer(self._case):
            return None

        def is_taken_for_solved(case: Case) -> bool:
            closure = case.problem.system.closure(case.problem.b)
            return self._answers_as(case, case.on({**case.problem.inputs, "b": closure}))

        if all(map(is_taken_for_solved, [self._case, *self._ordinary_cases()])):
            return (
                "a candidate is taken for a solution without checking it: no system that was tried is refused"
            )
        return None

    def _square(self) -> str | None:
        rows, columns = self._lengths["n"], self._lengths["m"]
        size = max(rows, columns)
        # Each repeated row multiplies the choices that a naive search for a list goes through.
        if rows == columns or size > (4 if self._case.operation.kind.lists else 32):
            return None

        def passes_as(height: int, width: int) -> bool:
            taller = taken(self._inputs, "n", [max(i, 0) for i in range(rows - height, rows)])
            return self._passes(taken(taller, "m", [max(j, 0) for j in range(columns - width, columns)]))

        if passes_as(size, size) and not passes_as(size + (rows == size), size + (columns == size)):
            return (
                "the matrix is taken to be square: it passes once rows or columns are repeated to make it so"
            )
        return None

    def _passes_reordered(self, axis: str) -> bool:
        positions = list(range(self._lengths.get(axis, 0)))
        orders = (positions[::-1], positions[-1:] + positions[:-1]) if len(positions) > 1 else ()
        return any(self._passes(taken(self._inputs, axis, order)) for order in orders)

    def _size(self, axis: str) -> str | None:
        length = self._lengths.get(axis, 0)
        # A few rows may be needed just to build a tie or a conflict, and then their order does not matter.
        if length <= 4 or (length <= 16 and not self._passes_reordered(axis)):
            return None
        for dropped in (0, length // 2, length - 1):
            if not self._passes(taken(self._inputs, axis, [k for k in range(length) if k != dropped])):
                return None
        # Dropping a row or a column drops its values too, so the limit may be on their number.
        values = f" and {len(self._values)} distinct values" * (len(self._values) > 16)
        return f"a limit on size: it fails with {length} {_AXIS_WORDS[axis]}{values}, and passes with fewer"

    def _rounding(self) -> str | None:
        """A slip of logic fails at any scale. Rounding comes and goes, and needs a value that floats lack."""
        if not (self._values * 1024 % 1).any() or self._fits(self._case, self._answer, "1e-4"):
            return None
        # Scaling about this point keeps every tie.
        centre = (self._composition.operator == LUKASIEWICZ) ^ self._composition.complements_vectors
        cured = [
            self._is_cured_by(self._mapped(lambda values, by=by: centre + (values - centre) * by))  # type: ignore[misc]
            for by in _SCALES
        ]
        # Any scaling also cures a fault that needs a 0 or a 1, and a large one changes what is near.
        if any(cured[: 5 if self._least_gap < _NEAR else None]) and not (
            all(cured) and 1 - centre in self._values
        ):
            return "rounding across a tie: the same problem passes with its values rescaled"
        return None

    def _tolerance(self) -> str | None:
        problem = self._case.problem
        if "b" in self._inputs and 0 < (distance := float(problem.system.distance())) < _NEAR:
            attainable = problem.system.closure(problem.b)
            if self._flaw == "outside" and self._fits(
                self._case.on({**problem.inputs, "b": attainable}), self._answer, "2e-3"
            ):
                near = attainable.to_numpy()
                moved = (near + np.sign(self._inputs["b"] - near) * 0.05).round(7)
                if self._is_cured_by({"b": moved}):
                    return (
                        f"a tolerance that is too loose: b is {distance:.2g} from a consistent one, "
                        "and it passes with b further off"
                    )
        if self._least_gap < _NEAR:
            values = np.union1d(self._values, [0, 1])
            spread = np.linspace(0, 1, len(values)).round(4)
            if self._is_cured_by(self._mapped(lambda each: spread[np.searchsorted(values, each)])):
                return (
                    f"a tolerance that is too loose, or too few digits: two values are {self._least_gap:.2g} "
                    "apart, and it passes with the values spread out in the same order"
                )
        return None

    def _precision(self) -> str | None:
        for tolerance, cause in _NEAR_MISSES.items():
            # Where two inputs are that near, taking the wrong one of them errs as little.
            if (
                self._flaw
                and float(tolerance) < self._least_gap / 2
                and self._fits(self._case, self._answer, tolerance)
            ):
                return f"{cause}: the answer is right within {tolerance}"
        return None

    @cached_property
    def _ties(self) -> Array:
        """Where the matrix equals a value of the other inputs."""
        others = values_in({name: self._inputs[name] for name in self._sides})
        return np.isin(self._inputs[self._matrix], others)

    def _fits_parted_ties(self) -> bool:
        # Drawing the values in a little lets a tie at 0 or 1 be parted both ways.
        inner = self._mapped(lambda values: values.clip(2 * _HAIR, 1 - 2 * _HAIR))
        parted = (inner | {self._matrix: inner[self._matrix] + step * self._ties} for step in (_HAIR, -_HAIR))
        return bool(self._flaw) and any(self._fits(self._with(each), self._answer) for each in parted)

    def _tie(self) -> str | None:
        matrix, step = self._inputs[self._matrix], self._least_gap / 4
        if not (matrix[self._ties] % 1).any() or not self._fits_parted_ties() or self._is_cured_inside:
            return None
        partings = [{self._matrix: matrix + each * self._ties} for each in (step, -step)]
        if all(map(self._passes, partings)) and any(map(self._is_cured_by, partings)):
            return "a tie is mishandled, as by < where ≤ belongs: it answers as if equal values differed"
        return None

    @cached_property
    def _is_cured_inside(self) -> bool:
        """Whether it passes with all its ties, but with no 0 or 1."""
        return self._is_cured_by(self._mapped(lambda values: 0.25 + values / 2))

    def _inputs_with_fatal(self, value: int) -> list[str]:
        """The names of inputs such that it passes once their zeros, or their ones, move inward."""
        names = [name for name, values in self._inputs.items() if value in values]
        step = self._least_gap / 4 * (-1 if value else 1)
        for chosen in [[name] for name in reversed(names)] + [names] * (len(names) > 1):
            moved = {name: self._inputs[name] + step * (self._inputs[name] == value) for name in chosen}
            if self._is_cured_by(moved):
                return chosen
        return []

    def _end_value(self, value: int) -> str | None:
        if self._is_cured_inside and (names := self._inputs_with_fatal(value)):
            return f"a {value} in {' and '.join(names)} is mishandled: it passes with a nearby value instead"
        return None

    def is_like_any(self, others: Sequence[Failure]) -> bool:
        """Whether the confirmed cause of another wrong answer accounts for this one, which need not be small.

        That takes less than to confirm the cause in the first place.
        """
        return bool(self._flaw) and any(map(self._is_like, others))

    def _is_like(self, known: Failure) -> bool:
        assert known.case
        lengths = axis_lengths(inputs_of(known.case))
        signs: dict[str, Callable[[], object]] = {
            word: partial(ge, self._lengths.get(axis, 0), lengths.get(axis, 0))
            for axis, word in _AXIS_WORDS.items()
        }
        signs |= {
            "tie": self._fits_parted_ties,
            "zero": partial(self._inputs_with_fatal, 0),
            "one": partial(self._inputs_with_fatal, 1),
            "precision": lambda: self._fits(self._case, self._answer, "1e-4"),
            "composition": lambda: True,
        }
        return bool((self._tests | signs)[known.cause_name]())
