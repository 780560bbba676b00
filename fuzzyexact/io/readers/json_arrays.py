"""Arrays in JSON: lists, our own documents, and the tables that pandas and R write."""

import re
from typing import Any

from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.fuzzy_array import NUMBERED, FuzzyArray, checked_labels
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import FORMAT, from_document
from fuzzyexact.io.fields import Kind, counts_from, kind_of
from fuzzyexact.io.readers.cells import chosen


def has_json_object(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^\n]{0,1000}?"\s*+:', text))


def json_array(value: Any, key: str | None, name: str) -> FuzzyArray:
    """The array in parsed JSON; the one under `key`, if it is an object with several."""
    if key is not None or _holds_named_arrays(value):
        fields = value if isinstance(value, dict) else {}
        value = fields[chosen([k for k, v in fields.items() if isinstance(v, list | dict)], key, "array")]
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        return _records(value, name)
    if not isinstance(value, dict):
        return FuzzyArray(to_coded(value, name))
    if "format" in value:
        return from_document(value, name)
    if _is_split(value):
        return _labelled(value["data"], [value.get("index"), value["columns"]], name)
    if any(isinstance(entry, dict) for entry in value.values()):
        raise InputError(
            "objects within an object may be rows or columns: save a list of rows, as pandas does with "
            'to_json(orient="split"), or end the path with a colon and the name of one'
        )
    return _labelled(list(value.values()), [list(value)], name)


def _is_split(value: dict[str, Any]) -> bool:
    return value.keys() - {"index"} == {"columns", "data"}


def _holds_named_arrays(value: Any) -> bool:
    if not isinstance(value, dict) or "format" in value or _is_split(value):
        return False
    return any(
        isinstance(v, list) or (isinstance(v, dict) and v.get("format") == FORMAT) for v in value.values()
    )


def _records(records: list[dict[str, Any]], name: str) -> FuzzyArray:
    """A row in each object. One field may hold a word in each, which is its label."""
    for i, record in enumerate(records):
        if odd := record.keys() ^ records[0].keys():
            raise InputError(f"only one of rows 1 and {i + 1} has the key {quoted(min(odd))}")
    columns, labels = list(records[0]), None
    for key in columns:
        if all(isinstance(row[key], str) and kind_of(row[key]) is Kind.WORD for row in records):
            columns.remove(key)
            labels = [row[key] for row in records]
            break
    return _labelled([[row[key] for key in columns] for row in records], [labels, columns], name)


def _labelled(values: Any, labels: list[Any], name: str) -> FuzzyArray:
    coded = to_coded(values, name)
    axes = checked_labels(labels, coded.shape)
    return FuzzyArray(coded, tuple(NUMBERED if n and counts_from(0, n) else n for n in axes))
