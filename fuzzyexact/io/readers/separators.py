"""Which character parts the fields of a table: the one under which most lines are rows of degrees.

`csv.Sniffer` cannot tell this, because it does not know a decimal comma from a separator.
"""

import re
from collections import Counter

from fuzzyexact.arrays.numbers import is_number
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import are_words, number_text

BLANKS = " "  # Stands for any run of blanks and tabs.

_SAMPLE = 2**13  # Characters from each end of the text that decide.
_SAMPLE_LINES = _SAMPLE_FIELDS = 12
_QUOTED = re.compile(r'"(?<![^\s,;|]")((?:[^"]++|"")*+)"')
# No number starts with 0 and another digit. That is what is left of 1,00 when it is cut at its comma.
_DEGREE = re.compile(r"(?i)[+-]?(?!0\d)(?:0?\.\d++|[01]\.?|1\.0++|1\.0{6}\d++|\d++/\d++|[\d.]++e[+-]?\d++)")


def separator_of(text: str) -> str:
    """The separator that gives the most rows of degrees of one shape, then the most degrees, then numbers.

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
    with_commas = {line for line in lines if "," in line}
    may_be_one_column = all(map(_is_degree, with_commas))
    if may_be_one_column:
        candidates.insert(0, ";")
    best = max(candidates, key=lambda separator: _score(lines, separator))
    if best == ";" and ";" not in present and (unclear := lines & {"0,0", "1,0"}):
        raise _one_number_or_two(text, min(unclear))
    # Bare pairs of 0 and 1 are a crisp matrix. A line above them may be its title, or name one column.
    if best == "," and may_be_one_column and not lines <= {"0,0", "0,1", "1,0"}:
        raise _one_number_or_two(text, min(with_commas))
    return best


def _one_number_or_two(text: str, line: str) -> InputError:
    number = re.split(rf"(?m)^{re.escape(line)}\r*$", text, maxsplit=1)[0].count("\n") + 1
    return InputError(
        f"line {number}, column 1: {line} may be one number or two. Write decimals with points, or start "
        'with the line "sep=;" if it is one, or "sep=," if it is two'
    )


def _is_degree(field: str) -> bool:
    return bool(_DEGREE.fullmatch(number_text(field)))


def _sample_lines(text: str) -> list[str]:
    """Lines in which each quoted field is replaced by a plain one of its kind."""
    plain = _QUOTED.sub(lambda field: "0.5" if _is_degree(field[1]) else "name", text)
    return [line for line in re.split("[\r\n]", plain) if line.strip(" \t,;") and not line.startswith("# ")]


def _score(lines: set[str], separator: str) -> tuple[int, int, int]:
    rows: Counter[tuple[int, bool]] = Counter()
    degrees = numbers = 0
    for line in lines:
        split = line.split() if separator == BLANKS else line.split(separator)
        fields = [field for field in split[:_SAMPLE_FIELDS] if field.strip()]
        found = [_is_degree(field) for field in fields]
        # Blanks must not win by cutting up a name such as "run 1", so between them labels come first.
        has_inner_label = (
            separator != BLANKS and found.count(False) == 1 and _is_label(fields[found.index(False)])
        )
        rows[len(fields), "\t" in line.strip()] += any(found) and (all(found[1:]) or has_inner_label)
        are_numbers = [is_number(number_text(field)) for field in fields]
        if separator != BLANKS or all(are_numbers[:1]) or len(fields) == sum(are_numbers) + 1 > 2:
            numbers += sum(are_numbers)
        if separator != BLANKS or all(found[:1]):
            degrees += sum(found)
    return max(rows.values(), default=0), degrees, numbers


def _is_label(field: str) -> bool:
    """A word, unless it starts with the rest of a number that was cut at its decimal comma."""
    return are_words([field]) and not re.match(r"\d++[;\t]", field)
