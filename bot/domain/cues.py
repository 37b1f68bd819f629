"""Cues: the labels that a message can be classified with. Each is defined by its example sentences under cues/."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Cue(StrEnum):
    # Manners
    DISTRESS = auto()  # self-harm too
    SELF_HARM = auto()
    CRISIS = auto()  # self-harm beyond doubt; it has no file
    HOSTILITY = auto()  # also a moderator stepping in
    GRAVE = auto()  # distress or hostility beyond doubt; it has no file
    HUSH = auto()
    FOR_NOW = auto()
    FAREWELL = auto()
    LEAVING = auto()  # a farewell beyond doubt; it has no file
    THANKS = auto()
    ACKNOWLEDGEMENT = auto()
    QUESTION = auto()
    OPEN_QUESTION = auto()
    WITHDRAWN = auto()
    ASKS_IF_BOT = auto()
    SENSITIVE = auto()
    RISKY = auto()
    HARMFUL = auto()  # risky beyond doubt; it has no file
    CALLS_NAME = auto()
    # Wishes about being texted first
    STOP_TEXTING = auto()
    TEXT_LESS = auto()
    TEXT_MORE = auto()
    TEXT_MORNINGS = auto()
    TEXT_AFTERNOONS = auto()
    TEXT_EVENINGS = auto()
    TEXT_ANY_TIME = auto()
    # What there is to take up
    NEWS = auto()
    MEMORABLE = auto()
    PLAN = auto()
    GOOD_NEWS = auto()
    MISHAP = auto()
    OPINION = auto()
    JOKE = auto()
    NEWCOMER = auto()
    SHOWS_WORK = auto()
    EFFORT = auto()
    TREAT = auto()
    ANIMAL = auto()
    MUSIC = auto()
    FONDNESS = auto()
    STANDS_ALONE = auto()
    WANTS_DETAIL = auto()
    CATCH_UP = auto()
    ITS_LIFE = auto()
    ITS_ABILITIES = auto()
    OUT_OF_REACH = auto()


Cues = frozenset[Cue]


@dataclass(frozen=True, slots=True)
class Read:
    """A request to read the cues in some of a room's lines. Answer with `CuesRead`."""

    room: str
    lines: tuple[tuple[int, str], ...] = field(repr=False)  # id and text
    names: tuple[str, ...]  # of the personas
    urgent: bool  # somebody awaits an answer
    owner: int  # the server, or a DM's member; owners take turns
