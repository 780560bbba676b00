"""`FuzzyArray`, the public array type."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, cast, overload

import numpy as np

from fuzzyexact.arrays.axes import (
    Labels,
    checked_labels,
    labels_at,
    order_of,
    pandas_labels,
    stronger,
)
from fuzzyexact.arrays.coded import Coded, at_least, constant, unify
from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.display import as_html, as_text, is_abridged
from fuzzyexact.arrays.numbers import as_degree, quoted
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.errors import InputError

if TYPE_CHECKING:  # With a default, which older Pythons lack, annotations can say just `FuzzyArray`.
    import typing_extensions

    Item = typing_extensions.TypeVar("Item", default=Any)
else:
    Item = TypeVar("Item")

_Place = int | np.integer | str
_Places = slice | list[int] | Array
_HASHED = 4096  # At most about this many entries go into a hash.


def _labels_of(data: Any, ndim: int) -> Labels:
    return pandas_labels(data) if hasattr(data, "iloc") else getattr(data, "axis_labels", (None,) * ndim)


class FuzzyArray(Generic[Item]):
    """An immutable vector or matrix of exact degrees in [0, 1]. Build one with `fuzzyexact.array`.

    `==` and `<=` compare whole arrays and give one Boolean. Where both arrays have labels, entries pair
    up by label; if they cannot, `==` is false and `<=` raises `InputError`. The hash goes by position, so
    a set or dict keeps two orders of the same labels apart. `|` is the union (the greater of each pair of
    entries) and `&` the intersection (the lesser). They too pair entries by label.

    For a type checker, `FuzzyVector` is an array of Fractions and `FuzzyMatrix` an array of such vectors.

    >>> import fuzzyexact as fx
    >>> a = fx.array([[0.03, "0.38"], ["2/3", 1]])
    >>> a[1, 0], a.shape
    (Fraction(2, 3), (2, 2))
    >>> a.complement().T
    FuzzyArray([[0.97  1/3]
                [0.62  0  ]])
    """

    __slots__ = ("_coded", "_labels", "_positions")
    __array_ufunc__ = None  # NumPy's operators would silently leave exact arithmetic.

    def __init__(self, coded: Coded, labels: Labels | None = None) -> None:
        if type(coded) is not Coded:
            raise InputError("build a FuzzyArray with fuzzyexact.array(...)")
        coded.codes.setflags(write=False)
        self._coded = coded
        self._labels = labels or (None,) * coded.codes.ndim
        self._positions: dict[int, dict[str, int]] | None = None

    @property
    def coded(self) -> Coded:
        """The engine's view of the values. Not part of the public interface."""
        return self._coded

    @property
    def labels(self) -> Labels:
        """For each axis, a tuple of its labels, or None."""
        return tuple(names or None for names in self._labels)

    @property
    def axis_labels(self) -> Labels:
        """Like `labels`, but a default index is `NUMBERED`. Not part of the public interface."""
        return self._labels

    def with_labels(self, *labels: Sequence[str] | None) -> FuzzyArray[Item]:
        """The same values with other labels.

        Args:
            *labels: For each axis, a list with a string for each index, or None for no labels.

        Returns:
            A new array.

        Raises:
            InputError: The labels do not fit the shape.

        >>> import fuzzyexact as fx
        >>> weights = fx.array([0.2, 1]).with_labels(["hot", "wet"])
        >>> weights, weights["wet"]
        (FuzzyArray([hot: 0.2  wet: 1]), Fraction(1, 1))
        """
        return FuzzyArray(self._coded, checked_labels(labels, self.shape, "the array"))

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return self._coded.shape

    @property
    def ndim(self) -> int:
        """1 for a vector and 2 for a matrix."""
        return self._coded.codes.ndim

    @property
    def size(self) -> int:
        """The number of entries."""
        return self._coded.codes.size

    @property
    def T(self) -> FuzzyArray[Item]:
        """The transpose, with its labels. A vector stays as it is."""
        return FuzzyArray(self._coded.T, self._labels[::-1])

    def complement(self) -> FuzzyArray[Item]:
        """1 − a for every entry: Baaj's A°, Notation 7.

        Returns:
            An array with the same labels.

        >>> import fuzzyexact as fx
        >>> fx.array([0.2, "1/3"]).complement()
        FuzzyArray([0.8  2/3])
        """
        return FuzzyArray(self._coded.complement(), self._labels)

    def cut(self, level: Any, *, strict: bool = False) -> FuzzyArray[Item]:
        """The α-cut: 1 where an entry reaches a level, and 0 elsewhere.

        Args:
            level: A degree.
            strict: Whether an entry must exceed the level, as in the strong cut.

        Returns:
            An array of 0 and 1, with the same labels.

        Raises:
            InputError: The level is not a degree.

        >>> import fuzzyexact as fx
        >>> fx.array([0.2, 0.5, 0.9]).cut(0.5)
        FuzzyArray([0  1  1])
        """
        threshold = constant(as_degree(level, "level"), 1)
        kept = ~at_least(threshold, self._coded) if strict else at_least(self._coded, threshold)
        return FuzzyArray(Coded(kept.astype(np.int8), Grid(1)), self._labels)

    @overload
    def tolist(self: FuzzyVector) -> list[Fraction]: ...
    @overload
    def tolist(self: FuzzyMatrix) -> list[list[Fraction]]: ...
    @overload
    def tolist(self) -> list[Any]: ...
    def tolist(self) -> list[Any]:
        """Nested lists of Fractions.

        Returns:
            A list of entries for a vector, and a list of rows for a matrix.

        >>> import fuzzyexact as fx
        >>> fx.array([0.2, 1]).tolist()
        [Fraction(1, 5), Fraction(1, 1)]
        """
        distinct, index = self._coded.distinct()
        return np.array(distinct.exact().fractions(), object)[index].tolist()

    def to_numpy(self) -> Array:
        """A new float64 array of the nearest floats.

        Returns:
            An ndarray of the same shape, without labels.

        >>> import fuzzyexact as fx
        >>> fx.array(["1/4", 1]).to_numpy().tolist()
        [0.25, 1.0]
        """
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

    def __iter__(self) -> Iterator[Item]:
        scale, labels = self._coded.scale, self._labels[1:]
        rows = (FuzzyArray(Coded(row, scale), labels) for row in self._coded.codes)
        return cast("Iterator[Item]", iter(self.tolist()) if self.ndim == 1 else rows)

    @overload
    def __getitem__(self, index: _Place) -> Item: ...
    @overload
    def __getitem__(self, index: tuple[_Place, _Place]) -> Fraction: ...
    @overload
    def __getitem__(self, index: tuple[_Place, _Places] | tuple[_Places, _Place]) -> FuzzyVector: ...
    @overload
    def __getitem__(self, index: _Places) -> FuzzyArray[Item]: ...
    @overload
    def __getitem__(self, index: tuple[_Places, _Places]) -> FuzzyMatrix: ...
    @overload
    def __getitem__(self, index: object) -> Any: ...  # Only running it shows what such an index gives.
    def __getitem__(self, index: Any) -> object:
        """A part of the array.

        Args:
            index: As in NumPy. A label stands for its index, and is found in constant time.

        Returns:
            A Fraction for one entry, else a FuzzyArray with its labels.

        Raises:
            IndexError: The index is out of range, or leaves no vector or matrix with entries.
            KeyError: The axis does not have this label exactly once.
        """
        if isinstance(index, tuple):
            index = tuple(self._position(i, axis) for axis, i in enumerate(index))
        else:
            index = self._position(index, 0)
        part = self._coded[index]
        if not part.shape:
            return Coded(np.array([part.codes]), part.scale).exact().fractions()[0]
        if len(part.shape) > 2 or not part.codes.size:
            raise IndexError(f"this index gives shape {part.shape}, not a vector or a matrix with entries")
        return FuzzyArray(part, labels_at(self._labels, index, len(part.shape)))

    def _position(self, index: Any, axis: int) -> Any:
        if not isinstance(index, str):
            return index
        names = (self._labels[axis] if axis < self.ndim else None) or ()
        if self._positions is None:
            self._positions = {}
        if axis not in self._positions:
            counts = Counter(names)
            self._positions[axis] = {label: i for i, label in enumerate(names) if counts[label] == 1}
        if index not in self._positions[axis]:
            raise KeyError(f"axis {axis} has {names.count(index)} labels equal to {quoted(index)}")
        return self._positions[axis][index]

    def _beside(self, other: Any, verb: str = "compare") -> Coded:
        """The values of another array of this shape, in the order of this one's labels."""
        if hasattr(other, "columns"):
            raise InputError(f"to {verb} with a data frame, pass it through fuzzyexact.array first")
        theirs = other.coded if isinstance(other, FuzzyArray) else to_coded(other, "the other array")
        if theirs.shape != self.shape:
            raise InputError(f"cannot {verb} arrays of shapes {self.shape} and {theirs.shape}")
        for axis, names in enumerate(_labels_of(other, self.ndim)):
            if order := order_of(names, self._labels[axis], "the other array", "those of the first"):
                theirs = theirs[:, order] if axis else theirs[order]
        return theirs

    def _entrywise(self, other: Any, pick: np.ufunc) -> FuzzyArray[Item]:
        mine, theirs = unify([self._coded, self._beside(other, "combine")])
        labels = tuple(map(stronger, self._labels, _labels_of(other, self.ndim)))
        return FuzzyArray(Coded(pick(mine.codes, theirs.codes), mine.scale), labels)

    def __or__(self, other: Any) -> FuzzyArray[Item]:
        return self._entrywise(other, np.maximum)

    def __and__(self, other: Any) -> FuzzyArray[Item]:
        return self._entrywise(other, np.minimum)

    __ror__, __rand__ = __or__, __and__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FuzzyArray | list | np.ndarray):
            return NotImplemented
        try:
            theirs = self._beside(other)
        except InputError:
            return False
        if theirs.scale == self._coded.scale:
            return np.array_equal(self._coded.codes, theirs.codes)
        return bool(at_least(self._coded, theirs).all() and at_least(theirs, self._coded).all())

    def __le__(self, other: Any) -> bool:
        return bool(at_least(self._beside(other), self._coded).all())

    def __ge__(self, other: Any) -> bool:
        return bool(at_least(self._coded, self._beside(other)).all())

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


FuzzyVector = FuzzyArray[Fraction]
FuzzyMatrix = FuzzyArray[FuzzyVector]


def as_row(vector: FuzzyArray) -> FuzzyMatrix:
    """A vector as a matrix of one row, with its labels on the columns."""
    return FuzzyArray(vector.coded[None], (None, *vector.axis_labels))
