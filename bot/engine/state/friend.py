"""A member who invited a persona to text first, and how fond of them it has grown."""

from dataclasses import dataclass, field

from bot.base.durations import DAY_S
from bot.domain.brief import Warmth
from bot.domain.cues import Subject
from bot.domain.member import Terms

KEY_PREFIX = "friend:"
USUAL_AFFINITY = 0.5

HALF_LIFE_S = 14 * DAY_S
ANSWERED, TALKED, IGNORED = 0.15, 0.02, -0.2  # shares of the way to 1, or to 0
FOND_FROM, RESERVED_UNDER = 0.7, 0.3


@dataclass(slots=True)
class Friend:
    """The state of one member's friendship with one persona. Stored as one record."""

    persona: str
    member: int
    terms: Terms
    active_at: float  # in any room that the persona reads
    room: str = ""  # where they last spoke to the persona
    tried_at: float = 0  # the last occasion, whatever came of it
    sent: list[float] = field(default_factory=list)  # the last day's
    unanswered: int = 0
    jitter: float = 0  # from 0 to 1, drawn again at each occasion
    affinity: float = USUAL_AFFINITY
    affinity_at: float = 0
    dms_closed: bool = False
    paused: bool = False  # they may have asked it to stop, and have yet to say
    closed_subjects: dict[Subject, float] = field(default_factory=dict)  # raised or settled anywhere, and until when

    @property
    def key(self) -> str:
        return f"{KEY_PREFIX}{self.persona}:{self.member}"


def owner_of(key: str) -> tuple[str, int]:
    persona, _, member = key.removeprefix(KEY_PREFIX).rpartition(":")
    return persona, int(member)


def affinity(friend: Friend, now: float) -> float:
    return float(friend.affinity * 0.5 ** (max(0.0, now - friend.affinity_at) / HALF_LIFE_S))


def move_affinity(friend: Friend, now: float, step: float) -> None:
    present = affinity(friend, now)
    friend.affinity, friend.affinity_at = present + step * (1 - present if step > 0 else present), now


def warmth(friend: Friend, now: float) -> Warmth:
    present = affinity(friend, now)
    return Warmth.FOND if present >= FOND_FROM else Warmth.RESERVED if present < RESERVED_UNDER else Warmth.EASY
