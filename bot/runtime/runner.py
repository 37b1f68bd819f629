"""Feeds the engine its events and the time, and carries out its requests."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random

from bot.base.clock import Clock
from bot.base.errors import NotSavedError, UserError
from bot.base.tasks import Tasks
from bot.base.translation import current_language, tr
from bot.config.bundle import Config
from bot.domain import requests
from bot.domain.cues import Read
from bot.domain.decision import Outcome
from bot.domain.events import CuesRead, Event, HistoryLoaded, Message
from bot.domain.place import Place
from bot.domain.transport import SendError
from bot.engine.engine import Engine
from bot.report_words import describe
from bot.runtime.favours import Favours
from bot.runtime.review import review
from bot.runtime.saver import Saver
from bot.runtime.services import Services
from bot.runtime.speaker import SEND_GRACE_S, Speaker
from bot.runtime.summarizer import Summarizer

log = logging.getLogger(__name__)

FLUSH_INTERVAL_S = 60
FLUSH_PART, FLUSH_REST_S = 100, 0.1  # records and then a rest, so that no reply waits behind thousands
SHORTEST_NAP_S = 0.2  # sweeps cost less together than one by one; it does not apply while somebody awaits an answer
LONGEST_NAP_S = 5  # timers run on a steady clock, so this bounds how late a jump of the wall clock is noticed


class Runner:
    def __init__(self, engine: Engine, services: Services, clock: Clock, rng: Random) -> None:
        self.engine = engine
        self.services = services
        self.clock = clock
        self.observers: list[Callable[[requests.Report], None]] = [_log_decision, services.alerts.decided]
        self.favours = Favours(engine, services, clock, self.submit)
        services.reminders.observers.append(self.submit)
        self._rng = rng
        self._saver = Saver(services.state, services.erase, services.alerts)
        self._speaker = Speaker(engine, services, self._saver, self._handle, clock, rng)
        self._summarizer = Summarizer(engine, services, clock, self.submit)
        self._chores = Tasks()
        self._readings = Tasks()
        self._loops = Tasks()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = self._swept_at = 0.0
        self._open = False

    @property
    def config(self) -> Config:
        return self.engine.config

    def start(self) -> None:
        self._open = True
        self._loops.start("flushing", self._flush_now_and_then())
        self._loops.start("reminding", self.services.reminders.timer.run())
        self.sweep()

    def reads(self, place: Place) -> bool:
        return not self.engine.policy_of(place).is_off

    def submit(self, event: Event) -> None:
        if self._open:
            self._handle(event)

    async def apply(self, event: Event) -> None:
        """Handles a command's event and waits until it is saved. Raises UserError if it is not."""
        if not self._open:
            raise UserError(tr("I'm shutting down. Try again in a moment."))
        self._carry_out(self.engine.handle(event, self.clock.now(), self._rng))
        if not await self._saver.commit():
            raise NotSavedError(tr("That holds for now, but I could not save it. Whoever runs me should check my log."))

    def sweep(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        self._swept_at = self.clock.now()
        try:
            self._carry_out(self.engine.sweep(self._swept_at, self._rng))
        except Exception:
            log.exception("A sweep of one room failed")
            self._set_alarm()

    async def settle(self) -> None:
        """Wait until nothing is being read, written, sent or fetched."""
        self.sweep()
        groups = (self._readings, self._chores, self._summarizer.tasks, self.services.alerts.tasks)
        while any(groups) or self.engine.is_writing():
            await self._speaker.finish()
            for tasks in groups:
                await tasks.finish()
            await asyncio.sleep(0)
            self.sweep()

    async def run_until(self, at: float) -> None:
        """Fast-forwards the clock to `at`, running each sweep and reminder that falls due on the way."""
        await self.settle()
        while self.clock.now() < at:
            self.clock.skip_to(min(at, self.engine.next_due(), self.services.reminders.timer.next_due()))
            if self.services.reminders.timer.next_due() <= self.clock.now():
                await self.services.reminders.timer.deliver_due()
            await self.settle()

    async def stop(self) -> None:
        if not self._open:
            return
        self._open = False
        if self._alarm:
            self._alarm.cancel()
        await self._readings.cancel()
        await self._summarizer.tasks.cancel()
        await asyncio.gather(self._speaker.stop(), self.services.reminders.timer.stop())
        await self._loops.cancel()
        await self._chores.finish(SEND_GRACE_S)
        await self.flush()
        await self.services.alerts.tasks.finish(SEND_GRACE_S)

    def _handle(self, event: Event) -> None:
        try:
            self._carry_out(self.engine.handle(event, self.clock.now(), self._rng))
        except Exception:
            log.exception("Handling %s failed", type(event).__name__)

    def _carry_out(self, wanted: list[requests.Request]) -> None:
        for request in wanted:
            match request:
                case requests.Save(records):
                    self._saver.add(records)
                    self._commit_soon()
                case Read():
                    self._readings.start("reading cues", self._read(request))
                case requests.Summarise():
                    self._summarizer.summarise(request)
                case requests.Write():
                    self._speaker.write(request)
                case requests.Abandon(pending):
                    self._speaker.abandon(pending)
                case requests.Send():
                    self._speaker.send(request)
                case _ if isinstance(request, requests.Post):
                    self._chores.start("posting", self._post(request))
                case requests.Refill():
                    self._chores.start("fetching history", self._refill(request))
                case requests.Report():
                    for observer in self.observers:
                        observer(request)
                case requests.Recheck():
                    self.services.sources.doubt_all()
                case _:  # an erasure
                    self._summarizer.withdraw(request)
                    self._saver.erase(request)
                    self._commit_soon()
        self._set_alarm()

    async def _post(self, request: requests.Post) -> None:
        """Sends what needs no model, once the state that led to it is on disk."""
        await self._saver.commit()
        try:
            match request:
                case requests.Announce(persona, place, text, buttons):
                    await self.services.transport.send(persona, place, text, buttons=buttons)
                case requests.React(persona, place, message, emoji):
                    await self.services.transport.react(persona, place, message, emoji)
                case requests.TakeDown(persona, place, messages):
                    for message in messages:
                        await self.services.transport.edit(persona, place, message, "")
                case requests.PostReview(server):
                    await self._post_review(server)
                case _:  # a member's request, such as SetReminder or Remember
                    current_language.set(request.asker.language or self.engine.policy_of(request.asker.place).language)
                    asker, done = request.asker, await self.favours.answer_in_chat(request)
                    await self.services.transport.send(
                        asker.persona, asker.place, done.text, reply_to=asker.message, buttons=done.buttons
                    )
        except SendError as error:
            log.warning("Cannot post a notice: %s", error)

    async def _post_review(self, server: int) -> None:
        transport = self.services.transport
        if found := self.services.alerts.channel_of(server):
            persona, place = found
            current_language.set(self.engine.policy_of(place).language)
            may_read = partial(transport.can_quote, destination=place)
            await transport.send(
                persona, place, await review(self.engine, transport, server, self.clock.now(), may_read)
            )

    async def _read(self, asked: Read) -> None:
        cues = None
        try:
            texts = [text for _, text in asked.lines]
            cues = await self.services.reader.read(texts, asked.names, urgent=asked.urgent, owner=asked.owner)
        finally:  # whatever went wrong, the room must not wait for ever
            self.submit(CuesRead(asked, cues))

    async def _refill(self, refill: requests.Refill) -> None:
        messages: tuple[Message, ...] = ()
        try:
            messages = await self.services.transport.history(refill.place, refill.limit)
        except SendError as error:
            log.info("Cannot read the history of %s: %s", refill.place.label, error)
        self.submit(HistoryLoaded(refill.place, messages))

    def _set_alarm(self) -> None:
        due = self.engine.next_due()
        if due < self._swept_at + SHORTEST_NAP_S and not self.engine.is_answering():
            due = self._swept_at + SHORTEST_NAP_S
        if not self._open or (self._alarm and due >= self._alarm_at):
            return
        if self._alarm:
            self._alarm.cancel()
        now = self.clock.now()
        self._alarm_at = min(due, now + LONGEST_NAP_S)
        self._alarm = asyncio.get_running_loop().call_later(self._alarm_at - now, self.sweep)

    def _commit_soon(self) -> None:
        if not self._saver.scheduled:
            self._saver.scheduled = True
            self._chores.start("saving", self._commit())

    async def _commit(self) -> None:
        await self._saver.commit()

    async def _flush_now_and_then(self) -> None:
        while True:
            await asyncio.gather(self._flush_gently(), asyncio.sleep(FLUSH_INTERVAL_S))

    async def _flush_gently(self) -> None:
        parts = self.engine.flush_in_parts(FLUSH_PART)
        while await self._saver.commit() and (part := next(parts, None)):
            self._saver.add(part.records)
            await asyncio.sleep(FLUSH_REST_S)

    async def flush(self) -> None:
        self._saver.add(self.engine.flush().records)
        await self._saver.commit()
        await self.services.spending.save()
        await self.services.alerts.told.save()


def _log_decision(report: requests.Report) -> None:
    decision = report.decision
    level = logging.DEBUG if decision.outcome is Outcome.QUIET else logging.INFO
    if log.isEnabledFor(level):
        log.log(level, "In %s, %s (%s) %s", report.place.label, decision.persona, decision.mood, describe(decision))
