"""Numbered migrations. A database's version is the number of the last one applied to it."""

from pathlib import Path

import aiosqlite

MIGRATIONS = Path(__file__).parent / "migrations"


def read_migrations(folder: Path = MIGRATIONS) -> dict[int, str]:
    scripts: dict[int, str] = {}
    for path in folder.glob("[0-9]*.sql"):
        number = int(path.name.partition("_")[0])
        if number in scripts:
            raise RuntimeError(f"two migrations are numbered {number}")
        scripts[number] = path.read_text(encoding="utf-8")
    return dict(sorted(scripts.items()))


async def migrate(connection: aiosqlite.Connection, scripts: dict[int, str]) -> None:
    """Applies each newer script together with its version number, or not at all."""
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    for number, script in scripts.items():
        if number > version:
            try:
                await connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n;PRAGMA user_version = {number}; COMMIT;")
            except BaseException:
                await connection.rollback()
                raise
