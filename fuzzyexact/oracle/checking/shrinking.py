"""From a failing case to a small one with plain values.

The search is greedy. It cuts out runs of rows or columns, long runs first, for as long as the case still
fails. Then it replaces values by plain ones, and cuts again. Values are handled as floats, each of which
stands for its shortest decimal.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.cases.generation import small_cases
from fuzzyexact.oracle.cases.recipes import SMALL
from fuzzyexact.oracle.judging.inputs import INPUTS

Inputs = dict[str, Array]
Item = TypeVar("Item")

# Binary floats hold these exactly, so a failure that survives them is not one of rounding.
_PLAIN = (0.5, 0.0, 1.0, 0.25, 0.75)
_MOST_CUTS = 12


def inputs_of(case: Case) -> Inputs:
    """A case's arrays of degrees as floats, by name."""
    names = case.operation.form.arrays
    return {name: case.problem[name].to_numpy() for name in names if INPUTS[name].role != "other"}


def values_in(inputs: Inputs) -> Array:
    """The distinct values, in rising order."""
    return np.unique(np.concatenate([np.empty(0), *(values.ravel() for values in inputs.values())]))


def axis_lengths(case: Case) -> dict[str, int]:
    """The length of each axis, by its letter."""
    form = case.operation.form
    return {
        axis: length
        for name in form.arrays
        for axis, length in zip(form.axes[name], case.problem[name].shape, strict=True)
    }


def taken(case: Case, **positions: Sequence[int]) -> Case:
    """The case with only these positions along the axes of these letters, in this order."""
    form, inputs = case.operation.form, case.arguments()
    for name in form.arrays:
        for number, axis in enumerate(form.axes[name]):
            if axis in positions:
                inputs[name] = inputs[name].take(positions[axis], number)
    return case.on(inputs)


def _remainders(length: int, piece: int) -> Iterator[list[int]]:
    """What is left of a range when one piece is cut out. Of many pieces, a few are tried, evenly spread."""
    pieces = -(-length // piece) if piece < length else 0
    for number in np.linspace(0, pieces - 1, min(pieces, _MOST_CUTS)).round().astype(int):
        yield [k for k in range(length) if k // piece != number]


def _piece_lengths(length: int) -> list[int]:
    return [length >> shift for shift in range(1, length.bit_length())]


def parts(case: Case, decimals: int) -> Iterator[Case]:
    """The case with a run of rows, columns or outputs cut out, long runs first."""
    lengths = axis_lengths(case)
    for piece in _piece_lengths(max(lengths.values())):
        for axis, length in lengths.items():
            for kept in _remainders(length, piece):
                cut = taken(case, **{axis: kept})
                yield cut
                # Dropping a column makes most systems inconsistent, which hides faults in solving them.
                if "b" in case.problem.inputs and axis == "m" and not cut.problem.system.is_consistent():
                    attainable = cut.problem.system.closure(cut.problem.b).to_numpy()
                    if (attainable.round(decimals) == attainable).all():
                        yield cut.on({"b": attainable})


def _plainer_than(value: float) -> list[float]:
    candidates = () if value in _PLAIN else (*_PLAIN, round(value, 1), round(value, 2))
    return list(dict.fromkeys(new for new in candidates if new != value))


def _plainer(case: Case) -> Iterator[Case]:
    """The case with a value replaced: everywhere at once, which keeps its ties, and then in one cell."""
    inputs = inputs_of(case)
    for old in values_in(inputs).tolist():
        # A 0 or a 1 that stays in the result then says that the fault needs it.
        for new in [0.5] if old in (0, 1) else _plainer_than(old):
            yield case.on({name: np.where(values == old, new, values) for name, values in inputs.items()})
    for name, values in inputs.items() if case.entries <= 2 * SMALL else ():
        for place, old in np.ndenumerate(values):
            for new in _plainer_than(float(old)):
                changed = values.copy()
                changed[place] = new
                yield case.on({name: changed})


def _descend(start: Item, steps: Callable[[Item], Iterator[Item]], fails: Callable[[Item], bool]) -> Item:
    while (step := next(filter(fails, steps(start)), None)) is not None:
        start = step
    return start


def shrink(case: Case, fails: Callable[[Case], bool], searches: int, decimals: int) -> None:
    """Offer `fails` ever simpler cases. The last that it accepts is the result.

    If no part of the case is small enough, `searches` new small cases are tried as well.
    """
    case = _descend(case, lambda each: parts(each, decimals), fails)
    if case.entries > SMALL:
        case = next(filter(fails, small_cases(case, searches, decimals)), case)
    if case.entries <= 4 * SMALL:
        _descend(_descend(case, _plainer, fails), lambda each: parts(each, decimals), fails)


def shorten(cases: tuple[Case, ...], fails: Callable[[tuple[Case, ...]], bool]) -> None:
    """Offer `fails` ever shorter parts of a sequence of cases, in the same way."""

    def shorter(whole: tuple[Case, ...]) -> Iterator[tuple[Case, ...]]:
        for piece in _piece_lengths(len(whole)):
            yield from (tuple(whole[k] for k in kept) for kept in _remainders(len(whole), piece))

    _descend(cases, shorter, fails)
