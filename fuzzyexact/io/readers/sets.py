"""Fuzzy sets as papers write them: Zadeh's `0.9/a + 0.6/b` and `{0.9/1, 0.6/2}`, or `{(a, 0.9)}`."""

import re
from dataclasses import replace

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import FieldKind, kind_of
from fuzzyexact.io.readers.cells import Cells, axis_labels

_DEGREE = r"(?:[01]?\.\d++|[01]\.?|0,\d++(?= *+/))"
_LABEL = r"(-?[\w\\](?:[\w.'\\-]|\{\w++\}| (?=[^\W\d]))*+)"
_TERM = re.compile(rf"\s*+({_DEGREE})\s*+/\s*+{_LABEL}(?:\s*+([+,;])|\s|\Z)")
_PAIR = re.compile(rf"\s*+[(<⟨]\s*+{_LABEL} *+,\s*+([\d./]++)\s*+[)>⟩]\s*+(?:([,;])|\Z)")
_LATEX_TERM = re.compile(r"\\[dt]?frac\{([\d.,]++)\}\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_LATEX_DECORATION = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)\b|\\[,;: \[\]]|\$|\\(?=[{}])")
_NAME = re.compile(r"\A[^=\n]{1,40}=")


def set_cells(text: str) -> Cells | None:
    """The degrees of a fuzzy set, labelled by its elements, or None if the text is not written as one.

    Raises:
        InputError: It may be a set, or else quotients or a matrix.
    """
    if "\\" in text:
        text = _LATEX_TERM.sub(r"\1/\2", _LATEX_DECORATION.sub("", text.replace("{,}", ".")))
    text = _NAME.sub("", text.strip()).strip().rstrip(".;").strip()
    in_braces = text[:1] + text[-1:] == "{}"
    inside = text[1:-1] if text[:1] + text[-1:] in ("{}", "()") else text
    if in_braces and (pairs := _all_of(_PAIR, inside)):
        labels, degrees, _ = zip(*pairs, strict=True)
        if all(kind_of(label) is FieldKind.DEGREE for label in labels):
            raise InputError("it may be a set of (element, degree) pairs, or a matrix: put a matrix in [[…]]")
        return _labelled(degrees, labels)
    terms = _all_of(_TERM, inside.strip())
    if not terms:
        return None
    degrees, labels, joints = zip(*terms, strict=True)
    has_words = not all(re.fullmatch(r"[\d.]++(?:[eE]-?\d++)?", label.strip()) for label in labels)
    has_decimals = not all(map(str.isdecimal, degrees))
    if (in_braces or len(terms) > 1) and (has_words or (has_decimals and (in_braces or "+" in joints))):
        return _labelled(degrees, labels)
    if (in_braces or "+" in joints) and len(set(labels)) == len(labels) > 1:
        if "0" in degrees or "1" in labels:  # Nobody writes 0/2 or 1/1 as a fraction.
            return _labelled(degrees, labels)
        raise InputError(
            "it may be a fuzzy set of degree/element terms, or fractions: "
            "write a set's degrees as 1.0 and 0.0, or list fractions in square brackets"
        )
    return None


def _all_of(term: re.Pattern[str], text: str) -> list[tuple[str, ...]]:
    """The groups of each term, if the text is nothing but such terms."""
    terms, position = [], 0
    while position < len(text):
        if not (found := term.match(text, position)):
            return []
        terms.append(found.groups())
        position = found.end()
    return terms


def _labelled(degrees: tuple[str, ...], elements: tuple[str, ...]) -> Cells:
    labels = [re.sub(r"\\(?:text|math)\w*+|[{}]", "", element).strip() for element in elements]
    if len(set(labels)) < len(labels):
        repeated = next(a for a, b in zip(sorted(labels), sorted(labels)[1:], strict=False) if a == b)
        raise InputError(f"the set names its element {quoted(repeated)} more than once")
    return replace(Cells.of([degrees], 1), labels=(None, axis_labels(labels)))
