"""Tracks the recurrence rules of scheduled events and their cancelled or moved dates, which discord.py drops."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

import discord

from bot.base.translation import tr, trn
from bot.domain.transport import EventChange
from cogs.internals import watch_gateway

Payload = Mapping[str, Any]

YEARLY, MONTHLY, WEEKLY, DAILY = range(4)
LAST_WEEK = 5  # of a month
MOST_STARTS = 14
DAYS_AHEAD = 2 * 366  # enough for a yearly event of which one is cancelled


class Recurrence:
    def __init__(self, event: Payload) -> None:
        self._rule: Payload = event["recurrence_rule"]
        exceptions = event.get("guild_scheduled_event_exceptions") or ()
        self.exceptions: dict[str, Payload] = {each["event_exception_id"]: each for each in exceptions}

    def __str__(self) -> str:
        frequency, days = self._rule["frequency"], len(self._rule.get("by_weekday") or ())
        if frequency == DAILY and days:
            return trn("It repeats on {count} day of every week.", "It repeats on {count} days of every week.", days)
        if frequency == WEEKLY:  # Discord allows no interval but 2, and that only here
            return tr("It repeats every 2 weeks.") if self._rule["interval"] > 1 else tr("It repeats every week.")
        if frequency == DAILY:
            return tr("It repeats every day.")
        return tr("It repeats every month.") if frequency == MONTHLY else tr("It repeats every year.")

    def changes(self) -> list[EventChange]:
        """Lists the cancelled and moved dates in order. An exception's snowflake id encodes the planned time."""
        changes = []
        for id_ in sorted(self.exceptions, key=int):
            exception, planned = self.exceptions[id_], discord.utils.snowflake_time(int(id_)).timestamp() // 1
            if exception["is_canceled"]:
                changes.append(EventChange(planned, None))
            elif start := exception.get("scheduled_start_time"):
                changes.append(EventChange(planned, datetime.fromisoformat(start).timestamp()))
        return changes

    def starts(self, first: datetime, since: float) -> list[float]:
        """The next times at which it really takes place, in order. `first` is the event's own start time."""
        changed = dict(self.changes())
        days = (first + timedelta(ahead) for ahead in range(DAYS_AHEAD))
        planned = (day.timestamp() // 1 for day in days if day == first or self._falls_on(day, first))
        kept = islice((at for at in planned if at >= since and at not in changed), MOST_STARTS)
        return sorted([*kept, *(at for at in changed.values() if at and at >= since)])

    def _falls_on(self, day: datetime, first: datetime) -> bool:
        """Whether the rule has an occurrence on `day`. Covers only the rules that Discord accepts, all in UTC."""
        rule = self._rule
        if rule["frequency"] == DAILY:
            return day.weekday() in (rule.get("by_weekday") or range(7))
        if rule["frequency"] == WEEKLY:
            return not (day - first).days % (7 * rule["interval"])
        if nth := rule.get("by_n_weekday"):
            is_last = (day + timedelta(7)).month != day.month
            weeks = {(day.day + 6) // 7, *([LAST_WEEK] if is_last else [])}
            return any(each["day"] == day.weekday() and each["n"] in weeks for each in nth)
        return day.day == first.day and (rule["frequency"] == MONTHLY or day.month == first.month)


def watch_recurrences(client: discord.Client, by_event: dict[int, Recurrence]) -> None:
    """Keeps `by_event` current from the gateway's raw payloads."""

    def note(*events: Payload) -> None:
        for event in events:
            by_event.pop(int(event["id"]), None)
            if event.get("recurrence_rule"):
                by_event[int(event["id"])] = Recurrence(event)

    def exceptions_of(change: Payload) -> dict[str, Payload]:
        return known.exceptions if (known := by_event.get(int(change["event_id"]))) else {}

    def note_exception(change: Payload) -> None:
        exceptions_of(change)[change["event_exception_id"]] = change

    def drop_exception(change: Payload) -> None:
        exceptions_of(change).pop(change["event_exception_id"], None)

    event, exception = "GUILD_SCHEDULED_EVENT", "GUILD_SCHEDULED_EVENT_EXCEPTION"
    watch_gateway(client, ["GUILD_CREATE"], lambda server: note(*server.get("guild_scheduled_events", ())))
    watch_gateway(client, [f"{event}_CREATE", f"{event}_UPDATE"], note)
    watch_gateway(client, [f"{event}_DELETE"], lambda data: by_event.pop(int(data["id"]), None))
    watch_gateway(client, [f"{exception}_CREATE", f"{exception}_UPDATE"], note_exception)
    watch_gateway(client, [f"{exception}_DELETE"], drop_exception)
