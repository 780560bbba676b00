"""The descent against SGD, and the classifier's accuracy."""

from time import process_time

import numpy as np
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import cross_val_score

from benchmarks.harness import row, within
from fuzzyexact import floating
from fuzzyexact.estimators import RelationClassifier

SEEDS = 100


def noisy_samples(rng, samples, inputs, on_inputs):
    """Planted weights, with the SGD paper's most noise on the inputs, or normal noise on the targets."""
    X, Y, _ = floating.random_samples(samples, inputs, 1, seed=rng)
    if on_inputs:
        return floating.add_noise(X, 0.1, seed=rng), Y
    return X, np.clip(Y + rng.normal(0, 0.1, Y.shape), 0, 1)


def against_sgd(rng, samples, inputs):
    learners = floating.learn_descent, lambda X, Y: floating.learn_sgd(X, Y, epochs=100)
    for learner in learners:
        learner(*noisy_samples(rng, samples, inputs, True))  # Loads the compiled kernel.
    seconds, errors = np.empty((2, 2, SEEDS))
    for seed in range(SEEDS):
        X, Y = noisy_samples(rng, samples, inputs, on_inputs=seed % 2)
        for k, learner in enumerate(learners):
            start = process_time()
            weights = learner(X, Y).weights
            seconds[k, seed] = process_time() - start
            errors[k, seed] = np.mean((np.minimum(X, weights).max(axis=1) - Y[:, 0]) ** 2)
    job, wins = f"learn_descent, {samples:,}×{inputs}, noisy", int((errors[0] <= errors[1]).sum())
    ratio = f"median {np.median(errors[0] / errors[1]):.2f}× the MSE"
    yield row(
        f"{job}: MSE", f"no greater on {wins} of {SEEDS}", "100 epochs of SGD", ratio, "≥ 95", wins >= 95
    )
    yield within(f"{job}: time", seconds[0].mean(), "100 epochs of SGD", seconds[1].mean(), goal=0.5)


def run(rng):
    yield from against_sgd(rng, 500, 20)
    yield from against_sgd(rng, 5000, 50)
    for name, load in (("iris", load_iris), ("wine", load_wine), ("breast cancer", load_breast_cancer)):
        accuracy = cross_val_score(RelationClassifier(), *load(return_X_y=True), cv=5).mean()
        job = f"RelationClassifier(), five-fold accuracy on {name}"
        yield row(job, f"{accuracy:.3f}", goal="≥ 0.9", met=accuracy >= 0.9)
