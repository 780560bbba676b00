"""One example of a claim file: its inputs and settings, and the operations that its claims mean."""

from collections.abc import Mapping
from typing import Any

from fuzzyexact.arrays import FuzzyArray, as_degree, matched
from fuzzyexact.arrays.numbers import printable, quoted
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix, as_vector, vector_for
from fuzzyexact.learning import loss_named
from fuzzyexact.oracle.claims.fairness import Printing
from fuzzyexact.oracle.claims.findings import within
from fuzzyexact.oracle.judging.inputs import INPUTS
from fuzzyexact.oracle.judging.operations import OPERATIONS, name_for_inputs, operation_named
from fuzzyexact.oracle.judging.problems import Problem, unknown_name
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.topics.relations import WITHOUT_COMPOSITION
from fuzzyexact.sides import mirrored_name

Given = Mapping[str, Any]
"""An example's inputs and settings. Under "written" is the text of any that were put together from others."""

SETTINGS = ("composition", "unknown", "relation", "within", "loss", "inputs", "decimals", "tolerance")

_LIMITS = {"=": (), "<=": ("upper",), "≤": ("upper",), ">=": ("lower",), "≥": ("lower",)}

# What an example that continues another stops inheriting when it gives a key.
_REPLACES = {
    "b": ("lower", "upper"),
    "lower": ("b", "relation", "within"),
    "upper": ("b", "relation", "within"),
    "relation": ("within",),
    "within": ("relation",),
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
    **{name: f"{name}_between" for name in ("minimum", "maximum", "minimizer", "maximizer")},
}
_BETWEEN |= {mirrored_name(name): mirrored_name(other) for name, other in _BETWEEN.items()}


def table_of(value: Any, what: str, keys: tuple[str, ...] | None = None) -> Mapping[str, Any]:
    """The value, if it is a table with no other keys than these. Raises `InputError` if not."""
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a table of key = value, not {quoted(value)}")
    for key in value:
        if keys is not None and key not in keys:
            raise unknown_name("key", key, keys)
    return value


def text_of(table: Mapping[str, Any], key: str, default: str = "") -> str:
    """The text under a key, on one line and safe to print. Raises `InputError` if it is no text."""
    if not isinstance(text := table.get(key, default), str):
        raise InputError(f"{key} must be text in quotes, not {quoted(text)}")
    return printable(" ".join(text.split())) or default


def _stacked(parts: Any, is_left: bool) -> dict[str, Any]:
    """Baaj's eq. 75: several systems in the same unknowns, as one. In x∘A = b they stand side by side."""
    if not isinstance(parts, list) or not parts:
        raise InputError("stack must be a list of tables, each with A and b")
    matrices: list[FuzzyArray] = []
    targets = []
    for k, part in enumerate(parts, 1):
        with within(f"part {k} of stack"):
            if len(table_of(part, "it", ("A", "b"))) < 2:
                raise InputError("it needs A and b")
            matrix, unknowns = as_matrix(part["A"], "A"), int(not is_left)
            if matrices:
                matrix = matched(matrix, "A", matrices[0], "the first A", unknowns, own_axis=unknowns)
            matrices.append(matrix)
            targets += vector_for(part["b"], "b", matrix, "A", axis=int(is_left)).tolist()
    rows = [row for matrix in matrices for row in (matrix.T if is_left else matrix).tolist()]
    whole = array(rows, name="the stacked A")
    written = {name: [part[name] for part in parts] for name in "Ab"}
    return {"A": whole.T if is_left else whole, "b": targets, "written": written}


def _output_system(given: Given, output: Any) -> dict[str, Any]:
    """Baaj's eq. 54: the system whose solutions are one output's weights, and those in W as x."""
    if not {"X", "Y"} <= given.keys():
        raise InputError("output needs X and Y")
    problem = Problem({key: given.get(key) for key in "XYW"}, unknown=given.get("unknown", "right"))
    k = whole_number(output, "output", 1, len(problem.fit.systems)) - 1
    system = problem.fit.systems[k]
    inputs = {"A": problem.oriented(system.A), "b": system.b}
    inputs |= {"x": problem.weights[k]} if "W" in given else {}
    return {**inputs, "written": {name: given[source] for name, source in zip(inputs, "XYW", strict=False)}}


def _derived(value: Any, name: str, continued: Given) -> Any:
    """An input, or for { from = "operation" } the exact result of that on the example continued."""
    if not isinstance(value, Mapping):
        return value
    source = table_of(value, name, ("from",)).get("from")
    operation, problem = question_for(source, continued, problem_of(continued))
    if (result := operation.expected(problem)) is None:
        raise InputError(f"{name} cannot come from {source}: there is none")
    if operation.kind.lists and isinstance(result, list) and len(result) != 1:
        raise InputError(f"{name} cannot come from {source}: that is not one vector")
    if source in ("transitive_closure", "power"):  # The elements keep their names, for the classes.
        rows = problem.matrix("R").axis_labels[0] or problem.matrix("R").axis_labels[1]
        return FuzzyArray(array(result, name=name).coded, (rows, rows))
    return result


