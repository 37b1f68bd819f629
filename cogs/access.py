"""Who can read and write where, worked out from one client's cache."""

from collections import Counter

import discord

from cogs.application import NEEDED_PERMISSIONS
from cogs.internals import role_ids

Channel = discord.abc.GuildChannel | discord.Thread
VoiceChannel = discord.VoiceChannel | discord.StageChannel

PLACEHOLDER_NAME = "___hidden___"
STAFF_PERMISSIONS = discord.Permissions(
    administrator=True,
    manage_guild=True,
    manage_channels=True,
    manage_roles=True,
    manage_messages=True,
    kick_members=True,
    ban_members=True,
    moderate_members=True,
)


def own_permissions(guild: discord.Guild, channel: int, parent: int = 0) -> discord.Permissions:
    """Returns the persona's permissions in a channel. A thread uses its parent's, so it need not be cached."""
    source = guild.get_channel(parent or channel)
    granted = source.permissions_for(guild.me) if source else discord.Permissions.none()
    if isinstance(source, VoiceChannel) and not granted.connect:
        granted.read_message_history = False
    return granted


def is_hidden(channel: Channel) -> bool:
    """Whether the persona cannot see this channel, in which case only the channel's id can be trusted.

    Discord sends a placeholder that denies @everyone, and discord.py drops the flag that marks it. The name gives it
    away in the moment between a persona's becoming an administrator and the real channel's arrival.
    """
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if home is None:
        return True
    viewer = home.guild.default_role if home.name == PLACEHOLDER_NAME else home.guild.me
    return not home.permissions_for(viewer).view_channel


def can_send(guild: discord.Guild, channel: Channel) -> bool:
    """Whether a persona may post in the channel, going by its own cached `guild`. Timeouts are covered."""
    if isinstance(channel, discord.Thread):
        if channel.locked or (channel.is_private() and guild.get_thread(channel.id) is None):
            return False
        granted = own_permissions(guild, channel.id, channel.parent_id)
        return granted.view_channel and granted.send_messages_in_threads
    # Another persona may have heard of a new channel, and of a mention in it, before this one.
    granted = (guild.get_channel(channel.id) or channel).permissions_for(guild.me)
    return isinstance(channel, discord.abc.Messageable) and granted.view_channel and granted.send_messages


def missing_permissions(guild: discord.Guild, channel: Channel) -> list[str]:
    """Lists the needed permissions that the persona lacks in a channel, by their names in Discord's settings."""
    in_thread = isinstance(channel, discord.Thread)
    granted = own_permissions(guild, channel.id, channel.parent_id if isinstance(channel, discord.Thread) else 0)
    if not granted.view_channel:
        return [NEEDED_PERMISSIONS["view_channel"]]
    needed = dict(NEEDED_PERMISSIONS)
    if in_thread or isinstance(channel, discord.ForumChannel):
        del needed["send_messages"]
    if not granted.send_messages:  # these two then read as missing whatever their switches say
        del needed["attach_files"], needed["embed_links"]
    if isinstance(channel, VoiceChannel) and not granted.connect:
        del needed["read_message_history"]
        needed["connect"] = "Connect"
    return [label for flag, label in needed.items() if not getattr(granted, flag)]


def common_roles(guild: discord.Guild) -> frozenset[int]:
    """Roles that most people hold, such as "verified". A staff role is never one, however small the server."""
    people = [member for member in guild.members if not member.bot]
    held = Counter(role for member in people for role in role_ids(member))
    return frozenset(
        role.id
        for role in guild.roles
        if held[role.id] * 2 > len(people) and not role.permissions.value & STAFF_PERMISSIONS.value
    )


def is_private(channel: discord.abc.GuildChannel, common: frozenset[int]) -> bool:
    guild = channel.guild
    ordinary = (guild.default_role, *filter(None, map(guild.get_role, common)))
    return not any(channel.permissions_for(role).view_channel for role in ordinary)
