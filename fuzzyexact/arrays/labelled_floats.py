"""`LabelledFloats`: how a result that is documented as an ndarray keeps the names of its axes."""

from __future__ import annotations

from typing import Any, Self, SupportsIndex, cast

import numpy as np

from fuzzyexact.arrays.axes import Labels, labels_at
from fuzzyexact.arrays.rationals import Array


class LabelledFloats(np.ndarray[Any, Any]):
    """An ndarray whose labels every function of this library reads, as it does those of a data frame.

    The labels follow indexing, transposing, copying, pickling, `astype`, `round`, `clip` and arithmetic with
    a number. Whatever else NumPy makes of the array has none, so labels never name the wrong entries. The
    methods below take NumPy's arguments.

    >>> weights = labelled(np.array([[0.25, 1]]), (None, ("hot", "wet")))
    >>> weights.T.labels, weights[0, ::-1].labels, weights.reshape(2, 1).labels
    ((('hot', 'wet'), None), (('wet', 'hot'),), (None, None))
    """

    _labels: Labels | None = None

    @property
    def axis_labels(self) -> Labels:
        """Like `labels`, but a default index is `NUMBERED`. Not part of the public interface."""
        return self._labels or (None,) * self.ndim

    @property
    def labels(self) -> Labels:
        """For each axis, a tuple of its labels, or None."""
        return tuple(names or None for names in self.axis_labels)

    @property
    def T(self) -> Self:
        return self.transpose()

    def transpose(self, *axes: Any) -> Self:
        # Transposing an array whose axis k has length k tells where each axis goes.
        order = np.empty(range(self.ndim)).transpose(*axes).shape
        labels = tuple(self.axis_labels[axis] for axis in order)
        return cast(Self, labelled(np.asarray(self).transpose(order), labels))

    def __getitem__(self, index: Any) -> Any:
        part = np.asarray(self)[index]
        return labelled(part, labels_at(self.axis_labels, index, part.ndim)) if part.ndim else part

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        operands = context[1][: context[0].nin] if context else ()
        if sum(np.ndim(operand) > 0 for operand in operands) == 1 and plain.shape == self.shape:
            return labelled(plain, self.axis_labels)
        return plain if plain.ndim else plain[()]

    def copy(self, *arguments: Any, **options: Any) -> Self:
        return cast(Self, labelled(np.asarray(self).copy(*arguments, **options), self.axis_labels))

    def astype(self, *arguments: Any, **options: Any) -> Any:
        return labelled(np.asarray(self).astype(*arguments, **options), self.axis_labels)

    def round(self, *arguments: Any, **options: Any) -> Any:
        return labelled(np.asarray(self).round(*arguments, **options), self.axis_labels)

    # `np.sort` and `np.partition` work by calling these on a copy.
    def sort(self, *arguments: Any, **options: Any) -> None:
        self._labels = None
        super().sort(*arguments, **options)

    def partition(self, *arguments: Any, **options: Any) -> None:
        self._labels = None
        super().partition(*arguments, **options)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return labelled, (np.asarray(self), self.axis_labels)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def labelled(values: Array, labels: Labels) -> Array:
    """A view of `values` that carries these labels, or the plain ndarray if no axis has any."""
    if all(names is None for names in labels):
        return values
    view = values.view(LabelledFloats)
    view._labels = labels
    return view
