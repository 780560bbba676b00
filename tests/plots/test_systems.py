from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from matplotlib.figure import Figure
from matplotlib.path import Path

import fuzzyexact as fx
from fuzzyexact import plots, symbolic
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force

EXAMPLE_4 = [[0.03, 0.38, 0.26], [0.98, 0.1, 0.03], [0.77, 0.15, 0.85]]
t = sympy.Symbol("t")


def heights(points):
    return [y for _, y in points]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_example_6_is_drawn_as_printed(drawn):
    ax = plots.approximations(fx.MaxMinSystem(EXAMPLE_4, [0.54, 0.13, 0.87]))
    assert ax.get_title() == "max-min: Δ = 0.16"
    assert [line[0, 1] for line in ax.collections[0].get_segments()] == [0.54, 0.13, 0.87]
    assert [bar.get_bbox().y0 for bar in ax.patches] == pytest.approx([0.38, 0, 0.71])
    assert [bar.get_bbox().y1 for bar in ax.patches] == pytest.approx([0.7, 0.29, 1])
    assert heights(drawn(ax, "greatest")) == [0.38, 0.29, 0.85]
    assert heights(drawn(ax, "minimal (the only one)")) == [0.38, 0.1, 0.71]
    assert drawn(ax, "conflict") == [[0, 0.54]]  # No entry of that row is above 0.54 − 0.16.


@pytest.mark.parametrize("composition", COMPOSITIONS)
@pytest.mark.parametrize("seed", range(2))
def test_the_approximations_are_those_of_brute_force(drawn, composition, seed):
    random = np.random.default_rng(seed)
    A, b = (random.integers(0, 11, (4, 3)) / 10).tolist(), (random.integers(0, 11, 4) / 10).tolist()
    ax = plots.approximations(fx.system(A, b, composition), limit=50, timeout=None)
    one, many = ("lowest", "maximal") if composition.startswith("min") else ("greatest", "minimal")
    extreme = getattr(brute_force, f"{one}_approximation")(A, b, composition)
    corners = getattr(brute_force, f"{many}_approximations")(A, b, composition)
    if extreme is None:
        assert ax.get_title().endswith("which no x attains")
        assert not any(entry.startswith((one, many)) for entry in legend(ax))
        return
    assert heights(drawn(ax, one)) == list(map(float, extreme))
    x, y = np.array(drawn(ax, many)).T.reshape(2, -1, 4)
    assert sorted(y.tolist()) == sorted(np.array(corners, float).tolist())
    assert (x.round() == range(4)).all()


@pytest.mark.parametrize(("limit", "entry", "count"), [(1, "first 1", 1), (2, "all 2", 2), (9, "all 2", 2)])
def test_the_legend_says_whether_all_approximations_are_shown(drawn, limit, entry, count):
    # Row 0 makes Δ = 0.5, and row 1 needs one column, which raises row 2 or row 3.
    system = fx.MaxMinSystem([[0, 0], [1, 1], [1, 0], [0, 1]], [0.5, 1, 0.5, 0.5])
    assert len(drawn(plots.approximations(system, limit=limit), f"minimal ({entry})")) == 4 * count


@pytest.mark.parametrize(("found", "entry"), [([], "none found in time"), ([[0.5]], "first 1")])
def test_a_search_that_times_out_still_gives_a_picture(drawn, found, entry):
    class Slow(fx.MaxMinSystem):
        def corner_approximations(self, *, timeout):
            yield from map(fx.array, found)
            raise fx.TimeLimitError

    assert len(drawn(plots.approximations(Slow([[0.5]], [0.7])), f"minimal ({entry})")) == len(found)


def test_a_refused_search_is_not_called_slow(drawn):
    class Large(fx.MaxMinSystem):
        def corner_approximations(self, *, timeout):
            yield from ()
            raise fx.InputError("too large")

    assert len(drawn(plots.approximations(Large([[0.5]], [0.7])), "minimal (too large to search)")) == 0


def test_many_rows_are_drawn_as_differences_from_b(drawn):
    # With a column of ones every output is x, and the best x is the middle of b's range.
    b = np.random.default_rng(0).permutation(np.arange(1000, 9001)) / 10_000
    ax = plots.approximations(fx.MaxMinSystem(np.ones((len(b), 1)), b))
    assert np.allclose(drawn(ax, "greatest"), np.c_[b, 0.5 - b])
    assert sorted(drawn(ax, "conflict")) == [[0.1, 0], [0.9, 0]]
    band = ax.collections[1].get_paths()[0]
    for point in product(np.arange(0.1, 0.9, 0.07), np.arange(-0.505, 0.5, 0.03)):
        assert band.contains_point(point) == (abs(point[1]) <= 0.4 and 0 <= sum(point) <= 1)


def edges(ax, style):
    """The straight pieces of the outline that are drawn in a style, as pairs of points."""
    lines = [line.get_xydata() for line in ax.lines if line.get_linestyle() == style]
    return [piece[:2] for line in lines for piece in line.reshape(-1, 3, 2)]


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_the_region_its_edges_and_its_corners_are_where_the_inequalities_hold(composition):
    random, ax, seen = np.random.default_rng(0), Figure().subplots(), set()
    for _ in range(6):
        A = (random.integers(1, 8, (3, 2)) / 8).tolist()
        image = brute_force.compose(A, (random.integers(1, 8, 2) / 8).tolist(), composition)
        lower, upper = (
            [max(each - Fraction(3, 8), 0) for each in image],
            [min(each + Fraction(1, 8), 1) for each in image],
        )

        def holds(x, A=A, lower=lower, upper=upper):
            outputs = brute_force.compose(
                A, [Fraction(each).limit_denominator(10**5) for each in x], composition
            )
            return all(low <= value <= high for low, value, high in zip(lower, outputs, upper, strict=True))

        ax.clear()
        plots.solution_set(fx.solve_inequalities(A, lower, upper, composition), ax=ax)
        region = Path(ax.patches[1].get_xy())
        for x in product(np.arange(1, 17, 2) / 17, repeat=2):
            assert region.contains_point(x) == holds(x)
            seen.add(holds(x))
        for style in ("-", "--"):
            for start, end in edges(ax, style):
                if (start != end).any():
                    assert holds((start + end) / 2) == (style == "-")
                    seen.add(style)
        for line in ax.lines:
            if line.get_marker() != "None":
                assert set(map(holds, line.get_xydata())) == {line.get_markerfacecolor() != "white"}
    assert seen == {True, False, "-"} | (
        set() if COMPOSITIONS[composition].operator.is_continuous else {"--"}
    )


