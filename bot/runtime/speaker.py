"""Drafts and sends one message: calls the model, shows typing, has the gates checked again, and posts it."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from random import Random

from bot.base.clock import Clock
from bot.base.tasks import Tasks
from bot.base.translation import ENGLISH, current_language, tr
from bot.cues.gists import read_gists
from bot.delivery import MESSAGE_LIMIT, SHORTEST_TYPING_S, Bubble, plan_delivery, typing_time_s
from bot.domain.decision import Move, Reason
from bot.domain.events import Drafted, Event, NoDraft, SendFailed, SendFault, Sent, Written
from bot.domain.notices import Button, Choice, Notice, reminder_in
from bot.domain.requests import Send, Write
from bot.domain.transport import SendError
from bot.engine.engine import Engine
from bot.llm.completion import Call, Priority
from bot.llm.errors import ModelError, OverloadError
from bot.llm.model import Turn
from bot.llm.spending import CapError, Scope
from bot.runtime.context import Context
from bot.runtime.favours import Favours
from bot.runtime.help_desk import HelpDesk
from bot.runtime.saver import Saver
from bot.runtime.services import Services
from bot.runtime.toolbox import Toolbox, with_findings
from bot.store.errors import StoreError
from bot.tools.rounds import Rounds
from bot.writer.set_answers import risk_of, set_answer
from bot.writer.sources import cite
from bot.writer.talk import names_in
from bot.writer.writer import Words, text_of, write_message

log = logging.getLogger(__name__)

TYPING_REFRESH_S = 8
SEND_GRACE_S = 10  # how long a stop waits for the send in flight


@dataclass(slots=True)
class Draft:
    write: Write
    task: asyncio.Task[None]
    context: Context | None = None
    bubbles: tuple[Bubble, ...] = ()
    rounds: Rounds | None = None
    buttons: tuple[Button, ...] = ()


class Speaker:
    def __init__(
        self,
        engine: Engine,
        services: Services,
        saver: Saver,
        report: Callable[[Event], None],
        clock: Clock,
        rng: Random,
    ) -> None:
        self._engine = engine
        self._model = services.model
        self._gatherer = services.gatherer
        self._encoder = services.encoder
        self._toolbox = Toolbox(engine, services, Favours(engine, services, clock, report), rng)
        self._transport = services.transport
        self._alerts = services.alerts
        self._saver = saver
        self._report = report
        self._clock = clock
        self._rng = rng
        self._drafts: dict[int, Draft] = {}
        self._drafting = Tasks()
        self._sending = Tasks()
        self._stopping = False

    def write(self, write: Write) -> None:
        self._drafts[write.pending] = Draft(write, self._drafting.start("drafting", self._draft(write)))

    def abandon(self, pending: int) -> None:
        if draft := self._drafts.pop(pending, None):
            draft.task.cancel()

    def send(self, send: Send) -> None:
        self._sending.start("sending", self._send(self._drafts.pop(send.pending), send.reply_to))

    async def finish(self) -> None:
        while self._drafting or self._sending:
            await self._drafting.finish()
            await self._sending.finish()

    async def stop(self) -> None:
        self._stopping = True
        await self._drafting.cancel()
        await self._sending.finish(SEND_GRACE_S)

    async def _draft(self, write: Write) -> None:
        current_language.set(write.brief.language)
        try:
            result: Event = await (self._help if write.brief.move is Move.HELP else self._compose)(write)
        except SendError as error:
            log.warning("Cannot type in %s: %s", write.place.label, error)
            self._alerts.not_sent(write.place, error.fault)
            result = SendFailed(write.pending, error.fault)
        except CapError as error:  # this and the next are logged by the alerts, once
            result = NoDraft(write.pending, Reason.REPLY_RATE if error.scope is Scope.SHARE else Reason.SPEND_CAP)
        except OverloadError:
            result = NoDraft(write.pending, Reason.OVERLOADED)
        except (ModelError, StoreError) as error:
            log.error("%s", error)
            result = NoDraft(write.pending, Reason.MODEL_FAILED)
        except Exception:
            log.exception("Drafting for %s failed", write.place.label)
            result = NoDraft(write.pending, Reason.MODEL_FAILED)
        if not isinstance(result, Drafted):
            self._drafts.pop(write.pending, None)
        self._report(result)

    async def _help(self, write: Write) -> Drafted | NoDraft:
        """Drafts the help desk's answer, which has no typing time and no mood."""
        if not (context := await HelpDesk(self._gatherer).answer(write)):
            return NoDraft(write.pending, Reason.NO_SOURCE)
        if not self._gatherer.still_stands(write, context):
            return NoDraft(write.pending, Reason.STALE)
        draft = self._drafts[write.pending]
        draft.bubbles = (Bubble(context.text, 0),)
        draft.buttons = (
            Button(tr("Solved"), Choice.SOLVED, write.member),
            Button(tr("Not it"), Choice.NOT_IT, write.member),
        )
        return Drafted(write.pending, context.text, "", *_sources(context), unanswered=context.unanswered)

    async def _compose(self, write: Write) -> Drafted | NoDraft:
        loop, draft, admitted = asyncio.get_running_loop(), self._drafts[write.pending], asyncio.Event()
        began = loop.time()
        # Typing that leads to nothing is unsettling, so it shows early only when somebody is waiting.
        awaited = not write.brief.unprompted

        async def work(turn: Turn) -> tuple[Context, Words] | Reason:
            nonlocal write
            if turn.waited:
                write = self._engine.write_again(write.pending, self._clock.now())
            context = await self._gatherer.gather(write, turn)
            return context if isinstance(context, Reason) else await self._write(draft, write, context, turn)

        async with self._typing(write, admitted) if awaited else contextlib.nullcontext():
            try:
                written = await self._model.with_turn(_call_for(write), work, admitted=admitted)
                if isinstance(written, Reason):
                    return NoDraft(write.pending, written)
                context, words = written
            except (CapError, OverloadError):
                if not risk_of(write.brief):
                    raise
                context, words = Context(write.brief), await asyncio.to_thread(set_answer, write.brief)
            await self._gatherer.note_used(write, context)
            if draft.rounds and draft.rounds.deeds:  # done in `_send`, which a draft that is cancelled never reaches
                return Drafted(write.pending, "", "", *_sources(context))
            shown = draft.rounds.shown if draft.rounds else ""
            text = text_of(words)
            if isinstance(words, str):
                text, sources = cite(text, context.findings.passages)
                context = replace(context, link=sources) if sources and not context.link else context
            if not (text or shown):
                return NoDraft(write.pending, Reason.DECLINED)
            draft.context, draft.bubbles = context, self._plan(text, context) if text else ()
            if shown:
                draft.bubbles = (Bubble(shown, SHORTEST_TYPING_S), *draft.bubbles)
            self._report(Written(write.pending, text, await read_gists(self._encoder, text, write.precedents)))
            await asyncio.sleep(0)  # if the engine has just abandoned it, it ends here, before any typing shows
            left_s = draft.bubbles[0].typing_s - (loop.time() - began)
            if not awaited:
                await self._show_typing(write)
            await self._clock.sleep(left_s if awaited else max(left_s, SHORTEST_TYPING_S))
        if not (await self._gatherer.memory.all_kept(context.recalled) and self._gatherer.still_stands(write, context)):
            return NoDraft(write.pending, Reason.STALE)
        return Drafted(write.pending, text, context.feed_item, *_sources(context), by_model=isinstance(words, str))

    async def _write(self, draft: Draft, write: Write, context: Context, turn: Turn) -> tuple[Context, Words]:
        draft.rounds = rounds = self._toolbox.open(write, context) if turn.model.takes_tools else None
        if context.text and not risk_of(context.brief):
            return context, Notice(context.text)
        words = await write_message(context.brief, turn, rounds.write if rounds else None)
        return with_findings(context, rounds) if rounds else context, words

    def _plan(self, text: str, context: Context) -> tuple[Bubble, ...]:
        habits = context.brief.mood.delivery
        whole = f"{text}\n{context.link}".strip()
        if (context.link or context.findings.to_quote) and len(whole) <= MESSAGE_LIMIT:  # in one piece, with no typo
            return (Bubble(whole, typing_time_s(len(text), habits)),)
        if context.brief.language != ENGLISH:  # only in English can it tell which words are safe to misspell
            habits = habits.model_copy(update={"typo_chance": 0})
        return plan_delivery(whole, habits, self._rng, names_in(context.brief))

    @contextlib.asynccontextmanager
    async def _typing(self, write: Write, admitted: asyncio.Event) -> AsyncIterator[None]:
        """Shows the typing indicator during the block, once `admitted` is set. Errors are left for the send to find."""

        async def keep_typing() -> None:
            await admitted.wait()  # a call that a cap refuses shows none
            with contextlib.suppress(SendError):
                while True:
                    await self._show_typing(write)
                    await asyncio.sleep(TYPING_REFRESH_S)

        task = self._drafting.start("typing", keep_typing())
        try:
            yield
        finally:
            task.cancel()

    async def _show_typing(self, write: Write) -> None:
        try:
            await self._transport.show_typing(write.brief.preset, write.place)
        except SendError as error:
            if error.fault is not SendFault.TRANSIENT:
                raise

    async def _send(self, draft: Draft, reply_to: int) -> None:
        write = draft.write
        current_language.set(write.brief.language)
        sent: list[tuple[int, str]] = []
        buttons = draft.buttons
        fault = SendFault.TRANSIENT
        try:
            # An unprompted message that is not on disk could be doubled after a crash. A reply cannot be.
            if await self._saver.commit() or not write.brief.unprompted:
                if draft.rounds and draft.rounds.deeds:
                    done = await draft.rounds.carry_out()
                    draft.bubbles, buttons = (Bubble(done.text[:MESSAGE_LIMIT], 0),), done.buttons
                for bubble in draft.bubbles:
                    if sent:
                        await self._type_next(write, bubble)
                    quoted = 0 if sent else reply_to
                    message = await self._transport.send(
                        write.brief.preset, write.place, bubble.text, reply_to=quoted, buttons=buttons
                    )
                    sent.append((message, bubble.text))
                self._alerts.sent(write.place)
        except SendError as error:
            log.warning("Cannot send in %s: %s", write.place.label, error)
            self._alerts.not_sent(write.place, error.fault)
            fault = error.fault
        finally:
            self._report(
                Sent(write.pending, tuple(sent), reminder_in(buttons)) if sent else SendFailed(write.pending, fault)
            )
        if not sent and draft.context:
            await self._gatherer.note_undelivered(draft.context)

    async def _type_next(self, write: Write, bubble: Bubble) -> None:
        if not self._stopping:
            await self._show_typing(write)
        if not self._stopping:
            await asyncio.wait([self._drafting.start("typing", self._clock.sleep(bubble.typing_s))])  # a stop ends it


def _sources(context: Context) -> tuple[frozenset[int], frozenset[int] | None]:
    """The messages whose words were in a draft's prompt, and their authors, or None if those are not all known."""
    brief = context.brief
    fetched = [*context.referents, *(message for each in context.findings.passages for message in each.messages)]
    shown = [*brief.lines, *brief.focus, *brief.replied_to]
    messages = frozenset(line.id for line in shown) | {each.id for each in fetched}
    if context.recalled or any(line.persona and line.written_from is None for line in shown):
        return messages, None
    members = {line.author for line in shown if not line.persona} | {each.author for each in fetched}
    return messages, frozenset(members.union(*(line.written_from or () for line in shown)))


def _call_for(write: Write) -> Call:
    """The priority and payer of a draft's model calls: the asker for a reply, and the DM's member in a DM."""
    if write.brief.unprompted:
        return Call(Priority.UNPROMPTED, write.place.server, write.place.member)
    return Call(Priority.REPLY, write.place.server, write.member)
