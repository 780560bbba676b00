"""The cause of a failure, where a test confirms one.

There are two kinds of test. One repairs the wrong answer as the cause suggests, and sees whether it is
then right. The other takes the supposed trigger out of the input, keeps the rest, and sees whether the
solver then passes. Each cause is worded together with its test, so that the reader can weigh it.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from fuzzyexact.compositions import COMPOSITIONS, LUKASIEWICZ
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.examiner import Examiner
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.checking.shrinking import axis_lengths, taken
from fuzzyexact.oracle.checking.trials import FailureTrial, has_answer
from fuzzyexact.oracle.judging.operations import OPERATIONS
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.sides import mirrored_name

_AXIS_WORDS = {"n": "rows", "m": "columns", "p": "outputs"}

_NEAR = 0.002
_FEW_VALUES, _SPACINGS = 30, 12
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


def _clipping(trial: FailureTrial) -> str | None:
    if trial.flaw == "range" and trial.floats is not None and trial.fits(trial.case, trial.floats.clip(0, 1)):
        return "a value is not clipped to [0, 1]: the answer is right once it is"
    return None


def _duplicates(trial: FailureTrial) -> str | None:
    if (
        trial.flaw == "duplicate"
        and (rows := trial.listed_vectors()) is not None
        and trial.fits(trial.case, rows)
        and not _rounding(trial)  # That would say why, and one slip of it leaves dominated vectors too.
    ):
        return "duplicates are not removed: the list is right without them"
    return None


def _dominated(trial: FailureTrial) -> str | None:
    if trial.flaw == "not extreme" and (rows := trial.listed_vectors()) is not None:
        signed = -rows if trial.composition.complements_vectors else rows
        kept = rows[[(signed <= row).all(axis=1).sum() == 1 for row in signed]]
        if trial.fits(trial.case, kept) and not _rounding(trial):
            return "vectors that another one dominates are not removed: the list is right without them"
    return None


def _other_composition(trial: FailureTrial) -> str | None:
    names = (trial.case.operation.name, mirrored_name(trial.case.operation.name))
    possible = {other for name in names if name in OPERATIONS for other in OPERATIONS[name].compositions}
    for other in (other for other in COMPOSITIONS if other in possible and trial.flaw):
        if trial.fits(_under(trial.case, other), trial.answer) and all(
            trial.answers_as(case, _under(case, other)) for case in trial.ordinary_cases()
        ):
            return f"the composition is ignored: this answer and others would be right for {other}"
    return None


def _transposed(trial: FailureTrial) -> str | None:
    matrix = trial.inputs[trial.matrix]
    if trial.flaw and len(matrix) == len(matrix.T):
        others = [case for case in trial.ordinary_cases() if len(set(case.problem[trial.matrix].shape)) == 1]
        if all(
            trial.answers_as(case, case.on({trial.matrix: case.problem[trial.matrix].T}))
            for case in (trial.case, *others)
        ):
            return f"rows and columns are confused: its answers are right for {trial.matrix}ᵗ"
    if trial.floats is not None and trial.floats.ndim == 2 and trial.fits(trial.case, trial.floats.T):
        return "rows and columns are confused: the transpose of the answer is right"
    return None


def _unchecked(trial: FailureTrial) -> str | None:
    if trial.flaw != "outside" or "b" not in trial.inputs or has_answer(trial.case):
        return None

    def is_taken_for_solved(case: Case) -> bool:
        closure = case.problem.system.closure(case.problem.b)
        return trial.answers_as(case, case.on({"b": closure}))

    if all(map(is_taken_for_solved, [trial.case, *trial.ordinary_cases()])):
        return "a candidate is taken for a solution without checking it: no system that was tried is refused"
    return None


def _square(trial: FailureTrial) -> str | None:
    rows, columns = trial.lengths["n"], trial.lengths.get("m", trial.lengths["n"])
    size = max(rows, columns)
    # Each repeated row multiplies the choices that a naive search for a list goes through.
    if rows == columns or size > (4 if trial.case.operation.kind.needs_search else 32):
        return None

    def passes_as(height: int, width: int) -> bool:
        taller = taken(trial.case, n=[max(i, 0) for i in range(rows - height, rows)])
        return trial.passes(taken(taller, m=[max(j, 0) for j in range(columns - width, columns)]))

    if passes_as(size, size) and not passes_as(size + (rows == size), size + (columns == size)):
        return "the matrix is taken to be square: it passes once rows or columns are repeated to make it so"
    return None


def _size(axis: str, trial: FailureTrial) -> str | None:
    length = trial.lengths.get(axis, 0)
    # A few rows may be needed just to build a tie or a conflict, and then their order does not matter.
    if length <= 4 or (length <= 16 and not trial.passes_reordered(axis)):
        return None
    for dropped in (0, length // 2, length - 1):
        if not trial.passes(taken(trial.case, **{axis: [k for k in range(length) if k != dropped]})):
            return None
    # Dropping a row or a column drops its values too, so the limit may be on their number.
    values = f" and {len(trial.values)} distinct values" * (len(trial.values) > 16)
    return f"a limit on size: it fails with {length} {_AXIS_WORDS[axis]}{values}, and passes with fewer"


def _many_values(trial: FailureTrial) -> str | None:
    """Two values that must differ stay apart in one of the two ways to pair them off."""
    values = trial.values
    if len(values) > _FEW_VALUES and all(
        trial.is_cured_by(
            trial.renamed(values, values[((np.arange(len(values)) + odd) // 2 * 2 - odd).clip(0)])
        )
        for odd in (0, 1)
    ):
        return f"a limit on distinct values: it fails with {len(values)}, and passes with pairs merged"
    return None


def _rounding(trial: FailureTrial) -> str | None:
    """A slip of logic fails at any scale. Rounding comes and goes, and needs a value that floats lack."""
    if trial.is_exact_in_floats or trial.fits(trial.case, trial.answer, "1e-4"):
        return None
    # Scaling about this point keeps every tie.
    centre = (trial.composition.operator == LUKASIEWICZ) ^ trial.composition.complements_vectors
    cured = [
        trial.is_cured_by(trial.mapped(lambda values, by=by: centre + (values - centre) * by))  # type: ignore[misc]
        for by in _SCALES
    ]
    # Any scaling also cures a fault that needs a 0 or a 1, and a large one changes what is near.
    if any(cured[: 5 if trial.least_gap < _NEAR else None]) and not (
        all(cured) and 1 - centre in trial.values
    ):
        return "rounding across a tie: the same problem passes with its values rescaled"
    return None


def _tolerance(trial: FailureTrial) -> str | None:
    problem = trial.case.problem
    if "b" in trial.inputs and 0 < (distance := float(problem.system.distance())) < _NEAR:
        attainable = problem.system.closure(problem.b)
        if trial.flaw == "outside" and trial.fits(trial.case.on({"b": attainable}), trial.answer, "2e-3"):
            near = attainable.to_numpy()
            moved = (near + np.sign(trial.inputs["b"] - near) * 0.05).round(7)
            if trial.is_cured_by({"b": moved}):
                return (
                    f"a tolerance that is too loose: b is {distance:.2g} from a consistent one, "
                    "and it passes with b further off"
                )
    if trial.least_gap < _NEAR:
        values = np.union1d(trial.values, [0, 1])
        # Under products and sums, even spacing can cure a slip of logic by luck, so uneven ones follow.
        gaps = np.random.default_rng(0).choice([1, 2, 9], (_SPACINGS, len(values) - 1))
        even, *uneven = (
            trial.renamed(values, np.r_[0, each.cumsum() / each.sum()].round(4))
            for each in (np.ones(len(values) - 1), *gaps[: _SPACINGS * (len(values) <= _FEW_VALUES)])
        )
        if trial.is_cured_by(even) and all(trial.passes(trial.changed_to(each)) for each in uneven):
            return (
                f"a tolerance that is too loose, or too few digits: two values are {trial.least_gap:.2g} "
                "apart, and it passes with the values spread out in the same order"
            )
    if (weaker := trial.without_near_misses(_NEAR)) and trial.is_cured_by(weaker):
        return (
            "a tolerance that is too loose, or too few digits: a term of A∘x all but equals its target, "
            "and it passes with that term further off"
        )
    return None


def _precision(trial: FailureTrial) -> str | None:
    for tolerance, cause in _NEAR_MISSES.items():
        # Where two inputs are that near, taking the wrong one of them errs as little.
        if (
            trial.flaw
            and float(tolerance) < trial.least_gap / 2
            and trial.fits(trial.case, trial.answer, tolerance)
        ):
            return f"{cause}: the answer is right within {tolerance}"
    return None


def _tie(trial: FailureTrial) -> str | None:
    matrix, step = trial.inputs[trial.matrix], trial.least_gap / 4
    if not (matrix[trial.ties] % 1).any() or not trial.fits_parted_ties() or trial.is_cured_inside:
        return None
    partings = [{trial.matrix: matrix + each * trial.ties} for each in (step, -step)]
    if all(trial.passes(trial.changed_to(each)) for each in partings) and any(
        map(trial.is_cured_by, partings)
    ):
        return "a tie is mishandled, as by < where ≤ belongs: it answers as if equal values differed"
    return None


def _end_value(value: int, trial: FailureTrial) -> str | None:
    if trial.is_cured_inside and (names := trial.inputs_with_fatal(value)):
        return f"a {value} in {' and '.join(names)} is mishandled: it passes with a nearby value instead"
    return None


# Each test gives the words for its cause if it confirms it. The more telling come first. Files of known
# failures hold these names, so they must not change.
_TESTS: dict[str, Callable[[FailureTrial], str | None]] = {
    "clipping": _clipping,
    "duplicates": _duplicates,
    "dominated": _dominated,
    "composition": _other_composition,
    "transposed": _transposed,
    "unchecked": _unchecked,
    "square": _square,
    "distinct values": _many_values,
    **{word: partial(_size, axis) for axis, word in _AXIS_WORDS.items()},
    "rounding": _rounding,
    "tolerance": _tolerance,
    "precision": _precision,
    "tie": _tie,
    "zero": partial(_end_value, 0),
    "one": partial(_end_value, 1),
}

# To recognise a cause that is already confirmed takes less than its test.
_SIGNS: dict[str, Callable[[FailureTrial], object]] = {
    **_TESTS,
    "tie": FailureTrial.fits_parted_ties,
    "zero": lambda trial: trial.inputs_with_fatal(0),
    "one": lambda trial: trial.inputs_with_fatal(1),
    "precision": lambda trial: trial.fits(trial.case, trial.answer, "1e-4"),
    "composition": lambda trial: True,
}


def _shows(trial: FailureTrial, known: Failure) -> bool:
    assert known.case
    for axis, length in axis_lengths(known.case).items():
        if known.cause_name == _AXIS_WORDS[axis]:
            return trial.lengths[axis] >= length
    return bool(_SIGNS[known.cause_name](trial))


def shares_a_cause(failure: Failure, examiner: Examiner, others: Sequence[Failure]) -> bool:
    """Whether a wrong answer, which need not be small, comes from the confirmed cause of another."""
    if failure.verdict is None or not others:
        return False
    trial = FailureTrial(failure, examiner, is_excused=lambda _: False)
    return any(_shows(trial, known) for known in others)


def errs_alike(first: Failure, second: Failure, examiner: Examiner) -> bool:
    """Whether two wrong answers, each to a question with one right vector, are both too low or too high.

    Such an answer may or may not still be a solution, which changes its name but says little of the fault.
    """
    one, other = (FailureTrial(each, examiner, is_excused=lambda _: False) for each in (first, second))
    # A failure that needs values which floats lack may be one of rounding, though no test has confirmed it.
    return one.side == other.side != 0 and one.is_exact_in_floats and other.is_exact_in_floats


def confirmed_cause(failure: Failure, examiner: Examiner, others: Sequence[Failure]) -> tuple[str, str]:
    """The name and the words of the first cause that its test confirms, or two empty texts.

    The faults behind `others` are known, and are not allowed to spoil a test.
    """
    trial = FailureTrial(failure, examiner, is_excused=lambda found: shares_a_cause(found, examiner, others))
    # The other tests allow an error of 1e-9, so to them a smaller one is no failure at all.
    names = ["precision"] if trial.flaw and trial.fits(trial.case, trial.answer) else _TESTS
    return next(((name, words) for name in names if (words := _TESTS[name](trial))), ("", ""))
