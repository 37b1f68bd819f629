"""Gates for what admins, Discord and members allow."""

from bot.base.durations import DAY_S, HOUR_S
from bot.config.settings import Mode
from bot.domain.decision import Reason, Refusal
from bot.domain.events import Status
from bot.engine.gates.context import GateContext
from bot.engine.state.room import Room
from bot.engine.state.world import World


def mode(context: GateContext) -> Refusal | None:
    policy = context.room.policy
    if not context.proposal.unprompted:
        return Refusal(Reason.MODE) if policy.mode is Mode.OFF else None
    # A draft begun while the channel was active must not be posted after a switch to shadow.
    invited = context.proposal.rules.invited and context.room.place.is_dm
    if not (policy.speaks_unprompted or invited) or (context.shadow and context.pending):
        return Refusal(Reason.MODE)
    return None if getattr(context.rules.actions, context.proposal.action) else Refusal(Reason.ACTION_OFF)


def permission(context: GateContext) -> Refusal | None:
    return None if context.proposal.persona in context.world.speakers(context.room) else Refusal(Reason.NO_PERMISSION)


def slowmode(context: GateContext) -> Refusal | None:
    """Applies the channel's slowmode to the bot as to a member, although Discord exempts bots."""
    slowmode_s = context.room.place.slowmode_s
    until = context.room.state.spoke_at + slowmode_s
    return Refusal(Reason.SLOWMODE, until, {"slowmode_s": slowmode_s}) if slowmode_s and until > context.now else None


def engaged_member(context: GateContext) -> Refusal | None:
    if context.proposal.rules.invited and context.proposal.member in context.rules.ignore.members:
        return Refusal(Reason.MEMBER_UNAVAILABLE)
    if not context.proposal.rules.follows_presence:
        return None
    world, member = context.world, context.proposal.member
    seen = world.presences.get((context.room.place.server, member))
    unreachable = not seen or seen.status in (Status.DND, Status.OFFLINE) or seen.in_call
    if unreachable or member in context.rules.ignore.members:
        return Refusal(Reason.MEMBER_UNAVAILABLE)
    # Presence arrives once for each shared server, so the day counts across servers and personas.
    if any(other.proposal.member == member for other in context.other_pending()):
        return Refusal(Reason.ENGAGED_TODAY)
    until = max((known.engaged_at for known in world.acquaintances.get(member, {}).values()), default=0) + DAY_S
    return Refusal(Reason.ENGAGED_TODAY, until) if until > context.now else None


def members_around(world: World, room: Room) -> int:
    """Counts recent speakers who are online or wrote within the hour, unless in a call or on do not disturb."""
    around = 0
    for member, wrote_at in room.signals.speakers.items():
        seen = world.presences.get((room.place.server, member))
        if seen and (seen.in_call or seen.status is Status.DND):
            continue
        around += world.now - wrote_at <= HOUR_S or (seen is not None and seen.status is Status.ONLINE)
    return around


def audience(context: GateContext) -> Refusal | None:
    if context.proposal.rules.ends_silence and not members_around(context.world, context.room):
        return Refusal(Reason.NOBODY_AROUND)
    return None
