"""Handles presence and voice events, and the `engage` trigger, which greets a familiar member."""

from bot.domain.decision import Action, Cause
from bot.domain.events import Presence, Status, Voice
from bot.engine.state.persistence import acquaintance_key
from bot.engine.state.room import Proposal, Room
from bot.engine.state.server import Acquaintance, MemberPresence
from bot.engine.state.world import World
from bot.engine.triggers.room_talk import wins_roll


def note_acquaintance(world: World, room: Room, persona: str, member: int) -> None:
    server = room.place.server
    if server:
        known = world.acquaintances.setdefault(member, {}).setdefault(
            (server, persona), Acquaintance(server, persona, member, room.key, world.now)
        )
        known.room, known.talked_at = room.key, world.now
        world.to_flush.add(acquaintance_key(known))


def on_voice(world: World, event: Voice) -> None:
    world.presences.setdefault((event.server, event.member), MemberPresence()).in_call = event.in_call
    if not event.in_call:
        _wake_silent_rooms(world, event.server, event.member)


def on_presence(world: World, event: Presence) -> None:
    seen = world.presences.setdefault((event.server, event.member), MemberPresence())
    if seen.status is not None and not event.baseline and event.member in world.acquaintances:
        _propose_engage(world, event, seen)
    if event.status is Status.ONLINE and seen.status is not Status.ONLINE:
        _wake_silent_rooms(world, event.server, event.member)
    offline = event.status is Status.OFFLINE
    if seen.status is None or offline != (seen.status is Status.OFFLINE):
        seen.since = world.now
    seen.status = event.status
    # Discord shows no activities for someone offline, and the same ones coming back are no news.
    if not offline:
        seen.game, seen.custom_status = event.game, event.custom_status


def _wake_silent_rooms(world: World, server: int, member: int) -> None:
    for key in sorted(world.silent_rooms.get(server, ())):
        if (room := world.rooms.get(key)) and member in room.signals.speakers:
            # Speaking the moment somebody appears would show that it was watching.
            for proposal in room.proposals:
                if proposal.rules.ends_silence:
                    proposal.not_before = world.now + room.policy.rules.thresholds.pause
            world.sweep_at(room)


def _propose_engage(world: World, event: Presence, before: MemberPresence) -> None:
    known = max(
        (
            known
            for known in world.acquaintances[event.member].values()
            if known.server == event.server and known.persona in world.resting_moods
        ),
        key=lambda known: known.talked_at,
        default=None,
    )
    if not known or not (room_state := world.room_states.get(known.room)):
        return
    policy = world.policy(room_state.place)
    thresholds = policy.rules.thresholds
    change = _change(event, before, away=world.now - before.since >= thresholds.away)
    familiar = world.now - known.talked_at <= thresholds.familiar
    friend = world.friend(known.persona, event.member)
    opted_in = friend is not None and known.room in friend.terms.rooms
    welcome = opted_in or room_state.place.server_size <= policy.rules.limits.engage_server_size
    if not (change and familiar and welcome and policy.speaks_unprompted):
        return
    room = world.room(room_state.place)
    if any(proposal.action is Action.ENGAGE for proposal in room.proposals):
        return
    cause, detail = change
    start = world.now + thresholds.pause
    proposal = Proposal(Action.ENGAGE, cause, known.persona, world.now, start, start + thresholds.patience)
    proposal.member, proposal.detail = event.member, detail
    if wins_roll(world, room, proposal):
        room.proposals.append(proposal)
        world.sweep_at(room, start)


def _change(event: Presence, before: MemberPresence, away: bool) -> tuple[Cause, str] | None:
    if event.status in (Status.OFFLINE, Status.DND):
        return None
    if before.status is Status.OFFLINE:
        return (Cause.CAME_BACK, "") if away else None
    if event.game and event.game != before.game:
        return Cause.STARTED_GAME, event.game
    if event.custom_status and event.custom_status != before.custom_status:
        return Cause.SET_STATUS, event.custom_status
    return None
