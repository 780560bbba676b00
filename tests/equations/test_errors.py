"""Bad input, empty sets, time limits and Ctrl-C."""

import pickle
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import fuzzyexact as fx
from benchmarks import families

A, B = [[0.5, 0.2], [0.1, 0.9]], [0.4, 0.3]


@pytest.mark.parametrize("composition", ["max-min", "min-max", "max-product", "max-lukasiewicz"])
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: fx.system([[0.5, 1.25]], [1], c), r"A\[0, 1\] = 1.25 is outside"),
        (lambda c: fx.system(A, [0.5, np.nan], c), r"b\[1\] = nan"),
        (lambda c: fx.system(A, [0.5], c), "b has 1 entr.* but A has 2 rows"),
        (lambda c: fx.system(A, A, c), "b must be a vector"),
        (lambda c: fx.system(B, B, c), "A must be a matrix"),
        (lambda c: fx.system(A, B, c).closure([0, -0.25]), r"c\[1\] = -0.25"),
        (lambda c: fx.system(A, B, c).solutions(tolerance=-0.25), "tolerance.*-0.25"),
        (lambda c: fx.system(A, B, c).outliers(timeout=-1), "timeout must be"),
        (lambda c: [0, 0, 0] in fx.system(A, B, c).solutions(), "x has 3 entries but A has 2 columns"),
        (lambda c: fx.solve_inequalities(A, upper=[1, 2], composition=c), r"upper\[1\] = 2"),
        (lambda c: fx.compose(A, [[1, 1]], c), "B has 1 row.* but A has 2 columns"),
        (lambda c: fx.compose(A, A, c.upper()), "composition must be one of"),
    ],
)
def test_errors_speak_of_the_users_own_values(composition, call, message):
    with pytest.raises(fx.InputError, match=message):
        call(composition)


@pytest.mark.parametrize(
    "call",
    [
        lambda row: fx.compose(row.T, row),
        lambda row: fx.godel_product(row.T, row),
        lambda row: fx.MatrixSystem(row, row),
        lambda row: fx.learn(row, row),
        lambda row: fx.predict(row.T, row.T),
        lambda row: fx.pre_inverse(row),
        lambda row: fx.post_inverse(row.T),
    ],
)
def test_a_result_too_large_for_memory_is_refused(call):
    with pytest.raises(fx.InputError, match="20,000×20,000, is larger than the limit"):
        call(np.zeros((1, 20_000)))


def test_an_empty_set_is_an_answer_but_has_no_elements():
    solutions = fx.MaxMinSystem([[0.1]], [0.5]).solutions()
    assert (solutions.is_empty(), list(solutions.minimal()), solutions.count_minimal()) == (True, [], 0)
    for ask in (solutions.greatest, solutions.bounds):
        with pytest.raises(fx.EmptySetError):
            ask()


def test_a_system_survives_pickling():
    system = pickle.loads(pickle.dumps(fx.MaxProductSystem([[1], [0.8]], [0.7, 0.56])))
    assert system.solutions().greatest() == [0.7]


def test_counting_stops_at_its_timeout():
    system = fx.MaxMinSystem(*families.zero_one(np.random.default_rng(0), 200, 150))
    with pytest.raises(fx.TimeLimitError, match=r"counting took more than 0\.1 s"):
        system.solutions().count_minimal(timeout=0.1)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "endless",
    [
        "fx.MaxMinSystem(*families.zero_one(rng, 200, 150)).solutions().count_minimal(timeout=None)",
        "fx.MaxMinSystem(*families.random(rng, 600, 30)).outliers(timeout=None)",
    ],
)
def test_ctrl_c_ends_a_search_that_would_never_finish(endless):
    program = (
        "import signal, numpy, fuzzyexact as fx; from benchmarks import families\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "rng = numpy.random.default_rng(0)\n"
        f"try: print(flush=True); {endless}\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            time.sleep(1.5)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "stopped\n"
        finally:
            process.kill()
