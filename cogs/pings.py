"""Helpers for reminder pings: choosing the persona that sends one, and checking whether it was delivered."""

from collections.abc import Sequence
from datetime import UTC, datetime

import discord

from bot.domain.events import SendFault
from bot.domain.place import Place
from bot.domain.transport import SendError
from cogs.roster import Roster

CLOCK_SKEW_S = 120  # between this host and Discord
MOST_SEARCHED = 1000  # it lands within a minute of its attempt, or not at all


def addressed(member: int, text: str) -> str:
    return f"<@{member}> {text}"


def pinging_only(members: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(member) for member in members]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


def choose_messenger(roster: Roster, persona: str, place: Place, anyone: bool) -> str | None:
    configured = [entry.preset for entry in roster.present_config().settings.personas]
    ready = [name for name, client in roster.clients.items() if client.is_ready()]
    # A server's data comes in before its client is ready, and is all that a send there needs.
    able = [name for name, _ in roster.guilds(place.server)] if place.server else ready
    if persona in able:
        return persona
    if persona in configured and not anyone and not _has_left(roster, persona, place):
        return None
    if able:
        return able[0]
    # With no persona left in that server, the send is refused, and a DM follows.
    gone = [name for name in (persona, *ready) if _has_left(roster, name, place)]
    return gone[0] if gone and (anyone or set(gone) >= set(configured)) else None


def require_reach(roster: Roster, persona: str, place: Place, member: int) -> None:
    """Raises SendError if the persona has left or the member cannot see the channel. Discord would accept the ping."""
    if _has_left(roster, persona, place):
        raise SendError(SendFault.GONE, f"{persona} is no longer in that server")
    guild = roster.guild(persona, place.server)
    if guild is None or not (roster.clients[persona].intents.members and guild.chunked):
        return
    reader, channel = guild.get_member(member), guild.get_channel(place.parent or place.channel)
    if reader is None or (channel and not channel.permissions_for(reader).view_channel):
        raise SendError(SendFault.FORBIDDEN, "the member can no longer see the channel")


async def find_ping(channel: discord.PartialMessageable, roster: Roster, contents: set[str], since: float) -> bool:
    """Whether a persona has posted any of `contents` since `since`. Matches text, as fetched messages lack a nonce."""
    after = datetime.fromtimestamp(since - CLOCK_SKEW_S, UTC)
    async for message in channel.history(limit=MOST_SEARCHED, after=after):
        if message.author.id in roster.by_user and message.content in contents:
            return True
    return False


def _has_left(roster: Roster, persona: str, place: Place) -> bool:
    """Whether the persona is known to have left the place's server. An outage does not count."""
    client = roster.clients.get(persona)
    return bool(place.server and client and client.is_ready() and client.get_guild(place.server) is None)
