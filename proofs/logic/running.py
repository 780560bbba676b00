"""Running the certificate checker's own functions on solver terms, to get the condition on which they return.

Its `require` records a claim instead of raising, and its `choose`, `min` and `max` build terms. A loop over a
set of unknown size runs once, on an arbitrary index, and what it requires there is required at every index.
At one size the loops and lists are Python's own, and so is `complement`.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple
from unittest import mock

from fuzzyexact import checker
from fuzzyexact.symbolic.terms import BOOL, REAL, Term, all_of, implies, node
from proofs.logic.binders import (
    COLUMNS,
    OUTPUTS,
    ROWS,
    IndexSet,
    alg,
    every,
    fresh_index,
    require,
    substitute,
)
from proofs.logic.parameters import Kind, Part

Entries = Callable[..., Any]


class Certified(NamedTuple):
    """Training data and a certificate, as `checker.Submission` has them but with functions for its lists."""

    rows: Any
    columns: Any
    outputs: Any
    A: Entries
    targets: Entries
    distance: Term
    is_attained: Term
    solutions: Entries
    is_approached: Entries
    has_obstacle: Term
    output: Any
    row: Any
    has_blocker: Entries
    blockers: Entries


_PARTS = {
    "A": Part((ROWS, COLUMNS)),
    "targets": Part((OUTPUTS, ROWS)),
    "distance": Part(),
    "is_attained": Part((), BOOL),
    "solutions": Part((OUTPUTS, COLUMNS)),
    "is_approached": Part((OUTPUTS, COLUMNS), BOOL),
    "has_obstacle": Part((), BOOL),
    "output": Part((), OUTPUTS),
    "row": Part((), ROWS),
    "has_blocker": Part((COLUMNS,), BOOL),
    "blockers": Part((COLUMNS,), ROWS),
}
AnyCertificate = Kind(
    _PARTS,
    lambda **parts: Certified(
        ROWS,
        COLUMNS,
        OUTPUTS,
        **{name: part if _PARTS[name].axes else part() for name, part in parts.items()},
    ),
    lambda given: {
        name: part if callable(part) else lambda part=part: part for name, part in given._asdict().items()
    },
)


class _Lookup:
    """Nested lists of unknown length."""

    __iter__ = None

    def __init__(self, entry: Entries, depth: int) -> None:
        self.entry, self.depth = entry, depth

    def __getitem__(self, index: Term) -> Any:
        if self.depth == 1:
            return self.entry(index)
        return _Lookup(lambda *rest: self.entry(index, *rest), self.depth - 1)


def _lists(entry: Entries, axes: list[Any]) -> Any:
    if not axes:
        return entry()
    if isinstance(axes[0], IndexSet):
        return _Lookup(entry, len(axes))
    return [_lists(lambda *rest, i=i: entry(i, *rest), axes[1:]) for i in axes[0]]


def _truth(value: Term | bool) -> Term:
    return (all_of() if value else ~all_of()) if isinstance(value, bool) else value


def choose(condition: Term, then: Any, otherwise: Any) -> Term:
    """The checker's `choose`, on claims or on numbers."""
    then, otherwise = _truth(then), _truth(otherwise)
    if then.sort == BOOL:
        return implies(condition, then) & implies(~condition, otherwise)
    return node("ite", REAL, condition, then, otherwise)


_ARITHMETIC = {"choose": choose, "min": alg.min, "max": alg.max, "ZERO": alg.zero, "ONE": alg.one}


class _Loop:
    """A set of unknown size, for a `for` to run over."""

    def __init__(self, indices: IndexSet, open_indices: list[Term]) -> None:
        self.indices, self.open_indices = indices, open_indices

    def __iter__(self) -> Iterator[Term]:
        index = fresh_index(self.indices)
        self.open_indices.append(index)
        yield index
        require(self.open_indices.pop() is index, "the checker leaves a loop early")


def _over(binder: Callable[..., Term], index: Term, term: Term) -> Term:
    return binder(index.sort, lambda other: substitute(term, index, other))


def run(
    function: Callable[[checker.Submission], Any], composition: str, given: Certified
) -> tuple[Term, Any]:
    """The condition on which a function of the checker returns, and what it returns."""
    open_indices: list[Term] = []
    required: list[Term] = []

    def record(condition: Term | bool, *_: object) -> None:
        required.append(
            reduce(lambda claim, index: _over(every, index, claim), open_indices[::-1], _truth(condition))
        )

    def maximum(*values: Any) -> Term:
        if len(values) > 1:
            return reduce(alg.max, values)
        depth = len(open_indices)
        return reduce(
            alg.max,
            [_over(alg.sup, open_indices[-1], term) if open_indices[depth:] else term for term in values[0]],
        )

    axes = {ROWS: given.rows, COLUMNS: given.columns, OUTPUTS: given.outputs}
    fields = {
        name: _lists(getattr(given, name), [axes[axis] for axis in part.axes])
        if part.axes
        else getattr(given, name)
        for name, part in _PARTS.items()
    }
    loops = [_Loop(each, open_indices) if isinstance(each, IndexSet) else each for each in axes.values()]
    replaced = _ARITHMETIC | {"require": record, "max": maximum}
    if isinstance(given.rows, IndexSet):
        replaced["complement"] = lambda grid: _Lookup(lambda i, j: 1 - grid[i][j], 2)
    with mock.patch.dict(vars(checker), replaced):
        result = function(checker.Submission(composition, *loops, **fields))
    require(not open_indices, "the checker leaves a loop early")
    return all_of(*required), result


def run_check(composition: str, given: Certified) -> tuple[Term, Term]:
    """The condition on which `checker.check` accepts what it has read, and the distance that it returns."""

    def check(claim: checker.Submission) -> Any:
        with mock.patch.object(checker, "read_claim", return_value=claim):
            return checker.check(None, None, None)

    return run(check, composition, given)


def run_part(function: Callable[..., None], composition: str, given: Certified) -> Term:
    """The condition on which one half of `verify` returns, for data in the max form."""
    return run(lambda claim: function(claim, checker.COMPOSITIONS[composition][0]), composition, given)[0]


def checker_operator(composition: str, a: Term, x: Term) -> Term:
    """O(a, x), as the checker computes it."""
    with mock.patch.dict(vars(checker), _ARITHMETIC):
        return checker.COMPOSITIONS[composition][0].apply(a, x)
