"""Whether a message asks for a reminder, or answers "when?". Reading the time itself is left to `bot.reminders`."""

import re

from bot.engine.reading.words import own_text, words

_TIME = re.compile(r"\d|\b(?:tomorrow|tonight|today|noon|midnight|morning|evening|yes|no|\w+day)\b")
_ASKS = re.compile(r"(?<!\byou )\bremind me (?!of|what|who|how|why)|\b(?:can|could|will|would) you remind me to\b")


def asks_for_reminder(text: str) -> bool:
    return "remind" in text.lower() and bool(_ASKS.search(own_text(text)))


def reads_as_time(text: str) -> bool:
    said = own_text(text)
    return len(words(said)) <= 8 and bool(_TIME.search(said))
