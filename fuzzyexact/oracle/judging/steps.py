"""The intermediate values that papers print on the way to a result. Equation numbers are Baaj's."""

from fractions import Fraction
from math import isqrt
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.learning import predict
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.tnorms import Godel, sigma_godel

_ROOT_SCALE = 10**30


def implications(problem: Problem) -> list[Row]:
    """a_ij → b_i, with a row for each unknown."""
    return [list(map(Godel(Exact()).implies, column, problem.b)) for column in problem.map.matrix.T]


def _arguments(problem: Problem) -> Row:
    if len(problem["arguments"]) != 3:
        raise InputError(f"arguments must be x, y and z, but has {len(problem['arguments'])} entries")
    return problem["arguments"].tolist()


def sigma(problem: Problem) -> Fraction:
    """σ(x, y, z) of the three arguments."""
    return sigma_godel(Exact(), *_arguments(problem))


def sigma_gaps(problem: Problem) -> Row:
    """The two differences that σ compares."""
    x, y, z = _arguments(problem)
    return [max(x - z, ZERO), max(y - z, ZERO)]


def sigma_limits(problem: Problem) -> Row:
    """Where x and z end up when each gives way by σ."""
    x, _, z = _arguments(problem)
    return [max(x - sigma(problem), ZERO), min(z + sigma(problem), ONE)]


def _row(problem: Problem) -> int:
    return whole_number(problem["row"], "row", 1, len(problem.b)) - 1


def shortfalls(problem: Problem) -> Row:
    """How far each entry of the chosen row falls short of its target."""
    i = _row(problem)
    return [max(problem.b[i] - a, ZERO) for a in problem.map.matrix[i]]


def sigma_table(problem: Problem) -> list[Row]:
    """σ of the chosen row against each row and column."""
    target = problem.b[_row(problem)]
    rows = zip(problem.map.matrix, problem.b, strict=True)
    return [[sigma_godel(Exact(), target, a, b) for a in row] for row, b in rows]


def sigma_maxima(problem: Problem) -> Row:
    """The greatest σ in each column of that table."""
    return list(map(max, zip(*sigma_table(problem), strict=True)))


def predictions(problem: Problem) -> FuzzyArray:
    """The outputs that the weights W give for the samples X."""
    return predict(problem.weights, problem["X"], problem.composition)


def sample_errors(problem: Problem) -> Row:
    """The largest error of each sample over its outputs."""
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
    """The range of mean squared errors that the deviations and the noise allow."""
    return ZERO, max(*_deviations(problem, +1), problem.inputs.get("noise", ZERO)) ** 2


def frobenius_norm_limits(problem: Problem) -> tuple[Fraction, Fraction]:
    """The range of norms that the printed deviations allow, with each root rounded outward."""
    least, most = (sum(v * v for v in _deviations(problem, sign)) * _ROOT_SCALE**2 for sign in (-1, +1))
    low, high = isqrt(int(least)), isqrt(int(most))
    return Fraction(low, _ROOT_SCALE), Fraction(high + (high * high < most), _ROOT_SCALE)
