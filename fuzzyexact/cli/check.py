"""`fuzzyexact check`."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from fuzzyexact import oracle
from fuzzyexact.cli.options import json_option
from fuzzyexact.cli.paths import check_paths
from fuzzyexact.cli.progress import progress
from fuzzyexact.cli.selection import compositions_option, operations_option
from fuzzyexact.errors import InputError
from fuzzyexact.io.documents import parse_json
from fuzzyexact.oracle.checking.runner import DEFAULT_TIMEOUT, DEFAULT_TOLERANCE
from fuzzyexact.oracle.claims.findings import within


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """The program has a session of its own, so it would outlive a `check` that died at once."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@operations_option
@compositions_option
@click.option(
    "--tolerance", metavar="T", help=f"How far a number may be off.  [default: {DEFAULT_TOLERANCE}]"
)
@click.option("--exact", is_flag=True, help="Allow no error at all.")
@click.option("--cases", type=int, metavar="N", help="Generate N cases for each operation and composition.")
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="N", help="Another seed gives other cases."
)
@click.option("--max-size", type=int, metavar="N", help="Ask nothing with more than N rows or columns.")
@click.option(
    "--decimals", type=int, metavar="N", help="Ask nothing with more than N decimals.  [default: 7]"
)
@click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The longest wait for each answer, the program's start included.",
)
@click.option("--time-budget", type=float, metavar="SECONDS", help="Stop by then, and report how far it got.")
@click.option("--known-failures", metavar="FILE", help="Let the faults that this file lists pass.")
@click.option("--update-known-failures", is_flag=True, help="Write the faults of this run to that file.")
@click.option("--junit", metavar="FILE", help="Also write the report as JUnit XML.")
@click.option(
    "--replay", metavar="JSON", help="Ask only this request or list of them, as a failure prints it."
)
@json_option
def check(
    command: tuple[str, ...],
    tolerance: str | None,
    exact: bool,
    replay: str | None,
    known_failures: str | None,
    update_known_failures: bool,
    junit: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Test a solver in any language against the exact answers.

    COMMAND reads a JSON request a line, and writes a reply a line:

    \b
      {"id": 7, "operation": "distance", "composition": "max-min", "A": [[0.5]], "b": [0.58]}
      {"id": 7, "result": 0.08}   or   {"id": 7, "unsupported": true}
    """
    if exact and tolerance is not None:
        raise InputError("give --exact or --tolerance, but not both")
    if update_known_failures and (known_failures is None or replay is not None):
        raise InputError("--update-known-failures needs --known-failures FILE, and no --replay")
    check_paths([*filter(os.path.isfile, command), *filter(None, [known_failures])], [junit])
    is_new = update_known_failures and not os.path.exists(str(known_failures))
    with within("--replay"):
        request = None if replay is None else parse_json(replay) or {}
    with _unwinding_on_signals(), progress("Checking") as update:
        report = oracle.check(
            command,
            tolerance=0 if exact else DEFAULT_TOLERANCE if tolerance is None else tolerance,
            replay=request,
            known_failures=None if is_new else known_failures,
            on_progress=update,
            **options,
        )
    click.echo(json.dumps(report.to_json()) if as_json else str(report))
    if junit:
        report.write_junit(junit)
    if update_known_failures:
        report.write_known_failures(str(known_failures))
    click.get_current_context().exit(0 if report else 1)
