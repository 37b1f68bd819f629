"""The triggers that respond to a room's activity or silence: `join`, `fomo`, `break_silence` and `share`."""

import math

from bot.base.durations import HOUR_S
from bot.config.settings import Mode
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Action, Cause, Numbers, Reason, Refusal
from bot.engine.gates.tact import have_read
from bot.engine.speaking.hooks import is_for_the_room
from bot.engine.speaking.reporting import give_up, report_quiet
from bot.engine.state.friend import affinity
from bot.engine.state.policy import Temperament
from bot.engine.state.room import Proposal, Room
from bot.engine.state.signals import CONVERSATION_BREAK_S
from bot.engine.state.world import World

MOST_SUBSTANCE_NEEDED = 12  # messages; a livelier mood needs only as many as it needs to join
SUBSTANCE_CHARACTERS = 100
THREAD_LINES = 3
THREAD_LIFE_S = 18 * HOUR_S  # long enough to pick up last night's talk in the morning


def on_talk(world: World, room: Room, personas: list[str]) -> None:
    """After a person's message: propose `join` if the talk is lively, or `fomo` if much was said without it."""
    now, room_state = world.now, room.state
    thresholds = room.policy.rules.thresholds
    since_action_s = now - room_state.spoke_at
    for proposal in tuple(room.proposals):
        if proposal.rules.joins_talk:
            if now - proposal.since <= thresholds.patience:
                return
            give_up(world, room, proposal, proposal.refusal or Refusal(Reason.NO_GAP))
    if now < room.next_stretch_at or since_action_s <= thresholds.cooldown or room.pending:
        return
    candidates = []
    for persona in personas:
        temperament = world.temperament(room, persona)
        if room_state.messages_since >= temperament.join_messages and (action := _talk_action(room, temperament, now)):
            candidates.append((persona, temperament, action))
    if not candidates:
        return
    persona, temperament, action = world.rng.choice(candidates)
    lively = action is Action.JOIN
    numbers: Numbers = {
        "momentum": room.signals.momentum(now),
        "momentum_needed": temperament.momentum_bar,
        "messages": room_state.messages_since,
        "messages_needed": temperament.join_messages if lively else temperament.fomo_messages,
    }
    if room_state.spoke_at:
        numbers |= {"since_action_s": since_action_s, "cooldown_s": thresholds.cooldown}
    cause = Cause.LIVELY_TALK if lively else Cause.MISSED_TALK
    # A gap that opens while the proposal lasts may still be waited out.
    expires = now + thresholds.patience + max(thresholds.pause, thresholds.pair_pause)
    proposal = Proposal(action, cause, persona, now, now, expires, numbers)
    room.next_stretch_at = now + thresholds.patience / 2
    # `fomo` has no roll: it is what keeps a small server from never hearing the bot.
    if not lively or wins_roll(world, room, proposal):
        room.proposals.append(proposal)


def _talk_action(room: Room, temperament: Temperament, now: float) -> Action | None:
    signals = room.signals
    if signals.momentum(now) > temperament.momentum_bar:
        return Action.JOIN
    missed_much = room.state.messages_since >= temperament.fomo_messages
    return (
        Action.FOMO if missed_much and signals.heat(now) >= temperament.fomo_heat and signals.voices(now) > 1 else None
    )


def wins_roll(world: World, room: Room, proposal: Proposal) -> bool:
    """Decides at random, by impulsiveness and any affinity, whether a proposal goes ahead. Reports a loss."""
    chance = world.temperament(room, proposal.persona).mood.impulsiveness
    if proposal.persona not in room.server.pinned_moods:  # an admin's choice is not exceeded
        chance = min(1.0, chance * max(1.0, world.learnt_chance(room, proposal.action)))
    if friend := world.friend(proposal.persona, proposal.member):
        chance = min(1.0, chance * (0.5 + affinity(friend, world.now)))
    roll = world.rng.random()
    proposal.numbers |= {} if friend else {"roll": roll, "impulsiveness": chance}  # /why would show their affinity
    if roll >= chance:
        report_quiet(world, room, proposal, Refusal(Reason.ROLL))
    return roll < chance


def silence_due(world: World, room: Room, personas: list[str]) -> float:
    """When the current silence will be long enough for some persona to break. Infinity if already considered."""
    last_at = room.signals.last_at
    if room.judged_silence == last_at or room.being_read or not personas or not room.policy.speaks_unprompted:
        return math.inf
    return last_at + min(world.temperament(room, persona).silence_s for persona in personas)


def on_silence(world: World, room: Room) -> None:
    """Once for each silence, propose `share`, and `break_silence` if there is a thread to pick up."""
    personas, signals = world.speakers(room), room.signals
    if silence_due(world, room, personas) > world.now:
        return
    if room.policy.rules.actions.break_silence and not have_read(world, room, last_conversation(room)[-THREAD_LINES:]):
        return
    room.judged_silence = signals.last_at
    expires = signals.last_at + THREAD_LIFE_S
    ready = [name for name in personas if signals.last_at + world.temperament(room, name).silence_s <= world.now]
    persona = world.rng.choice(ready)
    temperament = world.temperament(room, persona)
    numbers = {"silence_s": signals.silence_s(world.now), "silence_needed_s": temperament.silence_s}
    proposals = []
    if wants_to_share(room, temperament):
        proposals.append(Proposal(Action.SHARE, Cause.FEED_ITEM, persona, world.now, world.now, expires, numbers))
    if found := _thread(room, temperament):
        cause, thread = found
        focus = tuple(line.id for line in thread)
        proposals.append(
            Proposal(Action.BREAK_SILENCE, cause, persona, world.now, world.now, expires, numbers, focus=focus)
        )
    if proposals and expires > world.now and wins_roll(world, room, proposals[-1]):
        room.proposals += proposals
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
    if question := _open_question(room.transcript.lines):
        return Cause.OPEN_QUESTION, [question]
    substantial = (
        len(lines) >= min(temperament.join_messages, MOST_SUBSTANCE_NEEDED)
        and len({line.author for line in lines}) > 1
        and sum(len(line.text) for line in lines) >= SUBSTANCE_CHARACTERS
    )
    # After goodbyes the conversation is over, not trailing off.
    if not substantial or any(line.has(Cue.FAREWELL) for line in lines[-THREAD_LINES:]):
        return None
    return Cause.LOOSE_THREAD, ([line for line in lines if not line.closes_a_subject] or lines)[-THREAD_LINES:]


def _open_question(lines: list[Line]) -> Line | None:
    """The last speaker's unanswered question to the room, if any. Anybody else's later line counts as an answer."""
    for line in reversed(lines):
        if line.persona or line.author != lines[-1].author or line.has(Cue.WITHDRAWN):
            return None
        if line.has(Cue.OPEN_QUESTION) and is_for_the_room(line, lines):
            return line
    return None


def wants_to_share(room: Room, temperament: Temperament) -> bool:
    rules = room.policy.rules
    # Shadow mode cannot tell whether anything would have fitted.
    allowed = rules.actions.share and room.policy.mode is Mode.ACTIVE
    return allowed and temperament.mood.shares and bool(rules.feeds and room.transcript.lines)
