"""What the rest of the bot uses of reminders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.domain.day import Day
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import Transport
from bot.reminders import wording
from bot.reminders.booking import Answer, Booking, Request, matching
from bot.reminders.chat import Chat
from bot.reminders.delivery import Timer
from bot.reminders.recent import Recent
from bot.reminders.schedule import Reminder, Schedule
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.members import MemberStore
from bot.text.times.changes import as_change
from bot.text.times.sentence import read_time
from bot.text.times.when import EVERY_DAY, MONTHLY, NO_SUCH_REPEAT, WEEKLY, When

__all__ = ["Answer", "Held", "Reminders", "Request"]

LONGEST_TIME = 100
REPEATS = {"hourly": "1h", "daily": EVERY_DAY, "weekly": WEEKLY, "monthly": MONTHLY}
UNREAD = "I can't read that as a time. Say it like `in 20m`, `tomorrow 9am`, `3 jan 18:30` or `every monday 9am`."


@dataclass(frozen=True, slots=True)
class Held:
    """All that is kept of one member."""

    timezone: str | None
    reminders: list[Reminder]


class Reminders:
    def __init__(self, db: Database, transport: Transport, clock: Clock) -> None:
        self._schedule = Schedule(db)
        self._members = MemberStore(db)
        self._clock = clock
        self._recent = Recent()
        self.observers = self._recent.observers
        self._timer = Timer(self._schedule, self._recent, transport, clock)
        self._booking = Booking(self._schedule, self._recent, self._members, clock, self._timer.look_again)
        self._chat = Chat(self._booking, self._schedule, self._recent, transport)

    async def run(self) -> None:
        """Delivers each at its time, until `stop`."""
        await self._timer.run()

    def next_due(self) -> float:
        """When `deliver_due` next has work. It is in the past until the schedule has been read."""
        return self._timer.next_due()

    async def deliver_due(self) -> None:
        """Returns when each that is due has been sent, or put off to a later time."""
        await self._timer.deliver_due()

    async def stop(self) -> None:
        await self._timer.stop()

    async def set(
        self,
        persona: str,
        place: Place,
        member: int,
        when: str,
        text: str,
        day: Day,
        repeat: str | None = None,
        *,
        for_all: bool = False,
        about: int = 0,
    ) -> Answer:
        """`repeat` is a key of `REPEATS`, and `about` a message in that place to link to."""
        time = (read_time(when) if len(when) <= LONGEST_TIME else None) or When(doubt=UNREAD)
        if repeat and not time.every:
            time = replace(time, every=REPEATS[repeat]) if repeat in REPEATS else replace(time, doubt=NO_SUCH_REPEAT)
        return await self.book(Request(persona, place, member, text, time, day, None, for_all, about))

    async def book(self, request: Request) -> Answer:
        """Each of the answer's choices can be booked in turn."""
        return await self._booking.book(request)

    async def change(
        self, member: int, place: Place, which: str, when: str, *, snooze: bool = False, anywhere: bool = False
    ) -> Answer:
        """Without `which`, their latest in that place. `when` may be how much later or earlier."""
        change = replace(as_change(when, snooze), which=which)
        return await self._booking.change(member, place, change, anywhere=anywhere)

    async def keep_zone(self, member: int, name: str) -> str:
        return await self._booking.keep_zone(member, name)

    async def correct_zone(self, member: int, place: Place, name: str) -> Answer:
        return await self._booking.correct_zone(member, place, name)

    def await_answer(self, answer: Answer) -> None:
        """Lets the member's next message in chat answer its question, if it has one."""
        self._chat.await_answer(answer, self._clock.now())

    async def make_personal(self, member: int) -> None:
        """Only by its ping is a reminder known to hold a member's words, and so kept from models."""
        self._recent.forget(member=member)
        await self._schedule.make_personal(member)

    async def listing(self, member: int, place: Place) -> str:
        """From every place, so for the member's eyes only."""
        return wording.private_listing(await self._schedule.of(member), place, self._timer.is_refused)

    async def labels(self, member: int, typed: str) -> dict[str, str]:
        """For a menu, by what `cancel` takes."""
        return {f"#{one.id}": wording.label(one) for one in matching(await self._schedule.of(member), typed)}

    async def cancel(self, member: int, which: str, only_in: Place | None = None) -> str:
        held = [one for one in await self._schedule.of(member) if not only_in or one.is_in(only_in)]
        return await self._booking.cancel(held, which)

    async def heard(self, persona: str, message: Message, day: Day, names: Sequence[str] = ()) -> Answer:
        """A request in chat, or the answer to the question that the last one asked. A refusal is an answer too."""
        try:
            self.await_answer(answer := await self._chat.heard(persona, message, day, names))
        except StoreError:
            raise  # it names a path on the host, so it is for the log
        except UserError as error:
            return Answer(str(error))
        return answer

    async def about(self, member: int) -> Held:
        zone = (await self._members.get(member)).zone
        return Held(zone.key if zone else None, await self._schedule.of(member))

    async def erase_member(self, member: int) -> None:
        self._chat.forget(member=member)
        self._recent.forget(member=member)
        await self._schedule.erase_member(member)
        await self._members.erase(member)

    async def erase_server(self, server: int) -> None:
        self._chat.forget(server=server)
        self._recent.forget(server=server)
        await self._schedule.erase_server(server)
