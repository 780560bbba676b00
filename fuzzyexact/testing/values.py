"""Hypothesis strategies for degrees and arrays.

Everywhere, `decimals` is the most places that a value has. None also allows fractions such as 2/3.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import whole_number
from fuzzyexact.io import array

_FREE_VALUES = 6
_flags = st.integers(0, 15)
colours = st.integers(0, _FREE_VALUES + 3)
"""Positions in a palette."""


def units(decimals: int | None) -> st.SearchStrategy[int]:
    """Denominators. The finest comes first, as a value that shrinks on it can do so in small steps."""
    if decimals is None:
        return st.sampled_from([100, 10, 12, 3, 10**9]) | st.integers(1, 1000)
    places = whole_number(decimals, "decimals", 0)
    return st.sampled_from([10**p for p in (places, places, min(places, 2), min(places, 1))])


def draw_palette(draw: st.DrawFn, unit: int) -> list[Fraction]:
    """A few multiples of 1/unit to choose entries from. Independent draws would hardly ever tie."""
    drawn = [draw(st.integers(0, unit)) for _ in range(_FREE_VALUES)]
    drawn = drawn[: _FREE_VALUES - draw(st.integers(0, _FREE_VALUES - 1))] * _FREE_VALUES
    related = min(drawn[0] + 1, unit), unit - drawn[0]
    return [Fraction(k, unit) for k in (0, unit, *drawn[:_FREE_VALUES], *related)]


def _kept(flags: Sequence[int], least: int) -> list[int]:
    """The positions of the flags above 0, made up to `least` with the last of the others."""
    return sorted(
        sorted(range(len(flags)), key=lambda i: (not flags[i], -i))[: max(least, sum(map(bool, flags)))]
    )


def draw_columns(draw: st.DrawFn, least: int, most: int) -> list[int]:
    """Which of `most` drawn columns are used. Shrinking can drop any one, and no other draw moves."""
    if least == most:
        return list(range(most))
    count, flags = draw(st.integers(least, most)), [draw(_flags) for _ in range(most)]
    return [most - count + j for j in _kept(flags[most - count :], least)]


def row_lists(row: st.SearchStrategy[Any], least: int, most: int) -> st.SearchStrategy[list[Any]]:
    """Like `st.lists`. Hypothesis cannot delete an element of many draws, so a flag on each can drop it."""
    flagged = st.lists(st.tuples(_flags, row), min_size=max(least, min(2, most)), max_size=most)
    return flagged.map(lambda rows: [rows[i][1] for i in _kept([flag for flag, _ in rows], least)])


def degrees(*, decimals: int | None = 2) -> st.SearchStrategy[Fraction]:
    """Fractions in [0, 1], shrinking to 0.

    >>> from hypothesis import given
    >>> @given(degrees(decimals=1))
    ... def test(degree):
    ...     assert 10 * degree in range(11)
    >>> test()
    """
    return units(decimals).flatmap(lambda unit: st.integers(0, unit).map(lambda k: Fraction(k, unit)))


def _lengths(shape: Any) -> list[tuple[int, int]]:
    axes = shape if isinstance(shape, tuple) else (shape,)
    if len(axes) not in (1, 2):
        raise InputError(f"shape must have one or two axes, not {shape!r}")
    for axis in axes:
        if isinstance(axis, range) and (not axis or axis.step != 1):
            raise InputError(f"a range of lengths must be non-empty and have step 1, not {axis!r}")
    ends = [(axis[0], axis[-1]) if isinstance(axis, range) else (axis, axis) for axis in axes]
    return [(whole_number(least, "each length in shape", 1), most) for least, most in ends]


def arrays(
    shape: Any = (range(1, 5), range(1, 5)), *, decimals: int | None = 2
) -> st.SearchStrategy[FuzzyArray]:
    """Vectors or matrices whose entries often tie. Each axis of `shape` is a length or a range of lengths.

    >>> from hypothesis import given
    >>> @given(arrays((range(1, 9), 2)))
    ... def test(A):
    ...     assert len(A) <= 8 and A.shape[1] == 2
    >>> test()
    """
    (least, most), *others = _lengths(shape)
    narrowest, widest = others[0] if others else (1, 1)
    denominators, rows = units(decimals), row_lists(st.tuples(*[colours] * widest), least, most)

    @st.composite
    def arrays(draw: st.DrawFn) -> FuzzyArray:
        palette, kept = draw_palette(draw, draw(denominators)), draw_columns(draw, narrowest, widest)
        matrix = array([[palette[row[j]] for j in kept] for row in draw(rows)])
        return matrix if others else matrix[:, 0]

    return arrays()
