"""The least mean error of max-min or min-max weights, by trying every row that can matter.

Take a best row of weights, and the inputs that share one weight which is no value of the data, 0 or 1. Moving
that weight a little moves only the outputs that equal it. Their absolute error is linear in it, so it can
slide to such a value, or to another weight, at no cost. Their squared error is least at their mean target. If
no output equals it, it can slide under either loss. So some best row has only those values and, for the
squared error, means of targets. This tries them all, for about 5 samples of 3 inputs and less.
"""

from fractions import Fraction
from itertools import combinations, product
from math import lcm

from fuzzyexact.errors import InputError
from fuzzyexact.reference.inputs import Row, Rows, samples_and_outputs

_POWERS = {"absolute": 1, "squared": 2}
_OUTER_AND_INNER = {"max-min": (max, min), "min-max": (min, max)}


def least_mean_errors(X: object, Y: object, composition: str = "max-min", *, loss: str) -> Row:
    """The least mean error that any weights give each output.

    Args:
        X: A matrix with a sample in each row.
        Y: A matrix of targets, or a vector if there is one output.
        composition: "max-min" or "min-max".
        loss: "absolute" or "squared".

    Returns:
        A Fraction for each output.

    Raises:
        InputError: The composition or the loss is another, or X and Y are not training data.

    >>> least_mean_errors([[1], [1], [0.2]], [0.5, 1, 0.2], loss="squared")
    [Fraction(1, 24)]
    """
    if composition not in _OUTER_AND_INNER or loss not in _POWERS:
        raise InputError(
            f"brute force has the losses {' and '.join(_POWERS)} under {' and '.join(_OUTER_AND_INNER)}, "
            f"not {loss!r} under {composition!r}"
        )
    samples, outputs = samples_and_outputs(X, Y)
    return [_least_mean_error(samples, targets, composition, _POWERS[loss]) for targets in outputs]


def _least_mean_error(samples: Rows, targets: Row, composition: str, power: int) -> Fraction:
    outer, inner = _OUTER_AND_INNER[composition]
    values = {Fraction(0), Fraction(1), *targets}.union(*samples)
    if power == 2:
        sizes = range(2, len(targets) + 1)
        values |= {Fraction(sum(group), size) for size in sizes for group in combinations(targets, size)}
    unit = lcm(*(value.denominator for value in values))  # Whole numbers are many times quicker.
    data = [([int(a * unit) for a in row], int(y * unit)) for row, y in zip(samples, targets, strict=True)]
    least = min(
        sum(abs(outer(map(inner, row, weights)) - target) ** power for row, target in data)
        for weights in product([int(value * unit) for value in values], repeat=len(samples[0]))
    )
    return Fraction(least, unit**power * len(targets))
