import sys
import threading
from io import StringIO

import pytest

from fuzzyexact.cli.progress import progress


class Terminal(StringIO):
    def __init__(self):
        super().__init__()
        self.has_shown = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "7 printed" in text:
            self.has_shown.set()
        return super().write(text)


def test_long_work_shows_its_status_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress("Solving", streaming=True) as status:
        status("7 printed")
        assert terminal.has_shown.wait(60)


@pytest.mark.parametrize("stream", [StringIO, Terminal])
def test_nothing_runs_beside_a_pipe_or_output_that_streams_to_the_terminal(monkeypatch, stream):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(sys, "stdout", Terminal())
    before = set(threading.enumerate())
    with progress("Solving", streaming=stream is Terminal):
        assert set(threading.enumerate()) <= before
