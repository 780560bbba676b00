"""The sections from the system to its distance: Baaj's Proposition 1, Theorem 1 and Proposition 5."""

from fractions import Fraction
from functools import partial

from fuzzyexact.arrays.numbers import counted
from fuzzyexact.equations.derivations.pages import Page, listed

_EXACT = Fraction(0)
_NEARBY = Fraction(1, 100)


def state_system(page: Page) -> None:
    """Write the equations, A and b."""
    working, A, (n, m) = page.working, page.system.A, page.system.A.shape
    name = page.composition.name.removeprefix("left-")
    page.heading("The system")
    page.say(
        f"The {name} system ${page.product('x')} = b$ has {counted(n, 'equation')} in "
        f"{counted(m, 'unknown')}, each unknown in $[0, 1]$. Equation $i$ is "
        f"{'column' if page.is_left else 'row'} $i$ of $A$, and reads"
    )
    page.show(f"{page.composition.formula} = b_i.")
    page.say("We call ${term}$ the term of $x_j$ in equation $i$. The entries $a_ij$ and $b_i$ are:")
    page.table(lambda i, j: page.number(A[i, j]), by_equation={"b_i": page.degrees(working.form.b, 0)})
    if working.is_abridged:
        page.say(
            f"This derivation is abridged. Its tables show {len(working.rows)} of the {n:,} equations and "
            f"{len(working.columns)} of the {m:,} unknowns. Each cell is worked out from its formula. The "
            "choice of what to show, and every maximum, minimum, count and list, come from fuzzyexact's "
            "engine. They are exact, and range over the whole system, so they need not follow from the cells "
            "shown."
        )
    shown = [
        (index, axis) for axis, indices in enumerate([working.rows, working.columns]) for index in indices
    ]
    if cut := [page.name(*each) for each in shown if page.name(*each) != page.name(*each, in_table=True)]:
        page.say("The tables shorten some labels. In full, they are ", *listed(cut), ".")


def find_candidate(page: Page) -> None:
    """Write the potential extreme solution e."""
    form, (candidate, _) = page.working.form, page.working.extreme(_EXACT)
    page.heading("The candidate")
    page.say("No term of equation $i$ may be {above} $b_i$. For $x_j$, that means $x_j {≤} r_ij$, where")
    page.show(f"r_ij = {page.notation.limit}.")
    page.say("The table gives each $r_ij$, and the tightest bound $e_j = {min}_i r_ij$ on each unknown.")
    page.table(
        lambda i, j: page.degree(form.T.implies(form.A(i, j), form.b(i)), 1),
        by_unknown={"e_j": page.degrees(candidate, 1)},
    )
    page.say(f"So every solution has $x {{≤}} e$, for the candidate $e = {page.vector(candidate, 1)}$.")


def decide_consistency(page: Page) -> bool:
    """Write the test of the candidate, and return whether it passes."""
    form, (candidate, reached) = page.working.form, page.working.extreme(_EXACT)
    product = page.product("e")
    page.heading("The test of consistency")
    page.say(
        "No term {falls} when its unknown rises, so the system has a solution if and only if $e$ is one. "
        f"The table gives each term at $x = e$, and compares ${product}$ with $b$."
    )
    page.table(
        lambda i, j: page.degree(form.T(form.A(i, j), candidate(j)), 0),
        by_equation={f"({product})_i": page.degrees(reached, 0), "b_i": page.degrees(form.b, 0)},
    )
    if failing := page.working.failing(_EXACT):
        page.say(
            f"Thus ${product} = {page.vector(reached, 0)}$, which is {{below}} $b$ in ",
            *page.equations(failing),
            ". The system is inconsistent.",
        )
    else:
        page.say(
            f"Thus ${product} = b$. The system is consistent, and $e$ is its {{greatest}} solution. Its "
            "Chebyshev distance is $Δ = 0$, and so every $δ_i$ is 0."
        )
    return not failing


def find_distance(page: Page) -> None:
    """Write the σ tables, each δ_i and Δ."""
    working = page.working
    _state_distance_formula(page)
    tables = working.sigma_tables()
    if working.is_abridged:
        page.say("The table of $σ$ keeps, for each unknown shown, the equation $k$ that conflicts most.")
    for i, others in tables.items():
        _work_out_row(page, i, others)
    if working.is_abridged:
        page.say("In the same way, the equations shown have:")
        page.vectors({"δ_i": lambda i: page.number(working.row_distance(i))}, 0)
        page.say("No equation has a greater $δ_i$ than ", *page.equations([working.worst_row]), ", so")
        page.show(f"Δ = {page.number(working.distance)}.")
        return
    if len(tables) < len(working.rows):
        page.say("In the same way we obtain every $d_ij$ and $δ_i$:")
        page.table(
            lambda i, j: page.number(working.form.cell_distance(i, j)),
            by_equation={"δ_i": lambda i: page.number(working.row_distance(i))},
        )
    page.say("The distance is the greatest $δ_i$:")
    distances = [page.number(working.row_distance(i)) for i in working.rows]
    page.show(f"Δ = {_chosen('max', distances, page.number(working.distance))}.")


