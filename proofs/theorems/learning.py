"""Section 6: learning weights. Row k of W is the vector v of section 6.1, and u⁽ᵏ⁾ of section 6.3."""

from fuzzyexact.symbolic.terms import iff, implies
from proofs.logic.binders import alg, every, instance
from proofs.logic.parameters import Output, Row, TrainingData, Weights
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.approximations import proposition_8
from proofs.theorems.distance import equation_12, theorem_1_no_error_is_smaller
from proofs.theorems.laws import law_of_symmetry
from proofs.theorems.notation import between, definitions, equal, is_approximate_solution


def row(W, k):
    return lambda j: W(k, j)


def image(data, W, k):
    """L∘u⁽ᵏ⁾."""
    return data.system(k).compose(row(W, k))


def system_error(data, W, k):
    """‖b⁽ᵏ⁾ − L∘u⁽ᵏ⁾‖."""
    return data.system(k).error(image(data, W, k))


def output_error(data, W, k):
    """E(V) of Definition 6, where V is row k of W."""
    return data.system(k).error(lambda i: data.predict(W, i)(k))


def fits(data, W, k):
    return every(data.samples, lambda i: data.predict(W, i)(k) == data.Y(i, k))


@theorem
def lemma_5_outputs(data: TrainingData, W: Weights, i: Row, k: Output):
    yield Statement(image(data, W, k)(i) == data.predict(W, i)(k))
    yield definition(image(data, W, k)(i))
    yield definition(data.predict(W, i)(k))
    yield for_each(data.inputs, lambda j: law_of_symmetry(data.system(k).T, data.X(i, j), W(k, j)))


@theorem
def lemma_5_errors(data: TrainingData, W: Weights, k: Output):
    yield Statement(system_error(data, W, k) == output_error(data, W, k))
    yield for_each(data.samples, lambda i: lemma_5_outputs(data, W, i, k))
    yield definition(system_error(data, W, k))
    yield definition(output_error(data, W, k))


@theorem
def proposition_12(data: TrainingData, W: Weights, k: Output):
    yield Statement(iff(equal(data.samples, image(data, W, k), data.system(k).b), fits(data, W, k)))
    yield for_each(data.samples, lambda i: lemma_5_outputs(data, W, i, k))


@theorem
def proposition_13(data: TrainingData, W: Weights, k: Output):
    s = data.system(k)
    yield Statement(iff(is_approximate_solution(s, row(W, k)), output_error(data, W, k) == s.distance()))
    yield lemma_5_errors(data, W, k)


@theorem
def corollary_4(data: TrainingData, W: Weights, k: Output):
    """For one output, Δ(L, b) = min E(V)."""
    mu, best = data.system(k).distance(), data.weights()
    yield Statement(output_error(data, W, k) >= mu, output_error(data, best, k) == mu)
    yield lemma_5_errors(data, W, k)
    yield theorem_1_no_error_is_smaller(data.system(k), row(W, k))
    yield proposition_13(data, best, k)
    yield proposition_8(data.system(k), row(best, k))


def worst_system_error(data, W):
    return alg.sup(data.outputs, lambda k: system_error(data, W, k))


@theorem
def lemma_6(data: TrainingData, W: Weights):
    yield Statement(data.error(W) == worst_system_error(data, W))
    yield definition(data.error(W))
    yield definitions(data.samples, lambda i: instance(data.error(W), i))
    yield definition(worst_system_error(data, W))
    yield definitions(data.outputs, lambda k: output_error(data, W, k))
    yield for_each(data.outputs, lambda k: lemma_5_errors(data, W, k))


@theorem
def proposition_14(data: TrainingData, W: Weights):
    yield Statement(data.error(W) >= data.least_error())
    yield lemma_6(data, W)
    yield definition(worst_system_error(data, W))
    yield definition(data.least_error())
    yield for_each(data.outputs, lambda k: theorem_1_no_error_is_smaller(data.system(k), row(W, k)))


@theorem
def method_1(data: TrainingData, W: Weights):
    """Any W whose rows are approximate solutions of the (S_k) has error μ."""
    yield Statement(
        data.error(W) == data.least_error(),
        given=[every(data.outputs, lambda k: is_approximate_solution(data.system(k), row(W, k)))],
    )
    yield lemma_6(data, W)
    yield definition(worst_system_error(data, W))
    yield definition(data.least_error())


@theorem
def proposition_16(data: TrainingData):
    W = data.weights()
    yield Statement(data.error(W) == data.least_error())
    yield method_1(data, W)
    yield for_each(data.outputs, lambda k: proposition_8(data.system(k), row(W, k)))


@theorem
def corollary_5(data: TrainingData, W: Weights):
    """μ = min E(W)."""
    mu = data.least_error()
    yield Statement(data.error(W) >= mu, data.error(data.weights()) == mu)
    yield proposition_14(data, W)
    yield proposition_16(data)


@theorem
def optimal_weights_are_bands(data: TrainingData, W: Weights):
    """W is in 𝒜 exactly when each row keeps its output within μ, which may be more than that output's Δ."""
    mu = data.least_error()

    def is_within(k):
        s = data.system(k)
        return between(data.samples, s.lower(mu), image(data, W, k), s.upper(mu))

    yield Statement(iff(data.error(W) == mu, every(data.outputs, is_within)))
    yield proposition_14(data, W)
    yield lemma_6(data, W)
    yield definition(worst_system_error(data, W))
    yield for_each(data.outputs, lambda k: equation_12(data.system(k), image(data, W, k), mu))


def fits_all(data, W):
    return every(data.outputs, lambda k: fits(data, W, k))


@theorem
def no_error_is_a_perfect_fit(data: TrainingData, W: Weights):
    yield Statement(iff(data.error(W) == 0, fits_all(data, W)))
    yield definition(data.error(W))
    yield definitions(data.samples, lambda i: instance(data.error(W), i))


@theorem
def proposition_15(data: TrainingData, W: Weights):
    """Some weights fit perfectly exactly when μ = 0."""
    is_zero = data.least_error() == 0
    yield Statement(implies(fits_all(data, W), is_zero), implies(is_zero, fits_all(data, data.weights())))
    yield corollary_5(data, W)
    yield no_error_is_a_perfect_fit(data, W)
    yield no_error_is_a_perfect_fit(data, data.weights())
