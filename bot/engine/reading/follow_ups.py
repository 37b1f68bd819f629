"""Whether a message that names nobody carries on with a persona."""

from collections.abc import Sequence

from bot.engine.brief import Line

RECENT_S = 300


def follows_up(lines: Sequence[Line], message: Line, persona: str) -> bool:
    last = next((line for line in reversed(lines) if line.author != message.author), None)
    if last is None or last.persona != persona or not last.text or message.addressees:
        return False
    return message.at - last.at <= RECENT_S and message.author in last.addressees
