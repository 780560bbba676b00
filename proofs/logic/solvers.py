"""The two solvers, asked the same question in the same SMT-LIB text. `unknown` raises.

Each is limited by its own count of steps and not by a clock, so a busy machine gives the same answers.
Answers are remembered, since compositions with one operator often ask the very same question.
"""

from functools import cache

import cvc5
import z3

from fuzzyexact.symbolic.smt import UndecidedError

Z3_STEPS = 200_000_000
CVC5_STEPS = 20_000_000
# The package's search for an example has only a clock. Each search here needs well under a second.
SEARCH_SECONDS = 120


@cache
def z3_has_model(text: str, seed: int = 0) -> bool:
    """Whether Z3 finds the script satisfiable."""
    # A new context costs more than a linear proof does, but keeps the time of a nonlinear one steady.
    solver = z3.SimpleSolver(z3.Context() if "QF_NRA" in text else z3.main_ctx())
    solver.set(rlimit=Z3_STEPS, random_seed=seed)
    solver.from_string(text)
    answer = solver.check()
    if answer == z3.unknown:
        raise UndecidedError(f"Z3 could not decide: {solver.reason_unknown()}")
    return answer == z3.sat


@cache
def cvc5_has_model(text: str, seed: int = 0) -> bool:
    """Whether cvc5 finds the script satisfiable."""
    solver = cvc5.Solver(cvc5.TermManager())
    options = {"rlimit-per": CVC5_STEPS, "seed": seed, "sat-random-seed": seed, "incremental": "false"}
    # On the laws of Goguen's operator, this way to pick cases is many times faster than the default.
    options["decision"] = "justification"
    for option, value in options.items():
        solver.setOption(option, str(value))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "proof")
    while not (command := parser.nextCommand()).isNull():
        if reply := command.invoke(solver, parser.getSymbolManager()):
            raise UndecidedError(f"cvc5 could not read the question: {reply}")
    answer = solver.checkSat()
    if not (answer.isSat() or answer.isUnsat()):
        raise UndecidedError(f"cvc5 could not decide: {answer}")
    return answer.isSat()


SOLVERS = (z3_has_model, cvc5_has_model)
