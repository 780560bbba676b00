"""Many numbers at once, from their digits, exactly.

Texts that differ only in their digits share a pattern, such as `d.dddd` or `dd/ddd`, and a file has few
patterns. One text of each is checked by the rules for a single number; NumPy adds up the digits of the rest.
Whatever does not fit, bad input included, is left for the caller to read one at a time.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.numbers import BadNumber, number_pair, shortest_decimal
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Scale
from fuzzyexact.arrays.spans import Spans

_BLOCK = 2**16  # Texts at a time, so that temporaries stay in the cache.
_LONGEST = 64
_PATTERNS_PER_LENGTH = 40
_PLACES = 18  # The decimal places that one 64-bit word holds.
_ONE = 10**_PLACES
_GRID_PLACES = 15

_UNREAD, _DECIMAL, _FRACTION = range(3)
_DECIMAL_TEXT = re.compile(rb'[\s"+]*+(\d*+)[.,]?(\d*+)(?:[eE]([+-]?\d+))?[\s"]*')
_FRACTION_TEXT = re.compile(rb'[\s"+]*+(\d{1,18})/(\d{1,18})[\s"]*')

Terms = list[tuple[int, int]]  # The position of each digit in the text, and its power of ten.


@dataclass(frozen=True, eq=False)
class LongDecimals(Scale):
    """Code k is the k-th of some increasing decimals, given by their first and next 18 places."""

    high: Array
    low: Array

    def exact(self, codes: Array) -> Rationals:
        numerators = self.high[codes].astype(object) * _ONE + self.low[codes].astype(object)
        return Rationals(numerators, _ONE**2, _ONE**2)

    def estimates(self, codes: Array) -> Array:
        return self.high[codes] / float(_ONE)


def read_in_bulk(texts: Spans, spelled: Callable[[str], str]) -> tuple[list[tuple[Array, Coded]], Array]:
    """Groups of degrees, each with the mask of its texts; and the mask of the texts left unread."""
    size = len(texts.starts)
    kinds, first, second = np.zeros(size, np.int8), np.zeros(size, np.uint64), np.zeros(size, np.uint64)
    for start in range(0, size, _BLOCK):
        block = slice(start, start + _BLOCK)
        for at, characters in _by_length(texts[block]):
            for where, found, one, other in _by_pattern(at, characters, spelled):
                kinds[block][where], first[block][where] = found, one
                if other.any():
                    second[block][where] = other
    groups = []
    for kind, build in ((_DECIMAL, _decimals), (_FRACTION, _fractions)):
        mask = kinds == kind
        if mask.any():
            groups.append((mask, build(first, second) if mask.all() else build(first[mask], second[mask])))
    return groups, kinds == _UNREAD


def printed_floats(texts: Iterable[str]) -> Array | None:
    """The floats whose shortest decimals are exactly these degrees, if there are such.

    This is for values such as 3.2e-87, too small for 36 places, with which a bell curve fills a file.
    """
    floats = []
    try:
        for text in texts:
            value = float(text)
            if not 0 <= value <= 1:
                return None
            if repr(value) != text:
                (p, q), (r, s) = number_pair(text), shortest_decimal(value)
                if p * s != r * q:
                    return None
            floats.append(value)
    except ValueError:
        return None
    return np.array(floats)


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
) -> Iterator[tuple[Array, Array, Array, Array]]:
    """For each pattern, the positions of its texts, their kinds, and the two words of each value."""
    for _ in range(_PATTERNS_PER_LENGTH):
        sample = characters[:, 0]
        kind, *words = _pattern(sample.tobytes(), spelled)
        is_digit = np.zeros((len(sample), 1), np.uint8)
        is_digit[[position for terms in words for position, _ in terms]] = 1
        digits = characters - np.where(is_digit, np.uint8(ord("0")), sample[:, None])
        fits = (digits <= 9 * is_digit).all(axis=0)
        is_last = fits.all()
        if kind != _UNREAD:
            one, other = (_total(digits if is_last else digits[:, fits], terms) for terms in words)
            if kind == _DECIMAL:
                is_degree = (one < _ONE) | ((one == _ONE) & (other == 0))
            else:
                is_degree = (one <= other) & (other > 0)
            yield at if is_last else at[fits], is_degree * np.int8(kind), one, other
        if is_last:
            return
        at, characters = at[~fits], characters.compress(~fits, axis=1)


def _pattern(text: bytes, spelled: Callable[[str], str]) -> tuple[int, Terms, Terms]:
    """A text's kind, and the digits of each word: numerator and denominator, or high and low places."""
    try:
        number_pair(spelled(text.decode(errors="replace")))
    except BadNumber:
        return _UNREAD, [], []
    if match := _FRACTION_TEXT.fullmatch(text):
        above, below = ([(i, match.end(part) - 1 - i) for i in range(*match.span(part))] for part in (1, 2))
        return _FRACTION, above, below
    if match := _DECIMAL_TEXT.fullmatch(text):
        positions = [*range(*match.span(1)), *range(*match.span(2))]
        first_place = 1 - len(match[1]) - int(match[3] or 0)
        if 0 <= first_place <= 2 * _PLACES + 1 - len(positions):
            places = list(enumerate(positions, first_place))
            high = [(i, _PLACES - place) for place, i in places if place <= _PLACES]
            return _DECIMAL, high, [(i, 2 * _PLACES - place) for place, i in places if place > _PLACES]
    return _UNREAD, [], []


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


def _decimals(high: Array, low: Array) -> Coded:
    if not low.any():
        for places in range(_GRID_PLACES + 1):
            codes = _quotients(high, 10 ** (_PLACES - places), narrowest(10**places))
            if codes is not None:
                return Coded(codes, Grid(10**places))
    ranks, chosen = _ranked(high, low)
    return Coded(ranks, LongDecimals(high[chosen], low[chosen]))


def _quotients(values: Array, divisor: int, dtype: type) -> Array | None:
    """The values over the divisor, unless that leaves a remainder."""
    quotients: Array = np.empty(len(values), dtype)
    for start in range(0, len(values), _BLOCK):
        block = values[start : start + _BLOCK]
        quotients[start : start + _BLOCK] = whole = block // divisor
        if (whole * divisor != block).any():
            return None
    return quotients


def _fractions(numerators: Array, denominators: Array) -> Coded:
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
