"""Caches a `Place` for each channel in use, so that permissions are not worked out for every message."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

import discord

from bot.domain.events import Event, PlaceChanged, PlaceClosed
from bot.domain.place import Place, channel_key
from cogs.access import Channel, can_send, common_roles, is_hidden, is_private
from cogs.roster import Roster

NEARLY_ALL = 0.9  # a large server's cached members and its count drift apart


class Places:
    def __init__(self, roster: Roster, submit: Callable[[Event], None]) -> None:
        self._roster = roster
        self._submit = submit
        self._by_server: defaultdict[int, dict[int, Place]] = defaultdict(dict)
        self._common_roles: dict[int, frozenset[int]] = {}

    def get(self, server: int, channel: int) -> Place | None:
        """Returns the Place for a channel id, or None if no persona has it cached, as with an archived thread."""
        if place := self._by_server[server].get(channel):
            return place
        found = self._find(server, channel)
        return self.of(found) if found else None

    def of(self, channel: Channel) -> Place:
        """Returns a channel's Place, and caches it unless no persona can see it: one that can may yet connect."""
        known = self._by_server[channel.guild.id]
        if place := known.get(channel.id):
            return place
        channel = self._find(channel.guild.id, channel.id) or channel
        place = self._build(channel)
        if not is_hidden(channel):
            known[channel.id] = place
        return place

    def in_use(self, server: int) -> Mapping[int, Place]:
        """Returns the server's cached places, by channel id."""
        return self._by_server[server]

    def refresh_channel(self, channel: Channel) -> None:
        """Rebuilds a channel's Place and those under it. Reports even if unchanged, to lift a refused send's block."""
        for place in list(self._by_server[channel.guild.id].values()):
            if channel.id in place.lineage:
                self._rebuild(place, always_report=True)
        threads = [thread for thread in channel.guild.threads if thread.parent_id == channel.id]
        self._report_unused([channel, *threads])

    def refresh_server(self, server: int, *, always_report: bool = True) -> None:
        self._common_roles.pop(server, None)
        for place in list(self._by_server[server].values()):
            self._rebuild(place, always_report=always_report)
        if always_report and (guild := next((guild for _, guild in self._roster.guilds(server)), None)):
            self._report_unused([*guild.channels, *guild.threads])

    def refresh_all(self) -> None:
        for server in list(self._by_server):
            self.refresh_server(server, always_report=False)

    def close(self, server: int, channel: int, *, deleted: bool) -> None:
        self._by_server[server].pop(channel, None)
        self._submit(PlaceClosed(channel_key(channel), deleted))

    def forget_if_left(self, server: int) -> None:
        if not any(client.get_guild(server) for client in self._roster.clients.values()):
            self._by_server.pop(server, None)
            self._common_roles.pop(server, None)

    def _rebuild(self, old: Place, *, always_report: bool) -> None:
        if channel := self._find(old.server, old.channel):
            place = old.closed() if is_hidden(channel) else self._build(channel)
        elif any(self._roster.guilds(old.server)):
            self.close(old.server, old.channel, deleted=False)  # perhaps only out of sight, so nothing is erased
            return
        else:
            place = old.closed()  # an outage: it comes back with the server
        self._by_server[old.server][old.channel] = place
        if always_report or place != old:
            self._submit(PlaceChanged(place))

    def _report_unused(self, channels: Iterable[Channel]) -> None:
        """Reports the present state of uncached channels, as the engine may hold stale ones from before a restart."""
        for channel in channels:
            if isinstance(channel, discord.abc.Messageable) and channel.id not in self._by_server[channel.guild.id]:
                found = self._find(channel.guild.id, channel.id)
                if found and not is_hidden(found):
                    self._submit(PlaceChanged(self._build(found)))
                else:
                    self._submit(PlaceClosed(channel_key(channel.id), deleted=False))

    def _find(self, server: int, channel: int) -> Channel | None:
        """Finds a channel in the personas' caches, preferring the copy of a persona that can see it."""
        views = (guild.get_channel_or_thread(channel) for _, guild in self._roster.guilds(server))
        return min(filter(None, views), key=is_hidden, default=None)

    def _build(self, channel: Channel) -> Place:
        guild = channel.guild
        thread = channel if isinstance(channel, discord.Thread) else None
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        return Place(
            key=channel_key(channel.id),
            personas=frozenset(persona for persona, view in self._roster.guilds(guild.id) if can_send(view, channel)),
            server=guild.id,
            channel=channel.id,
            parent=thread.parent_id if thread else 0,
            category=(home.category_id or 0) if home else 0,
            private=home is None or is_private(home, self._ordinary_roles(guild.id)),
            private_thread=thread is not None and thread.is_private(),
            slowmode_s=getattr(channel, "slowmode_delay", 0),  # a category has none
            server_size=guild.member_count or 0,
            is_forum=isinstance(channel, discord.ForumChannel),
        )

    def _ordinary_roles(self, server: int) -> frozenset[int]:
        """Returns the cached `common_roles`. Empty if the member list is incomplete, so doubt counts as private."""
        if server not in self._common_roles:
            views = (guild for _, guild in self._roster.guilds(server))
            complete = next(
                (view for view in views if len(view.members) >= NEARLY_ALL * (view.member_count or 0)), None
            )
            self._common_roles[server] = common_roles(complete) if complete else frozenset()
        return self._common_roles[server]
