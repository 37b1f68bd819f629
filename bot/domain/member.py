"""What members ask for: friendship terms, and requests by chat, a tool call, a command or a button."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from bot.config.persona import Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.domain.day import Day
from bot.domain.place import Place
from bot.domain.when import Change, When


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
    locale: str = ""  # the language in which they asked for it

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
    language: str = ""  # in which they ask, if that is not the current one


@dataclass(frozen=True, slots=True)
class SetReminder:
    asker: Asker
    text: str = field(repr=False)
    when: When
    day: Day  # the time zone and waking hours, unless the member has a zone of their own
    for_all: bool = False
    about: int = 0  # the message to link to
    replaces: tuple[int, int] | None = None  # a reminder's id and due time
    is_change: bool = False


@dataclass(frozen=True, slots=True)
class ChangeReminder:
    asker: Asker
    change: Change
    day: Day
    anywhere: bool = False  # also one that was set in another place; only where the answer is private
    reminder: int = 0  # its id, where a button or a replied-to message gives that


@dataclass(frozen=True, slots=True)
class CancelReminder:
    asker: Asker
    which: str = field(repr=False)  # its number, words from it, "all", or "that" for the latest
    anywhere: bool = False


@dataclass(frozen=True, slots=True)
class ListReminders:
    asker: Asker
    anywhere: bool = False


@dataclass(frozen=True, slots=True)
class JoinReminder:
    """Toggle whether a group reminder pings this member."""

    asker: Asker
    reminder: int


@dataclass(frozen=True, slots=True)
class DropQuestion:
    """Dismiss the bot's question about a reminder's time."""

    asker: Asker
    is_set: bool  # and stays as it is


@dataclass(frozen=True, slots=True)
class SetTimezone:
    asker: Asker
    name: str
    then: "ReminderRequest | None" = None  # what the same message asks besides


@dataclass(frozen=True, slots=True)
class Remember:
    asker: Asker
    text: str = field(repr=False)
    as_typed: bool = False  # by the command, which keeps even what reads as sensitive


@dataclass(frozen=True, slots=True)
class Forget:
    asker: Asker
    text: str = field(repr=False)  # empty for what they last wrote


@dataclass(frozen=True, slots=True)
class TimeQuestion:
    """An open question to a member about when a reminder should be due."""

    request: SetReminder  # what is known so far
    choices: dict[str, SetReminder]  # what to set on each answer, by its label
    is_offer: bool = False  # the reminder is set, and could be moved


ReminderRequest = (
    SetReminder | ChangeReminder | CancelReminder | ListReminders | JoinReminder | DropQuestion | SetTimezone
)
MemberRequest = ReminderRequest | Remember | Forget
