"""What the model has cost: each server's days in the database, and today's totals in files beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from bot.store.connection import Database
from bot.store.line_file import LineFile

KEPT = timedelta(days=90)
BOT_TOTAL_FILE = "spent-by-bot"  # only the process that holds the data folder writes it
COMMANDS_TOTAL_FILE = "spent-by-commands"


@dataclass(frozen=True, slots=True)
class Amount:
    calls: int = 0
    tokens: int = 0

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.calls + other.calls, self.tokens + other.tokens)


def read_total(line_file: LineFile, day: date) -> Amount:
    """Reads the total for `day`, or zero. A later day's counts too, so that setting the clock back lifts no cap."""
    try:
        written, calls, tokens = line_file.read().split()
        return Amount(int(calls), int(tokens)) if date.fromisoformat(written) >= day else Amount()
    except ValueError:
        return Amount()


def write_total(line_file: LineFile, day: date, total: Amount) -> bool:
    return line_file.write(f"{day} {total.calls} {total.tokens}")


class SpendingStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def since(self, day: date) -> dict[tuple[int, date], Amount]:
        rows = await self._db.fetch("SELECT server, day, calls, tokens FROM spending WHERE day >= ?", (str(day),))
        return {(server, date.fromisoformat(on)): Amount(calls, tokens) for server, on, calls, tokens in rows}

    async def days_of(self, server: int) -> dict[date, Amount]:
        rows = await self._db.fetch("SELECT day, calls, tokens FROM spending WHERE server = ?", (server,))
        return {date.fromisoformat(on): Amount(calls, tokens) for on, calls, tokens in rows}

    async def save(self, amounts: Mapping[tuple[int, date], Amount]) -> None:
        async with self._db.transaction() as tx:
            rows = ((server, str(day), spent.calls, spent.tokens) for (server, day), spent in amounts.items())
            await tx.execute_many("REPLACE INTO spending VALUES (?, ?, ?, ?)", rows)
            old = ((server, str(day - KEPT)) for server, day in amounts)
            await tx.execute_many("DELETE FROM spending WHERE server = ? AND day < ?", old)

    async def erase_server(self, server: int) -> None:
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM spending WHERE server = ?", (server,))
