"""Scheduled events."""

from tests.support.standin.ids import EPOCH_MS, iso

SCHEDULED, CANCELLED = 1, 4
IN_VOICE, ELSEWHERE = 2, 3
YEARLY, MONTHLY, WEEKLY, DAILY = range(4)


class ScheduledEvent:
    def __init__(self, server, name, starts_at, *, creator, description=None, channel=None, location=None, rule=None):
        self.id = server.discord.ids.new()
        self.server = server
        self.name, self.starts_at, self.description = name, starts_at, description
        self.creator, self.channel, self.location = creator, channel, location
        self.status = SCHEDULED
        self.rule, self.exceptions = rule, {}
        server.events.append(self)
        self._emit("CREATE")

    def edit(self, **changes):
        vars(self).update(changes)
        self._emit("UPDATE")

    def change_one(self, planned_at, *, moved_to=None):
        """Cancels or moves one date. The event's own start stays as it was, and no update of it is sent."""
        change = "UPDATE" if planned_at in self.exceptions else "CREATE"
        self.exceptions[planned_at] = {
            "event_id": str(self.id),
            "event_exception_id": str((int(planned_at * 1000) - EPOCH_MS) << 22),
            "scheduled_start_time": moved_to and iso(moved_to),
            "scheduled_end_time": None,
            "is_canceled": not moved_to,
        }
        self._emit(f"EXCEPTION_{change}", self.exceptions[planned_at])

    def restore_one(self, planned_at):
        self._emit("EXCEPTION_DELETE", self.exceptions.pop(planned_at))

    def delete(self):
        self.server.events.remove(self)
        self._emit("DELETE")

    def payload(self):
        return {
            "id": str(self.id),
            "guild_id": str(self.server.id),
            "name": self.name,
            "description": self.description,
            "creator_id": str(self.creator.id),
            "channel_id": self.channel and str(self.channel.id),
            "scheduled_start_time": iso(self.starts_at),
            "status": self.status,
            "privacy_level": 2,
            "entity_type": IN_VOICE if self.channel else ELSEWHERE,
            "entity_metadata": None if self.channel else {"location": self.location},
            "recurrence_rule": self.rule and {"start": iso(self.starts_at), "interval": 1} | self.rule,
            "guild_scheduled_event_exceptions": list(self.exceptions.values()),
        }

    def _emit(self, change, data=None):
        self.server.emit(f"GUILD_SCHEDULED_EVENT_{change}", data or self.payload(), intent="guild_scheduled_events")
