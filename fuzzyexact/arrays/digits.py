"""Many numbers at once, from their digits, exactly.

Texts that differ only in their digits share a pattern, such as `d.dddd` or `dd/ddd`, and a file has few
patterns. One text of each is checked by the rules for a single number; NumPy adds up the digits of the rest.
Whatever does not fit, bad input included, is left for the caller to read one at a time.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.numbers import BadNumber, number_pair
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Scale
from fuzzyexact.arrays.spans import Spans

_BLOCK = 2**16  # Texts at a time, so that temporaries stay in the cache.
_LONGEST = 360  # Enough for any double written without an exponent.
_PATTERNS_PER_LENGTH = 40
_PLACES = 18  # The decimal places that one 64-bit word holds.
_ONE = 10**_PLACES
_GRID_PLACES = 15
_POWERS_OF_TEN = 10 ** np.arange(_PLACES + 1, dtype=np.uint64)

_UNREAD, _DECIMAL, _FRACTION = range(3)
_DECIMAL_TEXT = re.compile(rb'[\s"+]*+(\d*+)[.,]?(\d*+)(?:[eE]([+-]?)(\d{1,3}))?[\s"]*')
_FRACTION_TEXT = re.compile(rb'[\s"+]*+(\d{1,18})/(\d{1,18})[\s"]*')

Terms = Sequence[tuple[int, int]]  # The position of each digit in the text, and its power of ten.


class _Pattern(NamedTuple):
    """A fraction's two words are its numerator and denominator; a decimal's are its first and next 18 places.

    A decimal too small for those places is shifted right by `zeros` more, and by its `exponent`.
    """

    kind: int
    first: Terms = ()
    second: Terms = ()
    exponent: Terms = ()
    zeros: int = 0
    constant: int = 0  # The first word of a text without digits, such as TRUE.


@dataclass(frozen=True, eq=False)
class LongDecimals(Scale):
    """Code k is the k-th of some increasing decimals: 18 places and 18 more, shifted to the right."""

    high: Array
    low: Array
    shifts: Array

    @property
    def error(self) -> float:
        return 2.0**-50

    def exact(self, codes: Array) -> Rationals:
        numerators = self.high[codes].astype(object) * _ONE + self.low[codes].astype(object)
        shifts = self.shifts[codes]
        if most := int(shifts.max(initial=0)):
            numerators *= (10 ** np.arange(most + 1, dtype=object))[most - shifts]
        denominator = _ONE**2 * 10**most
        return Rationals(numerators, denominator, denominator)

    @cached_property
    def _estimates(self) -> Array:
        return self.high / float(_ONE) * 10.0**-self.shifts

    def estimates(self, codes: Array) -> Array:
        return self._estimates[codes]


def read_in_bulk(texts: Spans, spelled: Callable[[str], str]) -> tuple[list[tuple[Array, Coded]], Array]:
    """Groups of degrees, each with the mask of its texts; and the mask of the texts left unread."""
    size = len(texts.starts)
    kinds, first, second, shifts = (np.zeros(size, t) for t in (np.int8, np.uint64, np.uint64, np.int16))
    for start in range(0, size, _BLOCK):
        block = slice(start, start + _BLOCK)
        for at, characters in _by_length(texts[block]):
            for places, pattern, digits in _by_pattern(at, characters, spelled):
                where = slice(None) if len(places) == len(kinds[block]) else places
                for column, values in zip(
                    (kinds, first, second, shifts), _values(pattern, digits), strict=True
                ):
                    if values.any():  # Pages of zeros that are never written cost nothing.
                        column[block][where] = values
    groups = []
    if (mask := kinds == _DECIMAL).any():
        chosen = slice(None) if mask.all() else mask
        groups.append((mask, _decimals(first[chosen], second[chosen], shifts[chosen])))
    if (mask := kinds == _FRACTION).any():
        groups.append((mask, bulk_fractions(first[mask], second[mask])))
    return groups, kinds == _UNREAD


def _by_length(texts: Spans) -> Iterator[tuple[Array, Array]]:
    """For each length, the positions of its texts, and their bytes with a text in each column."""
    lengths = np.minimum(texts.ends - texts.starts, _LONGEST + 1)
    for length in range(max(1, lengths.min()), min(_LONGEST, lengths.max()) + 1):
        at = np.flatnonzero(lengths == length)
        if len(at):
            windows: Array = np.ndarray(len(texts.data) - length + 1, f"V{length}", texts.data, strides=(1,))
            yield at, windows[texts.starts[at]].view(np.uint8).reshape(-1, length).T.copy()


def _by_pattern(
    at: Array, characters: Array, spelled: Callable[[str], str]
) -> Iterator[tuple[Array, _Pattern, Array]]:
    """Each pattern of a number, with the positions of its texts and their digits."""
    for _ in range(_PATTERNS_PER_LENGTH):
        sample = characters[:, 0]
        pattern = _pattern(sample.tobytes(), spelled)
        is_digit = np.zeros((len(sample), 1), np.uint8)
        is_digit[[position for position, _ in (*pattern.first, *pattern.second, *pattern.exponent)]] = 1
        digits = characters - np.where(is_digit, np.uint8(ord("0")), sample[:, None])
        fits = (digits <= 9 * is_digit).all(axis=0)
        is_last = fits.all()
        if pattern.kind != _UNREAD:
            yield (at, pattern, digits) if is_last else (at[fits], pattern, digits[:, fits])
        if is_last:
            return
        at, characters = at[~fits], characters.compress(~fits, axis=1)


def _pattern(text: bytes, spelled: Callable[[str], str]) -> _Pattern:
    try:
        numerator, _ = number_pair(spelled(text.decode(errors="replace")))
    except BadNumber:
        return _Pattern(_UNREAD)
    if not re.search(rb"\d", text):
        return _Pattern(_DECIMAL, constant=numerator * _ONE)
    if match := _FRACTION_TEXT.fullmatch(text):
        return _Pattern(_FRACTION, _whole_number(*match.span(1)), _whole_number(*match.span(2)))
    match = _DECIMAL_TEXT.fullmatch(text)
    if not match:
        return _Pattern(_UNREAD)
    positions = [*range(*match.span(1)), *range(*match.span(2))]
    room, place = 2 * _PLACES + 1 - len(positions), 1 - len(match[1])
    power = int(match[3] + match[4]) if match[4] else 0
    if 0 <= place - power <= room:
        return _Pattern(_DECIMAL, *_words(positions, place - power))
    if power < 0 <= place <= room:
        return _Pattern(_DECIMAL, *_words(positions, place), exponent=_whole_number(*match.span(4)))
    if not power and room < 0 <= place and not (match[1] + match[2])[:-room].strip(b"0"):
        return _Pattern(_DECIMAL, *_words(positions[-room:], 0), zeros=place - room)
    return _Pattern(_UNREAD)


def _whole_number(start: int, end: int) -> Terms:
    return [(i, end - 1 - i) for i in range(start, end)]


def _words(positions: list[int], first_place: int) -> tuple[Terms, Terms]:
    places = list(enumerate(positions, first_place))
    high = [(i, _PLACES - place) for place, i in places if place <= _PLACES]
    return high, [(i, 2 * _PLACES - place) for place, i in places if place > _PLACES]


def _values(pattern: _Pattern, digits: Array) -> tuple[Array, Array, Array, Array]:
    """For each text its kind, which is unread unless it is a degree, its two words and its shift."""
    first, second = _total(digits, pattern.first), _total(digits, pattern.second)
    first += pattern.constant
    shifts = _total(digits, pattern.exponent).astype(np.int16) + pattern.zeros
    if pattern.kind == _DECIMAL:
        is_degree = (first < _ONE) | ((first == _ONE) & (second == 0)) | (shifts > 0)
    else:
        is_degree = (first <= second) & (second > 0)
    return is_degree * np.int8(pattern.kind), first, second, shifts


def _total(digits: Array, terms: Terms) -> Array:
    total = np.zeros(digits.shape[1], np.uint64)
    for start in range(0, len(terms), 9):  # Nine digits fit in 32 bits, which is faster.
        run = terms[start : start + 9]
        part = np.zeros(digits.shape[1], np.uint32)
        for position, _ in run:
            part *= 10
            part += digits[position]
        total += part * np.uint64(10 ** run[-1][1])
    return total


def _decimals(high: Array, low: Array, shifts: Array) -> Coded:
    if shifts.any():
        high, low, shifts = _normalised(high, low, shifts)
        ranks, chosen = _ranked(_ranked(high, low)[0] - shifts.astype(np.int64) * len(high), shifts)
        return Coded(ranks, LongDecimals(high[chosen], low[chosen], shifts[chosen]))
    if not low.any():
        for places in range(_GRID_PLACES + 1):
            codes = _quotients(high, 10 ** (_PLACES - places), narrowest(10**places))
            if codes is not None:
                return Coded(codes, Grid(10**places))
    ranks, chosen = _ranked(high, low)
    return Coded(ranks, LongDecimals(high[chosen], low[chosen], shifts[chosen]))


def _normalised(high: Array, low: Array, shifts: Array) -> tuple[Array, Array, Array]:
    """The same decimals, each with its first digit in the units' place: a greater shift is a lesser value."""
    for _ in range(2):  # A digit moves by one word at most.
        steps = np.minimum(_PLACES + 1 - np.searchsorted(_POWERS_OF_TEN, high, "right"), _PLACES)
        carried, low = np.divmod(low, _POWERS_OF_TEN[_PLACES - steps])
        high, low = high * _POWERS_OF_TEN[steps] + carried, low * _POWERS_OF_TEN[steps]
        shifts = shifts + steps.astype(np.int16)
    shifts[high == 0] = shifts.max() + 1
    return high, low, shifts


