"""Saving to files, whole or not at all."""

import os
import shutil
from pathlib import Path
from typing import Any

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.io.exports import export

_FORMATS = {".csv": "csv", ".tsv": "tsv", ".json": "json", ".tex": "latex", ".m": "matlab"}


def write(array: Any, path: str | os.PathLike[str]) -> None:
    """Save a vector or matrix exactly, so that `read` gives it back equal and with its labels.

    The suffix chooses the format: .csv, .tsv, .json, .tex or .m. See `export`.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in _FORMATS:
        formats = ", ".join(_FORMATS)
        raise InputError(
            f"cannot write {printable(str(path))}: the formats that hold exact values are {formats}"
        )
    write_atomically(path, export(array, _FORMATS[suffix]))


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text. If that fails or is interrupted, a file already there stays whole."""
    try:
        content = text.encode()
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # A pipe or a device must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot write {printable(str(path))}: {reason}") from None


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
