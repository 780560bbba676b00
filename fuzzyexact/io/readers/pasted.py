"""Pasted text: which notation it is in, and the names, prompts and comments around the matrix."""

import re
from dataclasses import replace

from fuzzyexact.arrays.fuzzy_array import checked_labels
from fuzzyexact.arrays.limits import MAX_BYTES, check_limit
from fuzzyexact.arrays.spans import utf8
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.io.readers.brackets import bracketed_cells, is_bracketed, matlab_rows
from fuzzyexact.io.readers.cells import Cells, chosen
from fuzzyexact.io.readers.consoles import console_cells, is_console_output
from fuzzyexact.io.readers.delimited import delimited_cells
from fuzzyexact.io.readers.latex import is_latex, latex_cells
from fuzzyexact.io.readers.r_calls import is_r_call, r_cells

_SAMPLE = 2**12
_ODD_BLANKS = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")
_BRACKET_PIECES = re.compile("[\u239b-\u23a6\uf8eb-\uf8f0\uf8f6-\uf8fb]")  # Copied with a matrix from a PDF.
_MARKDOWN = re.compile(r"^(?:```\w*+|\|(?: ?:?-++:? ?\|)++)[ \t]*+$", re.MULTILINE)
_NOTE = re.compile(r"^% (?:(vector|matrix)|(rows|columns): (\[.*\]))[ \t]*+$", re.MULTILINE)
_PROMPT = re.compile(r"^(?:>{1,3}(?= |$)|octave:\d++>|In \[\d++\]:)(.*)", re.MULTILINE)
_NEXT_PROMPT = re.compile(r"^(?:\+|\.\.\.| ++\.\.\.:) ", re.MULTILINE)
_BLOCK_COMMENT = re.compile(r"^[ \t]*+%\{[ \t]*+\n(?s:.*?)(?:^[ \t]*+%\}|\Z)", re.MULTILINE)
_COMMENT = re.compile(r"%(?<!\d%).*|#(?<!\S#)(?!\w++[/!?]).*")
_HOUSEKEEPING = re.compile(
    r"\A(?:[\s;,]*+(?:clear(?: all)?|clc|close all|format \w++|import numpy(?: as np)?)\b[;,]?)++"
    r"|\A\s*+Out\[\d++\]:"
)
_NAME = r"(?!sep=)[^\W\d][\w.]{0,63}+"
_OTHER_CALL = re.compile(rf"\s*+({_NAME})\((?:\[|\w++\()")
# The first alternative steps over keyword arguments.
_ASSIGNMENT = re.compile(
    rf"[,(]\s*+{_NAME} *+=|(?:^|(?<=;))[ \t]*+({_NAME})[ \t]*+(?::?=|<-)(?: *+\.\.\.$)?", re.MULTILINE
)


def pasted_cells(text: str, variable: str | None = None) -> Cells:
    """The cells of a matrix in any notation; of the named one, if the text assigns several."""
    check_limit(len(text), MAX_BYTES, "characters")
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _ODD_BLANKS.sub(" ", text)
    if "```" in text or "|" in text:
        text = _MARKDOWN.sub("", text)
    if variable is None and is_latex(text):
        return _with_notes(latex_cells(text), text)
    if not text.isascii():
        text = _BRACKET_PIECES.sub(" ", text)
    if ">" in text or "In [" in text:
        text = _without_prompts(text)
    code, is_named = _value(_without_comments(text), variable)
    if is_console_output(code):
        return console_cells(code)
    if is_r_call(code):
        return r_cells(code)
    if is_bracketed(code):
        cells = bracketed_cells(code)
        return cells if variable else _with_notes(cells, text)
    if call := _OTHER_CALL.match(code):
        raise InputError(f"{call[1]}(…) is not a literal that can be read; nothing is evaluated")
    if _has_matlab_rows(code):
        return matlab_rows(code)
    return delimited_cells(utf8(code if is_named or text.lstrip().startswith("%") else text))


def _line_breaks(text: str) -> str:
    """What is left of a removed passage, so that later lines keep their numbers."""
    return "\n" * text.count("\n")


def _without_prompts(text: str) -> str:
    """The output of a console, or else what was typed into it."""
    commands = _PROMPT.findall(text)
    output = _PROMPT.sub("", text)
    are_whole = all(sum(map(command.count, "[(")) == sum(map(command.count, "])")) for command in commands)
    return output if are_whole and output.strip() else _PROMPT.sub(r"\1", _NEXT_PROMPT.sub("", text))


def _without_comments(text: str) -> str:
    if "%" in text or "#" in text:
        text = _COMMENT.sub("", _BLOCK_COMMENT.sub(lambda block: _line_breaks(block[0]), text))
    start = _HOUSEKEEPING.match(text)
    return _line_breaks(start[0]) + text[start.end() :] if start else text


def _value(code: str, variable: str | None) -> tuple[str, bool]:
    """What stands to the right of `A =`, if the code assigns anything, and whether it does."""
    may_assign = "=" in code or "<-" in code
    assignments = [found for found in _ASSIGNMENT.finditer(code) if found[1]] if may_assign else []
    if variable is None and (not assignments or code[: assignments[0].start()].strip()):
        return code, False
    names = [found[1] for found in assignments]
    name = chosen(dict.fromkeys(names), variable, "variable")
    if names.count(name) > 1 or re.search(
        rf"(?m)(?:^|;)[ \t]*+{re.escape(name)}(?:[(\[]| *+[-+*/.]+=)", code
    ):
        raise InputError(f"it assigns to {name} more than once; nothing is evaluated")
    k = names.index(name)
    start, end = assignments[k].end(), assignments[k + 1].start() if k + 1 < len(names) else len(code)
    return _line_breaks(code[:start]) + code[start:end], True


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
    for shape, axis, names in _NOTE.findall(text) if "% " in text else ():
        if axis:
            given = [parse_json(names) if other == axis else None for other in labels]
            labels[axis] = next(filter(None, checked_labels(given, cells.fields.shape)))
        elif cells.fields.shape[0] == 1:
            cells = replace(cells, ndim=1 if shape == "vector" else 2)
    return replace(cells, labels=tuple(labels.values()))
