"""Sweeps a room that is due: runs its triggers, puts its proposals to the gates, and books the next sweep."""

import math

from bot.domain.decision import Action, Reason, Refusal
from bot.engine.gates import budget, floor, tact
from bot.engine.gates.budget import ask_for_a_break
from bot.engine.gates.context import GateContext
from bot.engine.gates.order import longest_refusal
from bot.engine.handlers import history, summaries
from bot.engine.speaking import lifecycle
from bot.engine.speaking.briefing import focus_lines
from bot.engine.speaking.hooks import Plan, plan_message
from bot.engine.speaking.reporting import give_up
from bot.engine.state.room import Proposal, Room
from bot.engine.state.world import World
from bot.engine.triggers import occasions, replies, room_talk


def sweep_room(world: World, room: Room) -> None:
    if room.pending and room.pending.deadline <= world.now:
        lifecycle.abandon(world, room, Refusal(Reason.MODEL_FAILED))
    if room.reposts:
        history.expire_reposts(world, room)
    room_talk.on_silence(world, room)
    occasions.propose(world, room)
    summaries.ask_if_due(world, room)
    next_sweep = min(room_talk.silence_due(world, room, world.speakers(room)), occasions.due(room), summaries.due(room))
    for proposal in sorted(
        room.proposals, key=lambda proposal: (proposal.unprompted, proposal.action is Action.ANSWER)
    ):
        if proposal in room.proposals and not room.pending:
            next_sweep = min(next_sweep, _consider(world, room, proposal))
    if room.pending:
        next_sweep = min(next_sweep, room.pending.deadline)
    if not any(proposal.rules.ends_silence for proposal in room.proposals):
        world.silent_rooms.get(room.place.server, set()).discard(room.key)
    if not room.pending and all(proposal.unprompted for proposal in room.proposals):
        world.asked_rooms.discard(room.key)
    if room.transcript.asked:
        awaited = {id_ for proposal in room.all_proposals() for id_ in proposal.focus}
        room.transcript.release_all_but(awaited | room.being_read)
    world.sweep_at(room, next_sweep)


def _consider(world: World, room: Room, proposal: Proposal) -> float:
    """Act on a proposal, give it up, or return when to consider it again."""
    if proposal.expires <= world.now:
        give_up(world, room, proposal, proposal.refusal or Refusal(Reason.STALE))
        return math.inf
    if proposal.not_before > world.now:
        return proposal.not_before
    if proposal.unprompted and (room.inbox or not all(other.unprompted for other in room.proposals)):
        return proposal.expires
    if (gap_at := floor.awaited_gap(world, room, proposal)) > world.now:  # the talk went on, so no gate need be asked
        return min(gap_at, proposal.expires)
    context = GateContext.of(world, room, proposal)
    if refusal := longest_refusal(context):
        proposal.refusal = refusal
        if proposal.unprompted or (refusal.reason is Reason.REPLY_RATE and refusal.until < proposal.expires):
            return min(refusal.until, proposal.expires)
        if refusal.reason is Reason.REPLY_RATE:
            ask_for_a_break(world, room, proposal.persona, refusal)
        give_up(world, room, proposal, refusal)
        return world.now
    if not context.shadow:
        lifecycle.request_refill(world, room, proposal)
        if room.refill_deadline > world.now:
            return room.refill_deadline
    if proposal.unprompted and not tact.have_read(world, room, tact.recent_lines(room)):
        return proposal.expires
    if not proposal.unprompted and not tact.have_read_question(world, room, proposal):
        return proposal.expires
    if proposal.focus and not focus_lines(context):
        give_up(world, room, proposal, Refusal(Reason.STALE))
    elif not proposal.unprompted and replies.leaves_on_read(world, room, proposal):
        give_up(world, room, proposal, Refusal(Reason.LEFT_ON_READ))
    elif not isinstance(plan := plan_message(context), Plan):
        give_up(world, room, proposal, Refusal(plan))
    elif refusal := budget.unwelcome(context, plan.move):
        give_up(world, room, proposal, refusal)
    else:
        lifecycle.begin(context, plan)
    return world.now
