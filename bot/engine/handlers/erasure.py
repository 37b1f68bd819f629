"""Handles requests to erase a member's data, opt a member out or forget a channel."""

from bot.domain.brief import Line
from bot.domain.decision import Reason, Refusal
from bot.domain.events import EraseMember, ForgetRoom, SetOptOut
from bot.domain.requests import EraseMemberData, ForgetMemories
from bot.engine.handlers import summaries
from bot.engine.handlers.housekeeping import forget_acquaintance, forget_rooms, keys_within
from bot.engine.speaking import friends, lifecycle, novelty
from bot.engine.state.opt_outs import OptOut
from bot.engine.state.persistence import OPT_OUTS
from bot.engine.state.room import Room
from bot.engine.state.world import World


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
