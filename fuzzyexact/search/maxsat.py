"""PySAT's RC2 solver for MaxSAT, under a time limit and open to Ctrl-C.

RC2 asks a SAT solver whether all the wanted variables can be true. Each "no" comes with a set of them that
cannot, and RC2 then allows one more of that set to be false, until the answer is "yes". Here each question
is put in slices, with a look at the clock in between.
"""

from collections.abc import Iterable
from typing import Any

from fuzzyexact.search.deadline import check_time, off_thread

_SLICE = 300_000  # Propagations between two looks at the clock: a small part of a second.


class _Sliced:
    """A SAT solver that returns to Python often. It raises when time is up, so RC2 sees only true answers."""

    def __init__(self, solver: Any) -> None:
        self._solver = solver

    def __getattr__(self, name: str) -> Any:
        check_time()
        return getattr(self._solver, name)

    def solve_limited(self, assumptions: list[int], **_: Any) -> bool:
        while True:
            self.prop_budget(_SLICE)
            # Expecting an interrupt makes PySAT release the GIL, so the waiting thread can see the clock.
            answer = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return answer


def _model(wanted: int, clauses: Iterable[list[int]]) -> list[int]:
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF()
    for variable in range(1, wanted + 1):
        formula.append([variable], weight=1)
    with RC2(formula, adapt=True) as solver:
        oracle = solver.oracle
        solver.oracle = _Sliced(oracle)
        try:
            for clause in clauses:
                solver.add_clause(clause)
            return solver.compute()
        finally:
            solver.oracle = oracle


def fewest_false(wanted: int, clauses: Iterable[list[int]]) -> list[int]:
    """A smallest set of the first `wanted` variables that the clauses force false, counted from 0.

    Raises `TimeLimitError` past the deadline in force.

    >>> fewest_false(3, [[-1, -2], [-2, -3]])
    [1]
    """
    # On the main thread PySAT would replace Python's handler of Ctrl-C with its own.
    model = off_thread(lambda: _model(wanted, clauses))
    return [-literal - 1 for literal in model if -wanted <= literal < 0]
