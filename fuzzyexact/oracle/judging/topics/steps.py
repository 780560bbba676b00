"""The intermediate values that papers print on the way to a result. Equation numbers are Baaj's."""

from fractions import Fraction
from math import isqrt
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.learning import predict
from fuzzyexact.oracle.judging.inputs import SAMPLES, SYSTEM, Form
from fuzzyexact.oracle.judging.kinds import Bounded
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation, step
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


_ROW = SYSTEM.plus(row="")

TABLE = [
    step("matrix", Form(A="nm"), "A", lambda problem: problem["A"]),
    step("right_side", Form(b="n"), "b", lambda problem: problem["b"]),
    step("vector", Form(x="m"), "x", lambda problem: problem["x"]),
    step("transpose", Form(A="nm"), "Aᵗ", lambda problem: problem["A"].T),
    step("matrix_complement", Form(A="nm"), "1 − A", lambda problem: problem["A"].complement()),
    step("right_side_complement", Form(b="n"), "1 − b", lambda problem: problem["b"].complement()),
    step(
        "potential_solution",
        SYSTEM,
        "the greatest x with A∘x ≤ b or, under min-…, the lowest with A∘x ≥ b",
        lambda problem: problem.map.limit(problem.b),
    ),
    step("lower_limits", SYSTEM, "(b − Δ)⁺", lambda problem: problem.approximate_solutions.lower),
    step("upper_limits", SYSTEM, "min(b + Δ, 1)", lambda problem: problem.approximate_solutions.upper),
    step(
        "image", Form(A="nm", x="m"), "A∘x", lambda problem: problem.map(problem.vector("x", axis=1).tolist())
    ),
    step(
        "error",
        SYSTEM.plus(x="m"),
        "max_i |(A∘x)_i − b_i|",
        lambda problem: problem.system.error_of(problem.vector("x", axis=1)),
    ),
    step("predictions", Form(X="nm", W="pm"), "W∘x for each sample x", predictions),
    step("sample_errors", SAMPLES.plus(W="pm"), "‖y − W∘x‖ for each sample", sample_errors),
    step("implications", SYSTEM, "a_ij → b_i, in row j and column i", implications, "max-min"),
    step("sigma", Form(arguments="m"), "min((x − z)⁺/2, (y − z)⁺)", sigma, "max-min"),
    step("sigma_gaps", Form(arguments="m"), "[(x − z)⁺, (y − z)⁺]", sigma_gaps, "max-min"),
    step("sigma_limits", Form(arguments="m"), "[(x − σ)⁺, min(z + σ, 1)]", sigma_limits, "max-min"),
    step("shortfalls", _ROW, "(b_i − a_ij)⁺ for each j", shortfalls, "max-min"),
    step("sigma_table", _ROW, "σ(b_i, a_kj, b_k), in row k and column j", sigma_table, "max-min"),
    step("sigma_maxima", _ROW, "max_k σ(b_i, a_kj, b_k) for each j", sigma_maxima, "max-min"),
    Operation(
        "mean_squared_error",
        Form(deviations="pm"),
        Bounded(
            mean_squared_error_limits,
            "max and min are 1-Lipschitz: no output errs by more than the largest deviation or noise, "
            "so no mean squared error exceeds its square",
        ),
        compositions=("max-min", "min-max"),
    ),
    Operation(
        "reconstruction_error",
        Form(deviations="pm"),
        Bounded(frobenius_norm_limits, "it is the square root of the sum of the squared deviations"),
    ),
]
