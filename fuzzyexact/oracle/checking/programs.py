"""A program under test, spoken to in JSON lines. docs/checking.md has the protocol."""

import json
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from queue import Empty, SimpleQueue
from typing import Any

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.solvers import Breakdown, Solver, Unsupported, too_slow

MAX_REPLY_BYTES = 2**21

_LOG_BYTES, _LOG_LINES = 2000, 6
_GRACE_SECONDS = 1.0
_FLUSH = ". Does it end each reply with a newline, and flush its output?"
_ONLY_REPLIES = "Standard output is for replies only; write logs to standard error"


def _excerpt(line: bytes) -> str:
    text = line.decode(errors="replace").strip()
    return repr(text) if len(text) <= 80 else f"{text[:80]!r}…"


class _Process:
    """One run of the program. Threads use its pipes, so that no wait of ours is without a limit."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that what it starts can be ended with it.
            self._child: Any = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            advice = "; give each word of the command on its own" * (" " in command[0] and not command[1:])
            raise InputError(f"cannot start {printable(command[0])}: {reason}{advice}") from None
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._log = b""
        self._logger = threading.Thread(target=self._keep_log, daemon=True)
        self._logger.start()
        threading.Thread(target=self._converse, daemon=True).start()

    def _keep_log(self) -> None:
        with self._child.stderr as stream:
            while chunk := stream.read1():
                self._log = (self._log + chunk)[-_LOG_BYTES:]

    def _converse(self) -> None:
        with self._child.stdout as replies:
            while (request := self._requests.get()) is not None:
                with suppress(OSError, ValueError):  # It has gone; what it printed tells more.
                    if request:
                        self._child.stdin.write(request)
                        self._child.stdin.flush()
                    else:
                        self._child.stdin.close()
                budget, line = MAX_REPLY_BYTES, b"\n"
                while line.isspace() and budget > 0:
                    line = replies.readline(budget)
                    budget -= len(line)
                self._replies.put(line if budget > 0 else line.ljust(MAX_REPLY_BYTES))
        with suppress(OSError):
            self._child.stdin.close()

    def exchange(self, request: bytes, timeout: float) -> bytes | None:
        """The next line that is not blank; empty at the end of output; None after the timeout.

        An empty request closes the program's input.
        """
        self._requests.put(request)
        try:
            return self._replies.get(timeout=timeout)
        except Empty:
            return None

    def exit_code(self, wait: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(wait)
        return self._child.returncode

    def kill(self) -> list[str]:
        """End it and its children. Returns the last lines of its standard error."""
        with suppress(ProcessLookupError, PermissionError):
            if hasattr(os, "killpg"):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._requests.put(None)
        self._logger.join(_GRACE_SECONDS)
        return [line[:200] for line in self._log.decode(errors="replace").strip().splitlines()[-_LOG_LINES:]]


def _ending(code: int | None) -> str:
    if code is None:
        return "it closed its output"
    return (
        f"it exited with code {code}"
        if code >= 0
        else f"it was ended by signal {-code} ({signal.strsignal(-code)})"
    )


class Program(Solver):
    """Started at the first question, and again only after it has broken down."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: _Process | None = None
        self._id = 0

    def ask(self, case: Case) -> Any:
        self._process = self._process or _Process(self._command)
        self._id += 1
        try:
            reply = self._reply(self._process, {"id": self._id, **case.request()})
        except Breakdown as breakdown:
            raise self._with_log(breakdown) from None
        if reply.get("error"):
            raise Breakdown("error", f"it replied with an error: {reply['error']}")
        if reply.get("unsupported") is True:
            raise Unsupported
        return reply["result"]

    def _reply(self, process: _Process, request: dict[str, Any]) -> dict[str, Any]:
        line = process.exchange(json.dumps(request).encode() + b"\n", self._timeout)
        if line is None and process.exit_code(0) is None:
            raise too_slow(self._timeout, _FLUSH if self._id == 1 else "")
        if not line:
            raise Breakdown("crash", f"{_ending(process.exit_code(_GRACE_SECONDS))} instead of answering")
        if len(line) >= MAX_REPLY_BYTES:
            raise Breakdown("flood", f"it printed {MAX_REPLY_BYTES:,} bytes without finishing a reply")
        try:
            reply = json.loads(line, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Breakdown(
                "noise", f"it printed {_excerpt(line)}, which is not a JSON object. {_ONLY_REPLIES}"
            )
        if reply.get("id") != request["id"]:
            raise Breakdown(
                "noise", f"it printed {_excerpt(line)}, where one reply with id {request['id']} was due"
            )
        if not ("result" in reply or reply.get("unsupported") is True or reply.get("error")):
            raise Breakdown("noise", f'its reply {_excerpt(line)} has no "result", "unsupported" or "error"')
        return reply

    def _with_log(self, breakdown: Breakdown) -> Breakdown:
        log = self._process.kill() if self._process else []
        self._process = None
        return Breakdown(breakdown.symptom, "\n".join([str(breakdown), *(f"stderr: {line}" for line in log)]))

    def finish(self) -> None:
        if self._process is None:
            return
        if line := self._process.exchange(b"", _GRACE_SECONDS):
            raise self._with_log(Breakdown("noise", f"it printed {_excerpt(line)} unasked. {_ONLY_REPLIES}"))
        # Going on after the end of input is no fault: servers do, and `stop` ends them.
        if code := self._process.exit_code(_GRACE_SECONDS if line is not None else 0):
            raise self._with_log(Breakdown("crash", f"{_ending(code)} at the end of its input"))

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None

    def replay_text(self, case: Case, tolerance: str | None) -> str:
        options = [] if tolerance is None else ["--exact"] if tolerance == "0" else ["--tolerance", tolerance]
        request = json.dumps(case.request(), separators=(",", ":"))
        return shlex.join(["fuzzyexact", "check", *options, "--replay", request, "--", *self._command])
