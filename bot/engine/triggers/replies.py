"""The `reply` trigger, which batches a member's consecutive messages (a run) into one answer."""

from bot.base.waits import doubled
from bot.domain import notices
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Action, Cause, Reason, Refusal
from bot.domain.events import Message
from bot.domain.requests import React
from bot.engine.gates import backoff
from bot.engine.gates.availability import occupation
from bot.engine.speaking import friends, lifecycle, novelty
from bot.engine.speaking.reporting import report_quiet
from bot.engine.state.room import FRESH_S, Proposal, Room
from bot.engine.state.signals import LIVE_S
from bot.engine.state.world import World
from bot.engine.triggers import presence, spoken_commands
from bot.text.self_harm import risk_in
from bot.text.words import ends_in_question, has_question_mark

LONGEST_RUN_S = 20  # a member who never stops still gets an answer
SLEEPY_DELAY_S = 2
MOST_WAITING = 12
MOST_IN_RUN = 8
MOST_GUESSED_TURNS = 4


def hear(world: World, room: Room, message: Message, cues: Cues, persona: str, cause: Cause) -> None:
    """Handles a message addressed to a persona: applies any check-in wish or hush, and proposes a reply."""
    guessed = cause is Cause.FOLLOWED_UP
    spoken_commands.note_wish(world, room, message, cues, persona)
    friends.note_answer(world, room, persona, message.author)
    if not spoken_commands.note_hush(world, room, message, cues, persona):
        backoff.note_answer(world, room, certain=not guessed)
    elif guessed and not (ends_in_question(message.text) or is_being_answered(room, message.author)):
        if spoken_commands.may_answer(world, room, message, persona):  # nobody asked it for words
            world.requests.append(React(persona, room.place, message.id, notices.HINT_TAKEN_EMOJI))
        return
    presence.note_acquaintance(world, room, persona, message.author)
    if not guessed:
        room.guessed_turns = 0
    elif continue_run(world, room, message) or not _calls_for_more(world, room, message):
        return
    else:
        room.guessed_turns += 1
    ask(world, room, message, persona, cause)


def _calls_for_more(world: World, room: Room, message: Message) -> bool:
    """Whether a guessed follow-up deserves a reply. Limited to a few turns, except in a one-to-one conversation."""
    own, line = room.transcript.last_own(), room.transcript.find(message.id)
    if not (own and line):
        return False
    if risk_in(line):
        return True
    since = (other for other in room.transcript.lines if own.id < other.id < line.id)
    in_conversation = line.author in own.addressees and all(other.author == line.author for other in since)
    if room.state.told_off_until > world.now and not (in_conversation and ends_in_question(line.text)):
        return False
    if room.guessed_turns >= MOST_GUESSED_TURNS and not in_conversation:
        return False
    if ends_in_question(own.text) or ends_in_question(line.text):
        return True
    # Somebody who only agrees with a remark to the room has not started a conversation, and "thanks" is the last word.
    return line.author in own.addressees and not line.closes_a_subject


def ask(world: World, room: Room, message: Message, persona: str, cause: Cause) -> None:
    now = world.now
    if proposal := _run_so_far(world, room, message.author, persona):
        _extend(world, room, proposal, message)
        return
    proposal = Proposal(
        Action.REPLY, cause, persona, now, now, now + FRESH_S, member=message.author, member_name=message.name
    )
    if now - message.at > FRESH_S:
        report_quiet(world, room, proposal, Refusal(Reason.STALE))
        return
    waiting = sum(not (other.unprompted or other.refusal) for other in room.proposals)
    if waiting >= MOST_WAITING and not any(map(risk_in, room.transcript.find_all([message.id]))):
        report_quiet(world, room, proposal, Refusal(Reason.OVERLOADED))
        if cause is not Cause.FOLLOWED_UP and spoken_commands.may_answer(world, room, message, persona):
            world.requests.append(React(persona, room.place, message.id, notices.TOO_MANY_EMOJI))
        return
    if room.pending and room.pending.proposal.unprompted and not room.pending.committed:
        lifecycle.abandon(world, room, Refusal(Reason.MOVED_ON))
    room.proposals.append(proposal)
    _extend(world, room, proposal, message)
    lifecycle.request_refill(world, room, proposal)


