"""What a message holds besides its text, in words."""

from collections.abc import Iterator

import discord

LONGEST_DETAIL = 120
MOST_EXTRAS = 4
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")  # those that model endpoints take
_NO_DELIMITERS = str.maketrans('[]"', "()'")


def has_extras(message: discord.Message) -> bool:
    return bool(message.attachments or message.embeds or message.stickers or message.poll or message.message_snapshots)


def describe_extras(message: discord.Message) -> list[str]:
    extras = list(_extras(message))
    left_out = len(extras) - MOST_EXTRAS
    return [*extras[:MOST_EXTRAS], f"[and {left_out} more]"] if left_out > 0 else extras


def pictures(message: discord.Message) -> tuple[str, ...]:
    """Only uploads to Discord: an endpoint would fetch a member's own link from wherever it points."""
    return tuple(
        file.url for file in message.attachments if file.content_type in PICTURE_TYPES and not _is_spoiler(file)
    )


def _extras(message: discord.Message) -> Iterator[str]:
    if message.message_snapshots:
        yield "[forwarded message]"  # its words are from elsewhere, and by someone who may have opted out
    if message.poll:
        answers = " / ".join(answer.text for answer in message.poll.answers)
        yield _label("poll", f"{message.poll.question} {answers}")
    for sticker in message.stickers:
        yield _label("sticker", sticker.name)
    for file in message.attachments:
        yield "[voice message]" if message.flags.voice else _describe_file(file)
    for embed in message.embeds:
        # One without an address is not a link's preview but a bot's card, which may quote somebody.
        if embed.url:
            yield _label({"gifv": "gif", "image": "image"}.get(embed.type, "link"), embed.title or "")
        elif not message.content:
            yield "[embed]"


def _describe_file(file: discord.Attachment) -> str:
    kind = (file.content_type or "").partition("/")[0]
    kind = kind if kind in ("image", "video", "audio") else "file"
    return f"[{kind} marked as a spoiler]" if _is_spoiler(file) else _label(kind, file.description or file.filename)


def _is_spoiler(file: discord.Attachment) -> bool:
    return file.is_spoiler() or file.flags.spoiler


def _label(kind: str, detail: str) -> str:
    """In quotation marks, which tell the engine that these are not the member's own words."""
    detail = " ".join(detail.translate(_NO_DELIMITERS).split())
    if len(detail) > LONGEST_DETAIL:
        detail = f"{detail[: LONGEST_DETAIL - 1]}…"
    return f'[{kind}: "{detail}"]' if detail else f"[{kind}]"
