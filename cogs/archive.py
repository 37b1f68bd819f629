"""The Discord `Archive`: fetches history, single messages, pins and search results for every persona."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import discord

from bot.domain.brief import ChannelInfo
from bot.domain.events import Message, SendFault
from bot.domain.place import Place, channel_key
from bot.domain.transport import (
    SEARCH_PAGE,
    Archive,
    Fetched,
    ForumPost,
    MessageLink,
    Pin,
    ScheduledEvent,
    SendError,
    TextFile,
)
from bot.engine.state.policy import resolve_policy
from bot.engine.state.server import Server
from cogs.access import VoiceChannel, own_permissions, views_allow_quote
from cogs.internals import message_from, request_search, role_ids, thread_from
from cogs.lookup.contents import read_details, read_start, text_files
from cogs.lookup.events import read_events
from cogs.lookup.setting import read_setting
from cogs.messages import is_chat, time_of, translate
from cogs.places import Places
from cogs.refusals import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, as_send_error
from cogs.roster import Roster

MOST_NAMES = 1000
MOST_PINS = 100
MOST_ARCHIVED = 500  # posts of a forum; each hundred takes a request
MOST_NOTICES = 300  # talk that lies behind more than these is not recent
PAGE = 100
MOST_SINGLE_FETCHES = 2
LONGEST_SLOP = 100  # words between those searched for
COMMAND_ANSWERS = (discord.MessageType.chat_input_command, discord.MessageType.context_menu_command)


class DiscordArchive(Archive):
    def __init__(self, roster: Roster) -> None:
        self._roster = roster

    def setting(self, persona: str, place: Place) -> ChannelInfo:
        guild = self._roster.guild(persona, place.server)
        return read_setting(guild, place, self._roster) if guild else ChannelInfo()

    @as_send_error()
    async def pins(self, place: Place) -> tuple[Pin, ...]:
        persona, cache = self._reader(place), self._roster.pins
        channel = await self._reach(persona, place)
        if (pins := cache.get(channel.id)) is None:
            cache[channel.id] = None  # a change during the fetch removes this, and the result is then not cached
            pinned = [each async for each in channel.pins(limit=MOST_PINS) if is_chat(each)]
            pins = [Pin(translate(each, place, self._roster), each.pinned_at.timestamp()) for each in pinned]
            if channel.id in cache:
                cache[channel.id] = pins
        messages = await self._with_roles([replace(pin.message, place=place) for pin in pins], persona)
        return tuple(map(Pin, messages, (pin.pinned_at for pin in pins)))

    @as_send_error()
    async def events(self, persona: str, place: Place) -> list[ScheduledEvent]:
        guild = self._roster.guild(persona, place.server)
        events = read_events(guild, place, self._roster) if guild else []
        written = await self._with_roles([event.description for event in events], persona)
        return [event._replace(description=message) for event, message in zip(events, written, strict=True)]

    def member_names(self, persona: str, place: Place) -> list[str]:
        guild = self._roster.guild(persona, place.server)
        if guild is None or (guild.member_count or 0) > MOST_NAMES:
            return []
        return [member.display_name for member in guild.members if not member.bot]

    def places(self, persona: str, server: int) -> list[Place]:
        if not (guild := self._roster.guild(persona, server)):
            return []
        channels = [each for each in (*guild.channels, *guild.threads) if not isinstance(each, discord.CategoryChannel)]
        channels.sort(key=lambda channel: channel.last_message_id or 0, reverse=True)
        places = map(self._untracked_places().of, channels)
        return [place for place in places if own_permissions(guild, place.channel, place.parent).read_message_history]

    @as_send_error()
    async def posts(self, persona: str, forum: Place) -> list[ForumPost]:
        channel, cache = self._guild(persona, forum).get_channel(forum.channel), self._roster.archived_posts
        if not isinstance(channel, discord.ForumChannel):
            return []
        if (archived := cache.get(channel.id)) is None:
            archived = cache[channel.id] = [each async for each in channel.archived_threads(limit=MOST_ARCHIVED)]
        return [
            ForumPost(
                replace(forum, key=channel_key(post.id), channel=post.id, parent=forum.channel, is_forum=False),
                post.name,
                tuple(tag.name for tag in post.applied_tags),
            )
            for post in {each.id: each for each in (*archived, *channel.threads)}.values()
        ]

    @as_send_error()
    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        guild = self._guild(persona, within[0])
        query = {
            "content": words,
            "slop": LONGEST_SLOP,
            "author_type": "user",
            "max_id": before,
            "sort_by": "relevance",
            "limit": SEARCH_PAGE,
            "include_nsfw": "true",  # `can_quote` has kept such a channel out where it does not belong
        }
        answer = await request_search(guild, [*query.items(), *(("channel_id", place.channel) for place in within)])
        if "messages" not in answer or (answer.get("doing_deep_historical_index") and not answer["messages"]):
            raise SendError(SendFault.TRANSIENT, "Discord has not indexed the server yet")
        known, places = {place.channel: place for place in within}, self._untracked_places()
        for data in answer.get("threads") or ():  # an archived one is in no cache
            if (thread := thread_from(guild, data)).id not in known and thread.parent_id in known:
                known[thread.id] = places.of(thread)
        found = []
        for data in (hit for group in answer["messages"] for hit in group):
            place = known.get(int(data["channel_id"]))
            if place and is_chat(message := message_from(await self._reach(persona, place), data)):
                found.append(translate(message, place, self._roster))
        return await self._with_roles(found, persona)

    @as_send_error()
    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        persona = self._reader(place)
        page = (await self._reach(persona, place)).history(limit=limit, around=discord.Object(message))
        found = [translate(each, place, self._roster) async for each in page if is_chat(each)]
        return await self._with_roles(found, persona)

    @as_send_error()
    async def history(self, place: Place, limit: int, after: int = 0) -> tuple[Message, ...]:
        channel, found = await self._reach(persona := self._reader(place), place), []
        start = discord.Object(after) if after else None
        async for message in channel.history(limit=None if after else limit + MOST_NOTICES, after=start):
            if is_chat(message):
                reactions = sum(reaction.count - reaction.me for reaction in message.reactions)
                found.append(replace(translate(message, place, self._roster), reactions=reactions))
            if len(found) >= limit:
                break
        return await self._with_roles(found if after else found[::-1], persona)

    @as_send_error()
    async def message(self, place: Place, message: int) -> Fetched | None:
        found = await _fetch(await self._reach(persona := self._reader(place), place), message)
        if found is None or not (is_chat(found) or found.type in COMMAND_ANSWERS):
            return None
        [translated] = await self._with_roles([translate(found, place, self._roster)], persona)
        if used := found.interaction_metadata:  # the answer to a command may repeat what its user typed
            translated = replace(translated, addressees=translated.addressees | {used.user.id})
        source = found.reference if found.message_snapshots else None
        forwards = MessageLink(source.guild_id or 0, source.channel_id, source.message_id or 0) if source else None
        return Fetched(translated, text_files(found), read_details(found, self._roster), forwards)

    @as_send_error()
    async def changes(self, place: Place, messages: Collection[int]) -> dict[int, float] | None:
        if not place.is_dm and await self._is_deleted(place):
            return None
        if not messages:
            return {}
        channel, changes = await self._reach(self._reader(place), place), {}
        if len(messages) > 1:
            page = channel.history(limit=PAGE, after=discord.Object(min(messages) - 1))
            changes = {message.id: _edited_at(message) async for message in page if message.id in messages}
        # Being left out of a page proves nothing: without the permission to read, Discord answers with an empty one.
        for missing in sorted(set(messages) - changes.keys())[:MOST_SINGLE_FETCHES]:
            message = await _fetch(channel, missing)
            changes[missing] = _edited_at(message) if message else math.inf
        return changes

    @as_send_error()
    async def thread_title(self, place: Place) -> Message | None:
        if not (thread := self._guild(persona := self._reader(place), place).get_thread(place.channel)):
            return None
        title = Message(0, place, time_of(thread.id), thread.owner_id, "", thread.name)
        return (await self._with_roles([title], persona))[0]

    async def thread_opening(self, place: Place) -> Fetched | None:
        if place.private_thread or not (parent := self._guild(self._reader(place), place).get_channel(place.parent)):
            return None
        source = place if isinstance(parent, discord.ForumChannel) else self._untracked_places().of(parent)
        return await self.message(source, place.channel)  # a thread has its opening message's id

    @as_send_error()
    async def read_file(self, file: TextFile, most_bytes: int) -> str:
        client = next((client for client in self._roster.clients.values() if not client.is_closed()), None)
        if client is None:
            raise SendError(SendFault.TRANSIENT, "no persona is connected")
        return await read_start(client, file, most_bytes)

    @as_send_error()
    async def quotable_source(self, persona: str, link: MessageLink, destination: Place) -> Place | None:
        if not link.server:
            return destination if self._roster.dm_channels.get((persona, destination.member)) == link.channel else None
        guild = self._roster.guild(persona, link.server)
        if guild is None or not (destination.is_dm or link.server == destination.server):
            return None
        try:  # an archived thread is in no cache
            channel = guild.get_channel_or_thread(link.channel) or await guild.fetch_channel(link.channel)
        except discord.InvalidData:  # it is not in the server that the link names
            return None
        source = self._untracked_places().of(channel)
        if destination.is_dm:  # a member's permissions show neither their age nor which private threads they are in
            return None if source.private_thread or channel.is_nsfw() else source
        return source if self.can_quote(source, destination) else None

    @as_send_error()
    async def may_read_history(self, persona: str, place: Place, member: int) -> bool:
        guild = self._guild(persona, place)
        cached = guild.get_member(member) if self._roster.clients[persona].intents.members else None
        found, channel = cached or await guild.fetch_member(member), guild.get_channel(place.parent or place.channel)
        granted = channel.permissions_for(found) if channel else discord.Permissions.none()
        return granted.read_message_history and (granted.connect or not isinstance(channel, VoiceChannel))

    def can_quote(self, source: Place, destination: Place) -> bool:
        if source.is_dm or source.server != destination.server:
            return source.key == destination.key
        return views_allow_quote((guild for _, guild in self._roster.guilds(source.server)), source, destination)

    async def _is_deleted(self, place: Place) -> bool:
        """Whether Discord says that a channel is gone. An archived thread is in no cache either, so that is asked."""
        if not (views := dict(self._roster.guilds(place.server))):
            raise SendError(SendFault.TRANSIENT, "no persona is connected there")
        if any(guild.get_channel_or_thread(place.channel) for guild in views.values()):
            return False
        persona = max(views, key=lambda persona: self._reads_history(persona, place))
        try:
            await self._roster.clients[persona].fetch_channel(place.channel)
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            return True
        return False

    async def _with_roles(self, messages: Sequence[Message], persona: str) -> tuple[Message, ...]:
        """Fills in the authors' roles, which fetched messages lack. Skipped unless the config ignores some role."""
        config, roles = self._roster.present_config(), {}
        places = {message.place for message in messages}
        ignored = frozenset[int]().union(
            *(resolve_policy(config, Server(place.server), place).rules.ignore.roles for place in places)
        )
        if ignored and (server := messages[0].place.server):
            guild, cache_is_current = self._roster.guild(persona, server), self._roster.clients[persona].intents.members
            for member in {each.author for each in messages if not (each.persona or each.bot or each.proxied)} - {0}:
                roles[member] = await _roles_of(guild, member, cache_is_current, ignored) if guild else ignored
        return tuple(replace(message, roles=roles.get(message.author, message.roles)) for message in messages)

    def _untracked_places(self) -> Places:
        """Returns a throwaway `Places`, so that a lookup does not make the shared one track these channels."""
        return Places(self._roster, lambda _: None)

    def _guild(self, persona: str, place: Place) -> discord.Guild:
        if not (guild := self._roster.guild(persona, place.server)):
            raise SendError(SendFault.TRANSIENT, f"{persona} is not connected there")
        return guild

    async def _reach(self, persona: str, place: Place) -> discord.PartialMessageable:
        client = self._roster.clients.get(persona)
        guild = self._roster.guild(persona, place.server)
        if client is None or client.user is None or (guild is None and not place.is_dm):
            raise SendError(SendFault.TRANSIENT, f"{persona} is not connected there")
        if guild is None:
            if (persona, place.member) not in self._roster.dm_channels:
                opened = await client.create_dm(discord.Object(place.member))
                self._roster.note_dm(persona, place.member, opened.id)
            return client.get_partial_messageable(self._roster.dm_channels[persona, place.member])
        return client.get_partial_messageable(place.channel, guild_id=place.server)

    def _reads_history(self, persona: str, place: Place) -> bool:
        if place.is_dm:
            return True
        guild = self._roster.guild(persona, place.server)
        return guild is not None and own_permissions(guild, place.channel, place.parent).read_message_history

    def _reader(self, place: Place) -> str:
        if place.is_dm and place.personas:
            return min(place.personas)
        views = dict(self._roster.guilds(place.server))
        if not views:
            raise SendError(SendFault.TRANSIENT, "no persona is connected there")
        if not any(guild.get_channel(place.parent or place.channel) for guild in views.values()):
            raise SendError(SendFault.GONE, "the channel is gone")
        for persona in views:
            if self._reads_history(persona, place) and (not place.private_thread or persona in place.personas):
                return persona
        raise SendError(SendFault.FORBIDDEN, "no persona has Read Message History there")


async def _fetch(channel: discord.PartialMessageable, message: int) -> discord.Message | None:
    try:
        return await channel.fetch_message(message)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return None


def _edited_at(message: discord.Message) -> float:
    return message.edited_at.timestamp() if message.edited_at else 0


async def _roles_of(
    guild: discord.Guild, member: int, cache_is_current: bool, ignored: frozenset[int]
) -> frozenset[int]:
    cached = guild.get_member(member) if cache_is_current else None
    if cache_is_current and guild.chunked and not cached:
        return ignored  # as below, but old talk has many such authors, and asking about each takes too long
    try:
        return role_ids(cached or await guild.fetch_member(member))
    except discord.NotFound:
        return ignored  # they have left, and may have held one