def test_an_open_corner_is_not_called_maximal():
    ax = plots.solution_set(fx.solve_inequalities([[0.75, 0.9]], upper=[0.8], composition="min-godel"))
    assert legend(ax) == ["lowest: (0, 0)", "maximal: (1, 0.8)", "not in the set: (0.75, 1)"]


def test_a_distance_that_is_not_attained_has_no_approximations():
    ax = plots.approximations(fx.system([[0.75]], [0.75], "min-godel"))
    assert ax.get_title() == "min-godel: ∇ = 0, which no x attains"
    assert sorted(legend(ax)) == ["b", "b ± ∇", "conflict"]


def test_a_set_without_area_is_drawn_as_lines(drawn):
    ax = plots.solution_set(fx.MaxMinSystem([[0.8, 0.9]], [0.6]).solutions())
    assert set(map(tuple, ax.patches[1].get_xy())) == {(0, 0.6), (0.6, 0.6), (0.6, 0)}
    assert {tuple(point) for edge in edges(ax, "-") for point in edge} == {(0, 0.6), (0.6, 0.6), (0.6, 0)}
    assert (drawn(ax, "greatest"), drawn(ax, "minimal")) == ([[0.6, 0.6]], [[0, 0.6], [0.6, 0]])


def test_min_max_solutions_have_the_mirrored_names():
    ax = plots.solution_set(fx.MinMaxSystem([[0.3, 0.6]], [0.6]).solutions())
    assert legend(ax) == ["lowest: (0.6, 0)", "maximal: (0.6, 1), (1, 0.6)"]


def test_an_empty_set_says_so():
    ax = plots.solution_set(fx.MaxMinSystem([[0.3, 0.3]], [0.6]).solutions())
    assert ([text.get_text() for text in ax.texts], len(ax.lines)) == (["no solution"], 0)


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_the_curve_passes_through_the_distances_of_brute_force(composition):
    ax = plots.distance_curve(symbolic.distance_curve(EXAMPLE_4, [t, 0.13, 0.87], composition=composition))
    for value in (Fraction(k, 13) for k in range(14)):
        wanted = brute_force.distance(EXAMPLE_4, [value, 0.13, 0.87], composition)
        assert np.interp(float(value), *ax.lines[0].get_data()) == pytest.approx(float(wanted))


@pytest.mark.parametrize(
    ("A", "b", "ends", "knots"),
    [
        ([[0.5]], [t], [0, 0.5], ["0", "0.5", "1"]),
        ([[1], [1]], [t, "1/3"], [1 / 3, 1 / 3], ["0", "1/3", "1"]),
    ],
)
def test_the_consistent_values_and_the_knots_are_marked(drawn, A, b, ends, knots):
    ax = plots.distance_curve(symbolic.distance_curve(A, b))
    assert drawn(ax, "consistent")[:-1] == [[end, 0] for end in ends]
    assert [tick.get_text() for tick in ax.child_axes[0].get_xticklabels()] == knots


def test_a_curve_that_is_never_consistent_and_a_single_point():
    ax = plots.distance_curve(symbolic.distance_curve([[0.5]], [t], interval=(0.75, 0.75)))
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[0.75, 0.25]]]


def test_a_zero_that_is_not_attained_is_not_drawn_as_consistent(drawn):
    # t → x is 0.5 just if x = 0.5 < t. At t = 0.5, x can only come near.
    ax = plots.distance_curve(symbolic.distance_curve([[t]], [0.5], composition="min-godel"))
    assert drawn(ax, "consistent")[:-1] == [[0.5, 0], [1, 0]]
    assert [x for x, _ in drawn(ax, "Δ is not attained")[:-1]] == [0, 0.5]
    hollow = [line.get_xdata().tolist() for line in ax.lines if line.get_markerfacecolor() == "white"]
    assert hollow == [[0.5], [0]]


def test_a_jump_breaks_the_line_and_its_limit_is_hollow(drawn):
    # At t = 0 the output is 1 whatever x is. For any greater t it can be 0.
    ax = plots.distance_curve(symbolic.distance_curve([[t]], [0], composition="min-godel"))
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), [[0, 1], [np.nan, np.nan], [0, 0], [1, 0]])
    assert drawn(ax, "limit at a jump") == [[0, 0]]


def test_a_turned_system_names_the_two_kinds_of_end_apart():
    system = fx.system([[0.25, 0.5], [1, 1]], [0.25, 0.75], "min-godel", unknown="left")
    assert plots.solution_set(system.approximate_solutions()).get_legend_handles_labels()[1] == [
        "greatest: (1, 1)",
        "not in the set: (0.25, 0)",
    ]
    labels = plots.approximations(system).get_legend_handles_labels()[1]
    assert [label.split()[0] for label in labels if "imal" in label or "est" in label] == [
        "lowest",
        "maximal",
    ]
