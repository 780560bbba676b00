"""Section 7: a min-max system g, by its own formulas, against the max-min system of its complements."""

from fuzzyexact.reference.formulas import MaxT
from fuzzyexact.reference.tnorms import Godel
from fuzzyexact.symbolic.terms import all_of, iff, implies
from proofs.logic.binders import alg
from proofs.logic.parameters import Column, Degree, MinMaxSystem, PerColumn, PerRow, Row
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.approximations import proposition_5, proposition_8, proposition_9
from proofs.theorems.distance import formula_is_least, passes, theorem_1_no_error_is_smaller
from proofs.theorems.notation import below, complement, definitions, equal, is_approximate_solution


def dual(g):
    """Eq. 65."""
    return MaxT(alg, g.rows, g.columns, complement(g.A), complement(g.b), Godel(alg))


def mirrors(indices, x, y):
    """x = y°."""
    return equal(indices, x, complement(y))


@theorem
def table_4_composition(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    """Eq. 64, and rows 1, 3 and 4: ψ(x) = θ(x°)°, so solutions and consistent right-hand sides mirror."""
    yield Statement(mirrors(g.rows, g.compose(x), dual(g).compose(y)), given=[mirrors(g.columns, x, y)])
    yield definitions(g.rows, g.compose(x))
    yield definitions(g.rows, dual(g).compose(y))


@theorem
def table_4_potential_solution(g: MinMaxSystem, c: PerRow, d: PerRow):
    """Row 2: r = e°."""
    r, e = g.potential_solution(c), dual(g).potential_solution(d)
    yield Statement(mirrors(g.columns, r, e), given=[mirrors(g.rows, c, d)])
    yield definitions(g.columns, r)
    yield definitions(g.columns, e)


@theorem
def table_4_closure(g: MinMaxSystem, c: PerRow, d: PerRow):
    """Row 5: U(c) = F(c°)°."""
    yield Statement(mirrors(g.rows, g.closure(c), dual(g).closure(d)), given=[mirrors(g.rows, c, d)])
    yield table_4_potential_solution(g, c, d)
    yield table_4_composition(g, g.potential_solution(c), dual(g).potential_solution(d))


@theorem
def errors_mirror(g: MinMaxSystem, c: PerRow, d: PerRow):
    yield Statement(g.error(c) == dual(g).error(d), given=[mirrors(g.rows, c, d)])
    yield definition(g.error(c))
    yield definition(dual(g).error(d))


@theorem
def cell_distances_mirror(g: MinMaxSystem, i: Row, j: Column):
    yield Statement(g.cell_distance(i, j) == dual(g).cell_distance(i, j))
    yield definition(g.cell_distance(i, j))
    yield definition(dual(g).cell_distance(i, j))


@theorem
def row_distances_mirror(g: MinMaxSystem, i: Row):
    yield Statement(g.row_distance(i) == dual(g).row_distance(i))
    yield definition(g.row_distance(i))
    yield definition(dual(g).row_distance(i))
    yield for_each(g.columns, lambda j: cell_distances_mirror(g, i, j))


@theorem
def proposition_17(g: MinMaxSystem):
    """Row 6: ∇ = Δ, between the two formulas. Theorem 1 and Corollary 8 tie each to its definition."""
    yield Statement(g.distance() == dual(g).distance())
    yield definition(g.distance())
    yield definition(dual(g).distance())
    yield for_each(g.rows, lambda i: row_distances_mirror(g, i))


@theorem
def table_4_approximate_solutions(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    """Rows 7 and 9: Υ_d = Λ_b°, and so T_d = C_b°."""
    s = dual(g)
    yield Statement(
        g.error(g.compose(x)) == s.error(s.compose(y)),
        iff(is_approximate_solution(g, x), is_approximate_solution(s, y)),
        given=[mirrors(g.columns, x, y)],
    )
    yield table_4_composition(g, x, y)
    yield errors_mirror(g, g.compose(x), s.compose(y))
    yield proposition_17(g)


@theorem
def table_4_extremal_elements(g: MinMaxSystem):
    """The first halves of rows 8 and 10: U(d̲(∇)) = F(b̄(Δ))° and ν = η°."""
    s = dual(g)
    yield Statement(
        mirrors(g.rows, g.extremal_approximation(), s.extremal_approximation()),
        mirrors(g.columns, g.extremal_approximate_solution(), s.extremal_approximate_solution()),
    )
    yield proposition_17(g)
    yield table_4_closure(g, g.lower(g.distance()), s.upper(s.distance()))
    yield table_4_potential_solution(g, g.extremal_approximation(), s.extremal_approximation())


@theorem
def proposition_18(g: MinMaxSystem, x: PerColumn):
    """ν is the lowest element of Υ_d."""
    s, nu = dual(g), g.extremal_approximate_solution()
    yield Statement(
        is_approximate_solution(g, nu), implies(is_approximate_solution(g, x), below(g.columns, nu, x))
    )
    yield table_4_extremal_elements(g)
    yield table_4_approximate_solutions(g, nu, s.extremal_approximate_solution())
    yield table_4_approximate_solutions(g, x, complement(x))
    yield proposition_8(s, complement(x))


@theorem
def corollary_8(g: MinMaxSystem, x: PerColumn):
    """max_i ∇_i is the least ‖d − ψ(x)‖, and is attained: Definition 8 and Corollary 6."""
    nu = g.extremal_approximate_solution()
    yield Statement(g.distance() <= g.error(g.compose(x)), g.error(g.compose(nu)) == g.distance())
    yield proposition_17(g)
    yield table_4_approximate_solutions(g, x, complement(x))
    yield theorem_1_no_error_is_smaller(dual(g), complement(x))
    yield proposition_18(g, x)


def mirror_passes(g, delta):
    """U(d̲(δ)) ≤ d̄(δ)."""
    return below(g.rows, g.closure(g.lower(delta)), g.upper(delta))


@theorem
def lemma_7(g: MinMaxSystem, delta: Degree):
    """The paper's c is the right-hand side of g, which is arbitrary."""
    yield Statement(iff(mirror_passes(g, delta), passes(dual(g), delta)))
    yield table_4_closure(g, g.lower(delta), dual(g).upper(delta))


@theorem
def corollary_7(g: MinMaxSystem, delta: Degree):
    yield Statement(iff(g.distance() <= delta, mirror_passes(g, delta)))
    yield lemma_7(g, delta)
    yield proposition_17(g)
    yield formula_is_least(dual(g), delta)


@theorem
def corollary_9(g: MinMaxSystem, x: PerColumn):
    """U(d̲(∇)), which is a ψ(x) by definition, is at distance ∇ and below every other element of T_d."""
    s, lowest = dual(g), g.extremal_approximation()
    yield Statement(
        g.error(lowest) == g.distance(),
        implies(is_approximate_solution(g, x), below(g.rows, lowest, g.compose(x))),
    )
    yield table_4_extremal_elements(g)
    yield errors_mirror(g, lowest, s.extremal_approximation())
    yield proposition_17(g)
    yield table_4_approximate_solutions(g, x, complement(x))
    yield table_4_composition(g, x, complement(x))
    yield proposition_5(s, complement(x))


def solves_mirrored_inequalities(g, x):
    """ψ(x) ≤ d̄(∇) and x ≥ ν."""
    nu = g.extremal_approximate_solution()
    return all_of(below(g.rows, g.compose(x), g.upper(g.distance())), below(g.columns, nu, x))


@theorem
def proposition_9_mirrored(g: MinMaxSystem, x: PerColumn):
    yield Statement(iff(is_approximate_solution(g, x), solves_mirrored_inequalities(g, x)))
    yield proposition_9(dual(g), complement(x))
    yield table_4_approximate_solutions(g, x, complement(x))
    yield table_4_composition(g, x, complement(x))
    yield table_4_extremal_elements(g)
    yield proposition_17(g)
