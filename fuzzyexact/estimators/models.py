"""A classifier and a regressor. Each turns its features and targets into degrees, and learns a relation."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fuzzyexact import floating
from fuzzyexact.arrays import as_degree
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import MINIMUM, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.estimators.fuzzifier import Fuzzifier
from fuzzyexact.learning import learn, loss_named


class _RelationModel(BaseEstimator):  # type: ignore[misc]
    """The parameters, the learning and the rules, which the classifier and the regressor share."""

    def __init__(
        self,
        *,
        terms: int | None = 3,
        loss: str = "squared",
        method: str = "descent",
        composition: str = "max-min",
    ) -> None:
        self.terms = terms
        self.loss = loss
        self.method = method
        self.composition = composition

    def _learn(self, X: Array, targets: Array) -> None:
        if self.method not in ("descent", "exact"):
            raise InputError(f"method must be 'descent' or 'exact', not {self.method!r}")
        if composition_named(self.composition).operator != MINIMUM:
            raise InputError(f"composition must be 'max-min' or 'min-max', not {self.composition!r}")
        self.fuzzifier_ = None if self.terms is None else Fuzzifier(self.terms).fit(X)
        # The least worst error has a closed form, so there is nothing to descend.
        exact = loss_named(self.loss).power is None or self.method == "exact"
        learner: Any = learn if exact else floating.learn_descent
        fit = learner(self._degrees(X), targets, self.composition, loss=self.loss)
        self.weights_ = np.array(fit.weights, float)

    def _degrees(self, X: Array) -> Array:
        if self.fuzzifier_ is None:
            return X
        degrees = np.asarray(self.fuzzifier_.transform(X))
        # Under min-max a weight acts where its input is low, so that is where its term must hold.
        return 1 - degrees if self._weights_are_ceilings() else degrees

    def _weights_are_ceilings(self) -> bool:
        return composition_named(self.composition).complements_vectors

    def _outputs(self, X: Any) -> Array:
        check_is_fitted(self, "weights_")
        degrees = self._degrees(validate_data(self, X, dtype=float, reset=False))
        return floating.compose(degrees, self.weights_.T, self.composition)

    def _rules(self, strength: float, conclusion: Callable[[int, str, float], str]) -> str:
        """`conclusion` words the second half of a rule, from its output, its kind of bound and its weight."""
        check_is_fitted(self, "weights_")
        least = float(as_degree(strength, "strength"))
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(self.n_features_in_)])
        premises = names if self.fuzzifier_ is None else self.fuzzifier_.get_feature_names_out(names)
        ceilings = self._weights_are_ceilings()
        opening = "unless" if ceilings and self.fuzzifier_ is None else "if"
        bound = "at most" if ceilings else "at least"
        return "\n".join(
            f"{opening} {premises[j]}, {conclusion(k, bound, self.weights_[k, j])}"
            for k, strengths in enumerate(1 - self.weights_ if ceilings else self.weights_)
            for j in np.argsort(-strengths, kind="stable")
            if strengths[j] > least
        )


class RelationClassifier(ClassifierMixin, _RelationModel):  # type: ignore[misc]
    """Learn a degree for each class, and predict the class whose degree is greatest.

    Args:
        terms: The number of `Fuzzifier` terms for each feature, or None if the features are degrees already.
        loss: "squared", "absolute", or "max" for the worst error, which is always found exactly.
        method: "descent" for any size, or "exact" for the global optimum on few terms.
        composition: "max-min" or "min-max".

    Attributes:
        classes_: The classes, in order.
        weights_: A row for each class and a column for each term.
        fuzzifier_: The fitted `Fuzzifier`, or None.

    >>> model = RelationClassifier(terms=2).fit([[1], [1], [9], [9]], ["cold", "cold", "warm", "warm"])
    >>> model.predict([[2], [30]]).tolist()
    ['cold', 'warm']
    >>> print(model.rules())
    if x0 is low, class cold has degree at least 1
    if x0 is high, class warm has degree at least 1
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Learn weights whose outputs are near 1 at each sample's class, and near 0 at the others.

        Args:
            X: Finite numbers, with a sample in each row.
            y: The class of each sample.

        Returns:
            This classifier.

        Raises:
            ValueError: The data or a parameter are not valid, or there are too many terms for "exact".
            TimeLimitError: The exact method did not finish.
        """
        X, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_, indices = np.unique(y, return_inverse=True)
        self._learn(X, (indices[:, None] == np.arange(len(self.classes_))).astype(float))
        return self

    def decision_function(self, X: Any) -> Array:
        """The degrees of the classes. They are not probabilities, and need not add up to 1.

        Args:
            X: Samples with the features that were fitted.

        Returns:
            A row of degrees for each sample or, with two classes, the second's degree minus the first's.

        Raises:
            ValueError: X has other features, or a value that is not finite.
        """
        degrees = self._outputs(X)
        return degrees[:, 1] - degrees[:, 0] if len(self.classes_) == 2 else degrees

    def predict(self, X: Any) -> Array:
        """The class with the greatest degree, or the first of several.

        Args:
            X: Samples with the features that were fitted.

        Returns:
            A class for each sample.

        Raises:
            ValueError: X has other features, or a value that is not finite.
        """
        best = self._outputs(X).argmax(axis=1)
        return self.classes_[best]

    def rules(self, strength: float = 0) -> str:
        """The weights as rules, by class, the strongest first.

        Args:
            strength: Leave out rules no stronger than this. The default leaves out those with no effect.

        Returns:
            A rule on each line.

        Raises:
            ValueError: `strength` is not a degree.
        """
        return self._rules(
            strength, lambda k, bound, weight: f"class {self.classes_[k]} has degree {bound} {weight:.3g}"
        )


class RelationRegressor(MultiOutputMixin, RegressorMixin, _RelationModel):  # type: ignore[misc]
    """Learn one or more numeric targets, each scaled from its range to degrees and back.

    Args:
        terms: The number of `Fuzzifier` terms for each feature, or None if the features and the targets are
            degrees already.
        loss: "squared", "absolute", or "max" for the worst error, which is always found exactly.
        method: "descent" for any size, or "exact" for the global optimum on few terms.
        composition: "max-min" or "min-max".

    Attributes:
        weights_: A row for each target and a column for each term.
        target_range_: The least and the greatest targets, which stand for the degrees 0 and 1/2, or under
            min-max 1/2 and 1.
        target_names_: The names of the targets, from pandas, or else y, or y0, y1, ….
        fuzzifier_: The fitted `Fuzzifier`, or None.

    >>> model = RelationRegressor(terms=2).fit([[1], [1], [9], [9]], [100, 120, 300, 300])
    >>> model.predict([[0], [10]]).round().tolist()
    [110.0, 300.0]
    >>> print(model.rules())
    if x0 is high, y is at least 300
    if x0 is low, y is at least 110
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Learn weights whose outputs are near the scaled targets.

        Args:
            X: Finite numbers, with a sample in each row.
            y: A target for each sample, or a row of them.

        Returns:
            This regressor.

        Raises:
            ValueError: The data or a parameter are not valid, or there are too many terms for "exact".
            TimeLimitError: The exact method did not finish.
        """
        names = list(getattr(y, "columns", [getattr(y, "name", None)]))
        X, y = validate_data(self, X, y, dtype=float, multi_output=True, y_numeric=True)
        y = y.astype(float)
        self.target_range_ = np.array([y.min(axis=0), y.max(axis=0)])
        numbered = ["y"] if y.ndim == 1 else [f"y{k}" for k in range(y.shape[1])]
        self.target_names_ = names if all(name and isinstance(name, str) for name in names) else numbered
        if self.terms is not None:
            lowest, highest = self.target_range_
            y = self._least_degree() + (y - lowest) / np.where(lowest < highest, highest - lowest, 1) / 2
        self._learn(X, y)
        return self

    def _least_degree(self) -> float:
        """Midway between two peaks no term is above 1/2, so targets use only the half that rules reach."""
        return 0.5 if self._weights_are_ceilings() else 0.0

    def _in_target_units(self, degrees: Array) -> Array:
        if self.fuzzifier_ is None:
            return degrees
        lowest, highest = self.target_range_
        return lowest + (highest - lowest) * np.clip(2 * (degrees - self._least_degree()), 0, 1)

    def predict(self, X: Any) -> Array:
        """The predicted targets. Scaled ones stay within the range that was fitted.

        Args:
            X: Samples with the features that were fitted.

        Returns:
            A number for each sample, or a row of them if y was a matrix.

        Raises:
            ValueError: X has other features, or a value that is not finite.
        """
        targets = self._in_target_units(self._outputs(X))
        return targets if self.target_range_.ndim == 2 else targets[:, 0]

    def rules(self, strength: float = 0) -> str:
        """The weights as rules in the targets' units, by target, the strongest first.

        Args:
            strength: Leave out rules no stronger than this. The default leaves out those with no effect.

        Returns:
            A rule on each line.

        Raises:
            ValueError: `strength` is not a degree.
        """

        def conclusion(output: int, bound: str, weight: float) -> str:
            value = self._in_target_units(np.full(len(self.weights_), weight))[output]
            return f"{self.target_names_[output]} is {bound} {value:g}"

        return self._rules(strength, conclusion)
