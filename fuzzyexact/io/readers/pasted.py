"""Pasted text: which notation it is in, and the names, prompts and comments around the matrix."""

import re
from dataclasses import replace

from fuzzyexact.arrays.axes import checked_labels
from fuzzyexact.arrays.limits import MAX_BYTES, check_limit
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.io.readers.brackets import bracketed_cells, is_bracketed, matlab_rows
from fuzzyexact.io.readers.cells import Cells
from fuzzyexact.io.readers.consoles import console_cells, is_console_output
from fuzzyexact.io.readers.delimited import delimited_cells
from fuzzyexact.io.readers.latex import is_latex, latex_cells
from fuzzyexact.io.readers.options import DEFAULTS, Origin, ReadOptions, UnclearLayout, check_needs_no_table
from fuzzyexact.io.readers.r_calls import is_r_call, r_cells
from fuzzyexact.io.readers.scripts import NAME, STRING, assigned_value, line_breaks
from fuzzyexact.io.readers.sets import set_cells

_SAMPLE = 2**12
_ODD_BLANKS = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")
_BRACKET_PIECES = re.compile("[\u239b-\u23a6\uf8eb-\uf8f0\uf8f6-\uf8fb]")  # Copied with a matrix from a PDF.
_MARKDOWN = re.compile(r"^(?:```\w*+|\|(?: ?:?-++:? ?\|)++)[ \t]*+$", re.MULTILINE)
# Above Markdown's rule, 0 and 1 may be a header however the rest is spelled.
_NUMBERED_MARKDOWN = re.compile(r"(\s*+(?:```\w*+\s++)?)\| *+0 *+\|(?: *+1 *+\|)? *+\n\|[ :]*+-")
_NOTE = re.compile(r"^% (?:(vector|matrix)|(rows|columns): (\[.*\]))[ \t]*+$", re.MULTILINE)
_PROMPT = re.compile(r"^(?:>{1,3}(?= |$)|octave:\d++>|In \[\d++\]:)(.*)", re.MULTILINE)
_NEXT_PROMPT = re.compile(r"^(?:\+|\.\.\.| ++\.\.\.:) ", re.MULTILINE)
_BLOCK_COMMENT = re.compile(r"^[ \t]*+%\{[ \t]*+\n(?s:.*?)(?:^[ \t]*+%\}|\Z)", re.MULTILINE)
_COMMENT = re.compile(rf"({STRING})|%(?<!\d%).*|#(?<!\S#)(?!\w++[/!?]).*")
_HOUSEKEEPING = re.compile(
    r"\A(?:[\s;,]*+(?:clear(?: all)?|clc|close all|format \w++|import numpy(?: as np)?)\b[;,]?)++"
    r"|\A\s*+Out\[\d++\]:"
)
_OTHER_CALL = re.compile(rf"\s*+({NAME})\((?:\[|\w++\()")
# A MATLAB literal as `export` lays it out: with a note, or with a row on each line.
_OWN_LITERAL = re.compile(r"\[[\d./ ]++(?:;\n |\]\n% )")
# Plain fields up to one in quotes. Only a CSV file starts so, and its labels may look like any notation.
_QUOTED_START = re.compile(r'[\w./,\t\n]*+(?<![^,\t\n])"')


