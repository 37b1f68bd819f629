"""When a conversation is over and due a summary. Only a place in Discord's history is stored, never the words."""

import math

from bot.config.values import DAY_S, HOUR_S, MINUTE_S
from bot.engine.events import Summarised, SummaryFailed
from bot.engine.place import dm_persona
from bot.engine.requests import ForgetMessages, Summarise
from bot.engine.room import Room
from bot.engine.world import World

LONGEST_BACKLOG_S = 3 * HOUR_S  # a room that never falls quiet is summarised this often
LONGEST_RETRY_S = DAY_S / 4


def note_talk(world: World, room: Room, message: int) -> None:
    if room.policy.remembers and room.conduct.summarise_after is None:
        room.conduct.summarise_after, room.backlog_since = message - 1, world.now
        world.commit_room(room)
        world.look_at(room, due(room))


def due(room: Room) -> float:
    if room.conduct.summarise_after is None or room.summarising_to is not None:
        return math.inf
    finished_at = room.conduct.active_at + room.policy.rules.memory.after
    return max(min(finished_at, room.backlog_since + LONGEST_BACKLOG_S), room.summary_retry_at)


def ask_if_due(world: World, room: Room) -> None:
    after = room.conduct.summarise_after
    if after is None or due(room) > world.now:
        return
    if not room.policy.remembers:
        cancel(world, room)
        return
    expires = world.now + room.policy.rules.memory.keep
    room.summarising_to = room.transcript.newest_id
    room.conduct.remembered_until = max(room.conduct.remembered_until, expires)
    world.commit_room(room)
    personas = room.place.personas or frozenset(world.resting_moods)  # an archived thread has no speakers
    friend = world.friend(dm_persona(room.place), room.place.member)
    zone, language = room.policy.day.zone, friend.terms.language if friend else ""
    world.requests.append(Summarise(room.place, personas, after, room.summarising_to, expires, zone, language))


def on_summarised(world: World, event: Summarised) -> None:
    if not (room := world.rooms.get(event.key)) or room.summarising_to is None:
        return
    if event.up_to >= room.summarising_to:
        room.backlog_since = world.now
    room.conduct.summarise_after = event.up_to if event.up_to < room.transcript.newest_id else None
    room.summarising_to, room.summary_failures = None, 0
    world.commit_room(room)
    world.look_at(room)


def on_summary_failed(world: World, event: SummaryFailed) -> None:
    if not (room := world.rooms.get(event.key)) or room.summarising_to is None:
        return
    wait_s = min(room.policy.rules.memory.after, 5 * MINUTE_S) * 2 ** min(room.summary_failures, 20)
    room.summarising_to, room.summary_failures = None, room.summary_failures + 1
    room.summary_retry_at = world.now + min(wait_s, LONGEST_RETRY_S)
    world.look_at(room)


def resume(world: World) -> None:
    """After a restart, wake the rooms that are owed a summary, and give Discord a moment to connect."""
    for key, conduct in world.conducts.items():
        if conduct.summarise_after is not None and key not in world.rooms:
            room = world.room(conduct.place)
            room.summary_retry_at = world.now + min(room.policy.rules.memory.after, MINUTE_S)
            world.look_at(room, due(room))


def cancel(world: World, room: Room) -> None:
    if room.conduct.summarise_after is not None:
        room.conduct.summarise_after = room.summarising_to = None
        world.commit_room(room)


def forget_messages(world: World, key: str, ids: frozenset[int]) -> None:
    if (conduct := world.conducts.get(key)) and conduct.remembered_until > world.now:
        world.requests.append(ForgetMessages(conduct.place, ids))
