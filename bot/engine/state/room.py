"""What the engine knows about one channel, thread or DM."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.base.durations import MINUTE_S
from bot.domain.brief import Line
from bot.domain.cues import Subject
from bot.domain.decision import RULES, Action, ActionRules, Cause, Decision, Move, Numbers, Refusal
from bot.domain.events import Message
from bot.domain.member import TimeQuestion
from bot.domain.place import Place
from bot.engine.state.friend import Friend
from bot.engine.state.policy import Policy
from bot.engine.state.server import Ledger, Server
from bot.engine.state.signals import Signals
from bot.engine.state.transcript import Transcript

FRESH_S = 5 * MINUTE_S  # older than this, as after a resume, a message gets no answer


@dataclass(slots=True, eq=False)
class Proposal:
    action: Action
    cause: Cause
    persona: str
    since: float
    not_before: float
    expires: float
    numbers: Numbers = field(default_factory=dict)
    member: int = 0
    member_name: str = ""
    detail: str = ""
    focus: tuple[int, ...] = ()  # message ids, so that edits and deletions apply
    drafts: int = 0  # begun so far; each counts against its member's rate
    reread: bool = False  # the unread lines of its focus have had their last try
    refusal: Refusal | None = None  # the latest

    @property
    def rules(self) -> ActionRules:
        return RULES[self.action]

    @property
    def unprompted(self) -> bool:
        return self.action.rules.unprompted


@dataclass(slots=True, eq=False)
class PendingMessage:
    """A message in flight: created when a proposal passes the gates, committed when its draft passes them again."""

    id: int
    room: str
    server: int
    proposal: Proposal
    move: Move
    opener: bool
    deadline: float
    emoji: str = ""  # stands in if the model finds no words
    messages_since: int = 0  # by people, while it was being written
    withdrawn: set[int] = field(default_factory=set)  # messages deleted or edited meanwhile, and members erased
    written_from: frozenset[int] | None = None  # see `Line`
    by_model: bool = False
    subjects: frozenset[Subject] = frozenset()  # that its draft raises
    does_not_know: bool = False  # as its draft says
    committed: bool = False
    feed_item: str = ""


@dataclass(slots=True)
class RoomState:
    """A room's stored state: the bot's activity, budget and backoff, for all personas. It survives eviction."""

    place: Place
    active_at: float
    spent: float = 0  # of the allowance; people's messages pay it back
    messages_since: int = 0  # by people, since it last spoke
    third_voice_at: float = 0  # when more than two people last took part
    spoke_at: float = 0
    unprompted_at: float = 0
    spoke_last: bool = False  # no person has written since its last unprompted message
    answer_deadlines: list[float] = field(default_factory=list)  # one for each unanswered message
    told_off_until: float = 0
    newest_id: int = 0
    summarise_after: int | None = None  # the messages after this id await a summary
    remembered_until: float = 0  # when the last of its summaries expires
    ledger: Ledger = field(default_factory=Ledger)
    closed_subjects: dict[Subject, float] = field(default_factory=dict)  # those it has raised, and until when
    last_spoke: Decision | None = None
    last_quiet: Decision | None = None


class Original(NamedTuple):
    """A message just deleted, which PluralKit may repost."""

    line: Line  # without its words
    pieces: frozenset[int]


@dataclass(slots=True, weakref_slot=True, eq=False)
class Utterance:
    """A message by or to the bot, kept to detect repeats. Deleting the message empties its text."""

    room: str
    at: float
    text: str
    own: bool  # a persona's, not a member's


class Heard(NamedTuple):
    """A message that may be for a persona, queued while its cues are being read."""

    message: Message
    addressed: dict[str, Cause]  # as far as can be told without them
    retort_to: str  # the persona that it is for, should it be a hush
    read_as: int  # the id under which it is being read, which a repost does not change


class Occasion(NamedTuple):
    """A line that may call for a welcome, an answer or a cheer, and the time at which to check it."""

    action: Action
    line: int
    due: float


class Saying(NamedTuple):
    """A message being sent, with the state to roll back if the send fails."""

    utterance: Utterance
    subjects_before: list[tuple[RoomState | Friend, dict[Subject, float]]]  # 0 for one that was not closed


@dataclass(slots=True, eq=False)
class Room:
    place: Place
    server: Server
    state: RoomState
    policy: Policy
    transcript: Transcript
    signals: Signals = field(default_factory=Signals)
    proposals: list[Proposal] = field(default_factory=list)
    pending: PendingMessage | None = None
    inbox: list[Heard] = field(default_factory=list)
    being_read: frozenset[int] = frozenset()
    occasions: list[Occasion] = field(default_factory=list)
    originals: list[Original] = field(default_factory=list)
    reposts: list[Message] = field(default_factory=list)  # whose original is not known yet
    said: list[Utterance] = field(default_factory=list)  # its own, which soon scroll out of a busy transcript
    being_said: Saying | None = None  # from the commit until the send's result
    time_questions: dict[int, tuple[TimeQuestion, float]] = field(default_factory=dict)  # by member, with their end
    blocked: frozenset[str] = frozenset()  # personas whose last send was refused
    next_stretch_at: float = -math.inf  # when talk counts as a new occasion
    judged_silence: float = -math.inf  # the start of the last silence that had its roll
    judged_lull: float = -math.inf  # the start of the last lull in which it looked for a good line
    delicate_at: float = -math.inf
    guessed_turns: int = 0  # follow-ups answered in a row
    refilled: bool = False
    refill_deadline: float = -math.inf
    deleted_during_refill: frozenset[int] = frozenset()
    apologised_at: float = -math.inf
    asked_for_break_at: float = -math.inf
    backlog_since: float = math.inf  # of the talk that awaits a summary
    summarising_to: int | None = None  # the newest id when the summary in flight was asked for
    summary_failures: int = 0
    summary_retry_at: float = -math.inf

    @property
    def key(self) -> str:
        return self.place.key

    def all_proposals(self) -> list[Proposal]:
        return [*self.proposals, self.pending.proposal] if self.pending else self.proposals
