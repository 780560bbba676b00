"""The solver's public operations and commands, each as a job on one system, for the sweep.

`side_jobs` has those of the packages around it.
"""

from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import fuzzyexact as fx
from benchmarks.operations import OF_SYSTEMS
from fuzzyexact import cli, floating, relations
from fuzzyexact.compositions import COMPOSITIONS

TIMEOUT = 0.02  # Seconds for a search that may take exponential time. Only its lateness is judged.

EVERY = tuple(COMPOSITIONS)
T_NORMS = tuple(name for name, each in COMPOSITIONS.items() if each.is_commutative)
CONTINUOUS = tuple(name for name, each in COMPOSITIONS.items() if each.operator.is_continuous)
MAX_T_NORMS = tuple(name for name in T_NORMS if not COMPOSITIONS[name].complements_vectors)
SELECTING = ("max-min", "min-max")
ONCE = ("max-min",)


WIDTH = 40  # Gaussian memberships need this width to run down to subnormals.


def tall(rows):
    return rows, WIDTH


def square(rows):
    """Work on a relation is cubic in its side, so this side makes it grow as the rows do."""
    return (round((rows * WIDTH) ** (1 / 3)),) * 2


class Job(NamedTuple):
    run: Callable[[Any], Any]
    """Takes a new system, whose A and b are also in the working directory, as `write_files` leaves them."""
    compositions: tuple[str, ...] = EVERY
    is_search: bool = False
    """Whether it may take exponential time, and so stops after `timeout` seconds."""
    timeout: float = TIMEOUT
    shape: Callable[[int], tuple[int, int]] = tall
    """That of A, for a size given in rows. The work should grow in proportion to that size."""


def write_files(A, b, suffix):
    """The system, a cost for each unknown, and weights and targets for two outputs."""
    costs = np.arange(1, A.shape[1] + 1) / 100
    for name, data in {"A": A, "b": b, "costs": fx.array(costs), "targets": A[:, :2]}.items():
        if suffix == ".npy":
            np.save(f"{name}.npy", data.to_numpy())
        else:
            fx.write(data, f"{name}.csv")
    fx.write(A[:2], "weights.json")


def command(line, system):
    """Run a command on a system's files. A word such as @A stands for the file of that name."""
    words = [str(next(Path().glob(f"{word[1:]}.*"))) if word[0] == "@" else word for word in line.split()]
    in_this_process([*words, "--composition", system.composition])


def in_this_process(words):
    # Without `main` around it, a refusal stays an exception, and is not turned into an exit code.
    with redirect_stdout(StringIO()), cli.main.make_context("fuzzyexact", words) as context:
        cli.main.invoke(context)


def optimum(system, direction, objective, timeout=60):
    costs = np.arange(1, system.A.shape[1] + 1) / 100
    return getattr(system.approximate_solutions(), direction)(costs, objective=objective, timeout=timeout)


def intervals(system, kind):
    A, b = system.A, system.b
    return fx.solve_intervals(A & A[::-1], A, b & b[::-1], b | b[::-1], system.composition, kind).is_empty()


def in_floats(function, system, **options):
    return function(system.A.to_numpy(), system.b.to_numpy(), system.composition, **options)


def float_listing(system, what, timeout=TIMEOUT):
    is_mirrored = COMPOSITIONS[system.composition].complements_vectors
    function = getattr(floating, f"{'maximal' if is_mirrored else 'minimal'}_{what}")
    return in_floats(function, system, limit=2, timeout=timeout)


def similarity(R):
    return relations.transitive_closure(R | R.T | fx.array(np.eye(len(R))))


def second(answers):
    """The first answer often has a short cut of its own."""
    return next(answers, None), next(answers, None)


def mean_fit(system, loss):
    return fx.learn(system.A[:, :3], system.b, system.composition, loss=loss, timeout=TIMEOUT).weights


def checked(system):
    """The checker is plain Python on fractions, so it gets a tenth of the rows."""
    A, b = system.A[::10], system.b[::10]
    return fx.checker.check(A, b, fx.system(A, b, system.composition).certificate())


