"""The smoothed composition and its gradient, against SymPy at high precision."""

from functools import cache
from math import log

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import floating, testing

# 0.003 is where the kernel changes formula, and below 0.0027 eq. 20 as printed overflows.
TAUS = st.sampled_from([0.01, 0.003, 0.00299, 1e-4, 1e-9, 1e-300, 5e-324, 1e300]) | st.floats(1e-6, 100)
DIGITS = 400  # Enough to keep 1/τ exact to many places, at any τ.


@cache
def printed(inputs):
    """Eq. 7 for one output, and its derivatives by the weights, as functions of mpmath numbers."""
    w, x, tau = sympy.symbols(f"w:{inputs}"), sympy.symbols(f"x:{inputs}"), sympy.Symbol("tau")
    terms = (1 / (sympy.exp(-s / tau) + sympy.exp(-p / tau)) for s, p in zip(x, w, strict=True))
    output = tau * sympy.log(sum(terms))
    return sympy.lambdify([w, x, tau], [output, [output.diff(p) for p in w]], "mpmath")


def precisely(w, x, tau):
    with mpmath.workdps(DIGITS):
        output, slopes = printed(len(w))(*([*map(mpmath.mpf, v)] for v in (w, x)), mpmath.mpf(tau))
    return float(output), np.array(slopes, float)


@st.composite
def models(draw):
    """Weights, a sample and its targets, whose entries often tie."""
    rows = draw(testing.arrays((range(2, 4), range(2, 5)), decimals=draw(st.sampled_from([2, 9])))).to_numpy()
    return rows[1:, 1:], rows[0, 1:], rows[1:, 0]


@given(models(), TAUS)
@example((np.array([[1.0, 0.0]]), np.array([1.0, 0.0]), np.array([0.0])), 0.003)
@example((np.array([[1e-323, 5e-324]]), np.array([5e-324, 2e-323]), np.array([1.0])), 5e-324)
def test_the_gradient_is_the_hard_error_times_the_derivative(kernel_mode, model, tau):
    W, x, y = model
    errors = np.minimum(W, x).max(axis=1) - y
    expected = [error * precisely(w, x, tau)[1] for w, error in zip(W, errors, strict=True)]
    np.testing.assert_allclose(floating.sgd_gradient(W, x, y, tau), expected, rtol=1e-10, atol=1e-140)


@given(models(), TAUS)
def test_smoothed_outputs_equal_equation_7(model, tau):
    W, x, _ = model
    expected = [precisely(w, x, tau)[0] for w in W]
    np.testing.assert_allclose(floating.smooth_predict(W, x, tau), expected, rtol=1e-14, atol=1e-14)


@given(testing.arrays((range(1, 5), 3)), testing.arrays((range(1, 5), 3)), TAUS)
def test_smoothing_stays_within_its_bounds(W, X, tau):
    excess = floating.smooth_predict(W, X, tau) - fx.compose(X, W.T).to_numpy()
    assert (excess >= -tau * log(2) - 1e-14).all()
    assert (excess <= tau * log(3) + 1e-14).all()


def test_both_bounds_are_reached():
    assert floating.smooth_predict([[0.5]], [0.5]) == pytest.approx([0.5 - 0.01 * log(2)])
    assert floating.smooth_predict([[1, 1, 1]], [0.5, 0.5, 0.5]) == pytest.approx([0.5 + 0.01 * log(3)])
