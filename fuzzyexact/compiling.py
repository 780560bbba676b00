"""One source per kernel: plain Python on small jobs, compiled by Numba on large ones."""

import _thread
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_forced: ContextVar[bool | None] = ContextVar("compiled", default=None)


@contextmanager
def forced(*, compiled: bool) -> Iterator[None]:
    """Run every kernel in one mode, whatever the size of the job. Tests cover both this way."""
    token = _forced.set(compiled)
    try:
        yield
    finally:
        _forced.reset(token)


@contextmanager
def _keeping_interrupts() -> Iterator[None]:
    """Ctrl-C during compiling often lands in a callback from LLVM, where Python drops it. Send it again."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous, resent = sys.unraisablehook, []

    def hook(dropped: Any) -> None:
        if dropped.exc_type is KeyboardInterrupt:
            resent.append(threading.Timer(0.05, _thread.interrupt_main))  # Later, or this hook would drop it.
            resent[-1].start()
        else:
            previous(dropped)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = previous
        if resent:
            resent[-1].cancel()
            raise KeyboardInterrupt from None


class Kernel:
    """A function in Numba's subset of Python, with the helper functions that it calls."""

    def __init__(self, source: Callable[..., Any], *helpers: Callable[..., Any]) -> None:
        self.source = source
        self._helpers = helpers
        self._compiled: Callable[..., Any] | None = None

    def select(self, *, large: bool) -> Callable[..., Any]:
        """The source itself, unless the job is large or the compiler has been waited for already."""
        compiled = _forced.get()
        if compiled is None:
            compiled = large or self._compiled is not None
        if not compiled:
            return self.source
        if self._compiled is None:
            self._compiled = _keeping_interrupts()(self._compile())
        return self._compiled

    def _compile(self) -> Callable[..., Any]:
        import numba
        from numba.extending import register_jitable

        for helper in self._helpers:
            register_jitable(helper)
        try:
            return numba.njit(self.source, cache=True, nogil=True)
        except RuntimeError:  # No folder to cache in: a read-only install and no home.
            return numba.njit(self.source, nogil=True)
