"""The learners that descend, in float64: SGD and `learn_descent`. Their public names are in `floating`."""

from fuzzyexact.sgd.descent import DescentFit, learn_descent
from fuzzyexact.sgd.history import History
from fuzzyexact.sgd.learner import SGDFit, learn_sgd
from fuzzyexact.sgd.metrics import mre, mse
from fuzzyexact.sgd.samples import Samples, add_noise, random_samples
from fuzzyexact.sgd.smoothing import sgd_gradient, smooth_predict

__all__ = [
    "DescentFit",
    "History",
    "SGDFit",
    "Samples",
    "add_noise",
    "learn_descent",
    "learn_sgd",
    "mre",
    "mse",
    "random_samples",
    "sgd_gradient",
    "smooth_predict",
]