def _state_distance_formula(page: Page) -> None:
    notation = page.notation
    page.heading("The Chebyshev distance")
    page.say(
        f"The error of $x$ is $max_i |({page.product('x')})_i − b_i|$. The distance $Δ$ is the "
        f"{'least error' if page.composition.operator.attains_limits else 'infimum of the errors'} of any "
        "$x$. To bring equation $i$ {up} towards $b_i$, some $x_j$ has to move, and that may push another "
        "equation $k$ {above} $b_k$. The error that this conflict forces is"
    )
    page.show(f"σ_ijk = {notation.sigma},")
    jump = f" and $t = {notation.jump}$" if notation.jump else ""
    exception = (
        " If ${}$, then $σ_ijk = {}$ instead.".format(*notation.exception) if notation.exception else ""
    )
    gap = f" The term of $x_j$ also stays at least ${notation.gap}$ away from $b_i$." if notation.gap else ""
    page.say(
        f"where $z⁺ = max(z, 0)${jump}.{exception}{gap} So using $x_j$ for equation $i$ costs $d_ij$, each "
        "equation takes its cheapest unknown, and the costliest equation decides:"
    )
    cost = f"max({notation.gap}, max_k σ_ijk)" if notation.gap else "max_k σ_ijk"
    page.show(f"d_ij = {cost},   δ_i = min_j d_ij,   Δ = max_i δ_i.")


def _work_out_row(page: Page, i: int, others: list[int]) -> None:
    working, gap_formula = page.working, page.notation.gap
    gap, sigma = partial(working.gap, i), partial(working.sigma, i)

    def worst(j: int) -> Fraction:
        return max(sigma(j, k) for k in others)

    def cost(j: int) -> str:
        return page.number(max(gap(j), worst(j)))

    margins = {gap_formula: lambda j: page.number(gap(j))} if gap_formula else {}
    page.say(
        "For ",
        *page.equations([i]),
        f", where $b_{i + 1} = {page.degree(working.form.b(i), 0)}$, ",
        "the values of $σ_ijk$ are:",
    )
    page.table(
        lambda k, j: page.number(sigma(j, k)),
        by_unknown=margins | {"d_ij": cost},
        rows=others,
        row_symbol="k",
    )
    distance = page.number(working.row_distance(i))
    if working.is_abridged:
        page.show(f"δ_{i + 1} = min_j d_ij = {distance}.")
        return
    costs = [
        f"max({page.number(gap(j))}, {page.number(worst(j))})" if gap_formula else cost(j)
        for j in working.columns
    ]
    page.show(f"δ_{i + 1} = {_chosen('min', costs, distance)}.")


def _chosen(choice: str, options: list[str], result: str) -> str:
    return f"{choice}({', '.join(options)}) = {result}" if len(options) > 1 else result


def approximate(page: Page) -> bool:
    """Write the band about b and the extreme x within it, and return whether Δ is attained."""
    working, form, distance = page.working, page.working.form, page.working.distance
    (top, reached), failing = working.extreme(distance), working.failing(distance)
    product = page.product("η")
    page.heading("The distance is not attained" if failing else "The {greatest c} approximation")
    page.say(
        f"An $x$ has the error $Δ$ if and only if $b̲ ≤ {page.product('x')} ≤ b̄$, where $b̲_i = max(b_i − "
        "Δ, 0)$ and $b̄_i = min(b_i + Δ, 1)$. With ${b̄}$ in the place of $b$, the bounds $r_ij$ give a new "
        "candidate $η$."
    )
    lower, upper = form.lower(distance), form.upper(distance)
    page.table(
        lambda i, j: page.degree(form.T.implies(form.A(i, j), upper(i)), 1),
        by_equation={"{b̄}_i": page.degrees(upper, 0)},
        by_unknown={"η_j": page.degrees(top, 1)},
    )
    page.say(f"So $η = {page.vector(top, 1)}$. We compare ${product}$ with the two ends of the band:")
    band = [("{b̲}_i", lower), (f"({product})_i", reached), ("{b̄}_i", upper)]
    page.vectors({title: page.degrees(vector, 0) for title, vector in band}, 0)
    if failing:
        _explain_infimum(page, failing)
    else:
        page.say(
            "It lies within the band, so $η$ has the error $Δ$, and is the {greatest} approximate solution. "
            "The {greatest c} Chebyshev approximation of $b$ is"
        )
        page.show(f"{product} = {page.vector(reached, 0)}.")
    return not failing


def _explain_infimum(page: Page, failing: list[int]) -> None:
    working = page.working
    page.say(
        "It is {below} ${b̲}$ in ",
        *page.equations(failing),
        ". An $x$ with the error $Δ$ would have $x {≤} η$, and would do no better there. So no $x$ has the "
        f"error $Δ = {page.number(working.distance)}$, and there are no approximate solutions and no "
        "Chebyshev approximations.",
    )
    tolerance = min(working.distance + _NEARBY, Fraction(1))
    page.say(
        "The cause is that a term jumps as soon as $x_j$ is {beyond} $a_ij$. The band at $Δ$ lets an unknown "
        "reach that jump, but not pass it. Any wider band does, so errors come as near to $Δ$ as we like. "
        f"For example, $x = {page.vector(working.extreme(tolerance)[0], 1)}$ has an error of at most "
        f"${page.number(tolerance)}$."
    )