def pasted_cells(
    text: str, variable: str | None = None, options: ReadOptions = DEFAULTS, origin: Origin = Origin.PASTED
) -> Cells:
    """The cells of a matrix in any notation; of the named one, if the text assigns several.

    Raises:
        InputError: The text holds no matrix, or has two readings.
    """
    check_limit(len(text), MAX_BYTES, "characters")
    text = text.removeprefix("\ufeff")
    if variable is None and _QUOTED_START.match(text):
        return delimited_cells(text, options, origin)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _ODD_BLANKS.sub(" ", text)
    if "```" in text or "|" in text:
        if options.header is None and (header := _NUMBERED_MARKDOWN.match(text)):
            place = f"line {header[1].count(chr(10)) + 1}, column 1"
            raise UnclearLayout(place, "data, or column numbers from pandas")
        text = _MARKDOWN.sub("", text)
    if variable is None and "&" not in text and (cells := set_cells(text)):
        check_needs_no_table(options)
        return cells
    if variable is None and is_latex(text):
        return replace(_with_notes(latex_cells(text, options), text), is_exact=True)
    if not text.isascii():
        text = _BRACKET_PIECES.sub(" ", text)
    if ">" in text or "In [" in text:
        text = _without_prompts(text)
    code = _without_comments(text)
    value = assigned_value(code, variable)
    # In a file, semicolons with no blank near them are what a program puts between fields.
    is_table = origin is Origin.FILE and value is None and re.fullmatch(r"[\d.;eE+-]++", code.strip())
    cells = None if is_table and ";\n" not in code else _literal_cells(code if value is None else value)
    if cells is None:
        if value is not None:
            return delimited_cells(value, options, Origin.TYPED)
        return delimited_cells(code if text.lstrip().startswith("%") else text, options, origin)
    check_needs_no_table(options)
    # A literal typed into a program means what it says. In a file, a program may have printed it.
    cells = replace(cells, is_exact=origin is not Origin.FILE or bool(_OWN_LITERAL.match(text)))
    return cells if variable or not is_bracketed(value or code) else _with_notes(cells, text)


def _literal_cells(code: str) -> Cells | None:
    """The cells in any notation but that of a plain table."""
    if is_console_output(code):
        return console_cells(code)
    if is_r_call(code):
        return r_cells(code)
    if cells := set_cells(code):
        return cells
    if is_bracketed(code):
        return bracketed_cells(code)
    if call := _OTHER_CALL.match(code):
        raise InputError(f"{call[1]}(…) is not a literal that can be read; nothing is evaluated")
    if not _has_matlab_rows(code):
        return None
    if re.search(r";[ \t]*+[\d.]", code) and re.search(r"\d[ \t]*+\n\s*+[\d.]", code):
        raise InputError(
            "its rows may end at the semicolons or at the line ends: "
            "use only one of them, or put the matrix in square brackets if both end rows"
        )
    return matlab_rows(code)


def _without_prompts(text: str) -> str:
    """The output of a console, or else what was typed into it."""
    commands = _PROMPT.findall(text)
    output = _PROMPT.sub("", text)
    are_whole = all(sum(map(command.count, "[(")) == sum(map(command.count, "])")) for command in commands)
    return output if are_whole and output.strip() else _PROMPT.sub(r"\1", _NEXT_PROMPT.sub("", text))


def _without_comments(text: str) -> str:
    if "%" in text or "#" in text:
        text = _COMMENT.sub(r"\1", _BLOCK_COMMENT.sub(lambda block: line_breaks(block[0]), text))
    start = _HOUSEKEEPING.match(text)
    return line_breaks(start[0]) + text[start.end() :] if start else text


def _has_matlab_rows(code: str) -> bool:
    """Whether numbers without brackets are MATLAB's rows, rather than fields between semicolons."""
    sample = code.strip()[:_SAMPLE]
    if re.search(r"\d[ ,]++\.\.\.[ \t]*+\n", sample):
        return True
    if ";" not in sample or re.match(r"[^;\n]*?[^\W\deE]|[\";]", sample):
        return False
    if re.search(r"[\d.](?:,? ++|\t)[\d.]|\.\d++,[\d.]", sample):
        return True
    has_decimal_comma = re.search(r"(?<![\d.])0,(?:[2-9]|\d\d)", sample)
    return not has_decimal_comma and not ("\n" in sample and re.search(r";[ \t]*+[^\s]", sample))


def _with_notes(cells: Cells, text: str) -> Cells:
    """Apply the comments in which `export` records what MATLAB and LaTeX cannot say."""
    labels = dict(zip(("rows", "columns"), cells.labels, strict=True))
    is_column = False
    for shape, axis, names in _NOTE.findall(text) if "% " in text else ():
        if axis:
            given = [parse_json(names) if other == axis else None for other in labels]
            labels[axis] = next(filter(None, checked_labels(given, cells.fields.shape)))
        elif cells.fields.shape[0] == 1:
            cells = replace(cells, ndim=1 if shape == "vector" else 2)
        else:
            is_column = shape == "vector" and cells.fields.shape[1] == 1
    cells = replace(cells, labels=tuple(labels.values()))
    return replace(cells.T, ndim=1, is_exact=cells.is_exact) if is_column else cells
