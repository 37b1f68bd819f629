"""The ordered list of gates for every message of every persona, and the functions that run it."""

from bot.domain.decision import Refusal
from bot.engine.gates import backoff, budget, cadence, consent, floor, tact
from bot.engine.gates.availability import availability
from bot.engine.gates.budget import reply_rate
from bot.engine.gates.context import Gate, GateContext

FOR_EVERY_MESSAGE: tuple[Gate, ...] = (
    consent.mode,
    consent.permission,
    availability,
    reply_rate,
)

GATES: tuple[Gate, ...] = (
    *FOR_EVERY_MESSAGE,
    tact.can_read,
    consent.slowmode,
    consent.engaged_member,
    consent.audience,
    cadence.friends_terms,
    floor.liveness,
    floor.typing,
    floor.gap,
    budget.channel_cap,
    budget.server_cap,
    budget.pacing,
    budget.share_of_talk,
    budget.opener_spacing,
    backoff.cooldown,
    backoff.unanswered,
    backoff.told_off,
    backoff.spoke_last,
    tact.delicate,
)
# A DM has one reader, whose own terms stand in for a channel's budget and backoff.
FOR_CHANNELS_ONLY = (
    budget.channel_cap,
    budget.server_cap,
    budget.pacing,
    budget.share_of_talk,
    budget.opener_spacing,
    backoff.unanswered,
    backoff.spoke_last,
)
FIRST_COSTLY = tact.delicate  # from here on gates read text, which is wasted once another has refused


def refusals(context: GateContext) -> list[Refusal]:
    found: list[Refusal] = []
    skipped = FOR_CHANNELS_ONLY if context.room.place.is_dm else ()
    for gate in GATES if context.proposal.unprompted else FOR_EVERY_MESSAGE:
        if found and gate is FIRST_COSTLY:
            break
        if gate not in skipped and (refusal := gate(context)):
            found.append(refusal)
    return found


def longest_refusal(context: GateContext) -> Refusal | None:
    """Runs the gates and returns the longest refusal, if any. Floor refusals change by the second, so rank last."""
    return max(
        refusals(context),
        key=lambda refusal: (refusal.reason not in floor.FLOOR_REASONS, refusal.until),
        default=None,
    )
