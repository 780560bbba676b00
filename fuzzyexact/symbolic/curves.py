"""Δ as an exact function of one parameter."""

from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from fuzzyexact.arrays.numbers import BadNumber, format_number, number_pair, quoted
from fuzzyexact.errors import InputError
from fuzzyexact.reference.formulas import tabulated
from fuzzyexact.symbolic.entries import cell_name, matrix_and_vectors
from fuzzyexact.symbolic.expressions import exact, fraction
from fuzzyexact.symbolic.piecewise import NotLinear, Polyline, Polylines, aligned

Line = tuple[Fraction, Fraction]  # A slope and an offset.


class DistanceCurve:
    """Δ(t), from `distance_curve`. Call it with a number for a Fraction."""

    def __init__(self, parameter: Any, line: Polyline) -> None:
        self.parameter = parameter
        self._spans = [(start, end, piece) for start, end, (piece,) in aligned(line)]

    @property
    def domain(self) -> Any:
        """The values of t, as a SymPy set."""
        return sympy.Interval(self._spans[0][0], self._spans[-1][1])

    @property
    def knots(self) -> list[tuple[Fraction, Fraction]]:
        """(t, Δ) at the domain's ends and wherever the slope changes. Δ is straight between them."""
        return sorted({(t, piece.at(t)) for start, end, piece in self._spans for t in (start, end)})

    @property
    def piecewise(self) -> Any:
        """A SymPy `Piecewise` with the fewest pieces. Outside the domain it is nan."""
        t = self.parameter
        return sympy.Piecewise(
            *(
                (piece.slope * t + piece.offset, (t >= start) & (t <= end))
                for start, end, piece in self._spans
            )
        )

    @property
    def consistent(self) -> Any:
        """The values of t at which the system is consistent, as a SymPy set of intervals and points."""
        flat = [sympy.Interval(start, end) for start, end, p in self._spans if not (p.slope or p.offset)]
        return sympy.Union(*flat, sympy.FiniteSet(*(t for t, distance in self.knots if not distance)))

    def __call__(self, t: Any) -> Fraction:
        value = _number(t, str(self.parameter))
        for start, end, piece in self._spans:
            if start <= value <= end:
                return piece.at(value)
        raise InputError(f"{self.parameter} = {quoted(t)} is outside the domain, {self.domain}")

    def __repr__(self) -> str:
        points = ", ".join(f"({format_number(t)}, {format_number(value)})" for t, value in self.knots)
        return f"DistanceCurve({self.parameter}: {points})"

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {sympy.latex(self.piecewise)}$"


def _number(value: Any, name: str) -> Fraction:
    try:
        return Fraction(*number_pair(exact(value) if isinstance(value, sympy.Float) else value))
    except BadNumber as problem:
        raise InputError(f"{name} = {quoted(value)} {problem}") from None


def _parameter(cells: dict[str, Any], given: Any) -> Any:
    if given is not None:
        if not isinstance(given, sympy.Symbol):
            raise InputError(f"t must be a SymPy Symbol, not {quoted(given)} ({type(given).__name__})")
        return given
    found = set().union(*(getattr(entry, "free_symbols", ()) for entry in cells.values()))
    if len(found) != 1:
        names = ", ".join(sorted(map(str, found))) or "none"
        raise InputError(f"the entries must hold exactly one SymPy symbol, but they hold {names}")
    return found.pop()


def _line(entry: Any, name: str, t: Any) -> Line:
    if isinstance(entry, Fraction):
        return Fraction(0), entry
    if isinstance(entry, sympy.Expr):
        terms = entry.expand().as_coefficients_dict()
        if terms.keys() <= {t, sympy.S.One} and all(value.is_Rational for value in terms.values()):
            return fraction(terms.get(t, sympy.S.Zero)), fraction(terms.get(sympy.S.One, sympy.S.Zero))
    raise InputError(f"{name} = {quoted(entry)} is not of the form p + q*{t} with rational p and q")


def _domain(lines: dict[str, Line], t: Any, interval: Any) -> tuple[Fraction, Fraction]:
    """The interval given, or else all t that keep every entry in [0, 1]."""
    for name, (slope, offset) in lines.items():
        if not slope and not 0 <= offset <= 1:
            raise InputError(f"{name} = {format_number(offset)} is outside [0, 1]")
    ranges = {name: sorted([-p / q, (1 - p) / q]) for name, (q, p) in lines.items() if q}
    if interval is not None:
        if not isinstance(interval, tuple | list) or len(interval) != 2:
            raise InputError(f"interval must be a pair (start, end), not {quoted(interval)}")
        start, end = (_number(value, f"interval[{k}]") for k, value in enumerate(interval))
        if start > end:
            raise InputError(f"interval starts at {format_number(start)}, after its end")
        for name, (low, high) in ranges.items():
            if start < low or high < end:
                outside = format_number(start if start < low else end)
                raise InputError(f"{name} is outside [0, 1] at {t} = {outside}")
        return start, end
    if not ranges:
        raise InputError(f"no entry depends on {t}, so give its range as interval=(start, end)")
    latest, earliest = max(ranges, key=lambda name: ranges[name][0]), min(ranges, key=lambda n: ranges[n][1])
    if ranges[latest][0] > ranges[earliest][1]:
        raise InputError(f"no value of {t} puts both {earliest} and {latest} in [0, 1]")
    return ranges[latest][0], ranges[earliest][1]


def distance_curve(
    A: Any, b: Any, t: Any = None, composition: str = "max-min", *, interval: Any = None
) -> DistanceCurve:
    """Δ(t) for A∘x = b, where each entry is a number or p + q·t. For max-product, t may stand only in b.

    `t` is a SymPy symbol, by default the only one in the entries. It ranges over `interval`, by default over
    all values that keep every entry in [0, 1]. The cost is O(n²m) operations on piecewise-linear functions.

    >>> t = sympy.Symbol("t")
    >>> curve = distance_curve([[0.5], [0.8]], [t, 0.6])
    >>> curve
    DistanceCurve(t: (0, 0.3), (0.4, 0.1), (0.5, 0), (1, 0.5))
    >>> curve(0.25), curve.consistent
    (Fraction(7, 40), {1/2})
    """
    A, b = matrix_and_vectors(A, b=(b, 0))
    cells = {
        cell_name(name, place): entry
        for name, values in (("A", A), ("b", b))
        for place, entry in np.ndenumerate(values)
    }
    t = _parameter(cells, t)
    lines = {name: _line(entry, name, t) for name, entry in cells.items()}
    algebra = Polylines(*_domain(lines, t, interval))
    entries = np.array([algebra.line(*line) for line in lines.values()], object)
    system = tabulated(
        algebra, entries[: A.size].reshape(A.shape).tolist(), list(entries[A.size :]), composition
    )
    try:
        return DistanceCurve(t, system.distance())
    except NotLinear:
        raise InputError(
            f"with composition {composition!r}, Δ is not piecewise linear when A depends on {t}: "
            "use symbolic.distance for a formula"
        ) from None
