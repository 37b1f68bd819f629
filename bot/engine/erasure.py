"""Forgetting on request: a member, or what a channel has said."""

from bot.engine import friends, intents, summaries
from bot.engine.decision import Reason, Refusal
from bot.engine.events import EraseMember, ForgetRoom, SetOptOut
from bot.engine.housekeeping import forget_acquaintance, forget_room
from bot.engine.objections import Objection
from bot.engine.persistence import OBJECTIONS
from bot.engine.requests import EraseMemberData, ForgetMemories
from bot.engine.world import World


def on_erase_member(world: World, event: EraseMember) -> None:
    _note(world, event.member, opted_out=world.objections.is_opted_out(event.member))
    _erase(world, event.member, keep_reminders=False)


def on_set_opt_out(world: World, event: SetOptOut) -> None:
    if event.opted_out == world.objections.is_opted_out(event.member):
        return
    _note(world, event.member, opted_out=event.opted_out)
    # What was made from their words would otherwise still reach the model.
    if event.opted_out:
        _erase(world, event.member, keep_reminders=True)


def on_forget_room(world: World, event: ForgetRoom) -> None:
    for room in world.rooms.values():
        if room.key == event.place.key or (room.place.parent and room.place.parent == event.place.channel):
            summaries.cancel(world, room)
    world.requests.append(ForgetMemories(event.place.key))


def _note(world: World, member: int, *, opted_out: bool) -> None:
    world.objections.secret = world.objections.secret or world.rng.randbytes(16).hex()
    world.objections.note(member, Objection(opted_out, world.now))
    world.to_commit.add(OBJECTIONS)


def _erase(world: World, member: int, *, keep_reminders: bool) -> None:
    for key in [key for key, conduct in world.conducts.items() if conduct.place.member == member]:
        forget_room(world, key)
    for room in world.rooms.values():
        lines = room.transcript.lines
        theirs = {line.id for line in lines if line.author == member or (line.persona and member in line.addressees)}
        intent = room.intent
        # A prompt that is still queued holds their words.
        if intent and not intent.committed and (theirs or intent.wish.member == member):
            if intent.wish.unprompted or intent.wish.member == member:
                intents.abandon(world, room, Refusal(Reason.STALE))
            else:
                intents.take_back(world, room)
        room.transcript.delete(theirs)
        room.originals = [original for original in room.originals if original.author != member]
        room.wishes = [wish for wish in room.wishes if wish.member != member]
    for known in list(world.acquaintances.get(member, {}).values()):
        forget_acquaintance(world, known)
    for persona in list(world.friends.get(member, {})):
        friends.set_terms(world, persona, member, None)
    for persona in world.resting_moods:
        world.exchanges.pop((persona, member), None)
    world.requests.append(EraseMemberData(member, keep_reminders))
