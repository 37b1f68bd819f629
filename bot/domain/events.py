"""The events that the engine takes as input. Times are Unix seconds; a persona is named by its preset."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.config.bundle import Config
from bot.config.lore import Correction, LoreEntry
from bot.config.persona import Persona
from bot.config.settings import Banter, Mode
from bot.config.values import Hours
from bot.domain.cues import Cues, Gist, Read
from bot.domain.decision import Reason
from bot.domain.member import Terms, TimeQuestion
from bot.domain.place import Place


class Event:
    __slots__ = ()


# What people do


@dataclass(frozen=True, slots=True)
class Message(Event):
    """One chat message. Every persona may report its own copy; notices such as joins and pins are not reported."""

    id: int
    place: Place
    at: float  # when it was written, which after a resume is not when it arrived
    author: int
    name: str
    text: str  # with mentions spelt as @name
    persona: str | None = None  # set when one of our own wrote it
    bot: bool = False  # some other bot or webhook
    proxied: bool = False  # PluralKit's repost of a person's message
    mentions: frozenset[str] = frozenset()  # personas @mentioned in the text, by user or by role
    reply_to: int = 0
    replied_persona: str | None = None
    addressees: frozenset[int] = frozenset()  # other members it mentions or replies to
    roles: frozenset[int] = frozenset()
    images: tuple[str, ...] = ()  # addresses of attached pictures
    reactions: int = 0  # only where it was read from history
    reminder: int = 0  # the id of the one that it shows, or that the message it replies to shows
    by_moderator: bool = False  # known only where it may be about a message of the bot's


@dataclass(frozen=True, slots=True)
class MessageEdited(Event):
    place: Place
    id: int
    text: str
    by_author: bool = True  # not when Discord only added a link's preview, or somebody pinned it
    mentions: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class MessagesDeleted(Event):
    place: Place
    ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class Typing(Event):
    """A person, never a bot, started typing."""

    place: Place
    member: int
    at: float


@dataclass(frozen=True, slots=True)
class Reaction(Event):
    """A person, never a bot, reacted to a message."""

    place: Place
    message: int
    member: int
    emoji: str  # the character, or a custom emoji's name
    by_moderator: bool = False
    removed: bool = False
    roles: frozenset[int] = frozenset()


class Status(StrEnum):
    ONLINE = "online"
    IDLE = "idle"
    DND = "dnd"
    OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class Presence(Event):
    """A member's current status and activity in one server. It may repeat with no change."""

    server: int
    member: int
    status: Status
    game: str = ""
    custom_status: str = ""
    baseline: bool = False  # read from the cache rather than seen to change, so it triggers nothing


@dataclass(frozen=True, slots=True)
class Voice(Event):
    server: int
    member: int
    in_call: bool


# What the platform reports


@dataclass(frozen=True, slots=True)
class PlaceChanged(Event):
    """A place's permissions, slowmode or position may have changed. Also lifts the block after a refused send."""

    place: Place


@dataclass(frozen=True, slots=True)
class PlaceClosed(Event):
    """A thread was archived or locked, or a channel or thread was deleted."""

    key: str
    deleted: bool


@dataclass(frozen=True, slots=True)
class ServerSeen(Event):
    """A persona is in this server. Sent at every connect; only the first time is it a join."""

    persona: str
    server: int
    greet_in: Place | None
    language: str | None = None  # the server's own setting, which only a Community server has


@dataclass(frozen=True, slots=True)
class Nicknamed(Event):
    """A persona's nickname in a server. Sent when it changes and at every connect."""

    persona: str
    server: int
    nickname: str


@dataclass(frozen=True, slots=True)
class ServerLeft(Event):
    """A persona was removed from a server. An outage is not a removal."""

    persona: str
    server: int


@dataclass(frozen=True, slots=True)
class ServersListed(Event):
    """All servers a persona is in at connect, unavailable ones included. Used to detect removals while offline."""

    persona: str
    servers: frozenset[int]


@dataclass(frozen=True, slots=True)
class Reconnected(Event):
    """A persona may have missed edits and deletions: its session is new, an outage ended, or a channel came back."""

    persona: str
    server: int = 0  # 0 for all, and its DMs


@dataclass(frozen=True, slots=True)
class HistoryLoaded(Event):
    """The messages fetched for a `Refill`, oldest first; empty if unreadable. They trigger no proposals."""

    place: Place
    messages: tuple[Message, ...]


# What admins decide


@dataclass(frozen=True, slots=True)
class ConfigChanged(Event):
    config: Config


@dataclass(frozen=True, slots=True)
class SetMode(Event):
    server: int
    channel: int  # a channel, thread, forum or category
    mode: Mode | None  # None returns it to YAML
    greet_in: Place | None = None  # where to say hello, should this have it take part


