"""The short trips to the platform that need no model: notices, reactions, reminders' answers, and history."""

import logging
from collections.abc import Callable

from bot.engine.events import AskedForTime, Event, HistoryLoaded, Message
from bot.engine.requests import Announce, React, Refill, Remind
from bot.reminders.reminders import Answer
from bot.runtime.parts import Parts
from bot.runtime.saver import Saver
from bot.runtime.transport import SendError
from bot.store.errors import StoreError

log = logging.getLogger(__name__)


class Gofer:
    def __init__(self, parts: Parts, saver: Saver, report: Callable[[Event], None]) -> None:
        self._reminders = parts.reminders
        self._transport = parts.transport
        self._saver = saver
        self._report = report

    async def carry_out(self, request: Announce | React | Remind | Refill) -> None:
        if isinstance(request, Refill):
            await self._refill(request)
            return
        await self._saver.commit()
        try:
            match request:
                case Announce(persona, place, text):
                    await self._transport.send(persona, place, text)
                case React(persona, place, message, emoji):
                    await self._transport.react(persona, place, message, emoji)
                case Remind():
                    await self._remind(request)
        except SendError as error:
            log.warning("Cannot post a notice: %s", error)

    async def _remind(self, asked: Remind) -> None:
        message = asked.message
        try:
            answer = await self._reminders.heard(asked.persona, message, asked.day)
        except StoreError as error:
            log.error("%s", error)
            answer = Answer("Sorry, I could not save that reminder.")
        if answer.asks:
            self._report(AskedForTime(asked.persona, message.place, message.author, answer.booked is not None))
        await self._transport.send(asked.persona, message.place, answer.text, reply_to=message.id)

    async def _refill(self, refill: Refill) -> None:
        messages: tuple[Message, ...] = ()
        try:
            messages = await self._transport.history(refill.place, refill.limit)
        except SendError as error:
            log.info("Cannot read the history of %s: %s", refill.place.label, error)
        self._report(HistoryLoaded(refill.place, messages))
