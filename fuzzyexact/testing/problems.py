"""Hypothesis strategies for systems and training sets.

They are the generator behind `check`, with Hypothesis making its choices. Each kind of case is built
directly, and nothing is filtered.
"""

from fractions import Fraction

from hypothesis import strategies as st

from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.compositions import COMPOSITIONS, composition_named
from fuzzyexact.oracle.cases.choices import Lengths, pick
from fuzzyexact.oracle.cases.drafts import Draft
from fuzzyexact.oracle.cases.families import (
    CONSISTENT,
    DECIDED_LAST,
    INCONSISTENT,
    MIXED,
    Family,
)
from fuzzyexact.oracle.cases.families.structures import (
    blocked_columns,
    many_solutions,
    planted,
    scattered,
    shared_rows,
)
from fuzzyexact.oracle.cases.families.ties import costly_tie, distance_ties, least_miss, near_entries
from fuzzyexact.oracle.cases.generation import DECIMALS
from fuzzyexact.oracle.cases.growth import LONGEST
from fuzzyexact.oracle.cases.recipes import COST_RANGES, SMALL
from fuzzyexact.testing.cases import OptimizationCase, SystemCase, TrainingCase
from fuzzyexact.testing.drafts import drafts
from fuzzyexact.testing.values import choices_of

# A run has only 100 examples, and no other family stands in for these three, so they come more often.
_EVERY_FAMILY: list[Family] = [*MIXED, *DECIDED_LAST, *[least_miss, blocked_columns, costly_tie] * 2]


def compositions() -> st.SearchStrategy[str]:
    """The compositions, shrinking to "max-min".

    Returns:
        A strategy for their names.

    >>> from hypothesis import find
    >>> find(compositions(), lambda name: True)
    'max-min'
    """
    return st.sampled_from(list(COMPOSITIONS))


def _drafts(
    families: list[Family], composition: str | None, decimals: int | None, *shape: Lengths
) -> st.SearchStrategy[Draft]:
    named = (
        compositions().map(composition_named)
        if composition is None
        else st.just(composition_named(composition))
    )
    return drafts(families, named, decimals, shape)


def _system_case(draft: Draft) -> SystemCase:
    return SystemCase(draft.user_matrix(draft.A), draft.user_vectors(draft.b[:, -1]), draft.composition.name)


def _training_case(draft: Draft) -> TrainingCase:
    return TrainingCase(draft.user_matrix(draft.A), draft.user_vectors(draft.b), draft.composition.name)


def _systems(
    families: list[Family],
    composition: str | None,
    decimals: int | None,
    max_rows: int,
    max_columns: int,
    least_rows: int = 1,
) -> st.SearchStrategy[SystemCase]:
    rows = Lengths(least_rows, whole_number(max_rows, "max_rows", least_rows))
    columns = Lengths(1, whole_number(max_columns, "max_columns", 1))
    return _drafts(families, composition, decimals, rows, columns, Lengths(1, 1)).map(_system_case)


def systems(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_rows: int = LONGEST,
    max_columns: int = LONGEST,
) -> st.SearchStrategy[SystemCase]:
    """Systems of every family: consistent or nearly so, tied or nearly so, blocked, and random.

    Most are at most 5×4. About three in ten are long and thin: just past 32, 64, 128 or 256 rows or columns.

    Args:
        composition: A composition's name, or None to draw any.
        decimals: The most decimal places of any value. None also allows fractions such as 2/3.
        max_rows: The most equations.
        max_columns: The most unknowns.

    Returns:
        A strategy for `SystemCase`s.

    Raises:
        InputError: If the composition is unknown or a limit is not a whole number in range.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(systems(None))
    ... def test(case):
    ...     assert 0 <= fx.system(*case).distance() <= 1
    >>> test()
    """
    return _systems(_EVERY_FAMILY, composition, decimals, max_rows, max_columns)


def consistent_systems(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_rows: int = LONGEST,
    max_columns: int = LONGEST,
) -> st.SearchStrategy[SystemCase]:
    """Systems with b = A∘x for some x.

    Args:
        composition, decimals, max_rows, max_columns: As for `systems`.

    Returns:
        A strategy for `SystemCase`s.

    Raises:
        InputError: As for `systems`.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(consistent_systems("max-product"))
    ... def test(case):
    ...     assert fx.system(*case).is_consistent()
    >>> test()
    """
    return _systems(CONSISTENT, composition, decimals, max_rows, max_columns)


