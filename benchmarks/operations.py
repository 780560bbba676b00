"""Every exact operation from float64 input to its printed answer, small and large."""

import numpy as np

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import duration, timed
from fuzzyexact import checker

CASES = {
    "5×4": (families.planted, (5, 4), "max-min"),
    "20,000×60": (families.sparse_fine, (20_000, 60), "max-min"),
    "min-max": (families.sparse_fine, (20_000, 60), "min-max"),
    "product": (families.sparse_fine, (20_000, 60), "max-product"),
    "Łukasiewicz": (families.sparse_fine, (20_000, 60), "max-lukasiewicz"),
    "60×20,000": (families.sparse_fine, (60, 20_000), "max-min"),
    "doubles": (families.doubles, (20_000, 60), "max-min"),
}
COLUMNS = ("Operation", *CASES)

OF_SYSTEMS = {
    "`is_consistent`": lambda s: s.is_consistent(),
    "`closure`": lambda s: s.closure(s.b),
    "`distance`": lambda s: s.distance(),
    "`row_distances`": lambda s: s.row_distances(),
    "`error_of`": lambda s: s.error_of(s.A[0]),
    "`greatest_approximation`": lambda s: s.extreme_approximation(),
    "`is_approximation`": lambda s: s.is_approximation(s.b),
    "`minimal_approximation`": lambda s: s.corner_approximation(),
    "`greatest`": lambda s: s.approximate_solutions().extreme(),
    "`in`": lambda s: s.A[0] in s.approximate_solutions(),
    "`bounds`": lambda s: s.approximate_solutions().bounds(),
    "first of `minimal`": lambda s: next(s.approximate_solutions().corners(), None),
    "`conflict`": lambda s: s.conflict(),
    "`certificate`": lambda s: s.certificate(),
    "`checker.check` of it": lambda s: checker.check(s.A, s.b, s.certificate()),
    "`solve_inequalities`": lambda s: fx.solve_inequalities(s.A, upper=s.b, composition=s.composition),
    "`compose`, 3 columns": lambda s: fx.compose(s.A, s.A[:3].T, s.composition),
    "`godel_product`, 3 columns": lambda s: fx.godel_product(s.A, s.A[:3].T),
    "`MatrixSystem`, 3 columns": lambda s: fx.MatrixSystem(s.A, s.A[:, :3], s.composition).best_solution(),
    "`learn`": lambda s: fx.learn(s.A, s.b, s.composition).weights,
    "`learn`, `predict`": lambda s: fx.learn(s.A, s.b, s.composition).predict(s.A),
    "`learn`, `determined`": lambda s: fx.learn(s.A, s.b, s.composition).optimal_weights().determined(),
    "the smaller inverse": lambda s: (fx.post_inverse, fx.pre_inverse)[np.argmin(s.A.shape)](
        s.A, s.composition
    ),
}


def cell(operation, A, b, composition):
    return duration(timed(lambda: str(operation(fx.system(A, b, composition))), seconds=0.2).seconds)


def run(rng):
    problems = [(*family(rng, *shape), composition) for family, shape, composition in CASES.values()]
    for name, operation in OF_SYSTEMS.items():
        yield "| " + " | ".join([name, *(cell(operation, *problem) for problem in problems)]) + " |"
