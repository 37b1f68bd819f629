"""Who can read and write where, worked out from one client's cache.

Whether all who can read one channel can read another is reasoned from roles and overwrites, about every member there
could be. A list of the members there are would need a privileged intent, and could be out of date.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import discord

from bot.base.translation import mark
from bot.domain.place import Place
from cogs.application import NEEDED_PERMISSIONS
from cogs.internals import overwrite_bits, role_ids, roles_by_id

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

VIEW = discord.Permissions(view_channel=True).value
READ_BACK = discord.Permissions(view_channel=True, read_message_history=True).value
READ_BACK_IN_CALL = READ_BACK | discord.Permissions(connect=True).value  # a voice channel's chat needs Connect too
ADMINISTRATOR = discord.Permissions(administrator=True).value

Overwrite = tuple[int, int]  # allowed and denied
NO_OVERWRITE = (0, 0)


def own_permissions(guild: discord.Guild, channel: int, parent: int = 0) -> discord.Permissions:
    """Returns the persona's permissions in a channel. A thread uses its parent's, so it need not be cached."""
    source = guild.get_channel(parent or channel)
    granted = source.permissions_for(guild.me) if source else discord.Permissions.none()
    if isinstance(source, VoiceChannel) and not granted.connect:
        granted.read_message_history = False
    return granted


def member_can_read(member: discord.Member, place: Place) -> bool:
    """Whether a member can read a place's history. A private thread counts only for those who manage threads."""
    channel = member.guild.get_channel(place.parent or place.channel)
    granted = channel.permissions_for(member) if channel else discord.Permissions.none()
    return granted.read_message_history and (granted.manage_threads or not place.private_thread)


def moderates(member: object, place: Place) -> bool:
    """Whether somebody is a member who can manage messages in that place."""
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel(place.parent or place.channel)
    return channel is not None and channel.permissions_for(member).manage_messages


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
        needed["connect"] = mark("Connect")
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


class Membership(NamedTuple):
    """A role's or member's relevant permission bits, and its overwrites in the source and destination channels."""

    granted: int
    in_source: Overwrite
    in_destination: Overwrite


NOBODY_SPECIAL = Membership(0, NO_OVERWRITE, NO_OVERWRITE)


def views_allow_quote(views: Iterable[discord.Guild], source: Place, destination: Place) -> bool:
    """Whether `can_quote` holds for every persona that sees the destination, as one's cache may lag. False if none."""
    able = [view for view in views if _seen(view, destination)]
    return bool(able) and all(can_quote(view, source, destination) for view in able)


def _seen(guild: discord.Guild, place: Place) -> discord.abc.GuildChannel | None:
    channel = guild.get_channel(place.parent or place.channel)
    return None if channel is None or is_hidden(channel) else channel


def can_quote(guild: discord.Guild, source: Place, destination: Place) -> bool:
    """Whether all who can see `destination` can read `source`. A private thread may be quoted only in itself."""
    origin, target = _seen(guild, source), _seen(guild, destination)
    if origin is None or target is None:
        return False
    if source.key == destination.key:
        return True
    if source.private_thread or (_is_age_restricted(origin) and not _is_age_restricted(target)):
        return False
    needed = READ_BACK_IN_CALL if isinstance(origin, VoiceChannel) else READ_BACK
    in_source, in_destination = overwrite_bits(origin, needed), overwrite_bits(target, VIEW)

    def standing(id_: int, granted: int = 0) -> Membership:
        return Membership(granted & needed, in_source.get(id_, NO_OVERWRITE), in_destination.get(id_, NO_OVERWRITE))

    # Roles with no overwrite differ only in what they grant.
    grants = {id_: role.permissions.value & (needed | ADMINISTRATOR) for id_, role in roles_by_id(guild).items()}
    named = in_source.keys() | in_destination.keys()
    members = frozenset(map(standing, named - grants.keys()))
    everyone = grants.pop(guild.id)
    kinds = {(id_ if id_ in named else 0, granted) for id_, granted in grants.items() if not granted & ADMINISTRATOR}
    roles = frozenset(standing(*kind) for kind in kinds)
    return bool(everyone & ADMINISTRATOR) or _nobody_is_left_out(standing(guild.id, everyone), roles, members, needed)


@lru_cache(maxsize=1024)
def _nobody_is_left_out(
    everyone: Membership, roles: frozenset[Membership], members: frozenset[Membership], needed: int
) -> bool:
    """Whether every possible viewer of the destination can read the source. Checking pairs of roles is enough."""
    for first, second in combinations_with_replacement(roles | {NOBODY_SPECIAL}, 2):
        granted = everyone.granted | first.granted | second.granted
        for member in members | {NOBODY_SPECIAL}:
            tiers = ((everyone,), (first, second), (member,))
            there = _apply(granted, ([holder.in_source for holder in tier] for tier in tiers))
            here = _apply(granted, ([holder.in_destination for holder in tier] for tier in tiers))
            if here & VIEW and there != needed:
                return False
    return True


def _apply(granted: int, tiers: Iterable[list[Overwrite]]) -> int:
    """Applies tiers of permission overwrites to `granted`. A later tier wins; within a tier, allow beats deny."""
    for tier in tiers:
        for _, denied in tier:
            granted &= ~denied
        for allowed, _ in tier:
            granted |= allowed
    return granted


def _is_age_restricted(channel: discord.abc.GuildChannel) -> bool:
    return bool(getattr(channel, "nsfw", False))
