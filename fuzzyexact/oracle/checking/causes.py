"""A guess at the bug behind a failure, from what else the answer fits and what else the solver passes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, pairwise
from typing import Any

import numpy as np

from fuzzyexact.compositions import COMPOSITIONS, LUKASIEWICZ
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import AXES, Case, fixed_cases
from fuzzyexact.oracle.cases.generation import SMALL
from fuzzyexact.oracle.checking.reports import Failure
from fuzzyexact.oracle.checking.shrinking import Inputs, inputs_of, with_inputs
from fuzzyexact.oracle.checking.solvers import Breakdown, Unsupported
from fuzzyexact.oracle.judging.judge import verdict_on
from fuzzyexact.oracle.judging.operations import OPERATIONS, mirrored_name
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem

_NUDGE, _HAIR = Fraction(1, 64), Fraction(1, 1000)
_SCALES = (Fraction(100, 128), Fraction(1, 2), Fraction(9, 10), Fraction(7, 10), Fraction(3, 10))
# Scaling all values about this point keeps every tie. For the other t-norms it is 0.
_CENTRES = {LUKASIEWICZ: ONE}

_NEAR_MISSES = {
    "1e-12": "floating-point arithmetic, where the check asks for exact answers",
    "1e-6": "single precision, few printed digits, or an iteration that stops early",
    "5e-3": "a tolerance that is too loose, or rounding to few decimals",
}


def _fits(case: Case, answer: Any, tolerance: str = "1e-9") -> bool:
    with suppress(InputError):
        return verdict_on(case.operation, case.problem, answer, Precision(Fraction(tolerance))).holds
    return False


def _under(case: Case, composition: str) -> Case:
    operation = case.operation
    if composition not in operation.compositions:
        operation = OPERATIONS[mirrored_name(operation.name)]
    return case._replace(operation=operation, problem=Problem(case.problem.inputs, composition))


class _Diagnosis:
    def __init__(self, failure: Failure, first: Case, ask: Callable[[Case], Any]) -> None:
        self.case, self.answer, self.verdict, self.ask = failure.case, failure.answer, failure.verdict, ask
        self.inputs, self.first_inputs = inputs_of(self.case), inputs_of(first)
        self.matrix, *self.sides = self.case.operation.inputs
        self.values = sorted(set(self.case.problem.data()))

    def answers(self, asked: Case, judged: Case) -> bool:
        with suppress(Breakdown, Unsupported):
            return _fits(judged, self.ask(asked))
        return False

    def passes(self, changed: Inputs) -> bool:
        case = with_inputs(self.case, self.inputs | changed)
        return self.answers(case, case)

    def passes_scaled(self, centre: Fraction, scale: Fraction) -> bool:
        return self.passes({name: centre + (v - centre) * scale for name, v in self.inputs.items()})

    def nudged(self, name: str, cells: Any, by: Fraction) -> Inputs:
        values = self.inputs[name]
        return {name: np.where(cells, (values + by).clip(ZERO, ONE), values)}

    def is_rounding(self) -> bool:
        """A slip of logic fails at any scale. Rounding comes and goes, and needs a value that floats lack."""
        centre = _CENTRES.get(self.case.problem.kind.operator, ZERO)
        is_inexact = any(value.denominator.bit_count() > 1 for value in self.values)
        return is_inexact and any(self.passes_scaled(centre, scale) for scale in _SCALES)

    def is_tie(self) -> bool:
        """The failure moves with two equal values, and goes when they part."""
        ties = np.isin(self.inputs[self.matrix], [v for name in self.sides for v in self.inputs[name].flat])
        if not ties.any() or self.passes_scaled(ONE / 2, ONE / 2):
            return False
        cells = {self.matrix: ties} | dict.fromkeys(self.sides, True)
        moves = [(name, self.nudged(name, cells[name], by)) for name in cells for by in (_NUDGE, -_NUDGE)]
        return all(self.passes(move) for name, move in moves if (move[name] != self.inputs[name]).any())

    def passes_square(self) -> bool:
        """With rows or columns repeated, which changes nothing that matters."""
        size, padded = max(self.inputs[self.matrix].shape), {}
        for name, values in self.inputs.items():
            lengths = zip(AXES[name], values.shape, strict=True)
            padded[name] = np.pad(
                values, [(0, size - k if axis in "nm" else 0) for axis, k in lengths], "edge"
            )
        return self.passes(padded)

    def is_transposed(self) -> bool:
        given = self.case.problem.inputs
        if any(_fits(self.case.on({**given, name: given[name].T}), self.answer) for name in given):
            return True
        with suppress(ValueError, TypeError):
            return _fits(self.case, np.array(self.answer, object).T)
        return False

    def other_composition(self) -> str | None:
        """One that explains the solver's answers on ordinary cases too: one answer can fit by chance."""
        probes = [self.case, *(case for case in fixed_cases([self.case.pair]) if case.entries <= 10 * SMALL)]
        for other in COMPOSITIONS:
            if all(self.answers(case, _under(case, other)) for case in probes):
                return other
        return None

    def from_answer(self) -> Iterator[str]:
        """Causes that the wrong answer gives away."""
        if self.verdict is None:
            return
        yield from (cause for near, cause in _NEAR_MISSES.items() if _fits(self.case, self.answer, near))
        if self.verdict.flaw == "range":
            yield "a value is not clipped to [0, 1]"
        if self.verdict.flaw == "duplicate":
            yield "duplicates are not removed"
        if self.is_transposed():
            yield "rows and columns are confused"

    def from_probes(self) -> Iterator[str]:
        """Causes that show in what makes the failure go away."""
        n, m = self.inputs[self.matrix].shape
        flaw, lists = None if self.verdict is None else self.verdict.flaw, self.case.operation.kind.lists
        expected = self.case.operation.expected(self.case.problem)
        if self.passes({}):
            yield "state kept from earlier requests, or chance: the same request passed when asked again"
        if self.is_rounding():
            yield "rounding across a tie: the same problem passes with its values rescaled"
        if any(high - low < _HAIR for low, high in pairwise(self.values)):
            yield "a tolerance that is too loose: two of the values differ by less than 0.001"
        # Each repeated row multiplies the choices that a naive search for a list goes through.
        if n != m and not (lists and m > 4) and self.passes_square():
            yield "the matrix is taken to be square: the same problem passes with rows or columns repeated"
        if self.case.entries > SMALL or self.case.size > 3:
            yield "a fault that needs larger input: no smaller case was found to fail"
        if lists and flaw == "not extreme":
            yield "vectors that another one dominates are not removed"
        if lists and flaw == "missing" and len(expected) > 1:
            yield "the search stops early, or prunes a branch that it needs"
        if other := flaw and self.other_composition():
            yield f"the composition is ignored: the answers would be right for {other}"
        if self.is_tie():
            yield "a tie is mishandled, as by < where ≤ belongs"
        for name in reversed(self.inputs):
            for value, by in ((ZERO, _NUDGE), (ONE, -_NUDGE)):
                cells = self.inputs[name] == value
                # Shrinking brings in zeros and ones, so the first failure must have had them too.
                if (
                    cells.any()
                    and value in self.first_inputs[name]
                    and self.passes(self.nudged(name, cells, by))
                ):
                    yield f"a {value} in {name} is mishandled"
        if flaw == "outside" and not expected:
            yield "a candidate is taken for a solution without checking it"


def likely_cause(failure: Failure, first: Case, ask: Callable[[Case], Any]) -> str:
    """For a failure that was shrunk from the case `first`. `ask` puts a few more questions to the solver."""
    diagnosis = _Diagnosis(failure, first, ask)
    guesses = chain(diagnosis.from_answer(), diagnosis.from_probes())
    return next(guesses, "" if failure.verdict is None else "no common bug fits; start from the witness")
