"""Keeps the cache of pinned messages current, by dropping what an event may have changed."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import discord

from bot.domain.transport import Pin
from cogs.internals import watch_gateway

PinCache = MutableMapping[int, list[Pin] | None]  # by channel; None while they are fetched


def watch_pins(client: discord.Client, cache: PinCache) -> None:
    def on_messages_changed(data: Mapping[str, Any]) -> None:
        changed, pins = set(map(int, data.get("ids") or [data["id"]])), cache.get(int(data["channel_id"]))
        if pins is None or any(pin.message.id in changed for pin in pins):
            cache.pop(int(data["channel_id"]), None)

    watch_gateway(client, ["MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK"], on_messages_changed)
    watch_gateway(client, ["CHANNEL_PINS_UPDATE"], lambda data: cache.pop(int(data["channel_id"]), None))
    # After any of these, it may have missed a change.
    watch_gateway(client, ["THREAD_UPDATE", "THREAD_MEMBERS_UPDATE"], lambda data: cache.pop(int(data["id"]), None))
    watch_gateway(client, ["CHANNEL_UPDATE", "GUILD_CREATE", "READY"], lambda _: cache.clear())
