"""`chimein backup` and `chimein restore`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigOption


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help="A new file, or a folder for one named after the time.")
    ] = Path(),
    config: ConfigOption = None,
) -> None:
    """Write a checked, encrypted copy of the database. The bot may be running."""
    from bot.config.load import load_config
    from bot.config.secrets import read_secret
    from bot.store.backup import back_up, timestamp
    from bot.store.keys import KEY_VARIABLE

    _stop_in_order()
    loaded = load_config(config)
    target = file / f"chimein-{timestamp()}.db" if file.is_dir() else file
    key = back_up(loaded.data_dir, read_secret(loaded, KEY_VARIABLE), target)
    print(f"Wrote and checked {target} ({target.stat().st_size:,} bytes).")
    print(f"It opens only with the key in {key.origin}. The key is not inside it: keep a copy somewhere else.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `chimein backup` wrote.")],
    config: ConfigOption = None,
) -> None:
    """Put a backup in the database's place. Stop the bot first. The present database is kept aside."""
    from bot.config.load import load_config
    from bot.config.secrets import read_secret
    from bot.store.backup import restore as put_back
    from bot.store.keys import KEY_VARIABLE

    _stop_in_order()
    loaded = load_config(config)
    key, aside = put_back(loaded.data_dir, read_secret(loaded, KEY_VARIABLE), file)
    print(f"Restored {file} into {loaded.data_dir}. The bot needs the key in {key.origin} at every start.")
    if aside:
        print(f"The database that it replaced is in {aside}. Delete that folder once all is well.")
    else:
        print("There was no database to learn from, so opt-outs and erasures since the backup are undone.")


def _stop_in_order() -> None:
    """Makes SIGTERM raise KeyboardInterrupt, so that an unfinished copy is cleaned up."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
