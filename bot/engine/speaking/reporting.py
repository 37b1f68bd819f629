"""Turns the end of a proposal into a decision record."""

from dataclasses import replace

from bot.domain.decision import NO_END, Cause, Decision, Move, Outcome, Refusal
from bot.domain.requests import Report
from bot.engine.state.room import Proposal, Room
from bot.engine.state.world import World


def decision_for(
    world: World, room: Room, proposal: Proposal, outcome: Outcome, refusal: Refusal | None = None
) -> Decision:
    numbers = proposal.numbers | refusal.numbers if refusal else proposal.numbers
    return Decision(
        at=world.now,
        persona=proposal.persona,
        mood=world.temperament(room, proposal.persona).name,
        action=proposal.action,
        cause=proposal.cause,
        outcome=outcome,
        numbers={name: round(value, 2) for name, value in numbers.items()},
        reason=refusal.reason if refusal else None,
        until=refusal.until if refusal and refusal.until != NO_END else None,
    )


def is_personal(room: Room, proposal: Proposal) -> bool:
    """Whether showing this proposal in /why would reveal a member's presence or friendship to others."""
    return proposal.rules.personal and not room.place.is_dm


def report_spoken(world: World, room: Room, proposal: Proposal, outcome: Outcome, move: Move) -> None:
    about = proposal.focus[-1] if proposal.focus and move is not Move.FREE else 0
    decision = replace(
        decision_for(world, room, proposal, outcome), reaction=move is Move.REACT, move=move, about=about
    )
    # Presence is never stored, so the kept record does not say which change it was.
    room.state.last_spoke = (
        replace(decision, cause=Cause.FAMILIAR_FACE) if proposal.rules.follows_presence else decision
    )
    _report(world, room, decision)


def report_quiet(world: World, room: Room, proposal: Proposal, refusal: Refusal) -> None:
    decision = decision_for(world, room, proposal, Outcome.QUIET, refusal)
    if not is_personal(room, proposal):
        room.state.last_quiet = decision
        world.to_flush.add(("room", room.key))
    _report(world, room, decision)


def give_up(world: World, room: Room, proposal: Proposal, refusal: Refusal) -> None:
    room.proposals.remove(proposal)
    report_quiet(world, room, proposal, refusal)


def _report(world: World, room: Room, decision: Decision) -> None:
    if not room.place.is_dm:
        world.tally(room).count(decision)
    world.requests.append(Report(room.place, decision))
