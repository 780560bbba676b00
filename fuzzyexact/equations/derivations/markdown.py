"""A derivation as Markdown with mathematics between dollar signs, as Jupyter and GitHub read it."""

import re

from fuzzyexact.equations.derivations.blocks import Block, Formula, Heading, Paragraph, Text, rendered
from fuzzyexact.equations.derivations.latex import latex_math

_MARKUP = re.compile(r"[!#$&*:<>@\[\\\]^_`{|}~]")
_DECIMAL = re.compile(r"\(?[\d.]+\)?|−")


def _label(name: str) -> str:
    """Entities hide a label's signs from Markdown. The classes hide them from MathJax, which runs later."""
    text = _MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", name)
    return f'<span class="tex2jax_ignore mathjax_ignore">{text}</span>' if {"$", "\\"} & set(name) else text


def _typeset(math: str) -> str:
    """An underscore after a bracket could open an emphasis. Between spaces it cannot."""
    return re.sub(r"(?<=[)}])_", " _ ", latex_math(math))


def _math(math: str) -> str:
    # Plain numbers need no typesetting, which keeps the source of a table readable.
    return math if _DECIMAL.fullmatch(math) else f"${_typeset(math)}$"


def _text(text: Text) -> str:
    return rendered(text, str, _math, _label)


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"### {block.title}"
    if isinstance(block, Paragraph):
        return _text(block.text)
    if isinstance(block, Formula):
        return f"$${_typeset(block.math)}$$"
    rows = [list(map(_text, row)) for row in block.cells]
    rows.insert(1, [":--", *[":-:"] * (len(rows[0]) - 1)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_markdown(blocks: list[Block]) -> str:
    """The blocks as Markdown."""
    return "\n\n".join(map(_block, blocks)) + "\n"
