"""Claim files: a paper's examples and the answers it prints, in TOML. docs/verifying.md has the format."""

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
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, as_vector, vector_for
from fuzzyexact.oracle.claims.findings import Claim, Verification, log_if_failed, within
from fuzzyexact.oracle.judging.inputs import INPUTS
from fuzzyexact.oracle.judging.judge import precision_for
from fuzzyexact.oracle.judging.operations import OPERATIONS, operation_named
from fuzzyexact.oracle.judging.problems import Problem, unknown_name
from fuzzyexact.oracle.judging.verdicts import Status
from fuzzyexact.sides import mirrored_name

VERSION = 1
MAX_BYTES = 5_000_000

_FILE_KEYS = ("version", "source", "expect", "example")
_SETTINGS = ("composition", "unknown", "relation", "decimals", "tolerance")
_OWN_KEYS = ("name", "source", "note", "continues", "output", "stack", "claims", "expect")
_EXAMPLE_KEYS = (*_OWN_KEYS, *_SETTINGS, *INPUTS)
_LIMITS = {"=": (), "<=": ("upper",), "≤": ("upper",), ">=": ("lower",), "≥": ("lower",)}

# What an example that continues another stops inheriting when it gives a key.
_REPLACES = {
    "b": ("lower", "upper"),
    "lower": ("b", "relation"),
    "upper": ("b", "relation"),
    "decimals": ("tolerance",),
    "tolerance": ("decimals",),
}

# For inequalities, the names that a paper would use stand for the operations on limits.
_BETWEEN = {
    "is_consistent": "is_consistent_between",
    "greatest_solution": "greatest_between",
    "minimal_solutions": "minimal_between",
    "solution": "solution_between",
    "solution_boxes": "boxes_between",
}
_BETWEEN |= {mirrored_name(name): mirrored_name(other) for name, other in _BETWEEN.items()}


def _table(value: Any, what: str, keys: tuple[str, ...] | None = None) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a table of key = value, not {quoted(value)}")
    for key in value:
        if keys is not None and key not in keys:
            raise unknown_name("key", key, keys)
    return value


def _text(table: Mapping[str, Any], key: str, default: str = "") -> str:
    if not isinstance(text := table.get(key, default), str):
        raise InputError(f"{key} must be text in quotes, not {quoted(text)}")
    return printable(" ".join(text.split())) or default


def _recorded(value: Any) -> str | None:
    if value is not None and (status := str(value).partition(":")[0]) not in get_args(Status):
        raise unknown_name("verdict", status, get_args(Status))
    return value


def _stacked(parts: Any) -> dict[str, Any]:
    """Baaj's eq. 75: several systems in the same unknowns, as one."""
    if not isinstance(parts, list) or not parts:
        raise InputError("stack must be a list of tables, each with A and b")
    rows, targets = [], []
    for k, part in enumerate(parts, 1):
        with within(f"part {k} of stack"):
            if len(_table(part, "it", ("A", "b"))) < 2:
                raise InputError("it needs A and b")
            matrix = as_matrix(part["A"], "A")
            rows += matrix.tolist()
            targets += vector_for(part["b"], "b", matrix, "A", axis=0).tolist()
    return {"A": array(rows, name="the stacked A"), "b": targets}


def _output_system(given: Mapping[str, Any], output: Any) -> dict[str, Any]:
    """Baaj's eq. 54: the system whose solutions are one output's weights, and those in W as x."""
    if not {"X", "Y"} <= given.keys():
        raise InputError("output needs X and Y")
    problem = Problem({key: given.get(key) for key in "XYW"}, unknown=given.get("unknown", "right"))
    k = whole_number(output, "output", 1, len(problem.fit.systems)) - 1
    system = problem.fit.systems[k]
    return {"A": problem.oriented(system.A), "b": system.b} | (
        {"x": problem.weights[k]} if "W" in given else {}
    )


def _derived(value: Any, name: str, continued: Mapping[str, Any]) -> Any:
    """An input, or for { from = "operation" } the exact result of that on the example continued."""
    if not isinstance(value, Mapping):
        return value
    operation = operation_named(_table(value, name, ("from",)).get("from"))
    if (result := operation.expected(_problem(continued))) is None:
        raise InputError(f"{name} cannot come from {operation.name}: there is none")
    if operation.kind.lists and isinstance(result, list) and len(result) != 1:
        raise InputError(f"{name} cannot come from {operation.name}: that is not one vector")
    return result


