"""Section 7 and the second halves of Table 4's rows 8 and 10: maximal approximations of a min-max system."""

from fuzzyexact.symbolic.terms import iff
from proofs.logic.parameters import MinMaxSystem, PerColumn, PerRow
from proofs.logic.rules import Statement, theorem
from proofs.theorems.duality import (
    corollary_9,
    dual,
    errors_mirror,
    mirrors,
    proposition_17,
    table_4_approximate_solutions,
    table_4_closure,
    table_4_composition,
    table_4_extremal_elements,
)
from proofs.theorems.minimal import (
    Corners,
    a_minimal_approximation_lies_under_each,
    corollary_2,
    corollary_3,
    for_each_point,
    grid_of,
    minimal_approximations_are_minimal,
    minimal_covers_are_minimal,
    proposition_11_the_list_has_the_minimal,
    theorem_3_if,
)
from proofs.theorems.notation import below, between, complement, equal, is_approximate_solution
from proofs.theorems.sanchez import proposition_1


class MirroredCorners(Corners):
    """Notation 8 and Definition 10, by min-max's own formulas. "Under" is over, and "minimal" maximal."""

    def __init__(self, g):
        self.s, grid = g, grid_of(dual(g))
        self.every = lambda claim: grid.every(lambda v: claim(complement(v)))
        self.some = lambda claim: grid.some(lambda v: claim(complement(v)))

    def under(self, indices, x, y):
        return below(indices, y, x)

    def covers(self, x):
        """ψ(x) ≤ d̄(∇)."""
        return below(self.s.rows, self.s.compose(x), self.s.upper(self.s.distance()))


def agree(g, x, y, *names):
    """Each of these sets of g has x exactly when that of its dual has y."""
    return [iff(getattr(MirroredCorners(g), name)(x), getattr(Corners(dual(g)), name)(y)) for name in names]


@theorem
def members_mirror(g: MinMaxSystem, y: PerColumn):
    x = complement(y)
    yield Statement(
        *agree(g, x, y, "covers", "is_approximate"), mirrors(g.rows, g.compose(x), dual(g).compose(y))
    )
    yield table_4_composition(g, x, y)
    yield table_4_approximate_solutions(g, x, y)
    yield proposition_17(g)


def points_mirror(g, fact=members_mirror):
    return for_each_point(dual(g), lambda v: fact(g, v))


