"""The record of one decision. `/why`, shadow mode, replay and the log all show this same record."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from bot.domain.actions import Action, Cause

NO_END = math.inf

Numbers = dict[str, float]
ZERO_LIMIT: Numbers = {"limit": 0}  # of a refusal by a limit that allows nothing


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
    STALE = "stale"
    LEFT_ON_READ = "left_on_read"
    NOTHING_TO_PICK_UP = "nothing_to_pick_up"
    NOTHING_FITS = "nothing_fits"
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
