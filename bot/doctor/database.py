"""Checks the database and its disk, and reads the stored data that other checks need."""

import json
import os
import shutil
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import TypeAdapter

from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.doctor.finding import Finding, failure, ok, warning
from bot.engine.state.server import Server
from bot.store.database import DATABASE_NAME, choose_key, read_migrations, read_snapshot
from bot.store.errors import count_rows, require_intact
from bot.store.keys import KEY_VARIABLE, keys_folder

RECENT_DAYS = 7
LEAST_FREE_BYTES = 10_000_000  # beyond twice the database, as an erasure is followed by a rewrite into a second file
COMFORTABLE_FREE_BYTES = 500_000_000


@dataclass(slots=True)
class Stored:
    servers: dict[int, Server] = field(default_factory=dict)
    busiest_day_calls: int = 0


async def check_database(config: Config, stored: Stored) -> AsyncIterator[Finding]:
    """Checks the database's key and integrity, read-only, and fills in `stored` for the other checks."""
    path, given = config.data_dir / DATABASE_NAME, read_secret(config, KEY_VARIABLE)
    if not any(part.exists() and part.stat().st_size for part in (path, path.with_name(f"{path.name}-wal"))):
        if given or _is_writable(keys_folder()):
            yield ok("database", f"there is none in {config.data_dir} yet; the first run makes it")
        else:
            yield failure(
                "database", f"its key cannot be saved in {keys_folder()}. Make that writable, or set {KEY_VARIABLE}."
            )
        return
    key = choose_key(path, given)
    with read_snapshot(path, key) as connection:
        require_intact(connection, path)
        [(version,)] = connection.execute("PRAGMA user_version")
        tables = count_rows(connection)  # an older database lacks some
        if "state" in tables:
            for (data,) in connection.execute("SELECT data FROM state WHERE kind = 'server'"):
                server = TypeAdapter(Server).validate_python(json.loads(data))
                stored.servers[server.id] = server
        if "spending" in tables:
            since = datetime.now(UTC).date() - timedelta(days=RECENT_DAYS)
            days = connection.execute("SELECT sum(calls) FROM spending WHERE day > ? GROUP BY day", (str(since),))
            stored.busiest_day_calls = max((calls for (calls,) in days), default=0)
    upgrade = "" if version == max(read_migrations()) else ", which the next start upgrades"
    yield ok("database", f"{path} is intact, at version {version}{upgrade}; its key is in {key.origin}")


async def check_disk(config: Config) -> AsyncIterator[Finding]:
    folder = config.data_dir
    files = list(folder.glob(f"{DATABASE_NAME}*"))
    if not all(map(_is_writable, [folder, *files])):
        yield failure(
            "disk", f"this user cannot write to {folder} or its files. Give them to the bot's user, and run this as it."
        )
        return
    free = shutil.disk_usage(_nearest_existing(folder)).free
    needed = LEAST_FREE_BYTES + 2 * sum(file.stat().st_size for file in files)
    state = f"{free // 10**6:,} MB are free for {folder}"
    if free < needed:
        yield failure("disk", f"only {state}, and it needs {needed // 10**6:,} MB. Free some space.")
    elif free < COMFORTABLE_FREE_BYTES:
        yield warning("disk", f"only {state}. Free some space before it fills up.")
    else:
        yield ok("disk", state)


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))


def _is_writable(path: Path) -> bool:
    nearest = _nearest_existing(path)
    return os.access(nearest, os.W_OK) and (nearest == path or nearest.is_dir())
