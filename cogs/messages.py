"""Turns a Discord message into the engine's, with its attachments, polls and links in words."""

import re
from collections.abc import Iterator, Mapping, Sequence

import discord

from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import FORWARD_LABEL
from bot.text.mentions import marked, unmarked
from bot.text.quoting import clipped
from cogs.buttons import reminder_shown_in
from cogs.internals import role_ids
from cogs.roster import Roster

PLURALKIT_APPLICATION = 466378653216014359
CHAT_TYPES = (discord.MessageType.default, discord.MessageType.reply)
NONE: frozenset[int] = frozenset()
NO_PERSONAS: frozenset[str] = frozenset()

_MARKUP = re.compile(r"<(?P<kind>@!?|@&|#)(?P<id>[0-9]{1,20})>|<a?(?P<emoji>:\w+:)[0-9]+>")

LONGEST_DETAIL = 120
LONGEST_DESCRIPTION = 200
MOST_EXTRAS = 4
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")  # those that model endpoints take
_NO_DELIMITERS = str.maketrans('[]"', "()'")


def is_chat(message: discord.Message) -> bool:
    """Whether this is an ordinary message or reply, not a notice or command answer. `is_system()` misses some."""
    return message.type in CHAT_TYPES and not message.flags.ephemeral


def time_of(snowflake: int) -> float:
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


def translate(message: discord.Message, place: Place, roster: Roster) -> Message:
    author = message.author
    persona = roster.by_user.get(author.id)
    proxied = _is_proxied(message)
    text, mentions = read_text(message, roster)
    # A group reminder names its member without a ping, and Discord then lists no mention.
    addressed = [*message.raw_mentions] if persona else [user.id for user in message.mentions]
    reply_to, replied_persona, reminder = 0, None, reminder_shown_in(message) if persona else 0
    # Forwards and crossposts have a reference too.
    if message.reference and message.type is discord.MessageType.reply:
        reply_to = message.reference.message_id or 0
        if isinstance(original := message.reference.resolved, discord.Message):
            replied_persona = roster.by_user.get(original.author.id)
            addressed.append(original.author.id)
            reminder = reminder_shown_in(original) if replied_persona else reminder
    return Message(
        id=message.id,
        place=place,
        at=time_of(message.id),
        author=author.id,
        name=roster.name(persona, place.server) if persona else author.display_name,
        text=text,
        persona=persona,
        bot=author.bot and not persona and not proxied,
        proxied=proxied,
        mentions=mentions,
        reply_to=reply_to,
        replied_persona=replied_persona,
        addressees=_other_members(addressed, author.id, roster),
        roles=role_ids(author) if isinstance(author, discord.Member) else NONE,
        images=pictures(message) if message.attachments else (),
        reminder=reminder,
    )


def _other_members(addressed: Sequence[int], author: int, roster: Roster) -> frozenset[int]:
    return frozenset(addressed).difference(roster.by_user, (author,)) if addressed else NONE


def read_text(message: discord.Message, roster: Roster) -> tuple[str, frozenset[str]]:
    """The text as a member sees it, and the personas it mentions. The ping of a reply is not a mention."""
    text, mentioned = message.content, NO_PERSONAS
    if "<" in text:
        names = {user.id: user.display_name for user in message.mentions}
        text, mentioned = spell_out(text, message.guild, names, roster)
    if text and _is_proxied(message):
        return text, mentioned  # the engine knows a repost by finding its text in the original
    if has_extras(message):
        # The member's own words come last, as the engine looks there for a name or a question mark.
        text = "\n".join(filter(None, (*describe_extras(message), text)))
    return text, mentioned


def _is_proxied(message: discord.Message) -> bool:
    return message.application_id == PLURALKIT_APPLICATION and message.webhook_id is not None


