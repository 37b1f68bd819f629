"""Gates for how much it says, across triggers and personas."""

import math

from bot.config.values import DAY_S, HOUR_S
from bot.engine.brief import Action
from bot.engine.decision import Reason, Refusal
from bot.engine.ledger import Spend
from bot.engine.moment import Moment
from bot.engine.room import Room
from bot.engine.temperament import Temperament


def earn(room: Room, temperament: Temperament) -> None:
    """A person's message pays back a little of what the bot has said."""
    share = room.policy.rules.limits.share_of_talk * temperament.liveliness
    room.conduct.spent = max(0.0, room.conduct.spent - share)


def spend(moment: Moment) -> None:
    entry = Spend(moment.now, moment.opener, moment.shadow)
    moment.room.conduct.spent += 1
    moment.room.conduct.ledger.add(entry)
    if not moment.room.place.is_dm:
        moment.room.server.ledger.add(entry)


def channel_cap(moment: Moment) -> Refusal | None:
    """A reserved mood keeps to a part of the cap, or in a busy channel all moods would speak equally often."""
    cap = math.ceil(moment.rules.limits.unprompted_per_day * min(1, moment.temperament.liveliness))
    return _daily(Reason.CHANNEL_CAP, _channel_spends(moment), cap, moment)


def server_cap(moment: Moment) -> Refusal | None:
    cap = moment.rules.limits.unprompted_per_server_day
    # Spacing is judged once, before the model is paid for; a finished draft only has to fit under the cap.
    spends = _server_spends(moment)
    return None if moment.intent and len(spends) < cap else _daily(Reason.SERVER_CAP, spends, cap, moment)


def pacing(moment: Moment) -> Refusal | None:
    most, spends = moment.rules.limits.unprompted_per_hour, _channel_spends(moment)
    if not most:
        return Refusal(Reason.PACING)
    window_s = HOUR_S / moment.temperament.liveliness
    until = spends[-most].at + window_s if len(spends) >= most else 0
    return Refusal(Reason.PACING, until, {"sent": most, "window_s": window_s}) if until > moment.now else None


def share_of_talk(moment: Moment) -> Refusal | None:
    allowance = moment.rules.limits.allowance
    left = allowance - moment.room.conduct.spent
    # Breaking a silence is the least wanted action, so only a lively mood spends its savings on one.
    thrifty = moment.wish.action is Action.BREAK_SILENCE
    needed = max(1, allowance / max(1, moment.temperament.liveliness)) if thrifty else 1
    return Refusal(Reason.SHARE_OF_TALK, numbers={"allowance_left": left}) if left < needed else None


def opener_spacing(moment: Moment) -> Refusal | None:
    if not moment.opener:
        return None
    most = moment.rules.limits.openers_per_server_day
    if not most:
        return Refusal(Reason.OPENER_SPACING)
    times = [entry.at for entry in _server_spends(moment) if entry.opener]
    until = times[-1] + moment.rules.limits.opener_spacing if times else 0
    if len(times) >= most:
        until = max(until, times[-most] + DAY_S)
    return Refusal(Reason.OPENER_SPACING, until, {"openers_today": len(times)}) if until > moment.now else None


def _channel_spends(moment: Moment) -> list[Spend]:
    return moment.room.conduct.ledger.last_day(moment.now, moment.shadow)


def _server_spends(moment: Moment) -> list[Spend]:
    server = moment.room.server
    spends = server.ledger.last_day(moment.now, moment.shadow)
    if not moment.shadow:
        # Only earlier reservations count against a draft, or two drafts could each refuse the other.
        spends += [
            Spend(moment.now, other.opener, shadow=False)
            for other in moment.other_intents()
            if other.server == server.id and (moment.intent is None or other.id < moment.intent.id)
        ]
    return spends


def _daily(reason: Reason, spends: list[Spend], cap: int, moment: Moment) -> Refusal | None:
    """A hard cap in any 24 hours. The more is used, the more evenly the rest is spread, so it lasts the day."""
    if not cap:
        return Refusal(reason, numbers={"daily_cap": 0})
    if len(spends) >= cap:
        until = spends[-cap].at + DAY_S
    elif spends:
        even_gap_s = (spends[0].at + DAY_S - spends[-1].at) / (cap - len(spends) + 1)
        until = spends[-1].at + even_gap_s * (len(spends) / cap) ** (2 * max(1, moment.temperament.liveliness))
    else:
        return None
    return Refusal(reason, until, {"sent_today": len(spends), "daily_cap": cap}) if until > moment.now else None
