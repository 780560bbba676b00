"""Labels as LaTeX text that holds no command of their own and needs no package, and back."""

import re
from itertools import groupby
from unicodedata import normalize

_GREEK = dict(
    zip(
        "αβγδεϵζηθϑικλμνξπρσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
        """alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho
        sigma varsigma tau upsilon varphi phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi
        Psi Omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
_SIGNS = dict(
    zip(
        "≤≥≠≈≡∼∞∘∧∨∩∪∈⊂⊆∅∀∃∇∂∑→←↔⇒↑↓",
        """leq geq neq approx equiv sim infty circ wedge vee cap cup in subset subseteq emptyset forall exists
        nabla partial sum rightarrow leftarrow leftrightarrow Rightarrow uparrow downarrow""".split(),  # noqa: SIM905
        strict=True,
    )
)
MATH_COMMANDS = (
    {character: "\\" + name for character, name in (_GREEK | _SIGNS).items()}
    | {character: f"_{digit}" for digit, character in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {"−": "-", "′": "'"}
)
_ESCAPES = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: rf"\ensuremath{{{math}}}" for character, math in MATH_COMMANDS.items()}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\N{NO-BREAK SPACE}": r"\nobreakspace{}",
        "\N{NARROW NO-BREAK SPACE}": r"\thinspace{}",
    }
)
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}

# What pdfLaTeX sets from its default fonts, beside ASCII: these, and Latin letters with the usual accents.
_PLAIN = "ßæÆøØœŒłŁ¡¿°±µ²³×÷·§£€©–—‘’“”…"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")

# XeTeX and LuaTeX define \Umathchar. They get the characters themselves, and pdfTeX their code points.
_UNICODE_ONLY = r"\ifdefined\Umathchar{{}}{}\else{{}}{}\fi{{}}"
_ESCAPE = re.compile(
    "|".join(map(re.escape, _CHARACTERS))
    + r"|\\ifdefined\\Umathchar\{\}(?P<text>[^\x00-\x7f]++)\\else\{\}[][U+0-9A-F]++\\fi\{\}"
    + r"|\\texttt\{\[U\+(?P<hexadecimal>[0-9A-F]{4,6})\]\}|\\symbol\{(?P<decimal>\d{1,7})\}"
)

LABEL = re.compile(rf"\\textnormal\{{((?:[^\\{{}}]++|{_ESCAPE.pattern}|\\[a-z]++\{{\d*+\}}|\\[^a-z])*+)\}}")
"""A label as `to_latex` writes it. Group 1 is for `from_latex`."""


def to_latex(label: str) -> str:
    r"""A label as text for a cell of an array. It compiles under every engine, whatever it holds.

    >>> print(to_latex("α ≤ 5%"))
    \textnormal{\ensuremath{\alpha} \ensuremath{\leq} 5\%}
    """
    return rf"\textnormal{{{escaped_text(label)}}}"


def escaped_text(words: str) -> str:
    """Any text, with an escape for each character that LaTeX would take for a command or could not set."""
    parts = []
    for needs_unicode, run in groupby(words, _needs_unicode_engine):
        text = "".join(run)
        if needs_unicode:
            parts.append(_UNICODE_ONLY.format(text, "".join(map(_code_point, text))))
        else:
            parts += map(_escaped, text)
    return "".join(parts)


def from_latex(text: str) -> str:
    """The characters that the escapes of `to_latex` stand for. Other text stays as it is."""
    return _ESCAPE.sub(_unescaped, text)


def _needs_unicode_engine(character: str) -> bool:
    if character.isascii() or character in _ESCAPES or character in _PLAIN or not character.isprintable():
        return False
    return not ("À" <= character <= "ž" and _ACCENTED.fullmatch(normalize("NFD", character)))


def _code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    return character if character.isprintable() else rf"\texttt{{{_code_point(character)}}}"


def _unescaped(found: re.Match[str]) -> str:
    if code := found["hexadecimal"] or found["decimal"]:
        return chr(min(int(code, 16 if found["hexadecimal"] else 10), 0x10FFFF))
    return found["text"] or _CHARACTERS[found[0]]
