"""The `check_in` trigger, which texts a quiet friend first. Friends' sweeps share the agenda with the rooms'."""

from bot.base.durations import HOUR_S, MINUTE_S
from bot.config.settings import Mode
from bot.domain.decision import Action, Cause
from bot.domain.place import Place, dm_place
from bot.engine.gates import cadence
from bot.engine.state.friend import Friend, owner_of
from bot.engine.state.room import Proposal
from bot.engine.state.world import World

PATIENCE_S = 1.5 * HOUR_S  # outlasts a busy spell
CONNECTING_S = 2 * MINUTE_S  # after a start, before Discord can be counted on


def book_all(world: World) -> None:
    for of_member in world.friends.values():
        for friend in of_member.values():
            world.agenda.book(friend.key, world.now + CONNECTING_S)


def sweep_room(world: World, key: str) -> None:
    preset, member = owner_of(key)
    friend, persona = world.friend(preset, member), world.config.personas.get(preset)
    if not (friend and persona):
        return
    waiting, gap_s = cadence.hold(friend, persona, world.now), cadence.gap_s(friend, persona)
    due = max(waiting.until if waiting else 0, friend.tried_at + gap_s)
    if due > world.now:
        world.agenda.book(key, due)
        return
    room = world.room(_where(world, friend))
    # Sending sets the room again. So if a channel does not let this one through, the next goes by DM.
    friend.tried_at, friend.room = world.now, ""
    world.commit_friend(friend)
    world.agenda.book(key, world.now + gap_s)
    if not any(proposal.action is Action.CHECK_IN and proposal.member == friend.member for proposal in room.proposals):
        proposal = Proposal(Action.CHECK_IN, Cause.QUIET_FRIEND, preset, world.now, world.now, world.now + PATIENCE_S)
        proposal.member = friend.member
        if room.place.is_dm:  # in a channel, anyone can read the numbers with /why
            proposal.numbers = {"silence_s": world.now - friend.active_at, "silence_needed_s": gap_s}
        room.proposals.append(proposal)
        world.sweep_at(room)


def _where(world: World, friend: Friend) -> Place:
    """The place for a check-in: the channel where they last talked, if they and an admin allow it, or else the DM."""
    room_state = world.room_states.get(friend.room) if friend.room in friend.terms.rooms else None
    if (
        room_state
        and friend.persona in room_state.place.personas
        and world.policy(room_state.place).mode is Mode.ACTIVE
    ):
        return room_state.place
    return dm_place(friend.persona, friend.member)
