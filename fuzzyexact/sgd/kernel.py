"""The SGD paper's update (its eq. 9 and 20), a sample at a time. P has an input in each row, as there.

The innermost loops run over outputs, which do not affect one another, or over all weights, so that they
compile to vector code.

For output j the gradient by p_ij is (ŷ_j − y_j)·exp(−p_ij/τ) / (g_ij² Σ_l 1/g_lj), with
g_ij = exp(−x_i/τ) + exp(−p_ij/τ). For a usual τ it is computed as it stands. For a tiny one every exponential
would be 0, so numerator and denominator are first scaled by exp(ŷ_j/τ).
"""

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compiling import Kernel

_NEGLIGIBLE = 340.0  # The square of exp(−340) is still a normal double; subnormal ones are slow.
_LEAST_UNSHIFTED_TAU = 0.003  # From here up, exp(−1/τ) is not negligible.
_PLAIN_JOB = 130_000  # About as long uncompiled as loading the compiled kernel takes.
_PLAIN_SERIES = 20_000


def _decay(gaps: Array, root: float, out: Array) -> None:
    """exp(−gap·root²) to 12 digits, or 0 if negligible, by Padé and squaring. Unlike `exp`, it vectorises."""
    for k in range(len(gaps)):
        z = gaps[k] * root * root
        x = min(z, _NEGLIGIBLE) * (1 / 1024)
        y = x * x
        even = 1 + y * (5 / 44 + y * (1 / 792 + y * (1 / 665280)))
        odd = x * (1 / 2 + y * (1 / 66 + y * (1 / 15840)))
        power = (even - odd) * (even + odd) ** -1.0  # Numba's `/` tests for zero, which stops vectorising.
        for _ in range(10):
            power *= power
        out[k] = power if z < _NEGLIGIBLE else 0.0


def _descend(
    X: Array, Y: Array, P: Array, orders: Array, rate: float, tau: float, gradient: Array, history: Array
) -> None:
    """Run an epoch for each row of `orders`. Fills in `history`, and leaves the last gradient."""
    m, n = P.shape
    root = tau**-0.5  # 1/τ itself can overflow.
    predicted, total, of_input = np.empty(n), np.empty(n), np.empty(m)
    gaps, decayed = np.empty((2, m, n)), np.empty((2, m, n))
    flat_weights, flat_gaps, flat_decayed = P.reshape(-1), gaps.reshape(-1), decayed.reshape(-1)
    for epoch in range(len(orders)):
        for sample in orders[epoch]:
            for j in range(n):
                predicted[j] = total[j] = 0.0
            for i in range(m):
                entry = X[sample, i]
                for j in range(n):
                    predicted[j] = max(predicted[j], min(entry, P[i, j]))
            if tau >= _LEAST_UNSHIFTED_TAU:
                _decay(X[sample], root, of_input)
                _decay(flat_weights, root, flat_decayed)
                for i in range(m):
                    entry = of_input[i]
                    for j in range(n):
                        term = (entry + decayed[0, i, j]) ** -1.0
                        gradient[i, j] = term * (decayed[0, i, j] * term)
                        total[j] += term
            else:  # Shifting by the prediction leaves no exponent above 0.
                for i in range(m):
                    entry = X[sample, i]
                    for j in range(n):
                        gaps[0, i, j], gaps[1, i, j] = (
                            abs(entry - P[i, j]),
                            predicted[j] - min(entry, P[i, j]),
                        )
                _decay(flat_gaps, root, flat_decayed)
                for i in range(m):
                    entry = X[sample, i]
                    for j in range(n):
                        ratio = decayed[0, i, j]
                        share = (1 + ratio) ** -1.0
                        term = decayed[1, i, j] * share
                        gradient[i, j] = term * share * (1.0 if P[i, j] <= entry else ratio)
                        total[j] += term
            for j in range(n):
                total[j] = total[j] ** -1.0
            for i in range(m):
                for j in range(n):
                    gradient[i, j] *= total[j] * (predicted[j] - Y[sample, j])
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
