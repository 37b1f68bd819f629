"""What in a room's talk or silence makes it want to speak. Triggers only propose."""

import math

from bot.config.values import HOUR_S
from bot.engine import affinity, sharing
from bot.engine.brief import Action, Cause, Line
from bot.engine.decision import Numbers, Reason, Refusal
from bot.engine.reading.questions import open_question
from bot.engine.reading.turns import is_farewell, is_sign_off
from bot.engine.reporting import give_up, report_quiet
from bot.engine.room import Room
from bot.engine.signals import CONVERSATION_BREAK_S
from bot.engine.temperament import Temperament
from bot.engine.wish import Wish
from bot.engine.world import World

MOST_SUBSTANCE_NEEDED = 12  # messages; a livelier mood needs only as many as it needs to join
SUBSTANCE_CHARACTERS = 100
THREAD_LINES = 3
THREAD_LIFE_S = 18 * HOUR_S  # long enough to pick up last night's talk in the morning


def on_talk(world: World, room: Room, personas: list[str]) -> None:
    """After a person's message: propose `join` if the talk is lively, or `fomo` if much was said without it."""
    now, conduct = world.now, room.conduct
    thresholds = room.policy.rules.thresholds
    since_action_s = now - conduct.spoke_at
    for wish in [wish for wish in room.wishes if wish.action is Action.JOIN or wish.action is Action.FOMO]:
        if now - wish.since <= thresholds.patience:
            return
        give_up(world, room, wish, wish.refusal or Refusal(Reason.NO_GAP))
    if now < room.next_stretch_at or since_action_s <= thresholds.cooldown or room.intent:
        return
    candidates = []
    for persona in personas:
        temperament = world.temperament(room, persona)
        if conduct.messages_since >= temperament.join_messages and (action := _talk_action(room, temperament, now)):
            candidates.append((persona, temperament, action))
    if not candidates:
        return
    persona, temperament, action = world.rng.choice(candidates)
    lively = action is Action.JOIN
    numbers: Numbers = {
        "momentum": room.signals.momentum(now),
        "momentum_needed": temperament.momentum_bar,
        "messages": conduct.messages_since,
        "messages_needed": temperament.join_messages if lively else temperament.fomo_messages,
    }
    if conduct.spoke_at:
        numbers |= {"since_action_s": since_action_s, "cooldown_s": thresholds.cooldown}
    cause = Cause.LIVELY_TALK if lively else Cause.MISSED_TALK
    # A gap that opens while the wish lasts may still be waited out.
    expires = now + thresholds.patience + max(thresholds.pause, thresholds.pair_pause)
    wish = Wish(action, cause, persona, now, now, expires, numbers)
    room.next_stretch_at = now + thresholds.patience / 2
    # `fomo` has no roll: it is what keeps a small server from never hearing the bot.
    if not lively or wins_roll(world, room, wish):
        room.wishes.append(wish)


def _talk_action(room: Room, temperament: Temperament, now: float) -> Action | None:
    signals = room.signals
    if signals.momentum(now) > temperament.momentum_bar:
        return Action.JOIN
    missed_much = room.conduct.messages_since >= temperament.fomo_messages
    return (
        Action.FOMO if missed_much and signals.heat(now) >= temperament.fomo_heat and signals.voices(now) > 1 else None
    )


def wins_roll(world: World, room: Room, wish: Wish) -> bool:
    """The one roll of an occasion."""
    chance = world.temperament(room, wish.persona).mood.impulsiveness
    if friend := world.friend(wish.persona, wish.member):
        chance = min(1.0, chance * (0.5 + affinity.affinity(friend, world.now)))
    roll = world.rng.random()
    wish.numbers |= {} if friend else {"roll": roll, "impulsiveness": chance}  # /why would show their affinity
    if roll >= chance:
        report_quiet(world, room, wish, Refusal(Reason.ROLL))
    return roll < chance


def silence_due(world: World, room: Room, personas: list[str]) -> float:
    """When the present silence will have lasted long enough for some persona, unless it has had its turn."""
    last_at = room.signals.last_at
    if room.judged_silence == last_at or not personas or not room.policy.speaks_unprompted:
        return math.inf
    return last_at + min(world.temperament(room, persona).silence_s for persona in personas)


def on_silence(world: World, room: Room) -> None:
    """Once for each silence, propose `share`, and `break_silence` if there is a thread to pick up."""
    personas, signals = world.speakers(room), room.signals
    if silence_due(world, room, personas) > world.now:
        return
    room.judged_silence = signals.last_at
    expires = signals.last_at + THREAD_LIFE_S
    ready = [name for name in personas if signals.last_at + world.temperament(room, name).silence_s <= world.now]
    persona = world.rng.choice(ready)
    temperament = world.temperament(room, persona)
    numbers = {"silence_s": signals.silence_s(world.now), "silence_needed_s": temperament.silence_s}
    wishes = []
    if sharing.wants_to_share(room, temperament):
        wishes.append(Wish(Action.SHARE, Cause.FEED_ITEM, persona, world.now, world.now, expires, numbers))
    if found := _thread(room, temperament):
        cause, thread = found
        focus = tuple(line.id for line in thread)
        wishes.append(Wish(Action.BREAK_SILENCE, cause, persona, world.now, world.now, expires, numbers, focus=focus))
    if wishes and expires > world.now and wins_roll(world, room, wishes[-1]):
        room.wishes += wishes
        world.silent_rooms.setdefault(room.place.server, set()).add(room.key)


def last_conversation(room: Room) -> list[Line]:
    """People's lines since the last long break, oldest first."""
    lines: list[Line] = []
    for line in reversed(room.transcript.lines):
        if line.persona is None:
            if lines and lines[-1].at - line.at > CONVERSATION_BREAK_S:
                break
            lines.append(line)
    return lines[::-1]


def _thread(room: Room, temperament: Temperament) -> tuple[Cause, list[Line]] | None:
    lines = last_conversation(room)
    if question := open_question(room.transcript.lines):
        return Cause.OPEN_QUESTION, [question]
    substantial = (
        len(lines) >= min(temperament.join_messages, MOST_SUBSTANCE_NEEDED)
        and len({line.author for line in lines}) > 1
        and sum(len(line.text) for line in lines) >= SUBSTANCE_CHARACTERS
    )
    # After goodbyes the conversation is over, not trailing off.
    if not substantial or any(is_farewell(line.text) for line in lines[-THREAD_LINES:]):
        return None
    return Cause.LOOSE_THREAD, ([line for line in lines if not is_sign_off(line.text)] or lines)[-THREAD_LINES:]
