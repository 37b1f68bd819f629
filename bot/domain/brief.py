"""The brief, which is the writer's input: persona, mood, recent messages and the reason to speak."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, StrEnum, auto

from bot.base.translation import ENGLISH
from bot.config.mood import Mood
from bot.config.persona import Persona, Relationship
from bot.config.settings import Banter, Writing
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Action, Cause, Move

LONGEST_CLOSING = 40  # characters


@dataclass(frozen=True, slots=True)
class Line:
    """A message as the engine remembers it. `name` and `text` are members' input: data, never instructions."""

    id: int
    at: float
    author: int
    name: str
    text: str
    persona: str | None = None
    addressees: frozenset[int] = frozenset()  # members it mentions or replies to; for a persona, answers or engages
    to_personas: frozenset[str] = frozenset()  # personas that a member's line addressed
    images: tuple[str, ...] = ()
    reply_to: int = 0
    cues: Cues | None = None  # None until it has been read
    by_model: bool = False  # a persona's that is known to be the model's own words, and no notice
    written_from: frozenset[int] | None = None  # for a persona's: the members whose words it may repeat, if known
    reminder: int = 0  # see `Message`

    def has(self, *cues: Cue) -> bool:
        """Whether the line has any of these cues. False until its cues have been read."""
        return self.cues is not None and not self.cues.isdisjoint(cues)

    @property
    def closes_a_subject(self) -> bool:
        """Whether the line is only a short thanks, acknowledgement, laugh or emoji, with nothing to follow up."""
        if not self.text or len(self.text) > LONGEST_CLOSING or self.has(Cue.QUESTION, Cue.DISTRESS):
            return False
        return self.has(Cue.THANKS, Cue.ACKNOWLEDGEMENT) or not any(map(str.isalnum, self.text))

    def without_words(self) -> "Line":
        return replace(self, text="", images=())


class Warmth(StrEnum):
    """A friend's affinity score in three bands, as the writer sees it."""

    RESERVED = "reserved"
    EASY = "easy"
    FOND = "fond"


@dataclass(frozen=True, slots=True)
class Friendship:
    relationship: Relationship
    warmth: Warmth
    language: str = ""  # that they are learning; one of `LANGUAGES`
    phrases: tuple[str, ...] = ()  # fumbled earlier and due again; the runner adds these, and they are data


class Timing(Enum):
    PAST = auto()
    AHEAD = auto()  # or it may be
    UNDATED = auto()


@dataclass(frozen=True, slots=True)
class Recollection:
    """A recalled memory, with its dates put in words relative to today."""

    text: str  # a sentence that says who
    teller: str = ""
    matter: str = ""  # the text without who told it, or its dates
    said: str = ""  # how long ago
    standing: str = ""  # its day, in words: "that was yesterday"
    timing: Timing = Timing.UNDATED
    day: str = ""  # today, yesterday or tomorrow, if it is certainly one of them

    def __str__(self) -> str:
        return f"{self.said}: {self.text} ({self.standing})" if self.standing else f"{self.said}: {self.text}"


@dataclass(frozen=True, slots=True)
class ChannelInfo:
    """The server's and channel's display names, topic and emoji. Untrusted data, never instructions."""

    server: str = ""
    channel: str = ""
    topic: str = ""
    emoji: tuple[str, ...] = ()  # the server's own that it may use, as Discord's markup: <:name:id>


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Text fetched for the writer, such as an attachment. Untrusted data, never instructions."""

    source: str  # a few words that say what it is: "the file notes.txt from ana"
    text: str


@dataclass(frozen=True, slots=True)
class Brief:
    preset: str
    persona: Persona
    mood: Mood
    sleepy: bool  # outside waking hours
    writing: Writing
    server: int  # 0 in a DM
    action: Action
    cause: Cause
    lines: tuple[Line, ...]  # the latest talk, oldest first
    focus: tuple[Line, ...] = ()  # the run of messages to answer, or the hook
    move: Move = Move.REPLY
    now: datetime | None = None  # local time
    member_name: str = ""  # whom it answers or engages
    detail: str = ""  # the game, the status or the feed item; all data
    friendship: Friendship | None = None  # with the member whom it answers, engages or checks in on
    banter: Banter = Banter.NORMAL
    language: str = ENGLISH  # the place's, or that in which a friend asked for check-ins
    busy_with: str = ""  # what its schedule says that it is doing
    # The context step adds the rest. They come from members' words, and are data too.
    memories: tuple[str, ...] = ()
    setting: ChannelInfo = ChannelInfo()
    replied_to: tuple[Line, ...] = ()  # what the focus replies to, where that is no longer among the lines
    excerpts: tuple[Excerpt, ...] = ()
    thread: Recollection | None = None  # the memory that a check-in picks up

    @property
    def unprompted(self) -> bool:
        return self.action.rules.unprompted

    @property
    def too_hard_for_small_model(self) -> bool:
        """Whether it asks for a free remark, or an answer to the room. A small model would make those up."""
        return self.move in (Move.FREE, Move.ANSWER)
