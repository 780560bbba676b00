"""What the reports of `solve`, `learn` and `predict` share. Rows count from 1 in all of them."""

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import click

from fuzzyexact.arrays import FuzzyArray, as_degree, format_number
from fuzzyexact.arrays.display import is_abridged
from fuzzyexact.arrays.numbers import printable
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.io import write_atomically
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT

_ROWS_NAMED = 20
_FLOAT_NOISE = Fraction(1, 10**12)

certificate_option = click.option(
    "--certificate",
    metavar="FILE",
    help="Write a proof of the least error or, if one is sought, the optimum.",
)
outliers_option = click.option(
    "--outliers",
    metavar="TOLERANCE",
    callback=lambda _context, _option, text: None if text is None else as_degree(text, "--outliers"),
    help="Find the fewest rows to remove so that the error is at most TOLERANCE (0 for an exact fit).",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The longest wait for a search that you asked for.",
)


class Report:
    """Findings, each with a key for JSON and a title for people."""

    def __init__(self) -> None:
        self.row_noun = "row"  # What an equation is in the user's file.
        self._values: dict[str, Any] = {}
        self._lines: list[tuple[str, object]] = []

    def data(self, **values: Any) -> None:
        """Add findings to the JSON alone."""
        self._values.update(values)

    def line(self, title: str, text: object) -> None:
        """Add a line for people alone."""
        self._lines.append((title, text))

    def add(self, key: str, title: str, value: Any) -> None:
        """Add a finding to both."""
        self._values[key] = value
        self.line(title, value)

    def rows(self, key: str, title: str, rows: RowIndices, note: str) -> None:
        """Add some equations, by number and label."""
        self._values[key] = [i + 1 for i in rows]
        labels = rows.labels
        names = [f"{i + 1} ({printable(labels[k])})" if labels else str(i + 1) for k, i in enumerate(rows)]
        self.line(title, f"{self.row_noun}{'s' * (len(rows) > 1)} {some(names)}: {note}" if rows else "none")

    def rounding_hint(self, symbol: str, error: Fraction) -> None:
        """Name the likely cause of an error that is positive but tiny."""
        if 0 < error < _FLOAT_NOISE:
            hint = f"{symbol} is below 1e-12, which may be float rounding in the input: try --decimals 12"
            self.add("note", "Note", hint)

    def outliers(self, rows: RowIndices, tolerance: Fraction) -> None:
        """Add the equations to remove for an error within the tolerance."""
        self.data(tolerance=tolerance)
        note = f"the fewest to remove for an error of at most {format_number(tolerance)}"
        self.rows("outliers", "Outliers", rows, note)

    def print(self, as_json: bool) -> None:
        """Print the JSON, or the lines."""
        if as_json:
            click.echo(json.dumps(self._values, default=_exact_text))
            return
        indent = max(len(title) for title, _ in self._lines) + 2
        for title, value in self._lines:
            text = format_number(value) if isinstance(value, Fraction) else str(value)
            click.echo(title.ljust(indent) + text.replace("\n", "\n" + " " * indent))
        if any(isinstance(value, FuzzyArray) and is_abridged(value.shape) for _, value in self._lines):
            click.echo("… stands for entries left out; --json prints them all.")


def _exact_text(value: FuzzyArray | Fraction) -> Any:
    return format_number(value) if isinstance(value, Fraction) else entry_texts(value.coded).tolist()


def some(names: Iterable[str]) -> str:
    """A list in words, cut short if long."""
    listed = list(names)
    rest = f" and {len(listed) - _ROWS_NAMED:,} more (see --json)" if len(listed) > _ROWS_NAMED else ""
    return ", ".join(listed[:_ROWS_NAMED]) + rest


def write_json(path: str, document: Any) -> None:
    """Save a document as JSON, whole or not at all."""
    write_atomically(path, json.dumps(document) + "\n")
