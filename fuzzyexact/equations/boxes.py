"""`Box`: one of the boxes of which a solution set is the union."""

from dataclasses import dataclass

from fuzzyexact.arrays import FuzzyVector, format_number


@dataclass(frozen=True)
class Box:
    """The x that lie between two vectors. At an open end, x must not equal the vector's entry.

    Only min-godel, max-epsilon and, with the unknown on the left, min-goguen give open ends.

    >>> from fuzzyexact import solve_inequalities
    >>> [box] = solve_inequalities([[0.75, 0]], upper=[0.8], composition="min-godel").boxes()
    >>> print(box)
    [0, 0.75) × [0, 1]
    >>> box.upper, box.upper_open
    (FuzzyArray([0.75  1]), (True, False))
    """

    lower: FuzzyVector
    upper: FuzzyVector
    lower_open: tuple[bool, ...]
    """For each unknown, whether it must be above its entry of `lower`."""
    upper_open: tuple[bool, ...]
    """For each unknown, whether it must be below its entry of `upper`."""

    def is_closed(self) -> bool:
        """Whether no end is open, so that both `lower` and `upper` are in the box."""
        return not any(self.lower_open + self.upper_open)

    def __str__(self) -> str:
        ends = zip(self.lower_open, self.lower, self.upper, self.upper_open, strict=True)
        return " × ".join(
            f"{'(' if above else '['}{format_number(low)}, {format_number(high)}{')' if below else ']'}"
            for above, low, high, below in ends
        )
