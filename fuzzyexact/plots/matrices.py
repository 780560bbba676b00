"""Pictures of a matrix, and of a set of matrices."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize

from fuzzyexact.arrays.fuzzy_array import as_row
from fuzzyexact.equations.matrix_sets import MatrixSolutions
from fuzzyexact.io import array
from fuzzyexact.learning import Fit
from fuzzyexact.plots.canvas import BLUE, number_text, require
from fuzzyexact.plots.heat_maps import heat_map

_NARROWEST = 1e-30  # Keeps a range that floats cannot resolve from looking determined.


def matrix(A: Any, *, ax: Axes | None = None) -> Axes:
    """A matrix as a heat map from 0 to 1, with its labels, and its values if they fit. A vector is a row.

    With more cells than pixels, it shows the means of blocks. Takes linear time.

    Args:
        A: A matrix or vector of degrees.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: An entry is not a degree.

    >>> [text.get_text() for text in matrix([[0.1, "2/3"]]).texts]
    ['0.1', '2/3']
    """
    given = array(A, name="A")
    table = given if given.ndim == 2 else as_row(given)
    ax = heat_map(
        ax,
        table.to_numpy(),
        table.labels,
        lambda i, j: number_text(table[i, j]),
        meaning="degree",
        colours=colormaps["Blues"],
        scale=Normalize(0, 1),
    )
    if given.ndim == 1:
        ax.set_yticks([])
    return ax


def determined_weights(fit: Fit | MatrixSolutions, *, ax: Axes | None = None) -> Axes:
    """The range of each weight over `fit.optimal_weights()`: blue if it is one value, else by its width.

    A range runs from the infimum to the supremum. Costs as much as the set's `bounds()`.

    Args:
        fit: A result of `learn` under the worst error, or any set of matrices, such as
            `MatrixSystem.solutions()`.
        ax: The axes to draw on, or None for a new figure.

    Returns:
        The axes.

    Raises:
        InputError: `fit` is something else.
        EmptySetError: The set is empty, as it is when μ is not attained.

    >>> from fuzzyexact import learn
    >>> ax = determined_weights(learn([[0.9, 0.1]], [0.7]))
    >>> ax.get_title(), [text.get_text() for text in ax.texts]
    ('Determined (blue): 1 of 2', ['0.7', '0–1'])
    """
    require(
        fit,
        Fit | MatrixSolutions,
        "fit",
        'a result of fuzzyexact.learn with loss="max", or a set of matrices',
    )
    matrices = fit.optimal_weights() if isinstance(fit, Fit) else fit
    (lowest, highest), determined = matrices.bounds(), matrices.determined()

    def range_text(i: int, j: int) -> str:
        ends = [lowest[i, j]] if determined[i, j] else [lowest[i, j], highest[i, j]]
        text = "–".join(number_text(end, 2) for end in ends)
        return "≈" * ("≈" in text) + text.replace("≈", "")

    ax = heat_map(
        ax,
        np.where(determined, 0, np.maximum(highest.to_numpy() - lowest.to_numpy(), _NARROWEST)),
        lowest.labels,
        range_text,
        meaning="width of the range",
        colours=colormaps["Oranges"].with_extremes(bad=BLUE),
        scale=Normalize(0, 1),
        zero_apart=True,
    )
    ax.set_title(f"Determined (blue): {determined.sum():,} of {determined.size:,}")
    if isinstance(fit, Fit):
        ax.set(xlabel="input", ylabel="output")
    return ax
