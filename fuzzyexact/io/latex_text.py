"""Labels as LaTeX text that holds no command of their own, and back."""

import re

LABEL_COMMAND = r"\textnormal"
LABEL = re.compile(r"\\textnormal\{((?:[^\\{}]++|\\[a-z]++\{\d*+\}|\\[^a-z])*+)\}")

_ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile("|".join(map(re.escape, _CHARACTERS)) + r"|\\symbol\{(\d{1,7})\}")


def to_latex(label: str) -> str:
    escaped = (_ESCAPES.get(c, c) if c.isprintable() else rf"\symbol{{{ord(c)}}}" for c in label)
    return f"{LABEL_COMMAND}{{{''.join(escaped)}}}"


def from_latex(text: str) -> str:
    return _ESCAPE.sub(lambda found: _CHARACTERS.get(found[0]) or chr(min(int(found[1]), 0x10FFFF)), text)
