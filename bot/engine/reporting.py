"""Turning the end of a wish into a decision record."""

from dataclasses import replace

from bot.engine.brief import Action, Cause, Shape
from bot.engine.decision import NO_END, Decision, Outcome, Refusal
from bot.engine.requests import Report
from bot.engine.room import Room
from bot.engine.wish import Wish
from bot.engine.world import World


def decision_for(world: World, room: Room, wish: Wish, outcome: Outcome, refusal: Refusal | None = None) -> Decision:
    numbers = wish.numbers | refusal.numbers if refusal else wish.numbers
    return Decision(
        at=world.now,
        persona=wish.persona,
        mood=world.temperament(room, wish.persona).name,
        action=wish.action,
        cause=wish.cause,
        outcome=outcome,
        numbers={name: round(value, 2) for name, value in numbers.items()},
        reason=refusal.reason if refusal else None,
        until=refusal.until if refusal and refusal.until != NO_END else None,
    )


def is_personal(room: Room, wish: Wish) -> bool:
    """That it thought of it at all would tell /why's reader of somebody's presence, or of their friendship."""
    return wish.action is Action.ENGAGE or (wish.action is Action.CHECK_IN and not room.place.is_dm)


def report_spoken(world: World, room: Room, wish: Wish, outcome: Outcome, shape: Shape) -> None:
    decision = replace(decision_for(world, room, wish, outcome), reaction=shape is Shape.REACTION)
    # Presence is never stored, so the kept record does not say which change it was.
    room.conduct.last_spoke = replace(decision, cause=Cause.FAMILIAR_FACE) if wish.action is Action.ENGAGE else decision
    _report(world, room, decision)


def report_quiet(world: World, room: Room, wish: Wish, refusal: Refusal) -> None:
    decision = decision_for(world, room, wish, Outcome.QUIET, refusal)
    if not is_personal(room, wish):
        room.conduct.last_quiet = decision
        world.to_flush.add(("room", room.key))
    _report(world, room, decision)


def give_up(world: World, room: Room, wish: Wish, refusal: Refusal) -> None:
    room.wishes.remove(wish)
    report_quiet(world, room, wish, refusal)


def _report(world: World, room: Room, decision: Decision) -> None:
    if not room.place.is_dm:
        world.tally(room).count(decision)
    world.requests.append(Report(room.place, decision))
