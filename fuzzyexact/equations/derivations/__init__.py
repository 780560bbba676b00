"""The worked solution of a system, as a textbook would print it.

`working` holds the numbers, and `notation` each composition's words and formulas. `distances` and `covering`
write the sections from them, through `pages`, as the `blocks` that `plain`, `markdown` and `latex` render.
"""

from fuzzyexact.equations.derivations.derivation import Derivation, derive

__all__ = ["Derivation", "derive"]
