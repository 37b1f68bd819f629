"""Queues and writes the engine's records and erasures, keeping them for a retry if the write fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.domain.requests import Erase, ForgetMessages, Record
from bot.runtime.alerts import Alerts
from bot.store.errors import StoreError
from bot.store.state import StateStore

log = logging.getLogger(__name__)


class Saver:
    def __init__(self, store: StateStore, erase: Callable[[Erase], Awaitable[None]], alerts: Alerts) -> None:
        self.scheduled = False  # a commit that has yet to begin will take along whatever is added
        self._store = store
        self._erase = erase
        self._alerts = alerts
        self._records: dict[tuple[str, str], Record] = {}
        self._erasures: dict[Erase | str, Erase] = {}
        self._lock = asyncio.Lock()
        self._failing = False

    def add(self, records: Iterable[Record]) -> None:
        self._records.update(((record.kind, record.key), record) for record in records)

    def erase(self, erasure: Erase) -> None:
        """Queues an erasure. A room's deleted messages are merged into one, so a flood cannot outrun the database."""
        if not isinstance(erasure, ForgetMessages):
            self._erasures[erasure] = erasure
            return
        waiting = self._erasures.get(erasure.place.key)
        earlier = waiting.ids if isinstance(waiting, ForgetMessages) else frozenset()
        self._erasures[erasure.place.key] = ForgetMessages(erasure.place, earlier | erasure.ids)

    async def commit(self) -> bool:
        """Writes the queued erasures and records, and returns whether that succeeded."""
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
        batch, self.scheduled = dict(self._records), False
        for key in list(self._erasures):  # not those that arrive meanwhile, which might never end
            erasure = self._erasures.pop(key)
            try:
                await self._erase(erasure)
            except BaseException:
                self.erase(erasure)
                raise
        await self._store.save(batch.values())
        if batch:  # writing nothing works on a full disk too
            self._alerts.saved()
        self._records = {key: record for key, record in self._records.items() if batch.get(key) is not record}
