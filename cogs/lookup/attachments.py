"""Text files that members upload."""

import asyncio
import codecs

import aiohttp
import discord

from bot.domain.transport import TextFile
from cogs.internals import connector_of
from cogs.messages import is_spoiler

TEXT_TYPES = ("text/", "application/json", "application/xml", "application/yaml", "application/toml")


def text_files(message: discord.Message) -> tuple[TextFile, ...]:
    """Lists a message's text attachments, except spoilers. Any type with a charset counts, such as source code."""
    return tuple(
        TextFile(file.filename, file.url, file.size)
        for file in message.attachments
        if (kind := file.content_type or "").startswith(TEXT_TYPES) or "charset=" in kind
        if not is_spoiler(file)
    )


async def read_start(client: discord.Client, file: TextFile, most_bytes: int) -> str:
    """Downloads the first `most_bytes` of a text file, without the token. Empty if binary or not on Discord's CDN."""
    if not file.url.startswith(f"{discord.Asset.BASE}/attachments/"):
        return ""
    async with (
        aiohttp.ClientSession(connector=connector_of(client), connector_owner=False) as session,
        session.get(file.url, allow_redirects=False) as response,
    ):
        if response.status != 200:
            raise discord.HTTPException(response, "")
        try:
            data = await response.content.readexactly(most_bytes)
        except asyncio.IncompleteReadError as short:
            data = short.partial
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="ignore")
    return "" if "\0" in text else text.strip()
