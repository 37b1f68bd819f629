"""Drops state: idle rooms, old acquaintances and servers that it has left, and what somebody asks to have erased."""

from bot.base.durations import DAY_S, HOUR_S
from bot.config.settings import BackoffPolicy
from bot.domain.brief import Line
from bot.domain.decision import Reason, Refusal
from bot.domain.events import EraseMember, ForgetRoom, SetOptOut, Status
from bot.domain.place import channel_key
from bot.domain.requests import EraseMemberData, EraseServer, Expire, ForgetMemories
from bot.engine.handlers import summaries
from bot.engine.speaking import feedback, friends, lifecycle, novelty
from bot.engine.state.opt_outs import OptOut
from bot.engine.state.persistence import OPT_OUTS, acquaintance_key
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
    feedback.tidy(world)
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
    _forget_reception(world, keys)


def _forget_reception(world: World, keys: set[str]) -> None:
    for key in keys & world.receptions.keys():
        del world.receptions[key]
        world.to_commit.add(("reception", key))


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


def on_erase_member(world: World, event: EraseMember) -> None:
    _note(world, event.member, opted_out=world.opt_outs.is_opted_out(event.member))
    _erase(world, event.member, keep_reminders=False)


def on_set_opt_out(world: World, event: SetOptOut) -> None:
    if event.opted_out == world.opt_outs.is_opted_out(event.member):
        return
    _note(world, event.member, opted_out=event.opted_out)
    # What was made from their words would otherwise still reach the model.
    if event.opted_out:
        _erase(world, event.member, keep_reminders=True)


def on_forget_room(world: World, event: ForgetRoom) -> None:
    keys = keys_within(world, event.place.key)
    novelty.forget_rooms(world, keys)
    _forget_reception(world, keys)
    if event.place.server:
        server = world.server(event.place.server)
        server.forgotten[event.place.channel] = world.now
        world.commit_server(server)
    for room in filter(None, map(world.rooms.get, sorted(keys))):
        summaries.cancel(world, room)
        lifecycle.withdraw_draft(world, room)
        transcript = room.transcript
        transcript.delete({line.id for line in transcript.all_lines()} - transcript.asked.keys())
        room.refilled = True  # or the next answer would fetch it all again
    world.requests.append(ForgetMemories(event.place.key))


def _note(world: World, member: int, *, opted_out: bool) -> None:
    world.opt_outs.secret = world.opt_outs.secret or world.rng.randbytes(16).hex()
    world.opt_outs.note(member, OptOut(opted_out, world.now))
    world.to_commit.add(OPT_OUTS)


def _erase(world: World, member: int, *, keep_reminders: bool) -> None:
    forget_rooms(world, {key for key, room_state in world.room_states.items() if room_state.place.member == member})
    lifecycle.note_withdrawn(world, {member})
    for room in world.rooms.values():
        lines = room.transcript.all_lines()
        theirs = {line.id for line in lines if _may_hold_words_of(member, line, room)}
        pending = room.pending
        if pending and not pending.committed and pending.proposal.member == member:
            lifecycle.abandon(world, room, Refusal(Reason.STALE))
        if theirs:
            lifecycle.withdraw_draft(world, room)
            room.transcript.delete(theirs)
        room.time_questions.pop(member, None)
        room.inbox = [heard for heard in room.inbox if heard.message.author != member]
        room.originals = [original for original in room.originals if original.line.author != member]
        room.proposals = [proposal for proposal in room.proposals if proposal.member != member]
    for known in list(world.acquaintances.get(member, {}).values()):
        forget_acquaintance(world, known)
    for persona in list(world.friends.get(member, {})):
        friends.set_terms(world, persona, member, None)
    novelty.forget_member(world, member)
    world.requests.append(EraseMemberData(member, keep_reminders))


def _may_hold_words_of(member: int, line: Line, room: Room) -> bool:
    if not line.persona or room.place.is_dm:
        return line.author == member
    return line.written_from is None or member in line.written_from | line.addressees
