"""What the rest of the bot uses of reminders."""

from dataclasses import dataclass, replace

from bot.config.values import parse_zone
from bot.engine.events import Message
from bot.engine.localtime import Day
from bot.engine.place import Place
from bot.errors import UserError
from bot.reminders import wording
from bot.reminders.chat import Chat
from bot.reminders.desk import Answer, Desk, Request, matching
from bot.reminders.dispatch import Dispatch
from bot.reminders.reminder import Reminder
from bot.reminders.schedule import Schedule
from bot.reminders.sentence import read_time
from bot.reminders.when import EVERY_DAY, WEEKLY, When
from bot.runtime.clock import Clock
from bot.runtime.transport import Transport
from bot.store.database import Database
from bot.store.errors import StoreError

__all__ = ["Answer", "Held", "Reminders", "Request"]

LONGEST_TIME = 100
REPEATS = {"daily": EVERY_DAY, "weekly": WEEKLY}
UNREAD = "I can't read that as a time. Say it like `in 20m`, `tomorrow 9am`, `3 jan 18:30` or `every monday 9am`."


@dataclass(frozen=True, slots=True)
class Held:
    """All that is kept of one member."""

    timezone: str | None
    reminders: list[Reminder]


class Reminders:
    def __init__(self, db: Database, transport: Transport, clock: Clock) -> None:
        self._schedule = Schedule(db)
        self._dispatch = Dispatch(self._schedule, transport, clock)
        self._desk = Desk(self._schedule, clock, self._dispatch.look_again)
        self._chat = Chat(self._desk, self._schedule)

    async def run(self) -> None:
        """Delivers each at its time, until `stop`."""
        await self._dispatch.run()

    def next_due(self) -> float:
        """When `deliver_due` next has work. It is in the past until the schedule has been read."""
        return self._dispatch.next_due()

    async def deliver_due(self) -> None:
        """Returns when each that is due has been sent, or put off to a later time."""
        await self._dispatch.deliver_due()

    async def stop(self) -> None:
        await self._dispatch.stop()

    async def set(
        self, persona: str, place: Place, member: int, when: str, text: str, day: Day, repeat: str | None = None
    ) -> Answer:
        """`repeat` is "daily" or "weekly"."""
        time = (read_time(when) if len(when) <= LONGEST_TIME else None) or When(doubt=UNREAD)
        if repeat and not time.every:
            time = replace(time, every=REPEATS[repeat])
        return await self.book(Request(persona, place, member, text, time, day))

    async def book(self, request: Request) -> Answer:
        """Each of the answer's choices can be booked in turn."""
        return await self._desk.book(request)

    async def keep_zone(self, member: int, name: str) -> None:
        try:
            zone = parse_zone(name)
        except ValueError as error:
            raise UserError(str(error)) from None
        await self._schedule.keep_zone(member, zone)

    async def listing(self, member: int, place: Place) -> str:
        """From every place, so for the member's eyes only."""
        return wording.private_listing(await self._schedule.of(member), place, self._dispatch.is_refused)

    async def labels(self, member: int, typed: str) -> dict[str, str]:
        """For a menu, by what `cancel` takes."""
        return {f"#{one.id}": wording.label(one) for one in matching(await self._schedule.of(member), typed)}

    async def cancel(self, member: int, which: str) -> str:
        return await self._desk.cancel(await self._schedule.of(member), which)

    async def heard(self, persona: str, message: Message, day: Day) -> Answer:
        """A request in chat, or the answer to the question that the last one asked. A refusal is an answer too."""
        try:
            return await self._chat.heard(persona, message, day)
        except StoreError:
            raise  # it names a path on the host, so it is for the log
        except UserError as error:
            return Answer(str(error))

    async def about(self, member: int) -> Held:
        zone = await self._schedule.zone_of(member)
        return Held(zone.key if zone else None, await self._schedule.of(member))

    async def erase_member(self, member: int) -> None:
        self._chat.forget(member=member)
        await self._schedule.erase_member(member)

    async def erase_server(self, server: int) -> None:
        self._chat.forget(server=server)
        await self._schedule.erase_server(server)
