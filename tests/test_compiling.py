import ctypes
import signal
import time

import pytest

from fuzzyexact.compiling import Kernel, forced


@pytest.fixture
def ctrl_c():
    """A shell starts background jobs with Ctrl-C ignored, and Python then delivers no interrupt."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("seconds_left", [0, 60])
def test_an_interrupt_in_a_callback_of_the_compiler_is_not_lost(monkeypatch, ctrl_c, seconds_left):
    @ctypes.CFUNCTYPE(None)
    def callback():
        raise KeyboardInterrupt

    def compile_and_run():
        callback()
        for _ in range(100 * seconds_left):
            time.sleep(0.01)
        finished.append(True)

    finished = []
    monkeypatch.setattr(Kernel, "_compile", lambda _: compile_and_run)
    with forced(compiled=True), pytest.raises(KeyboardInterrupt):
        Kernel(print).select(large=True)()
    assert not (seconds_left and finished)
