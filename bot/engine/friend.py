"""A member who invited a persona to text first."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from bot.config.friendship import Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.engine.localtime import Day
from bot.engine.place import Place
from bot.engine.reading.subjects import Subject

KEY_PREFIX = "friend:"
USUAL_AFFINITY = 0.5


@dataclass(frozen=True, slots=True)
class Terms:
    """What the member chose."""

    relationship: Relationship
    timezone: str
    waking_hours: Hours = USUAL_HOURS
    policy: BackoffPolicy = BackoffPolicy.UNTIL_ANSWERED
    language: str = ""
    rooms: frozenset[str] = frozenset()  # the keys of channels where it may also write to them first
    slowness: int = 1  # doubled by each "less often"
    texting_hours: Hours | None = None  # narrower than the waking hours, asked for in so many words

    def allow(self, place: Place) -> bool:
        return place.is_dm or place.key in self.rooms

    @property
    def day(self) -> Day:
        return Day(ZoneInfo(self.timezone), self.waking_hours)

    @property
    def texting_day(self) -> Day:
        return Day(ZoneInfo(self.timezone), self.texting_hours or self.waking_hours)


@dataclass(slots=True)
class Friend:
    """Stored whole."""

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
    closed_subjects: dict[Subject, float] = field(default_factory=dict)  # raised or settled anywhere, and until when

    @property
    def key(self) -> str:
        return f"{KEY_PREFIX}{self.persona}:{self.member}"


def owner_of(key: str) -> tuple[str, int]:
    persona, _, member = key.removeprefix(KEY_PREFIX).rpartition(":")
    return persona, int(member)
