"""Saving to files, whole or not at all."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.io.exports import export

_FORMATS = {".csv": "csv", ".tsv": "tsv", ".json": "json", ".tex": "latex", ".m": "matlab"}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d+)")
_MOST_LINKS = 40  # As many as Linux follows before it reports a loop.


def write(
    array: Any, path: str | os.PathLike[str], *, decimals: int | None = None, column: bool = False
) -> None:
    """Save a vector or matrix. Unless it is rounded, `read` gives it back equal and with its labels.

    Args:
        array: Anything that `fuzzyexact.array` takes.
        path: The file. Its suffix chooses the format: .csv, .tsv, .json, .tex or .m. See `export`.
        decimals: Round to this many places for display. By default every value is exact.
        column: Set a vector as a column in LaTeX and MATLAB.

    Raises:
        InputError: The suffix is another, or the file cannot be written. A file already there stays whole.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write([[0.5, "1/3"]], Path(folder, "A.csv"))
    ...     print(Path(folder, "A.csv").read_text(), end="")
    0.5,1/3
    """
    suffix = Path(path).suffix.lower()
    if suffix not in _FORMATS:
        formats = ", ".join(_FORMATS)
        raise InputError(
            f"cannot write {printable(str(path))}: the formats that hold exact values are {formats}"
        )
    write_atomically(path, export(array, _FORMATS[suffix], decimals=decimals, column=column))


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text. If that fails or is interrupted, a file already there stays whole.

    A path that names an open stream, such as /dev/stdout, is written where that stream stands.

    Raises:
        InputError: The text could not be written in full.
    """
    try:
        content = text.encode()
        if (descriptor := descriptor_named(path)) is not None:
            if sys.stdout is not None:
                sys.stdout.flush()  # What was printed earlier comes first.
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # A pipe or a device must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot write {printable(str(path))}: {reason}") from None


def descriptor_named(path: str | os.PathLike[str]) -> int | None:
    """The descriptor of this process that a path such as /dev/stdout or /dev/fd/3 leads to, or None."""
    place = os.fspath(path)
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(place)
        found = _DESCRIPTOR.fullmatch(os.path.join(os.path.realpath(folder), name))
        if found and found[1] in (None, str(os.getpid())):
            return int(found[2])
        if not os.path.islink(place):
            break
        place = os.path.join(folder, os.readlink(place))
    return None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # Renaming would get around a read-only file's protection.
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