def continue_run(world: World, room: Room, message: Message) -> bool:
    """Adds a message that names nobody to its author's unanswered run. Returns whether it did."""
    if message.addressees or not (proposal := _run_so_far(world, room, message.author)):
        return False
    if world.now - proposal.since > LONGEST_RUN_S and room.pending:  # they chat on while others are answered
        return False
    _extend(world, room, proposal, message)
    return True


def is_being_answered(room: Room, member: int) -> bool:
    return any(not proposal.unprompted and proposal.member == member for proposal in room.all_proposals())


def wait_for_typist(world: World, room: Room, member: int) -> None:
    for proposal in room.proposals:
        if not proposal.unprompted and proposal.member == member:
            proposal.not_before = max(
                proposal.not_before, min(room.signals.typists[member], proposal.since + LONGEST_RUN_S)
            )


def leaves_on_read(world: World, room: Room, proposal: Proposal) -> bool:
    chance = world.temperament(room, proposal.persona).mood.delivery.leave_on_read
    lines = room.transcript.find_all(proposal.focus)
    if (
        not chance
        or proposal.cause is Cause.HELP_CHANNEL
        or any(
            line.cues is None or line.has(Cue.QUESTION, Cue.DISTRESS) or has_question_mark(line.text) for line in lines
        )
    ):
        return False
    return world.rng.random() < chance


def _run_so_far(world: World, room: Room, member: int, persona: str | None = None) -> Proposal | None:
    """Finds the proposal for this member's unanswered run. A recent draft for it is cancelled and requeued."""

    def matches(proposal: Proposal) -> bool:
        return not proposal.unprompted and proposal.member == member and persona in (None, proposal.persona)

    if waiting := next(filter(matches, room.proposals), None):
        return waiting
    pending = room.pending
    if (
        pending
        and not pending.committed
        and matches(pending.proposal)
        and world.now - pending.proposal.since < LONGEST_RUN_S
    ):
        lifecycle.take_back(world, room)
        return pending.proposal
    return None


def _extend(world: World, room: Room, proposal: Proposal, message: Message) -> None:
    run = (*proposal.focus, message.id)
    if len(run) > MOST_IN_RUN:  # the first holds the question, and one about self-harm must not be lost
        spare = min(run[1:-1], key=lambda id_: any(map(risk_in, room.transcript.find_all([id_]))))
        run = tuple(id_ for id_ in run if id_ != spare)
    proposal.focus, proposal.reread = run, False
    room.transcript.hold(message.id)
    if room.transcript.find(message.id):  # unless it was deleted while its cues were read
        novelty.note_told(world, room, proposal.persona, message)
    pause_s = doubled(room.policy.rules.thresholds.reply_pause, proposal.drafts)  # each draft given up cost a call
    proposal.not_before = min(world.now + pause_s, proposal.since + LONGEST_RUN_S) + _slowness_s(world, room, proposal)
    world.asked_rooms.add(room.key)
    world.sweep_at(room, proposal.not_before)


def _slowness_s(world: World, room: Room, proposal: Proposal) -> float:
    is_grave = any(line.has(Cue.DISTRESS) for line in room.transcript.find_all(proposal.focus))
    if is_grave or proposal.cause is Cause.HELP_CHANNEL:
        return 0
    thresholds = room.policy.rules.thresholds
    waits_s = [world.temperament(room, proposal.persona).mood.delivery.reply_delay]
    if not room.policy.day.is_awake(world.now):
        waits_s.append(min(SLEEPY_DELAY_S, 2 * thresholds.reply_pause))
    # Being busy delays a first answer, never one in the middle of a conversation.
    busy = occupation(room, world.persona(proposal.persona, room.place.server), world.now)
    if busy and world.now - room.state.spoke_at > LIVE_S:
        waits_s.append(thresholds.busy_delay)
    return max(waits_s)
