"""The SGD paper's update (its eq. 9 and 20), a sample at a time. P has an input in each row, as there.

The innermost loops run over outputs, which do not affect one another, so that they compile to vector code.
"""

from math import exp

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compiling import Kernel

_LEAST_UNSHIFTED_TAU = 0.002  # From here up, exp(±1/τ) is far inside the range of float64.
_PLAIN_JOB = 130_000  # About as long uncompiled as loading the compiled kernel takes.
_PLAIN_SERIES = 20_000


def _decay(z: float) -> float:
    """exp(−z) to 12 digits for z up to 500, by Padé and squaring. Unlike `exp`, it vectorises."""
    x = z * (1 / 1024)
    y = x * x
    even = 1 + y * (5 / 44 + y * (1 / 792 + y * (1 / 665280)))
    odd = x * (1 / 2 + y * (1 / 66 + y * (1 / 15840)))
    power = (even - odd) * (even + odd) ** -1.0  # Numba's `/` tests for zero, which stops vectorising.
    for _ in range(10):
        power *= power
    return power


def _descend(
    X: Array, Y: Array, P: Array, orders: Array, rate: float, tau: float, gradient: Array, history: Array
) -> None:
    m, n = P.shape
    predicted, total, sharpness = np.empty(n), np.empty(n), 1 / tau
    for epoch in range(len(orders)):
        for r in orders[epoch]:
            for j in range(n):
                predicted[j] = total[j] = 0.0
            for i in range(m):
                s = X[r, i]
                for j in range(n):
                    predicted[j] = max(predicted[j], min(s, P[i, j]))
            for i in range(m):
                s = X[r, i]
                if tau >= _LEAST_UNSHIFTED_TAU:
                    of_input = _decay(s * sharpness)
                    for j in range(n):
                        of_weight = _decay(P[i, j] * sharpness)
                        term = (of_input + of_weight) ** -1.0
                        gradient[i, j] = term * (of_weight * term)
                        total[j] += term
                else:  # Shifting by the prediction leaves no exponent above 0.
                    for j in range(n):
                        ratio = exp(-abs(s - P[i, j]) / tau)
                        term = exp((min(s, P[i, j]) - predicted[j]) / tau) / (1 + ratio)
                        gradient[i, j] = term * (1.0 if P[i, j] <= s else ratio) / (1 + ratio)
                        total[j] += term
            for j in range(n):
                total[j] = total[j] ** -1.0
            for i in range(m):
                for j in range(n):
                    gradient[i, j] *= total[j] * (predicted[j] - Y[r, j])
                    P[i, j] = max(0.0, min(1.0, P[i, j] - rate * gradient[i, j]))
        for i in range(m):
            for j in range(n):
                history[epoch, i, j] = P[i, j]


_KERNEL = Kernel(_descend, _decay)
_updates_done = 0


def descend(
    X: Array, Y: Array, P: Array, orders: Array, rate: float, tau: float, job: int
) -> tuple[Array, Array]:
    """Update P in place. Returns P after each row of `orders`, and the last gradient.

    `job` counts the updates of single weights in the caller's whole run. One paper-sized run does not wait
    for the compiler; a second is taken for the start of a series.
    """
    global _updates_done
    kernel = _KERNEL.select(large=job > _PLAIN_JOB or _updates_done > _PLAIN_SERIES)
    _updates_done += orders.size * P.size
    gradient, history = np.empty_like(P), np.empty((len(orders), *P.shape))
    with np.errstate(over="ignore", under="ignore"):
        kernel(X, Y, P, orders, rate, tau, gradient, history)
    return history, gradient
