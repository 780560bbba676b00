"""`RowIndices`: what `conflict` and `outliers` return."""

from collections.abc import Iterable, Sequence


class RowIndices(list[int]):
    """A list of row indices. `labels` holds their names, or is None if the rows have none.

    >>> rows = RowIndices([2], ["mon", "tue", "wed"])
    >>> rows, rows.labels
    ([2], ['wed'])
    """

    def __init__(self, indices: Iterable[int], names: Sequence[str] | None = None) -> None:
        super().__init__(map(int, indices))
        self._names = names

    @property
    def labels(self) -> list[str] | None:
        """The name of each of these rows, or None if the rows have no names."""
        return [self._names[i] for i in self] if self._names else None
