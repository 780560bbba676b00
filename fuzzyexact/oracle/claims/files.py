"""Claim files: a paper's examples and the answers it prints, in TOML. See docs/claim-files.md."""

import os
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args

from fuzzyexact.arrays.limits import check_limit
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.claims.examples import (
    SETTINGS,
    Given,
    given_in,
    printing_of,
    problem_of,
    question_for,
    table_of,
    text_of,
)
from fuzzyexact.oracle.claims.findings import Claim, Verification, log_if_failed, within
from fuzzyexact.oracle.judging.inputs import INPUTS
from fuzzyexact.oracle.judging.judge import precision_for
from fuzzyexact.oracle.judging.operations import OPERATIONS
from fuzzyexact.oracle.judging.problems import unknown_name
from fuzzyexact.oracle.judging.verdicts import Status

VERSION = 1
MAX_BYTES = 5_000_000

_FILE_KEYS = ("version", "source", "expect", "example")
_OWN_KEYS = ("name", "source", "note", "continues", "output", "stack", "claims", "expect")
_EXAMPLE_KEYS = (*_OWN_KEYS, *SETTINGS, *INPUTS)


def _recorded(value: Any) -> str | None:
    if value is not None and (status := str(value).partition(":")[0]) not in get_args(Status):
        raise unknown_name("verdict", status, get_args(Status))
    return value


def _claims_of(table: Mapping[str, Any], given: Given, **common: Any) -> Iterator[Claim]:
    problem, printing = problem_of(given), printing_of(given)
    precision = precision_for(problem, given.get("tolerance"), printing.decimals)
    claims = table_of(table.get("claims", {}), "claims")
    if not claims:
        raise InputError("it has no claims; write them as claims = { distance = 0.16 }")
    expect = table_of(table.get("expect", {}), "expect", tuple(claims))
    default = common.pop("expect")
    for name, answer in claims.items():
        if name in _EXAMPLE_KEYS:
            raise InputError(f"{name} stands among the claims; move it above [example.claims]")
        operation, posed = question_for(name, given, problem)
        yield Claim(
            name=name,
            operation=operation,
            problem=posed,
            answer=answer,
            precision=precision,
            printing=printing,
            expect=_recorded(expect.get(name, default)),
            note=text_of(table, "note"),
            **common,
        )


def claims_in(document: Mapping[str, Any], file: str = "claims") -> list[Claim]:
    """The claims of a parsed claim file. `file` names it in the `InputError` for any fault."""
    with within(file):
        version = document.get("version", VERSION)
        if version not in (VERSION, str(VERSION)):
            raise InputError(f"this release reads version {VERSION}, not {quoted(version)}")
        for key in document:
            if key in _EXAMPLE_KEYS and key not in _FILE_KEYS:
                raise InputError(f"{key} belongs to an example; put it below a line [[example]]")
        examples = table_of(document, "it", _FILE_KEYS).get("example")
        if not examples:
            raise InputError("there are no claims; start each example with a line [[example]]")
        source, expect = text_of(document, "source"), _recorded(document.get("expect"))
    claims: list[Claim] = []
    earlier: dict[str, Given] = {}
    for number, example in enumerate(examples if isinstance(examples, list) else [examples], 1):
        with within(f"{file}, example {number}"):
            name = text_of(table_of(example, "it"), "name", f"example {number}")
        with within(f"{file}, {name}"):
            for key in example.keys() & OPERATIONS.keys():
                exponent = ", and its exponent as k = …" * (key == "power")
                raise InputError(f"{key} is a claim; write it as claims.{key} = …{exponent}")
            earlier[name] = given_in(table_of(example, "it", _EXAMPLE_KEYS), earlier)
            cited = text_of(example, "source", source)
            claims += _claims_of(example, earlier[name], file=file, source=cited, example=name, expect=expect)
    return claims


def _not_toml(error: Exception, text: str) -> InputError:
    """Shows the line, since a no-break space or a curly quote is hard to see in an editor."""
    number = re.search(r"at line (\d+)", str(error))
    line = ": " + quoted(text.split("\n")[int(number[1]) - 1].strip(" \r")) if number else ""
    return InputError(
        f"it is not valid TOML: {error}{line}. Write true and false in lower case. Put straight quotes "
        "around text, fractions, numbers such as .5, and pasted matrices; single ones around backslashes"
    )


def parse_claims(content: bytes, file: str) -> list[Claim]:
    """The claims in the bytes of a claim file. `file` names it in errors."""
    with within(file):
        check_limit(len(content), MAX_BYTES, "bytes")
        try:
            text = content.decode("utf-8-sig")
            # Decimal keeps the digits as printed: 0.50 says more than 0.5.
            document = tomllib.loads(text, parse_float=Decimal)
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text; save it as UTF-8") from None
        except RecursionError:
            raise InputError("its brackets are nested too deeply") from None
        except (ValueError, ArithmeticError) as error:
            raise _not_toml(error, text) from None
    return claims_in(document, file)


def read_claims(path: str | os.PathLike[str]) -> list[Claim]:
    """Read a claim file without judging it.

    Args:
        path: The file, or "-" for standard input.

    Returns:
        Its claims, in order.

    Raises:
        InputError: If it cannot be read, is not a claim file or has no claims.

    >>> read_claims(Path(__file__).parents[1] / "data" / "sgd.toml")[0].operation.name in OPERATIONS
    True
    """
    file = "standard input" if path == "-" else printable(str(path))
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    return parse_claims(content, file)


def verify(claims: str | os.PathLike[str] | Mapping[str, Any]) -> Verification:
    """Judge every claim of a claim file. It costs about as much as the operations claimed.

    Args:
        claims: The file's path, or the dictionary that it would parse to.

    Returns:
        A finding for each claim. Unless all pass it is also logged, so that pytest shows it.

    Raises:
        InputError: If the file or one of its examples is bad.
        TimeLimitError: If a claim is too large to judge.

    >>> example = {"A": "0.5; 0.21", "b": [0.58, 0.05], "claims": {"distance": 0.16, "is_consistent": True}}
    >>> result = verify({"example": [example]})
    >>> result.passed, [finding.verdict.status for finding in result.findings]
    (False, ['exact', 'refuted'])
    """
    read = claims_in(claims) if isinstance(claims, Mapping) else read_claims(claims)
    return log_if_failed(Verification([claim.verify() for claim in read]))
