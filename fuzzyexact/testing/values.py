"""Hypothesis strategies for degrees and arrays, and the bridge from Hypothesis to the generator of cases."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.choices import (
    Choose,
    Lengths,
    as_degrees,
    draw_columns,
    draw_palette,
    draw_positions,
    draw_rows,
)

Axis = int | range

_integers = cache(st.integers)


def choices_of(draw: st.DrawFn) -> Choose:
    """A source of choices that Hypothesis makes, and so can shrink."""
    return lambda least, most: draw(_integers(least, most))


def units(decimals: int | None) -> st.SearchStrategy[int]:
    """Denominators. The finest comes first, as a value that shrinks on it can do so in small steps."""
    if decimals is None:
        return st.sampled_from([100, 10, 12, 3, 10**9]) | st.integers(1, 1000)
    places = whole_number(decimals, "decimals", 0)
    return st.sampled_from([10**each for each in (places, places, min(places, 2), min(places, 1))])


def degrees(*, decimals: int | None = 2) -> st.SearchStrategy[Fraction]:
    """Numbers in [0, 1], shrinking to 0.

    Args:
        decimals: The most decimal places. None also allows fractions such as 2/3.

    Returns:
        A strategy for Fractions.

    Raises:
        InputError: If `decimals` is not a whole number or None.

    >>> from hypothesis import given
    >>> @given(degrees(decimals=1))
    ... def test(degree):
    ...     assert 10 * degree in range(11)
    >>> test()
    """
    return units(decimals).flatmap(lambda unit: st.integers(0, unit).map(lambda k: Fraction(k, unit)))


def _lengths(shape: Axis | tuple[Axis, ...]) -> list[Lengths]:
    axes = shape if isinstance(shape, tuple) else (shape,)
    if len(axes) not in (1, 2):
        raise InputError(f"shape must have one or two axes, not {shape!r}")
    for axis in axes:
        if isinstance(axis, range) and (not axis or axis.step != 1):
            raise InputError(f"a range of lengths must be non-empty and have step 1, not {axis!r}")
    ends = [(axis[0], axis[-1]) if isinstance(axis, range) else (axis, axis) for axis in axes]
    return [Lengths(whole_number(least, "each length in shape", 1), most) for least, most in ends]


def arrays(
    shape: Axis | tuple[Axis, ...] = (range(1, 5), range(1, 5)), *, decimals: int | None = 2
) -> st.SearchStrategy[FuzzyArray]:
    """Vectors or matrices whose entries often tie.

    Args:
        shape: One axis or two, each a length or a range of lengths.
        decimals: The most decimal places. None also allows fractions such as 2/3.

    Returns:
        A strategy for exact arrays.

    Raises:
        InputError: If the shape allows no array, or `decimals` is not a whole number or None.

    >>> from hypothesis import given
    >>> @given(arrays((range(1, 9), 2)))
    ... def test(A):
    ...     assert len(A) <= 8 and A.shape[1] == 2
    >>> test()
    """
    rows, *others = _lengths(shape)
    columns, denominators = others[0] if others else Lengths(1, 1), units(decimals)

    @st.composite
    def arrays(draw: st.DrawFn) -> FuzzyArray:
        choose, unit = choices_of(draw), draw(denominators)
        palette, kept = draw_palette(choose, unit), draw_columns(choose, columns)
        positions = draw_rows(choose, rows, lambda: draw_positions(choose, columns.most))
        return as_degrees(palette[positions[:, kept if others else 0]], unit)

    return arrays()
