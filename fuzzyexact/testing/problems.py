"""Hypothesis strategies for systems and training sets. Each kind is built directly, and nothing is filtered.

Random systems are almost never consistent, so most of these start from a hidden x. All take a `composition`,
or None for any of the four, and `decimals` as `degrees` does.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from hypothesis import strategies as st

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import COMPOSITIONS, composition_named
from fuzzyexact.equations import compose, system
from fuzzyexact.equations.complements import user_vectors
from fuzzyexact.floating.inputs import whole_number
from fuzzyexact.io import array
from fuzzyexact.testing.cases import SystemCase, TrainingCase
from fuzzyexact.testing.values import colours, draw_columns, draw_palette, row_lists, units

Row = list[Fraction]

_GAPS_TRIED = 25
_STRIDE = Fraction(618, 1001)  # Near the golden section, so that its multiples spread evenly.


def _rounded_up(values: Row, unit: int) -> Row:
    return [Fraction(ceil(value * unit), unit) for value in values]


@cache
def _adds_places(composition: str) -> bool:
    return (10 * compose([[0.9]], [0.9], composition)[0]).denominator > 1


class _Draft(NamedTuple):
    """Raw material for every kind of system, so that shrinking can change the kind and keep the rest.

    For min-max it is that of the max-min system of the complements.
    """

    composition: str
    unit: int
    A: list[Row]
    b: Row
    x: Row
    sides: list[int]
    """For each row, whether b_i goes below, above or onto (A∘x)_i."""
    gap: Fraction

    def planted(self) -> "_Draft":
        """With b = A∘x. Where products add decimal places, A and x share the allowed ones."""
        A, x = self.A, self.x
        if _adds_places(self.composition) and 10 ** (places := len(str(self.unit)) - 1) == self.unit:
            A = [_rounded_up(row, 10 ** (places - places // 2)) for row in A]
            x = _rounded_up(x, 10 ** (places // 2))
        return self._replace(A=A, x=x, b=compose(A, x, self.composition).tolist())

    def shifted(self, value: Fraction, side: int) -> Fraction:
        return min(max(value + side * self.gap, Fraction(0)), Fraction(1))


def _random(draft: _Draft) -> _Draft:
    return draft


def _scattered(draft: _Draft) -> _Draft:
    """Consistent, with unrelated values: products and sums of 0, 1 and repeats seldom round."""

    def moved(value: Fraction, *keys: Fraction | int) -> Fraction:
        # The keys are not positions, so that shrinking can drop a row or column and keep the rest.
        return _rounded_up([(value + sum(keys) * _STRIDE) % 1], draft.unit)[0]

    steps = draft.gap * draft.unit
    rows = zip(draft.A, draft.b, draft.sides, strict=True)
    A = [
        [moved(a, steps, 7 * b, side, 4 * x) for a, x in zip(row, draft.x, strict=True)]
        for row, b, side in rows
    ]
    return draft._replace(A=A, x=[moved(x, 3 * steps, 5 * x) for x in draft.x]).planted()


def _corrupted(draft: _Draft) -> _Draft:
    planted = draft.planted()
    return planted._replace(b=[draft.b[0], *planted.b[1:]])


def _nudged(draft: _Draft) -> _Draft:
    planted = draft._replace(gap=Fraction(1, draft.unit)).planted()
    return planted._replace(b=[planted.shifted(planted.b[0], draft.sides[0] or 1), *planted.b[1:]])


def _noisy(draft: _Draft) -> _Draft:
    planted = draft.planted()
    return planted._replace(b=list(map(draft.shifted, planted.b, draft.sides)))


def _made_inconsistent(build: Callable[[_Draft], _Draft]) -> Callable[[_Draft], _Draft]:
    def inconsistent(draft: _Draft) -> _Draft:
        draft = build(draft)
        if not system(draft.A, draft.b, draft.composition).is_consistent():
            return draft
        wanted = max(draft.b[0], draft.gap)
        too_low = [min(entry, wanted - draft.gap) for entry in draft.A[0]]
        return draft._replace(A=[too_low, *draft.A[1:]], b=[wanted, *draft.b[1:]])

    return inconsistent


def _widest_gap(unit: int) -> int:
    return max(1, unit // 2)


def _tie_and_peak(draft: _Draft, j: int, gap: Fraction) -> tuple[Fraction, Fraction]:
    return max(min(draft.b[1], 1 - gap), gap), min(draft.A[0][j], 1 - gap)


def _treacherous_gap(draft: _Draft, j: int) -> Fraction:
    """The drawn gap or one soon after it, preferring one at which float64 falls short of the tie."""
    for step in range(_GAPS_TRIED):
        gap = Fraction((draft.gap * draft.unit - 1 + step) % _widest_gap(draft.unit) + 1, draft.unit)
        tie, peak = _tie_and_peak(draft, j, gap)
        if float(tie - gap) + (float(peak + gap) - float(peak)) < float(tie):
            return gap
    return draft.gap


def _tied(draft: _Draft) -> _Draft:
    """x misses no row by more than the gap, no vector does better, and a_kj = b_k + gap where x_j = 1."""
    if len(draft.A) == 1:
        return draft  # Only among other kinds; growing a row would keep those from shrinking.
    j = draft.x.index(max(draft.x))
    draft = draft._replace(x=[*draft.x[:j], Fraction(1), *draft.x[j + 1 :]]).planted()
    A = list(draft.A)
    draft = draft._replace(gap=(gap := _treacherous_gap(draft, j)))
    # Sometimes the other rows tie too. Their rounding can make up for that of the first two.
    b = list(draft.b if draft.sides[1] else map(draft.shifted, draft.b, draft.sides))
    tie, peak = _tie_and_peak(draft, j, gap)
    A[1] = [tie if k == j else min(entry, tie) for k, entry in enumerate(A[1])]
    b[1] = tie - gap
    if draft.sides[0] == draft.sides[1] == 0 and tie + gap <= 1:  # Two equal rows that want different things.
        A[0], b[0] = A[1], tie + gap
    else:  # A row that cannot get high enough.
        A[0], b[0] = [min(entry, peak) for entry in A[0]], peak + gap
    return draft._replace(A=A, b=b)


def _hard_for_floats(draft: _Draft) -> _Draft:
    """The product's implication does not jump at a tie. Its trap is a consistent system that rounds."""
    return _scattered(draft) if _adds_places(draft.composition) else _tied(draft)


