"""The Reminder record, and its database access."""

import math
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields, replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.base.durations import DAY_S, HOUR_S
from bot.base.errors import UserError
from bot.base.translation import ENGLISH, tr
from bot.config.values import parse_hours
from bot.domain.day import Day
from bot.domain.place import Place, channel_key, dm_place
from bot.store.database import Database
from bot.text.times.due import in_month

LONGEST_GAP_S = 32 * DAY_S  # between repeats
MOST_A_MEMBER = 20
MOST_PINGED = 50  # by one group reminder, whose message has to name them all


@dataclass(frozen=True, slots=True)
class Reminder:
    """One row of the `reminders` table."""

    id: int
    member: int
    persona: str
    server: int
    channel: int
    parent: int
    text: str
    due: int
    zone: str
    hours: str
    minute: int
    weekdays: str
    sent_text: str = ""
    sent_nonce: str = ""
    sent_by_dm: bool = False
    sent_at: float = 0
    monthday: int = 0
    every_h: int = 0
    for_all: bool = False
    about: int = 0
    language: str = ENGLISH

    @property
    def repeats(self) -> bool:
        return bool(self.weekdays or self.monthday or self.every_h)

    @property
    def pings(self) -> bool:
        """Whether delivery pings the owner. Not for a group reminder, nor for a DM that is sent as a reply."""
        return not (self.for_all or (self.about and not self.server))

    @property
    def day(self) -> Day:
        return Day(ZoneInfo(self.zone), parse_hours(self.hours))

    @property
    def nonce(self) -> str:
        return f"r{self.id:x}-{self.due:x}"

    def place(self, persona: str, *, by_dm: bool = False) -> Place:
        if by_dm or not self.server:
            return dm_place(persona, self.member)
        return Place(channel_key(self.channel), frozenset({persona}), self.server, self.channel, parent=self.parent)

    def is_in(self, place: Place) -> bool:
        return self.place(self.persona).key == place.key

    def moved_to(self, due: int) -> "Reminder":
        return replace(self, due=due, sent_text="", sent_nonce="", sent_by_dm=False, sent_at=0)

    def once(self) -> "Reminder":
        return replace(self, weekdays="", monthday=0, every_h=0)

    def next_due(self) -> int | None:
        return next(self._after(self.due), None)

    def latest_due(self, now: float) -> int:
        """Returns the latest occurrence that is due by `now`. Earlier missed repeats are not delivered."""
        if self.every_h:
            return self.due + int(max(0, now - self.due) // (step := self.every_h * int(HOUR_S))) * step
        return max((due for due in self._after(max(self.due, now - LONGEST_GAP_S)) if due <= now), default=self.due)

    def _after(self, after: float) -> Iterator[int]:
        """Yields the next repeat times. A time that a clock change skips comes later; a doubled one comes once."""
        if self.every_h:
            yield int(after + self.every_h * HOUR_S)
        zone = ZoneInfo(self.zone)
        first = datetime.fromtimestamp(after, zone).date()
        for date in (first + timedelta(days) for days in range(34 if self.repeats else 0)):
            if str(date.weekday()) in self.weekdays or (self.monthday and date == in_month(date, 0, self.monthday)):
                due = int(datetime.combine(date, time(*divmod(self.minute, 60)), zone).timestamp())
                if due > after:
                    yield due


_COLUMNS = [field.name for field in fields(Reminder)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM reminders"


class Schedule:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, reminder: Reminder) -> Reminder:
        """Inserts a reminder and returns it with its id, or returns an identical one. Raises UserError at the limit."""
        async with self._db.transaction() as transaction:
            held = [Reminder(*row) for row in await transaction.fetch(f"{_SELECT} WHERE member = ?", [reminder.member])]
            if same := next((other for other in held if replace(other, id=reminder.id) == reminder), None):
                return same
            if len(held) >= MOST_A_MEMBER:
                raise UserError(
                    tr(
                        "You have {most_a_member} reminders, which is the most. `/remind cancel` makes room.",
                        most_a_member=MOST_A_MEMBER,
                    )
                )
            marks = ", ".join("?" * len(_COLUMNS[1:]))
            insert = f"INSERT INTO reminders ({', '.join(_COLUMNS[1:])}) VALUES ({marks}) RETURNING id"
            [(id_,)] = await transaction.fetch(insert, astuple(reminder)[1:])
        return replace(reminder, id=id_)

    async def get(self, id_: int) -> Reminder | None:
        return next((Reminder(*row) for row in await self._db.fetch(f"{_SELECT} WHERE id = ?", [id_])), None)

    async def of(self, member: int) -> list[Reminder]:
        return [Reminder(*row) for row in await self._db.fetch(f"{_SELECT} WHERE member = ? ORDER BY due", [member])]

    async def due_by(self, now: float) -> list[int]:
        return [id_ for (id_,) in await self._db.fetch("SELECT id FROM reminders WHERE due <= ? ORDER BY due", [now])]

    async def first_after(self, now: float) -> float:
        [(due,)] = await self._db.fetch("SELECT min(due) FROM reminders WHERE due > ?", [now])
        return due or math.inf

    async def change(self, old: Reminder, new: Reminder) -> bool:
        """Replaces `old` with `new` by compare-and-swap. False if it was cancelled or moved since `old` was read."""
        update = f"UPDATE reminders SET {', '.join(f'{column} = ?' for column in _COLUMNS[1:])}"
        async with self._db.transaction() as transaction:
            values = (*astuple(new)[1:], old.id, old.due)
            return bool(await transaction.fetch(f"{update} WHERE id = ? AND due = ? RETURNING id", values))

    async def zone_of(self, member: int) -> ZoneInfo | None:
        rows = await self._db.fetch("SELECT zone FROM reminder_zones WHERE member = ?", [member])
        return ZoneInfo(rows[0][0]) if rows else None

    async def set_zone(self, member: int, zone: ZoneInfo) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("REPLACE INTO reminder_zones VALUES (?, ?)", [member, zone.key])

    async def toggle_ping(self, id_: int, member: int) -> bool:
        """Adds a member to those whom a group reminder pings, or takes them off. Returns whether they are on it."""
        async with self._db.transaction() as transaction:
            if not await transaction.fetch("SELECT 1 FROM reminders WHERE id = ? AND for_all", [id_]):
                raise UserError(tr("That reminder has been delivered or cancelled."))
            pinged = await transaction.fetch("SELECT member FROM reminder_pings WHERE reminder = ?", [id_])
            if (member,) in pinged:
                await transaction.execute("DELETE FROM reminder_pings WHERE reminder = ? AND member = ?", [id_, member])
                return False
            if len(pinged) >= MOST_PINGED:
                raise UserError(
                    tr(
                        "It pings {most_pinged} members, which is the most. `/remind set` makes your own.",
                        most_pinged=MOST_PINGED,
                    )
                )
            await transaction.execute("INSERT INTO reminder_pings VALUES (?, ?)", [id_, member])
        return True

    async def pinged_by(self, id_: int) -> list[int]:
        return [row[0] for row in await self._db.fetch("SELECT member FROM reminder_pings WHERE reminder = ?", [id_])]

    async def joined(self, member: int) -> list[int]:
        """The ids of the group reminders that will ping this member."""
        return [
            row[0] for row in await self._db.fetch("SELECT reminder FROM reminder_pings WHERE member = ?", [member])
        ]

    async def make_personal(self, member: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("UPDATE reminders SET for_all = 0 WHERE member = ?", [member])
            await transaction.execute("DELETE FROM reminder_pings WHERE member = ?", [member])

    async def remove_delivered(self, reminder: Reminder) -> None:
        """Removes a reminder, unless it was moved while it was being sent."""
        async with self._db.transaction() as transaction:
            await transaction.execute("DELETE FROM reminders WHERE id = ? AND due = ?", [reminder.id, reminder.due])

    async def remove(self, *ids: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute_many("DELETE FROM reminders WHERE id = ?", [[id_] for id_ in ids])

    async def erase_member(self, member: int) -> None:
        async with self._db.transaction() as transaction:
            for table in ("reminders", "reminder_pings", "reminder_zones"):
                await transaction.execute(f"DELETE FROM {table} WHERE member = ?", [member])
        await self._db.scrub()

    async def erase_server(self, server: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("DELETE FROM reminders WHERE server = ?", [server])
        await self._db.scrub()
