"""`Derivation`, and the order of its sections."""

from typing import Any

from fuzzyexact.equations.derivations import distances
from fuzzyexact.equations.derivations.blocks import Block
from fuzzyexact.equations.derivations.covering import CoveringSections
from fuzzyexact.equations.derivations.latex import as_latex
from fuzzyexact.equations.derivations.markdown import as_markdown
from fuzzyexact.equations.derivations.pages import Page
from fuzzyexact.equations.derivations.plain import as_plain
from fuzzyexact.equations.systems import System


class Derivation:
    """The worked solution of a system, from its `explain()`. `str()` gives text, and a notebook typesets it.

    >>> from fuzzyexact import system
    >>> print(str(system([[0.7, 0.4]], [0.4]).explain())[:13])
    1. The system
    """

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks

    def __str__(self) -> str:
        return as_plain(self._blocks)

    __repr__ = __str__

    def markdown(self) -> str:
        """The derivation as Markdown.

        Returns:
            Text with pipe tables, and mathematics between dollar signs. Labels are escaped.

        >>> from fuzzyexact import system
        >>> system([[0.7, 0.4]], [0.4]).explain().markdown().splitlines()[0]
        '### 1. The system'
        """
        return as_markdown(self._blocks)

    _repr_markdown_ = markdown

    def latex(self, *, standalone: bool = True) -> str:
        r"""The derivation as LaTeX.

        Args:
            standalone: Whether to give a whole document. If not, it is a part to `\input` into one that loads
                amsmath and graphicx.

        Returns:
            The source, with labels escaped.

        >>> from fuzzyexact import system
        >>> print(system([[0.7, 0.4]], [0.4]).explain().latex().splitlines()[0])
        \documentclass{article}
        """
        return as_latex(self._blocks, standalone=standalone)


def derive(system: System[Any]) -> Derivation:
    """Work a system out. `System.explain` is the way to call this."""
    page = Page(system)
    distances.state_system(page)
    distances.find_candidate(page)
    is_consistent = distances.decide_consistency(page)
    if not is_consistent:
        distances.find_distance(page)
    if is_consistent or distances.approximate(page):
        CoveringSections(page, is_consistent=is_consistent).write()
    if page.has_cut_numbers:
        page.say("Each number that ends in … is cut short for printing. It was worked out exactly.")
    return Derivation(page.blocks)
