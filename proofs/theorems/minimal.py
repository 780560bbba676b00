"""Section 5.3: minimal approximations.

Under each solution of the paper's inequalities lies one on a finite grid, and the rest follows from that. So
"minimal" is written as "no point of the grid is a member strictly under it". A vector that fails this is
plainly not minimal, and the two theorems named `..._are_minimal` show that one that passes it is.
"""

from fuzzyexact.symbolic.terms import all_of, iff, implies
from proofs.logic.binders import alg
from proofs.logic.grids import SUBSETS, Grid
from proofs.logic.parameters import MaxTSystem, PerColumn, PerRow
from proofs.logic.rules import Statement, definition, for_each, minimal_element, theorem
from proofs.theorems.approximations import proposition_5, proposition_8, proposition_9
from proofs.theorems.distance import theorem_1_no_error_is_smaller
from proofs.theorems.laws import law_of_growth, law_of_least
from proofs.theorems.notation import (
    below,
    between,
    clipped,
    definitions,
    equal,
    for_each_cell,
    is_approximate_solution,
)
from proofs.theorems.sanchez import lemma_1_composition_increases, proposition_1


def needs(s, lower):
    """The least x_j with which column j lifts row i to `lower`, where it can."""
    return lambda i, j: clipped(s.T.least(s.A(i, j), lower(i)))


def grid_of(s):
    return Grid(s.rows, s.columns, needs(s, s.lower(s.distance())))


def for_each_point(s, fact_at):
    return for_each(SUBSETS, lambda subset: fact_at(grid_of(s).point(subset)))


class Corners:
    """The sets of section 5.3, and its claims. `maximal.py` turns the order over for section 7."""

    def __init__(self, s):
        self.s, self.every, self.some = s, grid_of(s).every, grid_of(s).some

    def under(self, indices, x, y):
        return below(indices, x, y)

    def covers(self, x):
        """b̲(Δ) ≤ θ(x)."""
        return below(self.s.rows, self.s.lower(self.s.distance()), self.s.compose(x))

    def is_minimal_cover(self, x):
        def does_not_beat(v):
            columns = self.s.columns
            return implies(self.covers(v) & self.under(columns, v, x), self.under(columns, x, v))

        return self.covers(x) & self.every(does_not_beat)

    def is_listed(self, x):
        """Notation 6: x is one of v⁽¹⁾, …, v⁽ʰ⁾, the minimal solutions of b̲(Δ) ≤ θ(x) that are under η."""
        return self.is_minimal_cover(x) & self.under(
            self.s.columns, x, self.s.extremal_approximate_solution()
        )

    def is_approximate(self, x):
        return is_approximate_solution(self.s, x)

    def is_unbeaten(self, c, is_rival):
        """No rival has an image strictly under c."""
        rows, image = self.s.rows, self.s.compose
        return self.every(
            lambda v: implies(is_rival(v) & self.under(rows, image(v), c), self.under(rows, c, image(v)))
        )

    def gives_minimal(self, x):
        """θ(x) is in C_b,min. Each element of C_b is some θ(x)."""
        return self.is_approximate(x) & self.is_unbeaten(self.s.compose(x), self.is_approximate)

    def is_chosen(self, x):
        """Definition 5: x is in Λ_b,min."""
        return self.is_listed(x) & self.gives_minimal(x)

    def shares_image(self, x, is_wanted):
        """θ(x) is the image of a wanted point of the grid, and so is one of finitely many vectors."""
        return self.some(lambda v: is_wanted(v) & equal(self.s.rows, self.s.compose(v), self.s.compose(x)))

    def has_listed_image(self, x):
        return self.shares_image(x, self.is_listed)

    def has_chosen_image(self, x):
        return self.shares_image(x, self.is_chosen)

    def has_no_listed_rival(self, x):
        return self.is_unbeaten(self.s.compose(x), self.is_listed)

    def has_minimal_under(self, c):
        """Some c′ in C_b,min has c′ ≤ c."""
        return self.some(lambda v: self.gives_minimal(v) & self.under(self.s.rows, self.s.compose(v), c))

    def covers_are_minimal(self, x, y):
        """No y at all is a cover strictly under a minimal one, and the minimal ones are on the grid."""
        columns = self.s.columns
        return Statement(
            implies(self.covers(y) & self.under(columns, y, x), self.under(columns, x, y)),
            self.some(lambda v: equal(columns, v, x)),
            given=[self.is_minimal_cover(x)],
        )

    def approximations_are_minimal(self, x, y):
        """No approximation θ(y) at all is strictly under one in C_b,min."""
        rows, c, d = self.s.rows, self.s.compose(x), self.s.compose(y)
        return Statement(
            self.under(rows, c, d),
            given=[self.gives_minimal(x), self.is_approximate(y), self.under(rows, d, c)],
        )

    def list_gives_the_minimal(self, x):
        """Corollary 2: the list's images are in C_b, and C_b,min is the minimal ones among them."""
        is_minimal_in_list = self.has_listed_image(x) & self.has_no_listed_rival(x)
        return Statement(
            implies(self.is_listed(x), self.is_approximate(x)),
            implies(self.is_approximate(x), iff(self.gives_minimal(x), is_minimal_in_list)),
        )


