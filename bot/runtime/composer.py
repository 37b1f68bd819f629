"""From the engine's request to a text: what there is to talk about, the writer, and how like earlier texts it is."""

import asyncio
from dataclasses import dataclass, replace

from bot.engine.brief import Action
from bot.engine.decision import Reason
from bot.engine.requests import Write
from bot.feeds.feeds import Feeds
from bot.memory.embedder import Embedder
from bot.memory.memory import Memory
from bot.practice.practice import Practice
from bot.runtime.clock import Clock
from bot.runtime.recaller import Recaller
from bot.writer.writer import Writer

EMBEDDING_WAIT_S = 5  # enough to load the model from disk; a first download is not waited for


@dataclass(frozen=True, slots=True)
class Composed:
    text: str
    link: str = ""  # a shared item's, which never passes through the model
    feed_item: str = ""
    thread: int = 0  # the memory that a check-in picks up


@dataclass(frozen=True, slots=True)
class Composer:
    writer: Writer
    memory: Memory
    recaller: Recaller
    practice: Practice
    feeds: Feeds
    embedder: Embedder
    clock: Clock

    async def write(self, write: Write) -> Composed | Reason:
        """Raises ModelError. The model is not called when there is nothing to pick up or to share."""
        if write.brief.action is Action.CHECK_IN:
            return await self._check_in(write)
        if write.brief.action is Action.SHARE:
            return await self._share(write)
        text = await self.writer.write(replace(write.brief, memories=await self.recaller.recall(write)))
        return Composed(text) if text else Reason.DECLINED

    async def undelivered(self, write: Write, composed: Composed) -> None:
        if composed.thread:
            await self.memory.put_back(composed.thread, write.brief.preset)

    async def likeness(self, text: str, others: tuple[str, ...]) -> dict[str, float]:
        try:
            async with asyncio.timeout(EMBEDDING_WAIT_S):
                vectors = await self.embedder.embed([text, *others]) if others else None
        except TimeoutError:
            return {}
        return {} if vectors is None else dict(zip(others, (vectors[1:] @ vectors[0]).tolist(), strict=True))

    async def _check_in(self, write: Write) -> Composed | Reason:
        brief, now = write.brief, self.clock.now()
        thread = await self.memory.thread(write.place, brief.preset, write.member, now, write.zone)
        language = brief.friendship.language if brief.friendship and write.place.is_dm else ""
        phrases = await self.practice.due(brief.preset, write.member, language, now) if language else ()
        if not (thread or phrases):
            return Reason.NOTHING_TO_PICK_UP
        friendship = brief.friendship and replace(brief.friendship, phrases=phrases)
        text = await self.writer.write(replace(brief, detail=thread.text if thread else "", friendship=friendship))
        # Spent whatever becomes of the draft, or one that keeps being dropped would stand before all the others.
        if thread:
            await self.memory.picked_up(thread.id, brief.preset, now)
        if phrases:
            await self.practice.offered(brief.preset, write.member, language, phrases, now)
        return Composed(text, thread=thread.id if thread else 0) if text else Reason.DECLINED

    async def _share(self, write: Write) -> Composed | Reason:
        talk = [line.text for line in write.brief.lines if not line.persona]
        if not (item := await self.feeds.best(write.feeds, talk, write.shared)):
            return Reason.NOTHING_FITS
        text = await self.writer.write(replace(write.brief, detail=f"{item.title}\n{item.summary}".strip()))
        return Composed(text, item.link, item.key) if text else Reason.DECLINED
