"""The reminders on disk."""

import math
from dataclasses import astuple, fields, replace
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.reminders.reminder import Reminder
from bot.store.database import Database

MOST_A_MEMBER = 20

_COLUMNS = [field.name for field in fields(Reminder)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM reminders"


class Schedule:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, reminder: Reminder) -> Reminder:
        """Setting the very same one again changes nothing."""
        async with self._db.transaction() as transaction:
            held = [Reminder(*row) for row in await transaction.fetch(f"{_SELECT} WHERE member = ?", [reminder.member])]
            if same := next((other for other in held if replace(other, id=reminder.id) == reminder), None):
                return same
            if len(held) >= MOST_A_MEMBER:
                raise UserError(f"You have {MOST_A_MEMBER} reminders, which is the most. `/remind cancel` makes room.")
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
        """False if it has been cancelled or moved since `old` was read."""
        update = f"UPDATE reminders SET {', '.join(f'{column} = ?' for column in _COLUMNS[1:])}"
        async with self._db.transaction() as transaction:
            values = (*astuple(new)[1:], old.id, old.due)
            return bool(await transaction.fetch(f"{update} WHERE id = ? AND due = ? RETURNING id", values))

    async def remove(self, *ids: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute_many("DELETE FROM reminders WHERE id = ?", [[id_] for id_ in ids])

    async def zone_of(self, member: int) -> ZoneInfo | None:
        rows = await self._db.fetch("SELECT zone FROM reminder_zones WHERE member = ?", [member])
        return ZoneInfo(rows[0][0]) if rows else None

    async def keep_zone(self, member: int, zone: ZoneInfo) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("REPLACE INTO reminder_zones VALUES (?, ?)", [member, zone.key])

    async def erase_member(self, member: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("DELETE FROM reminders WHERE member = ?", [member])
            await transaction.execute("DELETE FROM reminder_zones WHERE member = ?", [member])
        await self._db.scrub()

    async def erase_server(self, server: int) -> None:
        async with self._db.transaction() as transaction:
            await transaction.execute("DELETE FROM reminders WHERE server = ?", [server])
        await self._db.scrub()
