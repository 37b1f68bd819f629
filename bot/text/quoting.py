"""Shortens and escapes a member's text for quoting in the bot's fixed messages."""

import re

from bot.text.mentions import unmarked

QUOTED = 200  # characters

_SPOILER = re.compile(r"\|\|.*?(?:\|\||\Z)", re.DOTALL)
_LINK = re.compile(r"<?https?://(?:www\.)?([^\s/?#>)]*)[^\s)]*", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\*_~`|\[<]")
_PING = re.compile("@(?=everyone|here)")


def without_spoilers(text: str) -> str:
    return _SPOILER.sub(lambda found: "(spoiler)" if found[0][2:].endswith("||") else found[0], text)


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def quoted(text: str, longest: int = QUOTED) -> str:
    """Returns the text as one short, Markdown-escaped line, with spoilers hidden and links cut to their domain."""
    text = " ".join(_PING.sub("", _LINK.sub(r"(\1)", without_spoilers(unmarked(text)))).split())
    if len(text) > longest:
        text = f"{text[: max(text.rfind(' ', 0, longest), longest * 3 // 4)]}…"
    return _MARKDOWN.sub(r"\\\g<0>", text)
