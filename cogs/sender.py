"""The Discord `Transport`: posts messages, reactions and reminders for every persona."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any

import aiohttp
import discord
import stamina

from bot.domain.events import SendFault
from bot.domain.notices import Button
from bot.domain.place import Place
from bot.domain.transport import SendError, Transport
from cogs.archive import DiscordArchive
from cogs.buttons import view_of
from cogs.lookup.setting import local_emoji
from cogs.refusals import as_send_error

SEND_ATTEMPTS = 3
CLOCK_SKEW_S = 120  # between this host and Discord
MOST_SEARCHED = 1000  # a ping lands within a minute of its attempt, or not at all


class Sender(DiscordArchive, Transport):
    async def show_typing(self, persona: str, place: Place) -> None:
        async with as_send_error():
            await (await self._channel(persona, place)).typing()

    async def send(
        self,
        persona: str,
        place: Place,
        text: str,
        *,
        reply_to: int = 0,
        buttons: Sequence[Button] = (),
        pings: Sequence[int] = (),
    ) -> int:
        async with as_send_error():
            channel = await self._channel(persona, place)
            options: dict[str, Any] = {
                "nonce": secrets.token_hex(12),  # the same at each attempt, so that a lost answer doubles nothing
                "allowed_mentions": _pinging_only(pings),
            }
            if buttons:
                options["view"] = view_of(buttons)
            if reply_to and self._reads_history(persona, place):  # without that, Discord refuses a reply
                options["reference"] = discord.MessageReference(
                    message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
                )
            named = " ".join(f"<@{member}>" for member in pings)
            return await _post(channel, f"{text}\n{named}" if pings else text, **options)

    async def edit(self, persona: str, place: Place, message: int, text: str) -> None:
        async with as_send_error():
            own = (await self._reach(persona, place)).get_partial_message(message)
            await (own.edit(content=text, allowed_mentions=discord.AllowedMentions.none()) if text else own.delete())

    def messenger(self, persona: str, place: Place, *, anyone: bool) -> str | None:
        configured = [entry.preset for entry in self._roster.present_config().settings.personas]
        ready = [name for name, client in self._roster.clients.items() if client.is_ready()]
        # A server's data comes in before its client is ready, and is all that a send there needs.
        able = [name for name, _ in self._roster.guilds(place.server)] if place.server else ready
        if persona in able:
            return persona
        if persona in configured and not anyone and not self._has_left(persona, place):
            return None
        if able:
            return able[0]
        # With no persona left in that server, the send is refused, and a DM follows.
        gone = [name for name in (persona, *ready) if self._has_left(name, place)]
        return gone[0] if gone and (anyone or set(gone) >= set(configured)) else None

    async def ping(
        self, persona: str, place: Place, member: int, text: str, nonce: str, buttons: Sequence[Button]
    ) -> None:
        self._require_reach(persona, place, member)
        options = {"nonce": nonce, "allowed_mentions": _pinging_only([member]), "view": view_of(buttons)}
        async with as_send_error():
            channel = await self._reach(persona, place)  # a thread may be reopened for this, as a member asked for it
            await _post(channel, f"<@{member}> {text}", suppress_embeds=True, **options)

    async def has_pinged(self, persona: str, place: Place, member: int, texts: set[str], since: float) -> bool:
        self._require_reach(persona, place, member)
        # By its text, as a fetched message has no nonce.
        contents, after = {f"<@{member}> {text}" for text in texts}, datetime.fromtimestamp(since - CLOCK_SKEW_S, UTC)
        async with as_send_error():
            async for message in (await self._reach(persona, place)).history(limit=MOST_SEARCHED, after=after):
                if message.author.id in self._roster.by_user and message.content in contents:
                    return True
        return False

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        if not self._reads_history(persona, place):
            raise SendError(SendFault.FORBIDDEN, "it needs Read Message History to react")
        if guild := self._roster.guild(persona, place.server):
            emoji = local_emoji(guild, emoji, Random())
        async with as_send_error():
            await (await self._channel(persona, place)).get_partial_message(message).add_reaction(emoji)

    async def _channel(self, persona: str, place: Place) -> discord.PartialMessageable:
        guild = self._roster.guild(persona, place.server)
        # Only open threads are cached. Discord would accept the message, and reopen the thread for everyone.
        if guild and place.parent and guild.get_thread(place.channel) is None:
            raise SendError(SendFault.FORBIDDEN, "the thread is archived")
        return await self._reach(persona, place)

    def _require_reach(self, persona: str, place: Place, member: int) -> None:
        """Raises SendError if the persona has left or the member cannot see the channel. Discord would not."""
        if self._has_left(persona, place):
            raise SendError(SendFault.GONE, f"{persona} is no longer in that server")
        guild = self._roster.guild(persona, place.server)
        if guild is None or not (self._roster.clients[persona].intents.members and guild.chunked):
            return
        reader, channel = guild.get_member(member), guild.get_channel(place.parent or place.channel)
        if reader is None or (channel and not channel.permissions_for(reader).view_channel):
            raise SendError(SendFault.FORBIDDEN, "the member can no longer see the channel")

    def _has_left(self, persona: str, place: Place) -> bool:
        """Whether the persona is known to have left the place's server. An outage does not count."""
        client = self._roster.clients.get(persona)
        return bool(place.server and client and client.is_ready() and client.get_guild(place.server) is None)


def _pinging_only(members: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(member) for member in members]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


async def _post(channel: discord.PartialMessageable, text: str, **options: Any) -> int:
    async for attempt in stamina.retry_context(on=_worth_retrying, attempts=SEND_ATTEMPTS, wait_initial=0.5):
        with attempt:
            sent: discord.Message = await channel.send(text, **options)
    return sent.id


def _worth_retrying(error: BaseException) -> bool:
    """Whether an error is transient and not retried by discord.py itself: HTTP 503 or a network failure."""
    if isinstance(error, discord.HTTPException):
        return error.status == 503
    return isinstance(error, OSError | aiohttp.ClientError)
