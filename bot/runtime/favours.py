"""The one handler of members' requests, whether they come by chat, a tool call, a command or a button."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.base.translation import all_of, joined, mark, tr, trn
from bot.cues.screen import PrivacyFilter, UnreadError
from bot.domain.brief import Line
from bot.domain.events import AskedForTime, Event
from bot.domain.member import Asker, Forget, MemberRequest, Remember
from bot.domain.notices import Button, Choice, Notice, code_span, form_button
from bot.domain.place import Place
from bot.domain.transport import SendError
from bot.engine.engine import Engine
from bot.memory.corrections import to_screen
from bot.memory.items import StoredItem
from bot.memory.memory import CHUNK_LINES
from bot.runtime.services import Services
from bot.store.errors import StoreError
from bot.text.orders import EVERYTHING

log = logging.getLogger(__name__)

MOST_QUOTED = 5
OPTED_OUT = mark("You have opted out, so I keep nothing about you. Use `/me optin` first.")
SENSITIVE = mark(
    "I haven't kept that: it reads like health, money, contact details or a quarrel, which I leave "
    "out. If it is none of those, `/remember` keeps it as typed."
)
UNREAD = mark("I haven't kept that, as I can't check just now whether it is too private. Try again later.")
NOT_FOUND = mark(
    "I found nothing like that among what I keep about you here. `/me forget` lets you pick from the list."
)
USE_ERASE = mark("I haven't erased anything yet. `/me erase` erases all that I keep about you, once you confirm.")
KEPT = mark(
    "I'll remember {fact}, and may bring it up to people who can read this channel. `/me show` lists what I keep."
)
KEPT_IN_DM = mark("I'll remember {fact}, and may bring it up in this DM only. `/me show` lists what I keep.")
STILL_POSTED = mark("What you wrote stays in the chat, where I can read it, until you delete it.")


class Favours:
    def __init__(self, engine: Engine, services: Services, clock: Clock, report: Callable[[Event], None]) -> None:
        self._engine = engine
        self._services = services
        self._reminders = services.reminders
        self._memory = services.memory
        self._clock = clock
        self._report = report

    async def handle(self, request: MemberRequest) -> Notice:
        """Carries out a request, and returns the confirmation or a question. Raises UserError."""
        match request:
            case Remember(asker, text, as_typed):
                return await (self._keep_fact if as_typed else self._keep_if_fit)(asker, text)
            case Forget(asker, text):
                return await self._forget(asker, text)
        return await self._reminders.handle(request)

    async def answer_in_chat(self, request: MemberRequest) -> Notice:
        """Like `handle`, but returns errors as notices, and tells the engine if it asked the member for a time."""
        try:
            notice = await self.handle(request)
        except StoreError as error:
            log.error("%s", error)  # it names a path on the host
            return Notice(tr("Sorry, I could not save that."))
        except UserError as error:
            return Notice(str(error))
        if notice.question:
            self._report(AskedForTime(notice.question))
        if notice.question and not notice.question.request.is_change and not notice.question.is_offer:
            return replace(notice, buttons=(form_button(request.asker.member, request.asker.message),))
        return notice

    async def local_time(self, asker: Asker) -> datetime:
        own = (await self._reminders.about(asker.member)).timezone
        zone = ZoneInfo(own) if own else self._engine.day_of(asker.place, asker.member).zone
        return datetime.fromtimestamp(self._clock.now(), zone)

    async def _keep_fact(self, asker: Asker, text: str) -> Notice:
        place = asker.place
        if self._engine.is_opted_out(asker.member):
            raise UserError(tr(OPTED_OUT))
        personas = place.personas if place.is_dm else self._engine.config.personas.keys()
        older = await self._memory.remember(place, personas, asker.member, asker.name, text, self._clock.now())
        kept = tr(KEPT_IN_DM if place.is_dm else KEPT, fact=code_span(text))
        if not older:
            return Notice(kept)
        buttons = (
            Button(tr("Forget the older one"), Choice.FORGET_ITEM, asker.member, older.id),
            Button(tr("Keep both"), Choice.DISMISS, asker.member),
        )
        return Notice(kept + "\n" + tr("From before, I also have {items}.", items=_listed([older], place)), buttons)

    async def _keep_if_fit(self, asker: Asker, text: str) -> Notice:
        await self._memory.withhold([asker.message], self._clock.now())
        try:
            is_fit = await PrivacyFilter(self._services.reader, ()).passes(to_screen(text))
        except UnreadError:
            return Notice(tr(UNREAD))
        return await self._keep_fact(asker, text) if is_fit else Notice(tr(SENSITIVE))

    async def _forget(self, asker: Asker, text: str) -> Notice:
        place, now = asker.place, self._clock.now()
        if text.lower() == EVERYTHING:
            return Notice(tr(USE_ERASE))
        await self._memory.withhold([asker.message], now)
        lines: list[Line] = []  # which may not have been summarised yet
        with suppress(SendError):
            history = await self._services.transport.history(place, CHUNK_LINES)
            theirs = (one for one in history if one.author == asker.member and not 0 < asker.message <= one.id)
            lines = self._engine.usable_lines(theirs)
        erased, said, perhaps = await self._memory.forget(place, asker.member, text, lines, now)
        if erased:
            return Notice(joined(tr("Done, I've forgotten {items}.", items=_listed(erased, place)), tr(STILL_POSTED)))
        if perhaps:
            buttons = (
                Button(tr("Forget it"), Choice.FORGET_ITEM, asker.member, perhaps.id),
                Button(tr("Keep it"), Choice.DISMISS, asker.member),
            )
            return Notice(
                tr("I have nothing in those words. Do you mean {items}?", items=_listed([perhaps], place)), buttons
            )
        return Notice(
            joined(tr("Okay, I have no note of that, and won't make one."), tr(STILL_POSTED)) if said else tr(NOT_FOUND)
        )


def _listed(items: list[StoredItem], place: Place) -> str:
    """Lists items for a notice. Outside a DM, those from other channels are only counted, as others may be reading."""
    here = [code_span(one.text) for one in items if place.is_dm or one.channel == place.channel][:MOST_QUOTED]
    others = len(items) - len(here)
    return all_of(here + [trn("{count} earlier item", "{count} earlier items", others)] * bool(others))
