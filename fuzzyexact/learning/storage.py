"""Saved weights: an array document with the composition beside it."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.axes import NUMBERED, stronger
from fuzzyexact.compositions import MAX_MIN, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, from_document, read, read_json, to_document, write, write_atomically


class SavedWeights(NamedTuple):
    """What `read_weights` finds in a file."""

    weights: FuzzyArray
    composition: str | None
    """None if the file does not say."""


def _is_json(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".json"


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
    if _is_json(path):
        document = {"composition": chosen.name} | to_document(weights)
        if numbered := [axis for axis in (0, 1) if weights.is_numbered(axis)]:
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
    document = read_json(path) if _is_json(path) else None
    if not (isinstance(document, dict) and "composition" in document):
        return SavedWeights(as_matrix(read(path, header, index), "W"), None)
    weights = as_matrix(from_document(document, repr(os.fspath(path))), "W")
    if isinstance(numbered := document.get("numbered_axes"), list):  # `read_json` leaves numbers as text.
        labels = (NUMBERED if str(axis) in numbered else None for axis in (0, 1))
        weights = FuzzyArray(weights.coded, tuple(map(stronger, weights.labels, labels)))
    return SavedWeights(weights, composition_named(document["composition"]).name)
