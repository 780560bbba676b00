"""Approximate weight matrices: the W that bring W∘x⁽ⁱ⁾ nearest to y⁽ⁱ⁾ over all samples.

Row k of W is the unknown of its own system, with X as the matrix and column k of Y as the right-hand side.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any, overload

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.equations.arguments import MaxName, MinName
from fuzzyexact.equations.matrix_sets import MatrixSet, MatrixSolutions, MinMaxMatrixSet, UnknownMatrix
from fuzzyexact.equations.matrix_systems import Matrices, SharedSystems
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


class Fit(SharedSystems[Matrices]):
    """What `learn` finds. `systems[k]` is L∘u = b⁽ᵏ⁾ (eq. 54), whose solutions are the choices of row k.

    >>> fit = learn([[0.9, 0.1], [0.2, 1]], [0.7, 0.3])
    >>> fit.weights, fit.predict([0.5, 1]), fit.error_of([[1, 1]])
    (FuzzyArray([[0.7  0.3]]), Fraction(1, 2), Fraction(7, 10))
    """

    def __init__(self, X: Any, Y: Any, composition: str = "max-min") -> None:
        self._X = as_matrix(X, "X")
        targets = targets_for(array(Y, name="Y"), self._X)
        self._scalar = targets.ndim == 1
        self._Y = (
            FuzzyArray(targets.coded[:, None], (*targets.axis_labels, None)) if self._scalar else targets
        )
        super().__init__(self._X, self._Y, composition, UnknownMatrix(self._X, self._Y, "W", as_rows=True))

    def __repr__(self) -> str:
        (count, inputs), outputs = self._X.shape, len(self.systems)
        return f"<Fit: {count} samples, {outputs}×{inputs} {self.composition} weights>"

    @property
    def X(self) -> FuzzyArray:
        """The inputs, with a sample in each row."""
        return self._X

    @property
    def Y(self) -> FuzzyArray:
        """The targets as a matrix, in the order of the samples in `X`."""
        return self._Y

    @property
    def sample_labels(self) -> tuple[str, ...] | None:
        """The names of the samples, from X or else from Y, or None."""
        return self.systems[0].row_labels

    @property
    def error(self) -> Fraction:
        """μ (eq. 60): the least learning error that any weight matrix has."""
        return self._distance()

    @cached_property
    def output_errors(self) -> FuzzyArray:
        """Δ(L, b⁽ᵏ⁾) for each output k. μ is the greatest."""
        return FuzzyArray(array([each.distance() for each in self.systems]).coded, self._Y.axis_labels[1:])

    @cached_property
    def weights(self) -> FuzzyArray:
        """Method 1's greatest choice (lowest under min-…): each row has its output's least error."""
        return self._unknown.join(self._best_vectors())

    def predict(self, X: Any) -> FuzzyArray | Fraction:
        """The outputs of `weights`.

        Args:
            X: One sample, or a matrix with a sample in each row. Labelled inputs are matched by name.

        Returns:
            What `fuzzyexact.predict` does or, if Y was a vector, one degree for each sample.

        Raises:
            InputError: X does not have the inputs that were learned on.
        """
        outputs = predict(self.weights, X, self.composition)
        return outputs.T[0] if self._scalar else outputs

    def error_of(self, W: Any) -> Fraction:
        """The learning error of any weights, by Lemma 6. Costs as much as predicting the samples.

        Args:
            W: A matrix shaped like `weights`. Labelled rows and columns are matched by name.

        Returns:
            E(W) = max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖ (eq. 40).

        Raises:
            InputError: W does not have the inputs and outputs of the data.
        """
        rows = self._unknown.split(W)
        return max(each.error_of(row) for each, row in zip(self.systems, rows, strict=True))

    def optimal_weights(self) -> Matrices:
        """The set 𝒜 (eq. 53) of all W with E(W) = μ.

        It lets every output err by μ, so it holds more than Method 1 reaches. Its `bounds()` and
        `determined()` tell which weights the data fix.

        Returns:
            A `MatrixSet` or, under a min-… composition, a `MinMaxMatrixSet`.
        """
        return self._within(self.error)


@overload
def learn(X: Any, Y: Any, composition: MaxName = ...) -> Fit[MatrixSet]: ...
@overload
def learn(X: Any, Y: Any, composition: MinName) -> Fit[MinMaxMatrixSet]: ...
@overload
def learn(X: Any, Y: Any, composition: str) -> Fit[MatrixSolutions]: ...
def learn(X: Any, Y: Any, composition: str = "max-min") -> Fit[MatrixSolutions]:
    """The weight matrices that fit training data best in the worst case (Baaj's section 6).

    Costs one `distance` for each output.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector of N if there is one output. Labelled samples are matched
            by name.
        composition: The name of a composition.

    Returns:
        A `Fit`, whose weights are n×m.

    Raises:
        InputError: An entry is not a degree, or X and Y do not have the same samples.

    This is Baaj's Example 8:

    >>> fit = learn([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    >>> fit.error, fit.output_errors
    (Fraction(3, 10), FuzzyArray([0  0.3  0.15]))
    >>> fit.weights
    FuzzyArray([[1     1     1   ]
                [0.4   1     1   ]
                [0.15  0.15  0.15]])
    """
    return Fit(X, Y, composition)
