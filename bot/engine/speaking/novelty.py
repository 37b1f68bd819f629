"""Detects unprompted drafts that repeat what the bot has recently said or been told.

Text from another room is used only for this check, and never reaches a prompt.
"""

from collections.abc import Collection, Iterable, Mapping

from bot.domain.cues import Act, Gist, Subject
from bot.domain.events import Message
from bot.engine.state.friend import Friend
from bot.engine.state.room import PendingMessage, Proposal, Room, RoomState, Saying, Utterance
from bot.engine.state.world import World
from bot.text.repeats import LONGEST_LIFE_S, SUBJECT_LIFE_S, Earlier, is_repeat, subjects_at

MOST_KEPT = 12  # for a room, and for a member
LONGEST_TEXT = 300  # characters
AUDIENCE_LINES = 6
MOST_TOLD = 30  # of the room's latest lines, since each has to be embedded


def note_told(world: World, room: Room, persona: str, message: Message) -> None:
    told = world.utterances.setdefault(message.id, Utterance(room.key, world.now, message.text[:LONGEST_TEXT], False))
    _keep(world.exchanges.setdefault((persona, message.author), []), told)


def note_gists(world: World, room: Room, pending: PendingMessage, text: str, gists: Mapping[str, Gist]) -> None:
    """Notes the subjects that a draft raises, and closes those that a friend has settled in what it answers."""
    proposal, hour = pending.proposal, _hour(room, world.now)
    pending.subjects = subjects_at(gists.get(text, Gist()), hour)
    pending.does_not_know = Act.DOES_NOT_KNOW in gists.get(text, Gist()).acts
    if not proposal.unprompted and (friend := world.friend(proposal.persona, proposal.member)):
        for told in precedents(world, room, proposal):
            settled = subjects_at(gists.get(told.text, Gist()), hour)
            friend.closed_subjects = _closing(friend.closed_subjects, settled, world.now)


def note_said(world: World, room: Room, pending: PendingMessage, text: str) -> Saying:
    proposal, raised = pending.proposal, pending.subjects
    saying = Saying(Utterance(room.key, world.now, text[:LONGEST_TEXT], own=True), [])
    _keep(room.said, saying.utterance)
    if proposal.member:
        _keep(world.exchanges.setdefault((proposal.persona, proposal.member), []), saying.utterance)
    # The words are gone after a restart, but their subjects are stored.
    for keeper in _keepers(world, room, proposal):
        saying.subjects_before.append((keeper, {each: keeper.closed_subjects.get(each, 0) for each in raised}))
        keeper.closed_subjects = _closing(keeper.closed_subjects, raised, world.now)
    return saying


def note_unsaid(saying: Saying) -> None:
    """Undoes `note_said` after a failed send, so that saying it later is not a repeat."""
    saying.utterance.text = ""
    for keeper, before in saying.subjects_before:
        keeper.closed_subjects |= before


def note_edited(world: World, message: int, text: str) -> None:
    if (utterance := world.utterances.get(message)) and not utterance.own:
        utterance.text = text[:LONGEST_TEXT]


def forget_messages(world: World, messages: Iterable[int]) -> None:
    for message in messages:
        if utterance := world.utterances.pop(message, None):
            utterance.text = ""


def forget_rooms(world: World, keys: Collection[str]) -> None:
    forget_messages(world, [message for message, kept in world.utterances.items() if kept.room in keys])


def forget_member(world: World, member: int) -> None:
    """Erases the kept exchanges with a member. The bot's answers go too, as they can repeat the member's words."""
    for persona in world.resting_moods:
        for utterance in world.exchanges.pop((persona, member), ()):
            utterance.text = ""


def precedents(world: World, room: Room, proposal: Proposal) -> list[Utterance]:
    """The messages to compare a draft with. For a reply, which is never held back, only those that it answers.

    Otherwise they are its own in this room, and what passed between it and those it would speak to, wherever that was.
    """
    lines = room.transcript.lines if proposal.unprompted else room.transcript.find_all(proposal.focus)
    audience = [proposal.member] if proposal.member else sorted({line.author for line in lines[-AUDIENCE_LINES:]})
    found = [
        Utterance(room.key, line.at, line.text[:LONGEST_TEXT], own=line.persona is not None)
        for at, line in enumerate(lines)
        if line.persona or (line.author in audience and len(lines) - at <= MOST_TOLD)
    ]
    if proposal.unprompted:
        found += room.said
        found += [old for member in audience for old in world.exchanges.get((proposal.persona, member), ())]
    return [old for old in found if old.text and world.now - old.at <= LONGEST_LIFE_S]


def repeats(world: World, room: Room, proposal: Proposal, text: str, gists: Mapping[str, Gist]) -> bool:
    now, keepers = world.now, _keepers(world, room, proposal)
    closed = {subject for keeper in keepers for subject, until in keeper.closed_subjects.items() if until > now}
    own: list[Earlier] = []
    told: list[Earlier] = []
    for old in precedents(world, room, proposal):
        gist = gists.get(old.text, Gist())
        (own if old.own else told).append(Earlier(old.text, gist, now - old.at))
        closed.update(each for each in subjects_at(gist, _hour(room, old.at)) if now - old.at < SUBJECT_LIFE_S[each])
    return is_repeat(Earlier(text, gists.get(text, Gist())), _hour(room, now), own, told, closed)


def forget_old(world: World) -> None:
    world.exchanges = {
        key: kept for key, kept in world.exchanges.items() if kept and world.now - kept[-1].at <= LONGEST_LIFE_S
    }


def _keepers(world: World, room: Room, proposal: Proposal) -> list[RoomState | Friend]:
    friend = world.friend(proposal.persona, proposal.member)
    return [room.state, friend] if friend else [room.state]


def _closing(closed: dict[Subject, float], subjects: frozenset[Subject], now: float) -> dict[Subject, float]:
    still_closed = {subject: until for subject, until in closed.items() if until > now}
    return still_closed | {subject: now + SUBJECT_LIFE_S[subject] for subject in subjects}


def _keep(kept: list[Utterance], utterance: Utterance) -> None:
    kept.append(utterance)
    del kept[:-MOST_KEPT]


def _hour(room: Room, at: float) -> int:
    return room.policy.day.minute_of_day(at) // 60
