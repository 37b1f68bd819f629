"""Gates that wait for a gap in the talk."""

from bot.base.durations import DAY_S, MINUTE_S
from bot.domain.cues import Cue
from bot.domain.decision import Frequency, Reason, Refusal
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Proposal, Room
from bot.engine.state.signals import LIVE_S, VOICE_WINDOW_S, Signals
from bot.engine.state.world import World
from bot.text.words import ends_in_question, is_laugh

FLOOR_REASONS = frozenset(
    {Reason.SOMEONE_TYPING, Reason.NO_GAP, Reason.TWO_PERSON, Reason.WINDING_DOWN, Reason.ROOM_EMPTIED, Reason.DELICATE}
)

SHORTEST_GAP_SHARE = 0.05  # of `pause`; the least it waits in even the fastest room
QUESTION_GAP_SHARE = 1 / 3
CLEAR_GAP = 2.5  # times the room's usual gap
STRAGGLER_S = 4 * MINUTE_S
PAIR_ROOM_S = 14 * DAY_S  # without a third voice
CROWD_GAP_S = 8
CROWD_VOICES = 4
CROWD_SLACK = 5  # messages that may pass while it writes


def typing(context: GateContext) -> Refusal | None:
    signals = context.room.signals
    typists = signals.typists
    if typists and _is_crowd(signals, context.now):
        typists = {member: until for member, until in typists.items() if member == signals.turns[-1][1]}
    until = max(typists.values(), default=0)
    return Refusal(Reason.SOMEONE_TYPING, until) if until > context.now else None


def gap(context: GateContext) -> Refusal | None:
    signals, thresholds = context.room.signals, context.rules.thresholds
    if context.pending:
        slack = CROWD_SLACK if _is_crowd(signals, context.now) else 0
        passed = context.pending.messages_since
        return Refusal(Reason.MOVED_ON, numbers={"messages_while_writing": passed}) if passed > slack else None
    if context.proposal.rules.invited and signals.is_live(context.now):
        return Refusal(Reason.NO_GAP, signals.last_at + LIVE_S + 1)
    if context.opener:
        return None
    if _is_group(signals):
        reason, needed_s = Reason.NO_GAP, _group_gap_s(context.room, context.proposal, context.temperament.pause_s)
    elif _may_enter_exchange(context):
        reason, needed_s = Reason.TWO_PERSON, thresholds.pair_pause
    else:
        return Refusal(Reason.TWO_PERSON)
    until = signals.last_at + needed_s
    return Refusal(reason, until, {"gap_needed_s": needed_s}) if until > context.now else None


def shortest_gap_s(room: Room) -> float:
    return room.policy.rules.thresholds.pause * SHORTEST_GAP_SHARE


def soonest_gap(world: World, room: Room, proposal: Proposal) -> float:
    """The earliest time after a new message at which it is worth running the gates on a proposal again."""
    shortest_s = shortest_gap_s(room)
    # In a fast room one sweep covers many messages, which costs less than working out the gap for each.
    is_fast = room.signals.usual_gap_s() < shortest_s
    return max(world.now + shortest_s, 0 if is_fast else awaited_gap(world, room, proposal))


def awaited_gap(world: World, room: Room, proposal: Proposal) -> float:
    """When the pause in the talk will be long enough, for a proposal last refused only for that. Otherwise 0."""
    lacks_only_gap = proposal.refusal and proposal.refusal.reason is Reason.NO_GAP and not proposal.rules.invited
    if not (lacks_only_gap and _is_group(room.signals)):
        return 0
    return room.signals.last_at + _group_gap_s(room, proposal, world.temperament(room, proposal.persona).pause_s)


def liveness(context: GateContext) -> Refusal | None:
    """Refuses to join a conversation that has died down or is winding down."""
    if not context.proposal.rules.joins_talk:
        return None
    signals, thresholds = context.room.signals, context.rules.thresholds
    if signals.silence_s(context.now) > max(LIVE_S, thresholds.pair_pause + thresholds.pause):
        return Refusal(Reason.ROOM_EMPTIED)
    # One late message does not bring a room back.
    if len(signals.turns) > 1 and signals.last_at - signals.turns[-2][0] > STRAGGLER_S:
        return Refusal(Reason.ROOM_EMPTIED)
    # A pair's lull follows a laugh as often as not, and in a crowd somebody else carries on.
    latest = context.room.transcript.lines[-3:]
    laughed = latest and latest[-1].closes_a_subject and is_laugh(latest[-1].text) and _is_group(signals)
    closed = laughed or any(line.has(Cue.THANKS) for line in latest[-2:])
    if (closed and not _is_crowd(signals, context.now)) or any(line.has(Cue.FAREWELL) for line in latest):
        return Refusal(Reason.WINDING_DOWN)
    return None


def _is_group(signals: Signals) -> bool:
    """Whether the last four messages have at least three recent authors."""
    return len({author for at, author in signals.turns[-4:] if signals.last_at - at <= VOICE_WINDOW_S}) >= 3


def _is_crowd(signals: Signals, now: float) -> bool:
    """Whether so many people are talking so fast that somebody is always typing."""
    return signals.usual_gap_s() < CROWD_GAP_S and signals.voices(now) >= CROWD_VOICES


def _may_enter_exchange(context: GateContext) -> bool:
    """Whether the action may interrupt two people. Some may only in the pair's own room, or a very long exchange."""
    if (enters := context.proposal.rules.enters_pair) is not Frequency.SOMETIMES:
        return enters is Frequency.ALWAYS
    room_state = context.room.state
    their_room = context.now - room_state.third_voice_at > PAIR_ROOM_S
    return their_room or room_state.messages_since >= context.temperament.exchange_messages


def _group_gap_s(room: Room, proposal: Proposal, pause_s: float) -> float:
    """The pause needed to speak in a group. It shrinks from `pause_s` towards the room's pace as the proposal ages."""
    signals, patience_s = room.signals, room.policy.rules.thresholds.patience
    clear_s = min(pause_s, max(pause_s * SHORTEST_GAP_SHARE, CLEAR_GAP * signals.usual_gap_s()))
    age = min(1.0, max(0.0, signals.last_at - proposal.since) / max(1.0, patience_s / 2))
    needed_s = pause_s + (clear_s - pause_s) * age
    # A question to the whole room hands over the floor.
    for line in room.transcript.lines[-1:]:
        if ends_in_question(line.text) and not line.addressees and "@" not in line.text:
            return min(needed_s, pause_s * QUESTION_GAP_SHARE)
    return needed_s