@dataclass(frozen=True, slots=True)
class SetMood(Event):
    server: int
    persona: str
    mood: str | None  # None lets it drift
    duration_s: float | None = None


class Pause(StrEnum):
    SNOOZE = "snooze"
    DO_NOT_DISTURB = "do_not_disturb"


@dataclass(frozen=True, slots=True)
class SetPause(Event):
    server: int
    channel: int  # 0 for the whole server
    pause: Pause | None  # None lifts it
    duration_s: float | None = None  # None lasts until lifted


class Talkativeness(StrEnum):
    QUIET = "quiet"
    NORMAL = "normal"
    CHATTY = "chatty"


@dataclass(frozen=True, slots=True)
class SetServer(Event):
    """An admin changed server settings with /setup or /review. A field that is None stays as it is."""

    server: int
    timezone: ZoneInfo | None = None
    waking_hours: Hours | None = None
    talkativeness: Talkativeness | None = None
    alerts_channel: int | None = None  # 0 for none
    banter: Banter | None = None
    language: str | None = None
    learns: bool | None = None
    learns_since: float | None = None
    posts_review: bool | None = None


@dataclass(frozen=True, slots=True)
class SetLore(Event):
    server: int
    entries: tuple[LoreEntry, ...]  # all that it has by command


@dataclass(frozen=True, slots=True)
class SetCharacter(Event):
    server: int
    persona: str
    character: Persona | None  # None returns it to its file


@dataclass(frozen=True, slots=True)
class SetHouseRules(Event):
    server: int
    rules: Mapping[int, tuple[str, ...]]  # by channel, or 0 for the whole server; others stay as they are


@dataclass(frozen=True, slots=True)
class SetCorrections(Event):
    place: Place
    corrections: tuple[Correction, ...]  # all of the server's
    corrected: int = 0  # the message here that has just been put right


@dataclass(frozen=True, slots=True)
class ForgetRoom(Event):
    place: Place


# What members decide


@dataclass(frozen=True, slots=True)
class SetFriend(Event):
    persona: str
    member: int
    terms: Terms | None  # None ends it


@dataclass(frozen=True, slots=True)
class HelpRated(Event):
    """The asker pressed Solved or Not it under the help desk's answer."""

    place: Place
    message: int
    solved: bool


@dataclass(frozen=True, slots=True)
class EraseMember(Event):
    member: int


@dataclass(frozen=True, slots=True)
class SetOptOut(Event):
    member: int
    opted_out: bool


# What became of a request


@dataclass(frozen=True, slots=True)
class AskedForTime(Event):
    """The bot asked a member when a reminder should be due. Their next message may be the answer."""

    question: TimeQuestion


@dataclass(frozen=True, slots=True)
class Reminded(Event):
    """A member's reminder was set, moved or delivered."""

    room: str
    member: int


@dataclass(frozen=True, slots=True)
class CuesRead(Event):
    asked: Read
    cues: tuple[Cues, ...] | None  # for each of its lines; None if they could not be read


@dataclass(frozen=True, slots=True)
class ReaderChanged(Event):
    working: bool


@dataclass(frozen=True, slots=True)
class ModelLoaded(Event):
    is_small: bool


@dataclass(frozen=True, slots=True)
class Summarised(Event):
    key: str
    up_to: int  # the last message that it covers


@dataclass(frozen=True, slots=True)
class SummaryFailed(Event):
    key: str


@dataclass(frozen=True, slots=True)
class Written(Event):
    """The model has produced a draft. The engine checks it for repeats before the typing delay."""

    pending: int
    text: str
    gists: Mapping[str, Gist]  # of the text and of the request's `precedents`; empty without the encoder


@dataclass(frozen=True, slots=True)
class Drafted(Event):
    """A draft's typing delay is over. The engine runs the gates again before it is sent."""

    pending: int
    text: str
    feed_item: str = ""  # the hash of the item that it shares
    messages: frozenset[int] = frozenset()  # those whose words were in its prompt
    written_from: frozenset[int] | None = frozenset()  # likewise the members, or None if they are not all known
    by_model: bool = False  # and not a notice
    unanswered: bool = False  # no source held the answer


@dataclass(frozen=True, slots=True)
class NoDraft(Event):
    pending: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Sent(Event):
    pending: int
    bubbles: tuple[tuple[int, str], ...]  # each message's id and text
    reminder: int = 0  # the id of the one that it confirms


class SendFault(StrEnum):
    FORBIDDEN = "forbidden"  # no permission, a locked thread, closed DMs
    GONE = "gone"
    BLOCKED = "blocked"  # by AutoMod
    TRANSIENT = "transient"


@dataclass(frozen=True, slots=True)
class SendFailed(Event):
    pending: int
    fault: SendFault
