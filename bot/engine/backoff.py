"""Gates for how it was received. Each can only lengthen the wait."""

from bot.config.settings import BackoffPolicy
from bot.config.values import DAY_S
from bot.engine.decision import NO_END, Reason, Refusal
from bot.engine.moment import Moment
from bot.engine.room import Room
from bot.engine.world import World


def await_answer(moment: Moment) -> None:
    settings, room = moment.rules.backoff, moment.room
    answer_time_s = settings.opener_answer_time if moment.opener else settings.live_answer_time
    room.conduct.answer_deadlines = [*_unanswered(room, moment.now), moment.now + answer_time_s]
    moment.world.tally(room).await_answer(moment.now, room.conduct.answer_deadlines[-1])


def cancel_await(world: World, room: Room) -> None:
    """A message that never arrived was not ignored."""
    if room.conduct.answer_deadlines:
        world.tally(room, room.conduct.unprompted_at).cancel_await(room.conduct.answer_deadlines.pop())


def note_answer(world: World, room: Room, *, certain: bool) -> None:
    """A guessed follow-up is an answer too, but it is too weak a sign to lift a stop."""
    deadlines = _unanswered(room, world.now)
    stopped = sum(deadline <= world.now for deadline in deadlines) >= room.policy.rules.backoff.stop_after
    if deadlines and (certain or not stopped):
        if deadlines[-1] >= world.now:
            for at in (room.conduct.unprompted_at, room.conduct.unprompted_at - DAY_S):  # a later reaction moves it
                if world.tally(room, at).note_answer(deadlines[-1]):
                    break
        room.conduct.answer_deadlines = []
        world.commit_room(room)
        world.look_at(room)


def take_hint(world: World, room: Room) -> None:
    until = world.now + room.policy.rules.backoff.hint
    room.conduct.told_off_until = max(room.conduct.told_off_until, until)
    world.commit_room(room)


def cooldown(moment: Moment) -> Refusal | None:
    cooldown_s = moment.rules.thresholds.cooldown
    until = moment.room.conduct.spoke_at + cooldown_s
    return Refusal(Reason.COOLDOWN, until, {"cooldown_s": cooldown_s}) if until > moment.now else None


def unanswered(moment: Moment) -> Refusal | None:
    room, settings = moment.room, moment.rules.backoff
    deadlines = _unanswered(room, moment.now)
    if len(deadlines) >= settings.stop_after:
        return Refusal(Reason.BACKOFF_STOP, _fresh_start(room), {"unanswered": len(deadlines)})
    ignored = sum(deadline <= moment.now for deadline in deadlines)
    if not ignored:
        return None
    base_s = moment.temperament.silence_s if moment.opener else settings.live_answer_time
    wait_s = max(moment.rules.thresholds.cooldown, base_s) * 2**ignored
    until = min(room.conduct.unprompted_at + wait_s, _fresh_start(room))
    return Refusal(Reason.BACKOFF, until, {"unanswered": ignored, "wait_s": wait_s}) if until > moment.now else None


def told_off(moment: Moment) -> Refusal | None:
    until = moment.room.conduct.told_off_until
    return Refusal(Reason.TOLD_OFF, until) if until > moment.now else None


def spoke_last(moment: Moment) -> Refusal | None:
    return Refusal(Reason.SPOKE_LAST) if moment.room.conduct.spoke_last else None


def _unanswered(room: Room, now: float) -> list[float]:
    deadlines = room.conduct.answer_deadlines
    return deadlines if deadlines and now < _fresh_start(room) else []


def _fresh_start(room: Room) -> float:
    if room.policy.rules.backoff.policy is BackoffPolicy.UNTIL_ANSWERED:
        return NO_END
    return room.policy.day.next_morning(room.conduct.unprompted_at)
