"""The three losses, and the exact loss of any weights and of the best constant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays import FuzzyArray, FuzzyVector, format_number
from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.rationals import Rationals, maximum
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.learning.training_data import TrainingData, as_columns


def _mean(values: Rationals) -> Fraction:
    return values.total() / len(values)


def _midrange(targets: Coded) -> Fraction:
    return _mean(targets[[targets.codes.argmin(), targets.codes.argmax()]].exact())


def _median(targets: Coded) -> Fraction:
    middle = [(len(targets) - 1) // 2, len(targets) // 2]
    return _mean(Coded(np.partition(targets.codes, middle)[middle], targets.scale).exact())


def _average(targets: Coded) -> Fraction:
    return _mean(targets.exact())


@dataclass(frozen=True)
class Loss:
    """A way to sum up the differences between outputs and their targets.

    >>> LOSSES["squared"].description, LOSSES["squared"].power
    ('mean squared error', 2)
    """

    name: str
    description: str
    """What the error is, as reports print it."""
    power: int | None
    """The loss is the mean of this power of the absolute differences or, for None, the greatest of them."""
    centre: Callable[[Coded], Fraction]
    """The one value with the least loss against some targets."""

    def of_output(self, outputs: Coded, targets: Coded) -> Fraction:
        """The loss of one output, from its value and its target in each sample."""
        differences = outputs.exact() - targets.exact()
        if self.power == 2:
            return _mean(differences * differences)
        distances = maximum(differences, -differences)
        return _mean(distances) if self.power else distances[[distances.sort_keys().argmax()]].fractions()[0]

    def overall(self, errors: Sequence[Fraction]) -> Fraction:
        """The loss of all outputs, from that of each."""
        return sum(errors, Fraction(0)) / len(errors) if self.power else max(errors)


LOSSES = {
    each.name: each
    for each in (
        Loss("max", "worst error", None, _midrange),
        Loss("absolute", "mean absolute error", 1, _median),
        Loss("squared", "mean squared error", 2, _average),
    )
}


def loss_named(name: object) -> Loss:
    """The loss that a user's `loss` argument names. Raises `InputError` if there is none."""
    if not isinstance(name, str) or name not in LOSSES:
        raise InputError(f"loss must be one of {', '.join(map(repr, LOSSES))}, not {name!r}")
    return LOSSES[name]


def _repr_at_any_length(result: "Score | BestConstant") -> str:
    """A named tuple's usual text. An exact mean can have more digits than `repr` prints of a Fraction."""

    def text(value: Fraction | FuzzyArray) -> str:
        if isinstance(value, FuzzyArray):
            return repr(value)
        return f"Fraction({', '.join(format_number(Fraction(part)) for part in value.as_integer_ratio())})"

    fields = ", ".join(f"{name}={text(value)}" for name, value in result._asdict().items())
    return f"{type(result).__name__}({fields})"


class Score(NamedTuple):
    """What `score` finds."""

    error: Fraction
    """The loss over all samples and outputs."""
    output_errors: FuzzyVector
    """The loss of each output, with the labels of Y's columns."""

    def __repr__(self) -> str:
        return _repr_at_any_length(self)


class BestConstant(NamedTuple):
    """What `best_constant` finds. The errors are as in `Score`."""

    outputs: FuzzyArray
    """The value to give for each output."""
    error: Fraction
    output_errors: FuzzyVector

    def __repr__(self) -> str:
        return _repr_at_any_length(self)


def by_output(values: Sequence[Fraction], Y: FuzzyArray) -> FuzzyArray:
    """A degree for each column of Y, with its labels."""
    coded = encode(Rationals.from_pairs([value.as_integer_ratio() for value in values]))
    return FuzzyArray(coded, Y.axis_labels[1:])


def score_of_outputs(outputs: Coded, Y: FuzzyArray, loss: Loss) -> Score:
    """The score of a matrix of outputs that is in the order of Y. One row stands for all samples."""
    errors = [loss.of_output(outputs[:, k], Y.coded[:, k]) for k in range(Y.shape[1])]
    return Score(loss.overall(errors), by_output(errors, Y))


def score(W: Any, X: Any, Y: Any, composition: str = "max-min", *, loss: str = "max") -> Score:
    """The exact loss of any weights on any data, under any composition. Costs about as much as `predict`.

    Args:
        W: The weights, with an output in each row. Labelled rows and columns are matched by name.
        X: A matrix with a sample in each row.
        Y: A matrix of targets, or a vector if there is one output. Labelled samples are matched by name.
        composition: The name of a composition.
        loss: "max" for the worst error, or "absolute" or "squared" for the mean over samples and outputs.

    Returns:
        The `error`, and the `output_errors` that it is the greatest or the mean of.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.

    >>> score([[1, 1]], [[0.9, 0.1], [0.2, 1]], [0.7, 0.3], loss="absolute")
    Score(error=Fraction(9, 20), output_errors=FuzzyArray([0.45]))
    """
    chosen, data = loss_named(loss), TrainingData(X, Y)
    return score_of_outputs(data.outputs_of(W, composition), data.Y, chosen)


def best_constant(Y: Any, *, loss: str = "max") -> BestConstant:
    """The best outputs that ignore the inputs. Weights that do no better have learned nothing.

    Args:
        Y: A matrix of targets with a sample in each row, or a vector if there is one output.
        loss: "max", "absolute" or "squared".

    Returns:
        The `outputs`, with their `error` and `output_errors`. Under the three losses in turn, an output is
        the midpoint of its targets' range, their median or their mean.

    Raises:
        InputError: An entry is not a degree.

    >>> best_constant([0.1, 0.2, 0.9], loss="absolute")
    BestConstant(outputs=FuzzyArray([0.2]), error=Fraction(4, 15), output_errors=FuzzyArray([4/15]))
    """
    chosen, targets = loss_named(loss), as_columns(array(Y, name="Y"))
    outputs = by_output([chosen.centre(targets.coded[:, k]) for k in range(targets.shape[1])], targets)
    return BestConstant(outputs, *score_of_outputs(outputs.coded[None], targets, chosen))
