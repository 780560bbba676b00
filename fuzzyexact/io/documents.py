"""The stored form of an array: a JSON object with a format name and a version."""

import json
from collections.abc import Mapping
from typing import Any

from fuzzyexact.arrays.axes import checked_labels
from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.printing import readable_texts
from fuzzyexact.errors import InputError

FORMAT = "fuzzyexact-array"
VERSION = 1


def to_document(array: FuzzyArray) -> dict[str, Any]:
    """An array as a JSON-ready dict, with its values as exact text. Add fields of your own to it freely.

    >>> import fuzzyexact as fx
    >>> to_document(fx.array([0.5, "1/3"]))
    {'format': 'fuzzyexact-array', 'version': 1, 'labels': [None], 'values': ['0.5', '1/3']}
    """
    labels = [names and list(names) for names in array.labels]
    values = readable_texts(array.coded).tolist()
    return {"format": FORMAT, "version": VERSION, "labels": labels, "values": values}


def from_document(document: Any, name: str = "document") -> FuzzyArray:
    """The array in what `to_document` gave. Other fields are ignored.

    >>> from_document({"format": "fuzzyexact-array", "version": 1, "values": ["1/3"], "note": "mine"})
    FuzzyArray([1/3])
    """
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        raise InputError(f'{name} is not a saved array: it lacks "format": "{FORMAT}"')
    version = document.get("version")
    if version not in (VERSION, str(VERSION)):
        raise InputError(f"{name} has version {quoted(version)}, but this release reads version {VERSION}")
    if "values" not in document:
        raise InputError(f'{name} lacks "values"')
    values = to_coded(document["values"], name)
    labels = document.get("labels")
    return FuzzyArray(values, None if labels is None else checked_labels(labels, values.shape, name))


def parse_json(text: str) -> Any:
    """JSON with each number left as its text, so that no digit is lost."""
    try:
        return json.loads(text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("it is nested too deeply: an array has a limit of 2 levels") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {quoted(key)} appears twice in one object")
        found[key] = value
    return found
