"""What `learn` and `predict` share: the model's sizes, and errors beside those of the best constant."""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.arrays.numbers import counted
from fuzzyexact.cli.reports import Report
from fuzzyexact.io import array
from fuzzyexact.learning.losses import BestConstant

_DIGITS = 6
_SHORT_DENOMINATOR = 1000


def _is_short(value: Fraction) -> bool:
    return value.denominator <= _SHORT_DENOMINATOR or 10**_DIGITS % value.denominator == 0


def pair_up(X: FuzzyArray, Y: FuzzyArray) -> bool:
    """Whether Y has a target for each sample of X."""
    return len(Y) == len(X) or Y.shape == (1, len(X))


def describe_model(report: Report, X: FuzzyArray, Y: FuzzyArray, composition: str) -> None:
    """Add the composition, and the sizes and labels of two matrices with a sample in each row."""
    (samples, inputs), outputs = X.shape, Y.shape[1]
    report.data(composition=composition, samples=samples, inputs=inputs, outputs=outputs)
    report.data(input_labels=X.labels[1], output_labels=Y.labels[1])
    sizes = counted(samples, "sample"), counted(inputs, "input"), counted(outputs, "output")
    report.line("Model", f"y = W∘x ({composition}, {', '.join(sizes)})")


def readable(value: Fraction) -> str:
    """A number exactly if that is short, and else rounded and marked so."""
    return format_number(value) if _is_short(value) else f"≈{float(value):.{_DIGITS}g}"


def add_readably(report: Report, key: str, title: str, values: FuzzyArray) -> None:
    """Add an array, exactly to the JSON. For people it is rounded if an entry is long, as means often are."""
    report.data(**{key: values})
    if all(map(_is_short, np.ravel(values.tolist()))):
        report.line(title, values)
    else:
        rounded = array(np.char.mod(f"%.{_DIGITS}g", values.to_numpy()).tolist())
        report.line(f"{title}, rounded", FuzzyArray(rounded.coded, values.axis_labels))


def comparison(error: Fraction, constant: BestConstant) -> str:
    """How an error stands to the best constant's, in a few words."""
    if error < constant.error:
        # Rounding down never claims a gain that is not there.
        percent = int(100 * (1 - error / constant.error))
        return f"{percent}% better" if percent else "under 1% better"
    return "no better"


def constant_data(error: Fraction, constant: BestConstant) -> dict[str, object]:
    """The comparison with the best constant, for JSON."""
    return {
        "constant_outputs": constant.outputs,
        "constant_error": constant.error,
        "beats_constant": error < constant.error,
    }
