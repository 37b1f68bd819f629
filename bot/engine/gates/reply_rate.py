"""Per-member rate limits on reply drafts and cue readings. A rewritten draft counts again."""

import math

from bot.base.durations import HOUR_S, MINUTE_S, format_duration
from bot.base.waits import next_allowed, within
from bot.domain import notices
from bot.domain.decision import NO_END, ZERO_LIMIT, Reason, Refusal
from bot.domain.requests import Announce
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.engine.state.world import World
from bot.text.self_harm import risk_in

READINGS_A_REPLY = 2  # people send a question in a run of messages
SPARE_REPLIES = 2  # past the limit, for somebody who may be in danger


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
        wait = format_duration(math.ceil((refusal.until - world.now) / MINUTE_S) * MINUTE_S)
        world.requests.append(Announce(persona, room.place, notices.BREAK.format(wait=wait)))
