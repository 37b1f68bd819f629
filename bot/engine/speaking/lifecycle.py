"""Takes a pending message through its steps: reserved, drafted, checked again, committed, sent."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.translation import in_language, tr
from bot.domain import notices
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.domain.decision import Action, Cause, Move, Outcome, Reason, Refusal
from bot.domain.events import Drafted, NoDraft, SendFailed, SendFault, Sent, Written
from bot.domain.requests import Abandon, Announce, React, Refill, Send
from bot.engine.gates import backoff, budget
from bot.engine.gates.budget import count_reply
from bot.engine.gates.context import GateContext
from bot.engine.gates.order import longest_refusal
from bot.engine.gates.tact import room_sentiment
from bot.engine.speaking import drift, feedback, friends, novelty
from bot.engine.speaking.briefing import focus_lines, write_request
from bot.engine.speaking.hooks import Plan
from bot.engine.speaking.reporting import give_up, report_quiet, report_spoken
from bot.engine.state.persistence import acquaintance_key
from bot.engine.state.room import FRESH_S, PendingMessage, Proposal, Room
from bot.engine.state.world import World

GRACE_S = 3 * MINUTE_S  # beyond the model's own timeout; past it, a result is taken to be lost
REFILL_WAIT_S = 5
REFILL_LINES = 100  # one request to Discord
APOLOGY_SPACING_S = 10 * MINUTE_S
APOLOGIES = {
    Reason.SPEND_CAP: (notices.CAPPED, notices.CAPPED_EMOJI),
    Reason.REPLY_RATE: (notices.MEMBER_CAPPED, notices.CAPPED_EMOJI),
}

LOOK_AGAIN_S = HOUR_S / 2  # about as often as feeds are fetched
MOST_REMEMBERED = 1000  # of a server's shared items: months of them, and an item is fresh for days


def request_refill(world: World, room: Room, proposal: Proposal) -> None:
    """Requests the history missed before a restart or a gap. Done once, and only when about to write."""
    transcript, shown = room.transcript, room.policy.rules.writing.context_messages
    transcript.capacity = max(transcript.capacity, shown)
    # A reply needs only its context. Speaking up unasked also needs to know of distress further up.
    needed = proposal.unprompted or transcript.doubted or len(transcript.lines) < shown
    if needed and not room.refilled:
        room.refilled, room.refill_deadline = True, world.now + REFILL_WAIT_S
        world.requests.append(Refill(room.place, REFILL_LINES))


def begin(context: GateContext, plan: Plan) -> None:
    world, room, proposal = context.world, context.room, context.proposal
    room.proposals.remove(proposal)
    if plan.hook:
        proposal.focus = (plan.hook.id,)
        room.transcript.hold(plan.hook.id)
    if proposal.rules.joins_talk:
        proposal.numbers |= {"gap_s": room.signals.silence_s(world.now), "sentiment": room_sentiment(room)}
        room.next_stretch_at = world.now + context.rules.thresholds.patience / 2
    if context.shadow:
        _commit(context, plan.move, Outcome.WOULD_SPEAK)
        return
    if not proposal.unprompted:
        proposal.drafts += 1
        count_reply(world, proposal.member)
    if plan.move is Move.REACT:
        _react(context, plan.emoji)
        return
    deadline = world.now + 3 * sum(llm.timeout for llm in world.config.settings.llm.models) + GRACE_S
    pending = PendingMessage(
        next(world.pending_ids), room.key, room.place.server, proposal, plan.move, context.opener, deadline, plan.emoji
    )
    room.pending = world.pending[pending.id] = pending
    world.requests.append(write_request(context, pending))


def _react(context: GateContext, emoji: str) -> None:
    _commit(context, Move.REACT, Outcome.SPOKE)
    context.world.requests.append(React(context.proposal.persona, context.room.place, context.proposal.focus[0], emoji))


def on_written(world: World, event: Written) -> None:
    if pending := world.pending.get(event.pending):
        room = world.rooms[pending.room]
        novelty.note_gists(world, room, pending, event.text, event.gists)
        if pending.proposal.unprompted and novelty.repeats(world, room, pending.proposal, event.text, event.gists):
            abandon(world, room, Refusal(Reason.REPEAT))


def on_drafted(world: World, event: Drafted) -> None:
    if not (pending := world.pending.get(event.pending)):
        return
    room = world.rooms[pending.room]
    if not pending.withdrawn.isdisjoint(event.messages | (event.written_from or frozenset())):
        withdraw_draft(world, room)
        return
    context = GateContext.of(world, room, pending.proposal, pending)
    focus = focus_lines(context)
    if refusal := longest_refusal(context):
        abandon(world, room, refusal)
        return
    pending.committed, pending.written_from, pending.by_model = True, event.written_from, event.by_model
    room.being_said = novelty.note_said(world, room, pending, event.text)
    pending.feed_item, pending.does_not_know = event.feed_item, pending.does_not_know or event.unanswered
    if event.feed_item:
        note_shared(room, event.feed_item)
    _commit(context, pending.move, Outcome.SPOKE)
    # A quoted reply is only needed when what it takes up is no longer the last thing on the screen.
    quote = pending.move is not Move.FREE and focus and focus[-1].id != room.transcript.newest_id
    world.requests.append(Send(pending.id, reply_to=focus[-1].id if quote else 0))


def on_no_draft(world: World, event: NoDraft) -> None:
    if not (pending := world.pending.get(event.pending)):
        return
    room, proposal = world.rooms[pending.room], pending.proposal
    if event.reason is Reason.STALE:
        withdraw_draft(world, room)
        return
    context = GateContext.of(world, room, proposal, pending)
    still_wanted = (pending.emoji or not proposal.unprompted) and not longest_refusal(context)
    _end(world, room, pending)
    if still_wanted and pending.emoji and focus_lines(context):
        _react(context, pending.emoji)
        return
    if event.reason is Reason.NOTHING_FITS and not pending.messages_since:
        wait_for_an_item(world, room, proposal)
        return
    report_quiet(world, room, proposal, Refusal(event.reason))
    had_no_answer = event.reason in (Reason.DECLINED, Reason.NO_HOOK, Reason.NO_SOURCE)
    if had_no_answer and pending.move in (Move.REPLY, Move.ANSWER, Move.HELP):
        feedback.note_post(world, room, proposal, pending.move, (), knew=False)
    failed = event.reason is not Reason.DECLINED
    if not still_wanted or proposal.unprompted or proposal.cause in (Cause.FOLLOWED_UP, Cause.HELP_CHANNEL):
        return
    hushed = any(line.has(Cue.HUSH, Cue.STOP_TEXTING) for line in room.transcript.find_all(proposal.focus))
    words, sign = APOLOGIES.get(event.reason, (notices.MODEL_DOWN, notices.MODEL_DOWN_EMOJI))
    if failed and not hushed and world.now - room.apologised_at > APOLOGY_SPACING_S:
        room.apologised_at = world.now
        with in_language(room.policy.language):
            world.requests.append(Announce(proposal.persona, room.place, tr(words)))
    else:
        emoji = notices.HINT_TAKEN_EMOJI if hushed else sign if failed else notices.NOTHING_TO_SAY_EMOJI
        world.requests.append(React(proposal.persona, room.place, proposal.focus[-1], emoji))


def on_sent(world: World, event: Sent) -> None:
    if not (pending := world.pending.get(event.pending)):
        return
    room, persona = world.rooms[pending.room], pending.proposal.persona
    name, addressees = (
        world.persona(persona, room.place.server).name,
        frozenset(filter(None, [pending.proposal.member])),
    )
    for message, text in event.bubbles:
        # Discord's echo may have come first, but it does not say whom the message was for.
        if room.transcript.first_sight(message) or room.transcript.find(message):
            line = Line(message, world.now, 0, name, text, persona, addressees, reminder=event.reminder)
            line = replace(line, by_model=pending.by_model, written_from=pending.written_from)
            if pending.withdrawn.isdisjoint(line.written_from or ()):
                room.transcript.put(line)
        if room.being_said:
            world.utterances[message] = room.being_said.utterance
    ids = tuple(message for message, _ in event.bubbles)
    feedback.note_post(world, room, pending.proposal, pending.move, ids, knew=not pending.does_not_know)
    _end(world, room, pending)


def on_send_failed(world: World, event: SendFailed) -> None:
    if not (pending := world.pending.get(event.pending)):
        return
    room = world.rooms[pending.room]
    if event.fault in (SendFault.FORBIDDEN, SendFault.GONE):
        room.blocked |= {pending.proposal.persona}
    elif event.fault is SendFault.BLOCKED:
        backoff.take_hint(world, room)
    if pending.committed and not room.place.is_dm:
        world.tally(room, room.state.spoke_at).sent -= Counter([pending.proposal.action])
    if pending.committed and pending.proposal.unprompted:
        backoff.cancel_await(world, room)
    if room.being_said:
        novelty.note_unsaid(room.being_said)
    if pending.feed_item and event.fault is not SendFault.BLOCKED:  # a blocked link would be blocked again
        room.server.shared = [item for item in room.server.shared if item != pending.feed_item]
        world.commit_server(room.server)
    if pending.proposal.unprompted:
        closed = room.place.is_dm and event.fault is SendFault.FORBIDDEN
        friends.note_undelivered(world, pending.proposal, counted=pending.committed, dms_closed=closed)
    elif friend := world.friend(pending.proposal.persona, pending.proposal.member):
        world.commit_friend(friend)
    world.commit_room(room)
    _end(world, room, pending)
    report_quiet(world, room, pending.proposal, Refusal(Reason.SEND_FAILED))


def abandon(world: World, room: Room, refusal: Refusal) -> None:
    """Cancels the pending message and reports the refusal. It is not retried, and does not count as unanswered."""
    if pending := room.pending:
        _end(world, room, pending)
        world.requests.append(Abandon(pending.id))
        report_quiet(world, room, pending.proposal, refusal)


def take_back(world: World, room: Room) -> None:
    """Return a reply in flight to the queue, because its question has changed."""
    if pending := room.pending:
        _end(world, room, pending)
        world.requests.append(Abandon(pending.id))
        room.proposals.insert(0, pending.proposal)


def note_withdrawn(world: World, ids: Iterable[int]) -> None:
    """Marks these message or member ids as withdrawn in every draft, as any may have fetched their words."""
    for pending in world.pending.values():
        pending.withdrawn.update(ids)


def withdraw_draft(world: World, room: Room) -> None:
    """Stop a draft whose prompt holds words that may no longer be used. A reply is then written again."""
    if (pending := room.pending) and not pending.committed:
        if pending.proposal.unprompted:
            abandon(world, room, Refusal(Reason.STALE))
        else:
            take_back(world, room)


def _end(world: World, room: Room, pending: PendingMessage) -> None:
    del world.pending[pending.id]
    room.pending = room.being_said = None
    for proposal in room.proposals:
        # Waiting for its turn does not make a reply stale.
        if not (proposal.unprompted or proposal.drafts or proposal.refusal):
            proposal.expires = max(proposal.expires, world.now + FRESH_S)
    world.sweep_at(room)


def _commit(context: GateContext, move: Move, outcome: Outcome) -> None:
    world, room, proposal = context.world, context.room, context.proposal
    room_state = room.state
    room_state.spoke_at = room_state.active_at = world.now
    if not proposal.rules.aside:
        room_state.messages_since = 0
    for other in list(room.proposals):
        if other.action is Action.CHEER or (other.rules.joins_talk and not proposal.rules.aside):
            give_up(world, room, other, Refusal(Reason.COOLDOWN))
    if proposal.unprompted:
        budget.spend(context)
        # Nobody answers a reaction, or what was only imagined in shadow mode. A DM's count is kept with the friend.
        if not (context.shadow or move is Move.REACT or room.place.is_dm):
            backoff.await_answer(context)
        room_state.unprompted_at, room_state.spoke_last = world.now, True
        room.guessed_turns = 0
        world.commit_server(room.server)
    if proposal.rules.follows_presence:
        note_engaged(world, room, proposal)
    report_spoken(world, room, proposal, outcome, move)
    if not context.shadow:
        friends.note_spoken(world, room, proposal)
        drift.after_speaking(world, room, proposal.persona, answered_member=not proposal.unprompted)
    world.commit_room(room)


def wait_for_an_item(world: World, room: Room, proposal: Proposal) -> None:
    proposal.not_before, proposal.refusal = world.now + LOOK_AGAIN_S, Refusal(Reason.NOTHING_FITS)
    room.proposals.append(proposal)


def note_shared(room: Room, item: str) -> None:
    room.server.shared = [*room.server.shared, item][-MOST_REMEMBERED:]


def note_engaged(world: World, room: Room, proposal: Proposal) -> None:
    if known := world.acquaintances.get(proposal.member, {}).get((room.place.server, proposal.persona)):
        known.engaged_at = world.now
        world.to_commit.add(acquaintance_key(known))
