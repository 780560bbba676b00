"""The weights with the least mean absolute or mean squared error. `optima` has the method."""

from fractions import Fraction
from typing import Any, NoReturn

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector
from fuzzyexact.arrays.coded import stack, unify
from fuzzyexact.compositions import COMPOSITIONS, MINIMUM, Composition
from fuzzyexact.engine import products
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.errors import InputError, TimeLimitError
from fuzzyexact.learning.fits import BaseFit
from fuzzyexact.learning.losses import Loss, Score, score_of_outputs
from fuzzyexact.learning.optima import SizeLimitError, optimal_row
from fuzzyexact.learning.training_data import TrainingData
from fuzzyexact.search.deadline import Deadline, check_time, off_thread

_USE_DESCENT = "floating.learn_descent (--method descent) takes any size, but may miss the optimum"


class MeanFit(BaseFit):
    """What `learn` finds under the loss "absolute" or "squared".

    >>> from fuzzyexact import learn
    >>> fit = learn([[1, 0], [1, 0], [1, 0], [0, 1]], [0.6, 0.7, 0, 0.2], loss="squared")
    >>> fit.weights, fit.error
    (FuzzyArray([[13/30  0.2]]), Fraction(43, 600))
    """

    def __init__(
        self, data: TrainingData, composition: Composition, loss: Loss, timeout: float | None
    ) -> None:
        super().__init__(data, composition, loss)
        if composition.operator != MINIMUM:
            names = " and ".join(name for name, each in COMPOSITIONS.items() if each.operator == MINIMUM)
            raise InputError(
                f"the least {loss.description} can be found under {names} only, not {composition.name}. "
                'loss="max" works under every composition'
            )
        deadline = Deadline(timeout, f"finding the least {loss.description}")
        try:
            self._weights, self._score = deadline.run(lambda: off_thread(self._search))
        except TimeLimitError as error:
            raise TimeLimitError(f"{error}. {_USE_DESCENT}") from None

    def _search(self) -> tuple[FuzzyArray, Score]:
        composition, formulas, power = self._composition, FORMULAS[MINIMUM], self._loss.power
        assert power is not None
        X, Y = unify([engine_matrix(composition, self.X), engine_vectors(composition, self.Y)])
        rows, outputs = [], []
        for k in range(Y.shape[1]):
            check_time()
            try:
                outputs.append(products.image(formulas, X, optimal_row(X, Y[:, k], power)))
            except SizeLimitError as error:
                output = self._data.output_name(k)
                raise InputError(
                    f"{output} is too large for the exact {self._loss.description}: {error}. Use fewer "
                    f"inputs or fewer decimals. {_USE_DESCENT}"
                ) from None
            rows.append(user_vectors(composition, products.greatest_below(formulas, X, outputs[-1])))
        predicted = user_vectors(composition, stack(outputs).T).coded
        return self._data.unknown.join(rows), score_of_outputs(predicted, self.Y, self._loss)

    @property
    def weights(self) -> FuzzyMatrix:
        """Best weights: the greatest (lowest under min-max) of those that give the samples these outputs."""
        return self._weights

    @property
    def error(self) -> Fraction:
        """The least mean error, over all samples and outputs, that any weights have."""
        return self._score.error

    @property
    def output_errors(self) -> FuzzyVector:
        """The least mean error of each output. `error` is their mean."""
        return self._score.output_errors

    def _refuse(self, name: str) -> NoReturn:
        raise InputError(
            f"{name} makes sense only for the worst error, and this fit has the least "
            f'{self._loss.description}. Learn with loss="max" to use it'
        )

    @property
    def systems(self) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("systems")

    def optimal_weights(self) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("optimal_weights()")

    def weights_within(self, tolerance: Any = 0) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("weights_within()")

    def distance_is_attained(self) -> bool:
        """True, as some weights always have the least mean error."""
        return True

    def sparsest_weights(self, **options: Any) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("sparsest_weights()")

    def conflict(self) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("conflict()")

    def outliers(self, tolerance: Any = 0, **options: Any) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("outliers()")

    def certificate(self) -> NoReturn:
        """Only for the worst error. Raises `InputError`."""
        self._refuse("certificate()")
