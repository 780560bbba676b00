"""The `fuzzyexact` command. Each subcommand is the function of its name in the module of its name."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from fuzzyexact.errors import FuzzyExactError

COMMANDS = ("solve", "learn", "predict", "verify", "papers", "check", "vectors")


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the command that runs, and turns our errors into a message and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            getattr(import_module(f"fuzzyexact.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None
        )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FuzzyExactError as error:
            raise _Refusal(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader has seen enough.
        except OSError as error:
            raise _Refusal(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands)
@click.version_option(package_name="fuzzyexact-relations")
def main() -> None:
    """Fuzzy relational equations in exact rational arithmetic.

    Exits 0 when all holds, 1 when a claim or check fails, and 2 on bad input.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A pipe's own encoding may lack Δ, or a label's letters.
