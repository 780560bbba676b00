"""Quantifier-free SMT-LIB text, and the two solvers that read it."""

from fractions import Fraction
from math import inf

import cvc5
import z3

from proofs.logic.terms import REAL, IndexSet, Symbol, Term

SECONDS = 30

PRELUDE = """
(define-fun least ((x Real) (y Real)) Real (ite (<= x y) x y))
(define-fun greatest ((x Real) (y Real)) Real (ite (<= x y) y x))
"""


class Undecided(Exception):
    """A solver said `unknown` or ran out of time. That is never taken for an answer."""


def _number(value: Fraction | int) -> str:
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


def script(claims: list[Term]) -> str:
    """Assert the claims. Each binder is an unknown constant, of which only its interval is said."""
    declarations: dict[str, None] = {}
    lines: list[str] = []
    names: dict[Term, str] = {}
    nonlinear = False

    def sort_of(term: Term) -> str:
        if not isinstance(term.sort, IndexSet):
            return term.sort
        declarations[f"(declare-sort {term.sort.name} 0)"] = None
        return term.sort.name

    def name_of(term: Term) -> str:
        nonlocal nonlinear
        if term in names:
            return names[term]
        if isinstance(term.op, Fraction):
            return _number(term.op)
        name = names[term] = f"t{term.serial}"
        if term.is_binder:
            lines.append(f"(declare-const {name} {term.sort})")
        else:
            head = term.op
            if isinstance(head, Symbol):
                head = f"u_{head.name}"  # The prefix keeps it apart from SMT-LIB's names and from t0, t1, …
                declarations[
                    f"(declare-fun {head} ({' '.join(map(sort_of, term.args))}) {sort_of(term)})"
                ] = None
            nonlinear |= head in ("*", "/") and not isinstance(term.args[1].op, Fraction)
            call = f"({head} {' '.join(map(name_of, term.args))})" if term.args else head
            lines.append(f"(define-fun {name} () {sort_of(term)} {call})")
        if term.sort == REAL and (term.is_binder or isinstance(term.op, Symbol)):
            if term.low > -inf:
                lines.append(f"(assert (<= {_number(term.low)} {name}))")
            if term.high < inf:
                lines.append(f"(assert (<= {name} {_number(term.high)}))")
        return name

    assertions = [f"(assert {name_of(claim)})" for claim in claims]
    logic = f"(set-logic {'QF_NRA' if nonlinear else 'QF_UFLRA'})"
    return "\n".join([logic, PRELUDE, *declarations, *lines, *assertions])


def z3_model(text: str, seed: int = 0) -> z3.ModelRef | None:
    solver = z3.SolverFor("QF_NRA") if "QF_NRA" in text else z3.SimpleSolver()
    solver.set(timeout=int(SECONDS * 1000), random_seed=seed)
    solver.from_string(text)
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(f"Z3: {solver.reason_unknown()}")
    return solver.model() if answer == z3.sat else None


def z3_has_model(text: str, seed: int = 0) -> bool:
    return z3_model(text, seed) is not None


def cvc5_has_model(text: str, seed: int = 0) -> bool:
    solver = cvc5.Solver(cvc5.TermManager())
    options = {
        "tlimit-per": int(SECONDS * 1000),
        "seed": seed,
        "sat-random-seed": seed,
        "incremental": "false",
    }
    for option, value in options.items():
        solver.setOption(option, str(value))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "proof")
    while not (command := parser.nextCommand()).isNull():
        if reply := command.invoke(solver, parser.getSymbolManager()):
            raise Undecided(f"cvc5: {reply}")
    answer = solver.checkSat()
    if not (answer.isSat() or answer.isUnsat()):
        raise Undecided(f"cvc5: {answer}")
    return answer.isSat()
