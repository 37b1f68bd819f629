"""Listens for the server, channel, thread and role events that can change a `Place`."""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.base.tasks import Tasks
from bot.base.translation import find_language
from bot.domain.events import Nicknamed, Reconnected, ServerLeft, ServerSeen, ServersListed
from bot.domain.place import Place
from cogs.access import is_hidden, own_permissions
from cogs.application import UNREACHABLE, describe_failure
from cogs.internals import repeat_member_request, role_ids, uncache_channels, uncache_thread
from cogs.listeners.members import MemberListener
from cogs.refusals import UNKNOWN_CHANNEL
from cogs.shared import Shared

log = logging.getLogger(__name__)

PAUSE_S = 0.2  # before each request, as a server can have thousands of archived threads
RETRY_WAIT_S = 30

RECOUNT_DELAY_S_PER_MEMBER = 0.002  # counting roles takes longer in a large server, so it is done less often there
MEMBER_LIST_EVERY_S = 30  # Discord's limit


class MissedDeletions:
    """Finds missed deletions by fetching each known channel that is no longer listed, as it may only be archived."""

    def __init__(self, persona: str, shared: Shared) -> None:
        self._persona = persona
        self._shared = shared
        self._waiting: dict[int, dict[int, Place]] = {}  # by server, then channel
        self._tasks = Tasks()
        self._looking: asyncio.Task[None] | None = None

    def look_in(self, server: int) -> None:
        self._waiting.setdefault(server, {}).update(self._shared.places.in_use(server))
        if self._looking is None or self._looking.done():
            self._looking = self._tasks.start("looking for deleted channels", self._look())

    async def close(self) -> None:
        await self._tasks.cancel()

    async def _look(self) -> None:
        while self._waiting:
            await asyncio.sleep(PAUSE_S)  # servers arrive in a burst
            batch, self._waiting = self._waiting, {}
            for server, known in batch.items():
                known |= {place.channel: place for place in self._shared.runner.engine.places_in(server)}
            places = [place for known in batch.values() for place in known.values()]
            for place in sorted(places, key=lambda place: bool(place.parent)):  # channels before threads
                await self._check(place)

    async def _check(self, place: Place) -> None:
        guild = self._shared.roster.guild(self._persona, place.server)
        if guild is None or guild.get_channel_or_thread(place.channel):
            return
        if (parent := guild.get_channel(place.parent)) and is_hidden(parent):
            return  # it would be refused, and Discord bans an address for many refusals
        await asyncio.sleep(PAUSE_S)
        try:
            await guild.fetch_channel(place.channel)
        except (discord.NotFound, discord.Forbidden) as refusal:
            if refusal.code == UNKNOWN_CHANNEL:
                self._shared.places.close(place.server, place.channel, deleted=True)
        except UNREACHABLE as error:
            log.warning("Cannot tell yet whether %s was deleted (%s)", place.label, describe_failure(error))
            self._waiting.setdefault(place.server, {})[place.channel] = place
            await asyncio.sleep(RETRY_WAIT_S)


