"""Approximate weight matrices: the W that bring W∘x⁽ⁱ⁾ nearest to y⁽ⁱ⁾ over all samples.

Row k of W is the unknown of its own system, with X as the matrix and column k of Y as the right-hand side.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, overload

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import composition_named
from fuzzyexact.equations.arguments import MaxName, MinName
from fuzzyexact.equations.matrix_sets import MatrixSet, MatrixSolutions, MinMaxMatrixSet
from fuzzyexact.equations.matrix_systems import Matrices, SharedSystems
from fuzzyexact.io import array
from fuzzyexact.learning.fits import BaseFit
from fuzzyexact.learning.losses import LOSSES, loss_named
from fuzzyexact.learning.mean_fits import MeanFit
from fuzzyexact.learning.training_data import TrainingData
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT


class Fit(BaseFit, SharedSystems[Matrices]):
    """What `learn` finds under the worst error. Its arguments are those of `learn`.

    `systems[k]` is L∘u = b⁽ᵏ⁾ (eq. 54), whose solutions are the choices of row k.

    >>> fit = learn([[0.9, 0.1], [0.2, 1]], [0.7, 0.3])
    >>> fit.weights, fit.predict([0.5, 1]), fit.error_of([[1, 1]])
    (FuzzyArray([[0.7  0.3]]), Fraction(1, 2), Fraction(7, 10))
    """

    def __init__(self, X: Any, Y: Any, composition: str = "max-min") -> None:
        data = TrainingData(X, Y)
        BaseFit.__init__(self, data, composition_named(composition), LOSSES["max"])
        SharedSystems.__init__(self, data.X, data.Y, composition, data.unknown)

    @property
    def error(self) -> Fraction:
        """μ (eq. 60): the least learning error that any weight matrix has."""
        return self._distance()

    @cached_property
    def output_errors(self) -> FuzzyArray:
        """Δ(L, b⁽ᵏ⁾) for each output k. μ is the greatest."""
        return FuzzyArray(array([each.distance() for each in self.systems]).coded, self.Y.axis_labels[1:])

    @cached_property
    def weights(self) -> FuzzyArray:
        """Method 1's greatest choice (lowest under min-…): each row has its output's least error."""
        return self._unknown.join(self._best_vectors())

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
def learn(
    X: Any, Y: Any, composition: MaxName = ..., *, loss: Literal["max"] = ..., timeout: float | None = ...
) -> Fit[MatrixSet]: ...
@overload
def learn(
    X: Any, Y: Any, composition: MinName, *, loss: Literal["max"] = ..., timeout: float | None = ...
) -> Fit[MinMaxMatrixSet]: ...
@overload
def learn(
    X: Any, Y: Any, composition: str, *, loss: Literal["max"] = ..., timeout: float | None = ...
) -> Fit[MatrixSolutions]: ...
@overload
def learn(
    X: Any,
    Y: Any,
    composition: str = ...,
    *,
    loss: Literal["absolute", "squared"],
    timeout: float | None = ...,
) -> MeanFit: ...
@overload
def learn(
    X: Any, Y: Any, composition: str = ..., *, loss: str, timeout: float | None = ...
) -> Fit[MatrixSolutions] | MeanFit: ...
def learn(
    X: Any,
    Y: Any,
    composition: str = "max-min",
    *,
    loss: str = "max",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Fit[MatrixSolutions] | MeanFit:
    """The weight matrices that fit training data best: the global optimum, exactly.

    The worst error (Baaj's section 6) costs one `distance` for each output. The two mean errors withstand
    noise, but their time and memory double with each input that can matter. Their tables may take 1 GiB,
    which on two-decimal data allows 21 such inputs for the absolute error and 18 for the squared error.

    Args:
        X: An N×m matrix with a sample in each row.
        Y: An N×n matrix of targets, or a vector of N if there is one output. Labelled samples are matched
            by name.
        composition: The name of a composition. The mean errors take max-min and min-max only.
        loss: "max" for the worst error, or "absolute" or "squared" for the mean over samples and outputs.
        timeout: The limit in seconds on the search for a least mean error, or None for no limit.

    Returns:
        A `Fit` under the worst error, or else a `MeanFit`. The weights are n×m.

    Raises:
        InputError: An entry is not a degree, X and Y do not have the same samples, or a mean error is asked
            for under another composition or past the limit of size.
        TimeLimitError: The least mean error was not found in time.

    This is Baaj's Example 8:

    >>> fit = learn([[0.7, 0.4, 0.4], [1, 0.2, 0.5]], [[0.7, 0.1, 0.3], [1, 0.7, 0]])
    >>> fit.error, fit.output_errors
    (Fraction(3, 10), FuzzyArray([0  0.3  0.15]))
    >>> fit.weights
    FuzzyArray([[1     1     1   ]
                [0.4   1     1   ]
                [0.15  0.15  0.15]])

    One bad sample spoils the worst error, but not the absolute error:

    >>> X, y = [[1], [1], [1]], [0.8, 0.8, 0]
    >>> learn(X, y).weights, learn(X, y, loss="absolute").weights
    (FuzzyArray([[0.4]]), FuzzyArray([[0.8]]))
    """
    chosen = loss_named(loss)
    if chosen.power is None:
        return Fit(X, Y, composition)
    return MeanFit(TrainingData(X, Y), composition_named(composition), chosen, timeout)
