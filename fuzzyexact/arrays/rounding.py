"""Putting degrees on a decimal grid: by rounding them on request, or because floats lie on one already."""

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.limits import MAX_DECIMALS
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.errors import InputError

_BLOCK = 2**15  # Entries converted at a time, so that temporaries stay in the cache.
_POWERS_OF_TEN = np.array([10**places for places in range(16)])


def check_decimals(decimals: object) -> None:
    """Raise an `InputError` unless this is None or a number of decimal places."""
    if decimals is not None and not (type(decimals) is int and 0 <= decimals <= MAX_DECIMALS):
        raise InputError(f"decimals must be a whole number from 0 to {MAX_DECIMALS}, not {quoted(decimals)}")


def rounded(values: Coded, decimals: int | None) -> Coded:
    """The exact values rounded to some decimal places, halves to even. None leaves them as they are.

    Floats settle every value but those too near a half, which are rounded exactly.
    """
    if decimals is None:
        return values
    power = 10**decimals
    scaled = values.estimates() * float(power)
    is_unsure = np.abs(scaled % 1 - 0.5) <= 4 * values.scale.error * power
    numerators = np.where(is_unsure, 0, np.rint(scaled)).astype(np.int64).astype(narrowest(power))
    if is_unsure.any():
        distinct, index = values[is_unsure].distinct()
        exact = [round(value * power) for value in distinct.exact().fractions()]
        numerators[is_unsure] = np.array(exact, numerators.dtype)[index]
    return encode(Rationals(numerators, power, power))


def as_short_decimals(values: Array) -> Coded | None:
    """The floats on a decimal grid, if they have no more places than their type always keeps.

    Within that many places at most one decimal rounds to a given float, so it is the shortest.
    """
    powers = _POWERS_OF_TEN[: np.finfo(values.dtype).precision + 1].astype(values.dtype)
    step = max(1, _BLOCK * len(values) // values.size)
    sample = values.flat[:64][:, None]
    while True:
        fits = (np.rint(sample * powers) / powers == sample).all(axis=0)
        if not fits.any():
            return None
        powers = powers[fits.argmax() :]
        power = powers[0]
        codes = np.empty(values.shape, narrowest(int(power)))
        for start in range(0, len(values), step):
            block = values[start : start + step]
            scaled = block * power
            codes[start : start + step] = np.rint(scaled, out=scaled)
            misfits = np.divide(scaled, power, out=scaled) != block
            if misfits.any():
                sample = block[misfits][:64, None]
                break
        else:
            return Coded(codes, Grid(int(power)))
