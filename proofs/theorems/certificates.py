"""The certificate checker. Each premise here is what its own source requires, as `logic/running.py` finds it.

A system is training data with one output, so the theorems about μ are those about Δ too. Soundness cites
nothing about the formula for Δ.
"""

from fuzzyexact.checker import verify_obstacle
from fuzzyexact.reference.implications import TurnedGoguen
from fuzzyexact.reference.tnorms import TNorm
from fuzzyexact.symbolic.terms import all_of, any_of, implies
from proofs.logic.binders import alg, every, some
from proofs.logic.parameters import (
    AnyComposition,
    AnyProblem,
    Column,
    Degree,
    Flag,
    JumpingComposition,
    Output,
    PerColumn,
    Problem,
    Row,
    Weights,
)
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.logic.running import AnyCertificate, Certified, checker_operator, choose, run_check, run_part
from proofs.theorems.complements import error, errors_by_complements, operator_of, reduced, translated
from proofs.theorems.learning import row
from proofs.theorems.notation import clipped, definitions, equal

TRUE = all_of()


def problem_of(given, k):
    """The system of output k."""
    return Problem(given.rows, given.columns, given.A, row(given.targets, k))


def learning_error(composition, given, W):
    """The greatest error of any output, with row k of W as the unknown of output k."""
    return alg.sup(given.outputs, lambda k: error(composition, problem_of(given, k), row(W, k)))


def blocks(composition, u, x, y, z, d, is_attained, has_blocker):
    """The checker accepts that, in a lone column, row (y, z) is an obstacle to row (u, x)."""
    given = Certified(
        rows=range(2),
        columns=range(1),
        outputs=range(1),
        A=lambda i, j: (u, y)[i],
        targets=lambda k, i: (x, z)[i],
        distance=d,
        is_attained=is_attained,
        solutions=lambda k, j: None,
        is_approached=lambda k, j: None,
        has_obstacle=TRUE,
        output=0,
        row=0,
        has_blocker=lambda j: has_blocker,
        blockers=lambda j: 1,
    )
    return run_part(verify_obstacle, composition.name, given)


@theorem
def the_checker_has_the_operator(composition: AnyComposition, a: Degree, x: Degree):
    yield Statement(checker_operator(composition.name, a, x) == operator_of(composition)(a, x))


@theorem
def a_blocked_column_is_no_help(
    composition: AnyComposition,
    u: Degree,
    x: Degree,
    y: Degree,
    z: Degree,
    d: Degree,
    unknown: Degree,
    is_attained: Flag,
    has_blocker: Flag,
):
    T = operator_of(composition)
    short, over = x - T(u, unknown), T(y, unknown) - z
    yield Statement(
        any_of(short >= d, over >= d),
        implies(~is_attained, any_of(short > d, over > d)),
        given=[blocks(composition, u, x, y, z, d, is_attained, has_blocker)],
    )


def is_no_less(value, given, distance):
    """At least the distance, and more if the certificate says that it is not attained."""
    return (value >= distance) & implies(~given.is_attained, value > distance)


@theorem
def the_obstacle_bounds_the_max_form(composition: AnyComposition, given: AnyCertificate, x: PerColumn):
    accepts, d = run_check(composition.name, given)
    s, i = reduced(composition, problem_of(given, given.output)), given.row
    yield Statement(is_no_less(s.error(s.compose(x)), given, d), given=[accepts])

    def is_no_help(j):
        k = given.blockers(j)
        cells = s.A(i, j), s.b(i), s.A(k, j), s.b(k)
        return a_blocked_column_is_no_help(
            composition, *cells, d, x(j), given.is_attained, given.has_blocker(j)
        )

    yield definition(s.error(s.compose(x)))
    yield definition(s.compose(x)(i))
    yield definitions(s.columns, lambda j: s.compose(x)(given.blockers(j)))
    yield for_each(s.columns, is_no_help)


@theorem
def no_weights_beat_a_certificate(composition: AnyComposition, given: AnyCertificate, W: Weights):
    """If `check` returns d, no weights err by less, and none by as little if d is not attained."""
    accepts, d = run_check(composition.name, given)
    x = row(W, given.output)
    yield Statement(is_no_less(learning_error(composition, given, W), given, d), given=[accepts])
    yield definition(learning_error(composition, given, W))
    yield the_obstacle_bounds_the_max_form(composition, given, translated(composition, x))
    yield errors_by_complements(composition, problem_of(given, given.output), x, translated(composition, x))


def in_max_form(composition, given, k):
    """The system of output k, and its solution."""
    return reduced(composition, problem_of(given, k)), translated(composition, row(given.solutions, k))


@theorem
def a_solution_is_within_in_each_row(composition: AnyComposition, given: AnyCertificate, k: Output, i: Row):
    accepts, d = run_check(composition.name, given)
    s, x = in_max_form(composition, given, k)
    yield Statement(abs(s.compose(x)(i) - s.b(i)) <= d, given=[accepts, given.is_attained])
    yield definition(accepts)
    yield definition(s.compose(x)(i))
    yield for_each(s.columns, lambda j: the_checker_has_the_operator(composition, s.A(i, j), x(j)))


@theorem
def rows_bound_the_error(
    composition: AnyComposition, problem: AnyProblem, x: PerColumn, y: PerColumn, d: Degree, epsilon: Degree
):
    """y is x in the max form."""
    s = reduced(composition, problem)
    is_within = every(s.rows, lambda i: abs(s.compose(y)(i) - s.b(i)) <= d + epsilon)
    yield Statement(
        error(composition, problem, x) <= d + epsilon,
        given=[is_within, equal(s.columns, y, translated(composition, x))],
    )
    yield definition(s.error(s.compose(y)))
    yield errors_by_complements(composition, problem, x, y)


