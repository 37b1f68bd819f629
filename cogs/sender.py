"""The one way out to Discord, for every persona."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import discord
import stamina

from bot.engine.events import Message, SendFault
from bot.engine.place import Place
from bot.runtime.transport import SendError
from cogs.access import own_permissions
from cogs.application import UNREACHABLE
from cogs.audience import can_quote
from cogs.history import read_history
from cogs.roster import Roster

DEADLINE_S = 45  # for one call, with all its retries and rate-limit waits
SEND_ATTEMPTS = 3

_REFUSALS = {
    10003: (SendFault.GONE, "the channel is gone"),
    10004: (SendFault.GONE, "the server is gone"),
    10008: (SendFault.TRANSIENT, "the message is gone"),  # which says nothing about its channel
    50001: (SendFault.FORBIDDEN, "it cannot see the channel; give it View Channel"),
    50007: (SendFault.FORBIDDEN, "the member's DMs are closed"),
    50013: (SendFault.FORBIDDEN, "it lacks a permission there; /setup shows which"),
    50083: (SendFault.FORBIDDEN, "the thread is archived"),
    160005: (SendFault.FORBIDDEN, "the thread is locked"),
    200000: (SendFault.BLOCKED, "AutoMod blocked the message"),
    200001: (SendFault.BLOCKED, "AutoMod blocked the message"),
    240000: (SendFault.BLOCKED, "Discord's link filter blocked the message"),
}
_FAULT_BY_STATUS = {401: SendFault.FORBIDDEN, 403: SendFault.FORBIDDEN, 404: SendFault.GONE}


class Sender:
    """The runner's `Transport`."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster

    async def show_typing(self, persona: str, place: Place) -> None:
        async with _as_send_error():
            await (await self._channel(persona, place)).typing()

    async def send(self, persona: str, place: Place, text: str, *, reply_to: int = 0) -> int:
        async with _as_send_error():
            channel = await self._channel(persona, place)
            options: dict[str, Any] = {
                "nonce": secrets.token_hex(12),  # the same at each attempt, so that a lost answer doubles nothing
                "allowed_mentions": discord.AllowedMentions.none(),
            }
            if reply_to and self._reads_history(persona, place):  # without that, Discord refuses a reply
                options["reference"] = discord.MessageReference(
                    message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
                )
            async for attempt in stamina.retry_context(on=_worth_retrying, attempts=SEND_ATTEMPTS, wait_initial=0.5):
                with attempt:
                    sent = await channel.send(text, **options)
            return sent.id

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        if not self._reads_history(persona, place):
            raise SendError(SendFault.FORBIDDEN, "it needs Read Message History to react")
        async with _as_send_error():
            await (await self._channel(persona, place)).get_partial_message(message).add_reaction(emoji)

    async def history(self, place: Place, limit: int, after: int = 0) -> tuple[Message, ...]:
        persona = self._reader(place)
        async with _as_send_error():
            return await read_history(await self._reach(persona, place), place, self._roster, persona, limit, after)

    def can_quote(self, source: Place, destination: Place) -> bool:
        if source.is_dm or source.server != destination.server:
            return source.key == destination.key
        # Every persona's view must agree, since one of them may lag.
        views = [guild for _, guild in self._roster.guilds(source.server)]
        return bool(views) and all(can_quote(guild, source, destination) for guild in views)

    async def _channel(self, persona: str, place: Place) -> discord.PartialMessageable:
        guild = self._roster.guild(persona, place.server)
        # Only open threads are cached. Discord would accept the message, and reopen the thread for everyone.
        if guild and place.parent and guild.get_thread(place.channel) is None:
            raise SendError(SendFault.FORBIDDEN, "the thread is archived")
        return await self._reach(persona, place)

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


def _worth_retrying(error: BaseException) -> bool:
    """Those that discord.py does not retry by itself."""
    if isinstance(error, discord.HTTPException):
        return error.status == 503
    return isinstance(error, OSError | aiohttp.ClientError)


@asynccontextmanager
async def _as_send_error() -> AsyncIterator[None]:
    """Discord's own wording is left out, as it can quote the message."""
    try:
        async with asyncio.timeout(DEADLINE_S):
            yield
    except discord.HTTPException as error:
        other = _FAULT_BY_STATUS.get(error.status, SendFault.TRANSIENT), "Discord did not accept it"
        fault, cause = _REFUSALS.get(error.code, other)
        raise SendError(fault, f"{cause} (HTTP {error.status}, code {error.code})") from None
    except discord.RateLimited as error:
        raise SendError(SendFault.TRANSIENT, f"rate limited for {error.retry_after:.0f} s") from None
    except UNREACHABLE as error:
        raise SendError(SendFault.TRANSIENT, f"Discord cannot be reached ({type(error).__name__})") from None
