"""The one check of arguments that count something."""

from numbers import Integral

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """A user's count, size or seed as an int.

    Args:
        value: A Python or NumPy integer. Booleans and floats are not taken.
        name: What the error message calls it.
        least: The smallest value allowed.
        most: The greatest value allowed, or None for no limit.

    Returns:
        The value.

    Raises:
        InputError: It is not a whole number in that range.

    >>> whole_number(3, "epochs", 1)
    3
    """
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    limits = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    raise InputError(f"{name} must be a whole number {limits}, not {quoted(value)}")
