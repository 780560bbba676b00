"""Theorems at one small size, where maxima and quantifiers are written out and no rule is needed.

The parameters are built here from numbered unknowns and plain lists. Nothing of how `logic/parameters.py`
builds or names them is used, so a fault there cannot hide behind the same fault here.
"""

import inspect
from functools import cache
from itertools import count, product

import z3

from fuzzyexact.reference.formulas import Learning, MinMax, max_of
from fuzzyexact.reference.tnorms import Godel
from fuzzyexact.symbolic.smt import UndecidedError
from fuzzyexact.symbolic.terms import unknown_degree
from proofs.logic import parameters as kinds
from proofs.logic.binders import alg
from proofs.logic.running import AnyCertificate, Certified

TWO = range(2)
_STEPS, _FIRST_STEPS = 20_000_000, 6_000_000


def _solvers(text):
    """The solvers to try in turn, each with its count of steps."""
    if "QF_NRA" in text:
        # The tactic for products is the quicker, but only the default decides a quotient of quotients.
        # A new context keeps the steps of each steady.
        yield z3.Tactic("qfnra", z3.Context()).solver(), _FIRST_STEPS
        yield z3.SimpleSolver(z3.Context()), _STEPS
    else:
        solver = z3.SimpleSolver()
        solver.set("arith.solver", 2)  # The older simplex takes half the time on written-out maxima.
        yield solver, _STEPS


@cache
def has_model_at_one_size(text):
    """Z3's answer. Raises `UndecidedError` if it has none."""
    for solver, steps in _solvers(text):
        solver.set(rlimit=steps)
        solver.from_string(text)
        if (answer := solver.check()) != z3.unknown:
            return answer == z3.sat
    raise UndecidedError(f"Z3 could not decide: {solver.reason_unknown()}")


def cases_at_one_size(theorem):
    """Each operator or composition that the theorem is stated for."""
    return next((kind.cases or kind.operators for kind in theorem.kinds if kind.scope), ()) or (Godel,)


def statement_at_one_size(theorem, case, rows=TWO, columns=TWO):
    """The statement for these rows and columns, two outputs, and one operator or composition."""
    numbers, turns, outputs = count(), count(), TWO

    def degree():
        return unknown_degree(f"x{next(numbers)}")

    def flag():
        return degree() * 2 >= 1

    def index(indices):
        return indices[next(turns) % len(indices)]

    def table(*axes, make=degree):
        entries = {place: make() for place in product(*axes)}
        return lambda *place: entries[place]

    def parts():
        return alg, rows, columns, table(rows, columns), table(rows)

    def certificate():
        problem = rows, columns, outputs, table(rows, columns), table(outputs, rows)
        solutions = table(outputs, columns), table(outputs, columns, make=flag)
        blockers = table(columns, make=flag), table(columns, make=lambda: index(rows))
        return Certified(
            *problem, degree(), flag(), *solutions, flag(), index(outputs), index(rows), *blockers
        )

    builders = {
        (kinds.Degree,): degree,
        (kinds.Flag,): flag,
        (kinds.Row,): lambda: index(rows),
        (kinds.Column,): lambda: index(columns),
        (kinds.Output,): lambda: index(outputs),
        (kinds.PerRow,): lambda: table(rows),
        (kinds.PerColumn,): lambda: table(columns),
        (kinds.PerCell,): lambda: table(rows, columns),
        (kinds.Weights,): lambda: table(outputs, columns),
        (kinds.AnyOperator, kinds.AnyTNorm, kinds.AnyImplication, kinds.AttainingOperator): lambda: case(alg),
        (kinds.AnyComposition, kinds.AttainingComposition, kinds.JumpingComposition): lambda: case,
        (kinds.MaxFormSystem, kinds.MaxTSystem): lambda: max_of(case)(*parts()),
        (kinds.ImplicationSystem, kinds.AttainingSystem): lambda: max_of(case)(*parts()),
        (kinds.MaxMinSystem,): lambda: max_of(Godel)(*parts()),
        (kinds.MinMaxSystem,): lambda: MinMax(*parts()),
        (kinds.AnyProblem,): lambda: kinds.Problem(*parts()[1:]),
        (kinds.TrainingData,): lambda: Learning(
            alg, rows, columns, outputs, table(rows, columns), table(rows, outputs), max_of(case)
        ),
        (AnyCertificate,): certificate,
    }
    builder_of = {kind: builder for group, builder in builders.items() for kind in group}
    parameters = inspect.signature(theorem.text).parameters.values()
    return next(theorem.text(*(builder_of[each.annotation]() for each in parameters)))
