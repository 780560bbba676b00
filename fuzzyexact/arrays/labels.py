"""Putting two arrays that share an axis into the same order, by their labels."""

from fuzzyexact.arrays.axes import BY_POSITION, decide_order, name_same_things, order_of
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.errors import InputError

TURN_IT = "If one of them is transposed, turn it"


def _counted(count: int, plural: str) -> str:
    return f"{count} {plural.replace('ies', 'y').removesuffix('s') if count == 1 else plural}"


def _along(array: FuzzyArray, axis: int) -> str:
    return "entries" if array.ndim == 1 else ("rows", "columns")[axis]


def matched(
    data: FuzzyArray,
    name: str,
    other: FuzzyArray,
    other_name: str,
    axis: int,
    *,
    own_axis: int = 0,
    if_crossed: str = TURN_IT,
) -> FuzzyArray:
    """`data`, with one of its axes in the order of an axis of `other`.

    Args:
        data: The array to reorder.
        name: What error messages call it.
        other: The array to follow.
        other_name: What error messages call that.
        axis: The shared axis, in `other`.
        own_axis: The shared axis, in `data`.
        if_crossed: The advice to give if the labels pair one of these axes with the wrong one.

    Returns:
        `data`, reordered by label. It stays as it is if only one of the two axes has labels.

    Raises:
        InputError: The axes differ in length, their labels do not pair up, or the labels of one are those
            of the other array's other axis.

    >>> from fuzzyexact import array
    >>> x, y = array([0, 1]).with_labels(["wet", "hot"]), array([1, 1]).with_labels(["hot", "wet"])
    >>> matched(x, "x", y, "y", 0)
    FuzzyArray([hot: 1  wet: 0])
    """
    mine, theirs = data.axis_labels[own_axis], other.axis_labels[axis]
    length, along = data.shape[own_axis], _along(other, axis)
    if length == other.shape[axis] and not any(data.axis_labels + other.axis_labels):
        return data  # On a small system, comparing labels that are not there would take a tenth of the time.
    try:
        if length != other.shape[axis]:
            own, wanted = _counted(length, _along(data, own_axis)), _counted(other.shape[axis], along)
            raise InputError(f"{name} has {own} but {other_name} has {wanted}")
        order = order_of(mine, theirs, name, f"the {along} of {other_name}")
    except InputError:
        if not name_same_things(mine, theirs):
            _refuse_crossed(data, name, own_axis, other, other_name, axis, if_crossed)
        raise
    if order is not None:
        return data[:, order] if own_axis else data[order]
    if not (mine and mine == theirs) and not decide_order(mine, theirs):
        _refuse_crossed(data, name, own_axis, other, other_name, axis, if_crossed)
    return data


def _refuse_crossed(
    data: FuzzyArray, name: str, own_axis: int, other: FuzzyArray, other_name: str, axis: int, advice: str
) -> None:
    if data.ndim == other.ndim == 2 and other.labels[0] == other.labels[1] == data.labels[1 - own_axis]:
        return  # Both are relations on one set, in one order, so no axis can be the wrong one.
    for i, j in ((own_axis, 1 - axis), (1 - own_axis, axis)):
        if i < data.ndim and j < other.ndim and name_same_things(data.labels[i], other.labels[j]):
            raise InputError(
                f"the {_along(data, i)} of {name} are labelled like the {_along(other, j)} of {other_name}, "
                f"but the {_along(data, own_axis)} of {name} must go with the {_along(other, axis)} of "
                f"{other_name}. {advice}. {BY_POSITION}"
            )
