"""Backs up the database while the bot runs, and restores a backup. Each copy is checked."""

import logging
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import sqlcipher3

from bot.base.errors import UserError
from bot.store import carry_over
from bot.store.database import DATABASE_NAME, choose_key, claim, connect, migrate, read_migrations, read_snapshot
from bot.store.errors import count_rows, disk_faults, require_intact
from bot.store.keys import Key, read_salt
from bot.store.scratch import scratch_file

log = logging.getLogger(__name__)

PAGE_BYTES = 4096


def back_up(data_dir: Path, given_key: str | None, target: Path) -> Key:
    """Writes a verified copy of the database to `target`, and returns the key that opens it."""
    source = data_dir / DATABASE_NAME
    with _file_faults(f"write {target}"):
        if not source.is_file() or not source.stat().st_size:
            raise UserError(
                f"there is no database in {data_dir}. Run this as the user, and with the --config, "
                "that the bot runs with."
            )
        if os.path.lexists(target):
            raise UserError(f"{target} already exists, and a backup never overwrites. Choose another name.")
        key = choose_key(source, given_key)
        with _checked_copy(source, key, target) as copy:
            target.touch(mode=0o600, exist_ok=False)  # a rename alone would replace a file made in the meantime
            copy.replace(target)
    return key


def restore(data_dir: Path, given_key: str | None, backup: Path) -> tuple[Key, Path | None]:
    """Replaces the database with a backup. Returns its key, and the folder that the old one was moved to, if any."""
    with _file_faults(f"read {backup}"):
        size = backup.stat().st_size
        if not backup.is_file() or not size or size % PAGE_BYTES:
            raise UserError(
                f"{backup} is not a whole chimein database. Name the file that `chimein backup` wrote, "
                "unpacked if it was compressed. Nothing was changed."
            )
        key = choose_key(backup, given_key)
    target = data_dir / DATABASE_NAME
    with claim(data_dir), _file_faults(f"write {target}"), _checked_copy(backup, key, target) as copy:
        if target.exists() and target.stat().st_size:
            _carry_over(target, given_key, copy, key)
        aside = _set_aside(target)
        copy.replace(target)
    return key, aside


def timestamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


@contextmanager
def _checked_copy(source: Path, key: Key, target: Path) -> Iterator[Path]:
    """Yields a verified temporary copy of `source` beside `target`. It is removed unless the block renames it."""
    salt = read_salt(source)
    with scratch_file(target.parent, source.stat().st_size) as copy:
        with read_snapshot(source, key) as original:
            rows = count_rows(original)
            try:
                _copy_pages(original, copy, key, salt)
            except sqlcipher3.Error as error:  # it does not say which of the two files failed
                require_intact(original, source)
                raise UserError(
                    f"cannot write {target}: {error}. Check that its disk has free space. Nothing was changed."
                ) from None
        with read_snapshot(copy, key, name=source) as written:
            require_intact(written, source)
            if count_rows(written) != rows:
                raise UserError(f"the copy of {source} lacks some of its rows, and was not kept. Check the disk.")
        yield copy


def _copy_pages(original: sqlite3.Connection, copy: Path, key: Key, salt: str) -> None:
    with closing(connect(str(copy), key)) as duplicate:
        duplicate.execute(f"PRAGMA cipher_salt = \"x'{salt}'\"")  # the key file is named after it
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, which opens on read-only media too


def _carry_over(present: Path, given_key: str | None, copy: Path, key: Key) -> None:
    """Applies later opt-outs and deletions to the restored copy. Skips any part that is too damaged to read."""
    salt = read_salt(copy)
    parts: dict[str, Callable[[sqlite3.Connection, sqlite3.Connection], int | None]] = {
        "opt-outs and members' erasures": carry_over.carry_opt_outs
    }
    try:
        related = read_salt(present) == salt
        present_key = (key if related else choose_key(present, given_key)).stretched(read_salt(present))
    except (UserError, OSError):
        log.warning("The replaced database cannot be read, so opt-outs and erasures since the backup are undone.")
        return
    if related:
        parts |= {
            "changed presets": carry_over.carry_presets,
            "deleted memories": carry_over.carry_items,
            "delivered reminders": carry_over.carry_reminders,
            "ended friendships": carry_over.carry_ended_friendships,
            "numbers of new rows": carry_over.skip_used_ids,
        }
    with disk_faults(str(copy)), closing(connect(str(copy), key)) as restored:
        migrate(restored, read_migrations())
        for what, carry in parts.items():
            restored.execute("BEGIN")
            try:
                with read_snapshot(present, present_key) as replaced:
                    if missed := carry(replaced, restored):
                        log.warning("%d %s could not be carried over from an unrelated database.", missed, what)
            except (UserError, ValueError, sqlcipher3.Error):
                restored.rollback()
                log.warning("The replaced database cannot be read for %s, so these are as in the backup.", what)
            restored.commit()
        restored.execute("INSERT INTO residue DEFAULT VALUES")


def _set_aside(database: Path) -> Path | None:
    """Moves the database to a new folder, and returns that. Its WAL goes too, or it would replay into the restore."""
    parts = (database.with_name(database.name + ending) for ending in ("", "-wal", "-shm", "-journal"))
    if not (present := [part for part in parts if part.exists()]):
        return None
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{timestamp()}-", dir=database.parent))
    for part in present:
        part.rename(aside / part.name)
    return aside


@contextmanager
def _file_faults(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot {doing}: {error.strerror} ({error.filename}).") from None
