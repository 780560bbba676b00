"""Time limits reach every step below them, and end the wait for steps that cannot look at the clock."""

import threading

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import compiling
from fuzzyexact.search import cover_kernel, covers
from fuzzyexact.search.deadline import Deadline, check_time, next_result, off_thread


def expired():
    deadline = Deadline(60, "waiting")
    deadline.expire()
    return deadline


def test_a_deadline_is_in_force_only_while_it_runs_a_job():
    with pytest.raises(fx.TimeLimitError, match="waiting took more than 60 s"):
        expired().run(check_time)
    assert check_time() is None


def test_an_inner_deadline_does_not_lift_an_outer_one():
    with pytest.raises(fx.TimeLimitError, match="waiting"):
        expired().run(lambda: Deadline(None, "listing").run(check_time))


def test_a_job_that_is_given_up_stops_at_its_next_check():
    given_up, stopped = threading.Event(), threading.Event()

    def job():
        given_up.wait(60)
        try:
            check_time()
        except fx.TimeLimitError:
            stopped.set()

    with pytest.raises(fx.TimeLimitError, match="waiting"):
        expired().run(lambda: off_thread(job))
    given_up.set()
    assert stopped.wait(60)


def test_an_error_on_the_other_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        off_thread(lambda: 1 / 0)


def test_the_wait_for_the_maxsat_solver_is_never_open_ended(monkeypatch):
    """Windows cannot interrupt a wait on a lock, so each must have a short limit of its own."""
    limits, wait = [], threading.Condition.wait

    def recording(condition, timeout=None):
        if started:
            limits.append(timeout)
        return wait(condition, timeout)

    def model(*_):
        while not limits:
            check_time()
        return [1, -2]

    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(start(thread)))
    monkeypatch.setattr(threading.Condition, "wait", recording)
    monkeypatch.setattr("fuzzyexact.search.maxsat._model", model)
    assert fx.system([[1], [1]], [0.2, 0.8]).outliers() == [1]
    assert all(limit is not None and limit < 0.5 for limit in limits)


def test_a_limit_holds_while_the_kernel_compiles(monkeypatch):
    deadline, compiled = Deadline(60, "listing"), threading.Event()

    def compiling_slowly(*_):
        deadline.expire()
        compiled.wait(60)

    monkeypatch.setattr(cover_kernel.RUNNER, "_loaded", set())
    monkeypatch.setattr(cover_kernel.RUNNER, "_load", compiling_slowly)
    with compiling.forced(compiled=True), pytest.raises(fx.TimeLimitError, match="listing"):
        deadline.run(lambda: next_result(covers.minimal_covers(np.ones((1, 2), int))))
    compiled.set()
