"""LaTeX's matrix environments, `array` and `tabular`, just their rows, or a vector within a line."""

import re
from dataclasses import replace
from functools import cache

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.fields import marked_label
from fuzzyexact.io.latex_text import LABEL, from_latex
from fuzzyexact.io.readers.cells import Cells, on_lines
from fuzzyexact.io.readers.layout import table_cells
from fuzzyexact.io.readers.options import Origin, ReadOptions, check_needs_no_table
from fuzzyexact.io.readers.tables import Table

_GROUP = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
_BEGIN = re.compile(
    rf"\\begin\s*+\{{(?:([pbBvV]?(?:small)?matrix)\}}|([pbBvV]?matrix\*)\}}(?:\[[lcr]\])?"
    rf"|(array|tabular)\}}\s*+(?:\[[tbc]\])?\s*+{_GROUP})"
)
_INLINE = re.compile(
    r"(\s*+\$*+(?:[^=\n%\"]{1,40}=)?\s*+(?:\\left)?[(\[])([^()\[\]&\n]*+)([)\]](?:(?!\\\\)[^\n%$])*+)[$.,;\s]*+"
)
_COMMENT = re.compile(r"(\\.|\d%)|%.*")
_SPACE = r"\\[,;:! ]|~|\\(?:q?quad|hfill)\b|\\(?:display|text|script)style\b"
_FENCE = r"\\(?:left|right|[bB]igg?[lr]?)\b|\\[lr]brack\b|\\[{}]|[()\[\]{}]"
_FORMULA_START = re.compile(r"(?s).*(?:=|\$|\\\[|\\\(|\\begin\{\w++\*?\}|\\coloneqq\b)")
_FORMULA_END = re.compile(r"\$|\\\]|\\\)|\\(?:end|in)\b|\\\\")
_DECORATION = re.compile(rf"\\(?:label|tag)\{{[^{{}}]*+\}}|\\nonumber\b|{_SPACE}|{_FENCE}|[\s.,;&]")
_TRANSPOSE = re.compile(r"'|\^(?:\\(?:mathrm|mathsf|text|rm))?(?:[Tt]|\\top|\\intercal|\\prime)")
_RULE = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule)\b|\\(?:cline|cmidrule(?:\(\w*+\))?)\{[\d-]*+\}")
_WORDS_OR_RULE = re.compile(r"\\(?:text(?!color|style)|mbox|hline)")
_ROW_END = re.compile(r"\\\\\*?(?:\[[\d. -]++[a-z]{2}\])?|\\cr\b")
_FONT = r"\\(?:math(?:bf|rm|it|sf)|text(?:bf|rm|it)?|boldsymbol|bm|mbox|emph|underline|boxed|num)"
_COLOUR = re.compile(r"\\(?:text|cell|row)?color\{[^{}]*+\}")
_STYLE = re.compile(
    rf"{_FONT}\s*+\{{((?:[^{{}}]|{_GROUP})*+)\}}|\\h?phantom\{{[^{{}}]*+\}}|\\(?:bf|it|rm)\b|{_SPACE}|\$"
)
_PART = r"\s*+(?:\{([^{}]*+)\}|(\d))"
_FRACTION = re.compile(rf"\\(?:[dtcs]|nice)?frac{_PART}{_PART}")
_POWER = re.compile(r"(?:([\d.]++)\s*+\\(?:times|cdot)\s*+)?10\^\{\s*+(-?\d++)\s*+\}")
_FORMULA = re.compile(r"dots|frac|sqrt|overline|cdot|(?<![\w^])(?<![_^]\{)\d")
_NEARBY = 300  # Characters on each side of the environment in which a factor could stand.


def is_latex(text: str) -> bool:
    """Whether a text has an environment, a formula or rows with ampersands."""
    if "\\begin" in text:
        return bool(re.search(r'(?m)^(?:[^%"\n\\]++|\\(?!begin).)*+\\begin', text))
    if _INLINE.fullmatch(text) and re.search(r"[\\$]", text):
        return True
    return bool(re.match(r'[^\n"]*?[\d}$][ \t]*+(?:&[ \t]*+[\d.\\$]|\\\\)', text.lstrip()[:_NEARBY]))


