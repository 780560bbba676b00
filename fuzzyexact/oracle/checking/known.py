"""The file of known failures, which lets a pipeline pass until a new fault appears."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.oracle.cases.case import Case, case_from, chosen_pairs
from fuzzyexact.oracle.checking.failures import Failure
from fuzzyexact.oracle.claims.findings import within
from fuzzyexact.oracle.judging.problems import unknown_name

FORMAT, VERSION = "fuzzyexact-known-failures", 1

_TEXTS = ("operation", "composition", "fault", "note")


class KnownFailure(NamedTuple):
    """One entry of the file. The operation and the composition are empty for a failure at exit."""

    operation: str
    composition: str
    fault: str
    """As `Failure.fault` names it."""
    note: str = ""
    case: Case | None = None
    """A case that shows the fault. It is asked in every run, so that the fault is found with any seed."""

    def matches(self, failure: Failure) -> bool:
        """Whether this entry stands for a failure."""
        return (self.operation, self.composition, self.fault) == (*failure.pair, failure.fault)

    def __str__(self) -> str:
        subject = f"{self.operation} ({self.composition})" if self.operation else "at exit"
        return printable(f"{subject}: {self.fault}" + f" ({self.note})" * bool(self.note))

    def to_json(self) -> dict[str, Any]:
        """The entry as the file holds it."""
        return {key: getattr(self, key) for key in _TEXTS} | {"request": self.case and self.case.request()}


def _entry(table: Any) -> KnownFailure:
    if not isinstance(table, Mapping):
        raise InputError(f"it must be an object, not {quoted(table)}")
    for key in table.keys() - {*_TEXTS, "request"}:
        raise unknown_name("key", key, (*_TEXTS, "request"))
    for key in _TEXTS:
        if not isinstance(table.get(key, "" if key == "note" else None), str):
            raise InputError(f'it needs "{key}" as text')
    pair = table["operation"], table["composition"]
    if any(pair):
        chosen_pairs(*pair)  # Refuses a misspelt name.
    case = None if table.get("request") is None else case_from(table["request"])
    if case and case.pair != pair:
        raise InputError("its request is for another operation or composition")
    case = case and case._replace(origin="the file of known failures")
    return KnownFailure(*pair, table["fault"], table.get("note", ""), case)


def read_known_failures(path: str | os.PathLike[str]) -> list[KnownFailure]:
    """The entries of a file. Raises `InputError` if it cannot be read or is not such a file."""
    file = printable(str(path))
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {file}: {getattr(error, 'strerror', error)}") from None
    with within(file):
        document = parse_json(text)
        if not isinstance(document, Mapping) or document.get("format") != FORMAT:
            raise InputError(f'it is not a file of known failures: it lacks "format": "{FORMAT}"')
        if document.get("version") != str(VERSION):
            raise InputError(f"this release reads version {VERSION}, not {quoted(document.get('version'))}")
        if not isinstance(document.get("failures"), list):
            raise InputError('it needs a list of "failures"')
    entries = []
    for number, table in enumerate(document["failures"], 1):
        with within(f"{file}, failure {number}"):
            entries.append(_entry(table))
    return entries


def known_failures_text(entries: Iterable[KnownFailure]) -> str:
    """The file, with an entry on each line so that it changes by whole entries under version control."""
    lines = ",\n".join(sorted(f"  {json.dumps(entry.to_json(), ensure_ascii=False)}" for entry in entries))
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "failures": [\n{lines}\n]}}\n'
