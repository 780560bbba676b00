"""Slips made in the package's own source. Each must break a proof, and be refuted by a small system."""

import inspect
import textwrap
from typing import NamedTuple

import pytest

import proofs.theorems  # noqa: F401
from fuzzyexact import checker
from fuzzyexact.compositions import MAX_MIN, MIN_GODEL, MIN_LUKASIEWICZ, MIN_MAX
from fuzzyexact.reference.algebra import Algebra
from fuzzyexact.reference.formulas import (
    AbstractSystem,
    Learning,
    MaxForm,
    MaxT,
    MinMax,
    epsilon,
    sigma_epsilon,
)
from fuzzyexact.reference.implications import GodelImplication, GoguenImplication
from fuzzyexact.reference.tnorms import Godel, Lukasiewicz, Product, sigma_godel
from fuzzyexact.symbolic.refutation import counterexample
from fuzzyexact.symbolic.terms import evaluate
from proofs.logic.checking import NotProved, question, refute
from proofs.logic.rules import THEOREMS, forget
from proofs.logic.solvers import SEARCH_SECONDS
from proofs.small import statement_at_one_size


class Mutant(NamedTuple):
    function: object
    old: str
    new: str
    broken: str  # The theorem whose proof fails.
    refuted: str = ""  # A theorem that becomes false, if not that one.
    case: object = Godel  # The operator or composition.


ATTAINED, LEAST = "theorem_1_the_error_is_attained", "theorem_1_no_error_is_smaller"
UPPER, LOWER = "a_solution_is_within_in_each_row", "the_obstacle_bounds_the_max_form"
BLOCKED = "a_blocked_column_is_no_help"
MUTANTS = {
    "σ_G is not halved": Mutant(sigma_godel, "alg.half(", "(", "proposition_4", LEAST),
    "σ_G takes the maximum": Mutant(sigma_godel, "alg.min(", "alg.max(", "law_of_sigma", LEAST),
    "σ_G exchanges x and y": Mutant(Godel.sigma, "x, y, z)", "y, x, z)", "law_of_sigma", ATTAINED),
    "the implication has < for ≤": Mutant(
        Godel.implies,
        "(a, c, self.algebra.one, c)",
        "(c, a, c, self.algebra.one)",
        "law_of_residuation",
        "sanchez",
    ),
    "x⁺ is not clipped": Mutant(Algebra.positive, "self.zero)", "x)", "law_of_range"),
    "e takes the maximum": Mutant(MaxT.potential_solution, ".inf(", ".sup(", "adjunction", "sanchez"),
    "the implication is reversed": Mutant(
        MaxT.potential_solution, "self.A(i, j), c(i)", "c(i), self.A(i, j)", "adjunction", "sanchez"
    ),
    "δ_i omits (b_i − a_ij)⁺": Mutant(
        MaxT.cell_distance, "alg.positive(b(i) - A(i, j))", "alg.zero", "cell_distance_is_least", ATTAINED
    ),
    "σ reads row i for row k": Mutant(
        MaxT.cell_distance, "A(k, j)", "A(i, j)", "cell_distance_is_least", LEAST
    ),
    "δ_i takes the worst column": Mutant(MaxT.row_distance, ".inf(", ".sup(", "row_distance_is_least", LEAST),
    "Δ takes the best row": Mutant(AbstractSystem.distance, ".sup(", ".inf(", "formula_is_least", ATTAINED),
    "the error is one-sided": Mutant(AbstractSystem.error, "c(i) - b(i)", "alg.zero", "equation_12", LEAST),
    "the approximation is F(b)": Mutant(
        MaxT.extremal_approximation, "self.upper(self.distance())", "self.b", "proposition_5"
    ),
    "η is e": Mutant(
        AbstractSystem.extremal_approximate_solution,
        "self.extremal_approximation()",
        "self.b",
        "proposition_8",
    ),
    "H_j has ≤ for <": Mutant(
        MaxT.blocked,
        "self.b(i) - delta, self.A(i, j), alg.zero, alg.one",
        "self.A(i, j), self.b(i) - delta, alg.one, alg.zero",
        "proposition_10",
    ),
    "I_T is a union": Mutant(
        MaxT.threshold, "alg.inf(", "alg.sup(", "threshold_is_as_defined", "theorem_2_only_if"
    ),
    "ε has ≤ for <": Mutant(
        epsilon, "(y, x, alg.zero, y)", "(x, y, y, alg.zero)", "table_4_potential_solution", "proposition_18"
    ),
    "σ_ε is not halved": Mutant(sigma_epsilon, "alg.half(", "(", "cell_distances_mirror", "corollary_8"),
    "U starts from above": Mutant(
        MinMax.extremal_approximation,
        "self.lower(",
        "self.upper(",
        "table_4_extremal_elements",
        "corollary_9",
    ),
    "μ takes the best output": Mutant(Learning.least_error, ".sup(", ".inf(", "method_1", "corollary_5"),
    "the product's σ divides by y": Mutant(Product.sigma, "u + y)", "y)", "law_of_sigma", case=Product),
    "Łukasiewicz's σ is not capped": Mutant(
        Lukasiewicz.sigma, "alg.min(x,", "alg.min(alg.one,", "law_of_sigma", case=Lukasiewicz
    ),
    "Łukasiewicz's least value is c": Mutant(
        Lukasiewicz.least, "self.algebra.one - a + c", "c", "law_of_least", case=Lukasiewicz
    ),
    "Gödel's σ forgets the jump": Mutant(
        GodelImplication.sigma,
        "alg.max(passes_jump, reaches)",
        "reaches",
        "law_of_infimum",
        case=GodelImplication,
    ),
    "Gödel's operator jumps too early": Mutant(
        GodelImplication.__call__,
        "x, alg.complement(a), alg.zero, x",
        "alg.complement(a), x, x, alg.zero",
        "cells_by_complements",
        case=MIN_GODEL,
    ),
    "Goguen's σ is not capped": Mutant(
        GoguenImplication.sigma, "alg.min(x, crossing)", "crossing", "law_of_infimum", case=GoguenImplication
    ),
    "an implication's σ reads row i for row k": Mutant(
        MaxForm.cell_distance,
        "A(k, j)",
        "A(i, j)",
        "cell_distance_is_an_infimum",
        "no_error_is_under_the_infimum",
        GodelImplication,
    ),
} | {
    f"the checker {slip}": Mutant(function, old, new, broken, case=case)
    for slip, (function, old, new, broken, case) in {
        "verifies nothing": (checker.check, "verify(claim)", "pass", UPPER, MAX_MIN),
        "returns another number": (checker.check, "claim.distance", "1 - claim.distance", LOWER, MAX_MIN),
        "skips the solutions": (checker.verify, "verify_solutions(claim, operator)", "pass", UPPER, MAX_MIN),
        "skips the obstacle": (checker.verify, "verify_obstacle(claim, operator)", "pass", LOWER, MAX_MIN),
        "complements A with b": (
            checker.verify,
            "if complements_matrix",
            "if complements_targets",
            UPPER,
            MIN_LUKASIEWICZ,
        ),
        "does not complement x": (
            checker.verify,
            "complement(claim.solutions)",
            "claim.solutions",
            UPPER,
            MIN_MAX,
        ),
        "allows any error": (checker.verify_solutions, "error <= d", "error <= 1", UPPER, MAX_MIN),
        "allows too low a row": (checker.verify_solutions, "abs(", "(", UPPER, MAX_MIN),
        "takes a limit as attained": (
            checker.verify_solutions,
            "is_attained, False",
            "is_attained, True",
            UPPER,
            MIN_GODEL,
        ),
        "needs no obstacle": (checker.verify_obstacle, "(d <= 0)", "(d <= 1)", LOWER, MAX_MIN),
        "needs no blocker": (
            checker.verify_obstacle,
            "demand(is_accounted_for",
            "demand(True",
            BLOCKED,
            MAX_MIN,
        ),
        "trusts a blocker": (
            checker.verify_obstacle,
            "[j], blocks, True",
            "[j], True, True",
            BLOCKED,
            MIN_MAX,
        ),
        "takes a tie for a miss": (
            checker.verify_obstacle,
            "d)) < level",
            "d)) <= level",
            BLOCKED,
            MIN_GODEL,
        ),
    }.items()
}


