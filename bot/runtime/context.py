"""Gathers what the writer needs beyond the room's own lines: the place, what is looked up, memories, a feed item."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.cues.reader import Reader
from bot.domain.brief import Brief
from bot.domain.cues import Cue
from bot.domain.decision import Action, Move, Reason
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import FILE_LABEL, FORWARD_LABEL, Transport
from bot.engine.engine import Engine
from bot.feeds.feeds import Feeds
from bot.llm.model import Turn
from bot.lookup.lookup import NOTHING_FOUND, Findings, Lookup
from bot.lookup.reach import Deadline, Reach
from bot.lookup.referents import Referents, just_before, links_in
from bot.lookup.span import span_start
from bot.memory.memory import Memory
from bot.practice.practice import Practice
from bot.runtime.abilities import Abilities, abilities_in
from bot.runtime.catch_up import Absence, CatchUp
from bot.search.query import Query
from bot.store.errors import StoreError
from bot.text.names import without_names
from bot.text.times.other_languages import time_words_in
from bot.text.words import UPLOAD_LABEL
from bot.tools.mcp_servers import McpConnection
from bot.writer.sources import as_excerpt, quotation
from bot.writer.talk import heard, is_grave

log = logging.getLogger(__name__)

NO_SOURCE_HELPS = (Cue.DISTRESS, Cue.SELF_HARM, Cue.HARMFUL, Cue.ASKS_IF_BOT)
BESIDE_A_SUBJECT = 1  # passages; the question is about a file or a linked message, which needs the room


@dataclass(frozen=True, slots=True)
class Context:
    brief: Brief
    text: str = ""  # the whole message, where code has written it
    link: str = ""  # added by code, as a link never passes through the model
    feed_item: str = ""
    thread: int = 0  # the id of the memory that a check-in picks up
    findings: Findings = NOTHING_FOUND
    referents: tuple[Message, ...] = ()
    recalled: tuple[int, ...] = ()  # the ids of the memories in the brief
    unanswered: bool = False  # the model found no answer in the sources, so the text only offers them


@dataclass(frozen=True, slots=True)
class Gatherer:
    engine: Engine
    transport: Transport
    lookup: Lookup
    memory: Memory
    practice: Practice
    feeds: Feeds
    clock: Clock
    reader: Reader
    mcp_servers: Sequence[McpConnection]

    @property
    def catch_up(self) -> CatchUp:
        return CatchUp(self.engine, self.transport, self.lookup.model, self.reader)

    def abilities(self, place: Place, persona: str) -> Abilities:
        engine, model = self.engine, self.lookup.model
        tools = [name for server in self.mcp_servers for name in server.tools] if model.takes_tools else None
        view = engine.room_view(place, self.clock.now()).personas[persona]
        return abilities_in(place, engine.policy_of(place), view, sees=model.vision, tools=tools)

    async def gather(self, write: Write, turn: Turn) -> Context | Reason:
        """Builds the context for a message, or returns a Reason if there is nothing to write about."""
        if turn.model.small and write.brief.move is Move.FREE:  # a small fallback got a capable model's task
            return Reason.NO_HOOK
        if _asks_to_catch_up(write) and (recap := await self._recap(write, turn)):
            return recap
        setting = self.transport.setting(write.brief.preset, write.place)
        reach = await self.lookup.reach(write, deadline := Deadline(write.place))
        lines = tuple(filter(reach.covers, write.brief.lines))
        write = replace(write, brief=replace(write.brief, setting=setting, lines=lines))
        if write.brief.action is Action.CHECK_IN:
            return await self._find_thread(write)
        if write.brief.action is Action.SHARE:
            return await self._find_item(write)
        context = await self._look_around(reach, deadline, write)
        return (
            Reason.NO_HOOK
            if turn.model.small and write.brief.too_hard_for_small_model and not context.text
            else context
        )

    def still_stands(self, write: Write, context: Context) -> bool:
        """Whether all fetched passages and messages may still be used. The engine checks only the room's lines."""
        passages, referents = context.findings.passages, context.referents
        usable = len(self.lookup.usable(passages, write.place)) + len(self.engine.usable_lines(referents))
        return usable == len(passages) + len(referents)

    async def note_used(self, write: Write, context: Context) -> None:
        """Marks the memory and practice phrases as used, even if the draft is dropped, so others get their turn."""
        brief, now = context.brief, self.clock.now()
        if context.thread:
            await self.memory.picked_up(context.thread, brief.preset, now)
        if (friendship := brief.friendship) and friendship.phrases:
            await self.practice.offered(brief.preset, write.member, friendship.language, friendship.phrases, now)

    async def note_undelivered(self, context: Context) -> None:
        if context.thread:
            await self.memory.put_back(context.thread, context.brief.preset)

    async def _recap(self, write: Write, turn: Turn) -> Context | None:
        """Answers "what did I miss?". None if nothing was missed and a capable model can answer from the transcript."""
        brief, place = write.brief, write.place
        lines = [*(line for line in brief.lines if line.id < brief.focus[-1].id), brief.focus[-1]]
        said = [Message(each.id, place, each.at, each.author, each.name, each.text, each.persona) for each in lines]
        asked = without_names(UPLOAD_LABEL.sub("", "\n".join(line.text for line in brief.focus)), brief.persona.names)
        since = span_start(time_words_in(asked), brief.now) if brief.now else None
        away = Absence(brief.preset, place, write.member, brief.member_name, since, said)
        try:
            text, missed = await self.catch_up.tell(away, turn)
        except UserError as refusal:
            return Context(brief, str(refusal))
        return Context(brief, text, referents=missed) if missed or self.lookup.model.small else None

    async def _look_around(self, reach: Reach, deadline: Deadline, write: Write) -> Context:
        referents = Referents(self.engine, self.transport, write.brief, reach, deadline, self.lookup.model.small)
        query = await self.lookup.query(write)
        memories, findings, _ = await asyncio.gather(
            self._recall(write, query, reach),
            self.lookup.find(write, query, deadline, reads_history=reach.reads_history),
            referents.fetch(),
        )
        # Nothing is awaited from here to the model's call, so what may be used is judged as it stands.
        brief = referents.add_to(write.brief)
        if heard(brief, Cue.ITS_ABILITIES):
            brief = replace(brief, excerpts=(self.abilities(write.place, brief.preset).as_excerpt(), *brief.excerpts))
        quoted = {line.id for line in brief.replied_to}
        usable = self.lookup.usable(findings.passages, write.place)
        fresh = [passage for passage in usable if not any(said.id in quoted for said in passage.messages[:1])]
        if findings.to_quote and fresh and not (brief.excerpts or heard(brief, *NO_SOURCE_HELPS)):
            return Context(brief, quotation(fresh), findings=replace(findings, passages=tuple(fresh)))
        passages = () if findings.to_quote else tuple(fresh[:BESIDE_A_SUBJECT] if brief.excerpts else fresh)
        sources = (as_excerpt(each, tagged=not self.lookup.model.small) for each in passages)
        excerpts = (*brief.excerpts, *referents.background(), *sources)
        brief = replace(brief, memories=tuple(memories.values()), excerpts=excerpts)
        after = self.lookup.usable([findings.afterword] if findings.afterword else [], write.place)
        link = quotation(after) if after and not (excerpts or heard(brief, *NO_SOURCE_HELPS)) else ""
        findings = Findings(findings.query, (*passages, *after))
        return Context(brief, link=link, findings=findings, referents=referents.used(), recalled=tuple(memories))

    async def _recall(self, write: Write, query: Query, reach: Reach) -> dict[int, str]:
        now, with_notes = self.clock.now(), write.recalls_summaries and reach.reads_history
        try:
            return await self.memory.recall(write.place, write.brief, now, write.zone, with_notes, query)
        except StoreError as error:
            log.warning("Writing without memories: %s", error)
            return {}

    async def _find_thread(self, write: Write) -> Context | Reason:
        brief, now = write.brief, self.clock.now()
        thread = await self.memory.thread(write.place, brief.preset, write.member, now, write.zone)
        language = brief.friendship.language if brief.friendship and write.place.is_dm else ""
        phrases = await self.practice.due(brief.preset, write.member, language, now) if language else ()
        if not (thread or phrases):
            return Reason.NOTHING_TO_PICK_UP
        brief = replace(brief, friendship=brief.friendship and replace(brief.friendship, phrases=phrases))
        if not thread:
            return Context(brief)
        return Context(replace(brief, thread=thread.recollection), thread=thread.id, recalled=(thread.id,))

    async def _find_item(self, write: Write) -> Context | Reason:
        talk = [line.text for line in write.brief.lines if not line.persona]
        if not (item := await self.feeds.best(write.feeds, talk, write.shared)):
            return Reason.NOTHING_FITS
        return Context(replace(write.brief, detail=f"{item.title}\n{item.summary}".strip()), "", item.link, item.key)


def _asks_to_catch_up(write: Write) -> bool:
    """Whether the member asks for a recap of the channel, and not for the gist of a file or a message."""
    brief = write.brief
    own = {0, *(line.id for line in brief.lines if line.persona)}
    points_at = any(line.reply_to not in own or FILE_LABEL in line.text or links_in(line.text) for line in brief.focus)
    theirs = (line for line in just_before(brief) if line.author == write.member)
    points_at = points_at or any(FORWARD_LABEL in line.text for line in (*theirs, *brief.focus))
    return heard(brief, Cue.CATCH_UP) and not (write.place.is_dm or points_at or is_grave(brief))
