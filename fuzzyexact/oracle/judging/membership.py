"""Whether an asserted vector, which may be rounded, is in a set.

Where the image is continuous, a small error in a vector does small harm. Where it jumps, the least error can
take a vector far out of the set, and that is never passed over in silence.
"""

from fractions import Fraction

from fuzzyexact.oracle.judging.answers import Numbers, stands_for, values_of
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.spaces import Region, Space
from fuzzyexact.oracle.judging.verdicts import Refuted, Row, WrongSide, shown


def require_degrees(numbers: Numbers) -> Row:
    """The values, brought into [0, 1] where their slack allows that."""
    values = [min(max(number.value, ZERO), ONE) for number in numbers]
    for j, (number, value) in enumerate(zip(numbers, values, strict=True)):
        if not number.admits(value):
            raise Refuted("range", f"entry {j + 1} of {shown(values_of(numbers))} is outside [0, 1]")
    return values


def snapped(numbers: Numbers, anchors: list[set[Fraction]]) -> Row:
    """The degrees that were meant: each entry as the nearest of its anchors, if it is near enough."""
    meant = require_degrees(numbers)
    for j, (number, near) in enumerate(zip(numbers, anchors, strict=True)):
        if number.value not in near:
            admitted = ((abs(number.value - v), v) for v in near if number.admits(v))
            meant[j] = min(admitted, default=(ZERO, meant[j]))[1]
    return meant


def slack_of(numbers: Numbers) -> Fraction:
    """The most that any of the numbers may be off."""
    return max(number.slack for number in numbers)


def outsider(space: Space, vector: Row, fault: str, slack: Fraction = ZERO) -> Refuted:
    """The refutation of a vector that is not in a set."""
    reason = f"{shown(vector)} is not a {space.noun}{space.remark(vector, slack)}"
    return Refuted("outside", reason, fault, vector)


def denied(space: Space, member: Row) -> Refuted:
    """The refutation of an answer that calls a set empty."""
    return Refuted("missing", f"there is a {space.noun}", space.proof(member), member)


def require_member(space: Space, vector: Row, slack: Fraction = ZERO) -> None:
    """Raise `Refuted` if a vector misses a set by more than the slack."""
    if fault := space.fault(vector, slack):
        raise outsider(space, vector, fault, slack)


def require_right_side(space: Space, vector: Row, slack: Fraction) -> None:
    """Raise `WrongSide` if a jump lies between a vector and the member that it stands for.

    That need not refute an answer, so it must be the last thing asked of one.
    """
    if space.map.jumps and (fault := space.fault(vector, slack)):
        reason = f"{shown(vector)} as written is not a {space.noun}: it lies on the wrong side of a jump"
        raise WrongSide("outside", reason, fault, vector)


def weigh_member(region: Region, claimed: Numbers, precision: Precision) -> bool:
    """Whether a vector is a member exactly, rather than at the precision. Raises `Refuted` if neither.

    The extreme element may be rounded across a jump. The caller ends with `require_right_side`, to say so.
    """
    x, slack = require_degrees(claimed), slack_of(claimed)
    if not region.fault(x):
        return x == values_of(claimed)
    if region.extreme and stands_for(claimed, region.extreme):
        return False
    # Beside a jump an image can come arbitrarily near to limits that none meets, so nearness shows nothing.
    may_be_near = precision.tolerance and (region.members or not region.map.jumps)
    if may_be_near and not region.fault(x, precision.tolerance):
        return False
    if region.map.jumps:
        require_member(region, x, slack)
    # Where the image is steep, a vector within the tolerance of a member can have an image that is not.
    if region.extreme and not (precision.tolerance and region.map.composition.operator.is_lipschitz):
        if not region.fault(region.toward_extreme(values_of(claimed), (each.slack for each in claimed))):
            return False
        x = snapped(claimed, [{value} for value in region.extreme])  # So that rounding gets no blame.
    raise outsider(region, x, region.fault(x, precision.tolerance) or region.fault(x) or "")
