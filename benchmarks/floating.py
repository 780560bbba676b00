"""The float path and the SGD learner."""

import numpy as np

from benchmarks import baselines, families
from benchmarks.harness import race
from fuzzyexact import floating


def plain_sgd(X, Y, epochs=50, rate=0.1, tau=0.01):
    """The SGD paper's update in NumPy, a sample at a time."""
    P = np.full((X.shape[1], Y.shape[1]), 0.5)
    for _ in range(epochs):
        for s, t in zip(X[:, :, None], Y, strict=True):
            decayed = np.exp(-P / tau)
            g = np.exp(-s / tau) + decayed
            gradient = (np.minimum(s, P).max(axis=0) - t) * decayed / (g**2 * (1 / g).sum(axis=0))
            P = np.clip(P - rate * gradient, 0, 1)
    return P.T


def sgd(rng, samples, inputs, outputs, goal=None):
    X, Y, _ = floating.random_samples(samples, inputs, outputs, seed=rng)
    job = f"learn_sgd, {outputs}×{inputs}, {samples} samples, 50 epochs"
    return race(job, lambda: floating.learn_sgd(X, Y).weights, "plain SGD", lambda: plain_sgd(X, Y), goal)


def distance(name, A, b, composition="max-min", goal=None):
    return race(
        "floating.distance, {}, {} {:,}×{:,}".format(composition, name, *A.shape),
        lambda: floating.distance(A, b, composition),
        "bisection",
        lambda: baselines.bisection(A, b, composition),
        goal,
    )


def run(rng):
    floating.learn_sgd([[0]], [0], epochs=10**6)  # Large enough to load the compiled kernel.
    yield sgd(rng, 50, 3, 3, goal=100)
    yield sgd(rng, 500, 20, 20, goal=10)
    yield sgd(rng, 200, 40, 1)
    for family in (families.random, families.fine, families.sparse_fine, families.doubles):
        yield distance(family.__name__.replace("_", " "), *family(rng, 1000, 1000), goal=5)
    yield distance("sorted rows", *families.sorted_rows(rng, 1000, 1000))
    yield distance("fine", *families.fine(rng, 100_000, 100))
    yield distance("random", *families.random(rng, 5, 5))
    for composition in ("max-product", "max-lukasiewicz"):
        yield distance("random", *families.random(rng, 1000, 1000), composition, goal=5)
    A, b = families.fine(rng, 1000, 1000)
    job = "floating.row_distances, fine 1,000×1,000"
    yield race(job, lambda: floating.row_distances(A, b), "formula", lambda: baselines.formula(A, b))
    A, B = (families.doubles(rng, 500, 500)[0] for _ in range(2))
    job = "floating.compose, doubles 500²"
    yield race(job, lambda: floating.compose(A, B), "row loop", lambda: baselines.row_loop(A, B))