def latex_cells(text: str, options: ReadOptions) -> Cells:
    """The one matrix in a formula or a document. A factor beside it is refused, and a transpose applied."""
    if "%" in text:
        text = _COMMENT.sub(lambda found: found[1] or "", text)
    begin = _BEGIN.search(text)
    if not begin:
        if "\\begin" in text:
            raise InputError("it has no matrix, pmatrix, bmatrix, array{…} or tabular{…} environment")
        if inline := _INLINE.fullmatch(text):
            row = re.sub(r"(?<![\\{]),", "&", inline[2].removesuffix("\\right"))
            cells = _table(row, 1, options, None)
            return cells.T if _is_transposed(inline[1], inline[3]) else cells
        return _table(text, 1, options, None)
    environment = begin[1] or begin[2] or begin[3]
    body, closing, after = text[begin.end() :].partition(f"\\end{{{environment}}}")
    if not closing:
        raise InputError(f"\\begin{{{environment}}} has no \\end{{{environment}}}")
    if _BEGIN.search(text, begin.end()):
        raise InputError("it has more than one matrix: keep one")
    # In mathematics a letter is an unknown, which must not be set aside as a label.
    origin = Origin.TYPED if environment == "array" and _WORDS_OR_RULE.search(body) else None
    if environment == "tabular":
        origin = Origin.PASTED if "\\midrule" in body else Origin.TYPED  # pandas draws such rules.
    cells = _table(body, text.count("\n", 0, begin.end()) + 1, options, origin)
    if environment != "tabular" and _is_transposed(text[: begin.start()].rstrip(), after.lstrip()):
        return cells.T
    return cells


def _is_transposed(before: str, after: str) -> bool:
    before, after = before[-_NEARBY:], _FORMULA_END.split(after[:_NEARBY])[0]
    start = _FORMULA_START.match(before)
    before, after = (_DECORATION.sub("", part) for part in (before[start.end() if start else 0 :], after))
    if before or (after and not _TRANSPOSE.fullmatch(after)):
        raise InputError(f"{quoted(before or after)} stands beside the matrix; nothing is evaluated")
    return bool(after)


def _table(body: str, line: int, options: ReadOptions, origin: Origin | None) -> Cells:
    """The cells of some rows. Without an origin they are a matrix, which has no header or labels."""
    field = cache(_field)
    rows, lines = [], []
    for row in _ROW_END.split(_RULE.sub("", body)):
        parts = re.split(r"(?<!\\)&", row) if "\\&" in row else row.split("&")
        rows.append(
            [field(part) for part in parts] if re.search(r"[\\{$~]", row) else list(map(str.strip, parts))
        )
        lines.append(line + row.count("\n", 0, len(row) - len(row.lstrip())))
        line += row.count("\n")
    if origin and LABEL.match(body.partition("&")[0].split("\n")[-1].strip()) and "\\hline" not in body:
        options = replace(options, header=bool(options.header))  # `export` draws a rule below any header.
    if origin or options.header or options.index:
        table = Table([[] if row == [""] else row for row in rows], on_lines(lines), origin or Origin.TYPED)
        return table_cells(table, options)
    check_needs_no_table(options)
    used = [i for i, row in enumerate(rows) if row != [""]]
    return Cells.of([rows[i] for i in used], place=on_lines([lines[i] for i in used]))


def _field(cell: str) -> str:
    text = cell.strip()
    if label := LABEL.fullmatch(text):
        return marked_label(from_latex(label[1]))
    text = _COLOUR.sub("", text)
    for _ in range(2):  # A font within a font.
        text = _STYLE.sub(lambda found: f" {found[1] or ''} ", text).strip()
    text = text.replace("{,}", ",")
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1].strip()
    if fraction := _FRACTION.fullmatch(text):
        return f"{fraction[1] or fraction[2] or ''}/{fraction[3] or fraction[4] or ''}"
    if power := _POWER.fullmatch(text):
        return f"{power[1] or 1}e{power[2]}"
    text = from_latex(text)
    if "\\" in text and _FORMULA.search(text):
        return "=" + text  # A formula, or a number in an unknown command, must not pass for a label.
    return text
