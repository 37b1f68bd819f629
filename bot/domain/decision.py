"""What the engine can decide: the kinds of message, the reasons for and against, and the record of a decision."""

import math
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from bot.base.translation import mark

NO_END = math.inf

Numbers = dict[str, float]
ZERO_LIMIT: Numbers = {"limit": 0}  # of a refusal by a limit that allows nothing


class Action(StrEnum):
    REPLY = "reply"
    JOIN = "join"
    FOMO = "fomo"
    ENGAGE = "engage"
    BREAK_SILENCE = "break_silence"
    SHARE = "share"
    CHECK_IN = "check_in"
    WELCOME = "welcome"
    CHEER = "cheer"
    ANSWER = "answer"

    @property
    def rules(self) -> "ActionRules":
        return RULES[self]


class Cause(StrEnum):
    """The immediate reason why the bot proposed to speak."""

    MENTIONED = "mentioned"
    REPLIED_TO = "replied_to"
    NAMED = "named"
    DIRECT_MESSAGE = "direct_message"
    CHAT_CHANNEL = "chat_channel"
    HELP_CHANNEL = "help_channel"
    FOLLOWED_UP = "followed_up"
    LIVELY_TALK = "lively_talk"
    MISSED_TALK = "missed_talk"
    CAME_BACK = "came_back"
    STARTED_GAME = "started_game"
    SET_STATUS = "set_status"
    FAMILIAR_FACE = "familiar_face"  # stands for the three above in what is stored; never in a brief
    OPEN_QUESTION = "open_question"
    LOOSE_THREAD = "loose_thread"
    FEED_ITEM = "feed_item"
    QUIET_FRIEND = "quiet_friend"
    NEWCOMER = "newcomer"
    GOOD_NEWS = "good_news"
    GOOD_LINE = "good_line"


class Move(StrEnum):
    """What a message does with its hook, the line that it takes up."""

    REPLY = "reply"  # to somebody who spoke to it
    HELP = "help"  # to a question in a help channel, from a source
    CHEER = "cheer"
    ANSWER = "answer"  # a question to the room, if it really can
    WELCOME = "welcome"
    REACT = "react"  # an emoji alone, which needs no model
    GREET = "greet"  # a member whose presence changed
    SHARE = "share"
    CHECK_IN = "check_in"
    FREE = "free"  # a capable model finds something of use in the talk, or passes


class Frequency(Enum):
    NEVER = auto()
    SOMETIMES = auto()
    ALWAYS = auto()


@dataclass(frozen=True, slots=True)
class ActionRules:
    words: str  # its name in /why and /stats
    move: Move | None  # None: it follows from the hook
    unprompted: bool = True
    opener: Frequency = Frequency.NEVER  # it starts something; sometimes: unless the room is live
    enters_pair: Frequency = (
        Frequency.ALWAYS
    )  # two people's exchange; sometimes: in their own room, or once it is very long
    joins_talk: bool = False  # it needs talk that is still going, and lapses once the bot has spoken
    ends_silence: bool = False  # it needs somebody around, and lapses once a person has written
    follows_presence: bool = False  # once a day for a member who can be reached; its cause is never stored
    invited: bool = False  # by a friend, whose terms allow it even in a DM; it waits for a quiet room
    lapses_if_taken_up: bool = False  # it is for a line that the room has passed over
    aside: bool = False  # to one line, so the rest of the talk still counts as missed
    thrifty: bool = False  # only a lively mood spends its last allowance on it

    @property
    def personal(self) -> bool:
        """Whether reporting a refusal would reveal a member's presence or friendship to others."""
        return self.follows_presence or self.invited


