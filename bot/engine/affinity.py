"""How fond of a friend it has grown, from 0 to 1. It colours the tone and whom it greets, never the cadence."""

from bot.config.values import DAY_S
from bot.engine.brief import Warmth
from bot.engine.friend import Friend

HALF_LIFE_S = 14 * DAY_S
ANSWERED, TALKED, IGNORED = 0.15, 0.02, -0.2  # shares of the way to 1, or to 0
FOND_FROM, RESERVED_UNDER = 0.7, 0.3


def affinity(friend: Friend, now: float) -> float:
    return float(friend.affinity * 0.5 ** (max(0.0, now - friend.affinity_at) / HALF_LIFE_S))


def move(friend: Friend, now: float, step: float) -> None:
    present = affinity(friend, now)
    friend.affinity, friend.affinity_at = present + step * (1 - present if step > 0 else present), now


def warmth(friend: Friend, now: float) -> Warmth:
    present = affinity(friend, now)
    return Warmth.FOND if present >= FOND_FROM else Warmth.RESERVED if present < RESERVED_UNDER else Warmth.EASY
