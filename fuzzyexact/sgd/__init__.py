"""The SGD paper's learner, in float64. Its public names are those of `fuzzyexact.floating`."""

from fuzzyexact.sgd.history import History
from fuzzyexact.sgd.learner import SGDFit, learn_sgd
from fuzzyexact.sgd.metrics import mre, mse
from fuzzyexact.sgd.samples import Samples, add_noise, random_samples
from fuzzyexact.sgd.smoothing import sgd_gradient, smooth_predict

__all__ = [
    "History",
    "SGDFit",
    "Samples",
    "add_noise",
    "learn_sgd",
    "mre",
    "mse",
    "random_samples",
    "sgd_gradient",
    "smooth_predict",
]
