"""The record of an SGD run. Only weights are stored; the curves are worked out when asked for."""

from functools import cached_property
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.inputs import checked
from fuzzyexact.floating.operations import compose
from fuzzyexact.sgd.metrics import beside, mre, mse
from fuzzyexact.sgd.smoothing import smoothed

MAX_RECORDED = 2**23


class History:
    """`weights[t]` is the matrix after epoch `epochs[t]`, counting from 1.

    Every epoch is there, unless that would be over `MAX_RECORDED` numbers: then every second, fourth and so
    on, with the last. Each curve takes about as long as a few runs over the recorded epochs.

    >>> from fuzzyexact import floating
    >>> history = floating.learn_sgd([[1]], [0.7], epochs=3).history
    >>> history.epochs, history.hard_mse.round(3), history.mre([[0.7]]).round(2)
    (array([1, 2, 3]), array([0.032, 0.026, 0.021]), array([0.18, 0.16, 0.15]))
    """

    def __init__(self, epochs: Array, weights: Array, X: Array, Y: Array, tau: float) -> None:
        self.epochs, self.weights, self.tau = epochs, weights, tau
        self._X, self._Y = X, Y

    def __repr__(self) -> str:
        return f"<History of {self.epochs[-1]} epochs>"

    @cached_property
    def mse(self) -> Array:
        """The mean squared error of the smoothed outputs, which is what the SGD paper's figures fit."""
        return np.array([mse(smoothed(W, self._X, self.tau), self._Y) for W in np.asarray(self.weights)])

    @cached_property
    def hard_mse(self) -> Array:
        """The mean squared error of W∘x itself."""
        return np.array([mse(compose(self._X, W.T), self._Y) for W in np.asarray(self.weights)])

    def mre(self, true_weights: Any) -> Array:
        """The distance of the weights from known true ones, by `floating.mre`.

        Args:
            true_weights: A matrix shaped like the weights. Labelled axes are matched by name.

        Returns:
            The distance after each recorded epoch.

        Raises:
            InputError: The shape or the labels are not those of the weights.
        """
        truth = beside(true_weights, "true_weights", checked(self.weights[-1], "weights"), "weights")
        return np.array([mre(W, truth) for W in np.asarray(self.weights)])


class Recorder:
    """Keeps the epochs that are multiples of a stride, which doubles whenever they take too much room."""

    def __init__(self) -> None:
        self.epochs, self._stride = 0, 1
        self._parts: list[Array] = []

    def add(self, weights: Array) -> None:
        """Take the matrices after the next few epochs."""
        self._parts.append(weights[(-self.epochs - 1) % self._stride :: self._stride].copy())
        self.epochs += len(weights)
        self._last = weights[-1:]
        while self.epochs // self._stride > max(1, MAX_RECORDED // self._last.size):
            self._parts = [np.concatenate(self._parts)[1::2].copy()]
            self._stride *= 2

    def kept(self) -> tuple[Array, Array]:
        """The numbers of the epochs kept, with the last, and the matrix after each."""
        epochs = np.minimum(np.arange(self._stride, self.epochs + self._stride, self._stride), self.epochs)
        return epochs, np.concatenate([*self._parts, self._last])[: len(epochs)]
