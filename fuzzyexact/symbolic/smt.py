"""Terms as quantifier-free SMT-LIB text, and Z3's answer to it."""

from collections import defaultdict
from collections.abc import Callable
from concurrent import futures
from fractions import Fraction
from math import ceil, inf
from typing import Any

from fuzzyexact.arrays.numbers import format_number
from fuzzyexact.errors import FuzzyExactError, import_extra
from fuzzyexact.symbolic.terms import BOOL, REAL, Symbol, Term, subterms

MAX_MEGABYTES = 2000

_PRELUDE = """
(define-fun least ((x Real) (y Real)) Real (ite (<= x y) x y))
(define-fun greatest ((x Real) (y Real)) Real (ite (<= x y) y x))
"""
_PREFIX = "u_"  # Keeps an unknown's name apart from SMT-LIB's own, and from t0, t1, …
_LONGEST_WAIT = 2**32 - 1  # In milliseconds. Z3 takes it to mean no limit.


class UndecidedError(FuzzyExactError):
    """A solver gave neither a proof nor an exact counterexample. That is never taken for an answer.

    >>> from fuzzyexact.symbolic import prove
    >>> try:
    ...     prove(lambda x: 1 / x >= 1, x=())
    ... except UndecidedError as problem:
    ...     print(str(problem).partition(": it")[0])
    the claim has no value at {'x': Fraction(0, 1)}
    """


def _number(value: Fraction | int) -> str:
    top, bottom = (format_number(Fraction(part)) for part in (abs(value.numerator), value.denominator))
    return f"(- (/ {top}.0 {bottom}.0))" if value < 0 else f"(/ {top}.0 {bottom}.0)"


def script(claims: list[Term]) -> str:
    """Assert the claims, and that each unknown is within its bounds."""
    declarations: dict[str, None] = {}
    lines: list[str] = []
    names: dict[int, str] = {}
    is_linear = True
    for term in subterms(claims):
        head = term.op
        if isinstance(head, Fraction):
            names[term.serial] = _number(head)
            continue
        name = names[term.serial] = f"t{len(names)}"
        if term.sort not in (REAL, BOOL):
            declarations[f"(declare-sort {term.sort} 0)"] = None
        if isinstance(head, Symbol):
            head, domain = _PREFIX + head.name, " ".join(arg.sort for arg in term.args)
            declarations[f"(declare-fun {head} ({domain}) {term.sort})"] = None
        elif head in ("*", "/"):
            is_linear &= isinstance(term.args[1].op, Fraction)
        call = f"({head} {' '.join(names[arg.serial] for arg in term.args)})" if term.args else head
        lines.append(f"(define-fun {name} () {term.sort} {call})")
        if isinstance(term.op, Symbol) and term.low > -inf:
            lines.append(f"(assert (<= {_number(term.low)} {name}))")
        if isinstance(term.op, Symbol) and term.high < inf:
            lines.append(f"(assert (<= {name} {_number(term.high)}))")
    assertions = [f"(assert {names[each.serial]})" for each in claims]
    logic = f"(set-logic {'QF_UFLRA' if is_linear else 'QF_NRA'})"
    return "\n".join([logic, _PRELUDE, *declarations, *lines, *assertions])


def _interruptibly(job: Callable[[], Any], stop: Callable[[], None]) -> Any:
    """Python sees no Ctrl-C during a foreign call, and Z3's own handler passes it off as `unknown`."""
    with futures.ThreadPoolExecutor(1) as pool:
        running = pool.submit(job)
        try:
            while not futures.wait([running], 0.1).done:
                pass
        finally:
            while not futures.wait([running], 0.01).done:
                stop()
    return running.result()


def z3_model(text: str, seconds: float | None) -> Any:
    """A model of the script, or None if there is none."""
    z3 = import_extra("z3", "proofs")
    context = z3.Context()  # In a shared context, earlier questions would sway the answer.
    solver = z3.SimpleSolver(context)  # The default solver's tactics overrun limits of time and memory.
    wait = _LONGEST_WAIT if seconds is None else ceil(min(seconds * 1000 + 1, _LONGEST_WAIT))
    solver.set(timeout=wait, random_seed=0, ctrl_c=False, max_memory=MAX_MEGABYTES)

    def ask() -> Any:
        solver.from_string(text)
        return solver.check()

    answer = _interruptibly(ask, context.interrupt)
    if answer == z3.unknown:
        raise UndecidedError(f"Z3 could not decide: {solver.reason_unknown()}")
    return solver.model() if answer == z3.sat else None


def model_values(model: Any) -> dict[str, Fraction]:
    """Each unknown constant's value: to 30 places if it is irrational, and 0 if it does not matter."""
    values: dict[str, Fraction] = defaultdict(Fraction)
    for unknown in model.decls():
        if unknown.name().startswith(_PREFIX):
            value = model[unknown]
            rational = value.approx(30) if hasattr(value, "approx") else value
            values[unknown.name().removeprefix(_PREFIX)] = rational.as_fraction()
    return values