@theorem
def a_solution_is_within(composition: AnyComposition, given: AnyCertificate, k: Output):
    accepts, d = run_check(composition.name, given)
    problem, x = problem_of(given, k), row(given.solutions, k)
    yield Statement(error(composition, problem, x) <= d, given=[accepts, given.is_attained])
    yield for_each(given.rows, lambda i: a_solution_is_within_in_each_row(composition, given, k, i))
    yield rows_bound_the_error(composition, problem, x, translated(composition, x), d, alg.zero)


@theorem
def the_solutions_attain_a_certificate(composition: AnyComposition, given: AnyCertificate):
    """If `check` returns d and it is said to be attained, the certificate's solutions err by at most d."""
    accepts, d = run_check(composition.name, given)
    worst = learning_error(composition, given, given.solutions)
    yield Statement(worst <= d, given=[accepts, given.is_attained])
    yield definition(worst)
    yield for_each(given.outputs, lambda k: a_solution_is_within(composition, given, k))


def room(composition, given, k, j):
    """How far entry j of solution k can rise in the max form before it passes a jump that lies above it."""
    s, x = in_max_form(composition, given, k)
    return alg.inf(s.rows, lambda i: alg.if_le(alg.one, s.A(i, j) + x(j), alg.one, 1 - s.A(i, j) - x(j)))


def nudged(composition, given, epsilon):
    """The solutions in the max form, with each approached entry raised by ε, or by less if it lacks room."""

    def entry(k, j):
        x = translated(composition, given.solutions)(k, j)
        raised = clipped(x + alg.min(epsilon, room(composition, given, k, j)))
        return choose(given.is_approached(k, j), raised, x)

    return entry


@theorem
def a_limit_is_approached_in_each_row(
    composition: JumpingComposition, given: AnyCertificate, epsilon: Degree, k: Output, i: Row
):
    accepts, d = run_check(composition.name, given)
    s = reduced(composition, problem_of(given, k))
    reached = s.compose(row(nudged(composition, given, epsilon), k))(i)
    yield Statement(abs(reached - s.b(i)) <= d + epsilon, given=[accepts, epsilon > 0])
    yield definition(accepts)
    yield definition(reached)
    yield definitions(s.columns, lambda j: room(composition, given, k, j))


@theorem
def a_limit_is_approached(composition: JumpingComposition, given: AnyCertificate, epsilon: Degree, k: Output):
    accepts, d = run_check(composition.name, given)
    problem, y = problem_of(given, k), row(nudged(composition, given, epsilon), k)
    x = translated(composition, y)
    yield Statement(error(composition, problem, x) <= d + epsilon, given=[accepts, epsilon > 0])
    yield for_each(given.rows, lambda i: a_limit_is_approached_in_each_row(composition, given, epsilon, k, i))
    yield rows_bound_the_error(composition, problem, x, y, d, epsilon)


@theorem
def weights_approach_a_certificate(composition: JumpingComposition, given: AnyCertificate, epsilon: Degree):
    """If `check` returns d, then for each ε > 0 some weights err by at most d + ε."""
    accepts, d = run_check(composition.name, given)
    worst = learning_error(composition, given, translated(composition, nudged(composition, given, epsilon)))
    yield Statement(worst <= d + epsilon, given=[accepts, epsilon > 0])
    yield definition(worst)
    yield for_each(given.outputs, lambda k: a_limit_is_approached(composition, given, epsilon, k))


def can_block(composition, u, x, y, z, d):
    """For a distance that is attained, the checker accepts row (y, z) as the blocker, or accepts none."""
    return any_of(*(blocks(composition, u, x, y, z, d, TRUE, has_blocker) for has_blocker in (TRUE, ~TRUE)))


@theorem
def a_turned_goguen_need_lifts(u: Degree, y: Degree, level: Degree, c: Degree):
    """When the least unknown that lifts u to a level also lifts y to c."""
    T = TurnedGoguen(alg)
    is_high_enough = (1 - y) * (1 - level) <= (1 - u) * (1 - c)
    yield Statement(T(y, T.least(u, level)) >= c, given=[level < u, u < 1, is_high_enough])


@theorem
def a_large_sigma_blocks(composition: AnyComposition, u: Degree, x: Degree, y: Degree, z: Degree, d: Degree):
    T = operator_of(composition)
    sigma = T.sigma(u, x, y, z)
    bracket = alg.max(x - u, sigma) if isinstance(T, TNorm) else sigma
    yield Statement(can_block(composition, u, x, y, z, d), given=[d > 0, bracket >= d])
    if isinstance(T, TurnedGoguen):
        yield a_turned_goguen_need_lifts(u, y, clipped(x - d), clipped(z + d))


@theorem
def an_obstacle_exists(composition: AnyComposition, problem: AnyProblem, d: Degree, i: Row, j: Column):
    """In a row with δ_i ≥ d > 0, each column has a blocker that the checker accepts, or needs none."""
    s = reduced(composition, problem)

    def cells(k):
        return s.A(i, j), s.b(i), s.A(k, j), s.b(k)

    yield Statement(
        some(s.rows, lambda k: can_block(composition, *cells(k), d)), given=[d > 0, s.row_distance(i) >= d]
    )
    yield definition(s.row_distance(i))
    yield definition(s.cell_distance(i, j))
    yield for_each(s.rows, lambda k: a_large_sigma_blocks(composition, *cells(k), d))
