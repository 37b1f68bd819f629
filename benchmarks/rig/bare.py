"""The baseline: discord.py with its defaults, and no more."""

import os
import sys
import threading

import aiohttp
import discord

from tests.support.guard import Guard
from tests.support.standin import point_discord_at


def main(url: str, token: str, intents: str, model_url: str = "") -> None:
    """Its handler is empty. Given a model, it passes each mention straight on instead."""
    client = discord.Client(intents=discord.Intents._from_value(int(intents)))

    @client.event
    async def on_ready() -> None:
        print("bare is online", flush=True)

    async def ignore(message: discord.Message) -> None:
        pass

    async def pass_on(message: discord.Message) -> None:
        if client.user in message.mentions:
            async with aiohttp.request(
                "POST", f"{model_url}/chat/completions", json={"messages": [{"content": message.content}]}
            ) as response:
                await response.read()

    def end_with_parent() -> None:
        sys.stdin.read()
        os._exit(1)

    client.on_message = pass_on if model_url else ignore
    threading.Thread(target=end_with_parent, daemon=True).start()
    Guard().install()
    point_discord_at(url)
    client.run(token)


if __name__ == "__main__":
    main(*sys.argv[1:])
