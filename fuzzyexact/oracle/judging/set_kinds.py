"""The kinds of answer that describe a whole set: a list of its corners, or a union of boxes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from operator import le
from typing import Any

import numpy as np

from fuzzyexact.oracle.judging.answers import Numbers, read_boxes, read_vectors, stands_for, values_of
from fuzzyexact.oracle.judging.cells import Cell, uncovered
from fuzzyexact.oracle.judging.kinds import Kind
from fuzzyexact.oracle.judging.membership import (
    require_degrees,
    require_member,
    require_right_side,
    slack_of,
    snapped,
)
from fuzzyexact.oracle.judging.precision import ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.spaces import Region, Space
from fuzzyexact.oracle.judging.verdicts import Refuted, Row, shown
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

LISTED = 1000
"""A set can have astronomically many corners. This many are listed, or one more than an answer has."""


def _corners(space: Space, claimed: int = 0) -> list[Row]:
    corners = space.members.corners() if space.members else ()
    return sorted(corner.tolist() for corner in islice(corners, max(LISTED, claimed + 1)))


def _anchors(space: Space, members: list[Row]) -> list[set[Fraction]]:
    return [{member[j] for member in members} for j in range(space.size)]


def candidates_for(claimed: list[Numbers], right: list[Row]) -> list[list[int]]:
    """For each claimed vector, the right ones that it may stand for."""
    if not claimed or not right:
        return [[] for _ in claimed]
    # Near vectors have near projections on any direction, which spares comparing all pairs.
    direction = np.random.default_rng(0).random(len(right[0]))
    projections = np.array(right, float) @ direction
    order = np.argsort(projections).tolist()
    ordered = projections[order].tolist()
    found = []
    for vector in claimed:
        centre, reach = direction @ np.array([(min(max(v, -2), 2), slack) for v, slack in vector], float)
        reach += 1e-12 * len(vector)
        near = order[bisect_left(ordered, centre - reach) : bisect_right(ordered, centre + reach)]
        found.append([k for k in near if stands_for(vector, right[k])])
    return found


def largest_matching(candidates: list[list[int]]) -> dict[int, int]:
    """A largest pairing of right vectors with claimed ones. Two right vectors can round to the same."""
    owner: dict[int, int] = {}
    for start in range(len(candidates)):
        paths: list[list[tuple[int, int]]] = [[(k, start)] for k in candidates[start]]
        seen = set(candidates[start])
        for path in paths:
            last = path[-1][0]
            if last not in owner:
                owner.update(path)
                break
            paths += [[*path, (k, owner[last])] for k in candidates[owner[last]] if k not in seen]
            seen.update(candidates[owner[last]])
    return owner


@dataclass(frozen=True)
class Corners(Kind):
    """All the minimal members of a set (maximal for min-max), each once and in any order."""

    comparison, lists = "set", True
    space: Callable[[Problem], Space]

    def expected(self, problem: Problem) -> list[Row]:
        return _corners(self.space(problem))

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        space = self.space(problem)
        claimed = read_vectors(answer, space.size, precision)
        right = _corners(space, len(claimed))
        if sorted(map(values_of, claimed)) == right:
            return True
        candidates = candidates_for(claimed, right)
        owner = largest_matching(candidates)
        for c in sorted(set(range(len(claimed))) - set(owner.values())):
            if candidates[c]:
                twice = right[candidates[c][0]]
                raise Refuted("duplicate", f"{shown(twice)} is listed more than once", "", twice)
            meant, slack = snapped(claimed[c], _anchors(space, right)), slack_of(claimed[c])
            require_member(space, meant, slack)
            # If the listing was cut short there may be none, but then one is missing too.
            word = space.map.composition.corner_name
            better = next((x for x in right if x != meant and space.map.inside(x, meant)), None)
            if better is None and space.map.jumps and not space.fault(meant):
                better, word = space.past(meant), f"{word}, as the set is open there"
            if better:
                side = space.map.sided("below", "above")
                reason = f"{shown(meant)} is not {word}: {shown(better)} lies {side} it"
                raise Refuted("not extreme", reason, space.proof(better), better)
            require_member(space, meant)  # Only now, so that rounding is not blamed for a larger fault.
        for missing in (x for k, x in enumerate(right) if k not in owner):
            whole = len(right) < max(LISTED, len(claimed) + 1)
            total = len(right) if whole else f"at least {len(right):,}"
            reason = f"the list has {len(claimed)} of {total} and misses {shown(missing)}"
            side = space.map.sided("below", "above")
            witness = f"{space.proof(missing)}, and no listed vector lies at or {side} it"
            raise Refuted("missing", reason, witness, missing)
        for vector in claimed if space.map.jumps else ():
            require_right_side(space, require_degrees(vector), slack_of(vector))
        return False


def _true_boxes(region: Region, claimed: int = 0) -> list[Cell]:
    found = islice(region.members.boxes(), max(LISTED, claimed + 1))
    return sorted(
        Cell(box.lower.tolist(), box.upper.tolist(), list(box.lower_open), list(box.upper_open))
        for box in found
    )


def _require_inside(region: Region, boxes: list[Cell], step: Fraction, slack: Fraction) -> None:
    """A∘x rises with x, so a box is inside the region when both its corners are."""
    corners = [box.inner_corners(step) for box in boxes]
    outside = {x: region.fault(list(x)) for x in {tuple(x) for pair in corners for x in pair}}
    # If a corner is out by more than rounding, that one makes the witness.
    far_out = {x: region.fault(list(x), slack) for x, fault in outside.items() if fault}
    outside = far_out if any(far_out.values()) else outside
    for box, pair in zip(boxes, corners, strict=True):
        if not all(map(le, *pair)):
            raise Refuted("outside", f"{shown(box.table())} is empty: its corners are not in order")
        for corner in pair:
            if fault := outside.get(tuple(corner)):
                reason = f"{shown(box.table())} holds {shown(corner)}, which is not a {region.noun}"
                raise Refuted("outside", reason + region.remark(corner), fault, corner)


def _require_covered(region: Region, right: list[Cell], boxes: list[Cell]) -> None:
    deadline = Deadline(DEFAULT_TIMEOUT, "comparing the boxes with the set")
    given = {tuple(chain(*box.span())) for box in boxes}
    for whole in right:
        if tuple(chain(*whole.span())) not in given and (point := uncovered(whole, boxes, deadline)):
            subject = shown(boxes[0].table()) if len(boxes) == 1 else f"the union of {len(boxes)} boxes"
            reason = f"{subject} misses the {region.noun} {shown(point)}"
            raise Refuted("missing", reason, region.proof(point), point)


@dataclass(frozen=True)
class Boxes(Kind):
    """Boxes whose union is a region, however they divide it. Their ends may be open."""

    comparison, lists = "union", True
    region: Callable[[Problem], Region]

    def expected(self, problem: Problem) -> list[dict[str, Any]]:
        return [box.table() for box in _true_boxes(self.region(problem))]

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        region = self.region(problem)
        claimed = read_boxes(answer, region.size, precision)
        right = _true_boxes(region, len(claimed))
        written = [
            Cell(require_degrees(box.lower), require_degrees(box.upper), box.lower_open, box.upper_open)
            for box in claimed
        ]
        # Only an open end needs a step, and to find one costs a sort of all the values.
        has_open_end = not all(map(Cell.is_closed, written))
        step = region.step(*(end for box in written + right for end in box[:2])) if has_open_end else ZERO
        with suppress(Refuted):
            _require_inside(region, written, step, ZERO)
            _require_covered(region, right, written)
            return all(0 <= each.value <= 1 for box in claimed for each in box.lower + box.upper)
        lows, highs = (
            _anchors(region, [box.lower for box in right]),
            _anchors(region, [box.upper for box in right]),
        )
        meant = [
            Cell(snapped(box.lower, lows), snapped(box.upper, highs), box.lower_open, box.upper_open)
            for box in claimed
        ]
        slack = max((slack_of(box.lower + box.upper) for box in claimed), default=ZERO)
        _require_inside(region, meant, step, slack)
        _require_covered(region, right, meant)
        for corner in (corner for box in written for corner in box.inner_corners(step)):
            require_right_side(region, corner, slack)
        return False
