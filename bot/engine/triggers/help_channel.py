"""Finds the posts and questions that the help desk answers, in a channel whose mode is `help`."""

from bot.base.durations import MINUTE_S
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Cause
from bot.domain.events import Message
from bot.engine.state.room import Room
from bot.engine.state.world import World
from bot.engine.triggers.replies import is_being_answered
from bot.text.names import calls_a_member
from bot.text.self_harm import risk_in
from bot.text.words import has_question_mark

STEPS_BACK_S = 15 * MINUTE_S  # from a member whom it has answered, while people help them


def addressed(world: World, room: Room, message: Message) -> dict[str, Cause]:
    """The persona that answers, if the message opens a post or may be a new question."""
    speakers, place = world.speakers(room), room.place
    if not speakers or is_being_answered(room, message.author):
        return {}
    recent = [line for line in room.transcript.lines if message.at - line.at <= STEPS_BACK_S]
    was_helped = any(message.author in line.addressees for line in recent)
    is_new = not (place.parent or message.addressees or message.reply_to or was_helped)
    return {speakers[0]: Cause.HELP_CHANNEL} if is_new or message.id == place.channel else {}


def asks_for_help(room: Room, line: Line) -> bool:
    """Whether a line that `addressed` let through wants an answer, now that its cues have been read."""
    if line.id == room.place.channel or risk_in(line):
        return True
    asks = has_question_mark(line.text) if line.cues is None else line.has(Cue.NEEDS_HELP, Cue.OPEN_QUESTION)
    return asks and not calls_a_member(room.transcript.lines, line)
