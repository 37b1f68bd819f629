"""Numbered migrations. A database's version is the number of the last one applied to it."""

import sqlite3
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"


def read_migrations(folder: Path = MIGRATIONS) -> dict[int, str]:
    scripts: dict[int, str] = {}
    for path in folder.glob("[0-9]*.sql"):
        number = int(path.name.partition("_")[0])
        if number in scripts:
            raise RuntimeError(f"two migrations are numbered {number}")
        scripts[number] = path.read_text(encoding="utf-8")
    return dict(sorted(scripts.items()))


def migrate(connection: sqlite3.Connection, scripts: dict[int, str]) -> None:
    """Applies each pending migration in its own transaction, together with its version number."""
    [(version,)] = connection.execute("PRAGMA user_version")
    for number, script in scripts.items():
        if number > version:
            try:
                connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n;PRAGMA user_version = {number}; COMMIT;")
            except BaseException:
                connection.rollback()
                raise