def spell_out(
    text: str, guild: discord.Guild | None, names: Mapping[int, str], roster: Roster
) -> tuple[str, frozenset[str]]:
    """Replaces mention and emoji markup with names. Returns the text and the personas that it mentions."""
    mentioned: set[str] = set()

    def spell(match: re.Match[str]) -> str:
        if match["emoji"]:
            return match["emoji"]
        target = int(match["id"])
        if match["kind"] == "#":
            channel = guild.get_channel_or_thread(target) if guild else None
            return marked(f"#{_channel_name(channel)}")
        if match["kind"] == "@&":
            role = guild.get_role(target) if guild else None
            # Discord's picker offers a bot's own role beside the bot, under the same name.
            target = (role.tags.bot_id or 0) if role and role.tags else 0
            name = role.name if role else "role"
        else:
            name = names.get(target, "someone")
        if persona := roster.by_user.get(target):
            mentioned.add(persona)
            return f"@{roster.name(persona, guild.id if guild else 0)}"  # the model does not know its nickname
        return marked(f"@{name}")

    return _MARKUP.sub(spell, unmarked(text)), frozenset(mentioned)


def _channel_name(channel: discord.abc.GuildChannel | discord.Thread | None) -> str:
    """Returns the channel's name if @everyone can see it, else "channel", so that hidden names do not leak."""
    if channel is None:
        return "channel"
    if isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None):
        return "channel"
    return channel.name if channel.permissions_for(channel.guild.default_role).view_channel else "channel"


def has_extras(message: discord.Message) -> bool:
    return bool(message.attachments or message.embeds or message.stickers or message.poll or message.message_snapshots)


def describe_extras(message: discord.Message) -> list[str]:
    extras = list(_extras(message))
    left_out = len(extras) - MOST_EXTRAS
    return [*extras[:MOST_EXTRAS], f"[and {left_out} more]"] if left_out > 0 else extras


def pictures(message: discord.Message) -> tuple[str, ...]:
    """Returns the URLs of uploaded images, except spoilers. Not links, which the model's host would fetch."""
    return tuple(
        file.url for file in message.attachments if file.content_type in PICTURE_TYPES and not is_spoiler(file)
    )


def _extras(message: discord.Message) -> Iterator[str]:
    if message.message_snapshots:
        yield FORWARD_LABEL  # its words are from elsewhere, and by someone who may have opted out
    if message.poll:
        answers = " / ".join(answer.text for answer in message.poll.answers)
        yield _label("poll", f"{message.poll.question} {answers}")
    for sticker in message.stickers:
        yield _label("sticker", sticker.name)
    for file in message.attachments:
        yield "[voice message]" if message.flags.voice else _describe_file(file)
    for index, embed in enumerate(message.embeds):
        # One without an address is not a link's preview but a bot's card, which may quote somebody.
        if embed.url:
            kind = {"gifv": "gif", "image": "image"}.get(embed.type, "link")
            # One description only, or they would crowd the member's own words out of a prompt.
            yield _label(kind, embed.title or "", (embed.description or "") if kind == "link" and not index else "")
        elif not message.content:
            yield "[embed]"


def _describe_file(file: discord.Attachment) -> str:
    kind = (file.content_type or "").partition("/")[0]
    kind = kind if kind in ("image", "video", "audio") else "file"
    return f"[{kind} marked as a spoiler]" if is_spoiler(file) else _label(kind, file.description or file.filename)


def is_spoiler(file: discord.Attachment) -> bool:
    return file.is_spoiler() or file.flags.spoiler


def _label(kind: str, detail: str, description: str = "") -> str:
    """Formats an extra as `[kind: "detail"]`. The quotes tell the engine that these are not the member's words."""
    detail = " - ".join(filter(None, (_cut(detail, LONGEST_DETAIL), _cut(description, LONGEST_DESCRIPTION))))
    return f'[{kind}: "{detail}"]' if detail else f"[{kind}]"


def _cut(text: str, longest: int) -> str:
    return clipped(" ".join(text.translate(_NO_DELIMITERS).split()), longest)
