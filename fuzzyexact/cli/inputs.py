"""How a command reads its arrays: the options for that, and the lines that say what was read.

A command takes `@reading_options("A", "B")` with the names of its files, and gets one more argument,
`reading`. Each option applies to every file, or to one if it ends in that file's name: `--no-header-b`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from itertools import product
from typing import Any

import click

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.cli.paths import check_not_piped
from fuzzyexact.cli.reports import Report
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.files import InputFile
from fuzzyexact.io.readers.options import ReadOptions, UnclearLayout

Command = Callable[..., None]

_OPTIONS: dict[str, dict[str, Any]] = {
    "header": {"is_flag": True, "help": "Whether a table's first row names its columns."},
    "index": {"is_flag": True, "help": "Whether a table's first column labels its rows."},
    "index-column": {"metavar": "NAME", "help": "The column of labels, by heading or number from 1."},
    "columns": {"metavar": "NAME,...", "help": "Read only these columns, by heading or number from 1."},
    "triples": {"is_flag": True, "help": "Each line is a row's label, a column's label and a degree."},
    "decimals": {"type": click.IntRange(min=0), "metavar": "N", "help": "Round entries to N places."},
    "encoding": {"metavar": "NAME", "help": "The encoding of text files.  [default: utf-8]"},
}
# Two files hardly ever share their columns, so these apply to the first unless they name another.
_FOR_FIRST_FILE = ("index-column", "columns", "triples")
_SHOWN = 3


def reading_options(*files: str, also: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command the options for reading, gathered in its argument `reading`.

    Args:
        files: The names of its files in the usage line, the main one first.
        also: Further files, to which only the options that end in their names apply.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_reading(**arguments: Any) -> None:
            given = {key: arguments.pop(key) for key in list(arguments) if key.startswith("read_")}
            options = {file: _options_for(file, files, given) for file in files + also}
            command(reading=Reading(options), **arguments)

        for file, name in reversed(list(product(("", *files, *also), _OPTIONS))):
            flag = f"{name}-{file.lower()}" if file else name
            spelling = f"--{flag}/--no-{flag}" if name in ("header", "index") else f"--{flag}"
            settings: dict[str, Any] = _OPTIONS[name] | {"default": None, "hidden": bool(file)}
            if name == "header":
                settings["help"] += _scope(files, also)
            elif name in _FOR_FIRST_FILE:
                settings["help"] += f" For {files[0]}."
            click.option(spelling, _key(name, file), **settings)(with_reading)
        return with_reading

    return decorate


def _scope(files: tuple[str, ...], also: tuple[str, ...]) -> str:
    example = f"--no-header-{(files + also)[-1].lower()}"
    only = f" Only such options apply to {' and '.join(also)}." if also else ""
    return f" This and the next six options apply to one file if they end in its name, as in {example}.{only}"


def _key(name: str, file: str) -> str:
    return f"read_{name}_{file}".lower().replace("-", "_")


def _options_for(file: str, files: tuple[str, ...], given: Mapping[str, Any]) -> ReadOptions:
    chosen = {}
    for name in _OPTIONS:
        is_shared = file in (files[:1] if name in _FOR_FIRST_FILE else files)
        for key in [_key(name, "")] * is_shared + [_key(name, file)]:
            if given[key] is not None:
                chosen[name] = given[key]
    if "index-column" in chosen:
        chosen["index"] = chosen.pop("index-column")
    if "columns" in chosen:
        chosen["columns"] = [column.strip() for column in chosen["columns"].split(",")]
    return ReadOptions(**chosen)


class Reading:
    """The options for each of a command's files, and what has been read with them."""

    def __init__(self, options: dict[str, ReadOptions]) -> None:
        self.options = options
        self.files: dict[str, InputFile] = {}
        self._arrays: dict[str, FuzzyArray] = {}

    def read(
        self,
        paths: Mapping[str, str],
        fit: Callable[..., bool] | None = None,
        outputs: Sequence[str | None] = (),
        reader: Callable[[InputFile, ReadOptions], FuzzyArray] = InputFile.read,
    ) -> list[FuzzyArray]:
        """The array in each file.

        Args:
            paths: For the name of each file in the usage line, its path.
            fit: Whether some arrays have shapes that go together. If a file has two readings and the shapes
                fit in only one way, that settles it.
            outputs: The paths that the command will write, as for `check_paths`.
            reader: What turns a file into its array.

        Raises:
            InputError: A file cannot be read, stays unclear, or was piped in from one of the outputs.
        """
        readings, doubts = [], []
        for name, path in paths.items():
            file = self.files[name] = InputFile(path)
            check_not_piped(file, outputs)
            try:
                readings.append([reader(file, self.options[name])])
            except UnclearLayout as doubt:
                hint = f"; end the option with -{name.lower()} for this file alone" * (len(self.options) > 1)
                doubts.append(InputError(f"{doubt}{hint}"))
                try:
                    readings.append(file.readings(self.options[name]))
                except InputError:
                    raise doubts[-1] from None  # That one reading fails does not make the other right.
        fitting = [arrays for arrays in product(*readings) if not doubts or (fit and fit(*arrays))]
        if len(fitting) != 1:
            raise doubts[0]
        self._arrays.update(zip(paths, fitting[0], strict=True))
        return list(fitting[0])

    def report(self) -> Report:
        """A new report, which starts with the shape, header and labels of each array that was read."""
        report, found = Report(), {}
        for name, array in self._arrays.items():
            rows, columns = (*array.axis_labels, None)[:2]
            parts = [
                "×".join(f"{n:,}" for n in array.shape) if array.ndim == 2 else f"vector of {len(array):,}"
            ]
            parts += [_described("header", columns)] * (array.ndim - 1) + [_described("labels", rows)]
            decimals = self.options[name].decimals
            parts += [f"rounded to {decimals} decimals"] * (decimals is not None)
            report.line(f"Read {name}", "; ".join(parts))
            found[name] = {"shape": array.shape, "header": columns is not None, "labels": rows is not None}
        report.data(read=found)
        return report


def _described(noun: str, labels: tuple[str, ...] | None) -> str:
    if not labels:
        return f"no {noun}" if labels is None else f"{noun} numbered from 0"
    return f"{noun} {', '.join(map(printable, labels[:_SHOWN]))}{', …' * (len(labels) > _SHOWN)}"