RULES = {
    Action.REPLY: ActionRules(mark("answer"), Move.REPLY, unprompted=False),
    Action.JOIN: ActionRules(mark("join in"), None, enters_pair=Frequency.NEVER, joins_talk=True),
    Action.FOMO: ActionRules(mark("join slow talk"), None, enters_pair=Frequency.SOMETIMES, joins_talk=True),
    Action.ENGAGE: ActionRules(mark("greet a member"), Move.GREET, opener=Frequency.SOMETIMES, follows_presence=True),
    Action.BREAK_SILENCE: ActionRules(
        mark("break the silence"), None, opener=Frequency.ALWAYS, ends_silence=True, thrifty=True
    ),
    Action.SHARE: ActionRules(mark("share a link"), Move.SHARE, opener=Frequency.ALWAYS, ends_silence=True),
    Action.CHECK_IN: ActionRules(mark("check in"), Move.CHECK_IN, opener=Frequency.ALWAYS, invited=True),
    Action.WELCOME: ActionRules(mark("welcome a newcomer"), Move.WELCOME, aside=True, lapses_if_taken_up=True),
    Action.CHEER: ActionRules(mark("cheer"), Move.CHEER, aside=True),
    Action.ANSWER: ActionRules(mark("answer the room"), Move.ANSWER, aside=True, lapses_if_taken_up=True),
}


class Reason(StrEnum):
    """Why the bot did not send a proposed message."""

    MODE = "mode"
    ACTION_OFF = "action_off"
    NO_PERMISSION = "no_permission"
    SLOWMODE = "slowmode"
    DO_NOT_DISTURB = "do_not_disturb"
    SNOOZED = "snoozed"
    ASLEEP = "asleep"
    BUSY = "busy"
    MEMBER_UNAVAILABLE = "member_unavailable"
    ENGAGED_TODAY = "engaged_today"
    NOBODY_AROUND = "nobody_around"
    REPLY_RATE = "reply_rate"

    NOT_INVITED = "not_invited"
    FRIEND_PACE = "friend_pace"
    FRIEND_ASLEEP = "friend_asleep"

    SOMEONE_TYPING = "someone_typing"
    NO_GAP = "no_gap"
    TWO_PERSON = "two_person"
    WINDING_DOWN = "winding_down"
    DELICATE = "delicate"
    ROOM_EMPTIED = "room_emptied"
    MOVED_ON = "moved_on"

    CHANNEL_CAP = "channel_cap"
    SERVER_CAP = "server_cap"
    PACING = "pacing"
    SHARE_OF_TALK = "share_of_talk"
    OPENER_SPACING = "opener_spacing"

    COOLDOWN = "cooldown"
    BACKOFF = "backoff"
    BACKOFF_STOP = "backoff_stop"
    TOLD_OFF = "told_off"
    SPOKE_LAST = "spoke_last"

    CANNOT_READ = "cannot_read"
    NO_HOOK = "no_hook"
    TAKEN_UP = "taken_up"
    ROLL = "roll"
    UNWELCOME = "unwelcome"
    STALE = "stale"
    LEFT_ON_READ = "left_on_read"
    NOTHING_TO_PICK_UP = "nothing_to_pick_up"
    NOTHING_FITS = "nothing_fits"
    NO_SOURCE = "no_source"
    REPEAT = "repeat"
    DECLINED = "declined"
    SPEND_CAP = "spend_cap"
    OVERLOADED = "overloaded"
    MODEL_FAILED = "model_failed"
    SEND_FAILED = "send_failed"


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    until: float = NO_END  # when asking again could give another answer, should nothing else happen
    numbers: Numbers = field(default_factory=dict)


class Outcome(StrEnum):
    SPOKE = "spoke"
    WOULD_SPEAK = "would_speak"  # shadow mode
    QUIET = "quiet"


@dataclass(frozen=True, slots=True)
class Decision:
    at: float
    persona: str
    mood: str
    action: Action
    cause: Cause
    outcome: Outcome
    numbers: Numbers
    reason: Reason | None = None
    until: float | None = None
    reaction: bool = False  # an emoji on a member's message, in place of words
    move: str | None = None  # a Move; one that was stored may be of an earlier release
    about: int = 0  # the message that it takes up

    @property
    def unprompted(self) -> bool:
        return self.action.rules.unprompted
