"""The `chimein` command. Each subcommand imports its heavy parts only when it runs."""

import io
import os
import sys
from typing import Annotated

import typer

from bot.base.errors import UserError
from bot.cli import backup, configure, doctor, persona, replay, run

app = typer.Typer(
    help="A Discord bot that behaves like a good regular.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks would print local variables, tokens among them
)
app.command()(run.run)
app.command()(run.chat)
app.command()(configure.model)
app.command()(replay.replay)
app.command()(replay.tune)
app.command()(configure.cues)
app.command()(configure.init)
app.command()(configure.check)
app.command()(doctor.doctor)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(persona.app, name="persona")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("chimein", version("chimein"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    # Its matrices are small, and idle BLAS threads spin on the cores that a model needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a file or a pipe in a code page that has no emoji.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except UserError as error:
        print(f"chimein: {error}", file=sys.stderr)
        sys.exit(2)
