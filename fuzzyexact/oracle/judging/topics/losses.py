"""The least mean absolute and mean squared errors, and the weights that have them.

Any weights with the least error are right. Rounded weights hold if some best weights round to them, which is
decided by learning again within the box that the rounding allows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS, MINIMUM
from fuzzyexact.learning import LOSSES, MeanFit, learn, predict, score
from fuzzyexact.oracle.judging.answers import Numbers, read_matrix, values_of
from fuzzyexact.oracle.judging.inputs import SAMPLES, Form
from fuzzyexact.oracle.judging.kinds import Kind, Place, Values
from fuzzyexact.oracle.judging.membership import require_degrees
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem, samples_of
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.verdicts import Refuted, Row, shown
from fuzzyexact.reference.brute_force.losses import least_mean_errors
from fuzzyexact.reference.inputs import transposed

FEW_SAMPLES = Form("losses.toml", **SAMPLES.axes)
"""A form of its own, because the search is exponential and so its cases must be small."""

_COMPOSITIONS = tuple(name for name, each in COMPOSITIONS.items() if each.operator == MINIMUM)


@dataclass(frozen=True)
class _Learner:
    """A mean loss. It is a value, so that a problem keeps one fit for all its operations."""

    loss: Any

    def __call__(self, problem: Problem) -> MeanFit:
        fit: MeanFit = learn(*samples_of(problem), problem.composition, loss=self.loss)
        return fit

    def error(self, problem: Problem) -> Fraction:
        return problem.kept(self).error

    def output_errors(self, problem: Problem) -> Row:
        return problem.kept(self).output_errors.tolist()

    def proof(self, problem: Problem) -> str:
        """Best weights with their outputs, from which anyone can work out their error."""
        fit = problem.kept(self)
        weights = problem.oriented(fit.weights).tolist()
        outputs = predict(fit.weights, fit.X, fit.composition).tolist()
        return (
            f"the weights {shown(weights)} give the outputs {shown(outputs)}, "
            f"whose {LOSSES[self.loss].description} is {shown(fit.error)}"
        )

    def explain(self, problem: Problem, place: Place, claimed: Fraction) -> str:
        least = self.output_errors(problem)[place[0]] if place else self.error(problem)
        return self.proof(problem) + ", and an exhaustive search finds none better" * (claimed < least)


def _is_near_best_weights(fit: MeanFit, output: int, claimed: Numbers) -> bool:
    """Whether some best weights for an output lie within the slack of the claimed ones.

    To cap a weight is to cap its input. To hold it up, a further sample has just that input, and the lower
    limit as both its value and its target. The total error stays the least only if best weights fit the box.
    """
    samples, targets = fit.X, fit.Y[:, output]
    if COMPOSITIONS[fit.composition].complements_vectors:
        samples, targets = samples.complement(), targets.complement()
        claimed = [number._replace(value=1 - number.value) for number in claimed]
    caps = [min(value + slack, ONE) for value, slack in claimed]
    floors = [max(value - slack, ZERO) for value, slack in claimed]
    rows = [list(map(min, sample, caps)) for sample in samples.tolist()]
    rows += [[floor * (j == k) for k in range(len(floors))] for j, floor in enumerate(floors)]
    boxed = learn(rows, targets.tolist() + floors, loss=fit.loss)
    return bool(boxed.error * len(rows) == fit.output_errors[output] * len(samples))


@dataclass(frozen=True)
class MeanWeights(Kind):
    """Any matrix with the least mean error. A tolerance applies to its error."""

    comparison = "error"
    learner: _Learner

    def expected(self, problem: Problem) -> list[Row]:
        return problem.oriented(problem.kept(self.learner).weights).tolist()

    def limits(self, problem: Problem) -> Fraction:
        """The error that right weights have."""
        return self.learner.error(problem)

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        fit = problem.kept(self.learner)
        rows = read_matrix(answer, problem.oriented(fit.weights).shape, precision)
        rows = transposed(rows) if problem.unknown == "left" else rows
        weights = list(map(require_degrees, rows))
        error, errors = score(weights, fit.X, fit.Y, fit.composition, loss=fit.loss)
        if error - fit.error <= precision.tolerance:
            return error == fit.error and weights == list(map(values_of, rows))
        worse = (k for k in range(len(rows)) if errors[k] != fit.output_errors[k])
        if precision.places and all(_is_near_best_weights(fit, k, rows[k]) for k in worse):
            return False
        outputs = shown(predict(weights, fit.X, fit.composition).tolist())
        reason = (
            f"these weights have the {LOSSES[fit.loss].description} {shown(error)}, which is not the least"
        )
        raise Refuted("not extreme", reason, f"they give {outputs}, but {self.learner.proof(problem)}")


def _least_error(loss: str, X: Any, Y: Any, composition: str) -> Fraction:
    errors = least_mean_errors(X, Y, composition, loss=loss)
    return sum(errors, ZERO) / len(errors)


def _confirmed_weights(loss: str, X: Any, Y: Any, composition: str) -> list[Row] | None:
    """The library's weights, if by the definitions they have the error that brute force finds least."""
    weights = learn(X, Y, composition, loss=loss).weights
    outputs: Any = reference.compose(X, weights.T, composition)
    rows = zip(outputs, Y.tolist(), strict=True)
    misses = [abs(value - target) for row in rows for value, target in zip(*row, strict=True)]
    error = sum(miss ** (LOSSES[loss].power or 1) for miss in misses) / len(misses)
    return weights.tolist() if error == _least_error(loss, X, Y, composition) else None


def _operations(loss: str) -> list[Operation]:
    learner = _Learner(loss)
    entries: list[tuple[str, Kind, Callable[..., Any] | None]] = [
        ("learning_error", Values(learner.error, learner.explain), partial(_least_error, loss)),
        ("weights", MeanWeights(learner), partial(_confirmed_weights, loss)),
        ("output_errors", Values(learner.output_errors, learner.explain), None),
    ]
    return [
        Operation(f"{loss}_{name}", FEW_SAMPLES, kind, confirm, _COMPOSITIONS)
        for name, kind, confirm in entries
    ]


TABLE = [operation for name, loss in LOSSES.items() if loss.power for operation in _operations(name)]
