"""Sends each reminder at its time, once, and tries again after a failure."""

import asyncio
import logging
import math
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.base.clock import Clock
from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.tasks import Tasks
from bot.base.translation import current_language
from bot.base.waits import doubled
from bot.domain.events import SendFault
from bot.domain.transport import SendError, Transport
from bot.reminders import wording
from bot.reminders.amending import Recent
from bot.reminders.schedule import Reminder, Schedule
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

LATE_S = MINUTE_S
NIGHT_GRACE_S = 5 * MINUTE_S  # a quick restart at bedtime should not cost a whole night
LONGEST_RETRY_WAIT_S = 5 * MINUTE_S
LONGEST_REFUSAL_WAIT_S = 6 * HOUR_S  # Discord bans an address that keeps making refused calls
LONGEST_CONNECTION_WAIT_S = 4  # asking costs no call
PATIENCE_S = 2 * MINUTE_S  # for its own persona to connect, before another takes over
MOST_SEARCHED = 300  # messages, for one that pings nobody
MOST_FAILED_LOOKS = 5  # then the history counts as unreadable

LONGEST_NAP_S = 1  # timers run on a steady clock, so this bounds how late a correction of the time is noticed
REREAD_WAIT_S = 30
STOP_GRACE_S = 5


@dataclass(slots=True)
class Delivery:
    """The in-memory retry state of a reminder that is due. A restart loses it."""

    began: float
    not_before: float = 0
    wait_s: float = 0.5
    failed_looks: int = 0
    arrived: Reminder | None = None  # sent, and not yet struck off
    refused: bool = False

    def back_off(self, now: float, longest_s: float) -> None:
        self.wait_s = doubled(self.wait_s, 1, longest_s)
        self.not_before = now + self.wait_s


class Courier:
    def __init__(self, schedule: Schedule, recent: Recent, transport: Transport, clock: Clock) -> None:
        self._recent = recent
        self._schedule = schedule
        self._transport = transport
        self._clock = clock

    async def attempt(self, id_: int, delivery: Delivery) -> bool:
        """Tries once to deliver a reminder. True if finished; otherwise retry at `delivery.not_before`."""
        try:
            return await self._attempt(id_, delivery)
        except (SendError, StoreError) as error:
            delivery.refused = isinstance(error, SendError) and error.fault is not SendFault.TRANSIENT
            delivery.back_off(self._clock.now(), LONGEST_REFUSAL_WAIT_S if delivery.refused else LONGEST_RETRY_WAIT_S)
            log.warning("Reminder %d is tried again in %.0f s: %s", id_, delivery.wait_s, error)
        except Exception:
            delivery.back_off(self._clock.now(), LONGEST_RETRY_WAIT_S)
            log.exception("Reminder %d is tried again in %.0f s", id_, delivery.wait_s)
        return False

    async def _attempt(self, id_: int, delivery: Delivery) -> bool:
        if delivery.arrived:
            return await self._strike_off(delivery.arrived, delivery)
        stored, now = await self._schedule.get(id_), self._clock.now()
        if stored is None or stored.due > now:
            return True
        current_language.set(stored.language)
        waited = now - delivery.began > PATIENCE_S
        persona = self._transport.messenger(stored.persona, stored.place(stored.persona), anyone=waited)
        if persona is None:
            delivery.back_off(now, LONGEST_CONNECTION_WAIT_S)
            return False
        if arrived := bool(stored.sent_text) and await self._look_for(stored, persona, delivery):
            return await self._strike_off(stored, delivery)
        since = stored.sent_at if arrived is None else now  # an attempt that may have landed stays in the next search
        reminder, day = replace(stored, due=stored.latest_due(now), sent_at=since), stored.day
        if now - reminder.due > NIGHT_GRACE_S and day.is_awake(reminder.due) and not day.is_awake(now):
            delivery.not_before = day.next_morning(now)
            return False
        try:
            return await self._send(stored, reminder, persona, delivery, by_dm=False)
        except SendError as error:
            if error.fault is SendFault.TRANSIENT or not stored.server:
                raise
            log.info("Reminder %d goes by DM: %s", id_, error)
            return await self._send(reminder, reminder, persona, delivery, by_dm=True)

    async def _look_for(self, reminder: Reminder, persona: str, delivery: Delivery) -> bool | None:
        """Whether the history shows that an earlier attempt arrived. None if it is unreadable, which risks a double."""
        place = reminder.place(persona, by_dm=reminder.sent_by_dm)
        texts = {reminder.sent_text, wording.delivery(reminder, late=False, rerouted=reminder.sent_by_dm)}
        try:
            if reminder.pings:
                return await self._transport.has_pinged(persona, place, reminder.member, texts, reminder.sent_at)
            history = await self._transport.history(place, MOST_SEARCHED)
            return any(message.persona and wording.delivers(message.text, reminder) for message in history)
        except SendError as error:
            delivery.failed_looks += 1
            if error.fault is SendFault.TRANSIENT and delivery.failed_looks < MOST_FAILED_LOOKS:
                raise
            return None

    async def _send(
        self, stored: Reminder, reminder: Reminder, persona: str, delivery: Delivery, *, by_dm: bool
    ) -> bool:
        text = wording.delivery(reminder, late=self._clock.now() - reminder.due > LATE_S, rerouted=by_dm)
        sending = replace(reminder, sent_text=text, sent_nonce=reminder.nonce, sent_by_dm=by_dm)
        if not await self._schedule.change(stored, sending):
            return True
        place, buttons = sending.place(persona, by_dm=by_dm), wording.delivery_buttons(sending, rerouted=by_dm)
        if sending.pings:
            await self._transport.ping(persona, place, sending.member, text, sending.sent_nonce, buttons)
        elif sending.for_all and not (by_dm or await self._transport.may_read_history(persona, place, sending.member)):
            raise SendError(SendFault.FORBIDDEN, "the member can no longer read the channel")
        else:
            pings = [] if by_dm else await self._schedule.pinged_by(sending.id)
            reply_to = 0 if sending.server else sending.about
            await self._transport.send(persona, place, text, reply_to=reply_to, buttons=buttons, pings=pings)
        log.info("Reminder %d was delivered, %.2f s after its time", sending.id, self._clock.now() - sending.due)
        return await self._strike_off(sending, delivery)

    async def _strike_off(self, reminder: Reminder, delivery: Delivery) -> bool:
        delivery.arrived = reminder
        self._recent.note(reminder, self._clock.now())
        if due := reminder.next_due():
            await self._schedule.change(reminder, reminder.moved_to(due))
        else:
            await self._schedule.remove_delivered(reminder)
        return True


