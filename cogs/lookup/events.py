"""A server's scheduled events, from the cache that the gateway keeps current."""

import discord

from bot.base.durations import DAY_S, HOUR_S
from bot.domain.events import Message
from bot.domain.place import Place, channel_key
from bot.domain.transport import ScheduledEvent
from cogs.access import views_allow_quote
from cogs.messages import NO_PERSONAS, spell_out, time_of
from cogs.roster import Roster

LATE_START_S = HOUR_S
_NOT_OVER = (discord.EventStatus.scheduled, discord.EventStatus.active)


def read_events(guild: discord.Guild, place: Place, roster: Roster) -> list[ScheduledEvent]:
    events = [event for event in guild.scheduled_events if event.status in _NOT_OVER and _shows(event, place, roster)]
    dated = (_dated(event, _as_message(event, place, roster), roster) for event in events)
    return sorted((event for event in dated if event.starts), key=lambda event: event.starts[0])


def _dated(event: discord.ScheduledEvent, description: Message, roster: Roster) -> ScheduledEvent:
    """Builds a ScheduledEvent with its real start times, allowing for recurrence and cancelled or moved dates."""
    if not (recurrence := roster.recurrences.get(event.id)):
        return ScheduledEvent(event.name, [event.start_time.timestamp()], _where(event), description)
    since = roster.clock.now() - (DAY_S if event.status is discord.EventStatus.active else LATE_START_S)
    starts = recurrence.starts(event.start_time, since)
    changes = [each for each in recurrence.changes() if max(each.planned_at, each.moved_to or 0) >= since]
    return ScheduledEvent(event.name, starts, _where(event), description, str(recurrence), changes)


def _shows(event: discord.ScheduledEvent, place: Place, roster: Roster) -> bool:
    """Whether an event may be mentioned in `place`: all its readers must have access to the event's channel, if any."""
    if not event.channel_id:
        return True
    venue = Place(channel_key(event.channel_id), NO_PERSONAS, place.server, event.channel_id)
    return views_allow_quote((guild for _, guild in roster.guilds(place.server)), venue, place)


def _as_message(event: discord.ScheduledEvent, place: Place, roster: Roster) -> Message:
    description, _ = spell_out(event.description or "", event.guild, {}, roster)
    creator = event.creator_id or 0
    return Message(event.id, place, time_of(event.id), creator, "", description)


def _where(event: discord.ScheduledEvent) -> str:
    return f"#{event.channel.name}" if event.channel else event.location or ""
