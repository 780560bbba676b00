"""`Fuzzifier`: raw features as degrees of terms such as low, middle and high."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number

_OUTER_QUANTILES = 0.05, 0.95
_MOST_TERMS = 1000
_TERM_NAMES = {
    2: ("low", "high"),
    3: ("low", "middle", "high"),
    4: ("very low", "low", "high", "very high"),
    5: ("very low", "low", "middle", "high", "very high"),
}


class Fuzzifier(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Describe each feature by triangular terms, whose degrees add up to 1.

    The terms peak at evenly spaced quantiles from 5% to 95%. The first and last stay at 1 beyond their peaks.

    Args:
        terms: The number of terms for each feature, from 2 to 1,000.

    Attributes:
        peaks_: For each feature, the value at which each of its terms is 1.

    >>> fuzzifier = Fuzzifier().fit([[age] for age in range(101)])
    >>> fuzzifier.peaks_.round(), fuzzifier.transform([[27.5], [200]]).round(2).tolist()
    (array([[ 5., 50., 95.]]), [[0.5, 0.5, 0.0], [0.0, 0.0, 1.0]])
    >>> fuzzifier.get_feature_names_out(["age"]).tolist()
    ['age is low', 'age is middle', 'age is high']
    """

    def __init__(self, terms: int = 3) -> None:
        self.terms = terms

    def fit(self, X: Any, y: Any = None) -> Self:
        """Place the terms.

        Args:
            X: Finite numbers, with a sample in each row.
            y: Ignored.

        Returns:
            This transformer.

        Raises:
            ValueError: X is not a table of finite numbers, or `terms` is out of range.
        """
        terms = whole_number(self.terms, "terms", 2, _MOST_TERMS)
        self.peaks_ = np.array([_peaks(values, terms) for values in validate_data(self, X, dtype=float).T])
        return self

    def transform(self, X: Any) -> Array:
        """The degree of each term.

        Args:
            X: Samples with the features that were fitted.

        Returns:
            A row for each sample, with the terms of the first feature, then those of the second, and so on.

        Raises:
            ValueError: X has other features, or a value that is not finite.
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype=float, reset=False)
        terms = np.arange(self.peaks_.shape[1])
        # A feature that never varied says nothing, so every value of it counts as the middle one.
        places = [
            np.interp(values, peaks, terms) if peaks[0] < peaks[-1] else np.full(len(X), terms.mean())
            for values, peaks in zip(X.T, self.peaks_, strict=True)
        ]
        return np.maximum(1 - np.abs(np.transpose(places)[..., None] - terms), 0).reshape(len(X), -1)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The names of the terms, such as "age is low".

        Args:
            input_features: The names of the features. By default those that were fitted, or x0, x1, ….

        Returns:
            A name for each column of `transform`.

        Raises:
            ValueError: The names are not those that were fitted.
        """
        features, count = super().get_feature_names_out(input_features), self.peaks_.shape[1]
        terms = _TERM_NAMES.get(count) or [f"level {k + 1} of {count}" for k in range(count)]
        return np.array([f"{feature} is {term}" for feature in features for term in terms], object)


def _peaks(values: Array, terms: int) -> Array:
    """Quantiles or, where a frequent value makes some equal, evenly spaced values."""
    peaks = np.quantile(values, np.linspace(*_OUTER_QUANTILES, terms))
    if (np.diff(peaks) > 0).all():
        return peaks
    ends = (peaks[0], peaks[-1]) if peaks[0] < peaks[-1] else (values.min(), values.max())
    return np.linspace(*ends, terms)
