"""The generator behind `check`, with Hypothesis making its choices in place of a seeded schedule.

Most drafts stay small. The rest are grown along one axis, in ways that leave a search no more choices than
the small draft gave it. So a solver that lists minimal solutions naively still finishes.
"""

import numpy as np
from hypothesis import strategies as st

from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.compositions import Composition
from fuzzyexact.oracle.cases.choices import Choose, Lengths
from fuzzyexact.oracle.cases.drafts import Draft, draw_draft, multiplies
from fuzzyexact.oracle.cases.families import ROOM, Family
from fuzzyexact.oracle.cases.families.structures import (
    last_column_serves,
    last_entry_serves,
    last_row_blocks,
    last_row_out_of_reach,
)
from fuzzyexact.oracle.cases.growth import EDGES, Growth, Large, repeated, thin, thin_tied
from fuzzyexact.testing.values import choices_of, units

_MOST_DRAWN = 12
"""Under a limit up to this, Hypothesis draws every entry. A longer axis is grown from a short one."""
_SHORT = (5, 4, 3)
_TURN_DRAWS, _DRAWS_AHEAD = 3, 6
_SMALL_PER_LARGE = 2
# What lies past the last edge lies past them all, so that one exposes most.
_EDGES = (*EDGES, *[EDGES[-1]] * 6)
_ALL_TIED: dict[Family, tuple[str, int]] = {
    last_row_out_of_reach: ("n", 1),
    last_row_blocks: ("n", 1),
    last_entry_serves: ("n", 2),
    last_column_serves: ("m", 2),
}
"""The axis to repeat and the columns to start from, such that only one column can serve each row."""

_Way = tuple[Family | None, Growth, str]
"""How to make a case large. With no family of its own, it takes the one that was drawn."""


def _ways(families: list[Family], long_axes: str) -> list[_Way]:
    ways: list[_Way] = [(None, growth, axis) for axis in "nmm" for growth in (thin, thin_tied)]
    ways += [(None, thin, "n"), (None, repeated, "p")]
    ways += [(family, repeated, axis) for family, (axis, _) in _ALL_TIED.items() if family in families]
    return [way for way in ways if way[2] in long_axes]


def _grids(decimals: int | None, composition: Composition) -> st.SearchStrategy[tuple[int, int]]:
    """A denominator, and the step of the drawn values. Families move values by less than that step."""
    if decimals is None:
        return units(None).map(lambda unit: (unit, 1))
    # Hypothesis favours tiny numbers, whose products a sound float solver could not tell from 0.
    finest = 3 if multiplies(composition) else decimals
    return st.sampled_from(
        [(10**decimals, 10 ** max(decimals - places, 0)) for places in (2, 2, 2, 1, finest)]
    )


def _drawn_ahead(choose: Choose) -> Choose:
    """The same source, with its next choices made at once.

    Hypothesis discards a changed example that needs more draws than the original. Families and growths differ
    in how many they need, so it would otherwise drift toward those that need fewest.
    """
    ahead = [choose(0, 2**24) for _ in range(_DRAWS_AHEAD)]
    return lambda least, most: least + ahead.pop() % (most - least + 1) if ahead else choose(least, most)


def drafts(
    families: list[Family],
    compositions: st.SearchStrategy[Composition],
    decimals: int | None,
    shape: tuple[Lengths, ...],
) -> st.SearchStrategy[Draft]:
    """Drafts of the families, within the lengths allowed for rows, columns and outputs."""
    places = None if decimals is None else whole_number(decimals, "decimals", 0)
    rows, columns, outputs = longest = tuple(most for _, most in shape)
    short = [most if most <= _MOST_DRAWN else usual for most, usual in zip(longest, _SHORT, strict=True)]
    ways = _ways(families, "".join(a for a, most in zip("nmp", longest, strict=True) if most > _MOST_DRAWN))
    sizes = [each for way in ways for each in (*[None] * _SMALL_PER_LARGE, way)] or [None]
    positions = [st.sampled_from(range(times * len(families))) for times in (1, 2, 3)]

    @st.composite
    def drafts(draw: st.DrawFn) -> Draft:
        # Hypothesis makes most examples by copying one draw of an earlier example over a similar draw.
        # A sum of similar draws lets that change the family and the size, so that a run meets many more.
        turn, choose = sum(map(draw, positions * _TURN_DRAWS)), choices_of(draw)
        family, composition = families[turn % len(families)], draw(compositions)
        way = sizes[(turn + choose(0, len(sizes) - 1)) % len(sizes)]
        # Lowering `reach` shortens a large case step by step, until it is the small one.
        # It is drawn in two parts, since Hypothesis favours the low end of a wide range.
        reach, room = 32 * choose(0, 127) + choose(0, 31), min(choose(0, 7), 1)
        edge = min(_EDGES[(turn + choose(0, len(_EDGES) - 1)) % len(_EDGES)], reach - 1)
        drawn = tuple(
            Lengths(max(least, min(needed, most)), most)
            for (least, _), most, needed in zip(shape, short, (*ROOM.get(family, (1, 1)), 1), strict=True)
        )
        draft = draw_draft(choose, composition, *draw(_grids(places, composition)), drawn)
        draft.choose = _drawn_ahead(choose)
        if way is None or not reach:
            family(draft)
            draft.rotate()
            return draft
        own_family, growth, axis = way
        if own_family:
            height, width = min(2, rows, reach), min(_ALL_TIED[own_family][1], columns, reach)
            draft.select(np.zeros(height, int), np.zeros(width, int), np.arange(draft.shape[2]))
        Large(own_family or family, growth, axis, edge).build(draft, room, (rows, columns, outputs))
        return draft

    return drafts()
