"""The `fuzzyexact` command. Each subcommand is the function of its name in the module of its name."""

import os
import sys
from importlib import import_module
from io import RawIOBase, TextIOWrapper
from typing import Any

import click

from fuzzyexact.errors import FuzzyExactError

COMMANDS = ("solve", "compose", "transitive", "learn", "predict", "verify", "papers", "check", "vectors")


class _Commands(click.Group):
    """Imports only the command that runs, and turns our errors into a message and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            getattr(import_module(f"fuzzyexact.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None
        )

    def main(self, *arguments: Any, **options: Any) -> Any:
        # This surrounds the parsing of options too, because --help prints while they are parsed.
        try:
            _prepare_output()
            return super().main(*arguments, **options)
        except (FuzzyExactError, OSError) as error:
            message = str(error)
        except MemoryError:
            message = "ran out of memory: give the command more, or a smaller problem"
        # Out here the failed work has released its memory.
        _discard_unwritable_output()
        click.echo(f"Error: {message}", err=True)
        sys.exit(2)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


def _prepare_output() -> None:
    """Make standard output take every character, and either write all that it is given or fail."""
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if isinstance(sys.stdout, TextIOWrapper):
        if isinstance(sys.stdout.buffer, RawIOBase):
            # Under PYTHONUNBUFFERED, Python silently drops the rest of a write that a full disk cuts short.
            sys.stdout = open(sys.stdout.fileno(), "w", 1, "utf-8", closefd=False)  # noqa: SIM115
        else:
            sys.stdout.reconfigure(encoding="utf-8")  # Its own encoding may lack Δ, or a label's letters.


def _discard_unwritable_output() -> None:
    """Otherwise Python would try the write again as it exits, and replace our exit code with its own."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands)
@click.version_option(package_name="fuzzyexact-relations")
def main() -> None:
    """Fuzzy relational equations in exact rational arithmetic.

    Exits 0 when all holds, 1 when a claim or check fails, and 2 on bad input or when memory or disk runs out.
    """
