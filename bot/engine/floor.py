"""Gates for the floor: wanting to speak is not yet a moment to speak in."""

from bot.engine.brief import Action
from bot.engine.decision import Reason, Refusal
from bot.engine.moment import Moment
from bot.engine.signals import LIVE_S, VOICE_WINDOW_S, Signals

FLOOR_REASONS = frozenset({Reason.SOMEONE_TYPING, Reason.NO_GAP, Reason.TWO_PERSON, Reason.ROOM_EMPTIED})

SHORTEST_GAP_SHARE = 0.05  # of `pause`; the least it waits in even the fastest room
CLEAR_GAP = 2.5  # times the room's usual gap
CROWD_GAP_S = 8
CROWD_VOICES = 4
CROWD_SLACK = 5  # messages that may pass while it writes


def is_crowd(signals: Signals, now: float) -> bool:
    """So many talk so fast that somebody is always typing, and nobody expects a clear floor."""
    return signals.usual_gap_s() < CROWD_GAP_S and signals.voices(now) >= CROWD_VOICES


def is_exchange(signals: Signals, now: float) -> bool:
    """Fewer than three voices are among the last four messages."""
    return len({author for at, author in signals.turns[-4:] if now - at <= VOICE_WINDOW_S}) < 3


def typing(moment: Moment) -> Refusal | None:
    signals = moment.room.signals
    typists = signals.typists
    if typists and is_crowd(signals, moment.now):
        typists = {member: until for member, until in typists.items() if member == signals.turns[-1][1]}
    until = max(typists.values(), default=0)
    return Refusal(Reason.SOMEONE_TYPING, until) if until > moment.now else None


def gap(moment: Moment) -> Refusal | None:
    signals, thresholds = moment.room.signals, moment.rules.thresholds
    if moment.intent:
        slack = CROWD_SLACK if is_crowd(signals, moment.now) else 0
        passed = moment.intent.messages_since
        return Refusal(Reason.MOVED_ON, numbers={"messages_while_writing": passed}) if passed > slack else None
    if moment.opener:
        return None
    if is_exchange(signals, moment.now):
        if moment.wish.action is Action.JOIN:
            return Refusal(Reason.TWO_PERSON)
        reason, needed_s = Reason.TWO_PERSON, thresholds.pair_pause
    else:
        reason, needed_s = Reason.NO_GAP, _group_gap_s(moment)
    until = signals.last_at + needed_s
    return Refusal(reason, until, {"gap_needed_s": needed_s}) if until > moment.now else None


def _group_gap_s(moment: Moment) -> float:
    """A fresh wish holds out for a full pause. As it ages, a gap that is clear by this room's pace will do."""
    signals, thresholds = moment.room.signals, moment.rules.thresholds
    clear_s = min(thresholds.pause, max(thresholds.pause * SHORTEST_GAP_SHARE, CLEAR_GAP * signals.usual_gap_s()))
    age = min(1.0, max(0.0, signals.last_at - moment.wish.since) / max(1.0, thresholds.patience / 2))
    return thresholds.pause + (clear_s - thresholds.pause) * age


def liveness(moment: Moment) -> Refusal | None:
    if moment.wish.action not in (Action.JOIN, Action.FOMO):
        return None
    silence_s = moment.room.signals.silence_s(moment.now)
    thresholds = moment.rules.thresholds
    if silence_s > max(LIVE_S, thresholds.pair_pause + thresholds.pause):
        return Refusal(Reason.ROOM_EMPTIED)
    return None
