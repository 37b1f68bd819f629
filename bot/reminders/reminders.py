"""What the rest of the bot uses of reminders."""

from dataclasses import dataclass

from bot.config.values import parse_duration
from bot.engine.events import Message
from bot.engine.localtime import Day
from bot.engine.place import Place
from bot.errors import UserError
from bot.reminders.dispatch import Dispatch
from bot.reminders.reminder import Reminder
from bot.reminders.schedule import Schedule
from bot.runtime.clock import Clock
from bot.runtime.transport import Transport
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    asks: bool = False


@dataclass(frozen=True, slots=True)
class Held:
    """All that is kept of one member."""

    timezone: str | None
    reminders: list[Reminder]


class Reminders:
    def __init__(self, db: Database, transport: Transport, clock: Clock) -> None:
        self._schedule = Schedule(db)
        self._clock = clock
        self._dispatch = Dispatch(self._schedule, transport, clock)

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
    ) -> str:
        try:
            due = int(self._clock.now() + parse_duration(when.removeprefix("in ")))
        except ValueError as error:
            raise UserError(str(error)) from None
        where = (place.server, place.channel, place.parent)
        await self._schedule.add(Reminder(0, member, persona, *where, text, due, day.zone.key, str(day.hours), 0, ""))
        self._dispatch.look_again()
        return f"I'll remind you <t:{due}:R>."

    async def listing(self, member: int, place: Place, *, private: bool = True) -> str:
        held = [one for one in await self._schedule.of(member) if private or one.place(one.persona).key == place.key]
        return "\n".join(f"#{one.id} <t:{one.due}:F> {one.text}" for one in held) or "You have no reminders."

    async def cancel(self, member: int, which: str) -> str:
        chosen = [one.id for one in await self._schedule.of(member) if str(one.id) == which.lstrip("#")]
        await self._schedule.remove(*chosen)
        return "Cancelled." if chosen else "You have no such reminder."

    async def heard(self, persona: str, message: Message, day: Day) -> Answer:
        text, _, when = message.text.partition("remind me ")[2].rpartition(" in ")
        try:
            return Answer(await self.set(persona, message.place, message.author, when, text, day))
        except UserError as error:
            return Answer(str(error))

    async def about(self, member: int) -> Held:
        zone = await self._schedule.zone_of(member)
        return Held(zone.key if zone else None, await self._schedule.of(member))

    async def erase_member(self, member: int) -> None:
        await self._schedule.erase_member(member)

    async def erase_server(self, server: int) -> None:
        await self._schedule.erase_server(server)
