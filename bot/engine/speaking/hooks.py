"""Chooses the hook, the line that a message takes up, and the move, what it does with that line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.base.durations import MINUTE_S
from bot.domain.actions import Cause, Move
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Reason
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.text.addressing import calls_a_member, find_name
from bot.text.topic import stems
from bot.text.words import ends_in_question, has_question_mark, is_laugh, words

HOOK_LINES = 15
HOOK_AGE_S = 30 * MINUTE_S  # before the room's last message
SHORTEST_HOOK, LONGEST_HOOK = 12, 300  # characters
LEAST_BYTES = 24  # which say about as much in any script
RESPONSE_S = 2 * MINUTE_S
RESPONSE_LINES = 1
SHORT_RESPONSE = 12  # characters
MOVES_KEPT = 4
CLOSING_WORDS = 3  # its name among them

# The first cue that a line has decides its moves, the better one first.
MOVES = {
    Cue.GOOD_NEWS: (Move.CHEER, Move.ASK, Move.REACT),
    Cue.MISHAP: (Move.SYMPATHISE, Move.ASK),
    Cue.OPEN_QUESTION: (Move.ANSWER,),
    Cue.PLAN: (Move.ENCOURAGE, Move.ASK),
    Cue.NEWS: (Move.ASK, Move.COMMENT),
    Cue.OPINION: (Move.COMMENT,),
    Cue.JOKE: (Move.REACT,),
}


class Plan(NamedTuple):
    move: Move
    hook: Line | None = None
    emoji: str = ""


def plan_message(context: GateContext) -> Plan | Reason:
    """The lines that it looks at must have been read."""
    proposal, room = context.proposal, context.room
    focus = room.transcript.find_all(proposal.focus)
    move = Move.ANSWER if proposal.cause is Cause.OPEN_QUESTION else proposal.rules.move
    if move is Move.REPLY:
        return _closing_reaction(room, focus) or Plan(move)
    if proposal.rules.lapses_if_taken_up and is_taken_up(focus[0], room.transcript.lines):
        return Reason.TAKEN_UP
    if move is Move.CHEER and _may_react(room):
        return _reaction(focus[0])
    if move:
        return Plan(move, focus[0] if focus else None)
    return min(_hooks(room), key=lambda plan: _rank(plan, room), default=Plan(Move.FREE))


def _rank(plan: Plan, room: Room) -> tuple[bool, bool, int]:
    """Lowest first: a striking line, then a move that it has not made lately. Among equals, the later line wins."""
    is_striking = bool(plan.hook and plan.hook.has(Cue.STRIKING))
    return room.state.moves[-2:] == [plan.move] * 2, not is_striking, room.state.moves.count(plan.move)


def stands_alone(line: Line) -> bool:
    """Whether a model that is shown nothing else could tell what it is about."""
    return line.has(Cue.STANDS_ALONE) and len(line.text.encode()) >= LEAST_BYTES and bool(stems(line.text))


def is_for_the_room(line: Line, lines: Sequence[Line]) -> bool:
    is_addressed = line.addressees or line.to_personas or line.reply_to or line.text.startswith("@")
    return not (line.persona or is_addressed or calls_a_member(lines, line))


def is_taken_up(hook: Line, lines: Sequence[Line]) -> bool:
    """Whether anybody has responded to it, or its author has let it go. In doubt, yes: people go first."""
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
    """A bare "Canberra" does. A laugh, or somebody's own news or question, does not."""
    changes_subject = line.has(Cue.NEWS, Cue.MISHAP, Cue.OPEN_QUESTION, Cue.FAREWELL) or line.closes_a_subject
    is_fragment = len(line.text) <= SHORT_RESPONSE or not line.has(Cue.STANDS_ALONE)
    leans_on_it = line.cues is not None and is_fragment and not changes_subject
    return leans_on_it and line.at - hook.at <= RESPONSE_S and not line.addressees


def _hooks(room: Room) -> Iterator[Plan]:
    lines, since = room.transcript.lines, max(room.state.spoke_at, room.signals.last_at - HOOK_AGE_S)
    for line in reversed(lines[-HOOK_LINES:]):
        if line.at <= since or not SHORTEST_HOOK <= len(line.text) <= LONGEST_HOOK or line.has(Cue.SENSITIVE):
            continue
        # A question to one person is theirs to answer. What they tell that person, anybody may take up.
        if line.persona or not stands_alone(line) or (line.has(Cue.QUESTION) and not is_for_the_room(line, lines)):
            continue
        for move in next((moves for cue, moves in MOVES.items() if line.has(cue)), ()):
            if (move is Move.ANSWER) != has_question_mark(line.text):
                continue
            if move is Move.REACT:
                if _may_react(room):
                    yield _reaction(line)
            elif move is not Move.ANSWER or not is_taken_up(line, lines):
                yield Plan(move, line)


def _may_react(room: Room) -> bool:
    """It introduces itself in words, and is never a bot that only reacts."""
    return bool(room.state.moves) and room.state.moves[-1] is not Move.REACT


def _reaction(line: Line) -> Plan:
    return Plan(Move.REACT, line, "🎉" if line.has(Cue.GOOD_NEWS) else "😄")


def _closing_reaction(room: Room, focus: Sequence[Line]) -> Plan | None:
    """A thanks or a laugh needs no words, unless it answers the bot's own question."""
    own = room.transcript.last_own()
    if len(focus) != 1 or not own or ends_in_question(own.text) or not focus[0].closes_a_subject:
        return None
    if len(words(focus[0].text)) > CLOSING_WORDS:  # the cue is a guess, and more words may want an answer
        return None
    emoji = "💛" if focus[0].has(Cue.THANKS) else "😄" if is_laugh(focus[0].text) else ""
    return Plan(Move.REACT, focus[0], emoji) if emoji else None
