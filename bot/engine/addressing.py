"""Whom a message is spoken to."""

from bot.config.settings import Mode
from bot.config.values import MINUTE_S
from bot.engine.brief import Cause, Line
from bot.engine.events import Message
from bot.engine.reading.follow_ups import RECENT_S, follows_up
from bot.engine.reading.hints import is_hint
from bot.engine.reading.names import addresses_by_name
from bot.engine.reading.words import fold
from bot.engine.room import Room
from bot.engine.world import World

RETORT_S = 2 * MINUTE_S


def names_of(world: World, preset: str) -> tuple[str, ...]:
    persona = world.config.personas[preset]
    return (persona.name, *persona.aliases)


def addressed(world: World, room: Room, message: Message) -> dict[str, Cause]:
    """The personas that a message plainly speaks to."""
    if room.place.is_dm:
        return dict.fromkeys(room.place.personas, Cause.DIRECT_MESSAGE)
    if message.mentions:
        return {name: Cause.MENTIONED for name in world.resting_moods if name in message.mentions}
    if room.policy.mention_only:
        return {}
    if message.replied_persona in world.resting_moods:
        return {message.replied_persona: Cause.REPLIED_TO}
    if not world.any_name.search(fold(message.text)):  # nearly every message, so it is ruled out quickly
        return {}
    return {
        preset: Cause.NAMED
        for preset in world.resting_moods
        if addresses_by_name(message.text, names_of(world, preset))
    }


def followed_up(world: World, room: Room, line: Line) -> dict[str, Cause]:
    """The persona, if any, that a message naming nobody carries on with. The line is not yet in the transcript."""
    if world.now - room.conduct.spoke_at > RECENT_S or room.policy.mention_only or line.addressees:
        return {}
    lines = room.transcript.lines
    own = room.transcript.last_own()
    if not own or not own.text or own.persona not in world.resting_moods:
        return {}
    if room.policy.mode is not Mode.ACTIVE and line.author not in own.addressees:
        return {}
    retort = own is lines[-1] and line.at - own.at <= RETORT_S and is_hint(line.text, names_of(world, own.persona))
    return {own.persona: Cause.FOLLOWED_UP} if retort or follows_up(lines, line, own.persona) else {}
