"""The text of one field of a table: whether it is a number or a name, and how a name is written in it."""

import re
from collections.abc import Iterable
from enum import Enum

from fuzzyexact.arrays.numbers import BadNumber, degree_pair, is_number

VECTOR_HEADING = "vector"  # A table is a matrix unless its one column has this heading.

_TRUTH = {"false": "0", "true": "1"}
_DECIMAL_COMMA = re.compile(r"[+-]?\d++,\d++(?:[eE][+-]?\d++)?")
_DATE = re.compile(r"[1-9]\d{3}-\d\d?(?:-\d.*)?|(?!0\.)\d{1,4}([./-])\d\d?\1\d{2,4}(?: .*)?")
_LOOKALIKE = re.compile(
    r"""[\W_]*                                                  # a dash or a question mark
      | \W?(?:na|n/a|n\.a\.|nan|null|none|missing|inf|infinity)\W? | \#[a-z/0]+[!?] | err:\d+ | =.*
      | \W*(?:[oil1]?[.,·]+\d|\w?0[.,·]|o[.,]o).*               # O.5, 0.5x, 0..5
      | [^\w\#]*\d[\d\s.,/eo+-]*\W* | \d+/\w?                   # 50%, 1e-, 2//3
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RUN_OF_NUMBERS = re.compile(r"\d\.\d++\s++\d*+\.\d")
_INDEX_HEADING = re.compile(
    r"(?i:|#|id|idx|index|no\.?|nr\.?|row|name|label|sample|case|unnamed: 0|.*[ _.]id)|.*[a-z]I[Dd]"
)


class Kind(Enum):
    EMPTY = "nothing"
    DEGREE = "a number in [0, 1]"
    WHOLE = "a whole number above 1"
    LOOKALIKE = "another number, a mistyped one, or a mark for a missing one"
    WORD = "anything else"


def unquoted(field: str) -> str:
    text = field.strip()
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text


def number_text(field: str) -> str:
    """A field without its quotes, with a point for a decimal comma, and with 1 and 0 for true and false."""
    text = unquoted(field).strip()
    if "," in text and _DECIMAL_COMMA.fullmatch(text):
        return text.replace(",", ".")
    return _TRUTH.get(text.lower(), text)


def kind_of(field: str) -> Kind:
    text = number_text(field)
    if not text:
        return Kind.EMPTY
    if text.isdecimal() and text.lstrip("0") not in ("", "1"):
        return Kind.WHOLE
    if is_number(text):
        try:
            degree_pair(text)
        except BadNumber:
            return Kind.LOOKALIKE
        return Kind.DEGREE
    if "." in text and field.strip()[0] not in "'\"" and _RUN_OF_NUMBERS.search(text):
        return Kind.LOOKALIKE  # A row cut at the wrong separator must not pass for a title or a label.
    start = text[:40]
    is_lookalike = text[0] != "'" and _LOOKALIKE.fullmatch(start) and not _DATE.fullmatch(start)
    return Kind.LOOKALIKE if is_lookalike else Kind.WORD


def are_words(fields: Iterable[str]) -> bool:
    """Whether no field is, or could be meant as, a number."""
    return all(kind_of(field) in (Kind.WORD, Kind.EMPTY) for field in fields)


def counts_from(start: int, fields: Iterable[str]) -> bool:
    return all(unquoted(field) == str(number) for number, field in enumerate(fields, start))


def heads_an_index(field: str) -> bool:
    """Whether a heading says that its column names the rows, even if it does so with numbers."""
    return bool(_INDEX_HEADING.fullmatch(unquoted(field)))


def _needs_apostrophe(label: str) -> bool:
    is_plain = label[:1].isalpha() and kind_of(label) is Kind.WORD
    return not is_plain or label == VECTOR_HEADING or heads_an_index(label)


def as_field(text: str) -> str:
    return text if text.replace("_", "").isalnum() else '"' + text.replace('"', '""') + '"'


def label_field(label: str) -> str:
    """A label as a field that neither a spreadsheet nor `label_of` takes for a formula or a number."""
    return as_field("'" + label if _needs_apostrophe(label) else label)


def label_of(field: str) -> str:
    text = unquoted(field)
    return text[1:] if text[:1] == "'" and _needs_apostrophe(text[1:]) else text
