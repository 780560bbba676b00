"""Keeps a slip on the command line from costing a user their data."""

import os
from collections.abc import Hashable, Sequence
from stat import S_ISREG

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.files import InputFile, file_and_part
from fuzzyexact.io.writing import descriptor_named

_STANDARD_INPUT, _STANDARD_OUTPUT, _STANDARD_ERROR = range(3)


def check_paths(inputs: Sequence[str], outputs: Sequence[str | None] = ()) -> None:
    """Refuse, before any work, a command that would write over a file it also uses.

    Args:
        inputs: The paths to read, with - for standard input.
        outputs: The paths to write, with None for each that was not asked for.

    Raises:
        InputError: Standard input is named twice, or an output is an input, another output, or the file
            that the command's own output is redirected to.
    """
    files = [file_and_part(path)[0] for path in inputs]
    if files.count("-") > 1:
        raise InputError("standard input can be read only once: give the other input as a file")
    taken = {_identity(_STANDARD_INPUT if file == "-" else file) for file in files}
    redirected = {_identity(_STANDARD_OUTPUT), _identity(_STANDARD_ERROR)}
    for path in filter(None, outputs):
        identity = _identity(path)
        if identity and (identity in taken or (identity in redirected and descriptor_named(path) is None)):
            raise InputError(f"will not write {printable(path)}: this command already uses that file")
        taken.add(identity)


def check_not_piped(file: InputFile, outputs: Sequence[str | None]) -> None:
    """Raise an `InputError` if an input came through a pipe from one of the paths to write."""
    for path in filter(file.was_piped_from, filter(None, outputs)):
        raise InputError(f"will not write {printable(path)}: it holds what was read from {file.name}")


def _identity(file: str | int) -> Hashable:
    """The same for any two paths or descriptors of one file. None for a pipe or a device."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(file)) if isinstance(file, str) else None
    return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
