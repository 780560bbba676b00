"""Learning, certificates, conflicts and outliers."""

import numpy as np

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import duration, race, row, timed, within


def training_set(rng, samples, inputs, outputs):
    X, W = (rng.integers(0, 10_001, (rows, inputs)) for rows in (samples, outputs))
    Y = np.array([np.minimum(X, w).max(axis=1) for w in W]).T + rng.integers(-300, 301, (samples, outputs))
    return X / 10_000, Y.clip(0, 10_000) / 10_000


def learned(X, Y):
    fit = fx.learn(X, Y)
    assert fit.weights.shape == (Y.shape[1], X.shape[1])
    return fit.output_errors


def jobs_on_many_outputs(rng, outputs):
    """Jobs that must take time linear in the number of outputs, on doubles."""
    names = [f"y{k}" for k in range(outputs)]
    fit = fx.learn(rng.random((20, 5)), fx.array(rng.random((20, outputs))).with_labels(None, names))
    weights, errors = fit.weights, fit.output_errors
    base = fx.RuleBase([fx.Rule({"sky": "grey"}, names[::2])], names)
    observation = {"sky": {"grey": 1, "blue": 0.2}}, dict(zip(names, rng.random(outputs), strict=True))
    return {
        "`fit.error_of`": lambda: fit.error_of(weights),
        "iterating over the weights": lambda: [each.tolist() for each in weights],
        "looking up every label": lambda: [(weights[name], errors[name]) for name in names],
        "a `RuleBase`, built and learned": lambda: fx.RuleBase(base.rules, names).learn([observation]).error,
    }


def run(rng):
    few, many = (jobs_on_many_outputs(rng, outputs) for outputs in (300, 3000))
    for name, job in many.items():
        yield within(
            f"{name}, 3,000 outputs", timed(job).seconds, "300 outputs", timed(few[name]).seconds, 15
        )

    X, Y = training_set(rng, 100_000, 50, 10)
    yield race(
        "`learn` with weights, 100,000 samples, 50 inputs, 10 outputs, from float64",
        lambda: learned(X, Y),
        "bisection per output",
        lambda: [baselines.bisection(X, b) for b in Y.T],
        30,
    )
    for name, family in (
        ("fine", families.fine),
        ("sparse fine", families.sparse_fine),
        ("random", families.random),
    ):
        A, b = map(fx.array, family(rng, 100_000, 100))
        seconds = {
            method: timed(lambda A=A, b=b, method=method: getattr(fx.MaxMinSystem(A, b), method)()).seconds
            for method in ("distance", "certificate", "conflict")
        }
        for method in ("certificate", "conflict"):
            yield within(
                f"`{method}()`, {name} 100,000×100", seconds[method], "`distance()`", seconds["distance"], 5
            )

    A, b = families.planted(rng, 100_000, 50, 0.2, noise=0)
    corrupted = rng.choice(np.flatnonzero(b > 0.5), 100, replace=False)
    b[corrupted] = 0.1
    timing = timed(lambda: fx.MaxMinSystem(A, b).outliers())
    assert timing.answer == sorted(corrupted)
    yield row("`outliers()`, 100 corrupted rows in planted(0.2) 100,000×50", duration(timing.seconds))
