"""Hidden folders for copies of the database that are not finished yet."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from bot.store.errors import StoreError

PREFIX = ".chimein-partial-"
COPY_NAME = "chimein.db"
_LOCK_NAME = "lock"


@contextmanager
def scratch_file(folder: Path, needed: int) -> Iterator[Path]:
    """Yields an empty private temporary file under `folder`. It is removed unless the block renames it."""
    remove_abandoned(folder)
    if needed > (free := shutil.disk_usage(folder).free):
        raise StoreError(
            f"the disk of {folder} is full: the copy needs {needed:,} bytes, and {free:,} are free. "
            "Free some space. Nothing was changed."
        )
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder) as scratch,
        filelock.FileLock(Path(scratch) / _LOCK_NAME),
    ):
        (copy := Path(scratch) / COPY_NAME).touch(mode=0o600)
        yield copy


def remove_abandoned(folder: Path) -> None:
    """Removes the scratch folders that killed processes left. One in use is locked before its copy exists."""
    for scratch in folder.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if not scratch.is_symlink() and (scratch / COPY_NAME).exists():
                with filelock.FileLock(scratch / _LOCK_NAME, timeout=0):
                    pass
                shutil.rmtree(scratch)
