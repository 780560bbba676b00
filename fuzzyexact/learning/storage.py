"""Saved weights: an array document with the composition beside it."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import MAX_MIN, composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.io import as_matrix, from_document, read, read_json, to_document, write, write_atomically


class SavedWeights(NamedTuple):
    weights: FuzzyArray
    composition: str | None
    """None if the file does not say."""


def _is_json(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".json"


def save_weights(W: Any, path: str | os.PathLike[str], composition: str = "max-min") -> None:
    """Save weights exactly, with their labels. If that fails, a file already there stays whole.

    A .json file records the composition. The other formats of `write` do not, so they take max-min only.
    """
    weights, kind = as_matrix(W, "W"), composition_named(composition)
    if _is_json(path):
        write_atomically(path, json.dumps({"composition": kind.name} | to_document(weights)) + "\n")
    elif kind is MAX_MIN:
        write(weights, path)
    else:
        raise InputError(f"save {kind.name} weights as .json, the one format that records the composition")


def read_weights(path: str | os.PathLike[str]) -> SavedWeights:
    """What `save_weights` saved, or any matrix that `read` takes."""
    document = read_json(path) if _is_json(path) else None
    if not (isinstance(document, dict) and "composition" in document):
        return SavedWeights(as_matrix(read(path), "W"), None)
    weights = as_matrix(from_document(document, repr(os.fspath(path))), "W")
    return SavedWeights(weights, composition_named(document["composition"]).name)
