"""Schedules the summary of a finished conversation. The backlog is stored as a message id, never as text."""

import math

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.base.waits import doubled
from bot.domain.events import Summarised, SummaryFailed
from bot.domain.place import dm_persona
from bot.domain.requests import ForgetMessages, Summarise
from bot.engine.state.room import Room
from bot.engine.state.world import World

LONGEST_BACKLOG_S = 3 * HOUR_S  # a room that never falls quiet is summarised this often
LONGEST_RETRY_S = DAY_S / 4


def note_talk(world: World, room: Room, message: int) -> None:
    if room.policy.remembers and room.state.summarise_after is None:
        room.state.summarise_after, room.backlog_since = message - 1, world.now
        world.commit_room(room)
        world.sweep_at(room, due(room))


def due(room: Room) -> float:
    if room.state.summarise_after is None or room.summarising_to is not None:
        return math.inf
    finished_at = room.state.active_at + room.policy.rules.memory.after
    return max(min(finished_at, room.backlog_since + LONGEST_BACKLOG_S), room.summary_retry_at)


def ask_if_due(world: World, room: Room) -> None:
    after = room.state.summarise_after
    if after is None or due(room) > world.now:
        return
    if not room.policy.remembers:
        cancel(world, room)
        return
    expires = world.now + room.policy.rules.memory.keep
    room.summarising_to = room.transcript.newest_id
    room.state.remembered_until = max(room.state.remembered_until, expires)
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
    room.state.summarise_after = event.up_to if event.up_to < room.transcript.newest_id else None
    room.summarising_to, room.summary_failures = None, 0
    world.commit_room(room)
    world.sweep_at(room)


def on_summary_failed(world: World, event: SummaryFailed) -> None:
    if not (room := world.rooms.get(event.key)) or room.summarising_to is None:
        return
    wait_s = doubled(min(room.policy.rules.memory.after, 5 * MINUTE_S), room.summary_failures, LONGEST_RETRY_S)
    room.summarising_to, room.summary_failures = None, room.summary_failures + 1
    room.summary_retry_at = world.now + wait_s
    world.sweep_at(room)


def resume(world: World) -> None:
    """Reloads the rooms that are owed a summary after a restart, with a delay for Discord to connect."""
    for key, room_state in world.room_states.items():
        if room_state.summarise_after is not None and key not in world.rooms:
            room = world.room(room_state.place)
            room.summary_retry_at = world.now + min(room.policy.rules.memory.after, MINUTE_S)
            world.sweep_at(room, due(room))


def cancel(world: World, room: Room) -> None:
    if room.state.summarise_after is not None:
        room.state.summarise_after = room.summarising_to = None
        world.commit_room(room)


def forget_messages(world: World, key: str, ids: frozenset[int]) -> None:
    if (room_state := world.room_states.get(key)) and room_state.remembered_until > world.now:
        world.requests.append(ForgetMessages(room_state.place, ids))
