"""The SGD paper: its gradient follows from its smoothing, and how far that smoothing is from max-min.

n is a symbol throughout. docs/proof-method.md lists the steps that are not machine-checked.
"""

import numpy as np
import pytest
import sympy
from sympy import KroneckerDelta, Sum, exp, log
from sympy.concrete.delta import deltasummation

from fuzzyexact import floating
from fuzzyexact.symbolic.smt import script
from fuzzyexact.symbolic.terms import REAL, Symbol, all_of, implies, node
from proofs.logic.binders import alg
from proofs.logic.checking import refute
from proofs.logic.solvers import z3_has_model

n, i, j, k, o = sympy.symbols("n i j k o", integer=True, positive=True)
tau = sympy.Symbol("tau", positive=True)
s, p, target = (sympy.IndexedBase(name, real=True) for name in ("s", "p", "t"))


def g(k, j):
    """Eq. 13."""
    return exp(-s[k] / tau) + exp(-p[k, j] / tau)


def total(j):
    return Sum(1 / g(k, j), (k, 1, n))


def smoothed(j):
    """Eq. 7, 12 and 14."""
    return tau * log(total(j))


def output_gradient():
    """Eq. 19."""
    return exp(-p[i, j] / tau) / (g(i, j) ** 2 * total(j))


def loss_gradient(prediction):
    """Eq. 20."""
    return (prediction - target[j]) * output_gradient()


def derivative(expression):
    """By p_ij, for i and j from 1 to n. A sum with a Kronecker delta collapses to one term."""

    def collapsed(term):
        (limits,) = term.limits
        return deltasummation(term.function, limits).subs({i <= n: True, j <= n: True})

    result = expression.diff(p[i, j])
    return result.replace(lambda e: isinstance(e, Sum) and e.has(KroneckerDelta), collapsed)


def is_zero(expression):
    """An identity that holds whatever value each sum has."""
    return sympy.simplify(expression.xreplace({each: sympy.Dummy() for each in expression.atoms(Sum)})) == 0


def test_equations_16_and_17():
    assert is_zero(derivative(1 / g(k, j)) + derivative(g(k, j)) / g(k, j) ** 2)
    assert is_zero(derivative(g(k, j)) + KroneckerDelta(i, k) * exp(-p[k, j] / tau) / tau)


def test_equations_15_18_and_19():
    assert is_zero(derivative(smoothed(j)) - tau / total(j) * derivative(total(j)))
    assert is_zero(derivative(total(j)) - exp(-p[i, j] / tau) / (tau * g(i, j) ** 2))
    assert is_zero(derivative(smoothed(j)) - output_gradient())


def loss():
    """Eq. 6, with the smoothed prediction."""
    return Sum((smoothed(o) - target[o]) ** 2 / 2, (o, 1, n))


def test_equations_10_11_and_20():
    assert is_zero(derivative(loss()) - loss_gradient(smoothed(j)))


def test_a_wrong_gradient_is_not_accepted():
    assert not is_zero(derivative(loss()) - loss_gradient(smoothed(j)) * g(i, j))
    assert not is_zero(derivative(loss()) - loss_gradient(smoothed(j)) / tau)


@pytest.mark.parametrize("width", [0.05, 0.5])
def test_the_float_path_computes_these_formulas(width):
    """Tested only. The package's W is the transpose of P, and its prediction in eq. 20 is the hard one."""
    random = np.random.default_rng(0)
    P, sample, wanted = random.random((3, 3)), random.random(3), np.array([0, 1, 0.5])
    hard = np.minimum(sample[:, None], P).max(axis=0)
    values = {tau: width} | {p[a + 1, b + 1]: value for (a, b), value in np.ndenumerate(P)}
    values |= {s[a + 1]: sample[a] for a in range(3)} | {target[a + 1]: wanted[a] for a in range(3)}

    def at(formula, a, b):
        return float(formula.subs({i: a + 1, j: b + 1, n: 3}).doit().xreplace(values))

    outputs = [at(smoothed(j), 0, b) for b in range(3)]
    gradient = np.array([[at(loss_gradient(hard[b]), a, b) for b in range(3)] for a in range(3)])
    assert floating.smooth_predict(P.T, sample, width) == pytest.approx(outputs, rel=1e-9)
    assert pytest.approx(gradient, rel=1e-9) == floating.sgd_gradient(P.T, sample, wanted, width).T
    fit = floating.learn_sgd([sample], [wanted], epochs=1, learning_rate=5, tau=width, initial=P.T)
    assert pytest.approx(np.clip(P - 5 * gradient, 0, 1), rel=1e-9) == fit.weights.T


# With u_k = exp(s_k/τ) and v_k = exp(p_kj/τ), the smoothed value is τ ln Σ_k soft_minimum(u_k, v_k), and the
# hard one is τ ln max_k min(u_k, v_k). So the bounds are: highest / 2 ≤ Σ ≤ n · highest.
u, v, term, least, partial_sum, highest, count = (node(Symbol(name, 0), REAL) for name in "uvtlshc")


def soft_minimum(u, v):
    return 1 / (1 / u + 1 / v)


def is_bounded(partial_sum, highest, count):
    return all_of(highest / 2 <= partial_sum, partial_sum <= count * highest)


def show(conclusion, given):
    assert z3_has_model(script([given]))
    refute([~implies(given, conclusion)], range(3))


def test_the_change_of_variables():
    assert is_zero(1 / g(k, j) - soft_minimum(exp(s[k] / tau), exp(p[k, j] / tau)))
    x, y = sympy.Symbol("x", real=True), sympy.Symbol("y", positive=True)
    assert exp(x / tau).diff(x).is_positive
    assert (tau * log(y)).diff(y).is_positive
    assert is_zero(sympy.expand_log(tau * log(exp(x / tau) / 2)) - (x - tau * log(2)))
    assert is_zero(sympy.expand_log(tau * log(n * exp(x / tau))) - (x + tau * log(n)))


def test_the_bounds_hold_for_one_term():
    show(is_bounded(soft_minimum(u, v), alg.min(u, v), 1), given=(u > 0) & (v > 0))


def test_the_bounds_hold_for_one_term_more():
    show(
        is_bounded(partial_sum + term, alg.max(highest, least), count + 1),
        given=is_bounded(partial_sum, highest, count) & is_bounded(term, least, 1),
    )


def test_the_bounds_cannot_be_tightened():
    """With all s_k equal to x, the lower is met at n = 1 and p = x, and the upper as τ → 0 if p > x."""
    x, gap = sympy.Symbol("x", real=True), sympy.Symbol("gap", positive=True)

    def excess(weight):
        each = 1 / g(k, j).subs({s[k]: x, p[k, j]: weight})
        return sympy.expand_log(log(sympy.simplify(n * each * exp(-x / tau))))

    assert is_zero(excess(x).subs(n, 1) + log(2))
    assert is_zero(sympy.limit(excess(x + gap), tau, 0) - log(n))
