"""Keeps each friend's record current, whichever room they show up in."""

from dataclasses import replace

from bot.base.durations import DAY_S
from bot.base.translation import tr
from bot.base.waits import within
from bot.config.values import Hours
from bot.domain import notices
from bot.domain.brief import Friendship
from bot.domain.cues import Cue
from bot.domain.events import SetFriend
from bot.domain.member import Terms
from bot.domain.notices import Button, Choice, Notice
from bot.domain.place import dm_place
from bot.domain.requests import ForgetPhrases
from bot.engine.gates import cadence
from bot.engine.state.friend import ANSWERED, IGNORED, TALKED, Friend, move_affinity, warmth
from bot.engine.state.room import Proposal, Room
from bot.engine.state.world import World

SLOWEST = 8
HOURS = {
    Cue.TEXT_MORNINGS: Hours(9 * 60, 12 * 60),
    Cue.TEXT_AFTERNOONS: Hours(12 * 60, 17 * 60),
    Cue.TEXT_EVENINGS: Hours(17 * 60, 21 * 60),
    Cue.TEXT_ANY_TIME: None,
}
CADENCE_CUES = (*HOURS, Cue.TEXT_LESS, Cue.TEXT_MORE, Cue.STOP_TEXTING)


def on_set_friend(world: World, event: SetFriend) -> None:
    set_terms(world, event.persona, event.member, event.terms)


def set_terms(world: World, persona: str, member: int, terms: Terms | None) -> None:
    friend = world.friend(persona, member)
    if terms:
        friend = friend or Friend(persona, member, terms, world.now, jitter=world.rng.random(), affinity_at=world.now)
        friend.terms, friend.dms_closed, friend.paused = terms, False, False
        world.friends.setdefault(member, {})[persona] = friend
        world.agenda.book(friend.key, world.now)
    elif friend:
        del world.friends[member][persona]
        if not world.friends[member]:
            del world.friends[member]
        world.requests.append(ForgetPhrases(persona, member))
    if friend:
        world.commit_friend(friend)
    if room := world.rooms.get(dm_place(persona, member).key):
        room.policy, room.blocked = world.policy(room.place), frozenset()


def change_as_asked(world: World, friend: Friend, request: Cue) -> Notice:
    """Changes or pauses check-ins as a cue asks, and returns the confirmation. Only a button ends a friendship."""
    terms = friend.terms
    world.commit_friend(friend)
    world.agenda.book(friend.key, world.now)
    if request is Cue.STOP_TEXTING:
        friend.paused = True
        buttons = (
            Button(tr("Keep texting me"), Choice.RESUME_CHECK_INS, friend.member),
            Button(tr("End the friendship"), Choice.END_FRIENDSHIP, friend.member),
        )
        return Notice(tr(notices.FRIEND_PAUSED), buttons)
    if request in HOURS:
        friend.terms = replace(terms, texting_hours=HOURS[request])
        return Notice(tr(notices.FRIEND_HOURS, hours=friend.terms.texting_day.hours))
    slowness = min(SLOWEST, terms.slowness * 2) if request is Cue.TEXT_LESS else max(1, terms.slowness // 2)
    friend.terms = replace(terms, slowness=slowness)
    pace = cadence.cadence_of(world.config.personas[friend.persona], terms.relationship, slowness)
    notice = notices.FRIEND_PACE if slowness != terms.slowness else notices.FRIEND_PACE_KEPT
    return Notice(tr(notice, pace=notices.pace_words(pace)))


def note_activity(world: World, member: int) -> None:
    for friend in world.friends[member].values():
        friend.active_at = world.now
        world.to_flush.add(("friend", friend.key))


def note_answer(world: World, room: Room, persona: str, member: int) -> None:
    """Records that a friend spoke to the persona or reacted kindly: raises affinity and resets the backoff."""
    if friend := world.friend(persona, member):
        move_affinity(friend, world.now, ANSWERED if friend.unanswered else TALKED)
        friend.unanswered, friend.room, friend.active_at = 0, room.key, world.now
        world.commit_friend(friend)
        world.agenda.book(friend.key, world.now)


def leave_alone(world: World, persona: str, member: int) -> None:
    """Stops check-ins to a friend until they write again, as if `STOP_AFTER` had gone unanswered."""
    if friend := world.friend(persona, member):
        friend.unanswered, friend.sent = cadence.STOP_AFTER, [*friend.sent, world.now]
        world.commit_friend(friend)


def note_spoken(world: World, room: Room, proposal: Proposal) -> None:
    if not (friend := world.friend(proposal.persona, proposal.member)):
        return
    if proposal.unprompted:
        if friend.unanswered:
            move_affinity(friend, world.now, IGNORED)
        friend.unanswered = cadence.unanswered(friend, world.now) + 1
        friend.sent = [*within(friend.sent, world.now, DAY_S), world.now]
        friend.jitter = world.rng.random()
    else:
        friend.active_at = world.now
    if proposal.rules.invited:
        friend.room = room.key
    world.commit_friend(friend)


def note_undelivered(world: World, proposal: Proposal, *, counted: bool, dms_closed: bool) -> None:
    if friend := world.friend(proposal.persona, proposal.member):
        friend.unanswered = max(0, friend.unanswered - counted)
        friend.dms_closed |= dms_closed
        world.commit_friend(friend)
        world.agenda.book(friend.key, world.now)


def friendship(world: World, room: Room, proposal: Proposal) -> Friendship | None:
    """The friendship details for the brief. None outside the friend's DM and the channels that they allowed."""
    friend = world.friend(proposal.persona, proposal.member)
    if not friend or not friend.terms.allow(room.place):
        return None
    return Friendship(friend.terms.relationship, warmth(friend, world.now), friend.terms.language)
