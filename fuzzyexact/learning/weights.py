"""Approximate weight matrices: the W that bring W∘x⁽ⁱ⁾ nearest to y⁽ⁱ⁾ over all samples."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.equations.matrix_sets import Layout
from fuzzyexact.equations.matrix_systems import SharedSystems
from fuzzyexact.equations.products import compose
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, targets_for


def predict(W: Any, X: Any, composition: str = "max-min") -> FuzzyArray:
    """W∘x for each sample x: a row of outputs for each row of X, or a vector for one sample.

    W has an output per row. Labelled inputs are matched by name. Costs as much as `compose`.

    >>> predict([[1, 0, 0.2], [0.2, 1, 0.5]], [0.7, 0.4, 0.4])
    FuzzyArray([0.7  0.4])
    """
    samples, weights = array(X, name="X"), as_matrix(W, "W").T
    if samples.shape[-1] != len(weights):
        raise InputError(f"the number of inputs is {samples.shape[-1]} in X but {len(weights)} in W")
    return compose(samples, matched(weights, "W", samples, "X", axis=samples.ndim - 1), composition)


class Fit(SharedSystems):
    """What `learn` finds. `systems[k]` is L∘u = b⁽ᵏ⁾ (eq. 54), whose solutions are the choices of row k."""

    def __init__(self, X: Any, Y: Any, composition: str = "max-min") -> None:
        self._X = as_matrix(X, "X")
        targets = targets_for(array(Y, name="Y"), self._X)
        self._scalar = targets.ndim == 1
        self._Y = FuzzyArray(targets.coded[:, None], (*targets.labels, None)) if self._scalar else targets
        super().__init__(self._X, self._Y, composition, Layout(self._X, self._Y, "W", as_rows=True))

    def __repr__(self) -> str:
        (count, inputs), outputs = self._X.shape, len(self.systems)
        return f"<Fit: {count} samples, {outputs}×{inputs} {self.composition} weights>"

    @property
    def X(self) -> FuzzyArray:
        return self._X

    @property
    def Y(self) -> FuzzyArray:
        """The targets as a matrix, in the order of the samples in `X`."""
        return self._Y

    @property
    def sample_labels(self) -> tuple[str, ...] | None:
        return self.systems[0].row_labels

    @property
    def error(self) -> Fraction:
        """μ (eq. 60): the least learning error that any weight matrix has."""
        return self._distance()

    @cached_property
    def output_errors(self) -> FuzzyArray:
        """Δ(L, b⁽ᵏ⁾) for each output k. μ is the greatest."""
        return FuzzyArray(array([each.distance() for each in self.systems]).coded, self._Y.labels[1:])

    @cached_property
    def weights(self) -> FuzzyArray:
        """Method 1's greatest choice (lowest for min-max): each row has its output's least error."""
        return self._layout.join(self._best_vectors())

    def predict(self, X: Any) -> Any:
        """The outputs of `weights` for one sample or many. Scalar targets give scalars."""
        outputs = predict(self.weights, X, self.composition)
        return outputs.T[0] if self._scalar else outputs

    def error_of(self, W: Any) -> Fraction:
        """The learning error E(W) = max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖ (eq. 40) of any weights, by Lemma 6."""
        rows = self._layout.split(W)
        return max(each.error_of(row) for each, row in zip(self.systems, rows, strict=True))

    def optimal_weights(self) -> Any:
        """The set 𝒜 (eq. 53) of all W with E(W) = μ: a `MatrixSet` or, for min-max, a `MinMaxMatrixSet`.

        It lets every output err by μ, so it holds more than Method 1 reaches. Its `bounds()` and
        `determined()` tell which weights the data fix.
        """
        return self._within(self.error)


def learn(X: Any, Y: Any, composition: str = "max-min") -> Fit:
    """The weight matrices that fit training data best in the worst case (Baaj's section 6).

    X is N×m with a sample in each row. Y is N×n, or has N entries if there is one output. Weights are
    n×m. Costs one `distance` for each output. This is Baaj's Example 8:

    >>> fit = learn([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    >>> fit.error, fit.output_errors
    (Fraction(3, 10), FuzzyArray([0  0.3  0.15]))
    >>> fit.weights
    FuzzyArray([[1     1     1   ]
                [0.4   1     1   ]
                [0.15  0.15  0.15]])
    """
    return Fit(X, Y, composition)
