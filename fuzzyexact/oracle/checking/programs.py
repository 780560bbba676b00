"""A program under test, spoken to in JSON lines. docs/protocol.md has the protocol."""

import json
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from fuzzyexact.arrays.numbers import printable
from fuzzyexact.errors import InputError
from fuzzyexact.oracle.cases.case import Case
from fuzzyexact.oracle.checking.snapshots import NoFreshProcess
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
        """None if it still runs after the wait."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(wait)
        code: int | None = self._child.returncode
        return code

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
    """A command. It is started again after it has broken down, and to retry a failure."""

    # To ask and judge by turns takes about half as long again, as each side loses the processor's caches.
    batch_size = 200

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: _Process | None = None
        self._written_for: object = None
        self._written = ""

    def start(self) -> None:
        self.stop()
        self._process, self.requests_given = _Process(self._command), 0

    def ask(self, case: Case, seconds: float) -> object:
        if self._process is None:
            self.start()
        assert self._process
        self.requests_given += 1
        try:
            reply = self._reply(self._process, self._request(case), seconds)
        except Breakdown as breakdown:
            raise self._with_log(breakdown) from None
        if reply.get("error"):
            raise Breakdown("error", f"it replied with an error: {reply['error']}")
        if reply.get("unsupported") is True:
            raise Unsupported
        return reply["result"]

    def ask_afresh(self, earlier: Sequence[Case], case: Case, seconds: float) -> object:
        self.start()
        end = monotonic() + seconds
        for each in earlier:
            if monotonic() > end:
                raise NoFreshProcess("the earlier requests took too long")
            with suppress(Breakdown, Unsupported):
                self.ask(each, seconds)
        return self.ask(case, seconds)

    def _request(self, case: Case) -> str:
        """The next line to send. Many operations in a row share a problem, which is written out once."""
        if self._written_for != (case.problem, case.operation.inputs):
            rest = {name: value for name, value in case.request().items() if name != "operation"}
            self._written_for, self._written = (case.problem, case.operation.inputs), json.dumps(rest)[1:]
        return f'{{"id": {self.requests_given}, "operation": "{case.operation.name}", {self._written}\n'

    def _reply(self, process: _Process, request: str, seconds: float) -> dict[str, Any]:
        line, number = process.exchange(request.encode(), seconds), self.requests_given
        if line is None and process.exit_code(0) is None:
            raise too_slow(seconds, _FLUSH if number == 1 else "")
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
        if reply.get("id") != number:
            raise Breakdown("noise", f"it printed {_excerpt(line)}, where one reply with id {number} was due")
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

    def invocation(self, options: Mapping[str, Any]) -> str:
        words = [word for name, value in options.items() for word in _option_words(name, value)]
        return shlex.join(["fuzzyexact", "check", *words, "--", *self._command])


def _option_words(keyword: str, value: Any) -> list[str]:
    """A keyword of `check` as the command spells it."""
    if keyword == "replay":
        return ["--replay", json.dumps(value, separators=(",", ":"))]
    if keyword in ("operations", "compositions"):
        return [word for name in value for word in (f"--{keyword.removesuffix('s')}", name)]
    if (keyword, value) == ("tolerance", "0"):
        return ["--exact"]
    return [f"--{keyword.replace('_', '-')}", str(value)]