def _quotients(values: Array, divisor: int, dtype: type) -> Array | None:
    """The values over the divisor, unless that leaves a remainder."""
    quotients: Array = np.empty(len(values), dtype)
    for start in range(0, len(values), _BLOCK):
        block = values[start : start + _BLOCK]
        quotients[start : start + _BLOCK] = whole = block // divisor
        if (whole * divisor != block).any():
            return None
    return quotients


def bulk_fractions(numerators: Array, denominators: Array) -> Coded:
    """Degrees from two uint64 vectors, with values below 2⁶³."""
    divisors = np.gcd(numerators, denominators)
    numerators, denominators = numerators // divisors, denominators // divisors
    # Encoding each value once spares it the ties. An odd factor loses nothing when the product wraps.
    index, chosen = _ranked(numerators * (2**32 + 1) + denominators, denominators)
    p, q = numerators[chosen].astype(np.int64), denominators[chosen].astype(np.int64)
    return encode(Rationals(p, q, int(q.max())))[index]


def _ranked(major: Array, minor: Array) -> tuple[Array, Array]:
    """The rank of each pair among the different pairs, and the position of a pair of each rank."""
    order = np.argsort(major)
    major_rises, minor_differs = np.diff(major[order]) != 0, np.diff(minor[order]) != 0
    if (unsorted := minor_differs & ~major_rises).any():
        runs = np.cumsum(np.r_[False, major_rises])
        at = np.flatnonzero(np.isin(runs, runs[1:][unsorted]))
        order[at] = order[at][np.lexsort((minor[order[at]], runs[at]))]
        minor_differs = np.diff(minor[order]) != 0
    is_new = np.r_[True, major_rises | minor_differs]
    ranks = np.empty(len(order), narrowest(len(order)))
    ranks[order] = np.cumsum(is_new) - 1
    return ranks, order[is_new]
