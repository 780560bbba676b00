"""Keeps a slip on the command line from costing a user their data."""

import os
from collections.abc import Sequence

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.files import file_and_part


def check_paths(inputs: Sequence[str], outputs: Sequence[str | None] = ()) -> None:
    files = [file_and_part(path)[0] for path in inputs]
    if files.count("-") > 1:
        raise InputError("standard input can be read only once: give the other input as a file")
    taken = set(map(_identity, files))
    for path in filter(None, outputs):
        if _identity(path) in taken:
            raise InputError(f"will not write {printable(path)}: this command already uses that file")
        taken.add(_identity(path))


def _identity(path: str) -> object:
    """The same for two spellings of one file, also where names ignore case."""
    if not os.path.exists(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino
