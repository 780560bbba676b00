"""Arrays as exact text for other programs."""

import json
from typing import Any

from fuzzyexact.arrays.arguments import array
from fuzzyexact.arrays.display import entry_texts


def export(data: Any, format: str) -> str:
    exact = array(data)
    values = entry_texts(exact.coded)
    if format == "json":
        document = {"format": "fuzzyexact-array", "version": 1, "labels": exact.labels}
        return json.dumps(document | {"values": values.tolist()}) + "\n"
    if format == "csv":
        return "".join(",".join(row) + "\n" for row in values.reshape(len(values), -1))
    raise NotImplementedError(format)
