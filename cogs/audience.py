"""Whether all who can read one channel can read another.

It reasons from roles and overwrites, about every member there could be. A list of the members there are would need a
privileged intent, and could be out of date.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import discord

from bot.domain.place import Place
from cogs.access import VoiceChannel, is_hidden
from cogs.internals import overwrite_bits, roles_by_id

VIEW = discord.Permissions(view_channel=True).value
READ_BACK = discord.Permissions(view_channel=True, read_message_history=True).value
READ_BACK_IN_CALL = READ_BACK | discord.Permissions(connect=True).value  # a voice channel's chat needs Connect too
ADMINISTRATOR = discord.Permissions(administrator=True).value

Overwrite = tuple[int, int]  # allowed and denied
NO_OVERWRITE = (0, 0)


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
