"""Chooses the persona that answers a message naming none, in a channel whose mode is `chat`."""

import re

from bot.domain.decision import Cause
from bot.domain.events import Message
from bot.engine.state.room import Room
from bot.engine.state.world import World
from bot.text.names import is_set_off

_ASIDE = re.compile(r"//|[!$%/;?.][A-Za-z]")  # a remark past the bot, or a command for another one


def addressed(world: World, room: Room, message: Message) -> dict[str, Cause]:
    """The persona to answer, if any: the one that this member last talked with, or else the one that spoke last."""
    speakers, lines, author = world.speakers(room), room.transcript.lines[::-1], message.author
    if not (speakers and message.text) or message.addressees or _ASIDE.match(message.text):
        return {}
    others = {line.name for line in lines if not line.persona and line.author != author and len(line.name) > 1}
    if is_set_off(message.text, others):
        return {}
    partners = [
        *(name for heard in reversed(room.inbox) if heard.message.author == author for name in heard.addressed),
        *(name for line in lines if line.author == author for name in sorted(line.to_personas)),
        *(line.persona for line in lines),
    ]
    return {next((name for name in partners if name and name in speakers), speakers[0]): Cause.CHAT_CHANNEL}