def given_in(example: Mapping[str, Any], earlier: Mapping[str, Given]) -> Given:
    """The example's inputs and settings, over those of the example that it continues.

    Args:
        example: Its table.
        earlier: What was given in each earlier example, by name.

    Raises:
        InputError: If an input cannot be taken from where the example says.
    """
    given = {key: example[key] for key in (*INPUTS, *SETTINGS) if key in example}
    if "continues" in example:
        if (name := text_of(example, "continues")) not in earlier:
            raise unknown_name("earlier example", name, earlier)
        given = {key: _derived(value, key, earlier[name]) for key, value in given.items()}
        replaced = {old for key in given for old in _REPLACES.get(key, ())}
        written = {key: text for key, text in earlier[name].get("written", {}).items() if key not in given}
        inherited = {key: value for key, value in earlier[name].items() if key not in replaced}
        given = inherited | given | {"written": written}
    for key in example.keys() & {"stack", "output"}:
        if example.keys() & {"A", "b", "stack", "output"} != {key}:
            raise InputError(f"{key} sets A and b, so nothing else may")
        is_left = given.get("unknown") == "left"
        given |= _stacked(example[key], is_left) if key == "stack" else _output_system(given, example[key])
    return given


def _widened(b: Any, distance: Any) -> dict[str, FuzzyArray]:
    """The limits that lie within a distance of b."""
    targets, error = as_vector(b, "b"), as_degree(distance, "within")
    limits = {
        "lower": [max(each - error, 0) for each in targets],
        "upper": [min(each + error, 1) for each in targets],
    }
    return {name: FuzzyArray(array(values).coded, targets.axis_labels) for name, values in limits.items()}


def problem_of(given: Given) -> Problem:
    """The checked inputs. Raises `InputError` if one is bad, or if they contradict each other."""
    inputs = {key: given[key] for key in INPUTS if key in given}
    relation = text_of(given, "relation", "=")
    if relation not in _LIMITS:
        raise InputError(f'relation must be "=", "<=" or ">=", not {quoted(relation)}')
    for limit in _LIMITS[relation]:
        if "b" not in inputs or limit in inputs:
            raise InputError(f"relation {relation!r} needs b, and no {limit}")
        inputs[limit] = as_vector(inputs.pop("b"), "b")
    if "b" in inputs and inputs.keys() & {"lower", "upper"}:
        raise InputError("give b for equations, or lower and upper for inequalities, but not both")
    if "within" in given:
        if "b" not in inputs:
            raise InputError("within needs b, and no relation, lower or upper")
        inputs |= _widened(inputs.pop("b"), given["within"])
    return Problem(inputs, given.get("composition", "max-min"), given.get("unknown", "right"))


def printing_of(given: Given) -> Printing:
    """How the inputs were printed. Raises `InputError` if the settings for that are bad."""
    if given.keys() >= {"decimals", "tolerance"}:
        raise InputError("give decimals or tolerance, but not both")
    decimals = whole_number(given["decimals"], "decimals", 1, 100) if "decimals" in given else None
    if (inputs := text_of(given, "inputs", "exact")) not in ("exact", "rounded"):
        raise InputError(f'inputs must be "exact" or "rounded", not {quoted(inputs)}')
    if "within" in given:
        if inputs == "rounded":
            raise InputError('inputs = "rounded" cannot go with within; give lower and upper instead')
        return Printing(None, False, decimals)
    written = {**given, **given.get("written", {})}
    limits = dict.fromkeys(_LIMITS[text_of(given, "relation", "=")], written.get("b"))
    return Printing(written | limits, inputs == "rounded", decimals)


def _meant(name: str, given: Given, problem: Problem) -> str:
    """The operation that a usual name stands for, with these inputs and settings."""
    loss = loss_named(given.get("loss", "max"))
    if loss.power and f"{loss.name}_{name}" in OPERATIONS:
        return f"{loss.name}_{name}"
    if name == "greatest_eigen_set" and given.get("unknown") == "right":
        return "greatest_right_eigen_set"
    if problem.inputs.keys() & {"lower", "upper"}:
        return _BETWEEN.get(name, name)
    return name_for_inputs(name, problem.inputs)


def question_for(name: Any, given: Given, problem: Problem) -> tuple[Operation, Problem]:
    """What a claim of this name asks.

    Args:
        name: The claim's key.
        given: The example's inputs and settings.
        problem: Those inputs, checked.

    Returns:
        The operation, and the problem to ask it of.

    Raises:
        InputError: If there is no such operation, or it does not go with these inputs.
    """
    if str(name).startswith("left_matrix_"):
        usual = name.removeprefix("left_matrix_")
        raise InputError(f'{name} is a name for solvers; claim {usual}, with unknown = "left"')
    operation = operation_named(_meant(name, given, problem) if isinstance(name, str) else name)
    if "b" in operation.inputs and problem.inputs.keys() & {"lower", "upper"}:
        raise InputError(f"{name} is about equations, but this example states inequalities")
    if "b" in operation.inputs and "B" in problem.inputs and "b" not in problem.inputs:
        raise InputError(f"{name} needs b; it cannot be claimed of a matrix equation")
    if operation in WITHOUT_COMPOSITION:
        problem = Problem(problem.inputs)
    operation.require(problem)
    return operation, problem
