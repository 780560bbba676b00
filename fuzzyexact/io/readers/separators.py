"""Which character parts the fields of a table: the one under which most lines are rows of degrees.

`csv.Sniffer` cannot tell this, because it does not know a decimal comma from a separator.
"""

import re

from fuzzyexact.arrays.numbers import is_number
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import are_words, number_text

BLANKS = " "  # Stands for any run of blanks and tabs.

_SAMPLE = 2**13  # Characters from each end of the text that decide.
_SAMPLE_LINES = _SAMPLE_FIELDS = 12
_QUOTED = re.compile(r'"(?<![^\s,;|]")((?:[^"]++|"")*+)"')
_DEGREE = re.compile(r"(?i)[+-]?(?:0*+\.\d++|0++\.?|1\.?0*+|1\.0{6}\d++|\d++/\d++|[\d.]++e[+-]?\d++)")


def separator_of(text: str) -> str:
    """The separator that gives the most rows of degrees, then the most degrees, then the most numbers.

    Raises:
        InputError: A comma may be a decimal mark or a separator.
    """
    lines = set(
        _sample_lines(text[:_SAMPLE])[:_SAMPLE_LINES] + _sample_lines(text[-_SAMPLE:])[-_SAMPLE_LINES:]
    )
    present = set("".join(lines))
    candidates: list[str] = [mark for mark in ("\t", ";", ",", "|") if mark in present]
    candidates += [BLANKS] if present & {" ", "\t"} else []
    # One column needs no separator, so there a comma is a decimal mark, unless one parts two names.
    if not any("," in line and not _is_degree(line) for line in lines):
        candidates.insert(0, ";")
    best = max(candidates, key=lambda separator: _score(lines, separator))
    if best == ";" and ";" not in present and (unclear := lines & {"0,0", "1,0"}):
        number = re.split(rf"(?m)^{min(unclear)}\r*$", text, maxsplit=1)[0].count("\n") + 1
        raise InputError(
            f"line {number}, column 1: {min(unclear)} may be one number or two; write decimals with points, "
            "or, if there are two columns, mend the values outside [0, 1]"
        )
    return best


def _is_degree(field: str) -> bool:
    return bool(_DEGREE.fullmatch(number_text(field)))


def _sample_lines(text: str) -> list[str]:
    """Lines in which each quoted field is replaced by a plain one of its kind."""
    plain = _QUOTED.sub(lambda field: "0.5" if _is_degree(field[1]) else "name", text)
    return [line for line in re.split("[\r\n]", plain) if line.strip(" \t,;") and not line.startswith("# ")]


def _score(lines: set[str], separator: str) -> tuple[int, int, int]:
    rows = degrees = numbers = 0
    for line in lines:
        split = line.split() if separator == BLANKS else line.split(separator)
        fields = [field for field in split[:_SAMPLE_FIELDS] if field.strip()]
        found = [_is_degree(field) for field in fields]
        # Blanks must not win by cutting up a label such as "run 1", so between them labels come first.
        has_inner_label = (
            separator != BLANKS and found.count(False) == 1 and are_words([fields[found.index(False)]])
        )
        rows += any(found) and (all(found[1:]) or has_inner_label)
        if separator != BLANKS or all(found[:1]):
            degrees += sum(found)
        numbers += sum(is_number(number_text(field)) for field in fields)
    return rows, degrees, numbers
