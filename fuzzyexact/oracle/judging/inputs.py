"""The inputs that operations take: how each is read, and the sets of them that go together."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from fuzzyexact.arrays import FuzzyArray, as_degree
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.io import array, as_vector
from fuzzyexact.oracle.judging.costs import CostVector, read_objective


class Input(NamedTuple):
    """One input, under the same name in claim files, requests and vectors."""

    read: Callable[[Any, str], Any]
    """Checks a user's value. It gets the input's name too, for its errors."""
    role: Literal["matrix", "vectors", "other"] = "other"
    """An array of degrees stands where the A of A∘x does, or holds unknowns or targets. That decides whether
    a composition complements it. Any other input is never complemented, and shrinking keeps its values."""


def _degrees(data: Any, name: str) -> FuzzyArray:
    return array(data, name=name)


INPUTS = {
    **dict.fromkeys(("A", "X", "R", "S"), Input(_degrees, "matrix")),
    **dict.fromkeys(("B", "Y", "W"), Input(_degrees, "vectors")),
    **dict.fromkeys(("b", "lower", "upper", "x"), Input(as_vector, "vectors")),
    "costs": Input(CostVector),
    "objective": Input(read_objective),
    "deviations": Input(_degrees),
    "arguments": Input(as_vector),
    **dict.fromkeys(("noise", "rounding", "level"), Input(as_degree)),
    "k": Input(lambda value, name: whole_number(value, name, 0)),
    "implication": Input(lambda value, name: value),  # The product that takes it checks it.
    "row": Input(lambda value, name: whole_number(value, name, 1)),
}
"""Every input, by name."""


class Form:
    """The inputs of some operations, in the order in which a solver gets them.

    Args:
        catalogue: The file in oracle/data that holds fixed cases with these inputs.
        **axes: A letter for each axis of each input: n for rows, m for columns and p for outputs. Axes with
            the same letter have the same length. A single number or word has none.

    >>> Form(A="nm", b="n").plus(row="").axes
    {'A': 'nm', 'b': 'n', 'row': ''}
    """

    def __init__(self, catalogue: str = "cases.toml", /, **axes: str) -> None:
        self.catalogue, self.axes = catalogue, axes

    def plus(self, **axes: str) -> "Form":
        """A form with further inputs."""
        return Form(self.catalogue, **self.axes, **axes)

    @property
    def arrays(self) -> list[str]:
        """The names of the inputs that have axes."""
        return [name for name, axes in self.axes.items() if axes]

    def has_axis(self, letter: str) -> bool:
        """Whether some input has an axis with this letter."""
        return any(letter in axes for axes in self.axes.values())

    def __repr__(self) -> str:
        return repr(tuple(self.axes))


SYSTEM = Form(A="nm", b="n")
LIMITS = Form(A="nm", lower="n", upper="n")
FACTORS = Form(A="nm", B="mp")
SAMPLES = Form(X="nm", Y="np")