def compositions() -> st.SearchStrategy[str]:
    """The names of the four compositions, shrinking to "max-min"."""
    return st.sampled_from(list(COMPOSITIONS))


def _drafts(
    composition: str | None,
    decimals: int | None,
    rows: int,
    columns: int,
    most_drafts: int = 1,
    least_rows: int = 1,
) -> st.SearchStrategy[tuple[str, list[_Draft]]]:
    """A composition, and up to `most_drafts` drafts that share their A."""
    names = compositions() if composition is None else st.just(composition_named(composition).name)
    denominators, vectors = units(decimals), st.tuples(*[colours] * columns)
    row = st.tuples(
        vectors, st.tuples(*[colours] * most_drafts), st.tuples(*[st.sampled_from([-1, 1, 0])] * most_drafts)
    )
    equations = row_lists(row, least_rows, rows)

    @st.composite
    def drafts(draw: st.DrawFn) -> tuple[str, list[_Draft]]:
        name, unit = draw(names), draw(denominators)
        kept, outputs = draw_columns(draw, 1, columns), draw_columns(draw, 1, most_drafts)
        palette, gap = draw_palette(draw, unit), Fraction(draw(st.integers(1, _widest_gap(unit))), unit)
        hidden = [draw(vectors) for _ in range(most_drafts)]
        entries, targets, sides = zip(*draw(equations), strict=True)
        A = [[palette[row[j]] for j in kept] for row in entries]
        working = "max-min" if COMPOSITIONS[name].complements_vectors else name
        return name, [
            _Draft(
                working,
                unit,
                A,
                b=[palette[row[k]] for row in targets],
                x=[palette[hidden[k][j]] for j in kept],
                sides=[row[k] for row in sides],
                gap=gap,
            )
            for k in outputs
        ]

    return drafts()


def _outward(composition: str, *parts: Any) -> list[FuzzyArray]:
    return [user_vectors(COMPOSITIONS[composition], array(part).coded) for part in parts]


