"""Gates for what admins, Discord and members allow."""

from bot.config.settings import Mode
from bot.config.values import DAY_S, HOUR_S
from bot.engine.brief import Action
from bot.engine.decision import Reason, Refusal
from bot.engine.events import Status
from bot.engine.moment import Moment
from bot.engine.room import Room
from bot.engine.wish import SILENCE_ACTIONS
from bot.engine.world import World


def mode(moment: Moment) -> Refusal | None:
    policy = moment.room.policy
    if not moment.wish.unprompted:
        return Refusal(Reason.MODE) if policy.mode is Mode.OFF else None
    # A draft begun while the channel was active must not be posted after a switch to shadow.
    invited = moment.wish.action is Action.CHECK_IN and moment.room.place.is_dm
    if not (policy.speaks_unprompted or invited) or (moment.shadow and moment.intent):
        return Refusal(Reason.MODE)
    return None if getattr(moment.rules.actions, moment.wish.action) else Refusal(Reason.ACTION_OFF)


def permission(moment: Moment) -> Refusal | None:
    return None if moment.wish.persona in moment.world.speakers(moment.room) else Refusal(Reason.NO_PERMISSION)


def slowmode(moment: Moment) -> Refusal | None:
    """Discord exempts bots from slowmode, but a regular would not be exempt."""
    slowmode_s = moment.room.place.slowmode_s
    until = moment.room.conduct.spoke_at + slowmode_s
    return Refusal(Reason.SLOWMODE, until, {"slowmode_s": slowmode_s}) if slowmode_s and until > moment.now else None


def engaged_member(moment: Moment) -> Refusal | None:
    if moment.wish.action is Action.CHECK_IN and moment.wish.member in moment.rules.ignore.members:
        return Refusal(Reason.MEMBER_UNAVAILABLE)
    if moment.wish.action is not Action.ENGAGE:
        return None
    world, member = moment.world, moment.wish.member
    seen = world.whereabouts.get((moment.room.place.server, member))
    unreachable = not seen or seen.status in (Status.DND, Status.OFFLINE) or seen.in_call
    if unreachable or member in moment.rules.ignore.members:
        return Refusal(Reason.MEMBER_UNAVAILABLE)
    # Presence arrives once for each shared server, so the day counts across servers and personas.
    if any(other.wish.member == member for other in moment.other_intents()):
        return Refusal(Reason.ENGAGED_TODAY)
    until = max((known.engaged_at for known in world.acquaintances.get(member, {}).values()), default=0) + DAY_S
    return Refusal(Reason.ENGAGED_TODAY, until) if until > moment.now else None


def members_around(world: World, room: Room) -> int:
    """This room's recent speakers who are online or wrote within the hour, and are not in a call."""
    around = 0
    for member, wrote_at in room.signals.speakers.items():
        seen = world.whereabouts.get((room.place.server, member))
        if seen and (seen.in_call or seen.status is Status.DND):
            continue
        around += world.now - wrote_at <= HOUR_S or (seen is not None and seen.status is Status.ONLINE)
    return around


def audience(moment: Moment) -> Refusal | None:
    if moment.wish.action in SILENCE_ACTIONS and not members_around(moment.world, moment.room):
        return Refusal(Reason.NOBODY_AROUND)
    return None
