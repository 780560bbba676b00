"""Saved weights: an array document with the composition beside it."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix
from fuzzyexact.arrays.axes import NUMBERED, stronger
from fuzzyexact.compositions import MAX_MIN, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, to_document, write, write_atomically
from fuzzyexact.io.readers.cells import Cells
from fuzzyexact.io.readers.files import InputFile
from fuzzyexact.io.readers.json_arrays import json_part
from fuzzyexact.io.readers.options import ReadOptions, UnclearLayout


class SavedWeights(NamedTuple):
    """What `read_weights` finds in a file."""

    weights: FuzzyMatrix
    composition: str | None
    """None if the file does not say."""


def save_weights(W: Any, path: str | os.PathLike[str], composition: str = "max-min") -> None:
    """Save weights exactly, with their labels. If that fails, a file already there stays whole.

    Args:
        W: The weights, with an output in each row.
        path: The file. A .json file records the composition. The other formats of `write` do not, so they
            take max-min weights only.
        composition: The name of the composition that the weights are for.

    Raises:
        InputError: The format cannot hold these weights, or the file cannot be written.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_weights([[0.5, 1]], Path(folder, "W.json"), "max-product")
    ...     read_weights(Path(folder, "W.json"))
    SavedWeights(weights=FuzzyArray([[0.5  1]]), composition='max-product')
    """
    weights, chosen = as_matrix(W, "W"), composition_named(composition)
    if Path(path).suffix.lower() == ".json":
        document = {"composition": chosen.name} | to_document(weights)
        if numbered := [axis for axis in (0, 1) if weights.axis_labels[axis] == NUMBERED]:
            document["numbered_axes"] = numbered
        write_atomically(path, json.dumps(document) + "\n")
    elif chosen is MAX_MIN:
        write(weights, path)
    else:
        raise InputError(f"save {chosen.name} weights as .json, the one format that records the composition")


def read_weights(
    path: str | os.PathLike[str], header: bool | None = None, index: bool | int | str | None = None
) -> SavedWeights:
    """What `save_weights` saved, or any matrix that `read` takes.

    Args:
        path: The file.
        header: Whether a table's first row names the inputs, as in `read`. None works it out.
        index: A table's column of row labels, or False for none, as in `read`. None works it out.

    Returns:
        The weights, and their composition if the file records one.

    Raises:
        InputError: The file cannot be read, holds no matrix of degrees, or may or may not have labels.
    """
    file, options = InputFile(path), ReadOptions(header, index)
    return as_saved(stored_array(file, options), file, options)


def stored_array(file: InputFile, options: ReadOptions) -> FuzzyArray:
    """The array in a file of weights. Those stored as 0,1,0.5 must open, though 0 may be a row's number."""
    try:
        return file.read(options)
    except UnclearLayout as doubt:
        rest = file.contents(replace(options, index=True)) if doubt.question == "index" else None
        # Weights are floats to pandas, so beside its row numbers it would have written 0.0 and 1.0.
        if not (isinstance(rest, Cells) and {"0", "1"}.intersection(rest.fields.flat)):
            raise
    return file.read(replace(options, index=False))


def as_saved(weights: FuzzyArray, file: InputFile, options: ReadOptions) -> SavedWeights:
    """The array that was read from a file, with what `save_weights` recorded beside it.

    The contents say whether there is such a record, since a pipe or a renamed file has no suffix to go by.
    """
    matrix, whole = as_matrix(weights, "W"), file.document(options.encoding)
    for document in (json_part(whole, file.part), whole) if isinstance(whole, dict) else ():
        if isinstance(document, dict) and "composition" in document:
            return SavedWeights(_numbered(matrix, document), composition_named(document["composition"]).name)
    return SavedWeights(matrix, None)


def _numbered(weights: FuzzyArray, document: dict[str, Any]) -> FuzzyArray:
    """The weights, with a data frame's default index on each axis that had one when they were saved."""
    if not isinstance(axes := document.get("numbered_axes"), list):
        return weights
    labels = (NUMBERED if str(axis) in axes else None for axis in (0, 1))  # Parsing leaves numbers as text.
    return FuzzyArray(weights.coded, tuple(map(stronger, weights.labels, labels)))
