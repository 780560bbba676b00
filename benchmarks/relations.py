"""Transitive closures, against Warshall's loop in float64."""

from functools import partial

import numpy as np

from benchmarks.harness import race
from fuzzyexact import relations


def warshall(R, combine):
    closure = R.copy()
    for pivot in range(len(closure)):
        np.maximum(closure, combine(closure[:, pivot, None], closure[pivot]), out=closure)
    return closure


def closures(name, R, goal=None, composition="max-min", combine=np.minimum):
    return race(
        f"closure, {composition}, {name} {len(R):,}×{len(R):,}, from float64",
        partial(relations.transitive_closure, R, composition),
        "Warshall",
        partial(warshall, R, combine),
        goal,
    )


def lukasiewicz(first, second):
    return first + second - 1  # The maximum with the closure so far keeps the result from going below 0.


def run(rng):
    doubles = rng.random((1000, 1000))
    decimals, groups = doubles.round(2), rng.integers(0, 8, 1000)
    yield closures("two decimals", decimals, 10)
    yield closures("two decimals, sparse", decimals * (rng.random(decimals.shape) < 0.003), 10)
    yield closures("two decimals, clustered", ((doubles + (groups[:, None] == groups)) / 2).round(2), 10)
    yield closures("two decimals, no cycles", np.triu(decimals, 1), 10)
    yield closures("two decimals, symmetric", np.minimum(decimals, decimals.T), 40)
    yield closures("doubles", doubles, 2)
    yield closures("two decimals", decimals, 2, "max-lukasiewicz", lukasiewicz)
    yield closures("two decimals", decimals, 2, "max-product", np.multiply)
    points = rng.normal(0, 3, (500, 2))
    gaussian = np.exp(-((points[:, None] - points) ** 2).sum(axis=2))
    yield closures("Gaussian", gaussian, 2)
    yield closures("Gaussian", gaussian, None, "max-product", np.multiply)
    yield closures("doubles", doubles[:500, :500], None, "max-product", np.multiply)