class Timer:
    def __init__(self, schedule: Schedule, recent: Recent, transport: Transport, clock: Clock) -> None:
        self._schedule = schedule
        self._clock = clock
        self._courier = Courier(schedule, recent, transport, clock)
        self._deliveries: dict[int, Delivery] = {}
        self._sending = Tasks()
        self._read_at = 0.0  # when the schedule next has something new
        self._reading = asyncio.Lock()
        self._changed = asyncio.Event()
        self._stopped = False

    def next_due(self) -> float:
        if self._stopped:
            return math.inf
        if self._reading.locked():  # what is being read may be due
            return 0
        return min([self._read_at, *(delivery.not_before for delivery in self._deliveries.values())])

    def is_refused(self, id_: int) -> bool:
        return id_ in self._deliveries and self._deliveries[id_].refused

    def end_wait(self, id_: int) -> None:
        """Ends the wait of an overdue reminder that has been moved, unless it is being sent."""
        if (delivery := self._deliveries.get(id_)) and delivery.not_before < math.inf:
            delivery.not_before = 0

    def look_again(self) -> None:
        self._read_at = 0
        self._changed.set()

    async def run(self) -> None:
        while not self._stopped:
            self._changed.clear()
            await self._start_due()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(LONGEST_NAP_S, self.next_due() - self._clock.now())):
                    await self._changed.wait()

    async def deliver_due(self) -> None:
        await self._start_due()
        while self._sending:
            await self._sending.finish()
            await self._start_due()

    async def stop(self) -> None:
        self._stopped = True
        self._changed.set()
        async with self._reading:
            await self._sending.finish(STOP_GRACE_S)

    async def _start_due(self) -> None:
        async with self._reading:
            if self._read_at <= self._clock.now() and not self._stopped:
                await self._read()
            for id_, delivery in self._deliveries.items():
                if delivery.not_before <= self._clock.now() and not self._stopped:
                    delivery.not_before = math.inf
                    self._sending.start(f"reminder {id_}", self._deliver(id_, delivery))

    async def _read(self) -> None:
        now, self._read_at = self._clock.now(), math.inf
        try:
            due, coming = await self._schedule.due_by(now), await self._schedule.first_after(now)
        except StoreError as error:
            log.warning("Cannot read the reminders: %s", error)
            due, coming = [], now + REREAD_WAIT_S
        except asyncio.CancelledError:
            self.look_again()
            raise
        self._read_at = min(self._read_at, coming)  # one may have been added meanwhile
        for id_ in due:
            self._deliveries.setdefault(id_, Delivery(began=now))

    async def _deliver(self, id_: int, delivery: Delivery) -> None:
        if await self._courier.attempt(id_, delivery):
            del self._deliveries[id_]
            self.look_again()
        self._changed.set()
