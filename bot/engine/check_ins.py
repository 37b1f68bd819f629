"""The `check_in` trigger. Each friend books its next look in the same agenda as the rooms."""

from bot.config.settings import Mode
from bot.config.values import HOUR_S, MINUTE_S
from bot.engine import cadence
from bot.engine.brief import Action, Cause
from bot.engine.friend import Friend, owner_of
from bot.engine.place import Place, dm_place
from bot.engine.wish import Wish
from bot.engine.world import World

PATIENCE_S = 1.5 * HOUR_S  # outlasts a busy spell
CONNECTING_S = 2 * MINUTE_S  # after a start, before Discord can be counted on


def book_all(world: World) -> None:
    for of_member in world.friends.values():
        for friend in of_member.values():
            world.agenda.book(friend.key, world.now + CONNECTING_S)


def look(world: World, key: str) -> None:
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
    if not any(wish.action is Action.CHECK_IN and wish.member == friend.member for wish in room.wishes):
        wish = Wish(Action.CHECK_IN, Cause.QUIET_FRIEND, preset, world.now, world.now, world.now + PATIENCE_S)
        wish.member = friend.member
        if room.place.is_dm:  # in a channel, anyone can read the numbers with /why
            wish.numbers = {"silence_s": world.now - friend.active_at, "silence_needed_s": gap_s}
        room.wishes.append(wish)
        world.look_at(room)


def _where(world: World, friend: Friend) -> Place:
    """Where they last spoke to it, if both they and an admin allow it there."""
    conduct = world.conducts.get(friend.room) if friend.room in friend.terms.rooms else None
    if conduct and friend.persona in conduct.place.personas and world.policy(conduct.place).mode is Mode.ACTIVE:
        return conduct.place
    return dm_place(friend.persona, friend.member)
