"""Each composition, as it is defined, against the max form that is solved in its place."""

from fuzzyexact.reference.formulas import OPERATORS, max_form
from fuzzyexact.reference.tnorms import TNorm
from proofs.logic.binders import alg
from proofs.logic.parameters import (
    AnyComposition,
    AnyProblem,
    AttainingComposition,
    AttainingSystem,
    Degree,
    JumpingComposition,
    MaxTSystem,
    PerColumn,
    Row,
)
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.distance import theorem_1_no_error_is_smaller, theorem_1_the_error_is_attained
from proofs.theorems.implications import (
    just_above,
    no_error_is_under_the_infimum,
    the_infimum_is_always_attained,
    the_infimum_is_approached,
    top,
)
from proofs.theorems.notation import clipped, equal
from proofs.theorems.sanchez import lemma_1_composition_increases

ZERO, ONE = alg.zero, alg.one

# Row i of A∘x is the maximum or minimum over j of a function of a_ij and x_j. No package code is used.
DEFINITIONS = {
    "max-min": (alg.sup, alg.min),
    "min-max": (alg.inf, alg.max),
    "max-product": (alg.sup, lambda a, x: a * x),
    "min-probabilistic-sum": (alg.inf, lambda a, x: a + x - a * x),
    "max-lukasiewicz": (alg.sup, lambda a, x: alg.max(a + x - 1, ZERO)),
    "min-bounded-sum": (alg.inf, lambda a, x: alg.min(a + x, ONE)),
    "min-lukasiewicz": (alg.inf, lambda a, x: alg.min(1 - a + x, ONE)),
    "min-goguen": (alg.inf, lambda a, x: alg.if_le(a, x, ONE, x / alg.if_le(a, x, ONE, a))),
    "min-godel": (alg.inf, lambda a, x: alg.if_le(a, x, ONE, x)),
    "max-epsilon": (alg.sup, lambda a, x: alg.if_le(x, a, ZERO, x)),
    "left-min-lukasiewicz": (alg.inf, lambda a, x: alg.min(1 - x + a, ONE)),
    "left-min-goguen": (alg.inf, lambda a, x: alg.if_le(x, a, ONE, a / alg.if_le(x, a, ONE, x))),
    "left-min-godel": (alg.inf, lambda a, x: alg.if_le(x, a, ONE, a)),
    "left-max-epsilon": (alg.sup, lambda a, x: alg.if_le(a, x, ZERO, a)),
}


def composed(composition, problem, x):
    """A∘x, by the definition."""
    over_columns, cell = DEFINITIONS[composition.name]
    return lambda i: over_columns(problem.columns, lambda j: cell(problem.A(i, j), x(j)))


def error(composition, problem, x):
    """‖b − A∘x‖, by the definition."""
    return alg.sup(problem.rows, lambda i: abs(problem.b(i) - composed(composition, problem, x)(i)))


def translated_entry(composition, a):
    return alg.complement(a) if composition.complements_matrix else a


def translated_value(composition, value):
    return alg.complement(value) if composition.complements_vectors else value


def translated_unknown(composition, x):
    return alg.complement(x) if composition.complements_unknown else x


def translated(composition, unknowns):
    """An x in the max form, or back from it."""
    return lambda *indices: translated_unknown(composition, unknowns(*indices))


def operator_of(composition):
    return OPERATORS[composition.operator](alg)


def reduced(composition, problem):
    """What `reference.formulas.reduced` builds from lists."""

    def A(i, j):
        return translated_entry(composition, problem.A(i, j))

    return max_form(composition.operator)(
        alg, problem.rows, problem.columns, A, lambda i: translated_value(composition, problem.b(i))
    )


@theorem
def cells_by_complements(composition: AnyComposition, a: Degree, x: Degree, y: Degree):
    in_max_form = operator_of(composition)(translated_entry(composition, a), y)
    yield Statement(
        DEFINITIONS[composition.name][1](a, x) == translated_value(composition, in_max_form),
        given=[y == translated_unknown(composition, x)],
    )


@theorem
def rows_by_complements(composition: AnyComposition, problem: AnyProblem, x: PerColumn, y: PerColumn, i: Row):
    """Eq. 64, for each composition."""
    defined, in_max_form = composed(composition, problem, x)(i), reduced(composition, problem).compose(y)(i)
    yield Statement(
        defined == translated_value(composition, in_max_form),
        given=[equal(problem.columns, y, translated(composition, x))],
    )
    yield definition(defined - in_max_form)
    yield for_each(problem.columns, lambda j: cells_by_complements(composition, problem.A(i, j), x(j), y(j)))


@theorem
def errors_by_complements(composition: AnyComposition, problem: AnyProblem, x: PerColumn, y: PerColumn):
    s = reduced(composition, problem)
    defined, in_max_form = error(composition, problem, x), s.error(s.compose(y))
    yield Statement(defined == in_max_form, given=[equal(s.columns, y, translated(composition, x))])
    yield definition(defined - in_max_form)
    yield for_each(s.rows, lambda i: rows_by_complements(composition, problem, x, y, i))


@theorem
def no_error_is_under_the_distance(composition: AnyComposition, problem: AnyProblem, x: PerColumn):
    s, y = reduced(composition, problem), translated(composition, x)
    yield Statement(s.distance() <= error(composition, problem, x))
    yield errors_by_complements(composition, problem, x, y)
    yield (theorem_1_no_error_is_smaller if isinstance(s.T, TNorm) else no_error_is_under_the_infimum)(s, y)


def clipped_top(s, delta):
    return lambda j: clipped(top(s, delta)(j))


def clipping_facts(s, delta):
    """They show that the top errs as it does when clipped, since it is a vector of degrees already."""
    x, e = clipped_top(s, delta), top(s, delta)
    yield lemma_1_composition_increases(s, x, e)
    yield lemma_1_composition_increases(s, e, x)
    yield definition(s.error(s.compose(x)) - s.error(s.compose(e)))


@theorem
def degrees_attain_a_tnorm_distance(s: MaxTSystem):
    yield Statement(s.error(s.compose(clipped_top(s, s.distance()))) == s.distance())
    yield theorem_1_the_error_is_attained(s)
    yield from clipping_facts(s, s.distance())


@theorem
def degrees_attain_the_infimum(s: AttainingSystem):
    yield Statement(s.error(s.compose(clipped_top(s, s.distance()))) == s.distance())
    yield the_infimum_is_always_attained(s)
    yield from clipping_facts(s, s.distance())


@theorem
def the_distance_is_attained(composition: AttainingComposition, problem: AnyProblem):
    s = reduced(composition, problem)
    y = clipped_top(s, s.distance())
    x = translated(composition, y)
    yield Statement(error(composition, problem, x) == s.distance())
    yield errors_by_complements(composition, problem, x, y)
    yield (degrees_attain_a_tnorm_distance if isinstance(s.T, TNorm) else degrees_attain_the_infimum)(s)


@theorem
def the_distance_is_approached(composition: JumpingComposition, problem: AnyProblem, epsilon: Degree):
    s = reduced(composition, problem)
    y = top(s, just_above(s, epsilon))
    x = translated(composition, y)
    yield Statement(error(composition, problem, x) <= s.distance() + epsilon, given=[epsilon > 0])
    yield errors_by_complements(composition, problem, x, y)
    yield the_infimum_is_approached(s, epsilon)
