"""The `reply` trigger: who is being spoken to, and gathering a run of messages for one answer."""

import re

from bot.config.values import MINUTE_S
from bot.engine import intents
from bot.engine.brief import Action, Cause
from bot.engine.decision import Reason, Refusal
from bot.engine.events import Message
from bot.engine.reporting import report_quiet
from bot.engine.room import Room
from bot.engine.wish import Wish
from bot.engine.world import World

FRESH_S = 5 * MINUTE_S  # older than this, as after a resume, a message gets no answer
LONGEST_RUN_S = 20  # a member who never stops still gets an answer
SLEEPY_DELAY_S = 2
MOST_WAITING = 12
MOST_IN_RUN = 8


def addressed(world: World, room: Room, message: Message) -> dict[str, Cause]:
    """The personas that a message is spoken to."""
    if room.place.is_dm:
        return dict.fromkeys(room.place.personas, Cause.DIRECT_MESSAGE)
    if message.mentions:
        return {name: Cause.MENTIONED for name in world.resting_moods if name in message.mentions}
    if room.policy.mention_only:
        return {}
    if message.replied_persona in world.resting_moods:
        return {message.replied_persona: Cause.REPLIED_TO}
    text = message.text.lower()
    return {
        preset: Cause.NAMED
        for preset, persona in world.config.personas.items()
        for name in (persona.name, *persona.aliases)
        if name.lower() in text and re.search(rf"\b{re.escape(name.lower())}\b", text)
    }


def ask(world: World, room: Room, message: Message, persona: str, cause: Cause) -> None:
    now = world.now
    if wish := _run_so_far(world, room, message.author, persona):
        _extend(world, room, wish, message)
        return
    wish = Wish(Action.REPLY, cause, persona, now, now, now + FRESH_S, member=message.author, member_name=message.name)
    if now - message.at > FRESH_S or len(room.wishes) >= MOST_WAITING:
        report_quiet(world, room, wish, Refusal(Reason.STALE))
        return
    if room.intent and room.intent.wish.unprompted and not room.intent.committed:
        intents.abandon(world, room, Refusal(Reason.MOVED_ON))
    room.wishes.append(wish)
    _extend(world, room, wish, message)
    intents.request_refill(world, room)


def continue_run(world: World, room: Room, message: Message) -> bool:
    """A message that names nobody belongs to the question that its author has just put."""
    if message.addressees or not (wish := _run_so_far(world, room, message.author)):
        return False
    _extend(world, room, wish, message)
    return True


def wait_for_typist(world: World, room: Room, member: int) -> None:
    for wish in room.wishes:
        if wish.action is Action.REPLY and wish.member == member:
            wish.not_before = max(wish.not_before, min(room.signals.typists[member], wish.since + LONGEST_RUN_S))


def leaves_on_read(world: World, room: Room, wish: Wish) -> bool:
    chance = world.temperament(room, wish.persona).mood.delivery.leave_on_read
    lines = filter(None, map(room.transcript.find, wish.focus))
    return bool(chance) and not any("?" in line.text for line in lines) and world.rng.random() < chance


def _run_so_far(world: World, room: Room, member: int, persona: str | None = None) -> Wish | None:
    """The unanswered run of this member. If its answer is already being written, that draft is given up."""

    def matches(wish: Wish) -> bool:
        return wish.action is Action.REPLY and wish.member == member and persona in (None, wish.persona)

    if waiting := next(filter(matches, room.wishes), None):
        return waiting
    intent = room.intent
    if intent and not intent.committed and matches(intent.wish) and world.now - intent.wish.since < LONGEST_RUN_S:
        intents.take_back(world, room)
        return intent.wish
    return None


def _extend(world: World, room: Room, wish: Wish, message: Message) -> None:
    wish.focus = (*wish.focus, message.id)[-MOST_IN_RUN:]
    wish.numbers["messages"] = len(wish.focus)
    pause_s = room.policy.rules.thresholds.reply_pause
    slowness_s = world.temperament(room, wish.persona).mood.delivery.reply_delay
    if not room.policy.day.is_awake(world.now):
        slowness_s += min(SLEEPY_DELAY_S, 2 * pause_s)
    wish.not_before = min(world.now + pause_s, wish.since + LONGEST_RUN_S) + slowness_s
    world.look_at(room, wish.not_before)
