"""A derivation as text for a terminal."""

from collections.abc import Iterator
from textwrap import fill

from fuzzyexact.arrays.display import padded, text_width
from fuzzyexact.equations.derivations.blocks import Block, Formula, Heading, Paragraph, Text, rendered

_LINE = 100
_INDENT, _GUTTER = "    ", "  "
_TIE = "\0"  # Stands for a space at which no line may break. Labels hold no control characters.
_LONGEST_TIED = 40


def plain_text(text: Text) -> str:
    """A text as it reads in a terminal."""
    return rendered(text, str, str, str)


def _tied(text: str) -> str:
    return text.replace(" ", _TIE) if len(text) <= _LONGEST_TIED else text


def _wrapped(text: str, indent: str = "") -> str:
    lines = fill(
        text,
        _LINE,
        initial_indent=indent,
        subsequent_indent=indent * 2,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines.replace(_TIE, " ")


def _pieces(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield f"{block.title}\n{'=' * len(block.title)}"
    elif isinstance(block, Paragraph):
        yield _wrapped(rendered(block.text, str, _tied, _tied))
    elif isinstance(block, Formula):
        yield _wrapped(block.math, _INDENT)
    else:
        for strip in block.strips(
            lambda text: text_width(plain_text(text) + _GUTTER), _LINE - 2 * len(_INDENT)
        ):
            lines = []
            for row in padded([list(map(plain_text, row)) for row in strip.cells]):
                groups = row[:1], row[1 : 1 + strip.width], row[1 + strip.width :]
                lines.append(" | ".join(_GUTTER.join(group) for group in groups if group))
            rule = "-" * text_width(lines[0])
            body, margins = lines[1 : 1 + strip.height], lines[1 + strip.height :]
            ruled = [lines[0], rule, *body, *[rule] * bool(margins), *margins]
            yield "\n".join((_INDENT + line).rstrip() for line in ruled)


def as_plain(blocks: list[Block]) -> str:
    """The blocks as lines of text, with wide tables cut into strips."""
    return "\n\n".join(piece for block in blocks for piece in _pieces(block))
