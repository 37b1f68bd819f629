"""Which Discord accounts are our own personas, and the client of each."""

from collections.abc import Callable, Iterator

import discord
from cachetools import TTLCache

from bot.base.clock import SyncedClock
from bot.config.bundle import Config
from bot.config.persona import Persona
from cogs.lookup.pins import PinCache
from cogs.lookup.recurrence import Recurrence

MOST_DMS = 10_000  # one that is forgotten is asked of Discord again
MOST_PINNED_CHANNELS, MOST_FORUMS, PINS_KEPT_S = 1000, 100, 600


class Roster:
    def __init__(self, present_config: Callable[[], Config]) -> None:
        self.present_config = present_config
        self.persona_in: Callable[[str, int], Persona] = lambda persona, _: present_config().personas[persona]
        self.clock = SyncedClock()  # every client sets it
        self.by_user: dict[int, str] = {}  # filled before any client connects, and kept when one stops
        self.clients: dict[str, discord.Client] = {}
        # The engine knows a DM by its member, and Discord by a channel id; a deletion names only the latter.
        self.dm_channels: dict[tuple[str, int], int] = {}
        self.dm_members: dict[int, int] = {}
        self.recurrences: dict[int, Recurrence] = {}  # by scheduled event
        self.pins: PinCache = TTLCache(MOST_PINNED_CHANNELS, PINS_KEPT_S)
        self.archived_posts: TTLCache[int, list[discord.Thread]] = TTLCache(MOST_FORUMS, PINS_KEPT_S)  # by forum

    def name(self, persona: str, server: int = 0) -> str:
        return self.persona_in(persona, server).name

    def guild(self, persona: str, server: int) -> discord.Guild | None:
        """Returns the persona's cached copy of a server, or None if it is not connected there."""
        client = self.clients.get(persona)
        guild = client.get_guild(server) if client else None
        return guild if guild and not guild.unavailable and guild.me else None

    def guilds(self, server: int) -> Iterator[tuple[str, discord.Guild]]:
        for persona in self.clients:
            if guild := self.guild(persona, server):
                yield persona, guild

    def presence_watcher(self, server: int) -> str | None:
        """Picks the one persona that reports a server's presences. With two, a lagging one would undo changes."""
        able = [persona for persona, _ in self.guilds(server) if self.clients[persona].intents.presences]
        return max(able, key=lambda persona: self.clients[persona].intents.members, default=None)

    def note_dm(self, persona: str, member: int, channel: int) -> None:
        self.dm_members.pop(self.dm_channels.pop((persona, member), 0), None)  # so that the latest comes last
        self.dm_channels[persona, member] = channel
        self.dm_members[channel] = member
        if len(self.dm_channels) > MOST_DMS:
            self.dm_members.pop(self.dm_channels.pop(next(iter(self.dm_channels))), None)
