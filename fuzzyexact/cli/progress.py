"""A sign of life on the terminal during long work."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_QUIET_SECONDS = 0.7


@contextmanager
def progress(activity: str, *, streaming: bool = False) -> Iterator[Callable[[str], None]]:
    """Show a spinner once the work has taken a while. Yields a function that sets the text beside it.

    Nothing is shown unless standard error is a terminal, nor if the work is `streaming` its output to one.
    """
    detail = ""
    done = threading.Event()

    def update(text: str) -> None:
        nonlocal detail
        detail = text

    def show() -> None:
        start = monotonic()
        if done.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots")
        with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False):
            while not done.is_set():
                spinner.update(text=Text(f"{activity} ({monotonic() - start:.0f} s) {detail}"))
                done.wait(0.1)

    if not sys.stderr.isatty() or (streaming and sys.stdout.isatty()):
        yield update
        return
    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield update
    finally:
        done.set()
        thread.join()
