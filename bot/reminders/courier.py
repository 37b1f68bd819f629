"""Takes one due reminder to its member: at least once, and twice only when it cannot tell."""

import logging
from dataclasses import dataclass, replace

from bot.config.values import HOUR_S, MINUTE_S
from bot.engine.events import SendFault
from bot.reminders import wording
from bot.reminders.reminder import Reminder
from bot.reminders.schedule import Schedule
from bot.runtime.clock import Clock
from bot.runtime.transport import SendError, Transport
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

LATE_S = MINUTE_S
NIGHT_GRACE_S = 5 * MINUTE_S  # a quick restart at bedtime should not cost a whole night
LONGEST_RETRY_WAIT_S = 5 * MINUTE_S
LONGEST_REFUSAL_WAIT_S = 6 * HOUR_S  # Discord bans an address that keeps making refused calls
LONGEST_CONNECTION_WAIT_S = 4  # asking costs no call
PATIENCE_S = 2 * MINUTE_S  # for its own persona to connect, before another takes over
MOST_FAILED_LOOKS = 5  # then the history counts as unreadable


@dataclass(slots=True)
class Errand:
    """What is known of an overdue reminder, besides its row. A restart may lose it."""

    began: float
    not_before: float = 0
    wait_s: float = 0.5
    failed_looks: int = 0
    arrived: Reminder | None = None  # sent, and not yet struck off
    refused: bool = False

    def back_off(self, now: float, longest_s: float) -> None:
        self.wait_s = min(self.wait_s * 2, longest_s)
        self.not_before = now + self.wait_s


class Courier:
    def __init__(self, schedule: Schedule, transport: Transport, clock: Clock) -> None:
        self._schedule = schedule
        self._transport = transport
        self._clock = clock

    async def attempt(self, id_: int, errand: Errand) -> bool:
        """True when the errand is over. Otherwise `errand.not_before` says when to try again."""
        try:
            return await self._attempt(id_, errand)
        except (SendError, StoreError) as error:
            errand.refused = isinstance(error, SendError) and error.fault is not SendFault.TRANSIENT
            errand.back_off(self._clock.now(), LONGEST_REFUSAL_WAIT_S if errand.refused else LONGEST_RETRY_WAIT_S)
            log.warning("Reminder %d is tried again in %.0f s: %s", id_, errand.wait_s, error)
        except Exception:
            errand.back_off(self._clock.now(), LONGEST_RETRY_WAIT_S)
            log.exception("Reminder %d is tried again in %.0f s", id_, errand.wait_s)
        return False

    async def _attempt(self, id_: int, errand: Errand) -> bool:
        if errand.arrived:
            return await self._strike_off(errand.arrived, errand)
        stored, now = await self._schedule.get(id_), self._clock.now()
        if stored is None or stored.due > now:
            return True
        waited = now - errand.began > PATIENCE_S
        persona = self._transport.messenger(stored.persona, stored.place(stored.persona), anyone=waited)
        if persona is None:
            errand.back_off(now, LONGEST_CONNECTION_WAIT_S)
            return False
        if arrived := bool(stored.sent_text) and await self._look_for(stored, persona, errand):
            return await self._strike_off(stored, errand)
        since = stored.sent_at if arrived is None else now  # an attempt that may have landed stays in the next search
        reminder, day = replace(stored, due=stored.latest_due(now), sent_at=since), stored.day
        if now - reminder.due > NIGHT_GRACE_S and day.is_awake(reminder.due) and not day.is_awake(now):
            errand.not_before = day.next_morning(now)
            return False
        try:
            return await self._send(stored, reminder, persona, errand, by_dm=False)
        except SendError as error:
            if error.fault is SendFault.TRANSIENT or not stored.server:
                raise
            log.info("Reminder %d goes by DM: %s", id_, error)
            return await self._send(reminder, reminder, persona, errand, by_dm=True)

    async def _look_for(self, reminder: Reminder, persona: str, errand: Errand) -> bool | None:
        """Whether an earlier attempt arrived. None if the history is unreadable: a rare double beats a loss."""
        place = reminder.place(persona, by_dm=reminder.sent_by_dm)
        texts = {reminder.sent_text, wording.delivery(reminder, late=False, rerouted=reminder.sent_by_dm)}
        try:
            return await self._transport.has_pinged(persona, place, reminder.member, texts, reminder.sent_at)
        except SendError as error:
            errand.failed_looks += 1
            if error.fault is SendFault.TRANSIENT and errand.failed_looks < MOST_FAILED_LOOKS:
                raise
            return None

    async def _send(self, stored: Reminder, reminder: Reminder, persona: str, errand: Errand, *, by_dm: bool) -> bool:
        text = wording.delivery(reminder, late=self._clock.now() - reminder.due > LATE_S, rerouted=by_dm)
        sending = replace(reminder, sent_text=text, sent_nonce=reminder.nonce, sent_by_dm=by_dm)
        if not await self._schedule.change(stored, sending):
            return True
        place = sending.place(persona, by_dm=by_dm)
        await self._transport.ping(persona, place, sending.member, sending.sent_text, sending.sent_nonce)
        log.info("Reminder %d was delivered, %.2f s after its time", sending.id, self._clock.now() - sending.due)
        return await self._strike_off(sending, errand)

    async def _strike_off(self, reminder: Reminder, errand: Errand) -> bool:
        errand.arrived = reminder
        if due := reminder.next_due():
            await self._schedule.change(reminder, reminder.moved_to(due))
        else:
            await self._schedule.remove(reminder.id)
        return True