@theorem
def maximal_covers_mirror(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    yield Statement(
        *agree(g, x, y, "covers", "is_minimal_cover", "is_listed"), given=[mirrors(g.columns, x, y)]
    )
    yield table_4_composition(g, x, y)
    yield proposition_17(g)
    yield table_4_extremal_elements(g)
    yield points_mirror(g)


@theorem
def table_4_maximal_approximations(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    """Row 8: T_d,max = C_b,min°."""
    yield Statement(
        *agree(g, x, y, "is_approximate", "gives_minimal"),
        mirrors(g.rows, g.compose(x), dual(g).compose(y)),
        given=[mirrors(g.columns, x, y)],
    )
    yield table_4_composition(g, x, y)
    yield table_4_approximate_solutions(g, x, y)
    yield points_mirror(g)


@theorem
def table_4_maximal_solutions(g: MinMaxSystem, y: PerColumn):
    """Row 10: Υ_d,max = Λ_b,min°."""
    x = complement(y)
    yield Statement(*agree(g, x, y, "is_chosen"), mirrors(g.rows, g.compose(x), dual(g).compose(y)))
    yield maximal_covers_mirror(g, x, y)
    yield table_4_maximal_approximations(g, x, y)


@theorem
def maximal_covers_are_maximal(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    yield MirroredCorners(g).covers_are_minimal(x, y)
    yield minimal_covers_are_minimal(dual(g), complement(x), complement(y))
    yield maximal_covers_mirror(g, x, complement(x))
    yield maximal_covers_mirror(g, y, complement(y))


@theorem
def maximal_approximations_are_maximal(g: MinMaxSystem, x: PerColumn, y: PerColumn):
    yield MirroredCorners(g).approximations_are_minimal(x, y)
    yield minimal_approximations_are_minimal(dual(g), complement(x), complement(y))
    yield table_4_maximal_approximations(g, x, complement(x))
    yield table_4_maximal_approximations(g, y, complement(y))


@theorem
def lists_mirror(g: MinMaxSystem, y: PerColumn):
    """The list of Notation 8 is that of Notation 6, complemented."""
    x = complement(y)
    yield Statement(*agree(g, x, y, "is_listed"), mirrors(g.rows, g.compose(x), dual(g).compose(y)))
    yield maximal_covers_mirror(g, x, y)
    yield table_4_composition(g, x, y)


@theorem
def listed_images_mirror(g: MinMaxSystem, x: PerColumn):
    y = complement(x)
    yield Statement(*agree(g, x, y, "has_listed_image"))
    yield table_4_composition(g, x, y)
    yield points_mirror(g, lists_mirror)


@theorem
def listed_rivals_mirror(g: MinMaxSystem, x: PerColumn):
    y = complement(x)
    yield Statement(*agree(g, x, y, "has_no_listed_rival"))
    yield table_4_composition(g, x, y)
    yield points_mirror(g, lists_mirror)


@theorem
def corollary_10(g: MinMaxSystem, x: PerColumn):
    yield MirroredCorners(g).list_gives_the_minimal(x)
    yield corollary_2(dual(g), complement(x))
    yield maximal_covers_mirror(g, x, complement(x))
    yield table_4_maximal_approximations(g, x, complement(x))
    yield listed_images_mirror(g, x)
    yield listed_rivals_mirror(g, x)


@theorem
def corollary_11(g: MinMaxSystem):
    """Υ_d,max is not empty, and so T_d,max is not. Proposition 19 shows that T_d,max is finite."""
    sets = MirroredCorners(g)
    yield Statement(sets.some(sets.is_chosen))
    yield corollary_3(dual(g))
    yield points_mirror(g, table_4_maximal_solutions)


@theorem
def chosen_images_mirror(g: MinMaxSystem, x: PerColumn):
    y = complement(x)
    yield Statement(MirroredCorners(g).has_chosen_image(x), given=[Corners(dual(g)).has_chosen_image(y)])
    yield table_4_composition(g, x, y)
    yield points_mirror(g, table_4_maximal_solutions)


@theorem
def proposition_19(g: MinMaxSystem, x: PerColumn):
    """Each element of T_d,max is the image of one in Υ_d,max. The reverse, and Υ_d,max ⊆ Υ_d, define it."""
    sets = MirroredCorners(g)
    yield Statement(sets.has_chosen_image(x), given=[sets.gives_minimal(x)])
    yield proposition_11_the_list_has_the_minimal(dual(g), complement(x))
    yield table_4_maximal_approximations(g, x, complement(x))
    yield chosen_images_mirror(g, x)


@theorem
def a_maximal_approximation_lies_over_each(g: MinMaxSystem, x: PerColumn):
    sets = MirroredCorners(g)
    yield Statement(sets.has_minimal_under(g.compose(x)), given=[sets.is_approximate(x)])
    yield a_minimal_approximation_lies_under_each(dual(g), complement(x))
    yield table_4_approximate_solutions(g, x, complement(x))
    yield table_4_composition(g, x, complement(x))
    yield for_each_point(dual(g), lambda v: table_4_maximal_approximations(g, complement(v), v))


@theorem
def corollary_12_if(g: MinMaxSystem, c: PerRow, w: PerColumn):
    lowest = g.extremal_approximation()
    yield Statement(
        g.error(c) == g.distance(),
        given=[
            equal(g.rows, g.closure(c), c),
            is_approximate_solution(g, w),
            between(g.rows, lowest, c, g.compose(w)),
        ],
    )
    yield theorem_3_if(dual(g), complement(c), complement(w))
    yield table_4_closure(g, c, complement(c))
    yield table_4_composition(g, w, complement(w))
    yield table_4_approximate_solutions(g, w, complement(w))
    yield table_4_extremal_elements(g)
    yield errors_mirror(g, c, complement(c))
    yield proposition_17(g)


@theorem
def corollary_12_only_if(g: MinMaxSystem, x: PerColumn):
    c = g.compose(x)
    yield Statement(
        equal(g.rows, g.closure(c), c),
        below(g.rows, g.extremal_approximation(), c),
        MirroredCorners(g).has_minimal_under(c),
        given=[is_approximate_solution(g, x)],
    )
    yield corollary_9(g, x)
    yield table_4_composition(g, x, complement(x))
    yield table_4_closure(g, c, complement(c))
    yield proposition_1(dual(g), complement(x), complement(c))
    yield a_maximal_approximation_lies_over_each(g, x)
