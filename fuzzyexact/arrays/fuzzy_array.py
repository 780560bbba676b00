"""`FuzzyArray`, the public array type."""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex

import numpy as np

from fuzzyexact.arrays.coded import Coded, unify
from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.display import Labels, as_html, as_text, is_abridged
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.errors import InputError

# An axis that a data frame only numbers from 0. It has no labels to show, but can be aligned.
NUMBERED: tuple[str, ...] = ()

_HASHED = 4096  # At most about this many entries go into a hash.


def checked_labels(labels: Any, shape: tuple[int, ...], name: str = "it") -> Labels:
    """A user's labels: for each axis None, or a text for each index."""
    if not isinstance(labels, list | tuple) or len(labels) != len(shape):
        raise InputError(f"{name} needs a list of labels, or None, for each of its {len(shape)} axes")
    for names, length in zip(labels, shape, strict=True):
        if names is None:
            continue
        if not isinstance(names, list | tuple) or not all(isinstance(label, str) for label in names):
            raise InputError(f"{name} has labels that are not a list of strings")
        if len(names) != length:
            raise InputError(f"{name} has {len(names)} labels for an axis of length {length}")
    return tuple(names and tuple(map(str, names)) for names in labels)


class FuzzyArray:
    """An immutable vector or matrix of exact degrees in [0, 1]. Build one with `fuzzyexact.array`.

    `==` and `<=` compare whole arrays, by value alone, and give one Boolean.

    >>> import fuzzyexact as fx
    >>> a = fx.array([[0.03, "0.38"], ["2/3", 1]])
    >>> a[1, 0], a.shape
    (Fraction(2, 3), (2, 2))
    >>> a.complement().T
    FuzzyArray([[0.97  1/3]
                [0.62  0  ]])
    """

    __slots__ = ("_coded", "_labels")
    __array_ufunc__ = None  # NumPy's operators would silently leave exact arithmetic.

    def __init__(self, coded: Coded, labels: Labels | None = None) -> None:
        if type(coded) is not Coded:
            raise InputError("build a FuzzyArray with fuzzyexact.array(...)")
        coded.codes.setflags(write=False)
        self._coded = coded
        self._labels = labels

    @property
    def coded(self) -> Coded:
        """The engine's view of the values. Not part of the public interface."""
        return self._coded

    @property
    def labels(self) -> Labels:
        """For each axis, a tuple of its labels, or None."""
        return tuple(names or None for names in self._labels) if self._labels else (None,) * self.ndim

    def is_numbered(self, axis: int) -> bool:
        """Whether an axis has a data frame's default index. Not part of the public interface."""
        return self._labels is not None and self._labels[axis] == NUMBERED

    def with_labels(self, *labels: Sequence[str] | None) -> FuzzyArray:
        """The same values with these labels: a list of strings, or None, for each axis.

        >>> import fuzzyexact as fx
        >>> weights = fx.array([0.2, 1]).with_labels(["hot", "wet"])
        >>> weights, weights["wet"]
        (FuzzyArray([hot: 0.2  wet: 1]), Fraction(1, 1))
        """
        return FuzzyArray(self._coded, checked_labels(labels, self.shape, "the array"))

    @property
    def shape(self) -> tuple[int, ...]:
        return self._coded.shape

    @property
    def ndim(self) -> int:
        return self._coded.codes.ndim

    @property
    def size(self) -> int:
        return self._coded.codes.size

    @property
    def T(self) -> FuzzyArray:
        return FuzzyArray(self._coded.T, self._labels and self._labels[::-1])

    def complement(self) -> FuzzyArray:
        """1 − a for every entry: Baaj's A°, Notation 7."""
        return FuzzyArray(self._coded.complement(), self._labels)

    def tolist(self) -> list[Any]:
        """Nested lists of Fractions."""
        distinct, index = self._coded.distinct()
        return np.array(distinct.exact().fractions(), object)[index].tolist()

    def to_numpy(self) -> Array:
        """A new float64 array of the nearest floats."""
        return self._coded.scale.floats(self._coded.codes)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a FuzzyArray has no floats to share; they must be copied")
        return (
            np.array(self.tolist(), object)
            if dtype == np.dtype(object)
            else np.asarray(self.to_numpy(), dtype)
        )

    def __len__(self) -> int:
        return len(self._coded)

    def __iter__(self) -> Iterator[Any]:
        if self.ndim == 1:
            return iter(self.tolist())
        scale, labels = self._coded.scale, self.labels[1:]
        return (FuzzyArray(Coded(row, scale), labels) for row in self._coded.codes)

    def __getitem__(self, index: Any) -> Any:
        """As NumPy indexes: a Fraction for one entry, else a FuzzyArray. A label stands for its index."""
        if isinstance(index, tuple):
            index = tuple(self._position(i, axis) for axis, i in enumerate(index))
        else:
            index = self._position(index, 0)
        part = self._coded[index]
        if not part.shape:
            return Coded(np.array([part.codes]), part.scale).exact().fractions()[0]
        if len(part.shape) > 2 or not part.codes.size:
            raise IndexError(f"this index gives shape {part.shape}, not a vector or a matrix with entries")
        return FuzzyArray(part, self._labels_at(index, len(part.shape)))

    def _position(self, index: Any, axis: int) -> Any:
        if not isinstance(index, str):
            return index
        names = (self.labels[axis] if axis < self.ndim else None) or ()
        if names.count(index) != 1:
            raise KeyError(f"axis {axis} has {names.count(index)} labels equal to {quoted(index)}")
        return names.index(index)

    def _labels_at(self, index: Any, ndim: int) -> Labels | None:
        indices: Any = (*index, slice(None)) if isinstance(index, tuple) else (index, slice(None))
        if not self._labels or any(i is None or i is ... or np.ndim(i) > 1 for i in indices):
            return None
        kept = tuple(
            _taken(names, i)
            for names, i in zip(self._labels, indices, strict=False)
            if isinstance(i, slice) or np.ndim(i)
        )
        return kept if len(kept) == ndim else None

    def _codes_beside(self, other: Any) -> tuple[Array, Array]:
        theirs = other.coded if isinstance(other, FuzzyArray) else to_coded(other, "the other array")
        if theirs.shape != self.shape:
            raise InputError(f"cannot compare arrays of shapes {self.shape} and {theirs.shape}")
        return _comparable(self._coded, theirs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FuzzyArray | list | np.ndarray):
            return NotImplemented
        try:
            return np.array_equal(*self._codes_beside(other))
        except InputError:
            return False

    def __le__(self, other: Any) -> bool:
        return bool(np.less_equal(*self._codes_beside(other)).all())

    def __ge__(self, other: Any) -> bool:
        return bool(np.greater_equal(*self._codes_beside(other)).all())

    def __hash__(self) -> int:
        # Equal values have equal nearest floats, whatever their scales.
        codes = self._coded.codes
        sample = codes.flat[:: 1 + codes.size // _HASHED]
        return hash((self.shape, self._coded.scale.floats(sample).tobytes()))

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        if int(protocol) < 2:  # These cannot save the classes within, which have slots.
            return pickle.loads, (pickle.dumps(self, 2),)
        return FuzzyArray, (self._coded, self._labels)  # Through __init__, which locks the copy.

    def __str__(self) -> str:
        return as_text(self._coded, self.labels)

    def __repr__(self) -> str:
        text = str(self).replace("\n", "\n" + " " * len("FuzzyArray("))
        return f"FuzzyArray({text}, shape={self.shape})" if is_abridged(self.shape) else f"FuzzyArray({text})"

    def _repr_html_(self) -> str:
        return as_html(self._coded, self.labels)


def _comparable(a: Coded, b: Coded) -> tuple[Array, Array]:
    """Two arrays whose entries compare as those of `a` and `b` do, pair by pair."""
    if a.scale == b.scale or (isinstance(a.scale, Grid) and isinstance(b.scale, Grid)):
        a, b = unify([a, b])
        return a.codes, b.codes
    # One scale for both would sort all the values, and equal arrays are nothing but ties.
    left, right = a.estimates().copy(), b.estimates().copy()
    close = np.abs(left - right) <= 2 * (a.scale.error + b.scale.error)
    if close.any():
        p, q = a[close].exact(), b[close].exact()
        left[close], right[close] = p > q, p < q
    return left, right


def _taken(names: tuple[str, ...] | None, index: Any) -> tuple[str, ...] | None:
    if isinstance(index, slice) and index == slice(None):
        return names
    return tuple(np.array(names, object)[index]) if names else None
