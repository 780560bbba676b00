"""From a failing case to a small one with plain values, that fails in the same way."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.case import AXES, Case
from fuzzyexact.oracle.cases.generation import SMALL, UNIT, small_cases

Inputs = dict[str, Array]

# Binary floats hold these exactly, so a failure that survives them is not one of rounding.
_PLAIN = [Fraction(k, 4) for k in (2, 0, 4, 1, 3)]


def inputs_of(case: Case) -> Inputs:
    return {name: np.array(case.problem[name], object) for name in case.operation.inputs}


def with_inputs(case: Case, inputs: Inputs) -> Case:
    return case.on({name: values.tolist() for name, values in inputs.items()})


def _without(inputs: Inputs, axis: str, dropped: slice) -> Inputs:
    return {
        name: np.delete(values, dropped, AXES[name].index(axis)) if axis in AXES[name] else values
        for name, values in inputs.items()
    }


def _smaller(case: Case) -> Iterator[Case]:
    """The case without some of its rows or columns, large pieces first."""
    inputs = inputs_of(case)
    lengths = {
        axis: length for name in inputs for axis, length in zip(AXES[name], inputs[name].shape, strict=True)
    }
    piece = max(lengths.values())
    while piece > 1:
        piece //= 2
        for axis, length in lengths.items():
            for start in range(0, length, piece) if piece < length else ():
                cut = with_inputs(case, _without(inputs, axis, slice(start, start + piece)))
                yield cut
                # Dropping a column makes most systems inconsistent, which hides faults in solving them.
                if "b" in inputs and axis == "m" and not cut.problem.system.is_consistent():
                    attainable = cut.problem.system.closure(cut.problem.b).tolist()
                    if all(UNIT % value.denominator == 0 for value in attainable):
                        yield cut.on({**cut.problem.inputs, "b": attainable})


@cache
def _plainer_than(value: Fraction) -> list[Fraction]:
    return list(dict.fromkeys(new for new in (*_PLAIN, round(value, 1), round(value, 2)) if new != value))


def _plainer(case: Case) -> Iterator[Case]:
    """The case with a value replaced: everywhere at once, which keeps its ties, and then in one cell."""
    inputs = inputs_of(case)
    for old in sorted(set(case.problem.data()) - set(_PLAIN)):
        for new in _plainer_than(old):
            yield with_inputs(
                case, {name: np.where(v == old, np.array(new), v) for name, v in inputs.items()}
            )
    for name, values in inputs.items() if case.entries <= 2 * SMALL else ():
        for place, old in np.ndenumerate(values):
            for new in _plainer_than(old) if old not in _PLAIN else ():
                changed = values.copy()
                changed[place] = new
                yield with_inputs(case, inputs | {name: changed})


def shrink(case: Case, fails: Callable[[Case], bool], searches: int, out_of_time: Callable[[], bool]) -> Case:
    """If no part of the case is small enough, `searches` fresh small cases are tried as well."""

    def first_failing(*sources: Iterator[Case]) -> Case | None:
        for candidate in (each for source in sources for each in source):
            if out_of_time():
                break
            if fails(candidate):
                return candidate
        return None

    while smaller := first_failing(_smaller(case)):
        case = smaller
    if case.entries > SMALL:
        case = first_failing(small_cases(case, searches)) or case
    while case.entries <= 4 * SMALL and (plainer := first_failing(_plainer(case))):
        case = plainer
    while smaller := first_failing(_smaller(case)):
        case = smaller
    return case
