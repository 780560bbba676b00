"""The text of one field of a table: whether it is a number or a name, and how a name is written in it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum

from fuzzyexact.arrays.axes import NUMBERED
from fuzzyexact.arrays.numbers import BadNumber, degree_pair, is_number

VECTOR_HEADING = "vector"  # A table is a matrix unless its one column has this heading.

_TRUTH = {"false": "0", "true": "1"}
_PLAIN_DEGREE = re.compile(r"0\.[0-9]{1,40}|[01]")
_DECIMAL_COMMA = re.compile(r"[+-]?\d++,\d++(?:[eE][+-]?\d++)?")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]|[0-9⁰¹²³⁴-⁹]++⁄[0-9₀-₉]++")
_MONTH = (  # As spreadsheets shorten them in the languages of western Europe.
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mr[tz]|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]|se[pt]"
    r"|o[cktu]t|nov|d[eéi][cz])[a-z]{0,6}\.?"
)
_DATE = re.compile(
    rf"""[1-9]\d{{3}}-\d\d?(?:-\d.*)? | (?!0\.)\d{{1,4}}([./-])\d\d?\1\d{{2,4}}(?:[ ].*)?
      | \d\d?\.?[ -]?{_MONTH}(?:[ -]\d{{2,4}})? | {_MONTH}-\d\d? | \d\d?[月월][ ]?\d\d?[日일]""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKALIKE = re.compile(
    r"""[\W_]*                                                  # a dash or a question mark
      | \W?(?:na|n/a|n\.a\.|nan|null|none|missing|inf|infinity)\W? | \#[a-z/0]+[!?] | err:\d+ | \\N | =.*
      | \W*(?:[oil1]?[.,·]+\d|\w?0[.,·]|o[.,]o).*               # O.5, 0.5x, 0..5
      | [^\w\#]*\d[\d\s.,/eo+-]*\W* | \d+/\w?                   # 50%, 1e-, 2//3
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RUN_OF_NUMBERS = re.compile(r"\d\.\d++\s++\d*+\.\d")
_INDEX_HEADING = re.compile(r"(?i:|#|id|idx|index|unnamed: 0|__index_level_0__|.*[ _.]id)|.*[a-z]I[Dd]")
_TIME_HEADING = re.compile(r"dat[eu]|day|tag|time|zeit|week|month|year|period|when|fecha", re.IGNORECASE)
_ANSWER = re.compile(r"[ytfn]|yes|no|ja|nein|oui|non|s[ií]|wahr|falsch|vrai|faux|on|off", re.IGNORECASE)
_INDEX_OR_DATA_HEADING = re.compile(r"no\.?|nr\.?|row|name|label|sample|case", re.IGNORECASE)


class FieldKind(Enum):
    """What a field holds."""

    EMPTY = "nothing"
    DEGREE = "a number in [0, 1]"
    WHOLE = "a whole number above 1"
    LOOKALIKE = "another number, a mistyped one, or a mark for a missing one"
    WORD = "anything else"


def number_text(field: str) -> str:
    """A field as the number rules spell it: 0,5 as 0.5, ½ as 1/2, and true and false as 1 and 0."""
    text = field.strip()
    if "," in text and _DECIMAL_COMMA.fullmatch(text):
        return text.replace(",", ".")
    if not text.isascii() and _FRACTION_SIGN.fullmatch(text):
        return unicodedata.normalize("NFKC", text).replace("⁄", "/")
    return _TRUTH.get(text.lower(), text)


def kind_of(field: str) -> FieldKind:
    """What a field holds. A date is a word."""
    if _PLAIN_DEGREE.fullmatch(field):
        return FieldKind.DEGREE
    text = number_text(field)
    if not text:
        return FieldKind.EMPTY
    if text.isdecimal() and text.lstrip("0") not in ("", "1"):
        return FieldKind.WHOLE
    if is_number(text):
        try:
            degree_pair(text, decimals=6)  # Whether it may miss a bound is for the number rules to say.
        except BadNumber:
            return FieldKind.LOOKALIKE
        return FieldKind.DEGREE
    if text[0] == "'" or is_date(text):
        return FieldKind.WORD
    # A row cut at the wrong separator must not pass for a title or a label.
    is_lookalike = _LOOKALIKE.fullmatch(text[:40]) or ("." in text and _RUN_OF_NUMBERS.search(text))
    return FieldKind.LOOKALIKE if is_lookalike else FieldKind.WORD


def is_date(field: str) -> bool:
    """Whether a field is a date, with or without its year."""
    return bool(_DATE.fullmatch(field.strip()[:40]))


def has_degree(fields: Iterable[str]) -> bool:
    """Whether any field is a number in [0, 1]."""
    return FieldKind.DEGREE in map(kind_of, fields)


def are_words(fields: Iterable[str]) -> bool:
    """Whether no field is, or could be meant as, a number."""
    return all(kind_of(field) in (FieldKind.WORD, FieldKind.EMPTY) for field in fields)


def are_names(fields: Iterable[str]) -> bool:
    """Whether no field is a degree, and most of those that hold something are words."""
    lead = 0
    for kind in map(kind_of, fields):
        if kind is FieldKind.DEGREE:
            return False
        lead += 1 if kind is FieldKind.WORD else 0 if kind is FieldKind.EMPTY else -1
    return lead > 0


def are_labels(column: Sequence[str]) -> bool:
    """Whether a column holds names. One that keeps saying yes or no may be meant as 1 and 0."""
    return are_names(column) and not (len(column) > 2 and all(map(_ANSWER.fullmatch, column)))


def are_serial_numbers(fields: Sequence[str]) -> bool:
    """Whether the fields are whole numbers, and all differ."""
    return all(map(str.isdecimal, fields)) and len(set(fields)) == len(fields)


def counts_from(start: int, fields: Iterable[str]) -> bool:
    """Whether the fields are the whole numbers from `start` on."""
    return all(field == str(number) for number, field in enumerate(fields, start))


def unless_numbered(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels of an axis. One that counts from 0 has none."""
    return NUMBERED if counts_from(0, labels) else tuple(labels)


def heads_an_index(heading: str) -> bool:
    """Whether a heading, such as `id` or none at all, says that its column names the rows."""
    return bool(_INDEX_HEADING.fullmatch(heading))


def names_its_rows(heading: str, column: Sequence[str]) -> bool:
    """Whether a column of a data frame or of JSON records holds labels: names, dates or row numbers."""
    if heads_an_index(heading) and are_serial_numbers(column):
        return True
    return all(column) and are_labels(column) and (heads_dates(heading) or not all(map(is_date, column)))


def heads_dates(heading: str) -> bool:
    """Whether a heading shows that the dates below it are no fractions that a spreadsheet has spoilt."""
    return heads_an_index(heading) or bool(_TIME_HEADING.search(heading))


def may_head_an_index(heading: str) -> bool:
    """`heads_an_index`, or a heading such as `no` or `label`, which a column of data may have too."""
    return heads_an_index(heading) or bool(_INDEX_OR_DATA_HEADING.fullmatch(heading))


def may_be_mangled(field: str) -> bool:
    """Whether a word may be a spoilt value: "about 0.5", or the 2-Jan that a spreadsheet makes of 1/2."""
    return bool(re.match(r"\d|[^']*\d[.,]\d", field))


def _needs_apostrophe(label: str) -> bool:
    is_plain = label[:1].isalpha() and kind_of(label) is FieldKind.WORD and not is_date(label)
    return not is_plain or label == VECTOR_HEADING or may_head_an_index(label) or may_be_mangled(label)


def marked_label(label: str) -> str:
    """A label, after an apostrophe if a spreadsheet or a reader could take it for a formula or a number."""
    return "'" + label if _needs_apostrophe(label) else label


def label_field(label: str) -> str:
    """`marked_label` as it stands in a CSV file: in quotes, unless it is one plain word."""
    text = marked_label(label)
    return text if text.replace("_", "").isalnum() else '"' + text.replace('"', '""') + '"'


def label_of(field: str) -> str:
    """The label that `marked_label` gave this field for."""
    return field[1:] if field[:1] == "'" and _needs_apostrophe(field[1:]) else field
