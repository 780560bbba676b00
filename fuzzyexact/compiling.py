"""One source per kernel: plain Python on small jobs, compiled by Numba on large ones."""

import _thread
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pickle import UnpicklingError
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
        self._compiled: Any = None

    def select(self, *, large: bool) -> Callable[..., Any]:
        """The source itself, unless the job is large or the compiler has been waited for already."""
        compiled = _forced.get()
        if compiled is None:
            compiled = large or self._compiled is not None
        if not compiled:
            return self.source
        if self._compiled is None:
            self._compiled = self._compile()
        return self._run_compiled

    @_keeping_interrupts()
    def _run_compiled(self, *arguments: Any) -> Any:
        try:
            return self._compiled(*arguments)
        except TimeoutError:
            raise  # This OSError comes from a caller's alarm, and not from the cache.
        except OSError:
            pass  # The cache cannot be read or written.
        except (EOFError, UnpicklingError):
            with suppress(OSError):
                self._compiled.recompile()  # This resets the damaged cache, for the next process to fill.
        # Numba uses its cache before it runs a kernel, so the arguments are still untouched.
        self._compiled = self._jit(cache=False)
        return self._compiled(*arguments)

    def _compile(self) -> Any:
        from numba.extending import register_jitable

        for helper in self._helpers:
            register_jitable(helper)
        try:
            return self._jit(cache=True)
        except RuntimeError:  # A read-only install with no home has no folder to cache in.
            return self._jit(cache=False)

    def _jit(self, *, cache: bool) -> Any:
        import numba

        return numba.njit(self.source, cache=cache, nogil=True)