def _given(example: Mapping[str, Any], earlier: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    """The example's inputs and settings, over those of the example that it continues."""
    given = {key: example[key] for key in (*INPUTS, *_SETTINGS) if key in example}
    if "continues" in example:
        if (name := _text(example, "continues")) not in earlier:
            raise unknown_name("earlier example", name, earlier)
        given = {key: _derived(value, key, earlier[name]) for key, value in given.items()}
        replaced = {old for key in given for old in _REPLACES.get(key, ())}
        given = {key: value for key, value in earlier[name].items() if key not in replaced} | given
    for key in example.keys() & {"stack", "output"}:
        if example.keys() & {"A", "b", "stack", "output"} != {key}:
            raise InputError(f"{key} sets A and b, so nothing else may")
        given |= _stacked(example[key]) if key == "stack" else _output_system(given, example[key])
    return given


def _problem(given: Mapping[str, Any]) -> Problem:
    inputs = {key: given[key] for key in INPUTS if key in given}
    relation = _text(given, "relation", "=")
    if relation not in _LIMITS:
        raise InputError(f'relation must be "=", "<=" or ">=", not {quoted(relation)}')
    for limit in _LIMITS[relation]:
        if "b" not in inputs or limit in inputs:
            raise InputError(f"relation {relation!r} needs b, and no {limit}")
        inputs[limit] = as_vector(inputs.pop("b"), "b")
    if "b" in inputs and inputs.keys() & {"lower", "upper"}:
        raise InputError("give b for equations, or lower and upper for inequalities, but not both")
    return Problem(inputs, given.get("composition", "max-min"), given.get("unknown", "right"))


def _claims_of(table: Mapping[str, Any], given: Mapping[str, Any], **common: Any) -> Iterator[Claim]:
    problem = _problem(given)
    if given.keys() >= {"decimals", "tolerance"}:
        raise InputError("give decimals or tolerance, but not both")
    decimals = whole_number(given["decimals"], "decimals", 1, 100) if "decimals" in given else None
    precision = precision_for(problem, given.get("tolerance"), decimals)
    claims = _table(table.get("claims", {}), "claims")
    if not claims:
        raise InputError("it has no claims; write them as claims = { distance = 0.16 }")
    expect = _table(table.get("expect", {}), "expect", tuple(claims))
    default = common.pop("expect")
    for name, answer in claims.items():
        if name in _EXAMPLE_KEYS:
            raise InputError(f"{name} stands among the claims; move it above [example.claims]")
        is_inequality = bool(problem.inputs.keys() & {"lower", "upper"})
        operation = operation_named(_BETWEEN.get(name, name) if is_inequality else name)
        if is_inequality and "b" in operation.inputs:
            raise InputError(f"{name} is about equations, but this example states inequalities")
        operation.require(problem)
        yield Claim(
            name=name,
            operation=operation,
            problem=problem,
            answer=answer,
            precision=precision,
            expect=_recorded(expect.get(name, default)),
            note=_text(table, "note"),
            **common,
        )


def claims_in(document: Mapping[str, Any], file: str = "claims") -> list[Claim]:
    """The claims of a parsed claim file."""
    with within(file):
        version = document.get("version", VERSION)
        if version not in (VERSION, str(VERSION)):
            raise InputError(f"this release reads version {VERSION}, not {quoted(version)}")
        for key in document:
            if key in _EXAMPLE_KEYS and key not in _FILE_KEYS:
                raise InputError(f"{key} belongs to an example; put it below a line [[example]]")
        examples = _table(document, "it", _FILE_KEYS).get("example")
        if not examples:
            raise InputError("there are no claims; start each example with a line [[example]]")
        source, expect = _text(document, "source"), _recorded(document.get("expect"))
    claims: list[Claim] = []
    earlier: dict[str, dict[str, Any]] = {}
    for number, example in enumerate(examples if isinstance(examples, list) else [examples], 1):
        with within(f"{file}, example {number}"):
            name = _text(_table(example, "it"), "name", f"example {number}")
        with within(f"{file}, {name}"):
            for key in example.keys() & OPERATIONS.keys():
                raise InputError(f"{key} is a claim; write it as claims.{key} = …")
            earlier[name] = _given(_table(example, "it", _EXAMPLE_KEYS), earlier)
            cited = _text(example, "source", source)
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