def rounded_down(s, x, levels):
    """Each x_j lowered to the nearest of its column's levels, or to 0."""
    return lambda j: alg.sup(s.rows, lambda i: alg.if_le(levels(i, j), x(j), levels(i, j), alg.zero))


@theorem
def rounding_down_keeps_covering(s: MaxTSystem, x: PerColumn, lower: PerRow):
    v = rounded_down(s, x, needs(s, lower))
    yield Statement(
        below(s.columns, v, x),
        Grid(s.rows, s.columns, needs(s, lower)).has(v),
        implies(below(s.rows, lower, s.compose(x)), below(s.rows, lower, s.compose(v))),
    )
    yield definitions(s.columns, v)
    yield definitions(s.rows, s.compose(x))
    yield definitions(s.rows, s.compose(v))
    yield for_each_cell(s, lambda i, j: law_of_growth(s.T, s.A(i, j), x(j), x(j)))
    yield for_each_cell(s, lambda i, j: law_of_least(s.T, s.A(i, j), x(j), lower(i)))
    yield for_each_cell(s, lambda i, j: law_of_least(s.T, s.A(i, j), v(j), lower(i)))


@theorem
def a_minimal_cover_lies_under_each_cover(s: MaxTSystem, x: PerColumn):
    """What the paper takes from other work for Notation 6."""
    sets, levels = Corners(s), grid_of(s).levels
    yield Statement(
        sets.some(lambda v: sets.is_minimal_cover(v) & below(s.columns, v, x)), given=[sets.covers(x)]
    )
    yield rounding_down_keeps_covering(s, x, s.lower(s.distance()))
    yield minimal_element(levels, rounded_down(s, x, levels), sets.covers, s.columns, lambda v: v)


@theorem
def minimal_covers_are_minimal(s: MaxTSystem, x: PerColumn, y: PerColumn):
    yield Corners(s).covers_are_minimal(x, y)
    yield a_minimal_cover_lies_under_each_cover(s, x)
    yield a_minimal_cover_lies_under_each_cover(s, y)


@theorem
def proposition_11_the_list_is_approximate(s: MaxTSystem, x: PerColumn):
    yield Statement(is_approximate_solution(s, x), given=[Corners(s).is_listed(x)])
    yield proposition_9(s, x)


@theorem
def proposition_11_the_list_lies_under(s: MaxTSystem, x: PerColumn):
    sets = Corners(s)

    def is_under(v):
        has_lower_image = below(s.rows, s.compose(v), s.compose(x))
        return all_of(sets.is_listed(v), sets.is_approximate(v), below(s.columns, v, x), has_lower_image)

    yield Statement(sets.some(is_under), given=[sets.is_approximate(x)])
    yield proposition_9(s, x)
    yield a_minimal_cover_lies_under_each_cover(s, x)
    yield for_each_point(s, lambda v: proposition_9(s, v))
    yield for_each_point(s, lambda v: lemma_1_composition_increases(s, v, x))