def _systems(
    builders: list[Callable[[_Draft], _Draft]],
    composition: str | None,
    decimals: int | None,
    max_rows: int,
    max_columns: int,
    least_rows: int = 1,
) -> st.SearchStrategy[SystemCase]:
    sizes = whole_number(max_rows, "max_rows", least_rows), whole_number(max_columns, "max_columns", 1)
    drafts = _drafts(composition, decimals, *sizes, least_rows=least_rows)

    @st.composite
    def systems(draw: st.DrawFn) -> SystemCase:
        build, (name, (draft,)) = draw(st.sampled_from(builders)), draw(drafts)
        built = build(draft)
        A, b = _outward(name, built.A, built.b)
        return SystemCase(A, b, name)

    return systems()


def systems(
    composition: str | None = "max-min", *, decimals: int | None = 2, max_rows: int = 5, max_columns: int = 4
) -> st.SearchStrategy[SystemCase]:
    """Systems of every kind: random, consistent, nearly consistent, and with Δ on a tie.

    >>> from hypothesis import given
    >>> @given(systems(None))
    ... def test(case):
    ...     assert system(*case).approximate_solutions()
    >>> test()
    """
    barely = _made_inconsistent(_nudged)
    builders = [_random, _Draft.planted, _tied, *[_hard_for_floats] * 3, *[_scattered, barely] * 2]
    builders += [_corrupted, _noisy]
    return _systems(builders, composition, decimals, max_rows, max_columns)


def consistent_systems(
    composition: str | None = "max-min", *, decimals: int | None = 2, max_rows: int = 5, max_columns: int = 4
) -> st.SearchStrategy[SystemCase]:
    """Systems with b = A∘x for some x.

    >>> from hypothesis import given
    >>> @given(consistent_systems("max-product"))
    ... def test(case):
    ...     assert system(*case).is_consistent()
    >>> test()
    """
    return _systems([_Draft.planted, _scattered], composition, decimals, max_rows, max_columns)


def inconsistent_systems(
    composition: str | None = "max-min", *, decimals: int | None = 2, max_rows: int = 5, max_columns: int = 4
) -> st.SearchStrategy[SystemCase]:
    """Systems with Δ > 0: random ones, and consistent ones with one row or all rows disturbed.

    >>> from hypothesis import given
    >>> @given(inconsistent_systems())
    ... def test(case):
    ...     assert system(*case).distance() > 0
    >>> test()
    """
    builders = list(map(_made_inconsistent, (_random, _corrupted, _nudged, _noisy)))
    return _systems(builders, composition, decimals, max_rows, max_columns)


def tied_systems(
    composition: str | None = "max-min", *, decimals: int | None = 2, max_rows: int = 5, max_columns: int = 4
) -> st.SearchStrategy[SystemCase]:
    """Inconsistent systems in which an entry a_kj is exactly b_k + Δ, and η_j = 1 depends on it.

    The Gödel implication jumps there. For min-max the entry is b_k − Δ, and the lowest x_j is 0.

    >>> from hypothesis import given
    >>> @given(tied_systems())
    ... def test(case):
    ...     assert any(y + system(*case).distance() in row for row, y in zip(case.A, case.b))
    >>> test()
    """
    return _systems([_tied], composition, decimals, max_rows, max_columns, least_rows=2)


def training_sets(
    composition: str | None = "max-min",
    *,
    decimals: int | None = 2,
    max_samples: int = 6,
    max_inputs: int = 3,
    max_outputs: int = 3,
    noise_free: bool = False,
) -> st.SearchStrategy[TrainingCase]:
    """Samples whose outputs come from hidden weights and, unless `noise_free`, may be disturbed or random.

    >>> from hypothesis import given
    >>> @given(training_sets(noise_free=True))
    ... def test(case):
    ...     assert system(case.X, case.Y[:, 0]).is_consistent()
    >>> test()
    """
    limits = {"max_samples": max_samples, "max_inputs": max_inputs, "max_outputs": max_outputs}
    drafts = _drafts(composition, decimals, *(whole_number(size, name, 1) for name, size in limits.items()))
    builders = st.sampled_from(
        [_Draft.planted, *([] if noise_free else [_random, _corrupted, _nudged, _noisy])]
    )

    @st.composite
    def training_sets(draw: st.DrawFn) -> TrainingCase:
        build, (name, outputs) = draw(builders), draw(drafts)
        built = list(map(build, outputs))
        X, Y = _outward(name, built[0].A, [output.b for output in built])
        return TrainingCase(X, Y.T, name)

    return training_sets()
