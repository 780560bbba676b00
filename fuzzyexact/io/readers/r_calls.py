"""R's `c(…)`, `matrix(…)`, `rbind(…)`, `cbind(…)` and `data.frame(…)`, and `dput`'s `structure(…)`."""

import re
from dataclasses import replace

from fuzzyexact.arrays.axes import Labels, checked_labels
from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.brackets import entries
from fuzzyexact.io.readers.cells import Cells

_START = re.compile(r"\s*+(c|matrix|rbind|cbind|data\.frame|structure)\s*+\((?!\s*+\[)")
_VECTOR = r"c\s*+\(([^()]*+)\)"
_NAMES = r"""\s*+(NULL|c\((?:\s*+(?:"[^"\\]*+"|'[^'\\]*+')\s*+,?)++\))\s*+"""
_DIMNAMES = re.compile(rf"list\({_NAMES},{_NAMES}\)")
_ARGUMENT = re.compile(
    rf"\s*+(?:(?P<name>[\w.]++)\s*+=\s*+)?(?P<value>{_DIMNAMES.pattern}|{_VECTOR}|[\w.:]++)\s*+(?:,|\Z)"
)
_PARAMETERS = {
    "matrix": ("data", "nrow", "ncol", "byrow", "dimnames"),
    "structure": ("data", "dim", "dimnames"),
}
_TRUTH = {"TRUE": True, "T": True, "FALSE": False, "F": False}


def is_r_call(text: str) -> bool:
    """Whether a text starts with one of the calls that are read."""
    return bool(_START.match(text))


def r_cells(text: str) -> Cells:
    """The value of a call whose arguments are literals. Unlike R, it recycles nothing."""
    text = text.strip().rstrip("; \t\n")
    start = _START.match(text)
    assert start
    if start[1] == "c":
        return _named_vector(text) if "=" in text else Cells.of([_vector(text)], 1)
    if not text.endswith(")"):
        raise InputError(f"{start[1]}(…) must end with its closing bracket")
    arguments = _arguments(text[start.end() : -1].strip())
    if start[1] in _PARAMETERS:
        return _matrix(_bound(arguments, start[1]))
    names = tuple(name for name, _ in arguments if name)
    cells = Cells.of([_vector(value) for _, value in arguments], 2)
    cells = replace(cells, labels=(names if len(names) == len(arguments) else None, None))
    return cells if start[1] == "rbind" else cells.T


def _not_literal(text: str) -> InputError:
    return InputError(f"{quoted(text.strip())} is not a literal that can be read; nothing is evaluated")


def _vector(text: str) -> list[str]:
    match = re.fullmatch(_VECTOR, text)
    if not match:
        raise _not_literal(text)
    return entries(re.sub(r"(?<=\d)L\b", "", match[1]) if "L" in match[1] else match[1])


def _named_vector(text: str) -> Cells:
    pairs = [entry.partition("=") for entry in _vector(re.sub(r"(?<!\s)\s*+=\s*+", "=", text))]
    if unnamed := [name for name, _, value in pairs if not value]:
        raise InputError(f"{quoted(unnamed[0])} is not a name = value, as other entries are")
    cells = Cells.of([[value for _, _, value in pairs]], 1)
    return replace(cells, labels=(None, tuple(name.strip("\"'`") for name, _, _ in pairs)))


def _arguments(text: str) -> list[tuple[str | None, str]]:
    arguments, position = [], 0
    while position < len(text):
        argument = _ARGUMENT.match(text, position)
        if not argument:
            raise _not_literal(text[position:])
        arguments.append((argument["name"], argument["value"]))
        position = argument.end()
    return arguments


def _bound(arguments: list[tuple[str | None, str]], function: str) -> dict[str, str]:
    """As R binds arguments: by name or the start of one, and then by position."""
    free, bound = list(_PARAMETERS[function]), {}
    for name, value in sorted(arguments, key=lambda argument: argument[0] is None):
        start = (name or "").lstrip(".").lower()
        fitting = [start] if start in free else [other for other in free if other.startswith(start)]
        if not fitting or (name and len(fitting) > 1):
            raise InputError(f"{function}(…) has no place for the argument {quoted(name or value)}")
        free.remove(fitting[0])
        bound[fitting[0]] = value
    return bound


def _size(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,9}L?", text):
        raise InputError(f"the size {quoted(text)} is not a positive whole number")
    return int(text.removesuffix("L"))


def _shape(arguments: dict[str, str], count: int) -> tuple[int, int]:
    if "dim" in arguments:
        steps = re.fullmatch(r"(\d+):(\d+)", arguments["dim"])  # dput writes c(2L, 3L) as 2:3.
        sizes = list(map(_size, steps.groups() if steps else _vector(arguments["dim"])))
        if len(sizes) != 2 or (steps and abs(sizes[0] - sizes[1]) != 1):
            raise InputError(f"dim = {quoted(arguments['dim'])} is not that of a matrix")
        return sizes[0], sizes[1]
    n, m = (_size(arguments[name]) if name in arguments else 0 for name in ("nrow", "ncol"))
    n = n or -(-count // (m or 1))
    return n, m or -(-count // n)


def _matrix(arguments: dict[str, str]) -> Cells:
    values = Cells.of([_vector(arguments.get("data", ""))]).fields
    count = values.shape[1]
    n, m = _shape(arguments, count)
    if n * m != count:
        raise InputError(f"{count} values do not fill {n} rows of {m} columns")
    by_row = arguments.get("byrow", "FALSE")
    if by_row not in _TRUTH:
        raise InputError(f"byrow must be TRUE or FALSE, not {quoted(by_row)}")
    fields = values.reshape(n, m) if _TRUTH[by_row] else values.reshape(m, n).T
    return Cells(fields, 2, _dimnames(arguments.get("dimnames", "NULL"), (n, m)))


def _dimnames(text: str, shape: tuple[int, int]) -> Labels:
    if text == "NULL":
        return None, None
    match = _DIMNAMES.fullmatch(text)
    if not match:
        raise _not_literal(text)
    names = [[name[1:-1] for name in re.findall(r""""[^"]*"|'[^']*'""", axis)] for axis in match.groups()]
    return checked_labels([axis or None for axis in names], shape)
