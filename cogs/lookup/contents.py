"""What a message holds besides its text: uploaded text files, embeds, layout components and a poll's votes."""

import asyncio
import codecs
from collections.abc import Iterable, Iterator

import aiohttp
import discord

from bot.domain.transport import TextFile
from cogs.internals import connector_of
from cogs.messages import is_spoiler, spell_out
from cogs.roster import Roster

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


def read_details(message: discord.Message, roster: Roster) -> str:
    """Renders a message's embeds, components and poll as text. Skips a person's link previews, already in its text."""
    parts = [text for embed in message.embeds if message.author.bot for text in _embed_texts(embed)]
    parts += _component_texts(getattr(message, "components", ()))  # unset where the payload has none
    if poll := message.poll:
        parts.append(f"Poll ({'closed' if poll.is_finalised() else 'still open'}): {poll.question}")
        parts += [f"Votes for {answer.text}: {answer.vote_count}" for answer in poll.answers]
    return spell_out("\n".join(filter(None, parts)), message.guild, {}, roster)[0]


def _embed_texts(embed: discord.Embed) -> list[str | None]:
    fields = (f"{field.name}: {field.value}" for field in embed.fields)
    return [embed.author.name, embed.title, embed.url, embed.description, *fields, embed.footer.text]


def _component_texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _component_texts(getattr(component, "children", ()))
