"""Δ as an exact function of one parameter.

The reference's formula for Δ runs on piecewise-linear functions of t in the place of numbers. Every minimum,
maximum and case of it splits the domain at an exact crossing, so the result is exact at every t.
"""

from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import sympy

from fuzzyexact.arrays.numbers import BadNumber, format_number, number_pair, quoted
from fuzzyexact.compositions import composition_named
from fuzzyexact.errors import InputError
from fuzzyexact.reference.formulas import reduced
from fuzzyexact.symbolic.entries import cell_name, matrix_and_vectors
from fuzzyexact.symbolic.expressions import exact, fraction
from fuzzyexact.symbolic.piecewise import NotLinear, Polyline, Polylines, aligned, is_between

Line = tuple[Fraction, Fraction]  # A slope and an offset.


class DistanceCurve:
    """Δ(t), as `distance_curve` returns it. Call it with a number for a Fraction.

    Attributes:
        parameter: The SymPy symbol t.

    >>> t = sympy.Symbol("t")
    >>> curve = distance_curve([[t]], [0.5], composition="min-godel")
    >>> curve.jumps, curve(0), curve.consistent
    ([], Fraction(1, 2), Interval.Lopen(1/2, 1))
    """

    def __init__(self, parameter: sympy.Symbol, distance: Polyline, shortfall: Polyline) -> None:
        self.parameter = parameter
        self._distance, self._shortfall = distance, shortfall
        self._spans = [(start, end, piece) for start, end, (piece,) in aligned(distance)]

    @property
    def domain(self) -> sympy.Set:
        """The values of t, as a SymPy set."""
        return sympy.Interval(self._spans[0][0].t, self._spans[-1][1].t)

    @property
    def knots(self) -> list[tuple[Fraction, Fraction]]:
        """(t, Δ) at the domain's ends and wherever the slope changes. Δ is straight between them.

        At a jump, t has several knots: the limit from the left, the value, and the limit from the right, in
        that order and without repeats.
        """
        ends = ((cut.t, piece.at(cut.t)) for start, end, piece in self._spans for cut in (start, end))
        return [knot for knot, _ in groupby(ends)]

    @property
    def jumps(self) -> list[Fraction]:
        """The values of t at which Δ is not continuous. Only min-godel and max-epsilon have any."""
        return sorted({t for (t, _), (following, _) in pairwise(self.knots) if t == following})

    @property
    def piecewise(self) -> sympy.Expr:
        """A SymPy `Piecewise` with the fewest pieces. Outside the domain it is nan."""
        t, cases = self.parameter, []
        for start, end, piece in self._spans:
            has_start, has_end = (piece.at(cut.t) == self(cut.t) for cut in (start, end))
            after, before = t >= start.t if has_start else t > start.t, t <= end.t if has_end else t < end.t
            cases.append((piece.slope * t + piece.offset, after & before))
        return sympy.Piecewise(*cases)

    @property
    def attained(self) -> sympy.Set:
        """The values of t at which some x has the error Δ, as a SymPy set of intervals and points."""
        return _zeros(self._shortfall)

    @property
    def consistent(self) -> sympy.Set:
        """The values of t at which Δ is 0 and is attained, as a SymPy set of intervals and points."""
        return _zeros(self._distance + self._shortfall)

    def __call__(self, t: object) -> Fraction:
        """Δ at one value of the parameter.

        Args:
            t: A number in the domain.

        Returns:
            The exact distance.

        Raises:
            InputError: If t is no number, or lies outside the domain.
        """
        value = _number(t, str(self.parameter))
        for start, end, piece in self._spans:
            if is_between(value, start, end):
                return piece.at(value)
        raise InputError(f"{self.parameter} = {quoted(t)} is outside the domain, {self.domain}")

    def __repr__(self) -> str:
        points = ", ".join(f"({format_number(t)}, {format_number(value)})" for t, value in self.knots)
        return f"DistanceCurve({self.parameter}: {points})"

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {sympy.latex(self.piecewise)}$"


def _zeros(line: Polyline) -> sympy.Set:
    """Where a function that is never negative is 0: on whole pieces, or at their ends."""
    parts = []
    for start, end, (piece,) in aligned(line):
        if not (piece.slope or piece.offset):
            parts.append(sympy.Interval(start.t, end.t, start.is_after, not end.is_after))
        else:
            ends = (t for t in (start.t, end.t) if is_between(t, start, end))
            parts.append(sympy.FiniteSet(*(t for t in ends if not piece.at(t))))
    return sympy.Union(*parts)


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
    A: object,
    b: object,
    t: sympy.Symbol | None = None,
    composition: str = "max-min",
    *,
    interval: tuple[object, object] | None = None,
) -> DistanceCurve:
    """Δ(t) for A∘x = b, in O(n²m) operations on piecewise-linear functions.

    Args:
        A: The matrix. Each entry is a number, or p + q·t with rational p and q.
        b: The right-hand side, with entries of the same form.
        t: The SymPy symbol. By default it is the only one in the entries.
        composition: The name of the composition.
        interval: The range (start, end) of t. By default, all t that keep the entries in [0, 1].

    Returns:
        The curve, which is exact at every t, at jumps too.

    Raises:
        InputError: If an argument is malformed, or Δ is not piecewise linear. That happens when A depends on
            t under max-product, min-probabilistic-sum or min-goguen.

    >>> t = sympy.Symbol("t")
    >>> curve = distance_curve([[0.5], [0.8]], [t, 0.6])
    >>> curve
    DistanceCurve(t: (0, 0.3), (0.4, 0.1), (0.5, 0), (1, 0.5))
    >>> curve(0.25), curve.consistent
    (Fraction(7, 40), {1/2})
    """
    matrix, targets = matrix_and_vectors(A, b=(b, 0))
    cells = {
        cell_name(name, place): entry
        for name, values in (("A", matrix), ("b", targets))
        for place, entry in np.ndenumerate(values)
    }
    t = _parameter(cells, t)
    lines = {name: _line(entry, name, t) for name, entry in cells.items()}
    algebra = Polylines(*_domain(lines, t, interval))
    entries = np.array([algebra.line(*line) for line in lines.values()], object)
    chosen = composition_named(composition)
    rows = entries[: matrix.size].reshape(matrix.shape).tolist()
    system = reduced(algebra, rows, list(entries[matrix.size :]), chosen)
    try:
        distance = system.distance()
        shortfall = algebra.zero if chosen.operator.is_continuous else system.shortfall(distance)
        return DistanceCurve(t, distance, shortfall)
    except NotLinear:
        raise InputError(
            f"with composition {composition!r}, Δ is not piecewise linear when A depends on {t}: "
            "use symbolic.distance for a formula"
        ) from None
