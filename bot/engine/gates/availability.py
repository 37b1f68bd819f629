"""The gate for a persona's availability: asleep, busy or paused. Only this module sets or reads a pause."""

from enum import StrEnum

from bot.config.persona import Occupation, Persona
from bot.domain.day import next_time_of_day
from bot.domain.decision import NO_END, Reason, Refusal
from bot.domain.events import Pause
from bot.domain.place import Place
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.engine.state.server import Hold, Server


class State(StrEnum):
    AWAKE = "awake"
    ASLEEP = "asleep"
    BUSY = "busy"
    SNOOZED = "snoozed"
    DO_NOT_DISTURB = "do_not_disturb"


def set_pause(server: Server, channel: int, pause: Pause | None, until: float | None) -> None:
    if pause is not None:
        server.holds[channel] = Hold(pause, until)
    elif channel:
        server.holds.pop(channel, None)
    else:
        server.holds.clear()


def current_state(room: Room, persona: Persona, now: float) -> tuple[State, float]:
    """The persona's availability and when it ends. Computed on each call, so nothing cuts a pause short."""
    day = room.policy.day
    if paused := current_pause(room.server, room.place, now):
        return paused
    if busy := occupation(room, persona, now):
        return State.BUSY, next_time_of_day(day.zone, busy.hours.end_min, now)
    if not day.is_awake(now):
        return State.ASLEEP, day.next_morning(now)
    return State.AWAKE, NO_END


def occupation(room: Room, persona: Persona, now: float) -> Occupation | None:
    if not (room.place.is_dm or room.policy.rules.character.follow_schedule):
        return None
    minute = room.policy.day.minute_of_day(now)
    return next((entry for entry in persona.schedule if entry.hours.contains(minute)), None)


def may_answer(server: Server, place: Place, now: float) -> bool:
    paused = current_pause(server, place, now)
    return not paused or paused[0] is not State.DO_NOT_DISTURB


def availability(context: GateContext) -> Refusal | None:
    state, end = current_state(context.room, context.persona, context.now)
    if context.opener:
        is_allowed = state is State.AWAKE
    elif context.proposal.unprompted:
        is_allowed = state in (State.AWAKE, State.ASLEEP)  # many servers live at night
    else:
        is_allowed = state is not State.DO_NOT_DISTURB
    return None if is_allowed else Refusal(Reason(state), end)


def current_pause(server: Server, place: Place, now: float) -> tuple[State, float] | None:
    holds = [server.holds[id_] for id_ in (0, *place.lineage) if id_ in server.holds]
    for pause, state in ((Pause.DO_NOT_DISTURB, State.DO_NOT_DISTURB), (Pause.SNOOZE, State.SNOOZED)):
        end = max((hold.until or NO_END for hold in holds if hold.pause is pause), default=now)
        if end > now:
            return state, end
    return None
