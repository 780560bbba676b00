"""The model X∘Wᵗ = Y: predicting with any weights, and the data that weights are learned on."""

from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import Coded, stack
from fuzzyexact.arrays.fuzzy_array import as_row
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.equations.matrix_sets import UnknownMatrix
from fuzzyexact.equations.products import compose
from fuzzyexact.io import array, as_matrix, targets_for
from fuzzyexact.io.arguments import weights_for_inputs


def predict(W: Any, X: Any, composition: str = "max-min") -> FuzzyArray:
    """The outputs X∘Wᵗ of any weights. Costs as much as `compose`.

    Args:
        W: The weights, with an output in each row.
        X: One sample, or a matrix with a sample in each row. Labelled inputs are matched by name.
        composition: The name of a composition.

    Returns:
        A row of outputs for each row of X, or a vector for one sample.

    Raises:
        InputError: An entry is not a degree, or W and X do not have the same inputs.

    >>> predict([[1, 0, 0.2], [0.2, 1, 0.5]], [0.7, 0.4, 0.4])
    FuzzyArray([0.7  0.4])
    """
    samples = array(X, name="X")
    return compose(samples, weights_for_inputs(as_matrix(W, "W"), samples).T, composition)


def as_columns(targets: FuzzyArray) -> FuzzyArray:
    """Targets with an output in each column. A vector is one output."""
    return as_row(targets).T if targets.ndim == 1 else targets


class TrainingData:
    """A user's X and Y as two matrices, with the samples in one order.

    Raises:
        InputError: An entry is not a degree, or X and Y do not have the same samples.
    """

    def __init__(self, X: Any, Y: Any) -> None:
        self.X = as_matrix(X, "X")
        targets = targets_for(array(Y, name="Y"), self.X)
        self.Y, self.has_vector_target = as_columns(targets), targets.ndim == 1
        self.unknown = UnknownMatrix(self.X, self.Y, "W", as_rows=True)

    def output_name(self, index: int) -> str:
        """How a message names one of the outputs."""
        if self.Y.shape[1] == 1:
            return "the output"
        labels = self.Y.labels[1]
        return f"the output {quoted(labels[index])}" if labels else f"the output Y[:, {index}]"

    def outputs_of(self, W: Any, composition: str) -> Coded:
        """X∘Wᵗ for a user's weights, in the order of Y."""
        rows = stack([row.coded for row in self.unknown.split(W)])
        return compose(FuzzyArray(self.X.coded), FuzzyArray(rows.T), composition).coded
