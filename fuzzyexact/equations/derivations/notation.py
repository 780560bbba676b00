"""How each composition is spoken of, and its formulas in the user's own values.

These are the formulas of `reference` with the complements written out, so that a reader can check every
number against the A and b that they gave. They are only printed; the tests evaluate them against the tables.
"""

from dataclasses import dataclass

from fuzzyexact import compositions
from fuzzyexact.compositions import TURNED, Composition


@dataclass(frozen=True)
class Notation:
    """The printed formulas of one composition."""

    limit: str
    """The extreme x_j at which the term of a_ij does not pass b_i."""
    sigma: str
    """σ_ijk, which may use the `jump` as t."""
    gap: str = ""
    """The term of eq. 23 that stands beside σ. Under an implication, σ includes it."""
    exception: tuple[str, str] | None = None
    """A condition under which `sigma` does not apply, and σ_ijk there."""
    jump: str = ""


NOTATIONS = {
    compositions.MAX_MIN: Notation(
        limit="(1 if a_ij ≤ b_i, else b_i)",
        sigma="min((b_i − b_k)⁺/2, (a_kj − b_k)⁺)",
        gap="(b_i − a_ij)⁺",
    ),
    compositions.MIN_MAX: Notation(
        limit="(b_i if a_ij < b_i, else 0)",
        sigma="min((b_k − b_i)⁺/2, (b_k − a_kj)⁺)",
        gap="(a_ij − b_i)⁺",
    ),
    compositions.MAX_PRODUCT: Notation(
        limit="(1 if a_ij ≤ b_i, else b_i/a_ij)",
        sigma="(a_kj·b_i − a_ij·b_k)⁺/(a_ij + a_kj)",
        gap="(b_i − a_ij)⁺",
        exception=("a_ij = a_kj = 0", "0"),
    ),
    compositions.MIN_PROBABILISTIC_SUM: Notation(
        limit="((b_i − a_ij)/(1 − a_ij) if a_ij < b_i, else 0)",
        sigma="((1 − a_kj)·(1 − b_i) − (1 − a_ij)·(1 − b_k))⁺/(2 − a_ij − a_kj)",
        gap="(a_ij − b_i)⁺",
        exception=("a_ij = a_kj = 1", "0"),
    ),
    compositions.MAX_LUKASIEWICZ: Notation(
        limit="min(1 − a_ij + b_i, 1)",
        sigma="min(b_i, (b_i − a_ij + a_kj − b_k)⁺/2)",
        gap="(b_i − a_ij)⁺",
    ),
    compositions.MIN_BOUNDED_SUM: Notation(
        limit="max(b_i − a_ij, 0)",
        sigma="min(1 − b_i, (a_ij − b_i + b_k − a_kj)⁺/2)",
        gap="(a_ij − b_i)⁺",
    ),
    compositions.MIN_LUKASIEWICZ: Notation(
        limit="max(a_ij + b_i − 1, 0)",
        sigma="min(1 − b_i, (a_kj + b_k − a_ij − b_i)⁺/2)",
        gap="(1 − a_ij − b_i)⁺",
    ),
    compositions.MIN_GOGUEN: Notation(
        limit="a_ij·b_i",
        sigma="min(1 − b_i, (a_kj·b_k − a_ij·b_i)⁺/(a_ij + a_kj))",
        exception=("a_ij = 0", "1 − b_i"),
    ),
    compositions.MIN_GODEL: Notation(
        limit="min(a_ij, b_i)",
        sigma="min(1 − b_i, max(t, min((a_kj − b_i)⁺, (b_k − b_i)⁺/2)))",
        exception=("a_ij = 0", "1 − b_i"),
        jump="((b_k − a_ij)⁺ if a_ij ≤ a_kj, else 0)",
    ),
    compositions.MAX_EPSILON: Notation(
        limit="max(a_ij, b_i)",
        sigma="min(b_i, max(t, min((b_i − a_kj)⁺, (b_i − b_k)⁺/2)))",
        exception=("a_ij = 1", "b_i"),
        jump="((a_ij − b_k)⁺ if a_kj ≤ a_ij, else 0)",
    ),
    TURNED[compositions.MIN_LUKASIEWICZ]: Notation(
        limit="min(1 − b_i + a_ij, 1)",
        sigma="min(1 − b_i, (a_ij − b_i + b_k − a_kj)⁺/2)",
        gap="(a_ij − b_i)⁺",
    ),
    TURNED[compositions.MIN_GOGUEN]: Notation(
        limit="(1 if b_i ≤ a_ij, else a_ij/b_i)",
        sigma="min(1 − b_i, max((a_ij − b_i)⁺, t))",
        jump="(b_k if a_kj = 0, else (a_ij·b_k − a_kj·b_i)⁺/(a_ij + a_kj))",
    ),
    TURNED[compositions.MIN_GODEL]: Notation(
        limit="(1 if b_i ≤ a_ij, else a_ij)",
        sigma="min(1 − b_i, max((a_ij − b_i)⁺, t))",
        jump="((b_k − a_kj)⁺ if a_kj ≤ a_ij, else 0)",
    ),
    TURNED[compositions.MAX_EPSILON]: Notation(
        limit="(0 if a_ij ≤ b_i, else a_ij)",
        sigma="min(b_i, max((b_i − a_ij)⁺, t))",
        jump="((a_kj − b_k)⁺ if a_ij ≤ a_kj, else 0)",
    ),
}

# The sections are written for a max-… composition, with words in braces. Each has its reading there, and the
# one that it takes when what it speaks of is complemented: x for the first words, and A∘x for the others.
_OF_UNKNOWNS = {
    "least": ("least", "greatest"),
    "beyond": ("above", "below"),
    "raise": ("raise", "lower"),
    "min": ("min", "max"),
    "≤": ("≤", "≥"),
    ">": (">", "<"),
    "0": ("0", "1"),
}
_OF_PRODUCTS = {
    "above": ("above", "below"),
    "below": ("below", "above"),
    "up": ("up", "down"),
    "≥": ("≥", "≤"),
    "b̲": ("b̲", "b̄"),
    "b̄": ("b̄", "b̲"),
}


def vocabulary(composition: Composition) -> dict[str, str]:
    """What stands for each word in braces, as far as that depends on the composition."""
    return {
        **{word: readings[composition.complements_unknown] for word, readings in _OF_UNKNOWNS.items()},
        **{word: readings[composition.complements_vectors] for word, readings in _OF_PRODUCTS.items()},
        "greatest": composition.extreme_name,
        "minimal": composition.corner_name,
        **dict(zip(("greatest c", "minimal c"), composition.approximation_names, strict=True)),
        "falls": "rises" if composition.is_turned else "falls",
        "term": composition.formula.partition(" ")[2],
    }
