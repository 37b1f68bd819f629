"""From the engine's request to a text: recall, the writer, and how like earlier messages the result is."""

import asyncio
import logging
from dataclasses import replace

from bot.engine.requests import Write
from bot.memory.embedder import Embedder
from bot.memory.memory import Memory
from bot.runtime.clock import Clock
from bot.store.errors import StoreError
from bot.writer.writer import Writer

log = logging.getLogger(__name__)

EMBEDDING_WAIT_S = 5  # enough to load the model from disk; a first download is not waited for


class Composer:
    def __init__(self, writer: Writer, memory: Memory, embedder: Embedder, clock: Clock) -> None:
        self._writer = writer
        self._memory = memory
        self._embedder = embedder
        self._clock = clock

    async def write(self, write: Write) -> str | None:
        """None if the model declined or wrote nothing fit to send. Raises ModelError."""
        return await self._writer.write(replace(write.brief, memories=await self._recall(write)))

    async def likeness(self, text: str, others: tuple[str, ...]) -> dict[str, float]:
        try:
            async with asyncio.timeout(EMBEDDING_WAIT_S):
                vectors = await self._embedder.embed([text, *others]) if others else None
        except TimeoutError:
            return {}
        return {} if vectors is None else dict(zip(others, (vectors[1:] @ vectors[0]).tolist(), strict=True))

    async def _recall(self, write: Write) -> tuple[str, ...]:
        now = self._clock.now()
        try:
            return await self._memory.recall(write.place, write.brief, now, write.zone, write.recalls_summaries)
        except StoreError as error:
            log.warning("Writing without memories: %s", error)
            return ()
