"""A derivation as LaTeX. Markdown sets its mathematics in the same way."""

import re
from collections.abc import Iterator

from fuzzyexact.equations.derivations.blocks import (
    Block,
    Formula,
    Heading,
    Paragraph,
    Tabulation,
    Text,
    rendered,
)
from fuzzyexact.equations.derivations.plain import plain_text
from fuzzyexact.io.latex_text import MATH_COMMANDS, escaped_text, to_latex

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath}
\usepackage{graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\sloppy
\begin{document}
"""
_ROOM, _PADDING = 100, 2  # In characters. A table that is a little too wide is scaled down.
_KEEP_WITH_TEXT = r"\nopagebreak"
_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"

_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺", "0123456789()+")
_COMMANDS = {
    sign: f"{command} " if command[0] == "\\" else command for sign, command in MATH_COMMANDS.items()
} | {
    "b̲": r"\underline{b}",
    "b̄": r"\overline{b}",
    "·": r"\cdot ",
    "…": r"\ldots ",
    "|": r"\vert ",
    "min": r"\min",
    "max": r"\max",
    " if ": r"\text{ if }",
    " else ": r"\text{ else }",
    "   ": r"\qquad ",
}
_COMMAND = re.compile("|".join(map(re.escape, _COMMANDS)))


def latex_math(math: str) -> str:
    r"""Our own mathematics, as LaTeX and MathJax take it.

    >>> print(latex_math("max(1/3, (b_i − a_ij)⁺)"))
    \max(\frac{1}{3}, (b_{i} - a_{ij})^{+})
    """
    math = re.sub(r"_([a-z0-9]+)", r"_{\1}", math)
    math = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", math)
    math = re.sub("⁺|⁽.+?⁾", lambda found: f"^{{{found[0].translate(_DIGITS)}}}", math)
    math = _COMMAND.sub(lambda found: _COMMANDS[found[0]], math)
    return re.sub(r" (?=[ _])", "", math).strip()  # A command's closing space is not always needed.


def _inline(math: str) -> str:
    # TeX breaks no line at a comma by itself, and a vector can be longer than a line.
    return "$" + latex_math(math).replace(", ", r",\allowbreak ") + "$"


def _text(text: Text) -> str:
    return rendered(text, escaped_text, _inline, to_latex)


def _measure(text: Text) -> int:
    """About how many characters wide a cell is. A fraction is as wide as its denominator."""
    return len(re.sub(r"\d+/(?=\d)|_| ", "", plain_text(text))) + _PADDING


def _tabular(table: Tabulation) -> str:
    groups = "l", "c" * table.width, "c" * (len(table.cells[0]) - 1 - table.width)
    lines = [" & ".join(map(_text, row)) + r" \\" for row in table.cells]
    for last in {0, table.height} - {len(lines) - 1}:
        lines[last] += r" \hline"
    begin = rf"\begin{{tabular}}{{{'|'.join(filter(None, groups))}}}"
    return "\n".join([r"\renewcommand{\arraystretch}{1.35}", f"{_FIT}{{{begin}", *lines, r"\end{tabular}}"])


def _centred(content: str) -> str:
    return f"\\smallskip{{\\centering\\lineskip=4pt\n{content}\\par}}\\smallskip"


def _pieces(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield rf"\subsection*{{{escaped_text(block.title)}}}"
    elif isinstance(block, Paragraph):
        yield _text(block.text)
    elif isinstance(block, Formula):
        yield _KEEP_WITH_TEXT + _centred(r"$\displaystyle " + _inline(block.math)[1:])
    else:
        first, *others = map(_centred, map(_tabular, block.strips(_measure, _ROOM)))
        yield from (_KEEP_WITH_TEXT + first, *others)


def as_latex(blocks: list[Block], *, standalone: bool) -> str:
    """The blocks as a whole document, or as a part of one that loads amsmath and graphicx."""
    body = "\n\n".join(piece for block in blocks for piece in _pieces(block)) + "\n"
    return f"{_PREAMBLE}\n{body}\n\\end{{document}}\n" if standalone else body
