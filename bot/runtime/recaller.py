"""Recall for a message. For a reply it is done during the pause, so that nobody waits for it afterwards."""

import logging
from dataclasses import dataclass, replace

from bot.engine.requests import Prepare, Write
from bot.memory.cue import cue_of
from bot.memory.memory import Memory
from bot.runtime.clock import Clock
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

FRESH_S = 1  # short, as who may read which channel can change


@dataclass(frozen=True, slots=True)
class Recalled:
    at: float
    question: object
    memories: tuple[str, ...]


class Recaller:
    def __init__(self, memory: Memory, clock: Clock) -> None:
        self._memory = memory
        self._clock = clock
        self._ready: dict[str, Recalled] = {}  # by room

    async def prepare(self, asked: Prepare) -> None:
        now, ready = self._clock.now(), self._ready  # after a `forget`, this result lands where nobody looks
        for room in [room for room, recalled in ready.items() if now - recalled.at > FRESH_S]:
            del ready[room]
        ready[asked.place.key] = Recalled(now, _question(asked), await self._search(asked))

    async def recall(self, write: Write) -> tuple[str, ...]:
        recalled = self._ready.pop(write.place.key, None)
        if recalled and self._clock.now() - recalled.at <= FRESH_S and recalled.question == _question(write):
            return recalled.memories
        return await self._search(write)

    def forget(self) -> None:
        self._ready = {}

    async def _search(self, asked: Prepare | Write) -> tuple[str, ...]:
        now = self._clock.now()
        try:
            return await self._memory.recall(asked.place, asked.brief, now, asked.zone, asked.recalls_summaries)
        except StoreError as error:
            log.warning("Writing without memories: %s", error)
            return ()


def _question(asked: Prepare | Write) -> object:
    """All that decides a recall, but for the lines in view: in a busy room those change by the moment."""
    cue = replace(cue_of(asked.place, asked.brief), in_view=frozenset())
    return asked.place, asked.brief.preset, cue, asked.zone, asked.recalls_summaries
