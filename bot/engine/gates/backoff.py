"""Gates that back off after the bot has spoken, been ignored or been told to be quiet. Each only lengthens the wait."""

from bot.base.durations import DAY_S
from bot.base.waits import doubled
from bot.config.settings import BackoffPolicy
from bot.domain.decision import NO_END, Reason, Refusal
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.engine.state.world import World


def await_answer(context: GateContext) -> None:
    settings, room = context.rules.backoff, context.room
    answer_time_s = settings.opener_answer_time if context.opener else settings.live_answer_time
    room.state.answer_deadlines = [*_unanswered(room, context.now), context.now + answer_time_s]
    context.world.tally(room).await_answer(context.now, room.state.answer_deadlines[-1])


def cancel_await(world: World, room: Room) -> None:
    """Stops awaiting an answer to the last message, so that a failed send does not count as ignored."""
    if room.state.answer_deadlines:
        world.tally(room, room.state.unprompted_at).cancel_await(room.state.answer_deadlines.pop())


def note_answer(world: World, room: Room, *, certain: bool) -> None:
    """Resets the backoff after somebody answers. A guessed answer (not `certain`) cannot lift a complete stop."""
    deadlines = _unanswered(room, world.now)
    stopped = sum(deadline <= world.now for deadline in deadlines) >= room.policy.rules.backoff.stop_after
    if deadlines and (certain or not stopped):
        if deadlines[-1] >= world.now:
            for at in (room.state.unprompted_at, room.state.unprompted_at - DAY_S):  # a later reaction moves it
                if world.tally(room, at).note_answer(deadlines[-1]):
                    break
        room.state.answer_deadlines = []
        world.commit_room(room)
        world.sweep_at(room)


def take_hint(world: World, room: Room) -> None:
    until = world.now + room.policy.rules.backoff.hint
    room.state.told_off_until = max(room.state.told_off_until, until)
    world.commit_room(room)


def cooldown(context: GateContext) -> Refusal | None:
    cooldown_s = context.rules.thresholds.cooldown
    until = context.room.state.spoke_at + cooldown_s
    return Refusal(Reason.COOLDOWN, until, {"cooldown_s": cooldown_s}) if until > context.now else None


def unanswered(context: GateContext) -> Refusal | None:
    room, settings = context.room, context.rules.backoff
    deadlines = _unanswered(room, context.now)
    if len(deadlines) >= settings.stop_after:
        return Refusal(Reason.BACKOFF_STOP, _fresh_start(room), {"unanswered": len(deadlines)})
    ignored = sum(deadline <= context.now for deadline in deadlines)
    if not ignored:
        return None
    base_s = context.temperament.silence_s if context.opener else settings.live_answer_time
    wait_s = doubled(max(context.rules.thresholds.cooldown, base_s), ignored)
    until = min(room.state.unprompted_at + wait_s, _fresh_start(room))
    return Refusal(Reason.BACKOFF, until, {"unanswered": ignored, "wait_s": wait_s}) if until > context.now else None


def told_off(context: GateContext) -> Refusal | None:
    until = context.room.state.told_off_until
    return Refusal(Reason.TOLD_OFF, until) if until > context.now else None


def spoke_last(context: GateContext) -> Refusal | None:
    return Refusal(Reason.SPOKE_LAST) if context.room.state.spoke_last else None


def _unanswered(room: Room, now: float) -> list[float]:
    deadlines = room.state.answer_deadlines
    return deadlines if deadlines and now < _fresh_start(room) else []


def _fresh_start(room: Room) -> float:
    if room.policy.rules.backoff.policy is BackoffPolicy.UNTIL_ANSWERED:
        return NO_END
    return room.policy.day.next_morning(room.state.unprompted_at)
