"""For the sweep: rule bases, estimators, plots, the reference, symbolic formulas and the oracle.

Left out is what takes no data (`papers`, `vectors`, `check`, `prove`, the plots of experiments), and what is
exponential by design and has no timeout: brute force, and the reference's lists and optima.
"""

import json
from contextlib import suppress
from functools import partial
from math import isqrt
from pathlib import Path

import numpy as np
import sympy
from click.exceptions import Exit
from matplotlib.figure import Figure

import fuzzyexact as fx
from benchmarks.jobs import (
    CONTINUOUS,
    ONCE,
    SELECTING,
    TIMEOUT,
    WIDTH,
    Job,
    in_this_process,
    similarity,
    square,
)
from fuzzyexact import estimators, oracle, plots, reference, symbolic


def short(rows):
    """For plain Python that takes linear time."""
    return rows // 40, WIDTH


def tiny(rows):
    """For plain Python that takes time quadratic in the rows."""
    return isqrt(rows // 40), 6


def rule_base(system):
    """A rule for each of four columns. Each row is an observation of their attributes and of the output."""
    rules = [fx.Rule({f"a{j}": "high"}, j % 2) for j in range(4)]
    observations = [
        ({f"a{j}": {"high": 1, "low": degree} for j, degree in enumerate(row)}, {0: 1, 1: target})
        for row, target in zip(system.A[:, :4].tolist(), system.b.tolist(), strict=True)
    ]
    base = fx.RuleBase(rules, [0, 1])
    return base.infer(base.learn(observations).parameters, observations[0][0])


def rule_parameters(system):
    """Every ten rows are an observation."""
    starts = range(0, len(system.b), 10)
    return fx.learn_rule_parameters([(system.A[k : k + 10], system.b[k : k + 10]) for k in starts]).bounds()


def fuzzified(system):
    return estimators.Fuzzifier().fit_transform(system.A.to_numpy())


def regressed(system, **options):
    X = system.A[:, :3].to_numpy()
    model = estimators.RelationRegressor(composition=system.composition, **options)
    return model.fit(X, system.b.to_numpy()).predict(X)


def classified(system):
    X = system.A[:, :3].to_numpy()
    return estimators.RelationClassifier().fit(X, np.arange(len(X)) % 3).predict(X)


def drawn(name, subject, **options):
    """The plot on a figure of its own, which pyplot does not keep alive."""
    return getattr(plots, name)(subject, ax=Figure().subplots(), **options)


def with_symbol(function, system):
    """A function of `symbolic`, with a letter in place of the first target."""
    return function(
        system.A.tolist(), [sympy.Symbol("t"), *system.b.tolist()[1:]], composition=system.composition
    )


def through_sympy(system):
    return symbolic.from_sympy(symbolic.to_sympy(system.A))


def judged(operation, answer, system):
    """The verdict on a right answer, given in floats."""
    floats = np.asarray(answer(system), float).tolist()
    inputs = {"A": system.A, "b": system.b}
    return oracle.judge(operation, inputs, floats, system.composition, tolerance=1e-9).status


def verified(system):
    """Write a file that claims the system's distance, and run `verify` on it."""
    A, b = (np.vectorize(fx.format_number)(each.tolist()).tolist() for each in (system.A, system.b))
    distance = fx.format_number(system.distance())
    fields = {"composition": system.composition, "A": A, "b": b, "claims.distance": distance}
    lines = ["[[example]]", *(f"{key} = {json.dumps(value)}" for key, value in fields.items())]
    Path("claims.toml").write_text("\n".join(lines))
    with suppress(Exit):  # It reports its verdict as an exit code.
        in_this_process(["verify", "claims.toml"])


def by_reference(function, system):
    return function(system.A.tolist(), system.b.tolist(), system.composition)


def fit(system):
    return fx.learn(system.A, system.b, system.composition)


def plane(system):
    return fx.system(system.A[:, :2], system.b, system.composition).approximate_solutions()


_OF_REFERENCE = {
    reference.closure: short,
    reference.is_consistent: short,
    reference.distance: tiny,
    reference.row_distances: tiny,
    reference.distance_is_attained: tiny,
}
_OF_SYMBOLS = (symbolic.closure, symbolic.distance, symbolic.distance_curve)
_ANSWERS = {
    "closure": lambda s: s.closure(s.b),
    "distance": lambda s: s.distance(),
    "row_distances": lambda s: s.row_distances(),
    "approximate_solution": lambda s: s.approximate_solutions().extreme(),
}

SIDE_JOBS = {
    "`RuleBase`: `learn`, `infer`": Job(rule_base, ONCE, shape=lambda rows: (rows // 10, WIDTH)),
    "`learn_rule_parameters`": Job(rule_parameters, ONCE),
    "`Fuzzifier`": Job(fuzzified, ONCE),
    "`RelationRegressor`": Job(regressed, SELECTING),
    "`RelationRegressor`, worst error": Job(partial(regressed, loss="max"), SELECTING),
    "`RelationClassifier`": Job(classified, ONCE),
    "`plots.matrix`": Job(lambda s: drawn("matrix", s.A), ONCE),
    "`plots.determined_weights`": Job(lambda s: drawn("determined_weights", fit(s))),
    "`plots.solution_set`": Job(lambda s: drawn("solution_set", plane(s))),
    "`plots.approximations`": Job(
        partial(drawn, "approximations", limit=1, timeout=TIMEOUT), is_search=True, timeout=2 * TIMEOUT
    ),
    "`plots.dendrogram`": Job(lambda s: drawn("dendrogram", similarity(s.A)), ONCE, shape=square),
    **{
        f"`reference.{function.__name__}`": Job(partial(by_reference, function), shape=shape)
        for function, shape in _OF_REFERENCE.items()
    },
    "`reference.compose`": Job(
        lambda s: reference.compose(s.A.tolist(), s.A[0].tolist(), s.composition), shape=short
    ),
    **{f"`symbolic.{each.__name__}`": Job(partial(with_symbol, each), shape=tiny) for each in _OF_SYMBOLS},
    # Δ stands in each of its terms, so this formula grows much faster than the others.
    "`symbolic.extreme_approximation`": Job(
        partial(with_symbol, symbolic.extreme_approximation), ONCE, shape=lambda rows: (isqrt(rows // 100), 4)
    ),
    "`to_sympy`, `from_sympy`": Job(through_sympy, ONCE, shape=short),
    **{
        f"`judge`, {name}": Job(partial(judged, name, answer), CONTINUOUS)
        for name, answer in _ANSWERS.items()
    },
    "`fuzzyexact verify`": Job(verified, shape=short),
}
