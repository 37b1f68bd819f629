"""A proposal to speak, and the pending message that it becomes once the gates pass it."""

from dataclasses import dataclass, field

from bot.base.durations import MINUTE_S
from bot.domain.actions import RULES, Action, ActionRules, Cause, Move
from bot.domain.decision import Numbers, Refusal
from bot.domain.gist import Subject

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
    committed: bool = False
    feed_item: str = ""
