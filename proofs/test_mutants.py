"""Slips made in the package's own source. Each must break a proof, and be refuted by a small system."""

import inspect
import textwrap
from typing import NamedTuple

import pytest

import proofs.theorems  # noqa: F401
from fuzzyexact.reference.algebra import Algebra
from fuzzyexact.reference.formulas import Learning, MaxT, MinMax, System, epsilon, sigma_epsilon
from fuzzyexact.reference.tnorms import Godel, Lukasiewicz, Product, sigma_godel
from fuzzyexact.symbolic.refutation import counterexample
from fuzzyexact.symbolic.terms import evaluate
from proofs.logic.checking import NotProved, prove, small_world
from proofs.logic.rules import THEOREMS
from proofs.logic.solvers import SECONDS


class Mutant(NamedTuple):
    function: object
    old: str
    new: str
    broken: str  # The theorem whose proof fails.
    refuted: str = ""  # A theorem that becomes false, if not that one.
    tnorm: type = Godel


ATTAINED, LEAST = "theorem_1_the_error_is_attained", "theorem_1_no_error_is_smaller"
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
    "Δ takes the best row": Mutant(System.distance, ".sup(", ".inf(", "formula_is_least", ATTAINED),
    "the error is one-sided": Mutant(System.error, "c(i) - b(i)", "alg.zero", "equation_12", LEAST),
    "the approximation is F(b)": Mutant(
        MaxT.extremal_approximation, "self.upper(self.distance())", "self.b", "proposition_5"
    ),
    "η is e": Mutant(
        System.extremal_approximate_solution, "self.extremal_approximation()", "self.b", "proposition_8"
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
    "the product's σ divides by y": Mutant(Product.sigma, "u + y)", "y)", "law_of_sigma", tnorm=Product),
    "Łukasiewicz's σ is not capped": Mutant(
        Lukasiewicz.sigma, "alg.min(x,", "alg.min(alg.one,", "law_of_sigma", tnorm=Lukasiewicz
    ),
    "Łukasiewicz's least value is c": Mutant(
        Lukasiewicz.least, "self.algebra.one - a + c", "c", "law_of_least", tnorm=Lukasiewicz
    ),
}


def mutated_code(mutant):
    source = textwrap.dedent(inspect.getsource(mutant.function))
    assert source.count(mutant.old) == 1, "the source has changed: restate this mutant"
    namespace = dict(mutant.function.__globals__)
    exec(source.replace(mutant.old, mutant.new), namespace)
    return namespace[mutant.function.__name__].__code__


def prove_in_every_world(theorem):
    for world in theorem.worlds():
        prove(theorem, world)


@pytest.mark.parametrize("mutant", MUTANTS.values(), ids=MUTANTS)
def test_the_slip_breaks_a_proof_and_has_a_counterexample(mutant, monkeypatch):
    refuted, world = THEOREMS[mutant.refuted or mutant.broken], small_world(mutant.tnorm)
    as_shipped = refuted.statement(world).claim
    monkeypatch.setattr(mutant.function, "__code__", mutated_code(mutant))
    with pytest.raises(NotProved):
        prove_in_every_world(THEOREMS[mutant.broken])
    values = counterexample(refuted.statement(world).claim, SECONDS)
    assert values is not None
    assert evaluate(as_shipped, values)
