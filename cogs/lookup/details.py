"""What a message shows besides its text, in words: embeds, layout components and a poll's votes."""

from collections.abc import Iterable, Iterator

import discord

from cogs.messages import spell_out
from cogs.roster import Roster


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
