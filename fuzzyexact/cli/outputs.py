"""Keeps a slip on the command line from costing a user their data."""

import os
from collections.abc import Sequence

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError


def refuse_overwriting(outputs: Sequence[str | None], inputs: Sequence[str]) -> None:
    taken = {os.path.realpath(path) for path in inputs}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise InputError(f"will not write {printable(path)}: this command already uses that file")
        taken.add(os.path.realpath(path))
