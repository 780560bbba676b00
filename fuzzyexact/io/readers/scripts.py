"""The value that a script in MATLAB, R or Python gives to a variable. Nothing is evaluated.

The script is cut into statements, with strings and the insides of brackets blanked out so that they hide no
end of one. The variable must be assigned once, and no statement after that may be able to change it.
"""

import re
from typing import NamedTuple

from fuzzyexact.arrays.numbers import quoted
from fuzzyexact.errors import InputError
from fuzzyexact.io.readers.cells import chosen

# After a name or a closing bracket, MATLAB's apostrophe is a transpose and starts no string.
STRING = r"""(?<![\w\])}.'])'[^'\n]*+'|"[^"\n]*+\""""
NAME = r"(?!sep=)[^\W\d][\w.]{0,63}+"

_DECORATION = r"['’′*°~\u0300-\u036f]|\^\w++|\([tuxy]\)| ?[∘∪∩] ?\w++|\^?\{\w++\}"  # As in C', μ(x) or A∘B.
_DECORATED_NAME = rf"{NAME}(?:{_DECORATION}){{0,4}}+"
_OPERATOR = r"(?:(?<![<>~!=])=(?!=)|<<?-)"
_DEFINITION = re.compile(rf"\s*+({_DECORATED_NAME})[ \t]*+(?::=|{_OPERATOR})(?: *+\.\.\.$)?", re.MULTILINE)
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
_BLANKED = "\0"
_DEPTH = 8
_CODE = re.compile(rf"\s*+(?:{NAME}{_BLANKED}|(?:for|while|if|end\w*+|save|load|clear)\b)")
_PYTHON_VALUE = re.compile(r"\s*+(?:(?:np\.|numpy\.)?(?:as)?array\(|\[\s*+\[)")
_VIEW = re.compile(rf"\s*+(?:for )?(\w++) *+(?:=|in) *+(\w++)(?:\.T|{_BLANKED}++)?(?::.*|\s*+)")
_UNPACKING = re.compile(r"[\w ]++,[\w ,]{1,200}+=")
_RUNS_OTHER_CODE = re.compile(r"\s*+(?:eval\w*+|exec|load|run|source|assign\w*+)\b")


class _Statement(NamedTuple):
    start: int
    text: str
    outline: str  # The text with its strings and brackets blanked out.


def line_breaks(text: str) -> str:
    """What is left of a removed passage, so that later lines keep their numbers."""
    return "\n" * text.count("\n")


def assigned_value(code: str, variable: str | None) -> str | None:
    """What stands to the right of `A =`, on its own line numbers, or None if the text is no script.

    Args:
        code: The text, without comments.
        variable: The name to look for. With None, the script must assign only one.

    Raises:
        InputError: There is no such variable, or its value may change.
    """
    if variable is None and not _DEFINITION.match(code):
        return None
    statements = _statements(code)
    definitions = {k: found for k, each in enumerate(statements) if (found := _DEFINITION.match(each.text))}
    name = chosen(dict.fromkeys(found[1] for found in definitions.values()), variable, "variable")
    k = next(k for k, found in definitions.items() if found[1] == name)
    start = statements[k].start + definitions[k].end()
    is_literal = bool(re.match(rf"\s*+(?:{NAME})?[(\[{{]", code[start : start + 200]))
    after = next((n for n in range(k + 1, len(statements)) if _is_code(statements[n], is_literal)), None)
    if after is None:
        return line_breaks(code[:start]) + code[start:]
    # In Python, B = A makes no copy, so what changes B changes A.
    is_shared, names = bool(_PYTHON_VALUE.match(code, start)), [name]
    for statement in statements[after:]:
        # In Python's A, b = b, A the first name is a target too.
        is_unpacked = statement.text.strip() == name and _UNPACKING.match(code, statement.start)
        if is_unpacked or any(_may_change(statement, each) for each in names):
            line = code.count("\n", 0, statement.start) + 1
            written = code[statement.start :][: len(statement.text)].strip()
            raise InputError(
                f"line {line}: {quoted(written)} may change {name}, so it assigns to {name} more than once; "
                "nothing is evaluated"
            )
        view = _VIEW.fullmatch(statement.outline)
        if is_shared and view and view[2] in names and len(names) < _DEPTH:
            names.append(view[1])
    return line_breaks(code[:start]) + code[start : statements[after].start].rstrip().removesuffix(",")


def _blanked(found: re.Match[str]) -> str:
    return _BLANKED * len(found[0])


def _statements(code: str) -> list[_Statement]:
    code = re.sub(STRING, _blanked, code)
    outline = re.sub(r"\.\.\.[ \t]*+\n(?= *+[=(])", lambda dots: " " * len(dots[0]), code)
    for _ in range(_DEPTH):
        outline, count = _INNERMOST.subn(_blanked, outline)
        if not count:
            break
    # A comma ends a statement only before a name, since it also parts the entries of a bare row.
    parts = re.finditer(r"(?:[^;,\n]++|,(?= *+[\d.]))++", outline)
    return [_Statement(part.start(), code[part.start() : part.end()], part[0]) for part in parts]


def _is_code(statement: _Statement, follows_literal: bool) -> bool:
    """Whether a statement is no part of the value before it. Printed values go on over lines with words."""
    starts_with_name = follows_literal and re.match(r"\s*+[^\W\d]", statement.text)
    return bool(starts_with_name or _CODE.match(statement.outline) or re.search(_OPERATOR, statement.outline))


def _may_change(statement: _Statement, name: str) -> bool:
    text, mention = statement.text, rf"(?<![\w.]){re.escape(name)}(?!\w)"
    if _RUNS_OTHER_CODE.match(text):
        return True
    # A block in braces, as R has, holds statements of its own.
    if "{" in text and re.search(rf"{mention}[^;\n]{{0,200}}?{_OPERATOR}", text.partition("{")[2]):
        return True
    if signs := [sign.start() for sign in re.finditer(_OPERATOR, statement.outline)]:
        for sign in signs:
            # The target is the last word before the sign: in `if A(1) > 0 B = 1` it is B.
            words = statement.outline[:sign].rstrip(" \t.+*/^|&:-")
            start = max(words.rstrip(_BLANKED).rstrip().rfind(" "), 0)
            target = text[start:sign]
            # In MATLAB's b(A > 0) = 1 only b changes, but in R's diag(A) <- 1 it is A.
            is_subscript = text[sign] == "=" and re.match(
                rf"\s*+(?!{mention}|diag\(|dim\(){NAME}[(\[]", target
            )
            if re.search(mention, target) and not is_subscript:
                return True
        return bool(re.search(rf"out *+= *+{mention}", text))
    # With no sign of assignment, only Python's methods and libraries, Octave's ++ and R's -> change one.
    changes = (
        rf"{mention}(?:\.\w++\(|\S*?(?:\+\+|--))|(?:\+\+|--|->) *+{mention}"
        rf"|\A\s*+(?:np|numpy|random)\..*{mention}"
    )
    return not re.match(r"\s*+(?:print|np\.save)", text) and bool(re.search(changes, text))
