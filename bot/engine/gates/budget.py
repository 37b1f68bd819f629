"""Gates that rate-limit: unprompted messages across all triggers and personas, and replies to each member."""

import math

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.base.translation import in_language, local_duration, tr
from bot.base.waits import next_allowed, within
from bot.domain import notices
from bot.domain.decision import NO_END, ZERO_LIMIT, Move, Reason, Refusal
from bot.domain.requests import Announce
from bot.engine.gates.context import GateContext
from bot.engine.state.policy import Temperament, daily_cap
from bot.engine.state.room import Room
from bot.engine.state.server import Spend
from bot.engine.state.world import World
from bot.text.self_harm import risk_in

SPREAD = 1.8  # lower spaces a day's first messages further apart
ASIDE_COST = 0.5  # of the share of the talk: it was called for, and must not starve the rest

READINGS_A_REPLY = 2  # people send a question in a run of messages
SPARE_REPLIES = 2  # past the limit, for somebody who may be in danger


def earn(room: Room, temperament: Temperament) -> None:
    """Refills a little of the room's allowance of unprompted messages. Called for each message by a person."""
    share = room.policy.rules.limits.share_of_talk * temperament.liveliness
    room.state.spent = max(0.0, room.state.spent - share)


def spend(context: GateContext) -> None:
    entry = Spend(context.now, context.opener, context.shadow)
    context.room.state.spent += ASIDE_COST if context.proposal.rules.aside else 1
    context.room.state.ledger.add(entry)
    if not context.room.place.is_dm:
        context.room.server.ledger.add(entry)


def unwelcome(context: GateContext, move: Move) -> Refusal | None:
    """Passes up, at random, a kind of message that has gone down badly here. Asked last, once the move is known.

    The chance is spent all the same, or the next one would come sooner and make up for it.
    """
    proposal, world = context.proposal, context.world
    chance = world.learnt_chance(context.room, proposal.action, move) if proposal.unprompted else 1
    if chance >= 1 or proposal.rules.invited or world.rng.random() < chance:
        return None
    spend(context)
    if not proposal.rules.aside:
        context.room.state.messages_since = 0
    return Refusal(Reason.UNWELCOME, numbers={"chance": chance})


def channel_cap(context: GateContext) -> Refusal | None:
    cap = daily_cap(context.rules.limits, context.temperament)
    return _daily(Reason.CHANNEL_CAP, _channel_spends(context), cap, context)


def server_cap(context: GateContext) -> Refusal | None:
    cap = context.rules.limits.unprompted_per_server_day
    # Spacing is judged once, before the model is paid for; a finished draft only has to fit under the cap.
    spends = _server_spends(context)
    return None if context.pending and len(spends) < cap else _daily(Reason.SERVER_CAP, spends, cap, context)


def pacing(context: GateContext) -> Refusal | None:
    most, spends = context.rules.limits.unprompted_per_hour, _channel_spends(context)
    if not most:
        return Refusal(Reason.PACING, numbers=ZERO_LIMIT)
    window_s = HOUR_S / context.temperament.liveliness
    until = next_allowed([spend.at for spend in spends], most, window_s)
    return Refusal(Reason.PACING, until, {"sent": most, "window_s": window_s}) if until > context.now else None


def share_of_talk(context: GateContext) -> Refusal | None:
    allowance = context.rules.limits.allowance
    left = allowance - context.room.state.spent
    # Breaking a silence is the least wanted action, so only a lively mood spends its savings on one.
    thrifty = context.proposal.rules.thrifty
    needed = max(1, allowance / max(1, context.temperament.liveliness)) if thrifty else 1
    return Refusal(Reason.SHARE_OF_TALK, numbers={"allowance_left": left}) if left < needed else None


def opener_spacing(context: GateContext) -> Refusal | None:
    if not context.opener:
        return None
    most = context.rules.limits.openers_per_server_day
    if not most:
        return Refusal(Reason.OPENER_SPACING, numbers=ZERO_LIMIT)
    times = [entry.at for entry in _server_spends(context) if entry.opener]
    until = times[-1] + context.rules.limits.opener_spacing if times else 0
    until = max(until, next_allowed(times, most, DAY_S))
    return Refusal(Reason.OPENER_SPACING, until, {"openers_today": len(times)}) if until > context.now else None


def _channel_spends(context: GateContext) -> list[Spend]:
    return context.room.state.ledger.last_day(context.now, context.shadow)


def _server_spends(context: GateContext) -> list[Spend]:
    server = context.room.server
    spends = server.ledger.last_day(context.now, context.shadow)
    if not context.shadow:
        # Only earlier reservations count against a draft, or two drafts could each refuse the other.
        spends += [
            Spend(context.now, other.opener, shadow=False)
            for other in context.other_pending()
            if other.server == server.id and (context.pending is None or other.id < context.pending.id)
        ]
    return spends


def _daily(reason: Reason, spends: list[Spend], cap: int, context: GateContext) -> Refusal | None:
    """Enforces a cap over a rolling 24 hours. Messages are spaced further apart as it runs out."""
    if not cap:
        return Refusal(reason, numbers=ZERO_LIMIT)
    if len(spends) >= cap:
        until = next_allowed([spend.at for spend in spends], cap, DAY_S)
    elif spends:
        even_gap_s = (spends[0].at + DAY_S - spends[-1].at) / (cap - len(spends) + 1)
        # In whole seconds: another room's draft counts as spent now, so a tiny gap would be swept again and again.
        until = spends[-1].at + int(
            even_gap_s * (len(spends) / cap) ** (SPREAD * max(1, context.temperament.liveliness))
        )
    else:
        return None
    return Refusal(reason, until, {"sent_today": len(spends), "daily_cap": cap}) if until > context.now else None


def reply_rate(context: GateContext) -> Refusal | None:
    if context.proposal.unprompted or context.pending:
        return None
    times = context.world.reply_times.get(context.proposal.member, [])
    limits = context.rules.limits
    spare = SPARE_REPLIES * any(map(risk_in, context.room.transcript.find_all(context.proposal.focus)))
    for most, window_s in ((limits.replies_per_member_hour, HOUR_S), (limits.replies_per_member_minute, MINUTE_S)):
        if not most:
            return Refusal(Reason.REPLY_RATE, numbers=ZERO_LIMIT)
        if (until := next_allowed(times, most + spare, window_s)) > context.now:
            return Refusal(Reason.REPLY_RATE, until, {"replies": most, "window_s": window_s})
    return None


def count_reply(world: World, member: int) -> None:
    world.reply_times[member] = [*within(world.reply_times.get(member, ()), world.now, HOUR_S), world.now]


def claim_reading(world: World, room: Room, member: int) -> bool:
    """Counts one cue reading against a member's rate limit. Returns False if they have reached it."""
    times = within(world.reading_times.get(member, ()), world.now, MINUTE_S)
    if allowed := len(times) < READINGS_A_REPLY * room.policy.rules.limits.replies_per_member_minute:
        world.reading_times[member] = [*times, world.now]
    return allowed


def ask_for_a_break(world: World, room: Room, persona: str, refusal: Refusal) -> None:
    """Tells a rate-limited member when to try again, at most hourly in a room. Silent if the limit is zero."""
    if refusal.until != NO_END and world.now - room.asked_for_break_at > HOUR_S:
        room.asked_for_break_at = world.now
        with in_language(room.policy.language):
            text = tr(notices.BREAK, wait=local_duration(math.ceil((refusal.until - world.now) / MINUTE_S) * MINUTE_S))
        world.requests.append(Announce(persona, room.place, text))
