"""Turns a Discord message into the engine's, with its attachments, polls and links in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord

from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import FORWARD_LABEL
from bot.text.mentions import marked, unmarked
from bot.text.quoting import clipped
from cogs.internals import role_ids
from cogs.roster import Roster

PLURALKIT_APPLICATION = 466378653216014359
CHAT_TYPES = (discord.MessageType.default, discord.MessageType.reply)
_CHAT_CODES = {kind.value for kind in CHAT_TYPES}
_NOT_PLAIN = ("flags", "attachments", "embeds", "sticker_items", "poll", "message_snapshots", "webhook_id")
NONE: frozenset[int] = frozenset()
NO_PERSONAS: frozenset[str] = frozenset()

_MARKUP = re.compile(r"<(?P<kind>@!?|@&|#)(?P<id>[0-9]{1,20})>|<a?(?P<emoji>:\w+:)[0-9]+>")

LONGEST_DETAIL = 120
LONGEST_DESCRIPTION = 200
MOST_EXTRAS = 4
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")  # those that model endpoints take
_NO_DELIMITERS = str.maketrans('[]"', "()'")


def is_chat(message: discord.Message) -> bool:
    """Not a notice, nor an answer to a slash command. `is_system()` would let poll results through."""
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
    reply_to, replied_persona = 0, None
    # Forwards and crossposts have a reference too.
    if message.reference and message.type is discord.MessageType.reply:
        reply_to = message.reference.message_id or 0
        if isinstance(original := message.reference.resolved, discord.Message):
            replied_persona = roster.by_user.get(original.author.id)
            addressed.append(original.author.id)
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
    )


def is_plain(data: Mapping[str, Any]) -> bool:
    """Whether a gateway payload is a person's message in a server, with nothing but text."""
    is_a_members = "member" in data and data["type"] in _CHAT_CODES and not data["author"].get("bot")
    return is_a_members and not any(map(data.get, _NOT_PLAIN))


def translate_plain(data: Mapping[str, Any], guild: discord.Guild, place: Place, roster: Roster) -> Message:
    """What `translate` would give. Most messages are plain, and discord.py's objects cost as much as the engine."""
    user, member, text = data["author"], data["member"], data["content"]
    id_, author = int(data["id"]), int(user["id"])
    name, mentions = _display_name(user, member), NO_PERSONAS
    if (known := guild.get_member(author)) and (cached := known.display_name) == name:
        author, name = known.id, cached  # one copy for all their lines
    if "<" in text:
        names = {int(each["id"]): _display_name(each, each.get("member", {})) for each in data["mentions"]}
        names |= {known.id: known.display_name for known in map(guild.get_member, names) if known}
        text, mentions = spell_out(text, guild, names, roster)
    reply_to, replied_persona, addressees = 0, None, NONE
    if data["type"] or data["mentions"]:
        addressed = [int(each["id"]) for each in data["mentions"]]
        if data["type"]:
            reply_to = int(data.get("message_reference", {}).get("message_id", 0))
            if original := data.get("referenced_message"):
                addressed.append(int(original["author"]["id"]))
                replied_persona = roster.by_user.get(addressed[-1])
        addressees = _other_members(addressed, author, roster)
    roles = frozenset(map(int, member["roles"]))
    return Message(
        id_,
        place,
        time_of(id_),
        author,
        name,
        text,
        mentions=mentions,
        reply_to=reply_to,
        replied_persona=replied_persona,
        addressees=addressees,
        roles=roles,
    )


def _display_name(user: Mapping[str, Any], member: Mapping[str, Any]) -> str:
    return str(member.get("nick") or user.get("global_name") or user["username"])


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
    """With names in place of Discord's markup, and the personas that it mentions."""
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
    """Discord hides the name of a channel from those who cannot see it, so the bot must not repeat it."""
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
    """Only uploads to Discord: an endpoint would fetch a member's own link from wherever it points."""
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
    """In quotation marks, which tell the engine that these are not the member's own words."""
    detail = " - ".join(filter(None, (_cut(detail, LONGEST_DETAIL), _cut(description, LONGEST_DESCRIPTION))))
    return f'[{kind}: "{detail}"]' if detail else f"[{kind}]"


def _cut(text: str, longest: int) -> str:
    return clipped(" ".join(text.translate(_NO_DELIMITERS).split()), longest)
