"""The `welcome`, `answer` and `cheer` triggers, which respond to a newcomer, an open question or a good line.

A message is first noted as a candidate by cheap checks. Its cues are read later, and only if the gates would let the
bot speak.
"""

import math

from bot.base.durations import MINUTE_S
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Action, Cause
from bot.domain.events import Message
from bot.engine.gates.context import GateContext
from bot.engine.gates.floor import FLOOR_REASONS
from bot.engine.gates.order import refusals
from bot.engine.gates.tact import have_read
from bot.engine.speaking.hooks import is_for_the_room, is_taken_up, plan_for_line, stands_alone
from bot.engine.state.room import Occasion, Proposal, Room
from bot.engine.state.world import World
from bot.engine.triggers.room_talk import wins_roll
from bot.text.words import has_question_mark

WELCOME_WAIT_S = 3 * MINUTE_S
ANSWER_WAIT_S = 10 * MINUTE_S  # in the least sociable mood; half of it in the most
LULL_LINES = 4  # the last before a lull, among which it looks for a good one
MOST_OCCASIONS = 3  # of each action; a room that has more is lively enough to see to them itself
CAUSES = {Action.WELCOME: Cause.NEWCOMER, Action.ANSWER: Cause.OPEN_QUESTION, Action.CHEER: Cause.GOOD_LINE}


def note_message(world: World, room: Room, message: Message, is_first: bool, persona: str) -> None:
    if message.addressees or message.reply_to:
        return
    if is_first:
        _note(world, room, Occasion(Action.WELCOME, message.id, world.now + WELCOME_WAIT_S))
    if has_question_mark(message.text):
        wait_s = ANSWER_WAIT_S * (1 - world.temperament(room, persona).mood.sociability / 2)
        _note(world, room, Occasion(Action.ANSWER, message.id, world.now + wait_s))


def _note(world: World, room: Room, occasion: Occasion) -> None:
    alike = [other for other in room.occasions if other.action is occasion.action]
    if len(alike) >= MOST_OCCASIONS:
        room.occasions.remove(alike[0])
    room.occasions.append(occasion)
    world.sweep_at(room, occasion.due)


def due(room: Room) -> float:
    if room.being_read or not room.policy.speaks_unprompted:
        return math.inf
    return min([_lull_due(room), *(occasion.due for occasion in room.occasions)])


def propose(world: World, room: Room) -> None:
    if due(room) > world.now:
        return
    if _lull_due(room) <= world.now:
        _note_lull(world, room)
    for occasion in [occasion for occasion in room.occasions if occasion.due <= world.now]:
        if _judge(world, room, occasion):
            room.occasions.remove(occasion)


def _note_lull(world: World, room: Room) -> None:
    """When the talk pauses, marks its last lines to be checked for one that deserves a reaction."""
    since, room.judged_lull = max(room.judged_lull, room.state.spoke_at), room.signals.last_at
    lines = [line for line in room.transcript.lines[-LULL_LINES:] if line.at > since and not line.persona]
    chance = max((world.temperament(room, persona).mood.impulsiveness for persona in world.speakers(room)), default=0)
    if lines and world.rng.random() < chance:
        room.occasions += [Occasion(Action.CHEER, line.id, world.now) for line in lines]


def _lull_due(room: Room) -> float:
    last_at = room.signals.last_at
    return last_at + room.policy.rules.thresholds.pause if last_at > room.judged_lull else math.inf


def _judge(world: World, room: Room, occasion: Occasion) -> bool:
    """Proposes the action if the line calls for it. False while its cues are awaited."""
    action, lines, personas = occasion.action, room.transcript.lines, world.speakers(room)
    line = room.transcript.find(occasion.line)
    if not (line and personas and (action is Action.CHEER or is_for_the_room(line, lines))):
        return True
    if action.rules.lapses_if_taken_up and is_taken_up(line, lines):
        return True
    if any(other.action is action for other in room.all_proposals()):
        return True
    expires = world.now + room.policy.rules.thresholds.patience
    proposal = Proposal(action, CAUSES[action], personas[line.id % len(personas)], world.now, world.now, expires)
    held = refusals(GateContext.of(world, room, proposal))
    if any(refusal.reason not in FLOOR_REASONS and refusal.until >= expires for refusal in held):
        return True
    if not have_read(world, room, [line]):
        return False
    if _calls_for(action, line, world, room):
        proposal.focus, proposal.member_name = (line.id,), line.name
        if action is Action.CHEER and line.has(Cue.GOOD_NEWS):
            proposal.cause = Cause.GOOD_NEWS
        if action is Action.CHEER or wins_roll(world, room, proposal):
            room.proposals.append(proposal)
    return True


def _calls_for(action: Action, line: Line, world: World, room: Room) -> bool:
    if line.has(Cue.SENSITIVE):
        return False
    if action is Action.CHEER:
        return plan_for_line(line, room.transcript.lines, world.model_is_small) is not None
    return line.has(Cue.NEWCOMER) if action is Action.WELCOME else line.has(Cue.OPEN_QUESTION) and stands_alone(line)
