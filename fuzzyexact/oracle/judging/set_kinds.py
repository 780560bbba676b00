"""The kinds of answer that describe a whole set: a list of its corners, or a union of boxes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from operator import le
from typing import Any

import numpy as np

from fuzzyexact.oracle.judging.answers import Numbers, read_boxes, read_vectors, values_of
from fuzzyexact.oracle.judging.kinds import Kind, require_member, slack_of, snapped
from fuzzyexact.oracle.judging.precision import ZERO, Number, Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.spaces import Region, Space
from fuzzyexact.oracle.judging.verdicts import Refuted, Row, shown
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

Box = tuple[Row, Row]

LISTED = 1000
"""A set can have astronomically many corners. This many are listed, or one more than an answer has."""


def _corners(space: Space, claimed: int = 0) -> list[Row]:
    return sorted(corner.tolist() for corner in islice(space.members.corners(), max(LISTED, claimed + 1)))


def _anchors(space: Space, members: list[Row]) -> list[set[Fraction]]:
    return [{member[j] for member in members} for j in range(space.size)]


def _candidates(claimed: list[Numbers], right: list[Row]) -> list[list[int]]:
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
        found.append([k for k in near if all(map(Number.admits, vector, right[k]))])
    return found


def _matching(candidates: list[list[int]]) -> dict[int, int]:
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
        candidates = _candidates(claimed, right)
        owner, word = _matching(candidates), space.map.composition.corner_name
        for c in sorted(set(range(len(claimed))) - set(owner.values())):
            if candidates[c]:
                twice = right[candidates[c][0]]
                raise Refuted("duplicate", f"{shown(twice)} is listed more than once", "", twice)
            meant, slack = snapped(claimed[c], _anchors(space, right)), slack_of(claimed[c])
            require_member(space, meant, slack)
            # If the listing was cut short there may be none, but then one is missing too.
            for better in (x for x in right if x != meant and space.map.inside(x, meant)):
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
        return False


def _holds(box: Box, lower: Row, upper: Row) -> bool:
    return all(map(le, box[0], lower)) and all(map(le, upper, box[1]))


def _uncovered(whole: Box, boxes: list[Box], deadline: Deadline) -> Row | None:
    """A point of `whole` in none of the boxes. They may cover it piecewise, so it is cut at their faces."""
    for corner in whole:
        if not any(_holds(box, corner, corner) for box in boxes):
            return corner
    cells = [whole]
    while cells:
        deadline.check()
        lower, upper = cells.pop()
        if any(_holds(box, lower, upper) for box in boxes):
            continue
        centre = [(low + high) / 2 for low, high in zip(lower, upper, strict=True)]
        box = next((box for box in boxes if _holds(box, centre, centre)), None)
        if box is None:
            return centre
        j, cut = next((j, v) for face in box for j, v in enumerate(face) if lower[j] < v < upper[j])
        cells += [(lower, [*upper[:j], cut, *upper[j + 1 :]]), ([*lower[:j], cut, *lower[j + 1 :]], upper)]
    return None


def _table(box: Box) -> dict[str, Row]:
    return {"lower": box[0], "upper": box[1]}


@dataclass(frozen=True)
class Boxes(Kind):
    """Boxes lower ≤ x ≤ upper whose union is a region, however they divide it."""

    comparison, lists = "union", True
    region: Callable[[Problem], Region]

    def expected(self, problem: Problem) -> list[dict[str, Row]]:
        region = self.region(problem)
        return [_table(self._box(region, corner)) for corner in _corners(region)]

    @staticmethod
    def _box(region: Region, corner: Row) -> Box:
        extreme = region.extreme or []
        return region.map.sided((corner, extreme), (extreme, corner))

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        region = self.region(problem)
        claimed = read_boxes(answer, region.size, precision)
        corners = _corners(region, len(claimed))
        literal = [
            ([n._replace(slack=ZERO) for n in lower], [n._replace(slack=ZERO) for n in upper])
            for lower, upper in claimed
        ]
        try:
            self._require_union(region, corners, literal)
        except Refuted:
            self._require_union(region, corners, claimed)
            return False
        return True

    def _require_union(
        self, region: Region, corners: list[Row], claimed: list[tuple[Numbers, Numbers]]
    ) -> None:
        near, far = _anchors(region, corners), _anchors(region, [region.extreme] if region.extreme else [])
        lows, highs = region.map.sided((near, far), (far, near))
        boxes = [(snapped(lower, lows), snapped(upper, highs)) for lower, upper in claimed]
        # A∘x rises with x, so a box is inside the region when both its corners are.
        slack = max((slack_of(corner) for box in claimed for corner in box), default=ZERO)
        outside = {x: region.fault(list(x)) for x in {tuple(x) for box in boxes for x in box}}
        # If a corner is out by more than rounding, that one makes the witness.
        far_out = {x: region.fault(list(x), slack) for x, fault in outside.items() if fault}
        outside = far_out if any(far_out.values()) else outside
        for box in boxes:
            if not all(map(le, *box)):
                raise Refuted("outside", f"{shown(_table(box))} is empty: its corners are not in order")
            for corner in box:
                if fault := outside.get(tuple(corner)):
                    reason = f"{shown(_table(box))} holds {shown(corner)}, which is not a {region.noun}"
                    raise Refuted("outside", reason, fault, corner)
        deadline = Deadline(DEFAULT_TIMEOUT, "comparing the boxes with the set")
        given = {(tuple(lower), tuple(upper)) for lower, upper in boxes}
        for lower, upper in (self._box(region, corner) for corner in corners):
            if (tuple(lower), tuple(upper)) in given:
                continue
            if point := _uncovered((lower, upper), boxes, deadline):
                subject = shown(_table(boxes[0])) if len(boxes) == 1 else f"the union of {len(boxes)} boxes"
                reason = f"{subject} misses the {region.noun} {shown(point)}"
                raise Refuted("missing", reason, region.proof(point), point)
