"""Fetches messages and channel history from Discord."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import discord

from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import Fetched, MessageLink
from bot.engine.state.policy import resolve_policy
from bot.engine.state.server import Server
from cogs.access import VoiceChannel
from cogs.internals import role_ids
from cogs.lookup.attachments import text_files
from cogs.lookup.details import read_details
from cogs.messages import is_chat, time_of, translate
from cogs.roster import Roster

MOST_NOTICES = 300  # talk that lies behind more than these is not recent
PAGE = 100
MOST_SINGLE_FETCHES = 2
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
COMMAND_ANSWERS = (discord.MessageType.chat_input_command, discord.MessageType.context_menu_command)


async def read_history(
    channel: discord.PartialMessageable, place: Place, roster: Roster, persona: str, limit: int, after: int
) -> tuple[Message, ...]:
    """Fetches up to `limit` chat messages, oldest first: the latest, or those after `after`. Notices do not count."""
    pages = (
        channel.history(limit=None, after=discord.Object(after))
        if after
        else channel.history(limit=limit + MOST_NOTICES)
    )
    found = []
    async for message in pages:
        if is_chat(message):
            reactions = sum(reaction.count - reaction.me for reaction in message.reactions)
            found.append(replace(translate(message, place, roster), reactions=reactions))
        if len(found) >= limit:
            break
    if not after:
        found.reverse()
    return await with_roles(found, roster, persona)


async def may_read_history(guild: discord.Guild, place: Place, member: int, cache_is_current: bool) -> bool:
    found = (guild.get_member(member) if cache_is_current else None) or await guild.fetch_member(member)
    channel = guild.get_channel(place.parent or place.channel)
    granted = channel.permissions_for(found) if channel else discord.Permissions.none()
    return granted.read_message_history and (granted.connect or not isinstance(channel, VoiceChannel))


async def read_around(
    channel: discord.PartialMessageable, place: Place, roster: Roster, persona: str, id_: int, limit: int
) -> tuple[Message, ...]:
    page = channel.history(limit=limit, around=discord.Object(id_))
    return await with_roles([translate(each, place, roster) async for each in page if is_chat(each)], roster, persona)


async def read_message(
    channel: discord.PartialMessageable, place: Place, roster: Roster, persona: str, id_: int
) -> Fetched | None:
    message = await _fetch(channel, id_)
    if message is None or not (is_chat(message) or message.type in COMMAND_ANSWERS):
        return None
    [translated] = await with_roles([translate(message, place, roster)], roster, persona)
    if used := message.interaction_metadata:  # the answer to a command may repeat what its user typed
        translated = replace(translated, addressees=translated.addressees | {used.user.id})
    source = message.reference if message.message_snapshots else None
    forwards = MessageLink(source.guild_id or 0, source.channel_id, source.message_id or 0) if source else None
    return Fetched(translated, text_files(message), read_details(message, roster), forwards)


async def read_thread_title(place: Place, roster: Roster, persona: str) -> Message | None:
    guild = roster.guild(persona, place.server)
    if not (thread := guild.get_thread(place.channel) if guild else None):
        return None
    title = Message(0, place, time_of(thread.id), thread.owner_id, "", thread.name)
    return (await with_roles([title], roster, persona))[0]


async def with_roles(messages: Sequence[Message], roster: Roster, persona: str) -> tuple[Message, ...]:
    """Fills in the authors' roles, which fetched messages lack. Skipped unless the config ignores some role."""
    config, roles = roster.present_config(), {}
    places = {message.place for message in messages}
    ignored = frozenset[int]().union(
        *(resolve_policy(config, Server(place.server), place).rules.ignore.roles for place in places)
    )
    if ignored and (server := messages[0].place.server):
        guild, cache_is_current = roster.guild(persona, server), roster.clients[persona].intents.members
        for member in {each.author for each in messages if not (each.persona or each.bot or each.proxied)} - {0}:
            roles[member] = await _roles_of(guild, member, cache_is_current, ignored) if guild else ignored
    return tuple(replace(message, roles=roles.get(message.author, message.roles)) for message in messages)


async def read_changes(channel: discord.PartialMessageable, messages: Collection[int]) -> dict[int, float]:
    """Maps message ids to their edit time: 0 if never edited, infinity if deleted. Unchecked ids are left out."""
    changes = {}
    if len(messages) > 1:
        page = channel.history(limit=PAGE, after=discord.Object(min(messages) - 1))
        changes = {message.id: _edited_at(message) async for message in page if message.id in messages}
    # Being left out of a page proves nothing: without the permission to read, Discord answers with an empty one.
    for missing in sorted(set(messages) - changes.keys())[:MOST_SINGLE_FETCHES]:
        message = await _fetch(channel, missing)
        changes[missing] = _edited_at(message) if message else math.inf
    return changes


async def is_deleted(client: discord.Client, channel: int) -> bool:
    try:
        await client.fetch_channel(channel)
    except discord.NotFound as error:
        if error.code != UNKNOWN_CHANNEL:
            raise
        return True
    return False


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
