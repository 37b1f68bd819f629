"""Counts calls and tokens against the daily caps."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import partial
from pathlib import Path

from bot.base.clock import Clock
from bot.base.tasks import Tasks
from bot.config.settings import Settings
from bot.llm.completion import Call, Priority, Settle
from bot.llm.errors import ModelError, OverloadError, PreemptedError
from bot.store.errors import StoreError
from bot.store.line_file import LineFile
from bot.store.spending import BOT_TOTAL_FILE, COMMANDS_TOTAL_FILE, Amount, SpendingStore, read_total, write_total

PERCENT = {Priority.UNPROMPTED: 70, Priority.BACKGROUND: 85, Priority.REPLY: 100}

NOTHING = Amount()


class Scope(StrEnum):
    """What a daily cap applies to. Each value is its setting's name, with `{}` for `calls` or `tokens`."""

    OVERALL = "{}_per_day"
    SERVER = "{}_per_server_day"
    DMS = "dm_{}_per_day"
    MEMBER = "dm_{}_per_member_day"
    SHARE = "member_share"


_WHOSE = {
    Scope.OVERALL: "the whole bot",
    Scope.SERVER: "a server",
    Scope.DMS: "all DMs",
    Scope.MEMBER: "one member",
    Scope.SHARE: "one member",
}
# However low a server's cap, one member can have a conversation.
LEAST_SHARE = Amount(calls=20, tokens=60_000)


class CapError(ModelError):
    """A daily spending cap refused the call. It is not a model failure."""

    def __init__(self, scope: Scope, unit: str, percent: int) -> None:
        self.scope, self.unit, self.percent = scope, unit, percent
        self.setting = f"spending.{scope.format(unit)}"
        state = "is reached" if percent == 100 else f"is {percent}% used, and the rest is kept for more urgent calls"
        super().__init__(
            f"The daily cap on model {unit} for {_WHOSE[scope]} {state}. "
            f"Raise {self.setting}, or wait for midnight UTC."
        )


@dataclass(frozen=True, slots=True)
class Standing:
    used: Amount
    cap: Amount

    def require_room(self, scope: Scope, tokens: int, percent: int) -> None:
        if (self.used.calls + 1) * 100 > self.cap.calls * percent:
            raise CapError(scope, "calls", percent)
        if (self.used.tokens + tokens) * 100 > self.cap.tokens * percent:
            raise CapError(scope, "tokens", percent)


def cap_of(settings: Settings, scope: Scope, server: int = 0) -> Amount:
    if scope is Scope.SHARE:
        whole, share = cap_of(settings, Scope.SERVER, server), settings.spending.member_share
        calls, tokens = int(whole.calls * share), int(whole.tokens * share)
        return Amount(max(calls, LEAST_SHARE.calls), max(tokens, LEAST_SHARE.tokens))

    def figure(unit: str) -> int:
        written = settings.servers.get(server) if scope is Scope.SERVER else None
        own = getattr(written.spending, scope.format(unit)) if written else None
        return int(getattr(settings.spending, scope.format(unit)) if own is None else own)

    return Amount(figure("calls"), figure("tokens"))


def utc_day(at: float) -> date:
    return datetime.fromtimestamp(at, UTC).date()