@theorem
def proposition_11_the_list_has_the_minimal(s: MaxTSystem, x: PerColumn):
    """With Definition 5: each element of C_b,min is the image of a listed vector, which is in Λ_b,min."""
    sets = Corners(s)
    yield Statement(sets.has_chosen_image(x), given=[sets.gives_minimal(x)])
    yield proposition_11_the_list_lies_under(s, x)


@theorem
def minimal_approximations_are_minimal(s: MaxTSystem, x: PerColumn, y: PerColumn):
    yield Corners(s).approximations_are_minimal(x, y)
    yield proposition_11_the_list_lies_under(s, y)


@theorem
def the_list_has_a_rival_for_every_rival(s: MaxTSystem, c: PerRow, y: PerColumn):
    sets, d = Corners(s), s.compose(y)
    yield Statement(
        below(s.rows, c, d),
        given=[sets.is_unbeaten(c, sets.is_listed), sets.is_approximate(y), below(s.rows, d, c)],
    )
    yield proposition_11_the_list_lies_under(s, y)


@theorem
def corollary_2(s: MaxTSystem, x: PerColumn):
    yield Corners(s).list_gives_the_minimal(x)
    yield proposition_11_the_list_is_approximate(s, x)
    yield proposition_11_the_list_has_the_minimal(s, x)
    yield for_each_point(s, lambda v: proposition_11_the_list_is_approximate(s, v))
    yield for_each_point(s, lambda v: the_list_has_a_rival_for_every_rival(s, s.compose(x), v))


@theorem
def a_minimal_approximation_lies_under_each(s: MaxTSystem, x: PerColumn):
    sets, levels = Corners(s), grid_of(s).levels
    v = rounded_down(s, x, levels)
    yield Statement(sets.has_minimal_under(s.compose(x)), given=[sets.is_approximate(x)])
    yield rounding_down_keeps_covering(s, x, s.lower(s.distance()))
    yield proposition_9(s, x)
    yield proposition_9(s, v)
    yield lemma_1_composition_increases(s, v, x)
    yield minimal_element(levels, v, sets.is_approximate, s.rows, s.compose)


@theorem
def corollary_3(s: MaxTSystem):
    """Λ_b,min is not empty, and so C_b,min is not. Proposition 11 shows that C_b,min is finite."""
    sets, eta = Corners(s), s.extremal_approximate_solution()
    yield Statement(sets.some(sets.is_chosen))
    yield proposition_8(s, eta)
    yield a_minimal_approximation_lies_under_each(s, eta)
    yield for_each_point(s, lambda v: proposition_11_the_list_has_the_minimal(s, v))


@theorem
def theorem_3_if(s: MaxTSystem, c: PerRow, v: PerColumn):
    """A fixed point of F between any approximation θ(v), minimal or not, and the greatest is in C_b."""
    top = s.extremal_approximation()
    yield Statement(
        s.error(c) == s.distance(),
        given=[
            equal(s.rows, s.closure(c), c),
            is_approximate_solution(s, v),
            between(s.rows, s.compose(v), c, top),
        ],
    )
    yield proposition_5(s, v)
    yield theorem_1_no_error_is_smaller(s, s.potential_solution(c))
    for vector in (c, s.closure(c), s.compose(v), top):
        yield definition(s.error(vector))


@theorem
def theorem_3_only_if(s: MaxTSystem, x: PerColumn):
    """An approximation is a fixed point of F, between a minimal one and the greatest."""
    c = s.compose(x)
    yield Statement(
        equal(s.rows, s.closure(c), c),
        Corners(s).has_minimal_under(c),
        below(s.rows, c, s.extremal_approximation()),
        given=[is_approximate_solution(s, x)],
    )
    yield proposition_1(s, x, c)
    yield a_minimal_approximation_lies_under_each(s, x)
    yield proposition_5(s, x)
