"""A short-lived cache of channels' pinned messages, invalidated by any event that may have changed them."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakSet

import discord

from bot.base.durations import MINUTE_S
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import Pin
from cogs.history import with_roles
from cogs.internals import watch_gateway
from cogs.messages import is_chat, translate
from cogs.roster import Roster

MOST_PINS = 100
KEPT_S = 10 * MINUTE_S


@dataclass(slots=True, eq=False)
class _Held:
    server: int
    messages: tuple[Message, ...] | None = None  # None while they are fetched
    pinned_at: tuple[float, ...] = ()  # of each
    changed: set[int] = field(default_factory=set)  # meanwhile


class Pins:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._held: dict[int, _Held] = {}  # by channel
        self._watched: WeakSet[discord.Client] = WeakSet()

    async def read(self, channel: discord.PartialMessageable, place: Place, persona: str) -> tuple[Pin, ...]:
        self._watch(self._roster.clients[persona])
        held = self._held.get(channel.id)
        if held is None or held.messages is None:
            held = self._held[channel.id] = _Held(place.server)
            asyncio.get_running_loop().call_later(KEPT_S, self._held.pop, channel.id, None)
            pinned = [message async for message in channel.pins(limit=MOST_PINS) if is_chat(message)]
            current = [message for message in pinned if message.id not in held.changed]
            held.messages = tuple(translate(message, place, self._roster) for message in current)
            held.pinned_at = tuple(message.pinned_at.timestamp() for message in current)
            if len(current) < len(pinned):
                self._held.pop(channel.id, None)
        messages = await with_roles([replace(message, place=place) for message in held.messages], self._roster, persona)
        return tuple(map(Pin, messages, held.pinned_at))

    def _watch(self, client: discord.Client) -> None:
        if client in self._watched:
            return
        self._watched.add(client)
        watch_gateway(client, ["MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK"], self._on_messages_changed)
        watch_gateway(client, ["CHANNEL_PINS_UPDATE"], lambda data: self._held.pop(int(data["channel_id"]), None))
        # After any of these, it may have missed a change.
        channel_events = ["CHANNEL_UPDATE", "CHANNEL_DELETE", "THREAD_UPDATE", "THREAD_DELETE", "THREAD_MEMBERS_UPDATE"]
        watch_gateway(client, channel_events, lambda data: self._drop_server(int(data.get("guild_id", 0))))
        watch_gateway(client, ["GUILD_CREATE", "GUILD_DELETE"], lambda data: self._drop_server(int(data["id"])))
        watch_gateway(client, ["READY"], lambda _: self._held.clear())

    def _on_messages_changed(self, data: Mapping[str, Any]) -> None:
        if held := self._held.get(channel := int(data["channel_id"])):
            changed = set(map(int, data["ids"] if "ids" in data else [data["id"]]))
            if held.messages is None:
                held.changed |= changed
            elif any(message.id in changed for message in held.messages):
                del self._held[channel]

    def _drop_server(self, server: int) -> None:
        for channel in [channel for channel, held in self._held.items() if held.server == server]:
            del self._held[channel]
