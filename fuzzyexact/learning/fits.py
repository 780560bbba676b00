"""What the results of `learn` have in common, whatever the loss."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.compositions import Composition
from fuzzyexact.learning.losses import Loss, score_of_outputs
from fuzzyexact.learning.training_data import TrainingData, predict


class BaseFit(ABC):
    """The best weights for some data under some loss: a `Fit` or a `MeanFit`."""

    def __init__(self, data: TrainingData, composition: Composition, loss: Loss) -> None:
        self._data, self._composition, self._loss = data, composition, loss

    def __repr__(self) -> str:
        (count, inputs), outputs = self.X.shape, self.Y.shape[1]
        return f"<{type(self).__name__}: {count} samples, {outputs}×{inputs} {self.composition} weights>"

    @property
    def X(self) -> FuzzyMatrix:
        """The inputs, with a sample in each row."""
        return self._data.X

    @property
    def Y(self) -> FuzzyMatrix:
        """The targets as a matrix, in the order of the samples in `X`."""
        return self._data.Y

    @property
    def sample_labels(self) -> tuple[str, ...] | None:
        """The names of the samples, from X or else from Y, or None."""
        return stronger(self.X.axis_labels[0], self.Y.axis_labels[0]) or None

    @property
    def composition(self) -> str:
        """The name of the composition."""
        return self._composition.name

    @property
    def loss(self) -> str:
        """The name of the loss: "max", "absolute" or "squared"."""
        return self._loss.name

    @property
    @abstractmethod
    def weights(self) -> FuzzyMatrix:
        """The best weights, with an output in each row."""

    @property
    @abstractmethod
    def error(self) -> Fraction:
        """The least loss over all weights."""

    @property
    @abstractmethod
    def output_errors(self) -> FuzzyVector:
        """The least loss of each output."""

    def predict(self, X: Any) -> FuzzyArray | Fraction:
        """The outputs of `weights`.

        Args:
            X: One sample, or a matrix with a sample in each row. Labelled inputs are matched by name.

        Returns:
            What `fuzzyexact.predict` does or, if Y was a vector, one degree for each sample.

        Raises:
            InputError: X does not have the inputs that were learned on.

        >>> from fuzzyexact import learn
        >>> learn([[0.9, 0.1], [0.2, 1]], [0.7, 0.3]).predict([[0.5, 1], [0, 1]])
        FuzzyArray([0.5  0.3])
        """
        outputs = predict(self.weights, X, self.composition)
        return outputs.T[0] if self._data.has_vector_target else outputs

    def error_of(self, W: Any) -> Fraction:
        """The loss of any weights on the training data. Costs as much as predicting the samples.

        Args:
            W: A matrix shaped like `weights`. Labelled rows and columns are matched by name.

        Returns:
            The error of W under this fit's loss. It is never below `error`.

        Raises:
            InputError: W does not have the inputs and outputs of the data.

        >>> from fuzzyexact import learn
        >>> learn([[0.9, 0.1], [0.2, 1]], [0.7, 0.3], loss="squared").error_of([[1, 1]])
        Fraction(53, 200)
        """
        return score_of_outputs(self._data.outputs_of(W, self.composition), self.Y, self._loss).error
