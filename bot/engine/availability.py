"""Whether a persona is there to talk. Only this module sets or reads a pause."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.decision import NO_END, Reason, Refusal
from bot.engine.events import Pause
from bot.engine.localtime import Day
from bot.engine.moment import Moment
from bot.engine.place import Place
from bot.engine.server import Hold, Server


class State(StrEnum):
    AWAKE = "awake"
    ASLEEP = "asleep"
    SNOOZED = "snoozed"
    DO_NOT_DISTURB = "do_not_disturb"


@dataclass(frozen=True, slots=True)
class Allows:
    replies: bool
    live_talk: bool
    openers: bool


ALLOWS = {
    State.AWAKE: Allows(replies=True, live_talk=True, openers=True),
    State.ASLEEP: Allows(replies=True, live_talk=True, openers=False),  # many servers live at night
    State.SNOOZED: Allows(replies=True, live_talk=False, openers=False),
    State.DO_NOT_DISTURB: Allows(replies=False, live_talk=False, openers=False),
}


def set_pause(server: Server, channel: int, pause: Pause | None, until: float | None) -> None:
    if pause is not None:
        server.holds[channel] = Hold(pause, until)
    elif channel:
        server.holds.pop(channel, None)
    else:
        server.holds.clear()


def current_state(server: Server, place: Place, day: Day, now: float) -> tuple[State, float]:
    """The state and its end. It is derived afresh each time, so neither morning nor a mood can cut a pause short."""
    if server.holds:
        holds = [server.holds[id_] for id_ in (0, *place.lineage) if id_ in server.holds]
        for pause, state in ((Pause.DO_NOT_DISTURB, State.DO_NOT_DISTURB), (Pause.SNOOZE, State.SNOOZED)):
            end = max((hold.until or NO_END for hold in holds if hold.pause is pause), default=now)
            if end > now:
                return state, end
    if not day.is_awake(now):
        return State.ASLEEP, day.next_morning(now)
    return State.AWAKE, NO_END


def availability(moment: Moment) -> Refusal | None:
    room = moment.room
    state, end = current_state(room.server, room.place, room.policy.day, moment.now)
    allows = ALLOWS[state]
    if allows.openers if moment.opener else allows.live_talk if moment.wish.unprompted else allows.replies:
        return None
    return Refusal(Reason(state), end)
