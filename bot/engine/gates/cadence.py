"""The gate that enforces a friend's terms. Nothing makes the bot write sooner or more often than they chose."""

from bot.base.durations import DAY_S, HOUR_S
from bot.base.waits import doubled, next_allowed
from bot.config.persona import CADENCES, Cadence, Persona, Relationship
from bot.config.settings import BackoffPolicy
from bot.domain.decision import NO_END, Reason, Refusal
from bot.engine.gates.context import GateContext
from bot.engine.state.friend import Friend

STOP_AFTER = 3
JITTER_SHARE = 0.25  # of the gap
MORNING_JITTER_S = HOUR_S  # or every day's first message would come on the stroke


def cadence_of(persona: Persona, relationship: Relationship, slowness: int = 1) -> Cadence:
    usual = persona.cadence.get(relationship) or CADENCES[relationship]
    gap_s, per_day = usual.gap * persona.eagerness * slowness, max(1, usual.per_day // slowness)
    return usual.model_copy(update={"gap": gap_s, "per_day": per_day})


def gap_s(friend: Friend, persona: Persona) -> float:
    floor_s = cadence_of(persona, friend.terms.relationship, friend.terms.slowness).gap
    return floor_s * (1 + JITTER_SHARE * friend.jitter)


def unanswered(friend: Friend, now: float) -> int:
    return friend.unanswered if friend.unanswered and now < _fresh_start(friend) else 0


def hold(friend: Friend, persona: Persona, now: float, *, needs_quiet: bool = True) -> Refusal | None:
    """The refusal with the longest wait under this friend's terms, or None if the persona may text them now."""
    if friend.dms_closed or friend.paused:
        return Refusal(Reason.NOT_INVITED)
    gap, ignored, day = gap_s(friend, persona), unanswered(friend, now), friend.terms.texting_day
    most = cadence_of(persona, friend.terms.relationship, friend.terms.slowness).per_day
    sent_at = friend.sent[-1] if friend.sent else 0
    waits = [Refusal(Reason.FRIEND_PACE, max(sent_at, friend.active_at if needs_quiet else 0) + gap)]
    if ignored >= STOP_AFTER:
        waits.append(Refusal(Reason.BACKOFF_STOP, _fresh_start(friend), {"unanswered": ignored}))
    elif ignored:
        until = min(sent_at + doubled(gap, ignored), _fresh_start(friend))
        waits.append(Refusal(Reason.BACKOFF, until, {"unanswered": ignored}))
    waits.append(Refusal(Reason.FRIEND_PACE, next_allowed(friend.sent, most, DAY_S), {"daily_cap": most}))
    late_s = friend.jitter * MORNING_JITTER_S
    if not day.is_awake(now):
        waits.append(Refusal(Reason.FRIEND_ASLEEP, day.next_morning(now) + late_s))
    elif not day.is_awake(now - late_s):
        waits.append(Refusal(Reason.FRIEND_ASLEEP, day.next_morning(now - late_s) + late_s))
    longest = max(waits, key=lambda wait: wait.until)
    return longest if longest.until > now else None


def friends_terms(context: GateContext) -> Refusal | None:
    proposal, place = context.proposal, context.room.place
    friend = context.world.friend(proposal.persona, proposal.member)
    if proposal.rules.invited:
        if not (friend and friend.terms.allow(place)):
            return Refusal(Reason.NOT_INVITED)
        return hold(friend, context.persona, context.now)
    # Their coming online is the occasion, so a greeting needs no quiet before it.
    return hold(friend, context.persona, context.now, needs_quiet=False) if friend else None


def _fresh_start(friend: Friend) -> float:
    if friend.terms.policy is BackoffPolicy.UNTIL_ANSWERED or not friend.sent:
        return NO_END
    return friend.terms.day.next_morning(friend.sent[-1])
