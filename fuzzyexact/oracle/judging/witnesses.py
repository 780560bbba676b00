"""Why a wrong number is wrong, in steps that can be checked by hand. Each is a `Values.explain`."""

from collections.abc import Callable
from fractions import Fraction

from fuzzyexact.compositions import composition_named
from fuzzyexact.io import array
from fuzzyexact.io.arguments import factors
from fuzzyexact.oracle.judging.kinds import Place
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.spaces import Map, Region
from fuzzyexact.oracle.judging.verdicts import shown


def composition(problem: Problem, place: Place, claimed: Fraction) -> str:
    """The entry of A∘B, term by term."""
    A, B = factors(problem["A"], problem["B"])
    rows = Map(composition_named(problem.composition), problem.matrix("A"))
    i, k = place[0] if A.ndim == 2 else 0, place[-1]
    return (
        rows.working(B.tolist(), i, "B")
        if B.ndim == 1
        else rows.working(B[:, k].tolist(), i, f"(column {k + 1} of B)")
    )


def closure(problem: Problem, place: Place, claimed: Fraction) -> str:
    """The potential solution, and the row of its image."""
    A = problem.map
    return f"{A.limit_is(problem.b)}, and there {A.working(A.limit(problem.b), place[0])}"


def _least_error(within: Callable[[Fraction], Region], claimed: Fraction, right: Fraction) -> str:
    if claimed < right:
        return f"no x has so small an error: {within(claimed).emptiness()}"
    is_attained = bool(within(right).members)
    error = right if is_attained else (right + claimed) / 2
    region, infimum = (
        within(error),
        f"{shown(right)} is an infimum that no x attains, but " * (not is_attained),
    )
    return f"{infimum}an error of {shown(error)} is enough: {region.proof(region.extreme or [])}"


def distance(problem: Problem, place: Place, claimed: Fraction) -> str:
    """Why no x has so small an error, or an x that has a smaller one."""
    return _least_error(problem.solutions.within, claimed, problem.system.distance())


def row_distance(problem: Problem, place: Place, claimed: Fraction) -> str:
    """δ_i is the least error at which row i is met while no row is overshot (undershot, for min-max)."""

    def region(error: Fraction) -> Region:
        band = problem.solutions.within(error)
        free, limits = problem.map.sided((ZERO, band.lower), (ONE, band.upper))
        limits[:] = [limit if i == place[0] else free for i, limit in enumerate(limits)]
        return band

    error = problem.system.row_distances()[place[0]]
    return _least_error(region, claimed, error)


def output_error(problem: Problem, place: Place, claimed: Fraction) -> str:
    """As for a distance, in the system of one output."""
    output, error = problem.outputs[place[0]], problem.fit.output_errors[place[0]]
    return f"for output {place[0] + 1}, {_least_error(output.within, claimed, error)}"


def learning_error(problem: Problem, place: Place, claimed: Fraction) -> str:
    """The output that cannot do so well, or weights that do better."""
    fit = problem.fit
    if claimed < fit.error:
        return output_error(problem, (fit.output_errors.tolist().index(fit.error),), claimed)
    if not fit.distance_is_attained():
        error = (fit.error + claimed) / 2
        rows = array([output.within(error).extreme for output in problem.outputs])
        weights = f"the weights {shown(problem.oriented(rows).tolist())} err by at most {shown(error)}"
        return f"{shown(fit.error)} is an infimum that no weights attain, but {weights}"
    return f"the weights {shown(problem.oriented(fit.weights).tolist())} have the error {shown(fit.error)}"