class ServerListener:
    def __init__(self, persona: str, shared: Shared, members: MemberListener) -> None:
        self._persona = persona
        self._submit = shared.runner.submit
        self._roster = shared.roster
        self._places = shared.places
        self._members = members
        self._timers: dict[tuple[int, str], asyncio.TimerHandle] = {}
        self._deletions = MissedDeletions(persona, shared)
        self._in_outage: set[int] = set()
        self._awaiting_members: set[int] = set()
        self._asking = Tasks()

    async def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        await self._asking.cancel()
        await self._deletions.close()

    def on_shard_connect(self, _: int) -> None:
        """Reports a new gateway session. Fires on READY, before any other event, and not on a resume."""
        self._submit(Reconnected(self._persona))

    def on_ready(self) -> None:
        if not (client := self._roster.clients.get(self._persona)):
            return  # it was stopped while connecting
        self._submit(ServersListed(self._persona, frozenset(guild.id for guild in client.guilds)))
        log.info("%s is online as %s, in %d server(s)", self._persona, client.user, len(client.guilds))

    def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._in_outage:
            self._in_outage.remove(guild.id)
            self._submit(Reconnected(self._persona, guild.id))
        self._deletions.look_in(guild.id)
        self._places.refresh_server(guild.id)
        self._watch_timeout(guild.me)
        self._members.catch_up(guild)
        candidates = map(self._places.of, filter(None, (guild.system_channel, *guild.text_channels)))
        greet_in = next((place for place in candidates if self._persona in place.personas and not place.private), None)
        self._submit(Nicknamed(self._persona, guild.id, guild.me.display_name))
        self._submit(ServerSeen(self._persona, guild.id, greet_in, find_language(guild.preferred_locale.value)))

    on_guild_join = on_guild_available

    def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._in_outage.add(guild.id)
        uncache_channels(guild)  # discord.py would keep those that are deleted meanwhile
        self._places.refresh_server(guild.id)

    def on_member_list_refused(self, server: int, retry_after_s: float) -> None:
        if server not in self._awaiting_members:
            self._awaiting_members.add(server)
            self._asking.start("asking for a member list", self._ask_for_members(server, retry_after_s))

    def on_guild_remove(self, guild: discord.Guild) -> None:
        self._members.forget(guild.id)
        self._places.forget_if_left(guild.id)
        self._places.refresh_server(guild.id)
        self._submit(ServerLeft(self._persona, guild.id))

    def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        self._places.refresh_channel(channel)  # another persona may have heard a message there already

    def on_guild_channel_update(self, before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel) -> None:
        if channel.id in self._places.in_use(channel.guild.id) and is_hidden(before) and not is_hidden(channel):
            # It heard of no edit or deletion there while it was kept out.
            self._submit(Reconnected(self._persona, channel.guild.id))
        self._places.refresh_channel(channel)

    def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._places.close(channel.guild.id, channel.id, deleted=True)

    def on_thread_update(self, _: discord.Thread, thread: discord.Thread) -> None:
        self.on_thread_join(thread)

    def on_thread_join(self, thread: discord.Thread) -> None:
        """Refreshes a thread's place, or closes it if archived or locked. Also fires for uncached threads' updates."""
        if thread.archived or thread.locked:
            self._roster.archived_posts.pop(thread.parent_id, None)
            self._places.close(thread.guild.id, thread.id, deleted=False)
        else:
            self._places.refresh_channel(thread)

    def on_thread_create(self, thread: discord.Thread) -> None:
        self._places.refresh_channel(thread)

    def on_thread_remove(self, thread: discord.Thread) -> None:
        """Refreshes a thread that the persona left. Uncaches a private one, which discord.py treats as writable."""
        if thread.is_private() and not own_permissions(thread.guild, thread.id, thread.parent_id).manage_threads:
            uncache_thread(thread)
        self._places.refresh_channel(thread)

    def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        self._places.close(deletion.guild_id, deletion.thread_id, deleted=True)

    def on_guild_role_update(self, before: discord.Role, role: discord.Role) -> None:
        if before.permissions != role.permissions:  # dragging one role updates many, to no effect
            self._places.refresh_server(role.guild.id)

    def on_guild_role_delete(self, role: discord.Role) -> None:
        self._places.refresh_server(role.guild.id)

    def on_member_update(self, before: discord.Member, member: discord.Member) -> None:
        if member.id == member.guild.me.id:
            self._places.refresh_server(member.guild.id)
            self._watch_timeout(member)
            self._submit(Nicknamed(self._persona, member.guild.id, member.display_name))
        elif role_ids(before) != role_ids(member):
            self._recount_soon(member.guild)

    def on_member_join(self, member: discord.Member) -> None:
        self._recount_soon(member.guild)

    on_member_remove = on_member_join

    async def _ask_for_members(self, server: int, wait_s: float) -> None:
        await asyncio.sleep(wait_s)
        while client := self._roster.clients.get(self._persona):
            ask_again = asyncio.get_running_loop().time() + MEMBER_LIST_EVERY_S + 1
            with suppress(*UNREACHABLE, discord.ConnectionClosed):
                async with asyncio.timeout_at(ask_again):
                    await repeat_member_request(client, server)
                break
            await asyncio.sleep(ask_again - asyncio.get_running_loop().time())
        self._awaiting_members.remove(server)
        self._places.refresh_server(server, always_report=False)

    def _watch_timeout(self, me: discord.Member) -> None:
        """Schedules a refresh for when the bot's timeout is over by both Discord's and the host's clock."""
        until = me.timed_out_until.timestamp() if me.timed_out_until else 0
        if (left_s := until - min(self._roster.clock.now(), time.time())) > 0:
            self._refresh_later(me.guild.id, "timeout", left_s + 1)

    def _recount_soon(self, guild: discord.Guild) -> None:
        """Schedules one recount of the roles that most members hold, which decide which channels are private."""
        if (guild.id, "recount") not in self._timers:
            self._refresh_later(guild.id, "recount", (guild.member_count or 0) * RECOUNT_DELAY_S_PER_MEMBER)

    def _refresh_later(self, server: int, reason: str, delay_s: float) -> None:
        def refresh() -> None:
            del self._timers[server, reason]
            self._places.refresh_server(server, always_report=reason == "timeout")  # which lifts a block

        if earlier := self._timers.get((server, reason)):
            earlier.cancel()
        self._timers[server, reason] = asyncio.get_running_loop().call_later(delay_s, refresh)
