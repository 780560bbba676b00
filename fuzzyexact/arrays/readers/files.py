"""`read`: a file, by its suffix."""

import json
import os
import sys
from pathlib import Path

from fuzzyexact.arrays.conversion import to_coded
from fuzzyexact.arrays.fuzzy_array import FuzzyArray
from fuzzyexact.errors import InputError


def parse(text: str, name: str) -> FuzzyArray:
    if text.startswith("{"):
        document = json.loads(text)
        labels = tuple(names and tuple(names) for names in document["labels"])
        return FuzzyArray(to_coded(document["values"], name), labels)
    lines = text.strip("[] \n").replace(";", "\n").replace(",", " ").splitlines()
    rows = [line.split() for line in lines if line.strip()]
    return FuzzyArray(to_coded(rows[0] if len(rows) == 1 else rows, name))


def read(path: str | os.PathLike[str], *, name: str | None = None) -> FuzzyArray:
    try:
        return parse(sys.stdin.read() if path == "-" else Path(path).read_text("utf-8-sig"), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
