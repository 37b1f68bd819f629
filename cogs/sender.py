"""The Discord `Transport`: sends and fetches messages for every persona."""

import secrets
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import aiohttp
import discord
import stamina

from bot.domain.brief import ChannelInfo
from bot.domain.events import Message, SendFault
from bot.domain.offer import Button
from bot.domain.place import Place
from bot.domain.transport import Fetched, MessageLink, Pin, ScheduledEvent, SendError, TextFile
from cogs.access import own_permissions
from cogs.audience import views_allow_quote
from cogs.buttons import view_of
from cogs.history import (
    is_deleted,
    may_read_history,
    read_around,
    read_changes,
    read_history,
    read_message,
    read_thread_title,
)
from cogs.lookup.attachments import read_start
from cogs.lookup.events import read_events
from cogs.lookup.links import place_of_opening, quotable_source
from cogs.lookup.pins import Pins
from cogs.lookup.search import readable_places, search
from cogs.lookup.setting import local_emoji, read_setting
from cogs.pings import addressed, choose_messenger, find_ping, pinging_only, require_reach
from cogs.refusals import as_send_error
from cogs.roster import Roster

SEND_ATTEMPTS = 3
MOST_NAMES = 1000


class Sender:
    """The runner's `Transport`."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._rng = Random()
        self._pins = Pins(roster)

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
                "allowed_mentions": pinging_only(pings),
            }
            if buttons:
                options["view"] = view_of(buttons)
            if reply_to and self._reads_history(persona, place):  # without that, Discord refuses a reply
                options["reference"] = discord.MessageReference(
                    message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
                )
            named = " ".join(f"<@{member}>" for member in pings)
            return await _post(channel, f"{text}\n{named}" if pings else text, **options)

    def messenger(self, persona: str, place: Place, *, anyone: bool) -> str | None:
        return choose_messenger(self._roster, persona, place, anyone)

    async def ping(
        self, persona: str, place: Place, member: int, text: str, nonce: str, buttons: Sequence[Button]
    ) -> None:
        require_reach(self._roster, persona, place, member)
        options = {"nonce": nonce, "allowed_mentions": pinging_only([member]), "view": view_of(buttons)}
        async with as_send_error():
            channel = await self._reach(persona, place)  # a thread may be reopened for this, as a member asked for it
            await _post(channel, addressed(member, text), suppress_embeds=True, **options)

    async def has_pinged(self, persona: str, place: Place, member: int, texts: set[str], since: float) -> bool:
        require_reach(self._roster, persona, place, member)
        contents = {addressed(member, text) for text in texts}
        async with as_send_error():
            return await find_ping(await self._reach(persona, place), self._roster, contents, since)

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        if not self._reads_history(persona, place):
            raise SendError(SendFault.FORBIDDEN, "it needs Read Message History to react")
        if guild := self._roster.guild(persona, place.server):
            emoji = local_emoji(guild, emoji, self._rng)
        async with as_send_error():
            await (await self._channel(persona, place)).get_partial_message(message).add_reaction(emoji)

    def setting(self, persona: str, place: Place) -> ChannelInfo:
        guild = self._roster.guild(persona, place.server)
        return read_setting(guild, place, self._roster) if guild else ChannelInfo()

    async def thread_title(self, place: Place) -> Message | None:
        async with as_send_error():
            return await read_thread_title(place, self._roster, self._reader(place))

    async def thread_opening(self, place: Place) -> Fetched | None:
        source = place_of_opening(self._roster, self._reader(place), place)
        return await self.message(source, place.channel) if source else None  # a thread has its opening message's id

    async def quotable_source(self, persona: str, link: MessageLink, destination: Place) -> Place | None:
        async with as_send_error():
            return await quotable_source(self._roster, persona, link, destination)

    async def message(self, place: Place, message: int) -> Fetched | None:
        persona = self._reader(place)
        async with as_send_error():
            return await read_message(await self._reach(persona, place), place, self._roster, persona, message)

    async def read_file(self, file: TextFile, most_bytes: int) -> str:
        client = next((client for client in self._roster.clients.values() if not client.is_closed()), None)
        if client is None:
            raise SendError(SendFault.TRANSIENT, "no persona is connected")
        async with as_send_error():
            return await read_start(client, file, most_bytes)

    async def pins(self, place: Place) -> tuple[Pin, ...]:
        persona = self._reader(place)
        async with as_send_error():
            return await self._pins.read(await self._reach(persona, place), place, persona)

    async def events(self, persona: str, place: Place) -> list[ScheduledEvent]:
        guild = self._roster.guild(persona, place.server)
        async with as_send_error():
            return await read_events(guild, place, self._roster, persona) if guild else []

    def member_names(self, persona: str, place: Place) -> list[str]:
        guild = self._roster.guild(persona, place.server)
        if guild is None or (guild.member_count or 0) > MOST_NAMES:
            return []
        return [member.display_name for member in guild.members if not member.bot]

    def places(self, persona: str, server: int) -> list[Place]:
        guild = self._roster.guild(persona, server)
        return readable_places(guild, self._roster) if guild else []

    async def may_read_history(self, persona: str, place: Place, member: int) -> bool:
        if not (guild := self._roster.guild(persona, place.server)):
            raise SendError(SendFault.TRANSIENT, f"{persona} is not connected there")
        async with as_send_error():
            return await may_read_history(guild, place, member, self._roster.clients[persona].intents.members)

    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        if not (guild := self._roster.guild(persona, within[0].server)):
            raise SendError(SendFault.TRANSIENT, f"{persona} is not connected there")
        async with as_send_error():
            return await search(guild, self._roster, persona, within, words, before)

    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        persona = self._reader(place)
        async with as_send_error():
            return await read_around(await self._reach(persona, place), place, self._roster, persona, message, limit)

    async def history(self, place: Place, limit: int, after: int = 0) -> tuple[Message, ...]:
        persona = self._reader(place)
        async with as_send_error():
            return await read_history(await self._reach(persona, place), place, self._roster, persona, limit, after)

    async def changes(self, place: Place, messages: Collection[int]) -> dict[int, float] | None:
        views = dict(self._roster.guilds(place.server))
        async with as_send_error():
            # An archived thread is in no cache either, so only Discord's own word counts.
            if views and not any(guild.get_channel_or_thread(place.channel) for guild in views.values()):
                persona = max(views, key=lambda persona: self._reads_history(persona, place))
                if await is_deleted(self._roster.clients[persona], place.channel):
                    return None
            elif not (views or place.is_dm):
                raise SendError(SendFault.TRANSIENT, "no persona is connected there")
            if not messages:
                return {}
            return await read_changes(await self._reach(self._reader(place), place), messages)

    def can_quote(self, source: Place, destination: Place) -> bool:
        if source.is_dm or source.server != destination.server:
            return source.key == destination.key
        return views_allow_quote((guild for _, guild in self._roster.guilds(source.server)), source, destination)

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
