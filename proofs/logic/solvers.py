"""The two solvers, asked the same question in the same SMT-LIB text. `unknown` or a time-out raises."""

import cvc5
import z3

from fuzzyexact.symbolic.smt import UndecidedError, z3_model

SECONDS = 30


def z3_has_model(text: str, seed: int = 0) -> bool:
    # A new context costs more than a linear proof does, but keeps the time of a nonlinear one steady.
    context = None if "QF_NRA" in text else z3.main_ctx()
    return z3_model(text, SECONDS, seed, context) is not None


def cvc5_has_model(text: str, seed: int = 0) -> bool:
    solver = cvc5.Solver(cvc5.TermManager())
    options = {
        "tlimit-per": int(SECONDS * 1000),
        "seed": seed,
        "sat-random-seed": seed,
        "incremental": "false",
    }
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
