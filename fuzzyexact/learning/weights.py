"""Approximate weight matrices: the W that bring W∘x⁽ⁱ⁾ nearest to y⁽ⁱ⁾ over all samples.

Row k of W is the unknown of its own system, with X as the matrix and column k of Y as the right-hand side.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, overload

from fuzzyexact.arrays import FuzzyMatrix, FuzzyVector, format_number
from fuzzyexact.compositions import composition_named
from fuzzyexact.equations.arguments import MaxName, MinName
from fuzzyexact.equations.matrix_sets import MatrixSet, MatrixSolutions, MinMaxMatrixSet
from fuzzyexact.equations.matrix_systems import Matrices, SharedSystems
from fuzzyexact.errors import EmptySetError
from fuzzyexact.learning.fits import BaseFit
from fuzzyexact.learning.losses import LOSSES, by_output, loss_named
from fuzzyexact.learning.mean_fits import MeanFit
from fuzzyexact.learning.training_data import TrainingData
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline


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
        SharedSystems.__init__(self, data.X, data.Y, composition_named(composition), data.unknown)

    @property
    def error(self) -> Fraction:
        """μ (eq. 60): the least learning error that any weight matrix has.

        Under min-godel and max-epsilon it is an infimum, and `distance_is_attained()` tells if any W has it.
        """
        return self._distance()

    @cached_property
    def output_errors(self) -> FuzzyVector:
        """Δ(L, b⁽ᵏ⁾) for each output k. μ is the greatest."""
        return by_output([each.distance() for each in self.systems], self.Y)

    @cached_property
    def weights(self) -> FuzzyMatrix:
        """Method 1's greatest choice (lowest under min-…): each row has its output's least error.

        Under min-godel and max-epsilon, a row that cannot attain its output's least error is held to μ.

        Raises:
            EmptySetError: No weights attain μ.
        """
        self._require_best_weights()
        return self._unknown.join(self._best_vectors())

    def _require_best_weights(self) -> None:
        if self.distance_is_attained():
            return
        error = self.error
        missed = (each.distance() == error and not each.distance_is_attained() for each in self.systems)
        output = self._data.output_name(list(missed).index(True))
        raise EmptySetError(
            f"there are no best weights: μ = {format_number(error)} is an infimum that no weights attain for "
            f"{output}, because {self.composition} jumps where a weight meets an input. Any greater error "
            f"can be had: take weights_within(tolerance).{self._composition.extreme_name}()"
        )

    def error_of(self, W: Any) -> Fraction:
        """The learning error of any weights, by Lemma 6. Costs as much as predicting the samples.

        Args:
            W: A matrix shaped like `weights`. Labelled rows and columns are matched by name.

        Returns:
            E(W) = max_i ‖y⁽ⁱ⁾ − W∘x⁽ⁱ⁾‖ (eq. 40).

        Raises:
            InputError: W does not have the inputs and outputs of the data.

        >>> learn([[0.9, 0.1], [0.2, 1]], [0.7, 0.3]).error_of([[0.5, 0.3]])
        Fraction(1, 5)
        """
        rows = self._unknown.split(W)
        return max(each.error_of(row) for each, row in zip(self.systems, rows, strict=True))

    def optimal_weights(self) -> Matrices:
        """The set 𝒜 (eq. 53) of all W with E(W) = μ.

        It lets every output err by μ, so it holds more than Method 1 reaches. Its `bounds()` and
        `determined()` tell which weights the data fix.

        Returns:
            A `MatrixSet` or, under a min-… composition, a `MinMaxMatrixSet`. Empty if no weights attain μ.

        >>> learn([[0.9, 0.1], [0.2, 0.2]], [0.7, 0.2]).optimal_weights().bounds()
        (FuzzyArray([[0.7  0]]), FuzzyArray([[0.7  1]]))
        """
        return self._within(self.error)

    def weights_within(self, tolerance: Any) -> Matrices:
        """The set of all W whose error is at most a tolerance.

        Args:
            tolerance: A degree.

        Returns:
            A set like `optimal_weights()`. It is empty below μ, and never empty above it.

        Raises:
            InputError: The tolerance is not a degree.

        >>> fit = learn([[0.75]], [0.75], "min-godel")
        >>> fit.error, fit.distance_is_attained(), fit.weights_within(0.01).lowest()
        (Fraction(0, 1), False, FuzzyArray([[0.74]]))
        """
        return self._within(tolerance)

    def sparsest_weights(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> FuzzyMatrix:
        """The weights with the fewest entries above 0 among all whose error is μ.

        Every output may err by μ, as in `optimal_weights()`. This is NP-hard under a max-… composition.

        Args:
            timeout: The limit in seconds for all rows together, or None for no limit.

        Returns:
            A matrix shaped and labelled like `weights`.

        Raises:
            EmptySetError: No weights attain μ.
            TimeLimitError: Some row was not proved sparsest in time.

        >>> fit = learn([[0.9, 0.6, 0.2], [0.1, 0.6, 0.8]], [0.6, 0.6])
        >>> fit.weights, fit.sparsest_weights()
        (FuzzyArray([[0.6  1  0.6]]), FuzzyArray([[0  0.6  0]]))
        """
        deadline = Deadline(timeout, "proving the weights sparsest")
        self._require_best_weights()
        return self._unknown.join([part.sparsest_by(deadline) for part in self.optimal_weights().parts])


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
