"""One short timeout shared by all the fetches for a message."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TypeVar

from bot.domain.place import Place
from bot.domain.transport import SendError

log = logging.getLogger(__name__)

WAIT_S = 3

T = TypeVar("T")


class Deadline:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._at = asyncio.get_running_loop().time() + WAIT_S
        self.missed: dict[str, str] = {}  # the cause, by what was to be fetched

    async def fetch(self, what: str, request: Awaitable[T]) -> T | None:
        """Awaits `request` until the deadline. None if it fails or times out, which is logged once for each `what`."""
        try:
            async with asyncio.timeout_at(self._at):
                return await request
        except (SendError, TimeoutError) as error:
            if what not in self.missed:
                self.missed[what] = str(error) or "it took too long"
                log.info("Writing in %s without %s: %s", self._place.label, what, self.missed[what])
            return None
