"""Finds the channel of a message that is linked, forwarded, or opened a thread."""

import discord

from bot.domain.place import Place
from bot.domain.transport import MessageLink
from cogs.audience import views_allow_quote
from cogs.lookup.search import passing_places
from cogs.roster import Roster


async def quotable_source(roster: Roster, persona: str, link: MessageLink, destination: Place) -> Place | None:
    """Returns the place of a linked message if it may be quoted in `destination`. See `Transport.quotable_source`."""
    if not link.server:
        return destination if roster.dm_channels.get((persona, destination.member)) == link.channel else None
    guild = roster.guild(persona, link.server)
    if guild is None or not (destination.is_dm or link.server == destination.server):
        return None
    try:  # an archived thread is in no cache
        channel = guild.get_channel_or_thread(link.channel) or await guild.fetch_channel(link.channel)
    except discord.InvalidData:  # it is not in the server that the link names
        return None
    source = passing_places(roster).of(channel)
    if destination.is_dm:  # a member's permissions show neither their age nor which private threads they are in
        return None if source.private_thread or channel.is_nsfw() else source
    views = (view for _, view in roster.guilds(link.server))
    return source if views_allow_quote(views, source, destination) else None


def place_of_opening(roster: Roster, persona: str, thread: Place) -> Place | None:
    """Returns where a thread's opening message is: in the thread for a forum post, else its parent. None if private."""
    guild = roster.guild(persona, thread.server)
    if thread.private_thread or not (parent := guild.get_channel(thread.parent) if guild else None):
        return None
    return thread if isinstance(parent, discord.ForumChannel) else passing_places(roster).of(parent)