def mutated_code(mutant):
    source = textwrap.dedent(inspect.getsource(mutant.function))
    assert source.count(mutant.old) == 1, "the source has changed: restate this mutant"
    namespace = dict(mutant.function.__globals__)
    exec(source.replace(mutant.old, mutant.new), namespace)
    return namespace[mutant.function.__name__].__code__


@pytest.fixture
def forgetting():
    """A statement is built once. One that was built from a changed source must not outlive its test."""
    yield
    forget()


@pytest.mark.parametrize("mutant", MUTANTS.values(), ids=MUTANTS)
def test_the_slip_breaks_a_proof_and_has_a_counterexample(mutant, forgetting, monkeypatch):
    broken, refuted = THEOREMS[mutant.broken], THEOREMS[mutant.refuted or mutant.broken]
    as_shipped = statement_at_one_size(refuted, mutant.case).claim
    case = mutant.case if mutant.case in broken.cases() else None
    # Further rounds than the true proof takes only ask the solver for ever larger models.
    monkeypatch.setattr("proofs.logic.checking.MAX_ROUNDS", refute(question(broken, case)))
    monkeypatch.setattr(mutant.function, "__code__", mutated_code(mutant))
    forget()
    with pytest.raises(NotProved):
        refute(question(broken, case))
    values = counterexample(statement_at_one_size(refuted, mutant.case).claim, SEARCH_SECONDS)
    assert values is not None
    assert evaluate(as_shipped, values)