_FLOAT_PATH = (
    floating.closure,
    floating.distance,
    floating.row_distances,
    floating.approximate_solution,
    floating.learn,
)
_SEARCHES = {
    "`count_minimal`": lambda s: s.approximate_solutions().count_corners(timeout=TIMEOUT),
    "second of `minimal_approximations`": lambda s: second(s.corner_approximations(timeout=TIMEOUT)),
    "`outliers`": lambda s: s.outliers(s.distance() / 2, timeout=TIMEOUT),
    "`minimize`, linear": partial(optimum, direction="minimize", objective="linear", timeout=TIMEOUT),
    "`maximize`, linear": partial(optimum, direction="maximize", objective="linear", timeout=TIMEOUT),
    "`sparsest`": lambda s: s.approximate_solutions().sparsest(timeout=TIMEOUT),
    "`floating.minimal_approximate_solutions`": partial(float_listing, what="approximate_solutions"),
    "`floating.minimal_approximations`": partial(float_listing, what="approximations"),
}
_OF_RELATIONS = {
    "`power`": lambda s: relations.power(s.A, 3, s.composition),
    "`transitive_closure`": lambda s: relations.transitive_closure(s.A, s.composition),
    "`is_transitive`": lambda s: relations.is_transitive(s.A, s.composition),
}
_WITHOUT_COMPOSITION = {
    "`array`": lambda s: fx.array(s.A.to_numpy()),
    "`cut`, union, intersection": lambda s: ((s.A | s.A[::-1]) & s.A).cut(0.5),
    "`epsilon_product`, 3 columns": lambda s: fx.epsilon_product(s.A, s.A[:3].T),
    "`square_product`, 3 columns": lambda s: relations.square_product(s.A, s.A[:3].T, "goguen"),
    "`subproduct`, 3 columns": lambda s: relations.subproduct(s.A, s.A[:3].T, "lukasiewicz"),
    "`superproduct`, 3 columns": lambda s: relations.superproduct(s.A, s.A[:3].T, "godel"),
    "`export` of 4 columns, LaTeX": lambda s: fx.export(s.A[:, :4], "latex"),
    "`write` and `read` 4 columns, CSV": lambda s: (fx.write(s.A[:, :4], "out.csv"), fx.read("out.csv")),
    "`write` and `read` 4 columns, JSON": lambda s: (fx.write(s.A[:, :4], "out.json"), fx.read("out.json")),
    "`best_constant`": lambda s: fx.best_constant(s.b, loss="absolute"),
    "`learn_descent`": lambda s: floating.learn_descent(s.A[:, :5], s.b),
    "`learn_sgd`, 1 epoch": lambda s: floating.learn_sgd(s.A, s.b, epochs=1),
}
_COMMANDS = {
    "solve": Job(f"solve @A @b --show 1 --timeout {TIMEOUT}", is_search=True),
    "learn": Job("learn @A @b"),
    "predict": Job("predict @weights @A"),
    "solve --minimize": Job(
        f"solve @A @b --approximate --minimize @costs --show 1 --timeout {TIMEOUT}", SELECTING, is_search=True
    ),
    "predict --targets": Job("predict @weights @A --targets @targets", ("max-min", "min-goguen")),
    "compose": Job("compose @A @costs"),
    "transitive": Job("transitive @A", T_NORMS, shape=square),
}

JOBS = {
    **{name: Job(run) for name, run in OF_SYSTEMS.items()},
    # These four replace jobs of that table which are too slow, or not defined, under some compositions.
    "`godel_product`, 3 columns": Job(OF_SYSTEMS["`godel_product`, 3 columns"], ONCE),
    "`checker.check` of it": Job(checked, ONCE),
    "the smaller inverse": Job(lambda s: fx.pre_inverse(s.A[:, :4], s.composition), T_NORMS),
    "`minimal_approximation`": Job(OF_SYSTEMS["`minimal_approximation`"], CONTINUOUS),
    "`compose`, 3 rows": Job(lambda s: fx.compose(s.A[:3], s.A.T, s.composition)),
    "first of `boxes`": Job(lambda s: next(s.approximate_solutions().boxes(), None)),
    "`explain`": Job(lambda s: s.explain(), is_search=True, timeout=0.75),  # Three waits of its own.
    "`lexicographic_minimum`": Job(lambda s: s.approximate_solutions().lexicographic_minimum()),
    "`minimize`, max-min": Job(partial(optimum, direction="minimize", objective="max-min")),
    "`maximize`, max-min": Job(partial(optimum, direction="maximize", objective="max-min")),
    "`solve_intervals`, united": Job(
        partial(intervals, kind="united"),
        tuple(name for name, each in COMPOSITIONS.items() if each.operator.is_lipschitz),
    ),
    "`solve_intervals`, tolerable": Job(partial(intervals, kind="tolerable")),
    "`score`, squared": Job(lambda s: fx.score(s.A[0], s.A, s.b, s.composition, loss="squared")),
    "`learn`, absolute": Job(partial(mean_fit, loss="absolute"), SELECTING, is_search=True),
    "`learn`, squared": Job(partial(mean_fit, loss="squared"), SELECTING, is_search=True),
    **{f"`floating.{each.__name__}`": Job(partial(in_floats, each)) for each in _FLOAT_PATH},
    **{name: Job(run, is_search=True) for name, run in _SEARCHES.items()},
    **{name: Job(run, T_NORMS, shape=square) for name, run in _OF_RELATIONS.items()},
    "`greatest_eigen_set`": Job(
        lambda s: relations.greatest_eigen_set(s.A, s.composition), MAX_T_NORMS, shape=square
    ),
    "`classes`": Job(lambda s: relations.classes(similarity(s.A), 0.5), ONCE, shape=square),
    "`is_symmetric`, `is_reflexive`": Job(
        lambda s: (relations.is_symmetric(s.A), relations.is_reflexive(s.A)), ONCE, shape=square
    ),
    **{name: Job(run, ONCE) for name, run in _WITHOUT_COMPOSITION.items()},
    **{
        f"`fuzzyexact {name}`": job._replace(run=partial(command, job.run)) for name, job in _COMMANDS.items()
    },
}
