"""The intermediate values that papers print on the way to a result. Equation numbers are Baaj's."""

from fractions import Fraction
from math import isqrt
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.errors import InputError
from fuzzyexact.learning import predict
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.problems import Problem, as_whole
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.tnorms import Godel, sigma_godel

_ROOT_SCALE = 10**30


def implications(problem: Problem) -> list[Row]:
    return [list(map(Godel(Exact()).implies, column, problem.b)) for column in problem.map.matrix.T]


def _arguments(problem: Problem) -> Row:
    if len(problem["arguments"]) != 3:
        raise InputError(f"arguments must be x, y and z, but has {len(problem['arguments'])} entries")
    return problem["arguments"].tolist()


def sigma(problem: Problem) -> Fraction:
    return sigma_godel(Exact(), *_arguments(problem))


def sigma_gaps(problem: Problem) -> Row:
    x, y, z = _arguments(problem)
    return [max(x - z, ZERO), max(y - z, ZERO)]


def sigma_limits(problem: Problem) -> Row:
    x, _, z = _arguments(problem)
    return [max(x - sigma(problem), ZERO), min(z + sigma(problem), ONE)]


def _row(problem: Problem) -> int:
    return as_whole(problem["row"], "row", 1, len(problem.b)) - 1


def shortfalls(problem: Problem) -> Row:
    i = _row(problem)
    return [max(problem.b[i] - a, ZERO) for a in problem.map.matrix[i]]


def sigma_table(problem: Problem) -> list[Row]:
    target = problem.b[_row(problem)]
    rows = zip(problem.map.matrix, problem.b, strict=True)
    return [[sigma_godel(Exact(), target, a, b) for a in row] for row, b in rows]


def sigma_maxima(problem: Problem) -> Row:
    return list(map(max, zip(*sigma_table(problem), strict=True)))


def predictions(problem: Problem) -> FuzzyArray:
    return predict(problem.weights, problem["X"], problem.composition)


def sample_errors(problem: Problem) -> Row:
    errors = [
        [abs(value - target) for value, target in zip(output.map(row), output.lower, strict=True)]
        for output, row in zip(problem.outputs, problem.weights.tolist(), strict=True)
    ]
    return list(map(max, zip(*errors, strict=True)))


def _deviations(problem: Problem, sign: int) -> Row:
    """The least (−1) or the most (+1) that each printed deviation can stand for."""
    values: Any = problem["deviations"].tolist()
    cells = [cell for row in values for cell in row] if problem["deviations"].ndim == 2 else values
    return [max(cell + sign * problem.inputs.get("rounding", ZERO), ZERO) for cell in cells]


def mean_squared_error_limits(problem: Problem) -> tuple[Fraction, Fraction]:
    return ZERO, max(*_deviations(problem, +1), problem.inputs.get("noise", ZERO)) ** 2


def frobenius_norm_limits(problem: Problem) -> tuple[Fraction, Fraction]:
    least, most = (sum(v * v for v in _deviations(problem, sign)) * _ROOT_SCALE**2 for sign in (-1, +1))
    low, high = isqrt(int(least)), isqrt(int(most))
    return Fraction(low, _ROOT_SCALE), Fraction(high + (high * high < most), _ROOT_SCALE)
