"""The sections on the far end of the solution set: Baaj's Section 5.3.

The reference lists the minimal elements, row by row. There can be exponentially many, so it stops once its
list grows long. The engine then gives the first few, and the count if that comes quickly.
"""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import at_least, constant
from fuzzyexact.arrays.numbers import counted
from fuzzyexact.equations.boxes import Box
from fuzzyexact.equations.complements import engine_unknowns, engine_vectors
from fuzzyexact.equations.derivations.blocks import Text
from fuzzyexact.equations.derivations.pages import Margins, Page, listed
from fuzzyexact.equations.first_few import first_few
from fuzzyexact.errors import TimeLimitError
from fuzzyexact.reference import minimal
from fuzzyexact.reference.algebra import Vector
from fuzzyexact.reference.minimal import Corner, LowerEnd

_MOST_ON_THE_WAY, _MOST_LISTED = 100, 30
_MOST_DISCARDED = 6
_SAMPLED, _ENTRIES_NAMED = 3, 8
_WAIT = 0.25  # Seconds, for each of the engine's searches.
_LONGEST_COUNT = 30
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class CoveringSections:
    """Writes the last sections, for a system that attains its distance."""

    def __init__(self, page: Page, *, is_consistent: bool) -> None:
        self._page, self._form, self._is_consistent = page, page.working.form, is_consistent
        distance = Fraction(0) if is_consistent else page.working.distance
        self._lower, self._top = self._form.lower(distance), page.working.extreme(distance)[0]
        self._goal, self._bound = ("b", "e") if is_consistent else ("{b̲}", "η")
        self._solution = "solution" if is_consistent else "approximate solution"

    def write(self) -> None:
        """Write the covering table, the minimal solutions and the minimal approximations."""
        self._write_table()
        self._page.heading(f"The {{minimal}} {self._solution}s")
        corners = self._corners(self._top)
        if corners is None:
            self._sample_solutions()
        else:
            self._list_solutions(corners)
        if not self._is_consistent:
            self._page.heading("The {minimal c} approximations")
            # Under a turned composition an open corner has an image too, which its row does not show.
            if corners is None or (self._page.composition.is_turned and any(map(minimal.is_open, corners))):
                self._sample_approximations()
            else:
                self._list_approximations(corners)

    def _end(self, end: LowerEnd) -> str:
        return "{>} " * end.is_open + self._page.degree(end.value, 1)

    def _need(self, i: int, j: int) -> str:
        form, floor = self._form, self._lower(i)
        if form.T(form.A(i, j), form.algebra.one) < floor:
            return "−"
        need = minimal.need(form, i, j, floor) if floor else LowerEnd(floor)
        return self._end(need) if need <= LowerEnd(self._top(j)) else f"({self._end(need)})"

    def _write_table(self) -> None:
        page, goal, bound = self._page, self._goal, self._bound
        page.heading("The covering table")
        enough = "at most" if page.composition.complements_vectors else "at least"
        strict = " A value after ${>}$ is not enough itself: $x_j$ must be {beyond} it."
        page.say(
            f"The {self._solution}s are the $x {{≤}} {bound}$ with ${page.product('x')} {{≥}} {goal}$. For "
            f"that, each equation needs one term that is {enough} "
            f"${goal}_i$. The table gives the {{least}} $x_j$ that makes its term so. A dash means that no "
            f"$x_j$ does. An entry in parentheses cannot be used, since it breaks $x_j {{≤}} {bound}_j$."
            + strict
            * (not page.composition.operator.is_continuous)
        )
        page.table(
            self._need,
            by_equation={f"{goal}_i": page.degrees(self._lower, 0)},
            by_unknown={f"{bound}_j": page.degrees(self._top, 1)},
        )

    def _corners(self, top: Vector) -> list[Corner] | None:
        """The corners under a top, or None if they are too many for the reference or for a page."""
        if self._page.working.is_abridged:
            return None
        for found in minimal.corners_by_row(self._form, self._lower, top):
            if len(found) > _MOST_ON_THE_WAY:
                return None
        return found if len(found) <= _MOST_LISTED else None

    def _rows(self, letter: str, corners: Iterable[Corner]) -> Margins:
        return {
            _numbered(letter, place): [self._end(end) for end in corner].__getitem__
            for place, corner in enumerate(corners)
        }

    def _list_solutions(self, corners: list[Corner]) -> None:
        page, solution, bound = self._page, self._solution, self._bound
        page.say(
            "Start from $x_j = {0}$ for all $j$. In each equation choose one usable entry, and {raise} its "
            "unknown as far as that entry asks. Of all the results, keep the {minimal} ones:"
        )
        page.vectors(self._rows("v", corners), 1)
        members = [_numbered("v", k) for k, corner in enumerate(corners) if not minimal.is_open(corner)]
        if len(members) == len(corners):
            verb, which = ("is", "it") if len(corners) == 1 else ("are", "one of them")
            page.say(
                f"So there {verb} {counted(len(corners), '{minimal} ' + solution)}. The {solution}s are the "
                f"$x$ that lie between {which} and ${bound}$."
            )
        else:
            names = listed([(f"${member}$",) for member in members])
            none = f"Every row is open, so there is no {{minimal}} {solution}."
            verdict = ("That leaves ", *names, " as {minimal}.") if members else (none,)
            page.say(
                f"The {solution}s are the $x$ that lie between one of these rows and ${bound}$. A row with "
                "${>}$ has an open end: $x_j$ can come as near to that value as we like, but must stay "
                f"{{beyond}} it. Such a row is no {solution} itself, and gives no {{minimal}} one. ",
                *verdict,
            )
        unbounded = self._corners(lambda _: self._form.algebra.one) or []
        discarded = [corner for corner in unbounded if corner not in corners]
        if 0 < len(discarded) <= _MOST_DISCARDED:
            page.say(
                f"Without the bound $x {{≤}} {bound}$, the entries in parentheses would also give these "
                f"{{minimal}} choices for ${page.product('x')} {{≥}} {self._goal}$. They are ruled out:"
            )
            page.vectors(self._rows("w", discarded), 1)

    def _list_approximations(self, corners: list[Corner]) -> None:
        page = self._page
        images = {
            page.product(_numbered("v", place)): minimal.image(self._form, [end.value for end in corner])
            for place, corner in enumerate(corners)
            if not minimal.is_open(corner)
        }
        page.say(
            f"A Chebyshev approximation of $b$ is ${page.product('x')}$ for an approximate solution $x$. "
            "Each {minimal c} one comes from a {minimal} approximate solution"
            + (". These give:" if images else ", so here there is none.")
        )
        if not images:
            return
        page.vectors({title: page.degrees(image.__getitem__, 0) for title, image in images.items()}, 0)
        if len(corners) > 1:
            from_open_row = ", which may come from an open row" * (len(images) < len(corners))
            page.say(f"We drop any that has another approximation {{below}} it{from_open_row}.")
        kept = minimal.approximations(self._form)
        if not kept:
            page.say("None is left, so there is no {minimal c} Chebyshev approximation.")
            return
        several = f"The {len(kept)} {{minimal c}} Chebyshev approximations are"
        page.say(several if len(kept) > 1 else "The only {minimal c} Chebyshev approximation is")
        for approximation in kept:
            title = next(title for title, image in images.items() if image == approximation)
            stop = "." if approximation is kept[-1] else ","
            page.show(f"{title} = {page.vector(approximation.__getitem__, 0)}{stop}")

    def _sample_solutions(self) -> None:
        page, solution = self._page, self._solution
        solutions = page.system.approximate_solutions()
        found = first_few(solutions.boxes(timeout=_WAIT), _SAMPLED)
        boxes, count = found.items, None
        if found.count is not None:
            count = sum(box.is_closed() for box in boxes)
        elif boxes:
            with suppress(TimeLimitError):
                count = solutions.count_corners(timeout=_WAIT)
        total = (
            "It did not count them within its limits" if count is None else f"Their number is {_count(count)}"
        )
        page.say(
            f"Each {{minimal}} {solution} comes from choosing one usable entry in every equation. The full "
            f"search is too long to show, so it is left to fuzzyexact's engine. {total}."
        )
        for place, box in enumerate(boxes):
            kind = f"{{minimal}} {solution}" if box.is_closed() else "choice with an open end"
            is_repeat = any(earlier.is_closed() == box.is_closed() for earlier in boxes[:place])
            page.say(f"{'Another' if is_repeat else 'One'} {kind} has ", *self._entries(box), ".")
        if not all(box.is_closed() for box in boxes):
            page.say(f"A choice with an open end gives {solution}s, but no {{minimal}} one.")

    def _entries(self, box: Box) -> Text:
        """The far corner of a box, by the entries that have moved from where they start."""
        page = self._page
        is_min = page.composition.complements_unknown
        far, is_open = (box.upper, box.upper_open) if is_min else (box.lower, box.lower_open)
        at_start = at_least(constant(0, len(far)), engine_unknowns(page.composition, far))
        moved = np.flatnonzero(~at_start | np.array(is_open)).tolist()
        items = [
            (*page.name(j, 1), f" {'{beyond}' if is_open[j] else 'at'} ${page.number(far[j])}$")
            for j in moved[:_ENTRIES_NAMED]
        ]
        if len(moved) > len(items):
            items.append((f"{counted(len(moved) - len(items), 'more unknown')} {{beyond}} {{0}}",))
        if len(moved) < len(far):
            items.append((f"every {'other ' * bool(moved)}unknown at {{0}}",))
        return listed(items)

    def _sample_approximations(self) -> None:
        page = self._page
        search = first_few(page.system.corner_approximations(timeout=_WAIT), _SAMPLED)
        found, count = search.items, search.count
        if count is not None:
            outcome = f"finds {count} in all:" if count else "finds that there is none."
        else:
            outcome = "gives these, and there may be more:" if found else "found none within its limits."
        page.say(
            f"A {{minimal c}} Chebyshev approximation of $b$ is a {{minimal c}} value of "
            f"${page.product('x')}$ over the approximate solutions $x$. The engine {outcome}"
        )
        if found:
            vectors = (FuzzyArray(engine_vectors(page.composition, vector)) for vector in found)
            page.vectors(
                {_numbered("c", k): page.degrees(c.__getitem__, 0) for k, c in enumerate(vectors)}, 0
            )


def _numbered(letter: str, place: int) -> str:
    return f"{letter}⁽{str(place + 1).translate(_SUPERSCRIPTS)}⁾"


def _count(count: int) -> str:
    digits = Decimal(count).adjusted() + 1  # An int refuses to print many digits.
    return f"{count:,}" if digits <= _LONGEST_COUNT else f"{digits:,} digits long"
