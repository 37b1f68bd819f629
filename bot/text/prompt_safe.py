"""Makes members' text safe for a prompt, and cuts it to size."""

import json
import re
import unicodedata

from bot.text.markup import without_control_tokens

_PLAIN_WORD = re.compile(r" ?(?<![A-Za-z])[A-Za-z][a-z]{0,13}(?![A-Za-z])")
_SAVED = [length - 1 - length // 6 for length in range(16)]  # the tokens that a plain word has fewer than bytes
_UNUSUAL = re.compile(r"[^\n\t -~]+")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_PICTURE, _JOINING = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]", "[\u0620-\u0dff]"  # Arabic to Sinhala
_STRAY_JOINER = re.compile(f"(?!(?<={_PICTURE})\u200d{_PICTURE}|(?<={_JOINING}).{_JOINING})[\u200c\u200d]")
TURN_TOKENS = 6  # what a chat template adds around each turn


def estimate_tokens(text: str) -> int:
    """Estimates a text's token count. Errs high, since some servers silently truncate a long prompt."""
    return len(text.encode()) - sum(map(_SAVED.__getitem__, map(len, _PLAIN_WORD.findall(text))))


def as_data(text: str, max_tokens: int) -> str:
    visible = _UNUSUAL.sub(_visible, text)
    text = without_control_tokens(_CUSTOM_EMOJI.sub(r"\1", "\n".join(visible.splitlines()))).strip()
    while len(text) > 1 and (tokens := estimate_tokens(text)) > max_tokens:
        text = text[: max(0, min(len(text) * max_tokens // tokens, len(text) - 4))] + "…"
    return text


def _visible(run: re.Match[str]) -> str:
    """Drops invisible characters, except joiners inside an emoji or a word of a script that needs them."""
    kept = (char for char in run[0] if char in "\u200c\u200d" or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return _STRAY_JOINER.sub("", "".join(kept))


def one_line(text: str, max_tokens: int) -> str:
    return " ".join(as_data(text, max_tokens).split())


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
