"""Users' arguments as FuzzyArrays of the right shape, with labelled axes in matching order."""

from fractions import Fraction
from typing import Any

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.axes import name_same_things, order_of, stronger
from fuzzyexact.arrays.labels import TURN_IT
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.compositions import COMPOSITIONS, Composition, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io.containers import array
from fuzzyexact.io.costs import as_costs
from fuzzyexact.io.readers.texts import parse

_IF_PAIRS_ARE_MISSING = (
    "If the pairs that are not given are 0, as in a list of edges, pass it through relations.on_one_set "
    "(a file read with --triples needs nothing more)"
)


def as_matrix(data: Any, name: str) -> FuzzyArray:
    """A matrix. One row of pasted text serves as one, but any other vector raises `InputError`."""
    matrix = parse(data, name, one_row=2) if isinstance(data, str) else array(data, name=name)
    if matrix.ndim != 2:
        raise InputError(
            f"{name} must be a matrix, but is a vector of {len(matrix)}: write one row as [[…]], "
            "or one column as [[…], […]]"
        )
    return matrix


def as_vector(data: Any, name: str) -> FuzzyArray:
    """A vector, a row or a column, as a vector."""
    vector = array(data, name=name)
    if vector.ndim == 1:
        return vector
    if 1 not in vector.shape:
        raise InputError(f"{name} must be a vector, a row or a column, but has shape {vector.shape}")
    return vector[:, 0] if vector.shape[1] == 1 else vector[0]


def vector_for(
    data: Any, name: str, matrix: FuzzyArray, matrix_name: str, axis: int, *, if_crossed: str = TURN_IT
) -> FuzzyArray:
    """A vector with an entry for each row (axis 0) or column (axis 1) of a matrix, in their order.

    See `matched` for the errors, and for `if_crossed`.
    """
    given = array(data, name=name)
    if given.shape == (1, 1) and name_same_things(given.labels[1], matrix.labels[axis]):
        given = given[0]  # A single cell is both a row and a column, and its labels say which is meant.
    return matched(as_vector(given, name), name, matrix, matrix_name, axis, if_crossed=if_crossed)


def costs_for(costs: Any, A: FuzzyArray, axis: int = 1) -> list[Fraction]:
    """A cost for each unknown, in their order. The unknowns are A's columns, or with axis 0 its rows."""
    given = as_costs(costs)
    order = vector_for(given.positions, "costs", A, "A", axis).coded.codes
    return [given.values[k] for k in order.tolist()]


def factor_after(A: FuzzyArray, B: Any, name: str = "B") -> FuzzyArray:
    """B as an array. After a single column, a pasted row stays a row, as nothing else would fit."""
    if isinstance(B, str) and A.shape[1:] == (1,) and (row := parse(B, name, one_row=2)).size > 1:
        return row
    return array(B, name=name)


def factors(A: Any, B: Any) -> tuple[FuzzyArray, FuzzyArray]:
    """The two arrays of a product, with the rows of B in the order of the columns of A."""
    left = array(A, name="A")
    return left, right_factor(factor_after(left, B), left, "the product")


def as_relation(data: Any, name: str = "R") -> FuzzyArray:
    """A relation on one set: a square matrix with its columns in the order, and with the labels, of its rows.

    Raises:
        InputError: It is not square, or its rows and columns are labelled with different elements.
    """
    matrix = as_matrix(data, name)
    rows, columns = matrix.axis_labels
    try:
        if len(matrix) != matrix.shape[1]:
            raise InputError(f"it has shape {matrix.shape}")
        order = order_of(columns, rows, "its header", "those of its rows")
    except InputError as error:
        advice = f". {_IF_PAIRS_ARE_MISSING}" if rows and columns and set(rows) & set(columns) else ""
        raise InputError(
            f"{name} must relate one set to itself, with a row and a column for each element, "
            f"but {error}{advice}"
        ) from None
    elements = stronger(rows, columns)
    return FuzzyArray(matrix.coded if order is None else matrix.coded[:, order], (elements, elements))


def chaining_composition(name: object) -> Composition:
    """The composition of this name, if a relation can be chained with itself under it.

    Raises:
        InputError: There is none of this name, or it is built on neither a t-norm nor a t-conorm.
    """
    composition = composition_named(name)
    if not composition.is_commutative:
        usable = ", ".join(each.name for each in COMPOSITIONS.values() if each.is_commutative)
        raise InputError(
            f"under {composition.name}, (R∘R)∘R is not R∘(R∘R), so powers, transitivity and what is built "
            f"on them have no meaning. They have one under {usable}"
        )
    return composition


def right_factor(B: FuzzyArray, A: FuzzyArray, product_name: str) -> FuzzyArray:
    """B, checked and ordered to follow A in a product. One of the two may be a vector."""
    if B.ndim == 1:
        as_matrix(A, "A")
    # Two square relations that have the same labels on one axis only are on one set, in one order.
    if not (A.shape == B.shape == (len(A), len(A)) and A.labels == B.labels and None in A.labels):
        B = matched(B, "B", A, "A", axis=A.ndim - 1)
    check_size(A.size // len(B), B.size // len(B), product_name)
    return B


def targets_for(Y: FuzzyArray, X: FuzzyArray) -> FuzzyArray:
    """Y in the order of the samples of X. One row with an entry for each sample becomes a vector."""
    if Y.shape == (1, len(X)) and len(X) > 1:
        Y = Y[0]
    return matched(Y, "Y", X, "X", axis=0)


def weights_for_inputs(W: FuzzyArray, X: FuzzyArray) -> FuzzyArray:
    """The matrix W, with its columns in the order of the inputs of X, which is one sample or many."""
    if X.shape[-1] != W.shape[1] and not any(W.labels):
        raise InputError(f"the number of inputs is {X.shape[-1]} in X but {W.shape[1]} in W")
    advice = "W needs an output in each row, and X a sample in each row"
    return matched(W, "W", X, "X", axis=X.ndim - 1, own_axis=1, if_crossed=advice)
