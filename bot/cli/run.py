"""`chimein run` and `chimein chat`."""

import gc
import sys

import typer

from bot.cli.options import ConfigOption, open_config

# A full collection walks every transcript while replies wait, and finds next to nothing. So it is made 100 times rarer.
GC_THRESHOLDS = (700, 10, 1000)


def run(config: ConfigOption = None) -> None:
    """Run on Discord. The first time, it walks you through choosing a model and creating the bot."""
    gc.set_threshold(*GC_THRESHOLDS)
    from bot.base.logs import start_logging
    from bot.config.secrets import any_token, read_tokens
    from cogs.service import run_until_signalled, serve

    start_logging()
    loaded = open_config(config)
    if not any_token(loaded) and sys.stdin.isatty():
        from bot.cli.first_run import walk_through

        walk_through(loaded)
        loaded = open_config(config)
    run_until_signalled(serve(loaded, read_tokens(loaded)))


def chat(config: ConfigOption = None) -> None:
    """Talk to it in the terminal, with no Discord account. Also answers lines from a pipe."""
    import asyncio
    import logging

    from bot.terminal import session

    logging.basicConfig(level=logging.WARNING, format="chimein: %(message)s")
    if not asyncio.run(session.chat(open_config(config))):
        raise typer.Exit(1)
