"""Chooses the hook, the line that a message takes up, and the move, what it does with that line."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.base.durations import MINUTE_S
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Cause, Move, Reason
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.text.names import calls_a_member, find_name
from bot.text.self_harm import risk_in
from bot.text.words import ends_in_question, has_question_mark, is_laugh, stems, words

HOOK_LINES = 15
HOOK_AGE_S = 10 * MINUTE_S  # before the room's last message
LONGEST_HOOK = 300  # characters
LEAST_BYTES = 24  # which say about as much in any script
RESPONSE_S = 2 * MINUTE_S
RESPONSE_LINES = 1
SHORT_RESPONSE = 12  # characters
CLOSING_WORDS = 3  # its name among them

LAUGH, WAVE = "😄", "👋"
# The first of these cues that a line has decides its emoji.
REACTIONS = {
    Cue.GOOD_NEWS: "🎉",
    Cue.SHOWS_WORK: "👀",
    Cue.EFFORT: "💪",
    Cue.ANIMAL: "🐾",
    Cue.TREAT: "😋",
    Cue.MUSIC: "🎶",
    Cue.FONDNESS: "💛",
    Cue.LEAVING: WAVE,
}
# A newcomer is left to `welcome`, which lets people go first.
_NO_HOOK_IF = (
    Cue.SENSITIVE,
    Cue.DISTRESS,
    Cue.HOSTILITY,
    Cue.RISKY,
    Cue.MISHAP,
    Cue.NEWCOMER,
)


class Plan(NamedTuple):
    move: Move
    hook: Line | None = None
    emoji: str = ""  # the reaction; for another move, what stands in if the model finds no words


def plan_message(context: GateContext) -> Plan | Reason:
    """Decides what a proposal that has passed the gates will do. The lines that it looks at must have been read."""
    proposal, room, is_small = context.proposal, context.room, context.world.model_is_small
    lines, focus = room.transcript.lines, room.transcript.find_all(proposal.focus)
    move = Move.ANSWER if proposal.cause is Cause.OPEN_QUESTION else proposal.rules.move
    if proposal.cause is Cause.HELP_CHANNEL and not any(map(risk_in, focus)):
        return Plan(Move.HELP)
    if move is Move.REPLY:
        return _closing_reaction(room, focus) or Plan(move)
    if proposal.rules.lapses_if_taken_up and is_taken_up(focus[0], lines):
        return Reason.TAKEN_UP
    if move is Move.CHEER:
        return plan_for_line(focus[0], lines, is_small) or Reason.NO_HOOK
    if move:
        return Plan(move, focus[0] if focus else None, WAVE if move is Move.WELCOME else "")
    if not is_small:
        return Plan(Move.FREE)
    # A small model cannot follow the talk, so it joins in only by way of a good line.
    since = max(room.state.spoke_at, context.now - HOOK_AGE_S)
    plans = (plan_for_line(line, lines, is_small) for line in reversed(lines[-HOOK_LINES:]) if line.at > since)
    return min(filter(None, plans), key=lambda plan: plan.move is Move.REACT, default=Reason.NO_HOOK)


def plan_for_line(line: Line, lines: Sequence[Line], is_small: bool) -> Plan | None:
    """Plans a cheer, a question or an emoji reaction for a line. None if it deserves none of them."""
    if line.persona or line.to_personas or line.has(*_NO_HOOK_IF) or len(line.text) > LONGEST_HOOK:
        return None
    is_told = not has_question_mark(line.text)
    emoji = next((emoji for cue, emoji in REACTIONS.items() if is_told and line.has(cue)), "")
    emoji = emoji or (LAUGH if _got_a_laugh(line, lines) else "")
    # A small model is shown only the line, and would congratulate a bare "I accepted" on the wrong thing.
    is_cheerful = (
        line.has(Cue.GOOD_NEWS) and stands_alone(line) if is_small else line.has(Cue.GOOD_NEWS, Cue.SHOWS_WORK)
    )
    if is_told and is_cheerful and is_for_the_room(line, lines):
        return Plan(Move.CHEER, line, emoji)
    return Plan(Move.REACT, line, emoji) if emoji else None


def _got_a_laugh(line: Line, lines: Sequence[Line]) -> bool:
    """Whether the next message is only a laugh by somebody else, which detects a joke better than any cue."""
    after = next((other for other in lines if other.id > line.id), None)
    if not after or after.persona or after.author == line.author or after.at - line.at > RESPONSE_S:
        return False
    is_bare = is_laugh(after.text) and len(words(after.text)) <= 1 + len(after.addressees)
    return is_bare and after.addressees <= {line.author} and len(line.text.encode()) >= LEAST_BYTES


def stands_alone(line: Line) -> bool:
    """Whether the line makes sense without any context."""
    return line.has(Cue.STANDS_ALONE) and len(line.text.encode()) >= LEAST_BYTES and bool(stems(line.text))


def is_for_the_room(line: Line, lines: Sequence[Line]) -> bool:
    is_addressed = line.addressees or line.to_personas or line.reply_to or line.text.startswith("@")
    return not (line.persona or is_addressed or calls_a_member(lines, line))


def is_taken_up(hook: Line, lines: Sequence[Line]) -> bool:
    """Whether anybody has responded to the hook, or its author has dropped it. True when in doubt."""
    later = [line for line in lines if line.id > hook.id]
    if any(line.author == hook.author and line.has(Cue.WITHDRAWN, Cue.THANKS) for line in later):
        return True
    others, subject = [line for line in later if line.author != hook.author], stems(hook.text)
    return any(
        line.reply_to == hook.id
        or hook.author in line.addressees
        or find_name(line.text, [hook.name]) is not None
        or not subject.isdisjoint(stems(line.text))
        or (position < RESPONSE_LINES and _reads_as_a_response(line, hook))
        for position, line in enumerate(others)
    )


def _reads_as_a_response(line: Line, hook: Line) -> bool:
    """Whether the line looks like a prompt answer to the hook, such as a bare "Canberra". A laugh or news does not."""
    changes_subject = line.has(Cue.NEWS, Cue.MISHAP, Cue.OPEN_QUESTION, Cue.FAREWELL) or line.closes_a_subject
    is_fragment = len(line.text) <= SHORT_RESPONSE or not line.has(Cue.STANDS_ALONE)
    leans_on_it = line.cues is not None and is_fragment and not changes_subject
    return leans_on_it and line.at - hook.at <= RESPONSE_S and not line.addressees


def _closing_reaction(room: Room, focus: Sequence[Line]) -> Plan | None:
    """Plans an emoji in place of a reply to a bare thanks or laugh, unless the bot has just asked a question."""
    own = room.transcript.last_own()
    if len(focus) != 1 or not own or ends_in_question(own.text) or not focus[0].closes_a_subject:
        return None
    if len(words(focus[0].text)) > CLOSING_WORDS:  # the cue is a guess, and more words may want an answer
        return None
    emoji = "💛" if focus[0].has(Cue.THANKS) else LAUGH if is_laugh(focus[0].text) else ""
    return Plan(Move.REACT, focus[0], emoji) if emoji else None
