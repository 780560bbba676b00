"""Solution sets {x : lower ≤ A∘x ≤ upper}. Equations, tolerances and inequalities all give one."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.compositions import Composition
from fuzzyexact.engine import optima
from fuzzyexact.engine.band import Band, abandonable
from fuzzyexact.equations.boxes import Box
from fuzzyexact.equations.complements import engine_unknowns, user_unknowns
from fuzzyexact.equations.optimization import Objective, Optimization, Optimum, Sense
from fuzzyexact.errors import EmptySetError, InputError
from fuzzyexact.io import vector_for
from fuzzyexact.io.arguments import costs_for
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

_EMPTY = "the solution set is empty; for a system of equations, try approximate_solutions()"


class Solutions:
    """What all solution sets share.

    A set is a union of boxes with one corner in common. Code that serves every composition calls that
    corner `extreme()` and the opposite ones `corners()`; the subclasses give them their usual names.
    Where a term jumps, as under min-godel, a box can be open at its far corner, which is then not a member.
    """

    def __init__(self, composition: Composition, A: FuzzyArray, band: Band, why_empty: str = _EMPTY) -> None:
        self.meaning = composition
        """The composition as a value. Not part of the public interface."""
        self._A, self._band, self._why_empty = A, band, why_empty

    @property
    def A(self) -> FuzzyMatrix:
        """The matrix. Its columns are the unknowns."""
        return self._A

    @property
    def composition(self) -> str:
        """The name of the composition."""
        return self.meaning.name

    def is_empty(self) -> bool:
        """Whether no x is in the set. Takes O(nm) time, as do `x in solutions`, `bounds` and `extreme`."""
        return self._band.is_empty

    def __bool__(self) -> bool:
        return not self.is_empty()

    def __contains__(self, x: Any) -> bool:
        return self._band.contains(engine_unknowns(self.meaning, vector_for(x, "x", self._A, "A", axis=1)))

    def _occupied(self) -> Band:
        if self.is_empty():
            raise EmptySetError(self._why_empty)
        return self._band

    def extreme(self) -> FuzzyVector:
        """The one greatest element or, under a min-… composition, the one lowest.

        Raises:
            EmptySetError: The set is empty.
        """
        return user_unknowns(self.meaning, self._occupied().top, self._A.axis_labels[1])

    def bounds(self) -> tuple[FuzzyVector, FuzzyVector]:
        """The infimum and the supremum of each unknown over the set. At an open end, no member has it.

        Returns:
            A vector of the lowest values, and one of the highest. An unknown is determined where they agree.

        Raises:
            EmptySetError: The set is empty.

        >>> from fuzzyexact import solve_inequalities
        >>> solve_inequalities([[0.9, 0.9, 0], [0, 0, 0.8]], lower=[0.5, 0.3], upper=[0.6, 1]).bounds()
        (FuzzyArray([0  0  0.3]), FuzzyArray([0.6  0.6  1]))
        """
        near, far = self.extreme(), user_unknowns(self.meaning, self._band.lowest, self._A.axis_labels[1])
        return (near, far) if self.meaning.complements_unknown else (far, near)

    def corner_batches(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyMatrix]:
        """The minimal elements (maximal under min-…) as matrices with one in each row.

        Args:
            timeout: The longest wait for the next batch, in seconds, or None for no limit.

        Returns:
            A lazy iterator: free of duplicates, always in the same order, and in constant memory. There can
            be exponentially many elements.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        deadline = Deadline(timeout, "finding the next solution")
        batches = deadline.paced(iter(()) if self.is_empty() else self._band.minimal_batches())
        return (user_unknowns(self.meaning, batch, None, self._A.axis_labels[1]) for batch in batches)

    def corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyVector]:
        """The minimal elements (maximal under min-…), one at a time.

        Args:
            timeout: The longest wait for the next one, in seconds, or None for no limit.

        Returns:
            A lazy iterator over the rows of `corner_batches`, which is several times faster.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        return chain.from_iterable(self.corner_batches(timeout=timeout))

    def count_corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> int:
        """How many minimal elements (maximal under min-…) there are, without listing them.

        Args:
            timeout: The limit in seconds, or None for no limit. Counting is exponential at worst.

        Returns:
            The exact count.

        Raises:
            TimeLimitError: The count was not finished in time.
        """
        return self.count_by(Deadline(timeout, "counting"))

    def count_by(self, deadline: Deadline) -> int:
        """`count_corners` under a deadline that several sets share. Not part of the public interface."""
        return 0 if self.is_empty() else self._band.count_minimal(deadline)

    def boxes(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[Box]:
        """Boxes whose union is the set, none within another. Unlike `corners`, this misses no open end.

        Args:
            timeout: The longest wait for the next box, in seconds, or None for no limit.

        Returns:
            A lazy iterator, like that of `corners`.

        Raises:
            TimeLimitError: A wait exceeded the timeout.

        >>> from fuzzyexact import system
        >>> [str(box) for box in system([[0.7, 0.4]], [0.4]).solutions().boxes()]
        ['[0.4, 0.4] × [0, 1]', '[0, 0.4] × [0.4, 1]']
        """
        deadline = Deadline(timeout, "finding the next box")
        return iter(()) if self.is_empty() else self._boxes(deadline)

    def _boxes(self, deadline: Deadline) -> Iterator[Box]:
        near, closed = self.extreme(), (False,) * self._A.shape[1]
        for batch, open_ends in deadline.paced(self._band.corner_batches()):
            corners = user_unknowns(self.meaning, batch, None, self._A.axis_labels[1])
            for far, is_open in zip(corners, map(tuple, open_ends.tolist()), strict=True):
                is_min = self.meaning.complements_unknown
                yield Box(near, far, closed, is_open) if is_min else Box(far, near, is_open, closed)

    def minimize(
        self, costs: Any, *, objective: Objective = "linear", timeout: float | None = DEFAULT_TIMEOUT
    ) -> Optimum:
        """The least value of an objective over the set, without listing its corners.

        The linear objective is NP-hard. The other takes one pass over A.

        Args:
            costs: A rational number c_j for each unknown, of any size and sign. Labels decide the order.
            objective: "linear" for Σ_j c_j·x_j, or "max-min" for max_j min(c_j, x_j).
            timeout: The limit in seconds, or None for no limit.

        Returns:
            The exact value, a point that has it if any does, and a certificate on request.

        Raises:
            InputError: The costs are not numbers that match the unknowns.
            EmptySetError: The set is empty.
            OptimumTimeLimitError: No point was proved best in time. It carries the best one and a bound.

        >>> from fuzzyexact import system
        >>> system([[0.7, 0.4]], [0.4]).solutions().minimize([3, -2])
        <minimum -2, at [0  1]>
        """
        return self._optimum(costs, objective, "minimum", timeout)

    def maximize(
        self, costs: Any, *, objective: Objective = "linear", timeout: float | None = DEFAULT_TIMEOUT
    ) -> Optimum:
        """The greatest value of an objective over the set.

        Args:
            costs: A rational number for each unknown, as for `minimize`.
            objective: "linear" or "max-min".
            timeout: The limit in seconds, or None for no limit.

        Returns:
            The exact value, a point that has it if any does, and a certificate on request.

        Raises:
            InputError: The costs are not numbers that match the unknowns.
            EmptySetError: The set is empty.
            OptimumTimeLimitError: No point was proved best in time.

        >>> from fuzzyexact import system
        >>> system([[0.7, 0.4]], [0.4]).solutions().maximize([3, -2])
        <maximum 1.2, at [0.4  0]>
        """
        return self._optimum(costs, objective, "maximum", timeout)

    def _optimum(self, costs: Any, objective: Objective, sense: Sense, timeout: float | None) -> Optimum:
        deadline, values = Deadline(timeout, f"proving a {sense}"), costs_for(costs, self._A)
        labels = self._A.axis_labels[1]
        problem = Optimization(self.meaning, self._occupied(), labels, values, objective, sense)
        return problem.solve(deadline)

    def sparsest(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> FuzzyVector:
        """A member with the fewest entries above 0. This is NP-hard under a max-… composition.

        Args:
            timeout: The limit in seconds, or None for no limit.

        Returns:
            A minimal member, unless the set has open ends. Under a min-… composition, the lowest one.

        Raises:
            EmptySetError: The set is empty.
            TimeLimitError: No member was proved sparsest in time.

        >>> from fuzzyexact import system
        >>> system([[0.9, 0.6, 0.2], [0.1, 0.6, 0.8]], [0.6, 0.6]).solutions().sparsest()
        FuzzyArray([0  0.6  0])
        """
        return self.sparsest_by(Deadline(timeout, "proving a solution sparsest"))

    def sparsest_by(self, deadline: Deadline) -> FuzzyArray:
        """`sparsest` under a deadline that several sets share. Not part of the public interface."""
        band = self._occupied()
        if self.meaning.complements_unknown:
            return self.extreme()
        found = deadline.run(lambda: abandonable(lambda: optima.sparsest(band), band.matrix))
        return user_unknowns(self.meaning, found, self._A.axis_labels[1])

    def lexicographic_minimum(self, order: Sequence[int | str] | None = None) -> FuzzyVector:
        """The member whose first unknown is as low as can be, then its second, and so on. Takes O(nm) time.

        Args:
            order: The unknowns that come first, by index or label. The others follow in their own order.

        Returns:
            A minimal member or, under a min-… composition, the lowest one.

        Raises:
            InputError: `order` repeats an unknown, or names one that there is not.
            EmptySetError: The set is empty, or the minimum lies on an open end.

        >>> from fuzzyexact import system
        >>> solutions = system([[0.7, 0.4]], [0.4]).solutions()
        >>> solutions.lexicographic_minimum(), solutions.lexicographic_minimum([1])
        (FuzzyArray([0  0.4]), FuzzyArray([0.4  0]))
        """
        first = self._columns(() if order is None else order)
        if self.meaning.complements_unknown:
            return self.extreme()
        others = np.delete(np.arange(self._A.shape[1]), first)
        point = optima.lexicographic(self._occupied(), [*first, *others.tolist()])
        if point.is_open.any():
            raise EmptySetError(
                f"there is no lexicographic minimum: unknown {point.is_open.argmax()} can come as near as "
                "you like to an open end, but not reach it; see boxes()"
            )
        return user_unknowns(self.meaning, point.values, self._A.axis_labels[1])

    def _columns(self, order: Sequence[int | str]) -> list[int]:
        """The indices of some unknowns, given by index or label."""
        if isinstance(order, str) or not np.iterable(order):
            raise InputError(f"order must be a list of indices or labels, not {order!r}")
        labels, last = self._A.labels[1] or (), self._A.shape[1] - 1
        columns = []
        for each in order:
            if isinstance(each, str) and labels.count(each) != 1:
                raise InputError(f"order names {each!r}, but {labels.count(each)} unknowns have that label")
            is_label = isinstance(each, str)
            columns.append(
                labels.index(each) if is_label else whole_number(each, "an index in order", 0, last)
            )
        if len(set(columns)) < len(columns):
            raise InputError("order names an unknown twice")
        return columns

    def __repr__(self) -> str:
        side = self.meaning.extreme_name
        content = "empty" if self.is_empty() else f"{side} {self.extreme()}"
        return f"<{self.meaning.name} solution set: {content}>"


class SolutionSet(Solutions):
    """Solutions under a max-… composition: the boxes from each minimal element up to the greatest.

    >>> from fuzzyexact import solve_inequalities
    >>> solutions = solve_inequalities([[0.7, 0.4], [0.2, 0.9]], lower=[0.4, 0], upper=[0.6, 0.5])
    >>> solutions.greatest(), list(solutions.minimal()), solutions.count_minimal()
    (FuzzyArray([0.6  0.5]), [FuzzyArray([0.4  0]), FuzzyArray([0  0.4])], 2)
    >>> [0.1, 0.45] in solutions
    True
    """

    greatest = Solutions.extreme
    minimal = Solutions.corners
    minimal_batches = Solutions.corner_batches
    count_minimal = Solutions.count_corners


class MinMaxSolutionSet(Solutions):
    """Solutions under a min-… composition: the boxes from the lowest element up to each maximal one.

    >>> from fuzzyexact import solve_inequalities
    >>> solutions = solve_inequalities([[0.3, 0.6]], upper=[0.6], composition="min-max")
    >>> solutions.lowest(), list(solutions.maximal())
    (FuzzyArray([0  0]), [FuzzyArray([0.6  1]), FuzzyArray([1  0.6])])
    """

    lowest = Solutions.extreme
    maximal = Solutions.corners
    maximal_batches = Solutions.corner_batches
    count_maximal = Solutions.count_corners


def solution_set(composition: Composition, A: FuzzyArray, band: Band, why_empty: str = _EMPTY) -> Solutions:
    """The engine's band as a set with the names of the composition's side."""
    return (MinMaxSolutionSet if composition.complements_unknown else SolutionSet)(
        composition, A, band, why_empty
    )
