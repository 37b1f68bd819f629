"""The limits on the lookups for one message: a shared timeout, and how much history the asker may read."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TypeVar

from bot.domain.brief import Line
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import Archive, SendError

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


@dataclass(frozen=True, slots=True)
class Reach:
    place: Place
    asker: int  # 0 where it answers nobody
    reads_history: bool

    def covers(self, line: Line) -> bool:
        """Whether the asker may read a line. Without Read Message History, only their own and the bot's to them."""
        return self.reads_history or self.asker in (line.addressees if line.persona else (line.author,))


async def reach_of(archive: Archive, write: Write, deadline: Deadline) -> Reach:
    """Checks whether the asker, or else the hook's author, may read the channel's history. A failed check means no."""
    asker = write.member or next((line.author for line in reversed(write.brief.focus) if not line.persona), 0)
    if write.place.is_dm or not asker:
        return Reach(write.place, asker, reads_history=True)
    request = archive.may_read_history(write.brief.preset, write.place, asker)
    return Reach(write.place, asker, bool(await deadline.fetch("the channel's history", request)))
