"""Gates that go by what the lines say, and the asking for their cues. A line is read once, and only when it matters."""

from collections.abc import Iterable

from bot.base.durations import DAY_S, MINUTE_S
from bot.domain.brief import Line
from bot.domain.cues import Cue, Read
from bot.domain.decision import Reason, Refusal
from bot.engine.gates.context import GateContext
from bot.engine.state.proposal import Proposal
from bot.engine.state.room import Room
from bot.engine.state.transcript import UNREAD_LIFE_S
from bot.engine.state.world import World
from bot.text.sentiment import sentiment

DELICATE_S = UNREAD_LIFE_S
SURE_ALARM_S = {Cue.DISTRESS: DELICATE_S, Cue.HOSTILITY: 10 * MINUTE_S}  # one insult is often banter
FAINT_ALARM_S = MINUTE_S
ECHO_S = 3 * MINUTE_S  # two alarms this close confirm each other
SENTIMENT_LINES = 8
SOUR = -0.4


def ask_to_read(world: World, room: Room, lines: Iterable[Line], *, urgent: bool = False) -> None:
    if asked := tuple((line.id, line.text) for line in lines):
        room.being_read |= {id_ for id_, _ in asked}
        server, member = room.place.server, room.place.member
        world.requests.append(Read(room.key, asked, world.cast(server).names, urgent, server or member))


def have_read(world: World, room: Room, lines: Iterable[Line]) -> bool:
    """Whether these lines' cues are known, or cannot be. If not it asks, and the room is swept when they come."""
    unread = [line for line in lines if line.cues is None and not line.persona] if world.can_read else []
    ask_to_read(world, room, (line for line in unread if line.id not in room.being_read))
    return not unread


def have_read_question(world: World, room: Room, proposal: Proposal) -> bool:
    """Gives the unread lines of a reply one more try, now that their member's rate allows the reply."""
    if world.can_read and not proposal.reread:
        proposal.reread = True
        unread = (line for line in room.transcript.find_all(proposal.focus) if line.cues is None)
        ask_to_read(world, room, (line for line in unread if line.id not in room.being_read), urgent=True)
    return room.being_read.isdisjoint(proposal.focus)


def recent_lines(room: Room) -> list[Line]:
    """All that could make this a delicate moment."""
    since = room.signals.last_at - DELICATE_S
    return [line for line in (*room.transcript.unread, *room.transcript.lines) if line.at >= since]


def note_read(room: Room, line: Line) -> None:
    """In half an hour of talk, some line will look faintly sad or harsh. Alone, it holds the bot back briefly."""
    for cue, sure_s in SURE_ALARM_S.items():
        if line.has(cue):
            near = (other for other in recent_lines(room) if abs(other.at - line.at) <= ECHO_S and other.id != line.id)
            held_s = sure_s if line.has(Cue.GRAVE) else FAINT_ALARM_S
            held_s = DELICATE_S if any(other.has(cue) for other in near) else held_s
            room.delicate_at = max(room.delicate_at, line.at - DELICATE_S + held_s)


def room_sentiment(room: Room) -> float:
    return sentiment(line.text for line in room.transcript.lines[-SENTIMENT_LINES:] if not line.persona)


def can_read(context: GateContext) -> Refusal | None:
    """Without cues it could not tell grief from banter."""
    return None if context.world.can_read else Refusal(Reason.CANNOT_READ)


def delicate(context: GateContext) -> Refusal | None:
    """Stay out of distress and quarrels. Quiet after either is no silence to break, however long it lasts."""
    room = context.room
    # Leaving a friend alone for good, because they once confided in it, would be no kindness.
    if room.place.is_dm and room.signals.silence_s(context.now) > DAY_S:
        return None
    if room.signals.last_at - room.delicate_at <= DELICATE_S:
        return Refusal(Reason.DELICATE)
    # One friend's nerves are no sour room, and are often the very thing to ask about.
    return Refusal(Reason.DELICATE) if not room.place.is_dm and room_sentiment(room) < SOUR else None
