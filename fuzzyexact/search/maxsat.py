"""PySAT's RC2 solver, under a time limit and open to Ctrl-C."""

from collections.abc import Iterable
from typing import Any

from fuzzyexact.search.deadline import Deadline

_SLICE = 300_000  # Propagations between two looks at the clock: a small part of a second.


class _Sliced:
    """A SAT solver that returns to Python often. It raises when time is up, so RC2 sees only true answers."""

    def __init__(self, solver: Any, deadline: Deadline) -> None:
        self._solver, self._deadline = solver, deadline

    def __getattr__(self, name: str) -> Any:
        self._deadline.check()
        return getattr(self._solver, name)

    def solve_limited(self, assumptions: list[int], **options: Any) -> bool:
        while True:
            self.prop_budget(_SLICE)
            answer = self._solver.solve_limited(assumptions, **options)
            if answer is not None:
                return answer


def _model(wanted: int, clauses: Iterable[list[int]], deadline: Deadline) -> list[int]:
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF()
    for variable in range(1, wanted + 1):
        formula.append([variable], weight=1)
    with RC2(formula, adapt=True) as solver:
        oracle = solver.oracle
        solver.oracle = _Sliced(oracle, deadline)
        try:
            for clause in clauses:
                solver.add_clause(clause)
            return solver.compute()
        finally:
            solver.oracle = oracle


def fewest_false(wanted: int, clauses: Iterable[list[int]], deadline: Deadline) -> list[int]:
    """A smallest set of the first `wanted` variables that the clauses force false, counted from 0."""
    from concurrent.futures import ThreadPoolExecutor

    # On the main thread PySAT would replace Python's handler of Ctrl-C with its own.
    with ThreadPoolExecutor(1) as pool:
        try:
            model = pool.submit(_model, wanted, clauses, deadline).result()
        except BaseException:
            deadline.expire()
            raise
    return [-literal - 1 for literal in model if -wanted <= literal < 0]
