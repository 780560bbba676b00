"""Arrays in JSON: lists, our own documents, and the tables that pandas and R write."""

import re
from itertools import chain
from typing import Any

from fuzzyexact.arrays.axes import checked_labels
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.arrays.rounding import rounded
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import FORMAT, from_document
from fuzzyexact.io.fields import names_its_rows, unless_numbered
from fuzzyexact.io.readers.cells import chosen, written_degrees


def has_json_object(text: str) -> bool:
    """Whether a text starts as a JSON object does, or a list of them."""
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^\n]{0,1000}?"\s*+:', text))


def json_part(value: Any, key: str | None) -> Any:
    """Parsed JSON itself or, if it is an object of named arrays, the one under `key` or the only one."""
    if key is None and not _holds_named_arrays(value):
        return value
    fields = value if isinstance(value, dict) else {}
    return fields[chosen([k for k, v in fields.items() if isinstance(v, list | dict)], key, "array")]


def json_array(value: Any, key: str | None, name: str, decimals: int | None = None) -> FuzzyArray:
    """The array in parsed JSON; the one under `key`, if it is an object with several."""
    value = json_part(value, key)
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        return _records(value, name, decimals)
    if not isinstance(value, dict):
        return FuzzyArray(_degrees(value, name, decimals))
    if "format" in value:
        saved = from_document(value, name)
        return FuzzyArray(rounded(saved.coded, decimals), saved.axis_labels)
    if _is_split(value):
        labels = [value.get("index"), value["columns"]] if "columns" in value else [value["index"]]
        return _labelled(value["data"], labels, name, decimals)
    if any(isinstance(entry, dict) for entry in value.values()):
        raise InputError(
            "objects within an object may be rows or columns: save a list of rows, as pandas does with "
            'to_json(orient="split"), or end the path with a colon and the name of one'
        )
    return _labelled(list(value.values()), [list(value)], name, decimals)


def _is_split(value: dict[str, Any]) -> bool:
    """Whether this is a frame or a series, as pandas saves them with orient="split"."""
    return value.keys() - {"index"} == {"columns", "data"} or value.keys() == {"name", "index", "data"}


def _holds_named_arrays(value: Any) -> bool:
    if not isinstance(value, dict) or "format" in value or _is_split(value):
        return False
    return any(
        isinstance(v, list) or (isinstance(v, dict) and v.get("format") == FORMAT) for v in value.values()
    )


def _records(records: list[dict[str, Any]], name: str, decimals: int | None) -> FuzzyArray:
    """A row in each object. One field may hold its label: a name, or a number under a key like `id`."""
    for i, record in enumerate(records):
        if odd := record.keys() ^ records[0].keys():
            raise InputError(f"only one of rows 1 and {i + 1} has the key {quoted(min(odd))}")
    columns, labels = list(records[0]), None
    for key in columns:
        fields = [row[key] for row in records]
        if all(isinstance(field, str) for field in fields) and names_its_rows(key, fields):
            columns.remove(key)
            labels = fields
            break
    return _labelled([[row[key] for key in columns] for row in records], [labels, columns], name, decimals)


def _degrees(values: Any, name: str, decimals: int | None) -> Coded:
    rows = values if isinstance(values, list) and values and isinstance(values[0], list) else [values]
    if all(isinstance(row, list) and row and len(row) == len(rows[0]) for row in rows):
        texts = list(chain.from_iterable(rows))
        if set(map(type, texts)) == {str}:
            shape = (len(rows), len(rows[0])) if rows is values else (len(texts),)
            return written_degrees(texts, shape, name, decimals)
    return to_coded(values, name, decimals=decimals)


def _labelled(values: Any, labels: list[Any], name: str, decimals: int | None) -> FuzzyArray:
    coded = _degrees(values, name, decimals)
    axes = checked_labels(labels, coded.shape)
    return FuzzyArray(coded, tuple(names and unless_numbered(names) for names in axes))
