"""Every use of discord.py's private or undocumented names. Check each against a new minor version."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.base.translation import ENGLISH, find_language, in_language

RestCall = Callable[..., Awaitable[Any]]
REQUEST_MEMBERS = 8  # the gateway's opcode


def role_ids(member: discord.Member) -> frozenset[int]:
    # The public `roles` looks up and sorts them at every call, and this runs for every message.
    return frozenset(member._roles)


def roles_by_id(guild: discord.Guild) -> Mapping[int, discord.Role]:
    # The public `roles` sorts them at every call.
    return guild._roles


def overwrite_bits(channel: discord.abc.GuildChannel, mask: int) -> dict[int, tuple[int, int]]:
    """Returns a channel's permission overwrites as masked (allow, deny) bits, by role or member id."""
    # The public `overwrites` builds some fifty attributes for each, and this runs for every channel in a recall.
    return {each.id: (each.allow & mask, each.deny & mask) for each in channel._overwrites}


def fill_cache(guild: discord.Guild, me: discord.Member, channels: Iterable[discord.abc.GuildChannel]) -> None:
    """Adds the bot's member and the channels to the cache of a guild that was fetched over REST."""
    guild._add_member(me)
    for channel in channels:
        guild._add_channel(channel)  # type: ignore[arg-type]


def uncache_channels(guild: discord.Guild) -> None:
    guild._channels.clear()
    guild._clear_threads()


def uncache_thread(thread: discord.Thread) -> None:
    thread.guild._remove_thread(thread)


def connector_of(client: discord.Client) -> aiohttp.BaseConnector:
    # `Attachment.read` would download all of a file, from any address, and follow redirects.
    return client.http.connector


async def request_search(guild: discord.Guild, query: list[tuple[str, Any]]) -> Any:
    route = discord.http.Route("GET", "/guilds/{guild_id}/messages/search", guild_id=guild.id)
    return await guild._state.http.request(route, params=query)


def message_from(channel: discord.PartialMessageable, data: Any) -> discord.Message:
    return channel._state.create_message(channel=channel, data=data)


def thread_from(guild: discord.Guild, data: Any) -> discord.Thread:
    return discord.Thread(guild=guild, state=guild._state, data=data)


def watch_gateway(client: discord.Client, events: Iterable[str], note: Callable[[Any], object]) -> None:
    """Calls `note` with the raw payload of each such gateway event, as discord.py drops some fields and events."""

    def parse(original: Callable[[Any], None], data: Any) -> None:
        note(data)
        original(data)

    parsers = client._connection.parsers
    parsers.update({event: partial(parse, parsers.get(event, lambda _: None)) for event in events})


def answer_in_members_language(client: discord.Client) -> None:
    """Makes each interaction's language the current one, in the task that discord.py starts to handle it."""
    original = client._connection.parsers["INTERACTION_CREATE"]

    def parse(data: Mapping[str, Any]) -> None:
        with in_language(find_language(data.get("locale", "")) or ENGLISH):
            original(data)

    client._connection.parsers["INTERACTION_CREATE"] = parse


def wrap_requests(client: discord.Client, wrapper: RestCall) -> None:
    """Routes every REST call through `wrapper(request, route, **options)`. The options reach aiohttp."""
    client.http.request = partial(wrapper, client.http.request)  # type: ignore[method-assign, assignment]


def dispatch_refused_member_lists(client: discord.Client) -> None:
    """Adds the event `member_list_refused(server, retry_after_s)`, as discord.py ignores RATE_LIMITED."""

    def parse(data: Mapping[str, Any]) -> None:
        if data["opcode"] == REQUEST_MEMBERS:
            client.dispatch("member_list_refused", int(data["meta"]["guild_id"]), data["retry_after"])

    client._connection.parsers["RATE_LIMITED"] = parse


async def repeat_member_request(client: discord.Client, server: int) -> None:
    """Sends an unanswered request for the member list again, and waits for it. `Guild.chunk` would only wait."""
    if request := client._connection._chunk_requests.get(server):
        answered: asyncio.Future[Any] = request.get_future()
        await client._connection.chunker(server, nonce=request.nonce)
        await answered
