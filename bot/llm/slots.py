"""A semaphore that serves the most urgent waiter first."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Slots:
    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: dict[asyncio.Event, int] = {}  # in order of arrival, which settles ties

    @asynccontextmanager
    async def hold(self, rank: int) -> AsyncIterator[None]:
        """Waits for a slot, behind all of a lower `rank`."""
        granted = asyncio.Event()
        self._waiting[granted] = rank
        self._grant()
        try:
            await granted.wait()
            yield
        finally:
            if granted.is_set():
                self._free += 1
                self._grant()
            else:
                del self._waiting[granted]

    def _grant(self) -> None:
        if self._free and self._waiting:
            first = min(self._waiting, key=self._waiting.__getitem__)
            del self._waiting[first]
            self._free -= 1
            first.set()
