"""By how much each call that takes a timeout overruns it, under every composition, where set-up is dear.

The wait ends on one thread while the work is on another, so do not pin this suite to one core.
"""

import threading
from contextlib import suppress
from fractions import Fraction
from functools import partial
from time import perf_counter, sleep

import numpy as np

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import duration, row, timed
from benchmarks.jobs import EVERY, SELECTING, float_listing

INPUTS = {
    "Gaussian 100,000×50": (families.gaussian, 100_000, 50),
    "star 1,501×1,500": (families.star, 1501, 1500),
}
LIMITS = (0.1, 0.7)  # Seconds. They end the wait in different steps.
ALLOWANCE = 0.5


def members(system):
    """A set that is not empty under any composition, though no x may attain Δ."""
    return system.solutions(min(system.distance() + Fraction(not system.distance_is_attained(), 10**9), 1))


def matrices(system):
    return fx.MatrixSystem(system.A, system.b[:, None], system.composition).approximate_solutions()


def costs(system):
    return np.arange(1, system.A.shape[1] + 1) / 100


def learned(system, **options):
    return fx.learn(system.A, system.b, system.composition, **options)


def rule_fit(system):
    """Each tenth of the rows is an observation."""
    return fx.learn_rule_parameters([(system.A[k::10], system.b[k::10]) for k in range(10)])


def first(method):
    return lambda timeout: next(method(timeout=timeout), None)


# Each takes a new system, and gives a function of `timeout`. Only the time in that function is judged.
CALLS = {
    "`minimal`": lambda s: first(members(s).corners),
    "`boxes`": lambda s: first(members(s).boxes),
    "`count_minimal`": lambda s: members(s).count_corners,
    "`minimize`": lambda s: partial(members(s).minimize, costs(s)),
    "`maximize`": lambda s: partial(members(s).maximize, costs(s)),
    "`minimize`, max-min": lambda s: partial(members(s).minimize, costs(s), objective="max-min"),
    "`maximize`, max-min": lambda s: partial(members(s).maximize, costs(s), objective="max-min"),
    "`sparsest`": lambda s: members(s).sparsest,
    "`minimal_approximations`": lambda s: first(s.corner_approximations),
    "`minimal_approximation`": lambda s: s.corner_approximation,
    "`solutions_of_minimal_approximations`": lambda s: first(s.solutions_of_corner_approximations),
    "`outliers`": lambda s: s.outliers,
    "`outliers` within Δ/2": lambda s: partial(s.outliers, s.distance() / 2),
    "`minimal` matrices": lambda s: first(matrices(s).corners),
    "`count_minimal` matrices": lambda s: matrices(s).count_corners,
    "`sparsest_weights`": lambda s: learned(s).sparsest_weights,
    "`learn`, absolute": lambda s: partial(learned, s, loss="absolute"),
    "`learn`, squared": lambda s: partial(learned, s, loss="squared"),
    "`outliers` of rule parameters": lambda s: rule_fit(s).outliers,
    **{
        f"`floating.minimal_{what}`": lambda s, what=what: partial(float_listing, s, what)
        for what in ("solutions", "approximate_solutions", "approximations")
    },
}
_ONLY_UNDER = {
    "`learn`, absolute": SELECTING,
    "`learn`, squared": SELECTING,
    "`outliers` of rule parameters": ("min-max",),
}


def overrun(call, limit):
    start = perf_counter()
    with suppress(fx.TimeLimitError, fx.EmptySetError, fx.InputError):  # A refusal in time is on time.
        call(timeout=limit)
    late = perf_counter() - start - limit
    while threading.active_count() > 1:  # A search that was given up must not slow the next.
        sleep(0.001)
    return late


def run(rng):
    for name, (family, n, m) in INPUTS.items():
        A, b = map(fx.array, family(rng, n, m))
        for composition in EVERY:
            new_system = partial(fx.system, A, b, composition)
            distance = timed(lambda new_system=new_system: new_system().distance(), 0.1).seconds
            late, call = max(
                (overrun(prepared(new_system()), limit), call)
                for call, prepared in CALLS.items()
                if composition in _ONLY_UNDER.get(call, EVERY)
                for limit in LIMITS
            )
            job = f"the longest overrun of a timeout, {composition}, {name}: {call}"
            met = late <= ALLOWANCE + distance
            yield row(job, duration(max(late, 0)), f"Δ, {duration(distance)}", goal="≤ 0.5 s + Δ", met=met)