class Spending:
    def __init__(
        self, store: SpendingStore, folder: Path | None, settings: Callable[[], Settings], clock: Clock
    ) -> None:
        """`folder` is the data folder, for the files of daily totals; None keeps those in RAM."""
        self._store = store
        self._own, self._commands = (
            LineFile(folder / name if folder else None) for name in (BOT_TOTAL_FILE, COMMANDS_TOTAL_FILE)
        )
        self._settings = settings
        self._clock = clock
        self._day = utc_day(clock.now())
        self._servers: dict[tuple[int, date], Amount] = {}
        self._members: dict[tuple[Scope, int], Amount] = {}  # today's; never stored, so there is nothing to erase
        self._unsaved: set[tuple[int, date]] = set()
        self._saving = Tasks()
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        self._servers = await self._store.since(self._day - timedelta(1))
        # The file is ahead after a kill or a full disk, and the database after a power cut or a restore.
        stored = sum((spent for (_, day), spent in self._servers.items() if day == self._day), NOTHING)
        noted = read_total(self._own, self._day)
        write_total(self._own, self._day, Amount(max(stored.calls, noted.calls), max(stored.tokens, noted.tokens)))

    def today(self, server: int) -> Standing:
        """A server's usage and cap for the current UTC day. Server 0 is all DMs together."""
        used = self._servers.get((server, self._today()), NOTHING)
        return Standing(used, cap_of(self._settings(), Scope.SERVER if server else Scope.DMS, server))

    def overall(self) -> Standing:
        day = self._today()
        used = read_total(self._own, day) + read_total(self._commands, day)
        return Standing(used, cap_of(self._settings(), Scope.OVERALL))

    async def days(self, server: int, since_day: date) -> list[tuple[date, int, int]]:
        """The date, calls and tokens of each day that had any, oldest first."""
        days = await self._store.days_of(server)
        days |= {day: spent for (whose, day), spent in self._servers.items() if whose == server}
        return [(day, days[day].calls, days[day].tokens) for day in sorted(days) if day >= since_day]

    def check(self, call: Call, tokens: int) -> None:
        percent = PERCENT[call.priority]
        self.today(call.server).require_room(Scope.SERVER if call.server else Scope.DMS, tokens, percent)
        self.overall().require_room(Scope.OVERALL, tokens, percent)
        if call.member:
            scope, _ = account = _account(call)
            theirs = Standing(self._members.get(account, NOTHING), cap_of(self._settings(), scope, call.server))
            theirs.require_room(scope, tokens, percent)

    def reserve(self, call: Call, tokens: int) -> Settle:
        self.check(call, tokens)
        self._servers.setdefault((call.server, self._day), NOTHING)
        add = partial(self._add, call, self._day)
        add(Amount(1, tokens))
        self._saving.start("saving what was spent", self.save())
        return lambda used: add(Amount(0, used - tokens))

    async def save(self) -> None:
        """Writes unsaved usage to the database. After a failed write it still counts, and the next save retries."""
        async with self._lock:
            batch = {key: self._servers[key] for key in self._unsaved}
            if batch:
                with suppress(StoreError):
                    await self._store.save(batch)
                    self._unsaved -= {key for key, spent in batch.items() if self._servers[key] == spent}

    async def close(self) -> None:
        await self._saving.finish()
        await self.save()

    async def erase_server(self, server: int) -> None:
        """Deletes a server's usage records. Today's usage stays in the anonymous overall total."""
        async with self._lock:
            self._servers = {key: spent for key, spent in self._servers.items() if key[0] != server}
            self._unsaved &= self._servers.keys()
            await self._store.erase_server(server)

    def _add(self, call: Call, day: date, amount: Amount) -> None:
        if (call.server, day) in self._servers:  # unless it was erased during the request
            self._servers[call.server, day] += amount
            self._unsaved.add((call.server, day))
        if day == self._day:
            write_total(self._own, day, read_total(self._own, day) + amount)
            if call.member:
                self._members[_account(call)] = self._members.get(_account(call), NOTHING) + amount

    def _today(self) -> date:
        day = utc_day(self._clock.now())
        if day > self._day:
            self._members.clear()
            # Yesterday's stay, for a request that runs over midnight.
            recent = {key for key in self._servers if key[1] >= day - timedelta(1)}
            self._servers = {key: self._servers[key] for key in recent | self._unsaved}
        self._day = day
        return day


def _account(call: Call) -> tuple[Scope, int]:
    """The key of a member's usage counter. It spans all servers, so more servers do not mean a larger share."""
    return Scope.SHARE if call.server else Scope.MEMBER, call.member


def is_failure(error: ModelError | None) -> bool:
    """Whether the error is the model's fault, and not from the bot's own caps or queue."""
    return error is not None and not isinstance(error, CapError | OverloadError | PreemptedError)
