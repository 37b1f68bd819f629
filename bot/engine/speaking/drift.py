"""Mood drift: a state machine that moves an unpinned mood for a while. Only this module changes it."""

from enum import Enum, auto

from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.waits import within
from bot.engine.gates.tact import SOUR, room_sentiment
from bot.engine.state.room import Room
from bot.engine.state.server import TimedMood
from bot.engine.state.world import World

LASTS_S = HOUR_S
WARM = 0.45
ATTENTION_MESSAGES, ATTENTION_S = 5, 20 * MINUTE_S
IGNORED_MESSAGES = 2


class Stimulus(Enum):
    ATTENTION = auto()
    WARMTH = auto()
    IGNORED = auto()
    SOURNESS = auto()


AT_REST = None
NEXT: dict[str | None, dict[Stimulus, str | None]] = {
    AT_REST: {
        Stimulus.ATTENTION: "curious",
        Stimulus.WARMTH: "curious",
        Stimulus.IGNORED: "bored",
        Stimulus.SOURNESS: "annoyed",
    },
    "curious": {Stimulus.ATTENTION: "bubbly", Stimulus.IGNORED: AT_REST, Stimulus.SOURNESS: AT_REST},
    "bubbly": {Stimulus.WARMTH: "excited", Stimulus.IGNORED: AT_REST, Stimulus.SOURNESS: AT_REST},
    "excited": {Stimulus.IGNORED: AT_REST, Stimulus.SOURNESS: AT_REST},
    "bored": {Stimulus.ATTENTION: AT_REST, Stimulus.WARMTH: AT_REST, Stimulus.SOURNESS: "annoyed"},
    "annoyed": {Stimulus.WARMTH: AT_REST},
}


def after_speaking(world: World, room: Room, persona: str, answered_member: bool) -> None:
    """Drifts the persona's mood by sentiment, attention or being ignored. Run only after it speaks, to save work."""
    if room.place.is_dm or not room.policy.character.drift:
        return
    sentiment = room_sentiment(room)
    ignored = sum(deadline <= world.now for deadline in room.state.answer_deadlines)
    if sentiment < SOUR:
        _move(world, room, persona, Stimulus.SOURNESS)
    elif answered_member and _has_attention(world, room, persona):
        _move(world, room, persona, Stimulus.ATTENTION)
    elif not answered_member and ignored >= IGNORED_MESSAGES:
        _move(world, room, persona, Stimulus.IGNORED)
    elif sentiment > WARM:
        _move(world, room, persona, Stimulus.WARMTH)


def _has_attention(world: World, room: Room, persona: str) -> bool:
    key = (room.server.id, persona)
    times = [*within(world.attention.pop(key, ()), world.now, ATTENTION_S), world.now]
    if len(times) < ATTENTION_MESSAGES:
        world.attention[key] = times
    return len(times) >= ATTENTION_MESSAGES


def _move(world: World, room: Room, persona: str, stimulus: Stimulus) -> None:
    drifts = room.server.drifts
    present = drifts[persona].name if persona in drifts and drifts[persona].holds(world.now) else AT_REST
    if stimulus not in NEXT[present]:
        return
    if (name := NEXT[present][stimulus]) is AT_REST:
        del drifts[persona]
    elif room.policy.may_drift_to(name):
        drifts[persona] = TimedMood(name, world.now + LASTS_S)
    world.commit_server(room.server)
