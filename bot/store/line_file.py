"""A one-line file that is overwritten in place, so it survives a killed process and needs no fsync or free space."""

import os
from contextlib import suppress
from pathlib import Path

WIDTH = 64


class LineFile:
    """A one-line file, kept in RAM if it cannot be written. It is not encrypted, so never store ids or text in it."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._line: str | None = None

    def read(self) -> str:
        """Returns the line last written through this object, or before any write, the file's contents."""
        if self._line is None and self._path:
            with suppress(OSError):
                return self._path.read_text(encoding="ascii", errors="replace").strip()
        return self._line or ""

    def write(self, line: str) -> bool:
        """Replaces the line, and returns whether the file was written."""
        self._line = line
        if self._path:
            with suppress(OSError), os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600), "wb", 0) as file:
                return file.write(line.ljust(WIDTH).encode()) == WIDTH
        return False
