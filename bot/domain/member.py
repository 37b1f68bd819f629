"""A member's friendship settings, and the identity of a member who makes a request."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.config.friendship import Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.domain.day import Day
from bot.domain.place import Place


@dataclass(frozen=True, slots=True)
class Terms:
    """A member's settings for a friendship: when, where and how often a persona may text them first."""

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


@dataclass(frozen=True, slots=True)
class Asker:
    """A member who asks a persona to do something for them."""

    persona: str
    place: Place
    member: int
    name: str = ""
    message: int = 0  # in which they ask, or whose button they press
    reply_to: int = 0  # what that message replies to
