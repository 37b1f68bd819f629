"""Gates on what messages say, and the requests to read their cues. Cues are read lazily, once for each line."""

from collections.abc import Iterable

from bot.base.durations import DAY_S, MINUTE_S
from bot.config.settings import Banter, Writing
from bot.domain.brief import Line
from bot.domain.cues import Cue, Read
from bot.domain.decision import Reason, Refusal
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Proposal, Room
from bot.engine.state.transcript import UNREAD_LIFE_S
from bot.engine.state.world import World
from bot.text.blocklist import is_blocked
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
    """Requests any missing cues for these lines, and returns whether there is nothing to wait for.

    The room is swept when they arrive.
    """
    unread = [line for line in lines if line.cues is None and not line.persona] if world.can_read else []
    if not room.being_read:  # one request at a time, or a flood would queue them without end
        ask_to_read(world, room, unread)
    return not unread


def have_read_question(world: World, room: Room, proposal: Proposal) -> bool:
    """Retries reading the cues of the lines that a reply answers, once. False while a reading is in flight."""
    if world.can_read and not proposal.reread:
        proposal.reread = True
        unread = (line for line in room.transcript.find_all(proposal.focus) if line.cues is None)
        ask_to_read(world, room, (line for line in unread if line.id not in room.being_read), urgent=True)
    return room.being_read.isdisjoint(proposal.focus)


def recent_lines(room: Room) -> list[Line]:
    """The lines within `DELICATE_S` of the room's last message, including unread ones that have scrolled off."""
    since = room.signals.last_at - DELICATE_S
    return [line for line in (*room.transcript.unread, *room.transcript.lines) if line.at >= since]


def note_read(room: Room, line: Line) -> None:
    """Marks the room as delicate if the line shows distress or hostility. A lone faint sign holds only briefly."""
    for cue, sure_s in SURE_ALARM_S.items():
        if _alarms(room, line, cue):
            near = (other for other in recent_lines(room) if abs(other.at - line.at) <= ECHO_S and other.id != line.id)
            held_s = sure_s if line.has(Cue.GRAVE) else FAINT_ALARM_S
            if any(_alarms(room, other, cue) for other in near):
                held_s = DELICATE_S
            elif cue is Cue.HOSTILITY and room.policy.rules.banter is not Banter.POLITE and _is_ribbing(line):
                continue
            room.delicate_at = max(room.delicate_at, line.at - DELICATE_S + held_s)


def _alarms(room: Room, line: Line, cue: Cue) -> bool:
    return line.has(cue) and not (cue is Cue.HOSTILITY and _is_ordinary_here(room, line))


def _is_ordinary_here(room: Room, line: Line) -> bool:
    return room.policy.rules.banter is Banter.ROUGH and _is_ribbing(line)


def _is_ribbing(line: Line) -> bool:
    """Whether a line is a friendly jab. One with a slur never is."""
    return line.has(Cue.RIBBING) and not line.has(Cue.DISTRESS) and not is_blocked(line.text, Writing())


def room_sentiment(room: Room) -> float:
    lines = (line for line in room.transcript.lines[-SENTIMENT_LINES:] if not line.persona)
    return sentiment(line.text for line in lines if not _is_ordinary_here(room, line))


def can_read(context: GateContext) -> Refusal | None:
    """Refuses while the sentence encoder is down, as without cues the bot cannot tell grief from banter."""
    return None if context.world.can_read else Refusal(Reason.CANNOT_READ)


def delicate(context: GateContext) -> Refusal | None:
    """Refuses after distress, a quarrel or sour talk. In a channel, silence alone never lifts this."""
    room = context.room
    # Leaving a friend alone for good, because they once confided in it, would be no kindness.
    if room.place.is_dm and room.signals.silence_s(context.now) > DAY_S:
        return None
    if room.signals.last_at - room.delicate_at <= DELICATE_S:
        return Refusal(Reason.DELICATE)
    # One friend's nerves are no sour room, and are often the very thing to ask about.
    return Refusal(Reason.DELICATE) if not room.place.is_dm and room_sentiment(room) < SOUR else None
