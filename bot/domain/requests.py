"""The requests that the engine outputs. The runner carries them out in order; results come back as events."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from bot.domain.brief import Brief
from bot.domain.cues import Read
from bot.domain.decision import Decision
from bot.domain.member import MemberRequest
from bot.domain.notices import Button
from bot.domain.place import Place


@dataclass(frozen=True, slots=True)
class Record:
    """One stored piece of engine state, unique by `kind` and `key`. It never holds message text."""

    kind: str
    key: str
    server: int  # 0 for none; erased with that server
    member: int  # 0 for none; erased with that member
    data: Mapping[str, Any] | None  # JSON; None deletes the record


@dataclass(frozen=True, slots=True)
class Write:
    """Have the model write. Answer with `Written` and then `Drafted`, or with `NoDraft`."""

    pending: int
    place: Place
    brief: Brief
    zone: ZoneInfo
    recalls_summaries: bool
    precedents: Mapping[str, bool]  # texts to compare with the draft, and whether each is its own; never in a prompt
    member: int  # whom it is for, if anyone
    feeds: tuple[str, ...]
    shared: frozenset[str]  # the hashes of feed items that this server has had
    emoji: str = ""  # the engine reacts with this after a `NoDraft`


@dataclass(frozen=True, slots=True)
class Abandon:
    """Cancel a `Write`. No answer is expected."""

    pending: int


@dataclass(frozen=True, slots=True)
class Send:
    """Post the draft, once every earlier `Save` is on disk. Answer with `Sent` or `SendFailed`."""

    pending: int
    reply_to: int


@dataclass(frozen=True, slots=True)
class Announce:
    """Post a fixed text."""

    persona: str
    place: Place
    text: str
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True, slots=True)
class React:
    persona: str
    place: Place
    message: int
    emoji: str


@dataclass(frozen=True, slots=True)
class TakeDown:
    persona: str
    place: Place
    messages: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PostReview:
    """Post the week's review in a server's alerts channel."""

    server: int


@dataclass(frozen=True, slots=True)
class Refill:
    """Fetch recent messages. Answer with `HistoryLoaded`."""

    place: Place
    limit: int


@dataclass(frozen=True, slots=True)
class Save:
    records: tuple[Record, ...]


@dataclass(frozen=True, slots=True)
class EraseServer:
    server: int


@dataclass(frozen=True, slots=True)
class EraseMemberData:
    member: int
    keep_reminders: bool  # they never reach a model, so opting out leaves them


@dataclass(frozen=True, slots=True)
class Summarise:
    """Summarise the next batch of messages after the id `after`. Answer with `Summarised` or `SummaryFailed`."""

    place: Place
    personas: frozenset[str]
    after: int
    newest: int
    expires: float
    zone: ZoneInfo
    language: str  # in the DM of a friend who is learning one


@dataclass(frozen=True, slots=True)
class ForgetMessages:
    place: Place
    ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class ForgetMemories:
    key: str  # a room's


@dataclass(frozen=True, slots=True)
class ForgetPhrases:
    persona: str
    member: int


@dataclass(frozen=True, slots=True)
class Expire:
    now: float


@dataclass(frozen=True, slots=True)
class Recheck:
    """Check stored data against Discord before its next use, as edits and deletions may have been missed."""


@dataclass(frozen=True, slots=True)
class Report:
    place: Place
    decision: Decision


Erase = EraseServer | EraseMemberData | ForgetMessages | ForgetMemories | ForgetPhrases | Expire
Post = Announce | React | TakeDown | PostReview | MemberRequest  # what needs no model
Request = Write | Abandon | Send | Post | Refill | Read | Recheck | Save | Summarise | Erase | Report
