"""What each server has been alerted to, so that nothing is said twice."""

import asyncio
from pathlib import Path

from bot.store.connection import Database
from bot.store.errors import StoreError
from bot.store.line_file import LineFile

DISK = "disk"
DISK_ALERT_FILE = "disk-alert"  # the one matter that the database cannot keep


class SentAlerts:
    """The record of alerts sent to each server. Changes apply in RAM at once, and `save` writes them."""

    def __init__(self, db: Database, folder: Path | None) -> None:
        self._db = db
        self._line_file = LineFile(folder / DISK_ALERT_FILE if folder else None)
        self._disk_told_before = False  # before this start, and the disk has taken no write since
        self._matters: dict[str, dict[int, str]] = {}  # then by server: the occasion
        self._lock = asyncio.Lock()
        self.unsaved = False

    async def load(self) -> None:
        for server, matter, occasion in await self._db.fetch("SELECT server, matter, occasion FROM alerts"):
            self._matters.setdefault(matter, {})[server] = occasion
        self._disk_told_before = self._line_file.read() == DISK
        self._line_file.write(self._line_file.read())  # takes its space while there is some

    def has(self, server: int, matter: str, occasion: str | None = None) -> bool:
        """Whether the server was alerted to `matter`, on `occasion` if one is given."""
        told = self._matters.get(matter, {}).get(server)
        return (told is not None and occasion in (None, told)) or (matter == DISK and self._disk_told_before)

    def has_any(self, server: int, prefix: str, occasion: str) -> bool:
        return any(self.has(server, matter, occasion) for matter in self._matters if matter.startswith(prefix))

    def add(self, server: int, matter: str, occasion: str) -> None:
        self._matters.setdefault(matter, {})[server] = occasion
        self.unsaved = True
        if matter == DISK:
            self._line_file.write(DISK)

    def end(self, matter: str) -> None:
        if self._matters.pop(matter, None):
            self.unsaved = True
        if matter == DISK and self._line_file.read():
            self._disk_told_before = False
            self._line_file.write("")

    async def erase_server(self, server: int) -> None:
        for servers in self._matters.values():
            servers.pop(server, None)
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM alerts WHERE server = ?", (server,))

    async def save(self) -> None:
        """Writes any changes to the database. If that fails, the next save retries."""
        async with self._lock:
            if not self.unsaved:
                return
            self.unsaved = False
            try:
                async with self._db.transaction() as tx:
                    await tx.execute("DELETE FROM alerts")
                    for matter, told in list(self._matters.items()):
                        rows = ((server, matter, occasion) for server, occasion in told.items())
                        await tx.execute_many("INSERT INTO alerts VALUES (?, ?, ?)", rows)
            except StoreError:
                self.unsaved = True
