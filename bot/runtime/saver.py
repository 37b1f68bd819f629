"""Writes the engine's records, and holds on to them while the disk refuses."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.engine.records import Record
from bot.runtime.alerts import Alerts
from bot.store.errors import StoreError
from bot.store.state import StateStore

log = logging.getLogger(__name__)

Erasure = Callable[[], Awaitable[None]]


class Saver:
    def __init__(self, store: StateStore, alerts: Alerts) -> None:
        self._store = store
        self._alerts = alerts
        self._records: dict[tuple[str, str], Record] = {}
        self._erasures: list[Erasure] = []
        self._lock = asyncio.Lock()
        self._failing = False

    def add(self, records: Iterable[Record]) -> None:
        self._records.update(((record.kind, record.key), record) for record in records)

    def erase(self, erasure: Erasure) -> None:
        self._erasures.append(erasure)

    async def commit(self) -> bool:
        """Whether all that was added so far is now on disk."""
        async with self._lock:
            try:
                await self._write()
            except StoreError as error:
                if not self._failing:
                    log.error("%s Until it can save again it only answers, and starts nothing.", error)
                self._failing = True
                self._alerts.not_saved({record.server for record in self._records.values()})
            else:
                self._failing = False
            return not self._failing

    async def _write(self) -> None:
        # Erasures go first: a record still waiting here is either newer than they are, or a deletion.
        while self._erasures:
            await self._erasures[0]()
            del self._erasures[0]
        batch = dict(self._records)
        await self._store.save(batch.values())
        if batch:  # writing nothing works on a full disk too
            self._alerts.saved()
        self._records = {key: record for key, record in self._records.items() if batch.get(key) is not record}
