"""Discord's search of a server's history, for which discord.py has no method."""

from collections.abc import Sequence

import discord

from bot.domain.events import Message, SendFault
from bot.domain.place import Place
from bot.domain.transport import SEARCH_PAGE, SendError
from cogs.access import own_permissions
from cogs.history import with_roles
from cogs.internals import message_from, request_search, thread_from
from cogs.messages import is_chat, translate
from cogs.places import Places
from cogs.roster import Roster

LONGEST_SLOP = 100  # words between those searched for


def readable_places(guild: discord.Guild, roster: Roster) -> list[Place]:
    """Lists the places whose history the persona can read, most recently active first."""
    channels = [each for each in (*guild.channels, *guild.threads) if not isinstance(each, discord.CategoryChannel)]
    channels.sort(key=lambda channel: channel.last_message_id or 0, reverse=True)
    places = map(passing_places(roster).of, channels)
    return [place for place in places if own_permissions(guild, place.channel, place.parent).read_message_history]


async def search(
    guild: discord.Guild, roster: Roster, persona: str, within: Sequence[Place], words: str, before: int
) -> tuple[Message, ...]:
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
    known, places = {place.channel: place for place in within}, passing_places(roster)
    for data in answer.get("threads") or ():  # an archived one is in no cache
        if (thread := thread_from(guild, data)).id not in known and thread.parent_id in known:
            known[thread.id] = places.of(thread)
    found = []
    for data in (hit for group in answer["messages"] for hit in group):
        if place := known.get(int(data["channel_id"])):
            channel = roster.clients[persona].get_partial_messageable(place.channel, guild_id=guild.id)
            if is_chat(message := message_from(channel, data)):
                found.append(translate(message, place, roster))
    return await with_roles(found, roster, persona)


def passing_places(roster: Roster) -> Places:
    """Returns a throwaway `Places`, so that a look-up does not make the shared one track these channels."""
    return Places(roster, lambda _: None)
