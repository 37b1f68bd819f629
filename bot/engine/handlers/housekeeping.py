"""Drops what is no longer needed: idle rooms, old acquaintances, and servers that it has left."""

from bot.base.durations import DAY_S, HOUR_S
from bot.config.settings import BackoffPolicy
from bot.domain.decision import Reason, Refusal
from bot.domain.events import Status
from bot.domain.place import channel_key
from bot.domain.requests import EraseServer, Expire
from bot.engine.handlers import summaries
from bot.engine.speaking import lifecycle, novelty
from bot.engine.state.persistence import acquaintance_key
from bot.engine.state.room import Room, RoomState
from bot.engine.state.server import Acquaintance, MemberPresence, Server
from bot.engine.state.world import World
from bot.engine.triggers import check_ins
from bot.engine.triggers.room_talk import THREAD_LIFE_S
from bot.engine.triggers.spoken_commands import REMINDED_S

HOUSEKEEPING = "housekeeping"  # its key in the agenda
INTERVAL_S = HOUR_S
ROOM_STATE_LIFE_S = 90 * DAY_S
PRESENCE_LIFE_S = 90 * DAY_S  # whoever leaves a server while online is never reported offline
SUMMARY_PATIENCE_S = 30 * DAY_S
REMOVAL_GRACE_S = 14 * DAY_S


def tidy(world: World) -> None:
    now = world.now
    for room in list(world.rooms.values()):
        idle_s = now - room.state.active_at
        if idle_s > SUMMARY_PATIENCE_S:
            summaries.cancel(world, room)
        if idle_s > THREAD_LIFE_S and not (room.proposals or room.pending) and room.state.summarise_after is None:
            evict(world, room)
    idle = (room_state for room_state in world.room_states.values() if now - room_state.active_at > ROOM_STATE_LIFE_S)
    forget_rooms(world, {room_state.place.key for room_state in idle if not _is_needed(world, room_state)})
    summaries.resume(world)
    novelty.forget_old(world)
    check_ins.book_all(world)
    world.requests.append(Expire(now))
    for known in _all_acquaintances(world):
        home = world.room_states.get(known.room)
        familiar_s = world.policy(home.place).rules.thresholds.familiar if home else 0
        if now - known.talked_at > familiar_s and now - known.engaged_at > DAY_S:
            forget_acquaintance(world, known)
    world.reply_times = {member: times for member, times in world.reply_times.items() if now - times[-1] < HOUR_S}
    world.reading_times = {member: times for member, times in world.reading_times.items() if now - times[-1] < HOUR_S}
    world.reminded_at = {key: at for key, at in world.reminded_at.items() if now - at < REMINDED_S}
    world.presences = {
        key: seen for key, seen in world.presences.items() if _is_present(seen, now) or key[1] in world.acquaintances
    }
    for server in list(world.servers.values()):
        for persona, missing_since in list(server.personas.items()):
            if missing_since and now - missing_since > REMOVAL_GRACE_S:
                remove_persona(world, server, persona)


def _is_needed(world: World, room_state: RoomState) -> bool:
    if room_state.remembered_until > world.now or room_state.place.key in world.rooms:
        return True
    backoff = world.policy(room_state.place).rules.backoff
    return bool(room_state.answer_deadlines) and backoff.policy is BackoffPolicy.UNTIL_ANSWERED


def _is_present(seen: MemberPresence, now: float) -> bool:
    return seen.in_call or (now - seen.since < PRESENCE_LIFE_S and seen.status is not Status.OFFLINE)


def evict(world: World, room: Room) -> None:
    room.state.newest_id = room.transcript.newest_id
    world.silent_rooms.get(room.place.server, set()).discard(room.key)
    world.asked_rooms.discard(room.key)
    del world.rooms[room.key]


def keys_within(world: World, key: str) -> set[str]:
    """A room's key and those of its threads."""
    places = (room_state.place for room_state in world.room_states.values())
    return {key, *(place.key for place in places if place.parent and channel_key(place.parent) == key)}


def forget_rooms(world: World, keys: set[str]) -> None:
    novelty.forget_rooms(world, keys)
    for key in sorted(keys):
        if room := world.rooms.get(key):
            lifecycle.abandon(world, room, Refusal(Reason.NO_PERMISSION))
            evict(world, room)
        if world.room_states.pop(key, None):
            world.to_commit.add(("room", key))


def remove_persona(world: World, server: Server, persona: str) -> None:
    """Removes a persona from a server, and erases all the server's data if it was the last configured one."""
    server.personas.pop(persona, None)
    if server.personas.keys() & world.resting_moods.keys():
        world.commit_server(server)
        return
    forget_rooms(world, {key for key, room_state in world.room_states.items() if room_state.place.server == server.id})
    for known in _all_acquaintances(world):
        if known.server == server.id:
            forget_acquaintance(world, known)
    world.presences = {key: seen for key, seen in world.presences.items() if key[0] != server.id}
    world.attention = {key: times for key, times in world.attention.items() if key[0] != server.id}
    world.silent_rooms.pop(server.id, None)
    world.forget_policies(server.id)
    del world.servers[server.id]
    world.tallies.pop(server.id, None)
    world.to_commit.add(("tally", str(server.id)))
    world.commit_server(server)
    world.requests.append(EraseServer(server.id))


def _all_acquaintances(world: World) -> list[Acquaintance]:
    return [known for of_member in world.acquaintances.values() for known in of_member.values()]


def forget_acquaintance(world: World, known: Acquaintance) -> None:
    del world.acquaintances[known.member][known.server, known.persona]
    if not world.acquaintances[known.member]:
        del world.acquaintances[known.member]
    world.to_commit.add(acquaintance_key(known))
