"""Builds the `Write` request and its brief from the room's current state."""

from datetime import datetime

from bot.config.mood import Habits, Mood
from bot.domain.brief import Brief, Line
from bot.domain.cues import Cue
from bot.domain.decision import Action, Move
from bot.domain.requests import Write
from bot.engine.gates.availability import occupation
from bot.engine.gates.context import GateContext
from bot.engine.speaking.friends import friendship
from bot.engine.speaking.novelty import precedents
from bot.engine.state.room import PendingMessage
from bot.engine.state.world import NIGHT_MOOD
from bot.text.self_harm import risk_in

MOST_SHARED_DRAFTS = 2

# For an answer to what may be distress, whatever its mood was: no mood's voice, no slips and no slow typing.
GRAVE_MOOD = Mood(
    energy=0.5,
    sociability=0.5,
    impulsiveness=0,
    delivery=Habits(typing_speed=40, max_bubbles=1),
)


def focus_lines(context: GateContext) -> tuple[Line, ...]:
    return context.room.transcript.find_all(context.proposal.focus)


def write_request(context: GateContext, pending: PendingMessage) -> Write:
    room, proposal = context.room, context.proposal
    sharing = proposal.action is Action.SHARE
    day = context.world.day_of(room.place, proposal.member) if proposal.rules.invited else room.policy.day
    return Write(
        pending=pending.id,
        place=room.place,
        brief=_brief(context, pending.move),
        zone=day.zone,
        recalls_summaries=context.rules.memory.enabled,
        precedents={old.text: old.own for old in precedents(context.world, room, proposal)},
        member=proposal.member,
        feeds=context.rules.feeds if sharing else (),
        shared=frozenset(room.server.shared if sharing else ()),
        emoji=pending.emoji,
    )


def _brief(context: GateContext, move: Move) -> Brief:
    room, proposal = context.room, context.proposal
    lines = room.transcript.lines
    if proposal.drafts > MOST_SHARED_DRAFTS:  # or others could withdraw every draft, by deleting their lines
        lines = [line for line in lines if proposal.member in (line.author, *line.addressees)]
    their_names = (line.name for line in reversed(lines) if proposal.member and line.author == proposal.member)
    grave = any(line.has(Cue.DISTRESS) or risk_in(line) for line in focus_lines(context))
    busy = None if grave else occupation(room, context.persona, context.now)
    friend = context.world.friend(proposal.persona, proposal.member) if proposal.rules.invited else None
    return Brief(
        preset=proposal.persona,
        persona=context.persona,
        mood=GRAVE_MOOD if grave else context.temperament.mood,
        sleepy=not grave and not room.policy.day.is_awake(context.now) and context.temperament.name != NIGHT_MOOD,
        writing=context.rules.writing,
        server=room.place.server,
        action=proposal.action,
        cause=proposal.cause,
        lines=tuple(lines[-context.rules.writing.context_messages :]),
        focus=focus_lines(context),
        move=move,
        now=datetime.fromtimestamp(context.now, context.world.day_of(room.place, room.place.member).zone),
        member_name=proposal.member_name or next(their_names, ""),
        detail=proposal.detail,
        friendship=friendship(context.world, room, proposal),
        banter=context.rules.banter,
        language=(friend and friend.terms.locale) or room.policy.language,
        busy_with=busy.doing if busy else "",
    )
