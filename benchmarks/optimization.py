"""Certified exact optima against an uncertified MILP in floats."""

import numpy as np
from scipy import optimize, sparse

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import assert_close, faster, race, timed, within
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.optimum_checker import check_optimum

LEAST = {
    "max-min": lambda a, level: level,
    "max-product": lambda a, level: level / a,
    "max-lukasiewicz": lambda a, level: 1 - a + level,
}


def milp(A, lower, upper, costs, composition="max-min"):
    """For positive costs: a 0/1 variable for each column and need, chained so that each implies the lower."""
    combine, residuum = baselines.OPERATORS[COMPOSITIONS[composition].operator]
    top = np.ones(A.shape[1]) if upper is None else residuum(A, upper[:, None]).min(axis=0)
    A, lower = A[lower > 0], lower[lower > 0]
    i, j = np.nonzero(combine(A, top) >= lower[:, None] - 1e-12)
    keys, variable = np.unique(2 * j + LEAST[composition](A[i, j], lower[i]).round(10), return_inverse=True)
    columns, needs = np.divmod(keys, 2)
    later = np.flatnonzero(np.diff(columns) == 0) + 1
    steps = needs.copy()
    steps[later] -= needs[later - 1]
    identity = sparse.eye_array(len(keys), format="csr")
    covers = sparse.csr_array((np.ones(len(i)), (i, variable)), (len(A), len(keys)))
    rows = sparse.vstack([covers, identity[later - 1] - identity[later]])
    return optimize.milp(
        costs[columns.astype(int)] * steps,
        constraints=optimize.LinearConstraint(rows, np.arange(rows.shape[0]) < len(A)),
        integrality=1,
        bounds=(0, 1),
        options={"mip_rel_gap": 0},
    ).fun


def summed(problems):
    """Our time and the MILP's over some problems (A, lower, upper, costs), with the answers compared."""
    totals = np.zeros(2)
    for A, lower, upper, costs in problems:
        ours = timed(lambda: fx.solve_inequalities(A, lower, upper).minimize(costs).value, 0.1)  # noqa: B023
        theirs = timed(lambda: milp(A, lower, upper, costs), 0.1)  # noqa: B023
        assert_close(ours.answer / round(theirs.answer, 6), 1)
        totals += ours.seconds, theirs.seconds
    return totals[0], "MILP", totals[1]


def consistent_planted(rng):
    A, _ = families.planted(rng, 1000, 1000, 0.02)
    b = np.minimum(A, rng.integers(0, 101, 1000) / 100).max(axis=1)
    return A, b, b, families.costs(rng, 1000)


def weighted_zero_one(rng):
    A, b = families.zero_one(rng, 200, 1000, 0.02)
    return A, b, b, families.costs(rng, 1000)


def scanned(A, b, costs):
    batches = fx.system(A, b).solutions().minimal_batches()
    return min((batch.to_numpy() @ costs).min() for batch in batches)


def run(rng):
    demands = [(*families.demands(rng, 500, 500, 0.05), None, families.costs(rng, 500)) for _ in range(10)]
    yield faster("minimize, demands(0.05) 500×500, ten seeds", *summed(demands), 2)
    planted = [consistent_planted(rng) for _ in range(5)]
    yield faster("minimize, consistent planted(0.02) 1,000×1,000, five seeds", *summed(planted), 1)
    weighted = [weighted_zero_one(rng) for _ in range(5)]
    yield within("minimize, weighted 0/1(0.02) 200×1,000, five seeds", *summed(weighted), 5)

    while True:
        (A, b), costs = families.zero_one(rng, 60, 39), families.costs(rng, 39)
        if 10**6 <= (count := fx.system(A, b).solutions().count_minimal()) < 2 * 10**6:
            break
    job = f"minimize, 0/1(0.2) 60×39 with {count:,} minimal solutions"
    ours, listing = lambda: fx.system(A, b).solutions().minimize(costs).value, lambda: scanned(A, b, costs)
    yield race(job, ours, "listing and scanning", listing, 100)

    for name, problem in (("demands 500×500", demands[0]), ("weighted 0/1 200×1,000", weighted[0])):
        solving = timed(lambda: fx.solve_inequalities(*problem[:3]).minimize(problem[3]).certificate())  # noqa: B023
        checking = timed(lambda: check_optimum(*problem, solving.answer))  # noqa: B023
        yield within(f"check_optimum, {name}", checking.seconds, "solving", solving.seconds)