def inconsistent_systems(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_rows: int = LONGEST,
    max_columns: int = LONGEST,
) -> st.SearchStrategy[SystemCase]:
    """Systems with Δ > 0, often by a single step of the last decimal.

    Args:
        composition, decimals, max_rows, max_columns: As for `systems`.

    Returns:
        A strategy for `SystemCase`s.

    Raises:
        InputError: As for `systems`.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(inconsistent_systems())
    ... def test(case):
    ...     assert fx.system(*case).distance() > 0
    >>> test()
    """
    return _systems(INCONSISTENT, composition, decimals, max_rows, max_columns)


def tied_systems(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_rows: int = LONGEST,
    max_columns: int = LONGEST,
) -> st.SearchStrategy[SystemCase]:
    """Inconsistent systems in which an entry a_kj is exactly b_k + Δ, where formulas change branch.

    For max-min, η_j = 1 depends on that tie. Where the composition is a minimum over j, the entry is b_k − Δ,
    or its complement for min-lukasiewicz.

    Args:
        composition, decimals, max_rows, max_columns: As for `systems`, but `max_rows` is at least 2.

    Returns:
        A strategy for `SystemCase`s.

    Raises:
        InputError: As for `systems`.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(tied_systems())
    ... def test(case):
    ...     assert any(y + fx.system(*case).distance() in row for row, y in zip(case.A, case.b))
    >>> test()
    """
    return _systems([distance_ties], composition, decimals, max_rows, max_columns, least_rows=2)


def optimization_problems(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_rows: int = LONGEST,
    max_columns: int = LONGEST,
) -> st.SearchStrategy[OptimizationCase]:
    """Consistent systems, often with many minimal solutions, and whole costs of one sign or of both.

    Args:
        composition, decimals, max_rows, max_columns: As for `systems`.

    Returns:
        A strategy for `OptimizationCase`s.

    Raises:
        InputError: As for `systems`.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(optimization_problems())
    ... def test(case):
    ...     solutions = fx.system(case.A, case.b).solutions()
    ...     assert solutions.minimize(case.costs).value <= solutions.maximize(case.costs).value
    >>> test()
    """
    families: list[Family] = [*CONSISTENT, *[shared_rows] * len(CONSISTENT)]
    unpriced = _systems(families, composition, decimals, max_rows, max_columns)

    @st.composite
    def priced(draw: st.DrawFn) -> OptimizationCase:
        (A, b, name), choose = draw(unpriced), choices_of(draw)
        least, most = pick(choose, COST_RANGES)
        # The last unknowns hold the trap. The filler before them repeats their costs, to spare draws.
        costs = [Fraction(choose(least, most)) for _ in range(min(A.shape[1], SMALL))]
        return OptimizationCase(A, b, [costs[j % len(costs)] for j in range(-A.shape[1], 0)], name)

    return priced()


def training_sets(
    composition: str | None = "max-min",
    *,
    decimals: int | None = DECIMALS,
    max_samples: int = LONGEST,
    max_inputs: int = LONGEST,
    max_outputs: int = 3,
    noise_free: bool = False,
) -> st.SearchStrategy[TrainingCase]:
    """Samples whose outputs come from hidden weights, and may then be disturbed or replaced.

    Args:
        composition: A composition's name, or None to draw any.
        decimals: The most decimal places of any value. None also allows fractions such as 2/3.
        max_samples: The most rows of X and Y.
        max_inputs: The most columns of X.
        max_outputs: The most columns of Y.
        noise_free: Whether the hidden weights must fit exactly, so that μ is 0.

    Returns:
        A strategy for `TrainingCase`s.

    Raises:
        InputError: If the composition is unknown or a limit is not a whole number in range.

    >>> from hypothesis import given
    >>> import fuzzyexact as fx
    >>> @given(training_sets(noise_free=True))
    ... def test(case):
    ...     assert fx.learn(*case).error == 0
    >>> test()
    """
    limits = {"max_samples": max_samples, "max_inputs": max_inputs, "max_outputs": max_outputs}
    shape = tuple(Lengths(1, whole_number(most, name, 1)) for name, most in limits.items())
    families: list[Family] = (
        [planted, scattered, many_solutions, near_entries] if noise_free else _EVERY_FAMILY
    )
    return _drafts(families, composition, decimals, *shape).map(_training_case)
